"""Telling a viewer what happened. An event passes the veil here, and becomes a line."""

from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from tracker.base.spans import DAY
from tracker.engine import secrecy
from tracker.engine.journal import events, wording
from tracker.engine.journal.events import AnyEvent, CastEnded, Headline, RoundBegan
from tracker.engine.journal.veil import event_seen
from tracker.store.records import Entry
from tracker.views import digest, held_lines, upshot
from tracker.views.records import Report
from tracker.views.records.lines import (
    AnswerLine,
    BlowLine,
    BlowView,
    ChangeLine,
    CueLine,
    EventLine,
    GoneLine,
    LandingLine,
    LastingLine,
    LeftOutLine,
    LeftUndoneLine,
    Line,
    OnsetLine,
    PlacedLine,
    RecoveryLine,
    RemarkLine,
    RerollLine,
    RestLine,
    RollLine,
    RowLine,
    SpellTextLine,
    StatLine,
    WarningLine,
)
from tracker.views.vantage import Vantage

Told = TypeVar("Told", bound=AnyEvent | Headline)

_KINDS_THAT_CAN_BE_SECRET = ("add", "afflict", "note", "remind", "world")
# The record for each kind of words, where the event has nothing more to tell. Any other kind is a remark.
_PLAIN_LINES: dict[str, type[Line]] = {
    "answer": AnswerLine,
    "change": ChangeLine,
    "effect": LastingLine,
    "event": EventLine,
    "warning": WarningLine,
    "rest": RestLine,
}


