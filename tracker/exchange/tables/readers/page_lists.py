"""The numbered and bulleted lists of a Markdown page, and the headings that name tables."""

import itertools
import re

from tracker.exchange.tables.model import FoundTable
from tracker.exchange.tables.readers import bare_list, pasted
from tracker.exchange.tables.table_dice import stated_dice

HEADING = re.compile(r"\s{0,3}#{1,6}\s+(.*)")
BLOCK_ID = re.compile(r"\s*\^([\w-]+)\s*")
_BORDER = re.compile(f"{HEADING.pattern}|{BLOCK_ID.pattern}|---")
_BOLD_LINE = re.compile(r"\*\*([^*]{1,60})\*\*:?")
_BULLET = re.compile(r"[-*+] ")
_LINES_ABOVE = 60


def lists_in(lines: list[str], *, has_tables: bool) -> list[FoundTable]:
    """The lists that may be tables. Beside other tables, a bulleted one counts only if it has dice or an id."""
    lists = pasted.tables_in(_counted_up(lines), is_markdown=True)
    for table in lists:
        read_heading(table, lines, first_line(table))
    used = {number for table in lists for number in table.lines}
    rest = ["" if number in used and not HEADING.fullmatch(line) else line for number, line in enumerate(lines, 1)]
    has_others = has_tables or bool(lists)
    for start, section in _sections(rest, only_bullets=has_others or any(map(_BULLET.match, rest))):
        for table in bare_list.tables_in(section, start + 1):
            read_heading(table, lines, first_line(table))
            stated = stated_dice(table)
            if not has_others or id_line(table, lines) or (stated and stated.dice == f"1d{len(table.rows)}"):
                lists.append(table)
    return lists


def first_line(table: FoundTable) -> int:
    """The line of a list's first row."""
    return int(table.rows[0].place.removeprefix("Line "))


def id_line(table: FoundTable, lines: list[str]) -> int | None:
    """The line under the table that gives it an id, such as `^beasts`."""
    last = max(table.lines)
    for number, line in enumerate(lines[last : last + 2], last + 1):
        if line.strip():
            return number if BLOCK_ID.fullmatch(line) else None
    return None


def _counted_up(lines: list[str]) -> list[str]:
    """The lines with their lists numbered as Markdown shows them, since people may write "1." before every item."""
    counted, count = list[str](), 0
    for line in lines:
        if re.match(r"1[.)]\s", line):
            count += 1
            line = f"{count}{line[1:]}"
        elif line[:1].strip():
            count = 0
        # The items of an inner list belong to the row above.
        if count or any(earlier[:1].isdigit() for earlier in counted[-9:]):
            line = re.sub(r"^\s{2,}(\d+)[.)]\s", r"  item \1: ", line)
        counted.append(line)
    return counted


def _sections(lines: list[str], *, only_bullets: bool) -> list[tuple[int, list[str]]]:
    """The lines between one heading, id or rule and the next, each with the index at which they start."""
    borders = [index for index, line in enumerate(lines) if _BORDER.fullmatch(line)]
    content = [line if not only_bullets or re.match(r"[-*+] |\s", line) else "" for line in lines]
    for index in borders:
        content[index] = ""
    sections = [(start, content[start:end]) for start, end in itertools.pairwise([0, *borders, len(lines)])]
    return [(start, section) for start, section in sections if not only_bullets or any(map(_BULLET.match, section))]


def read_heading(table: FoundTable, lines: list[str], first: int) -> None:
    """Takes the title from the heading above line `first`, and looks between the two for dice and a duration."""
    between = []
    for number in range(first - 1, max(0, first - _LINES_ABOVE), -1):
        line = lines[number - 1].strip()
        if heading := HEADING.fullmatch(line) or _BOLD_LINE.fullmatch(line):
            table.title = heading[1].strip("# ")
            table.lines.add(number)
            table.dice.append(table.title)
            table.about.append(table.title)
            break
        if re.match(r"\||\d+[.)]\s|\^|---$|</table", line):
            break
        if line:
            between.append(line)
    table.about += between[:2]
    table.dice += [line for line in between[:2] if re.search(r"(?i)\b(roll|dice)\b", line)]
