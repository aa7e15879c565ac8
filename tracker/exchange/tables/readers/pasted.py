"""Text pasted from a PDF or a web page, with each range before its text or above it."""

import itertools
import re
from collections import Counter

from msgspec import Struct

from tracker.base.errors import quoted
from tracker.exchange.tables.model import FoundRow, FoundTable
from tracker.exchange.tables.readers.cells import ends_a_sentence
from tracker.exchange.tables.readers.columns import is_header
from tracker.exchange.tables.readers.numbering import cell_ranges, follows
from tracker.exchange.tables.readers.row_starts import Run, Start, runs_in, start_of

_END_OF_ROW = re.compile(r"#+ |\^[\w-]+$|[-=_*]{3,}$|```")  # a heading, a block id, a rule or a fence
_PAGE_NUMBER = re.compile(r"(?i)\W{0,3}(?:page |p\. ?)?\d{1,4}(?: (?:of|/) \d+)?[ –—-]{0,3}")
_RUNNING_HEAD = re.compile(
    r"(?:\d+\W+)?(?:Chapter|CHAPTER|Part|PART|Appendix|APPENDIX) [\dIVXA-Z]+\b.{0,60}(?<!\.)|(?:©|Copyright\b).*"
    r"|Not for resale.*|Permission (?:is )?granted.*|.*\(Order #\d+\)|.*\([cC]ont(?:inued|'?d|\.)\.?\)|https?://\S+"
)
_REMARK = re.compile(r"(?i)[*†‡]+ ?\w|\W*(?:notes?|n\.?b|sources?|credits?|see also)\b")
_KEEPS_ITS_HYPHEN = re.compile(r"(?i)(?:\d|-\w+|\b(?:self|half|non|well|ill|all|ex|one|two|three|\w+ty))-$")
_INNER_RANGE = re.compile(r"\s(\d{1,3}(?: ?[-–] ?\d{1,3})?)[.:)]?\s+(?=\S)")


class RowText(Struct):
    """A row's text, and the lines that it is on. `doubtful` lines are joined to it, but may not belong."""

    text: str
    lines: set[int]
    doubtful: list[int] = []


class Page:
    """The lines of a text, from which it joins each row's own and leaves out what a page puts between them.

    In Markdown, a blank line ends a row unless the next line is indented.
    """

    def __init__(self, lines: list[str], *, is_markdown: bool, has_ranges_above: bool) -> None:
        self.lines = lines
        self.is_markdown = is_markdown
        self.furniture = _furniture(lines, has_ranges_above=has_ranges_above)

    def row(self, start: Start, end: int, *, others: list[RowText] | None = None) -> RowText:
        """The row from its start up to the line `end`. For a table's last row, `others` are the rows before it."""
        row = RowText(start.text.strip(), {start.line})
        others_wrap = others is None or any(len(other.lines) > 1 for other in others)
        others_have_stops = others is not None and all(ends_a_sentence(other.text) for other in others)
        after_blank = turned_page = False
        pieces = [row.text] if row.text else []
        for number in range(start.line + 1, end):
            raw = self.lines[number - 1]
            line = raw.strip()
            if not line:
                after_blank = True
                continue
            if _END_OF_ROW.match(line):
                break
            if raw == self.lines[start.line - 1]:
                continue
            if pieces and number in self.furniture:
                turned_page = True
                continue
            if pieces and not (self.is_markdown and raw[0].isspace()):
                is_whole = ends_a_sentence(pieces[-1])
                goes_on = not is_whole and (not line[0].isupper() or others_have_stops) and not _REMARK.match(line)
                if after_blank and (self.is_markdown or others is not None) and not (goes_on and turned_page):
                    break
                if is_whole and self._is_heading(number):
                    break
                if others is not None and not goes_on and (_REMARK.match(line) or not others_wrap):
                    break
                rival = start_of(line)
                if (rival and rival.clear) or (is_whole and (after_blank or others is not None)):
                    row.doubtful.append(number)
            _append(pieces, line)
            row.lines.add(number)
            after_blank = turned_page = False
        row.text = " ".join(pieces)
        return row

    def _is_heading(self, number: int) -> bool:
        goes_on = number < len(self.lines) and self.lines[number].strip()[:1].islower()
        return _is_title(self.lines[number - 1].strip()) and not goes_on


def _is_title(line: str) -> bool:
    words = line.split()
    if not words or len(line) > 60 or ends_a_sentence(line) or line[-1] in ",;-" or not line[0].isupper():
        return False
    return len(words) <= 3 or all(not word[0].islower() for word in words if len(word) > 3)


