"""What a running spell means for the one who bears it."""

from tracker.engine.expressions.scope import Scope
from tracker.engine.journal import wording
from tracker.engine.journal.events import Tone
from tracker.engine.state import Effect, Mage


def holder_of(bearer: Mage, effect: Effect) -> Effect | None:
    """The spell that holds this effect on its bearer, and with which it ends."""
    if not effect.held:
        return None
    spells = (spell for spell in bearer.own_effects() if spell.running and effect.id in spell.running.inflicts)
    return next((spell for spell in spells if spell.ends == effect.ends), None)


def is_hostile(scope: Scope, spell: Effect, caster: Mage | None) -> bool:
    """By what it does to the scope's mage. If that does not settle it, by whether just one of the two is a foe."""
    tones = _tones(scope, spell) - {"plain"}
    if len(tones) == 1:
        return "harm" in tones
    return caster is not None and (caster.side == "foe") != (scope.mage.side == "foe")


def does_harm(scope: Scope, spell: Effect) -> bool:
    """Whether any part of what it does to the scope's mage is for the worse."""
    return "harm" in _tones(scope, spell)


def _tones(scope: Scope, spell: Effect) -> set[Tone]:
    assert spell.running
    inflicted = [effect for effect in scope.mage.own_effects() if effect.id in spell.running.inflicts]
    tones = {wording.effect_tone(effect.rule) for effect in inflicted}
    if spell.rule.recovers:
        tones.add("harm")
    for key, amount in spell.stats.items():
        rule = scope.sheet.rules.get(key)
        if rule and amount:
            tones.add("harm" if (amount > 0) == rule.harm else "help")
    return tones
