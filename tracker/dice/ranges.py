"""The totals that a table row covers."""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from tracker.dice.uncertain import Number, segment

OPEN = 10**12  # an open end: beyond any total
_NUMBER = r"-?\d{1,9}"
_FORMS = rf"(?P<low>{_NUMBER})(?:(?:-|to)(?P<high>{_NUMBER})|(?P<up>\+|ormore)|(?P<down>-|orless))?"


class Range(Struct, frozen=True, order=True):
    low: int
    high: int

    def __contains__(self, total: int) -> bool:
        return self.low <= total <= self.high

    def __str__(self) -> str:
        if self.low <= -OPEN:
            return f"{self.high} or less"
        if self.high >= OPEN:
            return f"{self.low}+"
        if self.low == self.high:
            return str(self.low)
        dash = " - " if self.low < 0 else "-"
        return f"{self.low}{dash}{self.high}"


@lru_cache(maxsize=4096)
def parse_ranges(text: str) -> tuple[Range, ...]:
    """The ranges in `7`, `1-10`, `-3 - -1`, `96-00`, `3,4`, `12+` or `2 or less`. Other text gives nothing."""
    ranges = []
    for part in re.sub(r"\s", "", re.sub("[\u2010-\u2015\u2212]", "-", text.lower())).split(","):
        form = re.fullmatch(_FORMS, part)
        if form is None:
            return ()
        low, high = _total(form["low"]), _total(form["high"] or form["low"])
        if form["down"]:
            low = -OPEN
        elif form["up"]:
            high = OPEN
        elif form["low"] == "00" and form["high"]:
            low = 0
        ranges.append(Range(low, high))
    return tuple(ranges)


def _total(written: str) -> int:
    return 100 if written == "00" else int(written)


def cuts_of(ranges: Iterable[Range]) -> list[int]:
    """Each total at which one of the ranges starts or stops."""
    return sorted({edge for span in ranges for edge in (span.low, span.high + 1) if abs(edge) < OPEN})


def stretch_of(total: Number, cuts: list[int]) -> Range:
    """The stretch between two cuts in which the total lies."""
    index = segment(total, cuts)
    low = cuts[index - 1] if index else -OPEN
    high = cuts[index] - 1 if index < len(cuts) else OPEN
    return Range(low, high)
