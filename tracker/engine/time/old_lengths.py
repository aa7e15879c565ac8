"""Lengths that were stored in formats 1 and 2, rewritten so that they mean today what they meant then.

Then, `1d6h` and `1d4d` were sums, "4-2 hours" and "3/2 hours" were arithmetic, and a typed week or year had 7 or 365
days under any calendar. The ladders of saves, rulesets and sheets call these functions on plain data.
"""

import re
from collections.abc import Callable
from typing import Any

from tracker.base.errors import Refused
from tracker.base.spans import MONTH, UNITS, bare_span, read_span, span_short
from tracker.base.text import fold
from tracker.dice.syntax import parse
from tracker.rules.lengths import multiplied, typed_length

Document = dict[str, Any]

_DICE_OF_ROUNDS = r"\d*d\d+(?:r|rds?|rounds?)"
_CALENDAR_TURNS = ("week", "weekly", "month", "monthly", "year", "yearly")


def upgrade_state(state: Document) -> Document:
    """The spells in any piece of a state. A waiting cast holds no length: it reads its spell's and its ruleset's."""
    state = _with(state, "mages.*.spells.*.does.lasts", upgrade_length)
    return _with(state, "world.*.spell.does.lasts", upgrade_length)


def upgrade_sheet(sheet: Document) -> Document:
    """Its times and its spells. The rules that it carries go up the rulesets' ladder."""
    for path in ("rested.*", "effects.*.running.length"):
        sheet = _with(sheet, path, _as_a_sum)
    for key in ("left", "age", "next_tick", "every"):
        sheet = _with(sheet, f"effects.*.{key}", _as_a_sum)
    return _with(sheet, "spells.*.does.lasts", upgrade_length)


def upgrade_entry(entry: Document) -> Document:
    """The parameters of a recorded step, which a retraction plays again."""
    rewrites: dict[str, dict[str, Callable[[str], str]]] = {
        "advance": {"span": _typed},
        "afflict": {"left": _typed, "age": _typed},
        "invent": {"left": _typed},
        "learn": {"lasts": upgrade_length},
        "remind": {"within": _typed, "every": _repeat},
        "retime": {"span": _typed},
        "world add": {"left": _typed},
        "world edit": {"left": _typed},
    }
    action = (entry.get("played") or {}).get("action", "")
    for name, rewrite in rewrites.get(action, {}).items():
        entry = _with(entry, f"played.parameters.{name}", rewrite)
    return entry


def _with(data: Document, path: str, rewrite: Callable[[str], str]) -> Document:
    """A copy with the text at the dotted path rewritten, where there is one. A `*` stands for every key."""
    wanted, _, rest = path.partition(".")
    copy = dict(data)
    for key, value in data.items():
        if wanted not in ("*", key):
            continue
        if rest and isinstance(value, dict):
            copy[key] = _with(value, rest, rewrite)
        elif not rest and isinstance(value, str):
            copy[key] = rewrite(value)
    return copy


def _as_a_sum(span: str) -> str:
    """With a space after the days or weeks of a sum, such as `1d6h`. "1d6 hours" was never one."""
    span = re.sub(r"(?i)(?<=\dd)(?=\d+[a-z]|\d+\.\d)", " ", span)
    return re.sub(r"(?i)(?<=\dw)(?=\d+ [a-z])", " ", span)


def upgrade_length(length: str) -> str:
    """The length of a ruleset or a spell, where an expression and a unit came before a sum."""
    if re.fullmatch(_DICE_OF_ROUNDS, fold(length)):
        return length
    amount, _, unit = re.sub(r"(?i)^for (?=[\d(]|d\d)", "", length.strip()).rpartition(" ")
    if not (unit.lower() in UNITS and _is_an_expression(amount)):
        return _as_a_sum(length)
    if re.fullmatch(r"\d+ *[-–/] *\d+ *", amount):
        return f"({amount}) {unit}"
    return length


def _is_an_expression(amount: str) -> bool:
    try:
        parse(amount)
    except Refused:
        return False
    return True


def _typed(typed: str) -> str:
    """A length from a command or a form, where a sum came before dice. Only its whole months were the calendar's."""
    if re.fullmatch(_DICE_OF_ROUNDS, bare_span(typed)):
        return typed
    try:
        span, amount = read_span(_as_a_sum(typed)), ""
    except Refused:
        try:
            length = typed_length(typed)
        except Refused:
            return typed  # a date, or a time of day
        span, amount = length.span, length.amount
        if not (span.weeks or span.years):
            return typed
    if amount:
        return multiplied(amount, span.seconds)
    months = int(span.months)
    rest = span_short(span.seconds - months * MONTH)
    return f"{months}mo {rest}" if months else rest


def _repeat(every: str) -> str:
    """How often a reminder came. The bare words "week" and "year" followed the calendar already."""
    typed = fold(every).removeprefix("every ")
    if not typed or typed in _CALENDAR_TURNS:
        return every
    span = _typed(typed.replace("daily", "day"))
    return "" if span == span_short(0) else span  # every 0 days was once only
