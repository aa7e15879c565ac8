"""The form for someone new."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from tracker.tui.dialogs.dialog import Result
from tracker.tui.dialogs.form import Form


class NewcomerForm(Form[Result]):
    """Its fields are one ruleset's, so for another it closes, and says that it `wants_another_ruleset`."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+r", "another_ruleset", "Ruleset", priority=True)]

    wants_another_ruleset = False

    def action_another_ruleset(self) -> None:
        self.wants_another_ruleset = True
        self.finish(None)
