"""Recording what a spell, damage or healing came to for one target, and how much of that players may know."""

from tracker.dice.syntax import parse
from tracker.engine import secrecy
from tracker.engine.journal.events import Blow
from tracker.engine.play.aiming import Target
from tracker.engine.play.ledger import Ledger
from tracker.engine.play.narrator import Narrator
from tracker.engine.state import Guise, Mage
from tracker.engine.stats import health
from tracker.rules.vocabulary import HURT


def record_of_spell(narrator: Narrator, target: Target, blow: Blow) -> None:
    """It is as secret as its caster, their sheet and its target. But players see a closed sheet's owner felled."""
    ledger, caster = narrator.ledger, narrator.scope.mage
    sheet = secrecy.sheet_key(caster.uid)
    blow.causes = [caster.key, sheet, *narrator.concealed_by]
    if not target.mage:
        blow.stranger = target.name
        ledger.journal.record(blow, caster)
        return
    are_closed = all(secrecy.is_closed(ledger.campaign, mage.uid) for mage in (caster, target.mage))
    if are_closed and blow.action == HURT and health.seems_down(ledger.scopes.of(target.mage)):
        blow.causes = [caster.key, *narrator.concealed_by]
        secrets = blow.guises["amount"].keys if "amount" in blow.guises else []
        blow.guises = {"amount": Guise([sheet, *secrets]), "went": Guise([sheet], "")}
    record(ledger, target.mage, blow)


def record(ledger: Ledger, mage: Mage, blow: Blow) -> None:
    """Call it once the blow has done its work."""
    scope = ledger.scopes.of(mage)
    blow.deeper = list(scope.rules.health[1:])
    blow.down = health.is_down(scope.unchanging())
    secrets = secrecy.still_secret(ledger.campaign, (effect.key for effect in mage.effects.values()))
    if scope.rules.down is not None:
        secrets += ledger.scopes.secrets_asked_after(scope, [parse(scope.rules.down)])
    if secrets and health.seems_down(scope) != blow.down:
        blow.guises = blow.guises | {"down": Guise(secrets, not blow.down)}
    ledger.journal.record(blow, mage)
