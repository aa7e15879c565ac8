"""The secrets of a campaign's links, which are kept out of its folder: that is shared, synced and backed up."""

import os
from pathlib import Path

import msgspec
from platformdirs import user_state_path

from tracker.actions.campaigns.session import Session
from tracker.base import files
from tracker.base.errors import Refused


class Link(msgspec.Struct, frozen=True):
    """It is live for as long as the save has the same `tag` for its seat."""

    secret: str
    tag: str


class FolderLinks(msgspec.Struct):
    """The links of one folder, by seat, and the `address` at which it was last served."""

    inode: int
    path: str
    address: str = ""
    links: dict[int, Link] = {}


class LinkFile:
    """A copied folder has the id of its original, so the file of an id has a record for each folder."""

    def __init__(self, campaign_id: str) -> None:
        name = os.fsencode(campaign_id).hex()[:64]  # whatever a save calls its id, this is a plain name
        self.path = user_state_path("miscast", appauthor=False) / "links" / f"{name}.json"

    def read(self) -> list[FolderLinks]:
        try:
            return msgspec.json.decode(files.when_free(self.path.read_bytes), type=list[FolderLinks])
        except (FileNotFoundError, ValueError, msgspec.DecodeError):
            return []
        except OSError as error:
            raise Refused(f"Cannot read the links in {self.path}: {error.strerror}. Check its permissions.") from error

    def write(self, records: list[FolderLinks]) -> None:
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.parent.chmod(0o700)
            files.write_atomically(self.path, msgspec.json.encode(records), shared=False, secret=True)
        except OSError as error:
            raise Refused(
                f"Could not keep the links in {self.path.parent}: {error.strerror}. Check that it can be written to."
            ) from error


def own_record(session: Session, records: list[FolderLinks]) -> FolderLinks:
    """The record of the session's folder, which is added to the list if it has none.

    A renamed folder keeps its inode. One that a sync tool has replaced keeps its path, and its inode is nobody's.
    """
    inode = session.folder.path.stat().st_ino
    path = _plain(session.folder.path)
    found = [record for record in records if record.inode == inode]
    if not found:
        taken = {folder.path.stat().st_ino for folder in session.home.campaigns() + session.home.shelf.campaigns()}
        found = [record for record in records if record.path == path and record.inode not in taken]
    if not found:
        found = [FolderLinks(inode, path)]
        records += found
    found[0].inode, found[0].path = inode, path
    return found[0]


def _plain(path: Path) -> str:
    """A path need not be UTF-8, as JSON must."""
    return path.resolve().as_uri()
