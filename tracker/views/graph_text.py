"""A graph laid out in the cells of a terminal, for the command and the app alike.

The past is heavy and the future light, so that colour is never the only signal.
"""

import textwrap
from collections.abc import Iterable, Sequence
from itertools import groupby
from unicodedata import combining, east_asian_width

from tracker.views.records import graph_parts
from tracker.views.records.graph import Curve, Graph, ReminderMarks
from tracker.views.records.graph_parts import Row

Run = tuple[str, str]  # a text, and the name of its style
Line = list[Run]

AXIS_LINES = 2  # at the top
_LEAST_WIDTH = 30
_LEAST_HEIGHT, _GOOD_HEIGHT, _MOST_HEIGHT = 3, 8, 14  # of a chart
_AIRY = 6  # from this height on, a blank line follows each chart
_WIDE = 72  # from this width on, a row's name and note stand beside its bar
_BLANK: Run = (" ", "plain")
_BAND = "░"
# A piece of a line, by the sides of its cell that it touches: left, right, up and down.
_SIDES = ("lr", "ud", "ld", "lu", "rd", "ru", "lrd", "lru", "lud", "rud", "lrud", "u", "d")
_HEAVY = dict(zip(_SIDES, "━┃┓┛┏┗┳┻┫┣╋╹╻", strict=True))
_LIGHT = dict(zip(_SIDES, "─│┐┘┌└┬┴┤├┼╵╷", strict=True))
_TODAY_CROSSES = {"━": "┿", "─": "┼", " ": "┊"}


def lines(graph: Graph, curves: Sequence[Curve], width: int, height: int) -> list[Line]:
    """The graph with these of its curves, each in at most `height` lines."""
    return _Layout(graph, curves, width).lines(height)


def lines_within(graph: Graph, curves: Sequence[Curve], width: int, room: int) -> list[Line]:
    """With charts as high as that many lines allow. Those after the effects go out of sight before the first shrink."""
    layout = _Layout(graph, curves, width)
    for_the_first = _Layout(graph, curves[: layout.leading], width).height_within(room)
    return layout.lines(max(layout.height_within(room), min(for_the_first, _GOOD_HEIGHT)))


def plain(line: Line) -> str:
    return "".join(text for text, _ in line).rstrip()


def _cells_in(text: str) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text if not combining(letter))


def _fitted(text: str, width: int) -> str:
    """The text in exactly that many cells."""
    if _cells_in(text) > width:
        text = text[:width]
        while text and _cells_in(text) >= width:
            text = text[:-1]
        text += "…"
    return text + " " * (width - _cells_in(text))


def _joined(cells: Iterable[Run]) -> Line:
    return [("".join(text for text, _ in alike), style) for style, alike in groupby(cells, key=lambda cell: cell[1])]


