"""A list with no ranges, whose rows are all as likely."""

import re

from tracker.exchange.tables.model import FoundRow, FoundTable
from tracker.exchange.tables.readers.headers import is_header
from tracker.exchange.tables.readers.numbering import cell_ranges, count_off

_BULLET = re.compile(r"^\s*[-*+•◦▪]\s+(?:\[.\]\s+)?")


def tables_in(lines: list[str], first_line: int = 1) -> list[FoundTable]:
    """The table in the lines, if any. A row is a line, or a paragraph where lines wrap and blanks part the rows."""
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
    has_paragraphs = 1 < paragraphs < len(filled) < paragraphs * 5
    for number, text in filled:
        previous = table.rows[-1].text if number - 1 in table.lines and table.rows else "."
        wraps = text[0].islower() and previous[-1] not in ".!?)" and has_paragraphs
        continues_a_row = not _BULLET.match(text) if has_bullets else wraps
        if table.rows and continues_a_row:
            if number - 1 not in table.lines:
                continue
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
