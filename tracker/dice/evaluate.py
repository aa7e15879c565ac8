"""Gives a parsed expression its value."""

import operator
from collections.abc import Callable, Sequence
from functools import partial, reduce
from math import inf
from typing import Protocol, cast

from tracker.base import limits
from tracker.base.errors import Refused, quoted
from tracker.dice import uncertain, unknown
from tracker.dice.notation import KEEP_WORDS, TENS_AND_UNITS
from tracker.dice.rolls import Dice, FaceTest, Keep
from tracker.dice.syntax import Node, parse
from tracker.dice.uncertain import Between, Number, exact, segment
from tracker.dice.unknown import Amount, NotTold, Op, Unknown

Value = int | str | tuple[str, ...] | Between | Unknown

# The functions that mean the same everywhere. Any other is left to the context.
OWN_FUNCTIONS = ("min", "max", "abs", "roll")

_ON_WHOLE_NUMBERS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "%": operator.mod,
    "<": operator.lt,
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "==": operator.eq,
    "!=": operator.ne,
}


class Context(Protocol):
    def lookup(self, name: str) -> Value: ...
    def call(self, function: str, arguments: Sequence[Value]) -> Value: ...
    def roll(self, dice: Dice) -> Number | Unknown: ...


class DiceOnly:
    """The context of an expression such as `2d6+3`, which stands on its own."""

    def __init__(self, roll: Callable[[Dice], Number | Unknown]) -> None:
        self._roll = roll

    def roll(self, dice: Dice) -> Number | Unknown:
        return self._roll(dice)

    def lookup(self, name: str) -> Value:
        raise Refused(f"{quoted(name)} is not dice. Write them like 2d6+3, 1d10 x 7 or 1d8!")

    def call(self, function: str, arguments: Sequence[Value]) -> Value:
        return self.lookup(function)


def number(value: Value) -> Number:
    if isinstance(value, int | Between):
        return value
    if isinstance(value, Unknown):
        raise NotTold
    raise Refused(f"The rules use {quoted(value)} as a number, and it is none. Fix the ruleset.")


def amount(value: Value) -> Amount:
    """A whole number, which may be one that the player was not told."""
    if isinstance(value, Unknown):
        return value
    return int(exact(number(value)))


def told(value: Value) -> int | str | tuple[str, ...] | Between:
    """The value, for what cannot do with a range of it."""
    if isinstance(value, Unknown):
        raise NotTold
    return value


def truth(value: Value) -> bool:
    if isinstance(value, Between):
        return segment(value, (0, 1)) != 1
    return bool(value)


def evaluate(node: Node, context: Context) -> Value:
    kind, parts = node.kind, node.parts
    if kind == "value":
        return node.value
    if kind == "name":
        return context.lookup(str(node.value))
    if kind == "if":
        condition, if_so, if_not = parts
        verdict = evaluate(condition, context)
        if isinstance(verdict, Unknown) and not node.rolls_dice():
            return unknown.combined("if", verdict, _branch(if_so, context), _branch(if_not, context))
        if truth(verdict):
            return evaluate(if_so, context)
        return evaluate(if_not, context)
    if kind == "and":
        return truth(evaluate(parts[0], context)) and truth(evaluate(parts[1], context))
    if kind == "or":
        return truth(evaluate(parts[0], context)) or truth(evaluate(parts[1], context))
    if kind in _ON_WHOLE_NUMBERS:
        return _operate(kind, evaluate(parts[0], context), evaluate(parts[1], context))
    if kind == "dice":
        numbers = [exact(number(evaluate(operand, context))) for operand in _operands(node)]
        if numbers[0]:
            return context.roll(_dice(node, numbers))
        return 0
    if kind == "d66":
        return evaluate(TENS_AND_UNITS, context)
    values = [evaluate(part, context) for part in parts]
    if kind == "not":
        return not truth(values[0])
    if node.value in OWN_FUNCTIONS:
        return _call(str(node.value), values, context)
    return context.call(str(node.value), values)


def _branch(branch: Node, context: Context) -> Amount:
    """A branch that may or may not be taken. Only numbers have a range between them."""
    value = evaluate(branch, context)
    if isinstance(value, str | tuple):
        raise NotTold
    return amount(value)


