"""Figures that are worked out from secrets. Each is worked out once more, from what the players know.

If it reads something that they know to be withheld, it is withheld too, with its dice. If it reads something that a
secret has changed without their knowledge, they are shown what it would have been.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Generic, NamedTuple, TypeVar

from tracker.base.errors import Refused
from tracker.dice.evaluate import Value
from tracker.dice.rolls import Dice, Roll
from tracker.engine import secrecy
from tracker.engine.expressions.budget import Budget
from tracker.engine.expressions.loosely import Loose
from tracker.engine.expressions.scope import Scope, Throw, Thrower
from tracker.engine.play.scopes import Scopes
from tracker.engine.state import Guise, Guises

Truth = TypeVar("Truth", covariant=True)
Result = TypeVar("Result")
Work = Callable[[Scope], Result]  # works something out, and changes nothing


class Figure(NamedTuple, Generic[Truth]):
    """A true value, with its `guise` if players may not know it as it is."""

    value: Truth
    guise: Guise | None = None

    def changed(self, change: Callable[[Truth], Result]) -> "Figure[Result]":
        """The figure after a change that is no secret, such as a doubling."""
        guise = self.guise
        if guise and guise.value is not None:
            guise = Guise(guise.keys, change(guise.value))
        return Figure(change(self.value), guise)


Figures = Mapping[str, Figure[Loose]]


def openly(values: Mapping[str, Loose]) -> Figures:
    """Values that come from no secret."""
    return {name: Figure(value) for name, value in values.items()}


def true_values(figures: Mapping[str, Figure[Result]]) -> dict[str, Result]:
    return {name: figure.value for name, figure in figures.items()}


def guises_of(figures: Mapping[str, Figure[object]], prefix: str = "") -> Guises:
    return {prefix + name: figure.guise for name, figure in figures.items() if figure.guise}


def with_figures(scope: Scope, figures: Figures) -> Scope:
    """A scope that has the figures as further variables."""
    return scope.with_values(true_values(figures), guises_of(figures))


def guises_under(prefix: str, guises: Guises) -> Guises:
    """The guises of one group of parts, such as an effect's values, by their own names."""
    return {part.removeprefix(prefix): guise for part, guise in guises.items() if part.startswith(prefix)}


def give_name(scope: Scope, name: str, figure: Figure[Value]) -> None:
    """Makes the figure one of the scope's variables."""
    scope.variables[name] = figure.value
    scope.guises.pop(name, None)
    if figure.guise:
        scope.guises[name] = figure.guise


class _Withheld(Exception):
    """Players cannot work the figure out."""


class PlayersReckoning:
    """Works things out from what the players know of one scope."""

    def __init__(self, scopes: Scopes, scope: Scope) -> None:
        self._scopes = scopes
        self._true = scope
        self._seen = scopes.as_seen(scope)
        self._seen.on_read = self._note_read
        self._keys: set[str] = set()

    def secrets_in_dice(self, work: Work[object]) -> list[str]:
        """The keys of the secrets that hide the work's dice: if its result is withheld, or its dice depend on them."""
        seen_dice = self._dice_called(self._seen, work)
        if self._keys and (seen_dice is None or seen_dice != self._dice_called(self._true, work)):
            return sorted(self._keys)
        return []

    def guise(self, work: Work[object], true: object, throws: Iterable[tuple[Dice, Throw]]) -> Guise | None:
        """How the work's `true` result seems, given the dice that were thrown for it."""
        earlier = iter(throws)

        def again(dice: Dice) -> Throw:
            thrown, throw = next(earlier, (None, None))
            if thrown != dice or throw is None:
                raise _Withheld
            return throw

        seeming = None
        with suppress(_Withheld, Refused):
            seeming = work(_aside(self._seen, again))
        if not self._keys or seeming == true:
            return None
        return Guise(sorted(self._keys), seeming)

    def _dice_called(self, scope: Scope, work: Work[object]) -> list[Dice] | None:
        called: list[Dice] = []

        def lowest(dice: Dice) -> Throw:
            called.append(dice)
            return Roll(dice.lowest)

        try:
            with suppress(Refused):
                work(_aside(scope, lowest))
        except _Withheld:
            return None
        return called

    def _note_read(self, name: str, function: str) -> None:
        keys, is_withheld = self._secrets_touched(name, function)
        self._keys.update(keys)
        if is_withheld:
            raise _Withheld

    def _secrets_touched(self, name: str, function: str) -> tuple[list[str], bool]:
        """The keys of the secrets that reading this name touches; and whether players know that they lack it."""
        seen = self._seen
        campaign, mage = seen.campaign, seen.mage
        if function == "in_world":
            return secrecy.entry_secrets(campaign, name), False
        if name in seen.variables and function not in ("has", "count", "base", "maximum"):
            guise = seen.guises.get(name)
            if guise is None:
                return [], False
            return guise.keys, guise.value is None
        closed_by = secrecy.still_secret(campaign, [mage.key, secrecy.sheet_key(mage.uid)])
        if closed_by and name in seen.rules.stats:
            return [*closed_by, *self._clouds_over(name)], True
        if function == "base":
            return [], False
        return self._clouds_over(name), name in seen.modifiers.unknown

    def _clouds_over(self, name: str) -> list[str]:
        clouds = self._scopes.clouds_of(self._seen.mage)
        if name not in clouds:
            return []
        return self._scopes.secrets_behind(self._seen.mage, [name], clouds)


def _aside(scope: Scope, thrower: Thrower) -> Scope:
    """A scope whose work does not count against the action's limit, so that no secret brings that limit nearer."""
    aside = scope.with_thrower(thrower)
    aside.budget = Budget()
    return aside
