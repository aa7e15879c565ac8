"""Corners of the engine and the clock that the bundled rulesets do not reach."""

import pytest

from tests.support.game import DAY, HOUR, WEEK
from tracker.actions.campaigns.session import SavesDirectory, open_campaign
from tracker.actions.changes.casts import Cast
from tracker.actions.changes.cures import End
from tracker.actions.changes.mages import SetStats
from tracker.actions.changes.time import Advance
from tracker.actions.perform import perform
from tracker.actions.prompts import Given, NeedsRoll
from tracker.base import limits
from tracker.views import overview

RULES = """
format = 1
name = "Edges"
[stats]
hp = { pool = true, default = 9 }
wits = { default = 10 }
luck = { min = -5, default = 1 }
heat = { default = 0, max = 3, rest = { every = "1 minute", by = 1 } }
[spell]
cost = {}
[formulas]
double = "wits * 2"
[sleep]
steps = [{ if = "not has('fever')", change = "hp", by = 1 }]
[casting]
steps = [{ table = "t" }, { say = "Afterwards {double} and {hp}." }]
[tables.t]
dice = "1d6"
rows.1.steps = [{ end = "row" }, { say = "Never." }]
rows.2.steps = [{ end = "failure" }]
rows.3.steps = [{ effect = "fog" }]
rows.4 = { secret = true, cover = "A chill.", text = "A ghost.", steps = [{ say = "Boo." }, { effect = "haunted" }] }
rows.5 = { secret = true, text = "Nothing at all." }
rows.6.steps = [
  { roll = "3d6 + 10", as = "r", faces = true },
  { say = "{r} {natural('r')} {highest('r')} {lowest('r')} {showing('r', 2)} {matches('r')}" },
]
[effects]
fever = { lasts = "3 days" }
fog = { secret = "size", values.size.default = "1d4", stats = { wits = "-size" }, text = "By {size}." }
haunted = { secret = "whole", single = true, on_end = [{ change = "wits", by = 1 }] }
pang = { lasts = "0 minutes" }
throb = { periodic = { every = "1 minute", text = "Throb" } }
jinx = { stats = { luck = -9, hp = -20 } }
"""


@pytest.fixture
def edges(game):
    (game.saves / "_rulesets").mkdir()
    (game.saves / "_rulesets" / "edges.toml").write_text(RULES)
    game("add A --ruleset edges", "learn A S")
    return game


def told(game, line):
    return game(line)["text"][1:]


def test_ending_a_row_goes_on_with_the_cast_and_ending_the_cast_does_not(edges):
    assert told(edges, "cast A S --row 1")[1:] == ["Afterwards 20 and 9."]
    reply = edges("cast A S --row 2")
    assert (reply["outcome"], reply["text"][2:]) == ("miscast", [])


def test_text_that_reads_a_withheld_stat_is_withheld_even_through_a_formula(edges):
    assert told(edges, "cast A S --row 3 --dice 4 --player-view")[1:] == ["Fog", "Wits 10 → ?", "Afterwards ? and 9."]
    assert (edges.mage()["effects"][0]["text"], edges.mage(flags="--player-view")["effects"][0]["text"]) == (
        "By 4.",
        "",
    )


def test_a_covered_row_shows_only_its_cover_until_its_secret_is_out(edges):
    seen = told(edges, "cast A S --dice 4 --player-view")
    assert seen == ["A chill.", "Afterwards 20 and 9."]
    edges("reveal A haunted")
    assert edges("log --player-view")["entries"][-2]["lines"][1:4] == ["Row 4. A ghost.", "Boo.", "Haunted"]


def test_a_secret_row_that_makes_nothing_stays_secret(edges):
    assert told(edges, "cast A S --dice 5 --player-view") == ["Afterwards 20 and 9."]


def test_each_face_and_the_natural_roll(edges):
    assert told(edges, "cast A S --row 6 --dice 2+5+2")[1:3] == [
        "3d6 = 9, for the rules (2+5+2): 9 + 10 = 19",
        "19 9 5 2 2 2",
    ]


