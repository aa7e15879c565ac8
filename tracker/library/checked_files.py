"""Keeps each large ruleset as it was checked, beside its file, since checking one again takes seconds.

These are only a short cut: one that is missing, stale or damaged, or that cannot be written, is passed over.
"""

from contextlib import suppress
from pathlib import Path

import msgspec

from tracker import __version__
from tracker.base import files
from tracker.library import stored
from tracker.rules.schema import Ruleset

FOLDER = ".checked"


def read(source: Path, checksum: str) -> Ruleset | None:
    with suppress(OSError, msgspec.DecodeError, UnicodeDecodeError):
        head, _, data = _path_of(source).read_bytes().partition(b"\n")
        if head == _head(checksum):
            return stored.decoded(data)
    return None


def keep(source: Path, checksum: str, rules: Ruleset) -> None:
    """Keeps the rules that the file `source` came to while it had this checksum, if they are large."""
    if not stored.is_large(rules):
        return
    path = _path_of(source)
    data = _head(checksum) + b"\n" + stored.encoded(rules)
    with suppress(OSError):
        if not path.parent.exists():
            path.parent.mkdir()
            files.copy_access(source.parent, path.parent)
        files.write_atomically(path, data, like=source, durable=False, shared=False)


def _path_of(source: Path) -> Path:
    return source.parent / FOLDER / source.stem


def _head(checksum: str) -> bytes:
    return f"{__version__} {checksum}".encode()
