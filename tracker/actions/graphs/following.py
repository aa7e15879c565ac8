"""Taking glimpses while a clock runs.

A stat that the player was not told can move with no event, as the possible lengths of an effect run out. While a
mage has such an effect, they are looked at once a day as well.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from msgspec.structs import replace

from tracker.actions.graphs.glimpses import WORLD, Glimpse, Onlooker
from tracker.base.bounds import Bounds
from tracker.base.spans import DAY
from tracker.engine.state import Campaign, Mage
from tracker.views.records.graph import Point

_MOST_LOOKS = 400  # between two events; over a longer time they are further apart than a day
_MOST_TOGETHER = 3  # of more effects that may be over, only none, one, all but one and all are tried


class Follower:
    """A ledger's `on_clock`, from this campaign on. If it `looks_ahead`, an effect of unknown length may end unseen."""

    def __init__(self, onlooker: Onlooker, campaign: Campaign, looks_ahead: bool = False) -> None:
        self._onlooker = onlooker
        self._glimpses: list[Glimpse] = []
        self._unsettled: Campaign | None = None
        self._earliest_ends: dict[int, int] = {}
        if looks_ahead:
            bars = [each for glimpse in onlooker.glimpses(campaign) for each in glimpse.bars.items()]
            self._earliest_ends = {uid: bar.earliest_end for uid, bar in bars if bar.earliest_end is not None}
        self.start_from(campaign)

    def start_from(self, campaign: Campaign) -> None:
        self._unsettled = self._if_unsettled(replace(campaign, now=campaign.now + 1))

    def __call__(self, campaign: Campaign, mages: set[int]) -> None:
        if mages & self._onlooker.holders:
            self._catch_up(campaign.now)
            self._unsettled = self._if_unsettled(campaign)
        if self._unsettled is None:
            self._glimpses += self._onlooker.glimpses(campaign, {WORLD, *mages})

    def until(self, time: int) -> list[Glimpse]:
        """The glimpses since it last started, oldest first."""
        self._catch_up(time)
        glimpses, self._glimpses = self._glimpses, []
        return glimpses

    def _if_unsettled(self, campaign: Campaign) -> Campaign | None:
        """A copy with only the mage whose stats are drawn, if any of their effects is unknown."""
        if not self._onlooker.stats:
            return None
        (uid,) = self._onlooker.holders
        mage = campaign.mages.get(uid)
        if mage is None or not any(effect.untold for effect in mage.effects.values()):
            return None
        return campaign.with_only([mage]).clone()

    def _catch_up(self, until: int) -> None:
        campaign, self._unsettled = self._unsettled, None
        if campaign is None or campaign.now > until:
            return
        (mage,) = campaign.mages.values()
        step = DAY * (1 + (until - campaign.now) // (DAY * _MOST_LOOKS))
        times = {campaign.now}
        for effect in mage.effects.values():
            if effect.untold:
                times.update(range(campaign.now + (effect.started - campaign.now) % DAY, until, step))
        times.update(time for time in self._earliest_ends.values() if campaign.now < time < until)
        starts = sorted(times)
        for first, following in zip(starts, [*starts[1:], until], strict=True):
            self._glimpses.append(self._over(campaign, mage, first, max(first, following - 1)))

    def _over(self, campaign: Campaign, mage: Mage, first: int, last: int) -> Glimpse:
        """A glimpse whose points hold all that the stats may be from one time to the other."""
        ways = [
            self._onlooker.glimpses(replace(campaign, now=time, mages={mage.uid: each}))[0]
            for time in (first, last)
            for each in self._as_they_may_be(mage, time)
        ]
        points = {key: _hull([way.points[key] for way in ways if key in way.points]) for key in ways[0].points}
        return ways[0]._replace(points=points)

    def _as_they_may_be(self, mage: Mage, time: int) -> Iterator[Mage]:
        """With all their effects, and then without those that may be over."""
        doubtful = [
            uid
            for uid, effect in mage.effects.items()
            if self._earliest_ends.get(uid, time + 1) <= time and (effect.rule.stats or effect.rule.halves)
        ]
        counts: Sequence[int] = range(len(doubtful) + 1)
        if len(doubtful) > _MOST_TOGETHER:
            counts = (0, 1, len(doubtful) - 1, len(doubtful))
        for count in counts:
            for over in combinations(doubtful, count):
                yield replace(mage, effects={uid: each for uid, each in mage.effects.items() if uid not in over})


def _hull(points: Sequence[Point]) -> Point:
    """One point, at the time of the first, that allows for them all."""
    ranges = [point.range or Bounds(point.value, point.value) for point in points]
    least = [each.least for each in ranges if each.least is not None]
    greatest = [each.greatest for each in ranges if each.greatest is not None]
    whole = Bounds(
        min(least) if len(least) == len(ranges) else None, max(greatest) if len(greatest) == len(ranges) else None
    )
    if whole.only is not None:
        return Point(points[0].time, whole.only)
    return Point(points[0].time, None, whole)
