"""Performing an action as one whole, journalled step; and playing a recorded step again."""

from collections.abc import Iterable
from random import Random

from tracker.actions.action import Action, NothingToDo
from tracker.actions.campaigns.session import Session
from tracker.actions.changes.resuming import Resume
from tracker.actions.history.past import PastStep
from tracker.actions.prompts import Waits
from tracker.actions.recording import applied, write_step
from tracker.actions.registry import recorded_action
from tracker.actions.seats import allowance, waiting
from tracker.actions.transaction import Transaction
from tracker.base.errors import Refused
from tracker.engine.journal.events import AnyEvent
from tracker.engine.play.inputs import Given, RecordedInput, ScriptedInput
from tracker.store import changes
from tracker.store.records import Entry, Played
from tracker.views.guard import offered_to_seats
from tracker.views.reader import CampaignReader
from tracker.views.records import Report

NOTHING_GIVEN = Given()


@offered_to_seats
def perform(session: Session, action: Action, given: Given = NOTHING_GIVEN) -> Report:
    """Takes the lock, reads the save afresh, applies the action and commits.

    An exception saves nothing, except that `Waits` says that a seat's step has been saved half done.
    """
    try:
        with session.changing(is_an_action=True) as save:
            reader = session.reader_of(save)
            result = _step(session, reader, action, given)
            reader.refresh_copies()
    except NothingToDo as nothing:
        return Report(action.journal_kind, str(nothing), reader.moment(reader.state.now))
    except UnicodeEncodeError as error:
        raise Refused("Something that was typed is not valid UTF-8. Type it again.") from error
    session.last_step = save.meta.head
    if isinstance(result, Waits):
        raise result
    return reader.report(result, number=save.meta.head) or Report(result.kind, "Done", reader.moment(reader.state.now))


def _step(session: Session, viewer: CampaignReader, action: Action, given: Given) -> Entry | Waits:
    if session.seat:
        action = allowance.admitted(viewer, action, given)
    if isinstance(action, Resume) and not action.drop:
        return waiting.resume(session, viewer, action, given)
    if session.seat:
        return waiting.begin(session, viewer, action, given)
    inputs = ScriptedInput(given, session.rng, viewer.for_players)
    tx = Transaction(session.name, viewer.save, viewer.library, viewer.for_players, inputs)
    before = changes.plain(tx.state)
    action = action.resolved(tx)
    for word, _ in given.answers:
        action.check_question(tx, word)
    return write_step(tx, action, applied(tx, action), before, session.author)


def rehearse(session: Session, action: Action) -> Report:
    """What an action that rolls nothing would do. Nothing is saved."""
    save = session.folder.read()
    for_players = session.reader_of(save).for_players
    tx = Transaction(session.name, save, session.home.library, for_players, RecordedInput((), (), Random()))
    title = applied(tx, action.resolved(tx))
    return Report(action.command, title.text, tx.moment(tx.state.now), lines=tx.lines(tx.ledger.journal.events))


def play_again(reader: CampaignReader, played: Played, past: Iterable[PastStep] = ()) -> list[AnyEvent]:
    """Applies a recorded step to the reader's campaign, with its own dice, answers, uids and rulesets.

    Nothing is rolled and nothing is saved. If it is refused, the campaign is left half changed.
    """
    inputs = RecordedInput(played.rolls, played.answers, Random(), played.own_rolls)
    tx = Transaction(reader.name, reader.save, reader.library, played.for_players, inputs, played.seat)
    tx.pinned, tx.ledger.uids.earlier, tx.ledger.people.earlier = played.rulesets, played.uids, played.people
    tx.past, tx.ledger.people.is_played_again = past, True
    tx.take_up(played.resumed, played.seat)
    applied(tx, recorded_action(played.action, played.parameters))
    return tx.ledger.journal.events
