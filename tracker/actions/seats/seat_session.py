"""Taking a seat."""

import re
from random import Random

from tracker.actions.campaigns.session import Session
from tracker.base.errors import Refused, SeatIsEmpty
from tracker.store.campaign_directory import CampaignDirectory
from tracker.store.save import Save
from tracker.store.saves_directory import SavesDirectory
from tracker.views.reader import CampaignReader, Ref

_SEAT_ID = re.compile(r"([0-9a-f]{16})-([1-9]\d{0,9})")


class SeatSession(Session):
    """A player at their mage. It follows its campaign through a rename."""

    def __init__(
        self, home: SavesDirectory, campaign_id: str, folder: CampaignDirectory, mage: int, rng: Random | None
    ) -> None:
        super().__init__(home, folder, player_view=True, rng=rng)
        self.seat = mage
        self._campaign_id = campaign_id

    def _stamp(self) -> object:
        """A seat reads only the campaign's copies of rulesets, and has only one view."""
        return self.folder.stamp()

    def reader_of(self, save: Save) -> CampaignReader:
        if self._campaign_id not in ("", save.meta.id):
            self.folder = _folder_with(self.home, self._campaign_id)  # another campaign has taken its name
            raise Refused("The campaign has been renamed. Try that again.")
        reader = CampaignReader(self.name, save, self.home.library, self._is_veiled(save), self.seat)
        if self.seat not in reader.visible.mages or reader.seated.retired:
            raise SeatIsEmpty
        return reader

    def _is_veiled(self, save: Save) -> bool:
        return True

    def _follow_a_rename(self) -> None:
        if self.folder.stamp() is None:
            self.folder = _folder_with(self.home, self._campaign_id)


class WizardSession(SeatSession):
    """The player of a wizard's campaign, on their own phone. It ends when the campaign is no longer a wizard's."""

    def reader_of(self, save: Save) -> CampaignReader:
        try:
            return super().reader_of(save)
        except SeatIsEmpty:
            raise SeatIsEmpty("This wizard is no longer in play.") from None

    def _is_veiled(self, save: Save) -> bool:
        if not save.campaign.wizard:
            raise SeatIsEmpty
        return False


def by_name(players: Session, mage: Ref, rng: Random | None) -> SeatSession:
    """`players` is a session in the player view, to which a hidden mage is nobody."""
    reader = players.reader_of(players.folder.read())
    return SeatSession(players.home, reader.save.meta.id, players.folder, reader.mage(mage).uid, rng)


def by_id(home: SavesDirectory, seat_id: str, rng: Random | None) -> SeatSession:
    found = _SEAT_ID.fullmatch(seat_id)
    if not found:
        raise Refused("That is no seat's id. Ask the GM to invite you again.")
    campaign_id, mage = found.groups()
    return SeatSession(home, campaign_id, _folder_with(home, campaign_id), int(mage), rng)


def _folder_with(home: SavesDirectory, campaign_id: str) -> CampaignDirectory:
    folders = [folder for folder in home.campaigns() if campaign_id and folder.campaign_id() == campaign_id]
    if len(folders) > 1:
        raise Refused("There are two copies of this seat's campaign. Ask the GM to put one of them away.")
    if not folders:
        raise SeatIsEmpty
    return folders[0]
