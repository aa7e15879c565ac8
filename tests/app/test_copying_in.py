"""An evening at someone else's table is copied in with few keys, from what the GM said aloud."""

import pytest

from tests.support.app import on_the_loop, opened
from tests.support.game import DAY, Game


def wizard(tmp_path, *lines):
    return Game(tmp_path / "saves", "new test", "wizard on", *lines)


@pytest.fixture
def ila(tmp_path):
    return wizard(
        tmp_path,
        "add Ila --ruleset spelljammer sp=30 ma=18",
        "learn Ila Bolt rank=3 cost=2 --harms 2d6 --save",
        "learn Ila Shield cost=3 --for 1h --gives con=+2",
    )


@pytest.fixture
def oren(tmp_path):
    return wizard(tmp_path, "add Oren --ruleset puissance puissance=30 mp=20", "learn Oren Ward cost=4")


@pytest.mark.parametrize(
    ("said", "effect"),
    [
        ("blind", "Blindness"),
        ("You_are_blinded", "Blindness"),
        ("deafened", "Deafness"),
        ("can't_sleep", "Insomnia"),
        ("lost_voice", None),
        ("my_willpower_dropped", "Skin disease"),
        ("sores", "Skin disease"),
    ],
)
@on_the_loop
async def test_any_word_finds_an_effect(ila, said, effect):
    async with opened(ila) as user:
        await user.keys(f"g ={said}", f"▸ {effect or 'Invent'}")


@on_the_loop
async def test_a_stat_that_dropped_finds_each_effect_that_lowers_it(oren):
    async with opened(oren) as user:
        screen = await user.keys("g =puissance_dropped", "▸ Weakened", "Drained", 'Invent "Puissance dropped"')
    assert "Unsteady" not in screen


@on_the_loop
async def test_a_name_that_matches_nothing_is_invented_with_its_length(ila):
    async with opened(ila) as user:
        await user.keys("g =cursed_for_3_weeks", '▸ Invent "Cursed"')
        await user.keys("enter enter g =bound_for_glory enter enter")
    assert ila.effects() == [("cursed", 21 * DAY), ("bound-for-glory", None)]


@on_the_loop
async def test_one_mage_is_never_asked_whom(ila):
    async with opened(ila) as user:
        await user.keys("7 D 2 P", "HP 15/20")
        await user.keys("z", "HP 16/20", "The clock has not moved")


@on_the_loop
async def test_days_take_two_keys_and_a_level_four(ila):
    async with opened(ila) as user:
        await user.keys("3 d L =+4 enter", "Day 4", "Ila gains a level", "SP 34/34")


@on_the_loop
async def test_a_cast_takes_four_keys_with_the_letter_of_its_spell_or_of_its_outcome(ila):
    async with opened(ila) as user:
        await user.keys("c b enter", "Ila casts Bolt. How did it go?")
        await user.keys("enter", "SP 28/30")
        await user.keys("c enter f enter", "SP 26/30")
    casts = [entry for entry in ila("log")["entries"] if entry["kind"] == "cast"]
    assert [(cast["outcome"], cast["rolls"]) for cast in casts] == [("success", []), ("failure", [])]


@on_the_loop
async def test_a_casting_roll_can_be_typed_in_place_of_the_outcome(ila):
    async with opened(ila) as user:
        await user.keys("c b enter =101 enter", "1d100")
        await user.keys("backspace enter =96 enter escape", "SP 28/30")
    assert ila("log")["entries"][-1]["outcome"] == "failure"
