"""A whole campaign in one TinyDB file: its state, its rulesets and every journal entry."""

from typing import Any

from msgspec.structs import replace
from tinydb.table import Document

from tracker.actions.campaigns.session import Session
from tracker.actions.rulesets import carried_rules
from tracker.base import progress
from tracker.exchange.players_copy import players_copy
from tracker.library.ruleset_files import CARRIED
from tracker.store.changes import plain
from tracker.store.damage import Damaged
from tracker.store.records import FORMAT, Entry, Meta
from tracker.store.save import put_state
from tracker.store.storage import Database
from tracker.views.guard import offered
from tracker.views.reader import CampaignReader


@offered
def export(session: Session) -> str:
    """The players' export has no secrets, and so none of the history that undo needs.

    It must be asked for: a solo campaign that moves to another machine takes its secrets along.
    """
    save = session.folder.read()
    reader = CampaignReader(session.name, save, session.home.library, bool(session.player_view))
    if reader.for_players:
        campaign, entries = players_copy(reader)
        meta = Meta(FORMAT, len(entries))
        rulesets = sorted(reader.rulesets_in_play())
    else:
        numbers = progress.through(range(1, save.meta.entries + 1), "Reading the journal")
        campaign = save.campaign
        entries = [save.journal.entry(number) for number in numbers]
        meta = replace(save.meta, branches=[], id="", link_tags={}, step_keys={})
        rulesets = save.rulesets.ids()
    db = Database()
    db.table("export").insert({"name": reader.name})
    put_state(db, meta, campaign)
    db.table("rulesets").insert_multiple(_ruleset_documents(reader, rulesets, entries))
    numbered = enumerate(progress.through(entries, "Writing the export"), 1)
    db.table("journal").insert_multiple(Document(plain(entry), number) for number, entry in numbered)
    return db.storage.encoded().decode()


def _ruleset_documents(reader: CampaignReader, ids: list[str], entries: list[Entry]) -> list[dict[str, Any]]:
    """Each ruleset as it is now, and each earlier copy that a step was played by."""
    copies = reader.save.rulesets
    documents = []
    for ruleset in ids:
        rules = plain(carried_rules.as_exported(reader, ruleset))
        documents.append({"id": ruleset, "checksum": CARRIED, "digest": copies.digest(ruleset), "rules": rules})
    for digest in sorted(_digests_played(entries) - {copies.digest(ruleset) for ruleset in ids}):
        try:
            documents.append({"digest": digest, "rules": plain(copies.by_digest(digest))})
        except Damaged:
            continue  # it is lost, so the steps that name it cannot be played again here either
    return documents


def _digests_played(entries: list[Entry]) -> set[str]:
    return {digest for entry in entries for played in entry.records for digest in played.rulesets.values()}
