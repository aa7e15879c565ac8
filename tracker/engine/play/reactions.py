"""The steps that a stat runs once it has changed, whatever changed it."""

from tracker.base import limits
from tracker.engine.expressions.budget import OverLimit
from tracker.engine.play.interpreter import run_hook
from tracker.engine.play.ledger import Ledger


def react_to_changes(ledger: Ledger) -> None:
    """Runs `on_change` for each stat that has moved, and then for each that those steps have moved."""
    changed = ledger.stats.changed
    for _ in range(limits.NESTING):
        if not changed:
            return
        for uid, key in sorted(changed):
            changed.remove((uid, key))
            mage = ledger.campaign.mages.get(uid)
            if mage and key in ledger.scopes.rulebook(mage.ruleset).stats:
                run_hook(ledger, mage, ledger.scopes.rulebook(mage.ruleset).stats[key].on_change)
    if changed:
        _, key = min(changed)
        raise OverLimit(f"The steps under on_change keep changing {key}. Give them a condition that stops them.")
