"""An import plays by the rules that it carries, whatever this machine has under their id."""

import tomllib
from pathlib import Path

import pytest

from tests.support.game import Game, install
from tracker.actions.campaigns.session import SavesDirectory, open_campaign
from tracker.actions.changes.converting import Convert
from tracker.actions.changes.together import as_one_step
from tracker.actions.perform import perform
from tracker.library.ruleset_files import BUNDLED, Library

THEIRS = """
format = 3
name = "Mine"
stats.mana = { pool = true, default = 20 }
stats.hp = { pool = true, default = 30 }
stats.fury = { default = 11 }
house_rules.toll = { default = 0 }
cast.slow = { default = 0 }
casting.steps = [
  { change = "mana", by = "-2 - toll" },
  { if = "slow", then = [{ world = "waiting-spell", holds_spell = true }, { end = "failure" }] },
]
world.waiting-spell = { lasts = "1 hour" }
actions.hurt = { fields.amount = {}, steps = [{ change = "hp", by = "-amount" }] }
"""
YOURS = THEIRS.replace("-2 - toll", "-7").replace("-amount", "-1")


@pytest.fixture
def theirs(game):
    install(game, THEIRS)
    game("note First", "add Ila --ruleset MINE", "rule mine toll=1", "learn Ila Bolt --harms 5")
    game("export mage Ila ila.toml", "export campaign all.json")
    return game


@pytest.fixture
def yours(tmp_path):
    game = Game(tmp_path / "yours", "new home")
    install(game, YOURS)
    return game


def cost(game, name="Ila"):
    before = game.stats("mana", name=name)
    game(f"cast {name} Bolt")
    return before - game.stats("mana", name=name)


@pytest.mark.usefixtures("theirs")
def test_a_sheet_keeps_its_rules_under_a_free_id_and_says_so(yours):
    yours("add Own --ruleset mine", "learn Own Bolt")
    assert "mine differs from yours, so it keeps its own rules, under the id mine-2" in yours.text(
        "import mage ila.toml"
    )
    yours("import mage ila.toml --as Twin")
    assert [mage["ruleset"] for mage in yours("show")["mages"]] == ["mine", "mine-2", "mine-2"]
    assert (cost(yours), cost(yours, "Own")) == (2, 7)


@pytest.mark.usefixtures("theirs")
def test_a_sheets_import_is_played_again_by_the_rules_that_it_found(yours):
    yours("note First", "import mage ila.toml", "cast Ila Bolt")
    install(yours, THEIRS)
    yours("retract 1")
    assert (yours.mage()["ruleset"], yours.stats("mana")) == ("mine-2", 18)


def test_a_sheet_whose_rules_you_have_follows_your_file(theirs):
    assert "differs" not in theirs.text("import mage ila.toml --as Twin")
    install(theirs, YOURS)
    assert (theirs.mage("Twin")["ruleset"], cost(theirs, "Twin")) == ("mine", 7)


def test_a_sheet_of_a_bundled_ruleset_does_not_play_by_your_file_of_that_id(game, yours):
    game("add Tam --ruleset savage", "export mage Tam tam.toml")
    install(yours, YOURS, "savage")
    yours("import mage tam.toml")
    assert (yours.mage()["ruleset"], yours.stats("pp")) == ("savage-2", 10)


def test_a_campaign_keeps_its_rules_its_house_rules_and_its_past(theirs, yours):
    theirs("add Tam --ruleset savage", "convert Tam --ruleset mine", "import mage ila.toml --as Twin")
    theirs("cast Ila Bolt slow=1 target=Tam", "rule mine toll=2", "undo", "export campaign all.json --force")
    reply = yours("import campaign all.json")
    assert "under the id mine-2" in " ".join(reply["text"])
    yours("redo", "retract 1", "advance 1h")
    assert {mage["ruleset"] for mage in yours("show")["mages"]} == {"mine-2"}
    assert (yours.stats("mana"), yours.stats("hp", name="Tam"), cost(yours, "Twin")) == (17, 25, 4)
    shown = yours("show")
    assert yours("undo 12", "show")["mages"] == []
    assert yours("redo 12", "show") == shown


def test_a_conversion_of_several_mages_is_played_again_under_the_new_id(theirs, yours):
    theirs("add Tam --ruleset savage", "add Grom --ruleset companion")
    session = open_campaign(SavesDirectory(theirs.saves), "test")
    perform(session, as_one_step([Convert(mage=name, ruleset="mine") for name in ("Tam", "Grom")]))
    theirs("export campaign all.json --force")
    shown = yours("import campaign all.json", "retract 1", "show")
    assert [mage["ruleset"] for mage in shown["mages"]] == ["mine-2"] * 3


