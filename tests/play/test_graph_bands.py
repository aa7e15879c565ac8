"""What a wizard's player was not told is a band in the graph."""

import pytest

from tests.support.game import Game


@pytest.fixture
def wizard(game):
    game("wizard on", "add Oren --ruleset puissance puissance=30", "learn Oren Ward")
    return game


def bands(graph):
    return [(point["day"], point.get("range", point["value"]), point["ahead"]) for point in graph["stats"]["puissance"]]


def at(graph, day):
    """The least and the greatest Puissance at noon on that day."""
    point = [each for each in graph["stats"]["puissance"] if (each["day"], each["time"]) <= (day, "12:00")][-1]
    return point.get("range", [point["value"]] * 2)


def test_an_unknown_length_is_sure_to_its_earliest_end_and_a_band_to_its_latest(game):
    game("wizard on", "add Ila --ruleset spelljammer", "learn Ila Bolt", "cast Ila Bolt --dice 98,61,?")
    graph = game("advance 10d", "graph Ila")
    (blindness,) = graph["effects"]
    assert (blindness["to"], blindness["earliest"]["day"], blindness["latest"]["day"]) == (None, 11 + 4, 11 + 60)
    assert graph["to"]["day"] == 71
    row = next(line for line in game.text("graph Ila").splitlines() if "Blindness" in line)
    assert row.index("█") < row.index("▒") < row.index("░") < row.index("ends Day 15 to Day 71")


def test_the_band_ahead_allows_for_the_effect_being_over(wizard):
    graph = wizard("cast Oren Ward spent=4 --miscast --dice 16,?", "graph Oren")  # 2d6 + 2, for 4d10 days
    assert bands(graph) == [(1, 30, False), (1, [16, 26], False), (5, [16, 30], True), (41, 30, True)]
    assert "16 to 26 today" in wizard.text("graph Oren")


def test_the_band_behind_ends_where_the_player_ended_the_effect(wizard):
    graph = wizard("cast Oren Ward spent=4 --miscast --dice 16,?", "advance 9d", "end Oren weakened", "graph Oren")
    assert bands(graph) == [(1, 30, False), (1, [16, 26], False), (10, 30, False)]
    assert [(effect["to"]["day"], "earliest" in effect) for effect in graph["effects"]] == [(10, False)]


def test_no_end_is_drawn_where_none_is_known(wizard):
    (cursed,) = wizard("invent Oren Cursed --for ?", "graph Oren")["effects"]
    assert (cursed["to"], cursed["latest"]) == (None, None)
    assert "no known end" in wizard.text("graph Oren")


@pytest.mark.parametrize(("size", "weeks"), [(3, 4), (18, 4), (9, 6), (18, 40)])
def test_a_drain_that_comes_back_lies_within_its_band_on_every_day(wizard, tmp_path, size, weeks):
    known = Game(tmp_path / "known", "new known", "add Oren --ruleset puissance puissance=30", "learn Oren Ward")
    true = known(f"cast Oren Ward spent=4 --miscast --dice 18,{size},{weeks},5,7", "graph Oren --ahead 45w")
    foretold = wizard("cast Oren Ward spent=4 --miscast --dice 18,?", "graph Oren --ahead 45w")
    lived = wizard("advance 34d", "graph Oren")  # the shortest drain lasts 4 weeks and 7 days
    for graph, days in ((foretold, 315), (lived, 35)):
        for day in range(1, days):
            least, greatest = at(graph, day)
            assert least <= at(true, day)[0] <= greatest
    assert [at(foretold, day) for day in (29, 30, 31)] == [[8, 23], [8, 24], [8, 25]]
