"""What the steps of a cast decide about its spell."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from tracker.dice.unknown import Amount, at_least
from tracker.engine.play.figures import Figure
from tracker.engine.state import Guises, Values
from tracker.rules.spells import SpellDetails


class Course(Struct, frozen=True, kw_only=True):
    """Where and how a spell lands. `scale` holds for one `aspect`, and `offered` are values for its amounts."""

    on: Literal["targets", "caster", "named"]
    names: tuple[str, ...] = ()
    offered: dict[str, Figure[int | str]] = {}
    scale: Literal["double", "half"] | None = None
    aspect: str = ""
    no_save: bool = False
    reversed: bool = False
    locked: bool = False

    def scaled(self, aspect: str, figure: Amount) -> Amount:
        """A half is rounded towards 0."""
        if aspect != self.aspect:
            return figure
        if self.scale == "double":
            return figure * 2
        return at_least(0, figure) // 2 - at_least(0, 0 - figure) // 2


ON_TARGETS = Course(on="targets")


class Fate(Struct):
    """A spell while it is cast. `values` are the spell's fields and the cast's, before any step could change them.

    `guises` are those of the values. A cast that `is_retold` has happened already, and only its outcome was given.
    """

    spell: str
    does: SpellDetails
    targets: list[str]
    values: Values
    guises: Guises
    course: Course | None = None
    course_is_untold: bool = False
    row_is_untold: bool = False
    grade: int | None = None
    grade_to_beat: int | None = None
    is_retold: bool = False

    @property
    def grade_for_reroll(self) -> int | None:
        """None if the roll cannot be made again, which a ruleset says with a grade below 0."""
        if self.grade is None or self.grade < 0:
            return None
        return self.grade


class Rows(Struct):
    """The rows of tables that one run reaches, for the `mage` of this uid.

    `picked` is the first row that the GM chose, by each table that has it. `miscasts` counts the rows so far that
    are miscasts. A run for the odds `stops_at_the_first` of them.
    """

    mage: int
    picked: Mapping[str, str] | None = None
    miscasts: int = 0
    stops_at_the_first: bool = False
