"""Putting an old step right from the journal."""

import pytest

from tests.fights.looks import hp
from tests.support.app import on_the_loop, opened


@pytest.fixture
def fight(game):
    game("add Ila --ruleset spelljammer", "learn Ila Fire --harms 4d6 --save")
    game(*(f"add {name} --ruleset companion hp=30" for name in ("Grom", "Bo", "Cy")))
    return game


@on_the_loop
async def test_an_amount_is_changed_after_a_preview_and_undone_as_one_step(fight):
    fight("do Grom hurt amount=7", "round")
    async with opened(fight) as user:
        await user.keys("l down enter down enter =12 enter", "If this is put right: Grom takes 12 damage", "23", "18")
        assert hp(fight, "Grom") == 23
        await user.keys("y enter")
        assert hp(fight, "Grom") == 18
        await user.keys("u")
    assert hp(fight, "Grom") == 23


@on_the_loop
async def test_one_target_of_several_is_replaced_and_a_new_save_is_asked_for(fight):
    fight("cast Ila Fire target=Grom,Ila --dice 10,8 --answer resisted=half")
    async with opened(fight) as user:
        await user.keys("l enter =replace_i enter =bo,cy enter", "Does Cy save against Fire")
        await user.keys("=no enter", "If this is put right")
        await user.keys("y enter")
    assert hp(fight, "Grom", "Bo", "Cy") == (26, 26, 22)


@on_the_loop
async def test_who_saved_and_who_took_half_are_changed_from_the_list(fight):
    fight("cast Ila Fire target=Grom,Bo --dice 10,8 --answer resisted=half", "damage 10 Grom Cy")
    async with opened(fight) as user:
        await user.keys("l enter =half enter", "Grom took all of it: change to half")
        await user.keys("=cy enter", "If this is put right")
        await user.keys("y enter")
        await user.keys("l down down enter =saved enter", "Grom saved: change to failed")
        await user.keys("=bo enter", "If this is put right")
        await user.keys("y enter")
    assert hp(fight, "Grom", "Bo", "Cy") == (30 - 4 - 10, 30 - 8, 30 - 5)


@pytest.mark.parametrize("typed", ["15_damage", "grom:_15"])
@on_the_loop
async def test_a_search_ignores_punctuation_and_starts_on_a_matching_title(fight, typed):
    fight("do Grom hurt amount=15", "do Grom hurt amount=3")  # the second tells of HP 15 as well
    async with opened(fight) as user:
        await user.keys(f"l ={typed}", "▸ Grom takes 15 damage")
        await user.keys("up", "▸ Grom takes 3 damage")
