"""Writing a mage's sheet."""

from typing import Literal

import msgspec
import tomli_w

from tracker.actions.campaigns.session import Session
from tracker.actions.rulesets import carried_rules
from tracker.base.spans import span_short
from tracker.engine.expressions.scope import Scope
from tracker.engine.secrecy import keys_behind
from tracker.engine.state import Effect, Mage, RunningSpell, Spell, Values
from tracker.engine.stats import misfits
from tracker.engine.stats.ready_spells import corrected
from tracker.formats.sheet import (
    FORMAT,
    Sheet,
    SheetEffect,
    SheetLingering,
    SheetNote,
    SheetRunning,
    SheetSpell,
    checksum_of,
)
from tracker.rules.schema import EffectRule, Ruleset
from tracker.views.guard import offered
from tracker.views.reader import CampaignReader, Ref, refs


@offered
def export(session: Session, ref: Ref) -> str:
    """A solo player's sheet keeps its secrets unless the players' view was asked for, so that moving cures nothing."""
    uid = session.reader().sheet_of(ref).uid
    reader = CampaignReader(session.name, session.folder.read(), session.home.library, bool(session.player_view))
    mage = reader.visible_mage(uid)
    scope = reader.scope(mage)
    rules = scope.rules
    order = sorted({0, *(spell.last_cast for spell in mage.spells.values())})
    effects = refs((effect.id, effect) for effect in mage.effects.values())
    sheet = Sheet(
        format=FORMAT,
        name=mage.name,
        ruleset=mage.ruleset,
        hidden=reader.marked_secret(mage.key),
        side=mage.side,
        following=tuple(key for key in mage.following if key in rules.stats and rules.stats[key].pool),
        stats=_stats(scope),
        counters={label: int(mage.stats[key]) for key, label in mage.counters.items() if key not in rules.stats},
        rested={key: span_short(reader.visible.now - since) for key, since in mage.rested_since.items()},
        owed=mage.owed,
        unentered={key: mark for key, mark in mage.unentered.items() if key in rules.stats},
        unsure=dict(mage.unsure),
        spells={spell.name: _spell(spell, rules, order.index(spell.last_cast)) for spell in mage.spells.values()},
        effects={key: _effect(reader, mage, effect, rules.effects.get(effect.id)) for key, effect in effects.items()},
        notes=tuple(SheetNote(note.text, reader.marked_secret(note.key)) for note in mage.notes.values()),
    )
    data = msgspec.to_builtins(sheet)
    if not carried_rules.plays_bundled(reader, mage.ruleset):
        data["rules"] = msgspec.to_builtins(carried_rules.as_exported(reader, mage.ruleset))
    return f"# A mage for Miscast, which can be imported into any campaign.\n{tomli_w.dumps(data)}"


def _spell(learnt: Spell, rules: Ruleset, cast_order: int) -> SheetSpell:
    spell = corrected(learnt, rules)
    fields = misfits.fitting(rules.spell, spell.fields)
    checksum = checksum_of(fields, spell.does) if spell.source else ""
    return SheetSpell(fields, spell.forgotten, cast_order, spell.does, spell.source, tuple(spell.changed), checksum)


def _stats(scope: Scope) -> Values:
    sheet = scope.sheet
    stats = misfits.fitting(scope.rules.stats, scope.mage.stats)
    for key, rule in scope.rules.stats.items():
        if rule.pool:
            current = sheet.reading(key).value
            if sheet.reading(key).range:
                current = sheet.value(key)
            elif current is None:
                current = sheet.base(key)
            stats[key] = f"{current}/{sheet.base(key)}"
    return {key: stats[key] for key in scope.rules.stats if key in stats}


def _span(seconds: int | None) -> str:
    return "" if seconds is None else span_short(seconds)


def _effect(reader: CampaignReader, mage: Mage, effect: Effect, usual: EffectRule | None) -> SheetEffect:
    """`usual` is the ruleset's rule for such an effect, which the sheet need not carry."""
    return SheetEffect(
        left=_span(reader.seconds_until(effect.ends)),
        age=span_short(reader.visible.now - effect.started),
        for_encounter=effect.for_encounter,
        until=effect.until,
        ticks=effect.ticks,
        next_tick=_span(reader.seconds_until(effect.next_tick)),
        every=_span(effect.period or None),
        aligned=effect.aligned,
        spell=effect.spell,
        secret=_secrecy(reader, effect),
        values=effect.values,
        cast_fields=effect.cast_fields,
        untold={part: msgspec.json.encode(amount).decode() for part, amount in effect.untold.items()},
        rule=None if effect.rule == usual else effect.rule,
        running=_running(reader, mage, effect.running) if effect.running else None,
        held=effect.held,
    )


def _running(reader: CampaignReader, mage: Mage, running: RunningSpell) -> SheetRunning:
    caster = reader.visible.mages.get(running.caster)
    again = running.again
    return SheetRunning(
        caster=caster.name if caster and caster is not mage else "",
        own=caster is mage,
        length=_span(running.length or None),
        upkeep=running.upkeep,
        locked=running.locked,
        stranger=running.stranger,
        sustained=running.sustained,
        inflicts=tuple(running.inflicts),
        retry=running.retry,
        again=SheetLingering(again.does, again.values, again.stats, again.scale, again.reversed) if again else None,
        needs_a_bearer=running.needs_a_bearer,
        counts_once=running.counts_once,
    )


def _secrecy(reader: CampaignReader, effect: Effect) -> Literal["whole", "size", "both", "withheld"] | None:
    if effect.obscured or effect.withheld:
        return "withheld"
    # A sheet cannot carry the secrets that an effect was worked out from, so all of its size is kept secret.
    has_secret_size = reader.marked_secret(effect.size_key, *keys_behind(reader.state, effect.guises))
    is_secret = reader.marked_secret(effect.key)
    if has_secret_size and is_secret:
        return "both"
    if has_secret_size:
        return "size"
    if is_secret:
        return "whole"
    return None
