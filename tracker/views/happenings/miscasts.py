"""Miscasts, of which like ones are told together."""

import re
import textwrap
from collections.abc import Hashable

from tracker.views.happenings.phrases import aftermath, results_of, spells_tallied
from tracker.views.records import Report
from tracker.views.records.lines import (
    LastingLine,
    RollLine,
    RowLine,
)
from tracker.views.records.story import Happening, Phrase
from tracker.views.upshot import upshot_of

_WEIGHTS = {"good": 1, "light": 1, "sore": 2, "grave": 3}
_THE_CASTER = re.compile(r"\b[Tt]he caster\b(?! of )")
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
    prose = tuple(_prose(row, first.who) for row in first.lines_of(RowLine))
    if _is_untold(first):
        prose = (Phrase("The GM did not say what came of it", first.secret),)
    return Happening(
        kind="miscast",
        number=first.number,
        when=first.when,
        weight=max(_WEIGHTS[upshot_of(report).weight] for report in alike),
        lead=Phrase(lead, first.secret),
        prose=prose,
        results=results_of([line for report in alike for line in aftermath(report)], first.who),
        row_names=_row_names(first),
    )


def _row_names(report: Report) -> tuple[Phrase, ...]:
    """A curse goes by its own name."""
    if upshot_of(report).curse:
        return ()
    return tuple(Phrase(row.name, row.secret) for row in report.lines_of(RowLine) if row.name)


def _is_untold(report: Report) -> bool:
    """Whether its table was rolled on, and the player learnt neither a row nor an effect."""
    if any(isinstance(line, RowLine | LastingLine) for line in report.lines):
        return False
    return any(roll.total is None for roll in report.lines_of(RollLine))


def _prose(row: RowLine, caster: str) -> Phrase:
    text = _THE_CASTER.sub(lambda _: caster, row.text.removeprefix(f"{row.name}: "))
    if len(text) > _LONGEST_PROSE:
        text = textwrap.shorten(text, _LONGEST_PROSE, placeholder="…")
    return Phrase(text, row.secret)
