"""What is chosen in the app stays that very thing, whatever another login or an editor does meanwhile."""

from pathlib import Path

import pytest

from tests.support.app import on_the_loop, opened
from tests.support.game import DAY, install


@on_the_loop
async def test_of_two_reminders_with_one_text_the_chosen_one_is_dropped(game):
    game("remind Rent --in 1d", "remind Rent --in 2d", "remind Rent --in 3d")
    async with opened(game) as user:
        await user.keys("colon =remind enter down down enter y enter")
    assert [(each["ref"], each["day"]) for each in game("show")["reminders"]] == [("Rent", 2), ("Rent:2", 4)]
    assert [each["day"] for each in game("unremind rent:2", "show")["reminders"]] == [2]


@pytest.mark.parametrize(
    ("menu", "meanwhile", "choice"),
    [
        ("w enter", "world resolve monster", "=reveal enter"),
        ("e enter", "end Ila blindness", "=end enter"),
        ("colon =notes_on enter down down enter enter", "unnote Ila 1", "=drop enter"),
    ],
)
@on_the_loop
async def test_a_thing_that_has_gone_is_not_mistaken_for_the_next(game, menu, meanwhile, choice):
    game("add Ila --ruleset spelljammer", "add Oren --ruleset puissance")
    game(*["world add monster", "afflict Ila blindness", "note Spy --mage Ila"] * 2)
    async with opened(game) as user:
        await user.keys(menu)
        before = game(meanwhile, "show")
        await user.keys(choice, "is no longer there")
    assert game("show") == before


@on_the_loop
async def test_a_typed_amount_is_not_spent_by_the_mage_who_moves_up(demo):
    async with opened(demo) as user:
        await user.keys("5")
        before = demo("remove Ila", "show")
        user.app.window.reload()
        await user.keys("minus", "nothing was done")
    assert demo("show") == before


@on_the_loop
async def test_an_edited_ruleset_shows_in_an_open_cast_dialog(game):
    path = game("ruleset new mine")["path"]
    game("add Wren --ruleset mine", "learn Wren Charm")
    async with opened(game) as user:
        await user.keys("c", "Success    65%")
        install(game, Path(path).read_text().replace('"8+"', '"18+"'))
        await user.until("Success    15%")


@on_the_loop
async def test_an_undo_that_may_bring_a_secret_into_sight_asks_first(demo):
    async with opened(demo) as user:
        await user.keys("down colon =hide enter v")
        assert "Juno" not in await user.keys("u", "Undo a secret step?")
        assert "Juno" not in await user.keys("enter")
        await user.keys("u y enter", "Juno")


@on_the_loop
async def test_a_window_on_one_mage_shows_nobody_elses_casts(demo):
    async with opened(demo, (140, 40), watching=True, mage="Ila") as user:
        seen = user.sees("Ila casts Void Gate") + await user.keys("l", "Ila casts Void Gate")
    assert not any(f"{name} casts" in seen for name in ("Juno", "Tam", "Oren"))


@on_the_loop
async def test_the_clock_asks_for_real_dice_and_an_empty_choice_is_no_crash(game):
    rules = 'format = 1\nname = "M"\n[questions]\nq = { choices = ["", "x"] }\n[casting]\nsteps = [{ ask = "q" }]\n'
    install(
        game, rules + '[effects]\na = { lasts = "1 hour", on_end = [{ effect = "b" }] }\nb = { lasts = "1d4 days" }'
    )
    game("add A --ruleset mine", "learn A S", "afflict A a", "dice typed")
    async with opened(game) as user:
        await user.keys("c enter", "(nothing)")
        await user.keys("enter", "A casts S")
        await user.keys("t =next enter", "1d4: how long B lasts")
        await user.keys("3 enter")
    assert game.effects() == [("b", 3 * DAY)]


@on_the_loop
async def test_a_long_solo_advance_stops_where_a_spell_is_lost(game):
    game("solo on", "add Ila --ruleset spelljammer", "learn Ila Bolt", "afflict Ila senility")
    async with opened(game) as user:
        await user.keys("t =1y enter", "✗ Bolt", "forgotten")
    assert game("show")["clock"] == {"day": 15, "time": "00:00"}
