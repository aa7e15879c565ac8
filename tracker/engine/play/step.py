"""What every kind of step has in common."""

from collections.abc import Collection, Iterator
from typing import ClassVar, Protocol

from msgspec import field

from tracker.engine.play.interpreter import Interpreter
from tracker.rules.outline import Reads, Use, Writes
from tracker.rules.schema import Condition, Expression, Ruleset, RuleStruct, Steps

Named = dict[str, Expression]


class StepChecker(Protocol):
    """What a step can ask of the ruleset checker. `key` is the step's own key that a problem lies in."""

    @property
    def ruleset(self) -> Ruleset: ...
    def problem(self, text: str, key: str = "") -> None: ...
    def exists(self, word: str, what: str, options: Collection[str], key: str = "") -> bool: ...
    def is_number_stat(self, stat: str) -> None: ...
    def covers(self, source: str, cases: Collection[str], key: str, wholly: bool) -> None: ...


class Step(RuleStruct, frozen=True, kw_only=True):
    """One thing to do. A kind's first field is its verb, the key that names it in a file.

    Unless it `runs_on_the_clock`, it has no place in a night's sleep or in an effect's own steps.
    """

    runs_on_the_clock: ClassVar[bool] = True

    if_: Condition | None = field(default=None, name="if")
    else_: Steps = field(default=(), name="else")
    why: str | None = None

    def outline(self) -> Iterator[Use]:
        """All that `run` reads, writes, rolls and calls, in order. The checker checks each of these by itself."""
        return iter(())

    def check(self, checker: StepChecker) -> None:
        """Finds the problems that the outline does not show."""

    def run(self, interpreter: Interpreter) -> None:
        raise NotImplementedError

    def play(self, interpreter: Interpreter) -> None:
        """Runs the step if its condition holds, and otherwise its `else`."""
        if self.if_ is None:
            self.run(interpreter)
            return
        holds, secrets = interpreter.narrator.test(self.if_, self.why)
        with interpreter.narrator.concealing(secrets):
            if holds:
                self.run(interpreter)
            elif self.else_:
                interpreter.run(self.else_)


def naming(key: str, named: Named) -> Iterator[Use]:
    """The outline of giving their values to the names that stand under the key."""
    for name, source in named.items():
        yield from (Reads(f"{key}.{name}", source), Writes(name))


def reading(key: str, named: Named) -> Iterator[Use]:
    """The outline of working out the values that stand under the key, to hand them on."""
    for name, source in named.items():
        yield Reads(f"{key}.{name}", source)
