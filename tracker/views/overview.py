"""The roster, the sheets, the world and what is coming, as views."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.base.errors import Refused
from tracker.base.text import label_of, match_id
from tracker.engine import secrecy
from tracker.engine.expressions.budget import Budget
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal import wording
from tracker.engine.state import NOBODY, Effect, Mage, Note, Reminder, Spell, Values, WorldEntry
from tracker.engine.stats import blockers, fields, misfits, spell_details
from tracker.engine.stats.modifiers import Modifiers
from tracker.engine.time import rounds
from tracker.engine.time.agenda import Due, Phase, agenda
from tracker.views.reader import CampaignReader, Ref, refs
from tracker.views.records import (
    CampaignView,
    CueView,
    DueView,
    EffectView,
    KeptView,
    MageView,
    NoteView,
    ReminderView,
    SpellView,
    StatView,
    WorldView,
)
from tracker.views.waiting import waiting_views


class MageViews:
    """The views of one overview, kept for the next. A step seldom changes more than a mage or two."""

    def __init__(self) -> None:
        self._surroundings: object = None
        self._views: dict[int, tuple[object, MageView]] = {}
        self._dues: dict[int, dict[tuple[int, Phase], DueView]] = {}

    def of(self, reader: CampaignReader, mages: Sequence[Mage]) -> tuple[MageView, ...]:
        visible, kept = reader.visible, _kept_views(reader)
        names = {uid: mage.name for uid, mage in visible.mages.items()}
        rules = [reader.rules(ruleset) for ruleset in reader.rulesets_in_play()]
        surroundings = (replace(visible, mages={}, waiting={}, serial=0), names, rules, reader.for_players)
        earlier = self._views if surroundings == self._surroundings else {}
        self._surroundings, self._views = surroundings, {}
        for mage in mages:
            source = (mage, kept.get(mage.uid, []))
            old = earlier.get(mage.uid)
            if old is None or old[0] != source:
                old, self._dues[mage.uid] = (source, _mage_view(reader, *source)), {}
            self._views[mage.uid] = old
        return tuple(view for _, view in self._views.values())

    def due(self, reader: CampaignReader, due: Due) -> DueView:
        """Must follow `of`, which finds out whose views still hold."""
        if not (due.mage and due.thing):
            return _due_view(reader, due)
        known, key = self._dues[due.mage.uid], (due.thing.uid, due.phase)
        if key not in known:
            known[key] = _due_view(reader, due)
        return known[key]


def overview(reader: CampaignReader, everything: bool = False, views: MageViews | None = None) -> CampaignView:
    """With `everything`, retired mages and resolved world entries too."""
    visible = reader.visible
    shown = [mage for mage in visible.mages.values() if everything or not mage.retired]
    views = views or MageViews()
    mages = views.of(reader, shown)
    entries = list(refs((entry.id, entry) for entry in visible.world.values() if not entry.resolved).items())
    if everything:
        entries += [("", entry) for entry in visible.world.values() if entry.resolved]
    reminders = refs((reminder.text, reminder) for reminder in visible.reminders.values())
    last_page = next(reversed(visible.notes.values()), None)
    return CampaignView(
        name=reader.name,
        now=reader.moment(visible.now),
        encounter_left=None if visible.encounter_ends is None else visible.encounter_ends - visible.now,
        round=visible.round,
        player_view=reader.for_players,
        solo=visible.solo,
        typed_dice=reader.typed_dice,
        mages=mages,
        world=tuple(_world_view(reader, ref, entry) for ref, entry in entries),
        reminders=tuple(_reminder_view(reader, ref, each) for ref, each in reminders.items()),
        last_diary_page=_note_view(reader, last_page) if last_page else None,
        upcoming=tuple(views.due(reader, due) for due in agenda(visible)),
        warnings=() if reader.seat else (*reader.warnings, *map(Refused, _misfits(reader))),
        waiting=waiting_views(reader),
    )


def _reminder_view(reader: CampaignReader, ref: str, reminder: Reminder) -> ReminderView:
    when, is_secret = reader.moment(reminder.due), reader.marked_secret(reminder.key)
    period = reminder.cycle.period if reminder.cycle else ""
    return ReminderView(reminder.uid, ref, reminder.text, when, reminder.every, is_secret, period)


def _misfits(reader: CampaignReader) -> list[str]:
    named: list[str] = []
    for ruleset in reader.rulesets_in_play():
        named += misfits.in_house_rules(reader.visible, ruleset, reader.rules(ruleset))
    for mage in reader.visible.roster():
        rules = reader.rules(mage.ruleset)
        named += misfits.in_stats(mage, rules)
        for spell in mage.spells.values():
            named += misfits.in_spell(mage, spell, rules)
    return named


def upcoming(reader: CampaignReader) -> tuple[DueView, ...]:
    return tuple(_due_view(reader, due) for due in agenda(reader.visible))


def _due_view(reader: CampaignReader, due: Due) -> DueView:
    thing, text = due.thing, wording.words_for(due.event).text
    keys = [due.mage.key] if due.mage else []
    whole = None
    if isinstance(thing, Effect):
        keys += [thing.key, thing.size_key]
        whole = due.time - thing.started if due.phase == Phase.ENDING else thing.period
        if due.mage and due.phase == Phase.PERIODIC:
            text = _text_if_no_change(reader, due.mage, thing, due.time) or text
    elif isinstance(thing, WorldEntry):
        keys, whole = secrecy.entry_keys(reader.state, thing), due.time - thing.started
    elif isinstance(thing, Reminder):
        keys, whole = [thing.key], thing.every or None
    return DueView(
        when=reader.moment(due.time),
        seconds=due.time - reader.visible.now,
        seconds_in_all=whole,
        mage=due.mage.uid if due.mage else 0,
        who=due.mage.name if due.mage else "",
        text=text,
        secret=reader.marked_secret(*keys),
        alarm=due.alarm,
    )


def _text_if_no_change(reader: CampaignReader, mage: Mage, effect: Effect, time: int) -> str:
    """The effect's words for a tick that moves no stat, if the effects that will still be there make it one."""
    periodic = effect.rule.periodic
    if not (periodic and periodic.text_if_no_change):
        return ""
    scope = reader.scope(mage)
    others = [each for each in mage.effects.values() if each is not effect and (each.ends or time) >= time]
    try:
        own = scope.with_values({**effect.values, "ticks": effect.ticks + 1})
        ticked = replace(effect, stats={key: own.whole(amount) for key, amount in effect.rule.stats.items()})
        before, after = (scope.with_modifiers(Modifiers([*others, each])).sheet for each in (effect, ticked))
        is_same = all(before.reading(key) == after.reading(key) for key in before.rules)
    except Refused:
        return ""
    return periodic.text_if_no_change if is_same else ""


