"""Who was hurt in some steps, how low they fell, and whether they went down."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from tracker.engine.journal import wording
from tracker.rules.vocabulary import HURT
from tracker.views.happenings.phrases import stats_summed
from tracker.views.happenings.steps import is_a_plain_cast
from tracker.views.records import Report
from tracker.views.records.lines import BlowView, EventLine, StatLine
from tracker.views.records.story import Phrase


def harms_dealt(report: Report) -> list[StatLine]:
    """What a blow or a spell took from someone. Costs are not among them: a caster's, or those of an exchange."""
    changes = list(_own_changes(report))
    harms = [line for line in changes if line.tone == "harm"]
    if report.kind == "do":
        is_a_blow = any(blow.action == HURT for blow in report.blows)
        is_an_exchange = any(line.tone == "help" for line in changes) and not is_a_blow
        return [] if is_an_exchange else harms
    if is_a_plain_cast(report) or report.kind == "again":
        struck = {blow.who for blow in report.blows if blow.action == HURT}
        return [line for line in harms if line.who != report.who or line.who in struck]
    return []


def _own_changes(report: Report) -> Iterator[StatLine]:
    """Without those that come of a boon's ending, as when a lost Haste takes its AC with it."""
    lost_a_boon = set()
    for line in report.lines:
        if isinstance(line, EventLine) and line.is_mild:
            lost_a_boon.add(line.who)
        elif isinstance(line, StatLine) and (line.is_pool or line.who not in lost_a_boon):
            yield line


def wounds(reports: Sequence[Report]) -> list[Phrase]:
    """For each victim, such as "Ila goes down, and gets up again: HP 28 → 0 → 9"."""
    reports = [report for report in reports if report.kind != "retract"]  # the other steps hold what it changed
    harmed: dict[tuple[str, bool], dict[str, list[StatLine]]] = defaultdict(dict)
    for report in reports:
        for line in harms_dealt(report):
            harmed[line.who, line.secret].setdefault(line.stat, [])
    # Once a blow has struck a stat, every change to it counts, be it a miscast's, a poison's or a cure's.
    for report in reports:
        for line in report.lines_of(StatLine):
            changes = harmed.get((line.who, line.secret), {}).get(line.stat)
            if changes is not None and (changes or line.tone == "harm"):
                changes.append(line)
    phrases = []
    for (who, secret), by_stat in harmed.items():
        fate = _fate([blow for report in reports for blow in report.blows if blow.who == who])
        figures = ", ".join(map(_course, by_stat.values()))
        phrases.append(Phrase(f"{who} {fate}: {figures}", secret))
    return phrases


def _fate(blows: list[BlowView]) -> str:
    downs = [blow.down for blow in blows if blow.down is not None]
    if not any(downs):
        return "is hurt"
    return "goes down" if downs[-1] else "goes down, and gets up again"


def _course(changes: list[StatLine]) -> str:
    """A stat before the first harm, at its worst, and after the last change if that is better."""
    readings = [reading for line in changes for reading in line.readings]
    values = [reading.value for reading in readings if isinstance(reading.value, int)]
    if len(values) < len(readings):
        return stats_summed([line for line in changes if line.tone == "harm"])[0].text
    worst = max(values) if values[1] > values[0] else min(values)
    course = [readings[0], readings[values.index(worst, 1)]]
    if values[-1] != worst:
        course.append(readings[-1])
    return f"{changes[0].label} {wording.figures(*course)}"
