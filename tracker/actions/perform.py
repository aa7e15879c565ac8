"""Performing an action as one whole, journalled step."""

from msgspec.structs import replace

from tracker.actions.action import Action, NothingToDo
from tracker.actions.campaigns.session import Session
from tracker.actions.changes.resuming import Resume
from tracker.actions.changes.rolling import RollDice
from tracker.actions.prompts import NeedsAnswer, Waits
from tracker.actions.recording import applied, write_aside, write_step
from tracker.actions.seats import allowance, once_only, own_wizard, waiting
from tracker.actions.transaction import Transaction
from tracker.base.errors import Refused
from tracker.base.text import find_id
from tracker.engine.play.inputs import Given, ScriptedInput
from tracker.store import changes
from tracker.store.records import Entry
from tracker.views import journal
from tracker.views.guard import offered_to_seats
from tracker.views.reader import CampaignReader
from tracker.views.records import Report, StepKey

NOTHING_GIVEN = Given()


@offered_to_seats
def perform(session: Session, action: Action, given: Given = NOTHING_GIVEN, key: str = "") -> Report:
    """Takes the lock, reads the save afresh, applies the action and commits.

    An exception saves nothing, except that `Waits` says that a seat's step has been saved half done.
    If a seat has made a step with this `key` already, it is told of that one, and makes no other.
    """
    try:
        with session.changing(is_an_action=True) as save:
            reader = session.reader_of(save)
            once_only.require_new(reader, key)
            result = _step(session, reader, action, given)
            once_only.remember(reader, key)
            reader.refresh_copies()
    except once_only.Repeated as repeated:
        return repeated.told_again()
    except NothingToDo as nothing:
        return Report(action.journal_kind, str(nothing), reader.moment(reader.state.now))
    except NeedsAnswer as need:
        need.forget_secrets()
        raise
    except UnicodeEncodeError as error:
        raise Refused("Something that was typed is not valid UTF-8. Type it again.") from error
    session.last_step = StepKey(save.meta.entries)
    if isinstance(result, Waits):
        raise result
    report = reader.report(result)
    if report is None:  # the viewer may not know what was done
        return Report(result.kind, "Done", reader.moment(reader.state.now))
    return replace(report, number=journal.count_seen(reader), step=session.last_step)


def _step(session: Session, viewer: CampaignReader, action: Action, given: Given) -> Entry | Waits:
    if session.seat and viewer.is_wizard:
        allowance.admitted(viewer, action, NOTHING_GIVEN)  # every die and every answer is this player's to give
        return _owners_step(session, viewer, action, own_wizard.asking_for_all(given))
    if session.seat:
        action = allowance.admitted(viewer, action, given)
    if isinstance(action, RollDice):
        return _roll(session, viewer, action, given)
    if isinstance(action, Resume) and not action.drop:
        return waiting.resume(session, viewer, action, given)
    if session.seat:
        return waiting.begin(session, viewer, action, given)
    return _owners_step(session, viewer, action, given)


def _owners_step(session: Session, viewer: CampaignReader, action: Action, given: Given) -> Entry:
    inputs = ScriptedInput(given, session.rng, viewer.for_players)
    tx = Transaction(session.name, viewer.save, viewer.library, viewer.for_players, inputs)
    before = changes.plain(tx.state)
    action = action.resolved(tx)
    for word, _ in given.answers:
        if not _names_a_stat(tx, word):
            action.check_question(tx, word)
    title = applied(tx, action)
    return write_step(tx, action, title, before, session.author)


def _roll(session: Session, seat: CampaignReader, action: RollDice, given: Given) -> Entry:
    """It asks for nothing, so it never waits."""
    if not seat.seat:
        raise Refused("Only a seat's roll goes into the story.")
    inputs = ScriptedInput(Given(given.dice), session.rng)
    tx = Transaction(session.name, seat.save, seat.library, seat.for_players, inputs, seat.seat)
    return write_aside(tx, action, action.apply(tx), session.author)


def _names_a_stat(tx: Transaction, word: str) -> bool:
    """The player of a wizard may be asked for any stat that they were not told."""
    if not tx.is_wizard:
        return False
    return any(find_id(word, [*tx.rules(ruleset).stats, "penalty"]) for ruleset in tx.rulesets_in_play())