def cues(reader: CampaignReader) -> list[CueView]:
    """What there is to act on in this round."""
    return [
        CueView(
            about=about,
            mage=mage.uid,
            who=effect.stranger or mage.name,
            effect=effect.uid,
            name=wording.effect_name(effect),
            upkeep=effect.running.upkeep if effect.running else None,
            caster=effect.running.caster if effect.running else 0,
        )
        for about, mage, effect in rounds.pending(reader.visible, reader.rules)
    ]


def _kept_views(reader: CampaignReader) -> dict[int, list[KeptView]]:
    """The running spells of each caster, oldest first."""
    kept: dict[int, list[KeptView]] = {}
    borne = [(mage, effect) for mage in reader.visible.roster() for effect in mage.effects.values() if effect.running]
    for mage, effect in sorted(borne, key=lambda pair: pair[1].uid):
        bearer = effect.stranger or mage.name
        view = KeptView(effect.uid, effect.rule.name, bearer, _left(reader, effect), effect.stranger == NOBODY)
        kept.setdefault(effect.running.caster if effect.running else 0, []).append(view)
    return kept


def _left(reader: CampaignReader, effect: Effect) -> int | None:
    return None if effect.ends is None else effect.ends - reader.visible.now


def sides_outside_the_party(reader: CampaignReader) -> dict[str, str]:
    return {mage.name: mage.side for mage in reader.visible.roster() if mage.side != "party"}


def one_mage(reader: CampaignReader, ref: Ref) -> MageView:
    mage = reader.visible_mage(ref)
    return _mage_view(reader, mage, _kept_views(reader).get(mage.uid, []))


