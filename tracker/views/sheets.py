"""Making the view of a mage."""

from collections import defaultdict

from msgspec.structs import replace

from tracker.base.errors import Refused
from tracker.base.grammar import amount_of
from tracker.base.text import fold, label_of
from tracker.dice.unknown import NotTold, Unknown
from tracker.engine import secrecy
from tracker.engine.expressions import loosely, templates
from tracker.engine.expressions.budget import Budget
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal import wording
from tracker.engine.state import NOBODY, Effect, Mage, Note, Spell, Values
from tracker.engine.stats import blockers, fields, misfits, spell_details, untold, worked_out
from tracker.engine.stats.ready_spells import corrected
from tracker.engine.stats.shown import is_idle
from tracker.engine.time import dates
from tracker.rules.schema import EffectRule, Ruleset
from tracker.views.health import health_view
from tracker.views.reader import CampaignReader, refs
from tracker.views.records import EffectView, HealthView, KeptView, MageView, NoteView, SpellView, StatView
from tracker.views.running_spells import holder_of, is_hostile


def kept_views(reader: CampaignReader) -> defaultdict[int, list[KeptView]]:
    """The running spells of each caster, oldest first, by the caster's uid."""
    kept = defaultdict(list)
    for mage in reader.visible.roster():
        for effect in mage.effects.values():
            if effect.running:
                bearer = effect.stranger or mage.name
                left = reader.seconds_until(effect.ends)
                view = KeptView(
                    effect.uid,
                    effect.rule.name,
                    bearer,
                    left,
                    on_nobody=effect.stranger == NOBODY,
                    lingers=bool(effect.running.again),
                    has_upkeep=effect.running.upkeep is not None,
                    sustained=effect.running.sustained,
                    secret=reader.marked_secret(effect.key),
                )
                kept[effect.running.caster].append(view)
    for views in kept.values():
        views.sort(key=lambda view: view.effect)
    return kept


def mage_view(reader: CampaignReader, mage: Mage, kept: list[KeptView]) -> MageView:
    scope = reader.scope(mage).unchanging()
    stats: tuple[StatView, ...] = ()
    health = HealthView()
    try:
        if reader.is_closed(mage):
            barred = blockers.barring_effect(mage)
        else:
            stats = tuple(stat_view(scope, key) for key in scope.sheet.rules)
            barred = blockers.mage_blocker(scope)
        health = health_view(reader, scope, stats)
    except Refused as refusal:
        # A ruleset whose arithmetic fails for this mage must not take the roster down.
        stats = tuple(StatView(key, label_of(key), value, value) for key, value in mage.stats.items())
        barred = str(refusal)
    latest = max(mage.spells.values(), key=lambda spell: spell.last_cast, default=None)
    effects = refs((effect.id, effect) for effect in mage.own_effects())
    spells = [spell_view(scope, spell) for spell in mage.spells.values()]
    return MageView(
        uid=mage.uid,
        name=mage.name,
        ruleset=mage.ruleset,
        ruleset_name=scope.rules.name,
        barred=barred,
        stats=stats,
        effects=tuple(_effect_view(reader, scope, ref, effect) for ref, effect in effects.items()),
        spells=tuple(sorted(spells, key=lambda spell: place_in_the_book(scope.rules, spell))),
        last_spell=latest.name if latest and latest.last_cast else "",
        notes=tuple(note_view(reader, note) for note in mage.notes.values()),
        hidden=reader.marked_secret(mage.key),
        retired=mage.retired,
        side=mage.side,
        keeping=tuple(kept),
        casts=scope.rules.casts,
        reroll=scope.rules.casting.reroll,
        always_rolls=scope.rules.casting.always_rolls,
        has_rows=any(table.miscast for table in scope.rules.tables.values()),
        closed=reader.is_closed(mage),
        health=health,
        in_a_fight=reader.visible.round is not None,
    )


