"""Follows every path through a ruleset's steps, to find names that are read where they may have no value."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from tracker.dice.syntax import Node, parse
from tracker.engine.play import survey
from tracker.engine.play.step import Step
from tracker.engine.play.steps import step_of
from tracker.engine.play.steps.changes import ChangeStep, DoStep
from tracker.library.check_expressions import answers_to
from tracker.library.flow import Flow, either, facts_of
from tracker.rules import vocabulary
from tracker.rules.outline import Branches, Calls, Changes, Form, Reads, RollsOn, Runs, Starts, Stops, Use, Writes
from tracker.rules.schema import ActionRule, EffectRule, Field, Row, Ruleset, Steps, TimedRule
from tracker.rules.shape import Problems

_MOST_WORK = 200_000
_WORK_PER_ROW = 50
_DEEPEST = 40
_ON_EVERY_PATH = "Give it a value on every path, for instance with a let step at the start."
_SKIPPED = "Going straight to a miscast skips that step. To rule that out, say always_rolls = true under [casting]."
_WHICH_SPELL = 'Say which, as in spell = "random", or do this in an action that has fields.spell = {}.'
_READ_IT_ELSEWHERE = "Read it in a cast, in an effect that a cast starts, or in an action that has fields.spell = {}."
_NO_DICE = "A let step gives no dice. Make that roll on every path."
_ROLLED = facts_of(parse("miscast"), holds=False)
# A flow has these in place of each field of the spell, and of the cast. No name of a ruleset's has a space in it.
_SPELL, _CAST = "the spell", "the cast"
_IN_A_CAST = Flow().given(_SPELL, _CAST)


class _OutOfWork(Exception):
    """The paths are too many to follow. Those that were followed have been reported."""


def _dice_of(roll: str) -> str:
    """What a flow has once the named roll is made. A value of that name can come by other ways too."""
    return f"the dice of {roll}"


class FlowChecker:
    """`setting` says in words what runs the steps that are being followed, if that is no cast."""

    def __init__(self, ruleset: Ruleset, problems: Problems) -> None:
        self.rules = ruleset
        self.problems = problems
        self.advice = _ON_EVERY_PATH
        self.setting = ""
        self.is_by_hand = False
        self.started_outside_a_cast: list[tuple[str, Flow, str]] = []
        self.effects_queued: set[tuple[str, bool]] = set()
        self.always = {*vocabulary.NAMES, *vocabulary.CAST_NAMES, *ruleset.stats, *ruleset.house_rules}
        self.always |= {*ruleset.casting.offers}
        self.always |= {*vocabulary.YIELDING_NAMES} - {*ruleset.questions, *ruleset.formulas}
        self.choices = {key: answers_to(field) for key, field in ruleset.fields.items() if answers_to(field)}
        self.reported: set[tuple[str, str]] = set()
        self.inside: list[str] = []
        self.row_ends: list[list[Flow]] = []
        self.work_left = _MOST_WORK + _WORK_PER_ROW * sum(len(table.rows) for table in ruleset.tables.values())

    def check(self) -> None:
        with suppress(_OutOfWork, RecursionError):
            self.casts()
            self.setting = "sleep"
            self.steps("sleep.steps", self.rules.sleep.steps, Flow())
            for key, stat in self.rules.stats.items():
                self.setting = f"a change to {key}"
                self.steps(f"stats.{key}.on_change", stat.on_change, Flow())
            for key, action in self.rules.actions.items():
                self.action(key, action)
            for key in self.rules.effects:
                self.effect(key, _IN_A_CAST)
            while self.started_outside_a_cast:
                key, flow, self.setting = self.started_outside_a_cast.pop()
                self.effect(key, flow)
            self.outside_of_steps()

    def casts(self) -> None:
        casting = self.rules.casting
        start = _IN_A_CAST
        if casting.always_rolls:
            start = start.knowing(_ROLLED)
        opened = self.steps("casting.opening", casting.opening, start)
        if opened:
            self.steps("casting.steps", casting.steps, opened)
        if casting.opening:
            uses = survey.all_uses(self.rules, casting.opening)
            answers = [use.name for use in uses if isinstance(use, Writes) and use.is_answer]
            self.advice = "Odds and a forced cast skip the opening, so give it its value in the steps."
            self.steps("casting.steps", casting.steps, start.given(*answers))
            self.advice = _ON_EVERY_PATH

    def action(self, key: str, action: ActionRule) -> None:
        self.setting = f"the action {key}"
        given = Flow().given(*action.fields)
        # A spell runs the common actions on its target, who has no spell in hand.
        if vocabulary.SPELL in action.fields and key not in vocabulary.COMMON_ACTIONS:
            given = given.given(_SPELL)
        self.fields(f"actions.{key}.fields", action.fields, given)
        for stat, need in action.needs.items():
            self.reads(f"actions.{key}.needs.{stat}", need, given)
        self.steps(f"actions.{key}.steps", action.steps, given)

    def effect(self, key: str, remembered: Flow) -> None:
        """`remembered` is what the effect keeps of the steps that started it."""
        effect = self.rules.effects[key]
        own = remembered.given(*effect.values, *vocabulary.EFFECT_NAMES)
        for hook, program in effect.hooks.items():
            self.steps(f"effects.{key}.{hook}", program, own)
        if effect.periodic:
            self.reads(f"effects.{key}.periodic.if", effect.periodic.if_, own)

    def outside_of_steps(self) -> None:
        rules = self.rules
        nothing = Flow()
        self.advice = "No step has run when this is worked out."
        self.setting = "a mage's sheet"
        self.fields("stats", rules.stats, nothing)
        self.reads("down", rules.down, nothing)
        for key, stat in rules.stats.items():
            self.reads(f"stats.{key}.rises_to", stat.rises_to, nothing)
            if stat.rest:
                self.reads(f"stats.{key}.rest.by", stat.rest.by, nothing)
                self.reads(f"stats.{key}.rest.every", stat.rest.every, nothing, form="duration")
        for key, effect in rules.effects.items():
            self.reads(f"effects.{key}.status", effect.status, nothing, form="text")
        self.fields("spell", rules.spell, _IN_A_CAST)
        self.fields("cast", rules.cast, _IN_A_CAST)
        for key, need in rules.casting.needs.items():
            self.reads(f"casting.needs.{key}", need, _IN_A_CAST)
        for index, bar in enumerate(rules.casting.bars, 1):
            self.reads(f"casting.bars[{index}].if", bar.if_, nothing if bar.releases else _IN_A_CAST)
        for index, caution in enumerate(rules.casting.warnings, 1):
            self.reads(f"casting.warnings[{index}].if", caution.if_, _IN_A_CAST)
        self.reads("casting.sustained", rules.casting.sustained, _IN_A_CAST)
        self.reads("casting.save_dc", rules.casting.save_dc, _IN_A_CAST)
        self.reads("casting.attack_bonus", rules.casting.attack_bonus, _IN_A_CAST)
        for key, effect in rules.effects.items():
            self.reads(f"effects.{key}.unless", effect.unless, _IN_A_CAST)
        self.is_by_hand = True
        self.advice = "It has none when the GM gives this by hand. Make it one of its values."
        for key, effect in rules.effects.items():
            self.sizing(f"effects.{key}", effect, Starts("effects", key, given=(), lasts=None), _IN_A_CAST)
        for key, entry in rules.world.items():
            self.sizing(f"world.{key}", entry, Starts("world", key, given=(), lasts=None), _IN_A_CAST)

    # Steps

    def steps(self, place: str, program: Steps, flow: Flow) -> Flow | None:
        """What is known after the steps; None if they never reach their end."""
        for index, step in enumerate(map(step_of, program), 1):
            here = f"{place}[{index}]"
            if step.if_ is None:
                after = self.step(here, step, flow)
            else:
                condition = parse(step.if_)
                self.tree(f"{here}.if", condition, flow)
                if_true = facts_of(condition, holds=True)
                if_false = facts_of(condition, holds=False)
                taken = self.step(here, step, flow.knowing(if_true))
                skipped = self.steps(f"{here}.else", step.else_, flow.knowing(if_false))
                after = either([(taken, if_true), (skipped, if_false)])
            if after is None:
                return None
            flow = after
        return flow

    def step(self, place: str, step: Step, flow: Flow) -> Flow | None:
        """As `steps`, for one step without its condition."""
        if isinstance(step, ChangeStep) and step.spell:
            which, *rest = step.outline()
            self.use(place, which, flow)
            self.uses(place, rest, flow.given(_SPELL))
            return flow.changed(step.change)
        if not flow.has(_SPELL, self.choices):
            if isinstance(step, ChangeStep) and step.change in self.rules.spell:
                self.lacks_a_spell(place, "This changes a field of a spell", _WHICH_SPELL)
            if isinstance(step, DoStep) and "spell" not in step.with_:
                action = self.rules.actions.get(step.do)
                if action and vocabulary.SPELL in action.fields:
                    self.lacks_a_spell(place, "This action is done on a spell", "Add with = { spell = NAME }.")
        return self.uses(place, step.outline(), flow)

    def uses(self, place: str, uses: Iterable[Use], flow: Flow) -> Flow | None:
        for use in uses:
            after = self.use(place, use, flow)
            if after is None:
                return None
            flow = after
        return flow

    def use(self, place: str, use: Use, flow: Flow) -> Flow | None:
        rules = self.rules
        self.spend()
        match use:
            case Reads():
                self.reads(f"{place}.{use.key}", use.source, flow, use.form)
            case Writes():
                if use.is_answer:
                    question = rules.questions[use.name]
                    self.reads(f"questions.{use.name}.ask", question.ask, flow, form="text")
                    self.fields("questions", {use.name: question}, flow)
                flow = flow.changed(use.name).given(use.name)
                return flow.given(_dice_of(use.name)) if use.is_roll else flow
            case Changes():
                return flow.changed(use.stat)
            case Runs():
                return self.steps(f"{place}.{use.key}", use.steps, flow)
            case Branches():
                branches = []
                for test, runs in use.options:
                    facts = facts_of(parse(test), holds=True) if test else frozenset()
                    branches.append((self.steps(f"{place}.{runs.key}", runs.steps, flow.knowing(facts)), facts))
                return either(branches)
            case Calls(is_action=False):
                return self.once(f"routines.{use.routine}", rules.routines[use.routine], flow)
            case RollsOn():
                return self.table(use, flow)
            case Starts() if rule := survey.started_rule(rules, use):
                inner = self.sizing(f"{use.section}.{use.id}", rule, use, flow)
                self.reads(f"{place}.for", use.lasts, inner, form="duration")
                if isinstance(rule, EffectRule) and not flow.has(_CAST, self.choices):
                    self.start_outside_a_cast(place, use, rule, flow)
            case Stops():
                if use.only_the_row and self.row_ends:
                    self.row_ends[-1].append(flow)
                return None
        return flow

    def start_outside_a_cast(self, place: str, start: Starts, effect: EffectRule, flow: Flow) -> None:
        """The effect's own steps must then do with less than a cast would have left them."""
        has_spell = start.has_own_spell or flow.has(_SPELL, self.choices)
        if effect.bars == "spell" and not has_spell:
            text = f"This starts an effect that bars a spell, but {self.setting} has no spell to bar. {_WHICH_SPELL}"
            first_refused_in = 2 if self.setting == "sleep" else 3
            self.problems.doubt(place, text, first_refused_in)
        if (start.id, has_spell) not in self.effects_queued:
            self.effects_queued.add((start.id, has_spell))
            remembered = Flow().given(_SPELL) if has_spell else Flow()
            self.started_outside_a_cast.append((start.id, remembered, f"{start.id}, when {place} starts it,"))

    def once(self, place: str, program: Steps, flow: Flow) -> Flow | None:
        """A routine that calls itself is not followed a second time."""
        if place in self.inside or len(self.inside) > _DEEPEST:
            return flow
        self.inside.append(place)
        after = self.steps(place, program, flow)
        self.inside.pop()
        return after

    def table(self, call: RollsOn, flow: Flow) -> Flow | None:
        table = self.rules.tables[call.table]
        place = f"tables.{call.table}"
        if place in self.inside and call.row is None:
            return flow
        if call.row is None and call.dice is None:
            self.reads(f"{place}.dice", table.dice, flow)
        self.inside.append(place if call.row is None else "")
        self.row_ends.append([])
        rows = {call.row: table.rows[call.row]} if call.row else table.rows
        ends = [self.row(f"{place}.rows.{key}", row, flow) for key, row in rows.items()]
        self.inside.pop()
        return either([(end, frozenset()) for end in (*ends, *self.row_ends.pop())])

    def row(self, place: str, row: Row, flow: Flow) -> Flow | None:
        self.spend()
        for name, dice in row.rolls.items():
            self.reads(f"{place}.rolls.{name}", dice, flow)
            flow = flow.given(name)
        self.reads(f"{place}.text", row.text, flow, form="text")
        return self.once(f"{place}.steps", row.steps, flow)

    def sizing(self, place: str, rule: TimedRule, start: Starts, flow: Flow) -> Flow:
        for key, field in rule.values.items():
            self.fields(f"{place}.values", {key: field}, flow, with_default=key not in start.given)
            flow = flow.given(key)
        if isinstance(rule, EffectRule):
            flow = flow.given(*vocabulary.EFFECT_NAMES)
            if rule.periodic:
                self.reads(f"{place}.periodic.every", rule.periodic.every, flow, form="duration")
                self.reads(f"{place}.periodic.after", rule.periodic.after, flow, form="duration")
                self.reads(f"{place}.periodic.aligned", rule.periodic.aligned, flow)
        if start.lasts is None:
            self.reads(f"{place}.lasts", rule.lasts, flow, form="duration")
        return flow

    # Expressions

    def fields(self, place: str, fields: Mapping[str, Field], flow: Flow, with_default: bool = True) -> None:
        for key, field in fields.items():
            self.reads(f"{place}.{key}.min", field.min, flow)
            self.reads(f"{place}.{key}.max", field.max, flow)
            if with_default and not field.text and field.default not in field.choices:
                self.reads(f"{place}.{key}.default", field.default, flow)

    def reads(self, place: str, source: str | int | None, flow: Flow, form: Form = "expression") -> None:
        for tree in Reads(place, source, form).trees():
            self.tree(place, tree, flow)

    def tree(self, place: str, node: Node, flow: Flow, formulas_open: tuple[str, ...] = ()) -> None:
        self.spend()
        if node.kind == "name":
            self.name(place, str(node.value), flow, formulas_open)
        elif node.kind == "call" and node.value in ("natural", *vocabulary.FACE_FUNCTIONS):
            roll = node.parts[0]
            if roll.kind == "value":
                self.dice(place, str(roll.value), flow)
        flows = [flow] * len(node.parts)
        if node.kind in ("and", "or"):
            flows[1] = flow.knowing(facts_of(node.parts[0], holds=node.kind == "and"))
        elif node.kind == "if":
            flows[1:] = [flow.knowing(facts_of(node.parts[0], holds)) for holds in (True, False)]
        for part, known in zip(node.parts, flows, strict=True):
            self.tree(place, part, known, formulas_open)

    def name(self, place: str, name: str, flow: Flow, formulas_open: tuple[str, ...]) -> None:
        if name in self.always or flow.has(name, self.choices):
            return
        if name in self.rules.spell:
            if not flow.has(_SPELL, self.choices):
                self.lacks_a_spell(place, f'"{name}" is a field of a spell', _READ_IT_ELSEWHERE)
        elif name in self.rules.cast:
            if not flow.has(_CAST, self.choices):
                advice = "Read it in the cast, or in an effect that the cast starts."
                text = f'"{name}" is a field of a cast, and {self.setting} is no part of one. {advice}'
                self.problems.doubt(place, text, first_refused_in=3)
        elif not self.rules.sources_of(name):
            self.lacks(place, name, flow)
        elif name not in formulas_open and len(formulas_open) < _DEEPEST:
            for source in self.rules.sources_of(name):
                self.tree(place, parse(source), flow, (*formulas_open, name))

    def dice(self, place: str, roll: str, flow: Flow) -> None:
        if not flow.has(roll, self.choices):
            self.lacks(place, roll, flow)
        elif not flow.has(_dice_of(roll), self.choices):
            advice = _SKIPPED if self.is_only_skipped(_dice_of(roll), flow) else _NO_DICE
            text = f'The dice of "{roll}" may not have been rolled here. {advice}'
            self.problems.doubt(place, text, first_refused_in=3)

    def is_only_skipped(self, name: str, flow: Flow) -> bool:
        """Whether the name has its value unless the GM has gone straight to a miscast."""
        return flow.knowing(_ROLLED).has(name, self.choices)

    def lacks(self, place: str, name: str, flow: Flow) -> None:
        if (place, name) in self.reported:
            return
        self.reported.add((place, name))
        advice = _SKIPPED if self.is_only_skipped(name, flow) else self.advice
        text = f'"{name}" may have no value here. {advice}'
        if self.is_by_hand:
            self.problems.warn(place, text)
        else:
            self.problems.doubt(place, text, first_refused_in=2)

    def lacks_a_spell(self, place: str, fact: str, advice: str) -> None:
        self.problems.doubt(place, f"{fact}, and {self.setting} has no spell in hand. {advice}", first_refused_in=3)

    def spend(self) -> None:
        self.work_left -= 1
        if self.work_left < 0:
            raise _OutOfWork
