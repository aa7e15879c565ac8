"""Sheets of formats 1 and 2 open whole. Those under sheets/ were written by those releases, as was `shown.json`."""

import json
import tomllib
from pathlib import Path

import pytest

from tests.safety.test_saves import assert_contains
from tests.support.game import DAY, HOUR

SHEETS = Path(__file__).with_name("sheets")


@pytest.fixture(params=["1", "2"])
def folder(request, game):
    game("note First", ["import", "mage", SHEETS / request.param / "wren.toml"])
    return SHEETS / request.param


def test_the_mage_is_as_that_release_showed_her(game, folder):
    assert_contains(game.mage(), json.loads((folder / "shown.json").read_text(encoding="utf-8")))


@pytest.mark.usefixtures("folder")
def test_a_running_effect_goes_on_by_the_rule_that_it_carries(game):
    """Waning takes a point every 30 hours, and had run for 31. Her Wits are 15, and the fog takes 2."""
    game("advance 3539m --no-rest", "retract 1")
    assert game.stats("wits") == 15 - 2 - 2
    game("advance 1m --no-rest")
    assert game.stats("wits") == 15 - 2 - 3


@pytest.mark.usefixtures("folder")
def test_a_length_in_its_ruleset_keeps_its_meaning(game):
    game("afflict Wren hoarse")
    assert dict(game.effects())["hoarse"] == 2 * DAY + 6 * HOUR


def test_a_1d6h_that_was_written_in_by_hand_is_still_a_day_and_six_hours(game):
    sheet = (SHEETS / "2/wren.toml").read_text(encoding="utf-8")
    Path("wren.toml").write_text(sheet.replace("1 day 6 hours", "1d6h").replace("7d 17h", "7d17h"), encoding="utf-8")
    game("import mage wren.toml")
    assert dict(game.effects())["waning"] == 7 * DAY + 17 * HOUR
    game("end Wren Ward", "cast Wren Ward --dice 15")
    assert dict(game.effects())["spell"] == DAY + 6 * HOUR


@pytest.mark.usefixtures("folder")
def test_it_is_written_again_in_todays_format(game):
    game("export mage Wren wren.toml", "import mage wren.toml --as Twin")
    assert tomllib.loads(Path("wren.toml").read_text(encoding="utf-8"))["format"] == 3
    assert (game.effects("Twin"), game.mage("Twin")["ruleset"]) == (game.effects("Wren"), "hedge")


def test_in_a_sheet_of_today_1d6h_is_refused(game):
    Path("ila.toml").write_text('format = 3\nname = "Ila"\nruleset = "savage"\nspells.Ward.does.lasts = "1d6h"\n')
    assert "1d6 hours" in game.refused("import mage ila.toml")


def test_an_import_of_format_2_is_played_again_by_the_rules_that_it_got_then(game):
    """That release gave the sheet the importer's own `hedge`, which differs from the one in the sheet."""
    shown = game(["import", "campaign", SHEETS / "2/imported.json"], "show")
    assert game("retract 1", "show")["mages"] == shown["mages"]
