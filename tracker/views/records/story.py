"""The story of a campaign, for those who were not there or have forgotten."""

from typing import Literal

from tracker.views.records.common import Moment, View

Kind = Literal["miscast", "mark", "fight", "effect", "relief", "world", "harm", "spells", "other"]


class Phrase(View, frozen=True):
    """A few words, without a full stop of their own unless a user or a ruleset gave one."""

    text: str
    secret: bool = False

    @property
    def sentence(self) -> str:
        if self.text.rstrip("\"'”’)").endswith((".", "!", "?", "…")):
            return self.text
        return f"{self.text}."


class Happening(View, frozen=True):
    """One thing worth telling: a `lead`, the ruleset's own `prose` for it, and its `results`.

    A "mark" is a cast that worked, but left something in the world. `number` is the place of its first step in the
    journal, and `weight` says how much it matters, from 0 to 3.
    """

    kind: Kind
    number: int
    when: Moment
    weight: int
    lead: Phrase
    prose: tuple[Phrase, ...] = ()
    results: tuple[Phrase, ...] = ()

    @property
    def in_short(self) -> tuple[Phrase, ...]:
        """The prose is left out, unless nothing else says what came of it."""
        return (self.lead, *(self.results or self.prose[:1]))

    @property
    def sentence(self) -> str:
        return " ".join(phrase.sentence for phrase in self.in_short)

    @property
    def secret(self) -> bool:
        return any(phrase.secret for phrase in self.in_short)
