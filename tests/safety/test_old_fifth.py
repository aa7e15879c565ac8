"""A fifth-edition mage of version 2.0 keeps every number.

The campaign in formats/2-fifth was made by that version, and shown.json is its reply to `show`. Tam, whose sheet is
there too, has counters whose names are now those of stats.
"""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.game import Game

OLD = Path(__file__).with_name("formats") / "2-fifth"
MISTAKE = 1  # the entry of a note, which every other step follows
SHOWN = json.loads((OLD / "shown.json").read_text())["mages"]


@pytest.fixture
def old(tmp_path):
    return Game(shutil.copytree(OLD, tmp_path / "saves"))


def assert_as_it_was(game):
    for then in SHOWN:
        now = game.mage(then["name"])
        assert {key: now["stats"][key]["value"] for key in then["stats"]} == {
            key: stat["value"] for key, stat in then["stats"].items()
        }
        maxima = {key: stat["max"] for key, stat in then["stats"].items() if stat.get("max") is not None}
        assert {key: now["stats"][key]["max"] for key in maxima} == maxima
        assert [effect["id"] for effect in now["effects"]] == [effect["id"] for effect in then["effects"]]
        assert now["stats"]["class"]["value"] == "mage"


@pytest.mark.parametrize("lines", [[], [f"retract {MISTAKE}"], ["undo 10", "redo 10"], ["set Tam str=10"]])
def test_every_number_is_kept(old, lines):
    old(*lines)
    assert_as_it_was(old)


def test_a_sheet_carries_every_number(old, tmp_path):
    for name in ("Mira", "Tam"):
        stats = old.mage(name)["stats"]
        old(f"export mage {name} {tmp_path / name}.toml", f"remove {name}", f"import mage {tmp_path / name}.toml")
        assert old.mage(name)["stats"] == stats


def test_an_old_sheets_counters_become_the_stats_of_their_names(game):
    game(["import", "mage", OLD / "tam.toml"])
    assert game.stats("ac", "sorcery_points", "temp_hp", "hit_die", "con_save", "slots1") == (17, 3, 4, 8, 4, 1)


def test_counters_with_the_names_of_new_stats_stay_in_sight(old):
    sheet = old.text("show Tam")
    assert "AC 17" in sheet
    assert "Sorcery points 3/3" in sheet
    assert "Temp HP 4" in sheet


def test_an_old_mage_takes_a_class_and_plays_on(old):
    old("set Mira class=warlock hit_die=")
    assert old.stats("slots1", "pact_slots", "hit_die", "ability", name="Mira") == (0, 2, 8, "cha")
    old("cast Mira Bolt --dice 2,14")
    assert old.stats("pact_slots", "hp", "hit_dice", name="Mira") == (1, 28, 4)
