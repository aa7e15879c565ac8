"""The spells that a ruleset lists."""

import pytest

from tests.support.game import Game, install
from tests.support.hedge_list import HEDGE, correct, hedge_game
from tests.support.seats import Seat

DART = {"text": "A spark flies at one foe.", "harms": "2d6 + tier"}
HOTTER = ('harms = "2d6 + tier"', 'harms = "3d6 + tier"')
HIGHER = ("tier = 2 }", "tier = 3 }")


@pytest.fixture
def game(tmp_path):
    return hedge_game(tmp_path / "saves")


def spell(game, name="Ila"):
    return game.mage(name)["spells"][-1]


def names(reply):
    return [each["name"] for each in reply["spells"]]


def test_the_list_needs_no_campaign_and_is_shaped_like_a_mages_spells(game, tmp_path):
    bare = Game(tmp_path / "bare")
    install(bare, HEDGE, "hedge")
    assert names(bare("spells hedge")) == ["Crone's Eye", "Ember Dart", "Ember Cloak"]
    game("learn Ila 'ember cloak'")
    assert bare("spells hedge cloak")["spells"] == [spell(game)]
    line = "Sparks circle the caster. Left to the table: Its light is the table's."
    assert spell(game)["does"] == {"text": line, "for": "20 minutes", "gives": {"wit": "2"}}


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("EMBER", ["Ember Dart", "Ember Cloak"]),
        ("ember witch", ["Ember Cloak"]),
        ("tier 2", ["Ember Dart"]),
        ("quiet", ["Ember Cloak"]),
        ("crone’s", ["Crone's Eye"]),
        ("stare", ["Crone's Eye"]),
        ("frost", []),
    ],
)
def test_words_find_spells(game, words, found):
    assert names(game(f"spells hedge {words}")) == found


def test_an_empty_list_says_why(game):
    assert 'Did you mean "Ember Dart"?' in game.text("spells hedge embre dart")
    assert "lists no spells" in game.text("spells savage")


def test_a_listed_name_starts_from_the_list(game):
    game("learn Ila 'ember dart' quiet=yes")
    assert (spell(game)["name"], spell(game)["does"]) == ("Ember Dart", DART)
    assert spell(game)["fields"] == {"tier": 2, "quiet": "yes", "uses": 0}
    game("cast Ila 'Ember Dart' target=Juno --dice 7")
    assert game.stats("hp", name="Juno") == 30 - 7 - 2


def test_an_apostrophe_may_be_left_out(game):
    game("learn Ila 'crones eye'", "learn Ila 'crones eye' quiet=yes")
    assert names(game.mage("Ila")) == ["Crone's Eye"]
    game("learn Ila 'crones eye' --harms 5", "cast Ila 'crones eye' target=Juno")
    assert game.stats("hp", name="Juno") == 30 - 5


@pytest.mark.parametrize(("given", "does"), [("tier=2", None), ("--harms 1d4", {"harms": "1d4"}), ("--no-save", None)])
def test_with_its_level_or_what_it_does_it_is_the_users_own(game, given, does):
    game(f"learn Ila 'Ember Dart' {given}")
    correct(game, HOTTER)
    assert spell(game).get("does") == does


def test_from_starts_from_any_listed_spell(game):
    game("learn Ila Cinder --from 'ember dart' tier=1 --save")
    assert (spell(game)["name"], spell(game)["fields"]["tier"]) == ("Cinder", 1)
    assert spell(game)["does"] == DART | {"save": True}
    assert 'Did you mean "Ember Dart"?' in game.refused("learn Ila Ash --from 'Ember Dirt'")


def test_from_brings_a_spell_of_ones_own_onto_the_list(game):
    game("learn Ila 'Ember Dart' --heals 1", "learn Ila 'Ember Dart' --from 'Ember Dart'")
    assert spell(game)["does"] == DART


def test_a_correction_reaches_all_but_what_the_owner_changed(game):
    game("learn Ila 'Ember Dart'", "cast Ila 'Ember Dart' target=Wolf --dice 2")
    game("learn Juno 'Ember Dart'", "learn Juno 'Ember Dart' --harms 1d4 --as Spark")
    correct(game, HOTTER, HIGHER)
    assert (spell(game)["does"]["harms"], spell(game)["fields"]) == (
        "3d6 + tier",
        {"tier": 3, "quiet": "no", "uses": 1},
    )
    assert (spell(game, "Juno")["does"]["harms"], spell(game, "Juno")["fields"]["tier"]) == ("1d4", 3)
    assert game.mage("Ila", "--player-view")["spells"][0]["does"]["harms"] == "3d6 + tier"
    game("cast Ila 'Ember Dart' target=Juno --dice 18")
    assert game.stats("hp", name="Juno") == 30 - 18 - 3


def test_what_the_owner_cleared_stays_cleared(game):
    game("learn Ila 'Ember Dart'", "learn Ila 'Ember Dart' tier= --harms ''")
    correct(game, HOTTER, HIGHER)
    assert (spell(game)["fields"]["tier"], spell(game)["does"]) == (1, {"text": DART["text"]})


