"""Workbooks of Excel and LibreOffice: each sheet is a grid."""

import io
import re
import zipfile
from datetime import date

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum

from tracker.base import limits
from tracker.base.errors import Refused, quoted
from tracker.dice.ranges import Range
from tracker.exchange.tables.model import FoundTable, Ranges
from tracker.exchange.tables.readers import grid
from tracker.exchange.tables.readers.cells import GridRow, check_size, spread
from tracker.exchange.tables.readers.numbering import cell_ranges, follows

_UNPACKED_BYTES = 5 * limits.TABLE_FILE_BYTES
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\b[^<>]*?\br="([A-Z]{1,9})(\d{1,12})"[^<>/]*>')
_ODS_ROW_OR_CELL = re.compile(rb"<table:table-(row|cell)(?!-|s)([^<>]*)>")
_DEFAULT_NAME = re.compile(r"(?:sheet|tabelle|feuille?|hoja|foglio|blad) ?\d*", re.IGNORECASE)
_UNREADABLE = "It is a damaged workbook, or one with a password. Open it, and save the table's sheet as CSV."


def is_workbook(data: bytes) -> bool:
    if data.startswith(b"PK"):
        return b"xl/workbook." in data or _is_ods(data)
    return data.startswith(b"\xd0\xcf\x11\xe0") and "Workbook".encode("utf-16-le") in data


def _is_ods(data: bytes) -> bool:
    return b"vnd.oasis.opendocument.spreadsheet" in data[:200]


def tables_in(data: bytes) -> list[FoundTable]:
    knows_merges = not _is_ods(data)  # the library cannot read those of an ODS file
    try:
        if data.startswith(b"PK"):
            _check_unpacked_size(data)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [sheet.name for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        sheets = [workbook.get_sheet_by_name(name, load_merged_cells=knows_merges) for name in names]
    except (Refused, KeyboardInterrupt):
        raise
    # Damage shows as any of a dozen errors, and a panic in the library's Rust is not even an Exception.
    except BaseException as error:
        raise Refused(_UNREADABLE) from error
    return [table for sheet in sheets for table in _sheet_tables(sheet, knows_merges)]


def _check_unpacked_size(data: bytes) -> None:
    """The library reserves memory for every cell up to the last one, and ends the process if there is not enough."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > _UNPACKED_BYTES:
            raise Refused(f"It unpacks to more than {_UNPACKED_BYTES:,} bytes. Save the table's sheet as CSV.")
        for name in archive.namelist():
            if "worksheets/" in name:
                _check_xlsx_sheet(archive.read(name))
            elif name == "content.xml":
                for sheet in archive.read(name).split(b"</table:table>"):
                    _check_ods_sheet(sheet)


def _check_xlsx_sheet(xml: bytes) -> None:
    cells = _FILLED_CELL.findall(xml)
    if cells:
        last_column = max({letters for letters, _ in cells}, key=lambda letters: (len(letters), letters))
        width = sum(26**power * (letter - ord("A") + 1) for power, letter in enumerate(last_column[::-1]))
        check_size(max(int(row) for _, row in cells), width)


def _check_ods_sheet(xml: bytes) -> None:
    height = width = column = 0
    for kind, attributes in _ODS_ROW_OR_CELL.findall(xml):
        repeats = re.search(rb'-repeated="(\d{1,12})', attributes)
        count = int(repeats[1]) if repeats else 1
        if kind == b"row":
            height, column = height + count, 0
            continue
        column += count
        if b"value-type" in attributes:
            width = max(width, column)
            check_size(height, width)


def _sheet_tables(sheet: CalamineSheet, knows_merges: bool) -> list[FoundTable]:
    if sheet.end is None:
        return []
    check_size(sheet.end[0] + 1, sheet.end[1] + 1)
    values = sheet.to_python(skip_empty_area=False)
    rows = [GridRow(f"Row {number}", [_text(value) for value in row]) for number, row in enumerate(values, 1)]
    notes = []
    for column, cells in enumerate(zip(*values, strict=True)):
        restored = _ranges_from_dates(cells)
        for index, span in restored.items():
            rows[index].cells[column] = str(span)
        if restored:
            shown = ", ".join(map(str, list(restored.values())[:12]))
            notes.append(f"The spreadsheet had turned ranges into dates. They are read as {shown}.")
    merges = sheet.merged_cell_ranges if knows_merges else []
    for (top, left), (bottom, right) in merges:
        if top <= bottom and top < len(rows) and left <= right < limits.TABLE_COLUMNS:
            spread(rows, range(top, bottom + 1), range(left, right + 1))
    try:
        tables = grid.tables_in(rows)
    except Refused as refusal:
        raise refusal.within(f"Sheet {quoted(sheet.name)}") from refusal
    for table in tables:
        table.notes += notes
        table.dice.append(sheet.name)
        if not table.title and not _DEFAULT_NAME.fullmatch(sheet.name):
            table.title = sheet.name
    return tables


def _text(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _ranges_from_dates(column: tuple[object, ...]) -> dict[int, Range]:
    """The ranges that were typed where the column has dates, by row. Nothing, unless each fits the row above it."""
    if not any(isinstance(value, date) for value in column):
        return {}
    restored = {}
    previous: Ranges = ()
    for index, value in enumerate(column):
        if not isinstance(value, date):
            previous = cell_ranges(_text(value), previous)
            continue
        # 3-4 becomes the 4th of March or the 3rd of April, and 11-35 becomes November 1935.
        readings = [Range(*sorted((value.month, value.day)))]
        if value.day == 1:
            readings.append(Range(value.month, value.year % 100 or 100))
        fitting = [span for span in readings if span.low < span.high and (not previous or follows((span,), previous))]
        if not fitting or (not previous and fitting[0].low > 3):
            return {}
        restored[index] = fitting[0]
        previous = (fitting[0],)
    return restored
