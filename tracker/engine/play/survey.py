"""What a list of steps can come to do, found from the steps' outlines without running them."""

from collections.abc import Iterable, Iterator

from tracker.dice.syntax import Node, parse
from tracker.engine.play import steps
from tracker.rules import outline
from tracker.rules.outline import Calls, Changes, Reads, RollsOn, Starts, Use, Writes, names_within, runs_in
from tracker.rules.remembered import per_ruleset
from tracker.rules.schema import EffectRule, Field, Row, Ruleset, Steps, Table, TimedRule


def own_uses(program: Steps) -> Iterator[Use]:
    """The outline of each step, with its condition, and of the steps that are written inside it."""
    for step in map(steps.step_of, program):
        yield Reads("if", step.if_)
        for use in step.outline():
            yield use
            for runs in runs_in(use):
                yield from own_uses(runs.steps)
        yield from own_uses(step.else_)


def all_uses(rules: Ruleset, program: Steps, into_tables: bool = True) -> Iterator[Use]:
    """As `own_uses`, and on into every routine and row that the steps can reach."""
    pending = [program]
    met: set[Calls | str] = set()
    while pending:
        for use in own_uses(pending.pop()):
            yield use
            if isinstance(use, Calls) and use not in met:
                pending.append(use.steps_in(rules))
                met.add(use)
            elif isinstance(use, RollsOn) and into_tables and use.table in rules.tables and use.table not in met:
                table = rules.tables[use.table]
                yield Reads("dice", table.dice)
                for row in table.rows.values():
                    for name, dice in row.rolls.items():
                        yield from (Reads("rolls", dice), Writes(name))
                    yield Reads("text", row.text, "text")
                    pending.append(row.steps)
                met.add(use.table)


@per_ruleset
def can_fail(rules: Ruleset) -> bool:
    """Whether any cast can end as a failure."""
    uses = all_uses(rules, rules.casting.opening + rules.casting.steps, into_tables=False)
    return any(isinstance(use, outline.Stops) and use.fails for use in uses)


def started_rule(rules: Ruleset, start: Starts) -> TimedRule | None:
    if start.section == "effects":
        return rules.effects.get(start.id)
    return rules.world.get(start.id)


def names_read(rules: Ruleset, program: Steps) -> set[str]:
    """Every name that the steps can read: by themselves, through formulas, and in sizing what they start."""
    return _names_in(rules, all_uses(rules, program))


def can_read(rules: Ruleset, program: Steps, name: str) -> bool:
    """Whether the name is among `names_read`. It stops at the first reading, and so seldom goes through a table."""
    return any(name in names_within(tree, rules) for tree in _trees_read(rules, all_uses(rules, program)))


def words_read(rules: Ruleset, uses: Iterable[Use]) -> set[str]:
    """Every name and id on which what these read can depend."""
    return outline.words_behind(outline.words_within(_trees_read(rules, uses), rules), rules)


def names_read_by_effect(rules: Ruleset, rule: EffectRule) -> set[str]:
    """Every name that an effect can read once it has begun."""
    read = set()
    for hook in rule.hooks.values():
        read |= names_read(rules, hook)
    if rule.periodic and rule.periodic.if_:
        read |= names_within(parse(rule.periodic.if_), rules)
    return read


def _names_in(rules: Ruleset, uses: Iterable[Use]) -> set[str]:
    return {name for tree in _trees_read(rules, uses) for name in names_within(tree, rules)}


def _trees_read(rules: Ruleset, uses: Iterable[Use]) -> Iterator[Node]:
    for source in _sources_read(rules, uses):
        yield from source.trees()


def _sources_read(rules: Ruleset, uses: Iterable[Use]) -> Iterator[Reads]:
    """Each expression that these work out, also in sizing what they start and in putting their questions."""
    for use in uses:
        if isinstance(use, Reads):
            yield use
        elif isinstance(use, Starts):
            rule = started_rule(rules, use)
            if rule:
                yield from _in_fields(rule.values.values())
                yield Reads("lasts", use.lasts or rule.lasts, "duration")
        elif isinstance(use, Writes) and use.is_answer and use.name in rules.questions:
            yield Reads("ask", rules.questions[use.name].ask, "text")
            yield from _in_fields([rules.questions[use.name]])
        elif isinstance(use, Changes):
            yield Reads("change", use.stat)
            yield from _in_fields(section[use.stat] for section in (rules.stats, rules.spell) if use.stat in section)
            if use.stat in rules.stats:
                yield Reads("rises_to", rules.stats[use.stat].rises_to)


def _in_fields(fields: Iterable[Field]) -> Iterator[Reads]:
    for field in fields:
        if not field.text:
            yield from (Reads("default", field.default), Reads("min", field.min), Reads("max", field.max))


def holds_secret(rules: Ruleset, table: Table) -> bool:
    """Whether any row of the table is secret, or starts an effect that is."""
    known = _secrecy_of_tables(rules)
    if id(table) not in known:
        known[id(table)] = any(row.secret for row in table.rows.values()) or _starts_a_secret(rules, table)
    return known[id(table)]


@per_ruleset
def _secrecy_of_tables(rules: Ruleset) -> dict[int, bool]:
    """What `holds_secret` has found so far. It is asked at each roll, and a table can have 10,000 rows."""
    return {}


def _starts_a_secret(rules: Ruleset, table: Table) -> bool:
    if not any(effect.secret for effect in rules.effects.values()):
        return False  # which spares reading the steps of every row
    return any(rule.secret for row in table.rows.values() for rule in _effects_started(rules, row))


def effects_given(rules: Ruleset, row: Row) -> Iterator[str]:
    """The id of each effect that the row itself can start."""
    for use in all_uses(rules, row.steps, into_tables=False):
        if isinstance(use, Starts) and use.section == "effects" and use.id in rules.effects:
            yield use.id


def _effects_started(rules: Ruleset, row: Row) -> Iterator[EffectRule]:
    return (rules.effects[key] for key in effects_given(rules, row))


def _all_rows(rules: Ruleset) -> Iterator[Row]:
    for table in rules.tables.values():
        yield from table.rows.values()


@per_ruleset
def has_secret_penalty(rules: Ruleset) -> bool:
    """Whether one of its secret effects can move a casting roll, so that the number would give it away."""
    secret = [rule for rule in rules.effects.values() if rule.secret]
    for row in _all_rows(rules):
        if row.secret:
            secret += _effects_started(rules, row)
    if any(rule.casting for rule in secret):
        return True
    # What reads a stat that is known to be withheld is withheld itself.
    moved = {key for rule in secret if rule.secret != "size" for key in (*rule.stats, *rule.halves)}
    tests = all_uses(rules, rules.casting.steps, into_tables=False)
    read = _names_in(rules, (use for use in tests if isinstance(use, Reads) and use.form == "expression"))
    return not moved.isdisjoint(read)


def is_asked_openly(rules: Ruleset, key: str) -> bool:
    """Whether the question can come up anywhere in a cast but in a secret row."""
    programs = [rules.casting.steps, *(row.steps for row in _all_rows(rules) if not row.secret)]
    return any(Writes(key, is_answer=True) in all_uses(rules, program, into_tables=False) for program in programs)
