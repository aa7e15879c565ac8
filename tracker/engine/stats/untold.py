"""What can be said of an effect whose size or length the player was not told, given that it still lasts."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import accumulate
from math import inf
from typing import NamedTuple, TypeVar

from tracker.base import limits
from tracker.base.bounds import Bounds, Ending
from tracker.base.spans import DAY, LONGEST
from tracker.dice import uncertain
from tracker.dice.possibilities import possibilities
from tracker.dice.uncertain import Between, Number
from tracker.dice.unknown import TICKS, Amount, Unknown, bounds_of, ends_of, hull, within, work_out
from tracker.engine.state import Effect
from tracker.rules.schema import EffectRule, Ruleset

# The parts of `Effect.untold` that are times. Each is in seconds, and the first two count from the effect's start.
LENGTH, FIRST_TICK, PERIOD = "length", "first_tick", "period"
VALUE, FIELD, STAT, CASTING = "values.", "cast.", "stats.", "casting"
WHICH = "which"  # the chance that picks among the effects which this one may be
OR = "/"  # between their ids, in its own

Known = TypeVar("Known", bound=int | str)
_Sizes = tuple[tuple[str, Amount], ...]  # an effect's unknown values and times, from which its amounts follow


class _Case(NamedTuple):
    """One way in which an effect's values and times can have fallen."""

    weight: int
    parts: dict[str, Number]
    length: tuple[float, float]  # its shortest and its longest

    def ticks_at(self, age: int) -> Number:
        if FIRST_TICK not in self.parts:
            return 0
        first, period = self.parts[FIRST_TICK], self.parts[PERIOD]
        if isinstance(first, int) and isinstance(period, int):
            return _ticks(age, first, period)
        (soonest, latest), (shortest, longest) = ends_of(first), ends_of(period)
        return hull([_ticks(age, latest, longest), _ticks(age, soonest, shortest)])


