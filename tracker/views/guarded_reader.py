"""The reader that a face holds."""

from tracker.views.guard import Guard
from tracker.views.reader import CampaignReader
from tracker.views.reader import Ref as Ref


class GuardedReader(Guard[CampaignReader]):
    """A campaign at one moment, for one viewer. A face passes it to queries, such as `overview`, to get views.

    Its own methods turn what a user typed into a uid or a name. They refuse what the viewer may not know of.
    """

    def __init__(self, reader: CampaignReader) -> None:
        super().__init__(reader, reader.seat)
        self.name = reader.name
        self.for_players = reader.for_players
        self.is_solo = reader.is_solo
        self.is_wizard = reader.is_wizard
        self.typed_dice = reader.typed_dice

    def has_other_dice(self, mage: int) -> bool:
        return mage in self._inside.other_dice

    def mage_uid(self, ref: Ref) -> int:
        return self._inside.mage(ref).uid

    def mage_name(self, ref: Ref) -> str:
        return self._inside.mage(ref).name

    def sheet_uid(self, ref: Ref) -> int:
        """As `mage_uid`, for a mage whose stats and spells this viewer may see."""
        return self._inside.sheet_of(ref).uid

    def caster_uid(self, ref: Ref) -> int:
        """As `sheet_uid`, for a mage whose ruleset has spells."""
        return self._inside.caster(ref).uid

    def require_note(self, ref: Ref) -> None:
        self._inside.any_note(ref)
