"""The one guard that a server holds. It turns a link's secret into a seat or the players' window, and no more."""

import hmac
from pathlib import Path
from typing import NamedTuple

from tracker.actions.campaigns.following import FollowingSession, WatchingSession
from tracker.actions.campaigns.session import Session
from tracker.actions.campaigns.viewer import Viewer
from tracker.actions.seats.link_file import LinkFile, own_record
from tracker.actions.seats.seat_session import SeatSession, WizardSession
from tracker.base.errors import Refused
from tracker.store.campaign_directory import CampaignDirectory, Stamp
from tracker.store.records import WINDOW
from tracker.store.save import Save
from tracker.views.guard import Guard, offered


class Guest(NamedTuple):
    """Whom a link lets in. `name` is empty for the window, and while a seat's mage is out of play."""

    viewer: Viewer
    name: str


class _SharedFolder(CampaignDirectory):
    """Reads each save once for all the seats that look at it."""

    _latest: tuple[Stamp, Save] | None = None

    def current(self) -> Save:
        stamp = self.stamp()
        if self._latest is None or self._latest[0] != stamp:
            self._latest = stamp, super().current()
        return self._latest[1]


class _Hall(FollowingSession):
    """A served campaign, with a session for each link that has been used."""

    def __init__(self, served: Session) -> None:
        super().__init__(served.home, served.name, player_view=None, rng=None)
        self._id = self.reader().save.meta.id
        self.links = LinkFile(self._id)
        self._sessions: dict[int, tuple[str, Session, Viewer]] = {}

    def admit(self, secret: str) -> Guest | None:
        if self._is_put_away():
            return None
        self._follow_a_rename()
        if not self.folder.path.exists():
            return None
        if not isinstance(self.folder, _SharedFolder):
            self.folder = _SharedFolder(self.folder.path)
        save = self.folder.current()
        meta = save.meta
        if meta.id != self._id:
            return None
        for seat, link in own_record(self, self.links.read()).links.items():
            if _is_same(secret, link.secret) and link.tag == meta.link_tags.get(seat):
                return self._guest(seat, link.tag, save.campaign.wizard)
        return None

    def _is_put_away(self) -> bool:
        """If so, whatever has taken its name is not followed in its place."""
        if self._inode_at_its_path() == self._inode:
            return False
        return any(folder.path.stat().st_ino == self._inode for folder in self.home.shelf.campaigns())

    def _guest(self, seat: int, tag: str, is_wizard: bool) -> Guest:
        if seat not in self._sessions or self._sessions[seat][0] != tag:
            session = self._new_session(seat, is_wizard)
            self._sessions[seat] = tag, session, Viewer(session)
        _, session, viewer = self._sessions[seat]
        if seat == WINDOW:
            # It takes edited rulesets into the save that it has read, so it shares none with the seats.
            session.folder = CampaignDirectory(self.folder.path)
            return Guest(viewer, "")
        session.folder = self.folder
        try:
            return Guest(viewer, session.reader().seated.name)
        except Refused:
            return Guest(viewer, "")

    def _new_session(self, seat: int, is_wizard: bool) -> Session:
        if seat == WINDOW:
            return WatchingSession(self.home, self.name)
        if is_wizard:
            return WizardSession(self.home, self._id, self.folder, seat, rng=None)
        return SeatSession(self.home, self._id, self.folder, seat, rng=None)


class Door(Guard[_Hall]):
    """`admit` and the viewers that it gives share what they read, so they are all for one thread."""

    def may_open(self, secret: str) -> bool:
        """False for a secret that was never given out. It reads no save, so a flood of those costs little."""
        try:
            records = self._inside.links.read()
        except Refused:
            return False
        return any(_is_same(secret, link.secret) for record in records for link in record.links.values())

    def admit(self, secret: str) -> Guest | None:
        """None unless the link is live now. It raises `Refused` while the campaign cannot be read."""
        try:
            return self._inside.admit(secret)
        except OSError as error:  # such as a folder that is renamed at this very moment
            raise Refused("The campaign cannot be read just now.") from error

    def watched_folder(self) -> Path:
        return self._inside.folder.path

    def save_stamp(self) -> int:
        """A value that changes with every save and every rename."""
        folder = self._inside.folder
        return hash((folder.path, folder.stamp()))


@offered
def door_to(session: Session) -> Door:
    return Door(_Hall(session))


def _is_same(given: str, secret: str) -> bool:
    return given.isascii() and hmac.compare_digest(given, secret)
