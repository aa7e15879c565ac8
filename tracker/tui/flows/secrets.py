"""Who sees what."""

from tracker.actions.changes.secrets import Hide, Reveal
from tracker.actions.changes.settings import SetSolo, SetWizard, secrets_that_wizard_shows
from tracker.actions.guides import viewing
from tracker.base.errors import Refused
from tracker.base.text import counted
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


async def wizard(window: Window) -> None:
    if window.campaign.wizard:
        about = "It becomes a campaign for running a game, and this is no longer your wizard's own record."
        if await confirm(window, "Run this campaign yourself?", about, "run it", "keep it as my record"):
            await play(window, SetWizard(switch="off"))
        return
    shown = counted(secrets_that_wizard_shows(window.reader()), "secret")
    about = f"It becomes one player's record of someone else's game. That shows {shown}, and nobody can have a seat."
    if await confirm(window, "Make this your wizard's own record?", about, "make it mine", "leave it"):
        await play(window, SetWizard(switch="on"))


async def hide_mage(window: Window) -> None:
    mage = window.mage
    if window.campaign.player_view:
        raise Refused(f"Hiding {mage.name} in this view would take them out of your own sight. Press v first.")
    await play(window, Reveal(mage=mage.uid) if mage.hidden else Hide(mage=mage.uid))
