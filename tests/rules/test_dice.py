from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracker.base.errors import Refused
from tracker.dice.chances import Explorer, TooIntricate
from tracker.dice.evaluate import DiceOnly, evaluate, truth
from tracker.dice.rolls import Dice
from tracker.dice.syntax import parse
from tracker.dice.uncertain import exact


def chances(source, read=exact):
    explorer = Explorer()
    return explorer.chances(lambda: read(evaluate(parse(source), DiceOnly(lambda dice: explorer.roll(dice).total))))


@pytest.mark.parametrize("notation", ["1d10 x 7", "1d10×7", "1D10*7", "d10x7", "7 X 1d10", "(1d10) * 7"])
def test_spellings_of_times_agree(game, notation):
    assert game(["roll", notation, "--dice", "4"])["total"] == 28


@pytest.mark.parametrize(
    ("notation", "dice", "total"),
    [
        ("2d6+3", "3+4", 10),
        ("1d6-4", "1", -3),
        ("d%", "00", 100),
        ("1d(1d6)", "4,3", 3),
        ("2+3x1d4", "2", 8),
        ("1d6/2", "5", 2),
        ("10-1d4-1d4", "1,2", 7),
        ("1d8!", "8+8+3", 19),
    ],
)
def test_rolling_on_its_own(game, notation, dice, total):
    assert game(["roll", notation, "--dice", dice])["total"] == total


@pytest.mark.parametrize(
    ("notation", "message"),
    [
        ("1d10 ? 7", "column 6"),
        ("2d", "column 2"),
        ("(1d6", "column 5"),
        ("10001d6", "1 to 10,000 dice"),
        ("1d0", "sides"),
        ("1d1!", "sides"),
        ("1d6/0", "zero"),
        ("1d6+fish", "not dice"),
        ("1d6 x 999999999 x 99", "limit"),
        ("(" * 99 + "1d6", "nested"),
        ("1d6" + "+1" * 300, "500 characters"),
    ],
)
def test_bad_notation(game, notation, message):
    assert message in game.refused(["roll", notation])


def test_a_table_can_be_rolled_with_no_caster(game):
    reply = game("roll savage --dice 11")
    assert (reply["rows"], game("log")["entries"]) == (["11"], [])
    assert game("roll dice-pool:major --dice 6")["rows"] == ["6+"]


@pytest.mark.parametrize(
    ("dice", "text", "total"),
    [
        (Dice(1, 100), "00", 100),
        (Dice(1, 100), "07", 7),
        (Dice(1, 10), "0", 10),
        (Dice(2, 10), "0+3", 13),
        (Dice(3, 6), "3 + 3+5", 11),
        (Dice(1, 6, True), "13", 13),
        (Dice(2, 6, True), "12", 12),
        (Dice(2, 6, True), "6+2+3", 11),
        (Dice(2, 6, True), "8+3", 11),
    ],
)
def test_rolls_as_players_call_them(dice, text, total):
    assert dice.typed(text).total == total


@pytest.mark.parametrize(
    ("dice", "text"),
    [
        (Dice(1, 100), "0"),
        (Dice(1, 100), "101"),
        (Dice(1, 6), "0"),
        (Dice(3, 6), "2"),
        (Dice(3, 6), "19"),
        (Dice(3, 6), "3+3"),
        (Dice(2, 6), "7+1"),
        (Dice(1, 6, True), "6"),
        (Dice(1, 6, True), "12"),
        (Dice(2, 6, True), "1"),
        (Dice(2, 6, True), "3+6"),
        (Dice(2, 2, True), "3"),
        (Dice(1, 6), "-1"),
        (Dice(1, 6), "two"),
    ],
)
def test_numbers_that_the_dice_cannot_show(dice, text):
    with pytest.raises(Refused, match="Give "):
        dice.typed(text)


@given(st.integers(1, 4), st.sampled_from([2, 4, 6, 10, 100]), st.booleans(), st.integers())
def test_whatever_the_app_rolls_could_have_been_typed(count, sides, aces, seed):
    dice = Dice(count, sides, aces)
    roll = dice.throw(Random(seed))
    assert (dice.typed(roll.called()), dice.typed(str(roll.total)).total) == (roll, roll.total)


@pytest.mark.parametrize(
    ("source", "formula"),
    [
        ("1d4 + 1d6 - 1d3", lambda a, b, c: a + b - c),
        ("max(1d4, 1d6) x (1d3 - 2)", lambda a, b, c: max(a, b) * (c - 2)),
        ("min(1d4 + 1, 1d6, 3) / 1d3", lambda a, b, c: min(a + 1, b, 3) // c),
        ("(1d4 >= 1d6) + (1d3 != 2)", lambda a, b, c: (a >= b) + (c != 2)),
        ("-1d4 if not 1d6 < 3 or 1d3 == 1 else 9", lambda a, b, c: -a if b >= 3 or c == 1 else 9),
        ("1d4 > 2 and 1d6 + 1d3 <= 5", lambda a, b, c: a > 2 and b + c <= 5),
    ],
)
def test_chances_agree_with_counting(source, formula):
    counts = Counter(formula(*throw) for throw in product(range(1, 5), range(1, 7), range(1, 4)))
    assert chances(source) == {value: Fraction(count, 72) for value, count in counts.items()}


def test_the_tail_of_acing_dice_is_summed():
    one_die = {total: Fraction(1, 6 ** (total // 6 + 1)) for total in range(1, 30) if total % 6}
    below = sum(p * q for a, p in one_die.items() for b, q in one_die.items() if a + b < 23)
    assert chances("2d6! >= 23", truth)[True] == 1 - below


def test_a_question_that_no_finite_case_decides_is_given_up():
    with pytest.raises(TooIntricate):
        chances("1d6! > 1d6!", truth)
