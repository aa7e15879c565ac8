"""Trying a row of a ruleset's table."""

import tomllib
from pathlib import Path

import pytest

from tests.support.game import Game, install

TABLES_ONLY = """
format = 2
name = "Weather"
stats.hp = { pool = true, default = 9 }
tables.sky = { dice = "1d2", rows.1.text = "Sun.", rows.2.text = "Rain." }
tables.storm.dice = "1d2"
tables.storm.rows.1-2 = { text = "Hail.", steps = [{ change = "hp", by = "-1d4" }] }
actions.look.steps = [{ table = "sky" }, { table = "storm" }]
"""


@pytest.fixture
def nowhere(tmp_path):
    """There is no campaign."""
    return Game(tmp_path / "saves")


def test_it_needs_no_campaign_and_writes_nothing(nowhere):
    reply = nowhere("ruleset try spelljammer 61 rank=4 cost=5 --dice 3")
    assert (reply["outcome"], reply["rows"], reply["rolls"]) == ("miscast", ["61"], [{"dice": "1d10", "total": 3}])
    assert "SP 20 → 15" in reply["text"]
    assert not nowhere.saves.exists()


def test_without_a_row_the_dice_choose(nowhere):
    assert nowhere("ruleset try savage cost=2 --dice 11")["rows"] == ["11"]


def test_questions_take_the_given_or_the_assumed_answer(nowhere):
    assert "Hindrance" in nowhere.text("ruleset try savage 2")
    assert "9 damage" in nowhere.text("ruleset try savage 2 --answer catastrophe=explosion --dice 9")


def test_every_bundled_row_can_be_tried(nowhere):
    for ruleset in nowhere("ruleset list")["rulesets"]:
        tables = tomllib.loads(Path(ruleset["path"]).read_text(encoding="utf-8")).get("tables", {})
        for key, table in tables.items():
            for row in table["rows"]:
                assert nowhere(["ruleset", "try", ruleset["id"], f"{key}:{row}"])["rows"][0].endswith(row)


def test_a_table_that_no_cast_reaches(game):
    install(game, TABLES_ONLY)
    assert "Hp 9 → 6" in game("ruleset try mine storm:2 --dice 3")["text"]
    assert game("ruleset try mine --dice 2")["rows"] == ["sky:2"]


def test_a_mage_of_the_campaign_is_left_as_they_were(demo):
    demo("rule spelljammer surcharge=total")
    before = {path: path.read_bytes() for path in demo.saves.rglob("*") if path.is_file()}
    assert "SP 19 → 11" in demo("ruleset try spelljammer 25 cost=2 --mage Ila")["text"]
    assert {path: path.read_bytes() for path in demo.saves.rglob("*") if path.is_file()} == before


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("savag", 'Did you mean "savage"'),
        ("savage 99", 'has no row "99"'),
        ("savage 2 cots=1", 'Did you mean "cost"'),
        ("savage 2 3", "KEY=VALUE"),
        ("savage 2 --answer why=not", "has no question"),
        ("savage 11 --dice 4", "Only 0 of the 1 rolls"),
        ("companion", "has no table"),
        ("savage --mage Ila", "does not play by Savage"),
        ("savage --mage Nobody", "There is no mage"),
    ],
)
def test_refusals(demo, words, message):
    assert message in demo.refused(f"ruleset try {words}")


def test_a_broken_file_is_not_passed_off_as_its_last_good_copy(game):
    install(game, TABLES_ONLY)
    game("add Ann --ruleset mine")
    install(game, TABLES_ONLY.replace('"hp", by', '"hq", by'))
    assert 'There is no stat "hq"' in game.refused("ruleset try mine storm:1")


@pytest.mark.parametrize("row", ["1", "47", "88"])
def test_players_get_the_same_reply_whatever_the_secrets(tmp_path, row):
    secrets = ["afflict Ann senility", "invent Ann Boon sp=+9 hp=+9 --secret", "set Ann sp+=5 hp+=5"]
    secrets.append("add Spy --ruleset companion --hidden")
    replies = []
    for name, lines in (("plain", []), ("secret", secrets)):
        game = Game(tmp_path / name, "new twin", "add Ann --ruleset spelljammer", *lines)
        replies.append(game(f"ruleset try spelljammer {row} --mage Ann --answer nearby=spy --player-view"))
    assert replies[0] == replies[1]


def test_a_whole_fork_keeps_its_credit_and_overwrites_nothing(game):
    original, fork = (
        tomllib.loads(Path(path).read_text(encoding="utf-8"))
        for path in (
            next(each["path"] for each in game("ruleset list")["rulesets"] if each["id"] == "savage"),
            game("ruleset fork savage mine --whole")["path"],
        )
    )
    assert original.pop("bundled_as") == "savage"
    assert fork == original | {"name": "Mine"}
    assert fork["credit"]
    assert game.refused("ruleset fork savage mine").endswith("exists already. Choose another id.")
