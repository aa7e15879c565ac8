"""Where each table, key and list item stands in a TOML file. The standard parser keeps no positions.

The same scan reads a file's first keys, where even importing that parser would take too long.
"""

import re
from collections.abc import Collection
from contextlib import suppress

from msgspec import Struct

_BLANK = re.compile(r"(?:\s++|#[^\n]*+)*+")
_SHORT_STRING = r""""(?:[^"\\\n]++|\\.)*+"|'[^'\n]*+'"""
_LONG_STRING = r'''"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{3,5}|''' + r"""'''(?:[^']++|'(?!''))*+'{3,5}"""
_KEY = re.compile(rf"[\w-]++|{_SHORT_STRING}")
_SCALAR = re.compile(rf"{_LONG_STRING}|{_SHORT_STRING}|[^,\]}}#\n]++")


class _Spot(Struct):
    """A table, key or list item: where it starts in the text, what is in it, and how many of those are items."""

    offset: int
    inner: dict[str, "_Spot"] = {}
    items: int = 0

    def key(self, key: str, offset: int) -> "_Spot":
        spot = self
        # A place does not show which of its dots were inside quotes, so a key is cut up just as a place is.
        for step in _steps(key):
            spot = spot.inner.setdefault(step, _Spot(offset))
        return spot

    def new_item(self, offset: int) -> "_Spot":
        self.items += 1
        return self.inner.setdefault(f"[{self.items}]", _Spot(offset))

    def current_table(self) -> "_Spot":
        """What a header means by this key: in an array of tables, the latest."""
        return self.inner[f"[{self.items}]"] if self.items else self


class Places:
    """The lines of the places in one file, such as `casting.steps[2].then[3].if`."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._root = _Spot(0)
        with suppress(_NotToml):
            _Scanner(text).document(self._root)

    def line_of(self, place: str) -> int | None:
        """The line of the place, or else of the nearest thing around it that the file has."""
        spot = self._root
        for step in _steps(place):
            if step not in spot.inner:
                break
            spot = spot.inner[step]
        if spot is self._root:
            return None
        return self._text.count("\n", 0, spot.offset) + 1


def texts_in_head(text: str, keys: Collection[str]) -> dict[str, object]:
    """Those of the keys that stand above the first table, each with its text or list. Any other value is None."""
    found: dict[str, object] = {}
    with suppress(_NotToml, RecursionError, ValueError):  # the parser will say what is wrong
        _Scanner(text).head(keys, found)
    return found


def _steps(place: str) -> list[str]:
    return place.replace("[", ".[").split(".")


class _NotToml(Exception):
    """The scan can go no further."""


class _Scanner:
    """Walks the text once. It always stands at the start of something that is neither space nor comment."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.offset = 0
        self.take(_BLANK)

    def take(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self.text, self.offset)
        if found is None:
            raise _NotToml
        self.move_past(found[0])
        return found[0]

    def accept(self, sign: str) -> bool:
        is_here = self.text.startswith(sign, self.offset)
        if is_here:
            self.move_past(sign)
        return is_here

    def move_past(self, taken: str) -> None:
        self.offset += len(taken)
        blank = _BLANK.match(self.text, self.offset)
        if blank:
            self.offset = blank.end()

    def document(self, root: _Spot) -> None:
        table = root
        while self.offset < len(self.text):
            start = self.offset
            if self.accept("[["):
                table = self.dotted_key(root).new_item(start)
                self.accept("]]")
            elif self.accept("["):
                table = self.dotted_key(root)
                table.offset = start  # an earlier header may have named it in passing
                self.accept("]")
            else:
                self.value(self.assigned_key(table))

    def head(self, keys: Collection[str], found: dict[str, object]) -> None:
        while self.offset < len(self.text) and self.text[self.offset] != "[":
            root = _Spot(0)
            spot = self.assigned_key(root)
            key = next(iter(root.inner))
            if key in keys and root.inner[key] is spot:
                found[key] = self.texts()
            else:
                self.value(spot)

    def texts(self) -> object:
        if self.accept("["):
            items = []
            while not self.accept("]"):
                items.append(self.texts())
                self.accept(",")
            return items
        if self.text.startswith(('"', "'"), self.offset):
            return _unquoted(self.take(_SCALAR))
        self.value(_Spot(0))
        return None

    def dotted_key(self, table: _Spot) -> _Spot:
        start = self.offset
        spot = table.key(_unquoted(self.take(_KEY)), start)
        while self.accept("."):
            spot = spot.current_table().key(_unquoted(self.take(_KEY)), start)
        return spot

    def assigned_key(self, table: _Spot) -> _Spot:
        spot = self.dotted_key(table)
        self.accept("=")
        return spot

    def value(self, spot: _Spot) -> None:
        # With one call for each level, this can go deeper than the standard parser, which has read the file already.
        if self.accept("["):
            while not self.accept("]"):
                self.value(spot.new_item(self.offset))
                self.accept(",")
        elif self.accept("{"):
            while not self.accept("}"):
                self.value(self.assigned_key(spot))
                self.accept(",")
        else:
            self.take(_SCALAR)


def _unquoted(key: str) -> str:
    if (key[0] == '"' and "\\" in key) or key.startswith(('"""', "'''")):
        import tomllib

        return str(tomllib.loads(f"key = {key}")["key"])
    return key[1:-1] if key[0] in "\"'" else key
