"""Commands for the players' seats."""

from pathlib import Path

import click

from tracker.actions.seats import seating
from tracker.base import files
from tracker.cli.framework import Reply, command
from tracker.cli.invocation import Invocation


@command("play", "play Ila", for_seats=True)
@click.argument("name", required=False, metavar="NAME")
def play(invocation: Invocation, name: str | None) -> int:
    """Open the app as the player of one mage."""
    if name:
        invocation.take_seat(name)
    elif not invocation.is_seated:
        raise click.UsageError("Say whose seat to take, as in: miscast play Ila")
    return invocation.launch()


@command("seat", "seat Ila --key ila.pub")
@click.argument("name")
@click.option("--key", required=True, type=click.Path(path_type=Path), metavar="FILE", help="The player's public key.")
def seat(invocation: Invocation, name: str, key: Path) -> Reply:
    """Print the line for ~/.ssh/authorized_keys that locks a player's key to their mage."""
    line = seating.key_line(invocation.viewer, name, files.read_text(key, seating.KEY_BYTES))
    if invocation.interactive and not invocation.json:
        click.echo("Add this line to ~/.ssh/authorized_keys. The player then logs in to this account.\n", err=True)
    return Reply([line], {"line": line, "text": [line]}, raw=True)
