"""The GM's say on a seat's step."""

from typing import ClassVar, Literal

from textual.binding import Binding, BindingType

from tracker.tui.dialogs.dialog import News
from tracker.tui.widgets.panel import Drawing

Say = Literal["back", "stand", "all"]


class Verdict(News[Say]):
    """One key gives any of the `says` that are open, and Enter grants the player's request."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,y", "say('back')", "Take it back"),
        Binding("n", "say('stand')", "Let it stand"),
        Binding("a", "say('all')", "Let all refills stand"),
        Binding("escape", "cancel", "Later"),
    ]

    def __init__(self, title: str, drawing: Drawing, says: list[Say]) -> None:
        super().__init__(title, drawing)
        self.says = says

    def lets_through(self, key: str) -> bool:
        return False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "say":
            return parameters[0] in self.says
        return super().check_action(action, parameters)

    def action_say(self, say: Say) -> None:
        self.finish(say)


class RefillVerdict(Verdict):
    """Enter lets the refill stand, as its player wishes."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "say('stand')", "Let it stand")]
