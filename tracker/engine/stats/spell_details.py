"""Reading, checking and telling what a spell does."""

import re

from msgspec.structs import replace

from tracker.base.errors import Refused, quoted, suggestion
from tracker.base.spans import LONGEST, NO_UNITS, ROUND, Ambiguous, Units, span_words, with_dice_apart
from tracker.base.text import clean_text, fold
from tracker.dice.evaluate import OWN_FUNCTIONS
from tracker.dice.rolls import Dice, Roll
from tracker.dice.syntax import Node, parse
from tracker.engine.expressions.scope import Scope
from tracker.engine.state import SpellDetails
from tracker.engine.stats import fields
from tracker.rules.lengths import UNTIL_WORDS, in_common_units, parse_length
from tracker.rules.outline import nodes_within
from tracker.rules.schema import Field, Ruleset
from tracker.rules.vocabulary import FACE_FUNCTIONS

HELD = "held"
_LENGTH_ADVICE = 'Give a length such as "3 rounds", "(1 + rank) minutes", "1d4 hours", encounter, "until dawn" or held.'


def amount_from(typed: str) -> str:
    """An amount as it is kept."""
    return clean_text(typed, "An amount")


def length_from(typed: str, own_units: Units = NO_UNITS) -> str:
    """A length as it is kept: empty, `held`, `encounter`, "until dawn", a span, or an expression and a common unit."""
    text = fold(clean_text(typed, "A length"))
    if not text:
        return ""
    text = in_common_units(text, own_units)
    try:
        length = parse_length(text)
    except Ambiguous:
        raise
    except Refused:
        fault = "has no unit" if re.fullmatch(r"[\d.]+|\d*d\d+", text) else "is not a length"
        raise Refused(f"{quoted(typed)} {fault}. {_LENGTH_ADVICE}") from None
    if length.until:
        return {"ended": HELD, "encounter": "encounter"}.get(length.until, UNTIL_WORDS[length.until])
    if length.seconds == 0:
        raise Refused(f"A spell cannot run for no time at all. {_LENGTH_ADVICE}")
    if length.seconds and length.seconds <= LONGEST:
        return span_words(length.seconds)
    return with_dice_apart(text.removeprefix("for "))


def as_cast(does: SpellDetails, scope: Scope) -> SpellDetails:
    """What the spell does when it is cast with the scope's fields: a sustained one with no length is held."""
    sustained = scope.rules.casting.sustained
    if sustained is None or not scope.holds(sustained):
        return does
    return replace(does, lasts=does.lasts or HELD, sustained=True)


def seconds(scope: Scope, length: str) -> int | None:
    """The length, rolled; None if it is no amount of time."""
    return scope.seconds(length) if length and not parse_length(length).until else None


def _trees(does: SpellDetails) -> list[Node]:
    trees = [parse(source) for source in (does.harms, does.heals, *does.gives.values()) if source]
    return trees + parse_length(does.lasts).trees if does.lasts else trees


def names_read(does: SpellDetails) -> set[str]:
    return {str(node.value) for tree in _trees(does) for node in tree.walk() if node.kind == "name"}


def usable_names(rules: Ruleset) -> dict[str, Field]:
    """The fields that an amount may read, and each formula that needs no step to have run."""
    own = {**rules.casting.offers, **rules.cast, **rules.spell, **rules.stats}
    known = {*own, *rules.house_rules, *rules.formulas, *rules.lookups}

    def needs_a_step(node: Node) -> bool:
        if node.kind == "call":
            return node.value in ("natural", *FACE_FUNCTIONS)
        return node.kind == "name" and node.value not in known

    formulas = {
        key: Field(default=source)
        for key, source in rules.formulas.items()
        if not any(map(needs_a_step, nodes_within(Node("name", value=key), rules)))
    }
    return own | formulas


def modifiers_passed_over(does: SpellDetails, rules: Ruleset) -> dict[str, str]:
    """Each stat that the spell reads whole, though the ruleset has a formula for its modifier; with that formula."""
    stats = sorted(names_read(does) & rules.stats.keys())
    return {key: f"{key}_mod" for key in stats if f"{key}_mod" in usable_names(rules)}


def check_form(does: SpellDetails, rules: Ruleset) -> None:
    """Refuses details that cannot be read, or that use a name which the ruleset lacks."""
    if rules.casting.sustained is None:
        _check_it_runs(does)
    usable = usable_names(rules)
    for node in (node for tree in _trees(does) for node in tree.walk()):
        name = str(node.value)
        if node.kind == "name" and name not in usable:
            numbers = [key for key, field in usable.items() if not field.text]
            raise Refused(f"A {rules.name} spell has no value {quoted(name)} to use.{suggestion(name, numbers)}")
        if node.kind == "call" and name not in OWN_FUNCTIONS:
            raise Refused(f"An amount cannot use {name}(). It can use {', '.join(OWN_FUNCTIONS)}.")


def _check_it_runs(does: SpellDetails) -> None:
    if (does.gives or does.upkeep is not None) and not does.lasts:
        what = "changes a stat" if does.gives else "has an upkeep"
        raise Refused(f"A spell that {what} must keep running. Say for how long. {_LENGTH_ADVICE}")


def check(does: SpellDetails, scope: Scope) -> None:
    """Refuses now whatever would otherwise fail in the middle of a cast. The scope has the spell's fields."""
    _check_it_runs(as_cast(does, scope))
    check_form(does, scope.rules)
    for throw in (_lowest, _highest):
        trial = scope.with_thrower(throw)
        for source in filter(None, (does.harms, does.heals, *does.gives.values())):
            _try(trial, source)
        if (length := seconds(trial, does.lasts)) is not None and throw is _highest and length < ROUND:
            raise Refused(f"{quoted(does.lasts)} comes to no time at all. {_LENGTH_ADVICE}")


def _try(scope: Scope, source: str) -> None:
    try:
        scope.whole(source)
    except Refused as refusal:
        reason = str(refusal).removesuffix(" Fix the ruleset.")
        raise Refused(f"{quoted(source)} is not an amount, such as 2d6 + 1. {reason}") from None


def _lowest(dice: Dice) -> Roll:
    return Roll(dice.lowest)


def _highest(dice: Dice) -> Roll:
    return Roll(dice.highest)


def signed(change: str) -> str:
    return change if change[0] in "+-−" else f"+{change}"


def summary(does: SpellDetails, rules: Ruleset) -> str:
    """Such as "harms 2d6, can be resisted"."""
    changes = [
        f"{fields.label(key, rules.stats.get(key, Field()))} {signed(change)}" for key, change in does.gives.items()
    ]
    until = parse_length(does.lasts).until if does.lasts else None
    parts = [
        does.harms and f"harms {does.harms}",
        does.heals and f"heals {does.heals}",
        does.cures and f"works as {rules.remedy_name(does.cures)}",
        does.lasts and f"{', '.join(changes) or 'runs'} {UNTIL_WORDS[until] if until else f'for {does.lasts}'}",
        "" if does.upkeep is None else f"upkeep {does.upkeep}",
        "can be resisted" if does.save else "",
    ]
    return ", ".join(filter(None, parts))
