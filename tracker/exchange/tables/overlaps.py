"""Sorts a found table's results by the totals on which they apply."""

import re
from collections import defaultdict
from itertools import pairwise

from tracker.base import limits
from tracker.base.errors import Refused
from tracker.dice.ranges import Range
from tracker.exchange.tables.model import FoundRow, FoundTable, Ranges

_MOST_STACKED = 50
# "2. Leeches" or, from a scan, "OO2 Leeches"
_OWN_NUMBER = re.compile(r"(?:<[^<>]*>|\W)*+(?:\d+[.)]\s|(?=\w*[Ol])(?=\w*\d|OO)[OlI\d]+\b)")


def by_ranges(table: FoundTable) -> dict[Ranges, list[FoundRow]]:
    """The results for each range, lowest first, such that no two ranges overlap."""
    _check(table)
    starts, stops = defaultdict(list), defaultdict(list)
    for index, row in enumerate(table.rows):
        for span in row.ranges:
            starts[span.low].append(index)
            stops[span.high + 1].append(index)
    by_owners: dict[tuple[int, ...], list[Range]] = {}
    covering: list[int] = []
    for low, end in pairwise(sorted(starts.keys() | stops.keys())):
        for index in stops[low]:
            covering.remove(index)
        covering += starts[low]
        if not covering:
            continue
        owners = tuple(sorted(set(covering)))
        _check_overlap(table, owners, Range(low, end - 1))
        known = by_owners.setdefault(owners, [])
        if known and known[-1].high + 1 == low:
            known[-1] = Range(known[-1].low, end - 1)
        else:
            known.append(Range(low, end - 1))
    return {tuple(ranges): [table.rows[index] for index in owners] for owners, ranges in by_owners.items()}


def _check(table: FoundTable) -> None:
    if not 0 < len(table.rows) <= limits.ROWS_PER_TABLE:
        raise Refused(f"The table has {len(table.rows):,} rows. It can have 1 to {limits.ROWS_PER_TABLE:,}.")
    if not any(row.name or row.links or re.search(r"[^\W\d]", row.text) for row in table.rows):
        raise Refused("Its rows have no words in them. Put each result beside its range.")
    marked = [row for row in table.rows if table.is_counted_off and _OWN_NUMBER.match(row.text)]
    if len(marked) * 2 > len(table.rows):
        raise Refused(f"{marked[0].place}: its number cannot be read. Put each row on a line, after plain digits.")
    lows = {span.low for row in table.rows for span in row.ranges}
    highest = max(lows)
    for row in table.rows:
        after = row.ranges[-1].high + 1
        # Past the last row nothing is known to be missing, so "lose 7 Strength" is no sign of a row 7.
        lead = r"\s" if after < highest else r"(?:[.!?]\s|\s0)"
        if after not in lows and re.search(rf"{lead}0*{after}(?:[-–]\w+)?[.):]?\s+[A-Z][a-z]", row.text):
            raise Refused(f"{row.place} seems to hold row {after} as well. Put each row on a line of its own.")
        for span in row.ranges:
            if span.low > span.high:
                raise Refused(f"{row.place}: the range {span} runs backwards. Put the lower number first.")


def _check_overlap(table: FoundTable, owners: tuple[int, ...], shared: Range) -> None:
    if len(owners) > _MOST_STACKED or (len(owners) > 1 and not table.stacks):
        first, second = (table.rows[index].place for index in owners[:2])
        raise Refused(f"{first} and {second.lower()} both cover {shared}. Correct one of their ranges.")
