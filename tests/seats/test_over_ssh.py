"""Seats through a real sshd, with the very lines that `miscast seat` prints."""

import os
import re
import signal
import subprocess

import pytest

from tests.support.seats import Seat
from tests.support.ssh import serving
from tests.support.systems import posix_only
from tests.support.terminal import MISCAST, Terminal

pytestmark = posix_only("sshd or pseudo-terminals")


@pytest.fixture
def server(party, tmp_path):
    with serving(tmp_path) as started:
        for mage in ("Ila", "Tam"):
            started.invite(party, mage)
        yield started


def login(server, mage, command="", size=(80, 24)):
    return Terminal(server.ssh(command, "-t", key=mage), size)


def test_a_seats_key_gets_the_seat_and_nothing_else(server, party, tmp_path):
    before, proof = party.live_file.read_bytes(), tmp_path / "proof"
    plain = subprocess.run(server.ssh(f"touch {proof}", key="Ila"), capture_output=True, text=True, input="")
    assert (plain.returncode, "needs a terminal" in plain.stderr) == (1, True)
    with login(server, "Ila", f"touch {proof}") as ila:
        ila.wait_for("Where things stood")
        ila.send("\x1a:editor")
        ila.wait_for("Nothing matches")
        ila.send(f"\x03touch {proof}\r")
        assert ila.wait_for_exit() == 0
    assert (proof.exists(), party.live_file.read_bytes()) == (False, before)


def test_a_fight_with_a_secret_a_defiling_and_a_dropped_link(server, party):
    party("dice typed", "side npc Grom", "afflict Ila senility level=3", "encounter start")
    with Terminal(server.ssh(server.miscast, "-t")) as gm, login(server, "Ila", size=(45, 30)) as ila:
        gm.wait_for("Senility")
        ila.wait_for("ROUND 1")
        with login(server, "Tam") as tam:
            tam.wait_for("ROUND 1")
            tam.send("cblast\rgrom\r1\r1\r")
            tam.wait_for("Defile the land", "Esc Later")
            tam.process.kill()
        gm.wait_for("Tam's Blast waits for Tam")
        with login(server, "Tam", size=(140, 40)) as tam:
            tam.wait_for("Defile the land", "Esc Later")
            tam.send("yes\roren\r5\r2\r7\r")
            tam.wait_for("SUCCESS")
            gm.wait_for("Tam casts Blast", "Tab: the dice")
            tam.send("\r")
            gm.send(" ")
            gm.wait_for("ROUND 2")
            ila.wait_for("ROUND 2")
            ila.send("cbolt\rgrom\r10\r4\r")
            ila.wait_for("SUCCESS")
            tam.wait_for("Ila casts Bolt")
            assert b"enility" not in ila.received + tam.received
    assert (party.stats("hp", name="Grom"), party.stats("pp", name="Tam")) == (19, 13)
    assert "defiled-land" in dict(party.world())


@pytest.mark.parametrize("way", ["Ctrl+C", "a hang-up", "a kill"])
def test_no_way_of_leaving_gets_a_second_roll(party, way):
    party("dice typed", "side npc Grom")
    command = [*MISCAST, "--saves", party.saves, "play", "Tam"]
    with Terminal(command) as tam:
        tam.wait_for("Where things stood")
        tam.send("c\rgrom\r\r")
        tam.wait_for("1d6!: the Wild Die")
        seen = int(re.search(r"1d6! (\d+)", tam.text)[1])
        if way == "Ctrl+C":
            tam.send("\x03")
        elif way == "a hang-up":
            tam.hang_up()
        else:
            os.kill(tam.process.pid, signal.SIGKILL)
        tam.wait_for_exit()
    assert "still waiting" in Seat(party, "Tam").refused("cast Tam Blast")
    assert Seat(party, "Tam")("resume Tam --dice 5")["rolls"][0] == {"dice": "1d6!", "total": seen}
