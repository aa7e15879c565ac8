"""Undo, redo, and taking back one old step."""

from functools import partial

from tracker.actions.campaigns.session import open_campaign
from tracker.actions.history import retraction, undoing
from tracker.actions.history.retraction import Retract
from tracker.actions.perform import perform
from tracker.tui.background import with_progress
from tracker.tui.drawings import reports
from tracker.tui.flows.asking import confirm
from tracker.tui.main_screen import MainScreen
from tracker.views.records import Report

_MAY_SHOW = "This step is a secret. What it hid may come into sight."
_ELSEWHERE = "This was done before the app was opened, or by another login or a command."
_MAY_TELL = "You will be shown what would differ, and some of that may be a secret that this campaign keeps from you."


async def undo(screen: MainScreen) -> None:
    step = undoing.pending(screen.session, "undo")
    if step.title is None:
        agreed = await confirm(screen, "Undo a secret step?", _MAY_SHOW, "undo it", "leave it")
    else:
        about = f"{step.title}. {_ELSEWHERE}"
        agreed = step.is_own or await confirm(screen, "Undo a step made elsewhere?", about, "undo it", "leave it")
    if agreed:
        screen.say(undoing.undo(screen.session, only_step=step.number).title)


async def redo(screen: MainScreen) -> None:
    step = undoing.pending(screen.session, "redo")
    if step.title or await confirm(screen, "Redo a secret step?", _MAY_SHOW, "redo it", "leave it"):
        screen.say(undoing.redo(screen.session, only_step=step.number).title)


async def retract(screen: MainScreen, entry: Report) -> bool:
    """Returns whether the user went through with it."""
    session, action = screen.session, Retract(number=str(entry.number))
    if screen.campaign.solo and screen.campaign.player_view:
        if not await confirm(screen, "Look behind the veil for this?", _MAY_TELL, "show me", "leave it"):
            return False
        session = open_campaign(screen.home, session.name, player_view=False)
        session.author = screen.session.author
    preview = await with_progress(screen, partial(retraction.preview, session, action))
    title = f"Take back only this? {entry.title}"
    if await confirm(screen, title, lambda width: reports.lines(preview.lines, "", width), "take it back", "leave it"):
        report = await with_progress(screen, partial(perform, session, action))
        screen.say(report.title)
        return True
    return False
