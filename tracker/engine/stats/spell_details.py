"""Reading, checking and telling what a spell does."""

import re
from collections import ChainMap
from collections.abc import Iterable

from msgspec.structs import replace

from tracker.base.errors import Refused, quoted, suggestion
from tracker.base.spans import LONGEST, NO_UNITS, ROUND, Ambiguous, Units, span_words, with_dice_apart
from tracker.base.text import clean_text, fold, label_of
from tracker.dice.evaluate import OWN_FUNCTIONS
from tracker.dice.rolls import Roll
from tracker.dice.syntax import Node, parse
from tracker.engine.expressions.scope import Scope
from tracker.engine.stats import fields
from tracker.rules.lengths import UNTIL_WORDS, in_common_units, parse_length
from tracker.rules.outline import nodes_within
from tracker.rules.remembered import per_ruleset
from tracker.rules.schema import EffectRule, Field, Ruleset
from tracker.rules.spells import SpellDetails, worded
from tracker.rules.vocabulary import FACE_FUNCTIONS

HELD = "held"
MOST_PARTS = 100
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
    if _comes_to_held(does, scope):
        does = replace(does, lasts=HELD)
    sustained = scope.rules.casting.sustained
    if sustained is None or not scope.holds(sustained):
        return does
    return replace(does, lasts=does.lasts or HELD, sustained=True)


def is_hostile(does: SpellDetails, rulesets: Iterable[Ruleset]) -> bool:
    """Whether the spell is meant for foes. The first of the `rulesets` that has an effect says if it is welcome."""
    if does.harms or does.attack or does.can_be_resisted:
        return True
    if not does.inflicts:
        return False
    known = ChainMap(*(rules.effects for rules in rulesets))
    inflicted = [known.get(key, EffectRule()) for key in does.inflicts]
    return not all(rule.helpful or rule.harmless for rule in inflicted)


def _may_be_held(does: SpellDetails) -> bool:
    """Whether its length is such as "(10 if slot < 4 else 'held') minutes"."""
    trees = parse_length(does.lasts).trees if does.lasts else []
    return any(node.kind == "value" and node.value == HELD for tree in trees for node in tree.walk())


def _comes_to_held(does: SpellDetails, scope: Scope) -> bool:
    if not _may_be_held(does):
        return False
    amount = does.lasts.rpartition(" ")[0]
    if parse(amount).rolls_dice():
        raise Refused(f"A length that may be held cannot roll dice, as {quoted(does.lasts)} does. Give numbers.")
    return scope.plain(amount) == HELD


def _amounts(does: SpellDetails) -> list[str]:
    """The expression of each amount, without its words."""
    heals = "" if does.heals_all else does.heals
    amounts = [worded(source).expression for source in (does.harms, heals, does.wards)]
    return [source for source in (*amounts, *does.gives.values()) if source]


def _counts(does: SpellDetails) -> list[str]:
    return [source for source in (does.targets, does.parts) if source]


def _trees(does: SpellDetails) -> list[Node]:
    trees = [parse(source) for source in (*_amounts(does), *_counts(does))]
    if does.lasts:
        trees += parse_length(does.lasts).trees
    return trees


def _names_in(trees: list[Node]) -> set[str]:
    return {str(node.value) for tree in trees for node in tree.walk() if node.kind == "name"}


def names_read(does: SpellDetails) -> set[str]:
    return _names_in(_trees(does))


def names_in_questions(does: SpellDetails, rules: Ruleset) -> set[str]:
    """The names behind the caster's bonus and difficulty, which the questions about the spell show."""
    shown = [(rules.casting.attack_bonus, does.attack), (rules.casting.save_dc, does.can_be_resisted or does.save_ends)]
    return _names_in([parse(source) for source, is_asked in shown if is_asked and isinstance(source, str)])


@per_ruleset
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
            raise Refused(f"A spell in {rules.name} has no value {quoted(name)} to use.{suggestion(name, numbers)}")
        if node.kind == "call" and name not in OWN_FUNCTIONS:
            raise Refused(f"An amount cannot use {name}(). It can use {', '.join(OWN_FUNCTIONS)}.")
    for source in (does.harms, does.heals, does.wards):
        expression, words = worded(source)
        for word in fold(words).split():
            if word in usable:
                raise Refused(f'{quoted(source)} ends in the value {word}. To add it, write "{expression} + {word}".')
    for source in _counts(does):
        if parse(source).rolls_dice():
            raise Refused(f"A number of targets or parts cannot roll dice, as {quoted(source)} does. Give a number.")


