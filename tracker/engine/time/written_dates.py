"""Reading a date of the campaign's calendar as people write it."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from tracker.base.errors import Refused, Unrecognised, nearest, quoted, suggestion
from tracker.base.text import find_id, fold
from tracker.engine.state import Calendar
from tracker.engine.time import calendars, dates
from tracker.engine.time.calendars import Date

_DAY = r"(?:the )?(?P<day>\d{1,9})(?:st|nd|rd|th|\.)?"
_MONTH = r"(?P<month>.+?)"
_SHORT_NAME = range(3, 5)  # letters, as in Jan and Sept
_LONGEST_UNKNOWN_ERA = 3  # letters. A longer word is more likely a slip, such as a misspelt time of day.


class WrittenDate(NamedTuple):
    """`year` is None if it was left out, and `era` is what followed it."""

    month: int
    day: int
    year: int | None = None
    era: str = ""

    def in_year(self, calendar: Calendar, this_year: int) -> Date:
        """The date, in this year unless it has its own. One that the year lacks is refused."""
        year = this_year if self.year is None else self.year
        name, length = calendar.months[self.month][0], calendars.days_in(calendar, year, self.month)
        if not length:
            raise Refused(f"The year {year} has no {name}. Give a year that has.")
        if not 1 <= self.day <= length:
            when = f" in {year}" if name in calendar.leap_lengths else ""
            raise Refused(f"{name} has no day {self.day}{when}. Give one from 1 to {length}.")
        return Date(year, self.month, self.day)


def read_date(text: str, calendar: Calendar) -> WrittenDate:
    """Reads `10 Thaw`, `Thaw 10th, 1492`, `Moonday 10 Thaw 1492 DR`, `Midwinter 1492` or `1492-02-10`."""
    date = " ".join(text.replace(",", " ").replace("−", "-").split())
    if figures := re.fullmatch(r"(-?\d{3,9})-(\d\d?)-(\d\d?)", date):
        return WrittenDate(_numbered_month(calendar, int(figures[2])), int(figures[3]), int(figures[1]))
    names = [name for name, _ in calendar.months]
    readings = []
    for form, each in product(_forms(calendar), [without_weekday(date, calendar), date]):
        found = re.fullmatch(form, each, re.IGNORECASE)
        if found:
            readings.append(found.groupdict())
    for reading in readings:
        month = place_of(reading["month"], names)
        if month is not None:
            return _written(calendar, month, reading)
    named = [reading for reading in readings if not re.search(r"\d", reading["month"])]
    for reading in named:
        near = nearest(reading["month"], names)
        if near in calendar.festivals:
            raise Refused(f'There is no festival {quoted(reading["month"])}. Did you mean "{near}"?')
    words = [reading["month"] for reading in named if reading.get("day")]
    if not words:
        example = dates.date_without_weekday(0, calendar)
        raise Unrecognised(f'{quoted(text)} is not a date. Write it like "{example}".')
    fault = Refused if nearest(words[0], names) else Unrecognised
    raise fault(f"There is no month {quoted(words[0])}.{suggestion(words[0], names)}")


def without_weekday(date: str, calendar: Calendar) -> str:
    words = date.split()
    longest = max((len(name.split()) for name in calendar.weekdays), default=0)
    for count in range(min(len(words) - 1, longest), 0, -1):
        if place_of(" ".join(words[:count]), calendar.weekdays) is not None:
            return " ".join(words[count:])
    return date


def place_of(word: str, names: Sequence[str]) -> int | None:
    """Which name is meant, whatever its accents and apostrophes, or by its first three or four letters."""
    if exact := find_id(word, names):
        return names.index(exact)
    typed, plain = _plain(word), [_plain(name) for name in names]
    fitting = [place for place, name in enumerate(plain) if typed and name == typed]
    if not fitting and len(typed) in _SHORT_NAME and typed.isalpha():
        fitting = [place for place, name in enumerate(plain) if name.startswith(typed)]
    return fitting[0] if len(fitting) == 1 else None


def _plain(name: str) -> str:
    """A name without its case, accents, apostrophes and full stops."""
    letters = "".join(each for each in unicodedata.normalize("NFD", fold(name)) if not unicodedata.combining(each))
    return re.sub("['’‘ʼ`´.]", "", letters).replace("-", " ").translate(str.maketrans("øłđı", "oldi"))


def _forms(calendar: Calendar) -> list[str]:
    """A month's name may end in a number, so each form is tried without a year first."""
    before, after = (re.escape(" ".join(era.replace(",", " ").split())) for era in (calendar.era_before, calendar.era))
    year = rf" (?:{before} ?)?(?P<year>-?\d{{1,9}}) ?(?P<era>{after}|\D*)"
    day_first, day_of, day_last = rf"{_DAY} {_MONTH}", rf"{_DAY} (?:day )?of {_MONTH}", rf"{_MONTH}(?P<last> ){_DAY}"
    return [day_first, day_of, day_first + year, day_of + year, _MONTH, day_last, day_last + year, _MONTH + year]


def _written(calendar: Calendar, month: int, reading: dict[str, str]) -> WrittenDate:
    name = calendar.months[month][0]
    day, year, era = reading.get("day"), reading.get("year"), reading.get("era", "")
    _check_era(calendar, era)
    if dates.is_one_day(calendar, month):
        # In "Midwinter 1492" the number is the year. So is a 1, in a campaign that can reach the year 1.
        if day and not year and reading.get("last") and (int(day) != 1 or calendar.year <= 1):
            day, year = None, day
        day = day or "1"
    if not day:
        raise Refused(f'{name} has several days. Say which, as in "1 {name}".')
    return WrittenDate(month, int(day), int(year) if year else None, era)


def _check_era(calendar: Calendar, era: str) -> None:
    typed, own = _plain(era), [each for each in (calendar.era, calendar.era_before) if each]
    if not typed or typed in (_plain(each.replace(",", " ")) for each in own):
        return
    if own:
        raise Refused(f"The calendar's era is {own[0]}, not {quoted(era)}. A year before it is a negative number.")
    if typed in ("bc", "bce"):
        raise Refused(f"The calendar does not count {quoted(era)}. A year before the year 0 is a negative number.")
    if len(typed) > _LONGEST_UNKNOWN_ERA or not typed.isalpha():
        raise Refused(f"{quoted(era)} is not the calendar's era, or a time of day. Leave it out.")


def _numbered_month(calendar: Calendar, number: int) -> int:
    months = [place for place, (name, _) in enumerate(calendar.months) if name not in calendar.festivals]
    if not 1 <= number <= len(months):
        raise Refused(f"There is no month {number}. Give one from 1 to {len(months)}, as in YEAR-MONTH-DAY.")
    return months[number - 1]
