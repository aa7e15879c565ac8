"""Runs a ruleset's steps. Given the same state, dice and answers, it does the same."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import TypeVar

from tracker.base.errors import Refused
from tracker.base.spans import minutes_in
from tracker.base.text import fold
from tracker.dice.evaluate import Value
from tracker.dice.unknown import TICKS, NotTold
from tracker.engine import secrecy
from tracker.engine.expressions.budget import OverLimit
from tracker.engine.expressions.functions import plain
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal.events import GM_ONLY, LeftOut, Notice
from tracker.engine.play import spell_state
from tracker.engine.play.fate import Fate, Rows
from tracker.engine.play.figures import guises_under
from tracker.engine.play.inputs import BadInput, Roller
from tracker.engine.play.ledger import Ledger
from tracker.engine.play.narrator import Narrator
from tracker.engine.play.signals import Ended
from tracker.engine.state import Effect, Mage
from tracker.engine.stats import untold
from tracker.rules.schema import Steps

Rule = TypeVar("Rule")


class Interpreter:
    """One run of steps for one mage.

    `picked` is the first row that the GM chose, by each table that has it. `effect` is the effect whose own steps
    these are, if any, and `fate` what is to become of the spell, if they are a cast's.
    """

    def __init__(
        self, ledger: Ledger, scope: Scope, picked: Mapping[str, str] | None = None, effect: Effect | None = None
    ) -> None:
        self.ledger = ledger
        self.scope = scope
        self.rules = scope.rules
        self.mage = scope.mage
        self.narrator = Narrator(ledger, scope)
        self.rows = Rows(scope.mage.uid, picked)
        self.effect = effect
        self.in_picked_secret = False
        self.secrets_made: list[str] = []  # by the secret row under way, which stays hidden for as long as they do
        self.fate: Fate | None = None
        self.subject = ""  # the spell that these steps are done on, if they are an action's that names one

    def run(self, program: Steps) -> None:
        with self.scope.budget:
            for data in program:
                self.scope.budget.spend()
                self.ledger.steps.play(data, self)

    def find(self, options: Mapping[str, Rule], key: str) -> Rule:
        """A part of the ruleset. The steps of a running effect may name one that has since been taken out."""
        if key not in options:
            raise Refused(f'{self.rules.name} no longer has "{key}".')
        return options[key]

    def mage_called(self, name: str) -> Mage | None:
        if fold(name) == fold(self.mage.name):
            return self.mage
        return self.ledger.people.find(name)

    def names_in(self, value: Value) -> list[str]:
        """Whom a step's `on` means. Like a cast's target, it may be several names with commas between."""
        if not isinstance(value, tuple):
            value = tuple(self.ledger.people.names_in(str(plain(value))))
        return list({fold(name): name for name in value}.values())

    @property
    def deciding_rows(self) -> Rows:
        """Where a row counts that is reached here: with the mage's own cast, if one is under way.

        An outcome must not tell of a secret effect, so that one's rows count only for its own steps.
        """
        of_the_cast = self.ledger.cast_rows
        if of_the_cast and of_the_cast.mage == self.mage.uid and not self.starts_secrets:
            return of_the_cast
        return self.rows

    @property
    def starts_secrets(self) -> bool:
        """What a secret effect or a secret row starts is secret too. A secret size does not hide what it starts."""
        if self.effect and secrecy.is_secret(self.ledger.campaign, self.effect.key):
            return True
        return any(not key.endswith(".size") for key in self.narrator.concealed_by)


@contextmanager
def faults_noted(ledger: Ledger, mage: Mage) -> Iterator[None]:
    """A fault in the rules is noted, and time goes on."""
    try:
        yield
    except (OverLimit, BadInput):
        raise
    except NotTold:
        ledger.journal.record(LeftOut(text="what the rules do at this point"), mage)
    except Refused as refusal:
        ledger.journal.record(Notice(about="rule failed", subject=str(refusal), causes=[GM_ONLY]), mage)


def _scope_of(ledger: Ledger, mage: Mage, effect: Effect | None) -> Scope:
    scope = ledger.scopes.of(mage)
    if effect:
        age = minutes_in(ledger.campaign.now - effect.started)
        # A stat comes first, where the effect is from another ruleset that has a field of the same name.
        cast_fields = {name: value for name, value in effect.cast_fields.items() if name not in scope.rules.stats}
        scope.variables |= {"spell": effect.spell, **cast_fields, **effect.values, "ticks": effect.ticks, "age": age}
        scope.variables |= untold.parts_under(untold.FIELD, effect) | untold.parts_under(untold.VALUE, effect)
        if untold.FIRST_TICK in effect.untold:
            scope.variables["ticks"] = TICKS
        scope.guises = guises_under("cast.", effect.guises) | guises_under("values.", effect.guises)
    return scope


def holds_for(ledger: Ledger, mage: Mage, condition: str, effect: Effect) -> bool:
    """Whether a condition of the effect's own holds. One that cannot be worked out does not."""
    with faults_noted(ledger, mage):
        return _scope_of(ledger, mage, effect).holds(condition)
    return False


def run_hook(ledger: Ledger, mage: Mage, program: Steps, effect: Effect | None = None, roller: Roller = "gm") -> None:
    """Runs steps that the clock or an effect calls for."""
    if not program:
        return
    interpreter = Interpreter(ledger, _scope_of(ledger, mage, effect), effect=effect)
    # What such an effect says of itself would give its size or its timing away.
    if effect and secrecy.is_secret(ledger.campaign, effect.size_key):
        interpreter.narrator.concealed_by = [effect.size_key]
    with faults_noted(ledger, mage), ledger.journal.caused_by(effect), ledger.rolled_by(roller):
        with suppress(Ended):
            interpreter.run(program)
        spell_state.tell_of_defaults(interpreter.narrator)
