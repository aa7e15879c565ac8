"""Learning and casting listed spells in the app."""

import pytest

from tests.support.app import on_the_loop, opened, seated
from tests.support.hedge_list import hedge_game


@pytest.fixture
def game(tmp_path):
    return hedge_game(tmp_path)


def known(game, name="Ila"):
    return [spell["name"] for spell in game.mage(name)["spells"]]


@on_the_loop
async def test_the_mages_own_class_comes_first_and_each_spell_has_its_line(game):
    async with opened(game) as user:
        await user.keys("s =emb", "▸ Ember Cloak", "A spark flies at one foe.", "Wit +2 for 20 minutes")
        await user.keys("enter", "Ila learns Ember Cloak")
        await user.keys("j s =emb", "▸ Ember Dart")


@on_the_loop
async def test_several_are_ticked_and_learnt_as_one_step(game):
    game("note Ila first")
    async with opened(game) as user:
        await user.keys("s =dart tab =clo tab backspace =crones tab", "▸ Learn 2 spells", "✓ Ember Dart")
        await user.keys("=clo enter")
    assert known(game) == ["Ember Dart", "Crone's Eye", "Ember Cloak"]
    game("retract 3")
    assert len(known(game)) == 3
    game("undo 2")
    assert known(game) == []


@on_the_loop
async def test_a_spell_of_ones_own_may_have_a_listed_name(game):
    async with opened(game) as user:
        await user.keys("s =Ember_Dart down", "▸ Add Ember Dart")
        await user.keys("enter enter")
    assert "does" not in game.mage("Ila")["spells"][0]


@on_the_loop
async def test_another_mages_spell_is_copied_without_its_wear(game):
    game("learn Juno Bramble tier=3 uses=2 --harms 1d4")
    async with opened(game) as user:
        await user.keys("s =bra", "Juno's")
        await user.keys("enter")
    [spell] = game.mage("Ila")["spells"]
    assert (spell["does"], spell["fields"]) == ({"harms": "1d4"}, {"tier": 3, "quiet": "no", "uses": 0})


@on_the_loop
async def test_players_are_not_offered_a_foes_spells(game):
    game("learn Juno Bramble --harms 1d4", "side foe Juno")
    async with opened(game, player_view=True) as user:
        assert "Bramble" not in await user.keys("s =bra", "Add bra")


@on_the_loop
async def test_the_gm_finds_a_listed_spell_to_cast_and_a_seat_does_not(game):
    game("learn Ila Glim")
    async with seated(game, "Ila") as user:
        assert "Ember" not in await user.keys("c =emb", "Nothing matches")
    async with opened(game) as user:
        await user.keys("c =dart", "not learnt", "Harms 2d6 + tier")
        await user.keys("enter =Juno enter", "Ember Dart")
    assert game.stats("hp", name="Juno") <= 30 - 2 - 2
    assert known(game) == ["Glim"]
