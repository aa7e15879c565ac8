"""Whatever was played, the graph's past holds each value that `show` gave, and its future is what an advance brings."""

from random import Random

import pytest

from tests.properties.plays import ANSWERS, accepted_ruleset, any_command, attempt, new_game, play, seeds


def numbers(game):
    stats = game.mage("Ila", "--all --gm-view")["stats"]
    return {key: stat["value"] for key, stat in stats.items() if not isinstance(stat["value"], str)}


def values(points, ahead):
    return [point["value"] for point in points if point["ahead"] == ahead]


def without_tense(points):
    return [(point["day"], point["time"], point["value"]) for point in points]


@pytest.mark.parametrize("seed", seeds(8))
def test_the_past_holds_what_was_shown(tmp_path, seed):
    rng = Random(seed)
    game = new_game(tmp_path / "saves", accepted_ruleset(rng))
    shown = [numbers(game)]
    for line in [any_command(rng) for _ in range(16)]:
        if not line.startswith(("undo", "redo", "retract", "benny", "rename", "remove")):
            attempt(game, line)
            shown.append(numbers(game))
    graph = game("graph Ila --gm-view")
    assert graph["known_since"] is None
    for key, points in graph["stats"].items():
        drawn = values(points, ahead=False)
        assert drawn[-1] == shown[-1][key]
        for value in (each[key] for each in shown if key in each):
            drawn = drawn[drawn.index(value) :]


@pytest.mark.parametrize("seed", seeds(8))
def test_the_future_comes_true_up_to_its_stop(tmp_path, seed):
    rng = Random(seed)
    game = new_game(tmp_path / "saves", accepted_ruleset(rng))
    play(game, rng, 10)
    foretold = game("graph Ila --ahead 5d --gm-view")
    attempt(game, f"advance 5d {ANSWERS}")
    lived = game("graph Ila --gm-view")
    last = min((moment["day"], moment["time"]) for moment in (lived["now"], *foretold["stops"]))
    for key, points in foretold["stats"].items():
        both = [[each for each in without_tense(drawn) if each[:2] < last] for drawn in (points, lived["stats"][key])]
        assert both[0] == both[1]