def _mage_view(reader: CampaignReader, mage: Mage, kept: list[KeptView]) -> MageView:
    scope, closed = reader.scope(mage), reader.is_closed(mage)
    try:
        stats = () if closed else _stat_views(scope)
        barred = blockers.barring_effect(mage) if closed else blockers.mage_blocker(scope)
    except Refused as refusal:
        # A ruleset whose arithmetic fails for this mage must not take the roster down.
        stats = tuple(StatView(key, label_of(key), value, value) for key, value in mage.stats.items())
        barred = str(refusal)
    latest = max(mage.spells.values(), key=lambda spell: spell.last_cast, default=None)
    effects = refs((effect.id, effect) for effect in mage.own_effects())
    return MageView(
        uid=mage.uid,
        name=mage.name,
        ruleset=mage.ruleset,
        ruleset_name=scope.rules.name,
        barred=barred,
        stats=stats,
        effects=tuple(_effect_view(reader, scope, ref, effect) for ref, effect in effects.items()),
        spells=tuple(_spell_view(scope, spell) for spell in mage.spells.values()),
        last_spell=latest.name if latest and latest.last_cast else "",
        notes=_note_views(reader, mage.notes),
        hidden=reader.marked_secret(mage.key),
        retired=mage.retired,
        side=mage.side,
        keeping=tuple(kept),
        casts=scope.rules.casts,
        reroll=scope.rules.casting.reroll,
        always_rolls=scope.rules.casting.always_rolls,
        has_rows=any(table.miscast for table in scope.rules.tables.values()),
        closed=closed,
    )


def _stat_views(scope: Scope) -> tuple[StatView, ...]:
    sheet, views = scope.sheet, []
    for key, rule in sheet.rules.items():
        reading = sheet.reading(key)
        views.append(
            StatView(
                key=key,
                label=fields.label(key, rule),
                value=reading.value,
                base=sheet.base(key),
                maximum=reading.maximum,
                pool=rule.pool,
                harm=rule.harm,
                featured=rule.featured,
                spent=key in scope.rules.casting.needs,
                counter=key in scope.mage.counters,
                group=rule.group,
                bookkeeping=rule.bookkeeping,
            )
        )
    return tuple(views)


def _effect_view(reader: CampaignReader, scope: Scope, ref: str, effect: Effect) -> EffectView:
    rule, running = effect.rule, effect.running
    caster = reader.visible.mages.get(running.caster) if running else None
    return EffectView(
        uid=effect.uid,
        ref=ref,
        id=effect.id,
        name=wording.effect_name(effect),
        text=effect.text,
        seconds_left=_left(reader, effect),
        seconds_in_all=None if effect.ends is None else effect.ends - effect.started,
        values=effect.values,
        figures=tuple(
            f"{fields.label(key, rule.values[key]).lower()} {value}"
            for key, value in effect.values.items()
            if isinstance(value, int) and key in rule.values
        ),
        consequences=_consequences(scope, effect),
        cures=tuple(scope.rules.remedy_name(remedy) for remedy in rule.remedies),
        secret=reader.marked_secret(effect.key, effect.size_key, *secrecy.keys_behind(reader.state, effect.guises)),
        helpful=rule.helpful,
        obscured=effect.obscured or "length" in effect.withheld,
        for_encounter=effect.for_encounter,
        is_spell=running is not None,
        caster=caster.name if caster else "",
        upkeep=running.upkeep if running else None,
        until=effect.until,
        harmless=rule.harmless,
    )


def _consequences(scope: Scope, effect: Effect) -> tuple[str, ...]:
    stats = scope.sheet.rules
    told = [f"{fields.label(key, stats[key])} {amount:+}" for key, amount in effect.stats.items() if key in stats]
    if not effect.obscured:
        told += [f"{fields.label(key, stats[key])} ?" for key in effect.unknown_stats if key in stats]
        told += [f"{fields.label(key, stats[key])} halved" for key in effect.rule.halves if key in stats]
    if effect.casting:
        told.append(f"casting {effect.casting:+}")
    if effect.running and effect.running.sustained:
        told.append("sustained")
    if effect.rule.bars == "casting" or effect.barred_spell:
        told.append(f"cannot cast {effect.barred_spell}".strip())
    return tuple(told)


