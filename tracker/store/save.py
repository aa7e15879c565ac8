"""One campaign as it was read from its live file: its state, its rulesets and its journal."""

import os
from functools import partial
from typing import Any

from tracker.base.errors import Fix, Refused
from tracker.engine.state import Campaign
from tracker.store import migrations
from tracker.store.changes import plain
from tracker.store.damage import Damaged, ReadFile, converted
from tracker.store.journal import Journal, decoded_entry
from tracker.store.migrations import old_layout
from tracker.store.pages import Pages
from tracker.store.records import FORMAT, WINDOW, Meta
from tracker.store.ruleset_copies import RulesetCopies
from tracker.store.storage import Database
from tracker.store.tally import Tally, brought_up_to_date


def put_state(db: Database, meta: Meta, campaign: Campaign) -> None:
    """Each mage has a document, under their uid, so that git shows who changed."""
    state = plain(campaign)
    mages = state.pop("mages", {})
    db.put("meta", {1: plain(meta)})
    db.put("mages", {int(uid): mage for uid, mage in mages.items()})
    db.put("campaign", {1: state})


class Save:
    """An older format is upgraded in memory as it is read. `format_read` is the format that the file had."""

    def __init__(self, db: Database, source: str, read_file: ReadFile) -> None:
        self.db = db
        self.source = source
        meta = self._document("meta")
        version = meta.get("format")
        if isinstance(version, int) and version > FORMAT:
            raise Refused(
                f"{source} was saved in format {version}, and this Miscast reads up to format {FORMAT}. "
                "It is untouched. Upgrade Miscast to open it, or go back to a backup.",
                Fix.LIST_BACKUPS,
            )
        self.meta = converted(meta, Meta, source)
        self.format_read = self.meta.format
        self.meta.format = FORMAT
        if self.format_read in old_layout.FORMATS:
            old_layout.give_mages_a_table(db, source)
        self.campaign = converted(self._state(), Campaign, source)
        self._was_wizard = self.campaign.wizard
        self.rulesets = RulesetCopies(db.table("rulesets").all(), source, read_file)
        roster = {mage.name: mage.uid for mage in self.campaign.mages.values()}
        decode = partial(decoded_entry, roster=roster, source=source)
        old_pages = None
        if self.format_read in old_layout.FORMATS:
            old_pages = old_layout.OldPages(db, self.meta, source, read_file, decode)
        self.journal = Journal(db, self.meta, source, Pages(db, source, read_file), old_pages, decode)
        self._check_counts()

    @classmethod
    def decoded(cls, data: bytes, source: str, read_file: ReadFile) -> "Save":
        return cls(Database(data, source), source, read_file)

    @classmethod
    def empty(cls) -> "Save":
        db = Database()
        put_state(db, Meta(FORMAT, origin=os.urandom(8).hex()), Campaign())
        return cls(db, "a new campaign", lambda path: b"")

    def tally(self) -> Tally:
        try:
            saved = converted(self._document("tally"), Tally, self.source)
        except Damaged:
            saved = Tally()  # it only saves counting
        return brought_up_to_date(saved, self.campaign, self.journal)

    def give_an_id(self) -> None:
        """A new campaign, or a save of format 1, has none until it is changed."""
        if not self.meta.id:
            self.meta.id = os.urandom(8).hex()

    def take_over_from(self, replaced: "Save | None") -> None:
        """Prepares a backup to be live in place of `replaced`, which is None if that cannot be read.

        No uid is given out twice, even to what a restore takes away. No link and no request comes back to life, and a
        link ends unless its uid is the same mage's in both: two computers may have given one uid to two mages.
        """
        own_tags = self.meta.link_tags
        self.meta.link_tags = {}
        if replaced is None:
            return
        self.campaign.serial = max(self.campaign.serial, replaced.campaign.serial)
        self.meta.id = self.meta.id or replaced.meta.id
        self._was_wizard = replaced.campaign.wizard
        for seat, tag in replaced.meta.link_tags.items():
            ours, theirs = self.campaign.mages.get(seat), replaced.campaign.mages.get(seat)
            if seat == WINDOW or own_tags.get(seat) == tag or (ours and theirs and ours.name == theirs.name):
                self.meta.link_tags[seat] = tag
        self.meta.step_keys = {seat: dict.fromkeys(keys, 0) for seat, keys in replaced.meta.step_keys.items()}

    def prepare_commit(self) -> dict[str, bytes]:
        """Brings the database up to date. Returns what must be on disk before it, by path in the campaign's folder."""
        self.give_an_id()
        if self.campaign.wizard != self._was_wizard:
            self.meta.link_tags = {}  # each was given out for another view of the secrets
            self._was_wizard = self.campaign.wizard
        self.journal.adopt_old_pages()
        put_state(self.db, self.meta, self.campaign)
        self.db.put("rulesets", dict(enumerate(self.rulesets.documents(), 1)))
        self.db.put("tally", {1: plain(self.tally())})
        return self.rulesets.new_files | self.journal.pages.new_files

    def _document(self, table: str) -> dict[str, Any]:
        document = self.db.table(table).get(doc_id=1)
        if not isinstance(document, dict):
            raise Damaged(self.source, f"it has no {table} record")
        return dict(document)

    def _state(self) -> dict[str, Any]:
        if self.format_read != FORMAT and self.format_read not in migrations.LADDER:
            raise Damaged(self.source, f"there has never been a format {self.format_read}")
        state = self._document("campaign")
        if "mages" not in self.db.tables():
            raise Damaged(self.source, "it has no table of mages")
        state["mages"] = {str(mage.doc_id): dict(mage) for mage in self.db.table("mages")}
        try:
            return migrations.upgraded_state(state, self.format_read)
        except (LookupError, TypeError, AttributeError) as error:
            raise Damaged(self.source, "its state is not whole") from error

    def _check_counts(self) -> None:
        """Catches what a hand edit or a bad merge leaves, before it can fail far from its cause."""
        campaign = self.campaign
        meta = self.meta
        missing = {mage.ruleset for mage in campaign.mages.values()} - set(self.rulesets.ids())
        if missing:
            raise Damaged(self.source, f"it lacks its copy of the ruleset {min(missing)}")
        numbers = {document.doc_id for document in self.journal.table}
        newest = max(numbers, default=0)
        if newest < meta.entries:
            raise Damaged(self.source, "its newest journal entry is missing")
        if max(newest, meta.head, meta.redo) > meta.entries:
            raise Damaged(self.source, "its count of journal entries is too low")
        if len(numbers) != meta.entries - self.journal.sealed or min(numbers, default=1) <= self.journal.sealed:
            raise Damaged(self.source, "journal entries are missing")
        uids = [entity.uid for entity in campaign.entities()]
        if len(set(uids)) < len(uids) or not all(0 < uid <= campaign.serial for uid in uids):
            raise Damaged(self.source, "something in it has a uid that is taken, or was never given out")
        calendar = campaign.calendar
        if calendar and not 0 <= calendar.weekday < max(1, len(calendar.weekdays)):
            raise Damaged(self.source, "its calendar starts on a weekday that it does not have")
