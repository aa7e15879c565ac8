"""How hurt someone is, as far as a viewer may know."""

from collections.abc import Sequence
from fractions import Fraction

from tracker.engine.expressions.scope import Scope
from tracker.engine.stats import health
from tracker.views.reader import CampaignReader
from tracker.views.records import HealthLevel, HealthView, StatView

_HURT = Fraction(1, 2)
_BADLY_HURT = Fraction(1, 3)


def health_view(reader: CampaignReader, scope: Scope, stats: Sequence[StatView]) -> HealthView:
    """A closed sheet has no `stats`, and tells only whether its owner is down."""
    if reader.is_closed(scope.mage):
        return HealthView("down" if _is_down(reader, scope) else "unknown")
    by_key = {stat.key: stat for stat in stats}
    measures = tuple(by_key[key] for key in health.measures(scope))
    if _is_down(reader, scope):
        return HealthView("down", measures)
    return HealthView(_level(health.share_left(scope), measures), measures)


def _is_down(reader: CampaignReader, scope: Scope) -> bool:
    if not reader.for_players:
        return health.is_down(scope)
    true_mage = reader.state.mages.get(scope.mage.uid, scope.mage)
    return health.seems_down(Scope(reader.state, scope.rules, true_mage))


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
