"""TinyDB with a storage that reads once and writes once, as a whole. The stock one loses data in a crash."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec
from tinydb import TinyDB
from tinydb.storages import Storage
from tinydb.table import Document

from tracker.base import files
from tracker.store.damage import Tables, tables_in


class AtomicStorage(Storage):
    """The tables of one file. What TinyDB writes stays in memory until `commit`. `source` names the file in errors."""

    def __init__(self, data: bytes, source: str) -> None:
        self._tables = tables_in(data, source)

    def read(self) -> Tables:
        return self._tables

    def write(self, data: Tables) -> None:
        self._tables = data

    def commit(self, path: Path) -> bytes:
        """Replaces the file in one step, so that a crash leaves the old one or the new. Returns what it wrote."""
        data = self.encoded()
        files.write_atomically(path, data, secret=True)
        return data

    def encoded(self) -> bytes:
        """Ordinary TinyDB JSON, with one document on each line so that git can tell what changed."""
        encode = msgspec.json.encode
        tables = []
        for name, documents in self._tables.items():
            lines = [encode(number) + b":" + encode(documents[number]) for number in sorted(documents, key=int)]
            tables.append(b"%b:{\n%b\n}" % (encode(name), b",\n".join(lines)))
        return b"{" + b",\n".join(tables) + b"}\n"


class Database(TinyDB):
    """A live file, a journal page or an export, from its bytes; or, with none, an empty database."""

    storage: AtomicStorage

    def __init__(self, data: bytes = b"{}", source: str = "") -> None:
        super().__init__(data, source, storage=AtomicStorage)

    def put(self, name: str, documents: Mapping[int, Mapping[str, Any]]) -> None:
        """Makes the table hold just these documents, by their numbers. Those that it holds already are left alone."""
        table = self.table(name)
        held = {document.doc_id: document for document in table}
        table.remove(doc_ids=[number for number in held if held[number] != documents.get(number)])
        table.insert_multiple(Document(new, number) for number, new in documents.items() if new != held.get(number))
