"""What a ledger is handed so that it can play steps. This is the one place where the engine's recursion is tied."""

from tracker.dice.unknown import NotTold
from tracker.engine.play import skipping, steps, survey
from tracker.engine.play.interpreter import Interpreter
from tracker.engine.play.ledger import StepPlayer
from tracker.rules.schema import StepData


def _play(data: StepData, interpreter: Interpreter) -> None:
    first_event = len(interpreter.ledger.journal.events)
    try:
        steps.step_of(data).play(interpreter)
    except NotTold:
        skipping.leave_out(data, interpreter, first_event)


STEP_PLAYER = StepPlayer(_play, survey.holds_secret, survey.has_secret_penalty, survey.names_read_by_effect)
