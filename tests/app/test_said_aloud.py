"""What a GM said aloud finds its row, and Enter alone takes nothing that fits poorly."""

import pytest

from tests.support.app import on_the_loop, opened
from tests.support.game import Game


@pytest.fixture
def ila(tmp_path):
    return Game(tmp_path, "new test", "wizard on", "add Ila --ruleset spelljammer sp=30", "learn Ila Bolt cost=2")


@pytest.fixture
def oren(tmp_path):
    return Game(tmp_path, "new test", "wizard on", "add Oren --ruleset puissance mp=20", "learn Oren Ward cost=4")


@pytest.mark.parametrize(
    ("said", "first", "listed"),
    [
        ("lose_your_voice", "Muteness", "67 Struck mute"),
        ("forget", "Senility or Amnesia", "96-100 Amnesia"),
        ("deep_drain", "18-22 Deep drain", "I was not told"),
        ("drain", "I was not told", "1-10 Leak"),
        ("extra_points", "I was not told", "11-17 Drain"),
        ("it_hits_you", "I was not told", "26-35 Rebound"),
        ("your_skin_turns_green", "I was not told", "Skin disease"),
        ("the_spell", "I was not told", "1-10 Leak"),
    ],
)
@on_the_loop
async def test_only_a_sure_match_comes_first(ila, said, first, listed):
    async with opened(ila) as user:
        await user.keys(f"c enter m enter ={said}", f"▸ {first}", listed)


@pytest.mark.parametrize("keys", ["greater_than_sign", "enter greater_than_sign"])
@on_the_loop
async def test_not_told_the_rest_covers_questions(oren, keys):
    async with opened(oren) as user:
        await user.keys("c enter =miscast enter =dead_rise enter", "bodies for each point")
        await user.keys(f"{keys} escape", "MP 16/20")


@on_the_loop
async def test_an_abandoned_cast_says_so(oren):
    async with opened(oren) as user:
        await user.keys("c enter =miscast enter =dead_rise enter escape", "nothing was recorded", "MP 20/20")


@on_the_loop
async def test_the_palette_finds_the_way_to_recover(ila):
    ila("afflict Ila blindness")
    async with opened(ila) as user:
        await user.keys("colon =recover enter enter down", "▸ End it")
        await user.keys("enter", "An effect is lifted from Ila: Blindness")


@on_the_loop
async def test_a_level_lists_stats_in_the_rulesets_order(oren):
    async with opened(oren) as user:
        await user.keys("colon =level enter", "▸ Puissance", "MP max")
