"""A campaign's journal: its newest entries in the live file, and the rest in sealed pages that never change."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from tinydb.table import Document, Table

from tracker.base import progress
from tracker.engine.journal.events import Headline
from tracker.store.changes import plain
from tracker.store.damage import Damaged, converted
from tracker.store.migrations import upgraded_entry
from tracker.store.migrations.old_layout import OldPages
from tracker.store.pages import PAGE, Pages, file_of
from tracker.store.records import FORMAT, LOST, Entry, Meta
from tracker.store.storage import Database

# A full page stays in the live file for this many more entries, so that a copy of the folder that is
# made while the app is open has every entry, in whichever order it takes the files.
_OVERLAP = 50


class Journal:
    """`table` holds the entries that are in the live file, and `decode` makes an entry of a document.

    An old save has `old_pages`, which are read in place of `pages` until they are adopted.
    """

    def __init__(
        self,
        db: Database,
        meta: Meta,
        source: str,
        pages: Pages,
        old_pages: OldPages | None,
        decode: Callable[[Any], Entry],
    ) -> None:
        self.table = db.table("journal")
        self.meta = meta
        self.pages = pages
        self._old_pages = old_pages
        self._source = source
        self._decode = decode
        self._last_page: dict[int, Table] = {}  # the one that was read last, by its number
        self._lost_pages: dict[int, str] = {}  # each with the reason

    @property
    def sealed(self) -> int:
        """How many entries have left the live file."""
        return (self._old_pages or self.pages).count * PAGE

    def entry(self, number: int) -> Entry:
        """The entry, in today's format. If its page and that page's twin are both beyond reading, a stand-in."""
        if not 1 <= number <= self.meta.entries:
            raise Damaged(self._source, f"it names the journal entry {number}, and has none of that number")
        if number > self.sealed:
            return self._decode(self._document(number))
        page = _page_of(number)
        if page not in self._lost_pages:
            try:
                return self._decode(self._document(number))
            except Damaged as damage:
                self._lost_pages[page] = damage.reason
        text = f"Journal entries {(page - 1) * PAGE + 1} to {page * PAGE} are lost ({self._lost_pages[page]})"
        return Entry(format=FORMAT, kind=LOST, at="", title=Headline(text=text))

    def headlines(self, after: int, last: int) -> Iterator[Headline]:
        """Those of the entries that follow the number `after`, up to `last`. A lost page has one."""
        gap = None
        for number in progress.through(range(after + 1, last + 1), "Counting the journal"):
            document = self.table.get(doc_id=number)
            if isinstance(document, dict) and document.get("format") == FORMAT and document.get("kind") != LOST:
                yield converted(document.get("title"), Headline, self._source)  # far less to decode than the entry
                continue
            entry = self.entry(number)
            if entry != gap:
                yield entry.title
            if entry.kind == LOST:
                gap = entry

    def gaps(self) -> list[range]:
        """The entries of each page that is lost."""
        pages = [range(last - PAGE + 1, last + 1) for last in range(PAGE, self.sealed + 1, PAGE)]
        return [numbers for numbers in pages if self.entry(numbers[0]).kind == LOST]

    def holds(self, other: "Journal") -> bool:
        """Whether this is the same history as the other, or went on from it."""
        if other.meta.entries > self.meta.entries:
            return False
        # Each entry has its author and its real time, so two histories that have parted never agree again.
        try:
            return all(self._document(document.doc_id) == document for document in other.table)
        except Damaged:
            return False

    def append(self, entry: Entry) -> int:
        self.adopt_old_pages()
        self.meta.entries += 1
        number = self.meta.entries
        self.table.insert(Document(plain(entry), number))
        if number == self.sealed + PAGE:
            self.pages.make_files(file_of("journal", self.table))  # written ahead, and named after the overlap
        while number >= self.sealed + PAGE + _OVERLAP:
            last = self.sealed + PAGE
            documents = [document for document in self.table if document.doc_id <= last]
            self.pages.add(file_of("journal", documents))
            self.table.remove(doc_ids=[document.doc_id for document in documents])
        return number

    def adopt_old_pages(self) -> None:
        """Binds the pages of an older format to this history, as they are now."""
        if self._old_pages:
            self._old_pages.adopt_into(self.pages)
        self._old_pages = None
        self.meta.branches = []

    def _document(self, number: int) -> Any:
        """The entry as it was written, in whichever format."""
        if number > self.sealed:
            return self.table.get(doc_id=number)
        page = _page_of(number)
        if page not in self._last_page:
            data = (self._old_pages or self.pages).read(page)
            self._last_page = {page: Database(data, self._source).table("journal")}
        return self._last_page[page].get(doc_id=number)


def decoded_entry(document: Any, roster: Mapping[str, int], source: str) -> Entry:
    """The entry in today's format. `roster` gives each mage's uid, by name."""
    if isinstance(document, dict) and document.get("format") != FORMAT:
        try:
            document = upgraded_entry(plain(dict(document)), roster)  # of a copy, since it is kept as it is
        except (LookupError, TypeError, AttributeError) as error:
            raise Damaged(source, "an old entry in it is not whole") from error
    return converted(document, Entry, source)


def _page_of(number: int) -> int:
    return (number - 1) // PAGE + 1
