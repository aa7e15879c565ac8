"""Conditions, dying and listed spells across conversions, earlier releases, exports and forks."""

import shutil
from pathlib import Path

import pytest

from tests.fights.looks import hp, keeping, said
from tests.safety.test_saves import OLD_SAVES
from tests.support.game import Game, install
from tracker.actions.changes import sheet_import
from tracker.library import ruleset_files
from tracker.store import saves_directory

TABLE = "| d4 | Surge |\n|---|---|\n| 1-2 | Bells ring. |\n| 3-4 | It snows. |\n"
WITHOUT_CONDITIONS = 'format = 3\nextends = "companion"\nname = "Old"\n'


def state(game, name):
    return [key for key, _ in game.effects(name)]


@pytest.mark.parametrize("ruleset", ["savage", "companion", "spelljammer", "mausritter"])
@pytest.mark.parametrize("effect", ["dying", "stable", "dead", "sewer-plague"])
def test_an_effect_that_cannot_run_after_a_conversion_holds_nothing_up(game, ruleset, effect):
    game("add Ila --ruleset fifth", f"afflict Ila {effect}", f"convert Ila --ruleset {ruleset}")
    game("export mage Ila ila.toml", "import mage ila.toml --as Wren")
    assert state(game, "Wren") == [effect]
    assert "could not run" not in game.text(f"end Wren {effect}") + game.text("advance 30d")


def test_death_saves_go_on_in_a_fork(game):
    game("add Ila --ruleset fifth", "do Ila hurt amount=8", "ruleset fork fifth mine", "convert Ila --ruleset mine")
    game("advance 3r --dice 2,2,2")
    assert state(game, "Ila") == ["dead"]


@pytest.mark.parametrize("name", ["Dead", "Dying", "Stable", "Stunned", "Unconscious"])
def test_an_effect_from_before_the_conditions_keeps_its_own_rule(game, name):
    install(game, WITHOUT_CONDITIONS)
    game("add Ila --ruleset mine hp=20", f"invent Ila {name}")
    install(game, WITHOUT_CONDITIONS.replace("companion", "fifth"))
    game("cast Ila Bless", "do Ila hurt amount=5 --dice 20", "do Ila heal amount=2", "advance 1r")
    assert (hp(game, "Ila"), keeping(game, "Ila")) == (17, [("Bless", "Ila")])
    assert state(game, "Ila") == [name.lower(), "spell", "blessed"]
    game("do Ila hurt amount=17")
    assert state(game, "Ila") == [name.lower(), "dying"]


def test_an_effect_that_was_invented_in_2_0_is_no_condition(tmp_path):
    game = Game(shutil.copytree(OLD_SAVES / "2-invented", tmp_path / "saves"))
    game("cast Mira 'Fire Bolt' target=Stranger --answer hit=no", "do Mira heal amount=2")
    assert (hp(game, "Mira"), state(game, "Mira")) == (12, ["dead", "stunned", "dying"])


def test_a_spell_inflicts_its_condition_beside_an_old_effect_of_that_name(game):
    install(game, WITHOUT_CONDITIONS)
    game("add Ila --ruleset mine", "invent Ila Prone", "invent Ila Paralyzed", "add Odo --ruleset fifth level=9")
    install(game, WITHOUT_CONDITIONS.replace("companion", "fifth"))
    game("learn Odo Trip --inflicts prone --for 1h", "cast Odo Trip target=Ila")
    game("cast Odo 'Hold Person' target=Ila --answer resisted=no", "cure Ila lesser-restoration")
    assert state(game, "Ila") == ["prone", "paralyzed", "spell", "prone"]


def test_to_invent_a_condition_gives_it(game):
    game("add Ila --ruleset fifth", "invent Ila Poisoned dex=-2 --for 1h", "invent Ila stunned")
    assert (game.stats("dex"), game.effects()) == (8, [("poisoned", 60), ("stunned", None)])
    assert "stunned" in game.refused("cast Ila Bless").lower()
    game("cure Ila power-word-heal", "invent Ila Stable dex=+1")
    assert (game.stats("dex", "hp"), state(game, "Ila")) == ((11, 8), ["stable"])
    game("invent Ila Dying", "advance 3r --dice 2,2,2")
    assert state(game, "Ila") == ["stable", "dead"]


@pytest.mark.parametrize("view", ["--gm-view", "--player-view"])
def test_a_campaign_is_exported_and_played_on_in_the_middle_of_a_fight(game, tmp_path, view):
    game("add Ila --ruleset fifth class=cleric level=5", "add Bo --ruleset fifth", "add Tam --ruleset fifth hp=30")
    game("learn Ila 'Spirit Guardians'", "encounter start", "cast Ila 'Spirit Guardians'", "do Bo hurt amount=8")
    game("round --dice 3", f"export campaign campaign.json {view}")
    elsewhere = Game(tmp_path / "elsewhere", "import campaign campaign.json")
    assert elsewhere(f"show --all {view}") == game(f"show --all {view}")
    elsewhere("again Ila 'Spirit Guardians' target=Tam --answer resisted=saved --dice 13", "round --dice 1")
    assert (hp(elsewhere, "Tam"), state(elsewhere, "Bo")) == (24, ["dead"])


def test_a_sheet_from_before_a_correction_follows_it_except_in_its_owners_changes(game, tmp_path, monkeypatch):
    game("add Ila --ruleset fifth", "learn Ila Fireball", "learn Ila Fireball --save-with con")
    game("export mage Ila ila.toml")
    bundled = shutil.copytree(ruleset_files.BUNDLED, tmp_path / "bundled")
    part = bundled / "fifth" / "spells" / "level-3.toml"
    part.write_text(part.read_text(encoding="utf-8").replace("d6 fire", "d8 fire"), encoding="utf-8")
    for module in (ruleset_files, saves_directory, sheet_import):
        monkeypatch.setattr(module, "BUNDLED", bundled)
    does = Game(tmp_path / "later", "new later", "import mage ila.toml").mage()["spells"][0]["does"]
    assert (does["harms"][-7:], does["save_with"]) == ("d8 fire", "con")


@pytest.mark.parametrize("host", ["fifth", "house"])
def test_an_imported_surge_table_gets_the_spells_the_classes_and_dying(game, host):
    Path("table.md").write_text(TABLE, encoding="utf-8")
    game("ruleset fork fifth house", f"ruleset import table.md --id mine --into {host}")
    assert len(game("spells mine")["spells"]) == 339
    game("add Ila --ruleset mine class=sorcerer level=5 wild=yes", "add Bo --ruleset mine class=fighter hp=20")
    assert (game.stats("sorcery_points", name="Ila"), game.stats("hit_die", name="Bo")) == (5, 10)
    reply = game("learn Ila Fireball", "cast Ila Fireball target=Bo --answer resisted=no --dice 1,3,25")
    assert "It snows." in said(reply)
    game("advance 1r --dice 20")
    assert (hp(game, "Bo"), state(game, "Bo")) == (1, [])
