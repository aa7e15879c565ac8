"""What the import of another tool's character would bring."""

from msgspec import Struct

from tracker.actions.changes import character_import
from tracker.actions.changes.sheet_import import ImportMage
from tracker.base.errors import Fix, Refused
from tracker.base.text import clean_name
from tracker.views.guard import offered
from tracker.views.reader import CampaignReader


class Arrival(Struct, frozen=True):
    """It `is_update` if a mage has that name already."""

    name: str
    tool: str
    is_update: bool
    notes: tuple[str, ...]


@offered
def arrival_of(reader: CampaignReader, action: ImportMage) -> Arrival | None:
    """None for a sheet of Miscast's own, which loses nothing."""
    character = action.completed(reader).character
    if character is None:
        return None
    try:
        name = clean_name(action.name or character.name, "A mage's name")
    except Refused as refusal:
        raise Refused(str(refusal), Fix.IMPORT_AS) from None
    mage = reader.sheet_of(name) if reader.find_mage(name) else None
    return Arrival(name, character.tool, mage is not None, tuple(character_import.notes(reader, character, mage)))
