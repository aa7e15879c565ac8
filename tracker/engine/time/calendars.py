"""The arithmetic of a calendar that has months. None of it takes longer for a date that is further away.

A `day` here counts from 0, which is the campaign's day 1. Years run through 0 into the negative ones.
"""

from bisect import bisect_right
from collections.abc import Callable
from typing import NamedTuple

from tracker.engine.state import Calendar

# How much a month adds to a count, from its name and its days.
Measure = Callable[[str, int], int]
_GREGORIAN_CYCLE = 400


class Date(NamedTuple):
    """`month` is a place in the calendar's months, from 0, and `day` is as it is written, from 1."""

    year: int
    month: int
    day: int


def leap_years_before(calendar: Calendar, year: int) -> int:
    """Counted from the year in which the leap rule starts, and so negative before that."""

    def multiples_of(number: int) -> int:
        return -((calendar.leap_from - year) // number)

    if calendar.gregorian:
        return multiples_of(4) - multiples_of(100) + multiples_of(400)
    return multiples_of(calendar.leap_every) if calendar.leap_every else 0


def is_leap(calendar: Calendar, year: int) -> bool:
    return leap_years_before(calendar, year + 1) > leap_years_before(calendar, year)


def month_lengths(calendar: Calendar, leap: bool) -> list[int]:
    if leap:
        return [calendar.leap_lengths.get(name, days) for name, days in calendar.months]
    return [days for _, days in calendar.months]


def days_in(calendar: Calendar, year: int, month: int) -> int:
    return month_lengths(calendar, is_leap(calendar, year))[month]


class Count:
    """A running count of something that the months hold, such as days, from the start of year 0."""

    def __init__(self, calendar: Calendar, measure: Measure) -> None:
        self.calendar = calendar
        names = [name for name, _ in calendar.months]
        self.common = list(map(measure, names, month_lengths(calendar, leap=False)))
        self.leap = list(map(measure, names, month_lengths(calendar, leap=True)))

    def before(self, year: int, month: int = 0) -> int:
        leap_years = leap_years_before(self.calendar, year) - leap_years_before(self.calendar, 0)
        return (year - leap_years) * sum(self.common) + leap_years * sum(self.leap) + sum(self._of(year)[:month])

    def date_at(self, count: int) -> Date:
        """The month in which the count reaches this number. The `day` is its place within that month."""
        cycle = self.calendar.leap_every or 1
        if self.calendar.gregorian:
            cycle = _GREGORIAN_CYCLE
        # Whole cycles of leap years are skipped, and the one that is left is searched.
        first = count // self.before(cycle) * cycle
        year = first + bisect_right(range(first, first + cycle), count, key=self.before) - 1
        left = count - self.before(year)
        for month, size in enumerate(self._of(year)):
            if left < size:
                return Date(year, month, left + 1)
            left -= size
        raise AssertionError("the year that was found does not hold the count")

    def _of(self, year: int) -> list[int]:
        return self.leap if is_leap(self.calendar, year) else self.common


def all_days(calendar: Calendar) -> Count:
    return Count(calendar, lambda name, days: days)


def days_of_the_week(calendar: Calendar) -> Count:
    return Count(calendar, lambda name, days: 0 if name in calendar.outside_week else days)


def true_months(calendar: Calendar) -> Count:
    """A festival is no month, and nor is one that has no days in that year."""
    return Count(calendar, lambda name, days: 1 if days and name not in calendar.festivals else 0)


def date_on(calendar: Calendar, day: int) -> Date:
    days = all_days(calendar)
    return days.date_at(days.before(calendar.year) + calendar.offset + day)


def day_on(calendar: Calendar, date: Date) -> int:
    days = all_days(calendar)
    return days.before(date.year, date.month) + date.day - 1 - days.before(calendar.year) - calendar.offset


def is_outside_week(calendar: Calendar, date: Date) -> bool:
    return calendar.months[date.month][0] in calendar.outside_week


def weekdays_before(calendar: Calendar, date: Date) -> int:
    """How many days have taken a weekday since year 0 began."""
    in_this_month = 0 if is_outside_week(calendar, date) else date.day - 1
    return days_of_the_week(calendar).before(date.year, date.month) + in_this_month


def weekdays_passed(calendar: Calendar, day: int) -> int:
    """How many of the campaign's days before this one have taken a weekday."""
    if not calendar.outside_week:
        return day
    return weekdays_before(calendar, date_on(calendar, day)) - weekdays_before(calendar, date_on(calendar, 0))


def day_after_weekdays(calendar: Calendar, passed: int) -> int:
    """The day that takes the next weekday once this many have been taken."""
    if not calendar.outside_week:
        return passed
    count = weekdays_before(calendar, date_on(calendar, 0)) + passed
    return day_on(calendar, days_of_the_week(calendar).date_at(count))


def weekday_on(calendar: Calendar, day: int) -> int:
    """The day's place in the week. For a day outside the week, it is that of the next day within it."""
    return (calendar.weekday + weekdays_passed(calendar, day)) % len(calendar.weekdays)
