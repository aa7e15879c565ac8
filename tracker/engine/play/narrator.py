"""Works out figures for a run, and tells each roll: as it is, and as the players may hear it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache, partial
from operator import methodcaller
from typing import NamedTuple, TypeVar, cast

from tracker.base import limits
from tracker.dice import sums
from tracker.dice.rolls import Dice, Roll
from tracker.dice.syntax import parse
from tracker.dice.unknown import UntoldRoll, roll_of
from tracker.engine.expressions import loosely
from tracker.engine.expressions.budget import OverLimit
from tracker.engine.expressions.loosely import Loose
from tracker.engine.expressions.scope import Scope, Throw, Thrower
from tracker.engine.journal.events import GM_OR_SOLO, AnyEvent, Rolled
from tracker.engine.play.figures import Figure, PlayersReckoning, Result, Work, give_name, guises_of
from tracker.engine.play.inputs import Pick, RollRequest
from tracker.engine.play.ledger import Ledger
from tracker.engine.state import Guise, own_key_ending
from tracker.engine.stats.modifiers import Modifiers

Told = TypeVar("Told", bound=AnyEvent)


@lru_cache(maxsize=4096)
def rolls_dice(source: str) -> bool:
    return parse(source).rolls_dice()


class Asking(NamedTuple):
    """How dice are asked for. With `tells_only_if_typed`, players are not told a number that the app has rolled.

    One that a seat has typed is told to that seat alone.
    """

    why: str | None
    needs_faces: bool = False
    tells_only_if_typed: bool = False
    picks: Callable[[], Sequence[Pick]] | None = None
    note: str = ""


class Narrator:
    """Speaks for the mage of one scope. Each `why` is the reason that is told with any dice that are rolled.

    `concealed_by` are the keys of the secrets that hide whatever is told now. `in_secret_table` holds during a roll
    on a table that has a secret row, whose dice players are not asked for.
    """

    def __init__(self, ledger: Ledger, scope: Scope) -> None:
        self.ledger = ledger
        self.scope = scope
        self.concealed_by: list[str] = []
        self.in_secret_table = False
        self._first_event = len(ledger.journal.events)

    def tell(self, event: Told) -> Told:
        journal = self.ledger.journal
        if len(journal.events) - self._first_event >= limits.LINES_PER_CAST:
            raise OverLimit(f"This cast ran past {limits.LINES_PER_CAST} rolls and results. Give its rules a way out.")
        event.causes = [*event.causes, *self.concealed_by]
        return journal.record(event, self.scope.mage)

    @property
    def is_unseen(self) -> bool:
        """Whether players would not hear what is told now."""
        return bool(self.concealed_by) or self.ledger.journal.is_unseen(self.scope.mage)

    def concealing(self, keys: Sequence[str]) -> AbstractContextManager[None]:
        """What is told meanwhile is also hidden by these secrets."""
        return self.concealed_only_by([*self.concealed_by, *keys])

    @contextmanager
    def concealed_only_by(self, keys: list[str]) -> Iterator[None]:
        outer, self.concealed_by = self.concealed_by, keys
        try:
            yield
        finally:
            self.concealed_by = outer

    def rolling(self, why: str | None) -> Scope:
        """The scope, able to roll dice. For what may read a secret, use `figure`."""
        return self.scope.with_thrower(self._thrower(Asking(why), throws=[]))

    def figure(self, work: Work[Result], why: str | None, scope: Scope | None = None) -> Figure[Result]:
        """Does the work, in the narrator's own scope unless another is given."""
        figure, _ = self.thrown(work, Asking(why), scope or self.scope)
        return figure

    def whole(self, source: str | int, why: str | None, scope: Scope | None = None) -> Figure[int]:
        if isinstance(source, int):
            return Figure(source)
        return self.amount(source, methodcaller("whole", source), why, scope)

    def amount(
        self, source: str | int | None, work: Work[Result], why: str | None, scope: Scope | None = None, on: str = ""
    ) -> Figure[Result]:
        """As `figure`, for work that gives the value of `source`. Its sum is told. `on` names its one target."""
        first_event = len(self.ledger.journal.events)
        notes = [f"on {on}"] if on else []
        if isinstance(source, str) and sums.has_a_bonus(parse(source)):
            notes.append("before any bonus")
        figure, _ = self.thrown(work, Asking(why, note=", ".join(notes)), scope or self.scope)
        self.tell_sum(source, figure, first_event)
        return figure

    def tell_sum(self, source: str | int | None, figure: Figure[object], first_event: int) -> None:
        """The last of the rolls from that event on says how they came to the figure."""
        journal = self.ledger.journal
        rolls = [event for event in journal.events[first_event:] if isinstance(event, Rolled)]
        totals = [roll.total for roll in rolls if roll.total is not None]
        if rolls and len(totals) == len(rolls) and isinstance(source, str) and type(figure.value) is int:
            told = figure.changed(lambda value: sums.written(parse(source), totals, cast(int, value)))
            last = rolls[-1]
            last.sum, last.guises = told.value, guises_of({"sum": told})
            journal.set_causes(last, last.causes)

    def given(self, named: Mapping[str, str | int], why: str | None) -> dict[str, Figure[int | str]]:
        """The values that a step hands on."""
        return {name: self.amount(source, methodcaller("plain", source), why) for name, source in named.items()}

    def loosely_given(self, named: Mapping[str, str | int], why: str | None) -> dict[str, Figure[Loose]]:
        """As `given`, for an effect, whose values may stay unknown."""
        return {name: self.amount(source, partial(loosely.plain, source), why) for name, source in named.items()}

    def name_values(self, named: Mapping[str, str | int], why: str | None) -> None:
        for name, source in named.items():
            give_name(self.scope, name, self.figure(partial(loosely.value, source), why))

    def holds(self, condition: str | None, why: str | None) -> bool:
        if condition and rolls_dice(condition):
            return self.figure(lambda scope: scope.holds(condition), why).value
        return self.scope.holds(condition)

    def test(self, condition: str, why: str | None) -> tuple[bool, list[str]]:
        """Whether a condition holds; and the secrets without which it would have gone the other way."""
        secrets = self.secrets_asked_after(condition)
        if not secrets:
            return self.holds(condition, why), []
        with self.concealing(secrets):
            holds = self.holds(condition, why)
        if rolls_dice(condition):
            return holds, secrets
        # Secret amounts still count here: a roll that fails through them fails in the open.
        unaware = self.scope.with_modifiers(Modifiers(self.scope.mage.effects.values()))
        unaware.modifiers.effect_ids = self.ledger.scopes.as_seen(self.scope).modifiers.effect_ids
        unaware.open_world_only = True
        if unaware.holds(condition) == holds:
            return holds, []
        return holds, secrets

    def secrets_asked_after(self, source: str) -> list[str]:
        """The secrets that must hide a branch which is taken on this expression."""
        if not self.ledger.campaign.secrets:
            return []
        return self.ledger.scopes.secrets_asked_after(self.scope, [parse(source)])

    def thrown(self, work: Work[Result], asking: Asking, scope: Scope) -> tuple[Figure[Result], list[Throw]]:
        """As `figure`, with each throw that was made for it."""
        throws: list[tuple[Dice, Throw]] = []
        rolling = scope.with_thrower(self._thrower(asking, throws))
        guise = None
        campaign = self.ledger.campaign
        if self.ledger.quiet or campaign.wizard or not (campaign.secrets or scope.guises):
            value = work(rolling)
        else:
            reckoning = PlayersReckoning(self.ledger.scopes, scope)
            with self.concealing(reckoning.secrets_in_dice(work)):
                value = work(rolling)
            guise = reckoning.guise(work, value, throws)
        # A solo player sees the dice, so a figure that went missing would tell of a secret.
        if not campaign.solo and any(self._withholds(asking, throw) for _, throw in throws):
            withheld = Guise([GM_OR_SOLO])
            if guise:
                withheld.keys += guise.keys
            guise = withheld
        return Figure(value, guise), [throw for _, throw in throws]

    def _withholds(self, asking: Asking, throw: Throw) -> bool:
        return asking.tells_only_if_typed and isinstance(throw, Roll) and (throw.by_app or self.ledger.by_a_seat)

    def _thrower(self, asking: Asking, throws: list[tuple[Dice, Throw]]) -> Thrower:
        """Gets each roll from the input source, tells it, and adds it to `throws`."""
        reason = asking.why or "for the rules"

        def throw(dice: Dice) -> Throw:
            secret = not self.ledger.quiet and (self.in_secret_table or self.is_unseen)
            unseen = secret and not self.in_secret_table
            request = RollRequest(
                dice,
                reason,
                asking.needs_faces,
                secret,
                unseen,
                asking.tells_only_if_typed,
                self.ledger.roller,
                asking.picks,
                self.scope.mage.uid,
                asking.note,
            )
            roll = self.ledger.inputs.roll(request)
            if isinstance(roll, UntoldRoll):
                roll = UntoldRoll(roll_of(dice, self.ledger.uids.new("unknown")), roll.word)
                self.tell(Rolled(dice=str(dice), total=None, why=reason))
            elif isinstance(roll, Roll):
                rolled = Rolled(dice=str(dice), total=roll.total, why=reason)
                if asking.needs_faces:
                    rolled.faces = roll.called()
                if self._withholds(asking, roll):
                    shared_with = "" if roll.by_app else own_key_ending(self.scope.mage.uid)
                    rolled.causes = [GM_OR_SOLO + shared_with]
                self.tell(rolled)
            throws.append((dice, roll))
            return roll

        return throw
