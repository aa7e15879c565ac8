"""What the steps of a cast decide about its spell."""

from typing import Literal

from msgspec import Struct

from tracker.engine.play.figures import Figure
from tracker.engine.state import Guises, SpellDetails, Values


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

    def scaled(self, aspect: str, figure: int) -> int:
        """A half is rounded towards 0."""
        if aspect != self.aspect:
            return figure
        return 2 * figure if self.scale == "double" else int(figure / 2)


ON_TARGETS = Course(on="targets")


class Fate(Struct):
    """A spell while it is cast. `values` are the spell's fields and the cast's, before any step could change them.

    `guises` are those of the values.
    """

    spell: str
    does: SpellDetails
    targets: list[str]
    values: Values
    guises: Guises
    course: Course | None = None
    grade: int | None = None
    grade_to_beat: int | None = None
