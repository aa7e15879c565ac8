"""Going back through the steps that stand, to see the campaign as it was after each.

The journal's differences give most of those states. Two kinds of step are played again, with their recorded dice: an
advance, for the moments within it, and whatever followed a revised step, whose entries keep their old numbers.
"""

from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from itertools import chain
from random import Random
from typing import NamedTuple

from tracker.actions.changes.casts import Benny, Cast
from tracker.actions.changes.dates import SetDate
from tracker.actions.changes.time import Advance
from tracker.actions.graphs.following import Follower
from tracker.actions.graphs.glimpses import Glimpse, Onlooker
from tracker.actions.history.later_steps import LaterStep, Revisions, play_again, playing
from tracker.actions.history.past import standing_entries
from tracker.actions.transaction import Transaction
from tracker.base import progress
from tracker.base.errors import Refused
from tracker.base.spans import MINUTE, span_short
from tracker.engine.journal.events import CastOdds, EffectStarted, Rolled
from tracker.engine.play.inputs import RecordedInput
from tracker.engine.state import Campaign
from tracker.store.changes import Misfit, MovingState
from tracker.store.records import LOST, NOTICE_KINDS, Entry, Played
from tracker.views.records.graph import CastMark


class Passage(NamedTuple):
    """What one step showed, oldest first. It gave every earlier moment a date that is `redated_by` seconds later.

    `earliest_ends` are those of the effects that ran to their last possible moment in it, by uid.
    """

    glimpses: list[Glimpse]
    cast: CastMark | None = None
    redated_by: int = 0
    earliest_ends: Mapping[int, int] = {}


