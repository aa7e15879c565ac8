"""What the parts of a conversion share."""

from collections.abc import Sequence

from tracker.actions.transaction import Transaction
from tracker.base.errors import Refused
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal.events import Notice
from tracker.engine.state import Mage
from tracker.engine.stats import fields
from tracker.engine.stats.modifiers import Modifiers
from tracker.rules.schema import Field


class Move:
    """One mage on the way to another ruleset. `was` is a copy of the mage from before it, which never changes.

    `before` and `after` read the two without any effect, so that no secret can decide what is kept or told.
    """

    def __init__(self, tx: Transaction, mage: Mage, ruleset: str) -> None:
        campaign = tx.state.clone()
        self.tx = tx
        self.mage = mage
        self.was = campaign.mages[mage.uid]
        self.old, self.new = tx.rules(mage.ruleset), tx.rules(ruleset)
        self.before = Scope(campaign, self.old, self.was, Modifiers())
        self.after = Scope(tx.state, self.new, mage, Modifiers())

    def tell(self, sentence: str, secrets: Sequence[str] = ()) -> None:
        """Adds a line to the reply. Players do not read it while one of the `secrets` is kept."""
        self.tx.ledger.journal.record(Notice(about="misfit", subject=sentence, causes=list(secrets)), self.mage)


def breaks_new_bounds(old: Field | None, new: Field, value: int | str, scope: Scope) -> bool:
    """Whether a value is outside bounds that read other values. One that it has met before, it need not meet again."""
    if old and (old.min, old.max) == (new.min, new.max):
        return False
    try:
        fields.check_value("", new, value, scope)
    except Refused:
        return True
    return False
