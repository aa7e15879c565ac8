"""What a retraction and a correction share: going back to an old step, and telling what differs afterwards."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tracker.actions.action import Action
from tracker.actions.campaigns.session import Session
from tracker.actions.changes.take_backs import AskToTakeBack
from tracker.actions.history import knock_ons
from tracker.actions.history.later_steps import LaterStep, Replayed, Revisions, play_all
from tracker.actions.history.past import refusing_a_misfit, standing_entries
from tracker.actions.recording import applied
from tracker.actions.transaction import Transaction
from tracker.base import progress
from tracker.base.errors import Fix, Refused
from tracker.base.text import whole_number
from tracker.engine import secrecy
from tracker.engine.journal.differences import differences
from tracker.engine.journal.events import GM_ONLY, AnyEvent, Blow, Differs, StatChanged
from tracker.engine.play.inputs import Given, ScriptedInput
from tracker.engine.state import Campaign, StepNotice
from tracker.store.changes import MovingState
from tracker.store.records import LOST, Entry, Played, Replay
from tracker.views.guard import offered
from tracker.views.reader import CampaignReader
from tracker.views.records import Report
from tracker.views.records.lines import RemarkLine


def require_the_gms_view(reader: CampaignReader) -> None:
    if reader.for_players:
        raise Refused("Changing an old step lists differences that may be secret.", Fix.GM_VIEW)


def entry_number(reader: CampaignReader, typed: str) -> int:
    """Refuses one that is no step's."""
    number = whole_number(typed.strip().removeprefix("#"), "The entry's number")
    if not 1 <= number <= reader.save.meta.entries:
        raise Refused(f"The journal has no entry {number}. Its entries run from 1 to {reader.save.meta.entries}.")
    if reader.save.journal.entry(number).step:
        raise Refused("That entry is itself an undo or a redo. Choose a step, or use undo and redo.")
    if reader.save.journal.entry(number).kind == "roll":
        raise Refused("That entry is a player's roll, which changed nothing. Choose a step, or ask for a new roll.")
    return number


def as_it_stands(reader: CampaignReader, wanted: int) -> Entry:
    """The entry, as its latest correction has left it."""
    revisions = Revisions()
    with progress.Task("Finding that step", reader.save.meta.head - wanted) as task:
        for number, entry in standing_entries(reader.save):
            if number <= wanted or entry.kind == LOST:
                break
            task.reach(reader.save.meta.head - number)
            revisions.keeps(number, entry)
    return revisions.applied_to(wanted, reader.save.journal.entry(wanted))


def rewound(tx: Transaction, wanted: int, take_out: bool = False) -> list[LaterStep]:
    """Goes back to before the step, and returns those to play from there, oldest first.

    Earlier retractions and corrections hold, so it goes on back to whatever they changed.
    """
    state = MovingState(tx.state)
    revisions = Revisions(wanted)
    steps: list[LaterStep] = []
    is_found = False
    newest = tx.save.meta.head
    with progress.Task("Going back to that step", newest - wanted) as task:
        for number, entry in standing_entries(tx.save):
            if number < revisions.oldest:
                break
            task.reach(newest - max(number, wanted))
            standing = revisions.applied_to(number, entry)
            played = _record_of(tx, number, standing)
            if number == wanted:
                is_found = number not in revisions.taken_out
                if take_out:
                    revisions.taken_out.add(number)
            if revisions.keeps(number, entry):
                steps.append(LaterStep(number, played, standing.events, latest=revisions.latest_events(number, entry)))
            with refusing_a_misfit(f'The step "{entry.title.text}"'):
                state.move(entry.changes, backwards=True)
                if number == revisions.oldest and is_found:
                    tx.continue_from(state.campaign())
                    return steps[::-1]
    _record_of(tx, wanted, tx.save.journal.entry(wanted))
    raise Refused(f"That step is undone already, so there is nothing to {'take back' if take_out else 'put right'}.")


def played_on(tx: Transaction, steps: list[LaterStep], since: str) -> list[str]:
    """Plays the steps, and returns what there is to tell of their rolls and answers."""
    return [text for step, play in play_all(tx, steps, since) for text in taken_in(tx, step, play)]


