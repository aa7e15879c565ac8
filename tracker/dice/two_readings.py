"""Typed dice that other programs read in another way. A ruleset's expressions never come through here."""

import re

from msgspec.structs import replace

from tracker.base.errors import Refused, quoted
from tracker.dice.evaluate import fixed_dice
from tracker.dice.syntax import COMPARISONS, Node, parse


def refuse_two_readings(source: str) -> None:
    """Refuses the likes of `6d10>=8` and `1d8x+2`, and says how to write each meaning. Any other text passes."""
    try:
        tree = parse(source)
        if any(node.kind in COMPARISONS for node in tree.walk()):
            # A sum keeps apart what the tree would not: `(6d10)>=8` from `6d10>=8`.
            tree = parse(re.sub(r"\)(?=\s*[<>=!])", ") + 0 ", source))
    except Refused:
        return
    if found := re.search(r"(\d*[dw]\d+)x\s*([-+−–])\s*(\w*)", source, re.IGNORECASE):
        dice, sign, term = found.groups()
        advice = f"Write {dice}!{sign}{term} for dice that ace, or {dice} x {sign.strip('+')}{term} to multiply."
        raise Refused(f"The x in {quoted(source)} could ace or multiply. {advice}")
    for node in tree.walk():
        if node.kind in COMPARISONS and node.kind != "!=":
            _refuse_a_compared_handful(source, node)


def refuse_a_range(source: str) -> None:
    """Refuses the likes of `1-6`, which older books write for dice, and which would be a subtraction."""
    if re.fullmatch(r"\s*\d+\s*[-–]\s*\d+\s*", source):
        raise Refused(f"{quoted(source)} is a range. Give one number, or dice, such as 1d6 for 1-6.")


def _refuse_a_compared_handful(source: str, comparison: Node) -> None:
    left, right = comparison.parts
    dice = fixed_dice(left)
    if dice is None or dice.kept < 2 or dice.successes:
        return
    test = f"{comparison.kind}{right.value if right.kind == 'value' else 'N'}"
    advice = f"Write {replace(dice, aces=False)}cs{test} to count, or ({dice}){test} to compare."
    raise Refused(f"{quoted(source)} could count the dice that succeed, or compare their total. {advice}")
