"""The QR code of each seat in turn. It fills the screen, which can therefore be turned to the players."""

from collections.abc import Sequence
from typing import ClassVar, Literal, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.filter import LineFilter

from tracker.actions.seats.links import link
from tracker.base.networks import THIS_MACHINE
from tracker.tui.advice import worded
from tracker.tui.dialogs.dialog import Dialog
from tracker.tui.drawings import links
from tracker.tui.serving import Serving
from tracker.tui.widgets.keybar import KeyBar
from tracker.tui.widgets.panel import Caption
from tracker.tui.window import Window

Deed = Literal["revoke", "tunnel", "stop"]


class Place(NamedTuple):
    """What a link opens: the seat of the mage with that uid, or with none the players' window."""

    mage: int | None
    name: str


_WINDOW = Place(None, "Players' window")


class Wish(NamedTuple):
    """What the GM wants done, and whose code was showing."""

    deed: Deed
    place: Place


class _InkAndPaper(Caption):
    def get_line_filters(self) -> Sequence[LineFilter]:
        """NO_COLOR would take the black and white too, and leave a code light on dark, which not every phone reads."""
        return []


class LinkCodes(Dialog[Wish]):
    """When the player whose code is showing arrives, it goes on to the next who is not there."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "turn(1)", "Next"),
        Binding("right,down,space", "turn(1)", show=False),
        Binding("left,up", "turn(-1)", show=False),
        Binding("tab", "turn(1)", show=False, priority=True),
        Binding("shift+tab", "turn(-1)", show=False, priority=True),
        Binding("c", "copy", "Copy"),
        Binding("r", "wish('revoke')", "Revoke"),
        Binding("t", "wish('tunnel')", "Tunnel"),
        Binding("s", "wish('stop')", "Stop serving"),
        Binding("escape,q", "cancel", "Close"),
    ]

    def __init__(self, window: Window, serving: Serving, start: Place | None, news: str) -> None:
        super().__init__("Invite players", "codes")
        self._window = window
        self._serving = serving
        self._shown = start if start and start in self._places else self._first_absent()
        self._link = self._link_of(self._shown)
        self._was_here = self._is_here(self._shown)
        self._message = Text(news, "key")
        self._page = _InkAndPaper(self._draw, id="code")

    def compose(self) -> ComposeResult:
        yield self._page
        yield KeyBar(rows=2)
        self.call_after_refresh(setattr, self, "takes_keys", True)

    @property
    def _places(self) -> list[Place]:
        party = [mage for mage in self._window.mages if mage.side == "party" and not (mage.hidden or mage.retired)]
        seats = [Place(mage.uid, mage.name) for mage in party]
        if self._window.is_wizards and seats:
            return seats
        return [*seats, _WINDOW]

    def _link_of(self, place: Place) -> str:
        return link(self._window.viewer, place.mage, self._serving.tunnel or self._serving.url)

    def _is_here(self, place: Place) -> bool:
        if place is _WINDOW:
            return self._serving.window_is_open
        return place.name in self._serving.present

    def _advice(self) -> str:
        if self._shown is _WINDOW:
            return "It shows what the players know, and can change nothing."
        if self._serving.tunnel:
            return "It goes through your tunnel."
        if self._serving.host == THIS_MACHINE:
            return "Only this machine can open it, unless you have a tunnel."
        return "The phone must be on the same network as this machine."

    def _draw(self, width: int) -> list[Text]:
        title = f"Scan to play {self._shown.name}"
        if self._shown is _WINDOW:
            title = "Scan to watch"
        words = [Text(title, "title"), self._message or Text(self._advice(), "muted")]
        seats = [links.seat(each.name, each == self._shown, self._is_here(each)) for each in self._places]
        if self.app.no_color:
            for line in (*words, *seats):
                line.style, line.spans = "", []
        return links.invitation(self._link, words, seats, width, self._page.size.height)

    def on_resize(self) -> None:
        """A drawing is kept for its width, and this one depends on the height too."""
        self.call_after_refresh(self._page.show, self._draw)

    def say(self, message: object, is_error: bool = False) -> None:
        self._message = Text(worded(message), "harm" if is_error else "key")
        self._page.show(self._draw)

    def follow_the_campaign(self) -> None:
        if self._window.serving is not self._serving or self._serving.has_ended:
            self.finish(None)
            return
        shown = next((each for each in self._places if each.mage == self._shown.mage), None)
        if shown is None:
            self._show(self._first_absent())
        elif shown is not _WINDOW and self._is_here(shown) and not self._was_here:
            self._show(self._first_absent())
            self.say(f"{shown.name} has joined.")
        else:
            self._shown, self._was_here = shown, self._is_here(shown)
            self._page.show(self._draw)

    def _first_absent(self) -> Place:
        return next((each for each in self._places if not self._is_here(each)), self._places[-1])

    def _show(self, place: Place) -> None:
        self._link = self._link_of(place)
        self._shown = place
        self._was_here = self._is_here(place)
        self._page.show(self._draw)

    def action_turn(self, by: int) -> None:
        self._show(self._places[(self._places.index(self._shown) + by) % len(self._places)])

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._link)
        self.say("The link is on your clipboard, if your terminal allows that.")

    def action_wish(self, deed: Deed) -> None:
        self.finish(Wish(deed, self._shown))
