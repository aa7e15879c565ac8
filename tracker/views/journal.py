"""Reading the journal."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from tracker.base import progress
from tracker.base.errors import Refused
from tracker.base.text import fold
from tracker.engine.journal.events import GM_ONLY, AnyEvent, Headline
from tracker.store.records import LOST, Entry, Replay, Retold
from tracker.views.guard import offered, offered_to_seats
from tracker.views.reader import CampaignReader
from tracker.views.records import Report, StepKey


def _entries(reader: CampaignReader) -> Iterator[tuple[int, Entry, bool]]:
    """Every entry, unveiled and newest first, with its number and whether it stands undone.

    A step that was put right is given as it is now. A lost page gives one stand-in.
    """
    is_undone: dict[int, bool] = {}
    retold: dict[int, Retold] = {}
    previous: Entry | None = None
    for number in range(reader.save.meta.entries, 0, -1):
        entry = reader.save.journal.entry(number)
        undone = is_undone.pop(number, False)
        if entry.step:
            is_undone.setdefault(entry.step, entry.kind == "undo")
        if entry.retracts and not undone:
            is_undone.setdefault(entry.retracts, True)
        is_overtaken = entry.revises in retold or is_undone.get(entry.revises, False)
        if entry.retold and not undone:
            retold = entry.retold | retold
        if entry.retold and reader.for_players:
            yield number, *_correction_seen(reader, entry, undone, is_overtaken)
        elif number in retold:
            yield number, *_corrected_step(reader, entry, retold.pop(number), undone)
        elif entry.kind != LOST:
            yield number, entry, undone
        elif entry != previous:
            yield number, entry, False
        previous = entry


def _corrected_step(reader: CampaignReader, entry: Entry, retold: Retold, undone: bool) -> tuple[Entry, bool]:
    """To players, one that has gone out of their sight was taken back, and one that they never saw stays unseen."""
    if reader.for_players and not (reader.line(entry.title) and reader.line(retold.title)):
        return entry, True
    return entry.told_as(retold), undone


def _correction_seen(reader: CampaignReader, correction: Entry, undone: bool, is_overtaken: bool) -> tuple[Entry, bool]:
    """If players never saw the step, its correction is that step to them, until it is retracted or put right again."""
    step = reader.save.journal.entry(correction.revises)
    if reader.line(step.title):
        return correction, undone
    return replace(correction, kind=step.kind), undone or is_overtaken


class SeenStep(NamedTuple):
    """A step that stands, as one viewer may know it. `number` is its place in the GM's journal."""

    number: int
    kind: str
    at: str
    outcome: str
    title: Headline
    events: list[AnyEvent]


def steps_seen(reader: CampaignReader) -> Iterator[SeenStep]:
    """The typed events of the steps that stand, step by step, each as this viewer may know it.

    The newest step comes first, and an older page is read only when it is reached. A step's events are in the order in
    which they happened. A retraction leaves later steps as they were told, and its own events say what now differs.
    """
    for number, entry, undone in _entries(reader):
        if undone or entry.step or reader.hides_a_slip(entry, undone):
            continue
        title = reader.seen(entry.title)
        if title:
            events = list(filter(None, map(reader.seen, entry.events)))
            yield SeenStep(number, entry.kind, entry.at, entry.outcome, title, events)


def count_seen(reader: CampaignReader) -> int:
    """How many entries this viewer's log has. No sealed page is read for it."""
    save = reader.save
    if not reader.for_players:
        return save.meta.entries
    tally = save.tally()
    newest = [(headline, 1) for headline in save.journal.headlines(tally.entries, save.meta.entries)]
    return sum(count for headline, count in tally.kinds + newest if reader.seen(headline))


def _numbered(reader: CampaignReader) -> Iterator[tuple[int, StepKey, Entry, bool]]:
    """As `_entries`, only those that this viewer may read, and numbered so that no gap tells of the others."""
    number = count_seen(reader)
    for place, entry, undone in _entries(reader):
        if not reader.for_players:
            yield place, StepKey(place), entry, undone
        elif reader.line(entry.title):
            yield number, StepKey(place), entry, undone
            number -= 1


