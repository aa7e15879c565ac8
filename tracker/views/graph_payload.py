"""A graph as JSON. Every key here is public: add to them, and change none."""

from tracker.engine.time import dates
from tracker.rules.vocabulary import OUTCOMES
from tracker.views.payloads import Payload
from tracker.views.records.graph import Bar, Graph, Point, ReminderMarks


def graph(view: Graph) -> Payload:
    counts = {outcome: view.count(outcome) for outcome in OUTCOMES}
    return {
        "mage": view.mage or None,
        "from": _at(view.start),
        "now": _at(view.now),
        "to": _at(view.end),
        "stats": {curve.key: [_point(view, point) for point in curve.points] for curve in view.curves},
        "effects": [{"mage": bar.who} | _bar(bar) for bar in view.effects],
        "world": [_bar(bar) for bar in view.timers],
        "reminders": [_reminder(reminder) for reminder in view.reminders],
        "casts": counts | {"expected": round(float(sum(view.chances)), 6), "with_chance": len(view.chances)},
        "stops": [{"mage": stop.who, **_at(stop.time), "why": stop.why} for stop in view.stops],
        "known_since": _at_or_none(view.known_since),
    }


def _at(time: int) -> Payload:
    return {"day": dates.day_of(time), "time": dates.time_of(time)}


def _at_or_none(time: int | None) -> Payload | None:
    return None if time is None else _at(time)


def _point(view: Graph, point: Point) -> Payload:
    known = _at(point.time) | {"value": point.value, "ahead": point.time > view.now}
    if point.range:
        known["range"] = point.range
    return known


def _bar(bar: Bar) -> Payload:
    known = {"name": bar.name, "from": _at(bar.start), "to": _at_or_none(bar.end), "secret": bar.secret}
    if bar.earliest_end is None:
        return known
    return known | {"to": None, "earliest": _at(bar.earliest_end), "latest": _at_or_none(bar.end)}


def _reminder(reminder: ReminderMarks) -> Payload:
    times = [_at(time) for time in reminder.times]
    return {"text": reminder.text, "next": _at(reminder.due), "times": times, "secret": reminder.secret}
