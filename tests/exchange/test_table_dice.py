import json

import pytest

from tracker.base.errors import Refused
from tracker.exchange.tables import reading, written_dice
from tracker.exchange.tables.strip_markup import strip_markup
from tracker.exchange.tables.table_dice import fit_dice


def foundry(formula, low, high):
    results = [{"range": [low, low], "text": "Hiss"}, {"range": [low + 1, high], "text": "Pop"}]
    return reading.from_text(json.dumps({"formula": formula, "results": results})).tables[0]


def markdown(header, low, high):
    return reading.from_text(f"| {header} | Effect |\n|-|-|\n| {low} | Hiss |\n| {low + 1}-{high} | Pop |\n").tables[0]


@pytest.mark.parametrize(
    ("make", "written", "low", "high", "dice"),
    [
        (foundry, "2d20kh", 1, 20, "2d20kh"),
        (foundry, "4d6dl1", 3, 18, "4d6dl1"),
        (foundry, "1d100 + @mod", 1, 100, "1d100 + modifier"),
        (foundry, "1d20 + 2*@abilities.int.mod", 1, 20, "1d20 + 2 x modifier"),
        (foundry, "{1d4, 1d8}kh", 1, 8, "max(1d4, 1d8)"),
        (foundry, "/r 1d6[fire]*10 + 1d6", 11, 66, "1d6 x 10 + 1d6"),
        (foundry, "floor(1d6/2)", 0, 3, "(1d6/2)"),
        (markdown, "d20 + spell level", 1, 20, "1d20 + modifier"),
        (markdown, "1d100 + @mod", 1, 100, "1d100 + modifier"),
        (markdown, "Roll (2d20kl1)", 1, 20, "2d20kl1"),
        (markdown, "Roll d20 with advantage", 1, 20, "1d20 advantage"),
        (markdown, "`dice: 2W6`", 2, 12, "2d6"),
        (markdown, "d%", 0, 99, "1d100 % 100"),
        (markdown, "d666", 111, 666, "1d6 x 100 + 1d6 x 10 + 1d6"),
    ],
)
def test_the_whole_formula_is_kept(make, written, low, high, dice):
    fit = fit_dice(make(written, low, high), None, [])
    assert (fit.dice, fit.has_modifier) == (dice, "modifier" in dice)


@pytest.mark.parametrize(
    ("make", "written"),
    [
        *((foundry, formula) for formula in ("1d20min2", "1d20x19", "1d20xo", "1d20 + @a + @b", "1d20rr1", "7", "?")),
        (markdown, "2d20kx"),
        (markdown, "d6/d20"),
    ],
)
def test_a_formula_that_cannot_be_read_is_quoted_and_refused(make, written):
    table = make(written, 1, 20)
    with pytest.raises(Refused) as caught:
        fit_dice(table, None, [])
    assert f'"{written}"' in str(caught.value)
    assert fit_dice(table, "d20", []).dice == "1d20"


def test_rows_past_the_dice_are_for_the_modifier():
    table = reading.from_text("| d4 + level | x |\n|-|-|\n| 1-4 | Hiss |\n| 5+ | Pop |\n").tables[0]
    assert list(map(str, fit_dice(table, None, []).unreachable)) == ["5+"]


@pytest.mark.parametrize(
    ("written", "text", "dice"),
    [
        ("Take [[/r 2d6x6]] damage.", "Take 2d6! damage.", ["2d6!"]),
        ("<p>Take [[2d6x]]</p>", "Take (2d6!)", ["2d6!"]),
        ("Take [[1d8x>=8 + 2]].", "Take 1d8! + 2.", ["1d8! + 2"]),
        ("Take [[1d6!!]], twice.", "Take 1d6!, twice.", ["1d6!"]),
        ("Take [[2d6x5]] damage.", "Take 2d6 (exploding on 5) damage.", ["2d6"]),
        ("Lose [[1d4x10]] coins.", "Lose 1d4x10 coins.", ["1d4 x 10"]),
        ("Lose 2d6x6 coins.", "Lose 2d6x6 coins.", ["2d6 x 6"]),
        ("You take 2d6! Run!", "You take 2d6! Run!", ["2d6"]),
        ("Roll 4d6kh3 or 2d20kl, and 1d4 kobolds come.", None, ["4d6kh3", "2d20kl", "1d4"]),
        (
            "Take {@damage 1d6} ({@dc 12}), {@dice d4|a few} times.",
            "Take 1d6 (DC 12), a few (d4) times.",
            ["1d6", "1d4"],
        ),
        ("Take [[/damage formula=2d6 type=fire]].", "Take 2d6 fire.", ["2d6"]),
    ],
)
def test_dice_in_a_row_come_out_in_our_notation(written, text, dice):
    plain = strip_markup(written, "A row")
    assert plain == (text or written)
    assert [written_dice.notation(match[0]) for match in written_dice.DICE.finditer(plain)] == dice