def test_a_learnt_spell_outlives_its_list(game):
    game("learn Ila 'Ember Dart'")
    correct(game, ('"Ember Dart"', '"Cinder"'))
    assert (spell(game)["does"], spell(game)["fields"]["tier"]) == (DART, 2)


def test_steps_are_played_again_as_they_were(game):
    correct(game, ('"Ember Dart"', '"Cinder"'))
    game("note Ila first", "learn Ila 'Ember Dart'", "cast Juno 'Ember Dart' target=Ila")
    correct(game)
    game("learn Juno 'Ember Dart'", "cast Juno 'Ember Dart' target=Ila --dice 12")
    correct(game, HOTTER)
    game("retract 3")
    assert game.mage("Ila")["notes"] == []
    assert "does" not in spell(game)
    assert game.stats("hp", name="Ila") == 30 - 12 - 2


def test_the_gm_casts_a_listed_spell_unlearnt_and_a_field_of_its_own_makes_it_blank(game):
    game("cast Ila 'ember dart' target=Juno --dice 7", "cast Ila 'ember dart' target=Juno tier=3")
    assert game.stats("hp", name="Juno") == 30 - 7 - 2
    assert game.mage("Ila")["spells"] == []


def test_a_seat_cannot_cast_it_unlearnt(game):
    assert "Only the GM can add a spell" in Seat(game, "Ila").refused("cast Ila 'Ember Dart' target=Juno")


def test_a_sheet_carries_the_spell_whole_and_it_goes_on_following(game, tmp_path):
    sheet = tmp_path / "ila.toml"
    game("learn Ila 'Ember Dart' quiet=yes")
    correct(game, HOTTER)
    before = spell(game)
    game(f"export mage Ila {sheet}", "remove Ila", f"import mage {sheet}")
    assert spell(game) == before
    correct(game, HIGHER)
    assert (spell(game)["fields"], spell(game)["does"]) == ({"tier": 3, "quiet": "yes", "uses": 0}, DART)


def test_an_edit_to_a_listed_spell_in_a_sheet_is_its_owners_change(game, tmp_path):
    sheet = tmp_path / "ila.toml"
    game("learn Ila 'Ember Dart'", f"export mage Ila {sheet}")
    sheet.write_text(sheet.read_text(encoding="utf-8").replace("2d6 + tier", "5d4", 1), encoding="utf-8")
    game(f"import mage {sheet} --as Wren")
    assert spell(game, "Wren")["does"]["harms"] == "5d4"


def test_a_conversion_follows_a_forks_list_and_not_another_games(game):
    game("learn Ila 'Ember Dart'", "learn Juno 'Ember Dart'")
    correct(game, HIGHER)
    install(game, HEDGE.replace(*HOTTER), "fork")
    install(game, HEDGE.replace(*HOTTER).replace("Cloak", "Coat"), "other")
    game("convert Ila --ruleset fork", "convert Juno --ruleset other")
    assert spell(game)["does"]["harms"] == "3d6 + tier"
    assert (spell(game, "Juno")["does"], spell(game, "Juno")["fields"]["tier"]) == (DART, 3)


def test_a_save_does_not_write_the_list_again(game):
    game("learn Ila 'Ember Dart'")
    copies = {path: path.stat().st_mtime_ns for path in game.saves.rglob("rulesets/*.json")}
    game("cast Ila 'Ember Dart' target=Juno")
    assert copies
    assert {path: path.stat().st_mtime_ns for path in game.saves.rglob("rulesets/*.json")} == copies
    assert "Ember Cloak" not in game.live_file.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('harms = "2d6 + tier"', 'harms = "2d6 + teir"', 'Did you mean "tier"?'),
        ('harms = "2d6 + tier"', 'harms = "2d6 +"', "2d6 +"),
        ('harms = "2d6 + tier"', "lingers = true", "must keep running"),
        ('harms = "2d6 + tier"', "targets = 0", "from 1 to"),
        ('harms = "2d6 + tier"', 'cures = "slave"', 'Did you mean "salve"?'),
        ('harms = "2d6 + tier"', "upkeep = -1", "below 0"),
        ("fields = { tier = 2 }", "fields = { tier = 4 }", "from 0 to 3"),
        ("fields = { tier = 2 }", "fields = { rank = 2 }", "has no field"),
        ('classes = ["druid"]', 'classes = ["bard"]', "There is no class"),
        ('for = "2 turns"', 'for = "2"', "has no unit"),
        ("gives = { wit = 2 }", "gives = { class = 2 }", "not a number"),
        ('inflicts = "dazed"', 'inflicts = ["dazed", "dozed"]', "There is no effect"),
        ('[spells."Crone\'s Eye"]', '[spells."ember dart"]', "typed alike"),
    ],
)
def test_a_faulty_spell_is_told_with_its_line(game, old, new, said):
    correct(game, (old, new))
    error = game.refused("ruleset check hedge")
    assert f"line {HEDGE.splitlines().index(old) + 1}, spells." in error
    assert said in error
