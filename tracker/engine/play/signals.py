"""The ways in which a list of steps stops early."""

from tracker.base.errors import Refused
from tracker.dice.rolls import Dice

NO_REASON = "the magic will not come"  # what players are told of a bar that is secret


class Barred(Refused):
    """The rules stop this cast. The GM may force it."""


class Ended(Exception):
    """An `end` step: `how` is an outcome, "row" or "void"."""

    def __init__(self, how: str) -> None:
        self.how = how
        self.in_a_row = False


class FirstRow(Exception):
    """A run for the odds stops at its first row: odds need no more."""

    def __init__(self, row: str) -> None:
        self.row = row


class FirstTable(Exception):
    """As `FirstRow`, where one throw decides the row: odds can share the chance out without running again."""

    def __init__(self, table: str, dice: Dice) -> None:
        self.table = table
        self.dice = dice


class NoBetter(Exception):
    """A second casting roll is no better than the first, which therefore stands."""
