"""Which stats, fields and actions mean something for a mage."""

from tracker.base.errors import Refused
from tracker.dice.unknown import NotTold
from tracker.engine.expressions.scope import Scope


def is_shown(scope: Scope, condition: str | None) -> bool:
    """Whether a `shown` holds. Nothing is left out for one that cannot be worked out."""
    try:
        return condition is None or scope.without_asking().holds(condition)
    except (NotTold, Refused):
        return True


def is_idle(scope: Scope, key: str) -> bool:
    """Whether the stat is not `shown` for this mage, and nothing has moved it from its default."""
    sheet, mage = scope.sheet, scope.mage
    rule = sheet.rule(key)
    if is_shown(scope, rule.shown) or key in mage.counters or key in mage.unentered:
        return False
    try:
        default = scope.default(rule)
    except NotTold:
        return False
    reading = sheet.reading(key)
    return reading.value == default and reading.maximum in (None, default)
