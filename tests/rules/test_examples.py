"""The two example rulesets, which show that the format is general."""

from fractions import Fraction
from itertools import product

import pytest

from tests.support.game import DAY, WEEK


@pytest.fixture
def wild(game):
    game("add Wren --ruleset wild-surge slots=50", "learn Wren Zap", "add Ila --ruleset spelljammer")
    return game


@pytest.fixture
def pool(game):
    game("add Vex --ruleset dice-pool focus=99", "learn Vex Hex tier=1", "learn Vex Doom tier=3")
    return game


def test_the_chance_of_a_surge_grows_and_resets(wild):
    for casts_so_far in range(3):
        assert Fraction(wild("odds Wren Zap")["miscast"]) == Fraction(casts_so_far + 1, 20)
        assert wild(f"cast Wren Zap --dice {casts_so_far + 2}")["outcome"] == "success"
    reply = wild("cast Wren Zap --dice 4,8")
    assert (reply["outcome"], wild.stats("pressure", "slots")) == ("miscast", (0, 47))
    assert "The spell works, and the magic surges." in reply["text"]
    wild("undo")
    assert wild.stats("pressure") == 3


def test_roll_twice_with_one_row_landing_on_another_mage(wild):
    reply = wild("cast Wren Zap --miscast --dice 12,12,6,2,3,10,4 --answer nearby=goat,ila")
    assert reply["rows"] == ["12", "6-7", "10-11"]
    assert (wild.effects("Ila"), wild.effects("Wren"), wild.stats("charm")) == (
        [("wisp-lit", 3 * DAY)],
        [("radiant", DAY)],
        14,
    )


def test_a_row_that_lands_on_a_stranger_is_only_told(wild):
    assert "goat: Wisp-lit for 2 days" in wild("cast Wren Zap --row 6 --dice 2 --answer nearby=goat")["text"]


def test_dice_in_a_rows_text_are_rolled(wild):
    assert "Moss and 11 small mushrooms" in " ".join(wild("cast Wren Zap --row 4 --dice 11")["text"])


@pytest.mark.parametrize(
    ("cast", "outcome", "rows"),
    [
        ("Hex --dice 2+4", "success", []),
        ("Hex --dice 2+3", "failure", []),
        ("Hex --dice 3+3,1", "miscast", ["minor:2 or less"]),
        ("Hex dice=3 --dice 3+3+3,4", "miscast", ["major:3-5"]),
        ("Doom --dice 1+1+2+3,4", "miscast", ["major:3-5"]),
    ],
)
def test_matching_faces_and_the_tier_choose_the_table(pool, cast, outcome, rows):
    reply = pool(f"cast Vex {cast}")
    assert (reply["outcome"], reply["rows"]) == (outcome, rows)


def test_faces_must_be_given_where_the_rules_read_them(pool):
    assert "all 2 faces, as in 1+2" in pool.refused("cast Vex Hex --dice 6")


def test_strain_is_added_and_sends_the_roll_on_to_the_major_table(pool):
    assert pool("set Vex strain=3", "cast Vex Hex --miscast --dice 5,3")["rows"] == ["minor:8+", "major:6+"]
    assert pool.stats("strain", "corruption") == (4, 3)
    assert (pool.world(), pool("show --player-view")["world"]) == ([("visitor", None)], [])


def test_one_spell_is_barred_for_a_week(pool):
    pool("cast Vex Doom --miscast --dice 1", "cast Vex Hex --dice 2+4", "learn Vex Doom --as Woe")
    assert "Sealed" in pool.refused("cast Vex Woe")
    pool.lasts_exactly("sealed", WEEK)
    pool("cast Vex Woe")


def test_corruption_leaves_permanent_marks_at_its_thresholds(pool):
    for marks in (
        [],
        ["cold-shadow"],
        ["cold-shadow", "ink-veins"],
        ["cold-shadow", "ink-veins"],
        ["cold-shadow", "ink-veins", "hollow-voice"],
    ):
        pool("cast Vex Hex --row major:3-5")
        assert pool.effects() == [(mark, None) for mark in marks]
    assert pool.stats("will") == 7


def test_pool_odds_agree_with_counting_every_throw(pool):
    throws = list(product(range(1, 7), repeat=4))
    alike = [max(map(throw.count, throw)) for throw in throws]
    odds = pool("odds Vex Hex dice=4 tier=2")
    assert Fraction(odds["success"]) == Fraction(alike.count(1), len(throws))
    assert Fraction(odds["rows"]["major:6+"]) == Fraction(sum(each >= 3 for each in alike), len(throws) * 6)
    assert Fraction(odds["rows"]["minor:3-4"]) == Fraction(alike.count(2), len(throws) * 3)
