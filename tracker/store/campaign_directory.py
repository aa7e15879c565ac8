"""A campaign's folder. Reading needs no lock and writes nothing; a change is lock, read, apply, commit."""

import contextlib
import errno
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from tracker.base import files, progress
from tracker.base.errors import Fix, Refused
from tracker.store.backups import REPLACED, Backups
from tracker.store.campaign_files import CampaignFiles
from tracker.store.records import FORMAT
from tracker.store.save import Save

_LOCK_SECONDS = 30
_NO_LOCKS = (errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP, errno.ENOTSUP, errno.EINVAL)
_NO_ROOM = (errno.ENOSPC, errno.EFBIG, getattr(errno, "EDQUOT", None))

Stamp = tuple[int, int, int] | None


class Restored(NamedTuple):
    """`replaced` names the backup of what was live before, if anything was."""

    save: Save
    replaced: str


class CampaignDirectory(CampaignFiles):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.backups = Backups(self)
        self._committed: Save | None = None
        self._committed_stamp: Stamp = None

    def stamp(self) -> Stamp:
        """Differs after every commit, by anyone."""
        try:
            status = self.live.stat()
        except OSError:
            return None
        return status.st_ino, status.st_mtime_ns, status.st_size

    def campaign_id(self) -> str:
        """Empty if the live file cannot be read."""
        try:
            return self.read().meta.id
        except Refused:
            return ""

    def current(self) -> Save:
        """The live file, only to look at. If it is still what was last committed here, it is not read again."""
        save = self._committed
        self._committed = None
        if save is None or self._committed_stamp is None or self._committed_stamp != self.stamp():
            return self.read()
        save.campaign = save.campaign.clone()  # so that it is exactly as it would be read
        return save

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        try:
            with self._lock():
                yield
        except OSError as error:
            raise cannot_save(self.path, error) from error

    def _lock(self) -> contextlib.AbstractContextManager[object]:
        from filelock import FileLock, Timeout  # slow to import, and readers need none

        # Whoever may write in the folder may take the lock, whoever took it first.
        path = self.path / ".lock"
        mode = self.path.stat().st_mode & 0o666 | 0o600
        with contextlib.suppress(OSError):
            path.touch(mode, exist_ok=False)
            files.copy_access(self.path, path, mode)
        try:
            # The fallback would take that file, which stays, for a lock that somebody holds.
            return FileLock(path, fallback_to_soft=False).acquire(timeout=_LOCK_SECONDS, poll_interval=0.005)
        except Timeout:
            raise Refused(
                f"Another program has held {self.name} for {_LOCK_SECONDS} seconds. Nothing changed; try again."
            ) from None
        except OSError as error:
            if error.errno not in _NO_LOCKS:
                raise
            raise Refused(
                f"Could not save in {self.path}: its file system cannot lock files ({error.strerror}). "
                "Nothing changed. Move the saves to a local disk, or mount this one with locking (flock)."
            ) from error

    @contextlib.contextmanager
    def changing(self) -> Iterator[Save]:
        """Commits the save if the block ends normally, and otherwise leaves the campaign as it was."""
        with self.locked():
            save = self.read()
            yield save
            if save.format_read < FORMAT:
                self.backups.keep_old_format(save.format_read)
                self.prepare_for_git()
            self.commit(save)
            self._committed_stamp = self.stamp()
            self._committed = save

    def commit(self, save: Save) -> None:
        """Pages and ruleset copies go first: until the live file names them, nothing reads them."""
        self.make_private()
        new_files = save.prepare_commit()
        for path, content in progress.through(new_files.items(), "Saving"):
            self.write(self.path / path, content)
        before = b""
        with contextlib.suppress(FileNotFoundError):
            before = self.live.read_bytes()
        after = save.db.storage.commit(self.live)
        # The action is safe by now, so a backup that cannot be written must not make it look undone.
        with contextlib.suppress(OSError, Refused):
            self.backups.follow_a_commit(before, after, new_files)
            self.backups.mend_some(save.journal.pages, turn=save.meta.entries)

    def keep_what_is_replaced(self) -> str:
        """Makes a lasting backup of the live file, and returns its name."""
        kept = self.backups.free_path(REPLACED)
        self.write(kept, self.live.read_bytes())
        return kept.stem

    def restore(self, backup: Path, check: Callable[[Save], None]) -> Restored:
        """Makes a backup or a conflict copy the live file, and keeps the one that it replaces. `check` may refuse."""
        with self.locked():
            try:
                save = self.read(backup)
            except Refused as refusal:
                raise Refused(f"The backup {backup.stem} cannot be read either.", Fix.LIST_BACKUPS) from refusal
            check(save)
            replaced = ""
            live = None
            if self.live.exists():
                replaced = self.keep_what_is_replaced()
                with contextlib.suppress(Refused):
                    live = self.read()
            save.take_over_from(live)
            save.meta.restored_at = save.meta.entries
            self.prepare_for_git()
            self.commit(save)
            with contextlib.suppress(OSError, Refused):
                self.backups.mend_all(save.journal.pages)
                if backup in self.conflict_copies():
                    backup.rename(self.backups.free_path("conflict"))
        return Restored(save, replaced)


def cannot_save(path: Path, error: OSError) -> Refused:
    failed = Path(error.filename or path)
    # What could not be made is not there, so its folder is at fault.
    obstacle = next((each for each in (failed, *failed.parents) if os.path.lexists(each)), path)
    named = "the folder" if obstacle == path else obstacle
    fix = f"Check that {named} can be written to"
    if error.errno in _NO_ROOM:
        fix = "Free some space"
    return Refused(f"Could not save in {path}: {error.strerror}. Nothing changed. {fix}, then try again.")
