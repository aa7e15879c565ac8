"""Finds the lines of plain text that begin rows, among those that merely begin with a number."""

import itertools
import re

from msgspec import Struct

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
    """A line that may begin a row. It is `clear` unless it could as well be a sentence, like "7 frogs appear"."""

    line: int
    cell: str
    text: str
    clear: bool

    def ranges(self, after: Ranges = ()) -> Ranges:
        return cell_ranges(self.cell, after)

    def follows(self, after: Ranges) -> bool:
        return follows(self.ranges(after), after)


Run = list[tuple[Start, Ranges]]  # the rows of one table: where each starts, and its ranges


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
    starts = [start for number, line in enumerate(lines, 1) if (start := start_of(line, number))]
    every_line_starts = len(starts) >= sum(1 for line in lines if line.strip()) - 2 and len(starts) > 2
    has_text = sum(1 for start in starts if start.text) * 2 > len(starts)
    likely = [start for start in starts if (start.clear or every_line_starts) and bool(start.text) == has_text]
    shuffled = [run for group in _groups(likely) if (run := _shuffled(group))]
    taken = {line for run in shuffled for line in range(run[0][0].line, run[-1][0].line + 1)}
    in_order = _runs_in_order([start for start in starts if start.line not in taken])
    runs = [run for run in shuffled + in_order if not _are_page_numbers(run)]
    return sorted(runs, key=lambda run: run[0][0].line)


def _are_page_numbers(run: Run) -> bool:
    lines_apart = (run[-1][0].line - run[0][0].line) / max(1, len(run) - 1)
    return lines_apart > _SHORTEST_PAGE and not any(start.text for start, _ in run)


def _groups(starts: list[Start]) -> list[Run]:
    """The starts, cut wherever a number comes for the second time. Those that follow on stay together."""
    stretches: list[Run] = []
    for start in starts:
        last = stretches[-1][-1][1] if stretches else ()
        if start.follows(last):
            stretches[-1].append((start, start.ranges(last)))
        else:
            stretches.append([(start, start.ranges())])
    groups: list[Run] = []
    seen: set[int] = set()
    for stretch in stretches:
        lows = {ranges[0].low for _, ranges in stretch}
        if not groups or lows & seen:
            groups.append([])
            seen = set()
        groups[-1] += stretch
        seen |= lows
    return groups


def _shuffled(group: Run) -> Run:
    """The rows of a table that is whole but out of order, as when a page's two columns are copied. Else nothing."""
    by_low = {ranges[0].low: (start, ranges) for start, ranges in group}
    chain = [by_low[min(by_low)]]
    while totals := [total for total in next_totals(chain[-1][1]) if total in by_low and total > chain[-1][1][0].low]:
        chain.append(by_low[totals[0]])
    is_in_order = all(earlier.line < later.line for (earlier, _), (later, _) in itertools.pairwise(chain))
    if is_in_order or len(chain) * 5 < len(group) * 4:
        return []
    return sorted(chain, key=lambda row: row[0].line)


def _runs_in_order(starts: list[Start]) -> list[Run]:
    """What tells rows from other lines here is that their ranges follow on."""
    runs: list[Run] = []
    last: Ranges = ()
    for index, start in enumerate(starts):
        ahead, ranges = starts[index + 1 : index + 1 + _LOOK_AHEAD], start.ranges(last)
        if not ranges:
            continue
        if start.follows(last):
            has_a_rival = bool(ahead) and ahead[0].clear and ahead[0].follows(last)
            is_row = bool(start.clear and start.text) or not has_a_rival
        elif runs and ranges[0].low > runs[-1][0][1][0].low:
            is_page_number = not start.text and bool(runs[-1][-1][0].text)
            is_row = start.clear and not is_page_number and not any(later.follows(last) for later in ahead)
        elif is_row := _begins_a_table(start, ahead, last):
            runs.append([])
        if is_row:
            runs[-1].append((start, ranges))
            last = ranges
    return runs


def _begins_a_table(start: Start, ahead: list[Start], last: Ranges) -> bool:
    """Whether a start that does not go on from the `last` row, if there is one, is the first row of a table."""
    if not ahead:
        return False
    ranges = start.ranges(last)
    reach = _LOOK_AHEAD if start.clear or not last else 1
    is_followed = any(later.follows(ranges) for later in ahead[:reach])
    if last:
        return is_followed and start.clear and not ahead[0].follows(last)
    if not start.text and ahead[0].text and not ahead[0].follows(ranges):
        return False
    return is_followed or (start.clear and ahead[0].clear and ahead[0].ranges(ranges) > ranges)
