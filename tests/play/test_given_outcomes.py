"""A cast that has already happened is recorded with just its outcome, and no casting roll is made up."""

import pytest

from tests.support.game import Game


@pytest.fixture
def game(tmp_path):
    return Game(tmp_path / "saves", "new test")


def told(reply):
    return " ".join(reply["text"])


@pytest.mark.parametrize(
    ("mage", "outcome", "stat", "left"),
    [
        ("spelljammer sp=30", "success", "sp", 27),
        ("spelljammer sp=30", "failure", "sp", 27),
        ("puissance mp=20", "success", "mp", 17),
        ("puissance mp=20", "failure", "mp", 17),
        ("savage pp=10", "success", "pp", 7),
        ("savage pp=10", "failure", "pp", 9),
    ],
)
def test_the_cost_is_paid_as_the_outcome_has_it_and_nothing_is_rolled(game, mage, outcome, stat, left):
    game(f"add Ila --ruleset {mage}", "learn Ila Light cost=3")
    reply = game(f"cast Ila Light --{outcome}")
    assert (reply["outcome"], reply["rolls"], game.stats(stat)) == (outcome, [], left)
    assert "Left out" not in told(reply)


def test_the_house_rule_of_a_d20_rolls_none_either(game):
    game("add Ila --ruleset puissance", "learn Ila Light cost=3", "rule puissance check=d20")
    reply = game("cast Ila Light --failure")
    assert (reply["outcome"], reply["rolls"]) == ("failure", [])


def test_what_follows_from_an_outcome_is_applied(game):
    game("add Ila --ruleset dungeon-world xp=2", "learn Ila Light", "cast Ila Light --failure")
    assert game.stats("xp") == 3
    game("cast Ila Light --success")
    assert game.stats("xp") == 3


def test_a_spell_that_worked_lands_with_its_own_dice(game):
    game("add Ila --ruleset spelljammer hp=5/20", "learn Ila Mend --heals 1d8", "cast Ila Mend --success --dice 6")
    assert game.stats("hp") == 11


def test_harm_to_nobody_on_the_roster_is_not_rolled(game):
    game("add Ila --ruleset spelljammer", "learn Ila Bolt --harms 2d6 --save")
    assert game("cast Ila Bolt --success")["rolls"] == []
    assert game("cast Ila Bolt target=Ogre --success")["rolls"] == []


def test_what_a_spell_reads_of_the_casting_roll_is_asked_for(game):
    game("add Ila --ruleset savage", "learn Ila Armor --for 1h --gives toughness=2+2*raise", "set Ila toughness=5")
    game("cast Ila Armor --success --answer raise=1")
    assert game.stats("toughness") == 9
    assert "no roll" in game.refused("benny Ila")


def test_a_step_that_needs_the_faces_is_left_out_and_named(game):
    game("add Ila --ruleset mausritter", "learn Ila Light")
    reply = game("cast Ila Light --success")
    assert reply["rolls"] == []
    assert "Left out, as it needs the casting roll: a change to Dots" in told(reply)


def test_an_outcome_that_cannot_be_is_refused(game):
    game("add Ila --ruleset fifth level=3", "learn Ila Light")
    assert "ends in a failure" in game.refused("cast Ila Light --failure")
    assert "one way" in game.refused("cast Ila Light --success --miscast")


def test_a_retraction_plays_a_given_outcome_again(game):
    game("add Ila --ruleset spelljammer sp=30", "learn Ila Light cost=3")
    game("cast Ila Light --failure", "cast Ila Light --success", "retract 3")
    assert game.stats("sp") == 27
