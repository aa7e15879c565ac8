"""Dates as they are shown, in the campaign's own calendar if it has one."""

import re

from tracker.base.spans import DAY, HOUR, MINUTE
from tracker.engine.state import Calendar
from tracker.engine.time import calendars

# In front of a date, a weekday with such a name would read as a second day of the month.
_ORDINAL = r"(?i)\d+(?:st|nd|rd|th|\.)?|first|second|third|(?:four|fif|six|seven|eigh|nin|ten)th"


def day_of(time: int) -> int:
    return time // DAY + 1


def time_of(time: int) -> str:
    """The time of day, rounded down to the minute."""
    return f"{time % DAY // HOUR:02}:{time % HOUR // MINUTE:02}"


def date_of(time: int, calendar: Calendar | None) -> str:
    """Such as "Day 12", "Marketday 3 Frostfall 1492" or "Midwinter 1492 DR"."""
    date, day = date_without_weekday(time, calendar), time // DAY
    if not (calendar and calendar.weekdays):
        return date
    if calendar.outside_week and calendars.is_outside_week(calendar, calendars.date_on(calendar, day)):
        return date
    weekday = calendar.weekdays[calendars.weekday_on(calendar, day)]
    if re.fullmatch(_ORDINAL, weekday):
        return date
    return f"{weekday} {date}"


def date_without_weekday(time: int, calendar: Calendar | None, now: int | None = None) -> str:
    """The year is left out too if it is that of `now`."""
    if not (calendar and calendar.months):
        return f"Day {day_of(time)}"
    year, month, day = calendars.date_on(calendar, time // DAY)
    name = calendar.months[month][0]
    words = [name]
    if now is None or calendars.date_on(calendar, now // DAY).year != year:
        words += [calendar.era_before, str(year), calendar.era]
    if not (name in calendar.festivals and is_one_day(calendar, month)):
        words.insert(0, str(day))
    return " ".join(word for word in words if word)


def is_one_day(calendar: Calendar, month: int) -> bool:
    name, days = calendar.months[month]
    return max(days, calendar.leap_lengths.get(name, days)) == 1
