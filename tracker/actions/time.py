"""Moving the clock: advancing, sleeping, encounters, the date, the calendar and reminders."""

import re
from collections.abc import Sequence

from tracker.actions.look import Look
from tracker.actions.overview import upcoming
from tracker.actions.session import Session, Step, action
from tracker.actions.views import DueView, Moment, Report
from tracker.base.errors import Refused, quoted, suggestion
from tracker.base.spans import DAY, parse_span, span_words, within_limit
from tracker.base.text import clean_text, fold, required
from tracker.engine import clock, dates
from tracker.engine.agenda import agenda
from tracker.engine.ledger import Ledger
from tracker.engine.lines import Line
from tracker.engine.state import ENCOUNTER_LENGTH, Reminder

_NOTHING_DUE = "Nothing is due, so the clock stays where it is"


def now(look: Look) -> Moment:
    return look.moment(look.seen.now)


def minutes_in(look: Look, span: str) -> int:
    """A span, `morning`, `next`, or `to DATE`, from now."""
    word, start = fold(span), look.seen.now
    if word == "morning":
        return clock.next_morning(start) - start
    if word == "next":
        if not (due := agenda(look.seen)):
            raise Refused(f"{_NOTHING_DUE}.")
        return due[0].minute - start
    if not word.startswith("to "):
        return parse_span(span)
    minutes = dates.parse_moment(span.strip()[3:], start, look.seen.calendar) - start
    if minutes < 0 and re.fullmatch(r"to \d+:\d+", word):
        minutes += DAY
    if minutes < 0:
        raise Refused(f"{quoted(span.strip()[3:])} is in the past. To go back in time, use undo, or set the date.")
    return within_limit(minutes)


def advance(session: Session, span: str = "1d", rest: bool = True) -> Report:
    if fold(span) == "next" and not agenda((look := session.look()).seen):
        return Report("advance", _NOTHING_DUE, now(look))
    return _advance(session, span, rest)


@action("advance")
def _advance(step: Step, span: str, rest: bool) -> Line:
    minutes = minutes_in(step, span)
    clock.advance(step.ledger, minutes, rest)
    return step.ledger.draft(_passing(minutes, rest))


def _passing(minutes: int, rest: bool) -> str:
    words = span_words(minutes)
    return f"{words} pass{'es' * (words.split()[::2] == ['1'])}{'' if rest else ', without rest'}"


def preview(look: Look, span: str, rest: bool = True) -> Report:
    """What an advance would bring, as far as this viewer can know. Nothing changes."""
    minutes, ledger = minutes_in(look, span), Ledger(look.seen.clone(), look.rules)
    clock.advance(ledger, minutes, rest)
    return Report(
        "advance",
        f"If {_passing(minutes, rest)}",
        look.moment(ledger.campaign.now),
        lines=look.lines(ledger.lines),
    )


def first_alarm(look: Look, span: str) -> DueView | None:
    """The first event worth stopping for that the span would run past."""
    minutes = minutes_in(look, span)
    return next((due for due in upcoming(look) if due.alarm and due.minutes < minutes), None)


@action("sleep")
def sleep(step: Step, names: Sequence[str] = ()) -> Line:
    sleepers = list({mage.uid: mage for mage in map(step.mage, names)}.values()) or step.truth.roster()
    for mage in sleepers:
        clock.sleep(step.ledger, mage)
    if not names:
        return step.ledger.draft("Everyone has a night's sleep")
    if len(sleepers) == 1:
        return step.ledger.draft(f"{sleepers[0].name} has a night's sleep", sleepers[0])
    title = step.ledger.draft(f"A night's sleep for {', '.join(mage.name for mage in sleepers)}")
    if hidden := [mage for mage in sleepers if step.marked_secret(mage.key)]:
        seen = ", ".join(mage.name for mage in sleepers if mage not in hidden)
        title.masks, title.cover = [mage.key for mage in hidden], seen and f"A night's sleep for {seen}"
    return title


@action("encounter")
def start_encounter(step: Step) -> Line:
    if step.truth.encounter_ends is not None:
        raise Refused("An encounter is already on. End it before you start the next.")
    step.truth.encounter_ends = step.truth.now + ENCOUNTER_LENGTH
    return step.ledger.draft("An encounter begins")


@action("encounter")
def end_encounter(step: Step) -> Line:
    clock.end_encounter(step.ledger)
    return step.ledger.draft("The encounter ends")


@action("date")
def set_date(step: Step, moment: str) -> Line:
    clock.set_now(step.truth, dates.parse_moment(moment, step.truth.now, step.truth.calendar))
    return step.ledger.draft(f"The date is set to {step.moment(step.truth.now)}")


def calendar_parts(look: Look) -> dict[str, str]:
    """The calendar in the form that sets it."""
    if (calendar := look.seen.calendar) is None:
        return {}
    weekday = calendar.weekdays[calendar.weekday] if calendar.weekdays else ""
    return {
        "months": ", ".join(f"{name}:{length}" for name, length in calendar.months),
        "weekdays": ", ".join(calendar.weekdays),
        "start": dates.date_of(0, calendar).removeprefix(weekday).strip() if calendar.months else "",
        "weekday": weekday,
    }


@action("calendar")
def set_calendar(step: Step, months: str = "", weekdays: str = "", start: str = "", weekday: str = "") -> Line:
    """With nothing given, dates go back to a plain count of days."""
    given = any(text.strip() for text in (months, weekdays, start, weekday))
    step.truth.calendar = dates.parse_calendar(months, weekdays, start, weekday) if given else None
    return step.ledger.draft(f"The calendar is set: today is {step.moment(step.truth.now).date}")


@action("remind")
def remind(step: Step, text: str, on: str = "", within: str = "", every: str = "", secret: bool = False) -> Line:
    """Due on a date, or within a span, or else one period from now."""
    campaign = step.truth
    period = parse_span(every) if every.strip() else 0
    if on.strip() and within.strip():
        raise Refused("Give the reminder a date or a span from now, not both.")
    if on.strip():
        due = dates.parse_moment(on, campaign.now, campaign.calendar)
    else:
        due = campaign.now + (minutes_in(step, within) if within.strip() else period)
    if due <= campaign.now:
        raise Refused(f"A reminder needs a date or a span that lies after now, {step.moment(campaign.now)}.")
    reminder = Reminder(campaign.new_uid(), required(clean_text(text), "A reminder"), due, period)
    campaign.reminders[reminder.uid] = reminder
    if secret:
        campaign.secrets[reminder.key] = True
    repeats = f", then every {span_words(period)}" if period else ""
    with step.ledger.about(reminder.key):
        return step.ledger.draft(f"Reminder for {step.moment(due)}{repeats}: {reminder.text}")


@action("remind")
def drop_reminder(step: Step, text: str) -> Line:
    reminders = list(step.seen.reminders.values())
    reminder = next((each for each in reminders if fold(each.text) == fold(text)), None)
    if reminder is None:
        raise Refused(f"There is no reminder {quoted(text)}.{suggestion(text, (each.text for each in reminders))}")
    del step.truth.reminders[reminder.uid]
    with step.ledger.about(reminder.key):
        return step.ledger.draft(f"Reminder dropped: {reminder.text}")
