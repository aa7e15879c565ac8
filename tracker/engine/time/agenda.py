"""What the clock will bring, in order. Nothing here changes a campaign."""

from collections.abc import Iterator
from enum import IntEnum

from msgspec import Struct

from tracker.base.spans import DAY, HOUR
from tracker.engine import secrecy
from tracker.engine.journal import wording
from tracker.engine.journal.events import AnyEvent, EffectEnded, EffectTicked, EncounterEnded, EntryEnded, ReminderDue
from tracker.engine.state import Campaign, Effect, Mage, Reminder, WorldEntry
from tracker.engine.stats import untold

MORNING = 6 * HOUR


class Phase(IntEnum):
    """Events of the same moment run in this order."""

    REST = 0
    PERIODIC = 1
    ENDING = 2


class Due(Struct, frozen=True):
    """The next event of one thing, or of the encounter if `thing` is None."""

    time: int
    phase: Phase
    thing: Effect | WorldEntry | Reminder | None = None
    mage: Mage | None = None

    @property
    def alarm(self) -> bool:
        """Whether a table would want the clock to stop here."""
        return isinstance(self.thing, Reminder) or (isinstance(self.thing, WorldEntry) and bool(self.thing.announce))

    @property
    def event(self) -> AnyEvent:
        """What the journal will say."""
        match self.thing:
            case Effect() if self.phase == Phase.PERIODIC and self.thing.rule.periodic:
                return EffectTicked(text=self.thing.rule.periodic.text)
            case Effect():
                return effect_ending(self.thing)
            case WorldEntry():
                return entry_ending(self.thing)
            case Reminder():
                return ReminderDue(text=self.thing.text)
        return EncounterEnded()


def next_morning(now: int) -> int:
    return now + DAY - (now - MORNING) % DAY


def agenda(campaign: Campaign) -> list[Due]:
    """Each ending, and the next step of each periodic change, in the order in which they will come."""
    due = [each for mage in campaign.roster() for effect in mage.effects.values() for each in due_of(mage, effect)]
    return sorted([*due, *due_in_world(campaign)], key=lambda each: (each.time, each.phase))


def due_of(mage: Mage, effect: Effect) -> Iterator[Due]:
    ends = untold.last_moment(effect)
    if effect.next_tick is not None and (ends is None or effect.next_tick <= ends):
        yield Due(effect.next_tick, Phase.PERIODIC, effect, mage)
    if ends is not None:
        yield Due(ends, Phase.ENDING, effect, mage)


def due_in_world(campaign: Campaign) -> Iterator[Due]:
    for reminder in campaign.reminders.values():
        yield Due(reminder.due, Phase.PERIODIC, reminder)
    for entry in campaign.world.values():
        if entry.ends is not None and not entry.resolved:
            yield Due(entry.ends, Phase.ENDING, entry)
    if campaign.encounter_ends is not None:
        yield Due(campaign.encounter_ends, Phase.ENDING)


def effect_ending(effect: Effect) -> EffectEnded:
    name = wording.name_of(effect.id, effect.rule)
    details = wording.effect_details(effect)
    return EffectEnded(name=name, details=details, stranger=effect.stranger, is_spell=bool(effect.running))


def entry_ending(entry: WorldEntry) -> EntryEnded:
    if not entry.announce:
        return EntryEnded(name=entry.name, values=entry.values, guises=secrecy.guise_of_values(entry))
    maker = [str(entry.by)] if entry.by else []
    return EntryEnded(name=entry.name, announce=entry.announce, origin=entry.origin, clouded_by=maker)