@offered_to_seats
def reports(
    reader: CampaignReader, search: str = "", mage: str = "", standing: bool = False, without_others: int | None = None
) -> Iterator[Report]:
    """Entries that this viewer may read, newest first.

    With `mage`, only what concerns that mage. With `standing`, only steps that are not undone, with their figures as
    later revisions have left them. `without_others` is a mage's uid, and leaves out what any other did or underwent.

    The GM's whole log follows corrections too. The players' does not, since one may pass for a retraction there.
    """
    known = reader.find_mage(mage)
    later_time = reader.state.now
    told_anew: dict[int, Retold | Replay] = {}

    def is_theirs(event: AnyEvent | Headline) -> bool:
        if known and event.mage == known.uid:
            return True
        # The name that a mage had while hidden must find nothing.
        shown = fold(event.who) == fold(mage) and reader.seen(event)
        return bool(shown and fold(shown.who) == fold(mage))

    for number, step, entry, undone in _numbered(reader):
        if entry.kind == LOST:
            text = "Some entries are lost" if reader.for_players else entry.title.text
            yield Report(LOST, text, reader.moment(later_time), number=number, step=step)
            continue
        is_a_later_pause = entry.kind == "wait" and GM_ONLY in entry.title.causes
        if is_a_later_pause or (standing and (undone or entry.step)):
            continue
        is_a_revision = entry.kind == "retract" and not undone  # to players, a correction may be the step itself
        if is_a_revision and (standing or (entry.retold and not reader.for_players)):
            told_anew = entry.told_anew | told_anew
        if step._place in told_anew and not undone:
            told = told_anew.pop(step._place)
            entry.title, entry.events, entry.outcome = told.title, told.events, told.outcome
        if without_others:
            if entry.title.mage not in (0, without_others):
                continue
            entry.events = [event for event in entry.events if not event.who or event.mage == without_others]
        if mage and not is_theirs(entry.title):
            entry.events = [event for event in entry.events if is_theirs(event)]
            if not reader.lines(entry.events):
                continue
        report = reader.report(entry, undone)
        if report:
            later_time = entry.title.time
            if not search or mentions(report, search):
                yield replace(report, number=number, step=step)


@offered_to_seats
def log(reader: CampaignReader, search: str = "", mage: str = "", last: int | None = None) -> list[Report]:
    """The `last` of `reports`, oldest first."""
    found = list(islice(reports(reader, search, mage), last))[::-1]
    if mage and not found:
        reader.mage(mage)  # so that a misspelt name is refused
    if reader.for_players and any(report.kind == LOST or report.number < 1 for report in found):
        # A page has gone or come back since the tally was made, so count them all.
        error = min(number for number, *_ in _numbered(reader)) - 1
        return [replace(report, number=report.number - error) for report in found]
    return found


class Evening(NamedTuple):
    """The steps that stand from one mark for an evening to the next. What came before the first has the number 0."""

    number: int
    title: str
    reports: list[Report]


@offered
def evenings(reader: CampaignReader) -> list[Evening]:
    found = [Evening(0, "", [])]
    newest = count_seen(reader)
    standing = []
    with progress.Task("Reading the journal", newest) as task:
        for report in reports(reader, standing=True):
            task.reach(newest - report.number)
            standing.append(report)
    for report in reversed(standing):
        if report.kind == "evening":
            found.append(Evening(len(found), report.subject, []))
        found[-1].reports.append(report)
    return [evening for evening in found if evening.reports]


def mentions(report: Report, search: str) -> bool:
    texts = [report.title, report.outcome, report.own_words, report.when.date]
    texts += [f"{line.who} {line.text}" for line in report.lines]
    whole = fold(" ".join(texts))
    return all(word in whole for word in _search_words(search))


def is_titled(report: Report, search: str) -> bool:
    """Whether the step stands, and each word searched for begins a word of its title. A number must be whole."""
    words = _search_words(search)
    if not words or report.undone or report.kind in ("undo", "redo", "retract"):
        return False
    title = fold(report.title)
    return all(re.search(rf"(?<!\w){re.escape(word)}(?!\d)", title) for word in words)


def _search_words(search: str) -> list[str]:
    """Without the punctuation around them, which differs between the ways that a step is told."""
    return [word.strip(".,:;!?()'\"‘’“”") or word for word in fold(search).split()]


@offered_to_seats
def recent(
    reader: CampaignReader, count: int, standing: bool = False, without_others: int | None = None
) -> list[Report]:
    """The newest entries, newest first, without the pauses in a cast.

    A damaged older page ends the list, with a warning.
    """
    newest: list[Report] = []
    try:
        found = reports(reader, standing=standing, without_others=without_others)
        newest.extend(islice((report for report in found if report.kind != "wait"), count))
    except Refused as refusal:
        reader.warnings.append(refusal)
    return newest
