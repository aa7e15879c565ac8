"""What all dialogs share: a titled box, a footer, and Escape."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, TypeVar

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical
from textual.content import Content
from textual.renderables.background_screen import BackgroundScreen
from textual.screen import ModalScreen

from tracker.base.errors import Refused
from tracker.base.text import capitalised
from tracker.tui.advice import worded
from tracker.tui.background import Answer, or_refusal, with_progress
from tracker.tui.guard import GuardedScreen, guarded
from tracker.tui.layout import one_line, wrapped
from tracker.tui.themes import painter
from tracker.tui.widgets.keybar import KeyBar
from tracker.tui.widgets.panel import Caption, Drawing, Panel

Result = TypeVar("Result")
_SCROLLING = ("up", "down", "pageup", "pagedown", "home", "end")


def complaint(message: object) -> Drawing:
    text = capitalised(worded(message))
    return lambda width: wrapped(text, width, Text("! ", "harm.strong"), "harm")


@dataclass
class _Faded:
    """What is behind a dialog, in one faint ink. Its own colours, dimmed, would turn harsh among only 256."""

    behind: BackgroundScreen
    ink: Style

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for segment in console.render(self.behind, options):
            yield Segment(segment.text, self.ink, segment.control)


class Dialog(GuardedScreen, ModalScreen[Result | None]):
    CSS_PATH = "dialogs.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "cancel", "Cancel")]

    def __init__(self, title: str, classes: str = "") -> None:
        super().__init__(classes=classes)
        self.heading = title
        self.takes_keys = False
        self.box = Vertical(classes="box")
        self._progress = ""
        self._status = Caption()
        self._status.display = False

    def contents(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        # Textual adds the class for the terminal's width only after a first frame has been laid out without it.
        widths = self.app.HORIZONTAL_BREAKPOINTS or []
        self.add_class(*[name for least, name in widths if least <= self.app.size.width][-1:])
        self.box.border_title = Content(one_line(self.heading))
        # The band blanks the whole width, so that no cut-off words show beside the box.
        with Container(classes="band"), self.box:
            yield from self.contents()
            yield self._status
        yield KeyBar(rows=2)
        self.call_after_refresh(setattr, self, "takes_keys", True)

    def render(self) -> RenderableType:
        behind = super().render()
        if isinstance(behind, BackgroundScreen):
            return _Faded(behind, self.rich_style + painter(self.app.theme).get_style("rule"))
        return behind

    def on_resize(self) -> None:
        """A key to scroll is offered only while there is more than fits."""
        self.call_after_refresh(self.refresh_bindings)

    def say(self, message: object, is_error: bool = False) -> None:
        self._status.display = bool(message)
        if is_error:
            self._status.show(complaint(message))
        elif message:
            self._status.show(lambda width: wrapped(str(message), width, style="key"))

    def show_progress(self, line: str) -> None:
        if line != self._progress:
            self._progress = line
            self.say(line)

    def work(self, job: Callable[[], Answer], then: Callable[[Answer | Refused], None]) -> None:
        """Does a job that may take long, and hands on its answer or its refusal. Keys wait meanwhile."""

        async def run() -> None:
            answer = await or_refusal(with_progress(self, job))
            with guarded(self.app):
                then(answer)
            self.takes_keys = True

        if self.takes_keys:  # two clicks can arrive before the first has begun its work
            self.takes_keys = False
            self.run_worker(run())

    def finish(self, result: Result | None) -> None:
        # Two clicks can arrive before the first has closed the dialog.
        if self.app.screen is self:
            self.dismiss(result)

    def action_cancel(self) -> None:
        self.finish(None)


class News(Dialog[Result]):
    """A dialog that only tells what happened, and so must not swallow the next key."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,enter", "cancel", "Close"),
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", "Scroll", key_display="↑↓"),
        Binding("pageup", "move(-12)", show=False),
        Binding("pagedown", "move(12)", show=False),
    ]

    def __init__(self, title: str, drawing: Drawing, classes: str = "") -> None:
        super().__init__(title, classes)
        self.text = Panel(drawing, classes="fitted")
        self.text.can_focus = False

    def contents(self) -> ComposeResult:
        yield self.text

    def lets_through(self, key: str) -> bool:
        if key in _SCROLLING:
            return not self.text.scrolls
        return key not in self.active_bindings

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "move" or self.text.scrolls

    def action_move(self, by: int) -> None:
        self.text.action_move(by)
