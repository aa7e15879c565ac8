"""The recap as plain text."""

from collections.abc import Iterator
from itertools import chain

from tracker.base.grammar import cured_by
from tracker.base.text import opening
from tracker.cli import text
from tracker.views.records import EffectView, NoteView, joined
from tracker.views.records.recap import EveningView, Recap
from tracker.views.records.standing import Standing

_MOST_DUE = 5
_PAGE_LENGTH = 1_200
_PAGE_LINES = 20


def lines(view: Recap) -> Iterator[str]:
    now = view.campaign
    yield text.heading(now)
    if view.last_played:
        yield view.last_played.sentence
    yield from view.left_open
    if view.evening:
        yield from _section(_heading(view.evening), _happenings(view.evening))
    yield from _section("How things stand", [line for mage in view.mages for line in _standing(mage)])
    yield from _section("Loose in the world", list(chain.from_iterable(map(text.entry, now.world))))
    yield from _section("Due next", list(map(text.due, now.upcoming[:_MOST_DUE])) or ["Nothing is due."])
    if now.last_diary_page:
        yield from _section("From the diary", _page(now.last_diary_page))


def _section(title: str, body: list[str]) -> list[str]:
    if not body:
        return []
    return ["", title, *(f"  {line}" for line in body)]


def _heading(evening: EveningView) -> str:
    return f"{joined(': ', 'The last evening', evening.title)} ({evening.dates})"


def _happenings(evening: EveningView) -> list[str]:
    return [text.marked(each.sentence, each.secret) for each in evening.happenings] or [evening.QUIET]


def _standing(mage: Standing) -> Iterator[str]:
    facts = joined(", ", mage.readings, *(f"{spell} forgotten" for spell in mage.forgotten))
    yield text.marked(joined(": ", mage.name, facts), mage.hidden)
    yield from (f"  {_effect(effect)}" for effect in mage.effects)


def _effect(view: EffectView) -> str:
    told = joined("; ", f"{view.name} {view.dates}", view.facts)
    if view.cures:
        told += f"; {cured_by(view.cures)}"
    return text.marked(told, view.secret)


def _page(page: NoteView) -> list[str]:
    start = opening(page.text, _PAGE_LENGTH, _PAGE_LINES)
    shown = [text.marked(f"{page.dated}: {start}", page.secret)]
    if start != page.text:
        shown.append("For the rest, see: miscast notes")
    return shown
