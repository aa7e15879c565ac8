"""How long something lasts. Rulesets, commands and the app all say it in this one way."""

import re
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from tracker.base.errors import Refused, quoted
from tracker.base.spans import ROUND, UNITS, Span, bare_span, parse_span, read_span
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
_LEAD = r"(?:(?:for|until|till|at) )?(?:the (?:end|rest) of )?(?:(?:the|a|your) )?(?:next )?"
# In `1d6h` the d means days, as in any span. With a space before the unit, or in rounds, it means dice.
_DICE_OF_ROUNDS = r"(\d*d\d+)(?:r|rds?|rounds?)"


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
    if until := _ending(text):
        return Length(until=until)
    if dice := re.fullmatch(_DICE_OF_ROUNDS, text):
        return Length(parse(dice[1]), ROUND)
    if re.fullmatch(r"[\d.]+|\d*d\d+", text):
        raise Refused(f"{quoted(source)} has no unit. Give a length such as {EXAMPLES}.")
    amount, _, unit = re.sub(r"(?i)^for (?=[\d(]|d\d)", "", source.strip()).rpartition(" ")
    span = _span_in(text)
    if amount and unit.lower() in UNITS:
        try:
            tree = parse(amount)
        except Refused:
            if span is None:
                raise
        else:
            # "twenty-four" is a number, though it reads as one name less another.
            if span is None or tree.kind == "name" or not _reads_names(tree):
                return Length(tree, UNITS[unit.lower()], spelt_out=span if tree.kind == "name" else None)
    if span is None:
        raise Refused(f"{quoted(source)} is not a length. Give one such as {EXAMPLES}.")
    return Length(Node("value", value=span // ROUND), ROUND)


def _ending(text: str) -> Until | None:
    return next((until for until, words in _ENDINGS.items() if re.fullmatch(f"{_LEAD}(?:{words})", text)), None)


def _span_in(text: str) -> int | None:
    try:
        return parse_span(text)
    except Refused:
        return None


def _reads_names(tree: Node) -> bool:
    return any(node.kind in ("name", "call") for node in tree.walk())


def typed_length(typed: str) -> TypedLength:
    """A length that was typed into a command or a form. It reads no names, and a bare number is days."""
    text = bare_span(typed)
    if until := _ending(text):
        return TypedLength(until=until)
    if dice := re.fullmatch(_DICE_OF_ROUNDS, text):
        return TypedLength(Span(ROUND), dice[1])
    if re.fullmatch(r"\d*d\d+(?: ?[-+] ?\d+)?", text):
        raise Refused(f'{quoted(typed)} has no unit. Give one, as in "{text} days".')
    if re.fullmatch(r"\d+ ?(?:[-–]|to) ?\d+ [a-z]+", text) and text.split()[-1] in UNITS:
        raise Refused(f'{quoted(typed)} is a range. Give one number, or dice, as in "1d4 days".')
    try:
        return TypedLength(read_span(typed))
    except Refused:
        amount, _, unit = text.rpartition(" ")
        if unit not in UNITS or text.startswith(("-", "−")) or not _is_sum_of_dice(amount):
            raise
    return TypedLength(Span.of(UNITS[unit], UNITS[unit]), amount)


def has_dice(typed: str) -> bool:
    """Whether what was typed is a length that must be rolled."""
    try:
        amount = typed_length(typed).amount
        return bool(amount) and parse(amount).rolls_dice()
    except Refused:
        return False


def _is_sum_of_dice(amount: str) -> bool:
    """Whether this is arithmetic on dice and numbers. A division needs dice, as "1/3 hour" would round to none."""
    try:
        tree = parse(amount)
    except Refused:
        return False
    return not _reads_names(tree) and (tree.rolls_dice() or bool(re.fullmatch(r"[\d +*x×()]+", amount)))
