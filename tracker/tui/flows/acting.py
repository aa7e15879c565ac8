"""Performing any action in the app: the lists to pick from and the form are made from its declaration."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from tracker.actions.action import Action
from tracker.actions.campaigns.desk import Desk, Draft, Page
from tracker.actions.changes.resuming import Resume
from tracker.actions.changes.together import Part, as_one_step
from tracker.actions.parameters import Known, Slot, slots_of
from tracker.actions.perform import perform
from tracker.actions.prompts import Given, Needs, Waits
from tracker.actions.targets import MAGE
from tracker.base.errors import Refused
from tracker.tui.background import with_progress
from tracker.tui.dialogs.form import Typed
from tracker.tui.dialogs.prompts import Answered, Prompts, Stop
from tracker.tui.flows.asking import ask, fill, options_of, pick, tell
from tracker.tui.flows.forms import ActionForm, choices_of
from tracker.tui.main_screen import MainScreen
from tracker.views.records import Choice, MageView, Report

Begun = Report | Needs | Waits


def nothing_given(screen: MainScreen) -> Given:
    return Given(ask_for_dice=screen.campaign.typed_dice, answer_once=True, ask_everything=True)


def begin(screen: MainScreen, action: Action) -> Begun:
    """Performs the action, as far as that needs no roll or answer."""
    try:
        return perform(screen.session, action, nothing_given(screen))
    except (Needs, Waits) as need:
        return need


async def complete(screen: MainScreen, action: Action, begun: Begun | None = None) -> Report | None:
    """Performs the action, and asks for the rolls and answers that it needs. None if the user abandons it."""
    if begun is None:
        begun = await with_progress(screen, partial(begin, screen, action))
    if isinstance(begun, Report):
        return begun
    answered = await prompt(screen, action.heading(screen.session.reader()), action, begun)
    return answered if isinstance(answered, Report) else None


async def prompt(screen: MainScreen, title: str, action: Action, stop: Stop | Waits, who: str = "") -> Answered | None:
    """The dialog for an action's rolls and answers. There is none if it waits for someone else."""
    if isinstance(stop, Waits):
        if stop.to_answer is None:
            return None
        action, stop = Resume.of(stop.view), stop.to_answer
    answered = await ask(screen, Prompts(screen.session, title, action, nothing_given(screen), stop, who))
    screen.reload()
    screen.leave_waiting()
    return answered


async def play(screen: MainScreen, action: Action, begun: Begun | None = None) -> Report | None:
    """Performs an action that has all its parameters, and shows what came of it."""
    report = await complete(screen, action, begun)
    if report and not report.number:
        screen.say(report.title)  # it was no step, so the story will not tell of it
    await tell(screen, report)
    return report


async def act(
    screen: MainScreen, action: type[Action], heading: str = "", about: str = "", /, **known: Any
) -> Report | None:
    """Asks for each parameter that is not `known`, and performs the action. Its first mage is the selected one."""
    heading = heading or action.title
    mage = next((slot for slot in slots_of(action) if slot.required and slot.parameter.target is MAGE), None)
    if mage and mage.name not in known:
        known[mage.name] = (screen.mage.uid,) if mage.shape == "list" else screen.mage.uid
    for slot in slots_of(action):
        if slot.name in known or not slot.required:
            continue
        choices = choices_of(screen.session.reader(), slot, known)
        if choices is None:
            continue
        if not choices:
            raise Refused(f"There is no {_noun(slot)} to choose.")
        known[slot.name] = await pick(screen, heading, options_of(choices))
        if known[slot.name] is None:
            return None
    form, draft = _form(screen, action, known), None
    if any(field.kind == "lines" for field in form.fields):
        draft = Desk.of(screen.session).new_draft(Page(action.command, known, heading))
    return await _fill_in(screen, form, action, heading, about, draft)


async def act_on_each(
    screen: MainScreen, action: type[Part], mages: Sequence[MageView], heading: str, /, **known: Any
) -> None:
    """Fills in the action's form once, and performs it for all these mages as one step."""

    def for_each(**values: Any) -> Action:
        return as_one_step([replace(action(**values), mage=mage.uid) for mage in mages])

    await _fill_in(screen, _form(screen, action, known | {"mage": mages[0].uid}), for_each, heading)


async def go_on_writing(screen: MainScreen, action: type[Action], draft: Draft) -> None:
    form = _form(screen, action, draft.page.known)
    await _fill_in(screen, form, action, draft.page.heading, "You left this unsaved.", draft)


def _form(screen: MainScreen, action: type[Action], known: Known) -> ActionForm:
    return ActionForm(screen.session.reader(), [slot for slot in slots_of(action) if slot.name not in known], known)


async def _fill_in(
    screen: MainScreen,
    form: ActionForm,
    make_action: Callable[..., Action],
    heading: str,
    about: str = "",
    draft: Draft | None = None,
) -> Report | None:
    if not form.fields:
        return await play(screen, make_action(**form.values({})))

    def submit(typed: Typed) -> tuple[Action, Begun]:
        filled = make_action(**form.values(typed))
        return filled, begin(screen, filled)

    submitted = await fill(screen, heading, form.fields, submit, form.following, about, draft)
    return await play(screen, *submitted) if submitted else None


def choices_for(screen: MainScreen, action: type[Action], name: str, /, **known: Any) -> list[Choice]:
    """What one parameter of an action can be."""
    slot = next(slot for slot in slots_of(action) if slot.name == name)
    return choices_of(screen.session.reader(), slot, known) or []


def _noun(slot: Slot) -> str:
    return slot.parameter.target.noun if slot.parameter.target else slot.parameter.label.lower()
