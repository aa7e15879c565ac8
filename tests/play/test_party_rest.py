"""The whole party's short rest, as one step."""

import pytest

from tests.support.game import install
from tests.support.short_cuts import played_once


@pytest.fixture
@played_once
def party(game):
    game(
        "add Bram --ruleset fifth class=fighter level=5 hp=10/44 con=14",
        "add Vex --ruleset fifth class=warlock level=5 hp=20/38",
        "add Wolf --ruleset companion hp=3/10",
        "add Hag --ruleset fifth class=warlock level=5 --side foe",
        "set Vex pact_slots=0",
        "set Hag pact_slots=0",
    )
    return game


def test_everyone_rests_and_the_hour_passes_in_one_step(party):
    before = party("show")
    reply = party("rest bram=2 --dice 7,1")
    assert [roll["dice"] for roll in reply["rolls"]] == ["1d10", "1d10"]
    assert party("show")["clock"] == {"day": 1, "time": "09:00"}
    assert party.stats("hp", "hit_dice", name="Bram") == (10 + 9 + 3, 3)
    assert party.stats("hp", "hit_dice", "pact_slots", name="Vex") == (20, 5, 2)
    assert (party.stats("hp", name="Wolf"), party.stats("pact_slots", name="Hag")) == (3, 0)
    assert party("undo", "show") == before


def test_anyone_else_who_is_named_rests_too(party):
    party("rest Hag=0")
    assert party.stats("pact_slots", name="Hag") == 2


def test_the_dice_are_rolled_once_the_spells_of_the_fight_have_ended(party):
    party("learn Bram Tough spell_level=0 --gives con=6 --for 10m", "cast Bram Tough", "rest Bram=1 --dice 5")
    assert party.stats("hp", name="Bram") == 10 + 5 + 2


def test_whoever_starts_at_0_hp_gains_nothing(party):
    party("set Vex hp=0")
    assert "Vex cannot rest" in party.refused("rest Vex=1")
    assert "no state" in party.text("rest")
    assert party.stats("pact_slots", name="Vex") == 0


@pytest.mark.parametrize(
    ("amounts", "cause"),
    [
        ("Bram=6", "with 5 in hand"),
        ("Bram=-1", "Bram's hit dice cannot be -1"),
        ("Bram=some", "The number for Bram"),
        ("Brom=1", "Bram"),
        ("Wolf=1", "no such rest"),
    ],
)
def test_a_wrong_number_or_name_changes_nothing(party, amounts, cause):
    assert cause in party.refused(f"rest Vex=1 {amounts}")


def test_a_party_with_no_such_rest_is_told_so(game):
    game("add Ila --ruleset spelljammer")
    assert "Nobody in the party" in game.refused("rest")


def test_it_is_played_again_after_a_retraction_of_a_new_name(party):
    party("rename Bram Bramble")
    number = party("log")["entries"][-1]["n"]
    party("rest Bramble=1 --dice 7", f"retract {number}")
    assert party.stats("hp", name="Bram") == 19


def test_players_read_nothing_of_a_hidden_member(party):
    party("hide Vex")
    assert "Vex" not in party.text("--player-view rest")
    assert party.stats("pact_slots", name="Vex") == 2
    assert "Vex" not in party.text("--player-view log")


def test_any_ruleset_can_have_a_rest_in_its_own_units(game):
    rules = 'format = 3\nname = "Mine"\nunits.turn = "10 minutes"\nstats.grit = { pool = true, default = 5 }\n'
    install(game, rules + '[actions.breather]\nrest = "2 turns"\nsteps = [{ change = "grit", by = 2 }]\n')
    game("add Pip --ruleset mine grit=1/5")
    assert game("rest")["text"][0] == "Breather for the party"
    assert (game.stats("grit"), game("show")["clock"]["time"]) == (3, "08:20")
