"""A roll on a table that the player was not told, and an effect that they know only by its name."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from tracker.base.errors import Refused, quoted, suggestion
from tracker.base.spans import read_span
from tracker.base.text import find_id, fold
from tracker.dice import unknown
from tracker.dice.possibilities import possibilities
from tracker.dice.syntax import as_written
from tracker.dice.unknown import ANY, UNTOLD, Amount, UntoldRoll, roll_of
from tracker.engine.expressions import loosely
from tracker.engine.expressions.loosely import SOME_TIME, Loose
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal import wording
from tracker.engine.journal.events import LeftOut
from tracker.engine.play import effects, either, learning, sizing, survey, unentered
from tracker.engine.play.figures import Figure
from tracker.engine.play.inputs import BadInput, Pick
from tracker.engine.play.interpreter import Interpreter
from tracker.engine.play.ledger import Ledger
from tracker.engine.play.narrator import Narrator
from tracker.engine.state import Effect, Mage
from tracker.engine.stats.untold import OR
from tracker.engine.time import waits
from tracker.rules import tables
from tracker.rules.lengths import parse_length, units_of
from tracker.rules.outline import Starts, Writes
from tracker.rules.schema import Ruleset

_SHARES = 6**4 * 10**4  # the chance of any row on the usual dice is a whole number of these


class _Way(NamedTuple):
    """How a row starts an effect. Before that it makes its `rolls`, and its steps may give the `names` any value."""

    start: Starts
    rolls: tuple[tuple[str, str | int], ...] = ()
    names: tuple[str, ...] = ()


def find_row(interpreter: Interpreter, table: str, total: Amount, word: str) -> str | None:
    """The row that the player's `word` names, or that alone gives the effect which it names.

    Otherwise the row stays unknown. If several give that effect, it starts as any of them might have started it.
    The word may name several effects, and may end in a length, as in "blind for 3 weeks".
    """
    rules, narrator = interpreter.rules, interpreter.narrator
    rows = rules.tables[table].rows
    name = tables.table_name(table, rules.tables[table]).lower()
    if not word:
        narrator.tell(LeftOut(text=f"what came up on the {name} table"))
        return None
    row = find_id(word, rows) or _row_called(rules, table, word)
    if row:
        return row
    word, _, length = word.partition(" for ")
    found = {}
    for part in word.split(OR):
        key = _effect_named(rules, table, part)
        found[key] = list(_ways_in(rules, table, key))
        if not found[key]:
            options = [*_effects_in(rules, table), *tables.ways_to_name(rules.tables[table])]
            raise BadInput(f"The {name} table has no row or effect {quoted(part)}.{suggestion(part, options)}")
    ledger, mage, key = interpreter.ledger, interpreter.mage, OR.join(found)
    if length:
        ledger.told_lengths[key] = _seconds(ledger, rules, length)
    if len(found) == 1 and len({row for row, _ in found[key]}) == 1:
        return found[key][0][0]
    if any(len(rows[row].steps) > 1 for ways in found.values() for row, _ in ways):
        narrator.tell(LeftOut(text=f"whatever else that row of the {name} table does"))
        unentered.mark_shared(ledger, mage, [rows[row].steps for ways in found.values() for row, _ in ways])
    effect = effects.new_effect(ledger, mage, key, either.rule_for(rules, key))
    _size(narrator, effect, {each: _weighed(rules, table, total, ways) for each, ways in found.items()}, {})
    learning.take_told_length(ledger, mage, effect)
    effects.land(ledger, mage, effect)
    return None


def _row_called(rules: Ruleset, table: str, word: str) -> str | None:
    """A word that also names an effect means the effect, since other rows may give that too."""
    if _effect_named(rules, table, word):
        return None
    try:
        return tables.row_called(rules.tables[table], word)
    except Refused as refusal:
        raise BadInput(str(refusal)) from refusal


def _seconds(ledger: Ledger, rules: Ruleset, typed: str) -> int:
    try:
        seconds = waits.seconds_ahead(read_span(typed, units_of(rules.units)), ledger.campaign)
    except Refused as refusal:
        raise BadInput(str(refusal)) from refusal
    if seconds <= 0:
        raise BadInput(f"An effect cannot last for {quoted(typed)}. Give a longer span, or none.")
    return seconds


def picks(rules: Ruleset, table: str) -> list[Pick]:
    """What the player may say came of a roll on the table: each effect that it gives, and then each row."""
    found = []
    for key in _effects_in(rules, table):
        rule = rules.effects[key]
        found.append(Pick(UNTOLD + key, wording.name_of(key, rule), as_written(rule.text), is_effect=True))
    for key, row in rules.tables[table].rows.items():
        gives = tuple(UNTOLD + effect for effect in survey.effects_given(rules, row))
        name = f"{key} {row.name}".strip()
        found.append(Pick(UNTOLD + key, name, as_written(row.text), words=row.words, gives=gives))
    return found


def _effects_in(rules: Ruleset, table: str) -> list[str]:
    rows = rules.tables[table].rows.values()
    return list(dict.fromkeys(key for row in rows for key in survey.effects_given(rules, row)))


def _effect_named(rules: Ruleset, table: str, word: str) -> str:
    """The effect that has this id, or the only one whose name holds the word; or none."""
    keys = _effects_in(rules, table)
    holding = [key for key in keys if fold(word) in fold(wording.name_of(key, rules.effects[key]))]
    return find_id(word, keys) or (holding[0] if len(holding) == 1 else "")


def size_by_name(narrator: Narrator, effect: Effect, given: Mapping[str, Loose]) -> None:
    """Sizes the effect as any row that gives it might have, or else as its own rule does. Nothing is rolled."""
    keys = [effect.id] if effect.id in narrator.scope.rules.effects else effect.id.split(OR)
    _size(narrator, effect, {key: _all_ways(narrator, key) for key in keys}, given)


def settle(ledger: Ledger, mage: Mage, effect: Effect, key: str) -> None:
    """An effect that was one of several becomes the one with this id. It keeps its start, values and known end."""
    scope = ledger.scopes.of(mage).without_asking().with_values(effect.cast_fields)
    forget_the_cast(scope)
    before = replace(effect)
    effect.id, effect.rule = key, scope.rules.effects[key]
    effect.untold, effect.cast_fields = {}, {}
    effects.last_until(ledger.campaign, effect, "ended", effect.started)
    size_by_name(Narrator(ledger, scope), effect, before.values)
    if before.ends is not None:
        learning.learn_length(ledger, mage, effect, before.ends - effect.started)
    if effect.rule.on_start:
        ledger.journal.record(LeftOut(text=f"what {effects.name_of(effect)} did as it began"), mage)
    ledger.scopes.recount(mage)


def _all_ways(narrator: Narrator, effect: str) -> Counter[_Way]:
    rules = narrator.scope.rules
    ways: Counter[_Way] = Counter()
    for key, table in rules.tables.items():
        found = list(_ways_in(rules, key, effect))
        if found:
            total = loosely.whole(table.dice, _unrolled(narrator.ledger, narrator.scope))
            ways += _weighed(rules, key, total, found)
    return ways or Counter([_Way(Starts("effects", effect, (), None))])


def forget_the_cast(scope: Scope) -> None:
    """Each field of a spell or a cast that the scope lacks is unknown from now on, and is not at its default."""
    for key, field in {**scope.rules.spell, **scope.rules.cast}.items():
        if key not in scope.variables:
            scope.variables[key] = loosely.named(key, loosely.anything(field, scope))


def _ways_in(rules: Ruleset, table: str, effect: str) -> Iterator[tuple[str, _Way]]:
    for key, row in rules.tables[table].rows.items():
        uses = list(survey.all_uses(rules, row.steps, into_tables=False))
        names = tuple(use.name for use in uses if isinstance(use, Writes))
        for use in uses:
            if isinstance(use, Starts) and (use.section, use.id) == ("effects", effect):
                yield key, _Way(use, tuple(row.rolls.items()), names)


def _weighed(rules: Ruleset, table: str, total: Amount, found: Iterable[tuple[str, _Way]]) -> Counter[_Way]:
    """Each way, by the chance of its rows. One that the dice cannot reach still counts for a little."""
    by_row: Counter[str] = Counter()
    for weight, (number,) in possibilities((total,)):
        if isinstance(number, int):
            by_row[tables.row_for(rules.tables[table], number)] += weight
    ways: Counter[_Way] = Counter()
    for row, way in found:
        ways[way] += max(1, round(Fraction(by_row[row], by_row.total() or 1) * _SHARES))
    return ways


def _unrolled(ledger: Ledger, scope: Scope) -> Scope:
    """A scope of its own, whose every roll is unknown and is not told."""
    return scope.with_values({}).with_thrower(lambda dice: UntoldRoll(roll_of(dice, ledger.uids.new("unknown"))))


def _size(narrator: Narrator, effect: Effect, ways: Mapping[str, Counter[_Way]], given: Mapping[str, Loose]) -> None:
    """`ways` are those of each effect that it may be, by its id."""
    if len(ways) == 1:
        _size_by(narrator, effect, ways[effect.id], given)
        return
    sized = [Effect(effect.uid, key, narrator.scope.rules.effects[key], effect.started) for key in ways]
    for each in sized:
        _size_by(narrator, each, ways[each.id], given)
    either.size_as(narrator, effect, sized, [each.total() for each in ways.values()])


def _size_by(narrator: Narrator, effect: Effect, ways: Counter[_Way], given: Mapping[str, Loose]) -> None:
    ledger, rule = narrator.ledger, effect.rule
    scopes = [_scope_after(way, _unrolled(ledger, narrator.scope)) for way in ways]
    each_values = [_values(effect, way, scope, given) for way, scope in zip(ways, scopes, strict=True)]
    by_chance = partial(unknown.one_of, list(ways.values()), ledger.uids.new("unknown"))
    values = {}
    for key in rule.values:
        options = [each[key] for each in each_values]
        amounts = [option for option in options if not isinstance(option, str)]
        if len(amounts) == len(options):
            values[key] = Figure[Loose](by_chance(amounts))
        else:
            values[key] = Figure(options[0] if len(set(options)) == 1 else ANY)
    sources = [way.start.lasts or rule.lasts for way in ways]
    timed = [source for source in sources if source and not parse_length(source).until]
    lasts: str | Amount | None = sources[0]
    if len(timed) == len(sources):
        sized = [scope.with_values(own) for scope, own in zip(scopes, each_values, strict=True)]
        lasts = by_chance(list(map(loosely.length, timed, sized)))
    elif len(set(sources)) > 1:
        lasts = SOME_TIME
    sizing.roll_size(narrator, effect, values, lasts)


def _scope_after(way: _Way, scope: Scope) -> Scope:
    for name, source in way.rolls:
        scope.variables[name] = loosely.plain(source, scope)
    for name in way.names:
        question = scope.rules.questions.get(name)
        scope.variables[name] = loosely.anything(question, scope) if question else ANY
    return scope


def _values(effect: Effect, way: _Way, scope: Scope, given: Mapping[str, Loose]) -> dict[str, Loose]:
    """What the player gave comes first, and then what the row gives. A value with no default could be anything."""
    from_the_row = dict(zip(way.start.given, way.start.amounts, strict=True))
    values: dict[str, Loose] = {}
    for key, field in effect.rule.values.items():
        own = scope.with_values(values)
        if key in given:
            value: Loose = given[key]
        elif key in from_the_row:
            value = loosely.plain(from_the_row[key], scope)
        elif field.default is None:
            value = loosely.anything(field, own)
        else:
            value = loosely.default(field, own)
        values[key] = loosely.named(key, loosely.bounded(field, own, value))
    return values
