"""The journal, newest first. It is read a little at a time, so its size does not matter."""

from collections.abc import Iterator
from itertools import islice
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tracker.base.errors import Refused
from tracker.tui.dialogs.dialog import Dialog, complaint
from tracker.tui.drawings import reports
from tracker.tui.widgets.fields import Fields
from tracker.tui.widgets.menu import Menu
from tracker.views import journal
from tracker.views.guarded_reader import GuardedReader
from tracker.views.records import FieldView, Report

_BATCH = 40
_LINES_AHEAD = 60
_MOST_NAMES = 12  # past this many, a mage is found by typing their name as a search


class Journal(Dialog[Report]):
    """Returns the entry to take back or put right, if `retracts`."""

    AUTO_FOCUS = "Entry"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "retract", "Take back or put right…"),
        Binding("up", "move(-1)", show=False, priority=True),
        Binding("down", "move(1)", "Move", key_display="↑↓", priority=True),
        Binding("pageup", "page(-1)", show=False, priority=True),
        Binding("pagedown", "page(1)", "Page", key_display="PgDn", priority=True),
        Binding("tab", "app.focus_next", "One mage", key_display="Tab"),
        Binding("escape", "cancel", "Close"),
    ]

    def __init__(self, reader: GuardedReader, names: list[str], only_mage: int | None, retracts: bool) -> None:
        super().__init__("Journal, newest first", "full")
        self.reader = reader
        self.only_mage = only_mage
        self.retracts = retracts
        mage = FieldView("mage", "Mage", choices=("", *names[:_MOST_NAMES]), words={"": "everyone"})
        self.fields = Fields([FieldView("search", "Search", default="any words"), mage])
        self.entries = Menu(choose_on_click=False, classes="spaced")
        self.entries.can_focus = False
        self._found: list[Report] = []
        self._unread: Iterator[Report] | None = None
        self._trouble: Refused | None = None
        self._drawn: dict[tuple[int, int], list[Text]] = {}

    def contents(self) -> ComposeResult:
        yield from (self.fields, self.entries)

    def on_mount(self) -> None:
        self.on_fields_changed()

    def on_fields_changed(self) -> None:
        self._found = []
        self._drawn = {}
        self._trouble = None
        self.entries.top = self.entries.cursor = 0
        self._unread = journal.reports(self.reader, mage=self.fields.values["mage"], without_others=self.only_mage)
        self._read_on()

    def _read_on(self) -> None:
        if self._unread is None:
            return
        batch: list[Report] = []
        try:
            batch.extend(islice(self._unread, _BATCH))
        except Refused as refusal:
            self._trouble = refusal
        search = self.fields.values["search"]
        known = len(self._found)
        self._found += [each for each in batch if journal.mentions(each, search)]
        if len(batch) < _BATCH:
            self._unread = None
        self.entries.show_items(self._items, len(self._found), self._best_match(search, known))
        self.set_timer(0.001, self.on_menu_moved)

    def _best_match(self, search: str, first_new: int) -> int | None:
        """The newest entry that matches by its title, if it has just been read and the cursor has not been moved."""
        if self.entries.cursor:
            return None
        for index, report in enumerate(self._found):
            if journal.is_titled(report, search):
                return index if index >= first_new else None
        return None

    def on_menu_moved(self) -> None:
        if self.entries.size.area and self.entries.lines_below < _LINES_AHEAD:
            self._read_on()

    def _items(self, width: int) -> list[list[Text]]:
        for index, each in enumerate(self._found):
            if (index, width) not in self._drawn:
                self._drawn[index, width] = reports.entry(each, width)
        items = [self._drawn[index, width] for index in range(len(self._found))]
        if self._trouble:
            return [*items, list(complaint(self._trouble)(width))]
        return items or [[Text("Searching…" if self._unread else "No entry matches.", "muted")]]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "retract" or self.retracts

    def on_menu_chosen(self) -> None:
        self.action_retract()

    def action_move(self, by: int) -> None:
        self.entries.action_move(by)

    def action_page(self, direction: int) -> None:
        self.entries.action_page(direction)

    def action_retract(self) -> None:
        if self.retracts and self._found:
            self.finish(self._found[self.entries.cursor])