def fixed_dice(node: Node) -> Dice | None:
    """The dice of a "dice" node whose numbers are all written out. Refuses dice that cannot be rolled."""
    if node.kind != "dice" or any(operand.kind != "value" for operand in _operands(node)):
        return None
    return _dice(node, [exact(number(operand.value)) for operand in _operands(node)])


def _operands(dice: Node) -> list[Node]:
    """The count, the sides, and the number of each modifier that has one."""
    count, sides, *modifiers = dice.parts
    return [count, sides, *(operand for modifier in modifiers for operand in modifier.parts)]


def _dice(node: Node, numbers: list[int]) -> Dice:
    """The dice of a node, given the value of each of its operands."""
    count, sides, *amounts = numbers
    words = [str(modifier.value) for modifier in node.parts[2:]]
    reroll = keep = successes = None
    for word in words:
        if word in KEEP_WORDS:
            keep = Keep(word, amounts.pop(0))
        elif word.startswith("r"):
            reroll = FaceTest(word.removeprefix("r"), amounts.pop(0))
        elif word.startswith("cs"):
            successes = FaceTest(word.removeprefix("cs"), amounts.pop(0))
    return Dice(
        count,
        sides,
        aces=bool(node.value),
        fate="fate" in words,
        reroll=reroll,
        keep=keep,
        successes=successes,
        is_tens="tens" in words,
    )


def _call(function: str, values: list[Value], context: Context) -> Value:
    if function in ("min", "max") and any(isinstance(value, Unknown) for value in values):
        return reduce(unknown.at_most if function == "min" else unknown.at_least, map(amount, values))
    if function == "min":
        return reduce(partial(uncertain.extreme, min), map(number, values))
    if function == "max":
        return reduce(partial(uncertain.extreme, max), map(number, values))
    if len(values) != 1:
        raise Refused(f"{function}() takes 1 in its brackets.")
    if function == "abs" and isinstance(values[0], Unknown):
        return unknown.at_least(0, unknown.at_least(values[0], 0 - values[0]))
    if function == "abs":
        return uncertain.absolute(number(values[0]))
    if isinstance(values[0], str):
        return _roll_text(values[0], context)
    if isinstance(values[0], Unknown):
        return values[0]
    return number(values[0])


def _roll_text(text: str, context: Context) -> Value:
    tree = parse(text)
    for node in tree.walk():
        is_other_function = node.kind == "call" and node.value not in ("min", "max", "abs")
        if node.kind == "name" or is_other_function or (node.kind == "value" and isinstance(node.value, str)):
            raise Refused(f"Cannot roll {quoted(text)}: {quoted(node.value)} is not dice. Write them like 2d6+1.")
    return evaluate(tree, context)


def _operate(sign: str, left: Value, right: Value) -> Number | Unknown:
    if isinstance(left, Unknown) or isinstance(right, Unknown):
        return _on_an_unknown(sign, left, right)
    if sign in ("/", "%") and exact(number(right)) == 0:
        raise Refused("An expression divides by zero. Fix the divisor.")
    if isinstance(left, int) and isinstance(right, int):
        return _within_limit(_ON_WHOLE_NUMBERS[sign](left, right))
    if sign in ("==", "!=") and (isinstance(left, str | tuple) or isinstance(right, str | tuple)):
        same = str(left).casefold() == str(right).casefold()
        return same if sign == "==" else not same
    return _within_limit(uncertain.operate(sign, number(left), number(right)))


def _on_an_unknown(sign: str, left: Value, right: Value) -> Amount:
    if isinstance(left, str | tuple) or isinstance(right, str | tuple):
        return unknown.YES_OR_NO
    return unknown.combined(cast(Op, sign), amount(left), amount(right))


def _within_limit(result: Number) -> Number:
    ends = (result,) if isinstance(result, int) else (result.low, result.high)
    for end in ends:
        if limits.EXPRESSION_RESULT < abs(end) < inf:
            raise Refused(f"An expression gives a number past the limit of {limits.EXPRESSION_RESULT:,}.")
    return result
