"""A command for each action. A few add something of their own, such as a preview; the rest need nothing here."""

from functools import cache

import click
from msgspec.structs import replace

from tracker.actions import registry
from tracker.actions.action import Action
from tracker.actions.changes.calendar import SetCalendar
from tracker.actions.changes.dates import SetDate
from tracker.actions.changes.notes import AnnotateEntry, EditNote, WriteNote
from tracker.actions.changes.settings import SetSolo
from tracker.actions.changes.sheet_import import ImportMage
from tracker.actions.changes.time import Advance
from tracker.actions.history import rewinding
from tracker.actions.history.correction import Correct
from tracker.actions.history.retraction import Retract
from tracker.actions.previews import clock
from tracker.actions.prompts import Given
from tracker.cli import pages
from tracker.cli.asking import performed, report_of, seen_through
from tracker.cli.framework import Reply, subcommands
from tracker.cli.generated import command_for
from tracker.cli.invocation import Invocation
from tracker.cli.replies import reported, said
from tracker.views import payloads
from tracker.views.records.lines import RemarkLine


def _advance(invocation: Invocation, action: Advance, given: Given, preview: bool) -> Reply:
    if preview:
        return reported(clock.preview(invocation.viewer.reader(), action.span, not action.no_rest))
    return performed(invocation, action, given)


def _revise(invocation: Invocation, action: Retract | Correct, given: Given, preview: bool) -> Reply:
    if not preview:
        return performed(invocation, action, given)
    report, used = seen_through(invocation, action, given, rewinding.preview)
    if len(used.dice) > len(given.dice):
        advice = RemarkLine(text=f"To keep the new rolls, add --dice {','.join(used.dice)}", when=report.when)
        report = replace(report, lines=(*report.lines, advice))
    return reported(report)


def _date(invocation: Invocation, action: SetDate, given: Given) -> Reply:
    if action.moment:
        return performed(invocation, action, given)
    now = clock.now(invocation.viewer.reader())
    return said(str(now), **payloads.clock(now))


def _calendar(invocation: Invocation, action: SetCalendar, given: Given) -> Reply:
    # An empty flag leaves these parts as they are. It clears only the leap rule and the eras.
    lists = {key: getattr(action, key) or None for key in ("months", "weekdays", "start", "weekday")}
    action = replace(action, **lists)
    if action != SetCalendar():
        return performed(invocation, action, given)
    parts = clock.calendar_parts(invocation.viewer.reader())
    lines = [f"{key.replace('_', '-')}: {value}" for key, value in parts.items() if value]
    return Reply(lines or ["Dates are a plain count of days."], dict(parts))


def _solo(invocation: Invocation, action: SetSolo, given: Given) -> Reply:
    if action.switch == "off" and invocation.interactive and invocation.viewer.reader().is_solo:
        click.confirm("That shows you every secret. Go on?", abort=True)
    return performed(invocation, action, given)


def _import_mage(invocation: Invocation, action: ImportMage, given: Given) -> Reply:
    report = report_of(invocation, action, given)
    reply = reported(report)
    reply.data["notes"] = [line.sentence(report.who) for line in report.lines_of(RemarkLine)]
    return reply


_PREVIEW = click.Option(["--preview"], is_flag=True, help="Say what it would bring, and change nothing.")
_VARIED: dict[type[Action], click.Command] = {
    Advance: command_for(Advance, _advance, [_PREVIEW]),
    Retract: command_for(Retract, _revise, [_PREVIEW]),
    Correct: command_for(Correct, _revise, [_PREVIEW]),
    WriteNote: command_for(WriteNote, pages.written, [pages.FILE]),
    EditNote: command_for(EditNote, pages.written, [pages.FILE]),
    AnnotateEntry: command_for(AnnotateEntry, pages.written, [pages.FILE]),
    SetDate: command_for(SetDate, _date),
    SetCalendar: command_for(SetCalendar, _calendar),
    SetSolo: command_for(SetSolo, _solo),
    ImportMage: command_for(ImportMage, _import_mage),
}
_GROUPS = {
    "encounter": "Start or end an encounter.",
    "world": "Add, edit, annotate, resolve, hide or reveal a world entry.",
}


@cache
def command_of(action: type[Action]) -> click.Command:
    return _VARIED.get(action) or command_for(action)


def commands_by_section(groups: dict[str, click.Group]) -> dict[str, list[click.Command]]:
    """Actions whose commands begin with the same word are one group, which stands where the first of them does.

    `groups` are those that exist already, by that word. They are given their actions, and are not listed.
    """
    sections: dict[str, list[click.Command]] = {}
    for title, actions in registry.sections().items():
        sections[title] = []
        for action in actions:
            command = command_of(action)
            first_word = action.command.split()[0]
            if first_word == action.command:
                sections[title].append(command)
                continue
            if first_word not in groups:
                groups[first_word] = subcommands(first_word, _GROUPS.get(first_word, action.title), action.example)
                sections[title].append(groups[first_word])
            groups[first_word].add_command(command)
    return sections
