"""Giving a new effect its values, its length and its ticks. Any of them may be one that the player was not told."""

from collections.abc import Mapping
from functools import partial

from tracker.base.bounds import Bounds
from tracker.base.grammar import how_long, measure_of
from tracker.base.spans import DAY
from tracker.dice import unknown
from tracker.dice.unknown import Amount, Unknown
from tracker.engine.expressions import loosely
from tracker.engine.expressions.loosely import Loose
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal.events import LeftOut
from tracker.engine.journal.recorder import mentions_in
from tracker.engine.play import effects, sentences, spell_state
from tracker.engine.play.figures import Figure, Figures, guises_of, true_values, with_figures
from tracker.engine.play.narrator import Narrator
from tracker.engine.state import Effect, Guise, Values
from tracker.engine.stats import fields, untold
from tracker.engine.time.agenda import next_morning
from tracker.rules.lengths import parse_length
from tracker.rules.schema import EffectRule, Periodic, TimedRule
from tracker.rules.vocabulary import SPELL


def roll_values(narrator: Narrator, name: str, rule: TimedRule, given: Figures, why: str | None) -> Figures:
    """The values of the effect or world entry that is called `name`: those given, and the rest rolled in order."""
    values: dict[str, Figure[Loose]] = {}
    for key, field in rule.values.items():
        scope = with_figures(narrator.scope, values)
        reason = why or measure_of(fields.label_within(key, field), name)
        value = given.get(key) or narrator.amount(field.default, partial(loosely.default, field), reason, scope)
        values[key] = value.changed(partial(loosely.bounded, field, scope)).changed(partial(loosely.named, key))
    return values


def roll_size(
    narrator: Narrator, effect: Effect, given: Figures, lasts: str | Amount | None, why: str | None = None
) -> None:
    """Rolls what is not given of the effect's values and length, and starts its timers.

    `lasts` is a length as a ruleset writes it, or its seconds.
    """
    name = effects.name_of(effect)
    values = roll_values(narrator, name, effect.rule, given, why)
    why = why or how_long(name)
    scope = narrator.scope.with_values({**true_values(values), "ticks": 0, "age": 0}, guises_of(values))
    text = sentences.filled_in(narrator, effect.rule.text, why, scope)
    effect.values, effect.text = keep_unknown(effect, untold.VALUE, true_values(values)), text.value
    effect.guises = guises_of(values, "values.") | guises_of({"text": text})
    _remember_the_cast(narrator, effect)
    effect.mentions = mentions_in([effect.text, effect.values, effect.cast_fields], narrator.ledger.journal.mentions)
    if may_bar_a_spell(scope, effect.rule):
        effect.spell = str(scope.lookup("spell"))
    _start_length(narrator, effect, scope, lasts, why)
    if effect.rule.periodic:
        _start_ticks(narrator, effect, effect.rule.periodic, scope, why)
    effect.stats, effect.casting = effects.amounts(narrator, effect, scope, why)


def keep_unknown(effect: Effect, prefix: str, values: Mapping[str, Loose]) -> Values:
    """Keeps the unknown ones among the effect's parts that have this prefix, and returns the others."""
    known: Values = untold.sort_out(effect, {prefix + key: value for key, value in values.items()})
    return {part.removeprefix(prefix): value for part, value in known.items()}


def _remember_the_cast(narrator: Narrator, effect: Effect) -> None:
    scope = narrator.scope
    has_steps = bool(effect.rule.periodic) or any(effect.rule.hooks.values())
    for name, value in spell_state.in_hand(scope).items():
        if has_steps or name == SPELL:
            effect.cast_fields[name] = value
            if name in scope.guises:
                effect.guises[f"cast.{name}"] = scope.guises[name]
    if has_steps and scope.campaign.wizard:
        read = narrator.ledger.steps.names_read_by_effect(scope.rules, effect.rule) - effect.rule.values.keys()
        for name in {**scope.rules.spell, **scope.rules.cast}:
            field = scope.variables.get(name)
            if name in read and isinstance(field, Unknown):
                keep_unknown(effect, untold.FIELD, {name: field})


