"""What an action did."""

from typing import TypeVar

from msgspec.structs import replace

from tracker.views.records.common import Moment, View, joined
from tracker.views.records.lines import CueLine, Line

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
        return [*(text.removesuffix(".") for text in texts[:-1]), texts[-1]]

    @property
    def sentence(self) -> str:
        return joined(": ", self.who, "; ".join(self.parts))


class Report(View, frozen=True):
    """What one action did: its reply, and later its entry in the journal.

    `number` is the entry's place in the GM's journal, and `round` the round that it began. `subject` is an
    evening's title, and `note` the uid of the note that the entry is about. `own_words` are the ruleset's for
    the outcome. `seat` names the mage whose player made it.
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
    subject: str = ""
    note: int = 0
    worked: bool = False
    landed: tuple[str, ...] = ()
    extras: tuple[str, ...] = ()
    round: int | None = None
    own_words: str = ""
    seat: str = ""

    @property
    def outcome_in_words(self) -> str:
        return self.own_words or self.outcome.upper()

    def lines_of(self, kind: type[Kind]) -> list[Kind]:
        return [line for line in self.lines if isinstance(line, kind)]

    def without_cues(self) -> "Report":
        return replace(self, lines=tuple(line for line in self.lines if not isinstance(line, CueLine)))
