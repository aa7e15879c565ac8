"""Inviting a player to a seat over SSH."""

from tracker.actions.seats import seating
from tracker.base import files
from tracker.base.text import required
from tracker.tui.dialogs.form import Typed
from tracker.tui.dialogs.invitation import Invitation
from tracker.tui.flows.asking import ask, fill
from tracker.tui.window import Window
from tracker.views.records import FieldView

_KEY_HELP = "Paste the player's public key, which begins like ssh-ed25519; or name its .pub file."


async def invite(window: Window) -> None:
    mage = window.mage

    def submit(typed: Typed) -> str:
        key = required(typed["key"].strip(), "The key")
        is_pasted = "AAAA" in key or "PRIVATE KEY" in key
        if not is_pasted:
            key = files.read_text(files.typed_path(key), seating.KEY_BYTES)
        return seating.key_line(window.viewer, mage.uid, key)

    field = FieldView("key", "Key", help=_KEY_HELP, kind="path")
    line = await fill(window, f"Invite {mage.name}'s player", [field], submit)
    if line:
        window.screen.app.copy_to_clipboard(line)
        await ask(window, Invitation(f"{mage.name}'s seat", line))
