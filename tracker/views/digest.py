"""Gathers the lines of an advance into events, and sums up what repeats."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from tracker.engine.journal import wording
from tracker.views.records import ChangeView, EventView, LineView, Report

_MOST_REPEATS = 6


def events(report: Report) -> list[EventView]:
    gathered: list[EventView] = []
    is_mild = False
    for line in report.lines:
        if line.kind in ("rest", "cue"):
            continue
        last = gathered[-1] if gathered else None
        if last and line.kind != "event" and (last.when, last.who) == (line.when, line.who):
            tone = line.tone if last.tone == "plain" and not is_mild else last.tone
            gathered[-1] = replace(last, details=(*last.details, line), tone=tone)
        else:
            is_mild = line.is_mild
            gathered.append(EventView(line.when, line.who, line.sentence(line.who), (), line.tone, line.secret))
    return gathered


def rested(report: Report) -> list[str]:
    """What sleep and rest gave back to each mage, in all."""
    return [f"{line.who}: {line.text}" for line in report.lines if line.kind == "rest"]


def cues(report: Report) -> list[LineView]:
    """What there is to act on in the round that the report begins."""
    return [line for line in report.lines if line.kind == "cue"]


def digest(report: Report) -> list[EventView]:
    """The events, with each long run of one repeating event told once."""
    everything = events(report)
    runs = defaultdict(list)
    for event in everything:
        runs[event.who, event.headline].append(event)
    kept = []
    for event in everything:
        run = runs[event.who, event.headline]
        if len(run) <= _MOST_REPEATS:
            kept.append(event)
        elif event is run[0]:
            kept.append(_summed(run))
        elif news := _news(event, run[0]):
            kept.append(replace(event, headline=news[0].sentence(event.who), details=tuple(news[1:])))
    return kept


def net(lines: Sequence[LineView]) -> list[LineView]:
    """Without any change to a stat that the next one takes straight back, and without that one."""
    standing: dict[object, list[tuple[int, ChangeView]]] = defaultdict(list)
    cancelled: set[int] = set()
    for index, line in enumerate(lines):
        if not line.change:
            continue
        earlier = standing[line.who, line.when, line.secret, line.change.stat]
        if earlier and earlier[-1][1].readings == line.change.readings[::-1]:
            cancelled |= {earlier.pop()[0], index}
        else:
            earlier.append((index, line.change))
    return [line for index, line in enumerate(lines) if index not in cancelled]


def chained(lines: Sequence[LineView]) -> list[LineView]:
    """Changes to one stat that follow one another read as one, as in "SP 30 → 28 → 24"."""
    joined: list[LineView] = []
    for line in lines:
        last = joined[-1] if joined else None
        if last and last.change and line.change and _is_alike(last, line) and _continues(last.change, line.change):
            joined[-1] = _showing(
                last, replace(last.change, readings=(*last.change.readings, line.change.readings[-1]))
            )
        else:
            joined.append(line)
    return joined


def _is_alike(first: LineView, second: LineView) -> bool:
    return (first.who, first.tone, first.secret) == (second.who, second.tone, second.secret)


def _continues(first: ChangeView, second: ChangeView) -> bool:
    return first.stat == second.stat and first.readings[-1] == second.readings[0]


def _showing(line: LineView, change: ChangeView) -> LineView:
    return replace(line, change=change, text=f"{change.label} {wording.figures(*change.readings)}")


def _news(event: EventView, first: EventView) -> list[LineView]:
    """What an event has to tell that the sum of its run does not, such as a forgotten spell."""
    usual = {detail.text for detail in first.details}
    return [detail for detail in event.details if detail.change is None and detail.text not in usual]


def _summed(run: list[EventView]) -> EventView:
    by_stat = defaultdict(list)
    for detail in (detail for event in run for detail in event.details):
        if detail.change:
            by_stat[detail.change.stat].append(detail)
    details = [*map(_in_all, by_stat.values()), *(detail for detail in run[0].details if detail.change is None)]
    headline = f"{run[0].headline} ({len(run):,} times, to {run[-1].when.date})"
    return replace(run[0], headline=headline, details=tuple(details))


def _in_all(lines: list[LineView]) -> LineView:
    """Many changes to one stat, as one. If something else moved it in between, only their sum is true."""
    changes = [line.change for line in lines if line.change]
    steps = [(change.readings[0].value, change.readings[-1].value) for change in changes]
    amounts = [new - old for old, new in steps if isinstance(old, int) and isinstance(new, int)]
    if len(amounts) == len(steps) and not all(_continues(*pair) for pair in pairwise(changes)):
        return replace(lines[0], change=None, text=f"{changes[0].label} {sum(amounts):+} in all")
    return _showing(lines[0], replace(changes[0], readings=(changes[0].readings[0], changes[-1].readings[-1])))
