"""An id with a value in it, such as `mishap-{tier}`, is written out for every value, so that each one is checked."""

import re
from collections.abc import Collection, Sequence
from math import inf

from tracker.base.errors import Refused, quoted
from tracker.dice.evaluate import Value, evaluate, number, truth
from tracker.dice.rolls import Dice
from tracker.dice.syntax import Node, parse
from tracker.dice.uncertain import Between, Number, Undecided
from tracker.library.shorthand import choices, families
from tracker.library.shorthand.origins import Origins, Placed, with_inner_steps
from tracker.rules.schema import Ruleset, StepData, Steps
from tracker.rules.shape import Problems
from tracker.rules.tables import condition_for

_ID_KEYS = ("change", "effect", "remove", "world", "table", "row", "run", "do")
_VALUE = re.compile(r"\{([^{}]+)\}")
_MOST_IDS = 1_000
_ANY_NUMBER = Between(-inf, inf)


class ValuedIds:
    def __init__(self, rules: Ruleset, origins: Origins, problems: Problems) -> None:
        self.rules = rules
        self.origins = origins
        self.problems = problems
        self.ids_met = 0

    def in_steps(self, program: Steps) -> Steps:
        return tuple(map(self._step, program))

    def in_needs(self, origin: str, place: str, needs: dict[str, str | int]) -> dict[str, str | int]:
        """Each stat that the id can mean is needed only when it is the one that is meant."""
        written: dict[str, str | int] = {}
        for pattern, amount in needs.items():
            here = f"{origin}.{pattern}"
            found = _VALUE.search(pattern)
            if families.is_family(pattern):
                each = {key: families.numbered(amount, n) for key, n in families.members(here, pattern, self.problems)}
            elif found:
                each = {
                    pattern.replace(found[0], value): f"({amount}) if {condition_for(found[1], value)} else 0"
                    for value in self._values(here, found[1], condition=None)
                }
            else:
                each = {pattern: amount}
            for key, need in each.items():
                if key in written:
                    need = f"({written[key]}) + ({need})"
                written[key] = need
                self.origins.note(f"{place}.{key}", here)
        return written

    def _step(self, step: StepData) -> StepData:
        if not isinstance(step, Placed):
            step = Placed("", step)
        place, is_made = step.place, step.is_made
        key = next((key for key in _ID_KEYS if self._has_a_value(step.get(key, ""))), None)
        if key is None:
            inner = with_inner_steps(choices.written_out(self.rules, step), lambda _, steps: self.in_steps(steps))
            return Placed(place, inner, is_made) if place else inner
        pattern = step[key]
        around = {name: step[name] for name in ("if", "else") if name in step}
        bare = {name: item for name, item in step.items() if name not in around}
        self.ids_met += 1
        if self.ids_met > _MOST_IDS:
            self.problems.add(place, "The file has too many ids with values in them. Use fewer.", fatal=True)
        if families.is_family(pattern):
            members = families.members(place, pattern, self.problems)
            steps = [Placed(place, families.numbered(bare, n) | {key: each}, is_made) for each, n in members]
            return self._step(Placed(place, {"then": steps} | around, is_made))
        found = _VALUE.search(pattern)
        assert found
        cases = {
            value: [Placed(place, bare | {key: pattern.replace(found[0], value)}, is_made)]
            for value in self._values(place, found[1], step.get("if"))
        }
        choice = {"choose": found[1], "cases": cases} if cases else {"then": []}
        return self._step(Placed(place, choice | around, is_made))

    def _has_a_value(self, word: str) -> bool:
        """Braces are only braces in an id that is declared with them."""
        if not _VALUE.search(word):
            return False
        rules = self.rules
        rows = [table.rows for table in rules.tables.values()]
        declared: list[Collection[str]] = [rules.effects, rules.world, rules.tables, rules.routines, *rows]
        return not any(word in ids for ids in declared)

    def _values(self, place: str, source: str, condition: str | None) -> list[str]:
        """Every value that the expression can have while the condition holds."""
        try:
            tree = parse(source)
            values = _Bounds(self.rules).values_of(tree)
        except Refused as refusal:
            self.problems.add(place, str(refusal))
            return []
        if values is None:
            self.problems.add(
                place,
                f"An id must be checked for every value, and {quoted(source)} could have too many. Give it choices, or "
                f"a min and a max at most {families.MOST} apart; or hold it in, as in {{min(max({source}, 1), 3)}}.",
            )
            return []
        return [str(value) for value in values if not self._is_ruled_out(tree, value, condition)]

    def _is_ruled_out(self, tree: Node, value: int | str, condition: str | None) -> bool:
        if condition is None or tree.kind != "name":
            return False
        try:
            return not truth(evaluate(parse(condition), _Bounds(self.rules, {str(tree.value): value})))
        except (Refused, Undecided):
            return False


class _Bounds:
    """Works out an expression with each name standing for all that it can be."""

    def __init__(self, rules: Ruleset, known: dict[str, int | str] | None = None) -> None:
        self.rules = rules
        self.known = known or {}
        self.fields = {**rules.questions, **rules.house_rules, **rules.cast, **rules.spell, **rules.stats}
        for action in rules.actions.values():
            self.fields = action.fields | self.fields
        self.met: set[str] = set()

    def values_of(self, tree: Node) -> Sequence[int | str] | None:
        """None if they are too many, or cannot be told."""
        name = str(tree.value) if tree.kind == "name" else ""
        if name in self.fields and self.fields[name].choices:
            return self.fields[name].choices
        if tree.kind == "value":
            return [tree.value]
        branches = self._branches(tree, name)
        if branches:
            each = [self.values_of(branch) for branch in branches]
            if None in each:
                return None
            return list(dict.fromkeys(value for values in each for value in values or ()))
        try:
            span = number(evaluate(tree, self))
        except Undecided:
            return None
        if isinstance(span, int):
            return [span]
        if span.high - span.low < families.MOST:
            return range(int(span.low), int(span.high) + 1)
        return None

    def _branches(self, tree: Node, name: str) -> Sequence[Node]:
        if tree.kind == "if":
            return tree.parts[1:]
        if name in self.met:
            return ()
        if name in self.rules.lookups:
            self.met.add(name)
            return [parse(source) for source in self.rules.lookups[name].values.values()]
        if name in self.rules.formulas:
            self.met.add(name)
            return [parse(self.rules.formulas[name])]
        return ()

    def lookup(self, name: str) -> Value:
        if name in self.known:
            return self.known[name]
        field = self.fields.get(name)
        if field and (field.text or any(isinstance(choice, str) for choice in field.choices)):
            raise Undecided(frozenset())
        if field and field.choices:
            return Between(min(map(int, field.choices)), max(map(int, field.choices)))
        if name in self.met or not (field or name in self.rules.formulas):
            return _ANY_NUMBER
        self.met.add(name)
        if field is None:
            span = self._span(self.rules.formulas[name])
        elif field.max is None:
            span = Between(self._span(field.min).low, inf)
        else:
            span = Between(self._span(field.min).low, self._span(field.max).high)
        self.met.remove(name)
        return span

    def _span(self, source: str | int) -> Between:
        value = number(evaluate(parse(source), self))
        return value if isinstance(value, Between) else Between(value, value)

    def call(self, function: str, arguments: Sequence[Value]) -> Value:
        return _ANY_NUMBER

    def roll(self, dice: Dice) -> Number:
        raise Refused("An id cannot roll dice. Roll them in a step before, and use that roll's name.")
