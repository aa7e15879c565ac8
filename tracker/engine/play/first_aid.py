"""Whether healing would do anything for someone, as it does for the dying and not for the dead."""

from copy import deepcopy

from msgspec.structs import replace

from tracker.base.errors import Refused
from tracker.engine.play import curing, doing
from tracker.engine.play.figures import Figure
from tracker.engine.play.inputs import InputNeeded, NoInput
from tracker.engine.play.ledger import Ledger
from tracker.engine.play.player import STEP_PLAYER
from tracker.engine.state import Campaign, Mage
from tracker.rules.schema import Rulebook
from tracker.rules.vocabulary import HEAL

_PLENTY = 1000


def would_help(campaign: Campaign, rulebook: Rulebook, mage: Mage, remedy: str) -> bool:
    """Tries the remedy, if any, and then the healing on a copy. What calls for a roll or an answer may well help."""
    patient = deepcopy(mage)
    scratch = replace(campaign, mages={mage.uid: patient}, world={}, reminders={}, secrets={}, last_answers={})
    ledger = Ledger(scratch, rulebook, NoInput(), STEP_PLAYER, quiet=True)
    try:
        if remedy and not curing.lets_heal(ledger, patient, remedy):
            return False
        if remedy:
            curing.apply_remedy(ledger, patient, remedy)
        before = dict(patient.stats)
        doing.apply_amount(ledger, patient, HEAL, Figure(_PLENTY))
    except (InputNeeded, Refused):
        return True
    return patient.stats != before
