"""What users already have wins over a name that Miscast has since taken up."""

import pytest

from tests.fights.looks import hp
from tests.support.game import Game, install

FAMILIAR = 'format = 1\nname = "Familiar"\n[stats]\nwhiskers = { default = 6 }\n[casting]\nsteps = []\n'
DUELLIST = """format = 2
name = "Duellist"
[cast]
target = { default = 10 }
[questions]
resisted = { choices = ["barely", "wholly"] }
aspect = { choices = ["sun", "moon"] }
[casting]
steps = [
  { ask = "resisted" },
  { ask = "aspect" },
  { say = "Against {target}, {resisted} resisted under the {aspect}." },
  { lands = "targets", scale = "double" },
]
"""


@pytest.fixture
def own_file(game):
    path = install(game, FAMILIAR, "companion")
    game("add Cat --ruleset companion")
    return path


def stats(game):
    return {mage["name"]: list(mage["stats"]) for mage in game("show")["mages"]}


@pytest.mark.usefixtures("own_file")
def test_a_users_companion_ruleset_is_used_in_place_of_the_bundled_one(game):
    assert (stats(game), game("ruleset check companion")["name"]) == ({"Cat": ["whiskers"]}, "Familiar")


def test_a_campaign_keeps_its_own_companion_when_the_file_is_gone(game, own_file):
    own_file.unlink()
    game("set Cat whiskers=5", "add Owl --ruleset companion")
    assert stats(game) == {"Cat": ["whiskers"], "Owl": ["whiskers"]}
    game("new other", "add Grom --ruleset companion")
    assert stats(game) == {"Grom": ["hp", "wounds", "hp_per_night"]}


@pytest.mark.usefixtures("own_file")
@pytest.mark.parametrize("what", ["mage Cat", "campaign"])
def test_an_export_brings_its_own_companion_along(game, what, tmp_path):
    game(f"export {what} file")
    far = Game(tmp_path / "elsewhere", "new far", f"import {what.split()[0]} file", "set Cat whiskers=5")
    assert stats(far) == {"Cat": ["whiskers"]}


@pytest.mark.usefixtures("own_file")
def test_a_sheets_own_companion_lives_beside_the_bundled_one(game, tmp_path):
    game("export mage Cat cat.toml")
    far = Game(tmp_path / "elsewhere", "new far", "add Grom --ruleset companion")
    far("import mage cat.toml", "import mage cat.toml --as Owl")
    assert stats(far) == {"Grom": ["hp", "wounds", "hp_per_night"], "Cat": ["whiskers"], "Owl": ["whiskers"]}


def test_a_ruleset_keeps_its_own_target_resisted_and_aspect(game):
    install(game, DUELLIST)
    game("add Ann --ruleset mine", "add Grom --ruleset companion hp=30", "learn Ann Jab --harms 7 --save")
    line = "cast Ann Jab target=15 spell_target=Grom"
    for key, answer in {
        "resisted": "barely",
        "aspect": "moon",
        "spell_aspect": "amount",
        "spell_resisted": "half",
    }.items():
        assert game.fails(line, 3)["needs"] == key
        line += f" --answer {key}={answer}"
    reply = game(line)
    assert "Against 15, barely resisted under the moon." in reply["text"]
    assert (reply["landed"], hp(game, "Grom")) == (["Grom"], 23)
    assert "whole number" in game.refused("cast Ann Jab target=Grom")