def test_a_deleted_file_of_a_bundled_id_is_forked_from_the_campaigns_copy(game):
    path = install(game, THEIRS, "companion")
    game("add Ila --ruleset companion", "learn Ila Bolt")
    path.unlink()
    game("ruleset fork companion again", "convert Ila --ruleset again")
    assert cost(game) == 2


def test_a_delayed_spell_lands_by_its_own_rules(theirs, yours):
    theirs("add Tam --ruleset mine", "learn Ila Toll --harms fury", "cast Ila Toll slow=1 target=Tam")
    theirs("remove Ila", "export campaign all.json --force")
    yours("import campaign all.json", "advance 1h")
    assert yours.stats("hp") == 30 - 11


@pytest.mark.usefixtures("theirs")
def test_a_free_id_is_not_one_of_your_files(yours):
    install(yours, YOURS, "mine-2")
    yours("import campaign all.json")
    assert (yours.mage()["ruleset"], cost(yours)) == ("mine-3", 3)


def test_a_campaign_whose_rules_you_have_follows_your_file(theirs):
    assert theirs("import campaign all.json --as Copy")["text"] == ["Imported the campaign Copy."]
    install(theirs, YOURS)
    assert (theirs.mage()["ruleset"], cost(theirs)) == ("mine", 7)


@pytest.mark.parametrize("what", ["mage Tam", "campaign"])
def test_a_changed_copy_of_a_bundled_ruleset_is_not_taken_for_it(game, yours, what):
    text = (BUNDLED / "companion.toml").read_text(encoding="utf-8")
    install(game, text.replace("[stats]", "[stats]\nluck = { default = 4 }"), "companion")
    game("add Tam --ruleset companion", f"export {what} file")
    yours(f"import {what.split()[0]} file")
    assert (yours.mage()["ruleset"], yours.stats("luck")) == ("companion-2", 4)


@pytest.mark.usefixtures("theirs")
@pytest.mark.parametrize(("line", "price"), [("import mage ila.toml", 2), ("import campaign all.json", 3)])
def test_a_file_that_appears_later_does_not_displace_imported_rules(tmp_path, line, price):
    far = Game(tmp_path / "far", "new far", line)
    install(far, YOURS)
    assert "differs from the mine that was imported" in far.text("show")
    assert cost(far) == price
    far("ruleset fork mine ours", "convert Ila --ruleset ours")
    assert cost(far) == 7


def test_the_advice_for_a_deleted_file_brings_it_back(theirs):
    path = theirs.saves / "_rulesets/mine.toml"
    path.unlink()
    assert "miscast ruleset fork mine mine" in theirs.text("show")
    theirs("ruleset fork mine mine")
    assert ("gone" in theirs.text("show"), cost(theirs)) == (False, 3)
    install(theirs, path.read_text(encoding="utf-8").replace("-2 - toll", "-7"))
    assert cost(theirs) == 7


@pytest.mark.usefixtures("theirs")
def test_imported_rules_can_be_written_out_and_edited(tmp_path):
    far = Game(tmp_path / "far", "import campaign all.json")
    path = Path(far("ruleset fork mine mine")["path"])
    install(far, path.read_text(encoding="utf-8").replace("-2 - toll", "-7"))
    assert cost(far) == 7


@pytest.mark.parametrize("source", sorted(Library(BUNDLED).paths().values()), ids=lambda path: path.stem)
def test_a_fork_of_a_campaigns_copy_has_the_same_rules(game, source):
    path = Path(game(f"ruleset fork {source.stem} mine")["path"])
    assert "bundled_as" not in tomllib.loads(path.read_text(encoding="utf-8"))
    rules = game("add Ila --ruleset mine", "export mage Ila")["document"]
    path.unlink()
    game("ruleset fork mine mine")
    assert game("export mage Ila")["document"] == rules
    assert game("ruleset fork mine other", "ruleset check other")["name"] == "Other"


def test_a_sheets_effect_remembers_the_fields_of_its_cast(game):
    """Its focus needs 10 + tier each round, which is 15 for this spell and 11 by default."""
    text = (Path(__file__).parents[1] / "rules/slips/spell-field.toml").read_text(encoding="utf-8")
    install(game, text.partition("[actions")[0])
    game("add A --ruleset mine", "learn A Web tier=5", "cast A Web --dice 20", "export mage A a.toml")
    game("new other", "import mage a.toml", "round --dice 14")
    assert game.effects() == []
