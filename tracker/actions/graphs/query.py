"""The graph, for any face: the past from the journal, and the future from the clock."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.actions.graphs.following import Follower
from tracker.actions.graphs.glimpses import WORLD, Glimpse, Onlooker
from tracker.actions.graphs.past import Past
from tracker.actions.graphs.tracing import Tracing
from tracker.actions.previews import clock
from tracker.actions.typed import typed_spans, unclear
from tracker.base import limits
from tracker.base.errors import Refused, quoted
from tracker.base.spans import DAY, WEEK, read_span
from tracker.base.text import match_id
from tracker.engine.play.inputs import NoInput
from tracker.engine.play.ledger import Ledger
from tracker.engine.play.player import STEP_PLAYER
from tracker.engine.state import Reminder
from tracker.engine.time import repeats, waits
from tracker.engine.time.forecast import forecast
from tracker.views.guard import offered_to_seats
from tracker.views.overview import one_mage
from tracker.views.reader import CampaignReader, Ref
from tracker.views.records import StatView
from tracker.views.records.graph import Curve, Graph, ReminderMarks, Stop

_LEAST_AHEAD = 4 * WEEK


@offered_to_seats
def graph(
    reader: CampaignReader, mage: Ref | None = None, stats: Sequence[str] = (), back: str = "", ahead: str = ""
) -> Graph:
    """One mage's graph, with these stats or all; or, with no mage, everyone's. `back` and `ahead` are typed spans.

    By default it goes back to the start, and ahead to the last known ending, but at least four weeks.
    """
    now = reader.state.now
    since = now - _seconds_back(reader, back) if back.strip() else None
    if mage is None:
        name, drawn = "", {}
        holders = [*(each.uid for each in reader.visible.roster()), WORLD]
    else:
        name, drawn = reader.mage(mage).name, _stats_to_draw(reader, mage, stats)
        holders = [reader.mage(mage).uid]
    onlooker = Onlooker(reader, holders, drawn)
    today = onlooker.glimpses(reader.state)
    end = _end(reader, today, ahead)
    future, stops = _future(onlooker, end)

    tracing, past = Tracing(now), Past(onlooker, since)
    tracing.add(today + future)
    for passage in past:
        tracing.add_earliest_ends(passage.earliest_ends)
        tracing.add(passage.glimpses)
        if passage.cast:
            tracing.add_cast(passage.cast)
        tracing.redated_by += passage.redated_by

    effects = tuple(bar for holder in holders if holder != WORLD for bar in tracing.bars(holder))
    start = min([tracing.start, *(bar.start for bar in effects)])
    if since is not None:
        start = max(start, since)
    known_until = min([end, *(stop.time for stop in stops)])
    following = set() if mage is None or stats else _following(reader, mage, drawn)
    curves = [
        Curve(key, stat.label, _is_gauge(stat), tracing.points(key), known_until, follows=key in following)
        for key, stat in drawn.items()
    ]
    reminders = sorted(reader.visible.reminders.values(), key=lambda each: each.due) if mage is None else []
    whole = Graph(
        mage=name,
        start=start,
        now=now,
        end=end,
        calendar=reader.visible.calendar,
        curves=tuple(curves),
        effects=effects,
        timers=tuple(tracing.bars(WORLD)),
        reminders=tuple(_reminder_marks(reader, reminder, end) for reminder in reminders),
        casts=tracing.casts(),
        stops=stops,
        known_since=tracing.start if past.is_cut_short else None,
    )
    return whole.within(start, end)


def _stats_to_draw(reader: CampaignReader, ref: Ref, words: Sequence[str]) -> dict[str, StatView]:
    """The stats that are named, or else each that is a number, by key."""
    if words:
        reader.sheet_of(ref)
    mage = one_mage(reader, ref)
    if not words:
        return {stat.key: stat for stat in mage.drawn_stats if not isinstance(stat.base, str)}
    stats = {stat.key: stat for stat in mage.stats}
    keys = [match_id(word, stats, f"{mage.name} has no stat") for word in words]
    for key in keys:
        if isinstance(stats[key].base, str):
            raise Refused(f"{mage.name}'s {stats[key].label} is no number, so it has no graph. Name another stat.")
    return {key: stats[key] for key in keys}


def _following(reader: CampaignReader, ref: Ref, drawn: dict[str, StatView]) -> set[str]:
    """The scores that a formula gives, and that no effect has moved."""
    mage = reader.visible_mage(ref)
    rules = reader.rules(mage.ruleset).stats
    by_formula = {key for key, rule in rules.items() if isinstance(rule.default, str) and key not in mage.stats}
    return {key for key, stat in drawn.items() if key in by_formula and not (_is_gauge(stat) or stat.changed)}


def _is_gauge(stat: StatView) -> bool:
    return stat.pool or stat.harm or stat.counter


def _seconds_back(reader: CampaignReader, span: str) -> int:
    _refuse_dice(reader, span)
    unclear.check_span(reader, {}, span)
    return waits.seconds_back(read_span(span, typed_spans.units_in_play(reader, span)), reader.visible)


def _refuse_dice(reader: CampaignReader, span: str) -> None:
    if clock.has_dice(reader, span):
        raise Refused(f"{quoted(span)} has dice, and a graph rolls nothing. Give a plain span, such as 4w.")


def _end(reader: CampaignReader, today: list[Glimpse], ahead: str) -> int:
    now = reader.state.now
    if ahead.strip():
        _refuse_dice(reader, ahead)
        unclear.check_wait(reader, {}, ahead)
        end = now + clock.seconds_in(reader, ahead)
    else:
        endings = [bar.end for glimpse in today for bar in glimpse.bars.values() if bar.end is not None]
        end = max([now + _LEAST_AHEAD, *endings])
    return min(end, limits.LAST_DAY * DAY)


def _future(onlooker: Onlooker, end: int) -> tuple[list[Glimpse], tuple[Stop, ...]]:
    """It is worked out from what the viewer knows, so it cannot tell of a secret."""
    reader = onlooker.reader
    ledger = Ledger(replace(reader.visible, reminders={}, notes={}).clone(), reader.rules, NoInput(), STEP_PLAYER)
    follower = ledger.on_clock = Follower(onlooker, ledger.campaign, looks_ahead=True)
    halts = forecast(ledger, end)
    stops = [Stop(reader.mage(uid).name, *halt) for uid, halt in halts.items() if uid in onlooker.holders]
    return follower.until(end), tuple(stops)


def _reminder_marks(reader: CampaignReader, reminder: Reminder, end: int) -> ReminderMarks:
    times: list[int] = []
    turn = replace(reminder)
    while turn.due <= end and len(times) < limits.EVENTS_PER_GRAPH:
        times.append(turn.due)
        if not turn.every:
            break
        repeats.move_past(turn, turn.due, reader.visible.calendar)
    return ReminderMarks(reminder.text, reminder.due, tuple(times), reader.marked_secret(reminder.key))
