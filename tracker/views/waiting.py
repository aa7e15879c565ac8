"""The casts that are waiting, as views."""

from tracker.views.reader import CampaignReader
from tracker.views.records import WaitingView


def waiting_views(reader: CampaignReader) -> tuple[WaitingView, ...]:
    """The one that has waited longest comes first."""
    return tuple(waiting_view(reader, uid) for uid in reader.visible.waiting if uid in reader.visible.mages)


def waiting_view(reader: CampaignReader, mage: int) -> WaitingView:
    """A solo player has no GM, and is told what a GM would be."""
    is_as_gm = reader.is_solo and not reader.seat
    waiting = (reader.state if is_as_gm else reader.visible).waiting[mage]
    return WaitingView(
        mage=mage,
        who=reader.visible.mages[mage].name,
        subject=waiting.subject,
        is_cast=waiting.action == "cast",
        needs=waiting.needs,
        text=waiting.text,
        for_player=waiting.for_player,
        dice=tuple(waiting.dice_seen if reader.for_players else (called for _, called in waiting.rolls)),
        stage=waiting.stage,
    )
