"""What is left of the shelf, until its last callers have gone."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

Entry = TypeVar("Entry")


def samples_of(entries: Mapping[str, Entry]) -> Iterable[Entry]:
    return entries.values()


def unshelved(value: object) -> dict[str, object]:
    raise NotImplementedError(f"A {type(value).__name__} cannot be encoded.")
