import pytest

from tests.support.game import DAY, WEEK

CALENDAR = (
    "calendar --months 'Frostfall:30, High Thaw:31' --weekdays Sun,Moon,Star --start '29 frostfall 1492' --weekday moon"
)


@pytest.fixture
def ila(game):
    game("add Ila --ruleset spelljammer ma=18")
    return game


def test_senility_in_its_third_week(ila):
    ila("date 40", "afflict Ila senility level=5 --age 15d")
    assert (ila.stats("ma"), ila.mage()["effects"][0]["level"]) == (12, 5)
    assert ila("upcoming")["events"][0]["day"] == 43


def test_an_effect_with_its_size_and_age(game):
    game("add Oren --ruleset puissance puissance=20", "afflict Oren drained size=10 weeks=4 --age 31d")
    assert (game.stats("puissance"), game.effects()) == (13, [("drained", WEEK)])
    game("retime Oren drained 2d")
    assert game.stats("puissance") == 18
    game("afflict Oren unsteady --dice 9 --age 1d")
    assert game.effects()[1] == ("unsteady", 8 * DAY)
    assert "would be over" in game.refused("afflict Oren unsteady --age 21d")
    assert "from 0 to 20" in game.refused("afflict Oren weakened size=21")


def test_an_invented_effect(ila):
    ila("invent Ila 'Broken {arm}' dex=-4 str=half wp+=1 --for 3w --casting -10 --text 'In a {sling}'")
    assert (ila.stats("dex", "str", "wp"), ila("odds Ila Bolt rank=1")["success"]) == ((11, 7, 16), "2/5")
    assert ila.mage()["effects"][0]["text"] == "In a {sling}"
    ila("retime Ila 'broken {arm}' never", "advance 1y", "retime Ila broken-{arm} 90m")
    ila.lasts_exactly("broken-{arm}", 90)
    ila("invent Ila Gagged --bars")
    assert ila.mage()["barred"] == "Gagged"


def test_end_takes_the_oldest_unless_told_which(ila):
    ila(*(f"afflict Ila blindness --for {days}d" for days in (3, 1, 2)), "end Ila blindness:3", "end Ila BLINDNESS")
    assert ila.effects() == [("blindness", DAY)]


def test_why(ila):
    ila("afflict Ila spasms", "invent Ila Fever con=-1")
    assert ila("why Ila CON")["text"] == [
        "Ila's CON is 7 of 15",
        "Base: 15",
        "Fever: -1",
        "Spasms: halved, rounding down",
    ]
    assert ila.mage()["effects"][0]["cured_by"] == [
        "Potion of extra healing",
        "Cure serious wounds",
        "Cure critical wounds",
        "Heal",
    ]


def test_setting_the_date_keeps_time_left(ila):
    ila(
        "afflict Ila blindness --for 3d",
        "encounter start",
        "world add Fog --for 2h",
        "remind Rent --every 10d",
        "remind Feast --on 200",
    )
    assert ila("date day 105 14:30")["clock"] == {"day": 105, "time": "14:30"}
    assert (ila.effects(), ila.world()) == ([("blindness", 3 * DAY)], [("fog", 120)])
    assert [(event["day"], event["time"]) for event in ila("upcoming")["events"]] == [
        (105, "15:30"),
        (105, "16:30"),
        (108, "14:30"),
        (111, "08:00"),
        (200, "08:00"),
    ]


def test_reminders_are_events(game):
    game("remind Rent --on 'day 3 09:00' --every 1w", "remind Duel --in 36h")
    events = [(event["day"], event["time"], event["text"]) for event in game("advance 10d")["events"]]
    assert events == [(2, "20:00", "Duel"), (3, "09:00", "Rent"), (10, "09:00", "Rent")]
    assert game("unremind rent", "upcoming")["events"] == []
    assert "after now" in game.refused("remind Late --on 2")


def test_resolved_entries_and_retired_mages_stay_in_the_record(demo):
    demo(
        "world add monster class=3",
        "world note monster:2 'A crab'",
        "world resolve monster:2",
        "world resolve delayed-spell",
        "note Kind --mage Ila",
        "retire Ila",
    )
    assert [each for each, _ in demo.world()] == ["monster", "defiled-land", "dead-magic"]
    assert "retired" in demo.refused("cast Ila Bolt")
    assert not any(word in demo.text("advance 9w") for word in ("Ila", "goes off"))
    record = demo("show --all")
    assert (record["mages"][0]["notes"][0]["text"], record["world"][-1]["notes"][0]["text"]) == ("Kind", "A crab")
    demo("unretire Ila", "unnote Ila 1")
    assert (demo.effects("Ila"), demo.mage("Ila")["notes"]) == ([("senility", None)], [])


@pytest.mark.parametrize(
    ("days", "date"),
    [
        (0, "Moon 29 Frostfall 1492"),
        (2, "Sun 1 High Thaw 1492"),
        (32, "Sun 31 High Thaw 1492"),
        (33, "Moon 1 Frostfall 1493"),
    ],
)
def test_the_calendar_names_days_and_the_count_stays_plain(game, days, date):
    reply = game(CALENDAR, f"advance {days}")
    assert (reply["date"], reply["clock"]["day"]) == (date, days + 1)
    assert all(date in game.text(look) for look in ("show", "log", "export journal"))
    assert game("date 500", f"date {date}, 09:15")["clock"] == {"day": days + 1, "time": "09:15"}
    assert game("calendar --off")["date"] == f"Day {days + 1}"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("date 31 Frostfall", "from 1 to 30"),
        ("date 3 Frostfal", 'Did you mean "Frostfall"'),
        ("date 1 Frostfall 1492", "outside the campaign"),
        ("date 3 25:00", "time of day"),
        ("date soon", "not a date"),
        ("calendar --months Thaw", "a name and a length"),
        ("calendar --months A:1,a:2", "share a name"),
    ],
)
def test_bad_dates(game, line, message):
    game(CALENDAR)
    assert message in game.refused(line)
