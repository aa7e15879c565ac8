"""What a face holds: a `Home`, at which it opens campaigns, and a `Viewer` for each one that it has opened."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Self

from tracker.actions.campaigns.following import FollowingSession, WatchingSession
from tracker.actions.campaigns.session import Session, open_campaign
from tracker.actions.seats import seat_session
from tracker.library.ruleset_files import Library
from tracker.store.saves_directory import SavesDirectory
from tracker.views.guard import Guard
from tracker.views.guarded_reader import GuardedReader
from tracker.views.reader import CampaignReader
from tracker.views.records import StepKey


class Viewer(Guard[Session]):
    """One user at one campaign: the GM, the players, or one player's seat. A face passes it to `perform`."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, session.seat)
        self._guarded: dict[CampaignReader, GuardedReader] = {}

    def reader(self) -> GuardedReader:
        """The campaign as it is saved now. It is the same reader until the save, a ruleset or the view changes."""
        reader = self._inside.reader()
        guarded = self._guarded.get(reader) or GuardedReader(reader)
        self._guarded = {reader: guarded}
        return guarded

    @property
    def name(self) -> str:
        """The campaign's name."""
        return self._inside.name

    @property
    def is_own_wizard(self) -> bool:
        """Whether this is the link by which the player of a wizard's campaign comes in."""
        return isinstance(self._inside, seat_session.WizardSession)

    @property
    def folder_path(self) -> str:
        """Where the campaign is saved, to tell its owner."""
        self._refuse_a_seat()
        return str(self._inside.folder.path)

    @property
    def last_step(self) -> StepKey:
        """The newest step that this user has made."""
        return self._inside.last_step

    @property
    def player_view(self) -> bool | None:
        """The view that was asked for. None is the campaign's own default."""
        return self._inside.player_view

    @player_view.setter
    def player_view(self, player_view: bool | None) -> None:
        self._refuse_a_seat()
        self._inside.player_view = player_view

    def as_gm(self) -> "Viewer":
        """The same user in the GM's view. This viewer stays in its own."""
        self._refuse_a_seat()
        session = open_campaign(self._inside.home, self.name, player_view=False)
        session.author = self._inside.author
        return Viewer(session)

    def choose(self, options: Sequence[str]) -> str:
        """One of the options, at random."""
        return self._inside.rng.choice(options)

    @property
    def watched_folder(self) -> Path:
        """The folder in which a file watcher hears of each save. It is not to be shown."""
        return self._inside.folder.path

    def save_stamp(self) -> int:
        """A value that changes with every save, by anyone. It does not tell the file's size, which secrets add to."""
        return hash(self._inside.folder.stamp())


class Home(Guard[SavesDirectory]):
    """The saves folder, for its owner. It opens any campaign in any view, so a seat is never given one."""

    @classmethod
    def at(cls, path: Path | None) -> Self:
        """With no path, it is the usual folder."""
        return cls(SavesDirectory(path))

    @property
    def path(self) -> str:
        return str(self._inside.path)

    @property
    def library(self) -> Library:
        return self._inside.library

    @property
    def theme(self) -> str:
        return self._inside.settings().theme

    def remember(self, **settings: str) -> None:
        """Keeps the default `campaign`, or the `theme`, for the next run."""
        self._inside.remember(**settings)

    def open(self, name: str | None, player_view: bool | None = None, rng: Random | None = None) -> Viewer:
        """With no name, it opens the default campaign."""
        return Viewer(open_campaign(self._inside, name, player_view, rng))

    def follow(self, name: str | None, player_view: bool | None = None, rng: Random | None = None) -> Viewer:
        """As `open`, for a face that stays open: the viewer follows its campaign through a rename."""
        return Viewer(FollowingSession(self._inside, name, player_view, rng))

    def watch(self, name: str | None) -> Viewer:
        """As `follow`, for the players' window."""
        return Viewer(WatchingSession(self._inside, name))

    def seat_by_name(self, campaign: str | None, mage: str, rng: Random | None = None) -> Viewer:
        return Viewer(seat_session.by_name(open_campaign(self._inside, campaign, player_view=True), mage, rng))

    def seat_by_id(self, seat_id: str, rng: Random | None = None) -> Viewer:
        """`seat_id` is as in the line that locks a player's SSH key to a seat."""
        return Viewer(seat_session.by_id(self._inside, seat_id, rng))
