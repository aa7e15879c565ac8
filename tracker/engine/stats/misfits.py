"""Saved values that no longer suit their ruleset, because it has been edited.

Such a value is kept, and its default is used in its place, so that taking the edit back loses nothing.
"""

from collections.abc import Iterator, Mapping

from tracker.base.errors import quoted
from tracker.engine.state import Campaign, Mage, Spell, Values
from tracker.engine.stats.ready_spells import corrected
from tracker.engine.stats.sheet import fits
from tracker.rules.schema import Field, Ruleset


def fitting(fields: Mapping[str, Field], values: Values) -> Values:
    return {key: value for key, value in values.items() if key in fields and fits(fields[key], value)}


def in_house_rules(campaign: Campaign, ruleset_id: str, rules: Ruleset) -> Iterator[str]:
    return _named("The house rule", rules, rules.house_rules, campaign.house_rules.get(ruleset_id, {}))


def in_stats(mage: Mage, rules: Ruleset) -> Iterator[str]:
    maxima = {key: most for key, most in mage.maxima.items() if key in rules.stats and rules.stats[key].pool}
    values = {key: value for key, value in (mage.stats | maxima).items() if key not in mage.following}
    return _named(f"{mage.name}'s", rules, rules.stats, values)


def in_spell(mage: Mage, spell: Spell, rules: Ruleset) -> Iterator[str]:
    return _named(f"In {mage.name}'s {spell.name},", rules, rules.spell, corrected(spell, rules).fields)


def _named(owner: str, rules: Ruleset, fields: Mapping[str, Field], values: Values) -> Iterator[str]:
    for key, value in values.items():
        if key in fields and not fits(fields[key], value):
            yield f"{owner} {key} is {quoted(value)}, which {rules.name} no longer allows, so it takes its default."
