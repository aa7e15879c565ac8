"""An action that Miscast does not have, written as a contributor would write it."""

from typing import Annotated

from tracker.actions.action import Action
from tracker.actions.parameters import Parameter
from tracker.actions.targets import MageRef
from tracker.base.errors import Refused


def _check_points(reader, known, points):
    if points < 1:
        raise Refused("A tithe is 1 point or more.")


class Tithe(Action, frozen=True, kw_only=True):
    """Move hit points from one mage to another."""

    command = "tithe"
    example = "tithe Ila Juno 3"
    title = "Pay a tithe"

    giver: MageRef
    taker: MageRef
    points: Annotated[int, Parameter("Points", "How many are paid.", metavar="N", check=_check_points)]
    fee: Annotated[int, Parameter("Fee", "How many are lost on the way.", option="fee")] = 1
    aloud: Annotated[bool, Parameter("Aloud", "Say who gets them.", option="aloud")] = True

    def apply(self, tx):
        giver, taker = tx.sheet_of(self.giver), tx.sheet_of(self.taker)
        tx.ledger.stats.shift(giver, "hp", -self.points)
        tx.ledger.stats.shift(taker, "hp", self.points - self.fee)
        text = f"{giver.name} pays {self.points}"
        if self.aloud:
            text += f" to {taker.name}"
        return tx.headline(text, giver)
