"""Views as JSON. Every key here is public: add to them, and change none."""

from collections.abc import Mapping, Sequence
from datetime import UTC
from typing import Any

from tracker.base.errors import Fix
from tracker.base.spans import minutes_in, rounds_in
from tracker.views import digest
from tracker.views.records import (
    Bounds,
    CampaignView,
    DueView,
    EffectView,
    Ending,
    MageView,
    Moment,
    NoteView,
    NoticeView,
    ReminderView,
    Report,
    SpellView,
    StatView,
    WaitingView,
    WorldView,
)
from tracker.views.records.lines import CueLine, RollLine, RowLine
from tracker.views.records.recap import EveningView, LastPlayed, Recap

Payload = dict[str, Any]


def _minutes(seconds: int | None) -> int | None:
    return None if seconds is None else minutes_in(seconds)


def _dated(when: Moment | None) -> Payload:
    if when is None:
        return {"day": None, "time": None, "date": None}
    return {"day": when.day, "time": when.time, "date": when.date}


def clock(when: Moment) -> Payload:
    return {"clock": {"day": when.day, "time": when.time}, "date": when.date}


def _range(bounds: Bounds) -> list[int | None]:
    return [bounds.least, bounds.greatest]


def _ends(ending: Ending) -> Payload:
    return {"earliest": minutes_in(ending.earliest), "latest": _minutes(ending.latest), "even": _minutes(ending.even)}


def _stat(view: StatView) -> Payload:
    if view.unentered is None:
        return _reading(view)
    return _reading(view) | {"not_told": view.unentered or "?"}


def _reading(view: StatView) -> Payload:
    if view.range:
        untold: Payload = {"value": None, "base": view.base, "range": _range(view.range)}
        if view.pool:
            untold["max"] = view.maximum
        if view.maximum_range:
            untold["max_range"] = _range(view.maximum_range)
        return untold
    if not view.pool:
        return {"value": view.value, "base": view.base}
    if view.changed:
        return {"value": view.value, "max": view.maximum, "base": view.base}
    return {"value": view.value, "max": view.maximum}


def _effect(view: EffectView) -> Payload:
    known: Payload = {
        "id": view.id,
        "minutes_left": _minutes(view.seconds_left),
        "rounds_left": None if view.seconds_left is None else rounds_in(view.seconds_left),
        "level": view.values.get("level"),
        "secret": view.secret,
    }
    if view.is_spell:
        known |= {"caster": view.caster or None, "upkeep": view.upkeep}
    if view.until:
        known["until"] = view.until
    if view.ends:
        known["ends"] = _ends(view.ends)
    if view.ranges:
        known["ranges"] = {key: _range(bounds) for key, bounds in view.ranges.items()}
    values = dict.fromkeys(view.ranges) | view.values
    return values | known | {"ref": view.ref, "name": view.name, "text": view.text, "cured_by": view.cures}


def _notes(notes: tuple[NoteView, ...]) -> list[Payload]:
    return [{"text": note.text, "secret": note.secret} for note in notes]


def note_in_full(view: NoteView) -> Payload:
    return _dated(view.when) | {"text": view.text, "about": view.about or None, "secret": view.secret}


def spell(view: SpellView) -> Payload:
    does = view.does
    details = {
        "text": does.text,
        "harms": does.harms,
        "heals": does.heals,
        "cures": does.cures,
        "for": does.lasts,
        "gives": does.gives,
        "save": does.can_be_resisted,
        "save_with": does.save_with,
        "on_save": does.on_save,
        "save_ends": does.save_ends,
        "targets": does.targets,
        "parts": does.parts,
        "attack": does.attack,
        "inflicts": list(does.inflicts),
        "wards": does.wards,
        "lingers": does.lingers,
    }
    told: Payload = {key: value for key, value in details.items() if value}
    if does.upkeep is not None:
        told["upkeep"] = does.upkeep
    payload: Payload = {"name": view.name, "forgotten": view.forgotten, "barred": view.barred, "fields": view.fields}
    if told:
        payload["does"] = told
    return payload


def _mage(view: MageView) -> Payload:
    return {
        "name": view.name,
        "ruleset": view.ruleset,
        "barred": view.barred,
        "stats": {stat.key: _stat(stat) for stat in view.stats},
        "effects": [_effect(each) for each in view.effects],
        # In the order of learning, so that a new spell moves no other.
        "spells": [spell(each) for each in sorted(view.spells, key=lambda each: each.uid)],
        "keeping": [{"name": each.name, "on": None if each.on_nobody else each.on} for each in view.keeping],
        "side": view.side,
        "notes": _notes(view.notes),
        "hidden": view.hidden,
        "retired": view.retired,
    }


def world_entry(view: WorldView) -> Payload:
    known = {
        "id": view.id,
        "minutes_left": _minutes(view.seconds_left),
        "ref": view.ref,
        "name": view.name,
        "text": view.text,
        "origin": view.origin,
        "notes": _notes(view.notes),
        "secret": view.secret,
        "resolved": view.resolved,
    }
    return _dated(view.since) | view.values | known


