"""A length has one meaning or is refused; its weeks and years are the calendar's; and a ruleset may name units."""

import pytest

from tests.support.app import on_the_loop, opened
from tests.support.game import DAY, HOUR, WEEK, install

ODD_CALENDAR = "calendar --months A:100,B:100,C:100,D:100 --weekdays S,T,U,V,W,X,Y,Z"
RULESET = """format = 3
name = "{name}"

[units]
{units}

[casting]
roll = "1"
success = "1+"

[effects.daze]
lasts = "{lasts}"
"""


def ruleset(lasts="1 day", units='turn = "10 minutes"\nwatch = "36 turns"', name="Mine"):
    return RULESET.format(lasts=lasts, units=units, name=name)


@pytest.fixture
def mine(game):
    install(game, ruleset())
    game("add Ila --ruleset mine")
    return game


def minutes_to_come(game):
    return [event["minutes"] for event in game("upcoming")["events"]]


@pytest.mark.parametrize(
    ("length", "dice", "minutes"),
    [
        ("1d4d", "3", 3 * DAY),
        ("2D6W", "3", 3 * WEEK),
        ("1d4days", "2", 2 * DAY),
        ("1d2mo", "2", 60 * DAY),
        ("d6h", "5", 5 * HOUR),
        ("for 2d10r", "20", 2),
        ("1d4r1 hours", "3", 3 * HOUR),
        ("1d4+1 turns", "2", 30),
        ("1d4 watches", "2", 12 * HOUR),
    ],
)
def test_dice_are_rolled_wherever_a_length_is_given(game, length, dice, minutes):
    install(game, ruleset(length))
    game("add Ila --ruleset mine", ["learn", "Ila", "Ward", "--for", length])
    for command in (["invent", "Ila", "Luck", "--for"], ["world", "add", "Fog", "--for"], ["remind", "Rent", "--in"]):
        game([*command, length, "--dice", dice])
    game(f"afflict Ila daze --dice {dice}", f"cast Ila Ward --dice {dice}")
    assert minutes_to_come(game) == [minutes] * 5
    game("remind Later --in 100d", ["advance", length, "--dice", dice])
    assert minutes_to_come(game) == [100 * DAY - minutes]


@pytest.mark.parametrize(
    "command",
    [
        "advance",
        "advance --preview",
        "remind Rent --in",
        "remind Rent --every",
        "invent Ila Luck --for",
        "afflict Ila daze --for",
        "afflict Ila daze --age",
        "retime Ila daze",
        "world add Mist --for",
        "world edit Fog --for",
        "learn Ila Ward --for",
    ],
)
def test_what_may_be_dice_or_a_sum_is_refused_with_both_ways_to_write_it(mine, command):
    mine("afflict Ila daze", "world add Fog")
    for typed, dice, added in [
        ("1d6h", "1d6 hours", "1d 6h"),
        ("2d6m", "2d6 minutes", "2d 6m"),
        ("1d6h30m", "1d6 hours", "1d 6h30m"),
        ("1d4turns", "1d4 turns", "1d 4turns"),
    ]:
        message = mine.refused(f"{command} {typed}")
        assert f'"{dice}"' in message
        assert f'"{added}"' in message


def test_german_dice_are_not_taken_for_weeks(game):
    assert '"2d6 hours" to roll, or "2w 6 hours"' in game.refused("advance 2W6 hours")
    assert game("advance 1w2d")["clock"]["day"] == 10


@pytest.mark.parametrize(("length", "message"), [("1d6h", '"1d6 hours" to roll'), ("1-4 hours", "is a range")])
def test_the_check_names_the_line_of_an_unclear_length(game, length, message):
    install(game, ruleset(length))
    code, printed = game.raw("ruleset check mine")
    assert code == 1
    assert message in printed
    assert "line 13" in printed.partition(message)[0]


@pytest.mark.parametrize(
    ("length", "days"),
    [
        ("1w", 8),
        ("a week", 8),
        ("1w2d", 10),
        ("1.5 weeks", 12),
        ("half a month", 50),
        ("1y", 400),
        ("half a year", 200),
        ("a decade", 4000),
        ("1 year 1 month 1 week 1 day", 509),
        ("a fortnight", 14),
    ],
)
def test_a_typed_week_or_year_is_the_calendars(mine, length, days):
    mine(ODD_CALENDAR, ["afflict", "Ila", "daze", "--for", length], "invent Ila Luck")
    mine(["retime", "Ila", "Luck", length], ["world", "add", "Fog", "--for", length], ["remind", "Go", "--in", length])
    assert minutes_to_come(mine) == [days * DAY] * 4
    assert "calendar" not in mine.text(["advance", length])
    assert mine("show")["clock"]["day"] == 1 + days


