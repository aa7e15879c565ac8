"""Inviting a player to a seat."""

from tracker.actions.seats import seating
from tracker.base import files
from tracker.base.text import required
from tracker.tui.dialogs.form import Typed
from tracker.tui.dialogs.invitation import Invitation
from tracker.tui.flows.asking import ask, fill
from tracker.tui.main_screen import MainScreen
from tracker.views.records import FieldView

_KEY_HELP = "Paste the player's public key, which begins like ssh-ed25519; or name its .pub file."


async def invite(screen: MainScreen) -> None:
    mage = screen.mage

    def submit(typed: Typed) -> str:
        given = required(typed["key"].strip(), "The key")
        is_pasted = "AAAA" in given or "PRIVATE KEY" in given
        key = given if is_pasted else files.read_text(files.typed_path(given), seating.KEY_BYTES)
        return seating.key_line(screen.session, mage.uid, key)

    field = FieldView("key", "Key", help=_KEY_HELP, kind="path")
    if line := await fill(screen, f"Invite {mage.name}'s player", [field], submit):
        screen.app.copy_to_clipboard(line)
        await ask(screen, Invitation(f"{mage.name}'s seat", line))
