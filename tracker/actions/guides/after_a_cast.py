"""What a user may want to do once a cast has been made."""

from collections.abc import Iterable
from contextlib import suppress

from tracker.actions.changes.casts import Benny, Cast
from tracker.base.errors import Refused
from tracker.views import spell_list
from tracker.views.guard import offered_to_seats
from tracker.views.reader import CampaignReader, Ref
from tracker.views.records import MageView, Report, SpellView

BY_HAND = ("hurt", "heal", "afflict")  # done to those whom a spell reached


@offered_to_seats
def spell_of(reader: CampaignReader, mage: MageView, ref: Ref) -> SpellView | None:
    """The mage's spell of this uid, or the ruleset's of this name. None for a blank spell."""
    if isinstance(ref, int) or reader.seat:
        return next((spell for spell in mage.spells if spell.uid == ref), None)
    with suppress(Refused):  # the mage may have gone
        return spell_list.in_full(reader, mage.uid, ref)
    return None


@offered_to_seats
def wishes(reader: CampaignReader, mage: MageView, cast: Cast | Benny, has_reached: bool) -> list[str]:
    """What is offered after the `cast` that the user began with: "again", "benny", "undo", or undo and "retry".

    A spell that `has_reached` someone on the roster, but does nothing to them by itself, is followed up by hand.
    """
    if reader.seat:
        return ["again"]
    found = ["undo"]
    if mage.reroll and _has_a_benny(reader, mage):
        found.append("benny")
    if isinstance(cast, Benny):
        return found
    found.append("again")
    if not (mage.reroll or reader.is_wizard):
        found.append("retry")
    spell = spell_of(reader, mage, cast.spell)
    if has_reached and not (spell and spell.lands):
        found += BY_HAND
    return found


def _has_a_benny(reader: CampaignReader, mage: MageView) -> bool:
    try:
        Benny(mage=mage.uid).resolved(reader)
    except Refused:
        return False
    return True


def last_cast(newest_first: Iterable[Report]) -> Report | None:
    """The newest cast that stands."""
    return next((report for report in newest_first if report.kind == "cast" and not report.undone), None)


def last_caster(newest_first: Iterable[Report]) -> int:
    """The uid of whoever made the newest cast that stands, or 0."""
    report = last_cast(newest_first)
    return report.mage if report else 0