def take_default_fields(narrator: Narrator, effect: Effect, read: set[str]) -> None:
    """For an effect that is given by hand and has been sized: each field that it lacks, of those that its steps
    `read`, is at its default.
    """
    scope = narrator.scope
    for name in {**scope.rules.spell, **scope.rules.cast}:
        is_held = name in effect.cast_fields or name in effect.rule.values or untold.FIELD + name in effect.untold
        if name in read and not is_held:
            effect.cast_fields[name] = scope.plain(name)
    spell_state.tell_of_defaults(narrator)


def may_bar_a_spell(scope: Scope, rule: EffectRule) -> bool:
    """Whether the effect bars a spell, or could start one that does."""
    if rule.bars == "spell":
        return True
    has_steps = any(rule.hooks.values())
    return has_steps and any(other.bars == "spell" for other in scope.rules.effects.values())


def _start_length(narrator: Narrator, effect: Effect, scope: Scope, lasts: str | Amount | None, why: str) -> None:
    if lasts is None or lasts == "":
        return
    if not isinstance(lasts, str):
        set_length(effect, lasts)
        return
    until = parse_length(lasts).until
    if until:
        effects.last_until(scope.campaign, effect, until, effect.started)
        return
    length = narrator.figure(partial(loosely.length, lasts), why, scope)
    set_length(effect, length.value)
    effect.guises |= guises_of({"length": length})


def set_length(effect: Effect, seconds: Amount) -> None:
    """The whole length, from the effect's start."""
    untold.sort_out(effect, {untold.LENGTH: seconds})
    effect.ends = None if isinstance(seconds, Unknown) else effect.started + seconds


def _start_ticks(narrator: Narrator, effect: Effect, periodic: Periodic, scope: Scope, why: str) -> None:
    rhythm = narrator.figure(partial(_rhythm, periodic), why, scope)
    period, effect.aligned, wait = rhythm.value
    is_at_dawn = parse_length(periodic.every).until == "dawn"
    if isinstance(period, Unknown) or isinstance(wait, Unknown):
        first = wait + period
        if is_at_dawn or effect.aligned:
            first -= unknown.at_most(period, unknown.within(Bounds(least=0)))
        set_ticks(effect, first, period)
        if periodic.steps:
            narrator.tell(LeftOut(text=f"what {effects.name_of(effect)} does each time that it repeats"))
        return
    effect.period = period
    if is_at_dawn:
        effect.next_tick = next_morning(effect.started + wait)
    else:
        effect.next_tick = effects.tick_after(effect, effect.started + wait)
    if rhythm.guise:
        effect.guises["ticks"] = Guise(rhythm.guise.keys)


def set_ticks(effect: Effect, first: Amount, period: Amount) -> None:
    """`first` counts from the effect's start. The clock runs no tick until both are known."""
    untold.sort_out(effect, {untold.FIRST_TICK: 0, untold.PERIOD: 0})
    if isinstance(first, Unknown) or isinstance(period, Unknown):
        effect.untold |= {untold.FIRST_TICK: first, untold.PERIOD: period}
        effect.next_tick = None
    else:
        effect.next_tick, effect.period = effect.started + first, period
    effect.ticks = 0


def _rhythm(periodic: Periodic, scope: Scope) -> tuple[Amount, bool, Amount]:
    """The period, whether it is counted from day 1, and the wait before the first one."""
    period: Amount = DAY
    if parse_length(periodic.every).until != "dawn":
        period = loosely.length(periodic.every, scope)
    is_aligned = periodic.aligned is not None and scope.holds(periodic.aligned)
    wait = loosely.seconds(periodic.after, scope) if periodic.after else 0
    return period, is_aligned, wait