class Teller(Vantage):
    """The part of `CampaignReader` that tells what happened."""

    def seen(self, event: Told) -> Told | None:
        """The event as this viewer may know it; or None if they may not, or if it tells them nothing."""
        shown = event_seen(self.state, event, self.seat) if self.for_players else event
        if shown and (isinstance(shown, CastEnded | RoundBegan) or wording.words_for(shown).text):
            return shown
        return None

    def line(self, event: AnyEvent | Headline) -> Line | None:
        """It is marked as secret if players would read it otherwise, or not at all."""
        public = event_seen(self.state, event, self.seat)
        shown = public if self.for_players else event
        if shown is None:
            return None
        words = wording.words_for(shown)
        if not words.text:
            return None
        is_secret = public is None or wording.words_for(public).text != words.text
        line = self._typed_line(shown, words, is_secret)
        if is_secret and not self.for_players:
            opened = event_seen(self.state, _as_if_for_all(event), open_sheets=True)
            return replace(line, only_a_sheet=opened is not None and wording.words_for(opened).text == words.text)
        return line

    def _typed_line(self, event: AnyEvent | Headline, words: wording.Words, is_secret: bool) -> Line:
        common: dict[str, Any] = {
            "text": words.text,
            "when": self.moment(event.time),
            "tone": words.tone,
            "who": event.who,
            "secret": is_secret,
            "is_story": _is_story(event),
        }
        match event:
            case events.Rolled():
                return RollLine(event.dice, event.total, event.row, event.sum or "", **common)
            case events.RowHit(void=True):
                return RowLine(event.row, name="", **common)
            case events.RowHit():
                return RowLine(event.row, event.name, **common)
            case events.StatChanged():
                return StatLine(event.stat, event.label, (event.before, event.after), **common)
            case events.EffectStarted(stranger=""):
                return self._onset(event, common)
            case events.EntryPlaced():
                is_brief = event.seconds is not None and event.seconds < DAY and not event.is_countdown
                return PlacedLine(wording.entry_name(event), wording.entry_length(event), is_brief, **common)
            case events.EntryEnded(announce=""):
                return GoneLine(name=wording.entry_name(event), **common)
            case events.EffectEnded(helpful=False, stranger="", successor=""):
                return RecoveryLine(name=wording.started_name(event), at_the_latest=event.at_the_latest, **common)
            case events.EffectEnded():
                return EventLine(is_mild=event.helpful, **common)
            case events.Rerolled():
                return RerollLine(is_better=event.is_better, **common)
            case events.LeftOut():
                return LeftOutLine(tuple(event.entries), **common)
            case events.Answered():
                return AnswerLine(event.names_people, **common)
            case events.SpellLanded():
                return LandingLine(**common)
            case events.Said(of_a_blow=True):
                return BlowLine(**common)
            case events.Said(is_spell_text=True):
                return SpellTextLine(**common)
            case events.Said(is_left_undone=True):
                return LeftUndoneLine(**common)
            case events.Cue():
                return CueLine(event.about, event.name, **common)
        return _PLAIN_LINES.get(words.kind, RemarkLine)(**common)

    def _onset(self, event: events.EffectStarted, common: dict[str, Any]) -> OnsetLine:
        until = None
        if event.seconds and event.seconds >= DAY and not event.until:
            until = self.moment(event.time + event.seconds)
        is_endless = event.seconds is None and not event.until
        is_harmful = not (event.helpful or event.harmless)
        began = self.moment(event.time - event.age)
        return OnsetLine(
            name=wording.started_name(event),
            length=wording.length_of(event),
            until=until,
            is_curse=is_harmful and (is_endless or until is not None),
            cures=tuple(event.cures),
            since=began if began.day < common["when"].day else None,
            **common,
        )

    def lines(self, happened: Iterable[AnyEvent]) -> tuple[Line, ...]:
        told = ((event, self.line(event)) for event in happened)
        return held_lines.folded((event, line) for event, line in told if line)

    def report(self, entry: Entry, undone: bool = False) -> Report | None:
        """There is no report if this viewer may not read its title."""
        title = self.line(entry.title)
        headline = self.seen(entry.title)
        if title is None or headline is None:
            return None
        if self.hides_a_slip(entry, undone):
            text = "A step that was taken back" if undone else "A step was taken back"
            return Report(entry.kind, text, title.when, at=entry.at, undone=undone)
        told = self.lines(entry.events)
        if not self.for_players and event_seen(self.state, entry.title) is None:
            told = tuple(_under_a_secret(line, title) for line in told)
        ended = self._end_of_the_cast(entry)
        seat = entry.seat
        if entry.played and not self._knows_of(entry.played.seat):
            seat = ""
        return Report(
            kind=entry.kind,
            title=title.text,
            when=title.when,
            who=title.who,
            lines=digest.named_apart(told, title.who) if title.who else told,
            outcome=entry.outcome,
            at=entry.at,
            secret=title.secret,
            only_a_sheet=title.only_a_sheet,
            undone=undone,
            mage=entry.title.mage,
            subject=headline.subject,
            note=entry.title.note,
            worked=ended.worked,
            landed=tuple(ended.landed),
            extras=tuple(ended.extras),
            own_words=ended.words,
            was_sure=ended.was_sure,
            had_a_price=entry.outcome in ("success", "failure") and bool(upshot.prelude_of(told, title.who)),
            seat=seat,
            victims={
                mage.uid: mage.name
                for mage in map(self.state.mages.get, entry.victims)
                if mage and self._knows_of(mage.uid)
            },
            blows=tuple(filter(None, (self._blow(event) for event in entry.events if isinstance(event, events.Blow)))),
            round=next((event.number for event in entry.events if isinstance(event, RoundBegan)), None),
        )

    def _blow(self, event: events.Blow) -> BlowView | None:
        """A closed sheet alone does not mark it as secret."""
        shown = event_seen(self.state, event, self.seat) if self.for_players else event
        if shown is None:
            return None
        keys = [str(event.mage), *event.causes]
        if "amount" in event.guises:
            keys += event.guises["amount"].keys
        keys = [key for key in keys if key != secrecy.sheet_key(secrecy.uid_of(key))]
        is_secret = not self.for_players and bool(secrecy.still_secret(self.state, keys))
        who = shown.stranger or shown.who
        return BlowView(who, shown.went, shown.action, shown.amount, shown.down, is_secret, tuple(shown.deeper))

    def _end_of_the_cast(self, entry: Entry) -> CastEnded:
        ends = [self.seen(event) for event in entry.events if isinstance(event, CastEnded)]
        return next(filter(None, ends), CastEnded(worked=entry.outcome == "success"))

    def hides_a_slip(self, entry: Entry, undone: bool) -> bool:
        """Players do not read a step that the GM took back and may have meant to keep secret, nor its taking back."""
        if not self.for_players:
            return False
        step = entry
        if entry.kind == "undo" or entry.retracts:
            step = self.save.journal.entry(entry.step or entry.retracts)
        elif not undone:
            return False
        return step.kind in _KINDS_THAT_CAN_BE_SECRET and not (step.played and step.played.for_players)


def _as_if_for_all(event: Told) -> Told:
    """A word to the GM alone, such as on a dropped roll, is no more a secret than a foe's sheet is."""
    if isinstance(event, events.Differs) or (isinstance(event, events.Notice) and event.about == "foes left"):
        return replace(event, causes=[key for key in event.causes if key != events.GM_ONLY])
    return event


def _under_a_secret(line: Line, title: Line) -> Line:
    """A line of a step whose title the players cannot read."""
    return replace(line, secret=True, only_a_sheet=title.only_a_sheet and (line.only_a_sheet or not line.secret))


def _is_story(event: AnyEvent | Headline) -> bool:
    match event:
        case events.EffectEnded():
            return not (event.helpful or event.was_brief or event.successor)
        case events.Said():
            return event.to_all
        case events.OldLine():
            return event.kind == "event"
    return isinstance(event, events.EntryEnded | events.ReminderDue | events.SpellForgotten)
