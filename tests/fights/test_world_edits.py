"""A world entry says when it began, and the GM can edit it."""

import pytest

from tests.fights.looks import seen_by_players


@pytest.fixture
def world(game):
    game("add Oren --ruleset puissance", "advance 1d 2h", "world add Well --text Whispers --for 3d")
    return game


def entry(game, index=0):
    return game("show")["world"][index]


def test_an_entry_says_when_it_began(world):
    world("advance 1d 5h", "world edit Well --text Sings")
    assert (entry(world)["day"], entry(world)["time"], entry(world)["date"]) == (2, "10:00", "Day 2")


@pytest.mark.parametrize(
    ("flags", "key", "value"),
    [("--name 'Dry well'", "name", "Dry well"), ("--text Sings", "text", "Sings"), ("--for 2h", "minutes_left", 120)],
)
def test_an_edit_changes_only_what_it_names(world, flags, key, value):
    before = entry(world)
    world(f"world edit well {flags}")
    keys = ("name", "text", "minutes_left", "day", "time", "secret")
    assert {each: entry(world)[each] for each in keys} == {each: before[each] for each in keys} | {key: value}


def test_an_entry_ends_after_its_new_span(world):
    world("world edit Well --for 2h")
    world.lasts_exactly(entry(world)["id"], 120)


def test_the_values_of_a_rulesets_entry_can_be_edited(world):
    world("world add undead count=5 place=Crypt", "world edit undead count=2")
    assert (entry(world, 1)["count"], entry(world, 1)["place"]) == (2, "Crypt")


@pytest.mark.parametrize(
    "rest", ["Tower --text Tall", "monster class=7", "monster class=big", "monster legs=8", "Well --for soon"]
)
def test_a_bad_edit_is_refused(world, rest):
    world("world add monster class=2")
    world.refused(f"world edit {rest}")


def test_an_edit_of_a_secret_entry_stays_secret(world):
    world("world add monster class=2")
    before = seen_by_players(world, "show"), seen_by_players(world, "log")
    world("world edit monster class=3 --name Crab")
    assert (seen_by_players(world, "show"), seen_by_players(world, "log")) == before
    world.refused("world edit monster class=4 --player-view")
