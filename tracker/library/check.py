"""Finds every problem in a ruleset that has the right shape."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter

from tracker.base import limits
from tracker.base.errors import quoted
from tracker.base.text import find_id
from tracker.dice.ranges import parse_ranges
from tracker.engine.play import survey
from tracker.engine.play.steps import step_of
from tracker.engine.stats import spell_details
from tracker.engine.stats.sheet import fits
from tracker.library.check_expressions import ExpressionChecker, ExpressionScope
from tracker.library.check_flow import FlowChecker
from tracker.library.check_slips import warn_of_slips
from tracker.library.check_tables import TableChecker
from tracker.rules import vocabulary
from tracker.rules.outline import Calls, Reads, Starts, Use, Writes, nodes_in, runs_in
from tracker.rules.schema import ActionRule, EffectRule, Field, Row, Ruleset, Steps, TimedRule
from tracker.rules.shape import Problems, within

_ENDS = {"effects": ("encounter", "sleep", "dawn", "ended"), "world": ("dawn", "ended")}  # what each can last until
_NO_NAMES = ExpressionScope(frozenset())
_FIXED = "this is worked out again each time that it is read"


def check(ruleset: Ruleset, problems: Problems) -> None:
    uses = [use for program in _programs(ruleset) for use in survey.own_uses(program)]
    _Checker(ruleset, uses, problems).check()
    TableChecker(ruleset, uses, problems).check()
    if not problems:
        warn_of_slips(ruleset, uses, problems)
        FlowChecker(ruleset, problems).check()


def _programs(ruleset: Ruleset) -> Iterator[Steps]:
    yield from (ruleset.casting.opening, ruleset.casting.steps, ruleset.sleep.steps, *ruleset.routines.values())
    yield from (action.steps for action in ruleset.actions.values())
    yield from (stat.on_change for stat in ruleset.stats.values())
    for table in ruleset.tables.values():
        yield from (row.steps for row in table.rows.values())
    for effect in ruleset.effects.values():
        yield from effect.hooks.values()


def _names_in(*sources: str | int, with_stats_in_quotes: bool = False) -> set[str]:
    """The names that the expressions read. Stats in quotes are those that they give to `base` and `maximum`."""
    names = set()
    for source in sources:
        for node in nodes_in(source):
            if node.kind == "name":
                names.add(str(node.value))
            elif with_stats_in_quotes and node.kind == "call" and node.value in ("base", "maximum"):
                names.add(str(node.parts[0].value))
    return names


def _cycle(depends: Mapping[str, set[str]]) -> list[str]:
    try:
        TopologicalSorter(depends).prepare()
    except CycleError as error:
        return list(error.args[1])
    return []


class _AtStep:
    """The checker as one step sees it."""

    def __init__(self, checker: "_Checker", place: str) -> None:
        self.ruleset = checker.ruleset
        self._checker = checker
        self._place = place

    def problem(self, text: str, key: str = "") -> None:
        self._checker.report(self._at(key), text)

    def exists(self, word: str, what: str, options: Collection[str], key: str = "") -> bool:
        return self._checker.known(self._at(key), word, what, options)

    def is_number_stat(self, stat: str) -> None:
        self._checker.numeric(self._place, stat)

    def covers(self, source: str, cases: Collection[str], key: str, wholly: bool) -> None:
        self._checker.cases(self._at(key), source, cases, wholly)

    def _at(self, key: str) -> str:
        return within(self._place, key) if key else self._place


class _Checker(ExpressionChecker):
    def __init__(self, ruleset: Ruleset, uses: list[Use], problems: Problems) -> None:
        super().__init__(ruleset, uses, problems)
        variables = {use.name for use in uses if isinstance(use, Writes) and not use.is_answer}
        variables |= {key for action in ruleset.actions.values() for key in action.fields}
        always = frozenset({*vocabulary.NAMES, *ruleset.stats, *ruleset.house_rules, *ruleset.formulas})
        always |= {*ruleset.lookups, *vocabulary.YIELDING_NAMES}
        offers = ruleset.casting.offers
        self.on_sheet = ExpressionScope(always, _FIXED)
        self.in_clock = ExpressionScope(always | variables | {"encounter", *self.fields}, on_clock=True)
        self.in_cast = ExpressionScope(always | variables | {*vocabulary.CAST_NAMES, *self.fields, *offers})
        self.in_form = ExpressionScope(always | {"encounter", *ruleset.spell, *ruleset.cast}, _FIXED)
        self.in_formula = ExpressionScope(self.in_cast.names, _FIXED)
        self.in_lookup = ExpressionScope(self.in_cast.names, "to look dice up, say dice = true, and use roll(NAME)")
        self.clock_routines: list[tuple[str, ExpressionScope]] = []
        self.unseen_by_clock = set(ruleset.routines)
        if len(self.in_cast.names) > limits.RULESET_NAMES:
            self.report("", f"It has more than {limits.RULESET_NAMES:,} stats, fields and other names.", fatal=True)

    def check(self) -> None:
        rules = self.ruleset
        if not rules.name.strip():
            self.problems.doubt("name", "This is empty. Give the ruleset a name.", first_refused_in=3)
        self.names()
        self.declarations()
        if not rules.casts and (rules.spell or rules.cast or not rules.actions):
            self.report("", 'The key "casting" is missing. Only a ruleset with actions and no spells can do without.')
        self.needs("casting.needs", rules.casting.needs, self.in_form)
        for key, action in rules.actions.items():
            self.action(key, action)
        for index, bar in enumerate(rules.casting.bars, 1):
            names = self.on_sheet if bar.releases else self.in_form
            self.expression(f"casting.bars[{index}].if", bar.if_, names)
        self.expression("casting.sustained", rules.casting.sustained, self.in_form)
        self.expression("casting.save_dc", rules.casting.save_dc, self.in_form)
        self.expression("casting.attack_bonus", rules.casting.attack_bonus, self.in_form)
        for key in rules.spell_order or ():
            self.known("spell_order", key, "spell field", rules.spell)
        measures = [key for key, stat in rules.stats.items() if stat.pool or stat.harm]
        for key in rules.health:
            self.known("health", key, "pool or harm", measures)
        self.expression("down", rules.down, self.on_sheet)
        for outcome in rules.casting.words:
            self.known("casting.words", outcome, "outcome", vocabulary.OUTCOMES)
        for index, caution in enumerate(rules.casting.warnings, 1):
            self.expression(f"casting.warnings[{index}].if", caution.if_, self.in_form)
        self.steps("casting.opening", rules.casting.opening, self.in_cast)
        self.steps("casting.steps", rules.casting.steps, self.in_cast)
        self.steps("sleep.steps", rules.sleep.steps, self.in_clock)
        for key, stat in rules.stats.items():
            self.steps(f"stats.{key}.on_change", stat.on_change, self.in_clock)
        for remedy in rules.remedies_for_one:
            self.known("remedies_for_one", remedy, "remedy", rules.remedies)
        for remedy, condition in rules.heals_only_if.items():
            self.known("heals_only_if", remedy, "remedy", rules.remedies)
            self.expression(f"heals_only_if.{remedy}", condition, self.in_form)
        for key, routine in rules.routines.items():
            self.steps(f"routines.{key}", routine, self.in_cast)
        for key, table in rules.tables.items():
            self.expression(f"tables.{key}.dice", table.dice, self.in_cast)
            for row_key, row in table.rows.items():
                self.row(f"tables.{key}.rows.{row_key}", row)
        for key, effect in rules.effects.items():
            self.effect(f"effects.{key}", effect)
        for key, entry in rules.world.items():
            self.lasting(f"world.{key}", entry, _ENDS["world"])
        for key, scope in self.clock_routines:
            self.steps(f"routines.{key}", rules.routines[key], scope)
        self.charts()
        self.examples()

    def examples(self) -> None:
        examples = self.ruleset.casting.examples
        scope = ExpressionScope(frozenset(spell_details.usable_names(self.ruleset)))
        self.expression("casting.examples.amount", examples.amount or None, scope)
        for key, change in examples.gives.items():
            self.numeric(f"casting.examples.gives.{key}", key)
            self.expression(f"casting.examples.gives.{key}", change, scope)

    def needs(self, place: str, needs: Mapping[str, str | int], scope: ExpressionScope) -> None:
        for key, need in needs.items():
            self.known(f"{place}.{key}", key, "stat", self.ruleset.stats)
            self.expression(f"{place}.{key}", need, scope)

    def action(self, key: str, action: ActionRule) -> None:
        place = f"actions.{key}"
        amount = action.fields.get(vocabulary.AMOUNT)
        if key in vocabulary.COMMON_ACTIONS and (amount is None or amount.text or amount.choices):
            self.report(place, f"Spells run this action too, so it needs the number field {vocabulary.AMOUNT}.")
        for name in action.fields:
            self.usable(f"{place}.fields.{name}", name)
            if name in self.on_sheet.names - {*vocabulary.YIELDING_NAMES}:
                self.report(f"{place}.fields.{name}", "This name is taken. Choose another.")
        in_form = ExpressionScope(self.on_sheet.names | {"encounter", *action.fields, *self.ruleset.spell}, _FIXED)
        self.form(f"{place}.fields", action.fields, in_form)
        self.needs(f"{place}.needs", action.needs, in_form)
        self.expression(f"{place}.shown", action.shown, self.on_sheet)
        if action.rest is not None:
            self.rest(key, action)
        self.steps(f"{place}.steps", action.steps, self.in_cast)

    def rest(self, key: str, action: ActionRule) -> None:
        place = f"actions.{key}.rest"
        self.duration(place, action.rest, ExpressionScope(frozenset(), "a rest is as long for everyone"))
        if key != self.ruleset.party_rest:
            self.report(place, f"Only one action can be the party's rest, and {self.ruleset.party_rest} is already.")
        counts = [name for name, field in action.fields.items() if not (field.text or field.choices or field.min)]
        if len(action.fields) > 1 or counts != list(action.fields) or vocabulary.SPELL in counts:
            self.report(place, "A rest can have only one field, which must be a number that may be 0.")

    def names(self) -> None:
        """Expressions see these sections as one list of names."""
        rules = self.ruleset
        owners = dict.fromkeys(vocabulary.NAMES + vocabulary.CAST_NAMES + vocabulary.EFFECT_NAMES, "the format")
        for section in ("stats", "spell", "cast", "house_rules", "questions", "formulas", "lookups"):
            for key in getattr(rules, section):
                self.usable(f"{section}.{key}", key)
                if owners.setdefault(key, section) != section:
                    self.report(f"{section}.{key}", f"This name is taken by {owners[key]}. Choose another.")
        for key in rules.casting.offers:
            self.usable(f"casting.offers.{key}", key)
            if key in owners:
                self.report(f"casting.offers.{key}", f"This name is taken by {owners[key]}. Choose another.")
        sources = {key: rules.sources_of(key) for key in (*rules.formulas, *rules.lookups)}
        sources |= {key: (each.default or 0,) for key, each in self.fields.items() if not (each.choices or each.text)}
        report: Callable[[str, str], None] = self.report
        cycle = _cycle({key: _names_in(*source) for key, source in sources.items()})
        if not cycle:
            report = self.doubt
            cycle = _cycle({key: _names_in(*source, with_stats_in_quotes=True) for key, source in sources.items()})
        if cycle:
            report(f"{owners[cycle[0]]}.{cycle[0]}", f"This depends on itself: {' → '.join(cycle)}.")

    def usable(self, place: str, name: str) -> None:
        dice = re.match(r"d\d+", name)
        if dice:
            other = f"{name[dice.end() :].strip('_') or 'roll'}_{dice[0]}"
            self.report(place, f"{quoted(name)} cannot be a name: it begins like dice. Call it {other}, say.")
        elif not re.fullmatch(r"[a-z_][a-z0-9_]*", name) or _names_in(name) != {name}:
            self.report(place, f"{quoted(name)} cannot be a name. Use a word of small letters, digits and _.")

    def declarations(self) -> None:
        rules = self.ruleset
        self.form("stats", rules.stats, self.on_sheet)
        self.form("spell", rules.spell, self.in_form)
        self.form("cast", rules.cast, self.in_form)
        self.form("house_rules", rules.house_rules, ExpressionScope(frozenset(), _FIXED))
        self.form("casting.offers", rules.casting.offers, ExpressionScope(frozenset(), _FIXED))
        self.form("questions", rules.questions, self.in_formula)
        for key, stat in rules.stats.items():
            if stat.pool and (stat.choices or stat.text):
                self.report(f"stats.{key}", "A pool is a number. Take out choices and text.")
            if stat.group and not stat.pool:
                self.report(f"stats.{key}.group", "Only pools can be in a group.")
            if stat.rises_to is not None:
                self.expression(f"stats.{key}.rises_to", stat.rises_to, self.on_sheet)
            if stat.rest:
                self.duration(f"stats.{key}.rest.every", stat.rest.every, self.on_sheet)
                self.expression(f"stats.{key}.rest.by", stat.rest.by, self.on_sheet)
        for key, question in rules.questions.items():
            self.template(f"questions.{key}.ask", question.ask, self.in_formula)
            if question.choices and question.assume is not None:
                self.known(f"questions.{key}.assume", str(question.assume), "choice", [*map(str, question.choices)])
        for key, rule in rules.house_rules.items():
            if rule.solo is not None and not fits(rule, rule.solo):
                self.report(f"house_rules.{key}.solo", f"{quoted(rule.solo)} is not a value of this house rule.")
        for key, formula in rules.formulas.items():
            self.expression(f"formulas.{key}", formula, self.in_formula)
        for key, lookup in rules.lookups.items():
            self.expression(f"lookups.{key}.by", lookup.by, self.in_formula)
            self.cases(f"lookups.{key}.values", lookup.by, lookup.values, wholly=True)
            for word, source in lookup.values.items():
                if lookup.dice:
                    self.expression(f"lookups.{key}.values.{word}", source, _NO_NAMES)
                else:
                    self.expression(f"lookups.{key}.values.{word}", source, self.in_lookup)

    def form(self, place: str, fields: Mapping[str, Field], scope: ExpressionScope) -> None:
        for key, field in fields.items():
            here = f"{place}.{key}"
            self.expression(f"{here}.min", field.min, scope)
            self.expression(f"{here}.max", field.max, scope)
            self.expression(f"{here}.shown", field.shown, ExpressionScope(scope.names, _FIXED))
            choices = [str(choice) for choice in field.choices]
            self.choices(f"{here}.choices", choices)
            for word in field.words:
                self.known(f"{here}.words", word, "choice", choices)
            if field.dice and field.default is None and not place.startswith("actions"):
                self.report(here, 'A field of dice needs a default, such as "1d6".')
            elif field.dice:
                self.expression(f"{here}.default", field.default, _NO_NAMES)
            if field.text or field.default in field.choices:
                continue
            is_a_word = re.fullmatch(r"[\w -]+", str(field.default or "?"))
            if choices and is_a_word and field.default not in scope.names:
                self.known(f"{here}.default", str(field.default), "choice", choices)
            else:
                self.expression(f"{here}.default", field.default, scope)

    def choices(self, place: str, words: list[str]) -> None:
        if "" in words:
            self.doubt(place, 'Nobody can type an empty choice. Give it a word, such as "none".')
        for index, word in enumerate(words[:100]):
            twin = find_id(word, words[:index])
            if twin:
                self.doubt(place, f"{quoted(word)} and {quoted(twin)} are typed alike. Make them differ.")

    def row(self, place: str, row: Row) -> None:
        scope = ExpressionScope(self.in_cast.names | {*row.rolls})
        for name, dice in row.rolls.items():
            self.usable(f"{place}.rolls.{name}", name)
            self.expression(f"{place}.rolls.{name}", dice, scope)
        self.template(f"{place}.text", row.text, scope)
        self.steps(f"{place}.steps", row.steps, scope)

    def lasting(self, place: str, rule: TimedRule, ends: Collection[str]) -> None:
        for key in rule.values:
            self.usable(f"{place}.values.{key}", key)
        landing = ExpressionScope(self.in_cast.names | {*rule.values})
        self.form(f"{place}.values", rule.values, landing)
        self.duration(f"{place}.lasts", rule.lasts, landing, ends)
        self.template(f"{place}.text", rule.text, ExpressionScope(frozenset(rule.values), _FIXED))

    def effect(self, place: str, effect: EffectRule) -> None:
        self.lasting(place, effect, _ENDS["effects"])
        own = ExpressionScope(frozenset({*effect.values, "ticks"}), _FIXED)
        self.expression(f"{place}.casting", effect.casting, own)
        for key, amount in effect.stats.items():
            self.numeric(f"{place}.stats.{key}", key)
            self.expression(f"{place}.stats.{key}", amount, own)
        for key in effect.halves:
            self.numeric(f"{place}.halves", key)
        for remedy in effect.remedies:
            self.known(f"{place}.cured_by", remedy, "remedy", self.ruleset.remedies)
        running = ExpressionScope(
            self.in_clock.names | {*effect.values, *vocabulary.EFFECT_NAMES, vocabulary.SPELL}, on_clock=True
        )
        if effect.periodic:
            self.duration(f"{place}.periodic.every", effect.periodic.every, running, ("dawn",))
            self.duration(f"{place}.periodic.after", effect.periodic.after, running)
            self.expression(f"{place}.periodic.aligned", effect.periodic.aligned, running)
            self.expression(f"{place}.periodic.if", effect.periodic.if_, ExpressionScope(running.names, _FIXED))
        self.template(f"{place}.status", effect.status, self.on_sheet)
        self.expression(f"{place}.unless", effect.unless, self.in_form)
        if effect.unless and not effect.bars:
            self.report(f"{place}.unless", 'This lifts a bar, and the effect has none. Add "bars".')
        for key, hook in effect.hooks.items():
            self.steps(f"{place}.{key}", hook, running)

    def numeric(self, place: str, key: str) -> None:
        if self.known(place, key, "stat", self.ruleset.stats):
            stat = self.ruleset.stats[key]
            if stat.text or stat.choices:
                self.report(place, f"{quoted(key)} is not a plain number, so it cannot rise or fall.")

    def charts(self) -> None:
        for key, chart in self.ruleset.charts.items():
            for column in chart.columns:
                if not parse_ranges(column):
                    self.report(f"charts.{key}.columns", f'{quoted(column)} is not a range, such as "1-5".')
            for row_key, cells in chart.rows.items():
                if len(cells) != len(chart.columns):
                    text = f"This needs {len(chart.columns)} values, one for each column."
                    self.report(f"charts.{key}.rows.{row_key}", text)

    def steps(self, place: str, program: Steps, scope: ExpressionScope) -> None:
        for index, step in enumerate(map(step_of, program), 1):
            here = f"{place}[{index}]"
            if step.else_ and step.if_ is None:
                self.report(here, 'An "else" needs an "if".')
            if scope.on_clock and not step.runs_on_the_clock:
                self.report(here, "The clock runs this step, and only a cast can do this. Take it out.")
            step.check(_AtStep(self, here))
            self.expression(f"{here}.if", step.if_, scope)
            for use in step.outline():
                self.use(here, use, scope)
            self.steps(f"{here}.else", step.else_, scope)

    def use(self, place: str, use: Use, scope: ExpressionScope) -> None:
        for runs in runs_in(use):
            self.steps(f"{place}.{runs.key}", runs.steps, scope)
        match use:
            case Reads():
                self.reads(f"{place}.{use.key}", use, scope)
            case Writes(is_answer=False):
                self.usable(place, use.name)
                if use.name in self.ruleset.stats or self.ruleset.sources_of(use.name):
                    self.warn(place, f"From here on, {use.name} means this value, and no longer the ruleset's own.")
            case Starts():
                self.duration(f"{place}.for", use.lasts, scope, _ENDS[use.section])
            case Calls(is_action=False) if scope.on_clock and use.routine in self.unseen_by_clock:
                self.unseen_by_clock.remove(use.routine)
                self.clock_routines.append((use.routine, scope))
