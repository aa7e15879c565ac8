"""The campaign as the players may know it. Every player view is made from this copy.

Each copy is built field by field, so a new field stays with the GM until it is listed here.
"""

import re
from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from tracker.engine.journal.events import GM_ONLY
from tracker.engine.state import (
    Campaign,
    DelayedSpell,
    Effect,
    Mage,
    Mentions,
    Note,
    Reminder,
    RunningSpell,
    Spell,
    Waiting,
    WorldEntry,
    own_key_ending,
)
from tracker.rules.schema import EffectRule

SOMEONE = "someone"


def is_secret(campaign: Campaign, key: str, if_unlisted: bool = False) -> bool:
    """Whether this is a secret now. `if_unlisted` holds for a key that undo has since taken out."""
    if key == GM_ONLY:
        return True
    return campaign.secrets.get(key, if_unlisted) and not (campaign.solo and key.endswith(".solo"))


def sheet_key(mage: int) -> str:
    """The key that closes this mage's stats, spells and rolls to the players. A solo player runs the foes too."""
    return f"{mage}.sheet.solo"


def is_closed(campaign: Campaign, mage: int) -> bool:
    return is_secret(campaign, sheet_key(mage))


def entry_keys(campaign: Campaign, entry: WorldEntry) -> list[str]:
    """The keys that can hide a world entry. What a hidden mage leaves is hidden with them, unless it is revealed."""
    is_revealed = campaign.secrets.get(entry.key) is False
    return [entry.key] if is_revealed or not entry.by else [entry.key, str(entry.by)]


def is_secret_entry(campaign: Campaign, entry: WorldEntry) -> bool:
    return any(is_secret(campaign, key) for key in entry_keys(campaign, entry))


def effect_secrets(campaign: Campaign, effect: Effect) -> list[str]:
    """The keys of all that is secret about the effect: that it is there, and its size."""
    return [key for key in (effect.key, effect.size_key) if is_secret(campaign, key)]


def masked(value: Any, names: Collection[str]) -> Any:
    """A text, or a list or mapping of texts, with "someone" in place of each of the names."""
    if not names:
        return value
    if isinstance(value, str):
        longest_first = sorted(names, key=len, reverse=True)
        return re.sub(rf"(?i)(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)", SOMEONE, value)
    if isinstance(value, list):
        return [masked(item, names) for item in value]
    if isinstance(value, dict):
        return {key: masked(item, names) for key, item in value.items()}
    return value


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
        waiting={uid: _waiting_seen(each) for uid, each in campaign.waiting.items() if uid in open_sheets},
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


def _waiting_seen(waiting: Waiting) -> Waiting:
    seen = Waiting(waiting.subject, waiting.action, needs=waiting.needs_seen, dice_seen=waiting.dice_seen)
    if waiting.for_player:
        seen.text, seen.for_player, seen.stage = waiting.text, True, waiting.stage
    return seen


def _keep_as_on_a_stranger(campaign: Campaign, hidden: Mage, seen: Campaign) -> None:
    """A caster knows of the spells that they keep running, even on someone whom the players do not know."""
    for effect in effects_seen(campaign, hidden):
        if effect.running and (caster := seen.mages.get(effect.running.caster)):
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
    return Spell(spell.uid, spell.name, spell.fields, spell.forgotten, spell.last_cast, spell.does)


def _effect_seen(campaign: Campaign, effect: Effect) -> Effect:
    hidden = _hidden_among(campaign, effect.mentions)
    seen = Effect(effect.uid, effect.id, effect.rule, effect.started, spell=effect.spell)
    if effect.obscured or is_secret(campaign, effect.size_key):
        seen.obscured = True
        seen.text = text_without_size(effect.rule)
        return seen
    seen.text, seen.values = masked(effect.text, hidden), masked(effect.values, hidden)
    seen.ends, seen.for_encounter, seen.until = effect.ends, effect.for_encounter, effect.until
    seen.stats, seen.casting = effect.stats, effect.casting
    seen.ticks, seen.next_tick = effect.ticks, effect.next_tick
    seen.period, seen.aligned = effect.period, effect.aligned
    if running := effect.running:
        seen.running = RunningSpell(locked=running.locked, stranger=masked(running.stranger, hidden))
        seen.running.caster = 0 if is_secret(campaign, str(running.caster)) else running.caster
        if seen.running.caster and not is_closed(campaign, running.caster):
            seen.running.length, seen.running.upkeep = running.length, running.upkeep
            seen.running.sustained = running.sustained
        else:
            seen.text, seen.rule = "", replace(effect.rule, text="")
    return seen


def _entry_seen(campaign: Campaign, entry: WorldEntry) -> WorldEntry:
    hidden = _hidden_among(campaign, entry.mentions)
    maker_is_hidden = is_secret(campaign, str(entry.by))
    return WorldEntry(
        uid=entry.uid,
        id=entry.id,
        name=entry.name,
        started=entry.started,
        text=masked(entry.text, hidden),
        ends=entry.ends,
        values=masked(entry.values, hidden),
        announce=entry.announce,
        warning=entry.warning,
        by=0 if maker_is_hidden else entry.by,
        origin="" if maker_is_hidden else entry.origin,
        open_in_solo=entry.open_in_solo,
        notes=_notes_seen(campaign, entry.notes),
        resolved=entry.resolved,
        spell=None if maker_is_hidden or is_closed(campaign, entry.by) else _delayed_seen(campaign, entry.spell),
    )


def _delayed_seen(campaign: Campaign, spell: DelayedSpell | None) -> DelayedSpell | None:
    """Without the caster's stats, which a secret may have changed."""
    if spell is None:
        return None
    targets = [(SOMEONE, 0) if is_secret(campaign, str(uid)) else (name, uid) for name, uid in spell.targets]
    return DelayedSpell(spell.name, spell.does, spell.ruleset, targets, spell.values)


def _hidden_among(campaign: Campaign, mentions: Mentions) -> list[str]:
    return [name for name, uid in mentions.items() if is_secret(campaign, str(uid))]


def _notes_seen(campaign: Campaign, notes: dict[int, Note]) -> dict[int, Note]:
    seen = [note for note in notes.values() if not is_secret(campaign, note.key)]
    return {note.uid: Note(note.uid, note.text, note.written, by=note.by) for note in seen}
