"""Forms, prompts and cards that explain themselves to someone new to the game."""

import pytest

from tests.support.app import on_the_loop, opened
from tests.support.game import install


@pytest.mark.parametrize(
    ("ruleset", "fields", "amount", "gives"),
    [
        ("fifth", 4, "(1+slot)d8 + spell_mod", "str=+2"),
        ("mausritter", 1, "sum + power", "dex=+power"),
        ("puissance", 1, "2d6 + 1", "puissance=+2"),
    ],
)
@on_the_loop
async def test_a_spells_form_has_the_rulesets_own_examples(game, ruleset, fields, amount, gives):
    game(f"add Ila --ruleset {ruleset}")
    async with opened(game) as user:
        await user.keys("s =Zork enter" + " tab" * fields, f"such as {amount}")
        await user.keys("tab tab tab", f"such as {gives}")


@on_the_loop
async def test_enter_adds_the_spell_that_is_typed_in_the_spellbook(game):
    game("add Pip --ruleset mausritter", "learn Pip Ember")
    async with opened(game) as user:
        assert "Nothing matches" not in await user.keys("s =Gust", "Add Gust")
        await user.keys("enter enter")
    assert [spell["name"] for spell in game.mage()["spells"]] == ["Ember", "Gust"]


@on_the_loop
async def test_healing_says_what_it_does(game):
    game("add Pip --ruleset mausritter hp=1/4")
    async with opened(game) as user:
        await user.keys("h enter", "Healing for Pip", "STR rises by the amount")
        await user.keys("2 enter", "has no effect.")


@on_the_loop
async def test_the_palette_finds_both_rests(game):
    game("add Sable --ruleset fifth hp=1/20", "dice typed")
    async with opened(game) as user:
        await user.command("short_rest", "Sable: Short rest", "No time")
        await user.keys("enter", "Sable: Short rest", "1d6: a hit die")
        await user.keys("4 enter")
        assert game.stats("hp") == 5
        await user.keys("colon =long_rest", "Give a night's sleep now")


@on_the_loop
async def test_the_list_of_actions_has_whole_descriptions_and_nothing_dead(game):
    game("add Sable --ruleset fifth")
    async with opened(game) as user:
        screen = await user.keys("colon =action enter", "rests together.", "Short rest")
        assert not any(word in screen for word in ("Pay", "Take damage", "Heal"))


@on_the_loop
async def test_the_save_to_keep_concentrating_gives_its_dc_and_bonus(game):
    game("add Sable --ruleset fifth hp=40 con=14", "cast Sable Fly concentration=yes", "dice typed")
    async with opened(game) as user:
        await user.keys("d enter =24 enter", "Sable: Take damage", "DC 12 (the die alone, before +2)")


@pytest.mark.parametrize(
    ("ruleset", "keys", "told"),
    [
        ("mausritter", "c tab 3 enter =6_6_4 enter 5 enter =13 enter", "rolled 16 (6+6+4)"),
        ("dungeon-world", "c enter 6 enter enter", "rolled 6 + 1 = 7"),
        ("fifth wild=yes", "c enter 9 enter Y", "surge check: 9"),
    ],
)
@on_the_loop
async def test_the_card_has_the_casting_roll_or_names_the_other(game, ruleset, keys, told):
    game(f"add Ila --ruleset {ruleset}", "learn Ila Zap", "dice typed")
    async with opened(game) as user:
        await user.keys(keys, told)


@on_the_loop
async def test_changes_that_cancel_out_are_not_shown(game):
    steps = '[{ change = "luck", by = 1 }, { change = "woe", by = 1 }, { change = "luck", by = -1 }]'
    install(game, f'format = 2\nname = "Mine"\nstats = {{ luck = {{}}, woe = {{}} }}\ncasting.steps = {steps}')
    game("add Ila --ruleset mine", "learn Ila Zap")
    async with opened(game) as user:
        assert "Luck 0 →" not in await user.keys("c enter", "Woe 0 → 1")
        assert "Luck 0 →" not in await user.keys("escape")


@on_the_loop
async def test_the_form_for_a_new_mage_has_the_class_first_and_the_slots_last(game):
    async with opened(game, (100, 50)) as user:
        screen = await user.keys("a =fifth enter")
        places = [screen.index(f" {label} ") for label in ("Class", "HP", "Wild", "Exhaustion", "Level 1 slots")]
        assert (places, "Casts since" in screen) == (sorted(places), False)
