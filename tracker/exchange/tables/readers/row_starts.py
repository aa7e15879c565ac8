"""Finds the lines of plain text that begin rows, among those that merely begin with a number."""

import itertools
import re

from msgspec import Struct, structs

from tracker.exchange.tables.model import Ranges
from tracker.exchange.tables.readers.numbering import cell_ranges, follows, next_totals

_DASH = "[-\u2010-\u2015\u2212]"
_NUMBER = r"[-−]?\d{1,5}"
_RANGE = (
    rf"{_NUMBER}(?:\s*(?:{_DASH}{{1,2}}|to)\s*{_NUMBER}|(?:,\s?\d{{1,3}})+|\+| or (?:more|less|higher|lower))?"
    rf"|[<>≤≥]=? ?{_NUMBER}"
)
# What may stand between a range and its text: closing marks, a stop or a dash, and then a space or a word.
_MARK = rf"[*_)\]%]{{0,2}}(?:\\?[.:)]|\s+{_DASH}|\s*[\u2014|=])?[*_]{{0,2}}(?:\s+|$)|[.:)\u2014](?=[^\W\d])"
_START = re.compile(rf"\s*(?:[-*•]\s+)?[*_(\[]{{0,2}}(?P<range>{_RANGE})(?P<mark>{_MARK})(?P<text>.*)")
_LOOK_AHEAD = 4
_SHORTEST_PAGE = 20


class Start(Struct):
    """A line that may begin a row. It is `clear` unless it could as well be a sentence, like "7 frogs appear".

    What the `cell` means depends on the row before, so it has its `ranges` only once it stands in a run.
    """

    line: int
    cell: str
    text: str
    clear: bool
    ranges: Ranges = ()

    def follows(self, after: Ranges) -> bool:
        return follows(cell_ranges(self.cell, after), after)


Run = list[Start]  # the rows of one table


def start_of(line: str, number: int = 0) -> Start | None:
    match = _START.fullmatch(line)
    if not match or not cell_ranges(match["range"]):
        return None
    # A range such as 1-2 may count things in a sentence, but one with leading zeros does not.
    is_padded = bool(re.match(r"0\d", match["range"]))
    clear = match["mark"] != " " or is_padded or bool(re.match(r"$|\W*([A-Z]([a-z]|\b)|\d+d\d)", match["text"]))
    return Start(number, cell=match["range"], text=match["text"], clear=clear)


def runs_in(lines: list[str]) -> list[Run]:
    """The starts that do begin rows, table by table."""
    starts = list(filter(None, (start_of(line, number) for number, line in enumerate(lines, 1))))
    every_line_starts = len(starts) >= sum(1 for line in lines if line.strip()) - 2 and len(starts) > 2
    has_text = sum(1 for start in starts if start.text) * 2 > len(starts)
    likely = [start for start in starts if (start.clear or every_line_starts) and bool(start.text) == has_text]
    shuffled = list(filter(None, map(_shuffled, _groups(likely))))
    taken = {line for run in shuffled for line in range(run[0].line, run[-1].line + 1)}
    in_order = _runs_in_order([start for start in starts if start.line not in taken])
    runs = [run for run in shuffled + in_order if not _are_page_numbers(run)]
    return sorted(runs, key=lambda run: run[0].line)


def _are_page_numbers(run: Run) -> bool:
    lines_apart = (run[-1].line - run[0].line) / max(1, len(run) - 1)
    return lines_apart > _SHORTEST_PAGE and not any(start.text for start in run)


def _groups(starts: list[Start]) -> list[Run]:
    """The starts, cut wherever a number comes for the second time. Those that follow on stay together."""
    stretches: list[Run] = []
    last: Ranges = ()
    for start in starts:
        if not start.follows(last):
            stretches.append([])
            last = ()
        last = cell_ranges(start.cell, last)
        stretches[-1].append(structs.replace(start, ranges=last))
    groups: list[Run] = []
    seen: set[int] = set()
    for stretch in stretches:
        lows = {start.ranges[0].low for start in stretch}
        if not groups or lows & seen:
            groups.append([])
            seen = set()
        groups[-1] += stretch
        seen |= lows
    return groups


def _shuffled(group: Run) -> Run:
    """The rows of a table that is whole but out of order, as when a page's two columns are copied. Else nothing."""
    by_low = {start.ranges[0].low: start for start in group}
    chain = [by_low[min(by_low)]]
    for low in sorted(by_low)[1:]:
        if low in next_totals(chain[-1].ranges):
            chain.append(by_low[low])
    is_in_order = all(earlier.line < later.line for earlier, later in itertools.pairwise(chain))
    if is_in_order or len(chain) * 5 < len(group) * 4:
        return []
    return sorted(chain, key=lambda start: start.line)


def _runs_in_order(starts: list[Start]) -> list[Run]:
    """What tells rows from other lines here is that their ranges follow on."""
    runs: list[Run] = []
    last: Ranges = ()
    for index, start in enumerate(starts):
        ahead = starts[index + 1 : index + 1 + _LOOK_AHEAD]
        ranges = cell_ranges(start.cell, last)
        if not ranges:
            continue
        if start.follows(last):
            has_a_rival = bool(ahead) and ahead[0].clear and ahead[0].follows(last)
            is_row = bool(start.clear and start.text) or not has_a_rival
        elif runs and ranges[0].low > runs[-1][0].ranges[0].low:
            is_page_number = not start.text and bool(runs[-1][-1].text)
            is_row = start.clear and not is_page_number and not any(later.follows(last) for later in ahead)
        else:
            is_row = _begins_a_table(start, ahead, last)
            if is_row:
                runs.append([])
        if is_row:
            runs[-1].append(structs.replace(start, ranges=ranges))
            last = ranges
    return runs


def _begins_a_table(start: Start, ahead: list[Start], last: Ranges) -> bool:
    """Whether a start that does not go on from the `last` row, if there is one, is the first row of a table."""
    if not ahead:
        return False
    ranges = cell_ranges(start.cell, last)
    is_followed = any(later.follows(ranges) for later in ahead)
    if last:
        return is_followed and start.clear and not ahead[0].follows(last)
    if not start.text and ahead[0].text and not ahead[0].follows(ranges):
        return False
    return is_followed or (start.clear and ahead[0].clear and cell_ranges(ahead[0].cell, ranges) > ranges)
