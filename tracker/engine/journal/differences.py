"""How two states of one campaign differ, as events that are veiled like any others."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from tracker.base.grammar import agreeing, is_a_state
from tracker.base.text import opening
from tracker.engine import secrecy
from tracker.engine.journal import wording
from tracker.engine.journal.events import AnyEvent, Differs
from tracker.engine.journal.recorder import Recorder
from tracker.engine.play.scopes import Scopes
from tracker.engine.play.stat_keeper import changes_between
from tracker.engine.state import Campaign, Effect, Entity, Mage, Note, WorldEntry
from tracker.engine.stats import fields, health, untold
from tracker.engine.time import dates
from tracker.rules.schema import Rulebook

Key = TypeVar("Key")
Thing = TypeVar("Thing", bound=Entity)


def differences(old: Campaign, new: Campaign, rulebook: Rulebook) -> list[AnyEvent]:
    return _Comparison(old, new, rulebook).events()


def _paired(old: Mapping[Key, Thing], new: Mapping[Key, Thing]) -> Iterator[tuple[Thing, Thing | None, Thing | None]]:
    """Each thing that is not the same in both: its latest form, its old one and its new one."""
    for key, thing in sorted({**old, **new}.items(), key=lambda pair: pair[1].uid):
        if old.get(key) != new.get(key):
            yield thing, old.get(key), new.get(key)


def _by_identity(campaign: Campaign, mage: Mage) -> dict[int | str, Effect]:
    """An open effect that is single is the same one, whichever step has brought it."""
    found: dict[int | str, Effect] = {}
    for uid, effect in mage.effects.items():
        is_the_one = effect.rule.single and effect.id not in found and not secrecy.is_secret(campaign, effect.key)
        found[effect.id if is_the_one else uid] = effect
    return found


def _fate(old: object, new: object) -> str:
    if new is None:
        return "is gone"
    if old is None:
        return "is there now"
    return "has changed"


def _fate_of(name: str, old: object, new: object) -> str:
    fate = _fate(old, new)
    return agreeing(name, fate, fate.replace("is ", "are ").replace("has ", "have "))


def _campaign_facts(campaign: Campaign) -> dict[str, str]:
    return {
        "The time": f"{dates.date_of(campaign.now, campaign.calendar)}, {dates.time_of(campaign.now)}",
        "The encounter": f"round {campaign.round}" if campaign.round else "none",
        "Solo play": "on" if campaign.solo else "off",
        "A wizard's campaign": "on" if campaign.wizard else "off",
    }


def _mage_facts(mage: Mage) -> dict[str, str]:
    return {"Name": mage.name, "Side": mage.side, "Ruleset": mage.ruleset}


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
            elif new:
                self._say(f"{mage.name} is back in the campaign", mage)
            else:
                self._say(f"{mage.name} is no longer in the campaign", mage)
        for entry, old_entry, new_entry in _paired(self.old.world, self.new.world):
            self._entry(entry, old_entry, new_entry)
        for reminder, *forms in _paired(self.old.reminders, self.new.reminders):
            self._say(f"The reminder {reminder.text} {_fate(*forms)}", about=reminder)
        self._notes(self.old.notes, self.new.notes, None)
        return self.journal.events

    def _say(self, text: str, mage: Mage | None = None, about: Entity | None = None, keys: Sequence[str] = ()) -> None:
        """`keys` are those of further secrets that hide the line."""
        with self.journal.caused_by(about):
            self.journal.record(Differs(text=text, causes=list(keys)), mage)

    def _campaign(self) -> None:
        self._facts(_campaign_facts(self.old), _campaign_facts(self.new))
        if self.old.house_rules != self.new.house_rules:
            self._say("The house rules have changed")

    def _facts(self, old: dict[str, str], new: dict[str, str], mage: Mage | None = None) -> None:
        for name in old:
            if old[name] != new[name]:
                self._say(f"{name}: {old[name]} → {new[name]}", mage)

    def _mage(self, old: Mage, new: Mage) -> None:
        self._facts(_mage_facts(old), _mage_facts(new), new)
        if old.retired != new.retired:
            self._say("Retired" if new.retired else "No longer retired", new)
        self._secrecy(new.name, new.key, new)
        readings = self.old_scopes.readings(old), self.new_scopes.readings(new)
        clouds = sorted({*self.old_scopes.secrets_of(old), *self.new_scopes.secrets_of(new)})
        for change in changes_between(self.new_scopes.of(new), *readings):
            if change.seemed:
                change.clouded_by = clouds
            self.journal.record(change, new)
        for key, rule in self.new_scopes.of(new).sheet.rules.items():
            if (key in old.unentered) != (key in new.unentered):
                fate = _fate(old.unentered.get(key), new.unentered.get(key))
                self._say(f"A change to {fields.label(key, rule)} that you were not told {fate}", new)
        is_down = health.seems_down(self.new_scopes.of(new))
        if health.seems_down(self.old_scopes.of(old)) != is_down:
            self._say("Now down" if is_down else "No longer down", new)
        changed = list(_paired(_by_identity(self.old, old), _by_identity(self.new, new)))
        told_by_a_spell = {key for spell, _, _ in changed if spell.running for key in spell.running.inflicts}
        for effect, old_effect, new_effect in changed:
            if not (effect.held and effect.id in told_by_a_spell):
                self._effect(new, effect, old_effect, new_effect)
        for effect in new.effects.values():
            if effect.uid in old.effects:
                self._secrecy(wording.effect_name(effect), effect.key, new)
        uncast = [{uid: replace(spell, last_cast=0) for uid, spell in each.spells.items()} for each in (old, new)]
        for spell, *forms in _paired(*uncast):
            self._say(f"The spell {spell.name} {_fate(*forms)}", new, keys=[secrecy.sheet_key(new.uid)])
        self._notes(old.notes, new.notes, new)

    def _secrecy(self, name: str, key: str, mage: Mage) -> None:
        is_secret = secrecy.is_secret(self.new, key)
        if secrecy.is_secret(self.old, key) != is_secret:
            if is_secret:
                self._say(f"{name} is hidden again", mage, keys=[key])
            else:
                self._say(f"{name} is no longer hidden", mage, keys=[key])

    def _effect(self, mage: Mage, effect: Effect, old: Effect | None, new: Effect | None) -> None:
        name = wording.on_stranger(wording.name_of(effect.id, effect.rule), effect.stranger)
        gained, lost = "Now has", "No longer has"
        if effect.rule.condition or is_a_state(name):
            gained, lost = "Now", "No longer"
        elif effect.running:
            gained, lost = "Now under", "No longer under"
        if effect.stranger and (old is None or new is None):
            self._say(_fate_of(name, old, new), mage, effect)
        elif old is None:
            self._say(f"{gained} {name}", mage, effect)
        elif new is None:
            self._say(f"{lost} {name}", mage, effect)
        elif (old.ends, untold.ending(old, self.new.now)) != (new.ends, untold.ending(new, self.new.now)):
            left = wording.time_left(new, self.new.now) or "no end"
            self._say(f"{agreeing(name, 'now has', 'now have')} {left}", mage, effect, keys=[effect.size_key])

    def _entry(self, entry: WorldEntry, old: WorldEntry | None, new: WorldEntry | None) -> None:
        if old and new:
            self._notes(old.notes, new.notes, None, entry)
        if not (old and new) or replace(old, notes={}) != replace(new, notes={}):
            self._say(f"In the world: {_fate_of(wording.entry_name(entry), old, new)}", about=entry)

    def _notes(
        self, old: Mapping[int, Note], new: Mapping[int, Note], mage: Mage | None, about: Entity | None = None
    ) -> None:
        for note, *forms in _paired(old, new):
            self._say(f"A note {_fate(*forms)}: {opening(note.text)}", mage, about, keys=[note.key])
