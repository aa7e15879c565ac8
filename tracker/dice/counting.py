"""In how many ways dice can show each result, and how much work it is to count them."""

from collections import Counter, defaultdict
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement
from math import comb, factorial, inf, prod

from tracker.dice.rolls import Dice, Faces, Roll

Ways = tuple[tuple[Roll, int], ...]  # results in order of total, each with its number of ways
_Tally = dict[int, int]  # the number of ways to each face, or to each total


@lru_cache(maxsize=64)
def ways_by_total(dice: Dice) -> Ways:
    totals = _even_totals(dice) if _is_plain_sum(dice) else _totals(dice, _one_die(dice))
    return tuple((Roll(total), totals[total]) for total in sorted(totals))


def work_by_total(dice: Dice) -> int:
    if _is_plain_sum(dice):
        return dice.count**2 * dice.sides // 10
    return _work_of_totals(dice)


@lru_cache(maxsize=16)
def ways_by_faces(dice: Dice) -> Ways:
    """The ways to each hand of kept dice. The dropped dice are counted, and never listed."""
    die = _one_die(dice)
    worse = _ways_to_be_worse(dice, die)

    def ways_to(hand: Faces) -> int:
        better = Counter(hand)
        edge = hand[0] if dice.keeps_highest else hand[-1]
        above = dice.kept - better.pop(edge)
        orders = factorial(above) // prod(map(factorial, better.values()))
        ways_above = orders * prod(die[face] ** times for face, times in better.items())
        return ways_above * _ways_at_the_edge(dice, above, die[edge], worse[edge])

    ways = [(dice.showing(hand), ways_to(hand)) for hand in combinations_with_replacement(dice.faces, dice.kept)]
    return tuple(sorted(ways, key=lambda way: way[0].total))


def work_by_faces(dice: Dice) -> int:
    hands = comb(min(dice.kept, 100) + dice.sides - 1, min(dice.kept, 100))
    if dice.kept == dice.count:
        return dice.count * hands // 10
    return dice.kept * hands * _size_of_numbers(dice, dice.sides) ** 2 // 2


@lru_cache(maxsize=64)
def acing_ways(dice: Dice, start: int, end: int) -> tuple[Ways, int]:
    """The ways to each total from `start` to before `end`, and the number of ways that they are out of."""
    if _is_plain_sum(dice):
        totals, out_of = _even_acing_totals(dice, end)
    else:
        die = _one_acing_die(dice, end)
        totals, out_of = _totals(dice, die, end), sum(die.values()) ** dice.count
    return tuple((Roll(total), totals[total]) for total in range(start, end) if totals.get(total)), out_of


