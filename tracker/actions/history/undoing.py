"""Undo and redo."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from tracker.actions.campaigns.session import Session, timestamp
from tracker.actions.history.past import refusing_a_misfit
from tracker.base import progress
from tracker.base.errors import Refused
from tracker.base.text import counted
from tracker.engine.journal.wording import TURNS
from tracker.store.changes import MovingState
from tracker.store.records import FORMAT, LOST, Entry
from tracker.store.save import Save
from tracker.views.guard import offered
from tracker.views.records import Report, StepKey
from tracker.views.records.lines import RemarkLine

Turn = Literal["undo", "redo"]
_DOING = {"undo": "Undoing", "redo": "Redoing"}
_IF_SECRET = {"undo": "A step was undone", "redo": "A step was redone"}


class Pending(NamedTuple):
    """The step that undo or redo would reach. Its `title` is None if this viewer may not know what it was."""

    key: StepKey
    title: str | None
    is_own: bool


@offered
def undo(session: Session, count: int = 1, only_step: StepKey | None = None) -> Report:
    """`only_step` is the step that the user saw and agreed to take back."""
    return _travel(session, "undo", count, only_step)


@offered
def redo(session: Session, count: int = 1, only_step: StepKey | None = None) -> Report:
    return _travel(session, "redo", count, only_step)


@offered
def pending(session: Session, turn: Turn) -> Pending:
    reader = session.reader()
    number = _next_step(reader.save, turn)
    if not number:
        raise Refused(f"There is nothing to {turn}.")
    entry = reader.save.journal.entry(number)
    report = reader.report(entry)
    return Pending(StepKey(number), report.title if report else None, entry.author == session.author)


def _next_step(save: Save, turn: Turn) -> int:
    if turn == "undo":
        return save.meta.head
    if not save.meta.redo:
        return 0
    return save.journal.entry(save.meta.redo).step


def _travel(session: Session, turn: Turn, count: int, only_step: StepKey | None) -> Report:
    if count < 1:
        raise Refused(f"The number of steps to {turn} must be 1 or more.")
    with session.changing() as save:
        if only_step not in (None, StepKey(_next_step(save, turn))):
            raise Refused(f"The campaign has changed meanwhile, so there was no {turn}. Look again first.")
        made: list[Entry] = []
        state = MovingState(save.campaign)
        for _ in progress.through(range(count), _DOING[turn]):
            if not _next_step(save, turn):
                if made:
                    raise Refused(f"You can {turn} only {counted(len(made), 'step')}. Ask for fewer.")
                raise Refused(f"There is nothing to {turn}.")
            with refusing_a_misfit(_step_called(turn, len(made))):
                made.append(_one_step(save, state, turn, session.author))
        with refusing_a_misfit(f"A step to {turn}"):
            save.campaign = state.campaign()
    reader = session.reader_of(save)
    now = reader.moment(reader.state.now)
    titles = [report.title if report else _IF_SECRET[turn] for report in map(reader.report, made)]
    if count == 1:
        return Report(turn, titles[0], now)
    lines = tuple(RemarkLine(text=title, when=now) for title in titles)
    return Report(turn, f"{TURNS[turn]} {counted(count, 'step')}", now, lines=lines)


def _step_called(turn: Turn, steps_before: int) -> str:
    """Its title may be a secret, so it goes by its place."""
    if steps_before:
        return f"After {counted(steps_before, 'step')}, the next one to {turn}"
    return f"The step to {turn}"


def _one_step(save: Save, state: MovingState, turn: Turn, author: str) -> Entry:
    meta, journal = save.meta, save.journal
    number = _next_step(save, turn)
    step = journal.entry(number)
    if step.kind == LOST:
        raise Refused(f"{step.title.text}, so no {turn} can reach them.")
    state.move(step.changes, backwards=turn == "undo")
    title = replace(step.title, turn=turn, time=state.now)
    entry = Entry(format=FORMAT, kind=turn, at=timestamp(), title=title, previous=meta.redo, step=number, author=author)
    if turn == "undo":
        meta.head = step.previous
        meta.redo = journal.append(entry)
    else:
        meta.head = number
        meta.redo = journal.entry(meta.redo).previous
        journal.append(entry)
    return entry
