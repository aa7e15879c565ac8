"""What a retraction or a correction does to the rolls and answers of the steps that it plays again."""

import json

import pytest

from tests.fights.looks import hp, keeping, said
from tests.support.short_cuts import played_once


@pytest.fixture
@played_once
def party(game):
    game(*(f"add {name} --ruleset fifth class=wizard level=5 hp=19" for name in ("Wren", "Odo")))
    game("add Ghoul --ruleset fifth hp=50 --side foe", "add 'Ghoul 2' --ruleset fifth hp=50 --side foe")
    game("learn Wren Bless", "encounter start")
    return game


def step(game, line):
    return game(line, "log --gm-view")["entries"][-1]["n"]


def tally(game, name):
    return game.stats("saves_made", "saves_failed", name=name)


@pytest.mark.parametrize("revision", ["retract {}", "correct {} --amount 9", "correct {} --target Ghoul"])
def test_the_death_save_of_someone_who_never_fell_is_dropped_and_the_others_keeps_its_die(party, revision):
    line = revision.format(step(party, "do Wren hurt amount=19"))
    party("do Odo hurt amount=19", "round --dice 3,16")
    dropped = "no longer needs Wren's roll for the death save, so it is dropped"
    assert dropped in said(party(f"{line} --preview"))
    assert dropped in said(party(line))
    assert (tally(party, "Wren"), tally(party, "Odo")) == ((0, 0), (1, 0))
    assert "dropped" not in json.dumps(party("log --player-view"))


def test_a_dropped_die_is_told_once_and_comes_back_with_its_cause(party):
    other, blow = step(party, "do Ghoul hurt amount=1"), step(party, "do Wren hurt amount=19")
    party("round --dice 3")
    correction = step(party, f"correct {blow} --amount 9")
    assert "dropped" not in said(party(f"retract {other}"))
    party(f"retract {correction}")
    assert tally(party, "Wren") == (0, 1)


def test_the_preview_says_who_gains_and_who_loses_an_effect(party):
    cast = step(party, "cast Wren Bless target=Odo")
    preview = said(party(f"correct {cast} --target Ghoul --preview"))
    assert ("Odo: No longer has Bless" in preview, "Ghoul: Now has Bless" in preview) == (True, True)
    blow = step(party, "do Odo hurt amount=19")
    assert "No longer Dying" in said(party(f"retract {blow} --preview"))


def test_a_concentration_save_is_dropped_with_its_spell(party):
    cast = step(party, "cast Wren Bless target=Odo")
    party("do Wren hurt amount=4 --dice 15")
    assert "Wren's roll for the save to keep concentrating" in said(party(f"retract {cast}"))
    assert hp(party, "Wren") == 15


def test_the_preview_says_that_a_kept_die_now_fails(party):
    party("set Wren temp_hp=30", "cast Wren Bless target=Odo")
    blow = step(party, "do Wren hurt amount=22 --dice 12")
    assert len(keeping(party, "Wren")) == 1
    assert "concentration" not in said(party(f"correct {blow} --amount 24 --preview"))
    assert "against DC 13: concentration breaks" in said(party(f"correct {blow} --amount 26 --preview"))


def test_a_roll_that_nobody_made_is_not_taken_from_someone_else(party):
    blow = step(party, "do Wren hurt amount=9")
    later = step(party, "do Odo hurt amount=19") + 1
    before = party("round --dice 16", "show")
    message = party.refused(f"correct {blow} --amount 19")
    assert "Wren would need a roll that nobody made: the death save" in message
    assert f"miscast retract {later}" in message
    assert party("show") == before


def test_one_save_among_names_that_are_alike(party):
    cast = step(party, "cast Odo Fireball 'target=Ghoul 2,Ghoul' --dice 20 --answer resisted=no")
    party("round 2", f"correct {cast} --who Ghoul --went saved")
    assert hp(party, "Ghoul", "Ghoul 2") == (40, 30)


def test_a_miss_becomes_a_hit_with_a_new_die_and_a_miss_again(party):
    cast = step(party, "cast Odo 'Fire Bolt' target=Ghoul --answer hit=no")
    party(f"correct {cast} --went hit --dice 11")
    assert hp(party, "Ghoul") == 39
    party(f"correct {cast} --went missed")
    assert hp(party, "Ghoul") == 50
