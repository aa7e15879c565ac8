"""What one user has left at a campaign's screen: the view, and the pages that they were writing.

Several accounts may share a campaign's folder, and it is often synced, so these stay in the user's own folder.
"""

import hashlib
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec
from platformdirs import user_state_path

from tracker.actions.campaigns.session import Session
from tracker.base import files
from tracker.views.guard import offered_to_seats


class Page(msgspec.Struct, frozen=True):
    """The `text` of an unsaved note. `command` is the action that would save it, with its `known` parameters."""

    command: str
    known: dict[str, int | str]
    heading: str
    text: str = ""


class Draft:
    """A page and its file. Each has a file of its own, so that two windows do not overwrite each other's."""

    def __init__(self, path: Path, page: Page) -> None:
        self._path = path
        self.page = page

    @property
    def is_kept(self) -> bool:
        return os.path.lexists(self._path)

    def keep(self, text: str) -> None:
        _write(self._path, msgspec.json.encode(msgspec.structs.replace(self.page, text=text)))

    def discard(self) -> None:
        self._path.unlink(missing_ok=True)


@dataclass(frozen=True)
class Desk:
    """A draft may hold secrets, so it is found again only by the same viewer: a seat, the players or the GM."""

    _folder: Path
    _viewer: str

    def view_to_open(self, is_solo: bool) -> bool | None:
        """A session's `player_view`, as the user left it. None is the campaign's own default."""
        left = self._view_left()
        if left == "players" and not is_solo:
            return True
        if left == "gm" and is_solo:
            return False
        return None

    def remember_view(self, is_solo: bool) -> None:
        """Nothing is written for a user who never leaves the campaign's default view."""
        left = self._view_left()
        if not left:
            left = "players" if is_solo else "gm"
        if self._viewer != left:
            _write(self._folder / "view", self._viewer.encode())

    def _view_left(self) -> str:
        try:
            return (self._folder / "view").read_text(encoding="ascii", errors="replace")
        except OSError:
            return ""

    def new_draft(self, page: Page) -> Draft:
        return Draft(self._folder / f"{self._viewer}.{os.urandom(4).hex()}.json", page)

    def drafts(self) -> list[Draft]:
        found = []
        with suppress(OSError):
            for path in sorted(self._folder.glob(f"{self._viewer}.*.json")):
                with suppress(ValueError, msgspec.DecodeError):
                    found.append(Draft(path, msgspec.json.decode(path.read_bytes(), type=Page)))
        return found


@offered_to_seats
def desk_of(session: Session) -> Desk:
    reader = session.reader()
    # A save of format 1 has no id until it is first changed.
    campaign = f"{session.home.path.resolve()}/{reader.save.meta.id or session.name}"
    digest = hashlib.sha256(os.fsencode(campaign)).hexdigest()[:16]
    folder = user_state_path("miscast", appauthor=False) / "desks" / digest
    if session.seat:
        return Desk(folder, f"seat-{session.seat}")
    if reader.for_players:
        return Desk(folder, "players")
    return Desk(folder, "gm")


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    files.write_atomically(path, data, durable=False, shared=False, secret=True)
