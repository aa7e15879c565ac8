"""The ruleset files that are at hand: the bundled ones, and those in the user's folder."""

import contextlib
import re
import zlib
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from msgspec import Struct

from tracker.base import files, limits
from tracker.base.errors import Refused, printable, quoted
from tracker.base.text import find_id, match_id
from tracker.library import checked_files
from tracker.library.packing import is_large
from tracker.rules.schema import FORMAT, Ruleset

_PACKAGE = Path(__file__).resolve().parents[1]
_IN_WHEEL = _PACKAGE / "bundled_rulesets"
BUNDLED = _IN_WHEEL if _IN_WHEEL.is_dir() else _PACKAGE.parent / "rulesets"
_EXAMPLES = BUNDLED / "examples"
CARRIED = "carried"  # the checksum of a ruleset that came inside an import, and has no file here


def is_bundled(path: Path | None) -> bool:
    return path is not None and path.is_relative_to(BUNDLED)


def _listed(folder: Path) -> Sequence[Path]:
    return _bundled_in(folder) if folder in (BUNDLED, _EXAMPLES) else _files_in(folder)


def _files_in(folder: Path) -> tuple[Path, ...]:
    return tuple(sorted(folder.glob("*.[tT][oO][mM][lL]")))


_bundled_in = cache(_files_in)  # no file is added to these folders while the program runs


def _checksum(data: bytes) -> str:
    """It names the format too, so that a file is read afresh when what a ruleset means has changed."""
    return f"{FORMAT}-{len(data)}-{zlib.crc32(data):08x}"


def _checked(path: Path, data: bytes, checksum: str) -> Ruleset:
    from tracker.library.load import from_text  # the checker is large, and an unchanged file needs none of it

    rules = from_text(files.decode(data), path).rules
    return checked_files.keep(path, checksum, rules) if is_large(rules) and not is_bundled(path) else rules


class RulesetSnapshot(Struct, frozen=True):
    """A checked ruleset, with the checksum of the file that it came from."""

    checksum: str
    rules: Ruleset


class Library:
    def __init__(self, user_folder: Path) -> None:
        self.user_folder = user_folder
        self._loaded: dict[str, RulesetSnapshot] = {}

    def paths(self) -> dict[str, Path]:
        """Each id with its file. A user's file comes last and wins, so that no upgrade can displace it."""
        paths: dict[str, Path] = {}
        for folder in (BUNDLED, _EXAMPLES, self.user_folder):
            # Editors and other systems leave files that start with a dot beside the real one.
            found = [path for path in _listed(folder) if not path.name.startswith(".")]
            stems = [path.stem for path in found]
            for path in found:
                has_twin = path.stem.lower() in stems
                paths[printable(path.stem if has_twin else path.stem.lower())] = path
        return paths

    def stamp(self) -> list[tuple[int, int]]:
        """Differs after any ruleset file has been edited, added or removed."""
        stamps = []
        for path in self.paths().values():
            with contextlib.suppress(OSError):
                status = path.stat()
                stamps.append((status.st_mtime_ns, status.st_size))
        return stamps

    def find(self, word: str) -> str:
        return match_id(word, self.paths(), "There is no ruleset")

    def snapshot(self, ruleset_id: str, saved: Callable[[], RulesetSnapshot | None] = lambda: None) -> RulesetSnapshot:
        """The ruleset as its file has it now. `saved` gives a campaign's copy, which may spare checking the file."""
        path = self.paths().get(ruleset_id)
        if path is None:
            if (copy := saved()) and copy.checksum == CARRIED:
                return copy
            raise Refused(f"{self.user_folder / ruleset_id}.toml is gone.")
        data = files.read_bytes(path, limits.RULESET_BYTES)
        checksum = _checksum(data)
        known = self._loaded.get(ruleset_id)
        if known is None or known.checksum != checksum:
            known = saved()
        if known is None or known.checksum != checksum:
            known = RulesetSnapshot(checksum, checked_files.read(path, checksum) or _checked(path, data, checksum))
        self._loaded[ruleset_id] = known
        if is_bundled(path) and (copy := saved()) and not copy.rules.is_same_game(known.rules):
            return copy  # the user had this id before a ruleset was bundled under it
        return known

    def install(self, word: str, text: str, overwrite: bool = False, checked: Ruleset | None = None) -> Path:
        """Writes a new ruleset file into the user's folder. `checked` is the text as loaded, if the caller has that."""
        ruleset_id = word.strip().lower()
        if not re.fullmatch(rf"\w[\w-]{{0,{limits.NAME_LENGTH - 1}}}", ruleset_id):
            raise Refused(f"{quoted(word)} cannot be a ruleset id. Use letters, digits and dashes, as in my-surges.")
        paths = self.paths()
        taken = paths.get(find_id(ruleset_id, paths) or "")
        if taken and is_bundled(taken):
            raise Refused(f"{quoted(ruleset_id)} is a bundled ruleset. Choose another id.")
        path = taken or self.user_folder / f"{ruleset_id}.toml"
        try:
            files.make_folder(self.user_folder)
        except OSError as error:
            raise Refused(f"Cannot make the folder {self.user_folder}: {error.strerror}.") from error
        files.write_new(path, text.encode(), overwrite)
        if not taken:
            files.share(path)
        if checked and is_large(checked):
            checked_files.keep(path, _checksum(text.encode()), checked)
        return path
