"""Taking one old step out of the past, and playing every later step again."""

from random import Random
from typing import Annotated

from msgspec.structs import replace

from tracker.actions.action import Action
from tracker.actions.campaigns.session import Session
from tracker.actions.history.later_steps import LaterStep, play_all
from tracker.actions.history.past import refusing_a_misfit, standing_entries
from tracker.actions.parameters import Parameter
from tracker.actions.recording import applied
from tracker.actions.transaction import Transaction
from tracker.base import progress
from tracker.base.errors import Fix, Refused
from tracker.base.text import whole_number
from tracker.engine import secrecy
from tracker.engine.journal.differences import differences
from tracker.engine.journal.events import Headline
from tracker.engine.play.inputs import RecordedInput
from tracker.engine.state import Campaign
from tracker.store.changes import MovingState
from tracker.store.records import LOST, Entry, Played
from tracker.views.guard import offered
from tracker.views.reader import CampaignReader
from tracker.views.records import Report, StepKey
from tracker.views.records.lines import RemarkLine


class Retract(Action, frozen=True, kw_only=True):
    """Take back one old step, and keep all that came after it.

    N is the number of its entry in the GM's log. Nothing is rolled: each later step keeps its dice and answers.
    """

    command = "retract"
    example = "retract 32 --preview"
    title = "Take back one old step"

    number: Annotated[str, Parameter("Entry", "Its number in the journal.", metavar="N")]

    def apply(self, tx: Transaction) -> Headline:
        _require_the_gms_view(tx)
        number = whole_number(self.number.strip().removeprefix("#"), "The entry's number")
        step, old = _step(tx, number), tx.state
        base, later = _without(tx, number)
        tx.continue_from(base)
        play_all(tx, later)
        _keep_revealed(old, tx.state)
        tx.continue_from(tx.state)
        tx.retracts = number
        tx.ledger.journal.events += differences(old, tx.state, tx.rules)
        headline = replace(step.title, text=f"Retracted: {step.title.text}", time=tx.state.now)
        if headline.cover:
            headline.cover = f"Retracted: {headline.cover}"
        return headline


@offered
def of_step(reader: CampaignReader, step: StepKey) -> Retract:
    """The action that takes back this step. It holds the step's number in the GM's log."""
    _require_the_gms_view(reader)
    return Retract(number=str(step._place))


def _require_the_gms_view(reader: CampaignReader) -> None:
    if reader.for_players:
        raise Refused("A retraction lists differences that may be secret.", Fix.GM_VIEW)


@offered
def preview(session: Session, retract: Retract) -> Report:
    """What the retraction would change. Nothing is saved."""
    save = session.folder.read()
    no_dice = RecordedInput((), (), Random())
    tx = Transaction(session.name, save, session.home.library, session.reader_of(save).for_players, no_dice)
    applied(tx, retract)
    title, now = _step(tx, tx.retracts).title.text, tx.moment(tx.state.now)
    lines = tx.lines(tx.ledger.journal.events)
    if not lines:
        lines = (RemarkLine(text="Nothing else would be different.", when=now),)
    return Report(retract.command, f"If this is retracted: {title}", now, lines=lines)


def _step(reader: CampaignReader, number: int) -> Entry:
    if not 1 <= number <= reader.save.meta.entries:
        raise Refused(f"The journal has no entry {number}. Its entries run from 1 to {reader.save.meta.entries}.")
    entry = reader.save.journal.entry(number)
    if entry.step:
        raise Refused(f"Entry {number} is itself an undo or a redo. Retract a step, or use undo and redo.")
    return entry


def _without(tx: Transaction, unwanted: int) -> tuple[Campaign, list[LaterStep]]:
    """The state to start from, and the steps to play on it, oldest first. Earlier retractions hold."""
    state = MovingState(tx.state)
    skipped = set()  # the steps that earlier retractions took out
    oldest = unwanted
    later: list[LaterStep] = []
    is_found = False
    newest = tx.save.meta.head
    with progress.Task("Going back to that step", newest - unwanted) as task:
        for number, entry in standing_entries(tx.save):
            if number < oldest:
                break
            task.reach(newest - max(number, unwanted))
            played = _record_of(tx, number, entry)
            if number == unwanted:
                is_found = number not in skipped
            elif number not in skipped and entry.retracts:
                skipped.add(entry.retracts)
            elif number not in skipped:
                later.append(LaterStep(number, played))
            oldest = min(oldest, entry.retracts or oldest)
            with refusing_a_misfit(f"Entry {number} ({entry.title.text})"):
                state.move(entry.changes, backwards=True)
                if number == oldest and is_found:
                    return state.campaign(), later[::-1]
    _record_of(tx, unwanted, tx.save.journal.entry(unwanted))
    raise Refused(f"Entry {unwanted} is undone already, so there is nothing to retract.")


def _record_of(tx: Transaction, number: int, entry: Entry) -> Played:
    """Refuses an entry that cannot be played again."""
    if number <= tx.save.meta.restored_at:
        raise Refused(f"Entry {number} is from before a backup was restored, and a retraction cannot cross that.")
    if entry.kind == LOST:
        raise Refused(f"{entry.title.text}, and a retraction cannot cross them.")
    if entry.played is None:
        raise Refused(
            f"Entry {number} is from save format 1 or a players' export, so its dice were not kept. Use undo."
        )
    return entry.played


def _keep_revealed(old: Campaign, new: Campaign) -> None:
    """What was hidden by the retracted step is marked as revealed, or its later entries would stay veiled."""
    keys = [entity.key for entity in new.entities()] + [secrecy.sheet_key(uid) for uid in new.mages]
    new.secrets |= {key: False for key in keys if key in old.secrets and key not in new.secrets}
