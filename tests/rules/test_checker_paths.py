"""What the checker passes can be played; what it doubts, it names by its line."""

from pathlib import Path

import pytest

from tests.support.game import install

HEAD = """name = "Mine"
[stats]
hp = { pool = true, default = 9 }
[spell]
cost = {}
kind = { choices = ["fire", "ice"] }
[tables.t]
dice = "1d2"
rows.1.text = "One."
rows.2.text = "Two."
"""
NAMES = (Path(__file__).with_name("files") / "names.toml").read_text()
BARS = """
[casting]
steps = [{ table = "t" }, { effect = "brewing" }]
[effects]
brewing = { lasts = "1 hour", on_end = [{ effect = "sealed" }] }
sealed = { bars = "spell", single = true, lasts = "1 day" }
"""


def casting(steps, more=""):
    return f"[casting]\nsteps = [\n{steps}\n]\n{more}"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            casting('{ if = "cost > 1", roll = "1d6", as = "r" },\n{ say = "{r}" }'),
            'line 15, casting.steps[2].say: "r"',
        ),
        (
            casting('{ say = "{f}" },\n{ let = { n = 1 } }', '[formulas]\nf = "n + 1"'),
            'line 14, casting.steps[1].say: "n"',
        ),
        (casting('{ say = "{n}" }', "opening = [{ let = { n = 1 } }]"), "skip the opening"),
        (casting('{ say = "{q}" }', '[questions]\nq = { ask = "?" }'), 'line 14, casting.steps[1].say: "q"'),
        (
            casting('{ if = "hp > 1", let = { n = 1 } }, { change = "hp", by = 1 }, { if = "hp > 1", say = "{n}" }'),
            '"n"',
        ),
        (casting('{ if = "1d2 == 1", let = { n = 1 } }, { if = "1d2 == 1", say = "{n}" }'), '"n"'),
        (casting("{ let = { n = 1 } }", '[sleep]\nsteps = [{ change = "hp", by = "n" }]'), 'sleep.steps[1].by: "n"'),
        (casting("", '[cast]\nmood = { choices = ["", "x"] }'), "line 17, cast.mood.choices: Nobody can type"),
        (casting('{ say = "{kind + 1}" }'), "kind holds text"),
        (casting("", "[stats.mana]\npool = true\ndefault = \"base('mana')\""), "depends on itself"),
        (casting("", '[sleep]\nsteps = [{ effect = "e" }]\n[effects]\ne = { bars = "spell" }'), "no spell to bar"),
    ],
)
def test_a_doubt_is_a_problem_from_format_2_on_and_a_warning_in_format_1(game, text, message):
    for version in (3, 2):
        path = install(game, f"format = {version}\n{HEAD}{text}")
        assert message in game.refused(["ruleset", "check", path])
    install(game, f"format = 1\n{HEAD}{text}")
    assert message in " ".join(game(["ruleset", "check", path])["warnings"])


@pytest.mark.parametrize(
    "steps",
    [
        '{ if = "cost > 1", let = { n = 1 }, else = [{ let = { n = 2 } }] }, { say = "{n}" }',
        '{ if = "cost > 1", let = { n = 1 } }, { if = "cost <= 1", let = { n = 2 } }, { say = "{n}" }',
        '{ if = "not miscast", roll = "1d6", as = "n" }, { if = "not miscast and n > 3", end = "success" }',
        '{ if = "cost > 1", let = { n = 1 } }, { say = "{n if cost > 1 else 0}" }',
        '{ if = "miscast", then = [{ end = "failure" }], else = [{ let = { n = 1 } }] }, { say = "{n}" }',
        '{ if = "kind == \'fire\'", let = { n = 1 } }, { if = "kind == \'ice\'", let = { n = 2 } }, { say = "{n}" }',
    ],
)
def test_a_name_that_has_a_value_on_every_path_passes(game, steps):
    text = f"format = 2\n{HEAD}" + casting(steps + ', { table = "t" }')
    assert "warnings" not in game(["ruleset", "check", install(game, text)])


def test_steps_may_read_an_opening_question_that_is_skipped(game):
    assert "line 12" in game(["ruleset", "check", install(game, NAMES)])["warnings"][0]
    game("add A --ruleset mine")
    assert [game(f"odds A S cost=1 {answer}")["success"] for answer in ("", "--answer calm=no")] == ["3/4", "0"]
    assert game("cast A S cost=1 --force --dice 6")["outcome"] == "success"


@pytest.mark.parametrize(
    "command", ["cast A S cost=1 --row 2 --dice 9", "cast A S cost=1 --miscast --dice 9", "odds A S cost=1 --miscast"]
)
def test_steps_that_never_test_miscast_refuse_to_go_straight_to_one(game, command):
    install(game, NAMES)
    game("add A --ruleset mine")
    assert 'never test "miscast"' in game.refused(f"{command} --answer calm=yes")


def test_a_bar_keeps_its_own_spell(game):
    install(game, f"format = 1\n{HEAD}{BARS}")
    game(
        "add A --ruleset mine", "learn A One", "learn A Two", "learn A Three", "cast A One", "cast A Two", "cast A Two"
    )
    game("advance 1h")
    assert [spell["barred"] for spell in game.mage()["spells"]] == ["Sealed", "Sealed", None]
    assert len(game.effects()) == 2
    game("afflict A brewing")
    assert "came from no cast" in game.text("advance 1h")


def test_each_value_that_an_edit_leaves_behind_is_named_and_takes_its_default(game):
    rules = (
        f"format = 2\n{HEAD}"
        + casting('{ say = "{kind} {mode + 1} {rank}" }')
        + '[house_rules]\nmode = { choices = [1, 2] }\n[stats.rank]\nchoices = ["low", "high"]'
    )
    install(game, rules.replace("[1, 2]", '["a", "b"]').replace("mode + 1", "mode"))
    game("add A --ruleset mine rank=high", "learn A S kind=ice", "rule mine mode=b")
    install(game, rules.replace('"ice"', '"acid"').replace('"high"', '"top"'))
    warnings = game("show")["warnings"]
    assert [warning.split(",", 1 + index // 2)[-2].strip() for index, warning in enumerate(warnings)] == [
        'The house rule mode is "b"',
        'A\'s rank is "high"',
        'kind is "ice"',
    ]
    assert game("cast A S")["text"][1:] == [*warnings, "fire 2 low"]
    assert game("set A rank=top", "learn A S kind=acid", "rule mine mode=2", "show")["warnings"] == []
