"""A mage's stats. They are derived on each reading, from the base values and the effects."""

from contextlib import suppress
from typing import TYPE_CHECKING

from tracker.base import limits
from tracker.base.bounds import Bounds
from tracker.dice import unknown
from tracker.dice.evaluate import amount
from tracker.dice.unknown import Amount, NotTold, Unknown
from tracker.engine.journal.events import Reading
from tracker.engine.stats import untold
from tracker.engine.stats.followers import with_moving_bounds
from tracker.engine.stats.modifiers import Modifiers
from tracker.rules.schema import Field, Stat

if TYPE_CHECKING:
    from tracker.engine.expressions.scope import Scope

_NO_EFFECTS = Modifiers()  # always the same one, since `Scope.bases` tells modifiers apart by identity


def fits(field: Field, value: int | str) -> bool:
    """Whether a saved value suits its field, which may have been edited since. Only fixed bounds are held to."""
    if field.choices:
        return value in field.choices
    if isinstance(value, str):
        return field.text
    too_low = isinstance(field.min, int) and value < field.min
    too_high = isinstance(field.max, int) and value > field.max
    return not field.text and (value == field.default or not (too_low or too_high))


class Sheet:
    def __init__(self, scope: "Scope") -> None:
        self._scope = scope.without_asking()
        self._mage = scope.mage
        self._modifiers = scope.modifiers

    @property
    def rules(self) -> dict[str, Stat]:
        """The ruleset's stats, the mage's counters, and any stat that they have kept from an earlier version of it."""
        listed, mage = self._scope.rules.stats, self._mage
        if mage.stats.keys() <= listed.keys():
            return listed
        rules = dict(listed)
        for key, value in mage.stats.items():
            if key not in listed:
                label = mage.counters.get(key, "")
                rules[key] = Stat(label, pool=key in mage.maxima, text=isinstance(value, str), min=-limits.NUMBER)
        return rules

    def rule(self, key: str) -> Stat:
        return self._scope.rules.stats.get(key) or self.rules[key]

    def base(self, key: str) -> int | str:
        """The value before effects; for a pool, its maximum."""
        known = self._scope.bases
        if known is None:
            return self._base(key)
        case = key, self._modifiers
        if case not in known:
            known[case] = self._base(key)
        return known[case]

    def _base(self, key: str) -> int | str:
        rule = self.rule(key)
        value = self._unbounded_base(key, rule)
        if isinstance(value, str) or not self._has_moving_bounds(key, rule):
            return value
        # As its default does, a pool's maximum goes by the base values of the stats that bound it.
        scope = self._scope.with_modifiers(_NO_EFFECTS) if rule.pool else self._scope
        if rule.max is not None:
            value = min(value, scope.whole(rule.max))
        floor = 0 if rule.pool else scope.whole(rule.min)
        return max(value, floor)

    def maximum(self, key: str) -> int:
        """Where the player was not told it, this is the greatest that it can be."""
        most = self._with_effects(key, self.rule(key))
        if not isinstance(most, Unknown):
            return most if isinstance(most, int) else self._scope.as_whole(most)
        bounds = most.bounds
        if bounds.greatest is None:
            return max(bounds.least or 0, int(self.base(key)))
        return bounds.greatest

    def value(self, key: str) -> int | str:
        """The value with the effects applied; for a pool, what is in it."""
        rule = self.rule(key)
        if rule.pool:
            return self._in_pool(key, rule)
        value = self._with_effects(key, rule)
        if isinstance(value, Unknown):
            raise NotTold
        return value

    def loose_value(self, key: str) -> int | str | Unknown:
        """As `value`, but one that the player was not told is an unknown."""
        if not (self._modifiers.untold or self._mage.unsure):
            return self.value(key)
        reading = self.reading(key)
        if reading.range:
            return unknown.within(reading.range)
        return self.value(key)

    def loose_maximum(self, key: str) -> Amount:
        return amount(self._with_effects(key, self.rule(key)))

    def unmodified(self, key: str) -> int | str:
        """What steps and rest move: the base value; for a pool, what is in it."""
        rule = self.rule(key)
        if rule.pool:
            return self._in_pool(key, rule)
        return self.base(key)

    def readings(self) -> dict[str, Reading]:
        sheet = self._scope.unchanging().sheet
        return {key: sheet.reading(key) for key in self.rules}

    def reading(self, key: str) -> Reading:
        """The stat as it is shown."""
        if key in self._modifiers.unknown:
            return Reading(None)
        rule = self.rule(key)
        figure = self._with_effects(key, rule)
        if isinstance(figure, Unknown) and rule.pool:
            return Reading(None, range=Bounds(*self.points_after(key)), maximum_range=figure.bounds)
        if isinstance(figure, Unknown):
            return Reading(None, range=figure.bounds)
        if not rule.pool:
            return Reading(figure)
        # A secret effect can raise a pool past the maximum that the players know.
        maximum = self._scope.as_whole(figure)
        if key in self._mage.unsure:
            return Reading(None, maximum, range=Bounds(*self.points_after(key)))
        return Reading(min(self._in_pool(key, rule), maximum), maximum)

    def points_after(self, key: str, by: int = 0, to: int | None = None) -> tuple[int, int]:
        """The least and the most that can be in a pool, once it is moved `by` an amount or `to` a value."""
        rule = self.rule(key)
        points = self._in_pool(key, rule) if to is None else to
        least, most = points, points
        if to is None:
            least, most = self._mage.unsure.get(key, (points, points))
        maximum, floor = self.loose_maximum(key), self._scope.whole(rule.min)
        maxima = maximum.bounds if isinstance(maximum, Unknown) else Bounds(maximum, maximum)
        highest = limits.NUMBER if maxima.greatest is None else maxima.greatest
        return max(floor, min(least + by, maxima.least or 0)), max(floor, min(most + by, highest))

    def _has_moving_bounds(self, key: str, rule: Stat) -> bool:
        is_worked_out = isinstance(rule.max, str) or isinstance(rule.min, str)
        return is_worked_out and key in with_moving_bounds(self._scope.rules)

    def _unbounded_base(self, key: str, rule: Stat) -> int | str:
        mage = self._mage
        stored = mage.stats.get(key)
        if rule.pool and key in mage.maxima:
            stored = None if key in mage.following else mage.maxima[key]
        if stored is not None and fits(rule, stored):
            return stored
        if rule.pool:
            return max(0, int(self._scope.with_modifiers(_NO_EFFECTS).default(rule)))
        return self._scope.default(rule)

    def _in_pool(self, key: str, rule: Stat) -> int:
        current = self._mage.stats.get(key)
        if not isinstance(current, int):
            return self.maximum(key)
        if key in self._mage.following:
            # New points come full.
            current += max(0, int(self.base(key)) - self._mage.maxima.get(key, 0))
        if rule.max is not None and self._has_moving_bounds(key, rule):
            return min(current, self.maximum(key))
        return current

    def _with_effects(self, key: str, rule: Stat) -> int | str | Unknown:
        if self._modifiers.untold:
            return self._with_untold_effects(key, rule)
        value = self.base(key)
        shift, halvings = self._modifiers.shifts.get(key, 0), self._modifiers.halvings.get(key, 0)
        if not (shift or halvings) or isinstance(value, str):
            return value
        floor = 0 if rule.pool else min(0, self._scope.whole(rule.min))
        return max(value + shift, floor) >> halvings

    def _with_untold_effects(self, key: str, rule: Stat) -> int | str | Unknown:
        value = self.loose_base(key)
        if isinstance(value, str):
            return value
        modifiers = self._modifiers
        shift = modifiers.shifts.get(key, 0) + modifiers.untold_part(untold.STAT + key, self._scope.campaign.now)
        halvings = modifiers.halvings.get(key, 0)
        if shift == 0 and not halvings:
            return value
        floor = 0 if rule.pool else unknown.at_most(0, amount(self._scope.value(rule.min)))
        return unknown.at_least(floor, value + shift) // (1 << halvings)

    def loose_base(self, key: str) -> int | str | Unknown:
        """A base value is unknown if its default or its bounds read a stat that is."""
        with suppress(NotTold):
            return self.base(key)
        rule = self.rule(key)
        with suppress(NotTold):
            value = amount(self._scope.value(self._mage.stats.get(key, rule.default or 0)))
            if rule.max is not None:
                value = unknown.at_most(amount(self._scope.value(rule.max)), value)
            return unknown.at_least(amount(self._scope.value(rule.min)), value)
        return unknown.ANY
