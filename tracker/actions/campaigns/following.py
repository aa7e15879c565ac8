"""A session that stays open while other logins come and go."""

from random import Random
from typing import NoReturn

from tracker.actions.campaigns.session import Session
from tracker.base.errors import NO_SEATS, Refused
from tracker.store.save import Save
from tracker.store.saves_directory import SavesDirectory
from tracker.views.reader import CampaignReader


class FollowingSession(Session):
    """It follows its campaign through a rename, also where another campaign has taken the old name.

    A screen that is turned to the players stops following a campaign that someone else makes a wizard's.
    """

    def __init__(self, home: SavesDirectory, name: str | None, player_view: bool | None, rng: Random | None) -> None:
        super().__init__(home, home.campaign(name), player_view, rng)
        self._campaign_id = ""
        self._was_veiled = False
        self._inode = self._inode_at_its_path()

    def reader(self) -> CampaignReader:
        reader = super().reader()
        if self._was_veiled and self.player_view and reader.is_wizard:
            raise Refused(f"{self.name} is now a wizard's campaign, which shows every secret. Open it again to go on.")
        self._was_veiled = reader.for_players
        self._campaign_id = reader.save.meta.id
        return reader

    def _inode_at_its_path(self) -> int | None:
        try:
            return self.folder.path.stat().st_ino
        except OSError:
            return None

    def _follow_a_rename(self) -> None:
        """A renamed folder keeps its inode, which tells it from a copy. A new one may reuse that, but not the id."""
        inode = self._inode_at_its_path()
        if inode == self._inode:
            return
        for folder in self.home.campaigns():
            if folder.path.stat().st_ino == self._inode and folder.campaign_id() == self._campaign_id:
                self.folder = folder
                return
        if inode is not None:
            self._inode = inode  # a sync tool or a checkout has put a new folder in its place


class WatchingSession(FollowingSession):
    """The players' window. It stops following a campaign that becomes a wizard's, since that would show everything."""

    def __init__(self, home: SavesDirectory, name: str | None) -> None:
        super().__init__(home, name, player_view=True, rng=None)

    def reader_of(self, save: Save) -> CampaignReader:
        if save.campaign.wizard:
            raise Refused(NO_SEATS)
        return super().reader_of(save)

    def changing(self, is_an_action: bool = False) -> NoReturn:
        raise Refused("The players' window can change nothing.")
