"""One campaign as it was read from its live file: its state, its rulesets and its journal."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from tracker.base.errors import Fix, Refused
from tracker.engine.state import Campaign
from tracker.store.changes import plain
from tracker.store.damage import Damaged, ReadFile, Tables, converted, tables_in
from tracker.store.records import FORMAT, Meta
from tracker.store.ruleset_copies import RulesetCopies

if TYPE_CHECKING:
    from tinydb import TinyDB

    from tracker.store.journal import Journal


class Save:
    """An older format is upgraded in memory as it is read. `format_read` is the format that the file had.

    The database and the journal are opened only when they are needed, which spares `show` loading TinyDB.
    """

    def __init__(self, tables: Tables, source: str, read_file: ReadFile) -> None:
        self._tables = tables
        self.source = source
        meta = self._document("meta")
        if isinstance(version := meta.get("format"), int) and version > FORMAT:
            raise Refused(
                f"{source} was saved in format {version}, and this Miscast reads up to format {FORMAT}. "
                "It is untouched. Upgrade Miscast to open it, or go back to a backup.",
                Fix.LIST_BACKUPS,
            )
        self.meta = converted(meta, Meta, source)
        self.format_read, self.meta.format = self.meta.format, FORMAT
        self.campaign = converted(self._state(), Campaign, source)
        self.rulesets = RulesetCopies(tables.get("rulesets", {}).values(), source, read_file)
        self._read_file = read_file
        self._roster = {mage.name: mage.uid for mage in self.campaign.mages.values()}
        self._check_counts()

    @classmethod
    def decoded(cls, data: bytes, source: str, read_file: ReadFile) -> "Save":
        return cls(tables_in(data, source), source, read_file)

    @classmethod
    def empty(cls) -> "Save":
        tables = {"meta": {"1": plain(Meta(FORMAT))}, "campaign": {"1": plain(Campaign())}}
        return cls(tables, "a new campaign", lambda path: b"")

    @cached_property
    def db(self) -> "TinyDB":
        from tracker.store.storage import database

        return database(self._tables)

    @cached_property
    def journal(self) -> "Journal":
        from tracker.store.journal import Journal

        return Journal(self.db.table("journal"), self.meta, self.source, self._read_file, self._roster)

    @property
    def new_files(self) -> dict[str, bytes]:
        """What must be on disk before the live file, by its path in the campaign's folder."""
        return self.rulesets.new_files | self.journal.new_files

    def encoded(self) -> bytes:
        from tracker.store.storage import encoded

        tables = {"meta": [plain(self.meta)], "campaign": [plain(self.campaign)], "rulesets": self.rulesets.documents()}
        for name, documents in tables.items():
            self.db.table(name).truncate()
            self.db.table(name).insert_multiple(documents)
        return encoded(self.db)

    def _document(self, table: str) -> dict[str, Any]:
        document = self._tables.get(table, {}).get("1")
        if not isinstance(document, dict):
            raise Damaged(self.source, f"it has no {table} record")
        return dict(document)

    def _state(self) -> dict[str, Any]:
        state = self._document("campaign")
        if self.format_read == FORMAT:
            return state
        from tracker.store import migrations  # only an old save needs them

        if self.format_read not in migrations.LADDER:
            raise Damaged(self.source, f"there has never been a format {self.format_read}")
        try:
            return migrations.upgraded_state(state, self.format_read)
        except (LookupError, TypeError, AttributeError) as error:
            raise Damaged(self.source, "its state is not whole") from error

    def _check_counts(self) -> None:
        """Catches what a hand edit or a bad merge leaves, before it can fail far from its cause."""
        campaign, meta = self.campaign, self.meta
        if missing := {mage.ruleset for mage in campaign.mages.values()} - set(self.rulesets.ids()):
            raise Damaged(self.source, f"it lacks its copy of the ruleset {min(missing)}")
        newest = max(map(int, self._tables.get("journal", ())), default=0)
        if newest < meta.entries:
            raise Damaged(self.source, "its newest journal entry is missing")
        if max(newest, meta.head, meta.redo) > meta.entries:
            raise Damaged(self.source, "its count of journal entries is too low")
        uids = [entity.uid for entity in campaign.entities()]
        if len(set(uids)) < len(uids) or not all(0 < uid <= campaign.serial for uid in uids):
            raise Damaged(self.source, "something in it has a uid that is taken, or was never given out")
        calendar = campaign.calendar
        if calendar and not 0 <= calendar.weekday < max(1, len(calendar.weekdays)):
            raise Damaged(self.source, "its calendar starts on a weekday that it does not have")
