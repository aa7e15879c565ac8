"""Who is offered as a target, and what the cast dialog says."""

import re

import pytest

from tests.app.test_guides import mage_called, viewer_of
from tests.support.app import on_the_loop, opened
from tracker.actions.guides import offers
from tracker.rules.spells import SpellDetails

BLAST = SpellDetails(harms="8d6", save_with="dex")
HEALING = SpellDetails(heals="1d8")


@pytest.fixture
def fight(game):
    game("add Ila --ruleset fifth class=wizard level=5 hp=32", "add Bram --ruleset fifth class=fighter hp=20")
    game("learn Ila Fireball", "learn Ila Web", "learn Ila Blur")
    game(*(f"add {name} --ruleset fifth hp=12 --side foe" for name in ("Goblin", "Spy", "Orc", "Wolf")))
    game("hide Spy", "damage 12 Goblin", "damage 9 Orc")
    return game


def offered(game, does, before=""):
    viewer = viewer_of(game)
    return offers.targets(viewer.reader(), mage_called(viewer, "Ila"), does, before)


def test_the_down_and_the_hidden_come_last_and_are_in_no_group(fight):
    found = offered(fight, BLAST)
    assert (found[0].label, found[0].value) == ("All foes", "Orc, Wolf")
    assert [(each.label, each.dim) for each in found[-2:]] == [("Spy", False), ("Goblin", True)]
    assert found[1].health.in_words == "HP 3/12, badly hurt"


def test_players_learn_only_who_is_down_from_the_list(fight):
    viewer = viewer_of(fight, player_view=True)
    found = offers.targets(viewer.reader(), mage_called(viewer, "Ila"), BLAST, "")
    assert found[0].value == "Orc, Wolf"
    foes = [(each.label, each.health.in_words, each.dim) for each in found if each.detail == "foe"]
    assert foes == [("Orc", "", False), ("Wolf", "", False), ("Goblin", "down", True)]


@pytest.mark.parametrize(("does", "group"), [(BLAST, "All foes"), (HEALING, "All the party")])
def test_the_first_group_is_the_side_that_the_spell_is_for(fight, does, group):
    assert next(each.label for each in offered(fight, does) if each.label.startswith("All")) == group


def test_healing_starts_on_the_friend_who_is_worst_hurt(fight):
    assert offered(fight, HEALING)[0].label == "Ila"
    fight("damage 16 Ila Bram")
    assert [each.label for each in offered(fight, HEALING)[:2]] == ["Bram", "Ila"]


def test_as_before_is_without_those_who_have_gone_down(fight):
    assert offered(fight, BLAST, "Goblin, Orc, Spy")[0].value == "Orc, Spy"
    assert offered(fight, BLAST, "Goblin")[0].label == "All foes"


def test_with_no_foe_left_to_see_harm_is_aimed_at_nobody(fight):
    fight("damage 12 Orc Wolf", "add Guide --ruleset companion --side npc")
    assert offered(fight, BLAST)[0].value == ""


def test_healing_is_aimed_at_the_dying_and_only_a_revival_at_the_dead(fight):
    fight("damage 20 Bram")
    assert offered(fight, HEALING)[0].label == "Bram"
    assert offered(fight, SpellDetails(lasts="1 minute"))[0].label == "Ila"
    fight("damage 20 Bram", "learn Ila Revivify")
    assert offered(fight, HEALING)[0].label == "Ila"
    revival = next(spell for spell in mage_called(viewer_of(fight), "Ila").spells if spell.name == "Revivify")
    assert offered(fight, revival.does)[0].label == "Bram"


@on_the_loop
async def test_a_question_about_who_is_in_range_offers_those_who_stand(game):
    game("add Ila --ruleset spelljammer", "learn Ila Bolt", "dice typed")
    game(*(f"add {name} --ruleset companion hp=5" for name in ("Ann", "Bob", "Cy")), "damage 5 Ann")
    async with opened(game) as user:
        screen = await user.keys("c exclamation_mark =48 enter", "within range")
        assert re.search(r"▸ Bob .*HP 5/5.*\n.*Cy.*\n.*All of them.*\n.*Ann .*HP 0/5, down", screen), screen


@on_the_loop
async def test_the_cast_dialog_says_what_would_end_and_has_no_odds_of_a_sure_cast(fight):
    fight("cast Ila Blur")
    async with opened(fight) as user:
        screen = await user.keys("c =web", "This ends Blur on Ila.")
        assert "%" not in screen
        assert "Odds" not in screen
        assert "This ends" not in await user.keys("backspace backspace backspace =fireb")


@on_the_loop
async def test_damage_to_all_foes_with_half_for_one(fight):
    fight("dice typed")
    async with opened(fight) as user:
        await user.keys("d =all enter =2d6 enter", "Who takes only half of 2d6?", "HP 3/12")
        await user.keys("2 enter 7 enter")
    assert [fight.stats("hp", name=name) for name in ("Orc", "Wolf", "Spy")] == [0, 9, 12]


@on_the_loop
async def test_damage_starts_on_a_comrade_of_one_who_is_down(fight):
    async with opened(fight) as user:
        await user.keys("down down d enter", "Damage to Orc")


@on_the_loop
async def test_a_target_picked_beforehand_is_not_asked_for_again_even_if_down(fight):
    fight("learn Ila 'Cure Wounds'", "damage 20 Bram")
    async with opened(fight) as user:
        await user.keys("c =cure at =bram enter enter", "Ila casts Cure Wounds", "healing")
    assert fight.stats("hp", name="Bram") > 0


@on_the_loop
async def test_targets_are_asked_for_again_when_the_spell_changes(fight):
    async with opened(fight) as user:
        await user.keys("c =web at =bram enter =fireb enter", "Fireball on whom?")
