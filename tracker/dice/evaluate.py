"""Gives a parsed expression its value."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Protocol

from tracker.base import limits
from tracker.base.errors import Refused, quoted
from tracker.dice import uncertain
from tracker.dice.rolls import Dice
from tracker.dice.syntax import COMPARISONS, Node
from tracker.dice.uncertain import Between, Number, exact, segment

Value = int | str | tuple[str, ...] | Between

_ARITHMETIC = {"+": uncertain.add, "-": uncertain.subtract, "*": uncertain.multiply, "/": uncertain.divide}
# For each comparison: where to cut the difference of its sides, and the segments in which it holds.
_TESTS = {
    "<": ((0,), (0,)),
    ">=": ((0,), (1,)),
    "<=": ((1,), (0,)),
    ">": ((1,), (1,)),
    "==": ((0, 1), (1,)),
    "!=": ((0, 1), (0, 2)),
}


class Context(Protocol):
    def lookup(self, name: str) -> Value: ...
    def call(self, function: str, arguments: Sequence[Value]) -> Value: ...
    def roll(self, dice: Dice) -> Number: ...


class DiceOnly:
    """The context of an expression such as `2d6+3`, which stands on its own."""

    def __init__(self, roll: Callable[[Dice], Number]) -> None:
        self._roll = roll

    def roll(self, dice: Dice) -> Number:
        return self._roll(dice)

    def lookup(self, name: str) -> Value:
        raise Refused(f"{quoted(name)} is not dice. Write them like 2d6+3, 1d10 x 7 or 1d8!")

    def call(self, function: str, arguments: Sequence[Value]) -> Value:
        return self.lookup(function)


def number(value: Value) -> Number:
    if isinstance(value, int | Between):
        return value
    raise Refused(f"The rules use {quoted(value)} as a number, and it is none. Fix the ruleset.")


def truth(value: Value) -> bool:
    return segment(value, (0, 1)) != 1 if isinstance(value, Between) else bool(value)


def evaluate(node: Node, context: Context) -> Value:
    kind, parts = node.kind, node.parts
    if kind == "value":
        return node.value
    if kind == "name":
        return context.lookup(str(node.value))
    if kind == "if":
        return evaluate(parts[1 if truth(evaluate(parts[0], context)) else 2], context)
    if kind in ("and", "or"):
        left = truth(evaluate(parts[0], context))
        return left if left == (kind == "or") else truth(evaluate(parts[1], context))
    values = [evaluate(part, context) for part in parts]
    if kind == "not":
        return not truth(values[0])
    if kind in COMPARISONS:
        return _compare(kind, values[0], values[1])
    if kind == "dice":
        count, sides = (exact(number(value)) for value in values)
        return context.roll(Dice(count, sides, bool(node.value))) if count else 0
    if kind == "call":
        if node.value not in ("min", "max"):
            return context.call(str(node.value), values)
        choose = min if node.value == "min" else max
        return reduce(lambda a, b: uncertain.extreme(choose, a, b), map(number, values))
    return _calculate(kind, number(values[0]), number(values[1]))


def _compare(operator: str, left: Value, right: Value) -> bool:
    if operator in ("==", "!=") and (isinstance(left, str | tuple) or isinstance(right, str | tuple)):
        return (str(left).casefold() == str(right).casefold()) == (operator == "==")
    cuts, holds = _TESTS[operator]
    return segment(uncertain.subtract(number(left), number(right)), cuts) in holds


def _calculate(operator: str, left: Number, right: Number) -> Number:
    if operator == "/" and exact(right) == 0:
        raise Refused("An expression divides by zero. Fix the divisor.")
    result = _ARITHMETIC[operator](left, right)
    least = abs(result) if isinstance(result, int) else max(result.low, -result.high)
    widest = 0 if isinstance(result, int) or result.high - result.low == float("inf") else result.high - result.low
    if least > limits.EXPRESSION_RESULT or widest > limits.EXPRESSION_RESULT:
        raise Refused(f"An expression gives a number past the limit of {limits.EXPRESSION_RESULT:,}.")
    return result
