"""What any drawing of a graph needs: its rows, its scale, the marks on its axis, and its words."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tracker.base.spans import DAY, HOUR, MINUTE, WEEK
from tracker.base.text import counted
from tracker.engine.time import dates
from tracker.views.records.graph import Bar, Curve, Graph, ReminderMarks

_SHORT_STEPS = (MINUTE, 5 * MINUTE, 10 * MINUTE, 30 * MINUTE, HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR, DAY, 2 * DAY)
NOTHING = "No effect, timer, reminder or cast falls in this time."


class Row(NamedTuple):
    """Bars of one name that do not overlap, oldest first. `note` says when the last will end."""

    name: str
    bars: list[Bar]
    note: str

    @property
    def secret(self) -> bool:
        return self.bars[0].secret

    @property
    def label(self) -> str:
        return marked(self.name, self.secret)


class Section(NamedTuple):
    """The rows of one mage or of the world. In one mage's own graph it has no title."""

    title: str
    rows: list[Row]


def marked(name: str, is_secret: bool) -> str:
    return f"◆ {name}" if is_secret else name


def title(graph: Graph) -> str:
    first, last = date(graph, graph.start), date(graph, graph.end)
    if first == last:
        first, last = f"{first}, {dates.time_of(graph.start)}", dates.time_of(graph.end)
    return f"{graph.mage or 'Everyone'}, {first} to {last}"


def date(graph: Graph, time: int) -> str:
    return dates.date_without_weekday(time, graph.calendar, graph.now)


def _when(graph: Graph, time: int) -> str:
    """A date, or the time of day if it is today."""
    if dates.day_of(time) == dates.day_of(graph.now):
        return dates.time_of(time)
    return date(graph, time)


def sections(graph: Graph) -> list[Section]:
    by_mage: dict[str, list[Bar]] = {}
    for bar in graph.effects:
        by_mage.setdefault(bar.who, []).append(bar)
    found = [Section("" if graph.mage else who, _rows(graph, bars)) for who, bars in by_mage.items()]
    if graph.timers:
        found.append(Section("The world", _rows(graph, graph.timers)))
    return found


def _rows(graph: Graph, bars: Iterable[Bar]) -> list[Row]:
    """What is still to end comes first."""
    lanes: dict[tuple[str, bool], list[list[Bar]]] = {}
    for bar in bars:
        alike = lanes.setdefault((bar.name, bar.secret), [])
        free = next((lane for lane in alike if _ends_by(lane[-1], bar.start)), None)
        if free:
            free.append(bar)
        else:
            alike.append([bar])
    rows = [Row(lane[0].name, lane, _note(graph, lane[-1])) for alike in lanes.values() for lane in alike]
    return sorted(rows, key=lambda row: _ends_by(row.bars[-1], graph.now))


def _ends_by(bar: Bar, time: int) -> bool:
    return bar.end is not None and bar.end <= time


def _note(graph: Graph, bar: Bar) -> str:
    if bar.end is None and bar.earliest_end is not None and bar.earliest_end > graph.now:
        return f"at least until {_when(graph, bar.earliest_end)}"
    if bar.end is None and bar.earliest_end is None and bar.has_a_cure:
        return "until cured"
    if bar.end is None:
        return "no known end"
    if bar.end <= graph.now and bar.earliest_end is not None:
        return f"over by {_when(graph, bar.end)}"
    if bar.end <= graph.now:
        return ""
    if bar.earliest_end is not None and bar.earliest_end <= graph.now:
        return f"ends by {_when(graph, bar.end)}"
    if bar.earliest_end is not None:
        return f"ends {_when(graph, bar.earliest_end)} to {_when(graph, bar.end)}"
    return f"until {_when(graph, bar.end)}"


def reminder_note(graph: Graph, reminder: ReminderMarks) -> str:
    return f"next {_when(graph, reminder.due)}"


def curve_note(graph: Graph, curve: Curve) -> str:
    """Such as "7 today", if today is in the graph."""
    point = curve.at(graph.now) if graph.start <= graph.now <= graph.end else None
    if point is None:
        return ""
    if point.value is not None:
        return f"{point.value} today"
    if point.range:
        return f"{point.range} today"
    return "not known today"


def casts_note(graph: Graph) -> str:
    """Such as "109 casts: 8 miscasts, 5.5 expected"."""
    note = f"{counted(len(graph.casts), 'cast')}: {counted(graph.count('miscast'), 'miscast')}"
    chances = graph.chances
    if not chances:
        return note
    expected = sum(chances)
    note += f", {expected:.2f} expected" if expected < 1 else f", {expected:.1f} expected"
    if len(chances) < len(graph.casts):
        note += f" in the {len(chances)} with known odds"
    return note


def remarks(graph: Graph) -> list[str]:
    """Why the graph tells less than it was asked for."""
    told = [f"{stop.who}'s future stops at {_when(graph, stop.time)}: {stop.why}." for stop in graph.stops]
    if graph.known_since is not None:
        told.append(f"The journal cannot be followed to before {date(graph, graph.known_since)}.")
    return told


def scale(curve: Curve) -> tuple[int, int]:
    """The least and the greatest value to draw. They are the same if the stat is never known to move."""
    values = [value for point in curve.points for value in point.figures]
    return min(values, default=0), max(values, default=0)


def figures_on_scale(graph: Graph, curve: Curve) -> list[int]:
    """The values that are worth a label: today's, and then the least and the greatest."""
    today = curve.at(graph.now)
    if not any(point.figures for point in curve.points):
        return []
    return [*(today.figures if today else ()), *scale(curve)]


def ticks(graph: Graph, most: int) -> list[tuple[int, str]]:
    """Round times within the graph, each with its label."""
    step = next(step for step in _steps() if (graph.end - graph.start) // step <= most)
    first = graph.start + -graph.start % step
    times = range(first, graph.end + 1, step) or [graph.start]
    return [(time, dates.time_of(time) if time % DAY and step < DAY else date(graph, time)) for time in times]


def _steps() -> Iterator[int]:
    yield from _SHORT_STEPS
    weeks = 1
    while True:
        yield weeks * WEEK
        weeks += weeks // 2 or 1
