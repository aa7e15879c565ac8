"""The journal pages of save formats 1 and 2, which were known only by their number."""

import contextlib
from collections.abc import Callable

import msgspec

from tracker.base import progress
from tracker.store.damage import BACKUPS, Damaged, ReadFile
from tracker.store.pages import FOLDER, PAGE, Pages, digest_of, is_sound
from tracker.store.records import Meta
from tracker.store.storage import Database

_TABLES = ("pages", "indexes")


class OldPages:
    """The pages before the first entry in an old live file. `is_whole` tells whether a page's entries can be read.

    An upgrade copies them to names of today's kind, and leaves a record of which they were. From then on, that
    binds the old live file and its backups as well, whatever is put under the old names.
    """

    def __init__(
        self, db: Database, meta: Meta, source: str, read_file: ReadFile, is_whole: Callable[[bytes], bool]
    ) -> None:
        first = min(db.table("journal"), key=lambda document: document.doc_id)
        self.count = (first.doc_id - 1) // PAGE
        self._db = db
        self._branches = meta.branches
        self._source = source
        self._read_file = read_file
        self._is_whole = is_whole
        # Two histories that share this entry share all before it.
        self._record = f"{FOLDER}/upgraded-{self.count:06}-{digest_of(msgspec.json.encode(dict(first)))}.json"

    def read(self, page: int) -> bytes:
        path, bound = self._path(page), self._bound_path(page)
        if bound:
            versions = [data for data in self._versions(bound) + self._versions(path) if is_sound(bound, data)]
        else:
            versions = self._versions(path)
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
        if is_complete:
            record = Database()
            for name in _TABLES:
                record.table(name).insert_multiple(self._db.table(name))
            pages.new_files[self._record] = record.storage.encoded()

    def _versions(self, path: str) -> list[bytes]:
        """The file and its twin, as far as they are there."""
        versions = []
        for place in (path, f"{BACKUPS}/{path}"):
            with contextlib.suppress(Damaged):
                versions.append(self._read_file(place))
        return versions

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
