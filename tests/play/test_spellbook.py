"""Relearning, and how a change to a spell is told."""

import pytest

from tests.fights.looks import said, seen_by_players


@pytest.fixture
def ila(game):
    game("add Ila --ruleset spelljammer", "learn Ila Bolt rank=4 chance=60", "learn Ila Ward", "learn Ila Light")
    return game


def forgotten(game):
    return [spell["name"] for spell in game.mage()["spells"] if spell["forgotten"]]


def test_all_forgotten_spells_are_relearnt_as_they_were_in_one_step(ila):
    before = ila.mage()["spells"]
    assert said(ila("forget Ila Bolt", "forget Ila Light", "relearn ila")) == "Ila relearns Bolt and Light"
    assert ila.mage()["spells"] == before
    ila("undo")
    assert forgotten(ila) == ["Bolt", "Light"]


def test_relearning_nothing_is_no_step(ila):
    before = ila("log")
    assert "forgotten no spell" in said(ila("relearn Ila"))
    assert ila("log") == before


@pytest.mark.parametrize("name", ["Nobody", "Grom"])
def test_only_a_caster_relearns(ila, name):
    ila("add Grom --ruleset companion")
    ila.refused(f"relearn {name}")


def test_a_change_is_told_with_the_old_value_and_the_new(ila):
    reply = said(ila("learn Ila Bolt rank=5 chance=60"))
    assert ("rank 4 → 5" in reply, "chance" in reply) == (True, False)
    assert "rank 4 → 5" in ila.text("log --player-view")


def test_players_learn_nothing_of_a_foes_spellbook(ila):
    ila("side foe Ila", "learn Ila Bolt rank=5", "forget Ila Bolt")
    assert "Bolt" not in ila.refused("--player-view relearn Ila")
    ila("relearn Ila")
    assert not any(word in str(seen_by_players(ila, "log")) for word in ("Bolt", "rank"))
