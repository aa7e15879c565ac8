"""Something to read and scroll."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tracker.tui.dialogs.dialog import Dialog
from tracker.tui.widgets.panel import Drawing, Panel


class Reader(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "page", "Scroll", key_display="↑↓ Space"),
        Binding("escape,enter,q", "cancel", "Close"),
    ]

    def __init__(self, title: str, drawing: Drawing, full: bool = False) -> None:
        super().__init__(title, "full" if full else "")
        self.text = Panel(drawing, classes="" if full else "fitted")

    def contents(self) -> ComposeResult:
        yield self.text

    def action_page(self) -> None:
        self.text.action_page(1)
