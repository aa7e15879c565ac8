"""Reading a campaign, as the GM or as the players, and finding the things in it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TypeVar

from msgspec.structs import replace

from tracker.base.errors import Fix, Refused, quoted, suggestion
from tracker.base.text import counted, find_id, find_named, fold
from tracker.engine import secrecy
from tracker.engine.state import Campaign, Effect, Entity, Mage, Note, Reminder, Spell, WorldEntry
from tracker.engine.stats.blockers import find_spell
from tracker.views.rulesets import RulesetReader
from tracker.views.telling import Teller

Ref = int | str  # a thing's uid, or what a user typed for it
Found = TypeVar("Found", bound=Entity)


def refs(things: Iterable[tuple[str, Found]]) -> dict[str, Found]:
    """Each thing by what names it in a command: its id for the oldest of its kind, then `id:2`, `id:3`."""
    by_ref: dict[str, Found] = {}
    counts: Counter[str] = Counter()
    for name, thing in things:
        counts[fold(name)] += 1
        if counts[fold(name)] == 1:
            by_ref[name] = thing
        else:
            by_ref[f"{name}:{counts[fold(name)]}"] = thing
    return by_ref


def _chosen(options: Mapping[str, Found], ref: Ref, noun: str, missing: str = "") -> int:
    """The uid of the option that the reference means. `missing` begins the refusal of a name that is none."""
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


class CampaignReader(RulesetReader, Teller):
    """Finds things by uid or by name. What the viewer may not know of is not there; what is found is the true thing."""

    def _visible_around(self, mage: Mage) -> Campaign:
        """As `visible`, with only this mage and those who bear their spells. It spares a step veiling everyone else."""
        if not self.for_players:
            return self.state
        mages = {bearer.uid: bearer for bearer, _ in self.state.kept_by(mage.uid)} | {mage.uid: mage}
        part = replace(self.state, mages=mages, world={}, reminders={}, notes={}, waiting={})
        return secrecy.campaign_seen(part, self.seat)

    def find_mage(self, name: str) -> Mage | None:
        return find_named(name, self.mages())

    def mage(self, ref: Ref) -> Mage:
        if isinstance(ref, int):
            if ref not in self.state.mages or not self._knows_of(ref):
                raise Refused("That mage is no longer there, so nothing was done.")
            return self.state.mages[ref]
        mage = self.find_mage(ref)
        if mage:
            return mage
        nearest = suggestion(ref, (mage.name for mage in self.mages()))
        if nearest:
            raise Refused(f"There is no mage {quoted(ref)}.{nearest}")
        raise Refused(f"There is no mage {quoted(ref)}.", Fix.ADD_MAGE)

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
        rules = self.rules(mage.ruleset)
        if not rules.casts:
            raise Refused(f"{mage.name} plays by {rules.name}, which has no spells. Choose a mage who casts.")
        return mage

    def spell(self, mage: Mage, ref: Ref) -> Spell:
        self._require_open(mage)
        if isinstance(ref, int):
            return mage.spells[_chosen({spell.name: spell for spell in mage.spells.values()}, ref, "spell")]
        spell = find_spell(mage, ref)
        if spell is None:
            nearest = suggestion(ref, (spell.name for spell in mage.spells.values()))
            raise Refused(f"{mage.name} has no spell {quoted(ref)}.{nearest}")
        return spell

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
        return mage.notes[_chosen(options, ref, "note")]

    def all_notes(self) -> list[tuple[Mage | WorldEntry | None, Note]]:
        """Every note that this viewer may read, oldest first, with what it is kept on."""
        holders: list[Mage | WorldEntry] = [*self.visible.mages.values(), *self.visible.world.values()]
        notes: list[tuple[Mage | WorldEntry | None, Note]] = [(None, page) for page in self.visible.notes.values()]
        for holder in holders:
            notes += [(holder, note) for note in holder.notes.values()]
        return sorted(notes, key=lambda pair: pair[1].uid)

    def any_note(self, ref: Ref) -> Note:
        """A typed reference is the note's number among all notes."""
        options = {str(number): note for number, (_, note) in enumerate(self.all_notes(), 1)}
        if isinstance(ref, str) and ref.strip() not in options:
            raise Refused(f"The campaign has {counted(len(options), 'note')}, so there is no note {quoted(ref)}.")
        uid = _chosen(options, ref, "note")
        return next(each for each in self.state.entities() if isinstance(each, Note) and each.uid == uid)
