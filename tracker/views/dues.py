"""Making the view of something that the clock will bring."""

from msgspec.structs import replace

from tracker.base.errors import Refused
from tracker.engine import secrecy
from tracker.engine.journal import wording
from tracker.engine.state import Effect, Mage, Reminder, WorldEntry
from tracker.engine.stats import untold
from tracker.engine.stats.modifiers import Modifiers
from tracker.engine.time.agenda import Due, Phase
from tracker.views.reader import CampaignReader
from tracker.views.records import DueView
from tracker.views.running_spells import holder_of


def due_view(reader: CampaignReader, due: Due) -> DueView:
    text = wording.words_for(due.event).text
    keys: list[str] = []
    seconds_in_all = ends = None
    follows = due.thing is None
    match due.thing:
        case Effect() as effect:
            keys = [effect.key, effect.size_key]
            seconds_in_all = effect.period
            if due.phase == Phase.ENDING:
                seconds_in_all, ends = due.time - effect.started, untold.ending(effect, reader.visible.now)
                follows = effect.for_encounter or bool(due.mage and holder_of(due.mage, effect))
            elif due.mage and due.phase == Phase.PERIODIC:
                text = _text_if_no_change(reader, due.mage, effect, due.time) or text
        case WorldEntry() as entry:
            keys = secrecy.entry_keys(reader.state, entry)
            seconds_in_all = due.time - entry.started
        case Reminder() as reminder:
            keys = [reminder.key]
            seconds_in_all = reminder.every or None
    if due.mage:
        keys = [due.mage.key, *keys]
    return DueView(
        when=reader.moment(due.time),
        seconds=due.time - reader.visible.now,
        seconds_in_all=seconds_in_all,
        mage=due.mage.uid if due.mage else 0,
        who=due.mage.name if due.mage else "",
        text=text,
        secret=reader.marked_secret(*keys),
        alarm=due.alarm,
        ends=ends,
        follows=follows,
        repeats=isinstance(due.thing, Effect) and due.phase == Phase.PERIODIC,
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
        before = scope.with_modifiers(Modifiers([*others, effect])).sheet
        after = scope.with_modifiers(Modifiers([*others, ticked])).sheet
        if any(before.reading(key) != after.reading(key) for key in before.rules):
            return ""
    except Refused:
        return ""
    return periodic.text_if_no_change
