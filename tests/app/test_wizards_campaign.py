"""A wizard's campaign in the app, which speaks of no players and offers nothing that only a GM needs."""

import re

import pytest

from tests.support.app import on_the_loop, opened
from tests.support.game import Game

GMS_WORDS = re.compile(r"(?i)players|\bGM\b|secret|hidden|\bhide\b|reveal|\bseat\b|\bsolo\b|public|\bview\b")
TALL = (100, 120)


@pytest.fixture
def wizard(game):
    game("add Ila --ruleset spelljammer sp=30", "afflict Ila senility", "note Private", "world add Rift --secret")
    game("wizard on", *["advance 1h"] * 31)  # which leaves that step, and its count of secrets, off the screen
    return game


@on_the_loop
async def test_the_welcome_screen_makes_one_that_no_undo_unmakes(tmp_path):
    game = Game(tmp_path / "fresh")
    async with opened(game) as user:
        await user.keys("=wizard enter enter", "Which game")
        assert "Side" not in await user.keys("=spellj enter", "Your wizard")
        await user.keys("=Ila enter =yes enter", "Ila's spells")
        await user.keys("u u", "nothing to undo")
    assert (game("show")["wizard"], game("campaigns")["campaigns"]) == (True, ["My wizard"])


@pytest.mark.parametrize(
    "keys",
    [
        "left",
        "v",
        "question_mark",
        "colon",
        "a ctrl+r =companion enter",
        "colon =side enter",
        "e",
        "e enter",
        "e =blind enter",
        "e =Hiccups enter",
        "w enter",
        "w =add enter enter",
        "colon =remind enter",
        "n enter",
        "n down enter",
        "colon =export_the_journal enter",
        "colon =export_the_campaign enter",
        "colon =export_this_mage enter",
        "colon =print enter",
    ],
)
@on_the_loop
async def test_no_screen_speaks_as_to_a_gm(wizard, keys):
    async with opened(wizard, TALL) as user:
        screen = await user.keys(keys)
        assert not GMS_WORDS.search(screen), screen


@on_the_loop
async def test_the_palette_finds_nothing_that_only_a_gm_needs(wizard):
    async with opened(wizard) as user:
        for word, title in (("hide", "Hide"), ("reveal", "Reveal"), ("invite", "Invite"), ("solo", "Solo")):
            assert title not in await user.keys(f"colon ={word}")
            await user.keys("escape")


@on_the_loop
async def test_the_app_asks_before_it_shows_the_secrets(game):
    game("add Ila --ruleset spelljammer", "afflict Ila senility", "note Private")
    async with opened(game) as user:
        await user.keys("v")
        await user.command("one_wizard", "shows every secret")
        await user.keys("v")
        await user.command("one_wizard", "2 secrets")
        await user.keys("escape", "GM VIEW")
        await user.command("one_wizard")
        assert "GM VIEW" not in await user.keys("=yes enter")
        await user.command("one_wizard")
        await user.keys("=yes enter", "GM VIEW")


@on_the_loop
async def test_a_screen_in_the_player_view_shows_no_secret_when_someone_else_turns_wizard_on(game):
    game("add Ila --ruleset spelljammer", "afflict Ila senility")
    async with opened(game) as user:
        await user.keys("v")
        game("wizard on")
        assert "Senility" not in await user.until("Open it again")
        for key in ("l", "colon =why enter", "G", "colon =coming enter", "e"):
            assert "Senility" not in await user.keys(key)
            await user.keys("escape")
        await user.keys("o =test enter")
        await user.keys("escape", "Senility")


@on_the_loop
async def test_no_number_is_taken_from_the_rules_until_the_player_accepts_it(tmp_path):
    game = Game(tmp_path / "fresh", "new Mine", "wizard on")
    async with opened(game) as user:
        await user.keys("a =puis enter =Oren tab =30 enter", "MP 10, HP 20")
        await user.keys("enter")
        assert game("show")["mages"] == []
        await user.keys("tab =16 enter", "suggest: HP 20", "16.")
        await user.keys("=yes enter", "MP 16/16")
        await user.keys("s =Ward enter enter", "Cost 1")
        await user.keys("escape =3 enter", "Oren learns Ward")
    assert game.mage("Oren")["spells"][0]["fields"] == {"cost": 3}


@on_the_loop
async def test_a_watcher_sees_no_secret_when_the_campaign_becomes_a_wizards(game):
    game("add Ila --ruleset spelljammer", "afflict Ila senility")
    async with opened(game, watching=True) as user:
        game("wizard on")
        assert "Senility" not in await user.until("one player's own record")
        for key in ("l", "colon =why enter", "G", "colon =coming enter"):
            assert "Senility" not in await user.keys(key)
            await user.keys("escape")
