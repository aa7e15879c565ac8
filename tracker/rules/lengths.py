"""How long something lasts. Rulesets, commands and the app all say it in this one way."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from tracker.base import spans
from tracker.base.errors import Refused, quoted
from tracker.base.spans import NO_UNITS, ROUND, UNITS, Span, Units, bare_span, parse_span, read_span, with_dice_apart
from tracker.base.text import fold
from tracker.dice.syntax import Node, parse

Until = Literal["encounter", "sleep", "dawn", "ended"]
UNTIL_WORDS: dict[Until, str] = {
    "encounter": "for the encounter",
    "sleep": "until sleep",
    "dawn": "until dawn",
    "ended": "until it is ended",
}
EXAMPLES = '"3 rounds", "1d4 hours", "encounter", "until sleep" or "until dawn"'

_ENDINGS: dict[Until, str] = {
    "encounter": "encounter|fight|combat",
    "sleep": "sleep|long rest|night's sleep",
    "dawn": "dawn|morning|sunrise|daybreak|overnight",
    "ended": "held|never|permanent|permanently|forever|cured|ended|it is ended",
}
_FRACTION = r"\d+ */ *\d+ *"  # no expression, as which the amount of "1/2 hour" would round down to none
_NO_UNIT = ("a", "an", "and", "for", "half", "quarter", "next", "x")
_LEAD = r"(?:(?:for|until|till|at) )?(?:the (?:end|rest) of )?(?:(?:the|a|your) )?(?:next )?"
_VAGUE = re.compile(
    r"(?:(?:some|several|many|(?:a )?few|a number of|\?) )?(?:round|minute|hour|day|week|month|year)s"
    r"|(?:a|some) (?:long |short |little )?(?:while|time)|ages|unknown|not told|\?+"
)


class Length(Struct, frozen=True):
    """Either an `amount` of some `unit`, which is in seconds, or what it lasts `until`.

    If the amount is a word such as the "a" of "a day", `spelt_out` is the whole length. A ruleset's own name wins.
    """

    amount: Node | None = None
    unit: int = 0
    until: Until | None = None
    spelt_out: int | None = None

    @property
    def seconds(self) -> int | None:
        """The whole length, if it is a fixed amount of time."""
        if self.amount and self.amount.kind == "value" and isinstance(self.amount.value, int):
            return self.amount.value * self.unit
        return self.spelt_out

    @property
    def trees(self) -> list[Node]:
        """The expression that it reads, if any."""
        return [self.amount] if self.amount and self.spelt_out is None else []


class TypedLength(Struct, frozen=True):
    """A length from a command or a form: a `span`, as often as the expression `amount` says; or an `until`."""

    span: Span = Span()
    amount: str = ""
    until: Until | None = None


@lru_cache(maxsize=1024)
def parse_length(source: str) -> Length:
    text = fold(source)
    until = _ending(text)
    if until:
        return Length(until=until)
    if re.fullmatch(r"[\d.]+|\d*d\d+", text):
        raise Refused(f"{quoted(source)} has no unit. Give a length such as {EXAMPLES}.")
    amount, unit = _amount_and_unit(source)
    span = _span_in(text)
    if amount and unit in UNITS and not re.fullmatch(_FRACTION, amount):
        try:
            tree = parse(amount)
        except Refused:
            if span is None:
                raise
        else:
            if tree.kind == "name":
                return Length(tree, UNITS[unit], spelt_out=span)
            # "twenty-four" is a number, though it reads as one name less another.
            if span is None or not _reads_names(tree):
                return Length(tree, UNITS[unit])
    if span is None:
        raise Refused(f"{quoted(source)} is not a length. Give one such as {EXAMPLES}.")
    return Length(Node("value", value=span // ROUND), ROUND)


def _amount_and_unit(source: str, own_units: Units = NO_UNITS) -> tuple[str, str]:
    """A length's last word and what stands before that. One that has two readings is refused."""
    text = re.sub(r"(?i)^for (?=[\d(]|d\d)", "", source.strip())
    apart = with_dice_apart(fold(text), own_units)
    if apart != fold(text):
        text = apart
    amount, _, unit = text.rpartition(" ")
    unit = unit.lower()
    if (unit in UNITS or unit in own_units) and re.fullmatch(r"\d+ *(?:[-–]|to) *\d+ *", amount):
        raise spans.Ambiguous(f'{quoted(source)} is a range. Give one number, or dice, as in "1d4 {unit}".')
    return amount, unit


def _ending(text: str) -> Until | None:
    return next((until for until, words in _ENDINGS.items() if re.fullmatch(f"{_LEAD}(?:{words})", text)), None)


