"""The journal's sealed pages. Each file is named after its content, so two histories never share a name.

The live file names its newest pages itself, and each earlier fifty through one index file. It therefore stays
small, and any page is two files away.
"""

import contextlib
import hashlib
from collections.abc import Iterable
from typing import Annotated

import msgspec
from tinydb.table import Document, Table

from tracker.engine.state import Record
from tracker.store.damage import BACKUPS, Damaged, ReadFile, converted
from tracker.store.storage import Database

FOLDER = "journal"
PAGE = 100  # entries
INDEX = 50  # pages


class _Listed(Record):
    """A page or an index, under its number. A page with no digest was gone already when an old save was upgraded."""

    digest: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{0,16}$")]


def digest_of(data: bytes) -> str:
    # Without white space, which git on Windows and JSON formatters change.
    return hashlib.sha256(data.translate(None, b" \t\r\n")).hexdigest()[:16]


def is_sound(path: str, data: bytes) -> bool:
    """Whether a page or an index holds what its name says."""
    return path.endswith(f"-{digest_of(data)}.json")


def _page_path(page: int, digest: str) -> str:
    if not digest:
        return f"{FOLDER}/{page:06}.json"
    return f"{FOLDER}/{page:06}-{digest}.json"


def _index_path(index: int, digest: str) -> str:
    return f"{FOLDER}/index-{index:04}-{digest}.json"


class Pages:
    """The pages that a live file names, numbered from 1. `new_files` are those that the next commit must write."""

    def __init__(self, db: Database, source: str, read_file: ReadFile) -> None:
        self.new_files: dict[str, bytes] = {}
        self._newest = db.table("pages")
        self._indexes = db.table("indexes")
        self._source = source
        self._read_file = read_file
        self._open_indexes: dict[int, Table] = {}

    @property
    def count(self) -> int:
        return len(self._indexes) * INDEX + len(self._newest)

    def read(self, page: int) -> bytes:
        return self.sound_copy(self.path(page))

    def path(self, page: int) -> str:
        index = (page - 1) // INDEX + 1
        return _page_path(page, self._digest(self._listing(index), page))

    def sound_copy(self, path: str) -> bytes:
        """A page or an index; or, if that is torn or gone, its twin among the backups."""
        if path in self.new_files:
            return self.new_files[path]
        for place in (path, f"{BACKUPS}/{path}"):
            with contextlib.suppress(Damaged):
                data = self._read_file(place)
                if is_sound(path, data):
                    return data
        raise Damaged(self._source, f"their file {path} is torn or gone")

    def write_ahead(self, data: bytes) -> None:
        """Makes the files that `add` will make of this page, and does not name them yet."""
        self._make_files(data)

    def add(self, data: bytes) -> None:
        """Names the next page. Empty `data` stands for one that is gone."""
        page, index = self._make_files(data)
        if index is None:
            self._newest.insert(page)
        else:
            self._indexes.insert(index)
            self._newest.truncate()

    def indexes(self) -> range:
        """The number of each index. The last may be the list in the live file."""
        return range(1, (self.count + INDEX - 1) // INDEX + 1)

    def paths_in(self, index: int) -> list[str]:
        """The files of an index's pages, and its own. If the index is lost, there are none."""
        try:
            paths = [_page_path(page.doc_id, self._converted(page)) for page in self._listing(index)]
        except Damaged:
            return []
        if index <= len(self._indexes):
            paths.append(_index_path(index, self._digest(self._indexes, index)))
        return paths

    def _make_files(self, data: bytes) -> tuple[Document, Document | None]:
        """The next page's document, and that of the index which this page completes, if it completes one."""
        page = Document({"digest": ""}, self.count + 1)
        if data:
            page["digest"] = digest_of(data)
            self.new_files[_page_path(page.doc_id, page["digest"])] = data
        if page.doc_id % INDEX:
            return page, None
        listing = file_of("pages", [*self._newest, page])
        index = Document({"digest": digest_of(listing)}, page.doc_id // INDEX)
        self.new_files[_index_path(index.doc_id, index["digest"])] = listing
        return page, index

    def _listing(self, index: int) -> Table:
        if index > len(self._indexes):
            return self._newest
        if index not in self._open_indexes:
            data = self.sound_copy(_index_path(index, self._digest(self._indexes, index)))
            self._open_indexes[index] = Database(data, self._source).table("pages")
        return self._open_indexes[index]

    def _digest(self, table: Table, number: int) -> str:
        return self._converted(table.get(doc_id=number))

    def _converted(self, document: object) -> str:
        return converted(document, _Listed, self._source).digest


def file_of(table: str, documents: Iterable[Document]) -> bytes:
    """A TinyDB file of one table."""
    db = Database()
    db.table(table).insert_multiple(documents)
    return db.storage.encoded()
