"""A fight in the app: rounds, spells that land, sides, and taking back one old step."""

import re

import pytest

from tests.support.app import on_the_loop, opened
from tests.support.short_cuts import played_once


@pytest.fixture
@played_once
def fight(game):
    """Round 1, with real dice. Tam is selected."""
    game(
        "add Tam --ruleset savage pp=15",
        "add Ila --ruleset spelljammer",
        "add Grom --ruleset companion hp=30",
        "add Ogre --ruleset companion hp=40 --side foe",
        "add Wolf --ruleset companion hp=12 --side foe",
        "learn Tam Blast cost=3",
        "learn Tam Stoneskin cost=2 --for '5 rounds' --gives toughness=+2 --upkeep 1",
        "learn Ila Bolt",
        "learn Ila Starfall --harms 2d6",
        "learn Ila Quicken --for '2 rounds' --gives dex=+3",
        "dice typed",
        "encounter start",
    )
    return game


def counted(keys):
    """The number of keys, without the text that is typed: dice, and the first letters of names."""
    return sum(not key.startswith("=") for key in keys.split())


def running(game, name):
    return [(each["name"], each["rounds_left"]) for each in game.mage(name)["effects"] if each["id"] == "spell"]


def roster(game):
    return [mage["name"] for mage in game("show")["mages"]]


def offered(user):
    return [option.label for option in user.app.screen.finder.rows]


@on_the_loop
async def test_a_learnt_buff_is_cast_on_an_ally_and_tracked_in_five_keys(fight):
    fight("add Bea --ruleset savage toughness=6")
    keys = "c =sto enter =be enter =5 enter =2 enter"
    async with opened(fight) as user:
        await user.keys(keys, "SUCCESS")
    assert counted(keys) <= 5
    assert (running(fight, "Bea"), fight.stats("toughness", name="Bea")) == ([("Stoneskin", 5)], 8)
    assert [(each["name"], each["on"]) for each in fight.mage("Tam")["keeping"]] == [("Stoneskin", "Bea")]


@pytest.mark.parametrize("keys", ["3 C", "C 3 enter"])
@on_the_loop
async def test_four_cultists_are_the_first_one_and_four_keys(fight, keys):
    async with opened(fight) as user:
        await user.keys("a =comp enter =Cultist down 9 down down down f enter")
        await user.keys(keys, "Cultist 4")
    assert counted(keys) <= 4
    cultists = [(each["name"], each["side"], each["stats"]["hp"]["max"]) for each in fight("show")["mages"][5:]]
    assert cultists == [(name, "foe", 9) for name in ("Cultist", "Cultist 2", "Cultist 3", "Cultist 4")]


@on_the_loop
async def test_the_next_round_is_one_key_whatever_the_last_one_told(fight):
    fight("afflict Tam stunned")
    async with opened(fight) as user:
        user.sees("ROUND 1")
        await user.keys("space", "ROUND 2", "must roll to recover", "Number Do that line")
        await user.keys("space", "ROUND 3")
    assert fight("show")["round"] == 3


@pytest.mark.parametrize("keys", ["7 d =wo enter", "d =wo enter 7 enter"])
@on_the_loop
async def test_damage_to_anyone_is_four_keys(fight, keys):
    async with opened(fight) as user:
        await user.keys(keys, "5/12")
    assert counted(keys) <= 4
    assert fight.stats("hp", name="Wolf") == 5


@on_the_loop
async def test_damage_to_a_savage_mage_is_worked_against_toughness(fight):
    async with opened(fight) as user:
        await user.keys("9 d =tam enter")
        assert (fight.stats("wounds"), [effect for effect, _ in fight.effects()]) == (1, ["shaken"])
        await user.keys("1 h =tam enter")
    assert fight.stats("wounds") == 0


@on_the_loop
async def test_a_rounds_numbered_keys_renew_a_spell_and_mark_a_recovery(fight):
    fight("cast Tam Stoneskin target=Grom --dice 5,2", "round 3", "afflict Tam stunned")
    async with opened(fight) as user:
        screen = await user.keys("space", "ROUND 5")
        renew = re.search(r"(\d)  Grom: Stoneskin is in its last round.  Renew it for 1", screen)[1]
        recover = re.search(r"(\d)  Tam must roll to recover from Stunned.  End it on a success", screen)[1]
        await user.keys(f"{renew} {renew}", "✓  Grom", f"{recover}  Tam must roll", "includes what was left")
        await user.keys(recover)
        assert user.app.screen is user.app.main_screen
    assert (running(fight, "Grom"), fight.stats("pp"), fight.effects("Tam")) == ([("Stoneskin", 1 + 5)], 15 - 2 - 1, [])


