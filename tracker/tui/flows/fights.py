"""Encounters, rounds, and what is done to anyone in them."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from rich.text import Text

from tracker.actions.changes.casts import Cast
from tracker.actions.changes.cures import End, Renew, Retime
from tracker.actions.changes.doing import Do
from tracker.actions.changes.time import EndEncounter, NextRound, StartEncounter
from tracker.actions.previews import casting
from tracker.base.errors import Refused
from tracker.base.spans import ROUND
from tracker.base.text import counted
from tracker.tui.dialogs.dialog import complaint
from tracker.tui.dialogs.picker import NamesPicker
from tracker.tui.dialogs.round_news import Chore, RoundNews
from tracker.tui.drawings import reports
from tracker.tui.flows import aftermath
from tracker.tui.flows.acting import act, choices_for, complete, play
from tracker.tui.flows.asking import ask, pick
from tracker.tui.flows.casting import recast
from tracker.tui.flows.time import may_pass
from tracker.tui.flows.waiting import waiting_warning
from tracker.tui.main_screen import MainScreen
from tracker.tui.widgets.finder import Option
from tracker.views import overview
from tracker.views.records import CampaignView, Choice, CueView, KeptView, MageView, Report


class _Task(NamedTuple):
    chore: Chore
    run: Callable[[], Awaitable[object]]


async def encounter(screen: MainScreen) -> None:
    if screen.campaign.round is None:
        await play(screen, StartEncounter())
        return
    foes = [mage for mage in screen.campaign.mages if mage.side == "foe"]
    options = [Option(EndEncounter(), "End it", "its foes stay on the roster" if foes else "", words="yes")]
    if foes:
        options.append(Option(EndEncounter(retire_foes=True), f"Retire its {counted(len(foes), 'foe')}, and end it"))
    warning = waiting_warning(screen)
    if action := await pick(screen, f"End the encounter, in round {screen.campaign.round}?", options, warning):
        await play(screen, action)


async def next_round(screen: MainScreen) -> None:
    if screen.campaign.round is None:
        raise Refused("No encounter is on, so there is no next round. Press f to start one.")
    count = screen.amount or "1"
    if not await may_pass(screen, int(count) * ROUND):
        return
    before = screen.campaign
    report = await complete(screen, NextRound(count=count))
    if report is None:
        return
    screen.reload()
    cues = overview.cues(screen.session.reader())
    tasks = [*_ended(screen, before), *(_task_for(screen, cue) for cue in cues)]
    events = replace(report, lines=tuple(line for line in report.lines if line.kind != "cue"))
    if tasks or events.lines:
        await _work_through(screen, events, tasks)


async def _work_through(screen: MainScreen, events: Report, tasks: list[_Task]) -> None:
    done: set[int] = set()
    trouble: Refused | None = None

    def other_news(width: int) -> list[Text]:
        told = [*(complaint(trouble)(width) if trouble else []), *(reports.body(events, width) if events.lines else [])]
        return [*told, Text()] if told and tasks else told

    while len(done) < max(1, len(tasks)):
        index = await ask(screen, RoundNews(events.title, other_news, [task.chore for task in tasks], done))
        if index is None:
            return
        steps_before, trouble = screen.session.last_step, None
        try:
            await tasks[index].run()
        except Refused as refusal:
            trouble = refusal
        if screen.session.last_step != steps_before:
            done.add(index)
        screen.reload()


def _recast(screen: MainScreen, caster: int, spell: str, on: str) -> Callable[[], Awaitable[object]] | None:
    mage = screen.mage_with(caster)
    uid = next((each.uid for each in mage.spells if each.name == spell), None) if mage else None
    if uid is None:
        return None
    fields = {casting.target_field(screen.session.reader(), caster): on}
    return partial(recast, screen, caster, Cast(mage=caster, spell=uid, fields=fields))


def _ended(screen: MainScreen, before: CampaignView) -> list[_Task]:
    """Each running spell that this round has ended, and that its caster can cast again."""
    running = {kept.effect for mage in screen.campaign.mages for kept in mage.keeping}
    tasks = []
    for mage in before.mages:
        for kept in mage.keeping:
            if kept.effect in running:
                continue
            again = _recast(screen, mage.uid, kept.name, _target_of(kept))
            if again:
                news = f"{_target_of(kept) or mage.name}: {kept.name} has ended."
                tasks.append(_Task(Chore(news, "Cast it again"), again))
    return tasks


def _target_of(kept: KeptView) -> str:
    return "" if kept.on_nobody else kept.on


def _task_for(screen: MainScreen, cue: CueView) -> _Task:
    if cue.about == "recovery":
        chore = Chore(f"{cue.who} rolls to recover from {cue.name}.", "Recovered")
        return _Task(chore, partial(play, screen, End(mage=cue.mage, effect=cue.effect)))
    keeping = [kept for mage in screen.campaign.mages for kept in mage.keeping]
    target = next((_target_of(kept) for kept in keeping if kept.effect == cue.effect), cue.who)
    news = f"{cue.name} is in its last round."
    if target:
        news = f"{target}: {news}"
    if cue.upkeep is not None:
        renewal = Renew(mage=cue.mage, spell=cue.effect)
        return _Task(Chore(news, f"Renew it for {cue.upkeep}"), partial(play, screen, renewal))
    if again := _recast(screen, cue.caster, cue.name, target):
        return _Task(Chore(news, "Cast it again"), again)
    return _Task(Chore(news, "Give it longer"), partial(act, screen, Retime, news, mage=cue.mage, effect=cue.effect))


async def _to_anyone(screen: MainScreen, wish: str, title: str) -> None:
    people = screen.roster.listed
    options = [Option(str(mage.uid), mage.name, mage.side, mage.hidden) for mage in people]
    picker = NamesPicker(title, options, screen.roster.cursor, strangers=False)
    if chosen := await ask(screen, picker):
        mages = [mage for mage in people if str(mage.uid) in chosen.split(", ")]
        await aftermath.apply(screen, wish, mages, screen.amount)


async def hurt(screen: MainScreen) -> None:
    await _to_anyone(screen, "hurt", f"{screen.amount} damage to whom?".strip().capitalize())


async def heal(screen: MainScreen) -> None:
    await _to_anyone(screen, "heal", f"{screen.amount} healing for whom?".strip().capitalize())


async def ruleset_action(screen: MainScreen) -> None:
    mage = screen.mage
    choices = choices_for(screen, Do, "action", mage=mage.uid)
    if not choices:
        raise Refused(f"{mage.ruleset_name} has no actions of its own.")
    options = [Option(choice, choice.label, body=choice.detail) for choice in choices]
    if choice := await pick(screen, f"An action of {mage.name}'s", options):
        await do(screen, mage, choice)


async def do(screen: MainScreen, mage: MageView, action: Choice) -> None:
    await act(screen, Do, f"{mage.name}: {action.label}", action.detail, mage=mage.uid, action=action.value)
