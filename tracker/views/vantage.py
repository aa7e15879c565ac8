"""Who is looking at a campaign, and what of it they may know."""

from functools import cached_property

from tracker.base.errors import NO_SEATS, Refused
from tracker.engine import secrecy
from tracker.engine.state import Campaign, Mage
from tracker.engine.time import dates
from tracker.library.ruleset_files import Library
from tracker.rules.schema import Ruleset
from tracker.store.save import Save
from tracker.views.records import Moment


class Vantage:
    """One viewer's place before one save.

    `player_view` is None for the campaign's own default, which is the player view in solo play. A wizard's campaign
    has no views: whichever is asked for, its one player sees everything.
    `state` is the whole truth, and `visible` what this viewer may know of it. The faces read neither: they get views.
    `seat` is the uid of the mage whose player this is, if any. A seat reads no ruleset but the campaign's own copies.
    """

    def __init__(self, name: str, save: Save, library: Library, player_view: bool | None, seat: int = 0) -> None:
        self.name = name
        self.save = save
        self.library = library
        self.for_players = save.campaign.solo if player_view is None else player_view
        if save.campaign.wizard:
            if seat and player_view:  # only the player's own link asks for no veil
                raise Refused(NO_SEATS)
            self.for_players = False
        self.seat = seat
        self.warnings: list[Refused] = []
        self.rules_read: dict[str, Ruleset] = {}

    @property
    def state(self) -> Campaign:
        return self.save.campaign

    @cached_property
    def visible(self) -> Campaign:
        """The campaign as this viewer may know it, before any change."""
        if self.for_players:
            return secrecy.campaign_seen(self.state, self.seat)
        return self.state

    @property
    def is_solo(self) -> bool:
        return self.state.solo

    @property
    def is_wizard(self) -> bool:
        return self.state.wizard

    @property
    def is_gm(self) -> bool:
        """Whether this viewer sees the secrets, and has players to keep them from."""
        return not (self.for_players or self.is_wizard)

    def require_secrets(self) -> None:
        """Refuses to hide or reveal anything in a campaign that has no secrets."""
        if self.is_wizard:
            raise Refused("A wizard's campaign has no secrets, so nothing in it can be hidden or revealed.")

    @property
    def typed_dice(self) -> bool:
        """Whether real dice are asked for: a seat's own, or else those of anyone who is not among `other_dice`."""
        meta = self.save.meta
        return meta.typed_dice != (self.seat in meta.other_dice)

    @property
    def other_dice(self) -> tuple[int, ...]:
        """The mages whose dice go the other way. A seat's choice holds for every die of its steps, so it has none."""
        if self.seat or self.is_wizard:
            return ()
        return tuple(mage.uid for mage in self.mages() if mage.uid in self.save.meta.other_dice)

    def _knows_of(self, mage: int) -> bool:
        return not (self.for_players and secrecy.is_secret(self.state, str(mage)))

    def mages(self) -> list[Mage]:
        """The true mages, without those whom this viewer may not know of."""
        return [mage for mage in self.state.mages.values() if self._knows_of(mage.uid)]

    def is_closed(self, mage: Mage) -> bool:
        """Whether this viewer may not see the mage's stats and spells."""
        return self.for_players and secrecy.is_closed(self.state, mage.uid)

    def marked_secret(self, *keys: str) -> bool:
        """Whether the GM's view marks this as a secret."""
        return self.is_gm and any(secrecy.is_secret(self.state, key) for key in keys)

    def seconds_until(self, time: int | None) -> int | None:
        if time is None:
            return None
        return time - self.state.now

    def moment(self, time: int) -> Moment:
        return Moment(dates.day_of(time), dates.time_of(time), dates.date_of(time, self.state.calendar))
