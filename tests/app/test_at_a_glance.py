"""What a GM must see of a party without looking for it."""

import re

import pytest

from tests.support.app import on_the_loop, opened


@pytest.fixture
def party(game):
    game(
        "add Nim --ruleset fifth class=rogue level=5 hp=33",
        "add Ila --ruleset fifth class=wizard level=5 hp=32 int=18",
        "add Ogre --ruleset fifth hp=59 --side foe",
        "learn Ila 'Magic Missile'",
    )
    return game


def row(screen, name):
    return re.search(rf"{name} .*HP[ ━┄]+\d+/\d+.*", screen)[0]


@on_the_loop
async def test_dying_comes_before_all_else(party):
    party("cast Ila Aid target=Nim", "encounter start", "do Nim hurt amount=38")
    async with opened(party, (80, 24)) as user:
        await user.keys("down up")
        assert re.search(r"HP ┄+ +0/38 ✗ ▼Dying 0 saved, 0 failed", row(user.screen, "Nim")), user.screen
        assert "Dying: 0 saved, 0 failed" in user.screen
        assert "Cannot cast" not in user.screen


@on_the_loop
async def test_the_roster_has_concentration_and_in_a_fight_no_hit_dice(party):
    party("cast Ila Bless target=Nim,Ogre", "set Nim hit_dice-=1")
    async with opened(party, (140, 40)) as user:
        assert row(user.screen, "Ila").count("Conc. Bless") == 1
        assert "Conc." not in row(user.screen, "Nim")
        assert "Hit dice 4/5" in row(user.screen, "Nim")
        assert "Hit dice" not in row(user.screen, "Ila")
        assert "Hit dice" not in row(await user.keys("f"), "Nim")


@on_the_loop
async def test_the_cast_dialog_follows_the_slot(party):
    async with opened(party) as user:
        await user.keys("down c", "3 darts")
        await user.keys("tab 3", "5 darts")


@on_the_loop
async def test_a_rest_that_heals_is_marked_as_help(party):
    party("set Nim hp=8/33", "rest Nim=2 --dice 3,4")
    async with opened(party, (140, 40)) as user:
        await user.keys("down up")
        assert "▲ Nim: Hit dice 5 → 3; HP 8 → 15" in user.screen


@on_the_loop
async def test_someone_new_plays_the_partys_game_unless_another_is_chosen(party):
    async with opened(party) as user:
        await user.keys("a", "Someone new (Fifth edition)", "Ruleset")
        await user.keys("=Oda enter", "Oda joins")
        await user.keys("F ctrl+r", "by which ruleset?")
        await user.keys("=comp enter =Mule enter", "Mule joins")
    assert party.mage("Oda")["ruleset"] == "fifth"
    assert (party.mage("Mule")["ruleset"], party.mage("Mule")["side"]) == ("companion", "foe")
