"""The command that draws the past and the future."""

import shutil

import click

from tracker.actions.graphs import query
from tracker.cli.framework import Reply, command
from tracker.cli.invocation import Invocation
from tracker.views import graph_payload, graph_text
from tracker.views.records import graph_parts

_WIDEST = 140
_CHART_HEIGHT = 6


@command("graph", "graph Oren puissance --back 4w", for_seats=True)
@click.argument("name", required=False)
@click.argument("stats", nargs=-1, metavar="[STAT]...")
@click.option("--back", default="", metavar="SPAN", help="How far back; by default, to the start.")
@click.option("--ahead", default="", metavar="SPAN", help="How far ahead; by default, to the last known ending.")
def graph(invocation: Invocation, name: str | None, stats: tuple[str, ...], back: str, ahead: str) -> Reply:
    """Draw what has happened and what is coming.

    With a name: that mage's stats, effects and casts. With none: everyone's effects, the world's timers and the
    reminders.
    """
    view = query.graph(invocation.viewer.reader(), name, stats, back, ahead)
    curves = view.curves if stats else view.telling_curves
    width = min(shutil.get_terminal_size().columns, _WIDEST)
    lines = graph_text.lines(view, curves, width, _CHART_HEIGHT)
    return Reply([graph_parts.title(view), *map(graph_text.plain, lines)], graph_payload.graph(view))
