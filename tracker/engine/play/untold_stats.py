"""Asking the player for a stat that is only known as a range, when a rule needs it."""

from collections.abc import Callable
from functools import partial

from tracker.base.bounds import Bounds
from tracker.base.errors import Refused
from tracker.base.text import whole_number
from tracker.dice.unknown import UNTOLD
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal.events import Answered
from tracker.engine.journal.recorder import Recorder
from tracker.engine.play.inputs import BadInput, QuestionRequest
from tracker.engine.stats import fields


class StatAsker:
    """An answer holds for one action, and only while the stat's range stays the same."""

    def __init__(self, answer: Callable[[QuestionRequest], str], journal: Recorder) -> None:
        self._answer = answer
        self._journal = journal
        self._known: dict[tuple[int, str, Bounds], int | None] = {}

    def __call__(self, scope: Scope, key: str, bounds: Bounds) -> int | None:
        """None if the player does not know."""
        asked = scope.mage.uid, key, bounds
        if asked not in self._known:
            self._known[asked] = self._ask(scope, key, bounds)
        return self._known[asked]

    def _ask(self, scope: Scope, key: str, bounds: Bounds) -> int | None:
        name = fields.label(key, scope.rules.stats[key]) if key in scope.rules.stats else "Casting penalty"
        text = f"The rules need {scope.mage.name}'s {name} ({bounds}). What is it just now? Give ? if you do not know."
        check = partial(_accepted, name, bounds)
        request = QuestionRequest(key=key, text=text, assumed=UNTOLD, may_be_untold=True, range=bounds, check=check)
        number = check(self._answer(request))
        if number is not None:
            self._journal.record(Answered(text=f"{name}, for this once:", key=key, answer=str(number)), scope.mage)
        return number


def _accepted(name: str, bounds: Bounds, typed: str) -> int | None:
    if typed.strip() == UNTOLD:
        return None
    try:
        number = whole_number(typed, name)
    except Refused as refusal:
        raise BadInput(str(refusal)) from refusal
    if number not in bounds:
        raise BadInput(f"{name} cannot be {number}: it is {bounds}. If an effect on it is over, end that first.")
    return number
