"""Inviting the players to join from their phones."""

from functools import partial

from tracker.actions.seats import links
from tracker.base import networks
from tracker.base.errors import Refused
from tracker.tui.background import or_refusal, with_progress
from tracker.tui.dialogs.form import Typed
from tracker.tui.dialogs.link_codes import LinkCodes, Place
from tracker.tui.flows.asking import ask, confirm, fill, pick
from tracker.tui.serving import Serving
from tracker.tui.widgets.finder import Option
from tracker.tui.window import Window
from tracker.views.records import FieldView

_WHERE = "A phone that scans a mage's code gets that mage's page. Without a link, nobody sees anything."
_NO_NETWORK = (
    "This machine is on no private network, so no phone can reach it. "
    "Join a Wi-Fi network or a phone's hotspot, and try again."
)
_TUNNEL = "The address at which your tunnel reaches {}, such as https://table.example.org. Left empty, there is none."
_LAST_PORT = 65535


async def invite(window: Window) -> None:
    if window.is_wizards and not window.mages:
        raise Refused("There is no wizard to open yet. Press a to add yours.")
    if window.serving is None:
        host = await _choose_an_address(window)
        if host:
            await _start(window, host)
    elif window.serving.has_ended:
        await _start(window, window.serving.host)
    if window.serving:
        await _show_the_codes(window, window.serving)


async def stop(window: Window) -> None:
    window.stop_serving()
    window.screen.redraw()
    window.say("Serving has stopped. The same links work when you serve again.")


async def _choose_an_address(window: Window) -> str | None:
    found = networks.private_addresses()
    options = [Option(address, "This network", f"{address}, on {adapter}") for address, adapter in found.items()]
    options.append(Option(networks.THIS_MACHINE, "This machine only", "for its own browser, or a tunnel"))
    last_host, _ = links.last_served(window.viewer)
    start = last_host if last_host in found else None
    return await pick(window, "Serve where?", options, _WHERE if found else _NO_NETWORK, start)


async def _start(window: Window, host: str) -> None:
    """It takes the port that was last served, at which the players' old links still work."""
    window.stop_serving()
    _, usual = links.last_served(window.viewer)
    port: int | None = usual
    while port:
        starting = partial(Serving, window.home.path, window.viewer.name, host, port, window.screen.note_the_guests)
        started = await or_refusal(with_progress(window.screen, starting))
        if not isinstance(started, Refused):
            window.serving = started
            break
        other = port + 1 if links.PORT <= port < _LAST_PORT else links.PORT
        ways = [Option(other, f"Use port {other}", "each code must be scanned anew"), Option(port, "Try again")]
        port = await pick(window, "Could not serve", ways, str(started))
    window.screen.redraw()


async def _show_the_codes(window: Window, serving: Serving) -> None:
    place, news = None, ""
    while window.serving is serving:
        wish = await ask(window, LinkCodes(window, serving, place, news))
        if wish is None:
            return
        place, news = wish.place, ""
        if wish.deed == "revoke":
            news = await _revoke(window, place)
        elif wish.deed == "tunnel":
            await _ask_for_a_tunnel(window, serving)
        else:
            await stop(window)


async def _revoke(window: Window, place: Place) -> str:
    about = "It stops working at once, also on a page that is open. A new code takes its place."
    if not await confirm(window, f"Revoke the link for {place.name}?", about, "revoke it", "keep it"):
        return ""
    links.revoke(window.viewer, place.mage)
    return "The old link has ended. This one is new."


async def _ask_for_a_tunnel(window: Window, serving: Serving) -> None:
    def submit(typed: Typed) -> bool:
        address = typed["address"].strip()
        serving.tunnel = address and links.clean_base(address)
        return True

    field = FieldView("address", "Address", serving.tunnel, help=_TUNNEL.format(serving.url))
    await fill(window, "Through a tunnel", [field], submit)
