"""What the dialogs say and take in a GM's first fight."""

import re

import pytest

from tests.support.app import on_the_loop, opened
from tracker.actions.guides.newcomers import name_and_count
from tracker.base.errors import Refused


@pytest.fixture
def barrow(game):
    game("add Odo --ruleset fifth class=cleric level=5 hp=30")
    game("add Ghoul --ruleset fifth hp=22 --side foe", "add Priest --ruleset fifth hp=33 --side foe")
    return game


def names(game):
    return [mage["name"] for mage in game("show")["mages"]]


@on_the_loop
async def test_picked_names_stay_in_sight_while_the_next_is_typed(barrow):
    async with opened(barrow) as user:
        await user.keys("d =pr comma =gh", "✓ Priest")
        assert "✓" not in await user.keys("backspace backspace backspace")


@on_the_loop
async def test_the_damage_dialog_shows_health_and_no_rules(barrow):
    barrow("damage 5 Ghoul")
    async with opened(barrow) as user:
        assert "Temporary" not in await user.keys("d =gh enter", "Ghoul: HP 17/22")
        await user.keys("escape d =all enter", "Ghoul: HP 17/22", "Priest: HP 33/33")


@on_the_loop
async def test_the_damage_dialog_keeps_a_foes_health_from_the_players(barrow):
    async with opened(barrow) as user:
        assert "22" not in await user.keys("v d =gh enter", "Damage to Ghoul")


@on_the_loop
async def test_a_foes_name_can_say_how_many_there_are(barrow):
    async with opened(barrow) as user:
        await user.keys("F =Wolf_x3 tab =11", "How many")
        await user.keys("enter", "Wolf 1, Wolf 2 and Wolf 3 join")
    assert [barrow.stats("hp", name=name) for name in ("Wolf 1", "Wolf 2", "Wolf 3")] == [11, 11, 11]
    barrow("undo")
    assert names(barrow) == ["Odo", "Ghoul", "Priest"]


@on_the_loop
async def test_a_foe_whose_name_was_used_in_an_earlier_fight_gets_a_number(barrow):
    barrow("retire Ghoul")
    async with opened(barrow) as user:
        await user.keys("F =Ghoul enter", "Ghoul 2 joins")


@on_the_loop
async def test_savage_foes_start_as_extras_and_roll_nothing_once_they_are_down(game):
    game("add Tam --ruleset savage", "encounter start")
    async with opened(game) as user:
        await user.keys("escape F =Ghoul_x2 enter", "Ghoul 1 and Ghoul 2 join")
        await user.keys("d =Ghoul_1 enter =9 enter d =Ghoul_2 enter =5 enter")
        assert "Ghoul 1 must" not in await user.keys("space", "Ghoul 2 must")
        await user.keys("escape colon =wild_card enter", "Wild Card")
    assert [game.stats("wild_card", name=name) for name in ("Tam", "Ghoul 1", "Ghoul 2")] == ["yes", "no", "no"]


@on_the_loop
async def test_a_spell_that_only_allows_a_save_says_how_it_went(barrow):
    barrow("learn Odo Lure --save-with wis")
    async with opened(barrow) as user:
        await user.keys("escape c =lure enter =gh enter", "save")
        await user.keys("enter", "Ghoul: does not save")


@on_the_loop
async def test_the_arrows_go_on_from_the_name_that_was_kept(barrow):
    barrow("add Wolf --ruleset fifth hp=11 --side foe")
    async with opened(barrow) as user:
        await user.keys("escape d down comma down comma", "✓ Ghoul, Priest", "▸ Only Ghoul, Priest")


@on_the_loop
async def test_the_form_for_a_foe_starts_with_their_hit_points(game):
    game("add Ila --ruleset spelljammer")
    async with opened(game) as user:
        await user.keys("escape F =Neogi tab =8 enter", "Neogi joins")
    assert game.stats("hp", name="Neogi") == 8


@on_the_loop
async def test_a_line_of_the_round_goes_when_another_has_taken_its_point(barrow):
    barrow("encounter start", "learn Odo Cloud --harms 40 --for 5r --lingers", "cast Odo Cloud")
    barrow("cast Priest 'Hold Person' target=Ghoul --answer resisted=no")
    async with opened(barrow) as user:
        await user.keys("escape space", "1  Ghoul must roll", "2  Odo's Cloud lingers")
        assert "must roll" not in await user.keys("2 =priest enter", "Priest: 40 damage")


@on_the_loop
async def test_a_prompt_for_a_dart_names_its_target_and_the_bonus_to_come(barrow):
    barrow("learn Odo 'Magic Missile'", "dice typed")
    async with opened(barrow) as user:
        await user.keys("escape c =magic enter", "name them twice")
        await user.keys("=gh comma =pr enter", "on Ghoul, before any bonus")
        await user.keys("=2 enter", "on Priest, before any bonus")
        await user.keys("escape c =magic exclamation_mark", "Odo miscasts Magic Missile on whom?")


@on_the_loop
async def test_a_spell_that_breaks_a_concentration_names_what_that_ends(barrow):
    barrow("cast Priest 'Hold Person' target=Ghoul --answer resisted=no", "learn Odo Zap --harms 40", "copy Priest")
    async with opened(barrow) as user:
        await user.keys("escape c =zap enter =priest enter", "Ghoul: Hold Person ends")
        await user.keys("d =pr2 enter", "Damage to Priest 2")


@on_the_loop
async def test_the_roster_shows_an_effect_of_your_own_by_its_name(barrow):
    barrow("learn Odo Vines --inflicts Entangled --for 3r", "cast Odo Vines target=Ghoul")
    async with opened(barrow) as user:
        await user.keys("escape", "▼Entangled 3r")


