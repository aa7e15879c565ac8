"""The one list of what lies on a mage, what could be given to them, and what would cure them."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType

from tracker.actions.changes.cures import Cure, End
from tracker.actions.guides.by_word import Meant
from tracker.tui.dialogs.picker import SearchPicker
from tracker.tui.widgets.finder import Option
from tracker.views.records import Choice

# A `Choice` is something that the mage bears or keeps running, and "give" asks for all that could be given.
Wanted = Choice | Meant | Cure | End | str


class EffectList(SearchPicker[Wanted]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+x", "end", "End it", priority=True)]

    def __init__(self, title: str, mage: int, search: Callable[[str], Sequence[Option[Wanted]]]) -> None:
        super().__init__(title, "Type to find, give or cure: blind", search)
        self.mage = mage

    @property
    def _borne(self) -> Choice | None:
        chosen = self.finder.chosen
        return chosen.value if chosen and isinstance(chosen.value, Choice) else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "end" or self._borne is not None

    def on_finder_moved(self) -> None:
        self.refresh_bindings()

    def action_end(self) -> None:
        if self._borne:
            self.finish(End(mage=self.mage, effect=self._borne.value))
