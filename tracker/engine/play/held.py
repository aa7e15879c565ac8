"""Effects that a running spell holds on its bearer, and which keep that spell's time."""

from math import inf

from tracker.engine.state import Effect, Mage
from tracker.engine.stats import untold


def keep_time_with(effect: Effect, spell: Effect) -> None:
    """Gives the effect the spell's start and end, as they are and as they seem."""
    effect.started, effect.ends = spell.started, spell.ends
    effect.for_encounter, effect.until = spell.for_encounter, spell.until
    effect.guises = {part: guise for part, guise in effect.guises.items() if part != "length"}
    effect.untold = {part: amount for part, amount in effect.untold.items() if part != untold.LENGTH}
    if "length" in spell.guises:
        effect.guises["length"] = spell.guises["length"]
    if untold.LENGTH in spell.untold:
        effect.untold[untold.LENGTH] = spell.untold[untold.LENGTH]


def follow_spells(mage: Mage) -> list[Effect]:
    """Gives each held effect the time of a spell that inflicts it, the longest first. Returns those left without."""
    longest_first = sorted(mage.own_effects(), key=last_moment, reverse=True)
    holders: dict[str, list[Effect]] = {}
    for spell in longest_first:
        for key in spell.running.inflicts if spell.running else ():
            holders.setdefault(key, []).append(spell)
    loose = []
    for effect in longest_first:
        if effect.held and holders.get(effect.id):
            keep_time_with(effect, holders[effect.id].pop(0))
        elif effect.held:
            loose.append(effect)
    return loose


def last_moment(effect: Effect) -> float:
    return inf if effect.ends is None else effect.ends
