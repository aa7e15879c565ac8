"""The story of a campaign: each evening day by day, with the diary, and then how everyone stands."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from tracker.base import progress
from tracker.base.spans import DAY
from tracker.engine.time import dates
from tracker.views import journal, overview
from tracker.views.guard import offered
from tracker.views.happenings import foe_names, happenings
from tracker.views.part import Part
from tracker.views.reader import CampaignReader
from tracker.views.records import Moment, NoteView, Report
from tracker.views.records.standing import Standing
from tracker.views.records.story import Chapter, Happening, StoryDay, StoryView


class _Placed(NamedTuple):
    """A passage, with the number of its step and its time."""

    number: int
    when: Moment
    passage: Happening | NoteView


@offered
def story(reader: CampaignReader, part: Part) -> StoryView:
    days = part.days(reader)
    evenings = journal.evenings(reader)
    notes = _notes_by_step(reader, evenings)
    foes = foe_names(reader, (report for evening in evenings for report in evening.reports))
    chapters = []
    for evening in progress.through(part.among(evenings), "Writing the story"):
        reports = list(_within(evening.reports, days))
        told = _days(reports, notes, foes)
        if told or (reports and evening.number):
            chapters.append(Chapter(evening.number, evening.title, _dates(reports, reader), told))
    view = overview.overview(reader)
    mages = tuple(Standing.of(mage) for mage in view.mages if mage.side != "foe")
    return StoryView(reader.name, tuple(chapters), view.now, mages, view.world, reader.is_gm)


def _notes_by_step(reader: CampaignReader, evenings: list[journal.Evening]) -> dict[int, NoteView]:
    """Each note stands once, as it reads now, at the step in which this viewer first hears of it."""
    unplaced = {note.uid: note for note in overview.notes(reader)}
    placed = {}
    for evening in evenings:
        for report in evening.reports:
            if report.note in unplaced:
                placed[report.number] = unplaced.pop(report.note)
            elif report.kind == "note" and not report.note:  # a save of format 1 kept only the words
                placed[report.number] = NoteView(0, report.title, report.secret)
    return placed


def _within(reports: Sequence[Report], days: range) -> Iterator[Report]:
    """Of time that passed beyond these days, only what fell on them."""
    for report in reports:
        lines = tuple(line for line in report.lines if line.when.day in days)
        if report.when.day in days:
            yield replace(report, lines=lines)
        elif lines:
            yield replace(report, lines=lines, when=lines[-1].when)


def _days(reports: list[Report], notes: dict[int, NoteView], foes: Collection[str]) -> tuple[StoryDay, ...]:
    placed = [_Placed(each.number, each.when, each) for each in happenings(reports, foes)]
    placed += [_Placed(each.number, each.when, notes[each.number]) for each in reports if each.number in notes]
    placed.sort(key=lambda each: (each.number, each.when.day))
    by_day = groupby(placed, lambda each: (each.when.day, each.when.date))
    return tuple(StoryDay(date, tuple(each.passage for each in of_the_day)) for (_, date), of_the_day in by_day)


def _dates(reports: list[Report], reader: CampaignReader) -> str:
    first = min([reports[0].when, *(line.when for line in reports[0].lines)], key=lambda when: when.day)
    last = reports[-1].when
    if first.day == last.day:
        return first.date
    start, end, calendar = (first.day - 1) * DAY, (last.day - 1) * DAY, reader.visible.calendar
    return f"{dates.date_without_weekday(start, calendar, now=end)} to {dates.date_without_weekday(end, calendar)}"
