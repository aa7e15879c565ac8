"""Fills in the `{expressions}` of a ruleset's texts."""

import re
from collections.abc import Callable, Collection

from tracker.base import limits
from tracker.base.grammar import article
from tracker.dice.syntax import Node, parse_template
from tracker.engine.expressions import loosely
from tracker.engine.expressions.scope import Scope
from tracker.rules.outline import names_within, nodes_in, words_within

_LAST_A = re.compile(r"(?:^|(?<=[\s(]))[aA](?= $)")


def literal(text: str) -> str:
    """A template that gives exactly this text."""
    return text.replace("{", "{{").replace("}", "}}")


def reads_only(template: str, names: Collection[str]) -> bool:
    """Whether the template has expressions, and they can be worked out again from these names alone."""
    nodes = nodes_in(template, "text")
    if not nodes or any(node.kind in ("dice", "d66", "call") for node in nodes):
        return False
    return all(node.value in names for node in nodes if node.kind == "name")


def rolled_in(scope: Scope, template: str) -> str:
    """The template with its dice rolled and written in, so that it can be rendered more than once."""
    return _with_dice_as(template, lambda source: loosely.text(source, scope))


def without_dice(template: str) -> str:
    """The template with "?" for each expression that rolls dice."""
    return _with_dice_as(template, lambda source: "?")


def _with_dice_as(template: str, text_for: Callable[[str], str]) -> str:
    pieces = []
    for piece in parse_template(template):
        if isinstance(piece, str):
            pieces.append(literal(piece))
        elif piece.tree.rolls_dice():
            pieces.append(literal(text_for(piece.source)))
        else:
            pieces.append(f"{{{piece.source}}}")
    return "".join(pieces)


def render(scope: Scope, template: str) -> str:
    """The finished text. An expression that reads what the viewer may not know gives "?"."""
    pieces = []
    for piece in parse_template(template):
        scope.budget.spend()
        if isinstance(piece, str):
            pieces.append(piece)
        elif _reads_the_unknown(scope, piece.tree):
            pieces.append("?")
        else:
            value = loosely.text(piece.source, scope)
            if pieces and value[:1].isdigit() and article(value) == "an":
                pieces[-1] = _LAST_A.sub(r"\g<0>n", pieces[-1])
            pieces.append(value)
    return "".join(pieces)[: limits.TEXT_LENGTH]


def _reads_the_unknown(scope: Scope, tree: Node) -> bool:
    if scope.modifiers.unknown and scope.modifiers.unknown & names_within(tree, scope.rules):
        return True
    if not (scope.open_world_only and scope.guises):
        return False
    withheld = {name for name, guise in scope.guises.items() if guise.value is None}
    return not withheld.isdisjoint(words_within([tree], scope.rules))
