"""Undo, redo, and taking back or putting right one old step."""

from functools import partial

from msgspec.structs import replace

from tracker.actions.campaigns.viewer import Viewer
from tracker.actions.guides import viewing
from tracker.actions.history import correction, retraction, rewinding, undoing
from tracker.actions.history.correction import Correct
from tracker.actions.history.retraction import Retract
from tracker.actions.perform import perform
from tracker.actions.prompts import Needs
from tracker.base.text import required
from tracker.tui.background import with_progress
from tracker.tui.dialogs.form import Typed
from tracker.tui.dialogs.picker import NamesPicker
from tracker.tui.dialogs.preview_prompts import PreviewPrompts
from tracker.tui.drawings import reports
from tracker.tui.flows.acting import nothing_given
from tracker.tui.flows.asking import ask, confirm, fill, pick
from tracker.tui.widgets.finder import Option
from tracker.tui.window import Window
from tracker.views.forms import AMOUNT_HELP
from tracker.views.records import FieldView, Report

_MAY_SHOW = "This step is a secret. What it hid may come into sight."
_ELSEWHERE = "This was done before the app was opened, or by another login or a command."
_MAY_TELL = "You will be shown what would differ, and some of that may be a secret that this campaign keeps from you."
_BACK, _AMOUNT, _TARGETS = " back", " amount", " targets"  # no name begins with a space
_PLAIN_AMOUNT = FieldView("amount", "True amount", help=AMOUNT_HELP)
_SPELLS_AMOUNT = FieldView(
    "amount", "True amount", help="The damage or healing before any save. If it had several, put commas between them."
)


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


async def revise(window: Window, entry: Report) -> bool:
    """Takes an old step back or puts it right. Returns whether the user went through with it."""
    viewer = window.viewer
    if viewing.is_veiled_solo(window.campaign):
        if not await confirm(window, "Look behind the veil for this?", _MAY_TELL, "show me", "leave it"):
            return False
        viewer = viewer.as_gm()
    action = await _revision(window, viewer, entry)
    preview = action and await _preview(window, viewer, action, entry.title)
    if not (action and preview):
        return False
    title, yes = f"Take back only this? {entry.title}", "take it back"
    if isinstance(action, Correct):
        title, yes = preview.report.title, "put it right"
    agreed = await confirm(window, title, partial(reports.lines, preview.report.lines, ""), yes, "leave it")
    if agreed:
        report = await with_progress(window.screen, partial(perform, viewer, action, preview.given))
        window.say(report.title)
    return agreed


async def _revision(window: Window, viewer: Viewer, entry: Report) -> Retract | Correct | None:
    retract = retraction.of_step(viewer.reader(), entry.step)
    step = await with_progress(window.screen, partial(correction.of_step, viewer.reader(), entry.step))
    if step is None or entry.undone:
        return retract
    options = [Option(_BACK, "Take it back"), Option(_AMOUNT, "Change the amount")]
    headings = {f" {each.heading}": each.heading for each in step.verdicts}
    options += [Option(key, heading) for key, heading in headings.items()]
    if len(step.targets) > 1:
        options += [Option(name, f"Replace {name}") for name in dict.fromkeys(step.targets)]
        options.append(Option(_TARGETS, "Choose all the targets again"))
    else:
        options.append(Option(_TARGETS, "Change the target", "".join(step.targets)))
    chosen = await pick(window, entry.title, options)
    if chosen is None:
        return None
    if chosen == _BACK:
        return retract
    if chosen == _AMOUNT:
        field = _SPELLS_AMOUNT if step.is_a_cast else _PLAIN_AMOUNT
        return await fill(window, entry.title, [field], partial(_with_amount, step.blank))
    if chosen in headings:
        return await _with_verdict(window, step, headings[chosen])
    return await _with_target(window, step, "" if chosen == _TARGETS else chosen)


def _with_amount(blank: Correct, typed: Typed) -> Correct:
    return replace(blank, amount=required(typed["amount"].strip(), "The amount"))


async def _with_verdict(window: Window, step: correction.Correctable, heading: str) -> Correct | None:
    verdicts = {each.label: each for each in step.verdicts if each.heading == heading}
    chosen = await pick(window, "Which is recorded wrongly?", [Option(label, label) for label in verdicts])
    if chosen is None:
        return None
    return replace(step.blank, who=verdicts[chosen].who, went=verdicts[chosen].went)


async def _with_target(window: Window, step: correction.Correctable, instead_of: str) -> Correct | None:
    title = f"Who, in place of {instead_of or ', '.join(step.targets) or 'nobody'}?"
    options = [Option(each.label, each.label, each.detail, each.secret) for each in step.people]
    names = await ask(window, NamesPicker(title, options, strangers=step.is_a_cast, repeats=step.is_a_cast))
    if not names:
        return None
    return replace(step.blank, target=names, instead_of=instead_of)


async def _preview(window: Window, viewer: Viewer, action: Retract | Correct, title: str) -> rewinding.Preview | None:
    """Asks first for any roll or answer that the step did not need before."""
    given = nothing_given(window)
    try:
        return await with_progress(window.screen, partial(rewinding.preview, viewer, action, given))
    except Needs as need:
        prompts = PreviewPrompts(viewer, title, action, given, need)
    await ask(window, prompts)
    return prompts.preview
