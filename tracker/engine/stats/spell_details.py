"""Reading, checking and telling what a spell does."""

import re

from msgspec.structs import replace

from tracker.base.errors import Refused, quoted, suggestion
from tracker.base.spans import LONGEST, NO_UNITS, ROUND, Ambiguous, Units, span_words, with_dice_apart
from tracker.base.text import clean_text, fold
from tracker.dice.evaluate import OWN_FUNCTIONS
from tracker.dice.rolls import Roll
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


def _amounts(does: SpellDetails) -> list[str]:
    return [source for source in (does.harms, does.heals, *does.gives.values()) if source]


def _trees(does: SpellDetails) -> list[Node]:
    trees = [parse(source) for source in _amounts(does)]
    if does.lasts:
        trees += parse_length(does.lasts).trees
    return trees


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
    lowest = scope.with_thrower(lambda dice: Roll(dice.lowest))
    highest = scope.with_thrower(lambda dice: Roll(dice.highest))
    for trial in (lowest, highest):
        for source in _amounts(does):
            _try(trial, source)
        if does.lasts and not does.until and trial.seconds(does.lasts) < ROUND and trial is highest:
            raise Refused(f"{quoted(does.lasts)} comes to no time at all. {_LENGTH_ADVICE}")


def _try(scope: Scope, source: str) -> None:
    try:
        scope.whole(source)
    except Refused as refusal:
        reason = str(refusal).removesuffix(" Fix the ruleset.")
        raise Refused(f"{quoted(source)} is not an amount, such as 2d6 + 1. {reason}") from None


def signed(change: str) -> str:
    return change if change[0] in "+-−" else f"+{change}"


def summary(does: SpellDetails, rules: Ruleset) -> str:
    """Such as "harms 2d6, can be resisted"."""
    parts = []
    if does.harms:
        parts.append(f"harms {does.harms}")
    if does.heals:
        parts.append(f"heals {does.heals}")
    if does.cures:
        parts.append(f"works as {rules.remedy_name(does.cures)}")
    if does.lasts:
        changes = [f"{fields.label(key, rules.stats.get(key, Field()))} {signed(by)}" for key, by in does.gives.items()]
        length = UNTIL_WORDS[does.until] if does.until else f"for {does.lasts}"
        parts.append(f"{', '.join(changes) or 'runs'} {length}")
    if does.upkeep is not None:
        parts.append(f"upkeep {does.upkeep}")
    if does.save:
        parts.append("can be resisted")
    return ", ".join(parts)
