"""Commands that look at the campaign as it is now."""

import click
from msgspec.structs import replace

from tracker.cli import text
from tracker.cli.advice import ADVICE
from tracker.cli.framework import Reply, command
from tracker.cli.invocation import Invocation
from tracker.views import overview, payloads


@command("show", "show Ila", for_seats=True)
@click.argument("name", required=False)
@click.option("--all", "everything", is_flag=True, help="Retired mages and resolved world entries too.")
def show(invocation: Invocation, name: str | None, everything: bool) -> Reply:
    """Show the roster and the world, or one mage."""
    return shown(invocation, name, everything)


def shown(invocation: Invocation, name: str | None = None, everything: bool = False) -> Reply:
    reader = invocation.viewer.reader()
    view = overview.overview(reader, everything)
    if name:
        view = replace(view, mages=(overview.one_mage(reader, name),), world=(), upcoming=())
    return Reply(text.campaign(view), payloads.campaign(view, ADVICE))


@command("upcoming", "upcoming", for_seats=True)
def upcoming(invocation: Invocation) -> Reply:
    """List what the clock will bring, in order."""
    due = overview.upcoming(invocation.viewer.reader())
    lines = ["Coming up:" if due else "Nothing is due.", *(f"  {text.due(each)}" for each in due)]
    return Reply(lines, payloads.upcoming(due))


@command("notes", "notes", for_seats=True)
@click.argument("number", required=False)
def notes(invocation: Invocation, number: str | None) -> Reply:
    """Read the diary and every other note, oldest first; or the text of one, as it was written."""
    reader = invocation.viewer.reader()
    views = overview.notes(reader)
    if number is not None:
        note = overview.one_note(reader, number)
        return Reply([note.text], {"notes": [{"n": views.index(note) + 1} | payloads.note_in_full(note)]}, raw=True)
    lines = ["Notes:" if views else "There are no notes yet."]
    lines += [f"{place}. {text.note(each)}" for place, each in enumerate(views, 1)]
    return Reply(lines, payloads.diary(views))


@command("why", "why Ila ma", for_seats=True)
@click.argument("name")
@click.argument("stat")
def why(invocation: Invocation, name: str, stat: str) -> Reply:
    """Explain a stat: its base, and each effect on it."""
    first, *rest = overview.why(invocation.viewer.reader(), name, stat)
    return Reply([first, *(f"  {line}" for line in rest)], {"text": [first, *rest]})


@command("watch", "watch --mage Ila")
@click.option("--mage", metavar="NAME", help="Show only this mage.")
def watch(invocation: Invocation, mage: str | None) -> int:
    """Open the live, read-only player view."""
    invocation.player_view = True
    reader = invocation.home.watch(invocation.campaign).reader()
    invocation.campaign = reader.name
    if mage:
        mage = reader.mage_name(mage)
    return invocation.launch(watching=True, mage=mage)
