"""Moving a mage to another ruleset."""

from typing import Annotated

from tracker.actions.action import Action
from tracker.actions.conversion import effects, house_rules, spells, stats
from tracker.actions.conversion.move import Move
from tracker.actions.parameters import Known, Parameter
from tracker.actions.rulesets import ruleset_files
from tracker.actions.targets import MageRef
from tracker.actions.transaction import Transaction
from tracker.base.errors import Refused
from tracker.engine.journal.events import Headline
from tracker.views.reader import CampaignReader
from tracker.views.records import Choice


def _others(reader: CampaignReader, known: Known) -> list[Choice]:
    own = reader.sheet_of(known["mage"]).ruleset
    return [choice for choice in ruleset_files.choices(reader, known) if choice.value != own]


class Convert(Action, frozen=True, kw_only=True):
    """Move a mage to another ruleset, and list what cannot come along.

    Spells, effects, notes, counters and the stats of the same id are kept, and so are the house rules that fit.
    """

    command = "convert"
    example = "convert Ila --ruleset savage"
    title = "Move this mage to another ruleset"

    mage: MageRef
    ruleset: Annotated[str, Parameter("Ruleset", "The id of the new ruleset.", "ruleset", "ID", choices=_others)]

    def apply(self, tx: Transaction) -> Headline:
        mage, ruleset = tx.sheet_of(self.mage), tx.ruleset_id(self.ruleset)
        if ruleset == mage.ruleset:
            raise Refused(f"{mage.name} plays by {tx.rules(ruleset).name} already. Choose another ruleset.")
        move = Move(tx, mage, ruleset)
        house_rules.carry(move, ruleset)  # first, since a stat's default may read one
        with tx.ledger.stats.watching(mage):
            mage.ruleset = ruleset
            stats.carry(move)
        spells.carry(move)
        effects.carry(move)
        # A remembered answer is only where a prompt starts, and must be one that the question still takes.
        mage.last_answers = {
            key: answer
            for key, answer in mage.last_answers.items()
            if move.new.questions.get(key) == move.old.questions.get(key)
        }
        return tx.headline(f"{mage.name} moves from {move.old.name} to {move.new.name}", mage)
