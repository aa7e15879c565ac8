"""The saves folder: its campaigns, the user's rulesets, and the few settings that outlast a run."""

import contextlib
import os
import re
import shutil
import sys
from pathlib import Path

import msgspec
import platformdirs

from tracker.base import files
from tracker.base.errors import Fix, Refused, quoted, suggestion
from tracker.base.text import clean_name, fold
from tracker.library.ruleset_files import BUNDLED, Library
from tracker.store.campaign_directory import CampaignDirectory, cannot_save
from tracker.store.campaign_files import LIVE
from tracker.store.damage import BACKUPS
from tracker.store.save import Save

# Characters, and the first letters of device names, that some system would not take as plain text in a path.
_UNSAFE = re.compile(r'(?i)[<>:"/\\|?*%~]|^[._-]|\.$|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)).')


class Settings(msgspec.Struct, omit_defaults=True):
    campaign: str = ""
    theme: str = ""


def _default_path() -> Path:
    if os.environ.get("MISCAST_SAVES"):
        return Path(os.environ["MISCAST_SAVES"])
    if (BUNDLED.parent / "pyproject.toml").is_file():
        return BUNDLED.parent / "saves"
    usual = platformdirs.user_data_path("miscast", appauthor=False)
    # Before 4.6, platformdirs ignored XDG_DATA_HOME on macOS. Saves from that time must stay in sight.
    if sys.platform == "darwin" and not usual.exists():
        earlier = Path.home() / "Library/Application Support/miscast"
        if earlier.exists():
            return earlier
    return usual


def _taken(name: str) -> Refused:
    return Refused(f"A campaign called {quoted(name.strip())} exists already. Choose another name.")


class SavesDirectory:
    def __init__(self, path: Path | None = None) -> None:
        self.path = (path or _default_path()).expanduser()
        self.library = Library(Path(os.environ.get("MISCAST_RULESETS") or self.path / "_rulesets").expanduser())
        self._settings = self.path / ".settings.json"

    def campaigns(self) -> list[CampaignDirectory]:
        try:
            paths = [path for path in self.path.iterdir() if not path.name.startswith(".")]
        except FileNotFoundError:
            return []
        except OSError as error:
            raise Refused(f"Cannot read the saves folder {self.path}: {error.strerror}.") from error
        # Unlike Path.exists, lexists takes another user's private folder for no campaign.
        paths = [path for path in paths if os.path.lexists(path / LIVE) or os.path.lexists(path / BACKUPS)]
        return sorted(map(CampaignDirectory, paths), key=lambda folder: fold(folder.name))

    def find(self, name: str) -> CampaignDirectory | None:
        """The campaign of exactly that name, or else the only one that has it in another letter case."""
        alike = [folder for folder in self.campaigns() if fold(folder.name) == fold(name)]
        exact = [folder for folder in alike if folder.name == name.strip()]
        if len(exact or alike) > 1:
            paths = " and ".join(folder.path.name for folder in alike)
            raise Refused(f"{quoted(name)} could mean {paths}. Give the name exactly, or rename one of the folders.")
        return next(iter(exact or alike), None)

    def campaign(self, name: str | None) -> CampaignDirectory:
        """The campaign of that name, or else the default one."""
        name = name or os.environ.get("MISCAST_CAMPAIGN")
        folder = self.find(name or self.settings().campaign)
        if folder:
            return folder
        folders = self.campaigns()
        names = [folder.name for folder in folders]
        if name:
            missing = f"There is no campaign {quoted(name)} in {self.path}.{suggestion(name, names)}"
            raise Refused(missing, None if names else Fix.NEW_CAMPAIGN)
        if len(folders) == 1:
            return folders[0]
        if folders:
            raise Refused(f"There are several campaigns.{suggestion('', names)}", Fix.CHOOSE_CAMPAIGN)
        raise Refused("There is no campaign yet.", Fix.FIRST_CAMPAIGN)

    def create(self, name: str, save: Save) -> CampaignDirectory:
        """Builds the folder under another name, so that a campaign is wholly there or not at all."""
        path = self._free_path(name)
        draft = CampaignDirectory(self.path / f".new-{os.getpid()}")
        try:
            shutil.rmtree(draft.path, ignore_errors=True)
            files.make_folder(self.path)
            draft.path.mkdir(0o700)
            files.share(draft.path)
            draft.prepare_for_git()
            draft.commit(save)
            files.when_free(lambda: draft.path.rename(path))
        except OSError as error:
            shutil.rmtree(draft.path, ignore_errors=True)
            if os.path.lexists(path):
                raise _taken(name) from error
            raise cannot_save(self.path, error) from error
        files.sync_folder(self.path)
        return CampaignDirectory(path)

    def move(self, folder: CampaignDirectory, name: str) -> CampaignDirectory:
        """Gives a campaign, from here or from another saves folder, this name here."""
        path = self._free_path(name, owner=folder)
        with folder.locked():
            pass  # so that no change is half written
        try:
            files.make_folder(self.path)
            files.when_free(lambda: folder.path.rename(path))
        except OSError as error:
            raise cannot_save(self.path, error) from error
        files.sync_folder(self.path)
        return CampaignDirectory(path)

    @property
    def shelf(self) -> "SavesDirectory":
        """Where campaigns are put away."""
        return SavesDirectory(self.path / "_put-away")

    def _free_path(self, name: str, owner: CampaignDirectory | None = None) -> Path:
        name = clean_name(name, "A campaign's name")
        others = [folder for folder in self.campaigns() if owner is None or folder.path != owner.path]
        if any(fold(folder.name) == fold(name) for folder in others):
            raise _taken(name)
        return self.path / _UNSAFE.sub(lambda found: f"%{ord(found[0]):02X}", name)

    def settings(self) -> Settings:
        try:
            return msgspec.json.decode(self._settings.read_bytes(), type=Settings)
        except (OSError, ValueError, msgspec.DecodeError):
            return Settings()

    def remember(self, **changes: str) -> None:
        """A convenience, so a folder that cannot be written to is no reason to stop."""
        settings = self.settings()
        changed = msgspec.structs.replace(settings, **changes)
        if changed != settings:
            with contextlib.suppress(OSError):
                files.make_folder(self.path)
                data = msgspec.json.encode(changed)
                files.write_atomically(self._settings, data, durable=False, shared=False, secret=True)

    def make_private(self) -> None:
        """Closes settings that an older release left open to every account."""
        files.make_private(self._settings)
