"""Gathers the lines of an advance into events, and sums up what repeats."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from tracker.engine.journal import wording
from tracker.engine.journal.events import Reading
from tracker.views.records import EventView, Report
from tracker.views.records.lines import (
    ChangeLine,
    CueLine,
    EventLine,
    LastingLine,
    Line,
    RemarkLine,
    RerollLine,
    RestLine,
    RollLine,
    StatLine,
)

_MOST_REPEATS = 6


def events(report: Report) -> list[EventView]:
    """Each event, with the lines that follow it for the same mage at the same moment."""
    return [_event(group) for group in _groups(report)]


def _groups(report: Report) -> list[list[Line]]:
    groups: list[list[Line]] = []
    for line in report.lines:
        if isinstance(line, RestLine | CueLine):
            continue
        if groups and not isinstance(line, EventLine) and _at_once(groups[-1][0], line):
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups


def tallied(lines: Sequence[Line]) -> list[Line]:
    """A roll that is paid for or repeated, with nothing but changes between, as each stat's change and the totals."""
    rolls = [line for line in lines if isinstance(line, RollLine)]
    changes = [line for line in lines if isinstance(line, StatLine)]
    is_one_roll = len({(roll.dice, roll.text.removesuffix(roll.sum).rstrip(": ")) for roll in rolls}) == 1
    is_one_voice = len({(line.who, line.secret) for line in lines}) == 1
    is_a_tally = len(rolls) > 1 or (len(changes) > 1 and lines[0] is changes[0] and lines[-1] is changes[-1])
    if not is_a_tally or len(rolls) + len(changes) < len(lines) or not (is_one_roll and is_one_voice):
        return list(lines)
    by_stat = defaultdict(list)
    for change in changes:
        by_stat[change.stat].append(change)
    first, totals = rolls[0], ", ".join(roll.figure for roll in rolls)
    told = RemarkLine(text=f"rolled {totals}", when=first.when, who=first.who, secret=first.secret)
    return [*map(in_all, by_stat.values()), told]


def _at_once(first: Line, second: Line) -> bool:
    return first.when == second.when and first.who == second.who


def _event(lines: list[Line]) -> EventView:
    first, *details = lines
    tone = first.tone
    if not (isinstance(first, EventLine) and first.is_mild):
        tone = next((line.tone for line in lines if line.tone != "plain"), "plain")
    return EventView(first.when, first.who, first.sentence(first.who), tuple(details), tone, first.secret)


def rested(report: Report) -> list[str]:
    """What sleep and rest gave back to each mage, in all."""
    return [f"{line.who}: {line.text}" for line in report.lines_of(RestLine)]


def digest(report: Report) -> list[EventView]:
    """The events, with each long run of one repeating event told once."""
    everything = [_event(tallied(group)) for group in _groups(report)]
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


def named_apart(lines: Sequence[Line], subject: str, after_another: bool = False) -> tuple[Line, ...]:
    """Once a line has been about someone else, whatever befalls the subject names them too."""
    named = []
    for line in lines:
        if line.who not in ("", subject):
            after_another = True
        elif after_another and _befalls(line):
            line = replace(line, is_named=True)
        named.append(line)
    return tuple(named)


def _befalls(line: Line) -> bool:
    return isinstance(line, ChangeLine | LastingLine | EventLine) and not isinstance(line, RerollLine)


def net(lines: Sequence[Line]) -> list[Line]:
    """Without any change to a stat that the next one takes straight back, and without that one."""
    standing: dict[object, list[StatLine]] = defaultdict(list)
    cancelled: set[int] = set()
    for line in lines:
        if isinstance(line, StatLine):
            earlier = standing[line.who, line.when, line.secret, line.stat]
            if earlier and earlier[-1].readings == line.readings[::-1]:
                cancelled |= {id(earlier.pop()), id(line)}
            else:
                earlier.append(line)
    return [line for line in lines if id(line) not in cancelled]


def chained(lines: Sequence[Line]) -> list[Line]:
    """Changes to one stat that follow one another read as one, as in "SP 30 → 28 → 24"."""
    joined = list(lines[:1])
    for line in lines[1:]:
        last = joined[-1]
        if isinstance(last, StatLine) and isinstance(line, StatLine) and _is_alike(last, line) and _goes_on(last, line):
            joined[-1] = _showing(last, *last.readings, line.readings[-1])
        else:
            joined.append(line)
    return joined


def _is_alike(first: Line, second: Line) -> bool:
    return first.who == second.who and first.tone == second.tone and first.secret == second.secret


def _goes_on(first: StatLine, second: StatLine) -> bool:
    return first.stat == second.stat and first.readings[-1] == second.readings[0]


def _showing(line: StatLine, *readings: Reading) -> StatLine:
    return replace(line, readings=readings, text=f"{line.label} {wording.figures(*readings)}")


def _news(event: EventView, first: EventView) -> list[Line]:
    """What an event has to tell that the sum of its run does not, such as a forgotten spell."""
    usual = {detail.text for detail in first.details}
    return [detail for detail in event.details if not isinstance(detail, StatLine) and detail.text not in usual]


def _summed(run: list[EventView]) -> EventView:
    by_stat = defaultdict(list)
    for event in run:
        for detail in event.details:
            if isinstance(detail, StatLine):
                by_stat[detail.stat].append(detail)
    others = [detail for detail in run[0].details if not isinstance(detail, StatLine)]
    headline = f"{run[0].headline} ({len(run):,} times, to {run[-1].when.date})"
    return replace(run[0], headline=headline, details=(*map(in_all, by_stat.values()), *others))


def in_all(changes: list[StatLine]) -> ChangeLine:
    """Many changes to one stat, as one. If something else moved it in between, only their sum is true."""
    first = changes[0]
    steps = [(change.readings[0].value, change.readings[-1].value) for change in changes]
    amounts = [new - old for old, new in steps if isinstance(old, int) and isinstance(new, int)]
    if len(amounts) == len(steps) and not all(_goes_on(*pair) for pair in pairwise(changes)):
        text = f"{first.label} {sum(amounts):+} in all"
        return ChangeLine(text=text, when=first.when, tone=first.tone, who=first.who, secret=first.secret)
    return _showing(first, first.readings[0], changes[-1].readings[-1])
