"""A calendar as it is typed, and as it is printed back: the two forms are the same."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from tracker.base import limits
from tracker.base.errors import Refused, quoted, suggestion
from tracker.base.text import clean_name, clean_text, fold, whole_number
from tracker.engine.state import Calendar
from tracker.engine.time import calendars, dates, written_dates
from tracker.engine.time.calendars import Date

FESTIVAL, FESTIVAL_IN_WEEK = "festival", "festival in the week"
_MONTH = r"(.*?) ?[:= ] ?(\d+)(?: ?/ ?(\d+))?(?: \(?(festival(?: in(?: the)? week)?)\)?)?"
_LEAP = r"(?:(gregorian)|(?:every )?(\d+)(?: years?)?)(?:,? from (?:year )?(-?\d+))?"
_MONTHS_EXAMPLE = '"Frostfall:30, Thaw:31"'


class Parts(NamedTuple):
    """`start` and `weekday` are the date and the weekday of day 1."""

    months: str = ""
    weekdays: str = ""
    start: str = ""
    weekday: str = ""
    leap: str = ""
    era: str = ""
    era_before: str = ""


ORDINARY = Parts(
    months="January:31, February:28/29, March:31, April:30, May:31, June:30, July:31, August:31, September:30, "
    "October:31, November:30, December:31",
    weekdays="Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday",
    start="1 January 1",
    weekday="Monday",
    leap="gregorian",
)


def parts_of(calendar: Calendar | None) -> Parts:
    if calendar is None:
        return Parts()
    return Parts(
        months=", ".join(_month_as_typed(calendar, name, days) for name, days in calendar.months),
        weekdays=", ".join(calendar.weekdays),
        start=dates.date_without_weekday(0, calendar) if calendar.months else "",
        weekday=calendar.weekdays[calendar.weekday] if calendar.weekdays else "",
        leap=_leap_rule_as_typed(calendar),
        era=calendar.era,
        era_before=calendar.era_before,
    )


def _leap_rule_as_typed(calendar: Calendar) -> str:
    rule = ""
    if calendar.gregorian:
        rule = "gregorian"
    elif calendar.leap_every:
        rule = f"every {calendar.leap_every}"
    if calendar.leap_from:
        rule += f" from {calendar.leap_from}"
    return rule


def _month_as_typed(calendar: Calendar, name: str, days: int) -> str:
    typed = f"{name}:{days}"
    if name in calendar.leap_lengths:
        typed += f"/{calendar.leap_lengths[name]}"
    if name in calendar.outside_week:
        typed += f" {FESTIVAL}"
    elif name in calendar.festivals:
        typed += f" {FESTIVAL_IN_WEEK}"
    return typed


def calendar_from(parts: Parts) -> Calendar:
    calendar = Calendar(
        weekdays=[clean_name(each, "A weekday") for each in _listed(parts.weekdays)],
        era=clean_text(parts.era, "The era", limits.NAME_LENGTH),
        era_before=clean_text(parts.era_before, "The era", limits.NAME_LENGTH),
    )
    for month in _listed(parts.months):
        _add_month(calendar, month)
    _set_leap_rule(calendar, parts.leap)
    _check(calendar, parts)
    if parts.start.strip():
        calendar = with_typed_date(calendar, 0, parts.start, 1)
    calendar.weekday = weekday_called(calendar, parts.weekday) if parts.weekday.strip() else 0
    return calendar


def _listed(text: str) -> list[str]:
    if len(text) > limits.TEXT_LENGTH:
        raise Refused(f"A list of months or weekdays can have {limits.TEXT_LENGTH:,} characters at most.")
    return [each for each in re.split("[,;]", text) if each.strip()]


def _add_month(calendar: Calendar, typed: str) -> None:
    found = re.fullmatch(_MONTH, " ".join(typed.split()), re.IGNORECASE)
    days = leap_days = 0
    if found:
        days = whole_number(found[2], "A month's length")
        leap_days = whole_number(found[3] or found[2], "A month's length")
    if not found or not (days or leap_days):
        raise Refused(
            f'{quoted(typed.strip())} needs a name and a length in days, as in "Frostfall:30", "Thaw:28/29" '
            f'or "Midwinter:1 {FESTIVAL}".'
        )
    name = clean_name(found[1], "A month")
    calendar.months.append((name, days))
    if leap_days != days:
        calendar.leap_lengths[name] = leap_days
    if found[4]:
        calendar.festivals.append(name)
    if fold(found[4] or "") == FESTIVAL:
        calendar.outside_week.append(name)


def _set_leap_rule(calendar: Calendar, typed: str) -> None:
    if fold(typed) in ("", "none", "no", "never"):
        return
    found = re.fullmatch(_LEAP, fold(typed))
    if not found:
        raise Refused(f'{quoted(typed)} is not a leap rule. Give none, gregorian, "every 4" or "every 4 from 1373".')
    calendar.gregorian = bool(found[1])
    calendar.leap_every = whole_number(found[2] or "0", "The years between leap years")
    calendar.leap_from = whole_number(found[3] or "0", "The first leap year")
    if found[2] and not 1 <= calendar.leap_every <= limits.LEAP_CYCLE:
        raise Refused(f"A leap year can come every 1 to {limits.LEAP_CYCLE:,} years, not {quoted(typed)}.")


def _check(calendar: Calendar, parts: Parts) -> None:
    for names in (calendar.weekdays, [name for name, _ in calendar.months]):
        if len(set(map(fold, names))) < len(names):
            raise Refused("Two months or weekdays share a name. Give each its own.")
    if not calendar.months and (parts.start.strip() or calendar.era or calendar.era_before or not calendar.weekdays):
        raise Refused(f"The calendar needs its months, as in {_MONTHS_EXAMPLE}.")
    has_rule = calendar.gregorian or calendar.leap_every
    if calendar.leap_lengths and not has_rule:
        name = next(iter(calendar.leap_lengths))
        raise Refused(f'{name} has a length for leap years, so give a leap rule too: gregorian, or such as "every 4".')
    if has_rule and not calendar.leap_lengths:
        raise Refused('No month differs in a leap year. Give one two lengths, as in "Thaw:28/29", or drop the rule.')
    if calendar.months and not calendar.has_a_month_each_year:
        raise Refused("Every year needs a month that is no festival. Add one.")


def weekday_called(calendar: Calendar, name: str) -> int:
    place = written_dates.place_of(name, calendar.weekdays)
    if place is None:
        raise Refused(f"There is no weekday {quoted(name)}.{suggestion(name, calendar.weekdays)}")
    return place


def with_typed_date(calendar: Calendar, day: int, typed: str, usual_year: int) -> Calendar:
    """As `with_date`. A calendar that has no era takes the one that follows the year."""
    if not calendar.months:
        raise Refused(f"The calendar needs its months, as in {_MONTHS_EXAMPLE}.")
    written = written_dates.read_date(clean_text(typed, "A date"), calendar)
    dated = with_date(calendar, day, written.in_year(calendar, usual_year))
    if not (calendar.era or calendar.era_before):
        dated.era = written.era
    return dated


def with_date(calendar: Calendar, day: int, date: Date) -> Calendar:
    """The calendar, moved so that this day of the campaign has the date. Every date keeps its weekday."""
    first_day = calendars.day_on(calendar, date) - day
    year = calendars.date_on(calendar, first_day).year
    return replace(
        calendar,
        year=year,
        offset=first_day - calendars.day_on(calendar, Date(year, 0, 1)),
        weekday=calendars.weekday_on(calendar, first_day) if calendar.weekdays else 0,
    )


def with_weekday(calendar: Calendar, day: int, weekday: int) -> Calendar:
    """The calendar, with its week turned so that this day of the campaign has the weekday."""
    return replace(calendar, weekday=(weekday - calendars.weekdays_passed(calendar, day)) % len(calendar.weekdays))


def truly_ordinary(calendar: Calendar) -> Calendar | None:
    """The calendar with its true weekdays; None if it is not the ordinary one."""
    parts = parts_of(calendar)
    if (parts.months, parts.weekdays, parts.leap) != (ORDINARY.months, ORDINARY.weekdays, ORDINARY.leap):
        return None
    return replace(calendar, weekday=with_date(calendar_from(ORDINARY), 0, calendars.date_on(calendar, 0)).weekday)
