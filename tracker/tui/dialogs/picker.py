"""Choosing one of a list: by typing part of it, by the arrows, or by a click."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import ClassVar

from msgspec.structs import asdict
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tracker.actions.guides.offers import Offer
from tracker.tui.dialogs.dialog import Dialog, Result
from tracker.tui.layout import wrapped
from tracker.tui.widgets.finder import AnswerFinder, Finder, Option
from tracker.tui.widgets.panel import Caption, Drawing, Panel

Y_OR_N = "Type y or n, and Enter"
_IN_TURN = "Darts and rays go to the names in turn. For more on one, name them twice."


class Picker(Dialog[Result]):
    AUTO_FOCUS = "Entry"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "choose", "Choose")]

    def __init__(
        self,
        title: str,
        options: Sequence[Option[Result]],
        about: str | Drawing = "",
        cursor: int = 0,
        other: Callable[[str], Option[Result]] | None = None,
    ) -> None:
        """`about` stands above the list. `other` makes one more option of whatever is typed."""
        super().__init__(title)
        self.set_class(bool(about), "with-about")
        drawing = about if callable(about) else partial(wrapped, about)
        self.about = Panel(drawing, classes="about")
        self.about.can_focus = False
        self.about.display = bool(about)
        self.finder: Finder[Result] = Finder()
        self.finder.other_is_usual = other is not None
        self.finder.offer(options, cursor, other)

    def contents(self) -> ComposeResult:
        yield from (self.about, self.finder)

    def on_menu_chosen(self) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        if self.finder.chosen:
            self.finish(self.finder.chosen.value)


class SearchPicker(Picker[Result]):
    """Its options are whatever `search` gives for the words that are typed."""

    def __init__(self, title: str, hint: str, search: Callable[[str], Sequence[Option[Result]]]) -> None:
        super().__init__(title, search(""))
        self.finder.entry.placeholder = hint
        self.finder.search = search


class NamesPicker(Dialog[str]):
    """Returns one name or several, with commas between. A name that is not on the roster must be chosen as such."""

    AUTO_FOCUS = "Entry"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "choose", "Choose")]

    def __init__(
        self, title: str, options: Sequence[Option[str]], cursor: int = 0, strangers: bool = True, repeats: bool = False
    ) -> None:
        super().__init__(title)
        self.finder = AnswerFinder()
        self.finder.repeats = repeats
        self.finder.offer_names(options, many=True, cursor=cursor)
        if not strangers:
            self.finder.other = None

    def contents(self) -> ComposeResult:
        if self.finder.repeats:
            yield Caption(lambda width: wrapped(_IN_TURN, width, style="muted"))
        yield self.finder

    def on_menu_chosen(self) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        if self.finder.answer is not None:
            self.finish(self.finder.answer)


def place_of(value: object, options: Sequence[Option[object]]) -> int:
    """Where the option with that value is, or else 0."""
    return next((index for index, option in enumerate(options) if option.value == value), 0)


def options_for(offers: Iterable[Offer]) -> list[Option[str]]:
    return [Option(**asdict(offer)) for offer in offers]


def yes_or_no(title: str, about: str | Drawing, yes: str, no: str, careful: bool = True) -> Picker[bool]:
    """If `careful`, Enter alone says no."""
    options = [Option(True, f"Yes, {yes}"), Option(False, f"No, {no}")]
    if careful:
        options.reverse()
    picker = Picker(title, options, about)
    picker.finder.entry.placeholder = Y_OR_N
    return picker
