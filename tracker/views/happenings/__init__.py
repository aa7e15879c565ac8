"""What is worth telling of some steps: each fight in a line, like miscasts together, and no bookkeeping."""

from collections.abc import Collection, Iterable, Sequence

from tracker.views.happenings.events import as_time_passes, on_its_own
from tracker.views.happenings.fights import a_fight, everyday, split_by_fights
from tracker.views.happenings.miscasts import likeness, miscasts_together
from tracker.views.happenings.steps import grouped, is_a_miscast, with_rerolls_settled
from tracker.views.reader import CampaignReader
from tracker.views.records import Report
from tracker.views.records.lines import PlacedLine
from tracker.views.records.story import Happening


def foe_names(reader: CampaignReader, reports: Iterable[Report]) -> set[str]:
    """What the foes are called today, and what they were called in these steps."""
    foes = {mage.uid: mage.name for mage in reader.visible.mages.values() if mage.side == "foe"}
    return {*foes.values(), *(report.who for report in reports if report.mage in foes)}


def happenings(reports: Sequence[Report], foes: Collection[str]) -> list[Happening]:
    """`reports` are steps that stand, oldest first, and `foes` the names of those whom a fight may be against."""
    reports = with_rerolls_settled(reports)
    fights, in_peace = split_by_fights(reports)
    told = [a_fight(fight, foes) for fight in fights]
    told += [miscasts_together(alike) for alike in grouped(filter(is_a_miscast, reports), likeness)]
    for of_one_day in grouped(in_peace, lambda report: report.when.day):
        told += everyday(of_one_day)
    passing = {line.name for report in reports for line in report.lines_of(PlacedLine) if line.is_brief}
    for report in reports:
        if report.kind == "advance":
            told += as_time_passes(report, passing)
        elif not (report.kind == "retire" and report.who in foes):
            told += on_its_own(report)
    return sorted(told, key=lambda happening: happening.number)


def in_short(reports: Sequence[Report], foes: Collection[str], most: int) -> list[Happening]:
    """The happenings that matter most, in their order. Of two that matter alike, the later is kept."""
    numbered = list(enumerate(happenings(reports, foes)))
    weightiest = sorted(numbered, key=lambda pair: (pair[1].weight, pair[0]), reverse=True)[:most]
    return [happening for _, happening in sorted(weightiest, key=lambda pair: pair[0])]