def _ticks(age: int, first: float, period: float) -> int:
    if age < first:
        return 0
    return int((age - max(first, -LONGEST)) // max(period, 1)) + 1


def parts_under(prefix: str, effect: Effect) -> dict[str, Amount]:
    """One group of the effect's unknown parts, such as its values, by their own names."""
    return {part.removeprefix(prefix): amount for part, amount in effect.untold.items() if part.startswith(prefix)}


def sort_out(effect: Effect, parts: Mapping[str, Known | Unknown]) -> dict[str, Known]:
    """Keeps in the effect those of the parts that are unknown, and returns the others."""
    known = {}
    unknown = {part: amount for part, amount in effect.untold.items() if part not in parts}
    for part, amount in parts.items():
        if isinstance(amount, Unknown):
            unknown[part] = amount
        else:
            known[part] = amount
    effect.untold = unknown
    return known


def candidates(rules: Ruleset, effect: Effect) -> list[str]:
    """The id of each effect that this one may be. One that is known has none."""
    if WHICH not in effect.untold:
        return []
    return [key for key in effect.id.split(OR) if key in rules.effects]


def unknown_in_words(effect: Effect) -> list[str]:
    """What the player could still be told: the names of its unknown values and fields, and its time left."""
    names = [*parts_under(VALUE, effect), *parts_under(FIELD, effect)]
    if WHICH in effect.untold:
        names.insert(0, "kind")
    if LENGTH in effect.untold:
        names.append("time left")
    return names or ["timing"]


def fit(parts: Mapping[str, Amount], rule: EffectRule) -> bool:
    """Whether an effect with this rule can have these unknown parts."""
    names = {LENGTH, CASTING, WHICH, *(VALUE + key for key in rule.values), *(STAT + key for key in rule.stats)}
    if (rule.periodic or WHICH in parts) and {FIRST_TICK, PERIOD} <= parts.keys():
        names |= {FIRST_TICK, PERIOD}
    is_named = all(part in names or part.startswith(FIELD) for part in parts)
    sizes = [len(list(amount.walk())) for amount in parts.values() if isinstance(amount, Unknown)]
    return is_named and max(sizes, default=0) <= limits.PARTS_OF_AN_UNKNOWN


def last_moment(effect: Effect) -> int | None:
    """When the effect ends by itself: at its known end, or else at the last one that is possible."""
    if LENGTH not in effect.untold:
        return effect.ends
    longest = max(case.length[1] for case in _cases_of(effect))
    if longest > LONGEST:
        return None
    return effect.started + int(longest)


def may_have_run_out(effect: Effect, now: int) -> bool:
    return LENGTH in effect.untold and any(effect.started + case.length[0] <= now for case in _cases_of(effect))


def ending(effect: Effect, now: int) -> Ending | None:
    """When the effect ends, if the player was not told its length."""
    if LENGTH not in effect.untold:
        return None
    return _ending(_sizes(effect), now - effect.started)


@lru_cache(maxsize=256)
def _ending(sizes: _Sizes, age: int) -> Ending:
    cases = sorted(_still(_cases(sizes), age), key=lambda case: case.length[1])
    whole = sum(case.weight for case in cases)
    running_weights = accumulate(case.weight for case in cases)
    middle = next(case for case, weight in zip(cases, running_weights, strict=True) if 2 * weight >= whole)

    def left(length: float) -> int | None:
        return None if length > LONGEST else int(max(0, length - age))

    earliest = left(min(case.length[0] for case in cases)) or 0
    is_by_dice_alone = all(shortest == longest for shortest, longest in (case.length for case in cases[:-1]))
    even = left(middle.length[1]) if is_by_dice_alone and len(cases) > 1 else None
    return Ending(earliest, left(cases[-1].length[1]), even)


def value_ranges(effect: Effect, now: int) -> dict[str, Bounds]:
    """Each value of the effect that the player was not told, and each field of the cast that began it."""
    if not effect.untold:
        return {}
    cases = _lasting(effect, now - effect.started)
    ranges = {key: bounds_of(work_out(amount, {})) for key, amount in parts_under(FIELD, effect).items()}
    for key in parts_under(VALUE, effect):
        ranges[key] = bounds_of(hull([case.parts[VALUE + key] for case in cases]))
    return ranges


def values_for_length(effect: Effect, length: int) -> dict[str, int]:
    """The unknown values that follow from the effect's whole length, which was given to within a day."""
    if LENGTH not in effect.untold:
        return {}
    cases = [case for case in _cases_of(effect) if case.length[0] <= length <= case.length[1]]
    if not cases:
        return _solved_for_length(effect, length)
    found = {}
    for key in parts_under(VALUE, effect):
        number = hull([case.parts[VALUE + key] for case in cases])
        if isinstance(number, int):
            found[key] = number
    return found


def _solved_for_length(effect: Effect, length: int) -> dict[str, int]:
    """For a length that the dice cannot give. If it grows evenly with one value, that follows all the same."""
    formula = effect.untold[LENGTH]
    inner = [] if isinstance(formula, int) else list(formula.walk())
    read = [(key, value) for key, value in parts_under(VALUE, effect).items() if value in inner]
    if len(read) != 1:
        return {}
    [(key, value)] = read
    assert isinstance(value, Unknown)
    at_one, at_two = work_out(formula, {value: 1}), work_out(formula, {value: 2})
    if not (isinstance(at_one, int) and isinstance(at_two, int)) or at_one == at_two:
        return {}
    number = 1 + round((length - at_one) / (at_two - at_one))
    gives = work_out(formula, {value: number})
    return {key: number} if isinstance(gives, int) and abs(gives - length) < DAY else {}


def added_by(effects: Iterable[Effect], part: str, now: int) -> Amount:
    """What these effects together add to a stat or to casting, by the name of that unknown part."""
    total: Number = 0
    for effect in effects:
        total = uncertain.add(total, _amount(_sizes(effect), effect.untold[part], now - effect.started))
    return within(bounds_of(total))


def change_in_words(effect: Effect, part: str, now: int) -> str:
    """What the effect adds to a stat or to casting, such as "-4 to -14", "down by 1 or more" or "?"."""
    bounds = bounds_of(_amount(_sizes(effect), effect.untold[part], now - effect.started))
    least, greatest = bounds.least, bounds.greatest
    if least is None and greatest is not None and greatest < 0:
        return f"down by {-greatest} or more"
    if greatest is None and least is not None and least > 0:
        return f"up by {least} or more"
    if least is None or greatest is None:
        return str(bounds)
    nearest, furthest = sorted((least, greatest), key=abs)
    if least == greatest:
        return f"{least:+}"
    return f"{nearest:+} to {furthest:+}" if nearest else f"0 to {furthest:+}"


def _sizes(effect: Effect) -> _Sizes:
    times = (LENGTH, FIRST_TICK, PERIOD, WHICH)
    return tuple((part, amount) for part, amount in effect.untold.items() if part in times or part.startswith(VALUE))


@lru_cache(maxsize=1024)
def _amount(sizes: _Sizes, amount: Amount, age: int) -> Number:
    if isinstance(amount, int):
        return amount
    rhythms = _rhythms(sizes, amount)
    longest = max(rhythm.lengths[-1] for rhythm in rhythms)
    return hull([rhythm.amount_at(age, longest) for rhythm in rhythms if rhythm.lasts_beyond(age, longest)])


class _Rhythm:
    """The cases whose ticks fall together. It remembers its amounts, since a graph meets them day after day."""

    def __init__(self, cases: list[_Case], read: Iterable[str], worked_out: Callable[..., Number]) -> None:
        self._cases = sorted(cases, key=lambda case: case.length[1])
        self.lengths = [case.length[1] for case in self._cases]
        self._numbers = [tuple(case.parts[part] for part in read) for case in self._cases]
        self._worked_out = worked_out
        self._amounts: dict[tuple[Number, int], Number] = {}

    def lasts_beyond(self, age: int, longest: float) -> bool:
        return self.lengths[-1] > age or self.lengths[-1] == longest

    def amount_at(self, age: int, longest: float) -> Number:
        """Over the cases that still last, as `_still` has them."""
        ticks = self._cases[0].ticks_at(age)
        over = min(bisect_right(self.lengths, age), bisect_left(self.lengths, longest))
        if (ticks, over) not in self._amounts:
            self._amounts[ticks, over] = hull([self._worked_out(ticks, *each) for each in self._numbers[over:]])
        return self._amounts[ticks, over]


@lru_cache(maxsize=32)
def _rhythms(sizes: _Sizes, amount: Unknown) -> list[_Rhythm]:
    parts = dict(sizes)
    read = {inner: VALUE + inner.name for inner in amount.walk() if inner.op == "value" and VALUE + inner.name in parts}
    read |= {value: part for part, value in sizes if isinstance(value, Unknown) and value in amount.walk()}

    @lru_cache(maxsize=8192)
    def worked_out(*numbers: Number) -> Number:
        return work_out(amount, dict(zip((TICKS, *read), numbers, strict=True)))

    by_timing = defaultdict(list)
    for case in _cases(sizes):
        by_timing[case.parts.get(FIRST_TICK), case.parts.get(PERIOD)].append(case)
    return [_Rhythm(cases, read.values(), worked_out) for cases in by_timing.values()]


@lru_cache(maxsize=256)
def _cases(sizes: _Sizes) -> list[_Case]:
    parts = dict(sizes)
    found = possibilities(tuple(parts.values()))
    cases = []
    for weight, numbers in found:
        fallen = dict(zip(parts, numbers, strict=True))
        cases.append(_Case(weight, fallen, ends_of(fallen.get(LENGTH, Between(inf, inf)))))
    return cases


def _cases_of(effect: Effect) -> list[_Case]:
    return _cases(_sizes(effect))


def _lasting(effect: Effect, age: int) -> list[_Case]:
    return _still(_cases_of(effect), age)


def _still(cases: list[_Case], age: int) -> list[_Case]:
    """The cases in which the effect lasts beyond this age. At its last moment, they are those that end then."""
    longest = max(case.length[1] for case in cases)
    return [case for case in cases if case.length[1] > age or case.length[1] == longest]
