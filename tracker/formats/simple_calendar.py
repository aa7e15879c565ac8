"""Reading a calendar from the JSON of Simple Calendar, a module for Foundry VTT."""

import re
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct

from tracker.base import limits
from tracker.base.errors import Refused, quoted
from tracker.base.text import counted, find_id, fold
from tracker.engine.state import Calendar
from tracker.engine.time import calendar_parts, calendars
from tracker.engine.time.calendar_parts import FESTIVAL, FESTIVAL_IN_WEEK, Parts
from tracker.engine.time.calendars import Date
from tracker.engine.time.written_dates import WrittenDate

Number = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Days = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
_HOW_TO_EXPORT = "In Simple Calendar's configuration, open Import/Export and export the calendar."
_OLD_KEYS = {
    "yearSettings": "year",
    "monthSettings": "months",
    "weekdaySettings": "weekdays",
    "leapYearSettings": "leapYear",
    "timeSettings": "time",
    "seasonSettings": "seasons",
    "moonSettings": "moons",
}


class _Part(Struct, rename="camel", frozen=True):
    """A part of the file, under Simple Calendar's own names. Keys that are not listed are passed over."""


class _Month(_Part, frozen=True):
    name: str
    number_of_days: Days
    number_of_leap_year_days: Days | None = None
    intercalary: bool = False
    intercalary_include: bool = False
    starting_weekday: Number | None = None
    numeric_representation_offset: Number | None = None


class _Weekday(_Part, frozen=True):
    name: str


class _Year(_Part, frozen=True):
    """`first_weekday` is that of the first day of `year_zero`."""

    numeric_representation: Number = 1
    prefix: str = ""
    postfix: str = ""
    first_weekday: Number = 0
    year_zero: Number = 0
    year_names: tuple[object, ...] = ()


class _LeapYear(_Part, frozen=True):
    rule: Literal["none", "gregorian", "custom"] = "none"
    custom_mod: Days | None = None
    starting_year: Number | None = None


class _Time(_Part, frozen=True):
    hours_in_day: Number = 24
    minutes_in_hour: Number = 60
    seconds_in_minute: Number = 60


class _CurrentDate(_Part, frozen=True):
    """The month and the day count from 0."""

    year: Number
    month: Days
    day: Days
    seconds: float | None = None


class _Source(_Part, frozen=True):
    months: Annotated[tuple[_Month, ...], Meta(min_length=1)]
    id: str = ""
    weekdays: tuple[_Weekday, ...] = ()
    year: _Year = _Year()
    leap_year: _LeapYear = _LeapYear()
    time: _Time = _Time()
    current_date: _CurrentDate | None = None
    moons: tuple[object, ...] = ()
    seasons: tuple[object, ...] = ()


class Imported(NamedTuple):
    """`remarks` are sentences that say what was left out or changed."""

    calendar: Calendar
    remarks: list[str]


def read(text: str, which: str, today: int) -> Imported:
    """The file's calendar, set so that its current date falls on `today`, a day of the campaign from 0."""
    document = _document(text)
    source = _source(_chosen(document, which))
    remarks: list[str] = []
    calendar = calendar_parts.calendar_from(_parts(source, remarks))
    date = _current_date(source, calendar, remarks)
    calendar = calendar_parts.with_date(calendar, today, date)
    if calendar.weekdays:
        calendar = calendar_parts.with_weekday(calendar, today, _weekday(source, calendar, date))
    left_out = _left_out(source, _count_notes(document, source))
    if left_out:
        remarks.insert(0, f"Left out: {'; '.join(left_out)}.")
    return Imported(calendar, remarks)


def _document(text: str) -> dict[str, Any]:
    try:
        document = msgspec.json.decode(text.removeprefix("\ufeff"))
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refused(f"It is not JSON ({error}). {_HOW_TO_EXPORT}") from None
    return document if isinstance(document, dict) else {}


def _chosen(document: dict[str, Any], which: str) -> dict[str, Any]:
    """An export lists its calendars, a predefined file holds one, and an old export is one."""
    if "static_data" in document:
        raise Refused(f"It comes from Fantasy Calendar. Import it into Simple Calendar first. {_HOW_TO_EXPORT}")
    listed = document.get("calendars", [document.get("calendar", document)])
    if not isinstance(listed, list):
        listed = []
    found: list[dict[str, Any]] = [each for each in listed if isinstance(each, dict)]
    found = [each for each in found if "months" in each or "monthSettings" in each]
    if not found:
        raise Refused(f"It holds no calendar of Simple Calendar's. {_HOW_TO_EXPORT}")
    if len(found) == 1 and not which.strip():
        return found[0]
    names = [str(each.get("name") or "unnamed") for each in found]
    numbers = [str(number) for number in range(1, len(found) + 1)]
    if which.strip() in numbers:
        return found[numbers.index(which.strip())]
    named = [each for each, name in zip(found, names, strict=True) if find_id(which, [name])]
    if len(named) == 1:
        return named[0]
    listing = ", ".join(f"{number} {quoted(name)}" for number, name in zip(numbers, names, strict=True))
    raise Refused(f"It holds {counted(len(found), 'calendar')}: {listing}. Say which, by its number or its name.")


def _source(chosen: dict[str, Any]) -> _Source:
    try:
        # Not strict, because Simple Calendar has saved some numbers as text.
        return msgspec.convert({_OLD_KEYS.get(key, key): each for key, each in chosen.items()}, _Source, strict=False)
    except msgspec.ValidationError as error:
        raise Refused(f"Its calendar cannot be read: {error}. Correct that, or export it again.") from None


