"""What is done to the tables of every format: parts are joined, and secrets and links are taken from the text."""

import re
from collections import Counter

from tracker.base import limits
from tracker.base.errors import Refused
from tracker.base.text import fold
from tracker.exchange.tables import links
from tracker.exchange.tables.model import FoundTable
from tracker.exchange.tables.readers.numbering import next_totals, tile
from tracker.exchange.tables.readers.soup import is_secret, parsed
from tracker.exchange.tables.table_dice import stated_dice

_HIGHEST_FIRST_ROW = 4  # that of 4d6


def finished(found: list[FoundTable]) -> list[FoundTable]:
    tables = _joined([table for table in found if table.rows])
    # One row may be the last part of a table, but it is no table by itself unless a program says so.
    tables = [table for table in tables if len(table.rows) > 1 or table.ids or table.stacks]
    _tell_apart(tables)
    for table in tables:
        table.about = [_parted(text[: limits.TABLE_LINE])[0] for text in table.about if text]
        _read_rows(table)
    return tables


def _joined(parts: list[FoundTable]) -> list[FoundTable]:
    """The tables, with each that goes on where an earlier one stopped added to that one."""
    tables = []
    waiting: dict[int, list[FoundTable]] = {}  # by the total at which they would go on
    for part in parts:
        low = min(row.ranges[0].low for row in part.rows)
        earlier = [table for table in waiting.get(low, [])[-limits.TABLE_COLUMNS :] if _goes_on(table, part, low)]
        same_column = [table for table in earlier if table.column == part.column]
        table = (same_column or earlier or [part])[-1]
        if table is part:
            tables.append(part)
        else:
            waiting[low] = [other for other in waiting[low] if other is not table]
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
            table.title = f"{table.title}: {table.column}" if table.title else table.column


def _read_rows(table: FoundTable) -> None:
    for row in table.rows:
        if len(row.text) > limits.TABLE_LINE:
            raise Refused(f"{row.place} has more than {limits.TABLE_LINE:,} characters. Shorten it.")
        row.text, in_text = _parted(row.text)
        row.name, in_name = _parted(row.name)
        row.secret = " ".join(filter(None, (in_name, in_text, row.secret)))
        row.links += links.links_in(f"{row.name} {row.text}")
        if links.links_in(row.secret):
            table.notes.append(f"{row.place} names a table in its secret part. That table is not rolled on.")


def _parted(text: str) -> tuple[str, str]:
    """The text without its secret blocks, and those blocks."""
    if not re.search(r"(?i)<[^<>]*secret", text):
        return text, ""
    soup = parsed(text)
    blocks = []
    while block := soup.find(is_secret):
        blocks.append(block.decode_contents().strip())
        block.replace_with(" ")
    return (str(soup).strip(), " ".join(blocks)) if blocks else (text, "")
