"""What the clock would do if nothing else happened. It rolls nothing, and gives a mage up where a roll would fall."""

from collections import Counter
from typing import NamedTuple

from tracker.base import limits, progress
from tracker.base.errors import Refused
from tracker.engine.play.inputs import InputNeeded, RollRequest
from tracker.engine.play.ledger import Ledger
from tracker.engine.state import Mage, WorldEntry
from tracker.engine.time.agenda import Due
from tracker.engine.time.timeline import Timeline

_TOO_MUCH = "too much happens to draw"


class Halt(NamedTuple):
    """When the forecast gave a mage up, and why."""

    time: int
    why: str


def forecast(ledger: Ledger, until: int) -> dict[int, Halt]:
    """Runs the clock of a scratch campaign for the ledger's `on_clock`. Returns each halt, by the uid of its mage."""
    timeline = _Forecast(ledger, until)
    with progress.Task("Looking ahead", until - ledger.campaign.now) as task:
        timeline.run(None, task)
    return timeline.halts


class _Forecast(Timeline):
    def __init__(self, ledger: Ledger, until: int) -> None:
        super().__init__(ledger, until, with_rest=True)
        self.halts: dict[int, Halt] = {}
        self._events: Counter[int] = Counter()

    def _count(self, due: Due) -> None:
        """A forecast has a limit for each mage, and no other."""

    def _happen(self, due: Due) -> None:
        self.ledger.scopes.budget.left = limits.WORK_PER_ADVANCE
        self.ledger.journal.events.clear()
        if due.mage:
            self._events[due.mage.uid] += 1
            if self._events[due.mage.uid] > limits.EVENTS_PER_GRAPH:
                self._halt(due, _TOO_MUCH)
            if due.mage.uid in self.halts:
                return
        try:
            super()._happen(due)
        except InputNeeded as needed:
            self._halt(due, _what_is_needed(needed))
        except Refused:
            self._halt(due, _TOO_MUCH)

    def _halt(self, due: Due, why: str) -> None:
        """A spell that goes off late concerns its caster and its targets."""
        mages = [due.mage.uid] if due.mage else []
        if isinstance(due.thing, WorldEntry) and due.thing.spell:
            mages = [due.thing.by, *(uid for _, uid in due.thing.spell.targets)]
        for uid in mages:
            self.halts.setdefault(uid, Halt(due.time, why))

    def _plan_rest(self, mage: Mage) -> None:
        try:
            super()._plan_rest(mage)
        except InputNeeded as needed:  # their recovery reads a stat that the player was not told
            self.halts.setdefault(mage.uid, Halt(self.campaign.now, _what_is_needed(needed)))

    def _follow_up(self, world_changed: bool) -> None:
        self.ledger.stats.moved.difference_update(self.halts)
        super()._follow_up(world_changed)

    def _show(self, mages: set[int]) -> None:
        super()._show(mages - self.halts.keys())


def _what_is_needed(needed: InputNeeded) -> str:
    request = needed.request
    if isinstance(request, RollRequest):
        return f"a roll of {request.dice} falls there"
    return "a question falls there"