def acing_work(dice: Dice, end: int) -> int:
    if _is_plain_sum(dice):
        return dice.count * end * (end // dice.sides + dice.sides) // 10
    if dice.kept == dice.count:
        additions = end**2 * (dice.count - 1)
    else:
        edges = end // dice.kept if dice.keeps_highest else end
        additions = edges * end**2 * (dice.kept - 1) // 2
    size = _size_of_numbers(dice, end)
    return (additions * size + 5 * end * dice.kept**2 * size**2) // 5


# Dice that are only added up, which have short cuts


def _is_plain_sum(dice: Dice) -> bool:
    return dice.kept == dice.count and not dice.reroll and not dice.successes


def _even_totals(dice: Dice) -> _Tally:
    counts = [1]
    for _ in range(dice.count):
        sums = [0] * dice.sides + list(accumulate(counts + [0] * (dice.sides - 1)))
        counts = [high - low for low, high in zip(sums, sums[dice.sides :], strict=False)]
    return dict(enumerate(counts, dice.lowest))


def _even_acing_totals(dice: Dice, end: int) -> tuple[_Tally, int]:
    """A total is the sum of the last faces plus `sides` for each ace, and the aces are a negative binomial."""
    most_aces = end // dice.sides
    totals: _Tally = defaultdict(int)
    for aces in range(most_aces + 1):
        orders = comb(aces + dice.count - 1, aces) * dice.sides ** (most_aces - aces)
        for last_faces, count in ways_by_total(Dice(dice.count, dice.sides - 1)):
            totals[last_faces.total + aces * dice.sides] += orders * count
    return totals, dice.sides ** (most_aces + dice.count)


# Any dice


def _one_die(dice: Dice) -> _Tally:
    """The ways to each face, after any reroll and before any ace."""
    if dice.reroll is None:
        return dict.fromkeys(dice.faces, 1)
    rerolled = set(filter(dice.reroll.passes, dice.faces))
    die = dict.fromkeys(dice.faces, len(rerolled) + dice.sides)
    return die | dict.fromkeys(rerolled, len(rerolled))


def _one_acing_die(dice: Dice, end: int) -> _Tally:
    """The ways to each result before `end`. The face `end` stands for all the others."""
    first, most_aces = _one_die(dice), end // dice.sides
    die = {}
    for result in range(1, end):
        aces, last_face = divmod(result, dice.sides)
        if last_face:
            die[result] = first[dice.sides if aces else last_face] * dice.sides ** (most_aces - aces)
    die[end] = sum(first.values()) * dice.sides**most_aces - sum(die.values())
    return die


def _totals(dice: Dice, die: _Tally, end: float = inf) -> _Tally:
    """The ways to each total. Only those before `end` are right."""
    if dice.kept < dice.count:
        return _kept_totals(dice, die, end)
    scores: _Tally = defaultdict(int)
    for face, ways in die.items():
        scores[dice.score(face)] += ways
    totals = {0: 1}
    for _ in range(dice.count):
        totals = _added(totals, scores, end)
    return totals


def _kept_totals(dice: Dice, die: _Tally, end: float) -> _Tally:
    """Sorts the throws by their edge, which is the worst face that is kept, and by how many dice are better."""
    worse = _ways_to_be_worse(dice, die)
    totals: _Tally = defaultdict(int)
    better_scores: _Tally = defaultdict(int)
    for edge in sorted(die, reverse=dice.keeps_highest):
        totals_above = {0: 1}
        for above in range(dice.kept):
            total_of_the_rest = (dice.kept - above) * dice.score(edge)
            if above:
                # Where the highest are kept, no later die adds less than the edge does.
                room = end - total_of_the_rest if dice.keeps_highest else end
                totals_above = _added(totals_above, better_scores, room)
            ways_of_the_rest = _ways_at_the_edge(dice, above, die[edge], worse[edge])
            for total, ways in totals_above.items():
                totals[total + total_of_the_rest] += ways * ways_of_the_rest
        better_scores[dice.score(edge)] += die[edge]
    return totals


def _ways_to_be_worse(dice: Dice, die: _Tally) -> _Tally:
    """For each face, the ways for one die to show a face that is dropped sooner."""
    worst_first = sorted(die, reverse=not dice.keeps_highest)
    return dict(zip(worst_first, accumulate((die[face] for face in worst_first), initial=0), strict=False))


def _ways_at_the_edge(dice: Dice, above: int, equal: int, worse: int) -> int:
    """The ways to choose `above` better dice, and for enough of the rest to show the edge, and none to beat it."""
    rest, needed = dice.count - above, dice.kept - above
    if rest == needed:
        return int(comb(dice.count, above) * equal**rest)
    too_few = sum(comb(rest, times) * equal**times * worse ** (rest - times) for times in range(needed))
    enough = (equal + worse) ** rest - too_few
    return int(comb(dice.count, above) * enough)


def _added(left: _Tally, right: _Tally, end: float) -> _Tally:
    """The ways to each sum before `end`."""
    sums: _Tally = defaultdict(int)
    for left_total, left_ways in left.items():
        for right_total, right_ways in right.items():
            sums[left_total + right_total] += left_ways * right_ways
    return {total: ways for total, ways in sums.items() if total < end}


def _work_of_totals(dice: Dice) -> int:
    """An estimate of the work of `_totals`, for dice that do not ace."""
    faces = dice.sides
    scores = 2 if dice.successes else faces
    size = _size_of_numbers(dice, faces)
    if dice.kept == dice.count:
        return (faces + dice.count * (dice.count - 1) * scores**2 * size // 2) // 5
    adding = faces * (dice.kept - 1) * scores * (3 + (dice.kept - 2) * scores) // 6
    return (adding * size + 5 * faces * dice.kept**2 * size**2) // 5


def _size_of_numbers(dice: Dice, faces: int) -> int:
    """Roughly how much slower than small numbers the numbers of ways are to work with."""
    throws_of_a_die = faces // dice.sides + bool(dice.reroll)
    return 1 + dice.count * throws_of_a_die * dice.sides.bit_length() // 1000
