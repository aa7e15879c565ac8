"""When a wild surge strikes, and what holds for its whole table. No test counts on what one row does."""

import re
from fractions import Fraction as F

import pytest

from tests.fights.looks import keeping, rolled
from tests.support.game import Game

ROWS = [f"{low}-{low + 1}" for low in range(1, 100, 2)]


@pytest.fixture
def wild(game):
    game("add Mira --ruleset fifth level=5 hp=200 slots1=30 wild=yes", "learn Mira Bolt")
    game("learn Mira Spark spell_level=0")
    return game


def chance(game, cast="Mira Bolt"):
    """The chance of a surge, having checked that the rows share it evenly and that all the rest is success."""
    reply = game(f"odds {cast}")
    surge = F(reply["miscast"])
    assert (F(reply["success"]), F(reply["failure"])) == (1 - surge, 0)
    assert {row: F(each) for row, each in reply["rows"].items()} == (dict.fromkeys(ROWS, surge / 50) if surge else {})
    return surge


def calm(game, casts):
    """Casts that a rising count lets pass."""
    game(*["cast Mira Bolt --dice 19"] * casts)


@pytest.mark.parametrize(("rule", "strikes"), [(None, 1), ("one", 1), ("twenty", 20), ("rising", 1)])
def test_the_one_face_that_surges(wild, rule, strikes):
    if rule:
        wild(f"rule fifth surge={rule}")
    assert chance(wild) == F(1, 20)
    for face in range(1, 21):
        reply = wild(f"cast Mira Bolt --dice {face}")
        assert (rolled(reply)[0], reply["outcome"]) == (("1d20", face), "miscast" if face == strikes else "success")
        wild("undo")


def test_a_wild_cast_that_does_not_surge_is_a_plain_success(wild):
    reply = wild("cast Mira Bolt slot=2 --dice 2")
    assert (rolled(reply), reply["rows"], reply["worked"], wild.stats("slots2")) == ([("1d20", 2)], [], True, 2)


@pytest.mark.parametrize(("roll", "row"), [(1, "1-2"), (38, "37-38"), (100, "99-100")])
def test_a_surge_rolls_on_the_table_and_the_spell_still_works(wild, roll, row):
    reply = wild(f"cast Mira Bolt target=Innkeeper --dice 1,{roll}")
    assert rolled(reply)[:2] == [("1d20", 1), ("1d100", roll)]
    assert (reply["outcome"], reply["rows"][0]) == ("miscast", row)
    assert (reply["worked"], reply["landed"]) == (True, ["Innkeeper"])


def test_the_spell_lands_after_the_surge(wild):
    reply = wild("learn Mira Bolt concentration=yes --harms 7d12", "cast Mira Bolt target=Innkeeper --dice 1")
    assert (reply["rolls"][-1]["dice"], keeping(wild, "Mira")) == ("7d12", [("Bolt", "Innkeeper")])


@pytest.mark.parametrize(("stats", "spell"), [("wild=no", "Bolt"), ("wild=yes", "Spark"), ("wild=yes", "Spark slot=1")])
def test_a_tame_mage_and_a_cantrip_never_surge(wild, stats, spell):
    reply = wild(f"set Mira {stats}", f"cast Mira {spell}")
    assert (reply["outcome"], reply["rolls"], chance(wild, f"Mira {spell}")) == ("success", [], 0)


@pytest.mark.parametrize("stats", ["wild=yes", "wild=no"])
@pytest.mark.parametrize("spell", ["Bolt", "Spark"])
def test_miscast_forces_a_surge_with_no_d20(wild, stats, spell):
    wild(f"set Mira {stats}")
    assert chance(wild, f"Mira {spell} --miscast") == 1
    reply = wild(f"cast Mira {spell} --miscast --dice 51")
    assert (rolled(reply)[0], reply["rows"][0]) == (("1d100", 51), "51-52")
    assert (reply["outcome"], reply["worked"]) == ("miscast", True)


def test_miscast_is_barred_like_any_cast_and_odds_are_not(wild):
    wild("set Mira slots1=0 slots2=0 slots3=0")
    assert wild.refused("cast Mira Bolt --miscast")
    assert chance(wild) == F(1, 20)
    assert wild("cast Mira Bolt --force --dice 1")["outcome"] == "miscast"


def test_there_are_only_three_house_rules(wild):
    assert "one, twenty, rising" in wild.refused("rule fifth surge=always")