def _span_in(text: str) -> int | None:
    try:
        return parse_span(text)
    except Refused:
        return None


def _reads_names(tree: Node) -> bool:
    return any(node.kind in ("name", "call") for node in tree.walk())


def typed_length(typed: str, own_units: Units = NO_UNITS) -> TypedLength:
    """A length that was typed into a command or a form. It reads no names, and a bare number is days."""
    text = bare_span(typed)
    units = {**own_units, **UNITS}
    until = _ending(text)
    if until:
        return TypedLength(until=until)
    if re.fullmatch(r"\d*d\d+(?: ?[-+] ?\d+)?", text):
        raise Refused(f'{quoted(typed)} has no unit. Give one, as in "{text} days".')
    amount, unit = _amount_and_unit(text, own_units)
    try:
        return TypedLength(read_span(typed, own_units))
    except Refused:
        if unit not in units or text.startswith(("-", "−")) or not _is_sum_of_dice(amount):
            raise
    return TypedLength(Span.of(units[unit], unit), amount)


def is_vague(typed: str) -> bool:
    """Whether this is a length that gives no amount, such as "some weeks", "a while" or "?"."""
    return bool(_VAGUE.fullmatch(bare_span(typed)))


def has_dice(typed: str, own_units: Units = NO_UNITS) -> bool:
    """Whether what was typed is a length that must be rolled."""
    try:
        amount = typed_length(typed, own_units).amount
        return bool(amount) and parse(amount).rolls_dice()
    except Refused:
        return False


def _is_sum_of_dice(amount: str) -> bool:
    """Whether this is arithmetic on dice and numbers. A division needs dice, as "1/3 hour" would round to none."""
    try:
        tree = parse(amount)
    except Refused:
        return False
    if re.fullmatch(r"\d+w\d+", amount):
        return False  # "2w6 hours" may as well be two weeks and six hours
    return not _reads_names(tree) and (tree.rolls_dice() or bool(re.fullmatch(r"[\d +*x×()]+", amount)))


def units_of(definitions: Mapping[str, str]) -> Units:
    """A ruleset's own units, from its `[units]`."""
    units: dict[str, int] = {}
    for name, length in definitions.items():
        units |= new_unit(name, length, units)
    return units


def new_unit(name: str, length: str, earlier: Units) -> Units:
    """One of a ruleset's own units, in the singular and the plural. Its length may use the `earlier` ones."""
    if not re.fullmatch(r"[a-z]+", name):
        raise Refused(f"A unit's name is one word of small letters, such as turn. Rename {quoted(name)}.")
    names = [name, _plural(name)]
    for word in names:
        if word in earlier or _ending(word) or _span_in(f"60 {word}") or word in _NO_UNIT:
            raise Refused(f"{quoted(word)} already has a meaning in a length. Give the unit another name.")
    if not re.search(r"[a-z]", fold(length)):
        raise Refused(f'{quoted(length)} has no unit. Give a fixed length, such as "10 minutes".')
    seconds = spans.within_limit(read_span(length, earlier).seconds)
    if not seconds:
        raise Refused('A unit cannot be no time at all. Give a fixed length, such as "10 minutes".')
    return dict.fromkeys(names, seconds)


def _plural(name: str) -> str:
    if name.endswith(("s", "x", "z", "ch", "sh")):
        return f"{name}es"
    if re.search(r"[^aeiou]y$", name):
        return f"{name[:-1]}ies"
    return f"{name}s"


def in_common_units(source: str, own_units: Units) -> str:
    """A length for a ruleset or a spell, without that ruleset's own units: "1d4 turns" is "1d4 x 10 minutes".

    It is kept in this form, so that it lasts as long wherever its effect or its spell is taken.
    """
    if own_units.keys().isdisjoint(re.findall(r"[a-z]+", fold(source))):
        return source
    amount, unit = _amount_and_unit(source, own_units)
    try:
        return spans.span_words(read_span(source, own_units).seconds)
    except Refused:
        if not amount or unit not in own_units or re.fullmatch(_FRACTION, amount):
            return source
    return multiplied(amount, own_units[unit])


def multiplied(amount: str, seconds: int) -> str:
    """The length of so many spans, where `amount` is an expression."""
    size = spans.largest_unit(seconds)
    if not re.fullmatch(r"\d*d\d+|[a-z_]+", amount):
        amount = f"({amount})"
    return f"{amount} x {seconds // size} {spans.unit_words(size)}"


def for_the_encounter(recovers: bool) -> str:
    """The length of an effect that lasts the encounter, unless its bearer `recovers` sooner."""
    return "until they recover" if recovers else UNTIL_WORDS["encounter"]
