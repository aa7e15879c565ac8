"""Exact chances of anything that rolls dice, found by running it on ever narrower ranges of results."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from math import inf, prod
from typing import TypeVar

from msgspec import Struct

from tracker.base import limits
from tracker.base.errors import Refused
from tracker.dice import counting
from tracker.dice.counting import Ways
from tracker.dice.rolls import Dice, Faces, Roll
from tracker.dice.uncertain import Between, Number, Undecided

Result = TypeVar("Result", bound=Hashable)
_COST_OF_A_RUN = 20


class TooIntricate(Refused):
    def __init__(self) -> None:
        super().__init__("These dice have too many cases to work out exact chances.")


class _Cases(Struct, frozen=True):
    """Results that one roll may still have: those in `ways`, or any from `tail` up."""

    dice: Dice
    chance: Fraction
    ways: Ways = ()
    tail: int = 0


class OpenRoll(Struct, frozen=True):
    """A stand-in for a `Roll` whose result is not settled."""

    index: int
    cases: _Cases

    @property
    def total(self) -> Number:
        ways = self.cases.ways
        if not ways:
            return Between(self.cases.tail, inf, frozenset({self.index}), shift=0)
        low, high = ways[0][0].total, ways[-1][0].total
        if low == high:
            return low
        return Between(low, high, frozenset({self.index}), shift=0)

    def read(self, fact: Callable[[Faces], int]) -> int:
        seen = {fact(roll.faces) for roll, _ in self.cases.ways}
        if len(seen) != 1:
            raise Undecided(frozenset({self.index}), lambda roll: fact(roll.faces))
        return seen.pop()


class Explorer:
    """The source of rolls for a program whose chances are wanted. One explorer has one allowance of work."""

    def __init__(self) -> None:
        self._work = 0
        self._branch: list[_Cases] = []
        self._rolled = 0

    def spend(self, work: int) -> None:
        self._work += work
        if self._work > limits.WORK_PER_ODDS:
            raise TooIntricate

    def roll(self, dice: Dice, needs_faces: bool = False) -> OpenRoll:
        if self._rolled == len(self._branch):
            self._branch.append(self._all_cases(dice, needs_faces))
        self._rolled += 1
        return OpenRoll(self._rolled - 1, self._branch[self._rolled - 1])

    def chances(self, program: Callable[[], Result]) -> dict[Result, Fraction]:
        by_result: dict[Result, Fraction] = defaultdict(Fraction)
        pending: list[list[_Cases]] = [[]]
        while pending:
            self.spend(_COST_OF_A_RUN)
            branch = self._branch = pending.pop()
            self._rolled = 0
            try:
                result = program()
            except Undecided as undecided:
                index = max(undecided.rolls, key=lambda roll: branch[roll].chance)
                parts = self._split(branch[index], undecided.key)
                pending += [[*branch[:index], part, *branch[index + 1 :]] for part in parts]
            else:
                by_result[result] += prod(cases.chance for cases in branch)
        return dict(by_result)

    def _all_cases(self, dice: Dice, needs_faces: bool) -> _Cases:
        if dice.aces:
            if needs_faces:
                raise TooIntricate
            return _Cases(dice, Fraction(1), tail=dice.lowest)
        if needs_faces:
            self.spend(counting.work_by_faces(dice))
            return _Cases(dice, Fraction(1), counting.ways_by_faces(dice))
        self.spend(counting.work_by_total(dice))
        return _Cases(dice, Fraction(1), counting.ways_by_total(dice))

    def _split(self, cases: _Cases, key: Callable[[Roll], int] | None) -> list[_Cases]:
        dice = cases.dice
        if not cases.ways:
            end = 2 * cases.tail + dice.sides
            self.spend(counting.acing_work(dice, end))
            ways, out_of = counting.acing_ways(dice, cases.tail, end)
            chance = Fraction(sum(count for _, count in ways), out_of)
            return [_Cases(dice, cases.chance - chance, tail=end), _Cases(dice, chance, ways)]
        self.spend(len(cases.ways) // 4)
        groups = _grouped(cases.ways, key) if key else []
        if len(groups) < 2:
            middle = (cases.ways[0][0].total + cases.ways[-1][0].total) // 2
            groups = _grouped(cases.ways, lambda roll: roll.total > middle)
        chance_per_way = cases.chance / sum(count for _, count in cases.ways)
        return [_Cases(dice, chance_per_way * sum(count for _, count in ways), tuple(ways)) for ways in groups]


def _grouped(ways: Ways, key: Callable[[Roll], int]) -> list[list[tuple[Roll, int]]]:
    groups = defaultdict(list)
    for way in ways:
        groups[key(way[0])].append(way)
    return list(groups.values())
