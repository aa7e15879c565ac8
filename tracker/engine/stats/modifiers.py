"""What a mage's effects add up to, so that reading a stat costs the same however many effects there are."""

from collections import Counter
from collections.abc import Iterable

from tracker.base.text import fold
from tracker.dice.unknown import Amount
from tracker.engine.state import Effect
from tracker.engine.stats import untold


def outdone(effects: Iterable[Effect]) -> dict[int, list[str]]:
    """By an effect's uid, the stats for which it does not count, since the same spell from another is as strong."""
    rivals: dict[tuple[str, str, bool], list[tuple[int, int]]] = {}
    for effect in effects:
        if effect.running and effect.running.counts_once and not effect.obscured:
            for key, amount in effect.stats.items():
                rivals.setdefault((fold(effect.rule.name), key, amount < 0), []).append((-abs(amount), effect.uid))
    idle: dict[int, list[str]] = {}
    for (_, key, _), sizes in rivals.items():
        for _, uid in sorted(sizes)[1:]:
            idle.setdefault(uid, []).append(key)
    return idle


class Modifiers:
    """`unknown` are the stats, and perhaps `penalty`, that effects change by amounts which players do not know.

    `effect_ids` says how many effects there are of each id, by whether they are conditions. `untold` has the effects
    that the player of a wizard was not told all about, whose unknown amounts are in no sum here.
    """

    def __init__(self, effects: Iterable[Effect] = ()) -> None:
        self.recount(effects)

    def recount(self, effects: Iterable[Effect]) -> None:
        self.shifts: dict[str, int] = {}
        self.halvings: dict[str, int] = {}
        self.unknown: set[str] = set()
        self.effect_ids: Counter[tuple[str, bool]] = Counter()
        self.untold: list[Effect] = []
        self.casting = 0
        effects = list(effects)
        idle = outdone(effects)
        for effect in effects:
            if not effect.running:
                self.effect_ids[effect.id, effect.rule.condition] += 1
            if effect.untold:
                self.untold.append(effect)
            if effect.obscured or effect.withheld:
                self.unknown.update(effect.unknown_stats)
                if effect.rule.casting and (effect.obscured or "casting" in effect.withheld):
                    self.unknown.add("penalty")
            if effect.obscured:
                continue
            self.add(effect.stats, effect.casting)
            if effect.uid in idle:
                self.add({key: -effect.stats[key] for key in idle[effect.uid]}, 0)
            for key in set(effect.rule.halves):
                self.halvings[key] = self.halvings.get(key, 0) + 1

    def untold_part(self, part: str, now: int) -> Amount:
        """What is added to a stat or to casting, beyond the known sum, by the name of that part of an effect."""
        return untold.added_by((effect for effect in self.untold if part in effect.untold), part, now)

    def add(self, stats: dict[str, int], casting: int) -> None:
        self.casting += casting
        for key, amount in stats.items():
            self.shifts[key] = self.shifts.get(key, 0) + amount
