"""Turns what a user typed into the values of a ruleset's fields."""

import re
from collections.abc import Mapping

from tracker.base import limits
from tracker.base.errors import Refused, quoted, suggestion
from tracker.base.grammar import amount_of
from tracker.base.text import clean_text, find_id, label_of, match_id, whole_number
from tracker.dice.evaluate import DiceOnly, evaluate
from tracker.dice.syntax import parse
from tracker.dice.unknown import UNTOLD, WHERE_IT_STANDS, Unknown
from tracker.engine.expressions import loosely
from tracker.engine.expressions.scope import Scope
from tracker.engine.state import Values
from tracker.rules.schema import Field, Ruleset

_YES_OR_NO = {"y": "yes", "true": "yes", "on": "yes", "n": "no", "false": "no", "off": "no"}


def label(key: str, field: Field) -> str:
    return field.label or label_of(key)


def label_within(key: str, field: Field) -> str:
    """The label as it stands within a sentence: "curse level", but "HP taken"."""
    name = label(key, field)
    if name.partition(" ")[0].isupper():
        return name
    return name[:1].lower() + name[1:]


def amounts(fields: Mapping[str, Field], values: Values) -> list[str]:
    """Each value with its label, such as "26 days" and "curse level 2"."""
    return [amount_of(name, value) for name, value in in_words(fields, values).items()]


def in_words(fields: Mapping[str, Field], values: Values) -> Values:
    """The values as they are told in a sentence: under their labels, and with each choice spelt out."""
    told: Values = {}
    for key, value in values.items():
        field = fields.get(key, Field())
        name = label_within(key, field)
        if name in told:
            name = key
        told[name] = field.words.get(str(value), value)
    return told


def parse_value(key: str, field: Field, text: str) -> int | str:
    name = field.label or key
    if text.strip() == UNTOLD and not field.text:
        raise Refused(f"{name} cannot be unknown. {WHERE_IT_STANDS}")
    if field.dice:
        return dice_from(text, name)
    if field.text:
        return clean_text(text, name)
    if not field.choices:
        return whole_number(text, name)
    choices = {str(choice): choice for choice in field.choices}
    word = text.strip().lower()
    found = find_id(word, choices) or find_id(_YES_OR_NO.get(word, re.sub(r"^d(?=\d)", "", word)), choices)
    if found is None:
        raise Refused(f"{name} cannot be {quoted(text)}.{suggestion(text, choices)}")
    return choices[found]


def dice_from(typed: str, name: str) -> str:
    """Dice such as 2d6 + 1, or a plain number, as they are kept."""
    text = clean_text(typed, name)
    try:
        evaluate(parse(text), DiceOnly(lambda dice: dice.highest))
    except Refused as refusal:
        raise Refused(f"{name} must be dice, such as 1d8 or 2d6 + 1. {refusal}") from None
    return text


def parse_values(fields: Mapping[str, Field], typed: Mapping[str, str], missing: str) -> Values:
    keys = {match_id(word, fields, missing): text for word, text in typed.items()}
    return {key: parse_value(key, fields[key], text) for key, text in keys.items()}


def bounds(field: Field, scope: Scope) -> tuple[int, int]:
    if field.max is None:
        return scope.whole(field.min), limits.NUMBER
    return scope.whole(field.min), scope.whole(field.max)


def _widest_bounds(field: Field, scope: Scope) -> tuple[int, int]:
    """As `bounds`, where they may read something that the player was not told."""
    low = loosely.whole(field.min, scope)
    high = limits.NUMBER if field.max is None else loosely.whole(field.max, scope)
    if isinstance(low, Unknown):
        low = -limits.NUMBER if low.bounds.least is None else low.bounds.least
    if isinstance(high, Unknown):
        high = limits.NUMBER if high.bounds.greatest is None else high.bounds.greatest
    return low, high


def check_value(key: str, field: Field, value: object, scope: Scope) -> None:
    name = field.label or key
    if field.choices:
        if value not in field.choices:
            raise Refused(f"{name} cannot be {quoted(value)}.{suggestion(str(value), map(str, field.choices))}")
    elif not field.text:
        low, high = _widest_bounds(field, scope)
        if not isinstance(value, int) or not low <= value <= high:
            allowed = f"{low:,} or more" if field.max is None else f"from {low:,} to {high:,}"
            raise Refused(f"{name} cannot be {value}: it must be {allowed}.")


def complete(fields: Mapping[str, Field], scope: Scope) -> None:
    """Gives each field that the scope lacks its default, and checks them all."""
    for key, field in fields.items():
        if key not in scope.variables:
            scope.variables[key] = loosely.default(field, scope)
        if not isinstance(scope.variables[key], Unknown):
            check_value(key, field, scope.variables[key], scope)


def off_their_defaults(fields: Mapping[str, Field], given: Values, scope: Scope) -> Values:
    """Those of the given values that differ from their fields' defaults. Free text comes last, since it may be long."""
    keys = sorted((key for key in fields if key in given), key=lambda key: bool(fields[key].text))
    return {key: given[key] for key in keys if given[key] not in ("", loosely.default(fields[key], scope))}


def target_key(rules: Ruleset) -> str:
    """The field that names a cast's targets. A ruleset that uses `target` for something else keeps it."""
    own = {**rules.stats, **rules.house_rules, **rules.spell, **rules.cast}.get("target")
    is_free = own is None or (own.text and "target" in {**rules.spell, **rules.cast})
    return "target" if is_free else "spell_target"


def cast_fields(rules: Ruleset) -> dict[str, Field]:
    """The fields of a cast: the ruleset's, and one for the targets if it has none."""
    key = target_key(rules)
    if key in rules.spell or key in rules.cast:
        return rules.cast
    return {**rules.cast, key: Field(text=True)}
