import json
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.support.game import DAY, HOUR, Game

BUSY = (
    "demo",
    "afflict Juno insomnia --for 3d",
    "afflict Juno headache",
    "afflict Juno skin-disease --for 5h",
    "afflict Oren weakened length=9 size=3",
    "set Juno sp=0 hp=1 sp_per_night=3",
    "set Tam pp=1 fatigue=2 pp_per_hour=1",
    "remind Moon --in 17h --every 3d",
)


@pytest.fixture(scope="module")
def busy(tmp_path_factory):
    return Game(tmp_path_factory.mktemp("busy"), *BUSY).saves


def after(busy, *commands):
    with tempfile.TemporaryDirectory() as scratch:
        game = Game(shutil.copytree(busy, Path(scratch) / "saves"))
        events = [event for command in commands for event in game(command)["events"]]
        saved = json.loads(game.live_file.read_bytes())
        return events, saved["campaign"], saved["mages"]


spans = st.integers(0, 200) | st.integers(0, 3 * DAY) | st.integers(0, 60 * DAY)


@given(spans, spans, st.sampled_from(["", "--no-rest"]))
@example(60, 17 * HOUR - 60, "")
@example(17 * HOUR, 1, "")
def test_a_plus_b_is_a_and_then_b(busy, a, b, rest):
    assert after(busy, f"advance {a + b}m {rest}") == after(busy, f"advance {a}m {rest}", f"advance {b}m {rest}")


def test_thirty_days_at_once_give_the_events_of_thirty_single_days(busy):
    at_once = after(busy, "advance 30d")
    assert at_once == after(busy, *["advance"] * 30)
    moments = [(event["day"], event["time"]) for event in at_once[0]]
    assert len(moments) > 30
    assert moments == sorted(moments)


@pytest.mark.parametrize(
    ("span", "day", "time"),
    [
        ("", 2, "08:00"),
        ("90m", 1, "09:30"),
        ("2H", 1, "10:00"),
        ("3", 4, "08:00"),
        ("1w", 8, "08:00"),
        ("1d 6h", 2, "14:00"),
        ("'2 weeks'", 15, "08:00"),
        ("2 weeks", 15, "08:00"),
        ("1.5h", 1, "09:30"),
        ("'an hour'", 1, "09:00"),
        ("'1 day, 2 hours and 5 min'", 2, "10:05"),
        ("Morning", 2, "06:00"),
        ("to 18:30", 1, "18:30"),
        ("to 7:00", 2, "07:00"),
        ("to day 9", 9, "08:00"),
        ("100y", 36501, "08:00"),
    ],
)
def test_spans(game, span, day, time):
    assert game(f"advance {span}")["clock"] == {"day": day, "time": time}


@pytest.mark.parametrize(
    ("span", "message"),
    [
        ("-3d", "negative"),
        ("soon", "not a span"),
        ("''", "not a span"),
        ("3x", "not a span"),
        ("0.5m", "whole number"),
        ("201y", "200 years"),
        ("9" * 30, "not a span"),
        ("to day 1 07:00", "in the past"),
    ],
)
def test_bad_spans(game, span, message):
    assert message in game.refused(f"advance {span}")


def test_morning_from_the_morning_is_the_next_one(game):
    assert game("advance morning", "advance morning")["clock"] == {"day": 3, "time": "06:00"}


def test_sleep_comes_at_six_and_not_without_rest(game):
    game("add Ila --ruleset spelljammer sp=0/20 sp_per_night=3", "advance 21h59m")
    assert game.stats("sp") == 0
    game("advance 1m", "advance 0m", "afflict Ila blindness --for 2d", "advance 3d --no-rest")
    assert (game.stats("sp"), game.effects()) == (3, [])
    assert game("advance 2d")["rested"] == ["Ila: SP +6"]


