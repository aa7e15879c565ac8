"""The steps that change a mage or the world."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from operator import methodcaller

from msgspec import field

from tracker.base.errors import Refused, quoted
from tracker.base.text import fold
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal.events import Said
from tracker.engine.play import doing, effects, landing, learning, sizing, spell_state, world
from tracker.engine.play.figures import guises_of, true_values
from tracker.engine.play.interpreter import Interpreter
from tracker.engine.play.narrator import Narrator
from tracker.engine.play.step import Named, Step, StepChecker, reading
from tracker.engine.secrecy import effect_secrets
from tracker.engine.state import Effect, Mage, Spell
from tracker.engine.stats import fields
from tracker.rules.outline import Calls, Changes, Reads, Starts, Upsets, Use
from tracker.rules.schema import Duration, Expression
from tracker.rules.vocabulary import AMOUNT, COMMON_ACTIONS, SPELL


class ChangeStep(Step, frozen=True):
    """Moves a stat or a spell's field, stopping at its ends, or sets a choice. `spell` says which, if not this one."""

    change: str
    by: Expression | None = None
    to: Expression | None = None
    on: str | None = None
    spell: str | None = None

    def outline(self) -> Iterator[Use]:
        yield _spell_use(self.spell)
        yield from (Reads("by", self.by), Reads("to", self.to), Reads("on", self.on), Changes(self.change))

    def check(self, checker: StepChecker) -> None:
        rules = checker.ruleset
        changed = rules.spell.get(self.change) or rules.stats.get(self.change)
        if changed and changed.choices and self.to is not None:
            for tree in Reads("", self.to).trees():
                if tree.kind == "value":
                    checker.exists(str(tree.value), f"choice of {self.change}", [*map(str, changed.choices)], "to")
        elif self.change not in rules.spell:
            checker.is_number_stat(self.change)
        elif changed and (changed.text or changed.choices):
            checker.problem(f"{quoted(self.change)} is not a plain number, so it cannot rise or fall.")
        if self.spell and self.change not in rules.spell:
            checker.problem(f"{quoted(self.change)} is no field of a spell, so it takes no spell.", "spell")
        if self.on and self.change in rules.spell:
            checker.problem("A step can change only its own mage's spells.", "on")
        if (self.by is None) == (self.to is None):
            checker.problem('A "change" step needs either "by" or "to".')

    def run(self, interpreter: Interpreter) -> None:
        ledger, narrator = interpreter.ledger, interpreter.narrator
        scope = narrator.rolling(self.why)
        if self.spell:
            for spell in spell_state.chosen(scope, self.spell):
                by, to = self._amounts(narrator, scope.with_values(spell_state.values_of(scope, spell)))
                spell_state.shift(ledger, scope, spell.name, self.change, by, to)
            return
        by, to = self._amounts(narrator, scope)
        if self.change in scope.rules.spell:
            spell_state.shift(ledger, scope, str(scope.lookup(SPELL)), self.change, by, to)
            return
        for name in _names_on(interpreter, scope, self.on):
            target = interpreter.mage_called(name)
            if target is None:
                continue
            theirs = ledger.scopes.rulebook(target.ruleset)
            if target.ruleset == interpreter.mage.ruleset or (theirs.open_stats and self.change in theirs.stats):
                self._change_stat(interpreter, target, by, to)
            else:
                label = fields.label(self.change, scope.rules.stats[self.change])
                text = f"{target.name} plays by other rules, so the change to {label} needs a ruling"
                narrator.tell(Said(text=f"{text}, and is not on the sheet.", is_left_undone=True))

    def _change_stat(self, interpreter: Interpreter, target: Mage, by: int, to: int | str | None) -> None:
        keeper, stat = interpreter.ledger.stats, interpreter.rules.stats.get(self.change)
        if to is not None and stat and stat.choices:
            keeper.choose(target, self.change, to)
        elif not isinstance(to, str):
            keeper.shift_by_rule(target, self.change, by, to)

    def _amounts(self, narrator: Narrator, scope: Scope) -> tuple[int, int | str | None]:
        """What the step adds, and what it sets. That is a word only for a field with choices."""
        if self.to is None:
            return narrator.whole(self.by or 0, self.why, scope).value, None
        changed = scope.rules.spell.get(self.change) or scope.rules.stats.get(self.change)
        if changed is None or not changed.choices:
            return 0, narrator.whole(self.to, self.why, scope).value
        choice = narrator.figure(methodcaller("plain", self.to), self.why, scope).value
        if choice not in changed.choices:
            raise Refused(f"{scope.rules.name} has no choice {quoted(choice)} of {self.change}. Fix the ruleset.")
        return 0, choice


