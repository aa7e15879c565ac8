"""A TinyDB storage that reads once and writes once, as a whole. The stock one loses data in a crash."""

from typing import Any

import msgspec
from tinydb import TinyDB
from tinydb.storages import Storage

Tables = dict[str, dict[str, Any]]


class BufferedStorage(Storage):
    def __init__(self, tables: Tables) -> None:
        self.tables = tables

    def read(self) -> Tables:
        return self.tables

    def write(self, data: Tables) -> None:
        self.tables = data


def database(data: bytes | None = None) -> TinyDB:
    """A database from a file's bytes, or a new one. Empty or malformed bytes raise `msgspec.DecodeError`."""
    tables = {} if data is None else msgspec.json.decode(data, type=dict[str, dict[str, dict[str, Any]]])
    return TinyDB(tables, storage=BufferedStorage)


def encoded(db: TinyDB) -> bytes:
    """Ordinary TinyDB JSON, with one document on each line so that git can tell what changed."""
    encode = msgspec.json.encode
    tables = [
        b"%b:{\n%b\n}" % (encode(name), b",\n".join(encode(key) + b":" + encode(doc) for key, doc in documents.items()))
        for name, documents in (db.storage.read() or {}).items()
    ]
    return b"{" + b",\n".join(tables) + b"}\n"
