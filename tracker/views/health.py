"""How much someone has left, by what their ruleset declares."""

from collections.abc import Sequence
from fractions import Fraction

from tracker.dice.unknown import Unknown
from tracker.engine.expressions import loosely
from tracker.engine.expressions.scope import Scope
from tracker.engine.stats.blockers import surely_holds
from tracker.views.records import HealthLevel, HealthView, StatView

_HURT = Fraction(1, 2)
_BADLY_HURT = Fraction(1, 3)


def health_view(scope: Scope, stats: Sequence[StatView]) -> HealthView:
    measures = _measures(scope, stats)
    amounts = [_left_of(scope, stat) for stat in measures]
    known = [amount for amount in amounts if amount]
    share = None
    if known and len(known) == len(amounts):
        left, whole = map(sum, zip(*known, strict=True))
        share = Fraction(min(max(left, 0), whole), max(whole, 1))
    is_down = share == 0
    if scope.rules.down is not None:
        is_down = surely_holds(scope, scope.rules.down)
    if is_down:
        return HealthView("down", measures)
    return HealthView(_level(share, measures), measures)


def _measures(scope: Scope, stats: Sequence[StatView]) -> tuple[StatView, ...]:
    """The ruleset's `health`, or else the first pool that casting does not spend, or else the first count of harm."""
    if scope.rules.health:
        by_key = {stat.key: stat for stat in stats}
        return tuple(by_key[key] for key in scope.rules.health)
    drawn = [stat for stat in stats if stat.is_drawn and not stat.counter]
    pools = [stat for stat in drawn if stat.pool and not (stat.spent or stat.group)]
    harms = [stat for stat in drawn if stat.harm]
    return tuple([*pools, *harms][:1])


def _left_of(scope: Scope, stat: StatView) -> tuple[int, int] | None:
    """What is left, and of how much. A pool that the player was not told counts at its best."""
    value = stat.value
    if stat.pool and stat.range:
        value = stat.range.greatest
    if not isinstance(value, int):
        return None
    if stat.pool:
        whole = stat.maximum_range.greatest if stat.maximum_range else stat.maximum
        return None if whole is None else (value, whole)
    rule = scope.sheet.rules[stat.key]
    limit = rule.max if rule.rises_to is None else rule.rises_to
    if limit is None:
        return None
    most = loosely.whole(limit, scope.without_asking())
    return None if isinstance(most, Unknown) else (most - value, most)


def _level(share: Fraction | None, measures: Sequence[StatView]) -> HealthLevel:
    if share is not None and share <= _BADLY_HURT:
        return "badly hurt"
    if share is not None and share <= _HURT:
        return "hurt"
    if any(stat.harm and stat.value for stat in measures):
        return "hurt"
    if share is not None or (measures and all(stat.value == 0 for stat in measures)):
        return "well"
    return "unknown"