def test_a_single_effect_ends_the_one_that_it_replaces(edges):
    edges("afflict A haunted", "afflict A haunted")
    assert (edges.effects(), edges.stats("wits")) == ([("haunted", None)], 11)


def test_effects_stop_at_a_stats_own_floor_and_pull_a_pool_down_with_its_maximum(edges):
    edges("afflict A jinx")
    assert edges.stats("luck", "hp") == (-5, 0)


def test_nights_that_changed_nothing_resume_when_an_effect_ends(edges):
    edges("set A hp=1", "afflict A fever", "advance 6d")
    assert edges.stats("hp") == 4


def test_rest_every_minute_stops_at_the_stats_maximum(edges):
    assert edges("advance 1m")["rested"] == ["A: Heat +1"]
    assert edges("advance 100y")["rested"] == ["A: Heat +2"]


def test_a_night_or_an_hour_in_which_nothing_can_change_is_no_work(demo, monkeypatch):
    demo("end Ila senility", "unremind 'Docking fees are due'", "advance 1y", "set Tam pp=1 pp_per_hour=0")
    monkeypatch.setattr(limits, "WORK_PER_ADVANCE", 500)
    assert demo("advance 200y")["events"] == []
    demo("set Ila hp=0/900")
    assert "limit of steps" in demo.refused("advance 2y")


def test_a_new_date_moves_every_running_clock(game):
    game("add Tam --ruleset savage", "add Ila --ruleset spelljammer", "add Juno --ruleset spelljammer")
    game(
        "afflict Ila senility",
        "rule spelljammer senility_weeks=onset",
        "afflict Juno senility",
        "afflict Ila skin-disease",
    )
    game("set Tam pp=0", "world add Fog --for 2h", "remind Now --on '10 08:50'", "advance 40m", "date 10 08:50")
    due = [(event["day"], event["time"]) for event in game("upcoming")["events"]]
    assert due == [(10, "08:51"), (10, "10:10"), (15, "00:00"), (17, "08:10")]
    lengths = [
        each.seconds_in_all for each in overview.upcoming(open_campaign(SavesDirectory(game.saves), None).reader())
    ]
    assert lengths == [None, 2 * HOUR * 60, WEEK * 60, WEEK * 60]
    game("advance 19m")
    assert game.stats("pp") == 0
    game("advance 1m", "end Ila skin-disease")
    assert (game.stats("pp"), game.effects("Ila")) == (5, [("senility", None)])


def test_world_entries_say_how_long_they_last(game):
    game("add Oren --ruleset puissance")
    assert told(game, "world add Fog --for 1m") == ["In the world: Fog for 1 minute"]
    assert told(game, "world add delayed-spell --for 2h") == ["In the world: Delayed spell in 2 hours"]
    assert game("upcoming")["events"][1]["text"] == "The delayed spell goes off"


def test_a_revealed_entry_of_a_hidden_mage_does_not_name_them(game):
    game("add Zed --ruleset puissance --hidden", "cast Zed Doom spent=4 --row 11 --dice 2")
    assert game("upcoming")["events"][0]["text"] == "The delayed spell goes off: Zed's Doom"
    game("world reveal delayed-spell")
    assert [event["text"] for event in game("advance 1d --player-view")["events"]] == ["The delayed spell goes off"]


def test_harm_and_recovery_are_told_apart(game):
    game("add Ila --ruleset spelljammer sp=1/9", "invent Ila Blessed wp=2 --for 1h", "invent Ila Cursed wp=-1 --for 2h")
    report = perform(open_campaign(SavesDirectory(game.saves), None), Advance(span=f"{DAY}m"))
    assert [(line.text, line.tone) for line in report.lines] == [
        ("Blessed ends", "plain"),
        ("WP 16 → 14", "harm"),
        ("Cursed ends", "help"),
        ("WP 14 → 15", "help"),
        ("SP +8", "help"),
    ]


def test_the_shortest_length_and_period_are_one_minute(edges):
    edges("afflict A pang", "afflict A throb")
    assert [event["text"] for event in edges("advance 2m")["events"]] == ["A: Throb", "A: Pang ends", "A: Throb"]


