"""The passing of time: one queue of events for every mage and the world, run from one event to the next."""

import heapq
from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

from tracker.base import limits, progress
from tracker.base.errors import Refused
from tracker.base.spans import DAY
from tracker.engine.journal.events import AnyEvent, LeftOut, Rested
from tracker.engine.play import effects, reactions, running, survey, world
from tracker.engine.play.ledger import Ledger
from tracker.engine.state import Effect, Mage, Reminder, WorldEntry
from tracker.engine.stats import fields, untold
from tracker.engine.time import repeats, rest
from tracker.engine.time.agenda import MORNING, Due, Phase, due_in_world, due_of, next_morning
from tracker.rules.outline import Upsets

_LAST = 10**18  # the world comes after every mage, and the encounter after all else in the world

StopWhen = Callable[[Sequence[AnyEvent]], bool]


class _Place(NamedTuple):
    """An event's place in the queue. `mage` and `thing` are uids."""

    time: int
    phase: Phase
    mage: int = _LAST
    thing: int = _LAST


def advance(
    ledger: Ledger, seconds: int, with_rest: bool = True, stop_when: StopWhen | None = None, awake_until: int = 0
) -> None:
    """Runs every event after now, up to and including the last second.

    If `stop_when` holds for what an event has recorded, the clock stops once that moment is over.
    A morning before the time `awake_until` brings no sleep.
    """
    until = ledger.campaign.now + seconds
    _check_size(ledger, until)
    ledger.scopes.budget.left = limits.WORK_PER_ADVANCE
    with progress.Task("Time is passing", seconds) as task:
        Timeline(ledger, until, with_rest, awake_until).run(stop_when, task)


def _check_size(ledger: Ledger, until: int) -> None:
    """An effect that may end itself is not counted ahead. The clock counts its periods as they pass."""
    campaign = ledger.campaign
    if until > limits.LAST_DAY * DAY:
        raise Refused(f"The clock stops at day {limits.LAST_DAY:,}. Give a shorter span.")
    repeating = [reminder for reminder in campaign.reminders.values() if reminder.every]
    events = sum(repeats.times_until(reminder, until, campaign.calendar) for reminder in repeating)
    for mage in campaign.mages.values():
        for effect in mage.effects.values():
            if effect.next_tick is not None and not _may_end_itself(ledger, mage, effect):
                events += len(
                    range(effect.next_tick, min(until, untold.last_moment(effect) or until) + 1, effect.period)
                )
    if events > limits.EVENTS_PER_ADVANCE:
        raise _too_many_events()


def _may_end_itself(ledger: Ledger, mage: Mage, effect: Effect) -> bool:
    steps = effect.rule.hooks["periodic.steps"]
    return Upsets(ends=effect.id) in survey.all_uses(ledger.scopes.rulebook(mage.ruleset), steps, into_tables=False)


def _too_many_events() -> Refused:
    return Refused(f"That span holds more than {limits.EVENTS_PER_ADVANCE:,} events. Advance in shorter steps.")


