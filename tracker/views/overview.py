"""The questions that faces ask about a campaign as it stands."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tracker.base.errors import Refused
from tracker.base.text import match_id
from tracker.engine import secrecy
from tracker.engine.journal import wording
from tracker.engine.state import Mage, Reminder, WorldEntry
from tracker.engine.stats import misfits, untold
from tracker.engine.stats.modifiers import outdone
from tracker.engine.time import dates, rounds
from tracker.engine.time.agenda import Due, Phase, agenda
from tracker.views.dues import due_view
from tracker.views.guard import offered, offered_to_seats
from tracker.views.notices import notice_views
from tracker.views.reader import CampaignReader, Ref, refs
from tracker.views.records import CampaignView, CueView, DueView, KeptView, MageView, NoteView, ReminderView, WorldView
from tracker.views.sheets import kept_views, mage_view, note_view, stat_view
from tracker.views.waiting import waiting_views


class _Made(NamedTuple):
    """A mage's view, with what it was made from, and the views of what is due to them by uid and phase."""

    mage: Mage
    kept: list[KeptView]
    view: MageView
    dues: dict[tuple[int, Phase], DueView]


class MageViews:
    """The views of one overview, kept for the next. A step seldom changes more than a mage or two."""

    def __init__(self) -> None:
        self._surroundings: object = None
        self._made: dict[int, _Made] = {}

    def of(self, reader: CampaignReader, mages: Sequence[Mage]) -> tuple[MageView, ...]:
        people = {uid: (mage.name, mage.side) for uid, mage in reader.visible.mages.items()}
        rules = [reader.rules(ruleset) for ruleset in reader.rulesets_in_play()]
        world = replace(reader.visible, mages={}, waiting={}, notices={}, serial=0)
        surroundings = (world, people, rules, reader.for_players)
        if surroundings != self._surroundings:
            self._surroundings = surroundings
            self._made = {}
        kept = kept_views(reader)
        for mage in mages:
            old = self._made.get(mage.uid)
            if old is None or old.mage != mage or old.kept != kept[mage.uid]:
                self._made[mage.uid] = _Made(mage, kept[mage.uid], mage_view(reader, mage, kept[mage.uid]), dues={})
        return tuple(self._made[mage.uid].view for mage in mages)

    def due(self, reader: CampaignReader, due: Due) -> DueView:
        """Must follow `of`, which finds out whose views still hold."""
        if not (due.mage and due.thing):
            return due_view(reader, due)
        known = self._made[due.mage.uid].dues
        key = (due.thing.uid, due.phase)
        if key not in known:
            known[key] = due_view(reader, due)
        return known[key]


@offered_to_seats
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
        short_date=dates.date_without_weekday(visible.now, visible.calendar, visible.now),
        encounter_left=reader.seconds_until(visible.encounter_ends),
        round=visible.round,
        player_view=reader.for_players,
        solo=visible.solo,
        wizard=reader.is_wizard,
        typed_dice=reader.typed_dice,
        other_dice=reader.other_dice,
        mages=mages,
        world=tuple(_world_view(reader, ref, entry) for ref, entry in entries),
        reminders=tuple(_reminder_view(reader, ref, each) for ref, each in reminders.items()),
        last_diary_page=note_view(reader, last_page) if last_page else None,
        upcoming=tuple(views.due(reader, due) for due in agenda(visible)),
        warnings=_warnings(reader),
        waiting=waiting_views(reader),
        notices=notice_views(reader),
    )


def _world_view(reader: CampaignReader, ref: str, entry: WorldEntry) -> WorldView:
    return WorldView(
        uid=entry.uid,
        ref=ref,
        id=entry.id,
        name=wording.entry_name(entry),
        text=entry.text,
        origin=entry.origin,
        seconds_left=None if entry.resolved else reader.seconds_until(entry.ends),
        values=entry.values,
        notes=tuple(note_view(reader, note) for note in entry.notes.values()),
        secret=reader.marked_secret(*secrecy.entry_keys(reader.state, entry)),
        resolved=entry.resolved,
        since=reader.moment(entry.started),
    )


