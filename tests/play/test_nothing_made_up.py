"""A wizard's campaign shows no date, number or outcome as fact that nobody gave."""

import pytest

from tests.support.game import Game
from tests.support.wizards import WEAKENED, WIZARDS

BACKLASH = "cast Oren Ward spent=4 --miscast --dice 10,?"
FLOODED = ("set Ila sp=1", "cast Ila Bolt --row 25")


@pytest.fixture
def mine(tmp_path):
    return Game(tmp_path / "mine", *WIZARDS)


def exported(game, what, name):
    path = game.saves.parent / name
    game(f"export {what} {path}")
    return path.read_text(encoding="utf-8")


def story(game):
    return exported(game, "journal --brief", "story.md").replace("\\", "")


def not_told(game, name):
    return {key: stat["not_told"] for key, stat in game.mage(name)["stats"].items() if "not_told" in stat}


def points(game, name, key):
    return [(each["day"], each.get("range", each["value"])) for each in game(f"graph {name} {key}")["stats"][key]]


@pytest.mark.parametrize("retracted", [False, True])
def test_an_effect_that_ran_to_its_last_moment_is_over_by_then(mine, retracted):
    mine("note Rain", WEAKENED)
    assert "Weakened is over by now" in mine.text("advance 50d")
    if retracted:
        mine(f"retract {next(each['n'] for each in mine('log')['entries'] if each['kind'] == 'note')}")
    assert "By now Oren is no longer Weakened" in story(mine)
    assert "By now Oren is no longer" in mine.text("recap")
    [bar] = mine("graph Oren")["effects"]
    assert (bar["to"], bar["earliest"]["day"], bar["latest"]["day"]) == (None, 5, 41)
    assert points(mine, "Oren", "puissance") == [(1, 30), (1, [16, 26]), (5, [16, 30]), (41, 30)]
    assert "over by Day 41" in mine.text("graph Oren")


def test_an_effect_that_the_player_ends_has_its_date(mine):
    assert "Weakened ends" in " ".join(mine(WEAKENED, "advance 20d", "end Oren weakened")["text"])
    [bar] = mine("graph Oren")["effects"]
    assert bar["to"]["day"] == 21


def test_a_stat_keeps_its_value_and_says_what_is_still_to_be_entered(mine):
    mine(WEAKENED)
    assert mine.stats("subdual", name="Oren") == 0
    assert not_told(mine, "Oren") == {"subdual": "+2d6"}
    for text in (mine.text("show Oren"), mine.text("recap"), story(mine)):
        assert "2d6 not told" in text
    assert "+2d6 not told" in exported(mine, "mage Oren", "oren.html")
    assert points(mine, "Oren", "subdual")[:2] == [(1, 0), (1, [0, 12])]


@pytest.mark.parametrize("line", ["set Oren subdual=7", "set Oren subdual+=0", "advance 1d", "undo"])
def test_it_is_settled_by_hand_or_once_it_cannot_matter(mine, line):
    mine(BACKLASH, line)
    assert not_told(mine, "Oren") == {}


def test_damage_settles_only_the_stat_that_it_falls_on(mine):
    mine(*FLOODED, BACKLASH, "do Oren hurt amount=2", "set Ila ma=15")
    assert not_told(mine, "Oren") == {"subdual": "+2d6"}
    assert list(not_told(mine, "Ila")) == ["hp"]
    mine("do Ila hurt amount=9")
    assert not_told(mine, "Ila") == {}
    mine("undo")
    assert list(not_told(mine, "Ila")) == ["hp"]


def test_a_spells_untold_harm_stays_until_sleep_must_have_healed_it(mine):
    mine("learn Ila Dart --harms 2d4", "cast Ila Dart target=Oren --dice 20,?", "advance 7d")
    assert not_told(mine, "Oren") == {"hp": "-2d4"}
    mine("advance 1d")
    assert not_told(mine, "Oren") == {}


def test_harm_that_is_more_than_dice_is_a_fall(mine):
    mine("learn Ila Dart --harms 2d4+1", "cast Ila Dart target=Oren --dice 20,?")
    assert "HP 20/20 (a fall not told)" in mine.text("show Oren")


def test_untold_healing_cannot_matter_to_a_full_pool(mine):
    mine("learn Ila Mend --heals 2d4+1", "cast Ila Mend target=Oren --dice 20,?")
    assert not_told(mine, "Oren") == {}


def test_a_retraction_takes_back_its_own_part(mine):
    mine(BACKLASH, BACKLASH)
    assert not_told(mine, "Oren") == {"subdual": "+2d6 +2d6"}
    mine(f"retract {min(each['n'] for each in mine('log')['entries'] if each['kind'] == 'cast')}")
    assert not_told(mine, "Oren") == {"subdual": "+2d6"}


def test_only_a_wizards_campaign_holds_it(mine, tmp_path):
    mine(BACKLASH, f"export mage Oren {tmp_path}/oren.toml", f"import mage {tmp_path}/oren.toml --as Twin")
    assert not_told(mine, "Twin") == {"subdual": "+2d6"}
    assert "subdual" in mine.refused("wizard off")
    assert "wizard's campaign" in Game(tmp_path / "gm", "new Theirs").refused(f"import mage {tmp_path}/oren.toml")


@pytest.mark.parametrize("line", ["cast Ila Bolt --dice 98,?", "cast Oren Ward spent=4 --miscast --dice ?"])
def test_an_unknown_row_does_not_say_whether_the_spell_worked(mine, line):
    assert mine(line)["worked"] is None


@pytest.mark.parametrize(("dice", "entry"), [("11,?", "Delayed spell"), ("15,? --answer miles=?", "Undead")])
def test_what_came_into_the_world_is_told_without_its_details(mine, dice, entry):
    mine(f"cast Oren Ward spent=4 --miscast --dice {dice}")
    for text in (mine.text("recap"), story(mine)):
        assert f"{entry}, of which no details were told" in " ".join(text.split())


def test_an_effect_that_was_entered_late_counts_from_its_start(mine):
    mine("advance 20d", "afflict Oren weakened size=5 length=30 --age 11d")
    assert "It began on Day 10" in story(mine)
    assert points(mine, "Oren", "puissance") == [(1, 30), (10, 25), (40, 30)]


def test_and_so_does_each_of_its_steps(mine):
    mine("advance 20d", "afflict Oren drained size=5 weeks=1 --age 9d")
    expected = [(1, 30), (12, 25), (20, 26), (21, 27), (22, 28), (23, 29), (24, 30)]
    assert points(mine, "Oren", "puissance") == expected


def test_what_each_of_several_rows_would_change_is_marked(mine):
    mine("cast Oren Ward spent=4 --miscast --dice weakened/drained", "cast Ila Bolt --dice 98,blind")
    assert (list(not_told(mine, "Oren")), not_told(mine, "Ila")) == (["subdual"], {})
