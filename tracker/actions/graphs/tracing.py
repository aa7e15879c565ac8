"""Joining glimpses into curves and bars."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from tracker.actions.graphs.glimpses import Glimpse
from tracker.views.records.graph import Bar, CastMark, Point


class Tracing:
    """Takes glimpses and casts from the latest to the earliest, and keeps only what changes.

    `redated_by` is added to each time, so that the past keeps its distance from today when the date was set.
    `start` is the time of the earliest glimpse.
    """

    def __init__(self, now: int) -> None:
        self.redated_by = 0
        self.start = now
        self._now = now
        self._points: dict[str, list[Point]] = defaultdict(list)
        self._bars: dict[int, list[Bar]] = defaultdict(list)
        self._earliest_ends: dict[int, int] = {}
        self._casts: list[CastMark] = []
        self._next: dict[int, tuple[int, dict[int, Bar]]] = {}  # for each holder, the time and bars of the next glimpse

    def add(self, glimpses: Sequence[Glimpse]) -> None:
        """`glimpses` are in time order, and came before all that were added so far."""
        for glimpse in reversed(glimpses):
            time = glimpse.time + self.redated_by
            self.start = min(self.start, time)
            self._add_points(glimpse, time)
            self._add_bars(glimpse, time)

    def add_earliest_ends(self, times: Mapping[int, int]) -> None:
        """For effects that ran to their last possible moment, by uid. They come before their glimpses."""
        self._earliest_ends |= {uid: time + self.redated_by for uid, time in times.items()}

    def add_cast(self, cast: CastMark) -> None:
        self._casts.append(replace(cast, time=cast.time + self.redated_by))

    def _add_points(self, glimpse: Glimpse, time: int) -> None:
        for key, point in glimpse.points.items():
            points = self._points[key]
            if points and (points[-1].value, points[-1].range) == (point.value, point.range):
                points.pop()
            points.append(replace(point, time=time))

    def _add_bars(self, glimpse: Glimpse, time: int) -> None:
        """A bar is taken from its last glimpse, and it has ended by the next."""
        next_time, next_bars = self._next.get(glimpse.holder, (None, {}))
        self._next[glimpse.holder] = time, glimpse.bars
        for uid, bar in glimpse.bars.items():
            if uid in next_bars or _goes_on_as_another(bar, glimpse.bars, next_bars):
                continue
            if next_time is not None:
                bar = replace(bar, start=bar.start + self.redated_by, end=next_time)
                if next_time <= self._now:
                    bar = replace(bar, earliest_end=self._earliest_ends.get(uid))
            self._bars[glimpse.holder].append(bar)

    def points(self, key: str) -> tuple[Point, ...]:
        return tuple(reversed(self._points[key]))

    def bars(self, holder: int) -> list[Bar]:
        return sorted(self._bars[holder], key=lambda bar: (bar.start, bar.name))

    def casts(self) -> tuple[CastMark, ...]:
        return tuple(reversed(self._casts))


def _goes_on_as_another(bar: Bar, bars: dict[int, Bar], next_bars: dict[int, Bar]) -> bool:
    """What began only because of a retraction gets another uid each time that its step is played."""
    newcomers = (other for uid, other in next_bars.items() if uid not in bars)
    return any((other.name, other.start) == (bar.name, bar.start) for other in newcomers)
