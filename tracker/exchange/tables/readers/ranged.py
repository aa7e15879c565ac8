"""Reads cells that have ranges: in one column, in two as from and to, in halves side by side, or for several dice."""

import itertools
import re

from msgspec import Struct

from tracker.base.errors import Refused, quoted
from tracker.dice.ranges import Range
from tracker.exchange.tables.model import FoundTable, Ranges
from tracker.exchange.tables.readers.cells import GridRow, filled_cells, is_blank, width_of
from tracker.exchange.tables.readers.columns import Layout, Role, layouts, role_of
from tracker.exchange.tables.readers.numbering import TWO_ROLLS, column_ranges, follows, tile

_DICE = re.compile(r"[dDwW]\d")
_BOUNDS = re.compile(r"(?:min|low|from|start)\w*\|(?:max|high|to|end)\w*", re.IGNORECASE)


class _Rolls(Struct):
    """The ranges of each row, and the one or two columns that they come from."""

    header: str
    columns: range
    ranges: list[Ranges]

    @property
    def lows(self) -> set[int]:
        return {span.low for ranges in self.ranges for span in ranges}


class _Side(Struct):
    """Neighbouring columns of ranges, and the columns of text that they share."""

    rolls: list[_Rolls]
    texts: list[int]


def tables_in(header: GridRow, body: list[GridRow], column: int, glue: str) -> list[FoundTable]:
    """The tables under one header. `column` is known to hold ranges."""
    sides = _sides(header, body, column)
    tables: list[FoundTable] = []
    taken: set[int] = set()
    for side in sides:
        beside = _side_tables(header, body, side, glue)
        rolls = side.rolls[0]
        is_second_half = rolls.header in ("", sides[0].rolls[0].header) and not rolls.lows & taken
        if tables and is_second_half and len(beside) == len(tables):
            for table, half in zip(tables, beside, strict=True):
                table.rows += half.rows
                table.notes += half.notes
        else:
            tables += beside
        taken |= rolls.lows
    return tables


def _sides(header: GridRow, body: list[GridRow], known: int) -> list[_Side]:
    width = width_of(body)
    sides = [_Side([], [])]
    column = 0
    while column < width:
        rolls = _rolls(header, body, column)
        if known not in rolls.columns and not _is_rolled_on(rolls, body, sides[0]):
            sides[-1].texts.append(column)
            column += 1
            continue
        last = sides[-1]
        if last.rolls and last.texts and last.texts[-1] > last.rolls[-1].columns.start:
            sides.append(_Side([], []))
        sides[-1].rolls.append(rolls)
        column = rolls.columns.stop
    if len(sides) > 1 and not sides[-1].texts:
        sides[-2].rolls += sides.pop().rolls
    return sides


def _rolls(header: GridRow, body: list[GridRow], column: int) -> _Rolls:
    label, next_label = header.cell(column), header.cell(column + 1)
    first = column_ranges([row.cell(column) for row in body])
    if not any(first):
        return _Rolls(label, range(column, column + 1), first)
    if re.search(r"(?i)d\d+ ?[;,] ?\d*d\d", label):
        raise Refused(f"The table under {quoted(label)} {TWO_ROLLS}")
    second = column_ranges([row.cell(column + 1) for row in body])
    both = range(column, column + 2)
    if all(len(ranges) == 1 and ranges[0].low == ranges[0].high for ranges in filter(None, first)) and any(second):
        spans = [_from_to(low, high) for low, high in zip(first, second, strict=True)]
        filled = [span for span in spans if span]
        has_other_dice = bool(_DICE.search(next_label)) and next_label != label
        is_unrelated = has_other_dice or role_of(next_label) in (Role.TAG, Role.DETAIL, Role.DURATION, Role.WEIGHT)
        is_forwards = all(span[0].low <= span[0].high for span in filled)
        if _BOUNDS.fullmatch(f"{label}|{next_label}") or (is_forwards and tile(filled) and not is_unrelated):
            return _Rolls(label, both, spans)
    if all(second) and first[0] and len(set(second)) * 2 <= len(second) and _DICE.search(next_label):
        return _Rolls("", both, _tens_and_units(first, second, header))
    return _Rolls(label, range(column, column + 1), first)


def _from_to(low: Ranges, high: Ranges) -> Ranges:
    if not low:
        return ()
    return (Range(low[0].low, (high or low)[0].high),)


def _tens_and_units(first: list[Ranges], second: list[Ranges], header: GridRow) -> list[Ranges]:
    """The totals of a table on two dice, such as a d66, whose first die is written only where it changes."""
    totals: list[Ranges] = []
    tens = first[0]
    for written, units in zip(first, second, strict=True):
        tens = written or tens
        if not all(1 <= span.low <= span.high <= 9 for span in (*tens, *units)):
            raise Refused(f"The table under {quoted(header.text)} {TWO_ROLLS}")
        faces = [face for span in tens for face in range(span.low, span.high + 1)]
        totals.append(tuple(Range(face * 10 + span.low, face * 10 + span.high) for face in faces for span in units))
    return totals


def _is_rolled_on(rolls: _Rolls, body: list[GridRow], first: _Side) -> bool:
    """Whether a further column of numbers holds ranges too, and not a level or a cost."""
    ranges = [ranges for ranges in rolls.ranges if ranges]
    filled = len(filled_cells(body, rolls.columns.start))
    if not ranges or len(ranges) * 5 < filled * 4 or len(set(ranges)) < len(ranges):
        return False
    role = role_of(rolls.header)
    has_first_header = bool(first.rolls) and rolls.header == first.rolls[0].header
    if role is Role.ROLL:
        return tile(ranges) or has_first_header
    if role in (Role.DETAIL, Role.DURATION, Role.TAG):
        return False
    if first.rolls and rolls.header in ("", first.rolls[0].header) and not rolls.lows & first.rolls[0].lows:
        return any(body[0].cell(rolls.columns.stop + step) for step in (0, 1))
    has_spans = any(span.low < span.high for spans in ranges for span in spans)
    is_in_order = all(follows(later, earlier) for earlier, later in itertools.pairwise(ranges))
    return is_in_order and (has_spans or (has_first_header and rolls.header != ""))


def _side_tables(header: GridRow, body: list[GridRow], side: _Side, glue: str) -> list[FoundTable]:
    choices = layouts(header, body, side.texts)
    tables = []
    for rolls, layout in itertools.product(side.rolls, choices):
        table = _table(body, rolls, layout, glue, has_other_dice=len(side.rolls) > 1)
        table.about = [column.header for column in layout.columns]
        table.dice = [rolls.header]
        if len(side.rolls) == 1:
            table.column = layout.header
        elif len(choices) == 1:
            table.column = rolls.header
        else:
            table.column = f"{rolls.header}, {layout.header}"
        if len(layout.columns) > 2 and header.filled and not layout.columns[-1].header:
            table.notes.append("Some rows have more cells than the header. Check that their text is in order.")
        if table.rows:
            tables.append(table)
    return tables


def _table(body: list[GridRow], rolls: _Rolls, layout: Layout, glue: str, *, has_other_dice: bool) -> FoundTable:
    table = FoundTable("", [])
    for source, ranges in zip(body, rolls.ranges, strict=True):
        row = layout.row(source, glue)
        cell = source.cell(rolls.columns.start)
        if ranges:
            row.ranges = ranges
            table.rows.append(row)
        elif not is_blank(cell) or (row.text and not has_other_dice):
            left = f"{cell} {row.text}".strip()
            table.notes.append(f"{source.place}: the cells {quoted(left)} have no range, and are not used.")
    return table
