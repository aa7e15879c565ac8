"""Conditions and death saves in the app."""

import re

import pytest

from tests.support.app import on_the_loop, opened


@pytest.fixture
def down(game):
    game("add Mira --ruleset fifth hp=12", "add Odo --ruleset fifth", "encounter start", "do Mira hurt amount=12")
    return game


@on_the_loop
async def test_a_new_round_asks_for_the_death_save_and_the_roster_has_the_tally(down):
    down("dice typed")
    async with opened(down) as user:
        await user.keys("space", "Mira: A death save", "1d20: the death save")
        await user.keys("4 enter", "Round 2 begins", "0 saved, 1 failed")
        await user.keys("escape")
        assert re.search(r"Mira .*HP ┄+ 0/12 .*Dying 0 saved, 1 failed", user.screen), user.screen


@on_the_loop
async def test_with_the_apps_dice_the_round_tells_the_save(down):
    async with opened(down) as user:
        await user.keys("space", "Round 2 begins", "Mira: A death save of ")


@on_the_loop
async def test_the_damage_dialog_takes_a_critical_hit(down):
    async with opened(down) as user:
        await user.keys("d =mi enter 3 enter")
        await user.keys("d =mi enter 3 tab y", "Critical hit")
        assert down.stats("saves_failed") == 1
        await user.keys("enter")
    assert down.effects() == [("dead", None)]


@on_the_loop
async def test_a_condition_goes_on_in_six_keys_and_off_in_two(game):
    game("add Mira --ruleset fifth")
    async with opened(game) as user:
        await user.keys("e =poi enter enter")
        assert game.effects() == [("poisoned", None)]
        await user.keys("e ctrl+x")
    assert game.effects() == []
