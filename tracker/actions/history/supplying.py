"""Rolling and asking for what the later steps need only because of a correction."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.actions.history.kept_input import UngivenAnswer, UnmadeRoll, tells_every_roll
from tracker.actions.history.later_steps import PLAYING, Hindered, LaterStep, Replayed, play_run, runs
from tracker.actions.transaction import Transaction
from tracker.base import progress
from tracker.dice.rolls import Roll
from tracker.engine.journal.events import Answered, Rolled
from tracker.engine.play.inputs import QuestionRequest, RollRequest
from tracker.store.records import Supplied


def play_on(tx: Transaction, steps: list[LaterStep]) -> Iterator[tuple[LaterStep, Replayed]]:
    """Gives each step once it is played. What it lacked comes from `tx.inputs`, and is noted in `tx.supplied`.

    A step that lacks something is left half played, so the steps since the last copy of the state are played again.
    """
    copy = tx.state.clone()
    since_the_copy: list[list[LaterStep]] = []
    for run in progress.through(runs(steps), PLAYING):
        while True:
            whole = [_with_its_supply(tx, step) for step in run]
            try:
                plays = play_run(tx, whole, since="after that change")
                break
            except Hindered as hindered:
                if not _supply(tx, hindered):
                    raise
            tx.continue_from(copy)
            for earlier in since_the_copy:
                play_run(tx, earlier)
            copy, since_the_copy = tx.state.clone(), []
        since_the_copy.append(whole)
        yield from zip(whole, plays, strict=True)


def _with_its_supply(tx: Transaction, step: LaterStep) -> LaterStep:
    supplied = tx.supplied.get(step.number)
    if supplied is None:
        return step
    return step._replace(played=supplied.added_to(step.played), events=[*step.events, *supplied.events])


def _supply(tx: Transaction, hindered: Hindered) -> bool:
    """False if no roll or answer would help. A new die needs a step that tells what its others were for."""
    step, lack = hindered.step, hindered.cause
    supplied = tx.supplied.get(step.number, Supplied())
    if isinstance(lack, UnmadeRoll) and tells_every_roll(step.played, step.events):
        _add_roll(tx, supplied, lack.request, hindered.title)
    elif isinstance(lack, UngivenAnswer):
        _add_answer(tx, supplied, lack.request, hindered.title)
    else:
        return False
    tx.supplied[step.number] = supplied
    return True


def _add_roll(tx: Transaction, supplied: Supplied, request: RollRequest, title: str) -> None:
    roll = tx.inputs.roll(replace(request, why=f'{request.why}, in "{title}"'))
    event = Rolled(dice=str(request.dice), total=None, why=request.why, mage=request.mage)
    if request.mage in tx.state.mages:
        event.who = tx.state.mages[request.mage].name
    if isinstance(roll, Roll):
        event.total = roll.total
        if roll.by_app:
            supplied.own_rolls.append(len(supplied.rolls))
    supplied.rolls.append(tx.inputs.rolls[-1])
    supplied.events.append(event)


def _add_answer(tx: Transaction, supplied: Supplied, request: QuestionRequest, title: str) -> None:
    """It is asked of one person, since the others of a group may have their answers."""
    answer = tx.inputs.answer(replace(request, text=f'In "{title}": {request.text}', group=None))
    request.check(answer)
    supplied.answers.append((request.key, answer))
    supplied.events.append(Answered(key=request.key, answer=answer, text=request.gm_text, mage=request.mage))
