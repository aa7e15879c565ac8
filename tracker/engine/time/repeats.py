"""When a repeating reminder comes again."""

from tracker.base.spans import span_words
from tracker.base.text import counted
from tracker.engine.state import Calendar, Campaign, Cycle, Reminder
from tracker.engine.time import periods


def in_words(reminder: Reminder) -> str:
    """What follows "every", such as "month" or "28 days". It is empty if the reminder does not repeat."""
    cycle = reminder.cycle
    if cycle and cycle.count == 1:
        return cycle.period
    if cycle:
        return counted(cycle.count, cycle.period)
    return span_words(reminder.every) if reminder.every else ""


def times_until(reminder: Reminder, until: int, calendar: Calendar | None) -> int:
    """How often a repeating reminder falls due, up to and including that time."""
    if until < reminder.due:
        return 0
    if reminder.cycle:
        return _turns(reminder.cycle, until, calendar) - _turns(reminder.cycle, reminder.due, calendar) + 1
    return (until - reminder.due) // reminder.every + 1


def move_past(reminder: Reminder, time: int, calendar: Calendar | None) -> None:
    """Makes a repeating reminder due at its first turn after that time."""
    if reminder.cycle:
        reminder.due = next_turn(reminder.cycle, time, calendar)
        reminder.every = next_turn(reminder.cycle, reminder.due, calendar) - reminder.due
    else:
        reminder.due += times_until(reminder, time, calendar) * reminder.every


def next_turn(cycle: Cycle, after: int, calendar: Calendar | None) -> int:
    return periods.later(cycle.start, (_turns(cycle, after, calendar) + 1) * cycle.count, cycle.period, calendar)


def follow_new_calendar(campaign: Campaign) -> None:
    """Each reminder stays due when it was, and repeats from the date that this day has now."""
    for reminder in campaign.reminders.values():
        if reminder.cycle:
            if next_turn(reminder.cycle, reminder.due - 1, campaign.calendar) != reminder.due:
                reminder.cycle.start = reminder.due
            reminder.every = next_turn(reminder.cycle, reminder.due, campaign.calendar) - reminder.due


def _turns(cycle: Cycle, until: int, calendar: Calendar | None) -> int:
    return periods.whole_between(cycle.start, until, cycle.period, calendar) // cycle.count
