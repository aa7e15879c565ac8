"""The journal as Markdown, for a wiki or a recap."""

import re
from itertools import groupby
from typing import NamedTuple

from tracker.base import limits, progress
from tracker.base.errors import Refused
from tracker.base.text import fold, match_id
from tracker.engine.time import dates, moments
from tracker.views import digest, journal
from tracker.views.reader import CampaignReader
from tracker.views.records import Report

LAST = "last"


def escaped(text: str) -> str:
    """Text that Markdown, and the wikis that extend it, will show as it is."""
    text = re.sub(r"[\\`*_\[\]<>|~&#$^{}]|(?<==)=|(?<=%)%", r"\\\g<0>", text)
    return re.sub(r"^(\d+(?=[.)])|(?=[-+=]))", r"\1\\", text)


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
        now, calendar = reader.visible.now, reader.visible.calendar
        first, last = (
            dates.day_of(moments.parse_moment(text, now, calendar)) if text.strip() else default
            for text, default in ((self.first, 0), (self.last, limits.LAST_DAY))
        )
        if first > last:
            raise Refused("The first day comes after the last. Swap them.")
        return range(first, last + 1)

    def among(self, evenings: list[journal.Evening]) -> list[journal.Evening]:
        if fold(self.evening) in ("", LAST):
            return evenings[-1:] if self.evening else evenings
        marked = [evening for evening in evenings if evening.number]
        options = {str(each.number): each for each in marked} | {each.title: each for each in marked if each.title}
        return [options[match_id(self.evening, options, "The journal has no evening")]]


def export(reader: CampaignReader, part: Part) -> str:
    """The steps that stand, in full."""
    days_wanted = part.days(reader)
    evenings = part.among(journal.evenings(reader))
    reports = [
        report for evening in evenings for report in evening.reports if report.kind not in ("retract", "wait", "drop")
    ]
    written = (item for report in progress.through(reports, "Writing the journal") for item in _items(report))
    items = [item for item in written if item[0][0] in days_wanted]
    days = [
        f"## {escaped(date)}\n\n" + "".join(text for _, text in group)
        for (_, date), group in groupby(items, lambda item: item[0])
    ]
    return "\n".join([f"# {escaped(reader.name)}\n", *(days or ["Nothing happened on these days.\n"])])


def _items(report: Report) -> list[tuple[tuple[int, str], str]]:
    """Each list item, with its day and date. The events of an advance go under their own days."""
    items, details = [], [marked(line.sentence(report.who), line.secret) for line in report.lines]
    if report.kind == "advance":
        details = [escaped(f"Rest for {each}") for each in digest.rested(report)]
        details += [marked(cue.sentence(), cue.secret) for cue in digest.cues(report)]
        for event in digest.events(report):
            items.append(
                (
                    (event.when.day, event.when.date),
                    f"- {event.when.time} {marked(event.sentence, event.secret)}\n",
                )
            )
    outcome = f": **{escaped(report.own_words or report.outcome)}**" if report.outcome else ""
    text = f"- {report.when.time} {marked(report.title, report.secret)}{outcome}\n" + "".join(
        f"  - {each}\n" for each in details
    )
    return [*items, ((report.when.day, report.when.date), text)]
