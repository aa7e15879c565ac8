"""Inviting the players from the app. The adapters are made up, with loopback addresses, so nothing else is served."""

import http.client
import re
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import ifaddr
import pytest

from tests.support.app import on_the_loop, opened
from tests.support.systems import program
from tests.support.terminal import MISCAST, Terminal
from tracker.actions.campaigns.viewer import Home
from tracker.actions.seats import links
from tracker.base.networks import private_addresses

TUNNEL = "https://considerable-wandering-spelljammer-expedition.tunnels.example.org/table"
second_loopback = pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")


def adapters(monkeypatch, **addresses):
    made = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name) for ip in ips]) for name, ips in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: made)


@pytest.fixture
def port(game):
    """A party, which was last served at a port that is free."""
    game(*(f"add {name} --ruleset spelljammer" for name in ("Ila", "Juno")))
    game("add Lich --ruleset companion --hidden", "add Orc --ruleset companion", "side foe Orc")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        free = probe.getsockname()[1]
    links.note_address(Home.at(game.saves).open(None), f"http://127.0.0.1:{free}")
    return free


def link_on(screen):
    return re.search(r"http://127\S+/[\w-]{22}", screen)[0]


@contextmanager
def asked(link):
    parts = urlsplit(link)
    with closing(http.client.HTTPConnection(parts.netloc, timeout=30)) as connection:
        connection.request("GET", parts.path)
        with connection.getresponse() as response:
            yield response


def status(link):
    try:
        with asked(link) as response:
            return response.status
    except ConnectionError:
        return None


async def invite(user):
    await user.keys("I enter")
    return link_on(await user.until("Scan to play Ila"))


def test_only_private_addresses_are_offered_and_a_homes_come_first(monkeypatch):
    adapters(
        monkeypatch,
        lo=["127.0.0.1", "10.255.255.254"],
        docker0=["172.17.0.1"],
        eth0=["203.0.113.9", "172.32.0.1", "100.64.0.3", ("fd00::1", 0, 0)],
        unplugged=["169.254.3.4", "0.0.0.0"],
        wlan0=["192.168.1.20"],
    )
    assert list(private_addresses().items()) == [("192.168.1.20", "wlan0"), ("172.17.0.1", "docker0")]


@second_loopback
@on_the_loop
async def test_the_gm_chooses_it_and_each_player_scans(game, port, monkeypatch):
    adapters(monkeypatch, lo=["127.0.0.1"], wlan0=["127.0.0.2"], eth0=["127.0.0.3"])
    async with opened(game) as user:
        await user.keys("escape", "I Invite")
        await user.command("invite", "127.0.0.2, on wlan0", "127.0.0.3, on eth0", "This machine only")
        await user.keys("down enter")
        screen = await user.until("Scan to play Ila", "Juno", "Players' window")
        assert not re.search("Lich|Orc", screen)
        ila = link_on(screen)
        assert ila == game("link Ila")["url"]
        assert ila.startswith(f"http://127.0.0.3:{port}/")
        assert [status(ila.replace("127.0.0.3", host)) for host in ("127.0.0.1", "127.0.0.3")] == [None, 200]
        with asked(f"{ila}/events"):
            juno = link_on(await user.until("Scan to play Juno", "Ila has joined.", "Ila ● here"))
            with asked(f"{juno}/events"):
                assert link_on(await user.until("Scan to watch")) == game("link --window")["url"]
                assert "SERVING  Ila, Juno" in (await user.keys("escape")).splitlines()[0]
        await user.until("SERVING  nobody yet")
        await user.keys("I", "Scan to play Ila")
    assert status(ila) is None


@on_the_loop
async def test_with_no_network_it_says_so_and_a_narrow_header_names_who_is_there(game, port):
    async with opened(game, (45, 30)) as user:
        assert "This network" not in await user.keys("I", "no private network", "This machine only")
        await user.keys("enter")
        await user.until("Scan to play Ila", "Stop serving")
        with asked(f"{game('link Juno')['url']}/events"):
            await user.until("Juno ● here", "Scan to play Ila")
            await user.keys("escape", "SERVING  Juno", "Day 1")


@on_the_loop
async def test_a_link_is_revoked_and_the_others_outlast_a_stop(game, port):
    async with opened(game) as user:
        old = await invite(user)
        assert link_on(await user.keys("r enter")) == old
        new = link_on(await user.keys("r y enter", "The old link has ended."))
        assert (status(old), status(new)) == (404, 200)
        assert "SERVING" not in await user.keys("s", "Serving has stopped.")
        assert status(new) is None
        assert (await invite(user), status(new)) == (new, 200)


@on_the_loop
async def test_a_port_that_is_taken_has_two_ways_on(game, port):
    async with opened(game) as user:
        with socket.create_server(("127.0.0.1", port)):
            await user.keys("I enter")
            await user.until(f"Port {port} is taken", f"Use port {port + 1}")
        await user.keys("=try enter")
        assert f":{port}/" in await user.until("Scan to play Ila")
        await user.keys("s")
        with socket.create_server(("127.0.0.1", port)):
            await user.keys("I enter")
            await user.until("is taken")
            await user.keys("=use enter")
            assert status(link_on(await user.until(f":{port + 1}/"))) == 200


