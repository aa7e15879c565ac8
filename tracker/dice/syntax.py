"""Parses expressions, dice included, into a small tree. Nothing else can be written in one."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from tracker.base import limits
from tracker.base.errors import Refused, quoted
from tracker.dice.notation import ADVANTAGE, DiceReader, with_tens_marked
from tracker.dice.tokens import KEYWORDS as KEYWORDS
from tracker.dice.tokens import Tokens
from tracker.dice.tree import Node as Node
from tracker.dice.tree import constant

COMPARISONS = ("==", "!=", "<=", ">=", "<", ">")
_NOT, _SUM, _PRODUCT, _NEGATE = 3, 5, 6, 7
_BINDING = {
    "or": 1,
    "and": 2,
    **dict.fromkeys(COMPARISONS, 4),
    **dict.fromkeys(("+", "-"), _SUM),
    **dict.fromkeys(("*", "/", "%"), _PRODUCT),
}


@lru_cache(maxsize=4096)
def parse(source: str | int) -> Node:
    if isinstance(source, int):
        return constant(source)
    check_length(source)
    return _Parser(source).whole()


def check_length(source: str) -> None:
    if len(source) > limits.EXPRESSION_LENGTH:
        raise Refused(f"{quoted(source)} is longer than the limit of {limits.EXPRESSION_LENGTH} characters.")


class _Parser:
    def __init__(self, source: str) -> None:
        self.tokens = Tokens(source)
        self.dice = DiceReader(self.tokens, self.atom)
        self.depth = 0

    def whole(self) -> Node:
        tree = self.choice()
        if self.tokens.kind != "end":
            raise self.tokens.fault("an operator such as + - x /")
        return tree

    def choice(self) -> Node:
        chosen = self.binary(0)
        if not self.tokens.accept("if"):
            return chosen
        condition = self.binary(0)
        self.tokens.expect("else")
        return Node("if", (condition, chosen, self.choice()))

    def binary(self, floor: int) -> Node:
        tokens = self.tokens
        self.depth += 1
        if self.depth > limits.NESTING:
            raise Refused(f"{quoted(tokens.source)} is nested more than {limits.NESTING} deep.")
        left = self.advantaged(self.unary(), floor)
        while _BINDING.get(tokens.kind, 0) > floor:
            operator = tokens.kind
            tokens.take()
            left = with_tens_marked(Node(operator, (left, self.binary(_BINDING[operator]))))
            left = self.advantaged(left, floor)
            if operator in COMPARISONS and tokens.kind in COMPARISONS:
                raise tokens.fault('"and" between two comparisons')
        self.depth -= 1
        return left

    def advantaged(self, left: Node, floor: int) -> Node:
        """Reads any `adv` or `dis`, which looks back over the whole sum before it, as in `d20 + 5 adv`."""
        tokens = self.tokens
        while tokens.kind == "name" and floor < _SUM and (word := tokens.take_matching(ADVANTAGE)):
            left = self.dice.with_advantage(left, word)
            if _BINDING.get(left.kind) == _SUM and _BINDING.get(tokens.kind) == _PRODUCT:
                raise tokens.refusal(f"use brackets to show what the {quoted(tokens.text)} after {word} applies to.")
        return left

    def unary(self) -> Node:
        if self.tokens.accept("not"):
            return Node("not", (self.binary(_NOT),))
        if self.tokens.accept("-"):
            return Node("-", (constant(0), self.binary(_NEGATE)))
        self.tokens.accept("+")
        return self.dice.dice_or_atom()

    def atom(self) -> Node:
        tokens = self.tokens
        if tokens.kind == "number":
            if len(tokens.text) > 9:
                raise tokens.fault("a number of nine digits or fewer")
            return constant(int(tokens.take()))
        if tokens.kind == "text":
            return constant(tokens.take()[1:-1])
        if tokens.accept("("):
            inner = self.choice()
            tokens.expect(")")
            return inner
        if tokens.kind != "name":
            raise tokens.fault("a number, dice or a name", self.advice_on_a_missing_value())
        name = tokens.take().lower()
        if not tokens.accept("("):
            return Node("name", value=name)
        arguments = [self.choice()]
        while tokens.accept(","):
            arguments.append(self.choice())
        tokens.expect(")")
        return Node("call", tuple(arguments), name)

    def advice_on_a_missing_value(self) -> str:
        if self.tokens.text.lower() == "x":
            return "An x multiplies unless a letter follows it. If this is a name, rename it."
        if self.tokens.source[: self.tokens.start].rstrip().endswith("%"):
            return "A % gives a remainder. Write a percentage as a plain number."
        return ""


class Blank(NamedTuple):
    """One `{expression}` of a template."""

    source: str
    tree: Node


@lru_cache(maxsize=1024)
def parse_template(source: str) -> tuple[str | Blank, ...]:
    """Text with `{expressions}` in it, as plain pieces and blanks. `{{` is a plain brace."""
    pieces: list[str | Blank] = []
    for index, piece in enumerate(re.split(r"(\{\{|\}\}|\{[^{}]*\}|[{}])", source)):
        if index % 2 == 0:
            pieces.append(piece)
        elif piece in ("{{", "}}"):
            pieces.append(piece[0])
        elif len(piece) == 1:
            raise Refused(f'{quoted(source)} has a "{piece}" with no partner. For a plain brace, write two.')
        else:
            pieces.append(Blank(piece[1:-1], parse(piece[1:-1])))
    return tuple(pieces)


def as_written(template: str, rolls: Mapping[str, str | int] | None = None) -> str:
    """A template for reading with no cast at hand: dice as they are, other expressions in brackets."""
    named_rolls = {"mage": "the caster", **(rolls or {})}
    texts = []
    for piece in parse_template(template):
        if isinstance(piece, str):
            texts.append(piece)
            continue
        source, tree = piece
        if tree.rolls_dice():
            texts.append(source)
        else:
            words = str(named_rolls.get(source, f"({source})"))
            opens_a_sentence = source == "mage" and re.search(r"(?:^|[.!?]\"? )$", "".join(texts))
            texts.append(words.capitalize() if opens_a_sentence else words)
    return "".join(texts)
