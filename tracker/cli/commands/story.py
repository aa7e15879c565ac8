"""Commands that read the journal."""

from itertools import islice

import click

from tracker.cli import payloads, text
from tracker.cli.framework import Reply, command
from tracker.cli.invocation import Invocation
from tracker.views import journal, overview


@command("log", "log --mage Ila --search blind", for_seats=True)
@click.option("--mage", default="", metavar="NAME", help="Only what concerns this mage.")
@click.option("--search", default="", metavar="WORDS", help="Only entries that hold all these words.")
@click.option("--last", type=click.IntRange(1, 10**9), metavar="N", help="Only the newest N.")
def log(invocation: Invocation, mage: str, search: str, last: int | None) -> Reply:
    """Print the journal, oldest first."""
    reader = invocation.session.reader()
    reports = list(islice(journal.reports(reader, search, mage), last))[::-1]
    if mage and not reports:
        reader.mage(mage)
    numbers = journal.numbers_seen(reader, reports)
    lines = (line for each in reports for line in text.report(each, dated=True, number=numbers[each.number]))
    return Reply(
        ["Journal:" if reports else "The journal has no such entry.", *lines],
        {"entries": [{"n": numbers[each.number]} | payloads.entry(each) for each in reports]},
    )


@command("recap", "recap", for_seats=True)
def recap(invocation: Invocation) -> Reply:
    """Say where things stand: last events, afflictions, the world, what is due, and the diary."""
    reader = invocation.session.reader()
    view, reports = overview.overview(reader), journal.recent(reader, 5, standing=True)[::-1]
    afflicted = {mage.name: [text.effect(each) for each in mage.effects] for mage in view.mages if mage.effects}
    sections = {
        "Lately": [line for each in reports for line in text.report(each, dated=True)],
        "Afflictions": [f"{name}: {each}" for name, effects in afflicted.items() for each in effects],
        "Loose in the world": [line for each in view.world for line in text.entry(each)],
        "Due next": [text.due(each) for each in view.upcoming[:5]],
    }
    if page := view.last_diary_page:
        sections["From the diary"] = [text.note(page)]
    lines = [
        line
        for title, body in sections.items()
        for line in ("", title, *(f"  {each}" for each in body or ["Nothing."]))
    ]
    data = {
        "entries": [payloads.entry(each) for each in reports],
        "afflictions": afflicted,
        "world": [payloads.world_entry(each) for each in view.world],
        "diary": payloads.note_in_full(page) if page else None,
        "events": [payloads.due(each) for each in view.upcoming[:5]],
    }
    return Reply([text.heading(view), *lines], payloads.clock(view.now) | data)
