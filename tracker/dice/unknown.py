"""Numbers that the player was not told. Each is kept as the sum that would give it, down to the rule's own dice.

Arithmetic on one gives another. It is no `int`, so nothing takes it for a fact: what needs it exactly gets `NotTold`.
"""

from collections.abc import Iterator, Mapping, Sequence
from math import inf, isinf
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tracker.base import limits
from tracker.base.bounds import Bounds
from tracker.base.errors import Refused
from tracker.dice import uncertain
from tracker.dice.ranges import OPEN
from tracker.dice.rolls import Dice
from tracker.dice.uncertain import Between, Number, Undecided

UNTOLD = "?"  # what the player types for one
ONLY_FOR_A_WIZARD = (
    "A ? stands for what the GM did not say, so only a wizard's campaign can hold one. Give the number instead."
)
WHERE_IT_STANDS = "A ? stands only in a wizard's campaign, and there only for a roll or an effect's length or value."
_NEEDS_THE_NUMBER = "This cannot be left unknown, and Miscast makes up no number. Give the number, or its roll."

Op = Literal[
    "roll", "chance", "any", "ticks", "value", "one of", "if", "min", "max",
    "+", "-", "*", "/", "%", "<", "<=", ">", ">=", "==", "!=",
]  # fmt: skip
_FEWEST_PARTS = {"ticks": 0, "value": 1, "roll": 3, "if": 3}  # any other has two
_ANYTHING = Between(-inf, inf)


class NotTold(Refused):
    """Something needs the very number, and only its range is known."""

    def __init__(self, message: str = _NEEDS_THE_NUMBER) -> None:
        super().__init__(message)


class Unknown(Struct, frozen=True, array_like=True, omit_defaults=True, cache_hash=True):
    """An operation and its parts. Saves hold these as they are. Besides arithmetic, `op` is one of:

    roll: one throw of the dice in `name`. Its parts are its uid, its lowest total and its highest.
    chance: 0, 1, 2 and so on, by the weights that follow its uid. It picks among the further parts of a "one of".
    any: a number between its two parts, which no dice decide.
    value: its one part, as the effect's value that has this `name`.
    ticks: how often an effect has ticked.
    """

    op: Op
    parts: tuple["int | Unknown", ...] = ()
    name: str = ""

    def __post_init__(self) -> None:
        is_a_leaf = self.op in ("roll", "chance", "any")
        if len(self.parts) < _FEWEST_PARTS.get(self.op, 2) or (is_a_leaf and self._inner()):
            raise ValueError(f'the parts of an unknown "{self.op}" do not fit it')

    def walk(self) -> Iterator["Unknown"]:
        yield self
        for part in self._inner():
            yield from part.walk()

    def _inner(self) -> list["Unknown"]:
        return [part for part in self.parts if isinstance(part, Unknown)]

    @property
    def bounds(self) -> Bounds:
        return bounds_of(work_out(self, {}))

    def __str__(self) -> str:
        return str(self.bounds)

    def __bool__(self) -> bool:
        verdict = _verdict(work_out(self, {}))
        if verdict is None:
            raise NotTold
        return verdict

    def __add__(self, other: "Amount") -> "Amount":
        return self if other == 0 else combined("+", self, other)

    def __radd__(self, other: int) -> "Amount":
        return combined("+", other, self)

    def __sub__(self, other: "Amount") -> "Amount":
        return combined("-", self, other)

    def __rsub__(self, other: int) -> "Amount":
        return combined("-", other, self)

    def __mul__(self, other: int) -> "Amount":
        return self if other == 1 else combined("*", self, other)

    def __floordiv__(self, other: int) -> "Amount":
        return combined("/", self, other)


Amount = int | Unknown
Supposed = Mapping[Unknown, Number]  # what some rolls, chances, values or ticks are taken to be

ANY = Unknown("any", (-OPEN, OPEN))
YES_OR_NO = Unknown("any", (0, 1))
TICKS = Unknown("ticks")


class UntoldRoll(Struct, frozen=True):
    """A roll that the player was not told. At a table, their `word` names the row or the effect that came of it."""

    total: Amount = ANY
    word: str = ""

    def read(self, fact: object) -> int:
        raise NotTold


