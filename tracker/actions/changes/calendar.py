"""Setting the campaign's calendar."""

import datetime
from functools import partial
from pathlib import Path
from typing import Annotated, Self

from msgspec.structs import replace

from tracker.actions.action import Action
from tracker.actions.changes.sheet_import import read_typed_file
from tracker.actions.parameters import Known, Parameter, Unasked, never
from tracker.actions.transaction import Transaction
from tracker.actions.typed import unclear
from tracker.base.errors import Refused, printable
from tracker.base.spans import DAY
from tracker.engine.journal.events import Headline, Said
from tracker.engine.state import Calendar
from tracker.engine.time import calendar_parts, calendars, dates, repeats
from tracker.engine.time.calendar_parts import ORDINARY, Parts
from tracker.formats import simple_calendar
from tracker.views.reader import CampaignReader

_HELP = {
    "months": 'Each with its days, as in "Frostfall:30, Thaw:28/29, Midwinter:1 festival". A second number is for '
    'leap years. A festival takes no weekday, unless it is a "festival in the week".',
    "weekdays": "With commas between. The rules' week stays 7 days.",
    "start": "Such as 12 Thaw 1492.",
    "weekday": "By default the first, or the true one in the ordinary calendar.",
    "leap": 'Which years are leap years: none, gregorian, "every 4" or "every 4 from 1373".',
    "era": "What follows the year, such as DR.",
    "era_before": "What comes before the year, such as RY.",
}
_CHECKS = {"months": unclear.check_months, "weekdays": unclear.check_weekdays}
_flag = partial(Parameter, shown=never)


def real_date() -> str:
    """Today's date outside the game, as the ordinary calendar writes it."""
    today = datetime.date.today()
    return f"{today.day} {calendar_parts.calendar_from(ORDINARY).months[today.month - 1][0]} {today.year}"


def _current(key: str, reader: CampaignReader, known: Known) -> str:
    calendar = reader.visible.calendar
    if key == "weekday" and calendar and calendar == calendar_parts.truly_ordinary(calendar):
        return ""  # so that it follows a new date
    return str(getattr(calendar_parts.parts_of(calendar), key))


def _part(key: str, label: str, metavar: str) -> Parameter:
    option = key.replace("_", "-")
    return Parameter(label, _HELP[key], option, metavar, current=partial(_current, key), check=_CHECKS.get(key))


class SetCalendar(Action, frozen=True, kw_only=True):
    """Show the calendar, or give the campaign one of its own. Parts left out stay."""

    command = "calendar"
    example = 'calendar --months "Frostfall:30,Thaw:31" --start "12 Thaw 1492"'
    title = "Set the calendar"

    months: Annotated[str | None, _part("months", "Months", "NAME:DAYS,...")] = None
    weekdays: Annotated[str | None, _part("weekdays", "Weekdays", "NAME,...")] = None
    start: Annotated[str | None, _part("start", "Date of day 1", "DATE")] = None
    weekday: Annotated[str | None, _part("weekday", "Weekday of day 1", "NAME")] = None
    leap: Annotated[str | None, _part("leap", "Leap years", "RULE")] = None
    era: Annotated[str | None, _part("era", "Era after year", "TEXT")] = None
    era_before: Annotated[str | None, _part("era_before", "Era before year", "TEXT")] = None
    today: Annotated[
        str, _flag("Today", "Today's date, in place of day 1's. A weekday is then today's too.", "today", "DATE")
    ] = ""
    ordinary: Annotated[bool, _flag("Ordinary", "January to December, with true weekdays.", "ordinary")] = False
    file: Annotated[str | None, _flag("File", "Read Simple Calendar's JSON.", "from", "FILE")] = None
    which: Annotated[str, _flag("Which", "One of the file's calendars, by name or number.", "which", "NAME")] = ""
    off: Annotated[bool, _flag("No calendar", "Go back to a plain count of days.", "off")] = False
    content: Unasked[str | None] = None  # the file's text, so that the step can be played again without the file

    def completed(self, reader: CampaignReader) -> Self:
        if self.file is not None:
            path, content = read_typed_file(self.file)
            return replace(self, file=path, content=content)
        if self.ordinary and not (self.today or self.start):
            return replace(self, today=real_date())
        return self

    def as_played(self, tx: Transaction) -> Self:
        if not self.file:
            return self
        return replace(self, file=Path(self.file).name)

    def apply(self, tx: Transaction) -> Headline:
        self._check_choices()
        tx.state.calendar = None if self.off else self._revised(self._base(tx), tx.state.now // DAY)
        repeats.follow_new_calendar(tx.state)
        return tx.headline(f"The calendar is set: today is {dates.date_of(tx.state.now, tx.state.calendar)}")

    def _check_choices(self) -> None:
        if sum([self.ordinary, self.file is not None, self.off]) > 1:
            raise Refused("Choose one: the ordinary calendar, a file, or no calendar.")
        if self.today and self.start:
            raise Refused("Give today's date or the date of day 1, not both.")
        if self.which and self.file is None:
            raise Refused("Give the file that holds that calendar.")

    def _base(self, tx: Transaction) -> Calendar | None:
        """The calendar whose parts stay where none are typed."""
        if self.ordinary:
            return calendar_parts.calendar_from(ORDINARY)
        if self.file is None:
            return tx.state.calendar
        try:
            calendar, remarks = simple_calendar.read(self.content or "", self.which, tx.state.now // DAY)
        except Refused as refusal:
            raise refusal.within(self.file) from None
        for remark in remarks:
            tx.ledger.journal.record(Said(text=printable(" ".join(remark.split()))))
        return calendar

    def _revised(self, base: Calendar | None, today: int) -> Calendar | None:
        parts = self._parts(base)
        if not (self.today or any(part.strip() for part in parts)):
            return None
        calendar = calendar_parts.calendar_from(parts)
        if self.today:
            this_year = calendars.date_on(calendar, today).year if calendar.months else 1
            calendar = calendar_parts.with_typed_date(calendar, today, self.today, this_year)
        if self.weekday:
            weekday = calendar_parts.weekday_called(calendar, self.weekday)
            return calendar_parts.with_weekday(calendar, today if self.today else 0, weekday)
        if self.start:
            return calendar_parts.truly_ordinary(calendar) or calendar
        return calendar

    def _parts(self, base: Calendar | None) -> Parts:
        old = calendar_parts.parts_of(base)
        typed = {key: getattr(self, key) for key in Parts._fields if getattr(self, key) is not None}
        parts = old._replace(**typed)
        # The old start and weekday are names from the old lists, and the old leap rule is for the old months.
        start, weekday = self.start or "", self.weekday or ""
        if not start and self.months is None:
            start = old.start
        if not weekday and self.weekdays is None:
            weekday = old.weekday
        if self.leap is None and "/" not in parts.months:
            parts = parts._replace(leap="")
        if base and start == old.start:
            # Without its era, which may be the part that changes.
            start = dates.date_without_weekday(0, replace(base, era="", era_before="")) if base.months else ""
        return parts._replace(start=start, weekday=weekday)
