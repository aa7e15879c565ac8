"""An effect that is one of several, where the player of a wizard was not told which.

Its id is theirs, as in "weakened/drained". Each of its parts is theirs too, by one chance, and it runs no steps.
"""

from collections.abc import Mapping, Sequence

from tracker.base import limits
from tracker.base.bounds import Bounds
from tracker.base.spans import DAY
from tracker.base.text import find_id, listed
from tracker.dice import unknown
from tracker.dice.unknown import Amount, Unknown
from tracker.engine.expressions import loosely
from tracker.engine.expressions.loosely import SOME_TIME
from tracker.engine.journal import wording
from tracker.engine.play import effects, learning, sizing, spell_state
from tracker.engine.play.narrator import Narrator
from tracker.engine.state import Effect
from tracker.engine.stats import untold
from tracker.engine.stats.untold import OR
from tracker.rules.schema import EffectRule, Field, Ruleset

_ANY_FALL = unknown.within(Bounds(greatest=0))


def id_named(rules: Ruleset, word: str) -> str | None:
    """The id for a word that names several of the ruleset's effects."""
    keys = [find_id(part, rules.effects) or "" for part in word.split(OR)]
    if "" in keys or len(set(keys)) < 2:
        return None
    return OR.join(dict.fromkeys(keys))


def rule_for(rules: Ruleset, key: str) -> EffectRule:
    """The ruleset's rule with this id; or for several effects, what their rules have in common."""
    if key in rules.effects:
        return rules.effects[key]
    each = [rules.effects[part] for part in key.split(OR)]
    names = [wording.name_of(part, rules.effects[part]) for part in key.split(OR)]
    name = " or ".join(names)
    if len(name) > limits.NAME_LENGTH:
        name = f"One of {len(names)} effects"
    first = each[0]
    shared = [value for value in first.values if all(_is_a_number(rule.values.get(value)) for rule in each)]
    return EffectRule(
        name=name,
        text=f"You were not told which it is: {listed(names, 'or')}.",
        values={value: Field(label=first.values[value].label, min=-limits.NUMBER) for value in shared},
        stats={stat: 0 for rule in each for stat in (*rule.stats, *rule.halves)},  # the amounts are in `untold`
        bars="casting" if all(rule.bars == "casting" and not rule.unless for rule in each) else None,
        helpful=all(rule.helpful for rule in each),
        cured_by=tuple(remedy for remedy in first.remedies if all(remedy in rule.remedies for rule in each)),
    )


def _is_a_number(field: Field | None) -> bool:
    return field is not None and not (field.text or field.dice or field.choices)


def size_as(narrator: Narrator, effect: Effect, sized: Sequence[Effect], weights: Sequence[int]) -> None:
    """Sizes the effect as one of these, which are sized already."""
    which = Unknown("chance", (narrator.ledger.uids.new("unknown"), *weights))
    each_parts = [_parts_of(narrator, each) for each in sized]

    def either(part: str) -> Amount:
        return unknown.combined("one of", which, *(parts.get(part, 0) for parts in each_parts))

    moved = dict.fromkeys(part for parts in each_parts for part in parts if not part.startswith(untold.VALUE))
    effect.untold = {untold.WHICH: which, **{part: either(part) for part in moved}}
    values = {key: loosely.named(key, either(untold.VALUE + key)) for key in effect.rule.values}
    effect.values = sizing.keep_unknown(effect, untold.VALUE, values)
    sizing.set_length(effect, effect.untold[untold.LENGTH])
    effect.text = effect.rule.text
    effect.cast_fields = spell_state.in_hand(narrator.scope)


def _parts_of(narrator: Narrator, effect: Effect) -> Mapping[str, Amount]:
    """Its numbers, known or not, by their names in `Effect.untold`. Its ticks are counted by its age alone."""
    if effect.next_tick is not None:
        effect.untold |= {untold.FIRST_TICK: effect.next_tick - effect.started, untold.PERIOD: effect.period}
        effect.stats, effect.casting = effects.amounts(narrator, effect, narrator.scope, why=None)
    length = None if effect.until or effect.for_encounter else learning.length_of(effect)
    parts: dict[str, Amount] = {untold.FIRST_TICK: 0, untold.PERIOD: DAY}
    parts |= {untold.VALUE + key: value for key, value in effect.values.items() if isinstance(value, int)}
    parts |= {untold.STAT + key: amount for key, amount in effect.stats.items()}
    if effect.casting:
        parts[untold.CASTING] = effect.casting
    parts |= {part: amount for part, amount in effect.untold.items() if not part.startswith(untold.FIELD)}
    for key in effect.rule.halves:
        parts[untold.STAT + key] = _ANY_FALL + parts.get(untold.STAT + key, 0)
    parts[untold.LENGTH] = SOME_TIME if length is None else length
    return parts
