"""Reading JSON whose shape differs from version to version."""

import re
from collections.abc import Iterable

from tracker.base import limits
from tracker.base.errors import Refused, printable, quoted
from tracker.base.text import listed, whole_number

_NAMES_TOLD = 12


class Node:
    """A place in the file. What is missing or null reads as empty, and what is of the wrong kind is refused."""

    def __init__(self, value: object, place: str = "") -> None:
        self.value = value
        self.place = place

    def __bool__(self) -> bool:
        return bool(self.value) and self.value != "0"

    def __getitem__(self, path: str) -> "Node":
        """The place under keys that are joined by dots."""
        node = self
        for key in path.split("."):
            node = Node(node._table().get(key), f"{node.place}.{key}".removeprefix("."))
        return node

    def has(self, key: str) -> bool:
        return isinstance(self.value, dict) and key in self.value

    def entries(self) -> dict[str, "Node"]:
        return {key: Node(value, f"{self.place}.{key}") for key, value in self._table().items()}

    def each(self) -> list["Node"]:
        """The members of a list. Some versions keep them in a table, by id."""
        if isinstance(self.value, list):
            return [Node(value, f"{self.place}[{index}]") for index, value in enumerate(self.value)]
        if self.value and not isinstance(self.value, dict):
            raise self._wrong("a list")
        return list(self.entries().values())

    @property
    def text(self) -> str:
        if isinstance(self.value, dict | list | bool):
            raise self._wrong("text")
        if self.value is None:
            return ""
        return " ".join(str(self.value).split())

    @property
    def number(self) -> int | None:
        if isinstance(self.value, dict | list | bool):
            raise self._wrong("a number")
        if not self.text:
            return None
        return whole_number(self.text.removesuffix(".0"), self.place)

    @property
    def count(self) -> int:
        """The number, or 0 if there is none."""
        return self.number or 0

    def _table(self) -> dict[str, object]:
        if isinstance(self.value, dict):
            return self.value
        if self.value:
            raise self._wrong("a table")
        return {}

    def _wrong(self, kind: str) -> Refused:
        return Refused(f"{self.place} must be {kind}, not {quoted(self.value)}.")


def is_digits(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,6}", text))


def named(names: Iterable[str]) -> str:
    """Names from the file, for a note: each once, safe to print, and not too many."""
    shown = [printable(name[: limits.NAME_LENGTH]) for name in dict.fromkeys(names)]
    if len(shown) > _NAMES_TOLD + 1:
        shown[_NAMES_TOLD:] = [f"{len(shown) - _NAMES_TOLD:,} more"]
    return listed(shown)
