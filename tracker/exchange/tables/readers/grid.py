"""Finds the tables in rows of cells: where each begins, its header, and the column that holds its ranges."""

import itertools
import re

from msgspec import Struct

from tracker.base import progress
from tracker.base.errors import Refused, quoted
from tracker.exchange.tables.model import FoundTable, Ranges
from tracker.exchange.tables.readers import ranged, unranged
from tracker.exchange.tables.readers.cells import GridRow, check_size, ends_a_sentence, filled_cells, is_blank, width_of
from tracker.exchange.tables.readers.columns import Role, is_header, role_of
from tracker.exchange.tables.readers.numbering import cell_ranges, column_ranges, is_weight, tile
from tracker.exchange.tables.readers.row_starts import start_of

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(
    rf"\d+[-. ]+{_MONTH}(-\d+)?|{_MONTH}[-. ]+\d+|\d+[/.-]\d+[/.-]\d{{4}}|\d{{4}}-\d\d-\d\d.*", re.IGNORECASE
)
_REMARK = re.compile(r"(?i)[*†‡]\s|\W*(?:notes?|source|credits?|total)\b")
_ROWS_ABOVE = 5
_NO_HEADER = GridRow(place="", cells=[])


class _Block(Struct):
    """The rows of one table: those `above` it, its `body`, and any `strays` among or after the body."""

    above: list[GridRow]
    body: list[GridRow] = []
    strays: list[GridRow] = []
    notes: list[str] = []


def tables_in(rows: list[GridRow], glue: str = " ", *, headed: bool = False) -> list[FoundTable]:
    """The tables in the rows.

    `glue` joins cells that spill past the header. With `headed`, the format marks the first row as a header.
    """
    width = width_of(rows)
    check_size(len(rows), width)
    numeric = [column for column in range(width) if _is_numeric(filled_cells(rows, column))]
    column = _range_column(rows, numeric)
    if column is None:
        filled = [row for row in rows if row.text]
        rearranged = _turned(filled, width) or _with_ranges_split_off(filled)
        if not rearranged:
            return unranged.tables_in(rows, glue, headed=headed)
        rows = rearranged
        column = 0
        numeric = [0]
    return [table for block in _blocks(rows, column, numeric) for table in _block_tables(block, column, glue)]


def _is_numeric(cells: list[str]) -> bool:
    count = sum(1 for cell in cells if cell_ranges(cell) or _DATE.fullmatch(cell[:40]))
    is_one_row_under_dice = count == 1 and len(cells) == 2 and role_of(cells[0]) is Role.ROLL
    return is_one_row_under_dice or (count >= 2 and count * 5 >= len(cells) * 2)


def _range_column(rows: list[GridRow], numeric: list[int]) -> int | None:
    """The column of numbers that is rolled on, if any is: others hold weights, levels or costs."""
    roles = {column: _role(rows, column) for column in numeric}
    ranked = sorted(numeric, key=lambda column: roles[column] is not Role.ROLL)
    for column in ranked:
        cells = filled_cells(rows, column)
        ranges = [ranges for ranges in column_ranges(cells) if ranges]
        if roles[column] is Role.ROLL:
            return column
        if roles[column] is Role.WEIGHT or unranged.are_percentages(cells):
            is_percentile = "%" in cells[0] and len(ranges) > 50 and tile(ranges)
            if sum(map(is_weight, cells)) >= len(ranges) and not is_percentile:
                continue
        if roles[column] is Role.INDEX and _has_uneven_weights(rows):
            continue
        if roles[column] is None or _is_orderly(ranges) or (not ranges and roles[column] is Role.UNKNOWN):
            return column
    return None


def _role(rows: list[GridRow], column: int) -> Role | None:
    """What the text above the column's first number calls it. None if the first column has no header."""
    roles = []
    for row in rows:
        cell = row.cell(column)
        if cell_ranges(cell) or is_weight(cell) or _DATE.fullmatch(cell[:40]):
            break
        if not is_blank(cell) and (len(row.filled) > 1 or role_of(cell) is Role.ROLL):
            roles.append(role_of(cell))
    known = [role for role in roles if role is not Role.UNKNOWN]
    if Role.WEIGHT in known and Role.ROLL not in known:
        return Role.WEIGHT
    if known:
        return known[-1]
    return Role.UNKNOWN if roles or column else None


def _has_uneven_weights(rows: list[GridRow]) -> bool:
    for index, header in enumerate(rows[:5]):
        for column in header.filled:
            if role_of(header.cell(column)) is Role.WEIGHT:
                weights = {row.cell(column) for row in rows[index + 1 :]} - {""}
                return len(weights) > 1 and all(map(is_weight, weights))
    return False


