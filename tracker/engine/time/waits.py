"""How long it is from now, as it is typed into a command or a form: a length, or the moment at which it ends."""

import re

from tracker.base.errors import Refused, Unrecognised, quoted
from tracker.base.spans import DAY, Span, Units, within_limit
from tracker.base.text import fold
from tracker.engine.state import Campaign
from tracker.engine.time import moments, periods
from tracker.engine.time.agenda import next_morning
from tracker.rules.lengths import UNTIL_WORDS, TypedLength, is_vague, typed_length

_EXAMPLES = '3r, 90m, "1d 6h", "2 weeks", "1d4 days", "until noon" or "to day 40"'


def read_wait(typed: str, campaign: Campaign, own_units: Units) -> TypedLength:
    """A length as it was typed. A moment, such as "until noon" or "5 Thaw", becomes the span up to it."""
    _refuse_a_unit_that_is_a_month(typed, campaign, own_units)
    try:
        return typed_length(typed, own_units)
    except Unrecognised:
        pass
    text = " ".join(typed.split())
    if re.fullmatch(r"[1-9]:\d\d", text):
        span = text.replace(":", "h")
        raise Refused(f'{quoted(typed)} could be a span or a time of day. Write {span}, or "to {text}".')
    lead = re.match(r"(?:to|until|till?|on) ", text, re.IGNORECASE)
    moment = text[lead.end() :] if lead else text
    try:
        return TypedLength(Span(_seconds_to(moment, campaign, may_be_now=fold(text).startswith("to "))))
    except Unrecognised:
        if lead:
            raise
        if is_vague(typed):
            raise Refused(f'The clock cannot count {quoted(typed)}. Give your best guess, such as "3 days".') from None
        raise Refused(f"{quoted(typed)} is not a span of time, or a date. Try {_EXAMPLES}.") from None


def _refuse_a_unit_that_is_a_month(typed: str, campaign: Campaign, own_units: Units) -> None:
    count, _, word = fold(typed).partition(" ")
    months = [fold(name) for name, _ in campaign.calendar.months] if campaign.calendar else []
    if count.isdecimal() and word in own_units and word in months:
        raise Refused(f'{quoted(typed)} could be a span or a date. Write "for {count} {word}", or "until {typed}".')


def read_span_of_time(typed: str, campaign: Campaign, own_units: Units) -> TypedLength:
    """As `read_wait`, where only the clock can end the wait."""
    length = read_wait(typed, campaign, own_units)
    if length.until == "dawn":
        return TypedLength(Span(next_morning(campaign.now) - campaign.now))
    if length.until:
        cause = f"only an effect can last {UNTIL_WORDS[length.until]}"
        raise Refused(f"{quoted(typed)} is not a span of time: {cause}. Try {_EXAMPLES}.")
    return length


def _seconds_to(moment: str, campaign: Campaign, may_be_now: bool) -> int:
    seconds = moments.parse_moment(moment, campaign.now, campaign.calendar, ahead=True) - campaign.now
    if seconds < 0:
        raise Refused(f"{quoted(moment)} is in the past. To go back in time, use undo, or set the date.")
    if seconds == 0 and not may_be_now and moments.is_time_of_day(moment):
        return DAY
    return seconds


def seconds_ahead(span: Span, campaign: Campaign) -> int:
    """The span from now on, with its weeks, months and years as the calendar has them."""
    return within_limit(periods.moved(campaign.now, span, 1, campaign.calendar) - campaign.now)


def seconds_back(span: Span, campaign: Campaign) -> int:
    """As `seconds_ahead`, for a span that ends now."""
    return within_limit(campaign.now - periods.moved(campaign.now, span, -1, campaign.calendar))