class Timeline:
    """Nights are the one thing that is skipped, so that a century costs no more than a year.

    The steps of a night depend only on the mage, the world, dice, answers and an effect's `age`. So a night that
    changed nothing, told nothing and cannot read `age` would go the same way again, and its mage is left `dormant`
    until they or the world change.
    """

    def __init__(self, ledger: Ledger, until: int, with_rest: bool, awake_until: int = 0) -> None:
        self.ledger = ledger
        self.campaign = ledger.campaign
        self.until = until
        self.with_rest = with_rest
        self.awake_until = awake_until
        self.place = _Place(self.campaign.now, Phase.ENDING)
        self.queue: list[tuple[_Place, int, Due]] = []
        self.tickets = count()
        self.dormant: set[int] = set()
        self.next_rest: dict[int, int] = {}
        self.recovered: dict[int, dict[str, int]] = {uid: {} for uid in self.campaign.mages}
        self.left_out: dict[int, set[str]] = {uid: set() for uid in self.campaign.mages}
        self.nights_told = 0
        self.ticks = 0
        self.reads_age: dict[int, bool] = {}

    def run(self, stop_when: StopWhen | None, task: progress.Task) -> None:
        self._fill_queue()
        events, began = self.ledger.journal.events, self.campaign.now
        while self.queue and self.queue[0][0].time <= self.until:
            self.place, _, due = heapq.heappop(self.queue)
            self.campaign.now = due.time
            first = len(events)
            task.reach(due.time - began)
            self.ledger.scopes.budget.spend()
            self._count(due)
            self._happen(due)
            self._follow_up(world_changed=due.mage is None and not isinstance(due.thing, Reminder))
            if due.mage and due.mage.retired:
                del events[first:]
            if stop_when and stop_when(events[first:]):
                self.until = due.time
        self.campaign.now = self.until
        keepers = self.campaign.keepers()
        for mage in self.campaign.mages.values():
            if mage.uid in keepers:
                self.ledger.stats.restart_rest_after_keeping(mage)
            self._close(mage)

    def _count(self, due: Due) -> None:
        if due.phase == Phase.PERIODIC and due.mage:
            self.ticks += 1
        if self.ticks > limits.EVENTS_PER_ADVANCE:
            raise _too_many_events()

    def _fill_queue(self) -> None:
        self.ledger.arrivals.clear()
        self.ledger.stats.moved.clear()
        for mage in self.campaign.mages.values():
            self._plan_rest(mage)
            for effect in mage.effects.values():
                self._add(*due_of(mage, effect))
        self._add(*due_in_world(self.campaign))

    def _add(self, *dues: Due) -> None:
        for due in dues:
            mage = due.mage.uid if due.mage else _LAST
            thing = due.thing.uid if due.thing else _LAST
            heapq.heappush(self.queue, (_Place(due.time, due.phase, mage, thing), next(self.tickets), due))

    def _happen(self, due: Due) -> None:
        """Runs the event, unless what it was for has gone or moved since it was queued."""
        ledger, thing, mage = self.ledger, due.thing, due.mage
        if mage and isinstance(thing, Effect):
            if thing.uid in mage.effects and due.phase == Phase.ENDING:
                effects.expire(ledger, mage, thing)
            elif thing.uid in mage.effects:
                effects.tick(ledger, mage, thing)
                self._add(*(each for each in due_of(mage, thing) if each.phase == Phase.PERIODIC))
        elif mage:
            if self.next_rest.get(mage.uid) == due.time:
                self._rest(mage)
        elif isinstance(thing, WorldEntry):
            world.end(ledger, thing)
        elif isinstance(thing, Reminder):
            self._remind(due, thing)
        else:
            ledger.journal.record(due.event)
            self.campaign.encounter_ends = None
        reactions.react_to_changes(ledger)

    def _remind(self, due: Due, reminder: Reminder) -> None:
        with self.ledger.journal.caused_by(reminder):
            self.ledger.journal.record(due.event)
        if reminder.every:
            repeats.move_past(reminder, reminder.due, self.campaign.calendar)
            self._add(Due(reminder.due, Phase.PERIODIC, reminder))
        else:
            del self.campaign.reminders[reminder.uid]

    def _rest(self, mage: Mage) -> None:
        ledger, now = self.ledger, self.campaign.now
        told_before = len(ledger.journal.events)
        is_night = now % DAY == MORNING and now >= self.awake_until
        ledger.scopes.budget.spend(len(mage.effects) // 10)
        with ledger.stats.tallying(mage, self.recovered[mage.uid]):
            if is_night:
                rest.sleep(ledger, mage)
            for time, key, by in list(rest.recoveries(ledger.scopes.of(mage), now - 1, self.left_out[mage.uid])):
                if time == now:
                    ledger.stats.shift(mage, key, by)
        if len(ledger.journal.events) > told_before:
            self.nights_told += 1
            if self.nights_told > limits.EVENTS_PER_ADVANCE:
                raise _too_many_events()
        elif is_night and not self._sleep_reads_age(mage):
            self.dormant.add(mage.uid)  # `_follow_up` wakes them again if anything moved
        if mage.uid not in ledger.stats.moved:
            self._plan_rest(mage)

    def _sleep_reads_age(self, mage: Mage) -> bool:
        rules = self.ledger.scopes.rulebook(mage.ruleset)
        for effect in mage.effects.values():
            if effect.rule.on_sleep and effect.uid not in self.reads_age:
                self.reads_age[effect.uid] = "age" in survey.names_read(rules, effect.rule.on_sleep)
            if self.reads_age.get(effect.uid):
                return True
        return False

    def _follow_up(self, world_changed: bool) -> None:
        """Queues what the last event began, and looks again at the rest of everyone whom it may have changed."""
        ledger = self.ledger
        running.release_the_barred(ledger)
        for arrival in ledger.arrivals:
            if isinstance(arrival, WorldEntry):
                world_changed = True
                if arrival.ends is not None:
                    self._add(Due(arrival.ends, Phase.ENDING, arrival))
            else:
                self._add(*due_of(*arrival))
        if world_changed:
            ledger.stats.moved.update(self.campaign.mages)
        for uid in sorted(ledger.stats.moved):
            self.dormant.discard(uid)
            self._plan_rest(self.campaign.mages[uid])
        self._show(ledger.stats.moved)
        ledger.arrivals.clear()
        ledger.stats.moved.clear()

    def _show(self, mages: set[int]) -> None:
        if mages and self.ledger.on_clock:
            self.ledger.on_clock(self.campaign, mages)

    def _plan_rest(self, mage: Mage) -> None:
        if not self.with_rest:
            return
        after = self.place.time
        if _Place(after, Phase.REST, mage.uid) > self.place:
            after -= 1  # their turn at this very moment is still to come
        times = [time for time, _, _ in rest.recoveries(self.ledger.scopes.of(mage), after, self.left_out[mage.uid])]
        if mage.uid not in self.dormant:
            times.append(next_morning(after))
        if not times:
            self.next_rest.pop(mage.uid, None)
        elif self.next_rest.get(mage.uid) != min(times):
            self.next_rest[mage.uid] = min(times)
            self._add(Due(min(times), Phase.REST, mage=mage))

    def _close(self, mage: Mage) -> None:
        sheet = self.ledger.scopes.of(mage).sheet
        if not self.with_rest:
            mage.rested_since |= {key: self.until for key, stat in sheet.rules.items() if stat.rest}
        amounts = [(fields.label(key, sheet.rule(key)), by) for key, by in self.recovered[mage.uid].items() if by]
        if amounts and not mage.retired:
            self.ledger.journal.record(Rested(amounts=amounts), mage)
        for key in sorted(self.left_out[mage.uid]):
            self.ledger.stats.mark_unentered(mage, key, "-?" if sheet.rule(key).harm else "+?")
        unrested = [fields.label(key, sheet.rule(key)) for key in sorted(self.left_out[mage.uid])]
        if unrested and not mage.retired:
            self.ledger.journal.record(LeftOut(text=f"the recovery of {' and '.join(unrested)} with rest"), mage)
