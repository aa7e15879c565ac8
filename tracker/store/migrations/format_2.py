"""From save format 2 to 3. Stored lengths keep their meaning, and so do the rules that effects carry.

In format 2 a typed week or year had 7 or 365 days under any calendar. The campaign's copies of its rulesets are not
rewritten, so they keep the digests by which old steps name them.
"""

import re
from collections.abc import Callable, Mapping

from tracker.base.errors import Refused
from tracker.base.spans import MONTH, bare_span, read_span, span_short
from tracker.base.text import fold
from tracker.library.migrations import upgraded_effect
from tracker.library.migrations.old_lengths import DICE_OF_ROUNDS, as_a_sum, rewritten_at, upgrade_length
from tracker.library.plain_data import Data
from tracker.rules.lengths import multiplied, typed_length

_CALENDAR_TURNS = ("week", "weekly", "month", "monthly", "year", "yearly")


def upgrade_state(state: Data, roster: Mapping[str, int]) -> Data:
    """`state` may be any part of a state, so any key may be absent."""
    for mage in state.get("mages", {}).values():
        for effect in mage.get("effects", {}).values():
            if "rule" in effect:
                effect["rule"] = upgraded_effect(effect["rule"], 2)
    state = rewritten_at(state, "mages.*.spells.*.does.lasts", upgrade_length)
    return rewritten_at(state, "world.*.spell.does.lasts", upgrade_length)


def upgrade_entry(entry: Data) -> Data:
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
        entry = rewritten_at(entry, f"played.parameters.{name}", rewrite)
    if action == "import mage":
        # The step read its mage's ruleset last.
        for ruleset_id in entry["played"].get("rulesets", {}):
            entry["played"].setdefault("parameters", {})["ruleset"] = ruleset_id
    return entry


def _typed(typed: str) -> str:
    """A length from a command or a form, where a sum came before dice. Only its whole months were the calendar's."""
    if re.fullmatch(DICE_OF_ROUNDS, bare_span(typed)):
        return typed
    try:
        span = read_span(as_a_sum(typed))
    except Refused:
        try:
            length = typed_length(typed)
        except Refused:
            return typed  # a date, or a time of day
        span = length.span
        if not (span.weeks or span.years):
            return typed
        if length.amount:
            return multiplied(length.amount, span.seconds)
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