def test_a_rising_chance_grows_with_each_cast_until_it_is_certain(wild):
    wild("rule fifth surge=rising")
    for count in range(1, 20):
        assert chance(wild) == F(count, 20)
        assert wild(f"cast Mira Bolt --dice {count + 1}")["outcome"] == "success"
    assert chance(wild) == 1
    assert wild("cast Mira Bolt --dice 20")["outcome"] == "miscast"


@pytest.mark.parametrize("surge", ["--dice 4", "--dice 1", "--miscast"])
def test_a_surge_starts_the_count_again_and_undo_brings_it_back(wild, surge):
    wild("rule fifth surge=rising")
    calm(wild, 3)
    assert wild(f"cast Mira Bolt {surge}")["outcome"] == "miscast"
    assert chance(wild) == F(1, 20)
    wild("undo")
    assert chance(wild) == F(4, 20)
    wild("undo")
    assert chance(wild) == F(3, 20)


@pytest.mark.parametrize(
    "lines",
    [
        ["cast Mira Spark"],
        ["set Mira wild=no", "cast Mira Bolt", "set Mira wild=yes"],
        ["add Odo --ruleset fifth wild=yes", "cast Odo Bolt spell_level=1 --dice 2"],
        ["do Mira short-rest", "advance 2d"],
    ],
)
def test_nothing_else_moves_the_count(wild, lines):
    wild("rule fifth surge=rising")
    calm(wild, 2)
    wild(*lines)
    assert chance(wild) == F(3, 20)


@pytest.mark.parametrize("rule", ["one", "twenty"])
def test_the_count_runs_under_every_house_rule(wild, rule):
    wild(f"rule fifth surge={rule}")
    calm(wild, 4)
    assert chance(wild) == F(1, 20)
    wild("rule fifth surge=rising")
    assert chance(wild) == F(5, 20)


def test_a_count_above_twenty_is_certain(wild):
    calm(wild, 22)
    wild("rule fifth surge=rising")
    assert chance(wild) == 1


def test_a_sheet_carries_the_count(wild, tmp_path):
    calm(wild, 2)
    wild("export mage Mira mira.toml")
    far = Game(tmp_path / "far", "new far", "import mage mira.toml", "rule fifth surge=rising")
    assert chance(far) == F(3, 20)


def test_the_table_has_fifty_rows_of_two_numbers(game):
    found = [game(f"roll fifth:surge --dice {roll}")["rows"] for roll in range(1, 101)]
    assert found == [[row] for row in ROWS for _ in range(2)]


def test_every_row_has_a_name_of_its_own(game):
    rows = [block for block in game("rules fifth")["blocks"] if re.fullmatch(r"\d+-\d+", block["label"])]
    assert [row["label"] for row in rows] == ROWS
    assert len({row["text"].split(":")[0].casefold() for row in rows}) == 50


def test_the_rules_call_the_surge_a_ruling(game):
    assert any(
        block["kind"] == "ruling" and "surge" in block["text"].lower() for block in game("rules fifth")["blocks"]
    )


@pytest.mark.parametrize("level", [1, 20])
@pytest.mark.parametrize("target", [None, "Grom", "Innkeeper"])
def test_every_row_plays_and_runs_out_with_no_question(game, level, target):
    game(f"add Mira --ruleset fifth level={level} wild=yes", "add Grom --ruleset companion", "learn Mira Bolt")
    before = game("show")
    for row in ROWS:
        reply = game(f"cast Mira Bolt --row {row} {f'target={target}' if target else ''}")
        assert (reply["outcome"], reply["rows"][0]) == ("miscast", row)
        assert (reply["worked"], reply["landed"]) == (True, [target or "Mira"]), row
        game("advance 2w", "undo 2")
    assert game("show") == before


def test_most_rows_do_something_by_themselves(game):
    """Each row is set against the same cast with no surge. The pools are partly spent, so that a gain shows too."""

    def traces(flags):
        shown = game(f"cast Mira Bolt slot=2 target=Odo {flags}", "show")
        game("undo")
        timed = [effect for mage in shown["mages"] for effect in mage["effects"] if effect["minutes_left"]]
        return [mage["stats"] for mage in shown["mages"]], timed, shown["world"]

    for name in ("Mira", "Odo"):
        game(f"add {name} --ruleset fifth level=5 hp=30/60 hit_dice=2/5 slots1=2/4 slots2=2/3 slots3=1/2 exhaustion=1")
    game("learn Mira Bolt")
    plain = traces("")
    idle = [row for row in ROWS if traces(f"--row {row}") == plain]
    assert len(idle) <= 15, idle
