"""Spans of game time, in whole minutes."""

import re

from tracker.base import limits
from tracker.base.errors import Refused, quoted
from tracker.base.text import counted

HOUR = 60
DAY = 24 * HOUR
WEEK = 7 * DAY
YEAR = 365 * DAY
LONGEST = limits.SPAN_YEARS * YEAR

_UNIT_NAMES = {
    1: "m min mins minute minutes",
    HOUR: "h hr hrs hour hours",
    DAY: "d day days",
    WEEK: "w wk wks week weeks",
    YEAR: "y yr yrs year years",
}
UNITS = {name: minutes for minutes, names in _UNIT_NAMES.items() for name in names.split()}
_PART = re.compile(r"(\d{1,12})(?:\.(\d{1,6}))?\s*([a-z]+)(?:\s|,|and\b)*")


def parse_span(text: str) -> int:
    """Minutes in `90m`, `1d6h`, `1.5 hours` or `2 weeks`. A bare number is days."""
    typed = re.sub(r"^(\+|an? )", lambda lead: "" if lead[0] == "+" else "1", text.strip().lower())
    if typed.startswith(("-", "−")):
        raise Refused(f"A span cannot be negative: {quoted(text)}. To go back in time, use undo.")
    if re.fullmatch(r"[\d.]+", typed):
        typed += "d"
    minutes = position = 0
    while position < len(typed) or not typed:
        part = _PART.match(typed, position)
        if not part or part[3] not in UNITS:
            raise Refused(f'{quoted(text)} is not a span of time. Try 90m, 2h, 3d, 1w, 1d6h or "2 weeks".')
        decimals = part[2] or ""
        whole, left = divmod(int(part[1] + decimals) * UNITS[part[3]], 10 ** len(decimals))
        if left:
            raise Refused(f"{quoted(text)} is not a whole number of minutes. Round it.")
        minutes, position = minutes + whole, part.end()
    return within_limit(minutes)


def within_limit(minutes: int) -> int:
    if minutes > LONGEST:
        raise Refused(f"A span can be {limits.SPAN_YEARS} years at most. Give a shorter one.")
    return minutes


def _parts(minutes: int) -> list[tuple[int, str]]:
    parts = [(minutes // DAY, "day"), (minutes % DAY // HOUR, "hour"), (minutes % HOUR, "minute")]
    return [part for part in parts if part[0]] or [(0, "minute")]


def span_words(minutes: int) -> str:
    """Such as "28 days 3 hours"."""
    return " ".join(counted(count, unit) for count, unit in _parts(minutes))


def span_short(minutes: int, parts: int = 3) -> str:
    """Such as "28d 3h", in its largest `parts` units."""
    return " ".join(f"{count}{unit[0]}" for count, unit in _parts(minutes)[:parts])
