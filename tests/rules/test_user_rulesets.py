import tomllib
from pathlib import Path

import jsonschema
import pytest

from tests.support.game import install
from tracker.library.ruleset_files import BUNDLED, Library

HEAD = 'format = 1\nname = "Mine"\n[spell]\ncost = {}\n[stats]\nhp = { pool = true, default = 9 }\n'
ROLL = '[casting]\nsteps = [{ table = "t" }]\n'
WITHOUT_TABLES = ("companion", "dungeon-world", "mausritter")


def table(dice, *rows):
    return f'[tables.t]\ndice = "{dice}"\n' + "".join(f'[tables.t.rows."{row}"]\ntext = "Row {row}"\n' for row in rows)


def problems(game, text):
    return game.refused(["ruleset", "check", install(game, text)])


def properties_unless_refused(validator, properties, instance, schema):
    """A table that lacks a required key fails anyway. The stock check goes into it, once for every kind of step."""
    if isinstance(instance, dict) and all(key in instance for key in schema.get("required", [])):
        yield from jsonschema.Draft202012Validator.VALIDATORS["properties"](validator, properties, instance, schema)


QuickValidator = jsonschema.validators.extend(
    jsonschema.Draft202012Validator, {"properties": properties_unless_refused}
)


@pytest.mark.parametrize("path", sorted(Library(BUNDLED).paths().values()), ids=lambda path: path.stem)
def test_bundled_rulesets_pass_the_check_and_the_schema(game, path):
    assert bool(game(["ruleset", "check", path])["tables"]) == (path.stem not in WITHOUT_TABLES)
    jsonschema.validate(tomllib.loads(path.read_text(encoding="utf-8")), game("ruleset schema"), cls=QuickValidator)


def test_the_schema_refuses_an_unknown_key(game):
    with pytest.raises(jsonschema.ValidationError, match="stpes"):
        jsonschema.validate(tomllib.loads(HEAD + ROLL + "stpes = []"), game("ruleset schema"))


def test_the_engine_names_no_ruleset_stat_or_effect():
    source = "".join(
        path.read_text(encoding="utf-8")
        for folder in ("dice", "rules", "engine", "library", "store")
        for path in (Path(__file__).parents[2] / "tracker" / folder).rglob("*.py")
    )
    for name in (
        "spelljammer",
        "savage",
        "puissance",
        "senility",
        "weakened",
        "monster",
        "sp",
        "hp",
        "wounds",
        "defile",
    ):
        assert f'"{name}"' not in source


def test_a_new_ruleset_works_at_once(game):
    made = game("ruleset new hedge")
    assert Path(made["path"]).parent == Path(game("ruleset list")["folder"])
    assert game("ruleset check hedge") == {
        "name": "Hedge",
        "tables": {"fumbles": {"1-3": "1/2", "4-5": "1/3", "6": "1/6"}},
    }
    game("add Wren --ruleset Hedge", "cast Wren Charm cost=2 --dice 1,6,3")
    assert (game.effects(), game.stats("wits", "mana")) == ([("fogged", 3 * 1440)], (10, 8))
    assert "exists already" in game.refused("ruleset new hedge")


def test_a_fork_plays_like_its_original(game):
    game("ruleset fork savage grim", "add Tam --ruleset grim", "add Uri --ruleset savage")
    assert game("odds Tam Bolt cost=1") == game("odds Uri Bolt cost=1")
    assert "bundled" in game.refused("ruleset fork savage puissance")
    assert "cannot be a ruleset id" in game.refused("ruleset fork savage ../out")


def test_every_problem_is_found_in_one_pass_with_its_line_and_the_nearest_name(game):
    text = HEAD + (
        '[casting]\nsteps = [\n  { change = "hpp", by = "-cots" },\n  { table = "t" },\n'
        '  { roll = "1d10 ? 7", as = "r" },\n]\n'
        '[tables.t]\ndice = "1d8"\n[tables.t.rows.1-3]\ntxet = "a"\n[tables.t.rows.3-4]\n'
        'steps = [{ effect = "dazd" }]\n[tables.t.rows.7-8]\nsecret = 3\n'
        '[effects.dazed]\nlasts = "1d4 jiffies"\ncured_by = ["tee"]\n[remedies]\ntea = "Tea"\n'
    )
    told = problems(game, text)
    for expected in (
        "10 problems",
        'line 9, casting.steps[1]: There is no stat "hpp". Did you mean "hp"?',
        'line 9, casting.steps[1].by: There is no value here named "cots". Did you mean "cost"?',
        'line 11, casting.steps[3].roll: Cannot read "1d10 ? 7": at column 6',
        "line 13, tables.t: No row covers 5-6",
        'line 16, tables.t.rows.1-3.txet: There is no such key. Did you mean "text"?',
        "line 17, tables.t.rows.3-4: This overlaps row 1-3 on 3",
        'line 18, tables.t.rows.3-4.steps[1]: There is no effect "dazd". Did you mean "dazed"?',
        "line 20, tables.t.rows.7-8.secret: This must be true or false",
        'line 22, effects.dazed.lasts: "1d4 jiffies" is not a length',
        'line 23, effects.dazed.cured_by: There is no remedy "tee". Did you mean "tea"?',
    ):
        assert expected in told


def test_negative_rows(game):
    install(game, HEAD + ROLL + table("1d6-4", "-3 - -1", "0", "1–2"))
    game("add A --ruleset mine")
    assert [game(f"cast A S cost=0 --dice {face}")["rows"][0] for face in range(1, 7)] == ["-3 - -1"] * 3 + [
        "0",
        "1–2",
        "1–2",
    ]
    assert "No row covers -3 or less" in problems(game, HEAD + ROLL + table("1d6-4", "-2 - 2"))


