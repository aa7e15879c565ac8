"""A campaign's journal: its newest entries in the live file, and the rest in sealed pages that never change."""

from collections.abc import Iterator, Mapping
from typing import Any

from tinydb import TinyDB
from tinydb.table import Document, Table

from tracker.engine.journal.events import Headline
from tracker.store import storage
from tracker.store.changes import plain
from tracker.store.damage import BACKUPS, Damaged, ReadFile, converted, tables_in
from tracker.store.records import FORMAT, LOST, Entry, Meta

PAGES = "journal"
PAGE = 100
# A sealed page stays in the live file for this many more entries, so that a copy of the folder that is
# made while the app is open has every entry, in whichever order it takes the files.
_OVERLAP = 50


class Journal:
    """`new_files` are the pages that the next commit must write. `roster` gives each mage's uid, by name."""

    def __init__(self, table: Table, meta: Meta, source: str, read_file: ReadFile, roster: Mapping[str, int]) -> None:
        self.table = table
        self.meta = meta
        self.new_files: dict[str, bytes] = {}
        self._source = source
        self._read_file = read_file
        self._roster = roster
        self._open_page: tuple[int, TinyDB] | None = None
        self._lost_pages: set[int] = set()

    def page_path(self, page: int) -> str:
        tags = [f"-{tag}" for first, tag in self.meta.branches if first <= page]
        return f"{PAGES}/{page + 1:06}{tags[-1] if tags else ''}.json"

    def pages(self) -> range:
        return range(self.meta.entries // PAGE)

    def entry(self, number: int) -> Entry:
        """The entry, in today's format. If its page and that page's twin are both beyond reading, a stand-in."""
        if not 1 <= number <= self.meta.entries:
            raise Damaged(self._source, f"it names the journal entry {number}, and has none of that number")
        document = self.table.get(doc_id=number)
        if document is not None:
            return self._decoded(document, self._source)
        page = (number - 1) // PAGE
        if page not in self._lost_pages:
            try:
                return self._sealed(page, number)
            except Damaged:
                if self.is_sound(f"{BACKUPS}/{self.page_path(page)}"):
                    raise
                self._lost_pages.add(page)
        text = (
            f"Journal entries {page * PAGE + 1} to {(page + 1) * PAGE} are lost, with their file {self.page_path(page)}"
        )
        return Entry(format=FORMAT, kind=LOST, at="", title=Headline(text=text))

    def newest_first(self) -> Iterator[Entry]:
        return map(self.entry, range(self.meta.entries, 0, -1))

    def append(self, entry: Entry) -> int:
        number = self.meta.entries = self.meta.entries + 1
        self.table.insert(Document(plain(entry), number))
        if number >= PAGE and number % PAGE in (0, _OVERLAP):
            # The second time it is the same page, which such a copy may lack.
            last, page = number - number % PAGE, storage.database()
            page.table("journal").insert_multiple(each for each in self.table if last - PAGE < each.doc_id <= last)
            self.new_files[self.page_path(last // PAGE - 1)] = storage.encoded(page)
            if number > last:
                self.table.remove(doc_ids=[each.doc_id for each in self.table if each.doc_id <= last])
        return number

    def is_sound(self, path: str) -> bool:
        """Whether that file of the campaign's folder is a whole page."""
        try:
            documents = tables_in(self._read_file(path), path).get("journal", {}).values()
            return len([self._decoded(document, path) for document in documents]) == PAGE
        except Damaged:
            return False

    def _sealed(self, page: int, number: int) -> Entry:
        path = self.page_path(page)
        source = f"The journal page {path} of {self._source}"
        if self._open_page is None or self._open_page[0] != page:
            tables = tables_in(self.new_files.get(path) or self._read_file(path), source)
            self._open_page = page, storage.database(tables)
        return self._decoded(self._open_page[1].table("journal").get(doc_id=number), source)

    def _decoded(self, document: Any, source: str) -> Entry:
        if isinstance(document, dict) and document.get("format") != FORMAT:
            from tracker.store.migrations import upgraded_entry  # only an old save needs them

            try:
                document = upgraded_entry(dict(document), self._roster)
            except (LookupError, TypeError, AttributeError) as error:
                raise Damaged(source, "an old entry in it is not whole") from error
        return converted(document, Entry, source)
