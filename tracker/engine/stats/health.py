"""How much someone has left, and whether they are down, by what their ruleset declares."""

from fractions import Fraction

from msgspec.structs import replace

from tracker.base.errors import Refused
from tracker.dice.unknown import Unknown
from tracker.engine import secrecy
from tracker.engine.expressions import loosely
from tracker.engine.expressions.scope import Scope
from tracker.engine.stats.blockers import surely_holds
from tracker.engine.stats.shown import is_idle


def measures(scope: Scope) -> list[str]:
    """The ruleset's `health`, or else the first pool that casting does not spend, or else the first count of harm."""
    rules = scope.rules
    if rules.health:
        return list(rules.health)
    stats = scope.sheet.rules.items()
    pools = [key for key, stat in stats if stat.pool and not stat.group and key not in rules.casting.needs]
    harms = [key for key, stat in stats if stat.harm]
    for key in (*pools, *harms):
        if _is_in_use(scope, key):
            return [key]
    return []


def _is_in_use(scope: Scope, key: str) -> bool:
    sheet = scope.sheet
    rule = sheet.rule(key)
    if rule.bookkeeping or key in scope.mage.counters or is_idle(scope, key):
        return False
    return not (rule.pool and sheet.reading(key).maximum == sheet.loose_base(key) == 0)


def share_left(scope: Scope) -> Fraction | None:
    """From 0 to 1, if all that measures it is known."""
    amounts = [_left_of(scope, key) for key in measures(scope)]
    known = [amount for amount in amounts if amount]
    if not known or len(known) < len(amounts):
        return None
    left, whole = map(sum, zip(*known, strict=True))
    return Fraction(min(max(left, 0), whole), max(whole, 1))


def _left_of(scope: Scope, key: str) -> tuple[int, int] | None:
    """What is left, and of how much. A pool that the player was not told counts at its best."""
    rule, reading = scope.sheet.rule(key), scope.sheet.reading(key)
    value = reading.value
    if rule.pool and reading.range:
        value = reading.range.greatest
    if not isinstance(value, int):
        return None
    if rule.pool:
        whole = reading.maximum_range.greatest if reading.maximum_range else reading.maximum
        return None if whole is None else (value, whole)
    limit = rule.max if rule.rises_to is None else rule.rises_to
    if limit is None:
        return None
    most = loosely.whole(limit, scope.without_asking())
    return None if isinstance(most, Unknown) else (most - value, most)


def is_down(scope: Scope) -> bool:
    """By the ruleset's `down`, or else when no health is left."""
    try:
        if scope.rules.down is None:
            return share_left(scope) == 0
        return surely_holds(scope, scope.rules.down)
    except Refused:
        return False  # its message could tell players of a closed sheet


def seems_down(scope: Scope) -> bool:
    """Whether players see this true mage down. They see anyone fall, unless only a secret is the cause."""
    campaign, mage = scope.campaign, scope.mage
    effects = {uid: effect for uid, effect in mage.effects.items() if not secrecy.is_secret(campaign, effect.key)}
    seen = Scope(campaign, scope.rules, replace(mage, effects=effects)).unchanging()
    seen.open_world_only = True
    return is_down(seen)
