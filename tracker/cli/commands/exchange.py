"""Commands that write and read mages, journals and campaigns as files."""

import sys
from pathlib import Path
from typing import Any

import click

from tracker.base import files
from tracker.base.errors import quoted
from tracker.cli.framework import Reply, command, subcommands
from tracker.cli.invocation import Invocation
from tracker.cli.replies import said
from tracker.exchange import archive, campaign_import, readable, sheet_export
from tracker.views.part import LAST, Part


class _Imports(click.Group):
    """Tells someone who gives only a file which command reads it."""

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if not Path(cmd_name).suffix or ctx.resilient_parsing:
            return super().get_command(ctx, cmd_name)
        raise click.UsageError(
            f"Say what {quoted(cmd_name)} holds. For a table of miscasts, run: miscast ruleset import FILE. "
            "For an export, run: miscast import mage FILE, or miscast import campaign FILE.",
            ctx,
        )


export = subcommands("export", "Write a mage, the journal or the campaign to a file.", "export mage Ila ila.toml")
import_ = subcommands("import", "Read a mage or a campaign from a file.", "import mage ila.toml --as Wren", _Imports)

_target = click.argument("file", type=click.Path(path_type=Path), required=False)
_source = click.argument("file", type=click.Path(path_type=Path))
_force = click.option("--force", is_flag=True, help="Overwrite the file.")
_as = click.option("--as", "name", metavar="NAME", help="Give it another name.")


def _is_printed(file: Path | None) -> bool:
    return file is None or str(file) == "-"


def _delivered(
    document: str, file: Path | None, force: bool, for_players: bool, remark: str = "", **data: Any
) -> Reply:
    """Other accounts cannot read a file that is not `for_players`."""
    if file is None or _is_printed(file):
        return Reply([document], {"document": document, **data}, raw=True, aside=remark)
    files.write_new(file, document.encode(), force, secret=not for_players)
    return said(f"Wrote {file}. {remark}".strip(), path=str(file), **data)


def _veil_the_screen(invocation: Invocation, file: Path | None) -> str:
    """A solo player's export is whole, so that moving cures nothing, unless they would read it. Returns a remark."""
    viewer = invocation.viewer
    is_on_screen = _is_printed(file) and files.is_terminal(sys.stdout)
    if is_on_screen and viewer.player_view is None and viewer.reader().is_solo:
        viewer.player_view = True
        return "This is the player's view. To take everything along, give a file."
    return ""


@command("mage", "export mage Ila ila.toml", export)
@click.argument("name")
@_target
@_force
def export_mage(invocation: Invocation, name: str, file: Path | None, force: bool) -> Reply:
    """Write a mage as TOML, to move them; or to a FILE.html, as a sheet to print or to read on a phone.

    TOML has the secrets, unless you give --player-view. A page has none, unless you give --gm-view.
    """
    if readable.names_a_page(file):
        page = readable.sheet(invocation.viewer.reader(), name, with_secrets=invocation.player_view is False)
        return _delivered(page.text, file, force, not page.is_private, page.remark)
    remark = _veil_the_screen(invocation, file)
    return _delivered(sheet_export.export(invocation.viewer, name), file, force, bool(invocation.player_view), remark)


@command("journal", "export journal recap.md --evening --player-view", export)
@_target
@click.option("--from", "first", default="", metavar="DATE", help="The first day.")
@click.option("--to", "last", default="", metavar="DATE", help="The last day.")
@click.option("--evening", is_flag=True, help="Only the last evening of play.")
@click.option("--of", "which", default="", metavar="EVENING", help="Only this evening, by its number or its title.")
@click.option("--brief", is_flag=True, help="The story to post: no bookkeeping, and without --gm-view no secrets.")
@_force
def export_journal(
    invocation: Invocation,
    file: Path | None,
    first: str,
    last: str,
    evening: bool,
    which: str,
    brief: bool,
    force: bool,
) -> Reply:
    """Write the journal as Markdown; or to a FILE.html, as a page that tells the story as --brief does."""
    if evening and not which:
        which = LAST
    form = readable.form_for(file, brief)
    with_secrets = form == "full" or invocation.player_view is False
    told = readable.journal(invocation.viewer.reader(), Part(first, last, which), form, with_secrets)
    return _delivered(told.text, file, force, not told.is_private, told.remark, notes_left_out=told.notes_left_out)


@command("campaign", "export campaign salt-moon.json", export)
@_target
@_force
def export_campaign(invocation: Invocation, file: Path | None, force: bool) -> Reply:
    """Write the whole campaign, journal included, as one file."""
    readable.refuse_a_page(file)
    remark = _veil_the_screen(invocation, file)
    return _delivered(archive.export(invocation.viewer), file, force, bool(invocation.player_view), remark)


@command("campaign", 'import campaign salt-moon.json --as "Salt Moon II"', import_)
@_source
@_as
def import_campaign(invocation: Invocation, file: Path, name: str | None) -> Reply:
    """Read an exported campaign. If that same one is here, it takes the newer steps; --as makes a separate one."""
    imported = campaign_import.import_campaign(invocation.home, file, name, invocation.player_view)
    invocation.made_campaign = True
    return said(imported.text, campaign=imported.name, result=imported.result)
