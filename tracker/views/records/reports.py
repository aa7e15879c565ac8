"""What an action did."""

from dataclasses import dataclass, field
from typing import TypeVar

from msgspec.structs import replace

from tracker.views.records.common import Moment, View, joined
from tracker.views.records.lines import BlowView, CueLine, Line, RollLine

Kind = TypeVar("Kind", bound=Line)


class EventView(View, frozen=True):
    """One thing that the clock did: a headline, and what followed from it."""

    when: Moment
    who: str
    headline: str
    details: tuple[Line, ...]
    tone: str
    secret: bool

    @property
    def parts(self) -> list[str]:
        """The headline and each detail, ready to be joined with semicolons."""
        texts = [self.headline, *(detail.sentence(self.who) for detail in self.details)]
        if self.details and isinstance(self.details[0], RollLine):
            texts[:2] = self._with_its_roll(self.details[0])
        return [*(text.removesuffix(".") for text in texts[:-1]), texts[-1]]

    def _with_its_roll(self, roll: RollLine) -> list[str]:
        """A headline that names the roll takes its total, as in "A death save of 16"."""
        _, _, named = self.headline.partition(" ")
        reason, _, terms = roll.text.partition(", ")
        if reason == f"the {named}":
            return [joined(" ", f"{self.headline} of {roll.figure}", terms and f"({terms})")]
        return [self.headline, roll.sentence(self.who)]

    @property
    def sentence(self) -> str:
        return joined(": ", self.who, "; ".join(self.parts))


@dataclass(frozen=True, order=True)
class StepKey:
    """Names one entry of the journal. A later one is greater, but two keys do not tell how many entries lie between."""

    _place: int = field(default=0, repr=False)


class Report(View, frozen=True):
    """What one action did: its reply, and later its entry in the journal.

    `step` names the entry for good. `number` is its place in this viewer's log, which shifts as secrets are revealed.
    `round` is the round that it began, `subject` an evening's title or a loose roll's total, and `note` the uid of the
    note that the entry is about.
    `own_words` are the ruleset's for the outcome. `seat` names the mage whose player made it.
    `worked` is None if the player was not told what became of the spell. A cast `had_a_price` if its caster chose to
    do harm for a second roll. One that `was_sure` could not have failed.
    """

    kind: str
    title: str
    when: Moment
    who: str = ""
    lines: tuple[Line, ...] = ()
    outcome: str = ""
    at: str = ""
    secret: bool = False
    undone: bool = False
    mage: int = 0
    number: int = 0
    step: StepKey = StepKey()
    subject: str = ""
    note: int = 0
    worked: bool | None = False
    landed: tuple[str, ...] = ()
    extras: tuple[str, ...] = ()
    round: int | None = None
    own_words: str = ""
    had_a_price: bool = False
    was_sure: bool = False
    only_a_sheet: bool = False
    seat: str = ""
    blows: tuple[BlowView, ...] = ()
    victims: dict[int, str] = {}  # by uid, the names of those in the party whom a seat's spell has harmed or hindered

    def without_sheet_marks(self) -> "Report":
        """To be drawn for the GM, who needs no mark to know that a foe's sheet is closed."""
        lines = tuple(line.without_sheet_mark() for line in self.lines)
        return replace(self, lines=lines, secret=self.secret and not self.only_a_sheet)

    @property
    def outcome_in_words(self) -> str:
        """Empty where success goes without saying."""
        if self.was_sure and self.outcome == "success" and not (self.own_words or self.had_a_price):
            return ""
        words = self.own_words or self.outcome.upper()
        return f"{words} at a price" if self.had_a_price else words

    def lines_of(self, kind: type[Kind]) -> list[Kind]:
        return [line for line in self.lines if isinstance(line, kind)]

    def without_cues(self) -> "Report":
        return replace(self, lines=tuple(line for line in self.lines if not isinstance(line, CueLine)))
