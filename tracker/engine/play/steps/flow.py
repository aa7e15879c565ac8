"""The steps that decide which steps run next."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from msgspec import field

from tracker.base.errors import Refused, quoted
from tracker.dice.ranges import parse_ranges
from tracker.engine.expressions.functions import plain
from tracker.engine.journal.events import Said
from tracker.engine.play import sentences, table_rolls
from tracker.engine.play.interpreter import Interpreter
from tracker.engine.play.signals import NO_REASON, Barred, Ended
from tracker.engine.play.step import Named, Step, StepChecker, naming
from tracker.rules.outline import Branches, Calls, Reads, RollsOn, Runs, Stops, Use
from tracker.rules.schema import Expression, Steps, Template
from tracker.rules.tables import case_for, condition_for


class TableStep(Step, frozen=True):
    """Rolls on a table: with other `dice`, again until the total is in `only`, or not at all if it names a `row`."""

    table: str
    dice: Expression | None = None
    row: str | None = None
    only: str | None = None

    def outline(self) -> Iterator[Use]:
        yield Reads("dice", self.dice)
        yield RollsOn(self.table, self.dice, self.row, self.only)

    def check(self, checker: StepChecker) -> None:
        if checker.exists(self.table, "table", checker.ruleset.tables) and self.row is not None:
            checker.exists(self.row, "row", checker.ruleset.tables[self.table].rows, "row")
        if self.only is not None and not parse_ranges(self.only):
            checker.problem(f'{quoted(self.only)} is not a range, such as "1-69".', "only")

    def run(self, interpreter: Interpreter) -> None:
        with interpreter.ledger.rolled_by("gm"):
            table_rolls.roll_on(interpreter, RollsOn(self.table, self.dice, self.row, self.only))


class RunStep(Step, frozen=True):
    """Runs a routine, after naming the values in `with`."""

    routine: str = field(name="run")
    with_: Named = field(default={}, name="with")

    def outline(self) -> Iterator[Use]:
        yield from naming("with", self.with_)
        yield Calls(self.routine)

    def check(self, checker: StepChecker) -> None:
        checker.exists(self.routine, "routine", checker.ruleset.routines)

    def run(self, interpreter: Interpreter) -> None:
        interpreter.narrator.name_values(self.with_, self.why)
        interpreter.run(interpreter.find(interpreter.rules.routines, self.routine))


class RefuseStep(Step, frozen=True):
    """Bars the cast."""

    runs_on_the_clock: ClassVar[bool] = False

    refuse: Template

    def outline(self) -> Iterator[Use]:
        yield from (Reads("refuse", self.refuse, "text"), Stops())

    def run(self, interpreter: Interpreter) -> None:
        if interpreter.ledger.resumed == "rolled":
            return
        narrator = interpreter.narrator
        said = sentences.worded(narrator, Said(), self.refuse, self.why)
        if interpreter.ledger.for_players and narrator.concealed_by:
            raise Barred(NO_REASON)
        if interpreter.ledger.for_players:
            raise Barred(said.text_seen)
        raise Barred(said.text)


class EndStep(Step, frozen=True):
    """Ends the cast, or only this row. A `void` row is told as one that did not happen."""

    end: Literal["success", "failure", "miscast", "row", "void"]

    def outline(self) -> Iterator[Use]:
        yield Stops(only_the_row=self.end in ("row", "void"), fails=self.end == "failure")

    def run(self, interpreter: Interpreter) -> None:
        raise Ended(self.end)


class ThenStep(Step, frozen=True):
    """Groups steps under one condition."""

    then: Steps

    def outline(self) -> Iterator[Use]:
        yield Runs("then", self.then)

    def run(self, interpreter: Interpreter) -> None:
        interpreter.run(self.then)


class RepeatStep(Step, frozen=True):
    """Runs its steps a number of times."""

    repeat: Expression
    steps: Steps = ()

    def outline(self) -> Iterator[Use]:
        yield Reads("repeat", self.repeat)
        yield Branches(((None, Runs("steps", self.steps)), (None, Runs("steps", ()))))

    def check(self, checker: StepChecker) -> None:
        if not self.steps:
            checker.problem('Say what to repeat, in "steps".')

    def run(self, interpreter: Interpreter) -> None:
        for _ in range(interpreter.narrator.whole(self.repeat, self.why).value):
            interpreter.run(self.steps)


class ChooseStep(Step, frozen=True):
    """Runs the steps that stand under the value's own word, or under a range that holds it."""

    choose: str
    cases: dict[str, Steps] = {}

    def outline(self) -> Iterator[Use]:
        yield Reads("choose", self.choose)
        branches = []
        for key, steps in self.cases.items():
            branches.append((condition_for(self.choose, key), Runs(f"cases.{key}", steps)))
        yield Branches(tuple(branches))

    def check(self, checker: StepChecker) -> None:
        checker.covers(self.choose, self.cases, "cases", wholly=self.if_ is None)

    def run(self, interpreter: Interpreter) -> None:
        narrator = interpreter.narrator
        with narrator.concealing(narrator.secrets_asked_after(self.choose)):
            value = narrator.figure(lambda scope: scope.value(self.choose), self.why).value
            key = case_for(self.cases, value)
            if key is None:
                missing = f"{self.choose} = {plain(value)}"
                raise Refused(f"{interpreter.rules.name} has nothing for {missing}. Fix the ruleset.")
            interpreter.run(self.cases[key])
