"""The campaign as the players may know it. Every player view is made from this copy.

Each copy is built field by field, so a new field stays with the GM until it is listed here.
"""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from tracker.engine.secrecy.keys import is_closed, is_secret, is_secret_entry, sheet_key, worn
from tracker.engine.secrecy.names import SOMEONE, names_seen, renamed, secret_names
from tracker.engine.state import (
    Campaign,
    DelayedSpell,
    Effect,
    Guise,
    Guises,
    Mage,
    Note,
    Reminder,
    RunningSpell,
    Spell,
    Waiting,
    WorldEntry,
    own_key_ending,
)
from tracker.rules.schema import EffectRule


def campaign_seen(campaign: Campaign, seat: int = 0) -> Campaign:
    """A copy without the secrets. It shares parts with the original, so clone it before changing it."""
    if seat:
        own = {key: False for key in campaign.secrets if key.endswith(own_key_ending(seat))}
        campaign = replace(campaign, secrets=campaign.secrets | own)
    mages = [mage for mage in campaign.mages.values() if not is_secret(campaign, mage.key)]
    entries = [entry for entry in campaign.world.values() if not is_secret_entry(campaign, entry)]
    reminders = [reminder for reminder in campaign.reminders.values() if not is_secret(campaign, reminder.key)]
    open_sheets = {mage.uid for mage in mages if not is_closed(campaign, mage.uid)}
    seen = Campaign(
        now=campaign.now,
        encounter_ends=campaign.encounter_ends,
        mages={mage.uid: _mage_seen(campaign, mage) for mage in mages},
        world={entry.uid: _entry_seen(campaign, entry) for entry in entries},
        reminders={each.uid: Reminder(each.uid, each.text, each.due, each.every, each.cycle) for each in reminders},
        notes=_notes_seen(campaign, campaign.notes),
        waiting={uid: _waiting_seen(each, uid == seat) for uid, each in campaign.waiting.items() if uid in open_sheets},
        house_rules=campaign.house_rules,
        last_answers=campaign.last_answers,
        calendar=campaign.calendar,
        solo=campaign.solo,
        serial=campaign.serial,
        secrets={sheet_key(mage.uid): True for mage in mages if is_closed(campaign, mage.uid)},
    )
    for mage in campaign.mages.values():
        if mage.uid not in seen.mages:
            _keep_as_on_a_stranger(campaign, mage, seen)
    return seen


def _waiting_seen(waiting: Waiting, is_own: bool) -> Waiting:
    seen = Waiting(waiting.subject, waiting.action, needs=waiting.needs_seen)
    if is_own:
        seen.dice_seen, seen.reasons_seen = waiting.dice_seen, waiting.reasons_seen
    if waiting.for_player:
        seen.text, seen.for_player, seen.stage = waiting.text, True, waiting.stage
    if waiting.proposed:
        seen.text, seen.proposed = waiting.text, waiting.proposed
    return seen


def _keep_as_on_a_stranger(campaign: Campaign, hidden: Mage, seen: Campaign) -> None:
    """A caster knows of the spells that they keep running, even on someone whom the players do not know."""
    for effect in effects_seen(campaign, hidden):
        if effect.running and effect.running.caster in seen.mages:
            caster = seen.mages[effect.running.caster]
            effect.running.stranger, effect.stats = SOMEONE, {}
            effect.rule = replace(effect.rule, stats={})
            caster.effects = dict(sorted({**caster.effects, effect.uid: effect}.items()))


def effects_seen(campaign: Campaign, mage: Mage) -> list[Effect]:
    effects = [_effect_seen(campaign, each) for each in mage.effects.values() if not is_secret(campaign, each.key)]
    if is_closed(campaign, mage.uid):
        for effect in effects:
            # Its figures are worked out from the sheet, as is the rank of a spell, or half of the hit points.
            effect.values = {key: value for key, value in effect.values.items() if isinstance(value, str)}
            effect.text = text_without_size(effect.rule)
    return effects


def text_without_size(rule: EffectRule) -> str:
    """What can be said of an effect whose size is withheld. A text that is filled in could give it away."""
    return "" if "{" in rule.text else rule.text


def _mage_seen(campaign: Campaign, mage: Mage) -> Mage:
    seen = Mage(
        uid=mage.uid,
        name=mage.name,
        ruleset=mage.ruleset,
        effects={effect.uid: effect for effect in effects_seen(campaign, mage)},
        notes=_notes_seen(campaign, mage.notes),
        retired=mage.retired,
        side=mage.side,
    )
    if not is_closed(campaign, mage.uid):
        seen.stats, seen.maxima, seen.following = mage.stats, mage.maxima, mage.following
        seen.rested_since, seen.counters, seen.owed = mage.rested_since, mage.counters, mage.owed
        seen.spells = {uid: _spell_seen(spell) for uid, spell in mage.spells.items()}
    return seen


def _spell_seen(spell: Spell) -> Spell:
    return Spell(
        spell.uid, spell.name, spell.fields, spell.forgotten, spell.last_cast, spell.does, spell.source, spell.changed
    )


def _effect_seen(campaign: Campaign, effect: Effect) -> Effect:
    names = names_seen(campaign, effect.mentions)
    seen = Effect(effect.uid, effect.id, effect.rule, effect.started, spell=effect.spell, held=effect.held)
    if effect.obscured or is_secret(campaign, effect.size_key):
        seen.obscured = True
        seen.text = text_without_size(effect.rule)
    else:
        _copy_size(campaign, effect, seen)
        seen.text, seen.values = renamed(seen.text, names), renamed(seen.values, names)
    if effect.running:
        _copy_spell(campaign, effect, effect.running, seen)
    return seen


