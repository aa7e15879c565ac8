"""A checked ruleset as bytes: a campaign's copy of it, or what the cache of checked files holds.

A large one is sealed with a checksum, since damage to one row among thousands would be played and never noticed.
"""

import zlib
from functools import lru_cache

import msgspec

from tracker.library import migrations
from tracker.library.migrations.packed_copies import Packed
from tracker.rules.schema import FORMAT, Ruleset

_LARGE = 500  # rows, effects and world entries
_SEAL_START = b'{"crc":'


def is_large(rules: Ruleset) -> bool:
    rows = sum(len(table.rows) for table in rules.tables.values())
    return rows + len(rules.effects) + len(rules.world) > _LARGE


def encoded(rules: Ruleset) -> bytes:
    data = msgspec.json.encode(rules)
    if is_large(rules):
        return _sealed(b'"rules":%b}' % data)
    return data


@lru_cache(maxsize=8)  # an open app reads the save afresh for each step
def decoded(data: bytes) -> Ruleset:
    """The ruleset in today's format. Raises `msgspec.DecodeError` or `UnicodeDecodeError` if the bytes are damaged."""
    if not data.startswith(_SEAL_START):
        return up_to_date(msgspec.json.decode(data, type=Ruleset))
    if data != _sealed(data.partition(b",")[2]):
        raise msgspec.DecodeError("Its checksum is wrong")
    return up_to_date(msgspec.json.decode(data, type=Packed).whole())


def up_to_date(copy: Ruleset) -> Ruleset:
    """A stored copy in today's format. Each format has only added keys, so today's types can hold an older one."""
    if copy.format == FORMAT:
        return copy
    return msgspec.convert(migrations.upgraded_copy(msgspec.to_builtins(copy)), Ruleset)


def _sealed(rest: bytes) -> bytes:
    """A JSON object whose first key holds the checksum of all the rest of it."""
    return b'%b"%08x",%b' % (_SEAL_START, zlib.crc32(rest), rest)
