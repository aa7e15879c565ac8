"""Undo and redo."""

from tracker.actions import history
from tracker.tui.desk import Desk
from tracker.tui.flows.asking import confirm


async def undo(desk: Desk) -> None:
    step, title, is_own = history.last_step(desk.session)
    about = f"{title}. This was done before the app was opened, or by another login or a command."
    if is_own or await confirm(desk, "Undo a step made elsewhere?", about, "Undo it", "Leave it"):
        desk.say(history.undo(desk.session, only_step=step).title)


async def redo(desk: Desk) -> None:
    desk.say(history.redo(desk.session).title)
