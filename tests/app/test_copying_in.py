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
        ("lost_voice", "Muteness"),
        ("lost_purse", None),
        ("my_willpower_dropped", "Skin disease"),
        ("sores", "Skin disease"),
    ],
)
@on_the_loop
async def test_any_word_finds_an_effect(ila, said, effect):
    async with opened(ila) as user:
        await user.keys(f"e ={said}", f"▸ Give {effect}" if effect else "▸ Invent")


@on_the_loop
async def test_a_stat_that_dropped_finds_each_effect_that_lowers_it(oren):
    async with opened(oren) as user:
        screen = await user.keys("e =puissance_dropped", "▸ Give Weakened or Drained", 'Invent "Puissance dropped"')
        await user.keys("enter enter", "Puissance 0 to 28")
    assert "Unsteady" not in screen


@on_the_loop
async def test_a_stat_that_dropped_in_a_miscast_allows_for_every_row_that_lowers_it(oren):
    async with opened(oren) as user:
        await user.keys("c enter m enter =your_puissance_dropped", "▸ Weakened or Drained")
        await user.keys("enter escape", "8 to 26", "4 to 302 days")
        await user.keys("e enter enter", "Which was it?", "▸ I was not told")
        await user.keys("=dra enter enter", "8 to 23")


@on_the_loop
async def test_a_length_is_taken_with_the_word_at_the_table(ila):
    async with opened(ila) as user:
        await user.keys("c enter m enter =blind_for_3_weeks", "▸ Blindness for 3 weeks")
        await user.keys("enter")
    assert ila.effects() == [("blindness", 21 * DAY)]


@on_the_loop
async def test_a_name_that_matches_nothing_is_invented_with_its_length(ila):
    async with opened(ila) as user:
        await user.keys("e =cursed_for_3_weeks", '▸ Invent "Cursed"')
        await user.keys("enter enter e =bound_for_glory enter =never enter")
    assert ila.effects() == [("cursed", 21 * DAY), ("bound-for-glory", None)]


@on_the_loop
async def test_one_mage_is_never_asked_whom(ila):
    async with opened(ila) as user:
        await user.keys("d 7 enter h 2 enter", "HP 15/20")
        await user.keys("colon =sleep enter", "HP 16/20", "The clock has not moved")


@on_the_loop
async def test_days_take_two_keys_and_a_level_four(ila):
    async with opened(ila) as user:
        await user.keys("t 3 enter colon =level enter =+4 enter", "Day 4", "Ila gains a level", "SP 34/34")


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


def ends(game, effect=0):
    """In days."""
    found = game.mage()["effects"][effect]["ends"]
    return found["earliest"] / DAY, found["latest"] and found["latest"] / DAY


@on_the_loop
async def test_a_miscast_of_which_nothing_was_told_takes_five_keys(ila):
    async with opened(ila) as user:
        await user.keys("c enter m enter", "▸ I was not told")
        await user.keys("enter")
    cast = ila("log")["entries"][-1]
    assert (cast["outcome"], cast["rows"], ila.stats("sp")) == ("miscast", [], 27)


@on_the_loop
async def test_a_word_at_the_table_gives_an_effect_by_any_of_its_rows(ila):
    async with opened(ila) as user:
        await user.keys("c enter m enter =you_are_blind_for_some_weeks", "▸ Blindness", "61 Blinded", "63 Blinded")
        await user.keys("enter escape", "7 to 210 days")
    assert ends(ila) == (7, 210)


@on_the_loop
async def test_a_row_is_picked_or_typed_and_its_length_is_not_rolled(ila):
    async with opened(ila) as user:
        await user.keys("c enter m enter =deaf down", "▸ 64 Deafened")
        await user.keys("enter enter escape")
        await user.keys("c enter =98 enter =62 enter", "fortnights of blindness")
        await user.keys("greater_than_sign")
    assert [ends(ila, 0), ends(ila, 1)] == [(7, 70), (14, 140)]


@on_the_loop
async def test_a_row_is_found_by_some_of_the_words_that_were_said(ila):
    async with opened(ila) as user:
        await user.keys("c enter m enter =it_hits_someone_else_at_random", "▸ I was not told", "46-50 Stray")
        await user.keys("ctrl+u =stray down", "▸ 46-50 Stray")
        await user.keys("enter =Grom enter enter", "Grom")


@on_the_loop
async def test_words_that_fit_several_rows_do_not_settle_which_it_was(oren):
    async with opened(oren) as user:
        await user.keys("c enter m enter =monster", "Monster, class 4", "Monster, class 6")
        await user.keys("enter")
    assert (oren("log")["entries"][-1]["rows"], oren.world()) == ([], [])


@on_the_loop
async def test_no_number_is_taken_for_a_casting_roll_that_the_rules_do_not_have(oren):
    async with opened(oren) as user:
        screen = await user.keys("c enter =17 enter", "How did it go?", "Nothing matches")
    assert "casting roll" not in screen


@on_the_loop
async def test_a_cast_that_can_go_only_one_way_takes_two_keys(tmp_path):
    game = wizard(tmp_path, "add Wren --ruleset fifth level=3", "learn Wren Missile --harms 3d4")
    async with opened(game) as user:
        await user.keys("c enter", "Wren casts Missile")
    assert game("log")["entries"][-1]["rolls"] == []


@on_the_loop
async def test_what_is_told_later_is_filled_in_with_one_key(oren):
    async with opened(oren) as user:
        await user.keys("c enter m enter =weakened enter greater_than_sign escape", "16 to 26")
        assert oren.stats("subdual") == 0
        await user.keys("e enter enter down =12 down =9 enter")
    assert (oren.stats("puissance"), oren.effects()) == (21, [("weakened", 12 * DAY)])


@on_the_loop
async def test_a_stat_is_given_as_it_stands_and_news_outside_the_rules_is_checked(oren):
    oren("cast Oren Ward --miscast --dice weakened")
    async with opened(oren) as user:
        await user.keys("e enter enter down down =17 enter", "outside the rules", "▸ no")
        await user.keys("enter", "Nothing was recorded")
        await user.keys("escape e enter enter", "Puissance now")
        await user.keys("=17 enter", "Puissance 17")
        await user.keys("e enter enter =100 enter =yes enter")
    assert (oren.stats("puissance"), oren.effects()) == (17, [("weakened", 100 * DAY)])


@on_the_loop
async def test_an_effect_that_is_given_by_its_name_rolls_nothing(oren):
    async with opened(oren) as user:
        screen = await user.keys("e =weak enter", "not told")
        assert "4d10" not in screen
        await user.keys("enter e =cursed_for_a_while enter enter")
    assert (oren.stats("puissance"), ends(oren, 0), ends(oren, 1)[1]) == (None, (4, 40), None)


@on_the_loop
async def test_a_spell_that_needs_an_unknown_stat_asks_for_it_that_once(oren):
    oren("learn Oren Mend --heals puissance/2", "set Oren hp=1", "afflict Oren weakened")
    async with opened(oren) as user:
        await user.keys("c =mend enter enter", "Oren's Puissance", "I was not told")
        await user.keys("=22 enter")
    assert oren.stats("hp", "puissance") == (12, None)


@on_the_loop
async def test_enter_alone_rolls_no_damage(oren):
    async with opened(oren) as user:
        await user.keys("d =2d6 enter enter", "Type what you rolled")
        assert oren.stats("hp") == 20
        await user.keys("=7 enter", "HP 13/20")
        await user.keys("h =1d4 enter greater_than_sign")
    assert 14 <= oren.stats("hp") <= 17
