"""What a form shows: its fields, its choices, and the odds of what it would do."""

from fractions import Fraction
from typing import Literal

from tracker.views.records.common import View


class FieldView(View, frozen=True):
    """One line of a form. Left empty, it takes its `default`. `words` spells out some of its `choices`.

    If it `needs_consent`, a number is not taken from its default until the user has accepted that.
    A `folded` one means nothing just now, and stays out of sight until the user asks for every field.
    The `value` of one that `is_proposed` is not saved yet, so it is sent even if it is left as it is.
    """

    key: str
    label: str
    value: str = ""
    default: str = ""
    help: str = ""
    choices: tuple[str, ...] = ()
    words: dict[str, str] = {}
    kind: Literal["value", "text", "lines", "path"] = "value"
    needs_consent: bool = False
    folded: bool = False
    is_proposed: bool = False


class Choice(View, frozen=True):
    """One item of a list to pick from. Its `value` is what an action takes."""

    value: int | str
    label: str
    detail: str = ""
    secret: bool = False


class OddsView(View, frozen=True):
    """If `at_the_table`, the casting roll is not Miscast's, so only the rows' chances mean anything.

    If the cast reads something that the player was not told, each chance is the least that it can be, and `greatest`
    has the other end of each that can be more, by its outcome or its row's id.
    """

    success: Fraction
    failure: Fraction
    miscast: Fraction
    rows: tuple[tuple[str, str, Fraction], ...]  # id, name and chance
    at_the_table: bool = False
    words: dict[str, str] = {}  # the ruleset's own for some outcomes
    greatest: dict[str, Fraction] = {}

    @property
    def is_sure(self) -> bool:
        """Whether the cast cannot go wrong, so that its odds are not worth showing."""
        return self.success == 1

    def figure(self, key: str) -> str:
        """The chance of an outcome, or of the row with this id, such as "50%" or "35% to 45%"."""
        outcomes = {"success": self.success, "failure": self.failure, "miscast": self.miscast}
        least = outcomes[key] if key in outcomes else next(chance for row, _, chance in self.rows if row == key)
        if key in self.greatest:
            return f"{percent(least)} to {percent(self.greatest[key])}"
        return percent(least)


def percent(chance: Fraction) -> str:
    """Rounded for the eye, but never to a certainty that it is not."""
    if 0 < chance * 10_000 < 1:
        return "<0.01%"
    if 0 < (1 - chance) * 1_000 < 1:
        return ">99.9%"
    decimals = 2 if chance * 100 < 1 else 1
    return f"{float(chance * 100):.{decimals}f}".rstrip("0").rstrip(".") + "%"
