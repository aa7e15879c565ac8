"""The documents in a campaign's TinyDB files, apart from the state itself."""

from typing import Annotated, Any

import msgspec
from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from tracker.engine.journal.events import AnyEvent, Headline
from tracker.engine.state import Mentions, Record, Resumed

FORMAT = 3
LOST = "lost"  # the kind of an entry that stands in for one whose page is gone
NOTICE_KINDS = ("takeback", "keep")  # the kinds of the steps that change nothing but the notices
WINDOW = 0  # stands for the players' window among the uids of seats
Count = Annotated[int, msgspec.Meta(ge=0)]


class Change(Record):
    """One value in the state, before and after a step. A value that is absent did not exist."""

    path: Annotated[list[str], msgspec.Meta(min_length=1)]
    old: Any | UnsetType = UNSET
    new: Any | UnsetType = UNSET


class Played(Record):
    """All that went into a step, so that it can be played again.

    `parameters` name their targets by uid. `rolls` are pairs of dice and result, and `answers` of question and reply.
    `uids` are those that the step gave out, by purpose; `people` says whom each typed name meant; and `rulesets`
    names the copy of each ruleset that it read. `seat` is the uid of the mage whose player made it, if one did.
    It is `resumed` if it waited on the way. `own_rolls` are the places of the rolls that the app made.
    """

    action: str
    parameters: dict[str, Any] = {}
    for_players: bool = False
    seat: int = 0
    resumed: Resumed = ""
    rolls: list[tuple[str, str]] = []
    own_rolls: list[int] = []
    answers: list[tuple[str, str]] = []
    uids: dict[str, list[int]] = {}
    people: Mentions = {}
    rulesets: dict[str, str] = {}


class Retold(Record):
    """A step as a correction played it again. It is told and played in place of what its own entry holds."""

    title: Headline
    played: Played
    events: list[AnyEvent] = []
    outcome: str = ""


class Replay(Record):
    """What a later step came to after a retraction or a correction."""

    title: Headline
    events: list[AnyEvent] = []
    outcome: str = ""


class Supplied(Record):
    """The rolls and answers that a later step needs only because of a correction. `events` say what each is for."""

    rolls: list[tuple[str, str]] = []
    own_rolls: list[int] = []
    answers: list[tuple[str, str]] = []
    events: list[AnyEvent] = []

    def added_to(self, played: Played) -> Played:
        own_rolls = played.own_rolls + [len(played.rolls) + place for place in self.own_rolls]
        rolls, answers = played.rolls + self.rolls, played.answers + self.answers
        return replace(played, rolls=rolls, own_rolls=own_rolls, answers=answers)


class Entry(Record, kw_only=True):
    """One action in the journal. Entries are numbered from 1, and 0 stands for none.

    A step has its `changes`, and in `previous` the step that undo reaches after it. An undo names its step in `step`,
    and in `previous` the undo that redo reaches after it. Each entry names its own format, since old ones are never
    rewritten. A step from format 1 has no `played`. A retraction names in `retracts` the step that it took out.
    A correction has `retold` a step and any Bennies of it, by their numbers, and has `supplied` what later steps
    lacked. Either has `replayed` the later steps whose figures it changed. `seat` is the name of the mage
    whose player made it.
    """

    format: int
    kind: str
    at: str
    title: Headline
    events: list[AnyEvent] = []
    changes: list[Change] = []
    played: Played | None = None
    previous: Count = 0
    step: Count = 0
    retracts: Count = 0
    outcome: str = ""
    author: str = ""
    seat: str = ""
    victims: list[int] = []  # the uids of those in the party whom that player's spell has harmed or hindered
    retold: dict[int, Retold] = {}
    supplied: dict[int, Supplied] = {}
    replayed: dict[int, Replay] = {}

    @property
    def revises(self) -> int:
        """The older step that it took out or put right, if any."""
        return self.retracts or min(self.retold, default=0)

    @property
    def records(self) -> list[Played]:
        """Its own, and those of the steps that it retold."""
        own = [self.played] if self.played else []
        return own + [each.played for each in self.retold.values()]

    @property
    def told_anew(self) -> dict[int, Retold | Replay]:
        """The older steps that it made come out otherwise, by their numbers."""
        return {**self.replayed, **self.retold}

    def told_as(self, retold: Retold | None) -> "Entry":
        if retold is None:
            return self
        return replace(self, title=retold.title, events=retold.events, played=retold.played, outcome=retold.outcome)


class Meta(Record):
    """What a save says of itself.

    `head` is the step that undo takes back, and `redo` the undo that redo reverses. `restored_at` is the number
    of entries that the last restore left. `id` tells this campaign from any other, whatever it is called. `origin`
    is the same in its copies on other computers, and is empty if an older release made it. `seat_steps` gives for each
    seat the real day of its last step, and how many it has made on that day. Only formats 1 and 2 have `branches`: for
    each restore, the number of pages before it, and a tag in the names of later ones.

    `link_tags` has a random word for each seat with a live link. It opens nothing, and the link ends when it goes.
    `step_keys` has for each seat the keys of its latest requests, each with the number of the entry that it made.
    """

    format: int
    entries: Count = 0
    head: Count = 0
    redo: Count = 0
    branches: list[tuple[int, Annotated[str, msgspec.Meta(pattern=r"^\w+$")]]] = []
    restored_at: Count = 0
    typed_dice: bool = False
    other_dice: list[int] = []  # the mages whose dice go against `typed_dice`
    id: str = ""
    origin: str = ""
    seat_steps: dict[int, tuple[str, Count]] = {}
    link_tags: dict[int, str] = {}
    step_keys: dict[int, dict[str, Count]] = {}