class DoStep(Step, frozen=True):
    """Runs an action, with the fields in `with`: on the mage, or by their own ruleset on those whom `on` names."""

    do: str
    with_: Named = field(default={}, name="with")
    on: str | None = None

    def outline(self) -> Iterator[Use]:
        yield from reading("with", self.with_)
        yield from (Reads("on", self.on), Calls(self.do, is_action=True))

    def check(self, checker: StepChecker) -> None:
        actions = checker.ruleset.actions
        if self.do in COMMON_ACTIONS:
            if list(self.with_) != [AMOUNT]:
                checker.problem(f'Give its amount and nothing else, as in with = {{ {AMOUNT} = "1d6" }}.')
        elif self.on:
            checker.problem(f"Only {', '.join(COMMON_ACTIONS)} can be done on someone else.", "on")
        elif checker.exists(self.do, "action", actions):
            for key in self.with_:
                checker.exists(key, "field", actions[self.do].fields, "with")

    def run(self, interpreter: Interpreter) -> None:
        ledger, narrator = interpreter.ledger, interpreter.narrator
        scope = narrator.rolling(self.why)
        if self.do not in COMMON_ACTIONS:
            given = narrator.given(self.with_, self.why)
            doing.do(ledger, interpreter.mage, self.do, true_values(given), interpreter, guises_of(given))
            return
        amount = narrator.whole(self.with_[AMOUNT], self.why).changed(lambda amount: max(0, amount))
        for name in _names_on(interpreter, scope, self.on):
            target = interpreter.mage_called(name)
            if target:
                doing.apply_amount(ledger, target, self.do, amount, interpreter)
            else:
                doing.leave_to_the_table(narrator, self.do, amount, name)


class EffectStep(Step, frozen=True):
    """Puts an effect on the mage, or on those whom `on` names. `spell` says which it bars, if not this one."""

    effect: str
    for_: Duration | None = field(default=None, name="for")
    with_: Named = field(default={}, name="with")
    on: str | None = None
    spell: str | None = None

    def outline(self) -> Iterator[Use]:
        yield _spell_use(self.spell)
        yield from reading("with", self.with_)
        yield Starts(
            "effects", self.effect, tuple(self.with_), self.for_, self.spell is not None, tuple(self.with_.values())
        )
        yield Reads("on", self.on)

    def check(self, checker: StepChecker) -> None:
        if checker.exists(self.effect, "effect", checker.ruleset.effects):
            for key in self.with_:
                checker.exists(key, "value", checker.ruleset.effects[self.effect].values, "with")
        if self.spell and self.on:
            checker.problem("A step can bar only its own mage's spells.", "on")

    def run(self, interpreter: Interpreter) -> None:
        if self.spell is None:
            self._start(interpreter, None)
            return
        for spell in spell_state.chosen(interpreter.narrator.rolling("which spell"), self.spell):
            self._start(interpreter, spell)

    def _start(self, interpreter: Interpreter, spell: Spell | None) -> None:
        ledger, narrator = interpreter.ledger, interpreter.narrator
        rule = interpreter.find(interpreter.rules.effects, self.effect)
        effect = effects.new_effect(ledger, interpreter.mage, self.effect, rule, secret=interpreter.starts_secrets)
        with _making(interpreter, effect_secrets(ledger.campaign, effect)), ledger.rolled_by("gm"):
            values = narrator.loosely_given(self.with_, self.why or f"the size of {effects.name_of(effect)}")
            sizing.roll_size(narrator, effect, values, self.for_ or rule.lasts, self.why)
            learning.take_told_length(ledger, interpreter.mage, effect)
            if spell:
                effect.spell = spell.name
                effect.cast_fields |= spell_state.values_of(interpreter.scope, spell)
            first, *others = _names_on(interpreter, narrator.rolling(self.why), self.on)
            copies = [effects.copy_of(ledger, interpreter.mage, effect) for _ in others]
            _put_on(interpreter, first, effect)
        for name, copy in zip(others, copies, strict=True):
            with _making(interpreter, effect_secrets(ledger.campaign, copy)):
                _put_on(interpreter, name, copy)