def _reminder_view(reader: CampaignReader, ref: str, reminder: Reminder) -> ReminderView:
    when = reader.moment(reminder.due)
    is_secret = reader.marked_secret(reminder.key)
    period = reminder.cycle.period if reminder.cycle else ""
    return ReminderView(reminder.uid, ref, reminder.text, when, reminder.every, is_secret, period)


def _warnings(reader: CampaignReader) -> tuple[Refused, ...]:
    """Trouble with a ruleset's file, and whatever no longer fits its ruleset. A seat can mend neither."""
    if reader.seat:
        return ()
    named: list[str] = []
    for ruleset in reader.rulesets_in_play():
        named += misfits.in_house_rules(reader.visible, ruleset, reader.rules(ruleset))
    for mage in reader.visible.roster():
        rules = reader.rules(mage.ruleset)
        named += misfits.in_stats(mage, rules)
        for spell in mage.spells.values():
            named += misfits.in_spell(mage, spell, rules)
    return (*reader.warnings, *map(Refused, named))


@offered_to_seats
def upcoming(reader: CampaignReader) -> tuple[DueView, ...]:
    return tuple(due_view(reader, due) for due in agenda(reader.visible))


@offered
def cues(reader: CampaignReader) -> list[CueView]:
    """What there is to act on in this round."""
    views = []
    for about, mage, effect in rounds.pending(reader.visible, reader.rules, reader.state):
        view = CueView(about, mage.uid, effect.stranger or mage.name, effect.uid, wording.effect_name(effect))
        if effect.running:
            view = replace(view, upkeep=effect.running.upkeep, caster=effect.running.caster, terms=effect.running.retry)
        views.append(view)
    return views


@offered_to_seats
def one_mage(reader: CampaignReader, ref: Ref) -> MageView:
    mage = reader.visible_mage(ref)
    return mage_view(reader, mage, kept_views(reader)[mage.uid])


@offered_to_seats
def notes(reader: CampaignReader) -> list[NoteView]:
    """The diary and every other note, oldest first."""
    return [note_view(reader, note, holder.name if holder else "") for holder, note in reader.all_notes()]


@offered_to_seats
def one_note(reader: CampaignReader, ref: Ref) -> NoteView:
    uid = reader.any_note(ref).uid
    return next(note for note in notes(reader) if note.uid == uid)


@offered_to_seats
def why(reader: CampaignReader, ref: Ref, word: str) -> list[str]:
    """How a stat comes to its value: its base, and each effect in the order in which they apply."""
    reader.require_own(ref)
    scope = reader.scope(reader.sheet_of(ref))
    key = match_id(word, scope.sheet.rules, f"{scope.mage.name} has no stat")
    stat = stat_view(scope, key)
    effects = [(wording.effect_name(effect), effect) for effect in scope.mage.effects.values()]
    part, now = untold.STAT + key, reader.visible.now
    idle, changes = outdone(scope.mage.effects.values()), []
    for name, effect in effects:
        if key in idle.get(effect.uid, ()):
            changes.append(f"{name}: {effect.stats[key]:+}, which does not count beside the same spell from another")
        elif effect.stats.get(key):
            changes.append(f"{name}: {effect.stats[key]:+}")
    return [
        f"{scope.mage.name}'s {stat.label} is {stat.reading}",
        f"{'Base maximum' if stat.pool else 'Base'}: {stat.base}",
        *changes,
        *(f"{name}: {untold.change_in_words(effect, part, now)}" for name, effect in effects if part in effect.untold),
        *(f"{name}: by an unknown amount" for name, effect in effects if key in effect.unknown_stats),
        *(f"{name}: halved, rounding down" for name, effect in effects if key in effect.rule.halves),
    ]
