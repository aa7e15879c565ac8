"""Sleep, and the recovery that comes with hours of rest."""

from collections.abc import Iterator

from tracker.dice.unknown import NotTold
from tracker.engine.expressions.scope import Scope
from tracker.engine.play import effects
from tracker.engine.play.interpreter import run_hook
from tracker.engine.play.ledger import Ledger
from tracker.engine.state import Mage
from tracker.engine.stats import fields


def sleep(ledger: Ledger, mage: Mage) -> None:
    ending = [effect for effect in mage.effects.values() if effect.until == "sleep"]
    # These end first, so that the night fills a pool up to the maximum that it has without them.
    for effect in ending:
        effects.expire(ledger, mage, effect)
    run_hook(ledger, mage, ledger.scopes.rulebook(mage.ruleset).sleep.steps)
    for effect in list(mage.effects.values()):
        if effect.uid in mage.effects:
            run_hook(ledger, mage, effect.rule.on_sleep, effect)


def recoveries(scope: Scope, after: int, left_out: set[str]) -> Iterator[tuple[int, str, int]]:
    """For each stat that rest can still move: the first time past `after` when it will, its key, and by how much.

    One whose recovery needs something that the player was not told is added to `left_out`.
    """
    sheet = scope.sheet
    for key, stat in scope.rules.stats.items():
        if stat.rest is None:
            continue
        try:
            value = sheet.unmodified(key)
            if not isinstance(value, int):
                continue
            by, period = scope.whole(stat.rest.by), scope.length(stat.rest.every)
            low, high = fields.bounds(stat, scope)
        except NotTold:
            left_out.add(key)
            continue
        if stat.pool:
            high = sheet.maximum(key)
        if by > 0 and key in scope.mage.unsure and sheet.points_after(key, by) != sheet.points_after(key):
            value = scope.mage.unsure[key][0]
        if stat.pool and key in scope.mage.unentered:
            mark = scope.mage.unentered[key]
            value = mark.least if by > 0 else mark.most
        can_move = (by < 0 and value > low) or (by > 0 and value < high)
        if not can_move or (stat.rest.unless_keeping and scope.mage.uid in scope.campaign.keepers()):
            continue
        since = scope.mage.rested_since.get(key, 0)
        start = max(after, since)
        yield start + period - (start - since) % period, key, by