def waiting(view: WaitingView) -> Payload:
    if view.is_cast:
        return {"mage": view.who, "spell": view.subject, "action": None, "needs": view.needs}
    return {"mage": view.who, "spell": None, "action": view.subject, "needs": view.needs}


def _notice(view: NoticeView) -> Payload:
    return {"mage": view.who, "about": view.about, "title": view.title, "n": view.number or None}


def _reminder(view: ReminderView) -> Payload:
    return _dated(view.when) | {
        "text": view.text,
        "ref": view.ref,
        "every": _minutes(view.every or None),
        "secret": view.secret,
        "period": view.period or None,
    }


def campaign(view: CampaignView, advice: Mapping[Fix, str]) -> Payload:
    """`advice` is the face's own words for the way out of each warning."""
    return clock(view.now) | {
        "encounter": view.encounter_left is not None,
        "round": view.round,
        "mages": [_mage(each) for each in view.mages],
        "world": [world_entry(each) for each in view.world],
        "reminders": [_reminder(each) for each in view.reminders],
        "waiting": [waiting(each) for each in view.waiting],
        "notices": [_notice(each) for each in view.notices],
        "player_view": view.player_view,
        "solo": view.solo,
        "wizard": view.wizard,
        "warnings": [warning.worded(advice) for warning in view.warnings],
    }


def due(view: DueView) -> Payload:
    known = {"text": view.sentence, "mage": view.who or None, "secret": view.secret, "minutes": _minutes(view.seconds)}
    if view.ends:
        return _dated(view.when) | known | {"ends": _ends(view.ends)}
    return _dated(view.when) | known


def _details(report: Report) -> Payload:
    rolls = {"rolls": [{"dice": line.dice, "total": line.total} for line in report.lines_of(RollLine)]}
    if report.kind == "advance":
        events = [
            _dated(each.when) | {"text": each.sentence, "mage": each.who or None, "secret": each.secret}
            for each in digest.events(report)
        ]
        cues = report.lines_of(CueLine)
        return rolls | {
            "events": events,
            "rested": digest.rested(report),
            "round": report.round,
            "last_round": [{"mage": cue.who, "name": cue.name} for cue in cues if cue.about == "last round"],
            "must_recover": [{"mage": cue.who, "name": cue.name} for cue in cues if cue.about == "recovery"],
        }
    if report.kind == "do":
        return rolls
    if report.kind == "again":
        return rolls | {"landed": report.landed}
    if report.kind != "cast":
        return {}
    return rolls | {
        "outcome": report.outcome,
        "rows": [line.row for line in report.lines_of(RowLine) if line.row],
        "worked": report.worked,
        "landed": report.landed,
    }


def _lines(report: Report) -> list[str]:
    return [line.sentence(report.who) for line in report.lines]


def reply(report: Report) -> Payload:
    return _details(report) | {"text": [report.title, *_lines(report)]} | clock(report.when)


def entry(report: Report) -> Payload:
    about = {
        "kind": report.kind,
        "mage": report.who or None,
        "secret": report.secret,
        "undone": report.undone,
        "at": report.at,
        "seat": report.seat or None,
    }
    return _dated(report.when) | {"text": report.title, "lines": _lines(report)} | _details(report) | about


def log(reports: Sequence[Report]) -> Payload:
    return {"entries": [{"n": each.number} | entry(each) for each in reports]}


def upcoming(views: Sequence[DueView]) -> Payload:
    return {"events": [due(each) for each in views]}


def diary(views: Sequence[NoteView]) -> Payload:
    return {"notes": [{"n": number} | note_in_full(each) for number, each in enumerate(views, 1)]}


def _evening(view: EveningView) -> Payload:
    return {
        "title": view.title or None,
        "from": _dated(view.first),
        "to": _dated(view.last),
        "happenings": [_dated(each.when) | {"text": each.sentence, "secret": each.secret} for each in view.happenings],
    }


def _last_played(view: LastPlayed) -> Payload:
    return {"at": f"{view.at.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}", "days_ago": view.days_ago}


def recap(view: Recap, newest: Sequence[Report], afflictions: Mapping[str, list[str]]) -> Payload:
    """`afflictions` are the face's sentences for each mage's effects, by the mage's name."""
    now = view.campaign
    return clock(now.now) | {
        "last_played": _last_played(view.last_played) if view.last_played else None,
        "evening": _evening(view.evening) if view.evening else None,
        "stats": {mage.name: {stat.key: _stat(stat) for stat in mage.stats} for mage in view.mages},
        "afflictions": afflictions,
        "world": [world_entry(each) for each in now.world],
        "events": [due(each) for each in now.upcoming[:5]],
        "diary": note_in_full(now.last_diary_page) if now.last_diary_page else None,
        "entries": [entry(each) for each in newest],
    }
