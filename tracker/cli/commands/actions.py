"""A command for each action. A few add something of their own, such as a preview; the rest need nothing here."""

from functools import cache

import click
from msgspec.structs import replace

from tracker.actions import registry
from tracker.actions.changes.calendar import SetCalendar
from tracker.actions.changes.dates import SetDate
from tracker.actions.changes.settings import SetSolo
from tracker.actions.changes.time import Advance
from tracker.actions.history import retraction
from tracker.actions.history.retraction import Retract
from tracker.actions.previews import clock
from tracker.actions.prompts import Given
from tracker.cli import payloads
from tracker.cli.asking import performed
from tracker.cli.framework import Reply, subcommands
from tracker.cli.generated import command_for
from tracker.cli.invocation import Invocation
from tracker.cli.replies import reported, said


def _advance(invocation: Invocation, action: Advance, given: Given, preview: bool) -> Reply:
    if preview:
        return reported(clock.preview(invocation.session.reader(), action.span, not action.no_rest))
    return performed(invocation, action, given)


def _retract(invocation: Invocation, action: Retract, given: Given, preview: bool) -> Reply:
    return reported(retraction.preview(invocation.session, action)) if preview else performed(invocation, action, given)


def _date(invocation: Invocation, action: SetDate, given: Given) -> Reply:
    if action.moment:
        return performed(invocation, action, given)
    now = clock.now(invocation.session.reader())
    return said(str(now), **payloads.clock(now))


def _calendar(invocation: Invocation, action: SetCalendar, given: Given) -> Reply:
    # An empty flag leaves these parts as they are. It clears only the leap rule and the eras.
    lists = {key: getattr(action, key) or None for key in ("months", "weekdays", "start", "weekday")}
    if (action := replace(action, **lists)) != SetCalendar():
        return performed(invocation, action, given)
    parts = clock.calendar_parts(invocation.session.reader())
    lines = [f"{key.replace('_', '-')}: {value}" for key, value in parts.items() if value]
    return Reply(lines or ["Dates are a plain count of days."], dict(parts))


def _solo(invocation: Invocation, action: SetSolo, given: Given) -> Reply:
    if action.switch == "off" and invocation.interactive and invocation.session.reader().is_solo:
        click.confirm("That shows you every secret. Go on?", abort=True)
    return performed(invocation, action, given)


_PREVIEW = click.Option(["--preview"], is_flag=True, help="Say what it would bring, and change nothing.")
_VARIED = {
    Advance.command: command_for(Advance, _advance, [_PREVIEW]),
    Retract.command: command_for(Retract, _retract, [_PREVIEW]),
    SetDate.command: command_for(SetDate, _date),
    SetCalendar.command: command_for(SetCalendar, _calendar),
    SetSolo.command: command_for(SetSolo, _solo),
}
_GROUPS = {
    "encounter": "Start or end an encounter.",
    "world": "Add, edit, annotate, resolve, hide or reveal a world entry.",
}


def names_by_section() -> dict[str, list[str]]:
    """The first word of each action's command."""
    return {
        title: list(dict.fromkeys(action.command.split()[0] for action in actions))
        for title, actions in registry.sections().items()
    }


@cache
def command_named(name: str) -> click.Command | None:
    """The command of one action; or the group of those whose commands begin with this word."""
    if name in registry.actions():
        return _VARIED.get(name) or command_for(registry.actions()[name])
    members = [action for command, action in registry.actions().items() if command.split()[0] == name]
    if not members:
        return None
    group = subcommands(name, _GROUPS.get(name, members[0].title), members[0].example)
    for action in members:
        group.add_command(_VARIED.get(action.command) or command_for(action))
    return group
