"""The steps of a cast that has already happened, of which only the outcome is known.

The casting roll is not made, so the names that it would give a value stay untold. Where a step branches on one, the
way is taken that reaches the outcome with the fewest further rolls. Any other step that reads one is left out.
"""

from collections.abc import Iterable, Sequence
from math import inf

from tracker.base.errors import Refused
from tracker.engine.expressions import templates
from tracker.engine.play import steps, survey
from tracker.engine.play.consequences import consequences
from tracker.engine.play.deciding import deciding_steps
from tracker.engine.play.steps.flow import ChooseStep, EndStep, RunStep, TableStep, ThenStep
from tracker.engine.play.steps.spells import LandsStep
from tracker.engine.play.steps.values import AskStep, LetStep, RollStep
from tracker.rules.outline import Reads, RollsOn, Stops, Use, Writes, nodes_within
from tracker.rules.remembered import per_ruleset
from tracker.rules.schema import Ruleset, StepData, Steps

_MOST_WORK = 20_000


@per_ruleset
def outcomes(rules: Ruleset) -> list[str]:
    """The ways in which a cast can be said to have gone."""
    found = [each for each in ("success", "failure") if _Retelling(rules, each).is_possible()]
    if not rules.casting.always_rolls and survey.can_read(rules, rules.casting.steps, "miscast"):
        found.append("miscast")
    return found


def steps_to(rules: Ruleset, outcome: str) -> Steps:
    """The cast's steps, as they lead to a success or a failure without its casting roll."""
    retelling = _Retelling(rules, outcome)
    if not retelling.is_possible():
        raise Refused(f"No cast of {rules.name} ends in a {outcome}.")
    return retelling.program(rules.casting.steps, retelling.at_the_end)


def _bare(data: StepData) -> StepData:
    return {key: value for key, value in data.items() if key not in ("if", "else")}


