"""The things that actions name, and the parameters that many actions share."""

from typing import Annotated

from tracker.actions.parameters import Known, Parameter, Target, secret_flag, with_secrets
from tracker.base.text import find_id, opening
from tracker.engine.journal import wording
from tracker.engine.state import Effect, Spell
from tracker.engine.stats import ready_spells
from tracker.engine.stats.blockers import find_spell
from tracker.engine.time import repeats
from tracker.rules.lengths import for_the_encounter
from tracker.views.reader import CampaignReader, Ref, refs
from tracker.views.records import Choice


def _mages(reader: CampaignReader, known: Known) -> list[Choice]:
    return [Choice(mage.uid, mage.name, reader.rules(mage.ruleset).name) for mage in reader.visible.roster()]


def _retired_mages(reader: CampaignReader, known: Known) -> list[Choice]:
    return [Choice(mage.uid, mage.name, reader.rules(mage.ruleset).name) for mage in reader.mages() if mage.retired]


def _spells(reader: CampaignReader, known: Known) -> list[Choice]:
    mage = reader.visible_mage(reader.caster(known["mage"]).uid)
    return [Choice(spell.uid, spell.name) for spell in mage.spells.values()]


def spell_if_learnt(reader: CampaignReader, known: Known, ref: Ref) -> Spell | None:
    mage = reader.caster(known["mage"])
    if isinstance(ref, int):
        return reader.spell(mage, ref)
    as_listed = ready_spells.find(reader.rules(mage.ruleset), ref)
    return find_spell(mage, ref) or find_spell(mage, as_listed or ref)


def spell_to_cast(reader: CampaignReader, known: Known) -> Spell | None:
    """The spell of a cast as it now is: the mage's own, or else the listed one, unless the cast gives it a field."""
    rules = reader.rules(reader.caster(known["mage"]).ruleset)
    own = spell_if_learnt(reader, known, known["spell"])
    if own:
        return ready_spells.corrected(own, rules)
    name = ready_spells.find(rules, known["spell"])
    if name is None or reader.seat or any(find_id(word, rules.spell) for word in known["fields"]):
        return None
    return ready_spells.as_listed(rules, name)


def _effect_choice(reader: CampaignReader, effect: Effect) -> Choice:
    name = wording.on_stranger(wording.effect_name(effect), effect.stranger)
    left = wording.time_left(effect, reader.visible.now)
    if effect.for_encounter:
        left = for_the_encounter(effect.rule.recovers)
    return Choice(effect.uid, name, left, reader.marked_secret(effect.key))


def _effects(reader: CampaignReader, known: Known) -> list[Choice]:
    return [_effect_choice(reader, effect) for effect in reader.visible_mage(known["mage"]).own_effects()]


def _kept(reader: CampaignReader, known: Known) -> list[Choice]:
    """Each spell that the mage keeps running on others, by its name."""
    caster = reader.mage(known["mage"])
    bearers: dict[str, list[str]] = {}
    for bearer, effect in reader.visible.kept_by(caster.uid):
        bearers.setdefault(effect.rule.name, []).append(effect.stranger or bearer.name)
    return [Choice(name, name, f"kept up on {', '.join(on)}") for name, on in bearers.items() if on != [caster.name]]


def _effects_and_kept(reader: CampaignReader, known: Known) -> list[Choice]:
    return [*_effects(reader, known), *_kept(reader, known)]


def _renewable(reader: CampaignReader, known: Known) -> list[Choice]:
    spells = [effect for effect in reader.visible_mage(known["mage"]).own_effects() if effect.running]
    return [*(_effect_choice(reader, effect) for effect in spells), *_kept(reader, known)]


def _effect_unless_kept(reader: CampaignReader, known: Known, ref: Ref) -> Effect | None:
    """None for the name of a spell that the mage keeps running, which stands for it on all its bearers."""
    mage = reader.mage(known["mage"])
    if isinstance(ref, str) and reader.kept(mage, ref):
        ids = [effect.id for effect in reader.visible_mage(mage.uid).effects.values() if not effect.running]
        if not find_id(ref, ids):
            return None
    return reader.effect(mage, ref)


def _spell_to_renew(reader: CampaignReader, known: Known, ref: Ref) -> Effect | None:
    """The spell that runs on the mage; or None for one that they only keep running on others."""
    mage = reader.mage(known["mage"])
    if isinstance(ref, str):
        borne = [effect for effect in reader.visible_mage(mage.uid).own_effects() if effect.running]
        named = refs((effect.rule.name, effect) for effect in borne)
        key = find_id(ref, named)
        if key:
            return reader.effect(mage, named[key].uid)
        if reader.kept(mage, ref):
            return None
    return reader.effect(mage, ref)


def _notes(reader: CampaignReader, known: Known) -> list[Choice]:
    return [Choice(note.uid, opening(note.text)) for note in reader.visible_mage(known["mage"]).notes.values()]


def _all_notes(reader: CampaignReader, known: Known) -> list[Choice]:
    return [
        Choice(note.uid, opening(note.text), holder.name if holder else "", reader.marked_secret(note.key))
        for holder, note in reversed(reader.all_notes())
    ]


def _entries(reader: CampaignReader, known: Known) -> list[Choice]:
    entries = [entry for entry in reader.visible.world.values() if not entry.resolved]
    return [
        Choice(entry.uid, wording.entry_name(entry), entry.origin, reader.marked_secret(entry.key)) for entry in entries
    ]


def _reminders(reader: CampaignReader, known: Known) -> list[Choice]:
    choices = []
    for reminder in reader.visible.reminders.values():
        when = str(reader.moment(reminder.due))
        if reminder.every:
            when += f", every {repeats.in_words(reminder)}"
        choices.append(Choice(reminder.uid, reminder.text, when, reader.marked_secret(reminder.key)))
    return choices


MAGE = Target("mage", lambda reader, known, ref: reader.mage(ref), _mages)
RETIRED_MAGE = Target("retired mage", MAGE.find, _retired_mages)
SPELL = Target("spell", lambda reader, known, ref: reader.spell(reader.mage(known["mage"]), ref), _spells)
ANY_SPELL = Target("spell", spell_if_learnt, _spells, may_be_new=True)
EFFECT = Target("effect", lambda reader, known, ref: reader.effect(reader.mage(known["mage"]), ref), _effects)
EFFECT_OR_KEPT = Target("effect", _effect_unless_kept, _effects_and_kept)
RUNNING_SPELL = Target("running spell", _spell_to_renew, _renewable)
NOTE = Target("note", lambda reader, known, ref: reader.note(reader.mage(known["mage"]), ref), _notes)
ANY_NOTE = Target("note", lambda reader, known, ref: reader.any_note(ref), _all_notes)
ENTRY = Target("world entry", lambda reader, known, ref: reader.entry(ref), _entries)
REMINDER = Target("reminder", lambda reader, known, ref: reader.reminder(ref), _reminders)

MageRef = Annotated[Ref, Parameter("Mage", metavar="NAME", target=MAGE)]
SpellRef = Annotated[Ref, Parameter("Spell", target=SPELL)]
EffectRef = Annotated[Ref, Parameter("Effect", target=EFFECT)]
OptionalEffectRef = Annotated[Ref | None, Parameter("Effect", target=EFFECT)]
EntryRef = Annotated[Ref, Parameter("World entry", target=ENTRY)]
Secret = Annotated[bool, secret_flag(shown=with_secrets)]
Description = Annotated[str, Parameter("Text", "A line about it.", option="text")]
