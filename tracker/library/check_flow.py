"""Follows every path through a ruleset's steps, to find names that are read where they may have no value."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress

from tracker.dice.syntax import Node, parse
from tracker.engine.play import survey
from tracker.engine.play.steps import step_of
from tracker.library.flow import Flow, either, facts_of
from tracker.rules import vocabulary
from tracker.rules.outline import Branches, Calls, Changes, Reads, RollsOn, Runs, Starts, Stops, Use, Writes
from tracker.rules.schema import EffectRule, Field, Row, Ruleset, Steps, TimedRule

Report = Callable[[str, str], None]
_MOST_WORK = 200_000
_WORK_PER_ROW = 50
_DEEPEST = 40
_ON_EVERY_PATH = "Give it a value on every path, for instance with a let step at the start."


class _OutOfWork(Exception):
    """The paths are too many to follow. Those that were followed have been reported."""


class FlowChecker:
    def __init__(self, ruleset: Ruleset, doubt: Report, warn: Report) -> None:
        self.rules = ruleset
        self.doubt = doubt
        self.warn = warn
        self.report, self.advice = doubt, _ON_EVERY_PATH
        self.always = {*vocabulary.NAMES, *vocabulary.CAST_NAMES, *ruleset.stats, *ruleset.house_rules}
        self.always |= {*ruleset.spell, *ruleset.cast, *ruleset.casting.offers}
        self.always |= {*vocabulary.YIELDING_NAMES} - {*ruleset.questions, *ruleset.formulas}
        fields = {**ruleset.stats, **ruleset.spell, **ruleset.cast, **ruleset.house_rules, **ruleset.questions}
        self.choices = {key: field.choices for key, field in fields.items() if field.choices}
        for key, question in ruleset.questions.items():
            if question.by_dice:
                self.choices[key] = (*question.choices, question.by_dice)
        self.reported: set[tuple[str, str]] = set()
        self.inside: list[str] = []
        self.row_ends: list[list[Flow]] = []
        self.work_left = _MOST_WORK + _WORK_PER_ROW * sum(len(table.rows) for table in ruleset.tables.values())

    def check(self) -> None:
        with suppress(_OutOfWork, RecursionError):
            self.casts()
            self.steps("sleep.steps", self.rules.sleep.steps, Flow())
            for key, action in self.rules.actions.items():
                given = Flow().given(*action.fields)
                self.fields(f"actions.{key}.fields", action.fields, given)
                for stat, need in action.needs.items():
                    self.reads(f"actions.{key}.needs.{stat}", Reads("", need), given)
                self.steps(f"actions.{key}.steps", action.steps, given)
            for key, effect in self.rules.effects.items():
                for hook, program in effect.hooks.items():
                    self.steps(f"effects.{key}.{hook}", program, Flow().given(*effect.values, *vocabulary.EFFECT_NAMES))
            self.outside_of_steps()

    def casts(self) -> None:
        casting = self.rules.casting
        if opened := self.steps("casting.opening", casting.opening, Flow()):
            self.steps("casting.steps", casting.steps, opened)
        if casting.opening:
            uses = survey.all_uses(self.rules, casting.opening)
            answers = [use.name for use in uses if isinstance(use, Writes) and use.is_answer]
            self.advice = "Odds and a forced cast skip the opening, so give it its value in the steps."
            self.steps("casting.steps", casting.steps, Flow().given(*answers))
            self.advice = _ON_EVERY_PATH

    def outside_of_steps(self) -> None:
        rules, nothing = self.rules, Flow()
        self.advice = "No step has run when this is worked out."
        for section in ("stats", "spell", "cast"):
            self.fields(section, getattr(rules, section), nothing)
        for key, stat in rules.stats.items():
            self.reads(f"stats.{key}.rises_to", Reads("", stat.rises_to), nothing)
            if stat.rest:
                self.reads(f"stats.{key}.rest.by", Reads("", stat.rest.by), nothing)
                self.reads(f"stats.{key}.rest.every", Reads("", stat.rest.every, "duration"), nothing)
        for key, need in rules.casting.needs.items():
            self.reads(f"casting.needs.{key}", Reads("", need), nothing)
        for index, bar in enumerate(rules.casting.bars, 1):
            self.reads(f"casting.bars[{index}].if", Reads("", bar.if_), nothing)
        for index, caution in enumerate(rules.casting.warnings, 1):
            self.reads(f"casting.warnings[{index}].if", Reads("", caution.if_), nothing)
        self.reads("casting.sustained", Reads("", rules.casting.sustained), nothing)
        for key, effect in rules.effects.items():
            self.reads(f"effects.{key}.unless", Reads("", effect.unless), nothing)
            if effect.periodic:
                own = nothing.given(*effect.values, *vocabulary.EFFECT_NAMES)
                self.reads(f"effects.{key}.periodic.if", Reads("", effect.periodic.if_), own)
        self.report, self.advice = self.warn, "It has none when the GM gives this by hand. Make it one of its values."
        for key, effect in rules.effects.items():
            self.sizing(f"effects.{key}", effect, Starts("effects", key, (), None), nothing)
        for key, entry in rules.world.items():
            self.sizing(f"world.{key}", entry, Starts("world", key, (), None), nothing)
        for use in survey.all_uses(rules, rules.sleep.steps):
            rule = survey.started_rule(rules, use) if isinstance(use, Starts) else None
            if (
                isinstance(use, Starts)
                and isinstance(rule, EffectRule)
                and rule.bars == "spell"
                and not use.has_own_spell
            ):
                self.doubt("sleep.steps", "This starts an effect that bars a spell, but sleep has no spell to bar.")

    # Steps

    def steps(self, place: str, program: Steps, flow: Flow) -> Flow | None:
        """What is known after the steps; None if they never reach their end."""
        for index, step in enumerate(map(step_of, program), 1):
            here = f"{place}[{index}]"
            if step.if_ is None:
                after = self.uses(here, step.outline(), flow)
            else:
                condition = parse(step.if_)
                self.tree(f"{here}.if", condition, flow)
                if_true, if_false = facts_of(condition, True), facts_of(condition, False)
                taken = self.uses(here, step.outline(), flow.knowing(if_true))
                skipped = self.steps(f"{here}.else", step.else_, flow.knowing(if_false))
                after = either([(taken, if_true), (skipped, if_false)])
            if after is None:
                return None
            flow = after
        return flow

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
                self.reads(f"{place}.{use.key}", use, flow)
            case Writes():
                if use.is_answer:
                    question = rules.questions[use.name]
                    self.reads(f"questions.{use.name}.ask", Reads("", question.ask, "text"), flow)
                    self.fields("questions", {use.name: question}, flow)
                return flow.changed(use.name).given(use.name)
            case Changes():
                return flow.changed(use.stat)
            case Runs():
                return self.steps(f"{place}.{use.key}", use.steps, flow)
            case Branches():
                entries = [facts_of(parse(test), True) if test else frozenset() for test, _ in use.options]
                ends = [
                    self.steps(f"{place}.{runs.key}", runs.steps, flow.knowing(facts))
                    for (_, runs), facts in zip(use.options, entries, strict=True)
                ]
                return either(list(zip(ends, entries, strict=True)))
            case Calls(is_action=False):
                return self.once(f"routines.{use.routine}", rules.routines[use.routine], flow)
            case RollsOn():
                return self.table(use, flow)
            case Starts() if rule := survey.started_rule(rules, use):
                inner = self.sizing(f"{use.section}.{use.id}", rule, use, flow)
                self.reads(f"{place}.for", Reads("", use.lasts, "duration"), inner)
            case Stops():
                if use.only_the_row and self.row_ends:
                    self.row_ends[-1].append(flow)
                return None
        return flow

    def once(self, place: str, program: Steps, flow: Flow) -> Flow | None:
        """A routine that calls itself is not followed a second time."""
        if place in self.inside or len(self.inside) > _DEEPEST:
            return flow
        self.inside.append(place)
        after = self.steps(place, program, flow)
        self.inside.pop()
        return after

    def table(self, call: RollsOn, flow: Flow) -> Flow | None:
        table, place = self.rules.tables[call.table], f"tables.{call.table}"
        if place in self.inside and call.row is None:
            return flow
        if call.row is None and call.dice is None:
            self.reads(f"{place}.dice", Reads("", table.dice), flow)
        self.inside.append(place if call.row is None else "")
        self.row_ends.append([])
        rows = {call.row: table.rows[call.row]} if call.row else table.rows
        ends = [self.row(f"{place}.rows.{key}", row, flow) for key, row in rows.items()]
        self.inside.pop()
        return either([(end, frozenset()) for end in (*ends, *self.row_ends.pop())])

    def row(self, place: str, row: Row, flow: Flow) -> Flow | None:
        self.spend()
        for name, dice in row.rolls.items():
            self.reads(f"{place}.rolls.{name}", Reads("", dice), flow)
            flow = flow.given(name)
        self.reads(f"{place}.text", Reads("", row.text, "text"), flow)
        return self.once(f"{place}.steps", row.steps, flow)

    def sizing(self, place: str, rule: TimedRule, start: Starts, flow: Flow) -> Flow:
        for key, field in rule.values.items():
            self.fields(f"{place}.values", {key: field}, flow, with_default=key not in start.given)
            flow = flow.given(key)
        if isinstance(rule, EffectRule):
            flow = flow.given(*vocabulary.EFFECT_NAMES)
            if rule.periodic:
                self.reads(f"{place}.periodic.every", Reads("", rule.periodic.every, "duration"), flow)
                self.reads(f"{place}.periodic.after", Reads("", rule.periodic.after, "duration"), flow)
                self.reads(f"{place}.periodic.aligned", Reads("", rule.periodic.aligned), flow)
        if start.lasts is None:
            self.reads(f"{place}.lasts", Reads("", rule.lasts, "duration"), flow)
        return flow

    # Expressions

    def fields(self, place: str, fields: Mapping[str, Field], flow: Flow, with_default: bool = True) -> None:
        for key, field in fields.items():
            self.reads(f"{place}.{key}.min", Reads("", field.min), flow)
            self.reads(f"{place}.{key}.max", Reads("", field.max), flow)
            if with_default and not field.text and field.default not in field.choices:
                self.reads(f"{place}.{key}.default", Reads("", field.default), flow)

    def reads(self, place: str, source: Reads, flow: Flow) -> None:
        for tree in source.trees():
            self.tree(place, tree, flow)

    def tree(self, place: str, node: Node, flow: Flow, formulas_open: tuple[str, ...] = ()) -> None:
        self.spend()
        if node.kind == "name":
            self.name(place, str(node.value), flow, formulas_open)
        elif node.kind == "call" and node.value in ("natural", *vocabulary.FACE_FUNCTIONS):
            roll = node.parts[0]
            if roll.kind == "value" and not flow.has(str(roll.value), self.choices):
                self.lacks(place, str(roll.value))
        flows = [flow] * len(node.parts)
        if node.kind in ("and", "or"):
            flows[1] = flow.knowing(facts_of(node.parts[0], node.kind == "and"))
        elif node.kind == "if":
            flows[1:] = [flow.knowing(facts_of(node.parts[0], holds)) for holds in (True, False)]
        for part, known in zip(node.parts, flows, strict=True):
            self.tree(place, part, known, formulas_open)

    def name(self, place: str, name: str, flow: Flow, formulas_open: tuple[str, ...]) -> None:
        if name in self.always or flow.has(name, self.choices):
            return
        if not self.rules.sources_of(name):
            self.lacks(place, name)
        elif name not in formulas_open and len(formulas_open) < _DEEPEST:
            for source in self.rules.sources_of(name):
                self.tree(place, parse(source), flow, (*formulas_open, name))

    def lacks(self, place: str, name: str) -> None:
        if (place, name) not in self.reported:
            self.reported.add((place, name))
            self.report(place, f'"{name}" may have no value here. {self.advice}')

    def spend(self) -> None:
        self.work_left -= 1
        if self.work_left < 0:
            raise _OutOfWork
