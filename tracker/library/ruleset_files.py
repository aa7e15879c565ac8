"""The ruleset files that are at hand: the bundled ones, and those in the user's folder."""

import contextlib
import re
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path

from msgspec import Struct

from tracker.base import files, limits
from tracker.base.errors import Refused, printable, quoted
from tracker.base.text import find_id, match_id
from tracker.library import checked_files
from tracker.rules.schema import FORMAT, Ruleset

_PACKAGE = Path(__file__).resolve().parents[1]
BUNDLED = _PACKAGE / "bundled_rulesets"
if not BUNDLED.is_dir():  # a checkout, and no wheel
    BUNDLED = _PACKAGE.parent / "rulesets"
_EXAMPLES = BUNDLED / "examples"
CARRIED = "carried"  # the checksum of a ruleset that came inside an import, and has no file here


def is_bundled(path: Path | None) -> bool:
    return path is not None and path.is_relative_to(BUNDLED)


def _files_in(folder: Path) -> dict[str, Path]:
    """Each ruleset file, by its id."""
    # Editors and other systems leave files that start with a dot beside the real one.
    found = sorted(folder.glob("[!.]*.[tT][oO][mM][lL]"))
    stems = {path.stem for path in found}
    paths = {}
    for path in found:
        ruleset_id = path.stem.lower()
        if ruleset_id in stems:
            ruleset_id = path.stem  # two names that differ only in their case stay apart
        paths[printable(ruleset_id)] = path
    return paths


_bundled_in = cache(_files_in)  # no file is added to these folders while the program runs


def _checksum(data: bytes) -> str:
    """It names the format too, so that a file is read afresh when what a ruleset means has changed."""
    return f"{FORMAT}-{len(data)}-{zlib.crc32(data):08x}"


def _checked(path: Path, data: bytes) -> Ruleset:
    from tracker.library.load import from_text  # the checker is large, and an unchanged file needs none of it

    return from_text(files.decode(data), path).rules


_checked_once = cache(_checked)


def _rules_in(path: Path, data: bytes) -> Ruleset:
    """The checked rules of a file that holds these bytes. A bundled one is checked once in a process."""
    if is_bundled(path):
        return _checked_once(path, data)
    rules = checked_files.read(path, _checksum(data))
    if rules is None:
        rules = _checked(path, data)
        checked_files.keep(path, _checksum(data), rules)
    return rules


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
        return _bundled_in(BUNDLED) | _bundled_in(_EXAMPLES) | _files_in(self.user_folder)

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
            copy = saved()
            if copy and copy.checksum == CARRIED:
                return copy
            raise Refused(f"{self.user_folder / ruleset_id}.toml is gone.")
        data = files.read_bytes(path, limits.RULESET_BYTES)
        checksum = _checksum(data)
        known = self._loaded.get(ruleset_id)
        if known is None or known.checksum != checksum:
            known = saved()
        if known is None or known.checksum != checksum:
            known = RulesetSnapshot(checksum, _rules_in(path, data))
        self._loaded[ruleset_id] = known
        if is_bundled(path):
            copy = saved()
            if copy and not copy.rules.is_same_game(known.rules):
                return copy  # the user had this id before a ruleset was bundled under it
        return known

    def install(self, word: str, text: str, overwrite: bool = False, checked: Ruleset | None = None) -> Path:
        """Writes a new ruleset file into the user's folder. `checked` is the text as loaded, if the caller has that."""
        ruleset_id = word.strip().lower()
        if not re.fullmatch(rf"\w[\w-]{{0,{limits.NAME_LENGTH - 1}}}", ruleset_id):
            raise Refused(f"{quoted(word)} cannot be a ruleset id. Use letters, digits and dashes, as in my-surges.")
        paths = self.paths()
        taken = paths.get(find_id(ruleset_id, paths) or "")
        if is_bundled(taken):
            raise Refused(f"{quoted(ruleset_id)} is a bundled ruleset. Choose another id.")
        path = taken or self.user_folder / f"{ruleset_id}.toml"
        try:
            files.make_folder(self.user_folder)
        except OSError as error:
            raise Refused(f"Cannot make the folder {self.user_folder}: {error.strerror}.") from error
        files.write_new(path, text.encode(), overwrite)
        if not taken:
            files.share(path)
        if checked:
            checked_files.keep(path, _checksum(text.encode()), checked)
        return path
