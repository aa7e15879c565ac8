"""Dice that a seat rolls outside any cast."""

from typing import Annotated

from tracker.actions.action import Action
from tracker.actions.parameters import Parameter
from tracker.actions.transaction import Transaction
from tracker.actions.typed.dice_line import Throws, roll_dice
from tracker.base.errors import Refused, quoted
from tracker.base.text import clean_text, required
from tracker.dice.chat import is_meant_as_dice
from tracker.engine.journal.events import GM_ONLY, Headline, Rolled, Said
from tracker.engine.state import own_key_ending
from tracker.views.reader import CampaignReader

_LONGEST_FACES = 200  # characters, beyond which the journal keeps only a throw's total


class RollDice(Action, frozen=True, kw_only=True):
    """Roll dice for the table to see. It changes nothing, so undo and a Benny pass over it."""

    command = "roll"
    title = "Roll dice"
    for_seats = True

    dice: Annotated[str, Parameter("Dice", "Such as 2d6+3, or d20+5 stealth.", words=True)]
    private: Annotated[bool, Parameter("Private", "Only you and the GM read it.", option="private")] = False

    def check_seat(self, seat: CampaignReader) -> None:
        word = required(self.dice.strip(), "The dice").partition(":")[0]
        if not is_meant_as_dice(word):
            raise Refused(f"{quoted(word)} is not dice, such as 2d6+3. Only the GM rolls on a table.")

    def apply(self, tx: Transaction) -> Headline:
        mage, journal = tx.seated, tx.ledger.journal
        throws = Throws(tx.inputs)
        view = roll_dice(clean_text(self.dice, "The roll"), throws)
        tx.inputs.check_all_used()
        text = f"{mage.name} rolls {view.what} = {view.total}"
        causes = []
        if self.private:
            text += ", in private"
            causes.append(GM_ONLY + own_key_ending(mage.uid))
        for place, (dice, total, faces) in enumerate(view.rolls):
            why = "rolled by the app" if place in tx.inputs.own_rolls else "real dice"
            if len(faces) > _LONGEST_FACES:
                faces = ""
            journal.record(Rolled(dice=dice, total=total, why=why, faces=faces, causes=causes), mage)
        for note in view.notes:
            journal.record(Said(text=note, causes=causes), mage)
        return tx.stamped(Headline(text=text, subject=str(view.total), causes=causes), mage)