@on_the_loop
async def test_serving_follows_a_rename_and_ends_with_its_campaign(game, port):
    async with opened(game) as user:
        link = await invite(user)
        await user.keys("escape colon =rename_the_camp enter ctrl+u =Skyfall enter", "Skyfall", "SERVING")
        await user.keys("o =skyfall enter", "SERVING")
        assert status(link) == 200
        assert "SERVING" not in await user.keys("o =the_sample enter", "demo")
        assert status(link) is None


@on_the_loop
async def test_a_server_that_dies_is_told_of_until_it_is_started_again(game, port):
    async with opened(game) as user:
        link = await invite(user)
        user.app.window.serving._process.kill()
        await user.until("SERVER DOWN")
        await user.keys("down", "Press I to serve again.")
        await user.keys("I")
        assert (link_on(await user.until("Scan to play Ila")), status(link)) == (link, 200)


def test_serving_ends_with_an_app_that_is_killed(game, port):
    with Terminal([*MISCAST, "--saves", game.saves]) as gm:
        gm.wait_for("Where things stood")
        gm.send("Imachine only\r")
        gm.wait_for("Scan to play Ila", "Stop serving")
        link = link_on(gm.text)
        assert status(link) == 200
        gm.process.kill()
        deadline = time.monotonic() + 30
        while status(link):
            assert time.monotonic() < deadline, "the server is still there"
            time.sleep(0.1)


def picture(screen):
    """The terminal in black and white, as a PGM file. Whatever is not plainly white counts as black."""
    rows = []
    for y in range(screen.lines):
        cells = [screen.buffer[y][x] for x in range(screen.columns)]
        for inked in ("█▀", "█▄"):
            colors = [cell.fg if cell.data in inked else cell.bg for cell in cells]
            rows += [b"".join((b"\xff" if color == "ffffff" else b"\0") * 4 for color in colors)] * 4
    return f"P5 {screen.columns * 4} {len(rows)} 255\n".encode() + b"".join(rows)


def scanned(terminal, folder):
    terminal.drain()
    (folder / "screen.pgm").write_bytes(picture(terminal.screen))
    reading = [program("zbarimg"), "--quiet", "--raw", "--nodbus", folder / "screen.pgm"]
    return subprocess.run(reading, capture_output=True, text=True).stdout.strip()


@pytest.mark.parametrize("env", [{}, {"NO_COLOR": "1"}], ids=["night", "no color"])
def test_a_picture_of_the_terminal_is_read_as_the_link(game, port, tmp_path, env):
    program("zbarimg")
    with Terminal([*MISCAST, "--saves", game.saves], env=env) as gm:
        gm.wait_for("Where things stood")
        gm.send("Imachine only\r")
        gm.wait_for("Scan to play Ila")
        assert scanned(gm, tmp_path) == game("link Ila")["url"]
        gm.send(f"t{TUNNEL}/\r")
        gm.wait_for("through your tunnel")
        assert scanned(gm, tmp_path) == game(f"link Ila --url {TUNNEL}")["url"]


@on_the_loop
async def test_a_bad_tunnel_is_refused_and_a_code_is_never_shown_in_part(game, port):
    async with opened(game, (80, 18)) as user:
        await user.keys("I enter")
        assert "█" not in await user.until("Make the terminal 37 by 21 or larger")
        await user.keys("t =table.example.org enter", "https:// in front")
        await user.keys("ctrl+u enter")
        await user.pilot.resize_terminal(80, 24)
        await user.until("█▀▀▀▀▀█")


def test_the_first_frame_loads_none_of_it():
    names = "segno|ifaddr|uvicorn|starlette|tracker.web|serving|link_codes|seats.links"
    code = (
        "import re, sys, tracker.cli.main, tracker.tui.launch;"
        f"sys.exit(' '.join(name for name in sys.modules if re.search('{names}', name)) or 0)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr == ""


@on_the_loop
async def test_one_wizard_opens_their_own_page_and_has_no_window(game, port):
    game("wizard on")
    async with opened(game) as user:
        await user.keys("colon =phone", "▸ I  Open on my phone")
        await user.keys("enter enter")
        screen = await user.until("Scan to play Ila")
        assert "window" not in screen
        assert status(link_on(screen)) == 200


@on_the_loop
async def test_tab_turns_the_codes_and_quitting_asks_while_a_page_is_open(game, port):
    async with opened(game) as user:
        await user.keys("escape")
        ila = await invite(user)
        await user.keys("tab", "Scan to play Juno")
        await user.keys("shift+tab", "Scan to play Ila")
        with asked(f"{ila}/events"):
            await user.until("Ila has joined.")
            await user.keys("escape q", "Quit?", "No, go on serving")
            await user.keys("enter", "SERVING  Ila")
