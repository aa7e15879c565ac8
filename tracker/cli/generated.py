"""Makes a command from an action's declaration."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any

import click

from tracker.actions.action import Action
from tracker.actions.parameters import Slot, slots_of
from tracker.actions.prompts import Given
from tracker.cli import framework
from tracker.cli.asking import performed
from tracker.cli.framework import Reply
from tracker.cli.invocation import Invocation

Run = Callable[..., Reply]


def command_for(action: type[Action], run: Run = performed, extra: Sequence[click.Option] = ()) -> click.Command:
    """`run` gets the invocation, the action, its dice and answers, and each `extra` flag by name."""
    slots = [slot for slot in slots_of(action) if slot.parameter.in_command]

    def callback(invocation: Invocation, dice: Sequence[str] = (), answers: Sequence[str] = (), **typed: Any) -> Reply:
        values = {}
        for slot in slots:
            words = typed.pop(slot.name)
            if not _is_left_out(slot, words):
                values[slot.name] = _value(slot, words)
            elif slot.parameter.kind == "lines":
                values[slot.name] = None  # it may come from a file
        given = Given(framework.dice_list(dice), tuple(framework.split_pairs(answers)))
        return run(invocation, action(**values), given, **typed)

    parameters = [*map(_parameter, slots), *extra]
    if action.rolls:
        parameters += [framework.dice_option(), framework.answer_option()]
    name, about = action.command.split()[-1], inspect.cleandoc(action.__doc__ or "")
    return framework.declared(name, action.example, callback, parameters, about, action.for_seats)


def _parameter(slot: Slot) -> click.Parameter:
    parameter, flag = slot.parameter, f"--{slot.parameter.option}"
    if slot.shape == "switch" and slot.default is False:
        return click.Option([flag, slot.name], is_flag=True, help=parameter.help)
    if slot.shape == "switch":
        both_ways = f"{flag}/--no-{parameter.option}"
        return click.Option([both_ways, slot.name], default=None, required=slot.required, help=parameter.help)
    is_required = slot.required and parameter.kind != "lines"
    settings: dict[str, Any] = {"required": is_required}
    if slot.words:
        settings["type"] = click.Choice(slot.words, case_sensitive=False)
    metavar = parameter.metavar or "|".join(slot.words) or slot.name.upper()
    takes_many = slot.shape in ("pairs", "list")
    if parameter.option:
        return click.Option([flag, slot.name], multiple=takes_many, metavar=metavar, help=parameter.help, **settings)
    if not is_required:
        metavar = f"[{metavar}]"
    if takes_many:
        metavar += "..."
    if takes_many or parameter.words:
        settings["nargs"] = -1
    return click.Argument([slot.name], metavar=metavar, **settings)


def _is_left_out(slot: Slot, typed: Any) -> bool:
    if typed == "":
        return slot.parameter.target is not None and not slot.required
    return typed in (None, ())


def _value(slot: Slot, typed: Any) -> object:
    if slot.shape == "pairs":
        return framework.pairs(typed)
    if slot.shape in ("list", "switch"):
        return typed
    if isinstance(typed, tuple):
        typed = " ".join(typed)
    return slot.of_one(typed)