def _is_orderly(ranges: list[Ranges]) -> bool:
    rises = sum(1 for earlier, later in itertools.pairwise(ranges) if later > earlier)
    return len(ranges) > 1 and (rises * 3 >= (len(ranges) - 1) * 2 or tile(ranges))


def _turned(rows: list[GridRow], width: int) -> list[GridRow]:
    """The columns as rows, if the ranges run along the top and their results lie under them."""
    if len(rows) != 2:
        return []
    ranges = column_ranges(rows[0].cells[1:width])
    if len(ranges) < 2 or not all(ranges) or not tile(ranges):
        return []
    lines = range(rows[0].lines.start, rows[1].lines.stop)
    return [GridRow(f"Column {column + 1}", [row.cell(column) for row in rows], lines) for column in range(width)]


def _with_ranges_split_off(rows: list[GridRow]) -> list[GridRow]:
    """The rows with a new first column, if their first cells read like "1-2 Sparks fly"."""
    starts = [start_of(row.cell(row.filled[0]).replace("\n", " ")) for row in rows]
    ranges = column_ranges([start.cell for start in starts if start and start.text])
    if len(ranges) * 5 < len(rows) * 3 or not _is_orderly(ranges):
        return []
    split = []
    for row, start in zip(rows, starts, strict=True):
        first, *others = row.cells[row.filled[0] :]
        if start:
            split.append(GridRow(row.place, [start.cell, start.text, *others], row.lines))
        else:
            split.append(GridRow(row.place, [first, "", *others], row.lines))
    return split


def _blocks(rows: list[GridRow], column: int, numeric: list[int]) -> list[_Block]:
    """The rows, table by table. A new one begins where the ranges start again after a gap or other text."""
    blocks: list[_Block] = []
    between: list[GridRow] = []
    previous: Ranges = ()
    after_gap = False
    for row in progress.through(rows, "Finding the rows"):
        cell = row.cell(column)
        if _DATE.fullmatch(cell[:40]):
            raise Refused(
                f"{row.place}: a spreadsheet has turned a range into the date {quoted(cell)}. "
                "Format that column as text, type the range again, and save."
            )
        ranges = cell_ranges(cell, previous)
        if ranges or (is_blank(cell) and any(cell_ranges(row.cell(other)) for other in numeric)):
            starts_again = bool(ranges and previous) and ranges[0].low <= previous[0].low
            if not blocks or (starts_again and (between or (after_gap and ranges[0].low == 1))):
                blocks.append(_Block(above=between))
            else:
                blocks[-1].strays += between
            blocks[-1].body.append(row)
            between = []
            previous = ranges or previous
            after_gap = False
        elif not row.text:
            after_gap = True
        elif blocks and not (cell or between or after_gap) and not _REMARK.match(row.text):
            _continue_last_row(blocks[-1], row)
        else:
            between.append(row)
    if blocks:
        blocks[-1].strays += between
    return blocks


def _continue_last_row(block: _Block, row: GridRow) -> None:
    last = block.body[-1]
    last.cells += [""] * (len(row.cells) - len(last.cells))
    for column in row.filled:
        if not last.cells[column].endswith(row.cell(column)):
            last.cells[column] += f" {row.cell(column)}"
    if row.lines:
        last.lines = range(last.lines.start, row.lines.stop)
    block.notes.append(f"{row.place} has no range, and is read as part of the row above.")


def _block_tables(block: _Block, column: int, glue: str) -> list[FoundTable]:
    titles, header = block.above, _NO_HEADER
    # Rows that no roll reaches, such as one marked with a dash, may stand between the header and the first range.
    for index, row in enumerate(block.above):
        if role_of(row.cell(column)) is Role.ROLL and len(row.filled) > 1:
            titles = block.above[: index + 1]
    strays = block.above[len(titles) :] + block.strays
    if titles and (len(titles[-1].filled) > 1 or is_header(titles[-1].text)):
        *titles, header = titles
    names = [row for row in titles if len(row.text) < 100 and not ends_a_sentence(row.text)]
    title = (names or titles or [_NO_HEADER])[0]
    repeats = [row for row in strays if row.text == header.text]
    lines = {line for row in (title, header, *block.body, *repeats) for line in row.lines}
    # Rows that are lines of text are reported with the file's other unused lines.
    unused = [row for row in (*titles, *strays) if not row.lines and row.text not in (title.text, header.text)]
    tables = ranged.tables_in(header, block.body, column, glue)
    for table in tables:
        table.title = title.text
        table.dice += [row.text for row in titles[-_ROWS_ABOVE:] if len(row.text) < 100]
        table.about += [row.text for row in titles[-_ROWS_ABOVE:]]
        table.lines |= lines
        table.notes += [*block.notes, *(f"{row.place} is not used: {quoted(row.text)}" for row in unused)]
    return tables
