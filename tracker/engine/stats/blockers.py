"""What stands in the way of a cast, and what a caster is warned of."""

from collections.abc import Iterable, Mapping

from tracker.base.text import find_named, fold
from tracker.dice.syntax import parse
from tracker.dice.unknown import NotTold, Unknown
from tracker.engine.expressions import loosely
from tracker.engine.expressions.scope import NoValueYet, Scope
from tracker.engine.journal import wording
from tracker.engine.state import Effect, Mage, Spell, WorldEntry
from tracker.engine.stats import burdens, fields
from tracker.rules.outline import names_within
from tracker.rules.remembered import per_ruleset
from tracker.rules.schema import Bar, Ruleset


def find_spell(mage: Mage, name: str) -> Spell | None:
    return find_named(name, mage.spells.values())


def barring_effect(mage: Mage) -> str | None:
    """The name of the effect that bars all casting, if there is one."""
    barring = (effect for effect in mage.effects.values() if effect.rule.bars == "casting")
    return next((wording.name_of(effect.id, effect.rule) for effect in barring), None)


def mage_blocker(scope: Scope) -> str | None:
    """Why the mage can cast nothing at all, if that is so."""
    effects = (effect for effect in scope.mage.effects.values() if effect.rule.bars == "casting")
    bars = (bar for bar in scope.rules.casting.bars if bar not in _bars_on_a_spell(scope.rules))
    running = (f"{burden.name} is running" for burden in burdens.borne(scope) if burden.listed.bars)
    return _first_reason(scope, effects, bars) or next(running, None)


def spell_blocker(scope: Scope, name: str) -> str | None:
    """Why the mage cannot cast this one spell, if that is so. The scope has the spell's fields."""
    effects = (effect for effect in scope.mage.effects.values() if fold(effect.barred_spell) == fold(name))
    return _first_reason(scope, effects, _bars_on_a_spell(scope.rules))


def releasing_bar(scope: Scope, sustained: bool = False) -> str | None:
    """Why the mage can keep no spell running, or no `sustained` one, if that is so."""
    bars = (bar for bar in scope.rules.casting.bars if bar.releases is True or (bar.releases and sustained))
    return _first_reason(scope, (), bars)


@per_ruleset
def _bars_on_a_spell(rules: Ruleset) -> list[Bar]:
    own = {*rules.spell, *rules.cast}
    return [bar for bar in rules.casting.bars if not own.isdisjoint(names_within(parse(bar.if_), rules))]


def _first_reason(scope: Scope, effects: Iterable[Effect], bars: Iterable[Bar]) -> str | None:
    for effect in effects:
        if not _lets_through(scope, effect):
            name = wording.name_of(effect.id, effect.rule)
            return f"{name}, unless {effect.rule.unless}" if effect.rule.unless else name
    for bar in bars:
        if surely_holds(scope, bar.if_):
            return bar.reason
    return None


def surely_holds(scope: Scope, condition: str | None) -> bool:
    """What turns on a stat that the player was not told is their GM's to judge, and so neither bars nor warns."""
    try:
        return scope.without_asking().holds(condition)
    except NotTold:
        return False


def _lets_through(scope: Scope, effect: Effect) -> bool:
    try:
        return effect.rule.unless is not None and scope.without_asking().holds(effect.rule.unless)
    except NotTold:
        return True
    except NoValueYet:
        return False  # the effect came from another ruleset


def cast_blocker(scope: Scope, name: str) -> str | None:
    """What stops this cast before any question is asked."""
    scope = scope.unchanging()
    reason = mage_blocker(scope)
    if reason:
        return reason
    spell = find_spell(scope.mage, name)
    if spell and spell.forgotten:
        return "it is forgotten, and must be learnt again"
    return spell_blocker(scope, name) or shortfall(scope, scope.rules.casting.needs)


def shortfall(scope: Scope, needs: Mapping[str, str | int]) -> str | None:
    """What the mage lacks of these amounts, if anything."""
    for key, need in needs.items():
        stat = scope.rules.stats[key]
        needed, held = loosely.whole(need, scope), loosely.whole(key, scope.without_asking())
        if isinstance(needed, Unknown) or isinstance(held, Unknown):
            continue
        if needed > held == 0 and stat.group:
            return f"no {fields.label(key, stat).lower()} are left"
        if needed > held:
            return f"it takes {needed} {fields.label(key, stat)}, with {held} in hand"
    return None


def warning_sources(scope: Scope) -> list[tuple[Effect | WorldEntry, str, str]]:
    """Each effect and world entry that warns this caster, with its name and its warning."""
    sources: list[tuple[Effect | WorldEntry, str, str]] = []
    for effect in scope.mage.effects.values():
        if effect.rule.warning:
            sources.append((effect, wording.name_of(effect.id, effect.rule), effect.rule.warning))
    for entry in scope.campaign.world.values():
        if entry.warning and not entry.resolved and entry.id not in scope.rules.world:
            sources.append((entry, wording.entry_name(entry), entry.warning))
    return sources