class _Layout:
    """Each line has a margin, then `columns` cells for the time from start to end, and on a wide screen a note."""

    def __init__(self, graph: Graph, curves: Sequence[Curve], width: int) -> None:
        self.graph = graph
        self.curves = curves
        # Only a chart or two come before the effects, so that those are in sight however many stats move.
        self.leading = 1 if any(curve.gauge for curve in curves[1:2]) else 2
        self.width = width = max(width, _LEAST_WIDTH)
        self.is_wide = width >= _WIDE
        self.sections = graph_parts.sections(graph)
        rows = [row for section in self.sections for row in section.rows]
        self.scales = {curve.key: graph_parts.scale(curve) for curve in curves}
        self.margin = max((len(str(value)) + 2 for scale in self.scales.values() for value in scale), default=0)
        notes_width = 0
        if self.is_wide:
            names = ["Casts", *(row.label for row in rows), *map(_text_of, graph.reminders)]
            notes = [row.note for row in rows] + [graph_parts.reminder_note(graph, each) for each in graph.reminders]
            self.margin = max(self.margin, min(max(map(_cells_in, names)) + 2, width // 4))
            notes_width = min(max(map(_cells_in, notes), default=-1) + 1, width // 3)
        self.columns = width - self.margin - notes_width
        self.today = self._column(graph.now) if graph.start <= graph.now <= graph.end else None

    def _heights(self, most: int) -> list[int]:
        """Of each chart. A gauge among scores gets half, and none has more lines than values."""
        has_a_score = not all(curve.gauge for curve in self.curves)
        heights = []
        for curve in self.curves:
            low, high = self.scales[curve.key]
            height = max(most // 2, _LEAST_HEIGHT) if curve.gauge and has_a_score else most
            heights.append(min(height, high - low + 1))
        return heights

    def height_within(self, room: int) -> int:
        """The greatest height for charts at which all fits in that many lines, or else the least."""

        def needed(height: int) -> int:
            gaps = len(self.curves) if height >= _AIRY else 0
            return sum(self._heights(height)) + gaps

        spare = room - len(self.lines(_LEAST_HEIGHT)) + needed(_LEAST_HEIGHT)
        return max([_LEAST_HEIGHT, *(height for height in range(_MOST_HEIGHT + 1) if needed(height) <= spare)])

    def lines(self, height: int) -> list[Line]:
        charts = [self._chart(*each) for each in zip(self.curves, self._heights(height), strict=True)]
        parts = [part for part in (*charts[: self.leading], self._happenings(), *charts[self.leading :]) if part]
        lines = self._axis()
        for part in parts:
            if height >= _AIRY and part is not parts[0]:
                lines.append(self._plotted([], self._blank()))
            lines += part
        if not parts:
            lines += self._words(graph_parts.NOTHING)
        for remark in graph_parts.remarks(self.graph):
            lines += self._words(remark)
        return lines

    def _happenings(self) -> list[Line]:
        lines = []
        for section in self.sections:
            lines += self._heading(section.title)
            for row in section.rows:
                lines += self._bars(row)
        if self.graph.reminders:
            lines += self._heading("Reminders")
        for reminder in self.graph.reminders:
            lines += self._reminder(reminder)
        if self.graph.casts:
            lines += self._casts()
        return lines

    def _column(self, time: int) -> int:
        graph = self.graph
        column = (time - graph.start) * self.columns // max(graph.end - graph.start, 1)
        return max(0, min(column, self.columns - 1))

    def _is_ahead(self, column: int) -> bool:
        if self.today is None:
            return self.graph.start > self.graph.now
        return column > self.today

    def _blank(self) -> list[Run]:
        return [_BLANK] * self.columns

    def _plotted(self, margin: Line, cells: list[Run], note: str = "") -> Line:
        """One line of the plot, with today's mark through it."""
        if self.today is not None and cells[self.today][0] in _TODAY_CROSSES:
            cells[self.today] = _TODAY_CROSSES[cells[self.today][0]], "key"
        line = [*(margin or [(" " * self.margin, "plain")]), *_joined(cells)]
        if note:
            line.append((_fitted(f" {note}", self.width - self.margin - self.columns), "muted"))
        return line

    def _words(self, text: str, indent: int = 0) -> list[Line]:
        return [[(" " * indent + part, "muted")] for part in textwrap.wrap(text, self.width - indent)]

    def _heading(self, title: str, note: str = "") -> list[Line]:
        """With today's mark after it, if there is room."""
        if not title:
            return []
        used = _cells_in(f"{title}  {note}".rstrip())
        if used > self.width:
            return [[(_fitted(f"{title}  {note}", self.width), "title")]]
        line = [(title, "title"), (f"  {note}".rstrip(), "muted")]
        if self.today is not None and used < self.margin + self.today:
            line.append(("┊".rjust(self.margin + self.today + 1 - used), "key"))
        return [line]

    def _axis(self) -> list[Line]:
        """Today and the dates that fit beside it, and under them a rule with a tick for each."""
        widest = max(_cells_in(graph_parts.date(self.graph, time)) for time in (self.graph.start, self.graph.end))
        rule: list[Run] = [("─", "rule")] * self.columns
        labels: dict[int, Run] = {}  # by the cell of the line at which each starts
        if self.today is not None:
            rule[self.today] = ("┼", "key")
            labels[self._centred("today", self.today)] = ("today", "key")
        for time, label in graph_parts.ticks(self.graph, self.columns // (widest + 2)):
            column = self._column(time)
            start = self._centred(label, column)
            taken = [(first, first + _cells_in(text)) for first, (text, _) in labels.items()]
            if all(start > last or start + _cells_in(label) < first for first, last in taken):
                labels[start] = (label, "muted")
                rule[column] = ("┴", "rule")
        words: Line = []
        for start, (label, style) in sorted(labels.items()):
            words.append((" " * (start - sum(_cells_in(text) for text, _ in words)) + label, style))
        return [words, [(" " * self.margin, "plain"), *_joined(rule)]]

    def _centred(self, label: str, column: int) -> int:
        """The cell at which a label starts, to stand over a column as nearly as the line allows."""
        cells = _cells_in(label)
        return max(0, min(self.margin + column - cells // 2, self.width - cells))

    def _chart(self, curve: Curve, height: int) -> list[Line]:
        low, high = self.scales[curve.key]

        def level(value: int) -> int:
            return round((high - value) * (height - 1) / max(high - low, 1))

        grid = [self._blank() for _ in range(height)]
        visits: dict[int, list[int]] = {}  # for each column, the levels that the line takes there, in order
        for point, until in curve.stretches():
            for column in range(self._column(point.time), self._column(until) + 1):
                if point.value is not None:
                    visits.setdefault(column, []).append(level(point.value))
                    continue
                least, greatest = point.band(low, high)
                for row in range(level(greatest), level(least) + 1):
                    grid[row][column] = (_BAND, "pool")
        for column, levels in visits.items():
            pieces = _LIGHT if self._is_ahead(column) else _HEAVY
            for row in range(min(levels), max(levels) + 1):
                grid[row][column] = (pieces[_sides(row, levels)], "pool")

        figures = {level(value): value for value in graph_parts.figures_on_scale(self.graph, curve)}
        rows = [self._plotted(self._figure(figures.get(row)), cells) for row, cells in enumerate(grid)]
        return self._heading(curve.label, graph_parts.curve_note(self.graph, curve)) + rows

    def _figure(self, value: int | None) -> Line:
        if value is None:
            return [("│".rjust(self.margin), "rule")]
        return [(f"{value} ".rjust(self.margin - 1), "muted"), ("┤", "rule")]

    def _row(self, name: str, is_secret: bool, cells: list[Run], note: str) -> list[Line]:
        """On a narrow screen, the name and the note have a line of their own."""
        style = "secret" if is_secret else "plain"
        if self.is_wide:
            return [self._plotted([(f" {_fitted(name, self.margin - 2)} ", style)], cells, note)]
        note = _fitted(note, min(_cells_in(note), self.width * 2 // 3))
        return [
            [(_fitted(name, self.width - _cells_in(note) - 1), style), (f" {note}", "muted")],
            self._plotted([], cells),
        ]

    def _bars(self, row: Row) -> list[Line]:
        graph, cells = self.graph, self._blank()
        for bar in row.bars:
            sure, last = map(self._column, bar.reach(graph.end))
            style = "pool" if bar.tone == "plain" else bar.tone
            for column in range(self._column(bar.start), last + 1):
                if column > sure:
                    cells[column] = (_BAND, style)
                elif self._is_ahead(column) or bar.start > graph.now:
                    cells[column] = ("▒", style)
                else:
                    cells[column] = ("█", style)
        return self._row(row.label, row.secret, cells, row.note)

    def _reminder(self, reminder: ReminderMarks) -> list[Line]:
        cells = self._blank()
        for time in reminder.times:
            cells[self._column(time)] = ("●", "key")
        return self._row(_text_of(reminder), reminder.secret, cells, graph_parts.reminder_note(self.graph, reminder))

    def _casts(self) -> list[Line]:
        cells = self._blank()
        for cast in sorted(self.graph.casts, key=lambda cast: cast.outcome == "miscast"):
            cells[self._column(cast.time)] = ("✗", "harm") if cast.outcome == "miscast" else ("·", "label")
        note = graph_parts.casts_note(self.graph)
        if self.is_wide:
            name = [(_fitted("Casts", self.margin), "title")]
            return [self._plotted(name, cells), *self._words(note, indent=self.margin)]
        return [*self._words(note), self._plotted([], cells)]


def _sides(row: int, levels: list[int]) -> str:
    """The sides of its cell that a line touches in this row, if it goes through these levels in one column."""
    touches = {"l": row == levels[0], "r": row == levels[-1], "u": row > min(levels), "d": row < max(levels)}
    return "".join(side for side, is_touched in touches.items() if is_touched)


def _text_of(reminder: ReminderMarks) -> str:
    return graph_parts.marked(" ".join(reminder.text.split()), reminder.secret)
