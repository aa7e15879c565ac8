"""A whole campaign in one TinyDB file: its state, its rulesets and every journal entry."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace
from tinydb.table import Document

from tracker.actions.campaigns import managing
from tracker.actions.campaigns.session import Session
from tracker.actions.rulesets import carried_rules
from tracker.base import files, limits, progress
from tracker.base.errors import CONTROL, Fix, Refused
from tracker.base.text import fold
from tracker.exchange.arrival import Arrival
from tracker.exchange.players_copy import players_copy
from tracker.library import load
from tracker.library.ruleset_files import CARRIED
from tracker.store.changes import plain
from tracker.store.damage import Damaged
from tracker.store.records import FORMAT, Entry, Meta
from tracker.store.save import Save, put_state
from tracker.store.saves_directory import SavesDirectory
from tracker.store.storage import Database
from tracker.views.guard import offered
from tracker.views.overview import overview
from tracker.views.reader import CampaignReader


class Imported(NamedTuple):
    """The new campaign's name, and what else its user should know."""

    name: str
    remarks: list[str]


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
        meta = replace(save.meta, branches=[], id="")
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
    return {digest for entry in entries if entry.played for digest in entry.played.rulesets.values()}


@offered
def import_campaign(home: SavesDirectory, path: Path, name: str | None = None) -> Imported:
    """Makes a new campaign of the file."""
    data = files.read_text(path, limits.ARCHIVE_BYTES).encode(errors="replace")
    try:
        whole = _opened(data, path)
        save, remarks = _rebuilt(home, whole, path)
    except Damaged as damage:
        reason = re.sub(r"\(byte (\d+)\)", lambda at: _on_line(data, int(at[1])), damage.reason)
        if not data.lstrip().startswith(b"{"):
            raise Refused(f"{path} is no exported campaign. A mage's sheet has an import of its own.") from damage
        raise Refused(f"{path} is not a whole Miscast export: {reason}. Export the campaign again.") from damage
    name = name or next((str(document.get("name")) for document in whole.db.table("export")), path.stem)
    if fold(name) in map(fold, managing.campaign_names(home)):
        raise Refused(f'A campaign called "{name}" exists already.', Fix.IMPORT_AS)
    return Imported(managing.create(home, name, save), remarks)


def _on_line(data: bytes, byte: int) -> str:
    line = data[:byte].count(b"\n") + 1
    return f"on line {line}"


def _opened(data: bytes, path: Path) -> Save:
    def no_file(name: str) -> bytes:
        raise Damaged(str(path), f"it needs {name}, which is no part of it")

    whole = Save.decoded(data, str(path), no_file)
    for table in whole.db.tables():
        for document in progress.through(whole.db.table(table).all(), "Checking the file"):
            # What was typed for a step is checked again if it is ever played again, and is never shown.
            if _holds_control({key: value for key, value in document.items() if key != "played"}):
                raise Damaged(str(path), f"record {document.doc_id} of its {table} holds a control character")
    if whole.journal.sealed:
        raise Damaged(str(path), "journal entries are missing")
    return whole


def _rebuilt(home: SavesDirectory, whole: Save, path: Path) -> tuple[Save, list[str]]:
    """The export as a save with pages and ruleset copies, and the remarks on its rulesets."""
    save = Save.empty()
    carried = {}
    for document in whole.db.table("rulesets"):
        key = document.get("id")
        digest = document.get("digest", "")
        if not isinstance(document.get("rules"), dict):
            raise Damaged(str(path), f"it lacks its copy of the ruleset {key}")
        rules = load.from_data(document["rules"], f"The ruleset {key or digest} in {path}").rules
        save.rulesets.add(rules, digest)
        if key:
            carried[key] = rules
    arrival = Arrival(home.library, carried)
    arrival.keep_rulesets(save)
    for number in progress.through(range(1, whole.meta.entries + 1), "Importing the journal"):
        save.journal.append(arrival.entry(whole.journal.entry(number)))
    save.meta = save.journal.meta = replace(whole.meta, branches=[], id="")
    save.campaign = arrival.campaign(whole.campaign)
    overview(CampaignReader("", save, home.library, player_view=False), everything=True)  # to show that it opens
    return save, arrival.remarks


def _holds_control(value: object) -> bool:
    if isinstance(value, dict):
        return any(map(_holds_control, (*value, *value.values())))
    if isinstance(value, list):
        return any(map(_holds_control, value))
    return isinstance(value, str) and bool(re.search(CONTROL, value.replace("\n", "")))
