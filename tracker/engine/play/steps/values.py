"""The steps that give a name its value."""

from collections.abc import Iterator

from msgspec import field

from tracker.dice.rolls import Roll
from tracker.engine.expressions import templates
from tracker.engine.play import questions
from tracker.engine.play.figures import give_name
from tracker.engine.play.interpreter import Interpreter
from tracker.engine.play.narrator import Asking
from tracker.engine.play.step import Named, Step, StepChecker, naming
from tracker.rules.outline import Reads, Use, Writes
from tracker.rules.schema import Expression, Template


class RollStep(Step, frozen=True):
    """Rolls dice. With `faces`, real dice are typed one by one. `detail` follows `why`, and can give numbers.

    Without a `detail`, the sum is told if that is more than the dice.
    """

    roll: Expression
    as_: str | None = field(default=None, name="as")
    faces: bool = False
    detail: Template | None = None

    def outline(self) -> Iterator[Use]:
        yield from (Reads("detail", self.detail, "text"), Reads("roll", self.roll))
        if self.as_:
            yield Writes(self.as_, is_roll=True, keeps_faces=self.faces)

    def check(self, checker: StepChecker) -> None:
        if any(tree.rolls_dice() for tree in Reads("", self.detail, "text").trees()):
            checker.problem("This is told before the roll, so it cannot roll dice of its own.", "detail")

    def run(self, interpreter: Interpreter) -> None:
        ledger, scope = interpreter.ledger, interpreter.scope
        is_casting_roll = interpreter.fate is not None and not interpreter.deciding_rows.miscasts
        could_tell_a_secret = is_casting_roll and ledger.steps.has_secret_penalty(interpreter.rules)
        asking = Asking(self._reason(interpreter), self.faces, tells_only_if_typed=could_tell_a_secret)
        first_event = len(ledger.journal.events)
        total, throws = interpreter.narrator.thrown(lambda scope: scope.value(self.roll), asking, scope)
        if self.as_:
            give_name(scope, self.as_, total)
            scope.rolls[self.as_] = throws[-1] if throws else Roll(0, (0,))
        if not self.detail:
            interpreter.narrator.tell_sum(self.roll, total, first_event)

    def _reason(self, interpreter: Interpreter) -> str | None:
        if not self.detail or interpreter.ledger.quiet:
            return self.why
        # Players read the reason for a roll, so it gives the stats as they know them.
        detail = templates.render(interpreter.ledger.scopes.as_seen(interpreter.scope), self.detail)
        if self.why:
            return f"{self.why}, {detail}"
        return detail


class LetStep(Step, frozen=True):
    """Names values, for the rest of the cast."""

    let: Named

    def outline(self) -> Iterator[Use]:
        return naming("let", self.let)

    def run(self, interpreter: Interpreter) -> None:
        interpreter.narrator.name_values(self.let, self.why)


class AskStep(Step, frozen=True):
    """Asks a question. The answer has the question's name."""

    ask: str

    def outline(self) -> Iterator[Use]:
        yield Writes(self.ask, is_answer=True)

    def check(self, checker: StepChecker) -> None:
        checker.exists(self.ask, "question", checker.ruleset.questions)

    def run(self, interpreter: Interpreter) -> None:
        questions.ask(interpreter.narrator, self.ask, interpreter.find(interpreter.rules.questions, self.ask))
