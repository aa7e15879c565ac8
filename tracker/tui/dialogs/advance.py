"""The prompt for a span of time, which shows what that span will bring."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tracker.actions.campaigns.viewer import Viewer
from tracker.actions.guides import advancing
from tracker.actions.previews import clock
from tracker.base.errors import Refused
from tracker.tui.background import Latest
from tracker.tui.dialogs.dialog import Dialog, complaint
from tracker.tui.drawings import reports
from tracker.tui.layout import wrapped
from tracker.tui.widgets.finder import Finder, Option
from tracker.tui.widgets.panel import Panel
from tracker.views.records import Report

_SPANS = [
    Option("10m", "Ten minutes"),
    Option("1h", "An hour"),
    Option("morning", "Until morning"),
    Option("1d", "A day"),
    Option("1w", "A week"),
    Option("next", "To the next event"),
]


class SpanPrompt(Dialog[tuple[str, bool]]):
    """Returns the span, and whether there is rest in it."""

    AUTO_FOCUS = "Entry"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", "Advance"),
        Binding("tab", "rest", "Rest on/off", key_display="Tab"),
        Binding("pageup", "page(-1)", show=False, priority=True),
        Binding("pagedown", "page(1)", show=False, priority=True),
    ]

    def __init__(self, viewer: Viewer) -> None:
        super().__init__("Let time pass")
        self.viewer = viewer
        self.rest = True
        self.finder: Finder[str] = Finder("3r, 90m, 2 weeks, to 18:00, to day 40")
        self.finder.offer(_SPANS)
        self.preview = Panel(id="preview", classes="spaced")
        self.preview.can_focus = False
        self._previews: Latest[Report] = Latest(self, self._show)

    def contents(self) -> ComposeResult:
        yield from (self.finder, self.preview)

    def on_mount(self) -> None:
        self.on_finder_moved()

    def _span(self) -> str:
        """What is typed, if that is a span; otherwise the usual span that it finds."""
        typed, chosen = self.finder.typed, self.finder.chosen
        try:
            clock.length_to_advance(self.viewer.reader(), typed)
        except Refused:
            if chosen is None:
                raise
            return chosen.value
        return typed

    def on_finder_moved(self) -> None:
        self.finder.menu.display = not self.finder.typed
        self.preview.set_class(not self.finder.typed, "short")
        reader, rest = self.viewer.reader(), self.rest
        try:
            job = partial(clock.preview, reader, self._span(), rest)
        except Refused:
            job = partial(clock.preview, reader, self.finder.typed, rest)
        self._previews.work_out(job)

    def _show(self, report: Report | Refused) -> None:
        if isinstance(report, Refused):
            self.preview.show(complaint(report))
            return
        title = Text.assemble((report.title, "title"), (f": {report.when}", "muted"))
        self.preview.show(lambda width: [*wrapped(title, width), *reports.body(report, width)])

    def on_menu_chosen(self) -> None:
        self.action_submit()

    def action_page(self, direction: int) -> None:
        self.preview.action_page(direction)

    def action_rest(self) -> None:
        self.rest = not self.rest
        self.on_finder_moved()

    def action_submit(self) -> None:
        try:
            span = self._span()
            advancing.route(self.viewer.reader(), span)
        except Refused as refusal:
            self._show(refusal)
        else:
            self.finish((span, self.rest))