def test_within_a_minute_sleep_is_first_then_periodic_changes_then_endings(game):
    game(
        "add Ila --ruleset spelljammer sp=0/20",
        "add Juno --ruleset spelljammer",
        "rule spelljammer senility_weeks=onset",
    )
    game(
        "afflict Ila insomnia --for 22h",
        "afflict Juno senility --age 146h",
        "afflict Juno headache",
        "remind Bell --in 22h",
    )
    texts = [event["text"].partition(";")[0] for event in game("advance morning")["events"]]
    assert texts == ["Juno: Headache ends", "Juno: Senility deepens", "Bell", "Ila: Insomnia ends"]
    assert game.stats("sp") == 10


@pytest.mark.parametrize(
    ("before", "then", "left"),
    [
        ((), (), 60),
        (("encounter start", "advance 45m"), (), 15),
        ((), ("advance 20m", "encounter start"), 40),
        (("encounter start", "advance 1h"), (), 60),
    ],
)
def test_an_effect_for_the_encounter_ends_at_the_first_limit(game, before, then, left):
    game("add Tam --ruleset savage", *before, "afflict Tam rattled", *then)
    game.lasts_exactly("rattled", left)


@pytest.mark.parametrize("opened", [True, False])
def test_ending_the_encounter_ends_its_effects_even_if_none_is_open(game, opened):
    game(
        "add Tam --ruleset savage",
        *(["encounter start"] if opened else []),
        "afflict Tam rattled",
        "afflict Tam powerless --for 30m",
        "encounter end",
    )
    assert (game.effects(), game("show")["encounter"]) == ([("powerless", 30)], False)


def test_an_encounter_times_out_after_an_hour(game):
    assert game("encounter start", "advance 59m", "show")["encounter"]
    assert "already on" in game.refused("encounter start")
    assert [event["text"] for event in game("advance 1m")["events"]] == ["The encounter ends"]
    assert not game("show")["encounter"]


@pytest.mark.parametrize("days", [7, 28, 70])
def test_time_left_shows_its_whole_length(game, days):
    game("add Ila --ruleset spelljammer", f"afflict Ila blindness --for {days}d")
    assert f"Blindness: {days} days left" in game.text("show")


def test_upcoming_lists_each_ending_and_next_step_and_next_stops_there(game):
    game(
        "add Oren --ruleset puissance mp=0/9", "afflict Oren drained size=2 weeks=1", "afflict Oren unsteady --for 90m"
    )
    due = [(event["day"], event["time"], event["text"]) for event in game("upcoming")["events"]]
    assert due == [
        (1, "09:30", "Oren: Unsteady ends"),
        (9, "08:00", "Oren: A point of Puissance returns"),
        (10, "08:00", "Oren: Drained ends"),
    ]
    for day, time, text in due:
        reply = game("advance next")
        assert (reply["clock"], reply["events"][-1]["text"].partition(";")[0]) == ({"day": day, "time": time}, text)
    entries = len(game("log")["entries"])
    assert "Nothing is due" in game.text("advance next")
    assert (game("show")["clock"]["day"], len(game("log")["entries"])) == (10, entries)


def test_a_preview_tells_what_the_advance_brings_and_changes_nothing(demo):
    before = demo("show")
    preview = demo("advance 5w --preview")
    assert demo("show") == before
    assert preview["events"] == demo("advance 5w")["events"]


def test_a_long_digest_sums_up_what_repeats(game):
    game("add Oren --ruleset puissance puissance=20 mp=0/30 mp_per_night=1", "afflict Oren drained size=13 weeks=1")
    assert game.text("advance 1y").splitlines()[1:] == [
        "  Day 9, 08:00  Oren: A point of Puissance returns (13 times, to Day 21); Puissance 7 → 20",
        "  Day 21, 08:00  Oren: Drained ends",
        "  Rest for Oren: MP +30",
    ]


def test_an_advance_with_too_many_events_is_refused(game):
    game("remind Tick --every 1m")
    assert "Advance in shorter steps" in game.refused("advance 35d")