class Past:
    """The passages from now back to `since`, newest first. No older page of the journal is read.

    Afterwards it `is_cut_short` if the journal could not be followed so far.
    """

    def __init__(self, onlooker: Onlooker, since: int | None) -> None:
        self._onlooker = onlooker
        self._reader = onlooker.reader
        self._since = since
        self._state = MovingState(self._reader.state)
        self._entries = standing_entries(self._reader.save)
        self.is_cut_short = False

    def __iter__(self) -> Iterator[Passage]:
        try:
            yield from self._walk()
        except (Misfit, Refused):
            self.is_cut_short = True
        yield Passage(self._onlooker.glimpses(self._state.campaign()))

    def _walk(self) -> Iterator[Passage]:
        newest, redated_by = self._reader.save.meta.head, 0
        with progress.Task("Reading the journal", newest) as task:
            for number, entry in self._entries:
                task.reach(newest - number)
                if entry.kind == LOST:
                    raise Misfit
                for passage in self._take_back(number, entry):
                    redated_by += passage.redated_by
                    yield passage
                if self._since is not None and self._state.now + redated_by < self._since:
                    return
        self.is_cut_short = bool(self._state.campaign().mages)  # as in a players' export, which has no differences

    def _take_back(self, number: int, entry: Entry) -> list[Passage]:
        """Moves the state to before this step, and before any earlier ones that belong with it."""
        if entry.revises:
            return self._retraction(number, entry)
        if entry.played and entry.played.action == Benny.command:
            return [self._rerolled_cast(entry)]
        time = self._state.now
        glimpses = self._glimpses(self._holders_in(entry))
        self._note_backdated(entry)
        self._state.move(entry.changes, backwards=True)
        if entry.kind == SetDate.command:
            self._onlooker.backdated.redate(self._state.now - time)
            return [Passage(glimpses, redated_by=time - self._state.now)]
        if time - self._state.now >= MINUTE:
            return [self._advance(entry, time - self._state.now, glimpses)]
        return [Passage(glimpses, self._mark(entry, time, entry.outcome, self._onlooker.chance_in(entry.events)))]

    def _note_backdated(self, entry: Entry) -> None:
        """Each effect that the step entered with an age, if the present state holds it."""
        if not self._reader.state.wizard:
            return  # a GM's campaign has only what its own clock has played
        for event in entry.events:
            if isinstance(event, EffectStarted) and event.age and event.mage in self._onlooker.holders:
                campaign = self._state.part({event.mage})
                for mage in campaign.mages.values():
                    for effect in mage.effects.values():
                        if effect.key in event.causes:
                            self._onlooker.backdated.add(campaign, mage, effect)

    def _holders_in(self, entry: Entry) -> set[int]:
        """Those whom the step may have changed. What is no one mage's, such as a house rule, may change anyone."""
        holders = set()
        for change in entry.changes:
            match change.path:
                case ["mages", uid, *_]:
                    holders.add(int(uid))
                case ["notes" | "reminders" | "secrets" | "last_answers", *_]:
                    pass
                case _:
                    return self._onlooker.holders
        return holders & self._onlooker.holders

    def _glimpses(self, holders: set[int]) -> list[Glimpse]:
        if not holders:
            return []
        return self._onlooker.glimpses(self._state.part(holders), holders)

    def _mark(self, entry: Entry, time: int, outcome: str, chance: float | None) -> CastMark | None:
        if entry.kind == Cast.command and entry.title.mage in self._onlooker.holders:
            return CastMark(time, outcome, chance)
        return None

    def _rerolled_cast(self, last: Entry) -> Passage:
        """A cast and its Bennies are one cast, and only the roll that was kept leaves a trace."""
        glimpses = self._glimpses(self._onlooker.holders)
        self._state.move(last.changes, backwards=True)
        first = last
        while first.kind in NOTICE_KINDS or (first.played and first.played.action == Benny.command):
            _, first = next(self._entries)
            self._state.move(first.changes, backwards=True)
        chance = self._onlooker.chance_in(first.events)
        return Passage(glimpses, self._mark(first, self._state.now, last.outcome, chance))

    def _advance(self, advance: Entry, seconds: int, at_its_end: list[Glimpse]) -> Passage:
        """With the moments within it, unless it no longer comes out as it did."""
        tx = self._transaction_at(self._state.without_diary())
        follower = Follower(self._onlooker, tx.state)
        played = advance.played or self._as_if_recorded(advance, seconds)
        try:
            play_again(tx, played, on_clock=follower)
        except Refused:
            return Passage(at_its_end)
        if self._onlooker.glimpses(tx.state) != at_its_end:
            return Passage(at_its_end)
        glimpses = follower.until(tx.state.now) + at_its_end
        return Passage(glimpses, earliest_ends=follower.earliest_ends)

    def _as_if_recorded(self, advance: Entry, seconds: int) -> Played:
        """Save format 1 kept only what an advance told."""
        copies = self._reader.save.rulesets
        return Played(
            Advance.command,
            parameters={"span": span_short(seconds), "no_rest": advance.title.text.endswith("without rest")},
            rolls=[(event.dice, str(event.total)) for event in advance.events if isinstance(event, Rolled)],
            rulesets={ruleset: copies.digest(ruleset) for ruleset in copies.ids()},
        )

    def _transaction_at(self, campaign: Campaign) -> Transaction:
        """One that is never saved."""
        save = copy(self._reader.save)
        save.campaign = campaign
        return Transaction(self._reader.name, save, self._reader.library, False, RecordedInput((), (), Random()))

    def _retraction(self, number: int, retraction: Entry) -> list[Passage]:
        """The steps since the retracted or corrected one, as they go now."""
        at_its_end = Passage(self._glimpses(self._onlooker.holders))
        state = MovingState(self._state.campaign())  # a copy, in case they cannot be played
        later = _steps_kept(state, chain([(number, retraction)], self._entries), Revisions(number))
        for step in later:
            self._note_backdated(self._reader.save.journal.entry(step.number))
        passages = []
        tx = self._transaction_at(state.campaign())
        follower = Follower(self._onlooker, tx.state)
        for first, plays in playing(tx, later, follower):
            entry, time = tx.save.journal.entry(first), tx.state.now
            chance = None
            if any(isinstance(event, CastOdds) for event in entry.events):
                chance = self._onlooker.chance_in(plays[0].ledger.journal.events)
            redated_by = time - plays[0].began if entry.kind == SetDate.command else 0
            cast = self._mark(entry, time, plays[-1].outcome, chance)
            glimpses = follower.until(time - redated_by) + self._onlooker.glimpses(tx.state)
            passages.append(Passage(glimpses, cast, redated_by, follower.earliest_ends))
            follower.start_from(tx.state)
        self._state = state
        return [at_its_end, *reversed(passages)]


def _steps_kept(state: MovingState, entries: Iterable[tuple[int, Entry]], revisions: Revisions) -> list[LaterStep]:
    """From a retraction, moves the state back to before all that it or any other on the way changed.

    Returns the steps in between that still stand, oldest first.
    """
    kept = []
    for number, entry in entries:
        standing = revisions.applied_to(number, entry)
        if standing.played is None:
            raise Misfit
        state.move(entry.changes, backwards=True)
        if revisions.keeps(number, entry):
            kept.append(LaterStep(number, standing.played, standing.events))
        if number == revisions.oldest:
            break
    return kept[::-1]
