"""People as a list of targets shows them: with their health, and those who are down or hidden out of the way."""

from collections.abc import Iterable
from contextlib import suppress

from tracker.base.errors import Refused
from tracker.engine.play import first_aid
from tracker.engine.state import Mage, Side
from tracker.rules.spells import SpellDetails
from tracker.views import copies
from tracker.views.guard import offered_to_seats
from tracker.views.health import health_view
from tracker.views.reader import CampaignReader
from tracker.views.records import HealthView, View
from tracker.views.sheets import stat_view


class Person(View, frozen=True):
    """One who `needs_it` is down, and is an ally whom the healing in question would help."""

    uid: int
    name: str
    side: Side
    hidden: bool
    health: HealthView
    needs_it: bool = False

    @property
    def is_out(self) -> bool:
        return self.health.is_down and not self.needs_it

    @property
    def is_likely(self) -> bool:
        """Whether they can be a default target, or one of a group. Anyone else must be picked."""
        return not (self.is_out or self.hidden)


@offered_to_seats
def by_name(reader: CampaignReader) -> dict[str, Person]:
    """The roster, as this viewer knows it."""
    return {mage.name: person(reader, mage) for mage in reader.visible.roster()}


def person(reader: CampaignReader, mage: Mage, help_at_hand: SpellDetails | None = None) -> Person:
    """`mage` is as the viewer knows them. `help_at_hand` is what an ally is about to cast."""
    health = _health(reader, mage)
    needs_it = False
    if health.is_down and help_at_hand and help_at_hand.heals and not reader.is_closed(mage):
        needs_it = first_aid.would_help(reader.visible, reader.rules, mage, help_at_hand.cures)
    return Person(mage.uid, mage.name, mage.side, reader.marked_secret(mage.key), health, needs_it)


def _health(reader: CampaignReader, mage: Mage) -> HealthView:
    with suppress(Refused):  # their ruleset's arithmetic may fail
        scope = reader.scope(mage).unchanging()
        stats = [] if reader.is_closed(mage) else [stat_view(scope, key) for key in scope.sheet.rules]
        return health_view(reader, scope, stats)
    return HealthView()


def in_order(people: Iterable[Person]) -> list[Person]:
    """Those who need help first, and last the hidden and then those who are down. Copies stay together."""
    return sorted(copies.together(people), key=lambda each: (each.is_out, each.hidden, not each.needs_it))
