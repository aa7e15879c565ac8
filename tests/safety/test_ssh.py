"""Against a real OpenSSH server, which the tests start on a loopback port with keys of their own."""

import json
import os
import re
import subprocess
import time

import pytest

from tests.support.ssh import MANUAL, serving
from tests.support.systems import posix_only
from tests.support.terminal import Terminal

pytestmark = posix_only("sshd or pseudo-terminals")

APP, IN_TMUX, COMMAND = re.findall(r"(?m)^ssh .*", MANUAL)[:3]


@pytest.fixture
def server(demo, tmp_path):
    with serving(tmp_path) as started:
        yield started


def test_the_manuals_command(server, demo):
    subprocess.run(server.typed(COMMAND), check=True, stdin=subprocess.DEVNULL)
    assert demo("show")["clock"]["day"] == 13


def test_commands_need_no_terminal(server):
    def remote(words):
        return subprocess.run(
            server.ssh(f"{server.miscast} {words}"), capture_output=True, text=True, stdin=subprocess.DEVNULL
        )

    assert json.loads(remote("advance --json").stdout)["clock"]["day"] == 11
    assert remote("cast Oren Spark").returncode == 3
    assert "use ssh -t" in remote("").stderr


def test_the_app_a_resize_a_dropped_link_and_a_new_login(server, demo, tmp_path):
    pid_file = tmp_path / "pid"
    with Terminal(server.ssh(f"echo $$ >{pid_file}; exec {server.miscast}", "-t")) as login:
        login.wait_for("Where things stood")
        login.send("5-")
        login.wait_for("16/30", "─ World")
        login.resize(140, 40)
        login.wait_for("╭ Coming up", "╭ World")
        login.send("c=\r99\r")
        login.wait_for("1d100: the backfire table")
        login.process.kill()
    deadline = time.monotonic() + 60
    while subprocess.run(["ps", "-o", "stat=", "-p", pid_file.read_text().strip()], capture_output=True).stdout.strip(
        b" Z+s\n"
    ):
        assert time.monotonic() < deadline, "the app outlived its link"
        time.sleep(0.1)
    with Terminal(server.typed(APP)) as login:
        login.wait_for("16/30", "▸ Ila")
        login.send("-q")
        assert login.wait_for_exit() == 0
    assert demo.stats("sp") == 15


def test_inside_tmux_a_dialog_survives_a_dropped_link(server, demo, tmp_path):
    try:
        with Terminal(server.typed(IN_TMUX)) as login:
            login.wait_for("Where things stood", "▸ Ila", "▼Blindness")
            login.send("jc=\r99\r")
            login.wait_for("1d100: the backfire table")
            login.process.kill()
        with Terminal(server.typed(IN_TMUX)) as login:
            login.wait_for("1d100: the backfire table")
            login.send("64\r2\r")
            login.wait_for("M I S C A S T", "DEAFNESS for 14 days")
    finally:
        subprocess.run(["tmux", "-S", tmp_path / f"tmux-{os.getuid()}/default", "kill-server"], capture_output=True)


def test_a_players_key_opens_only_the_players_window(server, demo):
    before = demo.live_file.read_bytes()
    with Terminal(server.ssh(f"{server.miscast} advance", "-t", key="player")) as login:
        login.wait_for("WATCHING", "Blindness")
        login.send("vdu:\x10quit\r")
        assert login.wait_for_exit() == 0
    assert (demo.live_file.read_bytes(), b"enility" in login.received) == (before, False)
