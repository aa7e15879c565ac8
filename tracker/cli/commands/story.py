"""Commands that read the journal."""

import click

from tracker.cli import recap_text, text
from tracker.cli.framework import Reply, command
from tracker.cli.invocation import Invocation
from tracker.views import journal, payloads
from tracker.views.recap import recap_of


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
    """Say when you last played, what happened then, how you stand and what is due; and show the diary's last page."""
    reader = invocation.viewer.reader()
    view = recap_of(reader)
    newest = journal.recent(reader, 5, standing=True)[::-1]
    afflictions = {mage.name: list(map(text.effect, mage.effects)) for mage in view.mages if mage.effects}
    return Reply(list(recap_text.lines(view)), payloads.recap(view, newest, afflictions))
