"""A graph laid out for a page. Each `x` is a percentage of the width and each `y` is in pixels.

The drawing therefore fits a phone and a sheet of paper alike, and its words keep their size.
"""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from tracker.base.text import opening
from tracker.views.records import graph_parts
from tracker.views.records.graph import Curve, Graph

_AXIS, _HEADING, _SCORE, _GAUGE, _BAR, _GAP = 26, 22, 84, 36, 10, 12  # heights
_TALL_CHARTS = 2  # the rest are drawn low, so that the graph fits a printed page
_FIGURE = 11  # the height of a figure on a scale
_NAME = 24  # the characters that fit beside a note on a phone
_CHARACTER = 2.1  # the width of one on a phone
_SLIVER = 0.6  # the least width of a bar, so that a brief one shows


class Words(NamedTuple):
    x: float
    y: float
    text: str
    kind: str


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    kind: str


class Stroke(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float
    kind: str


class Figure:
    """The shapes of one mage's graph. A shape's `kind` is its class in the style sheet."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.title = graph_parts.title(graph)
        self.words: list[Words] = []
        self.boxes: list[Box] = []
        self.strokes: list[Stroke] = []
        self.height = _AXIS
        self.today = self._x(graph.now)
        self.ticks = self._axis()
        for place, curve in enumerate(graph.telling_curves):
            self._chart(curve, _SCORE if place < _TALL_CHARTS else _GAUGE)
        for section in graph_parts.sections(graph):
            for row in section.rows:
                self._bars(row)
        if graph.casts:
            self._casts()
        self.remarks = graph_parts.remarks(graph)
        self.casts = graph_parts.casts_note(graph) if graph.casts else ""
        self.has_a_band = any("band" in box.kind for box in self.boxes)

    def _x(self, time: int) -> float:
        graph = self._graph
        share = (time - graph.start) / max(graph.end - graph.start, 1)
        return round(100 * min(max(share, 0), 1), 1)

    def _axis(self) -> list[float]:
        """Writes today and the dates that fit beside it. Returns the places of the dates."""
        taken: list[tuple[float, float]] = []
        ticks = []
        for time, label in [(self._graph.now, "today"), *graph_parts.ticks(self._graph, 6)]:
            half = _CHARACTER * len(label) / 2
            x = min(max(self._x(time), half - 5), 100 - half)
            if any(abs(x - other) < half + its_half + 1 for other, its_half in taken):
                continue
            self.words.append(Words(round(x, 1), 12, label, "date" if taken else "date today"))
            if taken:
                ticks.append(self._x(time))
            taken.append((x, half))
        return ticks

    def _heading(self, name: str, note: str, kind: str = "name") -> None:
        baseline = self.height + _HEADING - 8
        self.words += [Words(0, baseline, opening(name, _NAME), kind), Words(100, baseline, note, "aside")]
        self.height += _HEADING

    def _chart(self, curve: Curve, tallest: int) -> None:
        self._heading(curve.label, graph_parts.curve_note(self._graph, curve))
        low, high = graph_parts.scale(curve)
        top, height = self.height + 2, _GAUGE if curve.gauge or high - low < 3 else tallest
        if not curve.moves:
            height = 0

        def y(value: int) -> float:
            return round(top + height * (high - value) / max(high - low, 1), 1)

        corners: list[tuple[float, float]] = []
        for point, until in curve.stretches():
            left, right = self._x(point.time), self._x(until)
            if point.value is not None:
                corners += [(left, y(point.value)), (right, y(point.value))]
                continue
            self._line(corners)
            corners = []
            least, greatest = point.band(low, high)
            self._box(left, right, y(greatest), max(y(least) - y(greatest), 2), "band stat")
        self._line(corners)

        labelled: list[float] = []
        for value in reversed(graph_parts.figures_on_scale(self._graph, curve)):
            if all(abs(y(value) - other) >= _FIGURE for other in labelled):
                labelled.append(y(value))
                self.words.append(Words(0, y(value), str(value), "figure"))
        self.height += height + _GAP

    def _line(self, corners: list[tuple[float, float]]) -> None:
        """All the steps at one `x` are one stroke, so a long history makes no long page."""
        before: tuple[float, float] | None = None
        for x, alike in groupby(corners, key=lambda corner: corner[0]):
            levels = [y for _, y in alike]
            if before:
                self._level(*before, x)
            if min(levels) != max(levels):
                self.strokes.append(Stroke(x, min(levels), x, max(levels), "ahead" if x > self.today else "past"))
            before = x, levels[-1]

    def _level(self, left: float, y: float, right: float) -> None:
        if left < self.today:
            self.strokes.append(Stroke(left, y, min(right, self.today), y, "past"))
        if right > self.today:
            self.strokes.append(Stroke(max(left, self.today), y, right, y, "ahead"))

    def _box(self, left: float, right: float, top: float, height: float, kind: str) -> None:
        if right > left:
            self.boxes.append(Box(left, top, round(right - left, 1), round(height, 1), kind))

    def _bars(self, row: graph_parts.Row) -> None:
        self._heading(row.label, row.note, "name hidden" if row.secret else "name")
        top = self.height - 3
        spans = []
        for bar in row.bars:
            sure_to, right = map(self._x, bar.reach(self._graph.end))
            left = min(self._x(bar.start), 100 - _SLIVER)
            spans.append((left, max(sure_to, left + _SLIVER), right, bar.tone))
        for left, sure_to, right, tone in dict.fromkeys(spans):
            lived_to = sure_to if sure_to <= left + _SLIVER else min(max(self.today, left), sure_to)
            self._box(left, lived_to, top, _BAR, tone)
            self._box(lived_to, sure_to, top, _BAR, f"ahead {tone}")
            self._box(sure_to, right, top, _BAR, f"band {tone}")
        self.height += _BAR

    def _casts(self) -> None:
        self._heading("Casts", "")
        casts = self._graph.casts
        self._mark((cast.time for cast in casts if cast.outcome != "miscast"), "•", "mark")
        self._mark((cast.time for cast in casts if cast.outcome == "miscast"), "✗", "mark harm")
        self.height += _BAR + 2

    def _mark(self, times: Iterable[int], sign: str, kind: str) -> None:
        self.words += [Words(x, self.height + 7, sign, kind) for x in sorted(set(map(self._x, times)))]
