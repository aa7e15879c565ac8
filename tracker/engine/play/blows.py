"""Recording what a spell, damage or healing came to for one target, and how much of that players may know."""

from tracker.engine import secrecy
from tracker.engine.journal.events import Blow
from tracker.engine.play.aiming import Target
from tracker.engine.play.ledger import Ledger
from tracker.engine.play.narrator import Narrator
from tracker.engine.state import Guise, Mage
from tracker.engine.stats.blockers import surely_holds


def record_of_spell(narrator: Narrator, target: Target, blow: Blow) -> None:
    """It is as secret as its caster, their sheet and its target."""
    caster = narrator.scope.mage
    blow.causes = [caster.key, secrecy.sheet_key(caster.uid), *narrator.concealed_by]
    if target.mage:
        record(narrator.ledger, target.mage, blow)
    else:
        blow.stranger = target.name
        narrator.ledger.journal.record(blow, caster)


def record(ledger: Ledger, mage: Mage, blow: Blow) -> None:
    """Call it once the blow has done its work."""
    scope = ledger.scopes.of(mage)
    rule = scope.rules.down
    if rule is not None:
        blow.down = surely_holds(scope, rule)
        secrets = ledger.scopes.secrets_of(mage)
        if secrecy.is_closed(ledger.campaign, mage.uid):
            blow.guises = blow.guises | {"down": Guise([secrecy.sheet_key(mage.uid), *secrets])}
        elif secrets:
            seems_down = surely_holds(ledger.scopes.as_seen(scope), rule)
            blow.guises = blow.guises | {"down": Guise(secrets, seems_down)}
    ledger.journal.record(blow, mage)