def _check_it_runs(does: SpellDetails) -> None:
    reasons = {
        "changes a stat": bool(does.gives),
        "has an upkeep": does.upkeep is not None,
        "lingers": does.lingers,
        "a save ends": does.save_ends and not does.inflicts,
    }
    for what, holds in reasons.items():
        if holds and not does.lasts:
            raise Refused(f"A spell that {what} must keep running. Say for how long. {_LENGTH_ADVICE}")


def check(does: SpellDetails, scope: Scope) -> None:
    """Refuses now whatever would otherwise fail in the middle of a cast. The scope has the spell's fields."""
    check_form(does, scope.rules)
    does = as_cast(does, scope)
    _check_it_runs(does)
    lowest = scope.with_thrower(lambda dice: Roll(dice.lowest))
    highest = scope.with_thrower(lambda dice: Roll(dice.highest))
    for trial in (lowest, highest):
        for source in _amounts(does):
            _try(trial, source)
        if does.lasts and not does.until and trial.seconds(does.lasts) < ROUND and trial is highest:
            raise Refused(f"{quoted(does.lasts)} comes to no time at all. {_LENGTH_ADVICE}")
    for source in _counts(does):
        _try(lowest, source)
        if not 1 <= lowest.whole(source) <= MOST_PARTS:
            raise Refused(f"A spell has from 1 to {MOST_PARTS} targets or parts, so {quoted(source)} will not do.")


def _try(scope: Scope, source: str) -> None:
    try:
        scope.whole(source)
    except Refused as refusal:
        reason = str(refusal).removesuffix(" Fix the ruleset.")
        raise Refused(f"{quoted(source)} is not an amount, such as 2d6 + 1. {reason}") from None


def check_can_change(key: str, stat: Field) -> None:
    if stat.text or any(isinstance(choice, str) for choice in stat.choices):
        raise Refused(f"{key} is not a number, so a spell cannot change it.")


def signed(change: str) -> str:
    return change if change[0] in "+-−" else f"+{change}"


def summary(does: SpellDetails, rules: Ruleset) -> str:
    """Such as "deals 2d6, allows a save"."""
    parts = []
    if does.parts:
        parts.append(_counted(does.parts, "ray" if does.attack else "dart"))
    if does.targets:
        parts.append(_counted(does.targets, "target"))
    if does.attack:
        parts.append("must hit")
    if does.harms:
        parts.append(f"deals {does.harms}")
    if does.heals:
        parts.append(f"heals {does.heals}")
    if does.wards:
        parts.append(f"wards {does.wards}")
    if does.cures:
        parts.append(f"works as {rules.remedy_name(does.cures)}")
    inflicted = ""
    if does.inflicts:
        are_boons = all(key in rules.effects and rules.effects[key].helpful for key in does.inflicts)
        inflicted = ("grants " if are_boons else "inflicts ") + " and ".join(
            _effect_name(key, rules) for key in does.inflicts
        )
    if does.lasts:
        changes = [f"{fields.label(key, rules.stats.get(key, Field()))} {signed(by)}" for key, by in does.gives.items()]
        length = UNTIL_WORDS[does.until] if does.until else f"for {does.lasts}"
        if inflicted:
            changes.append(inflicted)
        if does.lingers:
            changes.append("lingers")
        parts.append(f"{', '.join(changes) or 'runs'} {length}")
    elif inflicted:
        parts.append(inflicted)
    if does.upkeep is not None:
        parts.append(f"upkeep {does.upkeep}")
    if does.names_its_save:
        outcome = "halves" if does.save_halves else "negates"
        parts.append(f"{save_label(does, rules) or 'a'} save {outcome}")
    elif does.save:
        parts.append("allows a save")
    if does.save_ends:
        parts.append("a later save ends it")
    return ", ".join(parts)


def save_label(does: SpellDetails, rules: Ruleset) -> str:
    """What is rolled to resist the spell, such as "DEX", if it says."""
    if not does.save_with:
        return ""
    return fields.label(does.save_with, rules.stats.get(does.save_with, Field()))


def _counted(count: str, noun: str) -> str:
    if count == "1":
        return f"1 {noun}"
    if not re.fullmatch(r"\w+", count):
        count = f"({count})"
    return f"{count} {noun}s"


def _effect_name(key: str, rules: Ruleset) -> str:
    return rules.effects.get(key, EffectRule()).name or label_of(key)
