"""Moving a campaign's state through the steps of its journal."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tracker.base.errors import Fix, Refused
from tracker.engine.state import Campaign
from tracker.store.changes import Misfit, MovingState
from tracker.store.records import Entry
from tracker.store.save import Save


class PastStep(NamedTuple):
    number: int
    entry: Entry
    before: Campaign


def standing_entries(save: Save) -> Iterator[tuple[int, Entry]]:
    """The steps that undo would take back, in that order, each with its number."""
    number = save.meta.head
    while number:
        entry = save.journal.entry(number)
        yield number, entry
        number = entry.previous


def standing_steps(save: Save) -> Iterator[PastStep]:
    """As `standing_entries`, with a whole copy of the state before each step. It is for looking a few steps back."""
    state = MovingState(save.campaign)
    for number, entry in standing_entries(save):
        with refusing_a_misfit("An earlier step"):
            state.move(entry.changes, backwards=True)
            before = state.campaign()
        yield PastStep(number, entry, before)


@contextmanager
def refusing_a_misfit(step: str) -> Iterator[None]:
    """`step` is what this viewer may call the step that the block moves through."""
    try:
        yield
    except Misfit:
        raise Refused(
            f"{step} does not fit the campaign as it is: the save was edited by hand, or holds parts of two copies. "
            "Nothing changed. Put things right with a new step, or go back to a backup.",
            Fix.LIST_BACKUPS,
        ) from None
