"""Finds the tables in a file or in pasted text, whatever its format."""

import re
from collections import Counter
from pathlib import Path

from msgspec import Struct

from tracker.base import files, limits
from tracker.base.errors import CONTROL, Refused
from tracker.base.text import fold
from tracker.exchange.tables import links
from tracker.exchange.tables.model import FoundTable
from tracker.exchange.tables.readers import (
    foreign,
    json_file,
    lists,
    markdown,
    pasted,
    roll20,
    separated,
    web_page,
    workbook,
)
from tracker.exchange.tables.readers.numbering import next_totals, tile
from tracker.exchange.tables.table_dice import stated_dice
from tracker.views.records import joined

_SPREADSHEETS = (".csv", ".tsv")
_PAGES = (".md", ".markdown")
_WEB_PAGES = (".html", ".htm", ".xhtml")
_HIGHEST_FIRST_ROW = 4  # that of 4d6


class Found(Struct):
    """The tables that were found. `lines` are those that a table's own `lines` count, if the format has any."""

    tables: list[FoundTable]
    lines: list[str]


def from_file(path: Path) -> Found:
    data = files.read_bytes(path, limits.TABLE_FILE_BYTES)
    suffix = path.suffix.lower()
    try:
        if workbook.is_workbook(data):
            return Found(_finished(workbook.tables_in(data)), lines=[])
        foreign.refuse_binary(data, suffix)
        found = from_text(files.decode(data), suffix)
    except Refused as refusal:
        raise refusal.within(path) from refusal
    markdown.unlink_other_pages(found.tables, path.stem)
    return found


def from_text(text: str, suffix: str = "") -> Found:
    """The content decides the format; the file's `suffix` only breaks ties."""
    if len(text) > limits.TABLE_FILE_BYTES:
        raise Refused(f"It has more than {limits.TABLE_FILE_BYTES:,} characters. Give the table by itself.")
    text = _tidied(text)
    foreign.refuse_text(text, suffix)
    if json_file.is_json(text, suffix):
        return Found(_finished(json_file.tables_in(text)), lines=[])
    if web_page.is_html(text) and (suffix in _WEB_PAGES or not markdown.is_markdown(text.split("\n"))):
        return Found(_finished(web_page.tables_in(text)), lines=[])
    lines = _lines(text)
    if roll20.is_export(lines):
        return Found(_finished(roll20.tables_in(lines)), lines)
    if suffix not in _SPREADSHEETS and (suffix in _PAGES or markdown.is_markdown(lines) or markdown.has_html(lines)):
        lines = markdown.without_layout(lines)
        # Separated cells may have nothing of Markdown but a # before their titles.
        if any("|" in line or "<" in line for line in lines):
            tables = markdown.tables_in(lines)
        else:
            tables = separated.tables_in(lines, is_spreadsheet=False) or markdown.tables_in(lines)
        return Found(_finished(tables), lines)
    tables = separated.tables_in(lines, is_spreadsheet=suffix in _SPREADSHEETS)
    return Found(_finished(tables or pasted.tables_in(lines) or lists.unnumbered(lines)), lines)


def _tidied(text: str) -> str:
    text = re.sub(r"\r\n?", "\n", re.sub("[\u200b\ufeff]", "", text)).removesuffix("\x1a")
    text = re.sub("[\f\v\u2028\u2029\u00a0\u202f]", " ", text)
    # PDFs pad with long runs of blanks, which would only slow every pattern down.
    return re.sub(r"( {20}) +", r"\1", text)


def _lines(text: str) -> list[str]:
    if text.count("\n") > limits.TABLE_FILE_LINES:
        raise Refused(f"It has more than {limits.TABLE_FILE_LINES:,} lines. Copy the table into a file of its own.")
    lines = re.sub(r"([^\S\n]{100})[^\S\n]+", r"\1", text).split("\n")
    for number, line in enumerate(lines, 1):
        control = re.search(CONTROL, line.replace("\t", ""))
        if control:
            raise Refused(f"Line {number} holds the control character U+{ord(control[0]):04X}. Take it out.")
        if len(line) > limits.TABLE_LINE:
            raise Refused(f"Line {number} has over {limits.TABLE_LINE:,} characters. Give each row a line of its own.")
    return lines


def _finished(found: list[FoundTable]) -> list[FoundTable]:
    """What is done to the tables of every format: parts are joined, and secrets and links are taken from the text."""
    tables = _with_parts_joined([table for table in found if table.rows])
    # One row may be the last part of a table, but it is no table by itself unless a program says so.
    tables = [table for table in tables if len(table.rows) > 1 or table.ids or table.stacks]
    _tell_apart(tables)
    for table in tables:
        table.about = [web_page.secrets_apart(text[: limits.TABLE_LINE])[0] for text in table.about if text]
        _read_rows(table)
    return tables


def _with_parts_joined(parts: list[FoundTable]) -> list[FoundTable]:
    """The tables, with each that goes on where an earlier one stopped added to that one."""
    tables = []
    waiting: dict[int, list[FoundTable]] = {}  # by the total at which they would go on
    for part in parts:
        low = min(row.ranges[0].low for row in part.rows)
        earlier = [table for table in waiting.get(low, [])[-limits.TABLE_COLUMNS :] if _goes_on(table, part, low)]
        same_column = [table for table in earlier if table.column == part.column]
        if not earlier:
            table = part
            tables.append(part)
        else:
            table = (same_column or earlier)[-1]
            waiting[low].remove(table)
            table.notes += [*part.notes, f"The table goes on at {part.rows[0].place.lower()}."]
            table.rows += part.rows
            table.lines |= part.lines
            table.ids |= part.ids
        for total in next_totals(max(row.ranges for row in part.rows)):
            waiting.setdefault(total, []).append(table)
    return tables


def _goes_on(table: FoundTable, part: FoundTable, low: int) -> bool:
    if table.stacks or low <= table.rows[-1].ranges[-1].high:
        return False
    first, second = stated_dice(table), stated_dice(part)
    if first and second:
        return first.dice == second.dice
    is_whole = first is not None and first.dice == f"1d{low - 1}"
    has_another_header = bool(part.column) and part.column != table.column
    if second or is_whole or has_another_header or not tile([row.ranges for row in part.rows]):
        return False
    has_no_new_title = not part.title or fold(part.title).startswith(fold(table.title) or "cont")
    return has_no_new_title or low > _HIGHEST_FIRST_ROW


def _tell_apart(tables: list[FoundTable]) -> None:
    """Names a table after its column where it has no title of its own."""
    counts = Counter(table.title for table in tables)
    for table in tables:
        if table.column and len(tables) > 1 and (counts[table.title] > 1 or not table.title):
            table.title = joined(": ", table.title, table.column)


def _read_rows(table: FoundTable) -> None:
    for row in table.rows:
        if len(row.text) > limits.TABLE_LINE:
            raise Refused(f"{row.place} has more than {limits.TABLE_LINE:,} characters. Shorten it.")
        row.text, in_text = web_page.secrets_apart(row.text)
        row.name, in_name = web_page.secrets_apart(row.name)
        row.secret = joined(" ", in_name, in_text, row.secret)
        row.links += links.links_in(f"{row.name} {row.text}")
        if links.links_in(row.secret):
            table.notes.append(f"{row.place} names a table in its secret part. That table is not rolled on.")
