"""Spans and dates as people say them, dice in spans, and reminders that follow the calendar."""

import pytest

from tests.support.game import DAY, HOUR

# Day 1 is Moon 20 Frostfall 1492, 08:00. 1492 is a leap year of 96 days.
CALENDAR = (
    'calendar --months "Frostfall:30, Midwinter:1 festival, Thaw:28/29, Sélune\'s Rest:35, Leapfest:0/1 festival" '
    "--weekdays Sun,Moon,Star,Stone,Sea --leap 'every 4' --start '20 Frostfall 1492 DR' --weekday Moon"
)


def minutes_gone(reply):
    hour, minute = map(int, reply["clock"]["time"].split(":"))
    return (reply["clock"]["day"] - 1) * DAY + (hour - 8) * HOUR + minute


@pytest.mark.parametrize(
    ("span", "minutes"),
    [
        ("three days", 3 * DAY),
        ("Twenty-four hours", DAY),
        ("a hundred and ten minutes", 110),
        ("half an hour", 30),
        ("1/2 hour", 30),
        ("1½ hours", 90),
        ("an hour and a half", 90),
        ("half a week", 60 * HOUR),
        ("two and a half days", 60 * HOUR),
        ("a day and half an hour", DAY + 30),
        ("three quarters of an hour", 45),
        ("a couple of weeks", 10 * DAY),
        ("1h30", 90),
        ("1d 6h", 30 * HOUR),
        ("1d 6 hours", 30 * HOUR),
        ("120 seconds", 2),
        ("for a fortnight", 14 * DAY),
        ("a tenday", 10 * DAY),
        ("1w", 5 * DAY),
        ("1 year", 96 * DAY),
        ("1 month", 31 * DAY),
        ("2 months and 1 day", 61 * DAY),
        ("dawn", 22 * HOUR),
        ("until noon", 4 * HOUR),
        ("midnight", 16 * HOUR),
        ("6pm", 10 * HOUR),
        ("till 7:30 a.m.", DAY - 30),
        ("8am", DAY),
        ("tomorrow at dusk", DAY + 10 * HOUR),
        ("until Sun", 4 * DAY),
        ("Midwinter", 11 * DAY),
        ("5 Thaw", 16 * DAY),
        ("until 5 Thaw", 16 * DAY),
        ("until 19 Frostfall", 95 * DAY),
        ("next week", 5 * DAY),
        ("next month", 31 * DAY),
        ("until next year", 96 * DAY),
        ("next week at noon", 5 * DAY + 4 * HOUR),
        ("the 25th", 5 * DAY),
        ("until the 15th", 26 * DAY),
        ("the 20th", 31 * DAY),
        ("the 1st", 12 * DAY),
        ("the 31st at noon", 71 * DAY + 4 * HOUR),
    ],
)
def test_every_command_reads_a_span_alike(game, span, minutes):
    game(CALENDAR, "add Ila --ruleset companion", ["invent", "Ila", "Luck", "--for", span])
    game(["world", "add", "Fog", "--for", span], ["remind", "Rent", "--in", span])
    assert [event["minutes"] for event in game("upcoming")["events"]] == [minutes] * 3
    assert minutes_gone(game(["advance", span])) == minutes


@pytest.mark.parametrize(
    ("span", "message"),
    [
        ("soon", "is not a span"),
        ("2d6", "has no unit"),
        ("2-3 days", "is a range"),
        ("1 day and 2d6 hours", "dice that cannot be rolled"),
        ("1/3 hour", "is not a span"),
        ("1:30", "a span or a time of day"),
        ("13pm", "not a time of day"),
        ("5 Thwa", 'Did you mean "Thaw"'),
        ("Midwnter", 'Did you mean "Midwinter"'),
        ("until Leapfset 1496", 'no festival "Leapfset". Did you mean "Leapfest"'),
        ("the 36th", "No month has a day 36"),
        ("long rest", "miscast sleep"),
        ("a long rest", "miscast sleep"),
        ("until Thaw", "Say which"),
        ("30 Thaw", "from 1 to 29"),
        ("Leapfest 1493", "1493 has no Leapfest"),
        ("5 Thaw 1492 AR", "era is DR"),
        ("today 6am", "in the past"),
        ("encounter", "only an effect"),
        ("20 seconds", "whole number"),
        ("-1d4 days", "negative"),
        ("9000 months", "200 years"),
    ],
)
def test_a_span_that_is_unclear_is_refused(game, span, message):
    game(CALENDAR)
    assert message in game.refused(["advance", span])


