"""Sorting steps into those that are told alike."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

from msgspec.structs import replace

from tracker.store.records import NOTICE_KINDS
from tracker.views.records import Report
from tracker.views.records.lines import (
    LeftOutLine,
    PlacedLine,
    RerollLine,
)


def grouped(reports: Iterable[Report], key: Callable[[Report], Hashable]) -> list[list[Report]]:
    groups = defaultdict(list)
    for report in reports:
        groups[key(report)].append(report)
    return list(groups.values())


def is_a_miscast(report: Report) -> bool:
    return report.outcome == "miscast"


def marks_the_world(report: Report) -> bool:
    return bool(report.lines_of(PlacedLine)) or any(line.entries for line in report.lines_of(LeftOutLine))


def is_a_plain_cast(report: Report) -> bool:
    return report.kind == "cast" and not (is_a_miscast(report) or marks_the_world(report))


def with_rerolls_settled(reports: Sequence[Report]) -> list[Report]:
    """A cast that was rolled again is told once, as it came out in the end."""
    settled: list[Report] = []
    for report in reports:
        if report.kind in ("roll", *NOTICE_KINDS):  # these may fall between the two
            continue
        rerolls = report.lines_of(RerollLine)
        if not rerolls:
            settled.append(report)
        elif rerolls[0].is_better and settled and settled[-1].kind == "cast":
            settled[-1] = replace(report, title=settled[-1].title)
    return settled
