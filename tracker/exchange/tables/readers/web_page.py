"""The tables and lists of a web page."""

import re

from tracker.base import limits
from tracker.base.errors import Refused, quoted
from tracker.exchange.tables.model import FoundTable
from tracker.exchange.tables.readers import grid, page_lists
from tracker.exchange.tables.readers.cells import GridRow, check_size, spread
from tracker.exchange.tables.readers.web_outline import HtmlTable, Outline, outline_of


def is_html(text: str) -> bool:
    """Whether the text begins with a tag, and has one that could hold rows."""
    return bool(re.match(r"\s*<[!?a-zA-Z]", text) and re.search(r"(?i)<(?:html|body|table|tr|[ou]l|p|br)\b", text))


def tables_in(text: str, first_line: int = 1) -> list[FoundTable]:
    if text.count("<") > limits.TABLE_FILE_TAGS:
        raise Refused(f"It has more than {limits.TABLE_FILE_TAGS:,} tags. Copy the table into a spreadsheet.")
    outline = outline_of(text, first_line)
    tables = []
    for source in outline.tables:
        for table in grid.tables_in(_rows(source), headed=source.is_headed):
            own_title = source.caption or table.title
            page_lists.read_heading(table, outline.lines, source.position + 1)
            table.title = own_title or table.title
            table.dice.insert(1, source.caption)
            table.about.append(source.caption)
            table.lines = {source.rows[0].line}
            tables.append(table)
    lists = page_lists.lists_in(outline.lines, has_tables=bool(tables))
    return tables + [_placed_in_the_file(table, outline) for table in lists]


def _rows(table: HtmlTable) -> list[GridRow]:
    """The table's cells, each in the column where a browser shows it."""
    rows = [GridRow(f"Line {row.line}", []) for row in table.rows]
    free_from: dict[int, int] = {}  # for each column, the first row that no cell from above covers
    merged = []
    for index, row in enumerate(table.rows):
        cells = rows[index].cells
        for cell in row.cells:
            while free_from.get(len(cells), 0) > index:
                cells.append("")
            across = range(len(cells), len(cells) + cell.width)
            check_size(len(rows), across.start)
            cells += [cell.text, *[""] * (cell.width - 1)]
            if cell.width > 1 or cell.height > 1:
                free_from |= dict.fromkeys(across, index + cell.height)
                merged.append((range(index, index + cell.height), across))
    for down, across in merged:
        spread(rows, down, across)
    return rows


def _placed_in_the_file(table: FoundTable, outline: Outline) -> FoundTable:
    """The table with the lines of the file in place of those of the outline."""

    def placed(text: str) -> str:
        return re.sub(r"^Line (\d+)", lambda place: f"Line {outline.file_lines[int(place[1]) - 1]}", text)

    for number in range(page_lists.first_line(table), max(table.lines)):
        if number not in table.lines and outline.lines[number - 1].strip():
            table.notes.append(f"Line {number} is not used: {quoted(outline.lines[number - 1])}")
    for row in table.rows:
        row.place = placed(row.place)
    table.notes = [placed(note) for note in table.notes]
    table.lines = {outline.file_lines[number - 1] for number in table.lines}
    return table
