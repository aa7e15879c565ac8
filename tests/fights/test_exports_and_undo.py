"""Spell details, sides and running spells survive an export, an undo and a redo."""

import pytest

from tests.fights.looks import hp, keeping, running
from tests.support.game import Game
from tests.support.short_cuts import played_once


@pytest.fixture
@played_once
def fight(game):
    game(
        "add Ila --ruleset spelljammer",
        "add Oren --ruleset puissance",
        "add Grom --ruleset companion hp=30 --side npc",
        "add Tam --ruleset savage --side foe",
        "learn Ila Ward --text Shimmers --for '(4 + rank) rounds' --gives dex=2 --gives str=-1 --upkeep 2",
        "learn Ila Purge --harms '2d6 + rank' --heals 1 --cures heal --save",
        "learn Oren Spark --harms '1d6 + spent'",
        "learn Tam Armor --for held --gives toughness=2",
        "world add Well",
        "encounter start",
        "cast Ila Ward target=Ila,Grom,Innkeeper --dice 10",
        "cast Oren Spark target=Grom spent=3 --row 11 --dice 1",
        "round 2",
        "cast Tam Armor --dice 4,1",
    )
    return game


@pytest.fixture
def elsewhere(tmp_path):
    return Game(tmp_path / "elsewhere", "new far", "date day 15 23:10", "round 7")


def test_a_sheet_carries_what_its_spells_do(fight, elsewhere):
    fight("afflict Ila migraines", "export mage Ila ila.toml")
    elsewhere("import mage ila.toml")
    assert elsewhere.mage()["spells"] == fight.mage("Ila")["spells"]
    assert elsewhere.fails("cast Ila Purge target=Ila --dice 10,7", 3)["needs"] == "resisted"
    elsewhere("cast Ila Purge target=Ila --dice 10,7 --answer resisted=no")
    assert (hp(elsewhere, "Ila"), "migraines" in dict(elsewhere.effects())) == (13, False)


def test_a_sheet_carries_the_side_and_a_held_spell(fight, elsewhere):
    fight("export mage Tam tam.toml")
    elsewhere("import mage tam.toml")
    assert elsewhere.mage() == fight.mage("Tam")
    assert (elsewhere.mage()["side"], elsewhere.stats("toughness")) == ("foe", 7)


def test_a_sheet_carries_a_running_spell_with_its_rounds_and_its_upkeep(fight, elsewhere):
    fight("end Grom Ward", "export mage Ila ila.toml")
    elsewhere("import mage ila.toml --as Wren")
    assert keeping(elsewhere, "Wren") == [("Ward", "Wren"), ("Ward", "Innkeeper")]
    assert elsewhere.stats("dex", "str") == (17, 14)
    elsewhere("renew Wren Ward")
    assert running(elsewhere, "Wren") == [("Ward", 8)]


def test_a_sheet_carries_a_spell_whose_caster_stays_behind(fight, elsewhere):
    fight("export mage Grom grom.toml")
    elsewhere("import mage grom.toml", "round 2")
    assert running(elsewhere, "Grom") == [("Ward", 1)]
    elsewhere("round")
    assert running(elsewhere, "Grom") == []


def test_a_campaign_moves_in_the_middle_of_a_fight(fight, tmp_path):
    fight("export campaign all.json")
    far = Game(tmp_path / "far", "import campaign all.json")
    assert far("show") == fight("show")
    for line in ("benny Tam --dice 9,1", "renew Grom Ward", "round 3", "advance 1h --dice 4"):
        assert far(line, "show") == fight(line, "show"), line
    assert hp(far, "Grom") == 23


def test_the_players_export_of_a_fight_opens_as_they_knew_it(fight, tmp_path):
    fight("export campaign all.json --player-view")
    far = Game(tmp_path / "far", "import campaign all.json")
    assert far("show --player-view") == fight("show --player-view")


@pytest.mark.parametrize(
    "line",
    [
        "round 3",
        "advance 1h",
        "do Tam hurt amount=12",
        "learn Ila Purge --harms 3 --no-save",
        "cast Ila Ward target=Grom,Oren --dice 10",
        "cast Ila Purge target=Grom,Tam --dice 10,9 --answer resisted=no",
        "cast Tam Armor --row 11 --answer defile=no",
        "renew Grom Ward",
        "end Ila Ward",
        "remove Ila",
        "side away Ila Grom",
        "copy Tam 3",
        "benny Tam --dice 1,1,11 --answer defile=no",
        "retract 9",
        "world edit Well --name Spring --for 2r",
        "encounter end --retire-foes",
    ],
)
def test_undo_and_redo_restore_the_state_exactly(fight, line):
    before = fight("show --all")
    after = fight(line, "show --all")
    assert after != before
    assert fight("undo", "show --all") == before
    assert fight("redo", "show --all") == after