def stat_view(scope: Scope, key: str) -> StatView:
    rule = scope.sheet.rules[key]
    reading = scope.sheet.reading(key)
    mark = scope.mage.unentered.get(key)
    return StatView(
        key=key,
        label=fields.label(key, rule),
        value=reading.value,
        base=_base(scope, key),
        maximum=reading.maximum,
        pool=rule.pool,
        harm=rule.harm,
        featured=rule.featured,
        defence=rule.defence,
        healed=key in scope.rules.healed_stats,
        spent=key in scope.rules.casting.needs,
        counter=key in scope.mage.counters,
        group=rule.group,
        bookkeeping=rule.bookkeeping,
        idle=is_idle(scope, key),
        awaits_a_rest=scope.campaign.encounter_ends is not None and key in scope.rules.spent_on_a_rest,
        range=reading.range,
        maximum_range=reading.maximum_range,
        unentered=mark.dice if mark else None,
    )


def _base(scope: Scope, key: str) -> int | str:
    """One that follows a stat which the player was not told is a range, in words."""
    base = scope.sheet.loose_base(key)
    return str(base) if isinstance(base, Unknown) else base


def _effect_view(reader: CampaignReader, scope: Scope, ref: str, effect: Effect) -> EffectView:
    rule = effect.rule
    ranges = untold.value_ranges(effect, reader.visible.now)
    status = _status(reader, scope, effect)
    holder = holder_of(scope.mage, effect)
    view = EffectView(
        uid=effect.uid,
        ref=ref,
        id=effect.id,
        name=wording.effect_name(effect),
        text=effect.text,
        seconds_left=reader.seconds_until(effect.ends),
        seconds_in_all=None if effect.ends is None else effect.ends - effect.started,
        values=effect.values,
        figures=tuple(filter(None, [status, *_figures(effect)])),
        consequences=_consequences(scope, effect),
        cures=tuple(scope.rules.remedy_name(remedy) for remedy in rule.remedies),
        secret=reader.marked_secret(effect.key, effect.size_key, *_secrets_behind(reader, effect)),
        tone=wording.effect_tone(rule),
        obscured=effect.obscured or "length" in effect.withheld,
        ends=untold.ending(effect, reader.visible.now),
        ranges=ranges,
        may_be={key: wording.name_of(key, scope.rules.effects[key]) for key in untold.candidates(scope.rules, effect)},
        for_encounter=effect.for_encounter,
        until=effect.until,
        began_on=_brief_date(reader, effect.started),
        ends_on="" if effect.ends is None else _brief_date(reader, effect.ends),
        status=status,
        is_condition=rule.condition,
        recovers=rule.recovers,
        held_by=wording.effect_name(holder) if holder else "",
    )
    if effect.running is None:
        return view
    caster = reader.visible.mages.get(effect.running.caster)
    if is_hostile(scope, effect, caster):
        view = replace(view, tone="harm")
    return replace(view, is_spell=True, caster=caster.name if caster else "", upkeep=effect.running.upkeep)


def _secrets_behind(reader: CampaignReader, effect: Effect) -> list[str]:
    """Without a hidden caster or their closed sheet, which keep a figure from the players but not the effect."""
    keys = secrecy.keys_behind(reader.state, effect.guises)
    mages = reader.state.mages.values()
    return [key for key in keys if not any(key in (mage.key, secrecy.sheet_key(mage.uid)) for mage in mages)]


def _status(reader: CampaignReader, scope: Scope, effect: Effect) -> str:
    """It is made from the sheet, and so is as closed as that. The ruleset may have lost a name that it reads."""
    if not effect.rule.status or effect.obscured or reader.is_closed(scope.mage):
        return ""
    try:
        return templates.render(scope, effect.rule.status)
    except (Refused, NotTold):
        return ""


def _figures(effect: Effect) -> tuple[str, ...]:
    """Its known numbers. What an unknown one comes to is told by the effect's consequences and its ending."""
    rule = effect.rule
    numbers: Values = {
        key: value
        for key, value in effect.values.items()
        if isinstance(value, int) and key in rule.values and not _is_told_otherwise(rule, key)
    }
    return tuple(fields.amounts(rule.values, numbers))


def _is_told_otherwise(rule: EffectRule, key: str) -> bool:
    """Whether the value is just the size of a change, or just the effect's length."""
    changes = [*rule.stats.values(), rule.casting]
    return key in changes or f"-{key}" in changes or str(rule.lasts).startswith(f"{key} x ")


def _brief_date(reader: CampaignReader, time: int) -> str:
    now = reader.visible.now
    if dates.day_of(time) == dates.day_of(now):
        return f"today {dates.time_of(time)}"
    return dates.date_without_weekday(time, reader.visible.calendar, now)


