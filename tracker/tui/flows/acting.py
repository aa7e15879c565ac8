"""Performing any action in the app: the lists to pick from and the form are made from its declaration."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from tracker.actions.action import Action
from tracker.actions.campaigns.desk import Draft, Page, desk_of
from tracker.actions.changes.resuming import Resume
from tracker.actions.changes.together import Part, as_one_step
from tracker.actions.forms import ActionForm, choices_of
from tracker.actions.parameters import first_mage, slots_of
from tracker.actions.perform import perform
from tracker.actions.previews.any_action import heading_of
from tracker.actions.prompts import Given, Needs, Waits
from tracker.base.errors import Refused
from tracker.tui.background import with_progress
from tracker.tui.dialogs.form import Form, Typed
from tracker.tui.dialogs.prompts import Answered, Prompts, Stop, attempt
from tracker.tui.flows.asking import ask, options_of, pick, tell
from tracker.tui.window import Window
from tracker.views.records import Choice, FieldView, MageView, Report

Begun = Report | Needs | Waits


def nothing_given(window: Window) -> Given:
    """In a wizard's campaign the dice fell at someone else's table, so every one is asked for."""
    asks = window.campaign.typed_dice or window.campaign.wizard
    return Given(ask_for_dice=asks, answer_once=True, ask_everything=True, other_dice=window.campaign.other_dice)


def begin(window: Window, action: Action) -> Begun:
    """Performs the action, as far as that needs no roll or answer."""
    try:
        return perform(window.viewer, action, nothing_given(window))
    except (Needs, Waits) as need:
        return need


async def complete(window: Window, action: Action, begun: Begun | None = None) -> Report | None:
    """Performs the action, and asks for the rolls and answers that it needs. None if the user abandons it."""
    if begun is None:
        begun = await with_progress(window.screen, partial(begin, window, action))
    if isinstance(begun, Report):
        return begun
    answered = await _prompt(window, heading_of(window.reader(), action), action, begun)
    return answered if isinstance(answered, Report) else None


async def see_through(
    window: Window, title: str, action: Action, who: str, dice: tuple[str, ...] = ()
) -> Answered | None:
    """As `complete`, for a cast of `who`'s. A refusal is shown in the dialog, and the way out of that is returned."""
    result = attempt(window.viewer, action, replace(nothing_given(window), dice=dice))
    if isinstance(result, Report):
        window.reload()
        return result
    return await _prompt(window, title, action, result, who)


async def _prompt(window: Window, title: str, action: Action, stop: Stop | Waits, who: str = "") -> Answered | None:
    """The dialog for an action's rolls and answers. There is none if it waits for someone else."""
    if isinstance(stop, Waits):
        if stop.to_answer is None:
            return None
        action = Resume.of(stop.view)
        stop = stop.to_answer
    answered = await ask(window, Prompts(window.viewer, title, action, nothing_given(window), stop, who))
    window.reload()
    window.leave_waiting()
    if answered is None and window.campaign.wizard:
        window.say(f"Abandoned, so nothing was recorded: {title}.")
    return answered


async def play(window: Window, action: Action, begun: Begun | None = None) -> Report | None:
    """Performs an action that has all its parameters, and shows what came of it."""
    report = await complete(window, action, begun)
    if report is None:
        return None
    if not report.number:
        window.say(report.title)  # it was no step, so the story will not tell of it
    await tell(window, report)
    return report


async def fill_and_play(
    window: Window,
    title: str,
    fields: Sequence[FieldView],
    make_action: Callable[[Typed], Action],
    defaults: Callable[[Typed], Sequence[FieldView]] | None = None,
    about: str = "",
    draft: Draft | None = None,
) -> Report | None:
    """Opens a `Form`, which stays open while the action that is made from it is refused, and then plays that."""

    def submit(typed: Typed) -> tuple[Action, Begun]:
        action = make_action(typed)
        return action, begin(window, action)

    submitted = await ask(window, Form(title, fields, submit, defaults, about, draft))
    if submitted is None:
        return None
    action, begun = submitted
    return await play(window, action, begun)


async def act(
    window: Window, action: type[Action], heading: str = "", about: str = "", /, **known: Any
) -> Report | None:
    """Asks for each parameter that is not `known`, and performs the action. Its first mage is the selected one."""
    heading = heading or action.title
    mage = first_mage(action)
    if mage and mage.name not in known:
        known[mage.name] = mage.of_one(window.mage.uid)
        heading = heading.replace("this mage", window.mage.name)  # the dialog may cover their row
    for slot in slots_of(action):
        if slot.name in known or not slot.required:
            continue
        choices = choices_of(window.reader(), action, slot.name, known)
        if choices is None:
            continue
        if not choices:
            target = slot.parameter.target
            noun = target.noun if target else slot.parameter.label.lower()
            raise Refused(f"There is no {noun} to choose.")
        picked = await pick(window, heading, options_of(choices))
        if picked is None:
            return None
        known[slot.name] = slot.of_one(picked)
    form = ActionForm(window.reader(), action, known)
    draft = None
    if any(field.kind == "lines" for field in form.fields):
        draft = desk_of(window.viewer).new_draft(Page(action.command, known, heading))
    return await _fill_in(window, form, action, heading, about, draft)


async def act_on_each(
    window: Window, action: type[Part], mages: Sequence[MageView], heading: str, /, **known: Any
) -> None:
    """Fills in the action's form once, and performs it for all these mages as one step."""

    def for_each(**values: Any) -> Action:
        return as_one_step([replace(action(**values), mage=mage.uid) for mage in mages])

    await _fill_in(window, ActionForm(window.reader(), action, known | {"mage": mages[0].uid}), for_each, heading)


async def go_on_writing(window: Window, action: type[Action], draft: Draft) -> None:
    form = ActionForm(window.reader(), action, draft.page.known)
    await _fill_in(window, form, action, draft.page.heading, "You left this unsaved.", draft)


async def _fill_in(
    window: Window,
    form: ActionForm,
    action: Callable[..., Action],
    heading: str,
    about: str = "",
    draft: Draft | None = None,
) -> Report | None:
    def make_action(typed: Typed) -> Action:
        return action(**form.values(typed))

    if not form.fields:
        return await play(window, make_action({}))
    return await fill_and_play(window, heading, form.fields, make_action, form.following, about, draft)


def choices_for(window: Window, action: type[Action], name: str, /, **known: Any) -> list[Choice]:
    """What one parameter of an action can be."""
    return choices_of(window.reader(), action, name, known) or []
