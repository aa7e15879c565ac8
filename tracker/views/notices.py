"""The notices of seats' steps, as views."""

from tracker.engine.state import StepNotice
from tracker.views.reader import CampaignReader
from tracker.views.records import NoticeView
from tracker.views.records.lines import StatLine


def notice_views(reader: CampaignReader) -> tuple[NoticeView, ...]:
    """Requests come before refills, and the newest step first."""
    views = []
    for step, notice in sorted(reader.state.notices.items(), reverse=True):
        report = _is_for(reader, notice) and reader.report(reader.save.journal.entry(step))
        if report:
            changes = [line.text for line in report.lines_of(StatLine) if line.who == report.who]
            views.append(
                NoticeView(
                    mage=notice.mage,
                    who=reader.visible.mages[notice.mage].name,
                    about=notice.about,
                    title=report.title,
                    changes=tuple(changes),
                    number=0 if reader.for_players else step,
                )
            )
    return tuple(sorted(views, key=lambda view: view.about != "asked"))


def _is_for(reader: CampaignReader, notice: StepNotice) -> bool:
    """Only the GM hears of a refill, which is judged by the true sheet. Only its seat hears an answer."""
    if reader.is_wizard or notice.mage not in reader.visible.mages:
        return False
    if reader.seat:
        return notice.mage == reader.seat and notice.about != "refill"
    if reader.for_players:
        return notice.about == "asked"
    return notice.is_open