def test_limits_on_events_and_effects_are_exact(edges, monkeypatch):
    monkeypatch.setattr(limits, "EVENTS_PER_ADVANCE", 10)
    monkeypatch.setattr(limits, "EFFECTS_PER_MAGE", 2)
    edges("date 5000", "afflict A throb", "afflict A jinx")
    assert "2 effects at most" in edges.refused("afflict A jinx")
    assert "more than 10 events" in edges.refused("advance 11m")
    assert len(edges("advance 10m")["events"]) == 10


def test_only_the_gm_hears_what_holds_only_because_of_a_secret(game):
    game("add Ila --ruleset spelljammer", "learn Ila Bolt")
    assert not any("MA is" in line for line in told(game, "cast Ila Bolt"))
    game("afflict Ila senility")
    assert "MA is 13, down from 15; judge what that does to the chance." in told(game, "cast Ila Bolt --dice 1")
    assert game("log --player-view")["entries"][-1]["lines"][1:] == ["1d100 = 1, the casting roll"]


@pytest.mark.parametrize(
    ("mage", "row", "player_view", "prompt"),
    [
        ("Ila", None, False, "1d100: the backfire table"),
        ("Ila", "61", False, "1d10: weeks of blindness"),
        ("Oren", "16", False, "4d10: days of Weakened"),
        ("Tam", None, True, "2d6: the backlash table"),
        ("Ila", "61", True, None),
        ("Oren", "16", True, None),
    ],
)
def test_each_roll_is_asked_for_with_its_reason_unless_its_table_holds_a_secret(demo, mage, row, player_view, prompt):
    session = open_campaign(SavesDirectory(demo.saves), None, player_view)
    answers = (("defile", "no"),) * (mage == "Tam")
    request = Cast(mage=mage, spell="Zap", fields={"cost": "4"}, miscast=True, row=row, force=True)
    try:
        perform(session, request, Given(answers=answers, ask_for_dice=True))
        asked = None
    except NeedsRoll as need:
        asked = need.text
    assert asked == prompt


@pytest.mark.parametrize(
    ("change", "text", "tone"),
    [
        ({"hp": "9/12"}, "Hp 9/9 → 9/12", "help"),
        ({"hp": "3/4"}, "Hp 9/9 → 3/4", "harm"),
        ({"hp-": "1"}, "Hp 9 → 8", "harm"),
    ],
)
def test_a_change_shows_a_maximum_only_if_that_moved(edges, change, text, tone):
    report = perform(open_campaign(SavesDirectory(edges.saves), None), SetStats(mage="A", stats=change))
    assert [(line.text, line.tone) for line in report.lines] == [(text, tone)]


def test_more_of_a_harm_is_worse_and_a_withheld_stat_that_returns_is_better(demo):
    session = open_campaign(SavesDirectory(demo.saves), None, player_view=True)
    assert [
        line.tone for line in perform(session, SetStats(mage="Tam", stats={"wounds": "1", "wild_card": "no"})).lines
    ] == [
        "harm",
        "plain",
    ]
    demo("afflict Oren weakened")
    assert [line.tone for line in perform(session, End(mage="Oren", effect="weakened")).lines] == ["help", "help"]


def test_a_gain_does_not_restart_a_rest_of_one_point_at_a_time(game):
    game("add Tam --ruleset savage pp=0/9 pp_per_hour=1", "advance 30m", "set Tam pp+=1", "advance 30m")
    assert game.stats("pp") == 2


def test_paying_for_a_cast_restarts_the_count_of_rest(game):
    game("add Tam --ruleset savage", "advance 30m", "cast Tam Bolt cost=2 --dice 5,5", "advance 59m")
    assert game.stats("pp") == 8


def test_a_default_that_follows_a_maximum_follows_its_effects_too(game):
    game("add Ila --ruleset spelljammer", "invent Ila Sapped sp=half")
    assert game.stats("sp", "sp_per_night") == (10, 10)


def test_a_pool_that_a_ruleset_gains_starts_full(edges):
    path = edges.saves / "_rulesets" / "edges.toml"
    path.write_text(RULES.replace("[spell]", "grit = { pool = true, default = 4 }\n[spell]"))
    assert edges.mage()["stats"]["grit"] == {"value": 4, "max": 4}
