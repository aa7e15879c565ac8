"""A ruleset of format 1 or 2 keeps its meaning.

The files under formats/ are the bundled rulesets of releases 1.0 and 2.0, and never change. Each `played.jsonl` has
commands with what that release made of them, and each file in `copies` is as 2.0 kept it in a campaign.
"""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.game import Game, install
from tests.support.rule_texts import loaded
from tracker.library import load, ruleset_files, stored

FORMATS = Path(__file__).with_name("formats")
FILES = sorted(FORMATS.glob("*/*.toml"))
OLD_SAVES = Path(__file__).parents[1] / "safety" / "formats"


def upshot(game, line):
    reply, mage = game(line), game.mage("A")
    return {
        "outcome": reply.get("outcome"),
        "rows": reply.get("rows", []),
        "rolls": [f"{roll['dice']}={roll['total']}" for roll in reply.get("rolls", [])],
        "stats": " ".join(str(stat["value"]) for stat in mage["stats"].values()),
        "effects": [f"{effect['id']} {effect['minutes_left']}" for effect in mage["effects"]],
    }


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_released_ruleset_plays_as_it_did(game, path):
    assert "warnings" not in game(["ruleset", "check", install(game, path.read_text(encoding="utf-8"))])
    played = [json.loads(line) for line in path.with_name("played.jsonl").read_text(encoding="utf-8").splitlines()]
    steps = [(line, then) for ruleset, line, then in played if ruleset == path.stem]
    assert len(steps) > 3
    for line, then in steps:
        assert upshot(game, line) == then, line


@pytest.mark.parametrize("name", ["dungeon-world", "mausritter", "starter"])
def test_an_old_copy_and_its_old_file_come_to_the_same_rules(name):
    copy = stored.decoded((FORMATS / "2" / "copies" / f"{name}.json").read_bytes())
    file = next(FORMATS.glob(f"2/**/{name}.toml"))
    assert copy == loaded(file.read_text(encoding="utf-8"), name).rules


def test_a_copy_that_format_2_packed_comes_to_the_rules_of_its_file():
    packed = (OLD_SAVES / "2" / "demo" / "rulesets" / "46927ac9a479680f.json").read_bytes()
    assert json.loads(packed)["rows"]
    file = OLD_SAVES / "2" / "_rulesets" / "long.toml"
    assert stored.decoded(packed) == loaded(file.read_text(encoding="utf-8"), "long").rules


FLAT = """format = 1
name = "Flat"
stats.luck = { default = 0, min = -999 }
stats.motto = { text = true, default = "d66" }
formulas.two = "2"
effects.hex = { values.size.default = "d66", lasts = "d66 minutes", stats = { luck = "-size" } }
tables.t = { dice = "D66", rows.1-66 = { rolls = { text = "d66" }, text = "A d66 gave {text} and {d66}; {'d66'}." } }
casting.steps = [
  { let = { n = "2xd66 + (two) d66" }, faces = false },
  { if = "d66 == 7", change = "luck", by = "d66!" },
  { effect = "hex" },
  { table = "t" },
]
"""


def test_d66_stays_one_die_wherever_format_1_rolls_it_and_stays_text_elsewhere(game):
    install(game, FLAT)
    game("add A --ruleset mine", "learn A Zap")
    cast = game("cast A Zap --dice 7,9,7,8,9,10,17,18,19")
    assert [roll["dice"] for roll in cast["rolls"]] == ["1d66", "2d66", "1d66", "1d66!", *["1d66"] * 5]
    assert "A d66 gave 18 and 19; d66." in " ".join(cast["text"])
    assert (game.stats("luck", "motto"), game.effects()) == ((-1, "d66"), [("hex", 10)])


def test_a_format_1_copy_keeps_its_flat_d66_when_its_file_is_gone():
    copy = {"format": 1, "name": "Flat", "casting": {"steps": [{"roll": "d66"}]}}
    assert stored.decoded(json.dumps(copy).encode()).casting.steps == ({"roll": "1d66"},)


