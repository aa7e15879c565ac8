"""A spell's amounts, counts and length with their numbers put in and their dice left as dice. These are only shown."""

from collections.abc import Callable, Iterator, Set

from msgspec.structs import replace

from tracker.base.errors import Refused
from tracker.base.spans import span_words, unit_words
from tracker.dice.evaluate import evaluate
from tracker.dice.rolls import Dice, Roll
from tracker.dice.syntax import Node, parse
from tracker.dice.unknown import NotTold
from tracker.engine.expressions.scope import Scope
from tracker.rules.lengths import parse_length
from tracker.rules.outline import names_within
from tracker.rules.spells import SpellDetails, worded


class _CannotBeWritten(Exception):
    """The expression is shown as it was typed."""


def details(does: SpellDetails, scope: Scope, for_anyone: bool = False) -> SpellDetails:
    """The scope has the spell's fields. What only the casting roll settles keeps its name.

    `for_anyone`, so does a stat of the caster's that is added to an amount.
    """
    unsettled = scope.rules.casting.offers.keys()
    plain = adding = _Writer(scope, unsettled)
    if for_anyone:
        adding = _Writer(scope, unsettled, named_terms=scope.rules.stats.keys())
    return replace(
        does,
        harms=_or_as_typed(adding.amount, does.harms),
        heals=_or_as_typed(adding.amount, does.heals),
        wards=_or_as_typed(adding.amount, does.wards),
        gives={key: _or_as_typed(adding.amount, change) for key, change in does.gives.items()},
        targets=_or_as_typed(plain.amount, does.targets),
        parts=_or_as_typed(plain.amount, does.parts),
        lasts=_or_as_typed(plain.length, does.lasts),
    )


def at_its_lowest(scope: Scope) -> Scope:
    """The scope of a cast at the spell's own level: each field whose least value follows the spell has that value."""
    following = {key: field.min for key, field in scope.rules.cast.items() if isinstance(field.min, str)}
    return scope.with_values({key: scope.whole(least) for key, least in following.items()})


def _or_as_typed(write: Callable[[str], str], source: str) -> str:
    try:
        return source and write(source)
    except (_CannotBeWritten, NotTold, Refused):
        return source


def _has_names(tree: Node) -> bool:
    return any(node.kind == "name" for node in tree.walk())


def _terms(node: Node, sign: int = 1) -> Iterator[tuple[int, Node]]:
    """What a sum is made of, each with its sign."""
    if node.kind not in ("+", "-"):
        yield sign, node
        return
    left, right = node.parts
    yield from _terms(left, sign)
    yield from _terms(right, sign if node.kind == "+" else -sign)


class _Writer:
    """Whatever reads an `unsettled` name is not worked out. Nor is a term of a sum that reads one of `named_terms`."""

    def __init__(self, scope: Scope, unsettled: Set[str], named_terms: Set[str] = frozenset()) -> None:
        self._scope = scope
        self._unsettled = unsettled
        self._named_terms = named_terms

    def amount(self, source: str) -> str:
        expression, words = worded(source)
        tree = parse(expression)
        if not _has_names(tree):
            return source
        return f"{self._sum(tree)} {words}".strip()

    def length(self, source: str) -> str:
        length = parse_length(source)
        if length.amount is None or not any(map(_has_names, length.trees)):
            return source
        if self._is_settled(length.amount):
            return span_words(self._scope.seconds(source))
        return f"{self._bracketed(length.amount)} {unit_words(length.unit)}"

    def _reads(self, node: Node, names: Set[str]) -> bool:
        return bool(names) and not names.isdisjoint(names_within(node, self._scope.rules))

    def _is_settled(self, node: Node) -> bool:
        return not (node.rolls_dice() or self._reads(node, self._unsettled))

    def _number(self, node: Node) -> int:
        return self._scope.as_whole(evaluate(node, self._scope))

    def _is_named(self, node: Node) -> bool:
        return node.kind == "name" and node.value not in self._scope.variables and self._reads(node, self._named_terms)

    def _sum(self, node: Node) -> str:
        """Its plain numbers are added up, and come last."""
        written, total = [], 0
        for sign, term in _terms(node):
            if self._is_settled(term) and not self._is_named(term):
                total += sign * self._number(term)
                continue
            text = self._term(term)
            if text != "0":
                written.append(f"{'+' if sign > 0 else '-'} {text}")
        if not written:
            return str(total)
        if total:
            written.append(f"{'+' if total > 0 else '-'} {abs(total)}")
        return " ".join(written).removeprefix("+ ")

    def _bracketed(self, node: Node) -> str:
        text = self._sum(node)
        return f"({text})" if " " in text else text

    def _term(self, node: Node) -> str:
        match node.kind:
            case "name":
                return str(node.value).replace("_", " ")
            case "dice" if all(map(self._is_settled, node.parts)):
                return self._dice(node)
            case "if" if self._is_settled(node.parts[0]):
                condition, if_so, if_not = node.parts
                return self._bracketed(if_so if self._number(condition) else if_not)
            case "*" | "/":
                left, right = map(self._bracketed, node.parts)
                return f"{left} {node.kind.replace('*', 'x')} {right}"
            case "call":
                return f"{node.value}({', '.join(map(self._sum, node.parts))})"
        raise _CannotBeWritten

    def _dice(self, node: Node) -> str:
        thrown = []

        def note(dice: Dice) -> Roll:
            thrown.append(str(dice))
            return Roll(dice.lowest)

        evaluate(node, self._scope.with_thrower(note))
        return "".join(thrown) or "0"
