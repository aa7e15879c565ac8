"""What a ledger is handed so that it can play steps. This is the one place where the engine's recursion is tied."""

from tracker.engine.play import steps, survey
from tracker.engine.play.ledger import StepPlayer

STEP_PLAYER = StepPlayer(steps.play, survey.holds_secret, survey.has_secret_penalty)
