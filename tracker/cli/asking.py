"""Performing an action from the command line, where a question is asked on a terminal and ends in exit 3 elsewhere."""

import shlex
from collections.abc import Callable, Iterator
from typing import TypeVar

import click
from msgspec.structs import replace

from tracker.actions.action import Action
from tracker.actions.campaigns.viewer import Viewer
from tracker.actions.changes.resuming import Resume
from tracker.actions.perform import perform
from tracker.actions.prompts import Given, NeedsAnswer, Waits
from tracker.base.errors import Refused
from tracker.cli.framework import Reply, Unanswered
from tracker.cli.invocation import Invocation
from tracker.cli.replies import reported
from tracker.views.records import Report

Result = TypeVar("Result")


def performed(invocation: Invocation, action: Action, given: Given) -> Reply:
    return reported(report_of(invocation, action, given))


def report_of(invocation: Invocation, action: Action, given: Given) -> Report:
    return seen_through(invocation, action, given, perform)


def seen_through(
    invocation: Invocation, action: Action, given: Given, attempt: Callable[[Viewer, Action, Given], Result]
) -> Result:
    """Makes the attempt again with each answer that it needs."""
    while True:
        try:
            return attempt(invocation.viewer, action, given)
        except NeedsAnswer as need:
            dice = need.dice + given.dice[len(need.dice) :]
            if not invocation.interactive:
                raise Unanswered(_unanswered(need, dice)) from None
            given = replace(given, dice=dice, answers=(*given.answers, (need.key, _prompt(need))))
        except Waits as waits:
            asked = waits.to_answer
            if not (invocation.interactive and isinstance(asked, NeedsAnswer)):
                raise Unanswered(_waiting(waits)) from None
            action = Resume.of(waits.view)
            given = Given(answers=((asked.key, _prompt(asked)),), answer_once=True)


def _prompt(need: NeedsAnswer) -> str:
    options = need.choices or need.offers
    question = f"{need.text} ({', '.join(options)})" if options else need.text
    while True:
        answer: str = click.prompt(question, default=need.default or None, prompt_suffix=" ")
        try:
            need.check(answer)
        except Refused as refusal:
            click.echo(str(refusal))
        else:
            return answer


def _unanswered(need: NeedsAnswer, dice: tuple[str, ...]) -> Reply:
    lines = [need.text, *_choices_line(need)]
    flags = f"--dice {','.join(dice)} " if dice else ""
    lines.append(f"  Nothing has changed. Run it again with: {flags}--answer {shlex.quote(need.key)}=...")
    data = {
        "error": f"An answer is needed: {need.text}",
        "needs": need.key,
        "choices": need.choices,
        "offers": need.offers,
        "dice": _as_numbers(need.dice),
    }
    return Reply(lines, data)


def _waiting(waits: Waits) -> Reply:
    view = waits.view
    sentence = " ".join(part for part in (waits.complaint, f"{view.sentence}.", view.text) if part)
    lines = [sentence]
    go_on = f"  The dice so far are kept. Go on with: resume {shlex.quote(view.who)}"
    if isinstance(waits.to_answer, NeedsAnswer):
        lines += [*_choices_line(waits.to_answer), f"{go_on} --answer {shlex.quote(view.needs)}=..."]
    elif waits.to_answer:
        lines.append(f"{go_on} --dice ...")
    elif view.for_consent:
        lines.append(f"  The GM allows it with: resume {shlex.quote(view.who)}, or drops it with --drop.")
    data = {"error": sentence, "needs": view.needs, "choices": (), "offers": (), "waiting": True}
    if isinstance(waits.need, NeedsAnswer):
        data |= {"choices": waits.need.choices, "offers": waits.need.offers}
    return Reply(lines, data | {"dice": _as_numbers(view.dice)})


def _choices_line(need: NeedsAnswer) -> Iterator[str]:
    if need.choices or need.offers:
        yield f"  Choices: {', '.join(need.choices or need.offers)}"
    if need.proposals:
        yield f"  If the GM allows it: {', '.join(need.proposals)}"


def _as_numbers(dice: tuple[str, ...]) -> list[int | str]:
    return [int(roll) if roll.removeprefix("-").isdecimal() else roll for roll in dice]
