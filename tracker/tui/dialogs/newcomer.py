"""The form for someone new."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from tracker.tui.dialogs.dialog import Result
from tracker.tui.dialogs.form import Form

NAME = ".name"  # the key of the field for the name


class NewcomerForm(Form[Result]):
    """Its fields are one ruleset's, so for another it closes, and says that it `wants_another_ruleset`."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+r", "another_ruleset", "Ruleset", priority=True)]

    wants_another_ruleset = False
    typed_name = ""

    def action_another_ruleset(self) -> None:
        self.wants_another_ruleset = True
        self.typed_name = self.fields.values[NAME]
        self.finish(None)