def _consequences(scope: Scope, effect: Effect) -> tuple[str, ...]:
    stats, now = scope.sheet.rules, scope.campaign.now
    moved = {key: amount for key, amount in effect.stats.items() if amount and key in stats}
    told = [f"{fields.label(key, stats[key])} {amount:+}" for key, amount in moved.items()]
    for key in untold.parts_under(untold.STAT, effect):
        if key in stats:
            told.append(f"{fields.label(key, stats[key])} {untold.change_in_words(effect, untold.STAT + key, now)}")
    if not effect.obscured:
        told += [f"{fields.label(key, stats[key])} ?" for key in effect.unknown_stats if key in stats]
        told += [f"{fields.label(key, stats[key])} halved" for key in effect.rule.halves if key in stats]
    if untold.CASTING in effect.untold:
        told.append(f"casting {untold.change_in_words(effect, untold.CASTING, now)}")
    if effect.casting:
        told.append(f"casting {effect.casting:+}")
    if effect.running and effect.running.sustained:
        told.append("sustained")
    if effect.rule.bars == "casting" or effect.barred_spell:
        told.append(f"cannot cast {effect.barred_spell}".strip())
    return tuple(told)


def spell_view(scope: Scope, spell: Spell, at_its_lowest: bool = False, for_anyone: bool = False) -> SpellView:
    """Its words are for the mage's next cast, unless it is `at_its_lowest`. `for_anyone`, no mage is meant."""
    spell = corrected(spell, scope.rules)
    specs = scope.rules.spell
    values = misfits.fitting(specs, spell.fields)
    own = scope.with_values(values)
    own.budget = Budget()
    try:
        values = {key: loosely.shown(key, own) for key in specs}
        barred = blockers.spell_blocker(own, spell.name)
        if at_its_lowest:
            own = worked_out.at_its_lowest(own)
        as_cast = worked_out.details(spell_details.as_cast(spell.does, own), own, for_anyone)
    except Refused as refusal:
        values = spell.fields
        barred = str(refusal)
        as_cast = spell.does
    if spell.forgotten:
        barred = "forgotten"
    summary = []
    columns = {}
    for key, field in specs.items():
        label = fields.label(key, field)
        value = values.get(key, "")
        if value == "yes" and value not in field.choices[:1]:
            summary.append(field.words.get("yes", label.lower()))
        elif value != "" and value not in field.choices[:1]:
            summary.append(field.words.get(str(value)) or amount_of(label.lower(), value))
        columns[label] = field.words.get(str(value), str(value))
        if value in ("no", "yes") and value in field.choices[:1]:
            columns[label] = ""
    return SpellView(
        uid=spell.uid,
        name=spell.name,
        forgotten=spell.forgotten,
        barred=barred,
        fields=values,
        summary=", ".join(summary),
        does=spell.does,
        does_in_words=spell_details.summary(as_cast, scope.rules),
        columns=columns,
        lands=as_cast.acts,
        changed=_changed_fields(scope, values),
    )


def place_in_the_book(rules: Ruleset, spell: Spell | SpellView) -> list[tuple[int, str]]:
    """By each ordering field and then by name. Choices come in the order in which the ruleset lists them."""
    place = []
    for key in rules.ordering_fields:
        value, choices = spell.fields.get(key, ""), rules.spell[key].choices
        if value in choices:
            place.append((choices.index(value), ""))
        elif isinstance(value, int):
            place.append((value, ""))
        else:
            place.append((0, fold(value)))
    return [*place, (0, fold(spell.name))]


def _changed_fields(scope: Scope, values: Values) -> str:
    """Those of a spell's fields that are not at their default, in words."""
    specs = scope.rules.spell
    own = scope.with_values(values)
    own.budget = Budget()
    try:
        changed = {key: values[key] for key in specs if key in values and values[key] != own.default(specs[key])}
    except Refused:
        changed = values
    return ", ".join(fields.amounts(specs, changed))


def note_view(reader: CampaignReader, note: Note, holder: str = "") -> NoteView:
    """`holder` is the name of the mage or the world entry that it is kept on."""
    author = reader.visible.mages.get(note.by)
    return NoteView(
        uid=note.uid,
        text=note.text,
        secret=reader.marked_secret(note.key),
        when=None if note.written is None else reader.moment(note.written),
        about=f"{author.name}'s diary" if author else holder,
        by=note.by,
    )
