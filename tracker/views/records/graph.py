"""What has happened and what is coming, on one time axis. Every time is in seconds since 00:00 on day 1."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from tracker.base.bounds import Bounds
from tracker.engine.journal.events import Tone
from tracker.engine.state import Calendar
from tracker.views.records.common import View


class Point(View, frozen=True, gc=False):
    """A stat from this time on. If the viewer does not know its `value`, they may know its `range`."""

    time: int
    value: int | None
    range: Bounds | None = None

    @property
    def figures(self) -> list[int]:
        """Its value, or else those ends of its range that are known."""
        if self.range:
            return [end for end in (self.range.least, self.range.greatest) if end is not None]
        return [] if self.value is None else [self.value]

    def band(self, low: int, high: int) -> tuple[int, int]:
        """The least and the greatest that an unknown value may be, on a scale from `low` to `high`."""
        if self.range and self.range.least is not None:
            low = self.range.least
        if self.range and self.range.greatest is not None:
            high = self.range.greatest
        return low, high


class Curve(View, frozen=True):
    """One stat: a point for the start and one for each change. Nothing is known of it past its `end`.

    A `gauge` goes up and down in ordinary play, as a pool does. One that `follows` others only repeats their moves.
    """

    key: str
    label: str
    gauge: bool
    points: tuple[Point, ...]
    end: int
    follows: bool = False

    @property
    def moves(self) -> bool:
        return len(self.points) > 1 or any(point.value is None for point in self.points)

    def stretches(self) -> Iterator[tuple[Point, int]]:
        """Each point, with the time until which it holds."""
        ends = [point.time for point in self.points[1:]]
        return zip(self.points, [*ends, self.end], strict=False)

    def within(self, start: int, end: int) -> Self:
        end = min(end, self.end)
        if end < start:
            return replace(self, points=(), end=end)
        earlier = [point for point in self.points if point.time < start]
        points = [point for point in self.points if start <= point.time <= end]
        if earlier:
            points.insert(0, replace(earlier[-1], time=start))
        return replace(self, points=tuple(points), end=end)

    def at(self, time: int) -> Point | None:
        passed = bisect_right(self.points, time, key=lambda point: point.time)
        if not passed or time > self.end:
            return None
        return self.points[passed - 1]


class Bar(View, frozen=True, gc=False):
    """An effect on the mage `who`, or a timer in the world. Its `end` is None if the viewer knows of none.

    One of an unknown length is sure to last to its `earliest_end`, and its `end` is then the latest.
    """

    who: str
    name: str
    start: int
    end: int | None
    tone: Tone = "plain"
    secret: bool = False
    earliest_end: int | None = None
    has_a_cure: bool = False

    def reach(self, limit: int) -> tuple[int, int]:
        """The time to which it surely lasts, and that to which it may. With no known end, it runs to the `limit`."""
        end = limit if self.end is None else self.end
        if self.earliest_end is None:
            return end, end
        return self.earliest_end, end

    def overlaps(self, start: int, end: int) -> bool:
        return self.start <= end and (self.end is None or self.end >= start)


class CastMark(View, frozen=True, gc=False):
    """`chance` is that of a miscast, as the viewer knew it; or None if it was not recorded."""

    time: int
    outcome: str
    chance: float | None


class ReminderMarks(View, frozen=True):
    """The `times` at which a reminder falls due within the graph. It is next `due` perhaps only after those."""

    text: str
    due: int
    times: tuple[int, ...]
    secret: bool


class Stop(View, frozen=True):
    """The future of the mage `who` cannot be told past this time."""

    who: str
    time: int
    why: str


class Graph(View, frozen=True):
    """One mage's graph; or, with no `mage`, everyone's effects, the world's timers and the reminders.

    The journal cannot be followed to before `known_since`, if that is not None.
    """

    mage: str
    start: int
    now: int
    end: int
    calendar: Calendar | None
    curves: tuple[Curve, ...]
    effects: tuple[Bar, ...]
    timers: tuple[Bar, ...]
    reminders: tuple[ReminderMarks, ...]
    casts: tuple[CastMark, ...]
    stops: tuple[Stop, ...]
    known_since: int | None

    def within(self, start: int, end: int) -> Self:
        """The part of it between two times."""
        reminders = [
            replace(each, times=tuple(time for time in each.times if start <= time <= end)) for each in self.reminders
        ]
        return replace(
            self,
            start=start,
            end=end,
            curves=tuple(curve.within(start, end) for curve in self.curves),
            effects=tuple(bar for bar in self.effects if bar.overlaps(start, end)),
            timers=tuple(bar for bar in self.timers if bar.overlaps(start, end)),
            reminders=tuple(reminders),
            casts=tuple(cast for cast in self.casts if start <= cast.time <= end),
            stops=tuple(stop for stop in self.stops if stop.time <= end),
        )

    @property
    def telling_curves(self) -> list[Curve]:
        """The stats that move, with scores before gauges and those still to move first; or else the first stat."""
        moving = [curve for curve in self.curves if curve.moves and not curve.follows]
        moving.sort(key=lambda curve: (curve.gauge, curve.points[-1].time <= self.now))
        return moving or list(self.curves[:1])

    @property
    def is_uneventful(self) -> bool:
        return not (self.effects or self.casts or any(curve.moves for curve in self.curves))

    def count(self, outcome: str) -> int:
        return sum(cast.outcome == outcome for cast in self.casts)

    @property
    def chances(self) -> list[float]:
        """The chance of a miscast, for each cast that has one recorded. Their sum is the number to expect."""
        return [cast.chance for cast in self.casts if cast.chance is not None]
