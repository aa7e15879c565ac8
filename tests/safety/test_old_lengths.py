"""Lengths and names that version 2.0 stored keep their meaning.

The campaign in formats/2-lengths was made by that version, under a calendar with weeks of 8 days, months of 200 and
years of 400. Its steps, which its journal holds, give lengths that read otherwise today, such as `1d4d` and `1w`.
"""

import shutil
from pathlib import Path

import pytest

from tests.support.game import DAY, HOUR, Game

OLD = Path(__file__).with_name("formats") / "2-lengths"
MISTAKE = 1  # the entry of a note, which every other step follows
TIME_LEFT = {
    "a": 5 * DAY,  # 1d4d
    "b": 7 * DAY,  # a week
    "c": 2 * 365 * DAY,  # 1d4 years, with a 2
    "d": 207 * DAY,  # 1 month and 1w
    "e": 15 * DAY,  # half a month
    "f": 14 * DAY + 6 * HOUR,  # 2w6 hours
    "g": 44 * DAY,  # 2d6w
    "ache": 3 * DAY + 6 * HOUR,  # 3d6h
    "daze": DAY + 6 * HOUR,  # the ruleset's 1d6h
    "drip": None,
    "spell": 2 * DAY + 6,  # 2d6m
}


@pytest.fixture
def old(tmp_path):
    return Game(shutil.copytree(OLD, tmp_path / "saves"))


def test_a_retraction_plays_old_steps_with_their_old_lengths(old):
    before = old("show")
    assert old(f"retract {MISTAKE}", "show") == before
    assert before["clock"] == {"day": 1 + 7 + 7 + 1, "time": "14:00"}  # 1w, 1d2 weeks with a 1, and 1d6h
    assert dict(old.effects("Ila")) == TIME_LEFT
    assert old.world() == [("well", 365 * DAY), ("pit", DAY + 12 * HOUR)]
    repeats = {each["text"]: (each["every"], each["period"]) for each in before["reminders"]}
    assert repeats == {"Rent": (7 * DAY, None), "Market": (8 * DAY, "week"), "Tide": (DAY + 6 * HOUR, None)}


@pytest.mark.parametrize("has_its_file", [True, False])
def test_a_ruleset_and_its_copy_keep_their_sums(old, has_its_file):
    if not has_its_file:
        shutil.rmtree(old.saves / "_rulesets")
    old("add Oren --ruleset sums mp=0/10", "afflict Oren daze", "afflict Oren spin --dice 3")
    old("learn Oren Bolt", "cast Oren Bolt --row 1", "cast Oren Bolt --row 2", "world add fog")
    assert old.effects("Oren") == [("daze", DAY + 6 * HOUR), ("spin", 3 * HOUR), ("limp", 44 * DAY)]
    assert old.world()[2:] == [("fog", 5 * DAY), ("fog", 3 * HOUR)]
    old("advance 29h")
    assert old.stats("mp", name="Oren") == 0
    old("advance 1h")
    assert old.stats("mp", name="Oren") == 1


@pytest.mark.parametrize("undone", [0, 20])
def test_a_running_effects_own_rule_keeps_its_sums(old, undone):
    if undone:
        old(f"undo {undone}", f"redo {undone}")
    old("advance 30h")
    assert old.effects("Ila")[-1] == ("ache", 2 * DAY + 6)
    assert old.effects("Wren") == [("ache", 3 * DAY + 6)]
    drips = [event["day"] for event in old("advance 10d")["events"] if "Drip" in event["text"]]
    assert drips == [16 + 1 + 5, 16 + 1 + 10]


def test_a_spell_keeps_its_subtraction(old):
    old("cast Ila Wall")
    assert old.effects("Ila")[-1] == ("spell", 3 * DAY)


def test_a_sheet_keeps_its_sums_unless_it_says_that_it_is_new(old):
    sheet = old.saves / "hand-written.toml"
    old(["import", "mage", sheet, "--as", "Tam"], "cast Tam Ward")
    assert old.effects("Tam") == [("daze", DAY + 6 * HOUR), ("spell", 5 * DAY)]
    sheet.write_text(sheet.read_text().replace("format = 2", "format = 3"))
    assert '"1d 6h" to add' in old.refused(["import", "mage", sheet, "--as", "Juno"])


def test_names_that_cannot_be_seen_or_told_apart_can_still_be_named(old):
    twin, blank = "Ila\u200b", "\u200b"
    old("learn Ila Zap --harms 1", ["cast", "Ila", "Zap", f"target={twin},{blank}"])
    old(["rename", twin, "Twin"], ["rename", blank, "Blank"], ["learn", "Ila", "Ward\u200b", "--as", "Shield"])
    assert [old.stats("hp", name=name) for name in ("Twin", "Blank")] == [7 - 1, 8 - 1]
    assert [spell["name"] for spell in old.mage("Ila")["spells"]] == ["Ward", "Wall", "Shield", "Zap"]
