"""A user at a campaign."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from random import Random

from msgspec.structs import replace

from tracker.base.errors import NOT_FOR_A_SEAT, Fix, Refused
from tracker.store.backups import LATEST
from tracker.store.campaign_directory import CampaignDirectory
from tracker.store.save import Save
from tracker.store.saves_directory import SavesDirectory as SavesDirectory
from tracker.views.reader import CampaignReader
from tracker.views.records import StepKey


def timestamp() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


class Session:
    """One user's way into a campaign, with all of its truth. A face holds it only inside a `Viewer`.

    `player_view` is None for the campaign's own default. `author` marks the steps that this session makes, and
    `last_step` is the newest of them. `seat` is the uid of the mage whose player this is, if any.
    """

    seat = 0

    def __init__(
        self, home: SavesDirectory, folder: CampaignDirectory, player_view: bool | None, rng: Random | None
    ) -> None:
        self.home = home
        self.folder = folder
        self.player_view = player_view
        self.author = os.urandom(4).hex()
        self.last_step = StepKey()
        self.rng = rng or Random()
        self._reader: CampaignReader | None = None
        self._stamp_when_read: object = None

    @property
    def name(self) -> str:
        return self.folder.name

    def reader(self) -> CampaignReader:
        """The campaign as it is saved now. It is the same reader until the save, a ruleset or the view changes."""
        self._follow_a_rename()
        stamp = self._stamp()
        reader = self._reader
        if reader is None or stamp != self._stamp_when_read:
            reader = self.reader_of(self.folder.current())
            if not self.seat:
                reader.warnings += self._other_versions()
            self._reader = reader
            self._stamp_when_read = stamp
        return reader

    def _follow_a_rename(self) -> None:
        """A session that stays open points `folder` at wherever its campaign is now."""

    def _other_versions(self) -> list[Refused]:
        """A warning of each version of the campaign that the user may prefer to the live one."""
        backups = self.folder.backups
        warnings = []
        for path in backups.ahead_of_the_live_file():
            outlook = f"It stays until you move it out of {backups.path}."
            if path.stem == LATEST:
                outlook = "If you play on, it is kept under another name."
            warnings.append(f"The backup {path.stem} holds steps that this campaign lacks. {outlook}")
        for path in self.folder.conflict_copies():
            warnings.append(
                f"{path.name} looks like a conflict copy from a sync tool. To go on with it, restore it as a backup; "
                f"to go on without it, move it into {backups.path}. Either way, both versions are kept."
            )
        return [Refused(warning, Fix.LIST_BACKUPS) for warning in warnings]

    def _stamp(self) -> object:
        return self.name, self.folder.stamp(), self.home.library.stamp(), self.player_view

    def reader_of(self, save: Save) -> CampaignReader:
        return CampaignReader(self.name, save, self.home.library, self.player_view)

    def is_for_players(self) -> bool:
        """Whether this user is in the player view now. If the campaign cannot be read, whether they asked for it."""
        try:
            return self.reader().for_players
        except Refused:
            return bool(self.player_view)

    def reader_of_another(self, save: Save, for_players: bool) -> CampaignReader:
        """A backup or an export of the campaign. What it says of its own views lifts no veil that is there now."""
        if not for_players:
            return self.reader_of(save)
        veiled = copy(save)
        veiled.campaign = replace(save.campaign, wizard=False)
        return CampaignReader(self.name, veiled, self.home.library, player_view=True)

    @contextmanager
    def changing(self, is_an_action: bool = False) -> Iterator[Save]:
        """A seat can make only a change that `is_an_action`, which is checked against its allowance."""
        if self.seat and not is_an_action:
            raise Refused(NOT_FOR_A_SEAT)
        self._follow_a_rename()
        with self.folder.changing() as save:
            for_players = self.reader_of(save).for_players
            yield save
            require_the_veil(for_players, save)
        self.home.make_private()
        self._reader = None


def require_the_veil(for_players: bool, save: Save) -> None:
    """Refuses a new state that would show the secrets to a user who was in the player view."""
    if for_players and save.campaign.wizard:
        raise Refused("That would make this a wizard's campaign, which shows every secret.", Fix.GM_VIEW)


# Where a user is, for whatever needs no campaign, but follows the rules of one that is open.
Place = Session | SavesDirectory


def home_of(place: Place) -> SavesDirectory:
    if isinstance(place, Session):
        return place.home
    return place


def open_campaign(
    home: SavesDirectory, name: str | None, player_view: bool | None = None, rng: Random | None = None
) -> Session:
    return Session(home, home.campaign(name), player_view, rng)
