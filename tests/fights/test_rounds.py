"""A round is six seconds of the one clock."""

import pytest

from tests.fights.looks import running
from tests.support.short_cuts import played_once


@pytest.fixture
@played_once
def fight(game):
    game(
        "add Ila --ruleset spelljammer",
        "add Tam --ruleset savage",
        "learn Ila Ward --for '5 rounds'",
        "encounter start",
    )
    return game


def time(game):
    return game("show")["clock"]["time"]


def test_rounds_are_counted_only_inside_an_encounter(game):
    assert game("round", "show")["round"] is None
    assert game("encounter start", "show")["round"] == 1
    assert game("round", "encounter end", "show")["round"] is None
    assert game("encounter start", "show")["round"] == 1


@pytest.mark.parametrize(
    ("line", "number"),
    [("round", 2), ("round 3", 4), ("advance 1r", 2), ("advance '3 rounds'", 4), ("advance 1m", 11)],
)
def test_each_six_seconds_add_a_round(fight, line, number):
    assert fight(line)["round"] == number
    assert fight("show")["round"] == number


def test_an_encounter_times_out_after_six_hundred_rounds(fight):
    assert fight("round 599", "show")["round"] == 600
    shown = fight("round", "show")
    assert (shown["encounter"], shown["round"]) == (False, None)


@pytest.mark.parametrize("count", ["0", "soon"])
def test_a_bad_number_of_rounds_is_refused(fight, count):
    fight.refused(f"round {count}")


def test_the_time_is_rounded_down_to_the_minute(game):
    game("round 9")
    assert time(game) == "08:00"
    game("round")
    assert time(game) == "08:01"


def test_an_advance_keeps_the_seconds(game):
    game("round 9", "advance 1h", "round")
    assert time(game) == "09:01"


@pytest.mark.parametrize("line", ["advance morning", "date 'day 2 06:00'"])
def test_morning_and_dates_mean_second_zero(game, line):
    game("round 5", line, "round 9")
    assert time(game) == "06:00"
    game("round")
    assert time(game) == "06:01"


def test_ten_rounds_end_a_spell_of_one_minute(fight):
    fight("learn Ila Ward --for 1m", "round 3", "cast Ila Ward --dice 10", "round 9")
    assert running(fight, "Ila") == [("Ward", 1)]
    fight("round")
    assert running(fight, "Ila") == []


def test_a_spell_of_five_rounds_cast_in_round_one_is_gone_as_round_six_begins(fight):
    assert fight("cast Ila Ward --dice 10", "round 4")["round"] == 5
    assert running(fight, "Ila") == [("Ward", 1)]
    assert fight("round")["round"] == 6
    assert running(fight, "Ila") == []


@pytest.mark.parametrize(
    "lines",
    [
        ["invent Ila Dazzled --for 3r"],
        ["afflict Ila blindness --for '3 rounds'"],
        ["afflict Ila blindness --for 1d", "retime Ila blindness 3r"],
    ],
)
def test_every_span_takes_rounds(fight, lines):
    fight(*lines, "round 2")
    assert fight.mage("Ila")["effects"][0]["rounds_left"] == 1
    fight("round")
    assert fight.effects("Ila") == []


@pytest.mark.parametrize(("span", "rounds", "minutes"), [("1r", 1, 1), ("10r", 10, 1), ("11r", 11, 2)])
def test_minutes_round_up(game, span, rounds, minutes):
    game("add Ila --ruleset spelljammer", f"invent Ila Dazzled --for {span}")
    effect = game.mage()["effects"][0]
    assert (effect["rounds_left"], effect["minutes_left"]) == (rounds, minutes)
    assert game("upcoming")["events"][0]["minutes"] == minutes


@pytest.mark.parametrize("line", ["round", "advance 1r"])
def test_a_new_round_reports_what_is_in_its_last_round_and_then_what_ended(fight, line):
    assert fight("cast Ila Ward target=Tam --dice 10", "round 3")["last_round"] == []
    reply = fight(line)
    assert (reply["last_round"], reply["events"]) == ([{"mage": "Tam", "name": "Ward"}], [])
    reply = fight(line)
    assert reply["last_round"] == []
    assert [(event["mage"], "Ward" in event["text"]) for event in reply["events"]] == [("Tam", True)]


@pytest.mark.parametrize("effect", ["stunned", "shaken"])
def test_a_new_round_reports_who_must_roll_to_recover(fight, effect):
    assert fight("afflict Tam rattled", "round")["must_recover"] == []
    due = fight(f"afflict Tam {effect}", "round")["must_recover"]
    assert [(each["mage"], each["name"].lower()) for each in due] == [("Tam", effect)]


def test_a_round_tells_the_players_of_no_secret(fight):
    fight("invent Ila Hexed --for 2r --secret", "afflict Tam shaken", "hide Tam")
    reply = fight("round --player-view")
    assert (reply["last_round"], reply["must_recover"]) == ([], [])
    assert fight("round --player-view")["events"] == []