@pytest.mark.parametrize(("keys", "news"), [("space", "is in its last round"), ("space space", "has ended")])
@on_the_loop
async def test_a_rounds_numbered_key_casts_a_spell_again_on_the_same_target(fight, keys, news):
    fight("cast Ila Quicken target=Grom --dice 10")
    async with opened(fight) as user:
        await user.keys(keys, f"1  Grom: Quicken {news}.  Cast it again")
        await user.keys("1", "1d100: the casting roll")
        await user.keys("=10 enter", "SUCCESS", "Grom: Quicken")
    assert (running(fight, "Grom"), fight.stats("sp", name="Ila")) == ([("Quicken", 2)], 18)


@pytest.mark.parametrize(("keys", "foes"), [("f enter", ["Ogre", "Wolf"]), ("f =retire enter", [])])
@on_the_loop
async def test_ending_an_encounter_retires_its_foes_only_on_request(fight, keys, foes):
    async with opened(fight) as user:
        assert "ROUND" not in await user.keys(keys)
        await user.keys("space", "No encounter is on")
    assert (fight("show")["encounter"], roster(fight)) == (False, ["Tam", "Ila", "Grom", *foes])


@pytest.mark.parametrize(
    ("first", "second", "outcome", "points"),
    [
        ("2 enter 3 enter", "5 enter 2 enter", "SUCCESS", 12),
        ("5 enter 2 enter", "2 enter 3 enter", "SUCCESS", 12),
        ("5 enter 2 enter", "1 enter 1 enter n enter =11 enter", "MISCAST", 14),
    ],
    ids=["better", "worse", "critical"],
)
@on_the_loop
async def test_a_benny_keeps_the_better_roll_unless_the_new_one_is_critical(fight, first, second, outcome, points):
    async with opened(fight) as user:
        assert "Take back" not in await user.keys(f"c =bla enter {first}", "b Benny")
        await user.keys(f"b {second}", outcome)
    assert fight.stats("pp") == points


@on_the_loop
async def test_a_benny_is_spent_for_whoever_cast_last_and_not_on_a_critical_failure(fight):
    async with opened(fight) as user:
        await user.keys("c =bla enter 2 enter 3 enter escape down", "Ila · Spelljammer")
        await user.keys("b 5 enter 2 enter", "SUCCESS")
        assert "Benny" not in await user.keys("escape up c enter 1 enter 1 enter n enter =11 enter", "MISCAST")
    assert fight.stats("pp") == 15 - 3 - 1


@on_the_loop
async def test_other_rulesets_take_the_cast_back_and_keep_even_a_worse_roll(fight):
    async with opened(fight) as user:
        assert "Benny" not in await user.keys("down c =bolt enter =10 enter Y", "SUCCESS", "Take back and roll again")
        await user.keys("r =80 enter", "FAILURE")
    assert fight.stats("sp", name="Ila") == 19


@pytest.mark.parametrize(("keys", "hp"), [("Y d 4 enter", 16), ("Y h 4 enter", 24)])
@on_the_loop
async def test_a_plain_spells_card_harms_or_heals_whom_it_reached(fight, keys, hp):
    fight("set Grom hp=20")
    async with opened(fight) as user:
        await user.keys("down c =bolt @ =gr enter enter =10 enter", "d Damage", "h Heal", "e Effect")
        await user.keys(keys)
    assert fight.stats("hp", name="Grom") == hp


@on_the_loop
async def test_a_plain_spells_card_gives_an_effect_to_whom_it_reached(fight):
    async with opened(fight) as user:
        await user.keys("down c =bolt @ =og enter enter =10 enter Y e", "on Ogre")
        await user.keys("=Dazzled down =2m enter")
    assert (fight.effects("Ogre"), fight.effects("Ila")) == ([("dazzled", 2)], [])


@on_the_loop
async def test_after_a_rebound_the_cards_damage_goes_to_the_caster(fight):
    async with opened(fight) as user:
        await user.keys("down c =bolt @ =og enter enter =99 enter =30 enter d", "Damage to Ila")
        await user.keys("6 enter")
    assert (fight.stats("hp", name="Ila"), fight.stats("hp", name="Ogre")) == (14, 40)


