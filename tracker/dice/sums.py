"""How the dice of an expression came to its value, written so that a reader can check it."""

from collections.abc import Sequence

from tracker.dice.syntax import Node


def written(tree: Node, totals: Sequence[int], value: int) -> str | None:
    """Such as "9 + 4 = 13", or None if the dice say it all. A loss, such as -(1d6 + 1), goes by its size."""
    signs = _signs(tree)
    is_a_loss = signs == {-1} and value <= 0
    if is_a_loss:
        value = -value
    if tree.kind == "d66" or (list(totals) == [value] and not has_a_bonus(tree)):
        return None
    if signs != {1} and not is_a_loss:
        return f"{value} in all"
    text = " + ".join(map(str, totals))
    rest = value - sum(totals)
    if rest or has_a_bonus(tree):
        text += f" {'+' if rest >= 0 else '-'} {abs(rest)}"
    return f"{text} = {value}"


def has_a_bonus(tree: Node) -> bool:
    """Whether a number is added to its dice or taken from them, so that someone might call the whole sum."""
    return tree.kind in ("+", "-") and any(has_a_bonus(part) or not part.rolls_dice() for part in tree.parts)


def _signs(node: Node) -> set[int]:
    """How its dice count: 1 for those that are added, -1 for those that are taken away, and 0 for any other."""
    if not node.rolls_dice():
        return set()
    if node.kind == "dice" and not any(part.rolls_dice() for part in node.parts):
        return {1}
    if node.kind == "+":
        return _signs(node.parts[0]) | _signs(node.parts[1])
    if node.kind == "-":
        return _signs(node.parts[0]) | {-sign for sign in _signs(node.parts[1])}
    return {0}