def test_names_and_braces_that_a_later_format_took_stay_the_files_own(game):
    rules = """format = 1
        name = "Own"
        stats.sustaining = { default = 4 }
        effects."hex{1}" = {}
        casting.steps = [{ change = "sustaining", by = "sustaining" }, { effect = "hex{1}" }]
    """
    install(game, rules)
    game("add A --ruleset mine", "learn A Zap", "cast A Zap")
    assert (game.stats("sustaining"), game.effects()) == (8, [("hex{1}", None)])


@pytest.mark.parametrize("version", [1, 2])
def test_a_problem_in_an_old_file_names_its_line(game, version):
    text = FLAT.replace("format = 1", f"format = {version}").replace(", faces = false", "").replace('"d66!"', '"wots"')
    assert "line 10, casting.steps[2].by: There is no value" in game.refused(["ruleset", "check", install(game, text)])


@pytest.mark.parametrize("version", ["0", "4", "true", "2.0", '"2"', "[2]"])
def test_a_format_that_there_is_not_is_refused(game, version):
    assert "line 1, format" in game.refused(["ruleset", "check", install(game, f"format = {version}\nname = 'M'")])


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("line", ["effects = 3", "actions.a = 3", "casting.steps = [[1]]", "stats.a.default = [66]"])
def test_an_old_file_of_the_wrong_shape_is_refused_by_its_line(game, version, line):
    path = install(game, f"format = {version}\nname = 'M'\n{line}")
    assert "line 3" in game.refused(["ruleset", "check", path])


# What a bundled ruleset is known by


def test_each_bundled_ruleset_is_known_by_its_id_in_every_release():
    library = ruleset_files.Library(ruleset_files.BUNDLED)
    for path in (*FILES, *library.paths().values()):
        assert load.from_layers(library.layers(path)).rules.bundled_as == path.stem


@pytest.mark.parametrize("save", ["new", "1", "2"])
def test_a_campaign_follows_a_bundled_ruleset_whose_name_and_credit_change(tmp_path, monkeypatch, save):
    if save == "new":
        game = Game(tmp_path / "saves", "demo")
    else:
        game = Game(shutil.copytree(OLD_SAVES / save, tmp_path / "saves"))
    bundled = shutil.copytree(ruleset_files.BUNDLED, tmp_path / "bundled")
    text = (bundled / "savage.toml").read_text(encoding="utf-8")
    text = text.replace('name = "Savage"', 'name = "Fierce"').replace("Pinnacle's", "Someone's")
    (bundled / "savage.toml").write_text(text, encoding="utf-8")
    monkeypatch.setattr(ruleset_files, "BUNDLED", bundled)
    assert "Tam (Fierce)" in game.text("show Tam")


def test_a_fork_is_not_the_bundled_ruleset(game):
    game("ruleset fork savage mine --whole")
    text = (game.saves / "_rulesets" / "mine.toml").read_text(encoding="utf-8")
    assert (loaded(text, "mine").rules.bundled_as, "Pinnacle" in text) == ("", True)


@pytest.mark.parametrize(("version", "step"), [(1, '{ say = "{unset}" }'), (2, '{ say = "{tier}" }')])
def test_a_fork_of_a_campaigns_old_copy_is_excused_as_its_file_was(game, version, step):
    rules = f'format = {version}\nname = "M"\nspell.tier = {{}}\ncasting.steps = [{{ let = {{ unset = 1 }} }}]\n'
    path = install(game, f"{rules}sleep.steps = [{step}]")
    game("add A --ruleset mine")
    path.unlink()
    game("ruleset fork mine again", "add B --ruleset again")
    assert "format = 3" in path.with_name("again.toml").read_text(encoding="utf-8").splitlines()
    assert "sleep.steps[1].say" in game("ruleset check again")["warnings"][0]
