"""What a mage's effects add up to, so that reading a stat costs the same however many effects there are."""

from collections.abc import Iterable

from tracker.dice.unknown import Amount
from tracker.engine.state import Effect
from tracker.engine.stats import untold


class Modifiers:
    """`unknown` are the stats, and perhaps `penalty`, that effects change by amounts which players do not know.

    `effect_ids` says how many effects there are of each id. `untold` has the effects that the player of a wizard was
    not told all about, whose unknown amounts are in no sum here.
    """

    def __init__(self, effects: Iterable[Effect] = ()) -> None:
        self.recount(effects)

    def recount(self, effects: Iterable[Effect]) -> None:
        self.shifts: dict[str, int] = {}
        self.halvings: dict[str, int] = {}
        self.unknown: set[str] = set()
        self.effect_ids: dict[str, int] = {}
        self.untold: list[Effect] = []
        self.casting = 0
        for effect in effects:
            if not effect.running:
                self.effect_ids[effect.id] = self.effect_ids.get(effect.id, 0) + 1
            if effect.untold:
                self.untold.append(effect)
            if effect.obscured or effect.withheld:
                self.unknown.update(effect.unknown_stats)
                if effect.rule.casting and (effect.obscured or "casting" in effect.withheld):
                    self.unknown.add("penalty")
            if effect.obscured:
                continue
            self.add(effect.stats, effect.casting)
            for key in set(effect.rule.halves):
                self.halvings[key] = self.halvings.get(key, 0) + 1

    def untold_part(self, part: str, now: int) -> Amount:
        """What is added to a stat or to casting, beyond the known sum, by the name of that part of an effect."""
        return untold.added_by((effect for effect in self.untold if part in effect.untold), part, now)

    def add(self, stats: dict[str, int], casting: int) -> None:
        self.casting += casting
        for key, amount in stats.items():
            self.shifts[key] = self.shifts.get(key, 0) + amount
