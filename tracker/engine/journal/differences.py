"""How two states of one campaign differ, as events that are veiled like any others."""

from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

from msgspec.structs import replace

from tracker.base.spans import roughly, span_words
from tracker.engine import secrecy
from tracker.engine.journal import wording
from tracker.engine.journal.events import AnyEvent, Differs
from tracker.engine.journal.recorder import Recorder
from tracker.engine.play.scopes import Scopes
from tracker.engine.play.stat_keeper import changes_between
from tracker.engine.state import Campaign, Effect, Entity, Mage, Note, WorldEntry
from tracker.engine.time import dates
from tracker.rules.schema import Rulebook

Thing = TypeVar("Thing", bound=Entity)


def differences(old: Campaign, new: Campaign, rulebook: Rulebook) -> list[AnyEvent]:
    return _Comparison(old, new, rulebook).events()


def _paired(old: Mapping[int, Thing], new: Mapping[int, Thing]) -> Iterator[tuple[Thing, Thing | None, Thing | None]]:
    """Each thing that is not the same in both: its latest form, its old one and its new one."""
    for uid, thing in sorted({**old, **new}.items()):
        if old.get(uid) != new.get(uid):
            yield thing, old.get(uid), new.get(uid)


def _fate(old: object, new: object) -> str:
    return "is gone" if new is None else "is there now" if old is None else "has changed"


class _Comparison:
    def __init__(self, old: Campaign, new: Campaign, rulebook: Rulebook) -> None:
        self.old, self.new = old, new
        self.old_scopes, self.new_scopes = Scopes(old, rulebook), Scopes(new, rulebook)
        self.journal = Recorder(replace(new, secrets=old.secrets | new.secrets))

    def events(self) -> list[AnyEvent]:
        self._campaign()
        for uid, mage in sorted((self.old.mages | self.new.mages).items()):
            old, new = self.old.mages.get(uid), self.new.mages.get(uid)
            if old and new:
                self._mage(old, new)
            else:
                self._say(f"{mage.name} is {'back in' if new else 'no longer in'} the campaign", mage)
        for entry, old_entry, new_entry in _paired(self.old.world, self.new.world):
            self._entry(entry, old_entry, new_entry)
        for reminder, *forms in _paired(self.old.reminders, self.new.reminders):
            self._say(f"The reminder {reminder.text} {_fate(*forms)}", about=reminder)
        self._notes(self.old.notes, self.new.notes, None)
        return self.journal.events

    def _say(self, text: str, mage: Mage | None = None, about: Entity | None = None, key: str = "") -> None:
        with self.journal.caused_by(about):
            self.journal.record(Differs(text=text, causes=[key] if key else []), mage)

    def _campaign(self) -> None:
        facts: dict[str, Callable[[Campaign], object]] = {
            "The time": lambda each: f"{dates.date_of(each.now, each.calendar)}, {dates.time_of(each.now)}",
            "The encounter": lambda each: f"round {each.round}" if each.round else "none",
            "Solo play": lambda each: "on" if each.solo else "off",
        }
        for name, fact in facts.items():
            if fact(self.old) != fact(self.new):
                self._say(f"{name}: {fact(self.old)} → {fact(self.new)}")
        if self.old.house_rules != self.new.house_rules:
            self._say("The house rules have changed")

    def _mage(self, old: Mage, new: Mage) -> None:
        facts = {"Name": (old.name, new.name), "Side": (old.side, new.side), "Ruleset": (old.ruleset, new.ruleset)}
        for name, (before, after) in facts.items():
            if before != after:
                self._say(f"{name}: {before} → {after}", new)
        if old.retired != new.retired:
            self._say("Retired" if new.retired else "No longer retired", new)
        self._secrecy(new.name, new.key, new)
        readings = self.old_scopes.readings(old), self.new_scopes.readings(new)
        clouds = sorted({*self.old_scopes.secrets_of(old), *self.new_scopes.secrets_of(new)})
        for change in changes_between(self.new_scopes.of(new), *readings):
            if change.seemed:
                change.clouded_by = clouds
            self.journal.record(change, new)
        for effect, old_effect, new_effect in _paired(old.effects, new.effects):
            self._effect(new, effect, old_effect, new_effect)
        for effect in new.effects.values():
            if effect.uid in old.effects:
                self._secrecy(wording.effect_name(effect), effect.key, new)
        uncast = [{uid: replace(spell, last_cast=0) for uid, spell in each.spells.items()} for each in (old, new)]
        for spell, *forms in _paired(*uncast):
            self._say(f"The spell {spell.name} {_fate(*forms)}", new, key=secrecy.sheet_key(new.uid))
        self._notes(old.notes, new.notes, new)

    def _secrecy(self, name: str, key: str, mage: Mage) -> None:
        is_secret = secrecy.is_secret(self.new, key)
        if secrecy.is_secret(self.old, key) != is_secret:
            self._say(f"{name} is {'hidden again' if is_secret else 'no longer hidden'}", mage, key=key)

    def _effect(self, mage: Mage, effect: Effect, old: Effect | None, new: Effect | None) -> None:
        name = wording.on_stranger(wording.name_of(effect.id, effect.rule), effect.stranger)
        if old is None or new is None:
            self._say(f"{name} {_fate(old, new)}", mage, effect)
        elif old.ends != new.ends:
            left = "no end" if new.ends is None else f"{span_words(roughly(new.ends - self.new.now))} left"
            self._say(f"{name} now has {left}", mage, effect, key=effect.size_key)

    def _entry(self, entry: WorldEntry, old: WorldEntry | None, new: WorldEntry | None) -> None:
        if old and new:
            self._notes(old.notes, new.notes, None, entry)
        if not (old and new) or replace(old, notes={}) != replace(new, notes={}):
            self._say(f"In the world: {wording.entry_name(entry)} {_fate(old, new)}", about=entry)

    def _notes(
        self, old: Mapping[int, Note], new: Mapping[int, Note], mage: Mage | None, about: Entity | None = None
    ) -> None:
        for note, *forms in _paired(old, new):
            self._say(f"A note {_fate(*forms)}: {note.text}", mage, about, key=note.key)
