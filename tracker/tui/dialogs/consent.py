"""The GM's say on a seat's cast that waits to be allowed."""

from typing import ClassVar, Literal

from textual.binding import Binding, BindingType

from tracker.tui.dialogs.picker import Picker
from tracker.tui.widgets.finder import Option


class Consent(Picker[Literal["allow", "drop"]]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+x", "drop", show=False, priority=True),
        Binding("escape", "cancel", "Later"),
    ]

    def __init__(self, title: str, about: str) -> None:
        super().__init__(
            title, [Option("allow", "Allow it"), Option("drop", "Drop it", "It costs nothing and does nothing")], about
        )

    def action_drop(self) -> None:
        self.finish("drop")
