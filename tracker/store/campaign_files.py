"""Reading and writing the files in a campaign's folder, which only those who share the campaign may read."""

from pathlib import Path
from urllib.parse import unquote

from tracker.base import files
from tracker.base.errors import Refused, printable
from tracker.store import pages
from tracker.store.damage import BACKUPS, Damaged
from tracker.store.ruleset_copies import RULESETS
from tracker.store.save import Save

LIVE = "campaign.json"
_FOR_GIT = {
    ".gitignore": f".lock\n.writing\n{BACKUPS}/\n",
    # Git would take the mages of one version and the journal of the other, if they are on different lines.
    ".gitattributes": f"{LIVE} -merge\n",
}


class CampaignFiles:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = printable(unquote(path.name))
        self.live = path / LIVE

    def read(self, file: Path | None = None) -> Save:
        """The live file, or another version of it."""
        file = file or self.live
        return self.decoded(self.bytes_of(file), file)

    def decoded(self, data: bytes, file: Path) -> Save:
        return Save.decoded(data, str(file), lambda path: self.bytes_of(self.path / path))

    def conflict_copies(self) -> list[Path]:
        """Other versions of the live file, such as a sync tool leaves when two machines have both changed it."""
        return sorted(path for path in self.path.glob("campaign*.json") if path != self.live)

    def bytes_of(self, path: Path) -> bytes:
        try:
            return files.when_free(path.read_bytes)
        except FileNotFoundError:
            reason = f"{path} is missing"
            copies = self.conflict_copies()
            if path == self.live and copies:
                reason += f", but beside it lies a conflict copy, {copies[0].name}, which is listed with the backups"
            raise Damaged(f"The campaign {self.name}", reason) from None
        except OSError as error:
            raise Refused(f"Cannot read {path}: {error.strerror}. Check its permissions.") from error

    def write(self, path: Path, data: bytes, durable: bool = True) -> None:
        """Writes any file but the live one, for the same accounts as that."""
        for folder in (path.parent.parent, path.parent):
            if not folder.exists():
                folder.mkdir(0o700)
                files.copy_access(self.path, folder)
        files.write_atomically(path, data, like=self.live, durable=durable, secret=True)

    def prepare_for_git(self) -> None:
        for name, text in _FOR_GIT.items():
            if not (self.path / name).exists():
                self.write(self.path / name, text.encode(), durable=False)

    def make_private(self) -> None:
        """Closes a campaign that every account can read, as an older release, git or a copy leaves it."""
        folder_was_open = files.make_private(self.path)
        live_was_open = files.make_private(self.live)
        if not (folder_was_open or live_was_open):
            return
        paths = [*self.conflict_copies(), *(self.path / name for name in (".lock", *_FOR_GIT))]
        for name in (pages.FOLDER, RULESETS, BACKUPS):
            paths += [self.path / name, *(self.path / name).rglob("*")]
        for path in paths:
            if not path.is_symlink():
                files.make_private(path)
