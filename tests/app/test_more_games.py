"""Fifth edition, Mausritter and Dungeon World in the app."""

import re

import pytest

from tests.support.app import on_the_loop, opened
from tests.support.game import DAY


@pytest.mark.parametrize(
    ("size", "level", "slots"),
    [
        ((80, 24), 5, "4 3 2"),
        ((45, 30), 5, "4 3 2"),
        ((80, 24), 20, "4 3 3 3 3 2 2 1 1"),
        ((45, 30), 20, "433332211"),
    ],
)
@on_the_loop
async def test_all_slots_are_on_the_mages_one_roster_line(game, size, level, slots):
    game(f"add Sable --ruleset fifth level={level} hp=27", "add Grom --ruleset companion")
    async with opened(game, size) as user:
        assert re.search(rf"Sable .* {slots} .*27/27.*\n +Grom ", user.screen), user.screen
        game("cast Sable Bolt spell_level=1")
        user.app.window.reload()
        await user.keys("", f" 3{slots[1:]} ")


@on_the_loop
async def test_a_surges_card_has_its_row_and_the_spell_that_still_works(game):
    game("add Sable --ruleset fifth level=5 wild=yes", "learn Sable Shield spell_level=1", "dice typed")
    async with opened(game) as user:
        await user.keys("c enter", "1d20: the surge check")
        await user.keys("1 enter", "1d100")
        await user.keys("=37 enter", "1d6")
        await user.keys("3 enter", "Sable casts Shield", "37   Wild surge", "surge check: 1", "The spell still works.")
        user.sees("A fine spread of twelve points", "Antlers for 3 days", "Level 1 slots", "4 → 3")
    assert (game.effects(), game.stats("slots1")) == ([("antlers", 3 * DAY)], 3)


@pytest.mark.parametrize(
    ("price", "card", "effects"),
    [
        ("draw", "Something has noticed Hesper.", []),
        ("casting", "-1 to casting", ["strained"]),
        ("lose", "FORGOTTEN (LIGHT)", ["forgotten"]),
    ],
)
@on_the_loop
async def test_a_spell_that_works_at_a_price_asks_for_it_and_is_not_called_a_miscast(game, price, card, effects):
    game("add Hesper --ruleset dungeon-world bonus=2", "learn Hesper Light", "dice typed")
    async with opened(game) as user:
        await user.keys(
            "c enter 6 enter", "What does it cost Hesper?", "draw trouble", "-1 to casting", "lose this spell"
        )
        screen = await user.keys(f"={price} enter", "Works, at a price", card)
        assert re.search(r"The spell (still )?works\.", screen)
        assert "miscast" not in screen.partition("\n")[2].replace(" ", "").lower()
    assert [effect for effect, _ in game.effects()] == effects


@on_the_loop
async def test_the_cast_dialog_tells_what_ongoing_spells_do_and_what_its_keys_give(game):
    game("add Wes --ruleset dungeon-world", "add Ghoul --ruleset dungeon-world --side foe")
    game("learn Wes 'Magic Missile'", "learn Wes 'Hold Person'", "cast Wes Bless --dice 12")
    async with opened(game) as user:
        await user.keys("c =magic", "Bless is running: -1 to this cast.", "! Works, at a price", "Armor")
        assert "Armor" not in await user.keys("ctrl+u =hold", "One person")
        await user.keys("enter", "on whom?", "▸ Ghoul")


@pytest.mark.parametrize(("bonus", "die", "told"), [(2, 6, "rolled 6 + 2 = 8 "), (0, 7, "rolled 7 ")])
@on_the_loop
async def test_the_card_leads_with_the_total_that_decided(game, bonus, die, told):
    game(f"add Wes --ruleset dungeon-world bonus={bonus}", "learn Wes Light", "dice typed")
    async with opened(game) as user:
        await user.keys(f"c enter {die} enter", "What does it cost Wes?")
        await user.keys("enter", told)


@on_the_loop
async def test_a_worn_out_spell_is_recharged_with_the_action_key(game):
    game("add Burdock --ruleset mausritter", "learn Burdock Ember dots=1", "learn Burdock Gust")
    game("cast Burdock Gust power=3 --dice 4+4+5")
    async with opened(game) as user:
        await user.keys("c =gust", "worn out")
        await user.keys(
            "escape escape colon =action enter", "An action of Burdock's", "Brings one spell back to 3 dots."
        )
        await user.keys("=rech enter right", "Ember [Gust]")
        screen = await user.keys("enter", "Burdock: Recharge (Gust)", "Gust: dots 0 → 3")
        assert re.findall(r"^ (Ember|Gust) +(\d)", screen, re.MULTILINE) == [("Ember", "1"), ("Gust", "3")]
        assert "worn out" not in await user.keys("c =gust", "3 dots")