def _spell_view(scope: Scope, spell: Spell) -> SpellView:
    specs = scope.rules.spell
    values = misfits.fitting(specs, spell.fields)
    own = scope.with_values(values)
    own.budget = Budget()
    try:
        values = {key: own.plain(key) for key in specs}
        barred, as_cast = blockers.spell_blocker(own, spell.name), spell_details.as_cast(spell.does, own)
    except Refused as refusal:
        values, barred, as_cast = spell.fields, str(refusal), spell.does
    summary = ", ".join(
        field.words.get(str(values[key])) or f"{fields.label(key, field).lower()} {values[key]}"
        for key, field in specs.items()
        if values.get(key, "") != "" and values[key] not in field.choices[:1]
    )
    told = {key: str(values.get(key, "")) for key in specs}
    columns = {
        fields.label(key, field): "" if told[key] == "no" else field.words.get(told[key], told[key])
        for key, field in specs.items()
    }
    return SpellView(
        uid=spell.uid,
        name=spell.name,
        forgotten=spell.forgotten,
        barred="forgotten" if spell.forgotten else barred,
        fields=values,
        summary=summary,
        does=spell.does,
        does_in_words=spell_details.summary(as_cast, scope.rules),
        columns=columns,
        lands=as_cast.acts,
        changed=_changed_fields(scope, values),
    )


def _changed_fields(scope: Scope, values: Values) -> str:
    """Those of a spell's fields that are not at their default, in words."""
    specs, own = scope.rules.spell, scope.with_values(values)
    own.budget = Budget()
    try:
        changed = {key: values[key] for key in specs if key in values and values[key] != own.default(specs[key])}
    except Refused:
        changed = values
    return ", ".join(f"{label} {value}" for label, value in fields.in_words(specs, changed).items())


def _note_view(reader: CampaignReader, note: Note, about: str = "") -> NoteView:
    when = None if note.written is None else reader.moment(note.written)
    author = reader.visible.mages.get(note.by)
    about = f"{author.name}'s diary" if author else about
    return NoteView(note.uid, note.text, reader.marked_secret(note.key), when, about, note.by)


def _note_views(reader: CampaignReader, notes: dict[int, Note]) -> tuple[NoteView, ...]:
    return tuple(_note_view(reader, note) for note in notes.values())


def notes(reader: CampaignReader) -> list[NoteView]:
    """The diary and every other note, oldest first."""
    return [_note_view(reader, note, holder.name if holder else "") for holder, note in reader.all_notes()]


def _world_view(reader: CampaignReader, ref: str, entry: WorldEntry) -> WorldView:
    return WorldView(
        uid=entry.uid,
        ref=ref,
        id=entry.id,
        name=wording.entry_name(entry),
        text=entry.text,
        origin=entry.origin,
        seconds_left=None if entry.ends is None or entry.resolved else entry.ends - reader.visible.now,
        values=entry.values,
        notes=_note_views(reader, entry.notes),
        secret=reader.marked_secret(*secrecy.entry_keys(reader.state, entry)),
        resolved=entry.resolved,
        since=reader.moment(entry.started),
    )


def why(reader: CampaignReader, ref: Ref, word: str) -> list[str]:
    """How a stat comes to its value: its base, and each effect in the order in which they apply."""
    scope = reader.scope(reader.sheet_of(ref))
    key = match_id(word, scope.sheet.rules, f"{scope.mage.name} has no stat")
    stat = next(view for view in _stat_views(scope) if view.key == key)
    effects = [(wording.effect_name(effect), effect) for effect in scope.mage.effects.values()]
    return [
        f"{scope.mage.name}'s {stat.label} is {stat.reading}",
        f"{'Base maximum' if stat.pool else 'Base'}: {stat.base}",
        *(f"{name}: {effect.stats[key]:+}" for name, effect in effects if key in effect.stats),
        *(f"{name}: by an unknown amount" for name, effect in effects if key in effect.unknown_stats),
        *(f"{name}: halved, rounding down" for name, effect in effects if key in effect.rule.halves),
    ]
