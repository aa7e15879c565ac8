"""Format 2 packed the copy of a large ruleset: its rows, effects and world entries stood apart from the rest."""

from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tracker.rules.schema import EffectRule, Row, Ruleset, WorldRule

Entry = TypeVar("Entry")


class _Apart(Struct, Generic[Entry], frozen=True):
    entries: dict[str, Entry] = {}


class Packed(Struct):
    """A sealed copy. `rows` are listed by their table's id. One that is sealed today has only `rules`."""

    rules: Ruleset
    rows: dict[str, _Apart[Row]] = {}
    effects: _Apart[EffectRule] = _Apart()
    world: _Apart[WorldRule] = _Apart()

    def whole(self) -> Ruleset:
        rules = self.rules
        tables = {key: replace(rules.tables[key], rows=rows.entries) for key, rows in self.rows.items()}
        effects = rules.effects | self.effects.entries
        return replace(rules, tables=rules.tables | tables, effects=effects, world=rules.world | self.world.entries)
