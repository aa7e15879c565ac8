"""A request that is sent again. Its key is saved in the same commit as its step, so no crash can part the two."""

from itertools import takewhile

from tracker.actions.prompts import Waits
from tracker.base import limits
from tracker.views import journal, waiting
from tracker.views.reader import CampaignReader
from tracker.views.records import Report, StepKey


class Repeated(Exception):
    """Leaves the lock with nothing written. `outcome` is what came of the first request."""

    def __init__(self, outcome: Report | Waits) -> None:
        self._outcome = outcome

    def told_again(self) -> Report:
        if isinstance(self._outcome, Waits):
            raise self._outcome
        return self._outcome


def require_new(seat: CampaignReader, key: str) -> None:
    keys = seat.save.meta.step_keys.get(seat.seat, {})
    if key in keys:
        raise Repeated(_outcome(seat, keys[key]))


def remember(seat: CampaignReader, key: str) -> None:
    """The key is that of the journal's newest entry."""
    if not key:
        return
    meta = seat.save.meta
    keys = meta.step_keys.setdefault(seat.seat, {})
    keys[key] = meta.entries
    if len(keys) > limits.STEP_KEYS_PER_SEAT:
        del keys[min(keys, key=keys.__getitem__)]


def _outcome(seat: CampaignReader, number: int) -> Report | Waits:
    """A restore leaves 0 for the number."""
    done = Report("repeat", "That was done already", seat.moment(seat.state.now))
    if not number:
        return done
    if seat.save.journal.entry(number).kind == "wait" and seat.seat in seat.state.waiting:
        return Waits(waiting.waiting_view(seat, seat.seat), None, "", at_a_seat=True)
    step = StepKey(number)
    for report in takewhile(lambda each: each.step >= step, journal.reports(seat)):
        if report.step == step:
            return report
    return done
