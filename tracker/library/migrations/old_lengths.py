"""Lengths that were stored in formats 1 and 2, rewritten so that they mean today what they meant then.

Then, `1d6h` and `1d4d` were sums, and "4-2 hours" and "3/2 hours" were arithmetic. The ladders of saves, rulesets and
sheets call these functions on plain data.
"""

import re
from collections.abc import Callable

from tracker.base.errors import Refused
from tracker.base.spans import UNITS
from tracker.base.text import fold
from tracker.dice.syntax import parse
from tracker.library.plain_data import Data

DICE_OF_ROUNDS = r"\d*d\d+(?:r|rds?|rounds?)"


def rewritten_at(data: Data, path: str, rewrite: Callable[[str], str]) -> Data:
    """A copy with the text at the dotted path rewritten, where there is one. A `*` stands for every key."""
    wanted, _, rest = path.partition(".")
    copy = dict(data)
    for key, value in data.items():
        if wanted not in ("*", key):
            continue
        if rest and isinstance(value, dict):
            copy[key] = rewritten_at(value, rest, rewrite)
        elif not rest and isinstance(value, str):
            copy[key] = rewrite(value)
    return copy


def as_a_sum(span: str) -> str:
    """With a space after the days or weeks of a sum, such as `1d6h`. "1d6 hours" was never one."""
    span = re.sub(r"(?i)(?<=\dd)(?=\d+[a-z]|\d+\.\d)", " ", span)
    return re.sub(r"(?i)(?<=\dw)(?=\d+ [a-z])", " ", span)


def upgrade_length(length: str) -> str:
    """The length of a ruleset or a spell, where an expression and a unit came before a sum."""
    if re.fullmatch(DICE_OF_ROUNDS, fold(length)):
        return length
    amount, _, unit = re.sub(r"(?i)^for (?=[\d(]|d\d)", "", length.strip()).rpartition(" ")
    if not (unit.lower() in UNITS and _is_an_expression(amount)):
        return as_a_sum(length)
    if re.fullmatch(r"\d+ *[-–/] *\d+ *", amount):
        return f"({amount}) {unit}"
    return length


def _is_an_expression(amount: str) -> bool:
    try:
        parse(amount)
    except Refused:
        return False
    return True
