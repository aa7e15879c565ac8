"""The steps that decide what becomes of spells."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from msgspec import field
from msgspec.structs import replace

from tracker.engine.journal.events import SpellForgotten
from tracker.engine.play import questions, running, spell_questions, spell_state
from tracker.engine.play.fate import Course
from tracker.engine.play.interpreter import Interpreter
from tracker.engine.play.signals import NoBetter
from tracker.engine.play.step import Named, Step, StepChecker, reading
from tracker.engine.secrecy import SOMEONE
from tracker.rules.outline import Reads, Upsets, Use, Writes
from tracker.rules.schema import Expression


class LandsStep(Step, frozen=True):
    """Says where the spell will land once the cast is over: on its targets, its caster, or whom `on` names.

    The question that it `asks` is put first, unless the spell does nothing that could land.
    `with` sets what the ruleset offers.
    """

    runs_on_the_clock: ClassVar[bool] = False

    lands: Literal["targets", "caster", "named"]
    asks: str | None = None
    on: Expression | None = None
    with_: Named = field(default={}, name="with")
    scale: Literal["double", "half"] | None = None
    no_save: bool = False
    reversed: bool = False
    locked: bool = False

    def outline(self) -> Iterator[Use]:
        if self.asks:
            yield Writes(self.asks, is_answer=True)
        yield Reads("on", self.on)
        yield from reading("with", self.with_)

    def check(self, checker: StepChecker) -> None:
        if (self.lands == "named") != (self.on is not None):
            checker.problem('"on" goes with lands = "named", and only with that.')
        if self.asks:
            checker.exists(self.asks, "question", checker.ruleset.questions, "asks")
        for key in self.with_:
            checker.exists(key, "name in casting.offers", checker.ruleset.casting.offers, "with")

    def run(self, interpreter: Interpreter) -> None:
        fate, narrator = interpreter.fate, interpreter.narrator
        if self.asks:
            if fate is None or not fate.does.acts:
                interpreter.scope.variables[self.asks] = SOMEONE
                return
            questions.ask(narrator, self.asks, interpreter.find(interpreter.rules.questions, self.asks))
        if fate is None:
            return
        why = self.why or "whom it lands on"
        names = []
        if self.on is not None:
            names = interpreter.names_in(narrator.rolling(why).value(self.on))
        fate.course = Course(
            on=self.lands,
            names=tuple(names),
            offered=narrator.given(self.with_, why),
            scale=self.scale,
            aspect=spell_questions.aspect(narrator, fate.does, self.scale),
            no_save=self.no_save,
            reversed=self.reversed,
            locked=self.locked,
        )


class GradeStep(Step, frozen=True):
    """Says how good the casting roll was, for a reroll, which keeps the better one.

    A roll that is graded below 0 cannot be made again, and as a reroll it stands whatever came before.
    """

    runs_on_the_clock: ClassVar[bool] = False

    grade: Expression

    def outline(self) -> Iterator[Use]:
        yield Reads("grade", self.grade)

    def run(self, interpreter: Interpreter) -> None:
        fate = interpreter.fate
        if fate is None or fate.grade is not None:
            return
        fate.grade = interpreter.narrator.whole(self.grade, self.why).value
        if fate.grade_to_beat is not None and 0 <= fate.grade <= fate.grade_to_beat:
            raise NoBetter


class ReleaseStep(Step, frozen=True):
    """Ends the spells that the mage keeps running, or only the sustained ones, except those that are locked."""

    release: Literal["spells", "sustained"]

    def outline(self) -> Iterator[Use]:
        yield Upsets()

    def run(self, interpreter: Interpreter) -> None:
        running.release(interpreter.ledger, interpreter.mage, only_sustained=self.release == "sustained")


class ForgetStep(Step, frozen=True):
    """Forgets the spell that has gone longest uncast."""

    forget: Literal["stalest"]

    def outline(self) -> Iterator[Use]:
        yield Upsets()

    def run(self, interpreter: Interpreter) -> None:
        journal, mage = interpreter.ledger.journal, interpreter.mage
        known = spell_state.known(mage)
        if known:
            stalest = min(known, key=lambda spell: spell.last_cast)
            mage.spells[stalest.uid] = replace(stalest, forgotten=True)
            interpreter.ledger.stats.moved.add(mage.uid)
            # A forgotten spell shows as forgotten, without its cause.
            with journal.caused_by(None):
                journal.record(SpellForgotten(spell=stalest.name), mage)
