"""All that the engine needs while one action changes a campaign."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from tracker.base.text import find_named, fold
from tracker.engine import secrecy
from tracker.engine.expressions.functions import split_names
from tracker.engine.journal.recorder import Recorder
from tracker.engine.play.fate import Rows
from tracker.engine.play.inputs import InputSource, Roller
from tracker.engine.play.scopes import Scopes
from tracker.engine.play.stat_keeper import StatKeeper
from tracker.engine.play.untold_stats import StatAsker
from tracker.engine.sides import in_reach
from tracker.engine.state import Campaign, Effect, Mage, Mentions, Resumed, Waiting, WorldEntry
from tracker.rules.schema import EffectRule, Rulebook, Ruleset, StepData, Table

OnClock = Callable[[Campaign, set[int]], None]


class StepPlayer(NamedTuple):
    """All that a run needs from the kinds of step. `player.py` has the only one.

    Steps start effects, whose hooks run steps. So that imports can still point one way, nothing below the steps names
    them: the ledger is handed this. `play` gets a step and its `Interpreter`, and the others are from `survey.py`.
    """

    play: Callable[[StepData, Any], None]
    holds_secret: Callable[[Ruleset, Table], bool]
    has_secret_penalty: Callable[[Ruleset], bool]
    names_read_by_effect: Callable[[Ruleset, EffectRule], set[str]]


class Uids:
    """Gives out uids, and remembers what each was for, so that a step that is played again gets the same ones."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self.earlier: Mapping[str, Sequence[int]] = {}
        self.given: dict[str, list[int]] = {}

    def new(self, purpose: str) -> int:
        """`purpose` tells this uid from the step's others, as in "note on 3"."""
        given = self.given.setdefault(purpose, [])
        earlier = self.earlier.get(purpose, ())
        if len(given) < len(earlier):
            given.append(earlier[len(given)])
        else:
            given.append(self._campaign.new_uid())
        return given[-1]


class People:
    """The mages whom a user can name. To players a hidden mage is a stranger.

    `earlier` says whom each name meant when the step was first played.
    """

    def __init__(self, journal: Recorder, for_players: bool) -> None:
        self._journal = journal
        self._for_players = for_players
        self.earlier: Mentions = {}
        self.is_played_again = False

    def present(self) -> list[Mage]:
        return [mage for mage in self._journal.campaign.mages.values() if self._is_present(mage)]

    def to_suggest(self) -> list[Mage]:
        """Those whom a mistyped name may have meant. A step that is played again has found them already."""
        if not self.is_played_again:
            return self.present()
        mages = self._journal.campaign.mages
        return [mages[uid] for uid in self.earlier.values() if uid in mages and self._is_present(mages[uid])]

    def _is_present(self, mage: Mage) -> bool:
        return not mage.retired and not (self._for_players and secrecy.is_secret(self._journal.campaign, mage.key))

    def around(self, mage: Mage) -> list[Mage]:
        """Those whom a question offers to this mage: their own side first, and nobody who is away."""
        return in_reach(self.present(), mage, to_harm=False)

    def find(self, name: str) -> Mage | None:
        """The mage that a typed name means. The journal notes the mention, so that a hidden name can be masked."""
        wanted = fold(name)
        meant = next((uid for typed, uid in self.earlier.items() if fold(typed) == wanted), 0)
        mages = self._journal.campaign.mages
        mage = mages.get(self.earlier.get(name, meant))
        if mage is None or mage.retired:
            namesakes = (mage for mage in mages.values() if fold(mage.name) == wanted)
            mage = find_named(name, filter(self._is_present, namesakes))
        if mage:
            self._journal.mentions |= {name: mage.uid, mage.name: mage.uid}
        return mage

    def names_in(self, typed: str) -> list[str]:
        """What was typed is one name if it wholly matches one, and otherwise a list."""
        if self.find(typed):
            return [typed.strip()]
        return split_names(typed)

    def note_names_in(self, *values: object) -> None:
        """Notes each mage whom these typed values name, alone or in a list."""
        for value in values:
            if isinstance(value, str) and value and not self.find(value):
                for name in split_names(value):
                    self.find(name)


class Ledger:
    """A campaign that is being changed, with the source of its dice and the journal of what happens.

    A `quiet` ledger, which odds use, skips the work of telling. `arrivals` are the effects and world entries that
    have begun, which a running clock must add to its queue. `being_replaced` are the single effects whose old
    copies are ending to make room. A step that is `resumed` passed its bars when it began. After each of its events,
    the clock tells `on_clock` the uids of the mages whom that may have changed.
    """

    def __init__(
        self,
        campaign: Campaign,
        rulebook: Rulebook,
        inputs: InputSource,
        steps: StepPlayer,
        *,
        for_players: bool = False,
        by_a_seat: bool = False,
        quiet: bool = False,
    ) -> None:
        self.campaign = campaign
        self.inputs = inputs
        self.steps = steps
        self.for_players = for_players
        self.by_a_seat = by_a_seat
        self.quiet = quiet
        self.journal = Recorder(campaign, rulebook)
        self.scopes = Scopes(campaign, rulebook)
        self.stats = StatKeeper(self.scopes, self.journal, quiet)
        self.uids = Uids(campaign)
        self.people = People(self.journal, for_players)
        self.resumed: Resumed = ""
        self.waited: Waiting | None = None  # how far a resumed step had come
        self.is_past_opening = False
        self.being_replaced: set[tuple[int, str, str]] = set()
        self.cast_rows: Rows | None = None  # those of the cast whose outcome is still open
        self.arrivals: list[tuple[Mage, Effect] | WorldEntry] = []
        self.told_lengths: dict[str, int] = {}  # seconds, by the id of an effect that a row is about to start
        self.amounts_given: Sequence[int] = ()  # a spell's damage or healing, in place of its dice
        self.amounts_made = 0
        self.on_clock: OnClock | None = None
        self._roller: Roller = "gm"
        if campaign.wizard:
            self.scopes.asker = StatAsker(lambda request: self.inputs.answer(request), self.journal)

    @property
    def roller(self) -> Roller:
        """Whose dice are called for now. In a wizard's campaign they are the GM's, unless something says otherwise."""
        return self._roller if self.campaign.wizard else "anyone"

    @contextmanager
    def rolled_by(self, roller: Roller) -> Iterator[None]:
        usual, self._roller = self._roller, roller
        try:
            yield
        finally:
            self._roller = usual

    @contextmanager
    def taking_from(self, inputs: InputSource) -> Iterator[None]:
        """Meanwhile, dice and answers come from another source."""
        usual, self.inputs = self.inputs, inputs
        try:
            yield
        finally:
            self.inputs = usual
