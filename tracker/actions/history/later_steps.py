"""Playing again the steps that came after a retracted or corrected one. No step copies the whole campaign."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from tracker.actions.action import Action
from tracker.actions.changes.casts import Benny, Cast
from tracker.actions.history.kept_input import KeptInput, UnmadeRoll
from tracker.actions.history.past import PastStep
from tracker.actions.recording import applied
from tracker.actions.registry import recorded_action
from tracker.actions.transaction import Transaction
from tracker.base import progress
from tracker.base.errors import Fix, Refused
from tracker.base.text import fold
from tracker.engine.journal.events import AnyEvent, Headline
from tracker.engine.play.inputs import RecordedInput, ScriptedInput
from tracker.engine.play.ledger import OnClock
from tracker.engine.state import Campaign, Mage
from tracker.store.records import NOTICE_KINDS, Entry, Played, Retold, Supplied
from tracker.views.reader import CampaignReader

PLAYING = "Playing the later steps again"


class LaterStep(NamedTuple):
    """`events` are those that it told. With `inputs`, its dice and answers come from there, not from its record.

    `latest` are its events as the revisions that stand have left them.
    """

    number: int
    played: Played
    events: Sequence[AnyEvent]
    inputs: ScriptedInput | None = None
    latest: Sequence[AnyEvent] = ()


class Replayed(NamedTuple):
    tx: Transaction
    action: Action
    title: Headline


class Hindered(Refused):
    """A later step cannot be played again. `title` is that step's, and `cause` is its own refusal."""

    def __init__(self, message: str, step: LaterStep, title: str, cause: Refused) -> None:
        warning = "A step that you take back and enter again comes last, which can change the result."
        super().__init__(f"{message} Nothing has changed. {warning}", Fix.TAKE_BACK, str(step.number))
        self.step, self.title, self.cause = step, title, cause


class Revisions:
    """What the retractions and corrections that stand have done to older steps. It meets the entries newest first.

    `oldest` is the first step that any of them has changed, even one that was itself taken out.
    """

    def __init__(self, oldest: int = 0) -> None:
        self.oldest = oldest
        self.taken_out: set[int] = set()
        self._retold: dict[int, Retold] = {}
        self._latest: dict[int, list[AnyEvent]] = {}
        self._supplied: dict[int, list[Supplied]] = {}  # oldest first

    def keeps(self, number: int, entry: Entry) -> bool:
        """Notes the entry, and says whether it is a step to play again."""
        if entry.revises:
            self.oldest = min(self.oldest, entry.revises)
        if number in self.taken_out:
            return False
        if entry.retracts:
            self.taken_out.add(entry.retracts)
        for step, supplied in entry.supplied.items():
            if step not in self._retold:  # a newer telling holds all that it needs
                self._supplied.setdefault(step, []).insert(0, supplied)
        for step, retold in entry.retold.items():
            self._retold.setdefault(step, retold)
        for step, told in entry.told_anew.items():
            self._latest.setdefault(step, told.events)
        return not (entry.revises or entry.kind in NOTICE_KINDS)  # the notices are carried over as they are

    def latest_events(self, number: int, entry: Entry) -> list[AnyEvent]:
        return self._latest.get(number, entry.events)

    def applied_to(self, number: int, entry: Entry) -> Entry:
        entry = entry.told_as(self._retold.get(number))
        for supplied in self._supplied.get(number, []):
            assert entry.played
            entry = replace(entry, played=supplied.added_to(entry.played), events=entry.events + supplied.events)
        return entry


def play_again(
    reader: CampaignReader,
    played: Played,
    past: Iterable[PastStep] = (),
    on_clock: OnClock | None = None,
    inputs: ScriptedInput | None = None,
) -> Replayed:
    """Applies a recorded step to the reader's campaign, with its own dice, answers, uids and rulesets.

    Nothing is rolled and nothing is saved. If it is refused, the campaign is left half changed. With `on_clock`
    it is played for a graph, which follows the clock and needs a cast's odds.
    """
    inputs = inputs or RecordedInput(played.rolls, played.answers, Random(), played.own_rolls)
    tx = Transaction(reader.name, reader.save, reader.library, played.for_players, inputs, played.seat)
    tx.follow_record(played, past)
    tx.ledger.on_clock, tx.records_odds = on_clock, on_clock is not None
    action = recorded_action(played.action, played.parameters)
    return Replayed(tx, action, applied(tx, action))


