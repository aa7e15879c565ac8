"""The story of a campaign, for those who were not there or have forgotten."""

from typing import ClassVar, Literal

from tracker.views.records.campaign import WorldView
from tracker.views.records.common import Moment, NoteView, View, joined
from tracker.views.records.standing import Standing

Kind = Literal["miscast", "mark", "fight", "affliction", "relief", "world", "hurt", "spells", "other"]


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
    journal, and `weight` says how much it matters, from 0 to 3. `row_names` stand for the prose where room is short.
    """

    kind: Kind
    number: int
    when: Moment
    weight: int
    lead: Phrase
    prose: tuple[Phrase, ...] = ()
    results: tuple[Phrase, ...] = ()
    row_names: tuple[Phrase, ...] = ()

    @property
    def stands_out(self) -> bool:
        return self.kind in ("miscast", "mark", "fight")

    @property
    def in_short(self) -> tuple[Phrase, ...]:
        """The prose is left out, unless nothing else says what came of it."""
        told = self.results or self.prose[:1]
        names = [name for name in self.row_names if not any(name.text.lower() in each.text.lower() for each in told)]
        return (self.lead, *names, *told)

    @property
    def sentence(self) -> str:
        return " ".join(phrase.sentence for phrase in self.in_short)

    @property
    def secret(self) -> bool:
        return any(phrase.secret for phrase in self.in_short)


class StoryDay(View, frozen=True):
    """What happened on one day and what was written on it, in their order."""

    date: str
    passages: tuple[Happening | NoteView, ...]


class Chapter(View, frozen=True):
    """One evening of play. What came before the first has the number 0. `dates` are such as "Day 1 to Day 9"."""

    QUIET: ClassVar[str] = "Nothing went wrong, and nothing was written."

    number: int
    title: str
    dates: str
    days: tuple[StoryDay, ...]

    @property
    def label(self) -> str:
        if self.number:
            return f"Evening {self.number}"
        return "The story so far"

    @property
    def heading(self) -> str:
        return joined(": ", self.label, self.title)

    @property
    def is_one_day(self) -> bool:
        """If so, its heading has dated all of it."""
        return all(day.date == self.dates for day in self.days)


class StoryView(View, frozen=True):
    """`is_for_the_gm` says that it may hold secrets."""

    name: str
    chapters: tuple[Chapter, ...]
    now: Moment
    mages: tuple[Standing, ...]
    world: tuple[WorldView, ...]
    is_for_the_gm: bool

    @property
    def notes(self) -> list[NoteView]:
        passages = (passage for chapter in self.chapters for day in chapter.days for passage in day.passages)
        return [passage for passage in passages if isinstance(passage, NoteView)]
