"""The journal as Markdown, for a wiki or a recap."""

from itertools import groupby
from typing import NamedTuple

from tracker.base import limits, progress
from tracker.base.errors import Refused
from tracker.base.prose import as_quote
from tracker.base.prose import escaped as escaped
from tracker.base.text import fold, match_id, opening
from tracker.engine.time import dates, moments
from tracker.views import digest, journal
from tracker.views.reader import CampaignReader
from tracker.views.records import Moment, Report
from tracker.views.records.lines import CueLine

LAST = "last"


def marked(text: str, secret: bool, indent: str = "  ") -> str:
    """As `escaped`, with a mark if it is secret. In a text of several lines, each later one begins with the indent."""
    lines = f"  \n{indent}".join(escaped(line.strip()) for line in text.splitlines())
    return f"{lines} *(secret)*" if secret else lines


class Part(NamedTuple):
    """Which part of the journal is wanted: between two dates, or one evening by its number or its title."""

    first: str = ""
    last: str = ""
    evening: str = ""

    def days(self, reader: CampaignReader) -> range:
        def day(text: str, if_empty: int) -> int:
            if not text.strip():
                return if_empty
            return dates.day_of(moments.parse_moment(text, reader.visible.now, reader.visible.calendar))

        first = day(self.first, if_empty=0)
        last = day(self.last, if_empty=limits.LAST_DAY)
        if first > last:
            raise Refused("The first day comes after the last. Swap them.")
        return range(first, last + 1)

    def among(self, evenings: list[journal.Evening]) -> list[journal.Evening]:
        if not self.evening:
            return evenings
        if fold(self.evening) in ("", LAST):
            return evenings[-1:]
        marked = [evening for evening in evenings if evening.number]
        options = {str(each.number): each for each in marked} | {each.title: each for each in marked if each.title}
        return [options[match_id(self.evening, options, "The journal has no evening")]]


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
    if report.outcome:
        title += f": **{escaped(report.own_words or report.outcome)}**"
    return [*items, _Item(report.when, "\n  - ".join([title, *details]))]
