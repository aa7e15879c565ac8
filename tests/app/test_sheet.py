"""The sheet of a mage who is alone, which has the screen."""

import pytest

from tests.support.app import on_the_loop, opened
from tests.support.game import install

HEXES = """
format = 3
name = "Hexes"
[stats]
will = { default = 12 }
mana = { pool = true, default = 20 }
[casting]
roll = "1d20"
success = "roll <= will"
[effects.hexed]
values = { loss = { default = "1d4" } }
stats = { will = "-loss", mana = "-loss" }
"""
SIZES = pytest.mark.parametrize("size", [(45, 30), (80, 24), (140, 40)], ids=["45x30", "80x24", "140x40"])


def line_with(screen, text):
    return next(line for line in screen.splitlines() if text in line)


@pytest.fixture
def ila(game):
    game("add Ila --ruleset spelljammer", "learn Ila Gate kind=arcane chance=45", "learn Ila Web rank=5 chance=70")
    game("learn Ila Bolt kind=sk chance=65", "learn Ila Starlight rank=2 chance=80")
    return game


@SIZES
@on_the_loop
async def test_three_curses_show_with_dates_and_cures_and_leave_the_spells_in_sight(ila, size):
    ila("afflict Ila blindness --for 4w", "afflict Ila deafness --for 10d", "afflict Ila arthritis --for 5w")
    ila("advance 2d")
    async with opened(ila, size) as user:
        await user.keys("escape", "SP 20/20", "WP 15", "Blindness since Day 1", "ends Day 29, in 26 days")
        user.sees("ends Day 11, in 8 days", "ends Day 36, in 33 days", "Cured by Remove curse.")
        user.sees("Success", "Miscast", "Starlight", "Web", "Bolt", "Gate")


@on_the_loop
async def test_spells_come_by_kind_and_rank_each_with_its_odds(ila):
    async with opened(ila) as user:
        screen = await user.keys("escape")
    chances = {"Starlight": "80%", "Web": "70%", "Bolt": "65%", "Gate": "45%"}
    assert sorted(chances, key=screen.index) == list(chances)
    for spell, chance in chances.items():
        assert line_with(screen, spell).split()[1] == chance


@on_the_loop
async def test_the_odds_follow_a_curse_and_never_tell_players_of_a_secret_one(ila):
    async with opened(ila) as user:
        await user.keys("escape")
        ila("afflict Ila senility")
        assert line_with(await user.until("Senility", "70%", "35%"), "Starlight").split()[1] == "70%"
        user.app.window.viewer.player_view = True
        user.app.window.reload()
        assert "35%" not in user.screen
        assert line_with(await user.keys("", "PLAYER VIEW"), "Starlight").split()[1] == "80%"


@on_the_loop
async def test_a_long_sheet_scrolls_to_its_last_spell(ila):
    ila(*(["learn", "Ila", f"Rune {number:02}", "rank=9", "kind=arcane"] for number in range(60)))
    async with opened(ila) as user:
        assert "Rune 55" not in await user.keys("escape", "SP 20/20", "Starlight")
        await user.keys("end", "Rune 55")


@on_the_loop
async def test_a_click_on_a_spell_casts_that_one(ila):
    async with opened(ila) as user:
        await user.keys("escape")
        await user.click("Gate", which=0)
        await user.keys("enter", "casts Gate")


# What the player was not told


@pytest.fixture
def blind(ila):
    """Row 61 blinds for 1d10 weeks, and ten days have passed."""
    ila("wizard on", "cast Ila Bolt --dice 98,61,?", "advance 10d")
    return ila


@pytest.fixture
def hexed(game):
    """A cast succeeds on a d20 of at most Will, which is 12. An untold 1d4 is taken from that, and from 20 Mana."""
    install(game, HEXES)
    game("wizard on", "add Ila --ruleset mine", "learn Ila Bolt", "afflict Ila hexed")
    return game


@SIZES
@on_the_loop
async def test_an_unknown_length_is_a_range_on_the_sheet(blind, size):
    async with opened(blind, size) as user:
        await user.keys("escape", "Blindness since Day 1", "ends in 4 to 60 days, even odds within 32", "In 4-60d")


@on_the_loop
async def test_an_unknown_length_is_a_range_in_the_roster_and_the_dialogs(blind):
    blind("add Toad --ruleset companion")
    async with opened(blind) as user:
        assert "Blindness 4-60d" in line_with(await user.keys("escape", "4 to 60 days"), "▸ Ila")
        await user.keys("e enter", "Blindness since Day 1", "ends in 4 to 60 days", "End it")
        await user.keys("escape colon =upcoming enter", "4-60d", "by Day 71")


def test_an_unknown_length_is_a_range_in_the_commands_text(blind):
    assert "Blindness since Day 1; ends in 4 to 60 days, even odds within 32" in blind.text("show Ila")
    assert "By Day 71, 08:00 (in 4 to 60 days)  Ila: Blindness ends" in blind.text("upcoming")


@SIZES
@on_the_loop
async def test_a_stat_and_the_chance_that_reads_it_are_ranges(hexed, size):
    async with opened(hexed, size) as user:
        await user.keys("escape", "Will 8 to 11", "40% to 55%", "/(16 to 19)", "━╍")
        assert "40% to 55% ━" in line_with(await user.keys("c"), "Success")
    assert "Will 8 to 11" in hexed.text("show Ila")
