"""What a retraction or a correction does to the rolls and answers of the steps that it plays again."""

import json

import pytest

from tests.fights.looks import hp, keeping, said
from tests.support.game import step
from tests.support.short_cuts import played_once


@pytest.fixture
@played_once
def party(game):
    game(*(f"add {name} --ruleset fifth class=wizard level=5 hp=19" for name in ("Wren", "Odo")))
    game("add Ghoul --ruleset fifth hp=50 --side foe", "add 'Ghoul 2' --ruleset fifth hp=50 --side foe")
    game("learn Wren Bless", "encounter start")
    return game


def tally(game, name):
    return game.stats("saves_made", "saves_failed", name=name)


@pytest.mark.parametrize("revision", ["retract {}", "correct {} --amount 9", "correct {} --target Ghoul"])
def test_the_death_save_of_someone_who_never_fell_is_dropped_and_the_others_keeps_its_die(party, revision):
    line = revision.format(step(party, "do Wren hurt amount=19"))
    party("do Odo hurt amount=19", "round --dice 3,16")
    dropped = "Wren's roll for the death save is no longer needed, so that roll is dropped"
    assert dropped in said(party(f"{line} --preview"))
    assert dropped in said(party(line))
    assert (tally(party, "Wren"), tally(party, "Odo")) == ((0, 0), (1, 0))
    assert "dropped" not in json.dumps(party("log --player-view"))


def test_the_log_tells_no_death_save_that_a_correction_has_dropped(party):
    blow = step(party, "do Wren hurt amount=19")
    party("round --dice 3", f"correct {blow} --amount 9")
    assert "it fails" not in party.text("log")
    party("undo")
    assert "it fails" in party.text("log")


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
    assert ("Odo: No longer under Bless" in preview, "Ghoul: Now under Bless" in preview) == (True, True)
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
    assert "Concentration breaks" in said(party(f"correct {blow} --amount 26 --preview"))


def test_a_roll_that_nobody_made_is_not_taken_from_someone_else(party):
    blow = step(party, "do Wren hurt amount=9")
    party("do Odo hurt amount=19", "round --dice 16", "round --dice 12")
    party(f"correct {blow} --amount 19 --dice 3,4")
    assert (tally(party, "Wren"), tally(party, "Odo")) == ((0, 2), (2, 0))


def test_a_retraction_rolls_nothing_and_points_to_a_correction(party):
    party("do Wren hurt amount=9")
    healing = step(party, "do Wren heal amount=9")
    before = party("do Wren hurt amount=10", "round", "show")
    message = party.refused(f"retract {healing}")
    assert "Wren would need a roll that nobody made: the death save" in message
    assert "enter again comes last" in message
    assert "If the old step only had a wrong target or amount, correct it instead" in message
    assert f"miscast retract {healing + 2}" in message
    assert party("show") == before


@pytest.fixture
def blow(party):
    """Of 19 HP, Wren loses 14 and 12, falls with no save to keep Bless, and is healed by 5."""
    party("do Ghoul hurt amount=1", "cast Wren Bless target=Odo")
    number = step(party, "do Wren hurt amount=14 --dice 18")
    party("do Wren hurt amount=12", "do Wren heal amount=5")
    return number


@pytest.mark.parametrize(("die", "spells"), [(10, 1), (9, 0)])
def test_a_later_step_gets_the_roll_that_it_now_needs_and_keeps_it(party, blow, die, spells):
    def wren():
        return hp(party, "Wren"), len(keeping(party, "Wren"))

    correction = step(party, f"correct {blow} --amount 4 --dice {die}")
    assert wren() == (19 - 4 - 12 + 5, spells)
    assert "now needed" not in json.dumps(party("log --player-view"))
    party("undo")
    assert wren() == (5, 0)
    party("redo", f"retract {blow - 2}")
    assert wren() == (8, spells)
    assert "now needed" not in said(party(f"correct {blow} --amount 3"))
    assert wren() == (9, spells)
    party("undo", f"correct {blow + 1} --amount 11")
    assert wren() == (9, spells)
    party("undo", f"retract {correction}")
    assert wren() == (5, 0)


def test_the_preview_shows_the_new_die_of_a_later_step(party, blow):
    assert "Wren's roll for the save to keep concentrating is now needed: 1d20 gives 7." in said(
        party(f"correct {blow} --amount 4 --dice 7 --preview")
    )
    assert hp(party, "Wren") == 5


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


def test_the_preview_offers_the_die_that_it_rolled_for_a_later_step(party, blow):
    preview = said(party(f"correct {blow} --amount 4 --preview"))
    die = preview.rpartition("--dice ")[2]
    assert f"1d20 gives {die}." in preview
    assert f"1d20 gives {die}." in said(party(f"correct {blow} --amount 4 --dice {die}"))


def test_the_graph_is_as_if_the_new_die_had_been_rolled_in_its_place(party, blow):
    corrected = party(f"correct {blow} --amount 4 --dice 10", "graph Wren hp")
    party(*["undo"] * 4, "do Wren hurt amount=4 --dice 18", "do Wren hurt amount=12 --dice 10", "do Wren heal amount=5")
    assert party("graph Wren hp") == corrected


def test_a_correction_says_who_goes_down_and_not_that_the_shaken_are_shaken(game):
    game(
        "add Bones --ruleset savage wild_card=no --side foe --count 2", "encounter start", "do 'Bones 1' hurt amount=5"
    )
    blow = step(game, "do 'Bones 2' hurt amount=6")
    told = game(f"correct {blow} --target 'Bones 1'")["text"]
    assert told[1:3] == ["Wounds 0 → 1", "Now down"]
    assert ["Bones 2" in line for line in told if "Shaken" in line] == [True]
