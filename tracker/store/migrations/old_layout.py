"""The files of save formats 1 and 2: the mages were inside the state's document, and a page had only its number."""

from collections.abc import Callable
from typing import Any

import msgspec
from tinydb.table import Document

from tracker.base import progress
from tracker.store.damage import Damaged, ReadFile, converted, file_and_twin
from tracker.store.pages import FOLDER, PAGE, Pages, digest_of, is_sound
from tracker.store.records import Entry, Meta
from tracker.store.storage import Database

FORMATS = (1, 2)


class _State(msgspec.Struct):
    mages: dict[int, dict[str, Any]] = {}


def give_mages_a_table(db: Database, source: str) -> None:
    db.put("mages", converted(db.table("campaign").get(doc_id=1), _State, source).mages)


class OldPages:
    """The pages before the first entry in an old live file. `decode` makes an entry of a document.

    An upgrade copies them to names of today's kind, and leaves a record of which they were. From then on, that
    binds the old live file and its backups as well, whatever is put under the old names.
    """

    def __init__(
        self, db: Database, meta: Meta, source: str, read_file: ReadFile, decode: Callable[[Any], Entry]
    ) -> None:
        first = min(db.table("journal"), key=lambda document: document.doc_id, default=Document({}, 1))
        self.count = (first.doc_id - 1) // PAGE
        self._db = db
        self._branches = meta.branches
        self._source = source
        self._read_file = read_file
        self._decode = decode
        # Two histories that share this entry share all before it.
        self._record = f"{FOLDER}/upgraded-{self.count:06}-{digest_of(msgspec.json.encode(dict(first)))}.json"

    def read(self, page: int) -> bytes:
        path = self._path(page)
        bound = self._bound_path(page)
        versions = list(file_and_twin(path, self._read_file))
        if bound:
            versions = [*file_and_twin(bound, self._read_file), *versions]
            versions = [data for data in versions if is_sound(bound, data)]
        if not versions:
            raise Damaged(self._source, f"their file {path} is torn or gone")
        if versions[0] == versions[-1] or self._is_whole(versions[0]):
            return versions[0]
        return versions[-1]

    def adopt_into(self, pages: Pages) -> None:
        is_complete = True
        for page in progress.through(range(1, self.count + 1), "Upgrading the journal"):
            try:
                pages.add(self.read(page))
            except Damaged:
                pages.add(b"")
                is_complete = False
        if self.count and is_complete:
            record = Database()
            for name in ("pages", "indexes"):
                record.table(name).insert_multiple(self._db.table(name))
            pages.new_files[self._record] = record.storage.encoded()

    def _is_whole(self, page: bytes) -> bool:
        try:
            entries = [self._decode(document) for document in Database(page, self._source).table("journal")]
        except Damaged:
            return False
        return len(entries) == PAGE

    def _bound_path(self, page: int) -> str:
        """The name that an earlier upgrade gave the page, if there was one."""
        try:
            record = Database(self._read_file(self._record), self._source)
            return Pages(record, self._source, self._read_file).path(page)
        except Damaged:
            return ""

    def _path(self, page: int) -> str:
        tag = ""
        for pages_before, branch in self._branches:
            if pages_before < page:
                tag = f"-{branch}"
        return f"{FOLDER}/{page:06}{tag}.json"
