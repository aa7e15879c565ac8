"""Something to read and scroll."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tracker.tui.dialogs.dialog import Dialog
from tracker.tui.widgets.panel import Drawing, Panel


class Reader(Dialog[bool]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "page", "Scroll", key_display="↑↓ Space"),
        Binding("escape,enter,q", "cancel", "Close"),
    ]

    def __init__(self, title: str, drawing: Drawing, full: bool = False) -> None:
        """It fills the screen if it is `full`, and is otherwise as high as its text."""
        super().__init__(title)
        self.set_class(full, "full")
        self.text = Panel(drawing)
        self.text.set_class(not full, "fitted")

    def contents(self) -> ComposeResult:
        yield self.text

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "page" or self.text.scrolls

    def action_page(self) -> None:
        self.text.action_page(1)


class Help(Reader):
    """The list of keys. It gives True if the user wants all the other commands."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "page", show=False),
        Binding("colon,ctrl+p", "more", "All commands"),
        Binding("question_mark", "cancel", show=False),
    ]

    def action_more(self) -> None:
        self.finish(True)


class Proposal(Reader):
    """Something to read before it is saved. It gives True for Enter."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "agree", "Save", priority=True),
        Binding("escape,q", "cancel", "Cancel"),
    ]

    def action_agree(self) -> None:
        self.finish(True)
