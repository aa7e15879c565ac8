"""The date and reminders."""

from typing import Annotated, Self

from msgspec.structs import replace

from tracker.actions.action import Action
from tracker.actions.parameters import Known, Parameter
from tracker.actions.previews import clock
from tracker.actions.targets import REMINDER, Secret
from tracker.actions.transaction import Transaction
from tracker.actions.typed import typed_spans, unclear
from tracker.base.errors import Fix, Refused, quoted
from tracker.base.spans import span_short, within_limit
from tracker.base.text import clean_text, fold, required
from tracker.engine import secrecy
from tracker.engine.journal.events import Headline
from tracker.engine.state import Cycle, Reminder
from tracker.engine.time import moments, periods, redating, repeats
from tracker.rules.lengths import typed_length
from tracker.views.reader import CampaignReader, Ref

_ADVERBS = {"daily": "day", "weekly": "week", "monthly": "month", "yearly": "year"}
_DATE_HELP = "Nothing happens on the way, and every effect keeps its time left."
_IN_HELP = 'How long until it is due, such as 3d or "2d6 hours".'
_ON_HELP = 'When it is due, such as "day 40 14:30".'
_EVERY_HELP = "The calendar's week, month or year; or a span, such as 28d."


def _now(reader: CampaignReader, known: Known) -> str:
    return str(clock.now(reader))


class SetDate(Action, frozen=True, kw_only=True):
    """Show the date, or set it. Nothing happens, and time left stays."""

    command = "date"
    example = 'date "day 40 14:30"'
    title = "Set the date"

    moment: Annotated[str, Parameter("Date", _DATE_HELP, words=True, current=_now)] = ""

    def apply(self, tx: Transaction) -> Headline:
        calendar = tx.state.calendar
        try:
            redating.set_now(tx.state, moments.parse_moment(self.moment, tx.state.now, calendar))
        except moments.OutsideTheCampaign as outside:
            if calendar and calendar.months:
                raise Refused(str(outside), Fix.ANOTHER_TODAY, outside.date) from None
            raise
        return tx.headline(f"The date is set to {tx.moment(tx.state.now)}")


class Remind(Action, frozen=True, kw_only=True):
    """Set a reminder, once or repeating."""

    command = "remind"
    example = 'remind "Full moon" --in 3d --every 28d'
    title = "Set a reminder"
    rolls = True

    text: Annotated[str, Parameter("Reminder", "The rent, the full moon.")]
    within: Annotated[str, Parameter("Due in", _IN_HELP, "in", "SPAN", check=unclear.check_length)] = ""
    on: Annotated[str, Parameter("Or on", _ON_HELP, "on", "DATE", check=unclear.check_moment)] = ""
    every: Annotated[str, Parameter("Repeats every", _EVERY_HELP, "every", "SPAN", check=unclear.check_span)] = ""
    secret: Secret = False

    def as_played(self, tx: Transaction) -> Self:
        """With a plain span, since "morning" could come to mean another. Dice stay, as their rolls are recorded."""
        if not self.within.strip() or clock.has_dice(tx, self.within):
            return self
        return replace(self, within=span_short(clock.seconds_in(tx, self.within)))

    def apply(self, tx: Transaction) -> Headline:
        campaign, text = tx.state, required(clean_text(self.text), "A reminder")
        reminder = Reminder(tx.ledger.uids.new("reminder"), text, campaign.now)
        if self.secret:
            secrecy.keep(campaign, reminder.key)
        with tx.ledger.journal.caused_by(reminder):
            reminder.due = self._first_time(tx)
            if self.every.strip():
                self._set_repeat(tx, reminder)
        if reminder.every and not (self.on.strip() or self.within.strip()):
            repeats.move_past(reminder, campaign.now, campaign.calendar)
        if reminder.due <= campaign.now:
            raise Refused(f"A reminder needs a date or a span that lies after now, {tx.moment(campaign.now)}.")
        campaign.reminders[reminder.uid] = reminder
        when = str(tx.moment(reminder.due))
        if reminder.every:
            when += f", then every {repeats.in_words(reminder)}"
        return tx.headline(f"Reminder for {when}: {reminder.text}", about=reminder)

    def _first_time(self, tx: Transaction) -> int:
        """Now, if neither a date nor a span is given."""
        now = tx.state.now
        if self.on.strip() and self.within.strip():
            raise Refused("Give the reminder a date or a span from now, not both.")
        if self.on.strip():
            return moments.parse_moment(self.on, now, tx.state.calendar, ahead=True)
        if not self.within.strip():
            return now
        length = clock.length_of(tx, self.within)
        with tx.ledger.rolled_by("player"):
            narrator = typed_spans.narrator_for_all(tx)
            return now + typed_spans.seconds_from_now(narrator, length, "when the reminder is due")

    def _set_repeat(self, tx: Transaction, reminder: Reminder) -> None:
        typed = fold(self.every).removeprefix("every ")
        length = typed_length(_ADVERBS.get(typed, typed), typed_spans.units_in_play(tx, typed))
        if length.until:
            raise Refused(f"{quoted(self.every)} is not a span of time. Give the first time, and repeat it every day.")
        with tx.ledger.rolled_by("player"):
            span = typed_spans.rolled(typed_spans.narrator_for_all(tx).rolling("how often the reminder comes"), length)
        reminder.every = within_limit(periods.usual_seconds(span, tx.state.calendar))
        if not span.seconds:
            raise Refused(f"{quoted(self.every)} came to no time at all. Give a longer span, or dice that cannot.")
        for period, count in periods.counts_in(span).items():
            if count >= 1 and span.seconds == int(count) * periods.FIXED[period]:
                reminder.cycle = Cycle(period, reminder.due, int(count))
        if span.months >= 1 and not reminder.cycle:
            raise Refused(f"{quoted(self.every)} is not a whole number of months. Give whole months, or days.")
        if reminder.cycle:
            reminder.every = repeats.next_turn(reminder.cycle, reminder.due, tx.state.calendar) - reminder.due


class DropReminder(Action, frozen=True, kw_only=True):
    """Drop a reminder. Of several with one text, TEXT:2 is the second oldest."""

    command = "unremind"
    example = 'unremind "Docking fees are due"'
    title = "Drop a reminder"
    kind = "remind"

    reminder: Annotated[Ref, Parameter("Reminder", metavar="TEXT", target=REMINDER)]

    def apply(self, tx: Transaction) -> Headline:
        reminder = tx.state.reminders.pop(tx.reminder(self.reminder).uid)
        return tx.headline(f"Reminder for {tx.moment(reminder.due)} dropped: {reminder.text}", about=reminder)
