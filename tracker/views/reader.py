"""Reading a campaign, as the GM or as the players. The veil is drawn here and nowhere else."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TypeVar

from msgspec.structs import replace

from tracker.base.errors import Fix, Refused, quoted, suggestion
from tracker.base.spans import DAY
from tracker.base.text import counted, find_id, find_named, fold, match_id
from tracker.engine import secrecy
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal import wording
from tracker.engine.journal.events import (
    Answered,
    AnyEvent,
    CastEnded,
    Cue,
    EffectEnded,
    EffectStarted,
    EntryEnded,
    Headline,
    OldLine,
    ReminderDue,
    Rolled,
    RoundBegan,
    RowHit,
    Said,
    SpellForgotten,
    SpellLanded,
    StatChanged,
)
from tracker.engine.journal.veil import event_seen
from tracker.engine.state import Campaign, Effect, Entity, Mage, Note, Reminder, Spell, WorldEntry
from tracker.engine.stats.blockers import find_spell
from tracker.engine.time import dates
from tracker.library.ruleset_files import Library, RulesetSnapshot, is_bundled
from tracker.rules.schema import Ruleset
from tracker.store.records import Entry
from tracker.store.save import Save
from tracker.views.records import ChangeView, LineView, Moment, OnsetView, Report

Ref = int | str  # a thing's uid, or what a user typed for it
_KINDS_THAT_CAN_BE_SECRET = ("add", "afflict", "note", "remind", "world")
Found = TypeVar("Found", bound=Entity)


def refs(things: Iterable[tuple[str, Found]]) -> dict[str, Found]:
    """Each thing by what names it in a command: its id for the oldest of its kind, then `id:2`, `id:3`."""
    by_ref: dict[str, Found] = {}
    counts: dict[str, int] = {}
    for name, thing in things:
        count = counts[fold(name)] = counts.get(fold(name), 0) + 1
        by_ref[name if count == 1 else f"{name}:{count}"] = thing
    return by_ref


def _chosen(options: Mapping[str, Found], ref: Ref, noun: str, missing: str) -> int:
    """The uid of the option that the reference means."""
    if isinstance(ref, int):
        if not any(option.uid == ref for option in options.values()):
            raise Refused(f"That {noun} is no longer there, so nothing was done.")
        return ref
    key = find_id(ref, options) or find_id(ref.removesuffix(":1"), options)
    if key is None:
        raise Refused(f"{missing} {quoted(ref)}.{suggestion(ref, options)}")
    return options[key].uid


def _by_id_or_name(ids: Iterable[tuple[str, Found]], names: Iterable[tuple[str, Found]]) -> dict[str, Found]:
    """As `refs`, and by each name that no id has taken."""
    options = refs(ids)
    return options | {name: thing for name, thing in refs(names).items() if not find_id(name, options)}


class CampaignReader:
    """`player_view` is None for the campaign's own default, which is the player view in solo play.

    `state` is the whole truth, and `visible` what this viewer may know of it. The faces read neither: they get views.
    `seat` is the uid of the mage whose player this is, if any. A seat reads no ruleset but the campaign's own copies.
    """

    def __init__(self, name: str, save: Save, library: Library, player_view: bool | None, seat: int = 0) -> None:
        self.name = name
        self.save = save
        self.library = library
        self.for_players = save.campaign.solo if player_view is None else player_view
        self.seat = seat
        self.warnings: list[Refused] = []
        self.rules_read: dict[str, Ruleset] = {}

    @property
    def state(self) -> Campaign:
        return self.save.campaign

    @cached_property
    def visible(self) -> Campaign:
        """The campaign as this viewer may know it, before any change."""
        return secrecy.campaign_seen(self.state, self.seat) if self.for_players else self.state

    def _visible_around(self, mage: Mage) -> Campaign:
        """As `visible`, with only this mage and those who bear their spells. It spares a step veiling everyone else."""
        if not self.for_players:
            return self.state
        mages = {bearer.uid: bearer for bearer, _ in self.state.kept_by(mage.uid)} | {mage.uid: mage}
        part = replace(self.state, mages=mages, world={}, reminders={}, notes={}, waiting={})
        return secrecy.campaign_seen(part, self.seat)

    @property
    def is_solo(self) -> bool:
        return self.state.solo

    @property
    def typed_dice(self) -> bool:
        return self.save.meta.typed_dice

    # Rulesets

    def rules(self, ruleset_id: str) -> Ruleset:
        """The ruleset from its file; or the campaign's copy, if the file is broken, gone, or not the imported one."""
        copies = self.save.rulesets
        if self.seat and ruleset_id not in self.rules_read:
            self.rules_read[ruleset_id] = copies.by_digest(copies.digest(ruleset_id))
        if ruleset_id not in self.rules_read:
            snapshot = self._snapshot(ruleset_id)
            copies.keep(ruleset_id, snapshot)
            self.rules_read[ruleset_id] = snapshot.rules
        return self.rules_read[ruleset_id]

    def _snapshot(self, ruleset_id: str) -> RulesetSnapshot:
        copies, path = self.save.rulesets, self.library.paths().get(ruleset_id)
        try:
            snapshot = self.library.snapshot(ruleset_id, lambda: copies.current(ruleset_id))
        except Refused as refusal:
            copy = copies.current(ruleset_id)
            if copy is None:
                raise
            trouble = getattr(refusal, "summary", str(refusal).removesuffix("."))
            warning = f"{trouble}. This campaign goes on with its own last good copy."
            self.warnings.append(Refused(warning, Fix.CHECK_RULESET if path else Fix.FORK_COPY, ruleset_id))
            return copy
        if not copies.is_carried(ruleset_id):
            return snapshot
        copy = copies.current(ruleset_id)
        if copy and path and not is_bundled(path) and not copy.rules.has_rules_of(snapshot.rules):
            self.warnings.append(
                Refused(
                    f"{path} differs from the {ruleset_id} that was imported into this campaign, which goes on with "
                    "its own. To play by that file, fork it under another id, and convert the mages to the fork."
                )
            )
            return copy
        return snapshot

    def refresh_copies(self) -> None:
        """Brings the copy of each ruleset in play up to date, for the seats."""
        if self.save.meta.seat_steps and not self.seat:
            for ruleset_id in {mage.ruleset for mage in self.state.mages.values()}:
                self.rules(ruleset_id)

    def ruleset_id(self, word: str) -> str:
        if self.seat:
            return match_id(word, self.rulesets_in_play(), "Nobody here plays by the ruleset")
        return find_id(word, self.save.rulesets.ids()) or self.library.find(word)

    def rulesets_in_play(self) -> list[str]:
        return list(dict.fromkeys(mage.ruleset for mage in self.mages()))

    def scope(self, mage: Mage) -> Scope:
        """The mage's stats as this viewer may know them."""
        return Scope(self.visible, self.rules(mage.ruleset), self.visible.mages.get(mage.uid, mage))

    # Finding things. What the viewer may not know of is not there; what is returned is the true thing.

    def mages(self) -> list[Mage]:
        return [mage for mage in self.state.mages.values() if self._knows_of(mage.uid)]

    def find_mage(self, name: str) -> Mage | None:
        return find_named(name, self.mages())

    def mage(self, ref: Ref) -> Mage:
        if isinstance(ref, int):
            if ref not in self.state.mages or not self._knows_of(ref):
                raise Refused("That mage is no longer there, so nothing was done.")
            return self.state.mages[ref]
        if mage := self.find_mage(ref):
            return mage
        nearest = suggestion(ref, (mage.name for mage in self.mages()))
        raise Refused(f"There is no mage {quoted(ref)}.{nearest}", None if nearest else Fix.ADD_MAGE)

    @property
    def seated(self) -> Mage:
        return self.mage(self.seat)

    def require_own(self, ref: Ref) -> None:
        """At a seat, refuses any mage but its own."""
        if self.seat and self.mage(ref).uid != self.seat:
            raise Refused(f"Your seat is {self.seated.name}'s, so you cannot do that for {self.mage(ref).name}.")

    def visible_mage(self, ref: Ref) -> Mage:
        """The mage as this viewer may know them. To change one, use `mage`."""
        mage = self.mage(ref)
        return self._visible_around(mage).mages[mage.uid]

    def is_closed(self, mage: Mage) -> bool:
        """Whether this viewer may not see the mage's stats and spells."""
        return self.for_players and secrecy.is_closed(self.state, mage.uid)

    def sheet_of(self, ref: Ref) -> Mage:
        """As `mage`, for whatever reads or changes their stats or spells."""
        mage = self.mage(ref)
        self._require_open(mage)
        return mage

    def _require_open(self, mage: Mage) -> None:
        if self.is_closed(mage):
            raise Refused(f"{mage.name} is not of the party, so only the GM sees or changes that.")

    def caster(self, ref: Ref) -> Mage:
        """As `sheet_of`, for whatever needs spells."""
        mage = self.sheet_of(ref)
        if not (rules := self.rules(mage.ruleset)).casts:
            raise Refused(f"{mage.name} plays by {rules.name}, which has no spells. Choose a mage who casts.")
        return mage

    def spell(self, mage: Mage, ref: Ref) -> Spell:
        self._require_open(mage)
        if isinstance(ref, str) and (spell := find_spell(mage, ref)):
            return spell
        if isinstance(ref, str):
            nearest = suggestion(ref, (spell.name for spell in mage.spells.values()))
            raise Refused(f"{mage.name} has no spell {quoted(ref)}.{nearest}")
        return mage.spells[_chosen({spell.name: spell for spell in mage.spells.values()}, ref, "spell", "")]

    def effect(self, mage: Mage, ref: Ref) -> Effect:
        """A running spell can be named by its own name too."""
        seen = self.visible_mage(mage.uid)
        if isinstance(ref, int):
            options = {effect.key: effect for effect in seen.effects.values()}
        else:
            borne = seen.own_effects()
            spells = [(effect.rule.name, effect) for effect in borne if effect.running]
            options = _by_id_or_name([(effect.id, effect) for effect in borne], spells)
        uid = _chosen(options, ref, "effect", f"{mage.name} has no effect")
        # To players, a spell on a hidden mage is on its caster's sheet.
        return next(each.effects[uid] for each in (mage, *self.state.mages.values()) if uid in each.effects)

    def kept(self, caster: Mage, name: str) -> list[tuple[Mage, Effect]]:
        """The spell of this name that the caster keeps running, on each of its bearers."""
        known = self._visible_around(caster).kept_by(caster.uid)
        seen = {effect.uid for _, effect in known if fold(effect.rule.name) == fold(name)}
        return [(bearer, effect) for bearer, effect in self.state.kept_by(caster.uid) if effect.uid in seen]

    def entry(self, ref: Ref) -> WorldEntry:
        """An entry can be named by the name that the GM gave it too."""
        entries = [entry for entry in self.visible.world.values() if not entry.resolved]
        options = _by_id_or_name([(each.id, each) for each in entries], [(each.name, each) for each in entries])
        return self.state.world[_chosen(options, ref, "world entry", "The world has no entry")]

    def reminder(self, ref: Ref) -> Reminder:
        options = refs((reminder.text, reminder) for reminder in self.visible.reminders.values())
        return self.state.reminders[_chosen(options, ref, "reminder", "There is no reminder")]

    def note(self, mage: Mage, ref: Ref) -> Note:
        """A typed reference is the note's number on the sheet."""
        options = {str(number): note for number, note in enumerate(self.visible_mage(mage.uid).notes.values(), 1)}
        if isinstance(ref, str) and ref.strip() not in options:
            raise Refused(f"{mage.name} has {counted(len(options), 'note')}, so there is no note {quoted(ref)}.")
        return mage.notes[_chosen(options, ref, "note", "")]

    def all_notes(self) -> list[tuple[Mage | WorldEntry | None, Note]]:
        """Every note that this viewer may read, oldest first, with what it is kept on."""
        holders: list[Mage | WorldEntry] = [*self.visible.mages.values(), *self.visible.world.values()]
        kept = [(holder, note) for holder in holders for note in holder.notes.values()]
        return sorted([*kept, *((None, note) for note in self.visible.notes.values())], key=lambda pair: pair[1].uid)

    def any_note(self, ref: Ref) -> Note:
        """A typed reference is the note's number among all notes."""
        options = {str(number): note for number, (_, note) in enumerate(self.all_notes(), 1)}
        if isinstance(ref, str) and ref.strip() not in options:
            raise Refused(f"The campaign has {counted(len(options), 'note')}, so there is no note {quoted(ref)}.")
        uid = _chosen(options, ref, "note", "")
        return next(each for each in self.state.entities() if isinstance(each, Note) and each.uid == uid)

    # Telling what happened

    def marked_secret(self, *keys: str) -> bool:
        """Whether the GM's view marks this as a secret."""
        return not self.for_players and any(secrecy.is_secret(self.state, key) for key in keys)

    def moment(self, time: int) -> Moment:
        return Moment(dates.day_of(time), dates.time_of(time), dates.date_of(time, self.state.calendar))

    def line(self, event: AnyEvent | Headline) -> LineView | None:
        seen = event_seen(self.state, event, self.seat)
        shown = seen if self.for_players else event
        if shown is None or not (words := wording.words_for(shown)).text:
            return None
        is_secret = seen is None or wording.words_for(seen).text != words.text
        line = (words.kind, words.text, words.tone, shown.who, self.moment(shown.time), is_secret)
        match shown:
            case Rolled():
                return LineView(*line, dice=shown.dice, total=shown.total, row=shown.row)
            case RowHit():
                return LineView(*line, row=shown.row, name="" if shown.void else shown.name)
            case EffectStarted(stranger=""):
                return LineView(*line, onset=self._onset(shown))
            case EffectEnded(helpful=False, was_brief=False) | EntryEnded() | ReminderDue() | OldLine(kind="event"):
                return LineView(*line, is_story=True)
            case EffectEnded(helpful=True):
                return LineView(*line, is_mild=True)
            case Said(to_all=True) | SpellForgotten():
                return LineView(*line, is_story=True)
            case Answered(names_people=True):
                return LineView(*line, is_naming=True)
            case SpellLanded():
                return LineView(*line, is_landing=True)
            case Cue():
                return LineView(*line, name=shown.name, cue=shown.about)
            case StatChanged():
                return LineView(*line, change=ChangeView(shown.stat, shown.label, (shown.before, shown.after)))
        return LineView(*line)

    def _onset(self, event: EffectStarted) -> OnsetView:
        is_long = (event.seconds or 0) >= DAY and not event.until
        until = self.moment(event.time + (event.seconds or 0)) if is_long else None
        is_lasting = not (event.helpful or event.harmless or event.until) and (is_long or event.seconds is None)
        return OnsetView(wording.started_name(event), wording.length_of(event), until, is_lasting, tuple(event.cures))

    def lines(self, events: Iterable[AnyEvent]) -> tuple[LineView, ...]:
        return tuple(line for event in events if (line := self.line(event)))

    def report(self, entry: Entry, undone: bool = False, number: int = 0) -> Report | None:
        title = self.line(entry.title)
        if title is None:
            return None
        if self.for_players and self.takes_back_a_slip(entry, undone):
            text = "A step that was taken back" if undone else "A step was taken back"
            return Report(entry.kind, text, title.when, at=entry.at, undone=undone, number=number)
        lines = self.lines(entry.events)
        if not self.for_players and event_seen(self.state, entry.title) is None:
            lines = tuple(replace(line, secret=True) for line in lines)
        ends = (self._seen(event) for event in entry.events if isinstance(event, CastEnded))
        ended = next(filter(None, ends), None) or CastEnded(worked=entry.outcome == "success")
        return Report(
            kind=entry.kind,
            title=title.text,
            when=title.when,
            who=title.who,
            lines=lines,
            outcome=entry.outcome,
            at=entry.at,
            secret=title.secret,
            undone=undone,
            mage=entry.title.mage,
            number=number,
            subject=entry.title.subject,
            note=entry.title.note,
            worked=ended.worked,
            landed=tuple(ended.landed),
            extras=tuple(ended.extras),
            own_words=ended.words,
            seat=entry.seat if not entry.played or self._knows_of(entry.played.seat) else "",
            round=next((event.number for event in entry.events if isinstance(event, RoundBegan)), None),
        )

    def takes_back_a_slip(self, entry: Entry, undone: bool) -> bool:
        """Whether the entry is, undoes or retracts a step that the GM took back and may have meant to keep secret."""
        step = entry
        if entry.kind == "undo" or entry.retracts:
            step = self.save.journal.entry(entry.step or entry.retracts)
        elif not undone:
            return False
        return step.kind in _KINDS_THAT_CAN_BE_SECRET and not (step.played and step.played.for_players)

    def _knows_of(self, mage: int) -> bool:
        return not (self.for_players and secrecy.is_secret(self.state, str(mage)))

    def _seen(self, ended: CastEnded) -> CastEnded | None:
        return event_seen(self.state, ended) if self.for_players else ended
