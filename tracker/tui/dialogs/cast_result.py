"""What a cast came to, as a card that can be read across the table."""

from collections.abc import Collection
from typing import ClassVar, Literal

from rich.cells import cell_len
from rich.text import Text
from textual.binding import Binding, BindingType

from tracker.tui.dialogs.dialog import News
from tracker.tui.drawings import card, reports
from tracker.tui.layout import wrapped
from tracker.views.records import Report
from tracker.views.upshot import upshot_of

Wish = Literal["again", "benny", "retry", "undo", "hurt", "heal", "afflict"]


class CastResult(News[Wish]):
    """`wishes` are those that the card offers. The players' window offers none."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "wish('again')", "Cast again"),
        Binding("b", "wish('benny')", "Benny"),
        Binding("u", "wish('undo')", "Undo"),
        Binding("d", "wish('hurt')", "Damage"),
        Binding("h", "wish('heal')", "Heal"),
        Binding("e", "wish('afflict')", "Effect"),
        Binding("r", "wish('retry')", "Take back and roll again"),
        Binding("tab", "turn", show=False),
    ]

    def __init__(self, report: Report, wishes: Collection[str] = ()) -> None:
        super().__init__(report.title, self._draw, f"card {upshot_of(report).weight}")
        self.report = report
        self.wishes = wishes
        self.shows_dice = False

    def on_mount(self) -> None:
        self._label()

    def _label(self) -> None:
        self.box.border_subtitle = "Tab: the card" if self.shows_dice else "Tab: the dice"

    def _draw(self, width: int) -> list[Text]:
        if self.shows_dice:
            return reports.lines(self.report.lines, self.report.who, width)
        lines = card.card(self.report, width)
        if self.report.seat and cell_len(self.report.title) > width - 2:  # the border cuts off the fields that it names
            return [*wrapped(self.report.title, width, style="muted"), *lines]
        return lines

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "wish":
            return parameters[0] in self.wishes
        return super().check_action(action, parameters)

    def on_click(self) -> None:
        self.action_turn()

    def action_turn(self) -> None:
        self.shows_dice = not self.shows_dice
        self.text.top = 0
        self.text.show(self._draw)
        self._label()
        self.call_after_refresh(self.refresh_bindings)

    def action_wish(self, wish: Wish) -> None:
        self.finish(wish)


class PassingCard(CastResult):
    """The card of a cast from another screen. Nobody here asked for it, so the next step takes it down."""
