"""Miscasts, of which like ones are told together."""

import textwrap
from collections.abc import Hashable

from tracker.views.happenings.phrases import aftermath, results_of, spells_tallied
from tracker.views.records import Report
from tracker.views.records.lines import (
    LastingLine,
    RowLine,
)
from tracker.views.records.story import Happening, Phrase
from tracker.views.upshot import upshot_of

_WEIGHTS = {"good": 1, "light": 1, "sore": 2, "grave": 3}
_LONGEST_PROSE = 200  # an imported row may fill half a page


def likeness(report: Report) -> Hashable:
    """Miscasts are alike if one mage hit the same rows. Those that leave something behind are told on their own day."""
    rows = tuple((row.name or row.text, row.secret) for row in report.lines_of(RowLine))
    day = report.when.day if report.lines_of(LastingLine) else None
    return report.who, report.secret, report.own_words, rows, day


def miscasts_together(alike: list[Report]) -> Happening:
    first = alike[0]
    lead = f"{first.who} miscasts {spells_tallied(alike)}"
    if first.own_words:
        lead = f"{first.who} casts {spells_tallied(alike)}"
    if alike[-1].when.day != first.when.day:
        lead += f", the last time on {alike[-1].when.date}"
    if first.own_words:
        lead += f": {first.own_words.lower()}"
    return Happening(
        kind="miscast",
        number=first.number,
        when=first.when,
        weight=max(_WEIGHTS[upshot_of(report).weight] for report in alike),
        lead=Phrase(lead, first.secret),
        prose=tuple(map(_prose, first.lines_of(RowLine))),
        results=results_of([line for report in alike for line in aftermath(report)], first.who),
    )


def _prose(row: RowLine) -> Phrase:
    text = row.text.removeprefix(f"{row.name}: ")
    if len(text) > _LONGEST_PROSE:
        text = textwrap.shorten(text, _LONGEST_PROSE, placeholder="…")
    return Phrase(text, row.secret)
