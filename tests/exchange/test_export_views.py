"""An export that is meant to be read holds no secret unless the GM's view is asked for."""

import json
import os
from pathlib import Path

import pytest

from tests.support.systems import IS_POSIX
from tests.support.terminal import MISCAST, Terminal


@pytest.fixture
def table(game):
    game("add Ila --ruleset spelljammer", "afflict Ila senility", "evening One", "note Traitor", "note Dawn --public")
    game("evening Two", "note Poison --mage Ila", "note Ambush", "note Mistake", "undo")
    return game


def test_the_brief_is_the_players_and_says_how_many_notes_it_left_out(table):
    reply = table("export journal story.md --brief")
    assert (reply["notes_left_out"], "leaves out 3 notes" in reply["text"][0]) == (3, True)
    story = Path("story.md").read_text(encoding="utf-8")
    assert story == table("export journal --brief --player-view")["document"]
    assert "Dawn" in story
    assert not any(secret in story for secret in ("enility", "Traitor", "Poison", "Ambush"))


def test_only_the_notes_of_the_chosen_evening_are_counted(table):
    assert table.text("export journal --brief --of 1").endswith("It is the players' version, and leaves out 1 note.\n")


def test_the_gms_brief_has_the_secrets(table):
    story = table("export journal --brief --gm-view")["document"]
    assert all(secret in story for secret in ("enility", "Traitor", "Poison", "Ambush"))


def test_a_player_is_not_told_the_number_of_secret_notes(table):
    assert table("export journal --brief --player-view")["notes_left_out"] is None
    assert table("solo on", "export journal --brief")["notes_left_out"] is None


@pytest.mark.parametrize("what", ["mage Ila", "mage Ila -", "mage Ila --json", "campaign"])
def test_on_a_terminal_a_solo_export_is_the_players_view(table, what):
    table("solo on")
    with Terminal([*MISCAST, "--saves", table.saves, "export", *what.split()]) as terminal:
        assert terminal.wait_for_exit() == 0
        terminal.drain(0.1)
    assert (b"Ila" in terminal.received, b"Poison" in terminal.received) == (True, False)
    assert b"effects.senility" not in terminal.received


def test_on_a_terminal_the_gms_view_is_whole(table):
    table("solo on")
    with Terminal([*MISCAST, "--saves", table.saves, "export", "mage", "Ila", "--gm-view"]) as terminal:
        terminal.wait_for("Look behind them?")
        terminal.send("y\n")
        terminal.wait_for("Poison")


def test_in_a_pipe_a_solo_export_is_whole(table):
    assert "effects.senility" in table("solo on", "export mage Ila")["document"]
    assert "Poison" in json.dumps(table("export campaign"))


@pytest.mark.skipif(not IS_POSIX, reason="Windows has no modes")
@pytest.mark.parametrize(
    ("line", "others_read_it"),
    [
        ("mage Ila file", False),
        ("campaign file", False),
        ("journal file", False),
        ("journal file --brief --gm-view", False),
        ("journal file --brief", True),
        ("campaign file --player-view", True),
    ],
)
def test_other_accounts_can_read_only_the_players_version(table, line, others_read_it):
    usual = os.umask(0o022)
    try:
        table(f"export {line}")
    finally:
        os.umask(usual)
    assert bool(Path("file").stat().st_mode & 0o044) == others_read_it
