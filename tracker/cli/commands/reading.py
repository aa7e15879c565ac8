"""Commands that look at the campaign as it is now."""

import click
from msgspec.structs import replace

from tracker.cli import payloads, text
from tracker.cli.framework import Reply, command
from tracker.cli.invocation import Invocation
from tracker.views import overview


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
    return Reply(text.campaign(view), payloads.campaign(view))


@command("upcoming", "upcoming", for_seats=True)
def upcoming(invocation: Invocation) -> Reply:
    """List what the clock will bring, in order."""
    due = overview.upcoming(invocation.viewer.reader())
    lines = ["Coming up:" if due else "Nothing is due.", *(f"  {text.due(each)}" for each in due)]
    return Reply(lines, {"events": [payloads.due(each) for each in due]})


@command("notes", "notes", for_seats=True)
def notes(invocation: Invocation) -> Reply:
    """Read the diary and every other note, oldest first."""
    numbered = list(enumerate(overview.notes(invocation.viewer.reader()), 1))
    lines = [f"{number}. {text.note(each)}" for number, each in numbered]
    listed = [{"n": number} | payloads.note_in_full(each) for number, each in numbered]
    return Reply(["Notes:", *lines] if lines else ["There are no notes yet."], {"notes": listed})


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
    reader = invocation.viewer.reader()
    invocation.campaign = reader.name
    if mage:
        mage = reader.mage_name(mage)
    return invocation.launch(watching=True, mage=mage)
