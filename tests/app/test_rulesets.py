"""Forking, editing, checking and trying rulesets in the app."""

import shlex
import sys
import tomllib
from contextlib import nullcontext

import pytest

from tests.play.test_try_row import TABLES_ONLY
from tests.support.app import on_the_loop, opened
from tests.support.game import Game, install
from tests.support.systems import IS_POSIX
from tracker.tui.app import Miscast

SWAP = """
import pathlib, sys
path = pathlib.Path(sys.argv[1])
text = path.read_text(encoding="utf-8")
if "cots" in text:
    text = text.replace('sp = "cots"', 'sp = "cost"')
elif "extends" in text:
    text += 'casting.needs = { sp = "cots" }'
path.write_text(text, encoding="utf-8")
"""


@pytest.fixture
def editor(monkeypatch, tmp_path):
    """An editor that puts a typo into a ruleset, or takes it out again; and a terminal that can be handed to it."""
    script = tmp_path / "editor.py"
    script.write_text(SWAP, encoding="utf-8")
    monkeypatch.setenv("VISUAL", shlex.join([sys.executable, str(script)]))
    monkeypatch.setattr(Miscast, "suspend", lambda app: nullcontext())


@pytest.mark.usefixtures("editor")
@on_the_loop
async def test_a_bundled_ruleset_is_forked_and_then_edited_until_it_is_right(demo):
    demo("rule spelljammer surcharge=total")
    async with opened(demo) as user:
        await user.command("homebrew", "▸ Spelljammer", "A new one")
        await user.keys("enter =edit enter", "Fork it first?")
        await user.keys("enter =savage enter", "is a bundled ruleset")
        await user.keys(f"{'backspace ' * 6} enter", "Move mages to My spelljammer?", "Ila, Juno")
        await user.keys("enter", "surcharge = total now holds")
        assert "Try a row" not in await user.keys("enter", "cannot be used", "line ", '"cots"', "e Edit")
        await user.keys("e", "It has no problems.")
        await user.keys("t", "try which row on Ila?")
    assert [mage["ruleset"] for mage in demo("show")["mages"][:3]] == ["my-spelljammer", "my-spelljammer", "savage"]


@on_the_loop
async def test_a_fork_may_take_one_mage_and_no_edit(demo):
    async with opened(demo) as user:
        await user.command("fork")
        await user.keys("enter =fork enter =mine enter =juno enter", "Edit Mine now?")
        await user.keys("=no enter", "Edit it", "Try a row")
    assert [mage["ruleset"] for mage in demo("show")["mages"][:2]] == ["spelljammer", "mine"]


@on_the_loop
async def test_a_whole_copy_extends_nothing(demo):
    async with opened(demo) as user:
        await user.command("fork")
        await user.keys("enter =whole enter", "Copy Spelljammer")
        await user.keys("=mine enter =stay enter", "Edit Mine now?")
    copy = tomllib.loads((demo.saves / "_rulesets" / "mine.toml").read_text(encoding="utf-8"))
    assert ("extends" in copy, "backfire" in copy["tables"]) == (False, True)


@pytest.mark.usefixtures("editor")
@on_the_loop
async def test_a_new_ruleset_needs_no_campaign(tmp_path):
    nowhere = Game(tmp_path / "saves")
    async with opened(nowhere) as user:
        await user.keys("escape")
        await user.command("custom")
        await user.keys("=new enter enter", "Edit My magic now?")
        await user.keys("enter e t", "try which row on a new mage?")
        await user.keys("=5 enter", "Test mage tries row 4-5", "gulps down")
    assert nowhere("campaigns")["campaigns"] == []


@pytest.mark.usefixtures("editor")
@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("./no-such-editor", 'The editor "./no-such-editor"'),
        ("false" if IS_POSIX else "cmd /c exit 1", "ended with an error"),
    ],
)
@on_the_loop
async def test_an_editor_that_fails(game, monkeypatch, command, message):
    monkeypatch.setenv("VISUAL", command)
    install(game, TABLES_ONLY)
    async with opened(game) as user:
        await user.command("homebrew")
        await user.keys("enter enter", message, "VISUAL", "It has no problems.")


@on_the_loop
async def test_a_terminal_that_cannot_be_suspended(game):
    install(game, TABLES_ONLY)
    async with opened(game) as user:
        await user.command("homebrew")
        await user.keys("enter enter", "cannot be handed over")
        install(game, "name = [/]")
        await user.keys("c", "not valid TOML", "line 1")


@on_the_loop
async def test_trying_rows_saves_nothing(demo):
    before = demo.live_file.read_bytes()
    async with opened(demo) as user:
        await user.command("homebrew")
        await user.keys("enter =try enter =blinded enter", "Ila tries row 61", "BLINDNESS", "21 → 20", "Roll it again")
        assert len({await user.keys("r", "21 → 20") for _ in range(4)}) > 1
        await user.keys("c tab tab =9999 enter", "cannot be 9999")
        await user.keys("backspace backspace backspace enter", "21 → 12")
        await user.keys("escape =47 enter", "Who is within range?")
        await user.keys("=tam enter", "The spell lands on Tam")
    assert demo.live_file.read_bytes() == before


@on_the_loop
async def test_only_the_rows_own_questions_are_asked(demo):
    async with opened(demo) as user:
        await user.command("homebrew")
        await user.keys("=savage enter =try enter", "on a new mage?")
        await user.keys("enter", "Which catastrophe")


@on_the_loop
async def test_a_table_is_picked_first(game):
    install(game, TABLES_ONLY)
    async with opened(game) as user:
        await user.command("homebrew")
        await user.keys("enter =try enter", "Which table?")
        assert "Change the spell" not in await user.keys("=storm enter enter", "Hail.")


@on_the_loop
async def test_a_trial_shows_players_no_secret(demo):
    demo("hide Juno")
    async with opened(demo, player_view=True) as user:
        await user.command("homebrew")
        await user.keys("enter =try enter =47 enter", "Tam")
        assert not any(word in user.screen for word in ("Juno", "MA is", "MA 14"))


@on_the_loop
async def test_the_players_window_cannot_reach_it(demo):
    async with opened(demo, watching=True) as user:
        user.app.main_screen.action_run("workshop.workshop")
        assert "Which ruleset?" not in await user.keys("colon ctrl+p")
        assert "Rulesets:" not in await user.keys("question_mark end")


@on_the_loop
async def test_convert_is_in_the_palette(demo):
    async with opened(demo) as user:
        await user.command("convert", "Move Ila to another ruleset", "Savage")
        await user.keys("=sav enter", "Ila moves from Spelljammer to Savage", "SP 21/30")