def _copy_size(campaign: Campaign, effect: Effect, seen: Effect) -> None:
    """Gives the players' copy the effect's figures and times, each in its guise."""
    guises = worn(campaign, effect.guises)
    seen.withheld = [*effect.withheld, *(part for part, guise in guises.items() if guise.value is None)]
    seen.untold = effect.untold
    seen.text = _part_seen(guises, "text", effect.text) or ""
    seen.values = _parts_seen(guises, "values", effect.values)
    seen.stats = _parts_seen(guises, "stats", effect.stats)
    seen.casting = _part_seen(guises, "casting", effect.casting) or 0
    seen.ends, seen.for_encounter, seen.until = _end_seen(campaign, guises, effect), effect.for_encounter, effect.until
    if seen.ends is None and effect.ends is not None and "length" not in seen.withheld:
        seen.withheld.append("length")
    if "ticks" not in guises:
        seen.ticks, seen.next_tick = effect.ticks, effect.next_tick
        seen.period, seen.aligned = effect.period, effect.aligned


def _copy_spell(campaign: Campaign, effect: Effect, running: RunningSpell, seen: Effect) -> None:
    stranger = renamed(running.stranger, names_seen(campaign, effect.mentions))
    seen.running = RunningSpell(locked=running.locked, stranger=stranger)
    seen.running.inflicts, seen.running.counts_once = running.inflicts, running.counts_once
    # A spell's rule holds its amounts as they were rolled.
    seen.rule = replace(effect.rule, stats={key: seen.stats.get(key, 0) for key in effect.rule.stats})
    if not is_secret(campaign, str(running.caster)):
        seen.running.caster = running.caster
    if seen.running.caster and not is_closed(campaign, running.caster):
        seen.running.upkeep, seen.running.sustained = running.upkeep, running.sustained
        seen.running.needs_a_bearer = running.needs_a_bearer
        seen.running.retry = _part_seen(worn(campaign, effect.guises), "retry", running.retry) or ""
        if running.again:
            seen.running.again = _delayed_seen(campaign, running.again)
        if not seen.obscured:
            seen.running.length = _part_seen(worn(campaign, effect.guises), "renewal", running.length) or 0
    else:
        seen.text, seen.rule = "", replace(seen.rule, text="")


def _part_seen(guises: Guises, part: str, true: Any) -> Any:
    return guises[part].value if part in guises else true


def _parts_seen(guises: Guises, group: str, true: Mapping[str, Any]) -> dict[str, Any]:
    """The values or the stats as they seem, without those that are withheld."""
    seen = {key: _part_seen(guises, f"{group}.{key}", value) for key, value in true.items()}
    return {key: value for key, value in seen.items() if value is not None}


def guise_of_values(thing: Effect | WorldEntry) -> Guises:
    """One guise for all of its values, as an event's field `values` needs it; or none."""
    keys = [key for part, guise in thing.guises.items() if part.startswith("values.") for key in guise.keys]
    if not keys:
        return {}
    return {"values": Guise(keys, _parts_seen(thing.guises, "values", thing.values))}


def _end_seen(campaign: Campaign, guises: Guises, thing: Effect | WorldEntry) -> int | None:
    """What outlasts the length that it seemed to have has no end that players know of."""
    if "length" not in guises:
        return thing.ends
    length: int | None = guises["length"].value
    if length is None or thing.started + length <= campaign.now:
        return None
    return thing.started + length


def _entry_seen(campaign: Campaign, entry: WorldEntry) -> WorldEntry:
    names, guises = names_seen(campaign, entry.mentions), worn(campaign, entry.guises)
    seen = WorldEntry(
        uid=entry.uid,
        id=entry.id_seen or entry.id,
        name=entry.name,
        started=entry.started,
        text=renamed(_part_seen(guises, "text", entry.text) or "", names),
        ends=_end_seen(campaign, guises, entry),
        values=renamed(_parts_seen(guises, "values", entry.values), names),
        announce=entry.announce,
        warning=entry.warning,
        open_in_solo=entry.open_in_solo,
        notes=_notes_seen(campaign, entry.notes),
        resolved=entry.resolved,
    )
    if not is_secret(campaign, str(entry.by)):
        seen.by = entry.by
        seen.origin = renamed(entry.origin, secret_names(campaign, [entry.by]))
        if entry.spell and not is_closed(campaign, entry.by):
            seen.spell = _delayed_seen(campaign, entry.spell)
    return seen


def _delayed_seen(campaign: Campaign, spell: DelayedSpell) -> DelayedSpell:
    """Without the caster's stats, which a secret may have changed, or any value that one has."""
    targets = []
    for name, uid in spell.targets:
        if is_secret(campaign, str(uid)):
            targets.append((SOMEONE, 0))
        else:
            targets.append((renamed(name, secret_names(campaign, [uid])), uid))
    values = {key: value for key, value in spell.values.items() if key not in worn(campaign, spell.guises)}
    return DelayedSpell(
        spell.name, spell.does, spell.ruleset, targets, values, scale=spell.scale, reversed=spell.reversed
    )


def _notes_seen(campaign: Campaign, notes: dict[int, Note]) -> dict[int, Note]:
    seen = [note for note in notes.values() if not is_secret(campaign, note.key)]
    return {note.uid: Note(note.uid, note.text, note.written, by=note.by) for note in seen}
