"""What a player was not told is never made up, and the real result stays within its range."""

import json
from random import Random

import pytest

from tests.properties.plays import ANSWERS, ROWS, accepted_ruleset, new_game, seeds
from tests.properties.rulesets import EFFECTS
from tests.support.game import Game

DAYS_AT_A_TIME = (1, 1, 2, 3, 5, 7, 11, 23)
ROWS_WITH_DICE = (*range(61, 73), 97)


def a_cast(rng):
    """The commands that set up a mage, the cast, and the first roll on its table."""
    if rng.random() < 0.35:
        setup = ["add Una --ruleset spelljammer", f"learn Una Hex rank={rng.randint(0, 10)}"]
        return setup, "cast Una Hex --miscast", rng.choice(ROWS_WITH_DICE)
    setup = [f"add Una --ruleset puissance puissance={rng.randint(5, 40)} mp=20", "learn Una Hex"]
    return setup, f"cast Una Hex spent={rng.randint(4, 12)} --miscast", rng.choice((16, 18))


def is_within(number, least, greatest):
    return (least is None or least <= number) and (greatest is None or number <= greatest)


def check_twins(known, twin):
    """The twin's effects that are over are ended, as their player would. Returns whether any is left."""
    real = {effect["id"]: effect for effect in known.mage()["effects"]}
    for effect in twin.mage()["effects"]:
        if effect["id"] not in real:
            twin(f"end Una {effect['id']}")
    sheet = twin.mage()
    assert {effect["id"] for effect in sheet["effects"]} == real.keys()
    for effect in sheet["effects"]:
        truth = real[effect["id"]]
        if "ends" in effect:
            assert is_within(truth["minutes_left"], effect["ends"]["earliest"], effect["ends"]["latest"])
        else:
            assert effect["minutes_left"] == truth["minutes_left"]
        for key, ends in effect.get("ranges", {}).items():
            assert is_within(truth[key], *ends)
    for key, stat in known.mage()["stats"].items():
        if "range" in sheet["stats"][key]:
            assert is_within(stat["value"], *sheet["stats"][key]["range"])
        elif key != "subdual":  # which is left out, if its dice are unknown
            assert sheet["stats"][key] == stat
    return bool(real)


@pytest.mark.parametrize("seed", range(24))
def test_the_known_result_lies_within_the_range(tmp_path, seed):
    rng = Random(seed)
    setup, cast, row = a_cast(rng)
    known = Game(tmp_path / "known", "new Known", *setup)
    dice = [str(roll["total"]) for roll in known(f"--seed {seed} {cast} --dice {row}")["rolls"]]
    twin = Game(tmp_path / "twin", "new Twin", "wizard on", *setup)
    if seed % 4:
        hidden = rng.sample(range(1, len(dice)), rng.randint(1, len(dice) - 1))
        twin(f"{cast} --dice {','.join('?' if place in hidden else die for place, die in enumerate(dice))}")
    else:
        twin(f"{cast} --dice {known.mage()['effects'][0]['id']}")
    while check_twins(known, twin):
        span = rng.choice(DAYS_AT_A_TIME)
        known(f"advance {span}d")
        twin(f"advance {span}d")


@pytest.mark.parametrize("seed", seeds(8))
def test_no_ruleset_makes_up_a_number_or_fails_for_want_of_one(tmp_path, seed):
    rng = Random(seed)
    game = new_game(tmp_path / "saves", accepted_ruleset(rng))
    game("solo off", "wizard on")
    lines = [
        *(f"afflict Ila {effect} {ANSWERS}" for effect in EFFECTS),
        *(f"cast Ila {rng.choice(['Bolt', 'Sting', 'Aura'])} --force --row {row} {ANSWERS}" for row in ROWS),
        f"sleep {ANSWERS}",
        f"advance 6d {ANSWERS}",
    ]
    rng.shuffle(lines)
    for line in lines:
        code, printed = game.raw(line, "--json")
        while code == 3:
            line += f" --answer {json.loads(printed)['needs']}=?"
            code, printed = game.raw(line, "--json")
        assert "Fix the ruleset" not in printed
        assert "A rule could not run" not in printed
        assert {roll["total"] for roll in json.loads(printed).get("rolls", [])} <= {None}
        assert "cannot be left unknown" not in printed
        assert "cannot be left unknown" not in game.text("show Ila")
    game("graph Ila", "upcoming")