def taken_in(tx: Transaction, step: LaterStep, play: Replayed) -> list[str]:
    """Keeps a later step whose figures have changed, and returns what there is to tell of its rolls and answers."""
    events = play.tx.ledger.journal.events
    of_rolls = list(knock_ons.of_step(step, play))
    if of_rolls or _figures(events) != _figures(step.latest):
        tx.replayed[step.number] = Replay(play.title, events, play.tx.outcome)
    return of_rolls


def _figures(events: Sequence[AnyEvent]) -> tuple[list[object], list[int]]:
    """Each change to a stat, and whom a blow left down."""
    changes = [each for each in events if isinstance(each, StatChanged)]
    fallen = [each.mage for each in events if isinstance(each, Blow) and each.down]
    return [(each.mage, each.stat, each.before, each.after) for each in changes], fallen


def conclude(tx: Transaction, old: Campaign, number: int, of_rolls: list[str]) -> None:
    """Once the steps after this one are played, the only events say how the campaign differs from the `old` one."""
    _keep_revealed(old, tx.state)
    _keep_what_awaits_the_gm(tx, old, number)
    tx.continue_from(tx.state)
    tx.ledger.journal.events += differences(old, tx.state, tx.rules)
    tx.ledger.journal.events += knock_ons.as_events(tx, of_rolls, number)


class Preview(NamedTuple):
    """With `given`, the action comes out as the report says: it holds any dice that were rolled for the preview."""

    report: Report
    given: Given


@offered
def preview(session: Session, action: Action, given: Given) -> Preview:
    """What a retraction or a correction would change. Nothing is saved."""
    save = session.folder.read()
    inputs = ScriptedInput(given, session.rng)
    tx = Transaction(session.name, save, session.home.library, session.reader_of(save).for_players, inputs)
    _, _, step = applied(tx, action).text.partition(": ")
    now = tx.moment(tx.state.now)
    lines = tx.lines([_unmarked(event) for event in tx.ledger.journal.events])
    if not lines:
        lines = (RemarkLine(text="Nothing else would be different.", when=now),)
    title = f"If this is {'taken back' if tx.retracts else 'put right'}: {step}"
    return Preview(Report(action.journal_kind, title, now, lines=lines), replace(given, dice=inputs.dice_so_far))


def _unmarked(event: AnyEvent) -> AnyEvent:
    """What is told of the later rolls stays out of the players' log, but is no secret to mark in a preview."""
    if isinstance(event, Differs) and event.causes == [GM_ONLY]:
        return replace(event, causes=[])
    return event


def _record_of(tx: Transaction, number: int, entry: Entry) -> Played:
    """Refuses an entry that cannot be played again."""
    if number <= tx.save.meta.restored_at:
        raise Refused("That step is from before a backup was restored, so it can no longer be changed.")
    if entry.kind == LOST:
        raise Refused(f"{entry.title.text}, so no step before them can be changed.")
    if entry.played is None:
        raise Refused(
            f'"{entry.title.text}" is from save format 1 or a players\' export, so its dice were not kept. Use undo.'
        )
    return entry.played


def _keep_what_awaits_the_gm(tx: Transaction, old: Campaign, number: int) -> None:
    """The notices stay as they were, but for this step's own. A cast that was asked back does not wait again."""
    entry = tx.save.journal.entry(number)
    notices = tx.state.notices = dict(old.notices)
    notice = notices.pop(number, None)
    if notice and notice.about == "asked":
        notices[number] = StepNotice(notice.mage, "granted" if tx.retracts else "corrected")
    if entry.revises in notices and not notices[entry.revises].is_open:
        del notices[entry.revises]  # the answer holds no longer
    if entry.played and entry.played.action == AskToTakeBack.command:
        notices.pop(entry.played.parameters["step"], None)
    ended_a_wait = entry.kind == "drop" or (entry.played and entry.played.resumed)
    may_wait = set(old.waiting)
    if ended_a_wait and not (notice and notice.is_open):
        may_wait.add(entry.title.mage)
    tx.state.waiting = {mage: waiting for mage, waiting in tx.state.waiting.items() if mage in may_wait}


def _keep_revealed(old: Campaign, new: Campaign) -> None:
    """What was hidden by the retracted step is marked as revealed, or its later entries would stay veiled."""
    keys = [entity.key for entity in new.entities()] + [secrecy.sheet_key(uid) for uid in new.mages]
    new.secrets |= {key: False for key in keys if key in old.secrets and key not in new.secrets}
