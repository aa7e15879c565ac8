"""The recap. It reads only the end of the journal, and finds the last evening there whether or not it was marked."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime, timedelta
from itertools import islice

from msgspec.structs import replace

from tracker.base.errors import Refused
from tracker.views import happenings, journal, overview
from tracker.views.guard import offered_to_seats
from tracker.views.reader import CampaignReader
from tracker.views.records import CampaignView, Report
from tracker.views.records.recap import EveningView, LastPlayed, Recap
from tracker.views.records.standing import Standing

_MOST_STEPS = 500
_MOST_HAPPENINGS = 8
# Whoever only adds a foe, mends a stat or writes a page between evenings has not played.
_PLAY = ("cast", "do", "encounter", "round")
_TOLD = (*_PLAY, "afflict", "cure", "end", "advance")
_BREAK = timedelta(hours=6)
_LONG_BREAK = timedelta(days=2)  # a marked evening may be copied in at two sittings


def present(campaign: CampaignView, first: int | None) -> Recap:
    """As much of the recap as needs no journal. The mage with the uid `first` leads, and then the party."""
    mages = [mage for mage in campaign.mages if mage.side == "party" or mage.effects]
    mages.sort(key=lambda mage: (mage.uid != first, mage.side != "party"))
    return Recap(campaign, tuple(map(Standing.of, mages)))


@offered_to_seats
def recap_of(reader: CampaignReader, only_mage: int | None = None, sheet_marks: bool = True) -> Recap:
    """With `only_mage`, a uid, it leaves out the other mages. `sheet_marks` marks a foe's HP and the like as secret."""
    campaign = overview.overview(reader)
    if only_mage:
        campaign = campaign.of_one_mage(only_mage)
    view = present(campaign, reader.seat)
    steps = _newest_steps(reader, only_mage)
    latest = _last_evening(steps)
    if latest and latest[-1].kind == "evening" and not any(map(_tells, latest)):
        view = replace(view, next_evening=latest[-1].subject)
        latest = _last_evening(steps)
    if not any(map(_tells, latest)):
        return view
    if not sheet_marks:
        latest = [step.without_sheet_marks() for step in latest]
    foes = happenings.foe_names(reader, latest)
    return replace(view, last_played=_last_played(latest), evening=_evening(latest[::-1], foes))


def _newest_steps(reader: CampaignReader, only_mage: int | None) -> Iterator[Report]:
    """A damaged older page ends them, with a warning."""
    try:
        yield from islice(journal.reports(reader, standing=True, without_others=only_mage), _MOST_STEPS)
    except Refused as refusal:
        reader.warnings.append(refusal)


def _tells(step: Report) -> bool:
    """A secret note is what a GM prepares."""
    return step.kind in _TOLD or (step.kind == "note" and not step.secret)


def _last_evening(newest_first: Iterable[Report]) -> list[Report]:
    """The steps back to an evening's mark, with that mark; or, if a long break comes first, the last sitting's."""
    steps: list[Report] = []
    sitting = None  # how many of the steps belong to the last one
    played_next = None
    for step in newest_first:
        if step.kind == "evening":
            return [*steps, step]
        at = _real_time(step)
        pause = timedelta()
        if at and played_next:
            pause = played_next - at
        if sitting is None and pause >= _BREAK:
            sitting = len(steps)
        if step.kind in _PLAY:
            if pause >= _LONG_BREAK:
                break
            played_next = at
        steps.append(step)
    return steps[:sitting]


def _real_time(step: Report) -> datetime | None:
    try:
        return datetime.fromisoformat(step.at).astimezone()
    except (ValueError, OverflowError, OSError):  # a lost page has no time, and an imported one may have any
        return None


def _last_played(newest_first: list[Report]) -> LastPlayed | None:
    played = [step for step in newest_first if step.kind in _PLAY] or list(filter(_tells, newest_first))
    at = _real_time(played[0])
    if at is None:
        return None
    return LastPlayed(at, max(0, (date.today() - at.date()).days))


def _evening(oldest_first: list[Report], foes: set[str]) -> EveningView:
    told = [step for step in oldest_first if _tells(step)]
    title = ""
    if oldest_first[0].kind == "evening":
        title = oldest_first[0].subject
        told.insert(0, oldest_first[0])
    chief = happenings.in_short(oldest_first, foes, _MOST_HAPPENINGS)
    return EveningView(title, told[0].when, told[-1].when, tuple(chief))
