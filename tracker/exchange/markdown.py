"""The journal as Markdown, for a wiki or a recap."""

from itertools import groupby
from typing import NamedTuple

from tracker.base import progress
from tracker.base.prose import as_quote, escaped
from tracker.base.text import opening
from tracker.views import digest, journal
from tracker.views.part import Part
from tracker.views.reader import CampaignReader
from tracker.views.records import Moment, Report
from tracker.views.records.lines import CueLine


def marked(text: str, secret: bool, indent: str = "  ") -> str:
    """As `escaped`, with a mark if it is secret. In a text of several lines, each later one begins with the indent."""
    lines = f"  \n{indent}".join(escaped(line.strip()) for line in text.splitlines())
    return f"{lines} *(secret)*" if secret else lines


def export(reader: CampaignReader, part: Part) -> str:
    """The steps that stand, in full."""
    days_wanted = part.days(reader)
    reports = []
    for evening in part.among(journal.evenings(reader)):
        reports += [report for report in evening.reports if report.kind not in ("retract", "wait", "drop")]
    items = []
    pages: dict[int, str] = {}
    for report in progress.through(reports, "Writing the journal"):
        items += [item for item in _items(report, pages) if item.when.day in days_wanted]
    days = []
    for (_, date), of_the_day in groupby(items, lambda item: (item.when.day, item.when.date)):
        days.append(f"## {escaped(date)}\n\n" + "".join(f"- {item.when.time} {item.text}\n" for item in of_the_day))
    return "\n".join([f"# {escaped(reader.name)}\n", *(days or ["Nothing happened on these days.\n"])])


class _Item(NamedTuple):
    when: Moment
    text: str


def _page(report: Report, pages: dict[int, str]) -> str:
    """`pages` has each note's text as it was last quoted. One that is only dropped or made public is not repeated."""
    lead, _, text = report.title.partition(": ")
    if pages.get(report.note) == text:
        text = opening(text)
    else:
        pages[report.note] = text
    quote = as_quote(text).replace("\n", "\n  ")
    return f"{marked(f'{lead}:', report.secret)}\n  {quote}"


def _items(report: Report, pages: dict[int, str]) -> list[_Item]:
    """The report's items in the list. The events of an advance go under their own days."""
    if report.note:
        return [_Item(report.when, _page(report, pages))]
    items = []
    if report.kind == "advance":
        items = [_Item(event.when, marked(event.sentence, event.secret)) for event in digest.events(report)]
        details = [escaped(f"Rest for {each}") for each in digest.rested(report)]
        details += [marked(cue.sentence(), cue.secret) for cue in report.lines_of(CueLine)]
    else:
        details = [marked(line.sentence(report.who), line.secret) for line in report.lines]
    title = marked(report.title, report.secret)
    if report.outcome_in_words:
        title += f": **{escaped(report.own_words or report.outcome_in_words.lower())}**"
    return [*items, _Item(report.when, "\n  - ".join([title, *details]))]
