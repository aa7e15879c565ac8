"""Performing any action in the app: the lists to pick from and the form are made from its declaration."""

from typing import Any

from tracker.actions.action import Action
from tracker.actions.changes.resuming import Resume
from tracker.actions.parameters import Slot, slots_of
from tracker.actions.perform import perform
from tracker.actions.prompts import Given, Needs, Waits
from tracker.actions.targets import MAGE
from tracker.actions.views import Choice, Report
from tracker.base.errors import Refused
from tracker.tui.dialogs.form import Typed
from tracker.tui.dialogs.prompts import Answered, Prompts, Stop
from tracker.tui.flows.asking import ask, fill, options_of, pick, tell
from tracker.tui.flows.forms import ActionForm, choices_of
from tracker.tui.main_screen import MainScreen

Begun = Report | Needs | Waits


def nothing_given(screen: MainScreen) -> Given:
    return Given(ask_for_dice=screen.campaign.typed_dice, answer_once=True, ask_everything=True)


def begin(screen: MainScreen, action: Action) -> Begun:
    """Performs the action, as far as that needs no roll or answer."""
    try:
        return perform(screen.session, action, nothing_given(screen))
    except (Needs, Waits) as need:
        return need


async def complete(screen: MainScreen, action: Action, begun: Begun) -> Report | None:
    """Asks for the rolls and answers that the action needs. None if the user abandons it."""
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
    report = await complete(screen, action, begun or begin(screen, action))
    if report and not report.number:
        screen.say(report.title)  # it was no step, so the story will not tell of it
    await tell(screen, report)
    return report


async def act(
    screen: MainScreen, action: type[Action], heading: str = "", about: str = "", /, **known: Any
) -> Report | None:
    """Asks for each parameter that is not `known`, and performs the action. A mage is the selected one."""
    heading = heading or action.title
    open_slots = []
    for slot in slots_of(action):
        if slot.name in known:
            continue
        if slot.required and slot.parameter.target is MAGE:
            known[slot.name] = (screen.mage.uid,) if slot.shape == "list" else screen.mage.uid
        elif slot.required and (choices := choices_of(screen.session.reader(), slot, known)) is not None:
            if not choices:
                raise Refused(f"There is no {_noun(slot)} to choose.")
            if (value := await pick(screen, heading, options_of(choices))) is None:
                return None
            known[slot.name] = value
        else:
            open_slots.append(slot)
    form = ActionForm(screen.session.reader(), open_slots, known)
    if not form.fields:
        return await play(screen, action(**form.values({})))

    def submit(typed: Typed) -> tuple[Action, Begun]:
        filled = action(**form.values(typed))
        return filled, begin(screen, filled)

    submitted = await fill(screen, heading, form.fields, submit, form.following, about)
    return await play(screen, *submitted) if submitted else None


def choices_for(screen: MainScreen, action: type[Action], name: str, /, **known: Any) -> list[Choice]:
    """What one parameter of an action can be."""
    slot = next(slot for slot in slots_of(action) if slot.name == name)
    return choices_of(screen.session.reader(), slot, known) or []


def _noun(slot: Slot) -> str:
    return slot.parameter.target.noun if slot.parameter.target else slot.parameter.label.lower()
