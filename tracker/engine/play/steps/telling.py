"""The steps that tell something."""

from collections.abc import Iterator
from typing import Literal

from tracker.engine import secrecy
from tracker.engine.expressions import templates
from tracker.engine.journal.events import NoteAdded, Said
from tracker.engine.play import sentences
from tracker.engine.play.interpreter import Interpreter
from tracker.engine.play.step import Step, StepChecker
from tracker.engine.state import Note
from tracker.rules.outline import Reads, Use
from tracker.rules.schema import Template


class SayStep(Step, frozen=True):
    """Writes a line in the journal."""

    say: Template
    audience: Literal["gm", "all"] | None = None

    def outline(self) -> Iterator[Use]:
        yield Reads("say", self.say, "text")

    def run(self, interpreter: Interpreter) -> None:
        sentences.say(interpreter.narrator, self.say, why=self.why, audience=self.audience)

    def play(self, interpreter: Interpreter) -> None:
        if self.else_:
            super().play(interpreter)
        else:
            sentences.say(interpreter.narrator, self.say, self.if_, self.why, self.audience)


class HintStep(Step, frozen=True):
    """Tells the players one of these lines, even from a secret effect: the one after the hint that they had last."""

    hint: tuple[str, ...]

    def check(self, checker: StepChecker) -> None:
        if not self.hint:
            checker.problem("This needs at least one line.", "hint")

    def run(self, interpreter: Interpreter) -> None:
        mage = interpreter.mage
        if not self.hint:
            return
        following = 0
        if mage.last_hint in self.hint:
            following = self.hint.index(mage.last_hint) + 1
        mage.last_hint = self.hint[following % len(self.hint)]
        sentences.say(interpreter.narrator, templates.literal(mage.last_hint), audience="all")


class NoteStep(Step, frozen=True):
    """Keeps a note on the mage's sheet."""

    note: Template

    def outline(self) -> Iterator[Use]:
        yield Reads("note", self.note, "text")

    def run(self, interpreter: Interpreter) -> None:
        ledger, mage, narrator = interpreter.ledger, interpreter.mage, interpreter.narrator
        if ledger.quiet:
            return
        said = sentences.worded(narrator, Said(), self.note, self.why)
        note = Note(ledger.uids.new(f"note on {mage.uid}"), said.text, ledger.campaign.now)
        mage.notes[note.uid] = note
        if not ledger.for_players or narrator.is_unseen or said.clouded_by:
            secrecy.keep(ledger.campaign, note.key)
        with ledger.journal.caused_by(note):
            narrator.tell(NoteAdded(text=note.text))
