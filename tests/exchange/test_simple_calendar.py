"""Setting a calendar: from Simple Calendar's JSON, by flags, and in the app."""

import json
from pathlib import Path

import pytest

from tests.support.app import on_the_loop, opened


def month(name, days, leap_days=None, **more):
    return {"name": name, "numberOfDays": days, "numberOfLeapYearDays": leap_days or days, **more}


# The year 0 begins on Moon. A year has 20 weekdays and a leap year 21, so 81 have passed when the year 4 begins.
VALE = {
    "id": "v",
    "name": "Vale",
    "currentDate": {"year": 4, "month": 0, "day": 9, "seconds": 0},
    "year": {"postfix": " VR", "firstWeekday": 1, "yearZero": 0},
    "leapYear": {"rule": "custom", "customMod": 4},
    "months": [
        month("Frost", 10),
        month("Yule", 1, intercalary=True),
        month("Leapfest", 0, 1, intercalary=True),
        month("Thaw", 10, 11),
    ],
    "weekdays": [{"name": name} for name in ("Sun", "Moon", "Star")],
    "moons": [{"name": "Pale"}],
}


def written(document):
    Path("vale.json").write_text(json.dumps(document), encoding="utf-8")
    return "calendar --from vale.json"


@pytest.mark.parametrize("document", [{"calendar": VALE}, {"exportVersion": 2, "calendars": [VALE]}, VALE])
def test_the_files_date_is_today_and_its_festivals_take_no_weekday(game, document):
    reply = game("advance 39", written(document))
    assert (reply["clock"]["day"], reply["date"]) == (40, "Moon 10 Frost 4 VR")
    assert [game("advance")["date"] for _ in range(3)] == ["Yule 4 VR", "Leapfest 4 VR", "Star 1 Thaw 4 VR"]


def test_it_says_what_it_left_out(game):
    months = [month("Frost", 10, startingWeekday=1), month("Frost", 5, numericRepresentationOffset=1)]
    odd = VALE | {"time": {"hoursInDay": 25}, "seasons": [{}, {}], "months": months}
    said = game.text(written({"calendars": [odd], "notes": {"v": [{}] * 3}}))
    for part in ("1 moon", "2 seasons", "3 notes", "25 hours", "first weekday of Frost", "numbering", '"Frost (2)"'):
        assert part in said


def test_one_of_several_calendars_must_be_chosen(game):
    command = written({"calendars": [VALE, VALE | {"name": "Coast", "year": {"prefix": "CY"}}]})
    assert '1 "Vale", 2 "Coast"' in game.refused(command)
    assert game(f"{command} --which coast")["date"].endswith("10 Frost CY 4")


def test_the_step_is_played_again_without_its_file(game):
    game("note Mistake", written(VALE), "advance to 2 Thaw")
    Path("vale.json").unlink()
    mistake = next(entry["n"] for entry in game("log")["entries"] if entry["kind"] == "note")
    assert game(f"retract {mistake}")["date"] == "Sun 2 Thaw 4 VR"


def test_what_is_printed_sets_the_same_calendar(game):
    printed = game(written(VALE), "calendar")
    flags = [f"--{key.replace('_', '-')}={value}" for key, value in printed.items()]
    assert game("calendar --off", ["calendar", *flags], "calendar") == printed


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ([1], "holds no calendar"),
        ({"calendars": []}, "holds no calendar"),
        (VALE | {"months": [month("Frost", -1)]}, "months[0].numberOfDays"),
        (VALE | {"leapYear": {"rule": "lunar"}}, "leapYear.rule"),
        (VALE | {"currentDate": {"year": 5, "month": 2, "day": 0}}, "5 has no Leapfest"),
        (VALE | {"currentDate": {"year": 5, "month": 9, "day": 0}}, "a month that it does not have"),
    ],
)
def test_a_file_that_will_not_do_is_refused(game, document, message):
    assert message in game.refused(written(document))


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--months A:28/29", "give a leap rule"),
        ("--months A:28 --leap gregorian", "No month differs"),
        ("--months A:28/29 --leap often", "not a leap rule"),
        ("--months A:28/29 --leap 0", "every 1 to 1,000"),
        ("--months 'A:1 festival'", "a month that is no festival"),
        ("--months A:0", "a name and a length"),
        ("--ordinary --today '29 February 1900'", "from 1 to 28"),
        ("--ordinary --off", "Choose one"),
    ],
)
def test_a_calendar_that_cannot_be_is_refused(game, flags, message):
    assert message in game.refused(f"calendar {flags}")


def test_parts_that_are_left_out_stay(game):
    assert game(written(VALE), "calendar --era AR")["date"] == "Moon 10 Frost 4 AR"
    assert game("calendar --era ''")["date"] == "Moon 10 Frost 4"
    assert game("calendar --today '1 Thaw'")["date"] == "Star 1 Thaw 4"


def test_the_ordinary_calendar_keeps_its_true_weekdays(game):
    assert game("advance 9", "calendar --ordinary --today 'July 20, 1969'")["date"] == "Sunday 20 July 1969"
    assert game("calendar --start '1 January 2000'")["date"] == "Monday 10 January 2000"


@on_the_loop
async def test_the_app_chooses_a_calendar_and_rolls_a_span(game):
    written(VALE)
    async with opened(game) as user:
        await user.command("calendar", "The ordinary calendar")
        await user.keys("=ordinary enter =20_July_1969 enter", "Sunday 20 July 1969")
        await user.command("calendar")
        await user.keys("=simple enter =vale.json enter", "Moon 10 Frost 4 VR", "Left out: 1 moon")
        await user.keys("t =1d4_days", "rolls nothing")
        await user.keys("enter", "for the days that pass")


@on_the_loop
async def test_the_app_names_the_way_to_an_earlier_date_and_to_a_long_rest(game):
    game(written(VALE))
    async with opened(game) as user:
        await user.keys("t =long_rest", '"sleep"')
        await user.keys("enter", '"sleep"')
        await user.keys("escape")
        await user.command("date")
        await user.keys("ctrl+u =1_Frost_2 enter", "To move the whole", '"calendar"')


def test_a_date_before_day_1_is_refused_with_a_command_that_leads_there(game):
    game(written(VALE))
    advice = game.refused("date 3 Thaw 2 6pm").partition("run: miscast ")[2]
    assert game(advice)["date"].endswith(" 3 Thaw 2 VR")
    assert "--today" not in game.refused("remind Rent --on '3 Thaw 2'")


@pytest.mark.parametrize("names", [("1st", "2nd", "3rd"), ("1", "2", "3"), ("First", "Second", "Third")])
def test_a_weekday_that_is_a_mere_ordinal_is_left_out_of_a_date(game, names):
    assert game(written(VALE | {"weekdays": [{"name": name} for name in names]}))["date"] == "10 Frost 4 VR"
    assert game("advance the 2nd")["date"] == "2 Thaw 4 VR"
