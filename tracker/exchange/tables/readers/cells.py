"""Rows of cells, which is what spreadsheets, Markdown, HTML and most JSON come to."""

import re

from msgspec import Struct

from tracker.base import limits
from tracker.base.errors import Refused
from tracker.exchange.tables.readers.numbering import cell_ranges


class GridRow(Struct):
    """One row of cells. `lines` is empty in a format whose rows are not lines of text."""

    place: str
    cells: list[str]
    lines: range = range(0)

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""

    @property
    def text(self) -> str:
        return " ".join(" ".join(self.cells).split())

    @property
    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell.strip()]


def width_of(rows: list[GridRow]) -> int:
    """How many columns there are, up to the last that holds anything."""
    return max((row.filled[-1] + 1 for row in rows if row.text), default=0)


def filled_cells(rows: list[GridRow], column: int) -> list[str]:
    cells = [row.cell(column) for row in rows]
    return [cell for cell in cells if not is_blank(cell)]


def is_blank(cell: str) -> bool:
    """Whether the cell is empty, or holds only a dash that says so."""
    return bool(re.fullmatch(r"[-\u2010-\u2015\u2212\s]*|(?i:n/a)", cell))


def check_size(height: int, width: int) -> None:
    if width > limits.TABLE_COLUMNS or height * width > limits.TABLE_FILE_CELLS:
        raise Refused(
            f"It has {height:,} rows of {width:,} columns; the limit is {limits.TABLE_COLUMNS} columns, and "
            f"{limits.TABLE_FILE_CELLS:,} cells. Copy the table into a file of its own."
        )


def spread(rows: list[GridRow], down: range, across: range) -> None:
    """Copies a merged cell into the cells that it covers.

    A range is not copied, so that the rows beside it become one; nor is a title that stands alone in its row.
    """
    top = rows[down[0]]
    text = top.cell(across[0])
    if cell_ranges(text) or len(top.filled) < 2:
        return
    for row in rows[down.start : down.stop]:
        row.cells += [""] * (across.stop - len(row.cells))
        row.cells[across.start : across.stop] = [text] * len(across)


def ends_a_sentence(text: str) -> bool:
    return bool(re.search(r"[.!?…][\"'”’)*_]*$", text[-10:]))