def _furniture(lines: list[str], *, has_ranges_above: bool) -> set[int]:
    """The numbers of the lines that come with a new page: its number, its running head and the table's header."""
    filled = [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]
    counts = Counter(line for _, line in filled)
    page_numbers = {index for index, (_, line) in enumerate(filled) if _PAGE_NUMBER.fullmatch(line)}
    furniture = set()
    for index, (number, line) in enumerate(filled):
        # Where ranges stand above their rows, a number alone on a line is no sign of a new page.
        beside_a_number = not has_ranges_above and bool({index - 1, index + 1} & page_numbers)
        is_title_case = _is_title(line) and (line.istitle() or line.isupper() or counts[line] > 1 or len(line) > 25)
        is_running_head = (beside_a_number and is_title_case) or _RUNNING_HEAD.fullmatch(line)
        is_repeated_header = counts[line] > 1 and re.match(r"\d*[dD]\d+\s+[A-Z][\w ]{0,30}$", line)
        if index in page_numbers or is_running_head or is_repeated_header or is_header(line):
            furniture.add(number)
    return furniture


def _append(pieces: list[str], line: str) -> None:
    """Adds a line, and mends a word that was broken at the end of the last one."""
    if not pieces or not re.search(r"\w[-\u2010\u00ad]$", pieces[-1][-30:]):
        pieces.append(line)
    elif line[0].islower() and not _KEEPS_ITS_HYPHEN.search(pieces[-1][-30:]):
        pieces[-1] = pieces[-1][:-1] + line
    else:
        pieces[-1] += line


def tables_in(lines: list[str], *, is_markdown: bool = False) -> list[FoundTable]:
    filled = sum(1 for line in lines if line.strip())
    enough_clear = 2 if is_markdown or filled < 30 else 3
    runs = [run for run in runs_in(lines) if len(run) * 2 > filled or sum(start.clear for start in run) >= enough_clear]
    if not runs:
        return []
    has_ranges_above = any(not run[0].text and not run[-1].text for run in runs)
    page = Page(lines, is_markdown=is_markdown, has_ranges_above=has_ranges_above)
    ends = [run[0].line for run in runs[1:]] + [len(lines) + 1]
    tables = []
    read_to = 0
    for run, end in zip(runs, ends, strict=True):
        table = _table(page, run, end)
        _read_above(table, lines, read_to, run[0].line - 1)
        read_to = max(table.lines, default=read_to)
        if len(table.rows) > 1 and len(table.rows) * 2 >= len(run):
            _part_second_column(table)
            tables.append(table)
    return tables


def _table(page: Page, run: Run, end: int) -> FoundTable:
    texts = [page.row(start, after.line) for start, after in itertools.pairwise(run)]
    texts.append(page.row(run[-1], end, others=texts))
    table = FoundTable("", [])
    for start, row in zip(run, texts, strict=True):
        if row.text:
            table.rows.append(FoundRow(start.ranges, row.text, place=f"Line {start.line}"))
            table.lines |= row.lines
        for number in row.doubtful:
            line = page.lines[number - 1].strip()
            table.notes.append(f"Line {number} is read as part of row {start.cell}: {quoted(line)}")
    return table


def _read_above(table: FoundTable, lines: list[str], first: int, last: int) -> None:
    """Takes a table's title, its dice and its duration from the few lines above it."""
    above = [(number, line.strip()) for number, line in enumerate(lines[first:last], first + 1) if line.strip()][-3:]
    headings = [index for index, (_, text) in enumerate(above) if re.match(r"#+ ", text)]
    above = above[max(headings, default=0) :]
    table.about = [text for _, text in above]
    table.dice = [text for _, text in reversed(above) if len(text) < 80]
    headers = {number for number, text in above if is_header(text)}
    table.lines |= headers
    for number, text in above:
        if number not in headers and len(text) < 60 and not text.endswith(".") and re.search(r"[^\W\d]", text):
            table.title = text.strip("#: ")
            table.lines.add(number)
            break


def _part_second_column(table: FoundTable) -> None:
    """Parts lines such as "1 Sparks 4 Smoke", from a table that was printed in halves side by side."""
    halves = []
    last = table.rows[-1].ranges
    for row in table.rows:
        inner = (match for match in _INNER_RANGE.finditer(row.text) if follows(cell_ranges(match[1], last), last))
        match = next(inner, None)
        if not match:
            break
        last = cell_ranges(match[1], last)
        halves.append((row.text[: match.start()].strip(), FoundRow(last, row.text[match.end() :], row.place)))
    if len(halves) < max(2, len(table.rows) - 1) or not all(right.text[0].isupper() for _, right in halves):
        return
    for row, (left, _) in zip(table.rows, halves, strict=False):
        row.text = left
    table.rows += [right for _, right in halves]
    table.notes.append("Each line is read as two rows, printed side by side.")
