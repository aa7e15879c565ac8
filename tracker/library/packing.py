"""A checked ruleset as bytes. A large one is packed so that reading it decodes none of its rows and effects."""

import zlib
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import partial

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tracker.library import migrations
from tracker.rules.schema import FORMAT, EffectRule, Row, Ruleset, WorldRule
from tracker.rules.shelf import Entry, RowIndex, Shelf, Shelved, unshelved
from tracker.rules.tables import index_of

_LARGE = 500  # rows, effects and world entries
_SEAL = b'{"crc":"%08x",'
_SEAL_LENGTH = len(_SEAL % 0)


class _Packed(Struct):
    """`rules` lacks what is shelved. `rows` go by their table."""

    rules: Ruleset
    rows: dict[str, Shelved]
    effects: Shelved
    world: Shelved


def is_large(rules: Ruleset) -> bool:
    return sum(len(table.rows) for table in rules.tables.values()) + len(rules.effects) + len(rules.world) > _LARGE


def packed(rules: Ruleset) -> bytes:
    if not is_large(rules):
        return msgspec.json.encode(rules)
    from tracker.engine.play.survey import traits_of  # a command that only reads needs no steps

    rest = replace(
        rules, tables={key: replace(table, rows={}) for key, table in rules.tables.items()}, effects={}, world={}
    )
    rows = {key: _shelved(each.rows, partial(traits_of, rules), index_of(each)) for key, each in rules.tables.items()}
    effects = _shelved(rules.effects, lambda effect: [effect.bars], RowIndex())
    world = _shelved(rules.world, lambda _: [], RowIndex())
    body = msgspec.json.encode(_Packed(rest, rows, effects, world)).removeprefix(b"{")
    return _SEAL % zlib.crc32(body) + body


def unpacked(data: bytes) -> Ruleset:
    """The ruleset in today's format. Raises `msgspec.DecodeError` or `UnicodeDecodeError` if the bytes are damaged."""
    return up_to_date(_as_stored(data))


def up_to_date(copy: Ruleset) -> Ruleset:
    """A stored copy in today's format. Each format has only added keys, so today's types can hold an older one."""
    if copy.format == FORMAT:
        return copy
    return msgspec.convert(migrations.upgraded_copy(msgspec.to_builtins(copy, enc_hook=unshelved)), Ruleset)


def _as_stored(data: bytes) -> Ruleset:
    if not data.startswith(_SEAL.partition(b"%")[0]):
        return msgspec.json.decode(data, type=Ruleset)
    # Damage to a row would otherwise show only in the midst of the cast that rolls it.
    if not data.startswith(_SEAL % zlib.crc32(memoryview(data)[_SEAL_LENGTH:])):
        raise msgspec.DecodeError("Its checksum is wrong")
    found = msgspec.json.decode(data, type=_Packed)
    return replace(
        found.rules,
        tables={key: replace(table, rows=Shelf(found.rows[key], Row)) for key, table in found.rules.tables.items()},
        effects=Shelf(found.effects, EffectRule),
        world=Shelf(found.world, WorldRule),
    )


def _shelved(entries: Mapping[str, Entry], traits: Callable[[Entry], Iterable[Hashable]], index: RowIndex) -> Shelved:
    if isinstance(entries, Shelf):
        return entries.shelved
    showing = {trait: key for key, entry in entries.items() for trait in traits(entry)}
    encoded = {key: msgspec.Raw(msgspec.json.encode(entry)) for key, entry in entries.items()}
    return Shelved(encoded, sorted(set(showing.values())), index)