@on_the_loop
async def test_a_spell_that_is_noticed_has_no_mark_though_its_caster_is_hidden(barrow):
    barrow("hide Priest", "cast Priest 'Hold Person' target=Odo --answer resisted=no --answer noticed=yes")
    barrow("cast Ghoul Bless target=Odo")
    assert "Priest" not in barrow.text("show --player-view")
    assert not any(effect["secret"] for effect in barrow.mage("Odo")["effects"])
    async with opened(barrow) as user:
        assert "Blessed" not in await user.keys("escape e", "Odo's effects", "Bless", "Paralyzed")


@pytest.mark.parametrize("learnt", [[], ["learn Neogi Bolt"]])
@on_the_loop
async def test_tab_goes_on_to_the_fields_of_an_improvised_spell(game, learnt):
    game("add Neogi --ruleset spelljammer sp=20", *learnt)
    async with opened(game) as user:
        await user.keys("escape c =Enslave tab tab tab =5", "costs 5")
        await user.keys("escape colon =non-lethal", "Edit or rename")


@on_the_loop
async def test_damage_after_a_spell_that_was_aimed_at_nobody_asks_for_whom(barrow):
    async with opened(barrow) as user:
        await user.keys("escape c =Xyzzy down enter", "Odo casts Xyzzy")
        await user.keys("Y d", "Damage to whom?")


@on_the_loop
async def test_a_ray_says_when_an_earlier_one_has_felled_its_target(barrow):
    barrow("learn Odo Rays --harms 30 --attack --parts 3")
    async with opened(barrow) as user:
        assert "already" not in await user.keys("escape c enter =gh comma =pr enter =y enter", "(2 of 3) hit Priest")
        await user.keys("=y enter", "Ghoul is down already", "(3 of 3) hit Ghoul")


@on_the_loop
async def test_the_arrow_goes_through_the_pools_as_the_sheet_shows_them(game):
    game("add Vex --ruleset fifth class=sorcerer level=3", "encounter start")
    async with opened(game) as user:
        await user.keys("escape right", "▸Sorcery points")
        await user.keys("2 minus right minus")
    assert game.stats("sorcery_points", "slots1") == (3 - 2, 4 - 1)


@on_the_loop
async def test_the_answers_to_a_plain_save_say_what_is_left(barrow):
    barrow("learn Odo Zap --harms 9 --save")
    async with opened(barrow) as user:
        await user.keys("escape c enter =gh enter", "half: saves, and gets half", "yes: saves, and gets none")
        await user.keys("=h enter", "Ghoul: saves, 4 damage")


@pytest.mark.parametrize("typed", ["Wolf x3", "Wolf x 3", "3x Wolf", " Wolf *3 "])
def test_the_ways_to_type_a_count_in_a_name(typed):
    assert name_and_count(typed, "") == ("Wolf", "3")
    with pytest.raises(Refused, match="Give the number once"):
        name_and_count(typed, "2")


@pytest.mark.parametrize("name", ["Wolf 3", "Sphinx 3", "3 Eyes"])
def test_a_number_in_a_name_is_no_count(name):
    assert name_and_count(name, "2") == (name, "2")


@on_the_loop
async def test_copies_are_listed_together_and_a_foe_is_no_mage(barrow):
    barrow("copy Ghoul 1")
    async with opened(barrow) as user:
        assert user.screen.index("Ghoul 2") < user.screen.index("Priest")
        await user.keys("down colon =rename", "Rename this foe")
        assert "this mage" not in await user.keys("enter", "Rename Ghoul")


@on_the_loop
async def test_the_spellbook_closes_after_a_spell_of_ones_own(barrow):
    async with opened(barrow) as user:
        await user.keys("s =Zork enter enter a", "Someone new")
    assert [spell["name"] for spell in barrow.mage("Odo")["spells"]] == ["Zork"]


@on_the_loop
async def test_a_new_round_offers_to_land_a_lingering_spell_again(barrow):
    barrow('learn Odo "Spirit Guardians"', "encounter start", 'cast Odo "Spirit Guardians"', "dice typed")
    async with opened(barrow) as user:
        user.sees(". Again", "u Undo")
        await user.keys("space", "Odo's Spirit Guardians lingers.")
        await user.keys("1", "lands again on whom?")


@on_the_loop
async def test_help_leads_to_real_dice_which_are_for_the_whole_campaign(barrow):
    async with opened(barrow) as user:
        await user.keys("question_mark", 'For real dice, press : and type "real"')
        await user.keys("escape")
        await user.command("real", "asks for each roll")
        await user.keys("question_mark", "You type every roll")


@on_the_loop
async def test_no_foe_is_offered_as_the_ally_who_takes_a_wound(game):
    game("add Tam --ruleset savage", "add Kesh --ruleset savage --side npc", "add Raider --ruleset savage --side foe")
    game("learn Tam Zap", "dice typed")
    async with opened(game) as user:
        await user.keys("c exclamation_mark", "Defile")
        question = (await user.keys("=yes enter", "Which ally")).partition("Which ally")[2]
        assert re.search(r"Kesh +npc", question)
        assert not re.search(r"Raider +foe", question)


@on_the_loop
async def test_a_question_after_a_surge_is_headed_by_the_surge(barrow):
    barrow("learn Odo Fireball", "dice typed")
    async with opened(barrow) as user:
        await user.keys("c =fireb exclamation_mark enter", "wild surge table")
        await user.keys("=33 enter greater_than_sign", "Who saves", "The wild surge table: Paid in years")