def test_seventeen_rows_on_a_d10(game):
    assert "Rows 11, 12, 13, 14, 15, 16, 17: unreachable on 1d10" in problems(
        game, HEAD + ROLL + table("1d10", *range(1, 18))
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ROLL + table("1d2", "1-2") + 'steps = [{ table = "t" }]', "can never end"),
        (ROLL + table("1d2", "1", "2") + 'steps = [{ table = "t", only = "5-9" }]', "can never end"),
        (ROLL + table("1d2", "1", "2") + 'steps = [{ table = "t", only = "2" }]', "can never end"),
        ('[casting]\nsteps = [{ run = "a" }]\n[routines]\na = [{ run = "b" }]\nb = [{ run = "a" }]', "can never end"),
        (ROLL + table("1d6", "6-1"), "runs backwards"),
        ('[casting]\nsteps = []\n[formulas]\na = "b"\nb = "a + 1"', "depends on itself"),
        ("[casting]\nsteps = [{ say = \"{__import__('os')}\" }]", "no function"),
        ('[casting]\nsteps = [{ say = "{mage.__class__}" }]', "column 5"),
        ('[casting]\nsteps = [{ say = "a { b" }]', "no partner"),
        ('[casting]\nsteps = [{ say = "\\u001b[2J" }]', "control character U+001B"),
        ('[casting]\nsteps = [{ say = "a", change = "hp" }]', "exactly one of"),
        ('[casting]\nsteps = [{ change = "hp" }]', 'either "by" or "to"'),
        ('[casting]\nsteps = [{ say = "a", for = "1 day" }]', "does not take this"),
        ('[casting]\nsteps = [{ roll = "99999d6" }]', "10,000 dice"),
        (
            '[casting]\nsteps = [{ roll = "3d6", as = "p" }, { if = "matches(\'p\') > 1", end = "failure" }]',
            "faces = true",
        ),
        ("[casting]\nsteps = []\n[cast]\nhp = {}", "taken by stats"),
        (
            '[casting]\nsteps = [{ if = "mood == \'sda\'", end = "failure" }]\n[cast]\n'
            'mood = { choices = ["sad", "glad"] }',
            'Did you mean "sad"',
        ),
        ("", 'The key "casting" is missing'),
        ("[casting\n", "line 7"),
        ("[casting]\nsteps = " + "[{ then = " * 40 + "[]" + "}]" * 40, "nested"),
        ("x = " + "[" * 5000, "nested"),
        ("a." * 50_000 + "b = 1", "nested"),
        ("[casting]\nsteps = [" + '{say="a"},' * 100_001 + "]", "more than 100,000 rows, steps and fields"),
        ("[casting]\nsteps = [" + '{say="a"},' * 500_000, "more than 100,000 rows, steps and fields"),
        ("[casting]\nsteps = [" + "".join(f'{{run="r{n}"}},' for n in range(500)) + "]", "100 problems, and more"),
        ("[casting]\nsteps = []\n[formulas]\n" + "".join(f"f{n} = 1\n" for n in range(1001)), "more than 1,000 stats"),
        ("#" * 6_000_000, "limit of 6,000,000 bytes"),
    ],
    ids=lambda value: value[:40],
)
def test_faulty_and_hostile_rulesets_are_refused(game, text, message):
    assert message in problems(game, HEAD + text)


@pytest.mark.parametrize(
    "text",
    [
        '[casting]\nsteps = [{ run = "a" }]\n[routines]\na = [{ if = "hp > 0", run = "a" }]',
        '[casting]\nsteps = [{ run = "r0" }]\n[routines]\nr20 = []\n'
        + "".join(f'r{n} = [{{ run = "r{n + 1}" }}, {{ run = "r{n + 1}" }}]\n' for n in range(20)),
        '[casting]\nsteps = [{ change = "hp", by = "f0" }]\n[formulas]\nf20 = 0\n'
        + "".join(f'f{n} = "f{n + 1} + f{n + 1}"\n' for n in range(20)),
        ROLL + table("1d1000", "1", "2-1000") + 'steps = [{ table = "t" }, { table = "t" }]',
        "[casting]\nsteps = [" + '{ roll = "10000d6" },' * 9 + "]",
    ],
    ids=["recursion", "doubling routines", "doubling formulas", "roll twice for ever", "dice"],
)
def test_a_cast_that_would_not_end_is_stopped(game, text):
    install(game, HEAD + text)
    game("add A --ruleset mine")
    assert "rules" in game.refused("--seed 1 cast A S cost=0")


def test_a_broken_ruleset_stops_no_other(game):
    install(game, "not toml")
    listed = {each["id"]: each["problem"] for each in game("ruleset list")["rulesets"]}
    assert (listed["savage"], "not valid TOML" in listed["mine"]) == (None, True)
    game("add Tam --ruleset savage", "rules")
    assert "not valid TOML" in game.refused("add A --ruleset mine")


def test_failing_arithmetic_takes_down_neither_the_roster_nor_the_clock(game):
    install(
        game,
        HEAD + '[casting]\nsteps = []\nbars = [{ if = "1 / hp", reason = "x" }]\n[sleep]\n'
        'steps = [{ change = "hp", by = "1 / hp" }]',
    )
    game("add A --ruleset mine hp=0/9")
    assert "divides by zero" in game.mage()["barred"]
    assert "A rule could not run" in game.text("advance 3d")


def test_the_rules_are_read_from_the_file_with_rulings_marked(game):
    game("rule spelljammer surcharge=total")
    text = " ".join(game.text("rules spelljammer").split())
    for expected in (
        "slow 97 98 99 never never never",
        "91-95 Creeping senility",
        "Ruling: Cured by Remove curse.",
        "this campaign: total",
        "DragonQuest",
    ):
        assert expected in text
