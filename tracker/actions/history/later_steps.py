"""Playing again the steps that came after a retracted one. No step copies the whole campaign."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from tracker.actions.changes.casts import Benny, Cast
from tracker.actions.history.past import PastStep
from tracker.actions.recording import applied
from tracker.actions.registry import recorded_action
from tracker.actions.transaction import Transaction
from tracker.base import progress
from tracker.base.errors import Refused
from tracker.base.text import fold
from tracker.engine.journal.events import AnyEvent, Rolled
from tracker.engine.play.inputs import OtherDice, RecordedInput
from tracker.engine.play.ledger import OnClock
from tracker.engine.state import Campaign, Mage
from tracker.store.records import Played
from tracker.views.reader import CampaignReader

_REASONS_TOLD = 4


class LaterStep(NamedTuple):
    number: int
    played: Played


def play_again(
    reader: CampaignReader, played: Played, past: Iterable[PastStep] = (), on_clock: OnClock | None = None
) -> Transaction:
    """Applies a recorded step to the reader's campaign, with its own dice, answers, uids and rulesets.

    Nothing is rolled and nothing is saved. If it is refused, the campaign is left half changed. With `on_clock`
    it is played for a graph, which follows the clock and needs a cast's odds.
    """
    inputs = RecordedInput(played.rolls, played.answers, Random(), played.own_rolls)
    tx = Transaction(reader.name, reader.save, reader.library, played.for_players, inputs, played.seat)
    tx.follow_record(played, past)
    tx.ledger.on_clock, tx.records_odds = on_clock, on_clock is not None
    applied(tx, recorded_action(played.action, played.parameters))
    return tx


def play_all(tx: Transaction, steps: list[LaterStep]) -> None:
    for _ in playing(tx, steps):
        pass


def playing(
    tx: Transaction, steps: list[LaterStep], on_clock: OnClock | None = None
) -> Iterator[tuple[int, list[Transaction]]]:
    """Plays the steps, and gives each one's number and transaction. A cast's is followed by those of its Bennies."""
    for run in progress.through(_runs(steps), "Playing the later steps again"):
        if len(run) == 1:
            yield run[0].number, [_play(tx, run[0], [], on_clock)]
        else:
            yield run[0].number, _play_rerolled(tx, run, on_clock)


def _runs(steps: list[LaterStep]) -> list[list[LaterStep]]:
    """Each step by itself, except that a cast has its Bennies with it."""
    runs: list[list[LaterStep]] = []
    for step in steps:
        if runs and step.played.action == Benny.command and step.played.parameters.get("cast") == runs[-1][0].number:
            runs[-1].append(step)
        else:
            runs.append([step])
    return runs


def _play(tx: Transaction, step: LaterStep, past: list[PastStep], on_clock: OnClock | None) -> Transaction:
    try:
        return play_again(tx, step.played, past, on_clock)
    except Refused as refusal:
        entry = tx.save.journal.entry(step.number)
        cause = f"Entry {step.number} ({entry.title.text}) could not be played without it. {refusal}"
        if isinstance(refusal, OtherDice):
            cause += _what_was_rolled(entry.events)
        raise Refused(f"{cause} Retract entry {step.number} first.") from refusal


def _what_was_rolled(events: Iterable[AnyEvent]) -> str:
    """A sentence, with a leading space, on the first few reasons for a step's rolls."""
    rolls = [event for event in events if isinstance(event, Rolled)]
    reasons = list(dict.fromkeys(f"{roll.who}: {roll.why}".removeprefix(": ") for roll in rolls))
    if not reasons:
        return ""
    if len(reasons) > _REASONS_TOLD:
        reasons[_REASONS_TOLD:] = ["and more"]
    return f" It had rolls for {'; '.join(reasons)}."


def _play_rerolled(tx: Transaction, run: list[LaterStep], on_clock: OnClock | None) -> list[Transaction]:
    """A Benny goes back to a copy of the state before its cast, so they are played without the bystanders."""
    mages, diary = tx.state.mages, tx.state.notes
    tx.continue_from(replace(tx.state, mages=_within_reach(tx.state, run), notes={}))
    past: list[PastStep] = []
    plays = []
    for step in run:
        before = tx.state.clone()
        plays.append(_play(tx, step, [each._replace(before=each.before.clone()) for each in past], on_clock))
        events = plays[-1].ledger.journal.events
        past.insert(0, PastStep(step.number, replace(tx.save.journal.entry(step.number), events=events), before))
    mages.update(tx.state.mages)
    tx.state.mages, tx.state.notes = mages, diary
    return plays


def _within_reach(campaign: Campaign, run: list[LaterStep]) -> dict[int, Mage]:
    """The caster, whoever is named, and those whom a running spell ties to one another."""
    cast = recorded_action(Cast.command, run[0].played.parameters)
    assert isinstance(cast, Cast)
    reached = {cast.mage}
    words = list(cast.fields.values())
    for _, played in run:
        reached.update(played.people.values())
        words += [answer for _, answer in played.answers]
    typed = fold(" ".join(words))
    for mage in campaign.mages.values():
        # Without the retracted step, a name that meant a stranger may mean a mage.
        if fold(mage.name) in typed:
            reached.add(mage.uid)
        for effect in mage.effects.values():
            if effect.running and effect.running.caster != mage.uid:
                reached.update((mage.uid, effect.running.caster))
    return {uid: mage for uid, mage in campaign.mages.items() if uid in reached}
