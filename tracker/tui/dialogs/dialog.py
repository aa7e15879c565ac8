"""What all dialogs share: a titled box, a footer, and Escape."""

from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen

from tracker.tui.widgets.keybar import KeyBar

Result = TypeVar("Result")


class Dialog(ModalScreen[Result | None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "cancel", "Cancel")]

    def __init__(self, title: str, classes: str = "") -> None:
        super().__init__(classes=classes)
        self.heading = title
        self.takes_keys = False

    def contents(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        box = Vertical(*self.contents(), classes="box")
        box.border_title = Content(self.heading)
        yield box
        yield KeyBar()

    def on_mount(self) -> None:
        self.call_after_refresh(setattr, self, "takes_keys", True)

    def finish(self, result: Result | None) -> None:
        # Two clicks can arrive before the first has closed the dialog.
        if self.app.screen is self:
            self.dismiss(result)

    def action_cancel(self) -> None:
        self.finish(None)
