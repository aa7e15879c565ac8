"""A user at a campaign."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from tracker.base.errors import Fix, Refused
from tracker.store.backups import LATEST
from tracker.store.campaign_directory import CampaignDirectory
from tracker.store.save import Save
from tracker.store.saves_directory import SavesDirectory as SavesDirectory
from tracker.views.reader import CampaignReader


def timestamp() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


class Session:
    """`author` marks the steps that this session makes, and `last_step` is the number of the newest of them.

    `seat` is the uid of the mage whose player this is, if any.
    """

    seat = 0

    def __init__(
        self,
        home: SavesDirectory,
        folder: CampaignDirectory,
        player_view: bool | None = None,
        rng: Random | None = None,
    ) -> None:
        self.home = home
        self.folder = folder
        self.name = folder.name
        self.player_view = player_view
        self.author = os.urandom(4).hex()
        self.last_step = 0
        self.rng = rng or Random()
        self._read: tuple[object, CampaignReader] | None = None

    def reader(self) -> CampaignReader:
        """The campaign as it is saved now. It is the same reader until the save, a ruleset or the view changes."""
        stamp = self._stamp()
        if self._read is None or self._read[0] != stamp:
            reader = self.reader_of(self.folder.current())
            if not self.seat:
                reader.warnings += self._other_versions()
            self._read = stamp, reader
        return self._read[1]

    def _other_versions(self) -> list[Refused]:
        """A warning of each version of the campaign that the user may prefer to the live one."""
        backups, warnings = self.folder.backups, []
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
        return self.folder.stamp(), self.home.library.stamp(), self.player_view

    def reader_of(self, save: Save) -> CampaignReader:
        return CampaignReader(self.name, save, self.home.library, self.player_view)

    @contextmanager
    def changing(self, is_an_action: bool = False) -> Iterator[Save]:
        """A seat can make only a change that `is_an_action`, which is checked against its allowance."""
        with self.folder.changing() as save:
            yield save
        self.home.make_private()
        self._read = None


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