class RemoveStep(Step, frozen=True):
    """Ends the mage's effects of this id; with a `count`, only that many of the oldest.

    With `spell`, it ends only those that bar that spell or were begun by it. An action on one spell means that one.
    """

    remove: str
    count: Expression | None = None
    spell: str | None = None

    def outline(self) -> Iterator[Use]:
        yield from (_spell_use(self.spell), Reads("count", self.count), Upsets(ends=self.remove))

    def check(self, checker: StepChecker) -> None:
        checker.exists(self.remove, "effect", checker.ruleset.effects)

    def run(self, interpreter: Interpreter) -> None:
        rule = interpreter.rules.effects.get(self.remove)
        borne = [each for each in interpreter.mage.effects.values() if effects.is_one_of(each, self.remove, rule)]
        borne = self._of_its_spell(interpreter, borne)
        if self.count is not None:
            count = interpreter.narrator.whole(self.count, self.why).value
            borne = borne[: max(0, count)]
        starting = interpreter.effect
        if starting and not any(step.get("remove") == self.remove for step in starting.rule.on_start):
            starting = None
        for effect in borne:
            effects.end(interpreter.ledger, interpreter.mage, effect, by=starting)

    def _of_its_spell(self, interpreter: Interpreter, borne: list[Effect]) -> list[Effect]:
        if self.spell == spell_state.ALL or not (self.spell or interpreter.subject):
            return borne
        if self.spell:
            chosen = spell_state.chosen(interpreter.narrator.rolling("which spell"), self.spell)
            names = [fold(spell.name) for spell in chosen]
        else:
            names = [fold(interpreter.subject), ""]  # one that came from no spell ends too
        return [effect for effect in borne if fold(effect.own_spell) in names]


class WorldStep(Step, frozen=True):
    """Adds an entry to the world. If it `holds_spell`, the spell lands on its targets when the entry ends."""

    world: str
    for_: Duration | None = field(default=None, name="for")
    with_: Named = field(default={}, name="with")
    holds_spell: bool = False

    def outline(self) -> Iterator[Use]:
        yield from reading("with", self.with_)
        yield Starts("world", self.world, tuple(self.with_), self.for_)

    def check(self, checker: StepChecker) -> None:
        if checker.exists(self.world, "world entry", checker.ruleset.world):
            for key in self.with_:
                checker.exists(key, "value", checker.ruleset.world[self.world].values, "with")

    def run(self, interpreter: Interpreter) -> None:
        ledger, mage, narrator = interpreter.ledger, interpreter.mage, interpreter.narrator
        rule = interpreter.find(interpreter.rules.world, self.world)
        entry = world.new_entry(ledger, self.world, rule, secret=interpreter.starts_secrets)
        spell = interpreter.scope.lookup("spell")
        entry.by = mage.uid
        if spell:
            entry.origin = f"{mage.name}'s {spell}"
        else:
            entry.origin = mage.name
        if self.holds_spell and interpreter.fate:
            entry.spell = landing.delayed(interpreter, interpreter.fate)
        secrets = [entry.key] if entry.key in ledger.campaign.secrets else []
        with _making(interpreter, secrets), ledger.rolled_by("gm"):
            values = narrator.given(self.with_, self.why or f"the size of {entry.name}")
            seconds = world.roll_size(narrator, entry, rule, values, self.for_ or rule.lasts, self.why)
            world.place(ledger, entry, seconds, rule.harmless)


def _making(interpreter: Interpreter, secrets: list[str]) -> AbstractContextManager[None]:
    """Hides what is told meanwhile by the secrets of what is being made. A secret row lasts as long as they do."""
    interpreter.secrets_made += secrets
    return interpreter.narrator.concealing(secrets)


def _names_on(interpreter: Interpreter, scope: Scope, on: str | None) -> list[str]:
    """Whom a step is for. If `on` names nobody, that is one stranger with no name, so the table still hears of it."""
    if not on:
        return [interpreter.mage.name]
    return interpreter.names_in(scope.value(on)) or [""]


def _put_on(interpreter: Interpreter, name: str, effect: Effect) -> None:
    target = interpreter.mage_called(name)
    if target:
        effects.land(interpreter.ledger, target, effect)
    else:
        interpreter.narrator.tell(effects.start_event(interpreter.ledger, effect, stranger=name))


def _spell_use(which: str | None) -> Reads:
    if which in (spell_state.ALL, spell_state.RANDOM):
        return Reads("spell", None)
    return Reads("spell", which)
