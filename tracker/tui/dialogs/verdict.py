"""The GM's say on a seat's step."""

from typing import ClassVar, Literal

from textual.binding import Binding, BindingType

from tracker.tui.dialogs.dialog import News
from tracker.tui.widgets.panel import Drawing

Say = Literal["back", "stand", "all"]


class Verdict(News[Say]):
    """One key gives any of the `says` that are open, and Enter the one that the player has `wished` for.

    Closing it leaves the step for later.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "agree", "Agree"),
        Binding("y", "say('back')", "Take it back"),
        Binding("n", "say('stand')", "Let it stand"),
        Binding("a", "say('all')", "Let all refills stand"),
    ]

    def __init__(self, title: str, drawing: Drawing, says: list[Say], wished: Say) -> None:
        super().__init__(title, drawing)
        self.says = says
        self.wished = wished

    def lets_through(self, key: str) -> bool:
        return False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "agree":
            return self.wished in self.says
        if action == "say":
            return parameters[0] in self.says
        return super().check_action(action, parameters)

    def action_agree(self) -> None:
        self.finish(self.wished)

    def action_say(self, say: Say) -> None:
        self.finish(say)
