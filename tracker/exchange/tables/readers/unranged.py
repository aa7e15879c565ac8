"""Reads cells that have no ranges: rows with weights, or rows that are all as likely."""

import re
from statistics import fmean

from tracker.base.errors import quoted
from tracker.exchange.tables.model import FoundTable
from tracker.exchange.tables.readers.cells import GridRow, ends_a_sentence, width_of
from tracker.exchange.tables.readers.columns import Role, is_header, layouts, role_of
from tracker.exchange.tables.readers.numbering import count_off, is_weight, share_out


def are_percentages(cells: list[str]) -> bool:
    """Whether the cells are shares of a whole, such as 50%, 30% and 20%."""
    shares = [cell.rstrip("% ") for cell in cells if cell.endswith("%") and is_weight(cell) and "/" not in cell]
    return len(shares) >= len(cells) - 1 and 99 <= sum(float(share.replace(",", ".")) for share in shares) <= 101


def tables_in(rows: list[GridRow], glue: str, *, headed: bool) -> list[FoundTable]:
    has_empty_header = headed and bool(rows) and not rows[0].text
    rows = [row for row in rows if row.text]
    if len(rows) < 2:
        return []
    position = 0 if headed else _header_position(rows)
    titles: list[GridRow] = []
    header = GridRow(place="", cells=[])
    body = rows
    notes = []
    if position is None:
        notes.append(f"{rows[0].place} is read as a row, and not as a header: {quoted(rows[0].text)}")
    elif not has_empty_header:
        *titles, header = rows[: position + 1]
        body = rows[position + 1 :]
        if not headed and not is_header(header.text):
            notes.append(f"{header.place} is read as a header, and not as a row: {quoted(header.text)}")
    if body and re.fullmatch(r"(?i)[\d\W]*(?:total|sum)[\d\W]*", body[-1].text):
        notes.append(f"{body[-1].place} is read as a total, and not as a row.")
        body = body[:-1]
    lines = {line for row in (*titles, header, *body) for line in row.lines}
    tables = _tables(header, [row for row in body if row.text != header.text], glue)
    for table in tables:
        if titles:
            table.title = titles[0].text
        table.about += [row.text for row in titles]
        table.lines |= lines
        table.notes += notes
    return tables


def _header_position(rows: list[GridRow]) -> int | None:
    """Which row is the header. Titles, of one cell each, may stand above it."""
    top = rows[: min(5, len(rows) - 2)]
    for position, row in enumerate(top):
        if len(row.filled) > 1 and any(role_of(cell) is Role.WEIGHT for cell in row.cells):
            return position
    for position, row in enumerate(top):
        if is_header(row.text):
            return position
        if len(row.filled) > 1:
            is_first = position == 0 or all(len(later.filled) > 1 for later in rows[position : position + 3])
            if is_first and _reads_as_header(row, rows[position + 1 :]):
                return position
            break
    if len(rows[0].filled) == 1 and _reads_as_header(rows[0], rows[1:]):
        return 0
    return None


def _reads_as_header(row: GridRow, body: list[GridRow]) -> bool:
    cells = [row.cell(column) for column in row.filled]
    if any(len(cell) > 40 or ends_a_sentence(cell) for cell in cells):
        return False
    if any(role_of(cell) not in (Role.UNKNOWN, Role.GRADE) for cell in cells):
        return True
    if len(cells) > 1 and all(len(later.cells) == len(row.cells) for later in body):
        return not any(map(is_weight, cells))
    has_sentences = sum(ends_a_sentence(later.text) for later in body) * 4 >= len(body) * 3
    return has_sentences or len(row.text) * 3 < fmean(len(later.text) for later in body)


def _weight_column(header: GridRow, body: list[GridRow], width: int) -> int | None:
    for column in range(width):
        cells = [row.cell(column) for row in body]
        # In a list of equipment, the weights are such as "2 lb.".
        is_named = role_of(header.cell(column)) is Role.WEIGHT and sum(map(is_weight, cells)) * 2 >= len(cells)
        if is_named or are_percentages(cells):
            return column
    return None


def _tables(header: GridRow, body: list[GridRow], glue: str) -> list[FoundTable]:
    if len(body) < 2:
        return []
    width = width_of(body)
    weights = _weight_column(header, body, width)
    tables = []
    for layout in layouts(header, body, [column for column in range(width) if column != weights]):
        pairs = [(source, layout.row(source, glue)) for source in body]
        # Columns of results need not be of one length.
        kept = [(source, row) for source, row in pairs if row.text or row.secret]
        table = FoundTable("", [row for _, row in kept], column=layout.header)
        table.about = [column.header for column in layout.columns]
        if weights is None:
            count_off(table)
            table.dice = [layout.header]
        else:
            share_out(table, [source.cell(weights) for source, _ in kept])
        if len(table.rows) > 1:
            tables.append(table)
    return tables
