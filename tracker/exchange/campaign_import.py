"""Reading an exported campaign, to make a new one of it or to bring the same one up to date."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from tracker.actions.campaigns import managing
from tracker.actions.campaigns.session import Session, require_the_veil
from tracker.base import files, limits, progress
from tracker.base.errors import CONTROL, Fix, Refused
from tracker.base.text import counted, fold
from tracker.exchange import same_campaign
from tracker.exchange.arrival import Arrival
from tracker.library import load
from tracker.library.ruleset_files import Library
from tracker.store.damage import Damaged
from tracker.store.save import Save
from tracker.store.saves_directory import SavesDirectory
from tracker.views import journal
from tracker.views.guard import offered
from tracker.views.overview import overview
from tracker.views.reader import CampaignReader


class Imported(NamedTuple):
    """The campaign's name, what became of it, and all of that in words."""

    name: str
    result: Literal["made", "updated", "unchanged"]
    text: str


@offered
def import_campaign(
    home: SavesDirectory, path: Path, name: str | None = None, player_view: bool | None = None
) -> Imported:
    """Updates the campaign that the file is a copy of, or else makes one. With a `name`, it always makes one."""
    data = files.read_text(path, limits.ARCHIVE_BYTES).encode(errors="replace")
    try:
        whole = _opened(data, path)
        if name:
            return _make(home, whole, name, is_separate=True)
        name = next((str(document.get("name")) for document in whole.db.table("export")), path.stem)
        folder = same_campaign.find(home, whole, name)
        if folder is None:
            return _make(home, whole, name, is_separate=same_campaign.is_players_export(whole))
        imported = _update(Session(home, folder, player_view, None), whole)
        home.remember(campaign=imported.name)
        return imported
    except Damaged as damage:
        reason = re.sub(r"\(byte (\d+)\)", lambda at: _on_line(data, int(at[1])), damage.reason)
        if not data.lstrip().startswith(b"{"):
            raise Refused(f"{path} is no exported campaign. A mage's sheet has an import of its own.") from damage
        raise Refused(f"{path} is not a whole Miscast export: {reason}. Export the campaign again.") from damage


def _make(home: SavesDirectory, whole: Save, name: str, is_separate: bool) -> Imported:
    """A campaign that `is_separate` has an origin of its own, so it and the exported one never update each other."""
    if fold(name) in map(fold, managing.campaign_names(home)):
        raise Refused(f'A campaign called "{name}" exists already{_why_not_updated(whole)}.', Fix.IMPORT_AS)
    save = Save.empty()
    remarks = _take_newer_steps(home.library, save, whole, known={})
    save.meta.typed_dice = whole.meta.typed_dice
    save.meta.other_dice = whole.meta.other_dice
    save.meta.seat_steps = whole.meta.seat_steps
    if not is_separate:
        save.meta.origin = whole.meta.origin
    name = managing.create(home, name, save)
    return Imported(name, "made", " ".join([f"Imported the campaign {name}.", *remarks]))


def _why_not_updated(whole: Save) -> str:
    if same_campaign.is_players_export(whole):
        return ", and a players' export never updates one"
    return ""


class _NothingNew(Exception):
    """Leaves the lock with nothing written. Its message is for the user."""


def _update(session: Session, whole: Save) -> Imported:
    """The two are compared under the lock, so that no step which is made meanwhile can be lost."""
    try:
        with session.changing() as save:
            here = session.reader_of(save)
            _require_newer(here, session.reader_of_another(whole, here.for_players))
            require_the_veil(here.for_players, whole)  # before a backup is made for nothing
            steps_before = journal.count_seen(here)
            known = same_campaign.ruleset_ids(save, whole)
            remarks = _take_newer_steps(session.home.library, save, whole, known)
            backup = session.folder.keep_what_is_replaced()
    except _NothingNew as nothing:
        return Imported(session.name, "unchanged", str(nothing))
    now = session.reader_of(save)
    taken = counted(max(0, journal.count_seen(now) - steps_before), "newer step")
    sentences = [f"{session.name} has taken {taken} from the file, and it is now {now.moment(now.state.now)}."]
    sentences += [*remarks, f"How it stood before is kept as the backup {backup}."]
    return Imported(session.name, "updated", " ".join(sentences))


def _require_newer(here: CampaignReader, export: CampaignReader) -> None:
    ours, theirs = here.save.meta.entries, export.save.meta.entries
    shared = same_campaign.shared_entries(here.save, export.save)
    if shared == theirs == ours:
        raise _NothingNew(f"The file has nothing new: {here.name} is in step with it.")
    if shared == theirs:
        raise _NothingNew(f"The file has nothing new: {here.name} has gone on since it was written.")
    if shared < ours:
        raise same_campaign.parting(here, export, shared)


def _take_newer_steps(library: Library, save: Save, whole: Save, known: Mapping[str, str]) -> list[str]:
    """Makes the save what the export is, and returns the remarks on its rulesets. `known` is as for `Arrival`."""
    carried = {}
    for document in whole.db.table("rulesets"):
        key = document.get("id")
        digest = document.get("digest", "")
        if not isinstance(document.get("rules"), dict):
            raise Damaged(whole.source, f"it lacks its copy of the ruleset {key}")
        rules = load.from_data(document["rules"], f"The ruleset {key or digest} in {whole.source}").rules
        save.rulesets.add_if_lacking(rules, digest)
        if key:
            carried[key] = rules
    arrival = Arrival(library, carried, known)
    arrival.keep_rulesets(save)
    for number in progress.through(range(save.meta.entries + 1, whole.meta.entries + 1), "Importing the journal"):
        save.journal.append(arrival.entry(whole.journal.entry(number)))
    save.meta.head, save.meta.redo = whole.meta.head, whole.meta.redo
    save.meta.restored_at = max(save.meta.restored_at, whole.meta.restored_at)
    serial = max(save.campaign.serial, whole.campaign.serial)  # no uid is given out twice
    save.campaign = arrival.campaign(whole.campaign)
    save.campaign.serial = serial
    overview(CampaignReader("", save, library, player_view=False), everything=True)  # to show that it opens
    return arrival.remarks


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


def _holds_control(value: object) -> bool:
    if isinstance(value, dict):
        return any(map(_holds_control, (*value, *value.values())))
    if isinstance(value, list):
        return any(map(_holds_control, value))
    return isinstance(value, str) and bool(re.search(CONTROL, value.replace("\n", "")))