@pytest.mark.parametrize(
    ("date", "day", "time"),
    [
        ("Thaw 10, 1492", 22, "08:00"),
        ("10 Thaw 1492 DR", 22, "08:00"),
        ("Star, the 10th of Thaw, 1492dr", 22, "08:00"),
        ("1492-02-10", 22, "08:00"),
        ("10 thaw 6:30 pm", 22, "18:30"),
        ("noon on Thaw 10th", 22, "12:00"),
        ("Midwinter 1492", 12, "08:00"),
        ("1 Midwinter", 12, "08:00"),
        ("Midwinter 1493 DR, 12am", 108, "00:00"),
        ("1 Selune’s Rest", 42, "08:00"),
        ("the 25th", 6, "08:00"),
        ("Fro 21", 2, "08:00"),
    ],
)
def test_dates_as_people_write_them(game, date, day, time):
    assert game(CALENDAR, ["date", date])["clock"] == {"day": day, "time": time}


def test_a_month_may_be_named_like_a_time_of_day(game):
    assert game("calendar --months Dusk:9,Dawn:9", "date 2 Dawn")["clock"] == {"day": 11, "time": "08:00"}
    assert game("date 2 Dusk dawn")["clock"] == {"day": 2, "time": "06:00"}


def test_with_no_calendar_a_month_has_30_days(game):
    assert minutes_gone(game("advance 1 month")) == 30 * DAY
    assert minutes_gone(game("advance next month", "advance next week")) == 67 * DAY


def test_dice_in_a_span_are_rolled_shown_and_played_again(game):
    game("add Ila --ruleset spelljammer", "note Mistake")
    assert "1d4 = 3, for the days that pass" in game.text("advance 1d4 days --dice 3")
    assert "2d6 = 7" in game.text("remind Guards --in 'for 2d6 hours' --dice 7")
    game("remind Tide --every '1d4+1 days' --dice 2", "afflict Ila blindness --age '1d6 days' --dice 2,1")
    before = game("show")
    assert [(each["day"], each["time"], each["every"]) for each in before["reminders"]] == [
        (4, "15:00", None),
        (7, "08:00", 3 * DAY),
    ]
    assert game.effects() == [("blindness", 5 * DAY)]
    mistake = next(entry["n"] for entry in game("log")["entries"] if entry["kind"] == "note")
    assert game(f"retract {mistake}", "show") == before


def test_rolled_months_are_the_calendars(game):
    reply = game(CALENDAR, "advance 1d4 months --dice 2")
    assert reply["date"].endswith(" 20 Sélune's Rest 1492 DR")
    assert reply["rolls"] == [{"dice": "1d4", "total": 2}]


def test_a_preview_rolls_nothing(game):
    assert "rolls nothing" in game.text("advance 1d4 days --preview")
    assert minutes_gone(game("show")) == 0


def test_a_secret_reminder_keeps_its_roll_secret(game):
    game("remind Ambush --in '2d6 hours' --secret")
    assert "2d6" not in game.text("log --player-view")


def due_dates(game, span):
    return [event["date"].split(" ", 1)[1] for event in game(f"advance {span}")["events"]]


def test_a_monthly_reminder_comes_back_to_its_date_after_a_short_month(game):
    game("calendar --ordinary --today '31 January 2024'", "remind Rent --every month")
    assert game("show --player-view")["reminders"][0]["period"] == "month"
    assert due_dates(game, "95d") == ["29 February 2024", "31 March 2024", "30 April 2024"]
    assert game("date 1 February 2025", "show")["reminders"][0]["date"] == "Friday 28 February 2025"


def test_a_yearly_reminder_keeps_its_date(game):
    game("calendar --months A:200,B:200 --weekdays X,Y,Z", "remind Feast --on '5 B' --every year")
    assert due_dates(game, "1200d") == ["5 B 1", "5 B 2", "5 B 3"]


def test_a_weekly_reminder_keeps_its_weekday_across_a_festival(game):
    game(CALENDAR, "remind Market --every week")
    assert [event["day"] for event in game("advance 17d")["events"]] == [6, 11, 17]


def test_a_reminder_follows_a_new_calendar_from_the_day_on_which_it_is_due(game):
    game("remind Rent --every month", "calendar --months A:20,B:25 --weekdays X,Y")
    assert due_dates(game, "80d") == ["11 B 1", "11 A 2", "11 B 2"]


def test_too_many_turns_are_refused(game):
    game("calendar --months A:1", "remind Rent --every month")
    assert "50,000 events" in game.refused("advance 60000d")
