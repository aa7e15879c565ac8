"""Weeks, months and years as the campaign's calendar has them. Without one they have 7, 30 and 365 days."""

from fractions import Fraction

from tracker.base.spans import DAY, MINUTE, MONTH, WEEK, YEAR, Span
from tracker.engine.state import Calendar, Period
from tracker.engine.time import calendars
from tracker.engine.time.calendars import Date

FIXED: dict[Period, int] = {"week": WEEK, "month": MONTH, "year": YEAR}


def later(time: int, count: int, period: Period, calendar: Calendar | None) -> int:
    """The same time on the same weekday or date, `count` periods on. A short month stops it at its last day."""
    if not (count and calendar and _has(calendar, period)):
        return time + count * FIXED[period]
    day, time_of_day = divmod(time, DAY)
    if period == "week":
        passed = _weekday_number(calendar, day) + count * len(calendar.weekdays)
        return calendars.day_after_weekdays(calendar, passed) * DAY + time_of_day
    date = calendars.date_on(calendar, day)
    year, month = date.year + count, date.month
    if period == "month":
        year, month, _ = calendars.true_months(calendar).date_at(_month_number(calendar, date) + count)
    last_day = calendars.days_in(calendar, year, month)
    goal = Date(year, month, min(date.day, last_day))
    if period == "month" and _is_festival(calendar, date):
        goal = Date(year, month, last_day)
    return calendars.day_on(calendar, goal) * DAY + time_of_day


def counts_in(span: Span) -> dict[Period, Fraction]:
    """How many of each period the span has, the longest first."""
    return {"year": span.years, "month": span.months, "week": span.weeks}


def moved(time: int, span: Span, direction: int, calendar: Calendar | None) -> int:
    """The time that lies a span ahead (1) or back (-1). Whole periods lead to the same date or weekday."""
    rest = span.seconds
    for period, count in counts_in(span).items():
        time = later(time, direction * int(count), period, calendar)
        rest += _usual_length(count % 1, period, calendar) - int(count * FIXED[period])
    return time + direction * rest


def usual_seconds(span: Span, calendar: Calendar | None) -> int:
    """The span's length from no day in particular."""
    seconds = span.seconds
    for period, count in counts_in(span).items():
        seconds += _usual_length(count, period, calendar) - int(count * FIXED[period])
    return seconds


def _usual_length(count: Fraction, period: Period, calendar: Calendar | None) -> int:
    """A week has a day for each weekday, a year is a common one, and a month has the average number of days."""
    if not (calendar and _has(calendar, period)):
        return int(count * FIXED[period])
    if period == "week":
        days = len(calendar.weekdays)
    elif period == "year":
        days = sum(days for _, days in calendar.months)
    else:
        months = [days for name, days in calendar.months if days and name not in calendar.festivals]
        days = round(sum(months) / len(months))
    return round(count * days * DAY / MINUTE) * MINUTE


def whole_between(start: int, end: int, period: Period, calendar: Calendar | None) -> int:
    """How many whole periods lie between two times."""
    if not (calendar and _has(calendar, period)):
        return (end - start) // FIXED[period]
    if period == "week":
        passed = _weekday_number(calendar, end // DAY) - _weekday_number(calendar, start // DAY)
        count = passed // len(calendar.weekdays) + 1
    else:
        first, last = calendars.date_on(calendar, start // DAY), calendars.date_on(calendar, end // DAY)
        count = last.year - first.year + 1
        if period == "month":
            count = _month_number(calendar, last) - _month_number(calendar, first) + 1
    while later(start, count, period, calendar) > end:
        count -= 1
    return count


def _has(calendar: Calendar, period: Period) -> bool:
    return bool(calendar.weekdays if period == "week" else calendar.months)


def _is_festival(calendar: Calendar, date: Date) -> bool:
    return calendar.months[date.month][0] in calendar.festivals


def _weekday_number(calendar: Calendar, day: int) -> int:
    """A day outside the week counts as the last day within it."""
    return calendars.weekdays_passed(calendar, day + 1) - 1


def _month_number(calendar: Calendar, date: Date) -> int:
    """A festival counts as the end of the month before it."""
    return calendars.true_months(calendar).before(date.year, date.month + 1) - 1
