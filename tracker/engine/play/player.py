"""What a ledger is handed so that it can play steps. This is the one place where the engine's recursion is tied."""

from tracker.engine.play import steps, survey
from tracker.engine.play.interpreter import Interpreter
from tracker.engine.play.ledger import StepPlayer
from tracker.rules.schema import StepData


def _play(data: StepData, interpreter: Interpreter) -> None:
    steps.step_of(data).play(interpreter)


STEP_PLAYER = StepPlayer(_play, survey.holds_secret, survey.has_secret_penalty)
