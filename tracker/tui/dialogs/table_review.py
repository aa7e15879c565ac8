"""An imported table before it is saved: each row beside what it will apply."""

from collections.abc import Sequence
from itertools import islice
from typing import ClassVar, Literal, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tracker.base.text import counted, fold
from tracker.dice.ranges import parse_ranges
from tracker.exchange.tables.review import RowReview
from tracker.tui.dialogs.dialog import Dialog
from tracker.tui.dialogs.picker import Picker, yes_or_no
from tracker.tui.layout import fitted, side_by_side, wrapped
from tracker.tui.widgets.entries import Entry
from tracker.tui.widgets.menu import Menu
from tracker.tui.widgets.panel import Caption

_MOST_SHOWN = 300
_SIDE_BY_SIDE = 66
Task = Literal["correct", "clear", "save", "notes"]


class Wish(NamedTuple):
    """What is to be done, with the row under the cursor, and where the list stood."""

    task: Task
    row: RowReview | None
    search: str
    cursor: int


class TableReview(Dialog[Wish]):
    AUTO_FOCUS = "Entry"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "wish('correct')", "Correct"),
        Binding("delete,ctrl+x", "wish('clear')", "Clear", priority=True),
        Binding("ctrl+s", "wish('save')", "Save", priority=True),
        Binding("question_mark", "wish('notes')", "Notes", priority=True),
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", "Move", key_display="↑↓"),
        Binding("home", f"move({-_MOST_SHOWN})", show=False, priority=True),
        Binding("end", f"move({_MOST_SHOWN})", show=False, priority=True),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
    ]

    def __init__(self, title: str, rows: Sequence[RowReview], notes: int, before: Wish | None) -> None:
        """`notes` is how many there are on the file. The list stands as it did at the wish `before`."""
        super().__init__(title, "full")
        self.rows = rows
        self.shown: list[RowReview] = []
        self.notes = notes
        self._is_under_way = before is not None
        before = before or Wish("correct", row=None, search="", cursor=0)
        self.search = before.search
        self.entry = Entry(value=self.search, placeholder="Type a word or a number to find a row")
        self.summary = Caption()
        self.menu = Menu(choose_on_click=False)
        self.menu.can_focus = False
        self._list(before.cursor)

    def contents(self) -> ComposeResult:
        yield from (self.summary, self.entry, self.menu)

    def question_before_leaving(self) -> Picker[bool] | None:
        if not self._is_under_way:
            return None
        return yes_or_no("Leave Miscast?", "The table is not saved yet.", "leave", "go on with it")

    def _list(self, cursor: int) -> None:
        found = (row for row in self.rows if _is_found(row, fold(self.search)))
        shown = self.shown = list(islice(found, _MOST_SHOWN))
        self.menu.show_items(lambda width: _items(shown, width), len(shown), cursor)
        flagged = sum(bool(row.doubts) for row in self.rows)
        applied = sum(bool(row.applies) for row in self.rows)
        summary = Text(f"{counted(applied, 'row')} of {len(self.rows):,} will apply something. ")
        if flagged:
            summary.append(f"{flagged:,} to look at, listed first. ", "key")
        if self.notes:
            summary.append(f"{counted(self.notes, 'note')} on the file. ", "muted")
        if len(shown) == _MOST_SHOWN:
            summary.append(f"The first {_MOST_SHOWN} are shown.", "muted")
        self.summary.show(lambda width: wrapped(summary, width))

    def on_input_changed(self) -> None:
        if self.entry.value != self.search:
            self.search = self.entry.value
            self._list(0)

    def on_menu_chosen(self) -> None:
        self.action_wish("correct")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """In the middle of the search text, Delete is for a letter."""
        return parameters != ("clear",) or self.entry.cursor_at_end

    def action_move(self, by: int) -> None:
        self.menu.action_move(by)

    def action_page(self, direction: int) -> None:
        self.menu.action_page(direction)

    def action_wish(self, task: Task) -> None:
        row = self.shown[self.menu.cursor] if self.shown else None
        if row or task in ("save", "notes"):
            self.finish(Wish(task, row, self.search, self.menu.cursor))


def _is_found(row: RowReview, search: str) -> bool:
    if search.isdecimal() and len(search) < 10:
        return any(int(search) in covered for covered in parse_ranges(row.row.rpartition(":")[2]))
    return all(word in f"{row.text} {row.applies}".casefold() for word in search.split())


def _items(rows: Sequence[RowReview], width: int) -> list[list[Text]]:
    lead = max((len(row.row) for row in rows), default=0) + 3
    return [_item(row, lead, width) for row in rows] or [[Text("Nothing matches.", "muted")]]


def _item(row: RowReview, lead: int, width: int) -> list[Text]:
    mark = "! " if row.doubts else "  "
    number = fitted(Text.assemble((mark, "key"), (row.row, "label")), lead)
    if width < _SIDE_BY_SIDE:
        return wrapped(row.text, width, number) + _applies(row, width, indent=" " * lead)
    left = width * 3 // 5
    return side_by_side(wrapped(row.text, left, number), _applies(row, width - left - 2), left + 2)


def _applies(row: RowReview, width: int, indent: str = "") -> list[Text]:
    style = "pool" if row.applies else "muted"
    lines = wrapped(row.applies or "text only", width, f"{indent}→ ", style)
    for doubt in row.doubts:
        lines += wrapped(doubt, width, f"{indent}! ", "key")
    return lines
