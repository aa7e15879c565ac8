"""Runs a ruleset's steps. Given the same state and the same replies from its port, it does the same."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import TypeVar

from tracker.base import limits
from tracker.base.errors import Refused
from tracker.base.text import fold
from tracker.dice.evaluate import number
from tracker.dice.ranges import cuts_of, parse_ranges, stretch_of
from tracker.dice.rolls import Dice, Roll
from tracker.dice.syntax import parse
from tracker.engine import effects, questions, secrecy, wording
from tracker.engine.ledger import Ledger
from tracker.engine.lines import GM_ONLY, Kind, Line
from tracker.engine.port import Port, RollRequest
from tracker.engine.scope import OverLimit, Rolled, Scope
from tracker.engine.state import Effect, Mage, Values, WorldEntry
from tracker.rules import tables
from tracker.rules.schema import Lasting, Row, Step, Steps, WorldRule

Rule = TypeVar("Rule")


class Barred(Refused):
    """The rules stop this cast. The GM may force it."""


class Ended(Exception):
    def __init__(self, how: str) -> None:
        self.how = how


class FirstRow(Exception):
    """A quiet run stops at its first row: odds need no more."""

    def __init__(self, row: str) -> None:
        self.row = row


def run_hook(ledger: Ledger, mage: Mage, effect: Effect | None, steps: Steps) -> None:
    """Runs steps that the clock or an effect calls for. A fault in them is noted, and time goes on."""
    if not steps:
        return
    scope = ledger.scope(mage)
    if effect:
        scope.variables |= {
            **effect.values,
            "ticks": effect.ticks,
            "age": ledger.campaign.now - effect.started,
        }
    try:
        with suppress(Ended):
            Interpreter(ledger, scope).run(steps)
    except OverLimit:
        raise
    except Refused as refusal:
        ledger.write(f"A rule could not run: {refusal}", mage, "warning").secret.append(GM_ONLY)


def _secret_keys(effect: Effect) -> list[str]:
    return {"whole": [effect.key], "size": [effect.size_key], None: []}[effect.rule.secret]


class Interpreter:
    """`others` are the mages whom the cast may name; `picked` is the GM's first row, for each table that has it."""

    def __init__(
        self,
        ledger: Ledger,
        scope: Scope,
        port: Port | None = None,
        others: Sequence[Mage] = (),
        picked: Mapping[str, str] | None = None,
    ) -> None:
        self.ledger = ledger
        self.scope = scope
        self.rules = scope.rules
        self.mage = scope.mage
        self.port = port
        self.others = others
        self.picked = picked
        self.rows_hit = 0
        self._why = ""
        self._needs_faces = False
        self._last_roll: Rolled = Roll(0)
        self._concealed_by: list[str] = []
        self._secrets_made: list[str] = []
        self._in_secret_table = False
        self._in_picked_secret = False
        if port:
            scope.thrower = self._throw

    def run(self, steps: Steps) -> None:
        with self.ledger.budget:
            for step in steps:
                self.ledger.budget.spend()
                self._why, self._needs_faces = step.why or "", False
                if step.say is not None and not step.else_:
                    self._say(step, step.if_)
                elif self.scope.holds(step.if_):
                    self._do(step)
                elif step.else_:
                    self.run(step.else_)

    def _do(self, step: Step) -> None:
        scope = self.scope
        if step.then is not None:
            self.run(step.then)
        elif step.roll is not None:
            self._needs_faces, self._last_roll = step.faces, Roll(0, (0,))
            total = scope.value(step.roll)
            if step.as_:
                scope.variables[step.as_], scope.rolls[step.as_] = total, self._last_roll
        elif step.let is not None or step.run is not None:
            for name, source in (step.let or step.with_ or {}).items():
                scope.variables[name] = scope.value(source)
            if step.run is not None:
                self.run(self._find(self.rules.routines, step.run))
        elif step.end is not None:
            raise Ended(step.end)
        elif step.change is not None:
            self._change(step, step.change)
        elif self.port is None and (step.table or step.ask or step.world):
            raise Refused("The clock cannot roll, ask, or change the world.")
        elif step.table is not None:
            self._table(step, step.table)
        elif step.ask is not None:
            self._ask(step.ask)
        elif step.say is not None:
            self._say(step, None)
        elif step.effect is not None:
            self._effect(step, step.effect)
        elif step.world is not None:
            self._world(step, step.world)
        elif step.remove is not None:
            for effect in [each for each in self.mage.effects.values() if each.id == step.remove]:
                effects.end(self.ledger, self.mage, effect, run_hook)
        elif step.forget is not None:
            self._forget()
        elif step.refuse is not None:
            raise Barred(self._seen().render(step.refuse))

    def _find(self, options: Mapping[str, Rule], key: str) -> Rule:
        if key not in options:
            raise Refused(f'{self.rules.name} no longer has "{key}".')
        return options[key]

    # Lines

    def _seen(self) -> Scope:
        """The scope as players know it."""
        if not secrecy.effect_secrets(self.ledger.campaign, self.mage):
            return self.scope
        return self.scope.over(secrecy.mage_seen(self.ledger.campaign, self.mage))

    def _write(self, text: str, kind: Kind = "text", cover: str | None = None) -> Line:
        if len(self.ledger.lines) >= limits.LINES_PER_CAST and self.port:
            raise OverLimit(f"This cast ran past {limits.LINES_PER_CAST} rolls and results. Give its rules a way out.")
        line = self.ledger.write(text, self.mage, kind)
        line.secret += self._concealed_by
        if cover is not None and cover != text:
            line.masks, line.cover = secrecy.effect_secrets(self.ledger.campaign, self.mage), cover
        return line

    @contextmanager
    def _concealed(self, keys: list[str]) -> Iterator[None]:
        outer, self._concealed_by = self._concealed_by, keys
        try:
            yield
        finally:
            self._concealed_by = outer

    def _throw(self, dice: Dice) -> Rolled:
        assert self.port
        why = self._why or "for the rules"
        secret = self._in_secret_table or bool(self._concealed_by)
        roll = self._last_roll = self.port.roll(RollRequest(dice, why, self._needs_faces, secret))
        if isinstance(roll, Roll):
            line = self._write(f"{why} ({roll.called()})" if self._needs_faces else why, "roll")
            line.dice, line.total = str(dice), roll.total
        return roll

    def _say(self, step: Step, condition: str | None) -> None:
        """Says it as it truly is and as players know it, where even the condition may differ."""
        if self.ledger.quiet or self.ledger.routine is not None:
            return
        seen, holds = self._seen(), self.scope.holds(condition)
        same = seen is self.scope or condition is None or parse(condition).rolls_dice()
        seems_to_hold = holds if same else seen.holds(condition)
        if not (holds or seems_to_hold):
            return
        template = self.scope.rolled_in(step.say or "")
        text, cover = (
            self.scope.render(template) if holds else "",
            seen.render(template) if seems_to_hold else "",
        )
        if step.audience == "all":
            with self.ledger.about(""), self._concealed([]):
                self._write(text, cover=cover)
        else:
            self._write(text, cover=cover).secret += [GM_ONLY] * (step.audience == "gm")

    # Steps

    def _ask(self, key: str) -> None:
        assert self.port
        question = self.rules.questions[key]
        request = questions.request_for(key, question, self.scope, self._seen(), self.others)
        answer = questions.accept(key, question, self.port.answer(request), self.scope, self.others)
        self.scope.variables[key] = answer
        shown = ", ".join(answer) if isinstance(answer, tuple) else answer
        self._write(f"{request.text} {shown}", "answer", f"{request.cover} {shown}")

    def _target(self, step: Step) -> Mage | None:
        name = fold(str(self.scope.plain(step.on))) if step.on else fold(self.mage.name)
        return next((mage for mage in (self.mage, *self.others) if fold(mage.name) == name), None)

    def _change(self, step: Step, key: str) -> None:
        by, to = self.scope.whole(step.by or 0), None if step.to is None else self.scope.whole(step.to)
        target = self._target(step)
        if target and target.ruleset == self.mage.ruleset:
            self.ledger.shift(target, key, by, to)

    def _given(self, step: Step, name: str) -> Values:
        self._why = step.why or f"the size of {name}"
        return {key: self.scope.plain(source) for key, source in (step.with_ or {}).items()}

    def _sized(self, key: str, rule: Lasting, given: Values, why: str | None) -> Values:
        def explain(reason: str) -> None:
            self._why = why or reason

        return effects.size_up(key, rule, self.scope, given, explain)

    def size_effect(self, effect: Effect, given: Values, lasts: str | None, why: str | None = None) -> None:
        """Rolls what is not given of the effect's values and length, in secret if they are one."""
        with self._concealed(self._concealed_by + _secret_keys(effect)):
            effects.set_going(effect, self.scope, self._sized(effect.id, effect.rule, given, why), lasts)

    def size_entry(
        self, entry: WorldEntry, rule: WorldRule, given: Values, lasts: str | None, why: str | None = None
    ) -> None:
        with self._concealed(self._concealed_by + [entry.key] * rule.secret):
            entry.values = self._sized(entry.id, rule, given, why)
            effects.place(self.ledger, entry, rule, self.scope, lasts)

    def _effect(self, step: Step, key: str) -> None:
        rule = self._find(self.rules.effects, key)
        effect = effects.new_effect(self.ledger, key, rule)
        self._secrets_made += _secret_keys(effect)
        with self._concealed(self._concealed_by + _secret_keys(effect)):
            given = self._given(step, wording.name_of(key, rule))
            self.size_effect(effect, given, step.for_ or rule.lasts, step.why)
            if target := self._target(step):
                effects.land(self.ledger, target, effect, run_hook)
            else:
                self._write(f"{self.scope.plain(step.on or '')}: {wording.landing(effect, effect.started)}")

    def _world(self, step: Step, key: str) -> None:
        rule = self.rules.world[key]
        entry = effects.new_entry(self.ledger, key, rule)
        entry.by, entry.origin = self.mage.uid, f"{self.mage.name}'s {self.scope.variables['spell']}"
        self._secrets_made += [entry.key] * rule.secret
        with self._concealed(self._concealed_by + [entry.key] * rule.secret):
            self.size_entry(entry, rule, self._given(step, entry.name), step.for_ or rule.lasts, step.why)

    def _forget(self) -> None:
        if known := [spell for spell in self.mage.spells.values() if not spell.forgotten]:
            stalest = min(known, key=lambda spell: spell.last_cast)
            stalest.forgotten = True
            self.ledger.changes += 1
            with self.ledger.about(""):
                self.ledger.write(f"{stalest.name} is forgotten", self.mage, "change", "harm")

    # Tables

    def _table(self, step: Step, key: str) -> None:
        picked, self.picked = self.picked, None
        if picked:
            key = key if key in picked else next(iter(picked))
        table = self.rules.tables[key]
        outer = self._in_secret_table, self._in_picked_secret
        self._in_secret_table = outer[0] or (not self.ledger.quiet and tables.holds_secret(self.rules, table))
        row_key, roll_lines = picked[key] if picked else step.row, list[Line]()
        if row_key is None:
            row_key, roll_lines = self._roll_on(key, step)
        # A table that a secret row calls is its cover, and looks as if it had been the first.
        for line in [] if self._in_picked_secret else roll_lines:
            line.secret = [each for each in line.secret if each not in self._concealed_by]
        name = tables.row_id(self.rules, key, row_key)
        if self.ledger.quiet:
            raise FirstRow(name)
        self.rows_hit += 1
        for line in roll_lines:
            line.row = name
        row = table.rows[row_key]
        self._in_picked_secret = bool(picked and row.secret and not row.cover)
        with self._concealed([]):
            if row.secret:
                self._secret_row(name, row, roll_lines)
            else:
                self._row(name, row)
        self._in_secret_table, self._in_picked_secret = outer

    def _roll_on(self, key: str, step: Step) -> tuple[str, list[Line]]:
        table, allowed = self.rules.tables[key], parse_ranges(step.only or "")
        while True:
            start = len(self.ledger.lines)
            self._why = f"the {tables.table_name(key, table).lower()} table"
            total = number(self.scope.value(table.dice if step.dice is None else step.dice))
            stretch = stretch_of(total, cuts_of(allowed))
            if not allowed or any(stretch.low in each for each in allowed):
                return self.ledger.row_finder(table).row_for(total), self.ledger.lines[start:]
            self.ledger.budget.spend(10)

    def _row(self, name: str, row: Row) -> None:
        self._why = "for the result"
        template = self.scope.row_text(row)
        text, cover = (
            ": ".join(filter(None, (row.name, scope.render(template)))) or f"Row {name}"
            for scope in (self.scope, self._seen())
        )
        self._write(text, "row", cover).row = name
        try:
            self.run(row.steps)
        except Ended as ended:
            if ended.how != "row":
                raise

    def _secret_row(self, name: str, row: Row, roll_lines: list[Line]) -> None:
        """The row stays secret for as long as the secret things that it makes, which are not known yet."""
        start, pending = len(self.ledger.lines), f"row {self.rows_hit}"
        outer, self._secrets_made = self._secrets_made, []
        self._concealed_by = [pending]
        for line in [] if row.cover else roll_lines:
            line.secret.append(pending)
        try:
            self._row(name, row)
        finally:
            keys, self._secrets_made = self._secrets_made or [GM_ONLY], outer
            for line in (*roll_lines, *self.ledger.lines[start:]):
                if pending in line.secret:
                    line.secret.remove(pending)
                    if line.kind == "row" and row.cover:
                        line.masks, line.cover = line.masks + keys, row.cover
                    else:
                        line.secret += keys
