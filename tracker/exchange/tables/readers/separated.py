"""CSV and TSV, as spreadsheets save them and as people type them."""

import csv
import re

from tracker.exchange.tables.model import FoundTable
from tracker.exchange.tables.readers import grid
from tracker.exchange.tables.readers.cells import GridRow, ends_a_sentence
from tracker.exchange.tables.readers.numbering import cell_ranges
from tracker.exchange.tables.readers.row_starts import start_of

_SEPARATORS = "\t;,|"
_BEGINS_WITH_A_RANGE = re.compile(r"\W*\d+(\s*[-–]\s*\d+|[.):])\s")
_SAMPLE = 300


def tables_in(lines: list[str], *, is_spreadsheet: bool) -> list[FoundTable]:
    """The tables in lines of separated cells.

    With `is_spreadsheet` the file's name says that it is one, so even a single column counts.
    """
    text = "\n".join(lines)
    readings = {separator: _rows(lines, separator) for separator in _SEPARATORS if separator in text + ","}
    samples = {separator: _sample(rows) for separator, rows in readings.items()}
    shares = {separator: _share_with_ranges(sample) for separator, sample in samples.items()}
    separator = max(shares, key=lambda candidate: shares[candidate])
    enough = 2 / 5 if is_spreadsheet else 2 / 3
    if shares[separator] < enough:
        even = [candidate for candidate, sample in samples.items() if _has_even_columns(sample)]
        if even and (is_spreadsheet or even[0] == "\t" or _is_pasted_csv(samples[even[0]], lines)):
            separator = even[0]
        elif is_spreadsheet and not any(map(_BEGINS_WITH_A_RANGE.match, lines[:5])):
            separator = ","
        else:
            return []
    elif not is_spreadsheet and _has_unsplit_rows(samples[separator]):
        return []
    return grid.tables_in(readings[separator], glue=", " if separator == "," else " ")


def _rows(lines: list[str], separator: str) -> list[GridRow]:
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, strict=True, skipinitialspace=True)
    rows, first = [], 1
    try:
        for cells in reader:
            rows.append(GridRow(f"Line {first}", cells, range(first, reader.line_num + 1)))
            first = reader.line_num + 1
    except csv.Error:
        rows = [
            GridRow(f"Line {number}", _typed_cells(line, separator), range(number, number + 1))
            for number, line in enumerate(lines, 1)
        ]
    return [row for row in rows if not lines[row.lines.start - 1].lower().startswith(("sep=", "```"))]


def _typed_cells(line: str, separator: str) -> list[str]:
    """The cells of a line that was typed by hand, whose quotation marks may belong to the text."""
    try:
        return next(csv.reader([line], delimiter=separator, strict=True, skipinitialspace=True))
    except csv.Error:
        return line.split(separator)


def _sample(rows: list[GridRow]) -> list[GridRow]:
    filled = [row for row in rows if row.text]
    return filled[:: len(filled) // _SAMPLE + 1]


def _share_with_ranges(rows: list[GridRow]) -> float:
    """The share of the rows that have a range in one cell and words in another, if two or more do."""
    count = sum(1 for row in rows if _has_range_and_words(row))
    if count < 2:
        return 0
    return count / len(rows)


def _has_range_and_words(row: GridRow) -> bool:
    has_range = any(cell_ranges(cell) for cell in row.cells[:4])
    return has_range and any(re.match(r"\W*(\d+d\d|[^\W\d]|\d+ \w)", cell) for cell in row.cells)


def _has_even_columns(rows: list[GridRow]) -> bool:
    """Whether the separator splits all rows alike, but for titles above them."""
    body = rows[next((index for index, row in enumerate(rows[:4]) if len(row.cells) > 1), 0) :]
    return len(body) > 1 and all(len(row.cells) == len(body[0].cells) > 1 for row in body)


def _has_unsplit_rows(rows: list[GridRow]) -> bool:
    """Whether some rows have only a space after their range, as in text where a tab is just a wider space."""
    starts = [start_of(row.cells[0]) for row in rows if len(row.cells) == 1]
    return any(start and start.clear and start.text for start in starts)


def _is_pasted_csv(rows: list[GridRow], lines: list[str]) -> bool:
    """Whether the first line is a header such as `mild,harsh`. In a sentence, a space follows a comma."""
    first = next(line for line in lines if line.strip())
    return len(rows[0].cells) > 1 and not re.search(r"[,;] ", first) and not ends_a_sentence(first)
