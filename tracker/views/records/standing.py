"""How one mage stands, for a recap or the end of a story."""

from tracker.views.records.common import View
from tracker.views.records.sheets import EffectView, MageView, StatView


class Standing(View, frozen=True):
    """The `stats` are the mage's pools, harms and counters, and the scores that effects have moved."""

    name: str
    hidden: bool
    stats: tuple[StatView, ...]
    effects: tuple[EffectView, ...]
    forgotten: tuple[str, ...]

    @classmethod
    def of(cls, mage: MageView) -> "Standing":
        stats = tuple(filter(_is_worth_telling, mage.drawn_stats))
        forgotten = tuple(spell.name for spell in mage.spells if spell.forgotten)
        return cls(mage.name, mage.hidden, stats, mage.effects, forgotten)

    @property
    def distinct_effects(self) -> tuple[EffectView, ...]:
        return tuple(effect for effect in self.effects if not effect.repeats_its_spell)

    @property
    def readings(self) -> str:
        """Such as "SP 12/30, MA 16 of 18"."""
        return ", ".join(f"{stat.label} {stat.reading}" for stat in self.stats)

    @property
    def is_troubled(self) -> bool:
        """Whether there is more to tell than the points that a roster shows."""
        return bool(self.effects or self.forgotten or any(stat.changed or stat.still_to_enter for stat in self.stats))


def _is_worth_telling(stat: StatView) -> bool:
    """Of a group of pools, such as slots, only those that are spent."""
    if stat.group:
        return stat.value != stat.maximum or bool(stat.still_to_enter)
    return stat.pool or stat.counter or stat.tone != "plain"