@on_the_loop
async def test_a_comma_adds_a_target_and_one_roll_harms_them_all(fight):
    async with opened(fight) as user:
        await user.keys("down c =star enter =wo, =og enter =10 enter 7 enter", "SUCCESS")
    assert [fight.stats("hp", name=name) for name in ("Wolf", "Ogre", "Grom")] == [5, 33, 30]


@pytest.mark.parametrize(
    ("spell", "first", "then"),
    [("starfall", {"Ogre", "Wolf"}, {"Tam", "Ila", "Grom"}), ("quicken", {"Tam", "Ila", "Grom"}, {"Ogre", "Wolf"})],
)
@on_the_loop
async def test_targets_are_listed_by_side_without_those_who_are_away(fight, spell, first, then):
    fight("add Pell --ruleset companion --side away")
    async with opened(fight) as user:
        await user.keys(f"down c ={spell} enter", "on whom?")
        names = [label for label in offered(user) if label in roster(fight)]
    assert (set(names[: len(first)]), set(names[len(first) :])) == (first, then)


@on_the_loop
async def test_those_who_are_away_fold_into_one_line(fight):
    async with opened(fight) as user:
        await user.keys("colon =unfold enter", "Nobody is away")
        assert "30/30" not in await user.keys("/ =grom enter colon =side enter =away enter", "away  Grom")
        await user.keys("colon =unfold enter", "30/30")
        assert "30/30" not in await user.keys("colon =unfold enter", "away  Grom")
        await user.keys("/ =grom enter", "Grom · Companion")
    assert fight.mage("Grom")["side"] == "away"


@on_the_loop
async def test_the_app_rolls_all_the_rest_and_keeps_the_dice_that_were_typed(fight):
    async with opened(fight) as user:
        await user.keys("down c =star enter =og enter =10 enter", "2d6", "Roll all the rest")
        await user.keys("> Y", "SUCCESS", "rolled 10")
        await user.keys("c enter enter", "1d100: the casting roll")
    assert 40 - 12 <= fight.stats("hp", name="Ogre") <= 40 - 2


@on_the_loop
async def test_an_old_step_is_taken_back_from_the_journal_after_a_preview(fight):
    before = fight("do Grom hurt amount=7", "do Ogre hurt amount=5", "round", "show")
    async with opened(fight) as user:
        await user.keys("l down down enter enter", "Take back only this?", "23", "30")
        await user.keys("enter escape")
        assert fight("show") == before
        await user.keys("l down down enter enter y enter", "ROUND 2", "30/30", "35/40")
        await user.keys("u")
    assert fight("show") == before


@on_the_loop
async def test_in_solo_play_a_retraction_asks_before_it_shows_anything(fight):
    fight("solo on", "do Grom hurt amount=7", "round")
    async with opened(fight) as user:
        assert "Take back only this?" not in await user.keys("l down enter", "Look behind the veil")
        assert "Take back only this?" not in await user.keys("enter escape", "23/30")
        await user.keys("l down enter y enter enter", "Take back only this?")
        await user.keys("y enter", "30/30", "SOLO")


@on_the_loop
async def test_a_world_entry_is_named_and_its_count_is_lowered(game):
    game("add Oren --ruleset puissance", "cast Oren Ward spent=4 place=crypt --miscast --dice 15,2 --answer miles=1")
    async with opened(game) as user:
        await user.keys("w enter", "crypt", "Day 1")
        await user.keys("=edit enter =Bone_Choir down =-2 enter", "Bone Choir")
    assert [(entry["id"], entry["count"]) for entry in game("show")["world"]] == [("undead", 4 * 2 - 1 - 2)]


@on_the_loop
async def test_the_form_for_a_spell_proposes_the_remedy_of_its_name(fight):
    fight("add Juno --ruleset spelljammer", "afflict Juno blindness")
    async with opened(fight) as user:
        assert re.search(r"Works as +remove.curse", await user.keys("down s enter =Remove_Curse enter"), re.IGNORECASE)
        await user.keys("enter escape c =rem enter =juno enter =10 enter", "SUCCESS")
    assert fight.effects("Juno") == []


@pytest.mark.parametrize(("fallen", "foes"), [("Wolf", ["Ogre", "Wolf"]), ("Wolf Ogre", [])])
@on_the_loop
async def test_ending_an_encounter_starts_on_retiring_only_if_every_foe_is_down(fight, fallen, foes):
    fight(f"damage 40 {fallen}")
    async with opened(fight) as user:
        screen = await user.keys("f enter")
    assert (roster(fight), "These foes stay" in screen) == (["Tam", "Ila", "Grom", *foes], bool(foes))
