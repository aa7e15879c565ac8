"""Commands that read the journal."""

from collections.abc import Iterable
from itertools import chain

import click

from tracker.cli import text
from tracker.cli.framework import Reply, command
from tracker.cli.invocation import Invocation
from tracker.views import journal, overview, payloads


@command("log", "log --mage Ila --search blind", for_seats=True)
@click.option("--mage", default="", metavar="NAME", help="Only what concerns this mage.")
@click.option("--search", default="", metavar="WORDS", help="Only entries that hold all these words.")
@click.option("--last", type=click.IntRange(1, 10**9), metavar="N", help="Only the newest N.")
def log(invocation: Invocation, mage: str, search: str, last: int | None) -> Reply:
    """Print the journal, oldest first."""
    reports = journal.log(invocation.viewer.reader(), search, mage, last)
    lines = ["Journal:" if reports else "The journal has no such entry."]
    for report in reports:
        lines += text.report(report, dated=True, number=report.number)
    return Reply(lines, payloads.log(reports))


@command("recap", "recap", for_seats=True)
def recap(invocation: Invocation) -> Reply:
    """Say where things stand: last events, afflictions, the world, what is due, and the diary."""
    reader = invocation.viewer.reader()
    view = overview.overview(reader)
    reports = journal.recent(reader, 5, standing=True)[::-1]
    afflicted = {mage.name: list(map(text.effect, mage.effects)) for mage in view.mages if mage.effects}
    afflictions = []
    for name, effects in afflicted.items():
        afflictions += [f"{name}: {effect}" for effect in effects]
    lines = [text.heading(view)]
    lines += _section("Lately", chain.from_iterable(text.report(each, dated=True) for each in reports))
    lines += _section("Afflictions", afflictions)
    lines += _section("Loose in the world", chain.from_iterable(map(text.entry, view.world)))
    lines += _section("Due next", map(text.due, view.upcoming[:5]))
    page = view.last_diary_page
    if page:
        lines += _section("From the diary", [text.note(page)])
    return Reply(lines, payloads.recap(view, reports, afflicted))


def _section(title: str, body: Iterable[str]) -> list[str]:
    lines = list(body) or ["Nothing."]
    return ["", title, *(f"  {line}" for line in lines)]
