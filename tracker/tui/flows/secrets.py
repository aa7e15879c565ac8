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
        to_players = not desk.campaign.player_view
        # The campaign's own default follows solo play when that is switched.
        desk.session.player_view = None if to_players == desk.campaign.solo else to_players


async def solo(desk: Desk) -> None:
    if await _may_look(desk):
        secrets.set_solo(desk.session, not desk.campaign.solo)
        desk.session.player_view = None


async def hide_mage(desk: Desk) -> None:
    secrets.set_hidden(desk.session, desk.mage.name, None, not desk.mage.hidden)
