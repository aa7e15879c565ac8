"""What the clock says, and what a span of time would bring."""

from contextlib import suppress

from tracker.actions.typed import typed_spans, unclear
from tracker.base.errors import Fix, Refused, Unrecognised, quoted
from tracker.base.spans import Span, bare_span, roughly, span_parts, span_words
from tracker.base.text import fold
from tracker.engine.journal.events import Notice
from tracker.engine.play.inputs import InputNeeded, NoInput, RollRequest
from tracker.engine.play.ledger import Ledger
from tracker.engine.play.player import STEP_PLAYER
from tracker.engine.time import timeline, waits
from tracker.engine.time.agenda import agenda
from tracker.engine.time.calendar_parts import parts_of
from tracker.rules import lengths
from tracker.rules.lengths import TypedLength, typed_length
from tracker.views.guard import offered
from tracker.views.overview import upcoming
from tracker.views.reader import CampaignReader
from tracker.views.records import DueView, Moment, Report
from tracker.views.records.lines import WarningLine

NOTHING_DUE = "Nothing is due, so the clock stays where it is"


@offered
def now(reader: CampaignReader) -> Moment:
    return reader.moment(reader.visible.now)


def length_of(reader: CampaignReader, span: str) -> TypedLength:
    """A span from now, the moment at which it ends, or `next`."""
    campaign = reader.visible
    if fold(span) != "next":
        return waits.read_span_of_time(span, campaign, typed_spans.units_in_play(reader, span))
    due = agenda(campaign)
    if not due:
        raise Refused(f"{NOTHING_DUE}.")
    return TypedLength(Span(due[0].time - campaign.now))


@offered
def length_to_advance(reader: CampaignReader, span: str) -> TypedLength:
    """As `length_of`, with a way out for someone who means a long rest."""
    with suppress(Unrecognised):
        if typed_length(span, typed_spans.units_in_play(reader, span)).until == "sleep":
            raise Refused(f"{quoted(span)} is not a span of time, but a night's sleep.", Fix.SLEEP)
    return length_of(reader, span)


def has_dice(reader: CampaignReader, span: str) -> bool:
    """Whether the span must be rolled."""
    return lengths.has_dice(span, typed_spans.units_in_play(reader, span))


def seconds_in(reader: CampaignReader, span: str) -> int:
    """The seconds in a span that has no dice."""
    fixed = typed_spans.rolled(typed_spans.nobody(reader.visible), length_to_advance(reader, span))
    return waits.seconds_ahead(fixed, reader.visible)


def moment_after(reader: CampaignReader, span: str) -> Moment:
    return reader.moment(reader.visible.now + seconds_in(reader, span))


def passing(seconds: int, with_rest: bool) -> str:
    """Such as "3 days pass", or "about 14 hours pass" where there are odd rounds."""
    shown = roughly(seconds)
    span = span_words(shown)
    if shown != seconds:
        span = f"about {span}"
    is_one = [count for count, _ in span_parts(shown)] == [1]
    verb = "passes" if is_one else "pass"
    if with_rest:
        return f"{span} {verb}"
    return f"{span} {verb}, without rest"


@offered
def preview(reader: CampaignReader, span: str, with_rest: bool = True) -> Report:
    """What an advance would bring, as far as this viewer can know, up to its first roll. Nothing changes."""
    unclear.check_wait(reader, {}, span)
    if has_dice(reader, span):
        said = "A preview rolls nothing, so it cannot tell how far the clock will go."
        line = WarningLine(text=said, when=now(reader))
        return Report("advance", f"If {bare_span(span)} pass from now", now(reader), lines=(line,))
    seconds = seconds_in(reader, span)
    ledger = Ledger(reader.visible.clone(), reader.rules, NoInput(), STEP_PLAYER)
    try:
        timeline.advance(ledger, seconds, with_rest)
    except InputNeeded as needed:
        request = needed.request
        subject = f"{request.dice}, {request.why}" if isinstance(request, RollRequest) else request.text
        ledger.journal.record(Notice(about="roll ahead", subject=subject))
    when = reader.moment(reader.visible.now + seconds)
    return Report("advance", f"If {passing(seconds, with_rest)}", when, lines=reader.lines(ledger.journal.events))


def first_alarm(reader: CampaignReader, span: str) -> DueView | None:
    """The first event worth stopping for that the span would run past."""
    if fold(span) == "next":
        return None
    seconds = seconds_in(reader, span)
    return next((due for due in upcoming(reader) if due.alarm and due.seconds < seconds), None)


@offered
def calendar_parts(reader: CampaignReader) -> dict[str, str]:
    """The calendar in the form that sets it."""
    calendar = reader.visible.calendar
    if not calendar:
        return {}
    return parts_of(calendar)._asdict()
