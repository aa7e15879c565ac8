"""Reading a save's files, and saying what is wrong with one that cannot be read."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, TypeVar

import msgspec

from tracker.base.errors import Fix, Refused

Model = TypeVar("Model")
ReadFile = Callable[[str], bytes]  # gives a file of a campaign's folder, by its path there
Tables = dict[str, dict[str, Any]]  # the documents of a TinyDB file, by their table and their number
BACKUPS = "backups"


class Damaged(Refused):
    def __init__(self, source: str, reason: str) -> None:
        self.reason = reason
        super().__init__(f"{source} is damaged: {reason}. It is untouched.", Fix.RESTORE_LATEST)


def file_and_twin(path: str, read_file: ReadFile) -> Iterator[bytes]:
    """A file of a campaign, and then its twin among the backups, as far as they are there."""
    for place in (path, f"{BACKUPS}/{path}"):
        with suppress(Damaged):
            yield read_file(place)


def tables_in(data: bytes, source: str) -> Tables:
    try:
        tables = msgspec.json.decode(data, type=dict[str, dict[str, dict[str, Any]]])
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Damaged(source, _reason(data, error)) from error
    for table in tables.values():
        if not all(key.isascii() and key.isdigit() and len(key) < 18 for key in table):
            raise Damaged(source, "a record in it has no number")
    return tables


def converted(document: object, model: type[Model], source: str) -> Model:
    try:
        return msgspec.convert(document, model, str_keys=True)
    except msgspec.ValidationError as error:
        raise Damaged(source, str(error)) from error


def _reason(data: bytes, error: Exception) -> str:
    if not data.strip():
        return "the file is empty"
    if re.search(rb"(?m)^(<{7}|>{7})( |\r?$)", data):
        return "it holds git's conflict marks. Two versions of a save cannot be merged, and git still has both"
    return str(error)
