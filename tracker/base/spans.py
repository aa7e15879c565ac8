"""Spans of game time, in seconds."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from tracker.base import limits
from tracker.base.errors import Refused, Unrecognised, quoted
from tracker.base.spoken import in_figures
from tracker.base.text import counted, fold

ROUND = 6
MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
MONTH = 30 * DAY
YEAR = 365 * DAY
LONGEST = limits.SPAN_YEARS * YEAR

_UNIT_NAMES = {
    ROUND: "r rd rds round rounds",
    MINUTE: "m min mins minute minutes",
    HOUR: "h hr hrs hour hours",
    DAY: "d day days",
    WEEK: "w wk wks week weeks",
    10 * DAY: "tenday tendays",
    2 * WEEK: "fortnight fortnights",
    MONTH: "mo mos month months",
    YEAR: "y yr yrs year years",
    10 * YEAR: "decade decades",
    100 * YEAR: "century centuries",
}
Units = Mapping[str, int]  # the seconds in each unit, by each of its names
UNITS: Units = {name: seconds for seconds, names in _UNIT_NAMES.items() for name in names.split()}
NO_UNITS: Units = {}
# Seconds are no unit of their own: they must add up to whole rounds, which dice would not.
_SECONDS = dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1)
_LONE_UNITS = ("round", "minute", "hour", "day", "week", "tenday", "fortnight", "month", "year")
_PART = re.compile(r"(\d{1,12}(?:\.\d{1,6})?)\s*([a-z]+)(?:\s|,|and\b)*")


class Ambiguous(Refused):
    """A length that has two readings. The message says how to write each."""


class Span(NamedTuple):
    """`seconds` is all of it, with 7 days for a week, 30 for a month and 365 for a year.

    The rest count the units in it to which a calendar may give another length.
    """

    seconds: int = 0
    weeks: Fraction = Fraction(0)
    months: Fraction = Fraction(0)
    years: Fraction = Fraction(0)

    @classmethod
    def of(cls, seconds: int, unit: str) -> "Span":
        """That many seconds, which were said in the unit of this name."""
        size = UNITS.get(unit, 0)
        if size == WEEK:
            return cls(seconds, weeks=Fraction(seconds, WEEK))
        if size == MONTH:
            return cls(seconds, months=Fraction(seconds, MONTH))
        if size >= YEAR:
            return cls(seconds, years=Fraction(seconds, YEAR))
        return cls(seconds)

    def plus(self, other: "Span") -> "Span":
        return Span(
            self.seconds + other.seconds, self.weeks + other.weeks, self.months + other.months, self.years + other.years
        )

    def times(self, count: int) -> "Span":
        return Span(self.seconds * count, self.weeks * count, self.months * count, self.years * count)


def parse_span(text: str) -> int:
    """The seconds in a span, whatever the calendar."""
    return within_limit(parse_any_span(text))


def parse_any_span(text: str) -> int:
    """As `parse_span`, for an age, which can grow past the longest span."""
    return read_span(text).seconds


def bare_span(text: str) -> str:
    """A span without the words around it, such as the "for" of "for 3 days"."""
    return re.sub(r"^(?:\+ ?|(?:for|in|after) )| (?:later|from now)$|(?<=[a-z])\.$", "", fold(text))


def read_span(text: str, own_units: Units = NO_UNITS) -> Span:
    """Reads `3r`, `1d 6h`, `1h30`, `1.5 hours`, `three days` or `half an hour`. A bare number is days.

    `own_units` are those that a ruleset names.
    """
    units = {**own_units, **UNITS, **_SECONDS}
    typed = with_dice_apart(bare_span(text), own_units)
    if typed.startswith(("-", "−")):
        raise Refused(f"A span cannot be negative: {quoted(text)}. To go back in time, use undo.")
    if any(unit in units for unit in re.findall(r"\dd\d[\d.]* ?([a-z]+)", typed)):
        raise Refused(
            f'{quoted(text)} has dice that cannot be rolled here. Write such as "24 + 2d6 hours", or "1d 6h".'
        )
    both = re.fullmatch(r"(\d+)w(\d+) ([a-z]+)", typed)
    if both and both[3] in units:
        weeks, count, unit = both.groups()
        raise _dice_or_sum(typed, f"{weeks}d{count} {unit}", f"{weeks}w {count} {unit}")
    typed = _with_every_unit(in_figures(typed), own_units)
    span = Span()
    position = 0
    while position < len(typed) or not typed:
        part = _PART.match(typed, position)
        if not part or part[2] not in units:
            raise Unrecognised(f'{quoted(text)} is not a span of time. Try 3r, 90m, 2h, 3d, 1w, "1d 6h" or "2 weeks".')
        size = units[part[2]]
        seconds = Fraction(part[1]) * size
        finest = MINUTE if size % MINUTE == 0 else ROUND
        if seconds % finest:
            raise Refused(f"{quoted(text)} is not a whole number of minutes or rounds. Round it.")
        span = span.plus(Span.of(int(seconds), part[2]))
        position = part.end()
    return span


def with_dice_apart(text: str, own_units: Units = NO_UNITS) -> str:
    """Folded text with "1d4 days" for `1d4d`. What may as well be days and hours, as `1d6h` may, is refused."""
    units = {**own_units, **UNITS}
    for glued in re.finditer(r"\b(\d*)d(\d+)([a-z]+)", text):
        count, sides, unit = glued.groups()
        if unit not in units:
            continue
        spelt_out = unit_words(UNITS[unit]) if unit in UNITS else unit
        dice = f"{count}d{sides} {spelt_out}"
        if count and ROUND < units[unit] < DAY:
            raise _dice_or_sum(text, dice, f"{text[: glued.start(2)]} {text[glued.start(2) :]}")
        if glued[0] == text:
            return dice
    return text


def _dice_or_sum(text: str, as_dice: str, as_a_sum: str) -> Ambiguous:
    advice = f"Write {quoted(as_dice)} to roll, or {quoted(as_a_sum)} to add."
    return Ambiguous(f"{quoted(text)} could be dice or a sum. {advice}")


def _with_every_unit(typed: str, own_units: Units) -> str:
    """Fills in what goes without saying: the days of `3`, the 1 of `week`, and the minutes of `1h30`."""
    if re.fullmatch(r"[\d.]+", typed):
        return f"{typed}d"
    if typed in _LONE_UNITS or (typed in own_units and not typed.endswith("s")):
        return f"1 {typed}"
    if re.search(r"\d ?(?:h|hrs?|hours?) ?[0-5]\d$", typed):
        return f"{typed}m"
    return typed


def within_limit(seconds: int) -> int:
    if seconds > LONGEST:
        raise Refused(f"A span can be {limits.SPAN_YEARS} years at most. Give a shorter one.")
    return seconds


def minutes_in(seconds: int) -> int:
    """Whole minutes, rounded up."""
    return -(-seconds // MINUTE)


def rounds_in(seconds: int) -> int:
    """Whole rounds, rounded up."""
    return -(-seconds // ROUND)


def roughly(seconds: int) -> int:
    """A time left as it is shown: past ten minutes, nobody counts its odd rounds."""
    return seconds if seconds < 10 * MINUTE else minutes_in(seconds) * MINUTE


def span_parts(seconds: int) -> list[tuple[int, str]]:
    """Each unit that the span has some of, with its count, largest first."""
    if seconds < 2 * MINUTE and seconds % MINUTE:
        return [(rounds_in(seconds), "round")]
    parts = [
        (seconds // DAY, "day"),
        (seconds % DAY // HOUR, "hour"),
        (seconds % HOUR // MINUTE, "minute"),
        (rounds_in(seconds % MINUTE), "round"),
    ]
    return [part for part in parts if part[0]] or [(0, "minute")]


def span_words(seconds: int, parts: int = 4) -> str:
    """Such as "28 days 3 hours", in its largest `parts` units."""
    return " ".join(counted(count, unit) for count, unit in span_parts(seconds)[:parts])


def span_short(seconds: int, parts: int = 4) -> str:
    """Such as "28d 3h", in its largest `parts` units."""
    return " ".join(f"{count}{unit[0]}" for count, unit in span_parts(seconds)[:parts])


def largest_unit(seconds: int) -> int:
    """The largest of a day, an hour, a minute and a round that the span is a whole number of."""
    return next(size for size in (DAY, HOUR, MINUTE, ROUND) if seconds % size == 0)


def unit_words(seconds: int) -> str:
    """What a count of such spans is a count of: "days" for a day. A span that is no unit has only "seconds"."""
    return _UNIT_NAMES.get(seconds, "seconds").split()[-1]
