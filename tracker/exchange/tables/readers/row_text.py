"""Joins a row's wrapped lines, and leaves out what a page puts between and after them."""

import re
from collections import Counter

from msgspec import Struct

from tracker.exchange.tables.readers.headers import ends_a_sentence, is_header
from tracker.exchange.tables.readers.row_starts import Start, start_of

_END_OF_ROW = re.compile(r"#+ |\^[\w-]+$|[-=_*]{3,}$|```")  # a heading, a block id, a rule or a fence
_PAGE_NUMBER = re.compile(r"(?i)\W{0,3}(?:page |p\. ?)?\d{1,4}(?: (?:of|/) \d+)?[ –—-]{0,3}")
_RUNNING_HEAD = re.compile(
    r"(?:\d+\W+)?(?:Chapter|CHAPTER|Part|PART|Appendix|APPENDIX) [\dIVXA-Z]+\b.{0,60}(?<!\.)|(?:©|Copyright\b).*"
    r"|Not for resale.*|Permission (?:is )?granted.*|.*\(Order #\d+\)|.*\([cC]ont(?:inued|'?d|\.)\.?\)|https?://\S+"
)
_REMARK = re.compile(r"(?i)[*†‡]+ ?\w|\W*(?:notes?|n\.?b|sources?|credits?|see also)\b")
_KEEPS_ITS_HYPHEN = re.compile(r"(?i)(?:\d|-\w+|\b(?:self|half|non|well|ill|all|ex|one|two|three|\w+ty))-$")


class RowText(Struct):
    """A row's text, and the lines that it is on. `doubtful` lines are joined to it, but may not belong."""

    text: str
    lines: set[int]
    doubtful: list[int] = []


class Page:
    """The lines of a text. In Markdown, a blank line ends a row unless the next line is indented."""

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
        following = self.lines[number].strip() if number < len(self.lines) else ""
        return _is_title(self.lines[number - 1].strip()) and not following[:1].islower()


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
    ending = pieces[-1][-30:] if pieces else ""
    if not re.search(r"\w[-\u2010\u00ad]$", ending):
        pieces.append(line)
    elif line[0].islower() and not _KEEPS_ITS_HYPHEN.search(ending):
        pieces[-1] = pieces[-1][:-1] + line
    else:
        pieces[-1] += line
