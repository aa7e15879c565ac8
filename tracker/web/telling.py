"""The parts of a page that tell what has happened: the story, the cards and the diary."""

from collections import Counter
from collections.abc import Sequence
from hashlib import blake2s
from html import escape
from itertools import islice, takewhile
from typing import NamedTuple

from tracker.base import prose
from tracker.base.text import whole_number
from tracker.pages import phone
from tracker.views import journal, overview, upshot
from tracker.views.brief import Brief, brief_of, fate_of
from tracker.views.guarded_reader import GuardedReader
from tracker.views.records import NoteView, Report

_CARDS = 3
_MOST_MISSED_STEPS = 500
_MISSED_STEPS_TOLD = 8
_NEWEST_STEPS = 12
_EARLIER_STEPS = 100
# What comes with the first page is kept small. The rest loads on demand.
_STORY_BYTES = 7_000
_DIARY_BYTES = 3_000
_EARLIER_DIARY_BYTES = 60_000
_BYTES_AROUND_A_PAGE = 150


class Told(NamedTuple):
    """An entry of the story."""

    report: Report
    title: str
    brief: Brief
    rolls: str


class Card(NamedTuple):
    """By its `mark` a page knows a card that it has shown, even after a secret's reveal has renumbered the steps."""

    report: Report
    upshot: upshot.Upshot
    fate: str
    mark: str


def parts(reader: GuardedReader) -> dict[str, str]:
    recent = journal.recent(reader, _NEWEST_STEPS + 1)
    since = recent[-1].number - 1 if recent else 0
    return {
        "story": _newest_story(recent),
        "cards": _cards(recent, since, reader.seat),
        "diary": _diary(overview.notes(reader), _DIARY_BYTES, at_least=0),
    }


def missed_cards(reader: GuardedReader, after: str) -> str:
    """For a page whose last known step has this number. It reads as far back as that page's cards did."""
    since = whole_number(after, "A step's number")
    steps = (report for report in journal.reports(reader) if report.kind != "wait")
    missed = takewhile(lambda report: report.number >= since - _NEWEST_STEPS, steps)
    return _cards(list(islice(missed, _MOST_MISSED_STEPS)), since, reader.seat)


def missed_news(reader: GuardedReader, after: str) -> str:
    """What befell the seat's own mage after the step with this number, oldest first, unless the seat did it."""
    if not reader.seat:
        return ""
    since = whole_number(after, "A step's number")
    name = reader.mage_name(reader.seat)
    missed = takewhile(lambda report: report.number > since, journal.reports(reader, standing=True))
    steps = [report for report in islice(missed, _MOST_MISSED_STEPS) if report.kind != "wait" and report.seat != name]
    news = [words for words in (_befell(report, name) for report in reversed(steps)) if words]
    return phone.macro("story", "missed", news[-_MISSED_STEPS_TOLD:], len(news[:-_MISSED_STEPS_TOLD]))


def _befell(report: Report, name: str) -> str:
    brief = brief_of(report)
    said = [line.sentence(name) for line in (*brief.paid, *brief.others) if line.who == name]
    said[:0] = [target.sentence.removeprefix(f"{name}: ") for target in brief.targets if target.who == name]
    said += [event.sentence.removeprefix(f"{name}: ") for event in brief.events if event.who == name]
    if not said:
        return ""
    words = "; ".join(each.removesuffix(".") for each in said)
    if report.kind == "do" and report.blows:
        return words
    return f"{upshot.short_title(report)}: {words}"


def earlier_story(reader: GuardedReader, before: str) -> str:
    """The steps before the one with this number."""
    end = whole_number(before, "A step's number")
    earlier = (report for report in journal.reports(reader) if report.number < end and report.kind != "wait")
    return _story(list(islice(earlier, _EARLIER_STEPS + 1)), _EARLIER_STEPS)


def earlier_diary(reader: GuardedReader, count: str) -> str:
    """The last of the first `count` pages."""
    notes = overview.notes(reader)[: max(whole_number(count, "A count of pages"), 0)]
    return _diary(notes, _EARLIER_DIARY_BYTES, at_least=1)


def _told(report: Report) -> Told:
    rolls = upshot.upshot_of(report).rolls if report.kind == "cast" else ""
    title = upshot.short_title(report)
    if report.note:
        title = prose.as_a_line(title)
    return Told(report, title, brief_of(report), rolls)


def _newest_story(newest_first: Sequence[Report]) -> str:
    count = _NEWEST_STEPS
    story = _story(newest_first, count)
    while len(story.encode()) > _STORY_BYTES:
        count //= 2
        story = _story(newest_first, count)
    return story


def _story(newest_first: Sequence[Report], count: int) -> str:
    shown = newest_first[:count]
    goes_on_before = newest_first[count].number + 1 if len(newest_first) > count else 0
    return phone.macro("story", "story", [_told(report) for report in shown if not report.undone], goes_on_before)


def _cards(newest_first: Sequence[Report], since: int, seat: int) -> str:
    """Oldest first. Casts that are alike are told apart by counting them, with those that were undone."""
    alike: Counter[str] = Counter()
    cards = []
    for report in reversed(newest_first):
        if not upshot.gets_card(report, seat):
            continue
        came_to = upshot.upshot_of(report)
        facts = [report.title, str(report.when), came_to.rolls, *(pool.text for pool in came_to.pools)]
        likeness = blake2s(" ".join(facts).encode(), digest_size=4).hexdigest()
        alike[likeness] += 1
        if not report.undone:
            cards.append(Card(report, came_to, fate_of(report), f"{likeness}-{alike[likeness]}"))
    newest = newest_first[0].number if newest_first else 0
    return phone.macro("card", "cards", cards[-_CARDS:], since, newest)


def _diary(oldest_first: Sequence[NoteView], room: int, at_least: int) -> str:
    """The newest pages that fit into `room` bytes."""
    shown: list[NoteView] = []
    for note in reversed(oldest_first):
        room -= len(escape(note.text).encode()) + _BYTES_AROUND_A_PAGE
        if room < 0 and len(shown) >= at_least:
            break
        shown.append(note)
    return phone.macro("story", "diary", shown, len(oldest_first) - len(shown))
