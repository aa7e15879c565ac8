"""Undo, redo, and taking back one old step."""

from functools import partial

from tracker.actions.guides import viewing
from tracker.actions.history import retraction, undoing
from tracker.actions.perform import perform
from tracker.tui.background import with_progress
from tracker.tui.drawings import reports
from tracker.tui.flows.asking import confirm
from tracker.tui.window import Window
from tracker.views.records import Report

_MAY_SHOW = "This step is a secret. What it hid may come into sight."
_ELSEWHERE = "This was done before the app was opened, or by another login or a command."
_MAY_TELL = "You will be shown what would differ, and some of that may be a secret that this campaign keeps from you."


async def undo(window: Window) -> None:
    step = undoing.pending(window.viewer, "undo")
    if step.title is None:
        agreed = await confirm(window, "Undo a secret step?", _MAY_SHOW, "undo it", "leave it")
    else:
        about = f"{step.title}. {_ELSEWHERE}"
        agreed = step.is_own or await confirm(window, "Undo a step made elsewhere?", about, "undo it", "leave it")
    if agreed:
        window.say(undoing.undo(window.viewer, only_step=step.key).title)


async def redo(window: Window) -> None:
    step = undoing.pending(window.viewer, "redo")
    if step.title or await confirm(window, "Redo a secret step?", _MAY_SHOW, "redo it", "leave it"):
        window.say(undoing.redo(window.viewer, only_step=step.key).title)


async def retract(window: Window, entry: Report) -> bool:
    """Returns whether the user went through with it."""
    viewer = window.viewer
    if viewing.is_veiled_solo(window.campaign):
        if not await confirm(window, "Look behind the veil for this?", _MAY_TELL, "show me", "leave it"):
            return False
        viewer = viewer.as_gm()
    action = retraction.of_step(viewer.reader(), entry.step)
    preview = await with_progress(window.screen, partial(retraction.preview, viewer, action))
    title = f"Take back only this? {entry.title}"
    agreed = await confirm(window, title, partial(reports.lines, preview.lines, ""), "take it back", "leave it")
    if agreed:
        report = await with_progress(window.screen, partial(perform, viewer, action))
        window.say(report.title)
    return agreed
