"""A campaign's backups. None is overwritten or deleted while it alone holds a step."""

import contextlib
import os
import time
from collections.abc import Mapping
from pathlib import Path

from tracker.base import files
from tracker.base.errors import Refused
from tracker.store.campaign_files import CampaignFiles
from tracker.store.damage import BACKUPS, Damaged
from tracker.store.pages import Pages, is_sound
from tracker.store.save import Save

LATEST, KEPT, REPLACED = "latest", "kept", "replaced"
_DAILY_BACKUPS = 5


class Backups:
    def __init__(self, campaign: CampaignFiles) -> None:
        self.path = campaign.path / BACKUPS
        self._campaign = campaign
        self._latest = self.path / f"{LATEST}.json"

    def by_name(self) -> dict[str, Path]:
        """Every version that can be restored: the latest, any conflict copies, and then the newest of the rest."""
        paths = sorted(self.path.glob("*.json"), key=lambda path: path.lstat().st_mtime, reverse=True)
        paths = sorted([*self._campaign.conflict_copies(), *paths], key=lambda path: path != self._latest)
        named: dict[str, Path] = {}
        for path in paths:
            name = path.stem
            while name in named:  # a sync tool may give a conflict copy a name that it has given before
                name += "-older"
            named[name] = path
        return named

    def ahead_of_the_live_file(self) -> list[Path]:
        """The backups that hold steps which the live file lacks, though no restore has taken them out of it."""
        ahead = []
        for path in (self._latest, *sorted(self.path.glob(f"{KEPT}-*.json"))):
            with contextlib.suppress(Refused):
                # In this order, since another program writes the live file first and its twin after it.
                data = self._campaign.bytes_of(path)
                live = self._campaign.bytes_of(self._campaign.live)
                if data != live and not self._holds(live, self._campaign.decoded(data, path)):
                    ahead.append(path)
        return ahead

    def free_path(self, kind: str) -> Path:
        return self.path / f"{kind}-{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(2).hex()}.json"

    def keep_old_format(self, version: int) -> None:
        """Keeps the live file as the older release wrote it. The pages that it reads are left as they are."""
        data = self._campaign.live.read_bytes()
        backup = self.path / f"format-{version}.json"
        if backup.exists() and backup.read_bytes() != data:
            backup = self.free_path(backup.stem)
        self._campaign.write(backup, data)

    def follow_a_commit(self, before: bytes, after: bytes, new_files: Mapping[str, bytes]) -> None:
        """Keeps a twin of each file, and the state at the start of the last few days of play.

        `before` and `after` are the live file's bytes.
        """
        for path, content in new_files.items():
            self._campaign.write(self.path / path, content, durable=False)
        if self._latest.exists() and self._latest.read_bytes() != before:
            self._keep_if_needed(self._latest)
        today = self.path / time.strftime("%Y-%m-%d.json")
        if self._latest.exists() and not today.exists():
            self._campaign.write(today, self._latest.read_bytes())
            for old in sorted(self.path.glob("[0-9]*.json"))[:-_DAILY_BACKUPS]:
                self._keep_if_needed(old)
                old.unlink(missing_ok=True)
        self._campaign.write(self._latest, after, durable=False)

    def mend_some(self, pages: Pages, turn: int) -> None:
        """Mends torn pages from their twins, and torn twins from their pages.

        So that a save stays quick, it looks at the pages of one index, by `turn`, and reads only those that seem amiss.
        """
        indexes = pages.indexes()
        if not indexes:
            return
        for path in pages.paths_in(indexes[turn % len(indexes)]):
            if _seem_to_differ(f"{self._campaign.path}/{path}", f"{self.path}/{path}"):
                self._mend(pages, path)

    def mend_all(self, pages: Pages) -> None:
        for index in pages.indexes():
            for path in pages.paths_in(index):
                self._mend(pages, path)

    def _mend(self, pages: Pages, path: str) -> None:
        try:
            data = pages.sound_copy(path)
        except Damaged:
            return
        own = self._campaign.path / path
        twin = self.path / path
        if own.exists() and not is_sound(path, own.read_bytes()):
            self._campaign.write(twin.with_suffix(".damaged"), own.read_bytes())
            files.when_free(own.unlink)
        if not own.exists():
            self._campaign.write(own, data)
        self._campaign.write(twin, data, durable=False)

    def _keep_if_needed(self, backup: Path) -> None:
        """Gives a backup a name that is never reused, unless its steps are in a file that stays."""
        staying = [self._campaign.live, *self.path.glob(f"{KEPT}-*.json"), *self.path.glob(f"{REPLACED}-*.json")]
        try:
            save = self._campaign.read(backup)
            if any(self._holds(path.read_bytes(), save) for path in staying):
                return
        except Damaged:
            return
        except Refused:
            pass  # a newer Miscast wrote it, so it may hold anything
        files.when_free(lambda: backup.rename(self.free_path(KEPT)))

    def _holds(self, data: bytes, save: Save) -> bool:
        try:
            return self._campaign.decoded(data, self._campaign.live).journal.holds(save.journal)
        except Refused:
            return False


def _seem_to_differ(own: str, twin: str) -> bool:
    """A twin is written after its file, so a file that is the newer of the two has been touched since."""
    try:
        own_status, twin_status = os.stat(own), os.stat(twin)  # noqa: PTH116 (Path would take twice as long)
    except FileNotFoundError:
        return True
    return own_status.st_size != twin_status.st_size or own_status.st_mtime_ns > twin_status.st_mtime_ns