class _Retelling:
    """Each `after` is how many more casting rolls the outcome takes, once the steps in hand have run through."""

    def __init__(self, rules: Ruleset, outcome: str) -> None:
        self.rules = rules
        self.outcome = outcome
        self.at_the_end = 0 if outcome == "success" else inf
        self.untold: set[str] = set()
        self.open_routines: list[str] = []
        self.work = 0
        self.deciding = survey.words_read(rules, self.uses(deciding_steps(rules, ())))

    def is_possible(self) -> bool:
        return self.distance(self.rules.casting.steps, self.at_the_end) < inf

    def program(self, program: Steps, after: float) -> Steps:
        afters = [after]
        for data in reversed(program[1:]):
            afters.append(self.distance((data,), afters[-1]))
        return tuple(new for data in program for new in self.step(data, afters.pop()))

    def step(self, data: StepData, after: float) -> Steps:
        step = steps.step_of(data)
        if step.if_ is not None:
            branches = [(_bare(data),), step.else_]
            if self.is_untold([Reads("if", step.if_)]) or (self.rolls([Reads("if", step.if_)]) and self.ends((data,))):
                return self.steered(branches, after)
            taken, otherwise = [self.program(branch, after) for branch in branches]
            return ({"if": step.if_, "then": taken, "else": otherwise, "why": step.why},)
        match step:
            case ThenStep():
                return self.program(step.then, after)
            case RunStep() if step.routine not in self.open_routines:
                self.open_routines.append(step.routine)
                body = self.program(self.body_of(step), after)
                self.open_routines.pop()
                return body
            case ChooseStep():
                uses = [Reads("choose", step.choose)]
                if self.is_untold(uses) or (self.rolls(uses) and self.ends((data,))):
                    return self.steered(list(step.cases.values()), after)
                return (data | {"cases": {key: self.program(case, after) for key, case in step.cases.items()}},)
            case LetStep() if len(step.let) > 1:
                return self.program(tuple(data | {"let": {name: source}} for name, source in step.let.items()), after)
            case LandsStep():
                told = {key: source for key, source in step.with_.items() if not self.is_untold([Reads("", source)])}
                data = data | {"with": told}
        if self.is_casting_roll(data) or self.is_untold(survey.own_uses((data,))):
            return self.left_out([(data,)])
        return (data,)

    def steered(self, branches: Sequence[Steps], after: float) -> Steps:
        """If the outcome does not tell which of several branches was taken, none of them is."""
        distances = [self.distance(branch, after) for branch in branches]
        fitting = [branch for branch, each in zip(branches, distances, strict=True) if each == min(distances)]
        if len(fitting) == 1:
            return self.program(fitting[0], after)
        if all(self.distance(branch, inf) == min(distances) < inf for branch in fitting):
            return (*self.left_out(fitting), {"end": self.outcome})
        return self.left_out(fitting)

    def left_out(self, programs: Iterable[Steps]) -> Steps:
        """A step that names what they might have done."""
        what: list[str] = []
        for program in programs:
            self.untold |= {use.name for use in self.uses(program) if isinstance(use, Writes)}
            for data in program:
                if data.get("lands") != "targets":
                    what += consequences(self.rules, data, self.uses((data,)))
        if not what:
            return ()
        return (
            {"say": templates.literal(f"Left out, as it needs the casting roll: {', '.join(dict.fromkeys(what))}.")},
        )

    def distance(self, program: Steps, after: float) -> float:
        """The fewest casting rolls by which these steps, and those after them, can reach the outcome."""
        for data in reversed(program):
            self.work += 1
            if self.work > _MOST_WORK:
                raise Refused(f"A cast of {self.rules.name} is too intricate to follow without its dice. Give them.")
            step = steps.step_of(data)
            if step.if_ is not None:
                after = min(self.distance((_bare(data),), after), self.distance(step.else_, after))
                continue
            match step:
                case EndStep():
                    after = 0 if step.end == self.outcome else inf
                case ThenStep():
                    after = self.distance(step.then, after)
                case ChooseStep():
                    after = min((self.distance(case, after) for case in step.cases.values()), default=after)
                case RunStep() if step.routine not in self.open_routines:
                    self.open_routines.append(step.routine)
                    after = self.distance(self.body_of(step), after)
                    self.open_routines.pop()
                case TableStep() if self.rules.tables[step.table].miscast:
                    after = inf
                case _ if self.is_casting_roll(data):
                    after += 1
        return after

    def body_of(self, step: RunStep) -> Steps:
        routine = self.rules.routines[step.routine]
        if step.with_:
            return ({"let": step.with_}, *routine)
        return routine

    def is_casting_roll(self, data: StepData) -> bool:
        """Whether the step rolls something on which the outcome hangs, or asks how such a roll went."""
        step = steps.step_of(data)
        if isinstance(step, AskStep):
            return bool(self.rules.questions[step.ask].by_dice) or self.asks_the_outcome(step.ask)
        if not isinstance(step, RollStep | LetStep):
            return False
        uses = list(step.outline())
        return self.rolls(uses) and any(isinstance(use, Writes) and use.name in self.deciding for use in uses)

    def asks_the_outcome(self, key: str) -> bool:
        return self.outcome in self.rules.questions[key].choices and key in self.deciding

    def is_untold(self, uses: Iterable[Use]) -> bool:
        return not self.untold.isdisjoint(survey.words_read(self.rules, uses))

    def rolls(self, uses: Iterable[Use]) -> bool:
        trees = [tree for use in uses if isinstance(use, Reads) for tree in use.trees()]
        return any(node.rolls_dice() for tree in trees for node in nodes_within(tree, self.rules))

    def ends(self, program: Steps) -> bool:
        """Whether the steps can settle the outcome."""
        return any(isinstance(use, Stops | RollsOn) for use in self.uses(program))

    def uses(self, program: Steps) -> list[Use]:
        return list(survey.all_uses(self.rules, program, into_tables=False))
