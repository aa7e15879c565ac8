"""Reading a moment as people say it: a day, a time of day, or both."""

import re
from contextlib import suppress

from tracker.base import limits
from tracker.base.errors import Refused, Unrecognised, quoted
from tracker.base.spans import DAY, HOUR, MINUTE
from tracker.base.text import fold
from tracker.engine.state import Calendar, Period
from tracker.engine.time import calendars, dates, periods, written_dates
from tracker.engine.time.agenda import MORNING
from tracker.engine.time.calendars import Date
from tracker.engine.time.written_dates import WrittenDate

_HOURS = {
    0: "midnight",
    MORNING: "dawn daybreak sunrise morning",
    12 * HOUR: "noon midday",
    18 * HOUR: "dusk sunset evening",
}
_NAMED_TIMES = {name: time for time, names in _HOURS.items() for name in names.split()}
_TIME = (
    r"(?P<time>(?P<hour>\d\d?)(?:[:.](?P<minute>\d\d))? ?(?P<half>[ap])\.?m\.?|(?P<figures>\d\d?:\d\d)"
    rf"|(?:(?:in )?the |this )?(?P<name>{'|'.join(_NAMED_TIMES)}))"
)
_TIME_LAST = re.compile(rf"(?:(?P<date>.+?) )??(?:at )?{_TIME}", re.IGNORECASE | re.ASCII)
_TIME_FIRST = re.compile(rf"(?:at )?{_TIME} (?:on )?(?P<date>.+)", re.IGNORECASE | re.ASCII)
_DAYS_AHEAD = {"today": 0, "tomorrow": 1, "day after tomorrow": 2, "the day after tomorrow": 2}
_PERIODS_AHEAD: dict[str, Period] = {"next week": "week", "next month": "month", "next year": "year"}
_LONGEST_GREGORIAN_GAP = 8  # years between two leap days


class OutsideTheCampaign(Refused):
    """A moment before the campaign's first day, or after its last. `date` is its date."""

    def __init__(self, text: str, day: int, calendar: Calendar | None) -> None:
        first = dates.date_of(0, calendar)
        super().__init__(
            f"{quoted(text)} is outside the campaign, which runs from {first} for {limits.LAST_DAY:,} days."
        )
        self.date = dates.date_without_weekday(day * DAY, calendar)


