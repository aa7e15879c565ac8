"""What one viewer may know of a campaign as it was, or will be, at some other moment."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from tracker.actions.graphs.backdating import Backdated
from tracker.base import limits
from tracker.base.bounds import Bounds
from tracker.base.errors import Refused
from tracker.engine import secrecy
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal import wording
from tracker.engine.journal.events import AnyEvent, CastOdds
from tracker.engine.journal.veil import event_seen
from tracker.engine.state import Campaign, Effect, Mage, Unentered
from tracker.engine.stats import untold
from tracker.views.reader import CampaignReader
from tracker.views.records.graph import Bar, Point
from tracker.views.running_spells import holder_of

WORLD = 0  # stands among the uids of mages, as the holder of the world's timers


class Glimpse(NamedTuple):
    """One mage, or the world, at one moment. `points` are by the key of each stat, and `bars` by uid."""

    time: int
    holder: int
    points: dict[str, Point]
    bars: dict[int, Bar]


def _widened(point: Point, mark: Unentered, entered: int | str | None) -> Point:
    """The point as a band, which allows for a change that is still to be entered."""
    known = point.range or Bounds(point.value, point.value)
    least = greatest = None
    if isinstance(entered, int) and known.least is not None and mark.least > -limits.NUMBER:
        least = known.least + min(0, mark.least - entered)
    if isinstance(entered, int) and known.greatest is not None and mark.most < limits.NUMBER:
        greatest = known.greatest + max(0, mark.most - entered)
    return Point(point.time, None, Bounds(least, greatest))


class Onlooker:
    """Takes glimpses of its `holders`, and of their `stats`.

    It goes by today's names and today's secrets, so revealing a secret unveils its past, as it does in the journal.
    """

    def __init__(self, reader: CampaignReader, holders: Collection[int], stats: Collection[str]) -> None:
        self.reader = reader
        self.holders = set(holders)
        self.stats = stats
        self.backdated = Backdated(reader.rules)

    def glimpses(self, campaign: Campaign, holders: Iterable[int] | None = None) -> list[Glimpse]:
        """Of these holders, or else of all. A mage who is not in the campaign at that moment has none."""
        wanted = self.holders if holders is None else self.holders.intersection(holders)
        if not wanted:
            return []
        seen = self._seen(campaign, wanted)
        found = [
            Glimpse(seen.now, uid, self._points(seen, mage), self._effects(mage)) for uid, mage in seen.mages.items()
        ]
        if WORLD in wanted:
            found.append(Glimpse(seen.now, WORLD, {}, self._timers(seen)))
        return found

    def chance_in(self, events: Iterable[AnyEvent]) -> float | None:
        """The chance of a miscast that a cast's events record."""
        odds = next((event for event in events if isinstance(event, CastOdds)), None)
        if odds and self.reader.for_players:
            odds = event_seen(self.reader.state, odds, self.reader.seat)
        return odds.miscast if odds else None

    def _seen(self, campaign: Campaign, wanted: Collection[int]) -> Campaign:
        today = self.reader.state
        mages = (campaign.mages[uid] for uid in wanted if uid in campaign.mages)
        part = campaign.with_only(self.backdated.given_to(mage, campaign.now) for mage in mages)
        part.world = {uid: entry for uid, entry in campaign.world.items() if not entry.resolved}
        if not self.reader.for_players:
            return part
        part.secret_names, part.solo = today.secret_names, today.solo
        # Only the future has secrets that today lacks.
        part.secrets = campaign.secrets | today.secrets if campaign.secrets else today.secrets
        return replace(secrecy.campaign_seen(part, self.reader.seat), solo=campaign.solo)

    def _points(self, campaign: Campaign, mage: Mage) -> dict[str, Point]:
        if not self.stats:
            return {}
        try:
            sheet = Scope(campaign, self.reader.rules(mage.ruleset), mage).sheet
            readings = {key: sheet.reading(key) for key in sheet.rules if key in self.stats}
        except Refused:
            return {}  # today's ruleset cannot work out the mage as they then were
        points = {
            key: Point(campaign.now, reading.value, reading.range)
            for key, reading in readings.items()
            if not isinstance(reading.value, str)
        }
        for key in mage.unentered.keys() & points.keys():
            points[key] = _widened(points[key], mage.unentered[key], mage.stats.get(key))
        return points

    def _effects(self, mage: Mage) -> dict[int, Bar]:
        """A spell's bar stands for what it holds too, as "Bless" does for "Blessed", unless that is a condition."""
        who = self.reader.state.mages[mage.uid].name
        shown = [effect for effect in mage.own_effects() if effect.rule.condition or not holder_of(mage, effect)]
        return {effect.uid: self._bar(who, effect) for effect in shown}

    def _bar(self, who: str, effect: Effect) -> Bar:
        keys = [effect.key, effect.size_key, *secrecy.keys_behind(self.reader.state, effect.guises)]
        is_secret = self.reader.marked_secret(*keys)
        name, tone = wording.effect_name(effect), wording.effect_tone(effect.rule)
        bar = Bar(who, name, effect.started, effect.ends, tone, is_secret, has_a_cure=bool(effect.rule.remedies))
        today = max(self.reader.state.now, effect.started)
        ending = untold.ending(effect, today)
        if ending is None:
            return bar
        latest = None if ending.latest is None else today + ending.latest
        return replace(bar, earliest_end=today + ending.earliest, end=latest)

    def _timers(self, campaign: Campaign) -> dict[int, Bar]:
        bars = {}
        for entry in campaign.world.values():
            if entry.ends is not None:
                is_secret = self.reader.marked_secret(*secrecy.entry_keys(self.reader.state, entry))
                bars[entry.uid] = Bar("", wording.entry_name(entry), entry.started, entry.ends, secret=is_secret)
        return bars
