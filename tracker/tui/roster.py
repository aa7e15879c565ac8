"""The roster's panel: who is listed, in which order, and who is selected."""

from collections.abc import Sequence

from rich.text import Text

from tracker.tui.drawings import roster
from tracker.tui.layout import clickable, wrapped
from tracker.tui.widgets.menu import Menu
from tracker.views import copies
from tracker.views.records import SIDES, MageView


class RosterPanel(Menu):
    """It groups by side. Those who are away take one line in all, unless they are `unfolded`."""

    def __init__(self) -> None:
        super().__init__("Party", choose_on_click=False, id="roster")
        self.listed: list[MageView] = []
        self.unfolded = False
        self._drawn_lines: roster.Drawn = {}

    @property
    def selected(self) -> MageView | None:
        return self.listed[self.cursor] if self.listed else None

    def show_hint(self, text: str) -> None:
        self.listed, self.labels = [], []
        self.show_items(lambda width: [wrapped(text, width, style="muted")], 0)

    def show_mages(self, mages: Sequence[MageView], select: int | None) -> None:
        people = sorted(copies.together(mages), key=lambda mage: SIDES.index(mage.side))
        self.heading = "Party" if all(mage.side == "party" for mage in people) else "Roster"
        is_open = self.unfolded or all(mage.side == "away" for mage in people)
        listed = self.listed = [mage for mage in people if is_open or mage.side != "away"]
        folded_names = ", ".join(mage.name for mage in people[len(listed) :])

        def items(width: int) -> list[list[Text]]:
            table = roster.table(listed, width, self._drawn_lines)
            self.labels = [(start + 2, label) for start, label in table.labels]
            if folded_names:
                fold = Text.assemble(("away  ", "key"), (folded_names, "muted"))
                return [*table.items, [clickable(fold, "mages.fold")]]
            return table.items

        cursor = next((index for index, mage in enumerate(listed) if mage.uid == select), None)
        self.show_items(items, len(listed), cursor)
