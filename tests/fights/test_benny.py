"""A Benny makes a savage casting roll again."""

import pytest

from tests.fights.looks import hp, running

FAILURE, SUCCESS, RAISE = "2,3", "5,1,7", "9,1,11"  # the skill die, the Wild Die, and any damage


@pytest.fixture
def tam(game):
    game(
        "add Tam --ruleset savage pp=20 skill=10",
        "add Grom --ruleset companion hp=30",
        "learn Tam Bolt cost=3 --harms '(2 + raise)d6!'",
    )
    return game


def cast(game, dice, more=""):
    return game(f"cast Tam Bolt target=Grom --dice {dice} {more}")


def state(game):
    return game.stats("pp"), hp(game, "Grom")


@pytest.mark.parametrize(
    ("old", "new", "after"), [(FAILURE, SUCCESS, (17, 23)), (FAILURE, RAISE, (17, 19)), (SUCCESS, RAISE, (17, 19))]
)
def test_a_better_roll_takes_the_place_of_the_old_one(tam, old, new, after):
    cast(tam, old)
    tam(f"benny Tam --dice {new}")
    assert state(tam) == after


@pytest.mark.parametrize(
    ("old", "new"), [(FAILURE, "3,3"), (SUCCESS, "2,3"), (SUCCESS, "7,1"), (RAISE, "5,1"), (RAISE, "19,1")]
)
def test_otherwise_the_old_roll_stands(tam, old, new):
    cast(tam, old)
    before = tam("show")
    assert tam(f"benny Tam --dice {new}", "show") == before


def test_a_critical_failure_replaces_even_a_success(tam):
    cast(tam, SUCCESS)
    assert tam.fails("benny Tam --dice 1,1", 3)["needs"] == "defile"
    tam("benny Tam --dice 1,1,11 --answer defile=no")
    assert (state(tam), tam.stats("fatigue")) == ((19, 30), 1)


def test_the_new_roll_keeps_the_casts_fields(tam):
    cast(tam, "1,2", "modifier=1 extra=2")
    tam("benny Tam --dice 3,1,7")
    assert state(tam) == (15, 23)


def test_the_new_roll_keeps_the_casts_opening_answers(tam):
    tam("afflict Tam shaken")
    cast(tam, FAILURE, "--answer recovered=yes")
    tam(f"benny Tam --dice {SUCCESS}")
    assert (state(tam), tam.effects()) == ((17, 23), [])


def test_a_running_spell_is_started_once(tam):
    tam("learn Tam Armor --for '(3 + raise) rounds'", "cast Tam Armor --dice 5,1", "benny Tam --dice 9,1")
    assert running(tam, "Tam") == [("Armor", 4)]


@pytest.mark.parametrize(("old", "new"), [("7,1", "19,1"), ("19,1", "7,1")])
def test_the_journal_shows_both_rolls(tam, old, new):
    tam(f"cast Tam Light cost=1 --dice {old}", f"benny Tam --dice {new}")
    journal = tam.text("log")
    assert ("1d10! = 7" in journal, "1d10! = 19" in journal) == (True, True)


@pytest.mark.parametrize(
    "lines",
    [
        [],
        [f"cast Tam Bolt --dice {FAILURE}", "round"],
        [f"cast Tam Bolt --dice {FAILURE}", "undo"],
        ["add Uri --ruleset savage", f"cast Uri Bolt cost=1 --dice {FAILURE}"],
    ],
)
def test_a_benny_needs_that_mages_cast_to_be_the_last_step(tam, lines):
    tam(*lines)
    tam.refused("benny Tam")


@pytest.mark.parametrize(
    "rest",
    [
        "--dice 1,1,11 --answer defile=no",
        "--miscast --dice 11 --answer defile=no",
        "--dice 1,1,5,1,7 --answer defile=yes --answer ally=none",
    ],
)
def test_no_benny_undoes_a_critical_failure(tam, rest):
    tam(f"cast Tam Bolt target=Grom {rest}")
    tam.refused("benny Tam")


@pytest.mark.parametrize(("ruleset", "rest"), [("spelljammer", "--dice 80"), ("puissance", "--answer result=failure")])
def test_other_rulesets_have_no_benny(game, ruleset, rest):
    game(f"add Ann --ruleset {ruleset}", f"cast Ann Bolt cost=1 {rest}")
    game.refused("benny Ann")


def test_nor_one_that_was_entered_as_a_miscast_and_then_saved_by_defiling(tam):
    assert cast(tam, SUCCESS, "--miscast --answer defile=yes --answer ally=none")["outcome"] == "success"
    assert "cannot undo a critical failure" in tam.refused(f"benny Tam --dice {RAISE}")
