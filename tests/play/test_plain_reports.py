"""Reports that say what happened, in the ruleset's own words."""

import pytest

from tests.support.game import install


@pytest.fixture
def party(game):
    game("add Sable --ruleset fifth level=5 hp=1/40 con=14", "add Pip --ruleset mausritter hp=1/4")
    game("add Hesper --ruleset dungeon-world", "learn Hesper Light", "learn Sable Zap")
    return game


@pytest.mark.parametrize("stat", ["str", "dex", "con", "int", "wis", "cha"])
def test_a_spell_adds_a_modifier_and_a_die_for_a_higher_slot(party, stat):
    party(f"set Sable {stat}=17")
    assert "whole" not in party.text(f"learn Sable Mend --heals '(1+slot)d8 + {stat}_mod'")
    assert party("cast Sable Mend slot=2 --dice 10")["rolls"] == [{"dice": "3d8", "total": 10}]
    assert party.stats("hp", name="Sable") == 14


def test_a_whole_score_is_warned_of_only_where_there_is_a_modifier(party):
    assert "the whole WIS score. For its modifier, write wis_mod." in party.text("learn Sable Mend --heals 2d8+WIS")
    assert "whole" not in party.text("learn Pip Mend --heals wil")


@pytest.mark.parametrize(("mage", "formula"), [("Sable", "surges"), ("Pip", "sixes")])
def test_a_formula_that_needs_the_casting_roll_is_no_amount(party, mage, formula):
    assert f'no value "{formula}"' in party.refused(f"learn {mage} Zap --harms {formula}")


def test_harm_or_healing_that_changes_nothing_says_so(party):
    assert "has no effect. The rule: STR rises" in party.text("do Pip heal amount=2")
    assert "has no effect" not in party.text("do Sable hurt amount=2")
    party("add Rat --ruleset fifth hp=0/2 --side foe")
    assert "has no effect." in party.text("do Rat hurt amount=2")
    party("learn Hesper Mend --heals 3")
    assert "There is nothing to heal." in party.text("cast Hesper Mend --dice 12")


def test_a_secret_does_not_show_in_whether_healing_is_said_to_change_anything(game):
    install(
        game,
        """format = 2
name = "Mine"
stats.hp = { pool = true, default = 9 }
actions.heal = { fields.amount = {}, steps = [{ effect = "mark" }] }
effects.mark.secret = "whole"
""",
    )
    game("add Ila --ruleset mine")
    assert "has no effect" not in game.text("do Ila heal amount=1")
    assert "has no effect" in game.text("log --player-view")


def test_fields_and_answers_are_told_in_words(party):
    assert "Short rest (hit dice: 2)" in party.text("do Sable short-rest dice=2")
    assert party("learn Sable Spark spell_level=0")["text"][1] == "level 0"
    assert "Level: 2" in party.text("cast Sable Other spell_level=2")
    assert "cost Hesper? -1 to casting" in party.text("cast Hesper Light --dice 7 --answer price=strain")


def test_bookkeeping_is_kept_but_not_told(party):
    party("set Sable wild=yes")
    assert "since a surge" not in party.text("cast Sable Zap --dice 9") + party.text("show")
    assert party.stats("calm_casts", name="Sable") == 1
    assert "Casts since a surge is 1" in party.text("why Sable calm_casts")


def test_the_odd_rounds_of_a_long_span_are_rounded(game):
    assert game("advance 2r", "advance 'to 22:00'")["text"][0] == "About 14 hours pass"
