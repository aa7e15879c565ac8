"""A new level."""

import pytest

from tests.support.game import Game


@pytest.fixture
def game(tmp_path):
    return Game(tmp_path / "saves", "new test", "add Wren --ruleset fifth level=4 hp=10/22 int=16")


def test_a_level_raises_the_level_the_maxima_and_what_follows_them(game):
    game("level Wren hp+=6 int=18")
    stats = game.mage()["stats"]
    assert (stats["level"]["value"], stats["int"]["value"]) == (5, 18)
    assert (stats["hp"], stats["slots3"]) == ({"value": 16, "max": 28}, {"value": 2, "max": 2})
    game("undo")
    assert game.stats("level", "hp") == (4, 10)


def test_a_level_that_is_given_stands_and_one_past_the_last_is_refused(game):
    game("level Wren level=20 hp=90")
    assert (game.stats("level"), game.mage()["stats"]["hp"]) == (20, {"value": 78, "max": 90})
    assert "20" in game.refused("level Wren")


def test_a_counter_serves_where_the_ruleset_has_no_level(game):
    game("add Ila --ruleset spelljammer")
    assert game("level Ila")["text"] == ["Ila gains a level"]
    game("counter Ila Level 3", "level Ila")
    assert game.stats("level", name="Ila") == 4
