"""The steps that a seat may ask the GM to take back."""

from collections.abc import Iterator
from itertools import islice

from tracker.base import limits
from tracker.views import journal
from tracker.views.guard import offered_to_seats
from tracker.views.reader import CampaignReader
from tracker.views.records import Report

_NOT_PLAY = ("note", "roll", "wait", "takeback")


@offered_to_seats
def own_steps(seat: CampaignReader) -> Iterator[Report]:
    """The seat's own among the latest steps that stand, newest first."""
    for report in islice(journal.reports(seat, standing=True), limits.STEPS_TO_ASK_BACK):
        played = seat.save.journal.entry(report.step._place).played
        if played and played.seat and played.seat == seat.seat and report.kind not in _NOT_PLAY:
            yield report
