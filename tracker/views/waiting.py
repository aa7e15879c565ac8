"""The casts that are waiting, as views."""

from tracker.views.reader import CampaignReader
from tracker.views.records import WaitingView


def waiting_views(reader: CampaignReader) -> tuple[WaitingView, ...]:
    """The one that has waited longest comes first."""
    return tuple(waiting_view(reader, uid) for uid in reader.visible.waiting if uid in reader.visible.mages)


def waiting_view(reader: CampaignReader, mage: int) -> WaitingView:
    """A solo player has no GM, and is told what a GM would be."""
    waiting = reader.visible.waiting[mage]
    if reader.is_solo and not reader.seat:
        waiting = reader.state.waiting[mage]
    dice = waiting.dice_seen if reader.for_players else [called for _, called in waiting.rolls]
    return WaitingView(
        mage=mage,
        who=reader.visible.mages[mage].name,
        subject=waiting.subject,
        is_cast=waiting.action == "cast",
        needs=waiting.needs,
        text=waiting.text,
        for_player=waiting.for_player,
        dice=tuple(dice),
        rolled=tuple(f"{called} ({why})" for called, why in zip(waiting.dice_seen, waiting.reasons_seen, strict=False)),
        stage=waiting.stage,
        for_consent=bool(waiting.proposed),
    )