def roll_of(dice: Dice, uid: int) -> Amount:
    highest = OPEN if dice.aces else dice.highest
    if dice.lowest == highest:
        return highest
    return Unknown("roll", (uid, dice.lowest, highest), str(dice))


def within(bounds: Bounds) -> Amount:
    """Any number within the bounds."""
    if bounds.only is not None:
        return bounds.only
    least = -OPEN if bounds.least is None else bounds.least
    greatest = OPEN if bounds.greatest is None else bounds.greatest
    return Unknown("any", (least, greatest))


def combined(op: Op, *parts: Amount, name: str = "") -> Amount:
    """The operation on these parts. It is a plain number if it can be but one; if it is too long, only its range."""
    whole = Unknown(op, parts, name)
    number = work_out(whole, {})
    if isinstance(number, int):
        return int(number)
    if sum(1 for _ in whole.walk()) > limits.PARTS_OF_AN_UNKNOWN:
        return within(bounds_of(number))
    return whole


def at_least(floor: Amount, amount: Amount) -> Amount:
    if isinstance(floor, int) and isinstance(amount, int):
        return max(floor, amount)
    return combined("max", floor, amount)


def at_most(ceiling: Amount, amount: Amount) -> Amount:
    if isinstance(ceiling, int) and isinstance(amount, int):
        return min(ceiling, amount)
    return combined("min", ceiling, amount)


def one_of(weights: Sequence[int], uid: int, amounts: Sequence[Amount]) -> Amount:
    """One of the amounts, by chance. Those that are made with the same `uid` and weights fall together."""
    if len(set(amounts)) == 1:
        return amounts[0]
    return combined("one of", Unknown("chance", (uid, *weights)), *amounts)


def given(amount: Amount, values: Mapping[str, int]) -> Amount:
    """The amount, now that these values are known."""
    if isinstance(amount, int) or amount.op in ("roll", "chance", "any", "ticks"):
        return amount
    if amount.op == "value" and amount.name in values:
        return values[amount.name]
    return replace(amount, parts=tuple(given(part, values) for part in amount.parts))


def known(amount: Amount) -> int:
    if isinstance(amount, Unknown):
        raise NotTold
    return amount


def ends_of(number: Number) -> tuple[float, float]:
    if isinstance(number, int):
        return number, number
    return number.low, number.high


def hull(numbers: Sequence[Number]) -> Number:
    """The narrowest range that holds them all."""
    lows, highs = zip(*map(ends_of, numbers), strict=True)
    if min(lows) == max(highs):
        return int(min(lows))
    return Between(min(lows), max(highs))


def bounds_of(number: Number) -> Bounds:
    return Bounds(*(None if isinf(end) else int(end) for end in ends_of(number)))


def work_out(amount: Amount, supposed: Supposed) -> Number:
    """The amount, or a range that surely holds it. Whatever is not supposed can be anything that it may be."""
    if isinstance(amount, int):
        return amount
    if amount in supposed:
        return supposed[amount]
    parts = [work_out(part, supposed) for part in amount.parts]
    match amount.op:
        case "roll" | "any":
            return _opened(hull(parts[-2:]))
        case "chance":
            return hull([0, len(parts) - 2])
        case "ticks":
            return Between(0, inf)
        case "value":
            return parts[0]
        case "one of":
            chance, *options = parts
            if isinstance(chance, int) and 0 <= chance < len(options):
                return options[chance]
            return hull(options)
        case "if":
            verdict = _verdict(parts[0])
            if verdict is None:
                return hull(parts[1:])
            return parts[1] if verdict else parts[2]
        case "min":
            return uncertain.extreme(min, parts[0], parts[1])
        case "max":
            return uncertain.extreme(max, parts[0], parts[1])
    try:
        return uncertain.operate(amount.op, parts[0], parts[1])
    except (Undecided, ZeroDivisionError):
        return _ANYTHING if amount.op in ("/", "%") else Between(0, 1)


def _opened(number: Number) -> Number:
    low, high = ends_of(number)
    if low == high:
        return number
    return Between(-inf if low <= -OPEN else low, inf if high >= OPEN else high)


def _verdict(number: Number) -> bool | None:
    """Whether it holds as a condition, if its range decides that."""
    low, high = ends_of(number)
    if low > 0 or high < 0:
        return True
    if low == high:
        return False
    return None
