"""Commands for whole campaigns."""

from pathlib import Path

import click
from click.shell_completion import get_completion_class

from tracker.actions.campaigns import managing
from tracker.actions.campaigns.demo import ensure_demo
from tracker.actions.history import undoing
from tracker.cli import script
from tracker.cli.commands.reading import shown
from tracker.cli.framework import Reply, command, subcommands
from tracker.cli.invocation import Invocation
from tracker.cli.replies import reported, said


@command("demo", "demo")
def demo(invocation: Invocation) -> Reply | int:
    """Open a sample campaign, with curses already running."""
    invocation.campaign = ensure_demo(invocation.home)
    invocation.made_campaign = True
    if invocation.interactive:
        return invocation.launch()
    return shown(invocation)


@command("new", 'new "Salt Moon"')
@click.argument("name", metavar="CAMPAIGN")
def new(invocation: Invocation, name: str) -> Reply:
    """Make an empty campaign, which becomes the default one."""
    name = managing.create(invocation.home, name)
    invocation.made_campaign = True
    return said(f"Made the campaign {name}. Add a mage with: miscast add NAME --ruleset ID", campaign=name)


@command("campaigns", "campaigns")
def list_campaigns(invocation: Invocation) -> Reply:
    """List the campaigns, and say where they are kept."""
    home = invocation.home
    names = managing.campaign_names(home)
    away = managing.put_away_names(home)
    listed = [*(names or ["none yet"]), *(f"{name} (put away)" for name in away)]
    return Reply(
        [f"Campaigns in {home.path}:", *(f"  {name}" for name in listed)],
        {"campaigns": names, "put_away": away, "folder": home.path},
    )


campaign = subcommands("campaign", "Rename the campaign, put it away, or bring one back.", "campaign rename Saltmoon")


@command("rename", "campaign rename Saltmoon", campaign)
@click.argument("name", metavar="NEW")
def rename(invocation: Invocation, name: str) -> Reply:
    """Give the campaign another name."""
    old = invocation.viewer.name
    name = managing.rename(invocation.viewer, name)
    invocation.opened = None
    invocation.made_campaign = True
    return said(f"The campaign {old} is now called {name}.", campaign=name)


@command("put-away", "campaign put-away", campaign)
def put_away(invocation: Invocation) -> Reply:
    """Take the campaign off the list, and keep it whole."""
    name = invocation.viewer.name
    managing.put_away(invocation.viewer)
    return said("It is put away. To get it back: miscast campaign bring-back NAME", campaign=name)


@command("bring-back", "campaign bring-back demo", campaign)
@click.argument("name", metavar="CAMPAIGN")
def bring_back(invocation: Invocation, name: str) -> Reply:
    """Put a campaign that was put away on the list again."""
    name = managing.bring_back(invocation.home, name)
    invocation.made_campaign = True
    return said(f"The campaign {name} is back.", campaign=name)


@command("undo", "undo 2")
@click.argument("count", type=int, default=1, metavar="[N]")
def undo(invocation: Invocation, count: int) -> Reply:
    """Take back the last step, or the last N."""
    return reported(undoing.undo(invocation.viewer, count))


@command("redo", "redo")
@click.argument("count", type=int, default=1, metavar="[N]")
def redo(invocation: Invocation, count: int) -> Reply:
    """Do again what undo took back."""
    return reported(undoing.redo(invocation.viewer, count))


@command("dice", "dice typed")
@click.argument("way", type=click.Choice(["typed", "app"], case_sensitive=False))
@click.option("--mage", metavar="NAME", help="Only for this mage. Without it, for everyone alike.")
def dice(invocation: Invocation, way: str, mage: str | None) -> Reply:
    """Say whether the app asks for real dice, or rolls them."""
    return said(managing.prefer_typed_dice(invocation.viewer, way == "typed", mage), dice=way)


@command("restore", "restore latest")
@click.argument("backup", required=False)
def restore(invocation: Invocation, backup: str | None) -> Reply:
    """List the backups, or go back to one. What it replaces is kept."""
    # A damaged campaign cannot say whether it is solo, so this opens it without asking about its secrets.
    invocation.opened = invocation.home.open(invocation.campaign, invocation.player_view)
    if backup:
        return said(managing.restore(invocation.viewer, backup))
    found = managing.backups(invocation.viewer)
    lines = [
        "Backups. Go back to one with: miscast restore NAME",
        *(f"  {name}: {backup.text}" for name, backup in found.items()),
    ]
    return Reply(lines, {"backups": [{"name": name, **backup._asdict()} for name, backup in found.items()]})


@command("run", "run evening.txt", for_seats=True)
@click.argument("file", type=Path)
@click.option("--keep-going", is_flag=True, help="Go on after an error.")
def run(invocation: Invocation, file: Path, keep_going: bool) -> int:
    """Run one command per line of a file; - is standard input."""
    return script.run(invocation, file, keep_going)


@command("completion", "completion bash")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"], case_sensitive=False))
def completion(invocation: Invocation, shell: str) -> Reply:
    """Print the script that gives your shell completion."""
    completer = get_completion_class(shell)
    assert completer
    source = completer(click.get_current_context().find_root().command, {}, "miscast", "_MISCAST_COMPLETE").source()
    return Reply([source], {"script": source}, raw=True)
