"""Lists as tables: those of a Markdown page, one with no ranges, and the headings that name them."""

import itertools
import re

from tracker.exchange.tables.model import FoundRow, FoundTable
from tracker.exchange.tables.readers import pasted
from tracker.exchange.tables.readers.columns import is_header
from tracker.exchange.tables.readers.numbering import cell_ranges, count_off
from tracker.exchange.tables.table_dice import stated_dice

HEADING = re.compile(r"\s{0,3}#{1,6}\s+(.*)")
BLOCK_ID = re.compile(r"\s*\^([\w-]+)\s*")
_BORDER = re.compile(f"{HEADING.pattern}|{BLOCK_ID.pattern}|---")
_BOLD_LINE = re.compile(r"\*\*([^*]{1,60})\*\*:?")
_BULLET = re.compile(r"^\s*[-*+•◦▪]\s+(?:\[.\]\s+)?")
_OUTER_BULLET = re.compile(r"[-*+] ")  # of Markdown, and not indented
_LINES_ABOVE = 60


def lists_in(lines: list[str], *, has_tables: bool) -> list[FoundTable]:
    """The lists that may be tables. Beside other tables, a bulleted one counts only if it has dice or an id."""
    lists = pasted.tables_in(_counted_up(lines), is_markdown=True)
    for table in lists:
        read_heading(table, lines, first_line(table))
    used = {number for table in lists for number in table.lines}
    rest = list(lines)
    for number in used:
        if not HEADING.fullmatch(lines[number - 1]):
            rest[number - 1] = ""
    has_others = has_tables or bool(lists)
    for start, section in _sections(rest, only_bullets=has_others or any(map(_OUTER_BULLET.match, rest))):
        for table in unnumbered(section, start + 1):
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
        if BLOCK_ID.fullmatch(line):
            return number
        if line.strip():
            break
    return None


def _counted_up(lines: list[str]) -> list[str]:
    """The lines with their lists numbered as Markdown shows them, since people may write "1." before every item."""
    counted: list[str] = []
    count = 0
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
    content = list(lines)
    for index, line in enumerate(lines):
        if _BORDER.fullmatch(line) or (only_bullets and not re.match(r"[-*+] |\s", line)):
            content[index] = ""
    sections = [(start, content[start:end]) for start, end in itertools.pairwise([0, *borders, len(lines)])]
    return [
        (start, section) for start, section in sections if not only_bullets or any(map(_OUTER_BULLET.match, section))
    ]


def read_heading(table: FoundTable, lines: list[str], first: int) -> None:
    """Takes the title from the heading above line `first`, and looks between the two for dice and a duration."""
    between = []
    for number in range(first - 1, max(0, first - _LINES_ABOVE), -1):
        line = lines[number - 1].strip()
        heading = HEADING.fullmatch(line) or _BOLD_LINE.fullmatch(line)
        if heading:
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


def unnumbered(lines: list[str], first_line: int = 1) -> list[FoundTable]:
    """The table in lines that have no ranges, if any. A row is a line, a bullet, or a paragraph that wraps."""
    filled = [(number, line.strip()) for number, line in enumerate(lines, first_line) if re.search(r"\w", line)]
    # A PDF may give a column of ranges first and all their texts after it, and nothing says which goes with which.
    if sum(1 for _, text in filled if cell_ranges(text)) * 3 > len(filled) > 3:
        return []
    table = FoundTable("", [])
    has_bullets = sum(1 for _, text in filled if _BULLET.match(text)) * 2 >= len(filled)
    while len(filled) > 2 and len(table.lines) < 3 and _is_title(filled, has_bullets):
        number, text = filled.pop(0)
        if not table.title and not is_header(text):
            table.title = text.strip("#: ")
        table.dice.insert(0, text)
        table.about.append(text)
        table.lines.add(number)
        table.notes.append(f"Line {number} is read as a title, and not as a row.")
    numbers = {number for number, _ in filled}
    paragraphs = sum(1 for number in numbers if number - 1 not in numbers)
    has_paragraphs = not has_bullets and 1 < paragraphs < len(filled) < paragraphs * 5
    for number, text in filled:
        is_next_line = bool(table.rows) and number - 1 in table.lines
        is_under_a_bullet = has_bullets and bool(table.rows) and not _BULLET.match(text)
        wraps = has_paragraphs and is_next_line and text[0].islower() and table.rows[-1].text[-1] not in ".!?)"
        if is_under_a_bullet and not is_next_line:
            continue
        if is_under_a_bullet or wraps:
            table.rows[-1].text += f" {text}"
        else:
            table.rows.append(FoundRow((), _BULLET.sub("", text), place=f"Line {number}"))
        table.lines.add(number)
    count_off(table)
    return [table] if len(table.rows) > 1 else []


def _is_title(filled: list[tuple[int, str]], has_bullets: bool) -> bool:
    (number, text), rest = filled[0], filled[1:]
    if is_header(text) or re.match(r"#+ ", text) or text.endswith(":") or has_bullets:
        return not _BULLET.match(text)
    if len(text) >= 60 or text[-1] in ".!?":
        return False
    (second_number, second), (third_number, third) = rest[:2]
    stands_apart = second_number > number + 1 and third_number == second_number + 1 and not third[0].islower()
    rest_are_sentences = sum(1 for _, line in rest if line[-1] in ".!?)") * 4 >= len(rest) * 3
    return stands_apart or (rest_are_sentences and second[0].isupper())