def play_all(tx: Transaction, steps: list[LaterStep], since: str) -> Iterator[tuple[LaterStep, Replayed]]:
    """Gives each step once it is played. `since` is how a refusal speaks of what has changed before them."""
    for run in progress.through(runs(steps), PLAYING):
        yield from zip(run, play_run(tx, run, since=since), strict=True)


def playing(tx: Transaction, steps: list[LaterStep], on_clock: OnClock) -> Iterator[tuple[int, list[Transaction]]]:
    """Plays the steps, and gives each one's number and transaction. A cast's is followed by those of its Bennies."""
    for run in progress.through(runs(steps), PLAYING):
        yield run[0].number, [play.tx for play in play_run(tx, run, on_clock)]


def play_run(tx: Transaction, run: list[LaterStep], on_clock: OnClock | None = None, since: str = "") -> list[Replayed]:
    """Plays one of `runs`. With `since`, a refusal names the step and says to take it back."""
    if len(run) == 1:
        return [_play(tx, run[0], [], on_clock, since)]
    return _play_rerolled(tx, run, on_clock, since)


def runs(steps: list[LaterStep]) -> list[list[LaterStep]]:
    """Each step by itself, except that a cast has its Bennies with it."""
    found: list[list[LaterStep]] = []
    for step in steps:
        if found and step.played.action == Benny.command and step.played.parameters.get("cast") == found[-1][0].number:
            found[-1].append(step)
        else:
            found.append([step])
    return found


def _play(tx: Transaction, step: LaterStep, past: list[PastStep], on_clock: OnClock | None, since: str) -> Replayed:
    try:
        return play_again(tx, step.played, past, on_clock, step.inputs or KeptInput(step.played, step.events))
    except Refused as refusal:
        if not since:
            raise
        title = tx.save.journal.entry(step.number).title.text
        message = f'A later step, "{title}", could not have happened {since}. {_hindrance(tx, refusal)}'
        raise Hindered(message, step, title, refusal) from refusal


def _hindrance(tx: Transaction, refusal: Refused) -> str:
    if not isinstance(refusal, UnmadeRoll):
        return str(refusal)
    mage = tx.state.mages.get(refusal.request.mage)
    return f"{mage.name if mage else 'It'} would need a roll that nobody made: {refusal}."


def _play_rerolled(tx: Transaction, run: list[LaterStep], on_clock: OnClock | None, since: str) -> list[Replayed]:
    """A Benny goes back to a copy of the state before its cast, so they are played without the bystanders."""
    mages, diary = tx.state.mages, tx.state.notes
    reach = dict(mages) if run[0].inputs else _within_reach(tx.state, run)  # a fresh answer may name anyone
    tx.continue_from(replace(tx.state, mages=reach, notes={}))
    past: list[PastStep] = []
    plays = []
    for step in run:
        before = tx.state.clone()
        plays.append(_play(tx, step, [each._replace(before=each.before.clone()) for each in past], on_clock, since))
        again = plays[-1].tx
        played = replace(step.played, rolls=again.inputs.rolls, answers=again.inputs.answers)
        entry = replace(tx.save.journal.entry(step.number), events=again.ledger.journal.events, played=played)
        past.insert(0, PastStep(step.number, entry, before))
    mages.update(tx.state.mages)
    tx.state.mages, tx.state.notes = mages, diary
    return plays


def _within_reach(campaign: Campaign, run: list[LaterStep]) -> dict[int, Mage]:
    """The caster, whoever is named, and those whom a running spell ties to one another."""
    cast = recorded_action(Cast.command, run[0].played.parameters)
    assert isinstance(cast, Cast)
    reached = {cast.mage}
    words = list(cast.fields.values())
    for step in run:
        reached.update(step.played.people.values())
        words += [answer for _, answer in step.played.answers]
    typed = fold(" ".join(words))
    for mage in campaign.mages.values():
        # Without the retracted step, a name that meant a stranger may mean a mage.
        if fold(mage.name) in typed:
            reached.add(mage.uid)
        for effect in mage.effects.values():
            if effect.running and effect.running.caster != mage.uid:
                reached.update((mage.uid, effect.running.caster))
    return {uid: mage for uid, mage in campaign.mages.items() if uid in reached}
