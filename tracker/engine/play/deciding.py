"""The part of a cast that decides its outcome and its first row. The odds run only that.

The steps are read from last to first, keeping track of the words that a later, deciding step reads. A step that
neither decides nor touches one of those words is left out, with all its dice.
"""

from collections.abc import Iterable, Iterator

from tracker.engine.play import steps, survey
from tracker.engine.play.step import Step
from tracker.engine.state import Effect
from tracker.rules.outline import Calls, Changes, Reads, RollsOn, Runs, Starts, Stops, Upsets, Use, Writes
from tracker.rules.remembered import per_ruleset
from tracker.rules.schema import EffectRule, Ruleset, StepData, Steps

Words = frozenset[str]
_MOST_WORK = 5_000


def deciding_steps(rules: Ruleset, borne: Iterable[Effect]) -> Steps:
    """An effect that is `borne` ends by its own copy of its rule, which may no longer be the ruleset's."""
    unusual = [effect for effect in borne if not effect.running and effect.rule != rules.effects.get(effect.id)]
    if unusual:
        return _pruned(rules, unusual)
    return _usual_steps(rules)


@per_ruleset
def _usual_steps(rules: Ruleset) -> Steps:
    return _pruned(rules, unusual=[])


def _pruned(rules: Ruleset, unusual: list[Effect]) -> Steps:
    program, _ = _Pruner(rules, unusual).program(rules.casting.steps, later=frozenset())
    return program


class _Pruner:
    def __init__(self, rules: Ruleset, unusual: list[Effect]) -> None:
        self.rules = rules
        self.unusual = unusual
        self.open_routines: list[str] = []
        self.work = 0

    def program(self, program: Steps, later: Words) -> tuple[Steps, Words]:
        """The steps that matter, given the words that are read after them; and the words read from their start on."""
        kept: list[StepData] = []
        for data in reversed(program):
            step = steps.step_of(data)
            taken, if_taken = self.step(step, {key: data[key] for key in data.keys() - {"if", "else"}}, later)
            otherwise, if_not = self.program(step.else_, later)
            if step.if_ is None:
                kept = [*taken, *kept]
                later = if_taken
            elif taken or otherwise:
                kept.insert(0, {"if": step.if_, "then": taken, "else": otherwise, "why": step.why})
                later = if_taken | if_not | self.read_by([Reads("if", step.if_)])
        return tuple(kept), later

    def step(self, step: Step, data: StepData, later: Words) -> tuple[Steps, Words]:
        """As `program`, for one step without its condition."""
        self.work += 1
        uses = list(step.outline())
        match uses:
            case [Runs() as runs]:
                return self.program(runs.steps, later)
            case [*_, Calls(is_action=False) as call] if self.may_open(call):
                self.open_routines.append(call.routine)
                body, later = self.program(call.steps_in(self.rules), later)
                self.open_routines.pop()
                if "with" not in data:
                    return body, later
                naming, later = self.program(({"let": data["with"]},), later)
                return naming + body, later
            case [*_, RollsOn() as call] if self.is_miscast(call):
                return (data,), self.read_by([*uses, Reads("dice", self.rules.tables[call.table].dice)])
            case [*_, Stops()]:
                return (data,), self.read_by(uses)
        within = list(survey.all_uses(self.rules, (data,)))
        set_off = list(self.in_hooks(within))
        is_action = any(isinstance(use, Calls) and use.is_action for use in uses)
        # An action's own `end` stops only that action, but one in a row that it reaches ends the cast.
        can_stop = not is_action or any(isinstance(use, RollsOn) for use in within)
        stops = can_stop and any(isinstance(use, Stops) for use in within)
        miscasts = any(isinstance(use, RollsOn) and self.is_miscast(use) for use in (*within, *set_off))
        if stops or miscasts or any(self.touches(use, later) for use in within):
            return (data,), later | self.read_by([*within, *set_off])
        return (), later

    def in_hooks(self, uses: Iterable[Use]) -> Iterator[Use]:
        """The outline of the effects' own steps that these set off, and of those that they set off in turn."""
        pending, met = list(uses), set()
        while pending:
            use = pending.pop()
            if isinstance(use, Starts | Upsets) and use not in met:
                met.add(use)
                inner = list(survey.all_uses(self.rules, self.set_off_by(use)))
                pending += inner
                yield from inner

    def set_off_by(self, use: Starts | Upsets) -> Steps:
        if isinstance(use, Upsets):
            return self.on_end(use.ends)
        rule = survey.started_rule(self.rules, use)
        if not isinstance(rule, EffectRule):
            return ()
        if rule.single:
            return rule.on_start + self.on_end(use.id)
        return rule.on_start

    def on_end(self, key: str) -> Steps:
        copies = [self.rules.effects.get(key), *(effect.rule for effect in self.unusual if effect.id == key)]
        return tuple(step for rule in copies if rule for step in rule.on_end)

    def may_open(self, call: Calls) -> bool:
        return call.routine not in self.open_routines and self.work < _MOST_WORK

    def is_miscast(self, call: RollsOn) -> bool:
        return call.table in self.rules.tables and self.rules.tables[call.table].miscast

    def touches(self, use: Use, later: Words) -> bool:
        """Whether it may change what one of the words means."""
        match use:
            case Writes():
                return use.name in later
            case Changes():
                return use.stat in later
            case Starts():
                rule = survey.started_rule(self.rules, use)
                if not isinstance(rule, EffectRule):
                    return use.id in later
                if self.set_off_by(use) or (rule.single and any(effect.id == use.id for effect in self.unusual)):
                    return bool(later)
                if rule.casting and "penalty" in later:
                    return True
                return not later.isdisjoint({use.id, *rule.stats, *rule.halves})
        return isinstance(use, Upsets) and bool(later)

    def read_by(self, uses: Iterable[Use]) -> Words:
        return frozenset(survey.words_read(self.rules, uses))
