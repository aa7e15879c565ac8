"""The journal's sealed pages. Each file is named after its content, so two histories never share a name.

The live file names its newest pages itself, and each earlier fifty through one index file. It therefore stays
small, and any page is two files away.
"""

import hashlib
from collections.abc import Iterable
from typing import Annotated

import msgspec
from tinydb.table import Document, Table

from tracker.engine.state import Record
from tracker.store.damage import Damaged, ReadFile, converted, file_and_twin
from tracker.store.storage import Database

FOLDER = "journal"
PAGE = 100  # entries
INDEX = 50  # pages
_INDEX_PATH = FOLDER + "/index-{:04}-{}.json"  # with its number and its digest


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
        return _page_path(page, self._digest_in(self._listing(index).get(doc_id=page)))

    def sound_copy(self, path: str) -> bytes:
        """A page or an index; or, if that is torn or gone, its twin among the backups."""
        if path in self.new_files:
            return self.new_files[path]
        for data in file_and_twin(path, self._read_file):
            if is_sound(path, data):
                return data
        raise Damaged(self._source, f"their file {path} is torn or gone")

    def add(self, data: bytes) -> None:
        """Names the next page. Empty `data` stands for one that is gone."""
        page, index = self.make_files(data)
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
            paths = [_page_path(page.doc_id, self._digest_in(page)) for page in self._listing(index)]
        except Damaged:
            return []
        if index <= len(self._indexes):
            paths.append(self._index_path(index))
        return paths

    def make_files(self, data: bytes) -> tuple[Document, Document | None]:
        """Makes the next page's file, and an index's if the page completes one. Returns the documents to name them."""
        page = Document({"digest": ""}, self.count + 1)
        if data:
            page["digest"] = digest_of(data)
            self.new_files[_page_path(page.doc_id, page["digest"])] = data
        if page.doc_id % INDEX:
            return page, None
        listing = file_of("pages", [*self._newest, page])
        index = Document({"digest": digest_of(listing)}, page.doc_id // INDEX)
        self.new_files[_INDEX_PATH.format(index.doc_id, index["digest"])] = listing
        return page, index

    def _listing(self, index: int) -> Table:
        if index > len(self._indexes):
            return self._newest
        if index not in self._open_indexes:
            data = self.sound_copy(self._index_path(index))
            self._open_indexes[index] = Database(data, self._source).table("pages")
        return self._open_indexes[index]

    def _index_path(self, index: int) -> str:
        return _INDEX_PATH.format(index, self._digest_in(self._indexes.get(doc_id=index)))

    def _digest_in(self, document: object) -> str:
        return converted(document, _Listed, self._source).digest


def file_of(table: str, documents: Iterable[Document]) -> bytes:
    """A TinyDB file of one table."""
    db = Database()
    db.table(table).insert_multiple(documents)
    return db.storage.encoded()
