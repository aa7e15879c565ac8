"""Saves, attacks, darts and areas in the app."""

import pytest

from tests.fights.looks import hp, keeping
from tests.support.app import on_the_loop, opened
from tests.support.seats import Seat
from tests.support.short_cuts import played_once

GOBLINS = ("Goblin", "Goblin 2", "Goblin 3", "Goblin 4")


@pytest.fixture
@played_once
def fight(game):
    """Round 1, with real dice. Maud is selected; her bonus is +7 and her DC 15."""
    game(
        "add Maud --ruleset fifth class=wizard level=5 int=18 hp=30",
        "add Aldric --ruleset fifth class=fighter level=5 hp=40",
        "add Goblin --ruleset fifth hp=40 --side foe",
        "copy Goblin 3",
        "learn Maud Darts spell_level=1 --harms '1d4 + 1' --parts 3",
        "learn Maud Spark spell_level=0 --harms 2d10 --attack",
        "learn Maud Fireball spell_level=3 --harms '(5 + slot)d6 fire' --save-with dex --on-save half",
        "learn Maud Grip spell_level=2 --for 1m --save-with wis --on-save none --save-ends --inflicts paralyzed",
        "learn Maud Orb spell_level=2 concentration=yes --harms 2d6 --save-with dex --lingers",
        "dice typed",
        "encounter start",
    )
    return game


@on_the_loop
async def test_fireball_on_four_goblins_of_which_two_save_takes_eight_keys_and_the_dice(fight):
    aiming, saves = "c f i enter enter", "1 3 enter"
    async with opened(fight) as user:
        await user.keys(f"{aiming} =29 enter", "Who saves (DEX, DC 15)?")
        await user.keys(saves, "Maud casts")
    assert len(f"{aiming} {saves}".split()) == 8
    assert hp(fight, *GOBLINS, "Aldric") == (26, 11, 26, 11, 40)


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        ("enter", (20, 20, 20, 20)),
        ("a 2 enter", (30, 20, 30, 30)),
        ("space down minus 9 enter", (30, 40, 20, 20)),
        ("1 backspace =10 enter 4 enter", (30, 30, 30, 35)),
    ],
)
@on_the_loop
async def test_the_ticks(fight, keys, left):
    async with opened(fight) as user:
        await user.keys(f"c =fi enter enter =20 enter {keys}", "Maud casts")
    assert hp(fight, *GOBLINS) == left


@on_the_loop
async def test_an_attack_shows_the_bonus_and_a_critical_hit_asks_for_twice_the_dice(fight):
    async with opened(fight) as user:
        await user.keys("c =sp enter enter", "At +7, does Spark hit Goblin?")
        await user.keys("c enter", "4d10")
        await user.keys("=22 enter", "Maud casts")
    assert hp(fight, "Goblin") == 18


@on_the_loop
async def test_a_name_is_repeated_for_a_second_dart(fight):
    async with opened(fight) as user:
        await user.keys("c =da enter =al comma =gob comma =gob enter =1 enter =2 enter =3 enter", "Maud casts")
    assert hp(fight, "Aldric", "Goblin") == (38, 33)


@on_the_loop
async def test_one_key_lands_an_area_again_wherever_the_cursor_is(fight):
    fight("cast Maud Orb")
    async with opened(fight) as user:
        user.sees(". Again")
        await user.keys("down full_stop enter =8 enter", "Who saves (DEX, DC 15)?")
        await user.keys("enter")
    assert (hp(fight, "Goblin"), keeping(fight, "Maud")) == (32, [("Orb", None)])


@pytest.mark.parametrize(("opening", "key"), [("full_stop", "enter"), ("space", "1")])
@on_the_loop
async def test_a_later_save_takes_two_keys(fight, opening, key):
    fight("cast Maud Grip target=Goblin --answer resisted=no")
    async with opened(fight) as user:
        await user.keys(opening, "Grip", "End ", "(WIS, DC 15)")
        await user.keys(key)
    assert fight.effects("Goblin") == []
    assert "Goblin saves against Grip" in fight.text("log")


@on_the_loop
async def test_the_gm_ticks_who_saves_against_a_players_spell(fight):
    assert Seat(fight, "Maud").waits("cast Maud Fireball 'target=Goblin,Goblin 2' --dice 20")["needs"] == "resisted"
    async with opened(fight) as user:
        await user.until("Maud")
        if "Who saves" not in user.screen:
            await user.keys("i")
        await user.keys("2", "Who saves (DEX, DC 15)?")
        await user.keys("enter", "Maud casts")
    assert hp(fight, "Goblin", "Goblin 2") == (20, 30)


@on_the_loop
async def test_the_form_shows_the_rarer_fields_once_they_apply(game):
    game("add Ila --ruleset spelljammer", "learn Ila Bolt", "learn Ila Zap --harms 1d6 --save-with dex")
    async with opened(game) as user:
        plain = await user.keys("s =bolt enter enter", "Harms")
        await user.keys("ctrl+o", "Save with")
        await user.keys("escape s =zap enter enter", "Save with")
    assert not any(label in plain for label in ("Save with", "Must hit", "Parts", "Lingers", "Wards"))
