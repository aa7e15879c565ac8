"""The ruleset files that are at hand: the bundled ones, and those in the user's folder."""

import contextlib
import re
import zlib
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path

from msgspec import Struct

from tracker.base import files, limits
from tracker.base.errors import Refused, printable, quoted
from tracker.base.text import find_id, match_id
from tracker.library import checked_files
from tracker.library.layers import Layers, contents, gathered, part_paths
from tracker.rules.schema import FORMAT, Ruleset

_PACKAGE = Path(__file__).resolve().parents[1]
BUNDLED = _PACKAGE / "bundled_rulesets"
if not BUNDLED.is_dir():  # a checkout, and no wheel
    BUNDLED = _PACKAGE.parent / "rulesets"
_EXAMPLES = BUNDLED / "examples"
CARRIED = "carried"  # the checksum of a ruleset that came inside an import, and has no file here
Stamp = tuple[int, int]


def is_bundled(path: Path | None) -> bool:
    return path is not None and path.is_relative_to(BUNDLED)


def is_example(path: Path) -> bool:
    return path.is_relative_to(_EXAMPLES)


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


def _bundled() -> dict[str, Path]:
    return _bundled_in(BUNDLED) | _bundled_in(_EXAMPLES)


def _checksum(layers: Layers) -> str:
    """It names the format too, so that a file is read afresh when what a ruleset means has changed."""
    crc = 0
    for data in contents(layers):
        crc = zlib.crc32(data, crc)
    return f"{FORMAT}-{sum(map(len, contents(layers)))}-{crc:08x}"


def _checked(layers: Layers) -> Ruleset:
    from tracker.library.load import from_layers  # the checker is large, and an unchanged file needs none of it

    return from_layers(layers).rules


_checked_once = cache(_checked)


def _rules_in(layers: Layers, checksum: str) -> Ruleset:
    """The checked rules of these files. A bundled ruleset is checked once in a process."""
    path = layers[0].path
    if is_bundled(path):
        return _checked_once(layers)
    rules = checked_files.read(path, checksum)
    if rules is None:
        rules = _checked(layers)
        checked_files.keep(path, checksum, rules)
    return rules


def _stamp_of(path: Path) -> Stamp | None:
    with contextlib.suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None


@lru_cache(maxsize=256)
def _parts_while(path: Path, stamp: Stamp | None) -> list[Path]:
    """The files that this one includes for as long as it has that stamp."""
    return part_paths(path)


class RulesetSnapshot(Struct, frozen=True):
    """A checked ruleset, with the checksum of the files that it came from."""

    checksum: str
    rules: Ruleset


class Library:
    def __init__(self, user_folder: Path) -> None:
        self.user_folder = user_folder
        self._loaded: dict[str, RulesetSnapshot] = {}

    def paths(self) -> dict[str, Path]:
        """Each id with its file. A user's file comes last and wins, so that no upgrade can displace it."""
        return _bundled() | _files_in(self.user_folder)

    def stamp(self) -> list[Stamp | None]:
        """Differs after any ruleset file, or any file that one includes, has been edited, added or removed."""
        stamps = []
        for path in self.paths().values():
            stamp = _stamp_of(path)
            stamps += [stamp, *map(_stamp_of, _parts_while(path, stamp))]
        return stamps

    def layers(self, path: Path, data: bytes | None = None) -> Layers:
        """The file with all that it includes and extends. `data` is what it is about to hold."""
        if data is None:
            data = files.read_bytes(path, limits.RULESET_BYTES)
        return gathered(path, data, _bundled(), _files_in(self.user_folder))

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
        layers = self.layers(path)
        checksum = _checksum(layers)
        known = self._loaded.get(ruleset_id)
        if known is None or known.checksum != checksum:
            known = saved()
        if known is None or known.checksum != checksum:
            known = RulesetSnapshot(checksum, _rules_in(layers, checksum))
        self._loaded[ruleset_id] = known
        if is_bundled(path):
            copy = saved()
            if copy and not copy.rules.is_same_game(known.rules):
                return copy  # the user had this id before a ruleset was bundled under it
        return known

    def path_for(self, word: str) -> Path:
        """The file in the user's folder that a ruleset of this id has, or would have."""
        ruleset_id = word.strip().lower()
        if not re.fullmatch(rf"\w[\w-]{{0,{limits.NAME_LENGTH - 1}}}", ruleset_id):
            raise Refused(f"{quoted(word)} cannot be a ruleset id. Use letters, digits and dashes, as in my-surges.")
        paths = self.paths()
        taken = paths.get(find_id(ruleset_id, paths) or "")
        if is_bundled(taken):
            raise Refused(f"{quoted(ruleset_id)} is a bundled ruleset. Choose another id.")
        return taken or self.user_folder / f"{ruleset_id}.toml"

    def install(self, word: str, text: str, overwrite: bool = False) -> Path:
        """Writes a new ruleset file into the user's folder."""
        path = self.path_for(word)
        is_new = path not in self.paths().values()
        try:
            files.make_folder(self.user_folder)
        except OSError as error:
            raise Refused(f"Cannot make the folder {self.user_folder}: {error.strerror}.") from error
        files.write_new(path, text.encode(), overwrite)
        if is_new:
            files.share(path)
        return path


def keep_checked(layers: Layers, rules: Ruleset) -> None:
    """Spares a file that has just been checked and installed from being checked again."""
    checked_files.keep(layers[0].path, _checksum(layers), rules)
