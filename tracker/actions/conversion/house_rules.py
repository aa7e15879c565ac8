"""The house rules that a mage has played by, in another ruleset."""

from tracker.actions.changes.settings import SetHouseRules
from tracker.actions.conversion.move import Move, breaks_new_bounds
from tracker.engine import secrecy
from tracker.engine.expressions.scope import Scope
from tracker.engine.state import Mage
from tracker.engine.stats import misfits
from tracker.engine.stats.sheet import fits


def carry(move: Move, ruleset: str) -> None:
    """Sets each for the new ruleset too, unless that would overrule a setting or those who play it already."""
    tx, new = move.tx, move.new
    scope = Scope(tx.state, new, Mage(0, "", ruleset))
    # A hidden mage must not count, or the reply would give them away.
    known = [mage for mage in tx.state.roster() if not secrecy.is_secret(tx.state, mage.key)]
    is_played = any(mage.ruleset == ruleset for mage in known)
    chosen = misfits.fitting(move.old.house_rules, tx.state.house_rules.get(move.was.ruleset, {}))
    for key, value in chosen.items():
        setting, rule = f"The house rule {key} = {value}", new.house_rules.get(key)
        if rule is None:
            move.tell(f"{setting} is left behind: {new.name} has no such rule.")
        elif not fits(rule, value) or breaks_new_bounds(None, rule, value, scope):
            move.tell(f"{setting} is left behind: {new.name} does not allow that value.")
        elif not is_played and key not in tx.state.house_rules.get(ruleset, {}):
            SetHouseRules(ruleset=ruleset, values={key: str(value)}).apply(tx)
            move.tell(f"{setting} now holds for {new.name} too.")
        elif scope.plain(key) != value:
            move.tell(f"{setting} is left behind: this campaign plays {new.name} with {key} = {scope.plain(key)}.")
