"""A TinyDB storage that reads once and writes once, as a whole. The stock one loses data in a crash."""

import msgspec
from tinydb import TinyDB
from tinydb.storages import Storage

from tracker.store.damage import Tables


class BufferedStorage(Storage):
    def __init__(self, tables: Tables) -> None:
        self.tables = tables

    def read(self) -> Tables:
        return self.tables

    def write(self, data: Tables) -> None:
        self.tables = data


def database(tables: Tables | None = None) -> TinyDB:
    """A database of those tables, or a new one."""
    return TinyDB(tables or {}, storage=BufferedStorage)


def encoded(db: TinyDB) -> bytes:
    """Ordinary TinyDB JSON, with one document on each line so that git can tell what changed."""
    encode = msgspec.json.encode
    tables = [
        b"%b:{\n%b\n}" % (encode(name), b",\n".join(encode(key) + b":" + encode(doc) for key, doc in documents.items()))
        for name, documents in (db.storage.read() or {}).items()
    ]
    return b"{" + b",\n".join(tables) + b"}\n"
