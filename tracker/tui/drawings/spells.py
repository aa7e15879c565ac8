"""The spells on a sheet: a table, which is cut into parts that stand side by side where lines are scarce."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from tracker.tui.layout import clickable, fitted, flowed, side_by_side
from tracker.views.records import SpellView

_GAP = "  "
_BETWEEN_PARTS = 3
_LEAST_PROSE = 14
_LONGEST_FLAG = 8


class _Column(NamedTuple):
    label: str
    cells: list[str]
    style: str = ""

    @property
    def width(self) -> int:
        return max(map(cell_len, [self.label, *self.cells]))

    @property
    def is_flag(self) -> bool:
        return set(self.cells) <= {"yes", ""}

    def cell(self, text: str, style: str) -> Text:
        """Figures line up at the right."""
        padding = " " * (self.width - cell_len(text))
        if all(cell.lstrip("<>-")[:1].isdigit() for cell in self.cells if cell):
            return Text.assemble(padding, (text, style))
        return Text.assemble((text, style), padding)


class SpellTable:
    """Each spell's name, odds and fields, and what it does. Odds that all of them share are told once."""

    def __init__(self, spells: Sequence[SpellView], width: int) -> None:
        self._spells = spells
        self._width = width
        self._fields = _columns([spell.columns for spell in spells], styles=())
        self._odds = _columns([spell.chances for spell in spells], styles=("help", "harm"))
        self._shared_odds: list[Text] = []
        if len(spells) > 1 and all(spell.chances == spells[0].chances for spell in spells):
            self._shared_odds = _told_once(self._odds, width)
            self._odds = []
        narrowest = sorted(self._fields, key=lambda column: column.width)[:1]
        self._least_columns = _width_of([*self._odds, *narrowest])
        longest = max([len("Spell"), *(_name(spell).cell_len for spell in spells)])
        self._name_width = min(longest, max(width - self._least_columns, width * 2 // 5))

    @property
    def whole_height(self) -> int:
        return self._height(parts=1)

    @property
    def least_height(self) -> int:
        return self._height(self._most_parts)

    def _height(self, parts: int) -> int:
        return len(self._shared_odds) + 1 + ceil(len(self._spells) / parts)

    @property
    def _most_parts(self) -> int:
        """A part has at least the names, the odds and one field."""
        return max(1, (self._width + _BETWEEN_PARTS) // (self._name_width + self._least_columns + _BETWEEN_PARTS))

    def lines(self, height: int) -> list[Text]:
        """In as few parts as bring it within that many lines, or as near as they can."""
        if not self._spells:
            return [clickable(Text("No spells yet. Press s to add one.", "muted"), "spells.book")]
        parts = 1
        while parts < self._most_parts and self._height(parts) > height:
            parts += 1
        part_width = (self._width + _BETWEEN_PARTS) // parts - _BETWEEN_PARTS
        heading, *rows = self._rows(part_width)
        rows_each = ceil(len(rows) / parts)
        lines = [heading, *rows[:rows_each]]
        for part, start in enumerate(range(rows_each, len(rows), rows_each), 1):
            beside = [heading, *rows[start : start + rows_each]]
            lines = side_by_side(lines, beside, part * (part_width + _BETWEEN_PARTS))
        return self._shared_odds + lines

    def names(self) -> list[Text]:
        """The names alone, for a room that cannot hold the table."""
        chips = [clickable(_name(spell), f"casting.cast {spell.uid}") for spell in self._spells]
        return flowed(chips, self._width, gap=" · ")

    def _rows(self, width: int) -> list[Text]:
        """The heading, and a line for each spell. Flags, and then the widest fields, are the first to be left out."""
        columns = [*self._odds, *self._fields]
        for field in sorted(self._fields, key=lambda column: (column.is_flag, column.width), reverse=True):
            if self._name_width + _width_of(columns) > width:
                columns.remove(field)
        room = width - self._name_width - _width_of(columns) - len(_GAP)
        heading = [Text("Spell", "muted underline"), *(each.cell(each.label, "muted underline") for each in columns)]
        lines = [self._line(*heading)]
        for index, spell in enumerate(self._spells):
            cells = [column.cell(column.cells[index], column.style) for column in columns]
            if room >= _LEAST_PROSE:
                cells.append(fitted(spell.barred or spell.does_in_words or spell.does.text, room, "muted"))
            lines.append(clickable(self._line(_name(spell), *cells), f"casting.cast {spell.uid}"))
        return lines

    def _line(self, name: Text, *cells: Text) -> Text:
        return Text(_GAP).join([fitted(Text.assemble(name), self._name_width), *cells])


def _width_of(columns: Sequence[_Column]) -> int:
    return sum(len(_GAP) + column.width for column in columns)


def _name(spell: SpellView) -> Text:
    if spell.barred:
        return Text(f"✗ {spell.name}", "harm")
    return Text(spell.name)


def _columns(rows: Sequence[dict[str, str]], styles: Sequence[str]) -> list[_Column]:
    """A column for each label under which some spell has something. The first ones take the `styles`."""
    labels = dict.fromkeys(label for row in rows for label in row)
    style_of = dict(zip(labels, styles, strict=False))
    columns = [_Column(label, [row.get(label, "") for row in rows], style_of.get(label, "")) for label in labels]
    return [_narrowed(column) for column in columns if any(column.cells)]


def _narrowed(column: _Column) -> _Column:
    """A column that only says yes is not worth a long heading: "Concentration" becomes "Conc."."""
    if column.is_flag and len(column.label) > _LONGEST_FLAG:
        return column._replace(label=f"{column.label[:4].strip()}.")
    return column


def _told_once(odds: Sequence[_Column], width: int) -> list[Text]:
    if not odds:
        return []
    figures = [Text.assemble((f"{column.label} ", "muted"), (column.cells[0], column.style)) for column in odds]
    return flowed(figures, width, Text("Any spell: ", "muted"))
