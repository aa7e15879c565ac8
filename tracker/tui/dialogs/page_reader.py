"""The diary, a page at a time."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from tracker.tui.dialogs.dialog import Dialog
from tracker.tui.drawings import pages
from tracker.tui.layout import SECRET
from tracker.tui.widgets.panel import Panel
from tracker.views.records import NoteView

Wish = Literal["edit", "more"]


class PageReader(Dialog[tuple[Wish, NoteView]]):
    """Opens on the note with that `uid`. If it `may_change` them, it returns what is to be done to which."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "scroll_on", "Scroll", key_display="↑↓ Space"),
        Binding("left", "turn(-1)", show=False),
        Binding("right", "turn(1)", "Turn", key_display="←→"),
        Binding("e", "wish('edit')", "Edit"),
        Binding("enter", "wish('more')", "More…"),
        Binding("escape,q", "cancel", "Close"),
    ]

    def __init__(self, notes: Sequence[NoteView], uid: int, may_change: bool) -> None:
        super().__init__("", "full page")
        self._notes = notes
        self._place = [note.uid for note in notes].index(uid)
        self._may_change = may_change
        self.text = Panel()
        self.action_turn(0)

    def contents(self) -> ComposeResult:
        yield self.text

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        offered = {"wish": self._may_change, "turn": len(self._notes) > 1, "scroll_on": self.text.scrolls}
        return offered.get(action, True)

    def action_turn(self, by: int) -> None:
        if not 0 <= self._place + by < len(self._notes):
            return
        self._place += by
        note = self._notes[self._place]
        self.heading = note.heading
        if note.secret:
            self.heading += f" {SECRET}secret"
        self.box.border_title = Content(self.heading)
        self.box.border_subtitle = f"{self._place + 1} of {len(self._notes)}"
        self.text.top = 0
        self.text.show(lambda width: pages.page(note.text, width))
        if self.is_mounted:
            self.refresh_bindings()

    def action_scroll_on(self) -> None:
        self.text.action_page(1)

    def action_wish(self, wish: Wish) -> None:
        self.finish((wish, self._notes[self._place]))
