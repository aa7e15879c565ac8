"""Commands for players who join from a phone."""

import sys
from contextlib import suppress
from typing import Any

import click
import msgspec

from tracker.actions.seats import links
from tracker.actions.seats.door import Door, door_to
from tracker.base.errors import Refused, printable
from tracker.base.files import is_terminal
from tracker.base.text import listed
from tracker.cli.framework import Reply, command
from tracker.cli.invocation import Invocation
from tracker.cli.replies import said


@command("serve", "serve --port 8000")
@click.option("--host", default="127.0.0.1", show_default=True, metavar="ADDRESS", help="The address to listen on.")
@click.option(
    "--port",
    default=links.PORT,
    show_default=True,
    type=click.IntRange(0, 65535),
    metavar="N",
    help="0 is any free one.",
)
@click.option("--child", is_flag=True, hidden=True)
def serve(invocation: Invocation, host: str, port: int, child: bool) -> int:
    """Serve the campaign's links to phones, until it is stopped."""
    if invocation.in_script or invocation.serve is None:
        raise Refused("A script cannot serve, since it would never go on. Run miscast serve by itself.")
    invocation.json = invocation.json or child
    viewer = invocation.viewer
    viewer.reader()

    def open_door(url: str) -> Door:
        links.note_address(viewer, url)
        return door_to(viewer)

    def announce(news: dict[str, Any]) -> None:
        with suppress(OSError):  # whoever wanted only the url may have stopped reading
            if not invocation.json:
                print(printable(f"[{viewer.name}] {_worded(news)}"), flush=True)
            elif child or "url" in news:
                print(msgspec.json.encode({**news, "text": [_worded(news)]}).decode(), flush=True)

    invocation.serve(host=host, port=port, open_door=open_door, announce=announce, is_a_child=child)
    return 0


def _worded(news: dict[str, Any]) -> str:
    if "url" in news:
        advice = "For a player's link, run this in another terminal: miscast link NAME"
        return f"Serving at {news['url']} until you press Ctrl+C.\n{advice}"
    there = list(news["present"])
    if news["window"]:
        there.append("the players' window")
    return f"Here: {listed(there) or 'nobody'}"


@command("link", "link Ila")
@click.argument("name", required=False, metavar="NAME")
@click.option("--window", is_flag=True, help="The link of the players' window, which can change nothing.")
@click.option("--url", metavar="BASE", help="Where players reach the server; by default, where it last served.")
@click.option("--revoke", is_flag=True, help="End the link, also for a page that is open.")
def link(invocation: Invocation, name: str | None, window: bool, url: str | None, revoke: bool) -> Reply:
    """Print the link and the QR code by which a phone takes a mage's seat."""
    if window == (name is not None):
        raise click.UsageError("Name one mage, as in: miscast link Ila. Or give --window in place of a name.")
    if revoke and url is not None:
        raise click.UsageError("Give --url or --revoke, not both.")
    viewer = invocation.viewer
    if not revoke:
        return _with_its_code(links.link(viewer, name, url), invocation)
    owner = "The players' window"
    if name is not None:
        owner = viewer.reader().mage_name(name)
    if links.revoke(viewer, name):
        return said(f"{owner}'s link has ended. The next one will be new.", revoked=True)
    return said(f"{owner} has no link.", revoked=False)


def _with_its_code(address: str, invocation: Invocation) -> Reply:
    from tracker.base.qr_code import INK, qr_lines, runs

    data = {"url": address, "text": [address]}
    if invocation.json or not is_terminal(sys.stdout):
        return Reply([address, *qr_lines(address)], data, raw=True)
    for line in qr_lines(address):
        print("".join(click.style(text, fg=INK, bg=on) for text, on in runs(line)))  # a reply cannot hold colours
    return Reply([address], data, raw=True)
