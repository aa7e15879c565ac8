"""Every way in which some unknown numbers can have fallen together, each with its weight."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import inf, lcm, prod
from typing import NamedTuple

from tracker.base import limits
from tracker.dice import counting
from tracker.dice.evaluate import fixed_dice
from tracker.dice.syntax import parse
from tracker.dice.uncertain import Between, Number
from tracker.dice.unknown import Amount, Supposed, Unknown, bounds_of, hull, work_out

_Falls = Sequence[tuple[Number, int]]  # each result of one roll, with its weight
_ACES_COUNTED = 3  # results beyond so many top totals are taken together


class Possibility(NamedTuple):
    """What each amount comes to. One that dice alone do not decide is still a range."""

    weight: int
    numbers: tuple[Number, ...]


@lru_cache(maxsize=256)
def possibilities(amounts: tuple[Amount, ...]) -> list[Possibility]:
    """A roll that stands in several of the amounts falls the same way in all.

    Where there would be too many, the rolls with the most results are left as ranges.
    """
    inner = [part for amount in amounts if isinstance(amount, Unknown) for part in amount.walk()]
    branches = _together([part for part in inner if part.op == "chance"], limits.CASES_OF_AN_UNKNOWN)
    falls = []
    for _, chosen in branches:
        rolls = [roll for amount in amounts for roll in _rolls_read(amount, chosen)]
        falls.append(_together(rolls, limits.CASES_OF_AN_UNKNOWN // len(branches)))
    totals = [sum(weight for weight, _ in each) for each in falls]
    whole = lcm(*totals)
    found = []
    for (share, chosen), each, total in zip(branches, falls, totals, strict=True):
        for weight, rolled in each:
            supposed = chosen | rolled
            numbers = tuple(work_out(amount, supposed) for amount in amounts)
            found.append(Possibility(share * weight * (whole // total), numbers))
    return found


def _together(rolls: Sequence[Unknown], most: int) -> list[tuple[int, dict[Unknown, Number]]]:
    """Each way in which the rolls can fall, after its weight. Rolls are left out until there are at `most` so many."""
    falls = {roll: _falls_of(roll) for roll in dict.fromkeys(rolls)}
    while prod(map(len, falls.values())) > most:
        del falls[max(falls, key=lambda roll: len(falls[roll]))]
    return [
        (prod(weight for _, weight in fall), {roll: result for roll, (result, _) in zip(falls, fall, strict=True)})
        for fall in product(*falls.values())
    ]


def _rolls_read(amount: Amount, chosen: Supposed) -> Iterator[Unknown]:
    """The rolls in the amount, apart from those of the options that the `chosen` chances pass over."""
    if isinstance(amount, int):
        return
    if amount.op == "roll":
        yield amount
    parts = amount.parts
    place = work_out(parts[0], chosen) if amount.op == "one of" else None
    if isinstance(place, int):
        parts = parts[place + 1 : place + 2]
    for part in parts:
        yield from _rolls_read(part, chosen)


def settled(amount: Amount) -> Amount:
    """The amount as a plain number, if it comes to the same however its dice fall."""
    only = bounds_of(hull([each.numbers[0] for each in possibilities((amount,))])).only
    return amount if only is None else only


def _falls_of(roll: Unknown) -> _Falls:
    if roll.op == "chance":
        return [(place, max(1, weight)) for place, weight in enumerate(roll.parts[1:]) if isinstance(weight, int)]
    dice = fixed_dice(parse(roll.name))
    whole_range = [(work_out(roll, {}), 1)]
    if dice is None:
        return whole_range
    if not dice.aces:
        if counting.work_by_total(dice) > limits.WORK_PER_ODDS:
            return whole_range
        return [(each.total, ways) for each, ways in counting.ways_by_total(dice)]
    end = _ACES_COUNTED * dice.highest
    if counting.acing_work(dice, end) > limits.WORK_PER_ODDS:
        return whole_range
    counted, out_of = counting.acing_ways(dice, dice.lowest, end)
    tail = Between(end, inf), out_of - sum(ways for _, ways in counted)
    return [*((each.total, ways) for each, ways in counted), tail]
