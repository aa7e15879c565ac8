"""Numbers that are known only to lie in a range, which is how rolls look while odds are worked out.

A rule program runs on them unchanged. Where it asks something that the range does not decide, `Undecided`
tells the caller which roll to look at more closely.
"""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from math import inf, isinf

from msgspec import Struct

from tracker.dice.rolls import Roll


class Undecided(Exception):
    """A question that cannot be answered until one of `rolls` is narrowed down.

    `key`, if given, sorts each roll's results into the groups that matter. It only saves work.
    """

    def __init__(self, rolls: frozenset[int], key: Callable[[Roll], int] | None = None) -> None:
        self.rolls = rolls
        self.key = key


class Between(Struct, frozen=True):
    """A number that lies somewhere from `low` to `high`.

    `rolls` are the rolls it comes from. If it is one of them plus a constant, `shift` is that constant.
    """

    low: float
    high: float
    rolls: frozenset[int] = frozenset()
    shift: int | None = None


Number = int | Between


def _between(number: Number) -> Between:
    return number if isinstance(number, Between) else Between(number, number)


def _joined(low: float, high: float, left: Between, right: Between, shift: int | None = None) -> Number:
    if low == high:
        return int(low)
    return Between(low, high, left.rolls | right.rolls, shift)


def add(left: Number, right: Number) -> Number:
    if isinstance(left, int) and isinstance(right, int):
        return left + right
    if isinstance(left, int):
        left, right = right, left
    a, b = _between(left), _between(right)
    if a.shift is not None and isinstance(right, int):
        return _joined(a.low + right, a.high + right, a, b, a.shift + right)
    return _joined(a.low + b.low, a.high + b.high, a, b)


def subtract(left: Number, right: Number) -> Number:
    if isinstance(right, int):
        return add(left, -right)
    return add(left, Between(-right.high, -right.low, right.rolls))


def multiply(left: Number, right: Number) -> Number:
    a, b = _between(left), _between(right)
    corners = [x * y if x and y else 0 for x in (a.low, a.high) for y in (b.low, b.high)]
    return _joined(min(corners), max(corners), a, b)


def divide(left: Number, right: Number) -> Number:
    """The quotient, rounded down."""
    a, divisor = _between(left), exact(right)
    ends = [end / divisor if isinf(end) else end // divisor for end in (a.low, a.high)]
    return _joined(min(ends), max(ends), a, a)


def remainder(left: Number, right: Number) -> Number:
    """What `divide` leaves over. It has the sign of the divisor."""
    divisor = exact(right)
    quotient = divide(left, divisor)
    if isinstance(quotient, int):
        return subtract(left, quotient * divisor)
    return _joined(min(0, divisor + 1), max(0, divisor - 1), quotient, quotient)


def absolute(number: Number) -> Number:
    if isinstance(number, int):
        return abs(number)
    if number.low >= 0:
        return number
    return Between(max(0, -number.high), max(-number.low, number.high), number.rolls)


def extreme(choose: Callable[[float, float], float], left: Number, right: Number) -> Number:
    """The `min` or the `max` of two numbers."""
    if isinstance(left, int) and isinstance(right, int):
        return int(choose(left, right))
    a, b = _between(left), _between(right)
    low, high = choose(a.low, b.low), choose(a.high, b.high)
    if a.high <= b.low or b.high <= a.low:
        if (low, high) == (a.low, a.high):
            return left
        return right
    shifts = {side.shift for side in (a, b) if side.rolls}
    return _joined(low, high, a, b, shifts.pop() if len(shifts) == 1 else None)


def segment(number: Number, cuts: Sequence[int]) -> int:
    """How many of the sorted `cuts` the number reaches."""
    known = _between(number)
    reached = bisect_right(cuts, known.low)
    if reached == bisect_right(cuts, known.high):
        return reached
    shift = known.shift
    if shift is None:
        raise Undecided(known.rolls)
    raise Undecided(known.rolls, lambda roll: bisect_right(cuts, roll.total + shift))


def exact(number: Number) -> int:
    if isinstance(number, int):
        return number
    if number.high == inf:
        raise Undecided(number.rolls)
    raise Undecided(number.rolls, lambda roll: roll.total)


_ARITHMETIC = {
    "+": add,
    "-": subtract,
    "*": multiply,
    "/": divide,
    "%": remainder,
}
# For each comparison: where to cut the difference of its sides, and the segments in which it holds.
_TESTS = {
    "<": ((0,), (0,)),
    ">=": ((0,), (1,)),
    "<=": ((1,), (0,)),
    ">": ((1,), (1,)),
    "==": ((0, 1), (1,)),
    "!=": ((0, 1), (0, 2)),
}


def operate(sign: str, left: Number, right: Number) -> Number:
    """Arithmetic or a comparison, by its sign."""
    if sign in _TESTS:
        cuts, holds = _TESTS[sign]
        return segment(subtract(left, right), cuts) in holds
    return _ARITHMETIC[sign](left, right)
