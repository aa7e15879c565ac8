"""Taking glimpses while a clock runs.

A stat that the player was not told can move with no event, as the possible lengths of an effect run out. While a
mage has such an effect, they are looked at once a day as well.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from msgspec.structs import replace

from tracker.actions.graphs.glimpses import WORLD, Glimpse, Onlooker
from tracker.base.bounds import Bounds
from tracker.base.spans import DAY
from tracker.engine.state import Campaign, Mage
from tracker.engine.stats import untold
from tracker.views.records.graph import Point

_MOST_LOOKS = 400  # between two events; over a longer time they are further apart than a day
_MOST_TOGETHER = 3  # of more effects that may be over, only none, one, all but one and all are tried


class _Stretch(NamedTuple):
    """A campaign with one mage, to whom nothing happens `until` this time."""

    campaign: Campaign
    until: int


class Follower:
    """A ledger's `on_clock`, from this campaign on.

    An effect of unknown length may end unseen if the follower `looks_ahead`, or if the clock passes its last moment.
    After `until`, `earliest_ends` has the earliest end of each such effect, by its uid.
    """

    def __init__(self, onlooker: Onlooker, campaign: Campaign, looks_ahead: bool = False) -> None:
        self._onlooker = onlooker
        self._looks_ahead = looks_ahead
        self._seen: list[Glimpse | _Stretch] = []
        self._unsettled: Campaign | None = None
        self._ends: dict[int, tuple[int, int | None]] = {}  # the earliest and the latest, by each effect's uid
        self.earliest_ends: dict[int, int] = {}
        self.start_from(campaign)

    def start_from(self, campaign: Campaign) -> None:
        self._unsettled = self._if_unsettled(replace(campaign, now=campaign.now + 1))
        self._ends = {}
        self._note_ends(campaign, self._onlooker.holders)

    def __call__(self, campaign: Campaign, mages: set[int]) -> None:
        if mages & self._onlooker.holders:
            self._catch_up(campaign.now)
            self._unsettled = self._if_unsettled(campaign)
            self._note_ends(campaign, mages)
        if self._unsettled is None:
            self._seen += self._onlooker.glimpses(campaign, {WORLD, *mages})

    def until(self, time: int) -> list[Glimpse]:
        """The glimpses since it last started, oldest first."""
        self._catch_up(time)
        self.earliest_ends = {
            uid: earliest
            for uid, (earliest, latest) in self._ends.items()
            if self._looks_ahead or (latest is not None and latest <= time)
        }
        glimpses: list[Glimpse] = []
        for each in self._seen:
            glimpses += self._through(*each) if isinstance(each, _Stretch) else [each]
        self._seen = []
        return glimpses

    def _note_ends(self, campaign: Campaign, mages: set[int]) -> None:
        if not campaign.wizard:
            return
        for uid in mages & campaign.mages.keys():
            for effect in campaign.mages[uid].effects.values():
                ending = None if effect.uid in self._ends else untold.ending(effect, campaign.now)
                if ending:
                    self._ends[effect.uid] = campaign.now + ending.earliest, untold.last_moment(effect)

    def _if_unsettled(self, campaign: Campaign) -> Campaign | None:
        """A copy with only the mage whose stats are drawn, if any of their effects is unknown or was entered late."""
        if not self._onlooker.stats:
            return None
        (uid,) = self._onlooker.holders
        mage = campaign.mages.get(uid)
        if mage is None:
            return None
        is_backdated = any(time >= campaign.now for time in self._onlooker.backdated.times(uid))
        if not (is_backdated or any(effect.untold for effect in mage.effects.values())):
            return None
        return campaign.with_only([mage]).clone()

    def _catch_up(self, until: int) -> None:
        campaign, self._unsettled = self._unsettled, None
        if campaign and campaign.now <= until:
            self._seen.append(_Stretch(campaign, until))

    def _through(self, campaign: Campaign, until: int) -> Iterator[Glimpse]:
        (mage,) = campaign.mages.values()
        step = DAY * (1 + (until - campaign.now) // (DAY * _MOST_LOOKS))
        times = {campaign.now}
        for effect in mage.effects.values():
            if effect.untold:
                times.update(range(campaign.now + (effect.started - campaign.now) % DAY, until, step))
        turns = [*self.earliest_ends.values(), *self._onlooker.backdated.times(mage.uid)]
        times.update(time for time in turns if campaign.now < time < until)
        starts = sorted(times)
        for first, following in zip(starts, [*starts[1:], until], strict=True):
            yield self._over(campaign, mage, first, max(first, following - 1))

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
            if self.earliest_ends.get(uid, time + 1) <= time and (effect.rule.stats or effect.rule.halves)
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