def _parts(source: _Source, remarks: list[str]) -> Parts:
    rule = source.leap_year
    leap = ""
    if rule.rule == "gregorian":
        leap = "gregorian"
    elif rule.rule == "custom" and rule.custom_mod:
        leap = f"every {rule.custom_mod}"
    names = _usable_names([month.name for month in source.months], "month", remarks)
    months = []
    has_leap_days = False
    for name, month in zip(names, source.months, strict=True):
        days, leap_days = _lengths(month, has_leap_years=bool(leap))
        has_leap_days |= days != leap_days
        kind = ""
        if month.intercalary:
            kind = FESTIVAL_IN_WEEK if month.intercalary_include else FESTIVAL
        if days or leap_days:
            months.append(f"{name}:{days}/{leap_days} {kind}")
        else:
            remarks.append(f"{name} never has a day, so it is left out.")
    return Parts(
        months=",".join(months),
        weekdays=",".join(_usable_names([weekday.name for weekday in source.weekdays], "weekday", remarks)),
        leap=f"{leap} from {rule.starting_year or 0}" if has_leap_days else "",
        era=source.year.postfix,
        era_before=source.year.prefix,
    )


def _lengths(month: _Month, has_leap_years: bool) -> tuple[int, int]:
    if has_leap_years and month.number_of_leap_year_days is not None:
        return month.number_of_days, month.number_of_leap_year_days
    return month.number_of_days, month.number_of_days


def _usable_names(given: list[str], noun: str, remarks: list[str]) -> list[str]:
    """Names that can be typed in a list and told apart."""
    if len(given) > limits.TEXT_LENGTH:
        raise Refused(f"It has {counted(len(given), noun)}, which is too many.")
    names = []
    taken = set()
    for place, original in enumerate(given, 1):
        name = " ".join(re.sub("[,;]", " ", original).split()) or noun.capitalize()
        if fold(name) in taken or not original.strip():
            name = f"{name} ({place})"
        if name.split() != original.split():
            remarks.append(f"The {noun} {quoted(original)} is called {quoted(name)}, so that it can be typed.")
        names.append(name)
        taken.add(fold(name))
    return names


def _current_date(source: _Source, calendar: Calendar, remarks: list[str]) -> Date:
    current = source.current_date
    if current is None:
        remarks.append("The file has no current date, so today is the first day of its year.")
        return calendars.date_on(calendar, calendars.day_on(calendar, Date(source.year.numeric_representation, 0, 1)))
    kept = [place for place, month in enumerate(source.months) if any(_lengths(month, bool(calendar.leap_lengths)))]
    if current.month not in kept:
        raise Refused("Its current date lies in a month that it does not have. Set the date there, and export again.")
    try:
        return WrittenDate(kept.index(current.month), current.day + 1).in_year(calendar, current.year)
    except Refused as refusal:
        raise refusal.within("Its current date does not exist") from None


def _weekday(source: _Source, calendar: Calendar, date: Date) -> int:
    """The weekday that Simple Calendar shows on the date."""
    current = source.current_date
    if current:
        first = source.months[current.month].starting_weekday
        if first is not None:
            return first - 1 + current.day
    days = calendars.days_of_the_week(calendar)
    zero = source.year.year_zero
    leap_days = _leap_years_between(calendar, zero, date.year) * (sum(days.leap) - sum(days.common))
    in_this_year = calendars.weekdays_before(calendar, date) - days.before(date.year)
    return source.year.first_weekday + (date.year - zero) * sum(days.common) + leap_days + in_this_year


def _leap_years_between(calendar: Calendar, zero: int, year: int) -> int:
    """As Simple Calendar counts them. Around the year 0 it can be out by one, and its weekdays are the table's."""

    def before(each: int) -> int:
        is_counted_early = calendars.is_leap(calendar, each) and each <= calendar.leap_from
        return calendars.leap_years_before(calendar, each) + int(is_counted_early)

    count = before(year) - before(zero)
    is_leap = calendars.is_leap(calendar, year)
    if zero == 0 and (year > 0 or (year < 0 and not is_leap)):
        return count + 1
    if zero != 0 and year < zero and year <= 0 and is_leap:
        return count - 1
    return count


def _count_notes(document: dict[str, Any], source: _Source) -> int:
    notes = document.get("notes")
    own = notes.get(source.id) if isinstance(notes, dict) else notes
    return len(own) if isinstance(own, list) else 0


def _left_out(source: _Source, notes: int) -> list[str]:
    counts = {"moon": len(source.moons), "season": len(source.seasons), "note": notes}
    counts["year name"] = len(source.year.year_names)
    left_out = [counted(count, noun) for noun, count in counts.items() if count]
    time = source.time
    if time != _Time():
        hours = f"{time.hours_in_day} hours"
        if (time.minutes_in_hour, time.seconds_in_minute) != (60, 60):
            hours += f" of {time.minutes_in_hour} minutes of {time.seconds_in_minute} seconds"
        left_out.append(f"its day of {hours} (a day here has 24 hours)")
    fixed = [month.name for month in source.months if month.starting_weekday is not None]
    if fixed:
        left_out.append(f"the fixed first weekday of {', '.join(fixed)} (the week runs on from today)")
    shifted = [month.name for month in source.months if month.numeric_representation_offset]
    if shifted:
        left_out.append(f"the numbering of the days of {', '.join(shifted)} (here they count from 1)")
    if source.current_date and source.current_date.seconds:
        left_out.append("its time of day (the clock stays as it is)")
    return left_out