@pytest.mark.parametrize(
    ("every", "days", "period"), [("1w", 8, "week"), ("2 weeks", 16, "week"), ("1y", 400, "year"), ("1w 2d", 10, None)]
)
def test_a_reminder_repeats_by_the_calendar(game, every, days, period):
    game(ODD_CALENDAR, ["remind", "Rent", "--every", every])
    assert game("show")["reminders"][0]["period"] == period
    assert [event["day"] for event in game(f"advance {2 * days}d")["events"]] == [1 + days, 1 + 2 * days]


def test_an_age_and_rolled_weeks_are_the_calendars_but_a_rulesets_and_a_spells_are_not(game):
    install(game, ruleset("2 weeks"))
    game(
        ODD_CALENDAR, "add Ila --ruleset mine", "afflict Ila daze --age 1w", "learn Ila Ward --for 1y", "cast Ila Ward"
    )
    game("invent Ila Luck --for '1d4 weeks' --dice 3")
    assert minutes_to_come(game) == [(14 - 8) * DAY, 24 * DAY, 365 * DAY]


@pytest.mark.parametrize(
    ("length", "minutes"), [("2 turns", 20), ("a watch", 360), ("half a turn", 5), ("1 hour and 2 Turns", 80)]
)
def test_a_rulesets_own_units_serve_everywhere(game, length, minutes):
    install(game, ruleset(length))
    game("add Ila --ruleset mine", "add Grom --ruleset companion", ["learn", "Ila", "Ward", "--for", length])
    game("afflict Ila daze", "cast Ila Ward", ["invent", "Ila", "Luck", "--for", length])
    game(["world", "add", "Fog", "--for", length], ["remind", "Rent", "--every", length])
    assert minutes_to_come(game) == [minutes] * 5
    hour, minute = divmod(8 * HOUR + minutes, HOUR)
    assert game(["advance", length])["clock"]["time"] == f"{hour:02}:{minute:02}"


@on_the_loop
async def test_the_app_takes_the_same_spans(mine):
    mine(ODD_CALENDAR)
    async with opened(mine) as user:
        await user.keys("escape t =1d6h enter", "could be dice or a sum")
        await user.keys("escape t down down down down enter")
        assert mine("show")["clock"] == {"day": 9, "time": "08:00"}  # the choice "A week"
        await user.keys("escape t =1d1_turns enter")
        assert mine("show")["clock"] == {"day": 9, "time": "08:10"}


def test_a_unit_is_not_another_rulesets(mine):
    mine("add Vex --ruleset fifth")
    assert "not a span" in mine.refused("invent Vex Luck --for '2 turns'")
    assert "not a length" in mine.refused("learn Vex Ward --for '2 turns'")


def test_rulesets_that_disagree_on_a_unit_are_named(mine):
    install(mine, ruleset(units='turn = "1 minute"\nwatch = "6 hours"', name="Yours"), "yours")
    mine("add Vex --ruleset yours", "invent Vex Luck --for '2 turns'", "invent Ila Luck --for '2 turns'")
    assert minutes_to_come(mine) == [2, 20]
    assert "10 minutes in Mine and 1 minute in Yours" in mine.refused("advance 2 turns")
    assert mine("advance 1 watch")["clock"]["time"] == "14:00"


def test_a_hidden_mages_units_are_unknown_to_players(game):
    install(game, ruleset())
    before = game.refused("advance 2 turns --player-view")
    game("add Lich --ruleset mine", "hide Lich")
    assert game.refused("advance 2 turns --player-view") == before


def test_a_step_keeps_its_units_when_it_is_played_again(mine):
    mine("note Mistake", "invent Ila Luck --for '1d4 turns' --dice 4", "advance 1d4 turns --dice 1")
    install(mine, ruleset(units='turn = "1 hour"'))
    mistake = next(entry["n"] for entry in mine("log")["entries"] if entry["kind"] == "note")
    mine(f"retract {mistake}")
    assert minutes_to_come(mine) == [30]


def test_a_unit_that_is_also_a_month_is_asked_about(mine):
    mine("calendar --months Thaw:30,Watch:30")
    assert "a span or a date" in mine.refused("advance 2 watch")
    assert mine("advance for 2 watch")["clock"] == {"day": 1, "time": "20:00"}
    assert mine("advance until 2 watch")["clock"]["day"] == 32


@pytest.mark.parametrize(
    ("units", "message"),
    [
        ('round = "1 minute"', "already has a meaning"),
        ('dawn = "1 day"', "already has a meaning"),
        ('"long turn" = "1 hour"', "one word"),
        ('turn = "1d6 minutes"', "dice that cannot be rolled"),
        ("turn = 10", "has no unit"),
        ('turn = "0 minutes"', "no time at all"),
    ],
)
def test_the_check_names_a_faulty_unit(game, units, message):
    install(game, ruleset(units=units))
    code, printed = game.raw("ruleset check mine")
    assert code == 1
    assert message in printed
