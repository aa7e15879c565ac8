"""Damage to several at once, with half for some."""

import pytest

from tests.support.game import Game
from tests.support.seats import Seat, table


@pytest.fixture
def three(game):
    game(*(f"add {name} --ruleset companion hp=30" for name in ("Ann", "Bob", "Cy")))
    return game


def hit_points(game):
    return [game.stats("hp", name=name) for name in ("Ann", "Bob", "Cy")]


@pytest.mark.parametrize(
    "names", ["Ann Bob --half Cy", "Ann Bob Cy --half cy", "ann,bob --half Cy", "Ann, Bob, Ann --half Cy"]
)
def test_the_dice_are_rolled_once_and_half_rounds_down(three, names):
    assert len(three(f"damage 2d6 {names} --dice 7")["rolls"]) == 1
    assert hit_points(three) == [23, 23, 27]


def test_it_is_one_step_to_undo_to_retract_and_to_play_again(three):
    three("do Ann hurt amount=1", "damage 3d6 Ann --half Bob --half Cy --dice 11")
    first, second = (entry["n"] for entry in three("log")["entries"][-2:])
    three("undo")
    assert hit_points(three) == [29, 30, 30]
    three("redo", f"retract {first}")
    assert hit_points(three) == [19, 25, 25]
    three(f"retract {second}")
    assert hit_points(three) == [30, 30, 30]


def test_each_takes_it_by_their_own_ruleset(game):
    game("add Ila --ruleset fifth class=wizard level=5 hp=32", "learn Ila Blur", "cast Ila Blur")
    game("add Tam --ruleset savage toughness=5")
    # Ila saves against DC 12, which is half of 24. Tam's 12 is one full 4 above Toughness.
    game("damage 24 Ila --half Tam --dice 11")
    assert (game.stats("hp", name="Ila"), game.effects("Ila")) == (8, [])
    assert game.stats("wounds", name="Tam") == 1


def test_a_critical_hit_counts_where_the_ruleset_has_one(game):
    game("add Ila --ruleset fifth hp=20", "add Ann --ruleset companion hp=30", "do Ila hurt amount=20")
    game("damage 2 Ila Ann --critical")
    assert (game.stats("saves_failed", name="Ila"), game.stats("hp", name="Ann")) == (2, 28)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("Ann 7", "The amount comes before the names"),
        ("7", "Name at least one"),
        ("7 Ann Bobb", 'Did you mean "Bob"'),
        ("50% Ann", "takes points"),
        ("lots Ann", "lots"),
        ("-- -3 Ann", "0 or more"),
    ],
)
def test_bad_input_hurts_nobody(three, words, message):
    assert message in three.refused(f"damage {words}")


def test_players_read_it_as_if_the_hidden_were_not_in_it(tmp_path):
    told = []
    for folder, names in (("with", "Spy Orc Ann"), ("without", "Orc Ann")):
        game = Game(tmp_path / folder, "new fight", "add Ann --ruleset companion hp=30")
        game("add Orc --ruleset companion hp=30 --side foe", "add Spy --ruleset companion hp=30", "hide Spy")
        game(f"damage 2d6 {names} --dice 7")
        entry = game("log --player-view")["entries"][-1]
        told.append((entry["lines"], entry["rolls"]))
    assert told[0] == told[1]
    assert len(told[0][1]) == 1


def test_a_seat_damages_only_its_own_mage(game):
    seat = Seat(table(game), "Ila")
    assert "Your seat is Ila's" in seat.refused("damage 4 Ila --half Grom")
    seat("damage 9 --half Ila")
    assert (game.stats("hp", name="Ila"), game.stats("hp", name="Grom")) == (16, 30)
