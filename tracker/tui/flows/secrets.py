"""Who sees what."""

from tracker.actions import secrets
from tracker.tui.desk import Desk
from tracker.tui.flows.asking import confirm


async def _may_look(desk: Desk) -> bool:
    about = "This campaign keeps secrets from you. Once you have seen them, they cannot surprise you."
    return not (desk.campaign.solo and desk.campaign.player_view) or await confirm(
        desk, "Look behind the veil?", about, "Show me everything", "Keep them"
    )


async def view(desk: Desk) -> None:
    if await _may_look(desk):
        # In solo play the campaign's own default is the player view, also after an undo or another login's change.
        desk.session.player_view = False if desk.campaign.player_view else None if desk.campaign.solo else True


async def solo(desk: Desk) -> None:
    if await _may_look(desk):
        was_solo = desk.campaign.solo
        secrets.set_solo(desk.session, not was_solo)
        desk.session.player_view = False if was_solo else None


async def hide_mage(desk: Desk) -> None:
    secrets.set_hidden(desk.session, desk.mage.name, None, not desk.mage.hidden)
