"""Real processes. The kills and the writers run at their full counts in benchmarks/durability.py."""

import re
import subprocess
from contextlib import ExitStack

import pytest
from filelock import FileLock

from tests.support import limited, stress
from tests.support.seats import Seat
from tests.support.systems import posix_only
from tests.support.terminal import MISCAST, Terminal


@pytest.fixture(params=["full", "read-only"])
def unable_to_save(request, demo):
    """The command that starts Miscast, and the advice that it should give."""
    if request.param == "full":
        yield limited.without_room(4096), "Free some space"
        return
    if not (command := limited.bound_by_file_modes()):
        pytest.skip("root ignores file modes, and setpriv is not here to drop that right")
    limited.set_writable(demo.saves, False)
    yield command, "can be written to"
    limited.set_writable(demo.saves, True)


def test_a_killed_writer_leaves_its_last_step_wholly_there_or_wholly_absent(tmp_path):
    assert stress.kill_writers(tmp_path, 15)[0] >= 15


def test_eight_writers_lose_nothing(tmp_path):
    assert stress.write_together(tmp_path, 8, 20) == 160


def test_six_seats_that_cast_at_once_lose_and_double_nothing(tmp_path):
    assert stress.cast_together(tmp_path, 6, 50) == 50


@posix_only("file modes or limits on size")
def test_a_command_that_cannot_save_says_so_and_changes_nothing(demo, unable_to_save):
    command, advice = unable_to_save
    before = demo.live_file.read_bytes()
    for words in (["advance"], ["new", "other"])[: 1 + (advice != "Free some space")]:
        done = subprocess.run([*command, *words], capture_output=True, text=True)
        assert (done.returncode, done.stdout, advice in done.stderr, "Traceback" in done.stderr) == (1, "", True, False)
    assert demo.live_file.read_bytes() == before
    assert not list(demo.saves.rglob(".writing*"))


@posix_only("file modes or limits on size")
def test_an_app_that_cannot_save_keeps_running_and_shows_nothing_as_done(demo, unable_to_save):
    with Terminal([*unable_to_save[0], "--seed", "1"]) as app:
        app.wait_for("Where things stood")
        app.send("-")
        app.wait_for("Could not save", "21/30")
        app.send("c\r")
        app.wait_for("Ila casts Void Gate", "Could not save")
        assert "S U C C E S S" not in app.text


@pytest.mark.parametrize("signalled", [True, False], ids=["with SIGHUP", "without"])
def test_a_hang_up_in_a_dialog_ends_the_process_and_leaves_nothing_half_done(demo, signalled):
    demo("dice typed")
    before = demo.live_file.read_bytes()
    with Terminal(MISCAST, controlling=signalled) as app:
        app.wait_for("Where things stood")
        app.send("c\r99\r")
        app.wait_for("1d100: the backfire table")
        app.hang_up()
        app.wait_for_exit()
    with FileLock(demo.live_file.with_name(".lock"), timeout=0):
        assert demo.live_file.read_bytes() == before


def test_a_hang_up_with_no_signal_ends_an_app_that_still_has_much_to_draw(demo):
    with Terminal(MISCAST, controlling=False) as app:
        app.wait_for("Where things stood")
        app.drain()
        app.send("jk" * 200)
        assert app.read(20)
        app.hang_up()
        assert app.wait_for_exit(20) == 1


def test_two_apps_and_a_command_share_a_campaign(demo):
    with ExitStack() as stack:
        first, second = (stack.enter_context(Terminal(MISCAST)) for _ in range(2))
        for app in (first, second):
            app.wait_for("Where things stood")
        second.send("jj")
        second.wait_for("Tam · Savage")
        first.send("5-")
        second.wait_for("16/30")
        demo("remove Juno")
        second.wait_for("Juno is removed", "Tam · Savage")
        second.send("4-")
        first.wait_for("10/15", "16/30")
        first.send("u")
        first.wait_for("Undo a step made elsewhere?", "Tam: PP -4")


def test_a_seats_cast_shows_in_the_gms_app(game):
    game("add Ila --ruleset spelljammer", "learn Ila Bolt rank=16")
    with Terminal(MISCAST) as app:
        app.wait_for("Where things stood")
        Seat(game, "Ila")("cast Ila Bolt")
        app.wait_for("Ila casts Bolt", "Lately")


@pytest.mark.parametrize(
    "keys", ["", "c\t\t", ":", "t", "l", "a\r"], ids=["roster", "cast", "palette", "time", "journal", "form"]
)
def test_an_idle_app_sends_nothing(demo, keys):
    with Terminal(MISCAST) as app:
        app.wait_for("Where things stood")
        app.send(keys)
        app.wait_for("Esc" if keys else "Help")
        app.drain(2)
        assert app.drain(1.5) == b""


@pytest.mark.parametrize(
    ("env", "banned"),
    [
        ({"NO_COLOR": "1"}, r"\[(\d+;)*(3\d|4\d|9\d|10\d)[;m]"),
        ({"TERM": "xterm"}, r"\[(\d+;)*(38|48|4[0-7]|30|37|97)[;m]"),
    ],
    ids=["NO_COLOR", "16 colours"],
)
def test_few_colours_leave_the_terminals_own_background_and_every_signal(demo, env, banned):
    with Terminal(MISCAST, env=env) as app:
        app.wait_for("Where things stood")
        app.send("j")
        app.wait_for("▸ Juno", "▼ Migraines", "Senility ◆", "GM VIEW")
        row = next(number for number, line in enumerate(app.screen.display) if "▸ Juno" in line)
        assert app.screen.buffer[row][3].reverse
        app.send("c\t\t")
        app.wait_for("Juno casts", "▸ Modifier")
        assert not re.search(banned, re.sub(r"[34]9(?=[;m])", "0", app.received.decode(errors="ignore")))


@posix_only("file modes")
def test_the_players_window_needs_only_read_access(demo):
    if not (command := limited.bound_by_file_modes()):
        pytest.skip("root ignores file modes, and setpriv is not here to drop that right")
    limited.set_writable(demo.saves, False)
    with Terminal([*command, "watch", "--mage", "ila"]) as window:
        window.wait_for("WATCHING", "Blindness")
        assert "Juno  SP" not in window.text
        limited.set_writable(demo.saves, True)
        demo("set Ila sp=3")
        window.wait_for("3/30")
        window.send("q")
        assert window.wait_for_exit() == 0
    assert b"enility" not in window.received
