"""Two copies of one campaign, as on two computers: finding the one that is here, and how far it is from an export."""

from collections.abc import Iterator
from contextlib import suppress

from tracker.base import progress
from tracker.base.errors import Fix, Refused, quoted
from tracker.base.text import fold
from tracker.store.campaign_directory import CampaignDirectory
from tracker.store.records import LOST, Entry
from tracker.store.save import Save
from tracker.store.saves_directory import SavesDirectory
from tracker.views import journal
from tracker.views.reader import CampaignReader
from tracker.views.records import Report


def is_players_export(export: Save) -> bool:
    """Such an export has no origin, and nothing to undo or redo."""
    return not (export.meta.origin or export.meta.head or export.meta.redo)


def find(home: SavesDirectory, export: Save, name: str) -> CampaignDirectory | None:
    """The campaign that the export is a copy of, whatever it is called now. Of several, it is the one of that name."""
    if is_players_export(export):
        return None
    found = []
    for folder in home.campaigns():
        with suppress(Refused):  # a campaign that cannot be read is never written over
            if _is_same_campaign(folder.read(), export):
                found.append(folder)
    found = [folder for folder in found if fold(folder.name) == fold(name)] or found
    if len(found) > 1:
        names = ", ".join(folder.name for folder in found)
        raise Refused(f"The file could update any of {names}. Put all but one of them away.", Fix.IMPORT_AS)
    return next(iter(found), None)


def _is_same_campaign(here: Save, export: Save) -> bool:
    """One that an older release made has no origin, and is known by its first step."""
    if here.meta.origin or export.meta.origin:
        return here.meta.origin == export.meta.origin
    return here.meta.entries > 0 and _agree_on(1, here, export)


def shared_entries(here: Save, export: Save) -> int:
    """How many entries the two journals have in common. Histories that have parted never agree again."""
    for number in progress.through(range(min(here.meta.entries, export.meta.entries), 0, -1), "Comparing the journals"):
        if _agree_on(number, here, export):
            return number
    return 0


def _agree_on(number: int, here: Save, export: Save) -> bool:
    ours, theirs = here.journal.entry(number), export.journal.entry(number)
    return ours.kind != LOST and _identity(ours) == _identity(theirs)


def _identity(entry: Entry) -> tuple[object, ...]:
    """What tells an entry from any other. An import may have changed the rest, by giving a ruleset another id."""
    return entry.author, entry.at, entry.kind, entry.title.text, entry.previous, bool(entry.changes)


def ruleset_ids(here: Save, export: Save) -> dict[str, str]:
    """The id that each ruleset of their shared steps has here, by its id in the export, which has gone further."""
    ids: dict[str, str] = {}
    for number in progress.through(range(1, here.meta.entries + 1), "Comparing the journals"):
        theirs, ours = export.journal.entry(number), here.journal.entry(number)
        ids.update(zip(_rulesets_named(theirs), _rulesets_named(ours), strict=False))  # a lost entry names none
    return ids


def _rulesets_named(entry: Entry) -> Iterator[str]:
    """A step of format 1 has no record of its rulesets, but each mage that it added names one."""
    if entry.played:
        yield from entry.played.rulesets
        return
    for change in entry.changes:
        added = []
        match change.path, change.new:
            case ["mages", _], mage:
                added = [mage]
            case ["mages"], dict(mages):  # the first of the campaign
                added = list(mages.values())
        yield from (str(mage.get("ruleset")) for mage in added if isinstance(mage, dict))


def parting(here: CampaignReader, export: CampaignReader, shared: int) -> Refused:
    """The refusal of an export that has gone another way. It quotes only steps that the viewer may read."""
    where = "at the very start"
    earlier = (here.report(here.save.journal.entry(number)) for number in range(shared, 0, -1))
    last_shared = next(filter(None, earlier), None)
    if last_shared:
        step = "" if here.for_players else f"step {shared}, "
        where = f"after {step}{_title(last_shared)} ({last_shared.when})"
    return Refused(
        f"{here.name} and the file have both gone on, so nothing changed. They part {where}. "
        f"The last step here is {_last_step(here)}, and in the file it is {_last_step(export)}.",
        Fix.IMPORT_AS,
    )


def _last_step(reader: CampaignReader) -> str:
    last = next(journal.reports(reader), None)
    if last is None:
        return "a secret"
    return _title(last)


def _title(step: Report) -> str:
    """That of a diary's page has many lines."""
    return quoted(" ".join(step.title.split()))