def parse_moment(text: str, now: int, calendar: Calendar | None, ahead: bool = False) -> int:
    """Reads `40`, `day 40 14:30`, `6pm` or `3 Frostfall 1492`. What is left out stays as it is now.

    With `ahead`, a time without a day, or a date without a year, is the next one if this one has passed.
    """
    if len(text) > limits.TEXT_LENGTH:
        raise Unrecognised(f"{quoted(text)} is not a date. It is far too long.")
    date, time = _date_and_time(" ".join(text.replace(",", " ").split()), calendar)
    if time is not None and not date:
        day = now // DAY
        if ahead and time < now % DAY:
            day += 1
    else:
        day = _day(date, now // DAY, calendar, ahead)
    if not 0 <= day < limits.LAST_DAY:
        raise OutsideTheCampaign(text, day, calendar)
    if time is None:
        time = now % DAY // MINUTE * MINUTE
    return day * DAY + time


def is_time_of_day(text: str) -> bool:
    return bool(re.fullmatch(f"(?:at )?{_TIME}", fold(text)))


def _date_and_time(text: str, calendar: Calendar | None) -> tuple[str, int | None]:
    found = _TIME_LAST.fullmatch(text) or _TIME_FIRST.fullmatch(text)
    if not found:
        return text, None
    if found["name"] and found["date"] and calendar and calendar.months:
        with suppress(Refused):
            written_dates.read_date(text, calendar)
            return text, None  # a month is called Dawn, or the like
    return found["date"] or "", _time_of_day(found)


def _time_of_day(found: re.Match[str]) -> int:
    if found["name"]:
        return _NAMED_TIMES[found["name"].lower()]
    if found["figures"]:
        hour, minute = map(int, found["figures"].split(":"))
        exists = hour <= 23
    else:
        hour, minute = int(found["hour"]), int(found["minute"] or 0)
        exists = 1 <= hour <= 12
        hour %= 12
        if found["half"].lower() == "p":
            hour += 12
    if not exists or minute > 59:
        raise Refused(f"{quoted(found['time'])} is not a time of day. Give one from 00:00 to 23:59, or such as 6pm.")
    return hour * HOUR + minute * MINUTE


def _day(date: str, today: int, calendar: Calendar | None, ahead: bool) -> int:
    if fold(date) in _DAYS_AHEAD:
        return today + _DAYS_AHEAD[fold(date)]
    period = _PERIODS_AHEAD.get(fold(date).removeprefix("the "))
    if period:
        return periods.later(today * DAY, 1, period, calendar) // DAY
    plain = date
    if calendar:
        day = _next_weekday(date, today, calendar)
        if day is not None:
            return day
        if not _names_a_month(date, calendar):
            plain = written_dates.without_weekday(date, calendar)
    if count := re.fullmatch(r"(?:day ?)?(\d{1,9})", fold(plain)):
        return int(count[1]) - 1
    if not (calendar and calendar.months):
        raise Unrecognised(f'{quoted(date)} is not a date. Write it like "day 40" or "day 40 14:30".')
    now = calendars.date_on(calendar, today)
    if ordinal := re.fullmatch(r"(?:the )?(\d{1,9})(?:st|nd|rd|th)", fold(plain)):
        if ahead:
            return _next_day_numbered(int(ordinal[1]), now, calendar)
        written = WrittenDate(now.month, int(ordinal[1]))
    else:
        written = written_dates.read_date(date, calendar)
    this_year = now.year
    if ahead and written.year is None:
        this_year = _next_year_with(written, today, calendar)
    return calendars.day_on(calendar, written.in_year(calendar, this_year))


def _names_a_month(date: str, calendar: Calendar) -> bool:
    """Whether this is such as "Mar 5" or "Sun 5", where a weekday and a month begin alike."""
    return written_dates.place_of(date.rpartition(" ")[0], [name for name, _ in calendar.months]) is not None


def _next_weekday(date: str, today: int, calendar: Calendar) -> int | None:
    """The first day after today that has the weekday; None if the text is no weekday."""
    name = fold(date).removeprefix("next ")
    weekday = written_dates.place_of(name, calendar.weekdays)
    # "10th" is a weekday in some calendars, but sounds like a day of the month.
    if weekday is None or name[0].isdigit():
        return None
    wait = (weekday - calendars.weekday_on(calendar, today + 1)) % len(calendar.weekdays)
    return calendars.day_after_weekdays(calendar, calendars.weekdays_passed(calendar, today + 1) + wait)


def _next_day_numbered(number: int, now: Date, calendar: Calendar) -> int:
    """The first day after today that has this number in its month. A festival is no month."""
    for year in range(now.year, now.year + 1 + max(calendar.leap_every, _LONGEST_GREGORIAN_GAP)):
        for month, days in enumerate(calendars.month_lengths(calendar, calendars.is_leap(calendar, year))):
            date = Date(year, month, number)
            if date > now and 1 <= number <= days and calendar.months[month][0] not in calendar.festivals:
                return calendars.day_on(calendar, date)
    raise Refused(f"No month has a day {number}. Give a day that one has.")


def _next_year_with(written: WrittenDate, today: int, calendar: Calendar) -> int:
    """The first year in which the date exists and has not passed; or this year, if none has it."""
    now = calendars.date_on(calendar, today)
    first = now.year
    if (written.month, written.day) < (now.month, now.day):
        first += 1
    years = range(first, first + max(calendar.leap_every, _LONGEST_GREGORIAN_GAP))
    return next((year for year in years if written.day <= calendars.days_in(calendar, year, written.month)), now.year)
