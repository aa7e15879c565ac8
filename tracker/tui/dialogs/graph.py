"""The graph, on the whole screen."""

from collections.abc import Sequence
from functools import cache, partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from tracker.actions.graphs import query
from tracker.base.errors import Refused
from tracker.base.spans import MINUTE
from tracker.tui.dialogs.dialog import Dialog
from tracker.tui.layout import one_line
from tracker.tui.widgets.panel import Caption, Panel
from tracker.views import graph_text
from tracker.views.guarded_reader import GuardedReader
from tracker.views.records import graph_parts
from tracker.views.records.graph import Graph

_ZOOM = 3  # how many times shorter each step makes the span
_SHORTEST = 5 * MINUTE
_FRAME_AND_KEYS = 4  # lines of the screen


class GraphScreen(Dialog[None]):
    """Opens on the graph of the mage with that `uid`, or with None on everyone's. Tab goes through `mages`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("plus,equals_sign,add", "zoom(1)", "Zoom", key_display="+ -"),
        Binding("minus,subtract", "zoom(-1)", show=False),
        Binding("left", "shift(-1)", show=False),
        Binding("right", "shift(1)", "Earlier, later", key_display="←→"),
        Binding("tab", "turn(1)", "Next mage", priority=True),
        Binding("shift+tab", "turn(-1)", show=False, priority=True),
        Binding("e", "everyone", "Everyone"),
        Binding("e", "one_mage", "One mage"),
        Binding("space", "page", show=False),
        Binding("escape,enter,q,G", "cancel", "Close"),
    ]

    def __init__(
        self, reader: GuardedReader, graph: Graph, mages: Sequence[int], uid: int | None, has_everyone: bool
    ) -> None:
        super().__init__("", "full graph")
        self._reader = reader
        self._mages = mages
        self._uid = uid
        self._has_everyone = has_everyone
        self._axis = Caption()
        self._rows = Panel()
        self._whole = graph
        self._zoom = 0
        self._middle = graph.now

    def contents(self) -> ComposeResult:
        yield self._axis
        yield self._rows

    def on_mount(self) -> None:
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        is_one_mage = bool(self._whole.mage)
        offered = {
            "shift": self._zoom > 0,
            "turn": is_one_mage and len(self._mages) > 1,
            "everyone": is_one_mage and self._has_everyone,
            "one_mage": not is_one_mage and self._uid is not None,
        }
        return offered.get(action, True)

    @property
    def _span(self) -> int:
        return int((self._whole.end - self._whole.start) // _ZOOM**self._zoom)

    def _in_sight(self) -> Graph:
        whole, span = self._whole, self._span
        start = max(whole.start, min(self._middle - span // 2, whole.end - span))
        return whole.within(start, start + span)

    def _draw(self) -> None:
        graph = self._in_sight()
        curves = [curve.within(graph.start, graph.end) for curve in self._whole.telling_curves]
        room = self.app.size.height - _FRAME_AND_KEYS

        @cache
        def lines(width: int) -> list[Text]:
            return [Text.assemble(*line) for line in graph_text.lines_within(graph, curves, width, room)]

        self.box.border_title = Content(one_line(graph_parts.title(graph)))
        self._axis.show(lambda width: lines(width)[: graph_text.AXIS_LINES])
        self._rows.show(lambda width: lines(width)[graph_text.AXIS_LINES :])
        self.refresh_bindings()

    def action_zoom(self, by: int) -> None:
        if self._zoom + by < 0 or (by > 0 and self._span // _ZOOM < _SHORTEST):
            return
        self._zoom += by
        if not self._zoom:
            self._middle = self._whole.now
        self._draw()

    def action_shift(self, by: int) -> None:
        graph = self._in_sight()
        self._middle = (graph.start + graph.end) // 2 + by * self._span // 3
        self._draw()

    def action_page(self) -> None:
        self._rows.action_page(1)

    def action_turn(self, by: int) -> None:
        assert self._uid is not None
        self._uid = self._mages[(self._mages.index(self._uid) + by) % len(self._mages)]
        self.action_one_mage()

    def action_one_mage(self) -> None:
        self.work(partial(query.graph, self._reader, self._uid), self._open)

    def action_everyone(self) -> None:
        self.work(partial(query.graph, self._reader), self._open)

    def _open(self, graph: Graph | Refused) -> None:
        if isinstance(graph, Refused):
            self.say(graph, is_error=True)
            return
        self._whole = graph
        self._rows.top = 0
        self._draw()
