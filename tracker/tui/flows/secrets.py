"""Who sees what."""

from tracker.actions.changes.secrets import Hide, Reveal
from tracker.actions.changes.settings import SetSolo
from tracker.actions.guides import viewing
from tracker.base.errors import Refused
from tracker.tui.flows.acting import play
from tracker.tui.flows.asking import confirm
from tracker.tui.window import Window


async def _may_look(window: Window) -> bool:
    if not viewing.is_veiled_solo(window.campaign):
        return True
    about = "This campaign keeps secrets from you. Once you have seen them, they cannot surprise you."
    return await confirm(window, "Look behind the veil?", about, "show me everything", "keep them")


async def view(window: Window) -> None:
    if await _may_look(window):
        viewing.turn(window.viewer, window.campaign)


async def solo(window: Window) -> None:
    if not await _may_look(window):
        return
    if window.campaign.solo:
        await play(window, SetSolo(switch="off"))
        window.viewer.player_view = False
    else:
        await play(window, SetSolo(switch="on"))
        window.viewer.player_view = None


async def hide_mage(window: Window) -> None:
    mage = window.mage
    if window.campaign.player_view:
        raise Refused(f"Hiding {mage.name} in this view would take them out of your own sight. Press v first.")
    await play(window, Reveal(mage=mage.uid) if mage.hidden else Hide(mage=mage.uid))
