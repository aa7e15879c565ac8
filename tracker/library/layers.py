"""The files that make up one ruleset: its own, the parts that it includes, and those of each ruleset that it extends.

Every command gathers them, to see whether any has changed. So only the head of a file is read here.
"""

import os
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, NoReturn

from tracker.base import files, limits
from tracker.base.errors import Refused, quoted, suggestion
from tracker.base.text import find_id
from tracker.rules.toml_places import texts_in_head


class Part(NamedTuple):
    """An included file. Its `name` is the path from the including file's folder."""

    name: str
    data: bytes


class Layer(NamedTuple):
    """One ruleset's own file, with its parts."""

    path: Path
    data: bytes
    parts: tuple[Part, ...] = ()


Layers = tuple[Layer, ...]  # a ruleset's own, then its base's, and so on


def contents(layers: Layers) -> list[bytes]:
    found = []
    for layer in layers:
        found += [layer.data, *(part.data for part in layer.parts)]
    return found


def gathered(path: Path, data: bytes, bundled: Mapping[str, Path], own: Mapping[str, Path]) -> Layers:
    """The layers of the file at `path`, which holds `data`. A base is found by its id, first among the user's `own`."""
    return _Gatherer(path, data, bundled, own).layers()


def part_paths(path: Path) -> list[Path]:
    """The files that this one includes, whether or not they are there."""
    with suppress(Refused):
        names = _head(files.read_bytes(path, limits.RULESET_BYTES)).get("include", [])
        return [path.parent / name for name in _part_names(names)]
    return []


@lru_cache(maxsize=32)
def _head(data: bytes) -> Mapping[str, object]:
    """What the file extends and includes."""
    letters = data.replace(b"\0", b"")  # as UTF-16 has them
    if b"extends" not in letters and b"include" not in letters:
        return {}
    try:
        text = data.decode("utf-8-sig").replace("\r", "\n")  # `files.decode` is slow to import
    except UnicodeDecodeError:
        text = files.decode(data)
    return texts_in_head(text, ("extends", "include"))


def _part_names(names: object) -> list[str]:
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise Refused('This must be a list of files, such as ["mine/surge.toml"].')
    for name in names:
        folders = name.split("/")
        if not name.isprintable() or "\\" in name or ":" in name or "" in folders or ".." in folders:
            raise Refused(f"{quoted(name)} is no path within this file's folder. Write one such as mine/surge.toml.")
        if len(Path(name).parts) == 1:
            raise Refused(f"{quoted(name)} would be taken for a ruleset. Move it into a folder beside this file.")
    return names


class _Gatherer:
    def __init__(self, path: Path, data: bytes, bundled: Mapping[str, Path], own: Mapping[str, Path]) -> None:
        self._first = Layer(path, data)
        self._bundled = bundled
        self._own = own
        self._chain = [path]
        self._files = 1
        self._bytes = len(data)

    def layers(self) -> Layers:
        path, data, _ = self._first
        head = _head(data)
        try:
            own = Layer(path, data, self._parts(path, head))
        except Refused as refusal:
            self._refuse("include", refusal)
        try:
            return (own, *self._bases(head))
        except Refused as refusal:
            self._refuse("extends", refusal)

    def _parts(self, path: Path, head: Mapping[str, object]) -> tuple[Part, ...]:
        parts = []
        for name in _part_names(head.get("include", [])):
            part = path.parent / name
            if not os.path.isfile(part):  # noqa: PTH113 (Path.is_file raises for a long name)
                raise Refused(f"There is no file {part}. Put it there, or take it out of the list.")
            parts.append(Part(name, self._read(part)))
        return tuple(parts)

    def _bases(self, head: Mapping[str, object]) -> list[Layer]:
        bases: list[Layer] = []
        while "extends" in head:
            try:
                path = self._base_called(head["extends"])
            except Refused as refusal:
                if bases:
                    raise refusal.within(f"In {self._chain[-1]}") from refusal
                raise
            if path in self._chain:
                circle = " → ".join(each.stem for each in (*self._chain, path))
                raise Refused(f"These extend each other in a circle: {circle}. Give one of them another base.")
            self._chain.append(path)
            data = self._read(path)
            head = _head(data)
            try:
                bases.append(Layer(path, data, self._parts(path, head)))
            except Refused as refusal:
                raise refusal.within(f"In {path}") from refusal
        return bases

    def _base_called(self, word: object) -> Path:
        if not isinstance(word, str):
            raise Refused('This must be the id of one ruleset, in quotes, such as "fifth".')
        paths = {**self._bundled, **self._own}
        key = find_id(word, paths)
        if key is None:
            raise Refused(f"There is no ruleset {quoted(word)}.{suggestion(word, sorted(paths))}")
        if paths[key] == self._chain[-1] and key in self._bundled:
            return self._bundled[key]  # a file that takes a bundled ruleset's place may build on it
        return paths[key]

    def _read(self, path: Path) -> bytes:
        data = files.read_bytes(path, limits.RULESET_BYTES)
        self._files += 1
        self._bytes += len(data)
        if self._files > limits.RULESET_FILES:
            raise Refused(f"The ruleset is made of more than the limit of {limits.RULESET_FILES} files.")
        if self._bytes > limits.RULESET_BYTES:
            raise Refused(f"The ruleset's files together are past the limit of {limits.RULESET_BYTES:,} bytes.")
        return data

    def _refuse(self, key: str, refusal: Refused) -> NoReturn:
        from tracker.rules.shape import Problem
        from tracker.rules.toml_file import Faulty

        problem = Problem(key, " ".join(line.strip() for line in str(refusal).splitlines()))
        raise Faulty(self._first.path, [problem], files.decode(self._first.data)) from refusal
