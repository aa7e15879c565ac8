"""The ruleset into which an imported table goes: one that the GM names, or else a plain one."""

import re
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from typing import Any

from tracker.base.errors import Refused
from tracker.base.text import match_id
from tracker.engine.stats.fields import label
from tracker.library import document, load, merging
from tracker.library.layers import Layers
from tracker.library.ruleset_files import Library
from tracker.rules.lengths import units_of
from tracker.rules.schema import FORMAT
from tracker.rules.tables import miscast_tables

Data = dict[str, Any]
SAVE_FAILED = "save_failed"
_MADE_BY_AN_IMPORT = {"tables": r"linked-\d+b*", "effects": "row-.+", "world": "row-.+", "questions": SAVE_FAILED}
_PLAIN = Path(__file__).with_name("plain_host.toml")


class Host:
    """A ruleset that takes an imported table. `data` is all of it, and `table` the id of the table to be replaced.
    Its `slots` are the pools that form a group, lowest first.
    """

    def __init__(self, layers: Layers, table_word: str = "") -> None:
        self.layers = layers
        self.rules = load.from_layers(layers).rules
        self.data: Data = load.editable(document.of_layers(layers))
        self.is_plain = layers[0].path == _PLAIN
        self.table = self._table_called(table_word)
        self.data["tables"][self.table] = {"rows": self.named_rows()}
        _drop_an_earlier_import(self.data, self.table)
        self.labels = {key: label(key, stat) for key, stat in self.rules.stats.items()}
        self.units = units_of(self.rules.units)
        self.slots = [key for key, stat in self.rules.stats.items() if stat.group]

    def _table_called(self, word: str) -> str:
        rules = self.rules
        usual = list(miscast_tables(rules))
        if not rules.tables:
            raise Refused(f"{rules.name} has no table that yours could replace. Import it as a ruleset of its own.")
        if word:
            return match_id(word, rules.tables, f"{rules.name} has no table")
        if len(usual) != 1:
            raise Refused(
                f"{rules.name} has the tables {', '.join(rules.tables)}. "
                f"Say which to replace, after a colon, as in :{next(iter(rules.tables))}"
            )
        return usual[0]

    def named_rows(self) -> Data:
        """The rows of the old table that no roll finds, but a step may ask for."""
        rows = self.data["tables"][self.table]["rows"]
        return {key: row for key, row in rows.items() if not re.search(r"\d", key)}

    def with_additions(self, additions: Data, notes: list[str]) -> Data:
        """The whole ruleset, with these sections added to its own. Whatever served only the old table goes."""
        data = deepcopy(self.data)
        for step in _steps_in(data):
            if step.get("table") == self.table:
                self._loosen(step, notes)
        for section, entries in additions.items():
            data[section] = data.get(section, {}) | entries
        _drop_idle_routines(data)
        return data

    def as_file(self, whole: Data, path: Path) -> Data:
        """What the file at `path` must hold to come to the whole ruleset: its differences from this one.

        A file cannot extend itself. So if it is to replace one of this ruleset's files, it extends what that one did.
        """
        paths = [layer.path for layer in self.layers]
        base = self.layers
        if path in paths:
            base = base[paths.index(path) + 1 :]
        if self.is_plain or not base:
            return whole
        head = {"format": FORMAT, "extends": base[0].path.stem, "name": whole["name"]}
        return head | merging.differences(load.editable(document.of_layers(base)), whole)

    def _loosen(self, step: Data, notes: list[str]) -> None:
        """A step that chose other dice or a numbered row for the old table now rolls on the new one as it is."""
        keys = step.keys() & {"dice", "only"}
        if re.search(r"\d", step.get("row", "")):
            keys.add("row")
        note = f"{self.rules.name} chose its own dice or rows for the old table. Yours is rolled on its own dice."
        if keys and note not in notes:
            notes.append(note)
        for key in keys:
            del step[key]


def named(library: Library, word: str) -> Host:
    """The host that RULESET or RULESET:TABLE means; with no word, the plain one."""
    if not word.strip():
        return Host(library.layers(_PLAIN))
    ruleset, _, table = word.partition(":")
    return Host(library.layers(library.paths()[library.find(ruleset.strip())]), table.strip())


def _mappings_in(data: Any) -> Iterator[Data]:
    """Every table of keys in the data, at any depth."""
    if isinstance(data, dict):
        yield data
        data = list(data.values())
    if isinstance(data, list):
        for item in data:
            yield from _mappings_in(item)


def _steps_in(data: Data) -> Iterator[Data]:
    """Every table of keys that stands in a list, which is where steps stand."""
    for mapping in _mappings_in(data):
        for value in mapping.values():
            if isinstance(value, list):
                yield from (item for item in value if isinstance(item, dict))


def _drop_an_earlier_import(data: Data, table: str) -> None:
    """Takes out what only the old rows used, if an import made it. Its ids are then free for the new rows."""
    used = {table}
    for mapping in _mappings_in(data):
        used.update(value for value in mapping.values() if isinstance(value, str))
    for section, made in _MADE_BY_AN_IMPORT.items():
        idle = {key for key in data.get(section, {}) if re.fullmatch(made, key) and key not in used}
        if idle:
            data[section] = {key: entry for key, entry in data[section].items() if key not in idle}
            _drop_an_earlier_import(data, table)


def _drop_idle_routines(data: Data) -> None:
    """A routine that nothing runs may read values that only the old rows gave."""
    routines = data.pop("routines", {})
    kept: Data = {}
    pending = [data]
    while pending:
        for called in [str(step["run"]) for step in _steps_in(pending.pop()) if "run" in step]:
            pattern = ".+".join(map(re.escape, re.split(r"\{[^{}]*\}", called)))
            found = {key: steps for key, steps in routines.items() if key not in kept and re.fullmatch(pattern, key)}
            kept |= found
            pending.append(found)
    if kept:
        data["routines"] = {key: steps for key, steps in routines.items() if key in kept}
