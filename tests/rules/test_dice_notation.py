"""Modifiers, advantage, Fate dice and d66: how they are read, rolled and typed, and their exact chances."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.rules.test_dice import chances
from tests.support.game import install
from tracker.actions.prompts import NeedsRoll
from tracker.base.errors import Refused
from tracker.dice.chances import Explorer, TooIntricate
from tracker.dice.evaluate import DiceOnly, evaluate, fixed_dice, truth
from tracker.dice.syntax import Node, parse
from tracker.engine.play.inputs import Given, InputNeeded, RecordedInput, RollRequest, ScriptedInput

D3, D4, D6, FATE = range(1, 4), range(1, 5), range(1, 7), (-1, 0, 1)


def dice_of(source):
    return fixed_dice(parse(source))


def shares(results):
    counts = Counter(results)
    return {result: Fraction(count, counts.total()) for result, count in counts.items()}


def rerolled(die, is_rerolled):
    """Equally likely results of a die that may be thrown a second time."""
    return [second if is_rerolled(first) else first for first, second in product(die, die)]


def ruleset(steps, more="", version=2):
    return f'format = {version}\nname = "Mine"\ncasting.steps = [{steps}]\n{more}'


def caster(game, text):
    install(game, text)
    game("add Ila --ruleset mine", "learn Ila Bolt")


# Rolling


@pytest.mark.parametrize(
    ("notation", "typed", "total", "thrown"),
    [
        ("4d6kh3", "1+6+5+4", 15, ["4d6kh3"]),
        ("4d6kh3", "6+5+4", 15, ["4d6kh3"]),
        ("4D6K3", "15", 15, ["4d6kh3"]),
        ("4d6 dl1", "1+6+5+4", 15, ["4d6dl1"]),
        ("4d6d1", "1+6+5+4", 15, ["4d6dl1"]),
        ("4d6dh", "1+6+5+4", 10, ["4d6dh1"]),
        ("2d20kl", "17+4", 4, ["2d20kl1"]),
        ("2d20khx2", "17", 34, ["2d20kh1"]),
        ("2d6kh3", "3+4", 7, ["2d6kh3"]),
        ("d20 adv", "4+17", 17, ["2d20kh1"]),
        ("d20adv + 2", "4+17", 19, ["2d20kh1"]),
        ("1d20+5 disadvantage", "4+17", 9, ["2d20kl1"]),
        ("d20 + 1d4 with advantage", "4+17,2", 19, ["2d20kh1", "1d4"]),
        ("d20 adv - d20 dis", "4+17,4+17", 13, ["2d20kh1", "2d20kl1"]),
        ("4dF", "-3", -3, ["4dF"]),
        ("4df+2", "1-1+0+1", 3, ["4dF"]),
        ("4dF", "-1+-1+0+1", -1, ["4dF"]),
        ("4dF", "--0+", -1, ["4dF"]),
        ("dF", "-1", -1, ["1dF"]),
        ("2d6r1", "1+4", 5, ["2d6r1"]),
        ("2d6r<3", "7", 7, ["2d6r<3"]),
        ("1d8x", "11", 11, ["1d8!"]),
        ("(1d8x)+2", "11", 13, ["1d8!"]),
        ("1d8x2", "4", 8, ["1d8"]),
        ("1d8 x 2", "4", 8, ["1d8"]),
        ("1d8 x -1", "4", -4, ["1d8"]),
        ("3d6xkh2", "6+2+3+1", 11, ["3d6!kh2"]),
        ("1W6", "4", 4, ["1d6"]),
        ("W20+1", "4", 5, ["1d20"]),
        ("d00", "00", 100, ["1d100"]),
        ("max(1d8!,1d6!)", "3,8", 8, ["1d8!", "1d6!"]),
        ("6d10cs>=8", "8+9+0+7+1+2", 3, ["6d10cs>=8"]),
        ("6d10cs >= 8", "0", 0, ["6d10cs>=8"]),
        ("3d6cs6", "6+6+5", 2, ["3d6cs=6"]),
        ("1d10cs>=8", "9", 1, ["1d10cs>=8"]),
        ("1d10cs>=8", "0", 0, ["1d10cs>=8"]),
        ("(1+2)d(5x2)cs>(3+4)", "7+8+9", 2, ["3d10cs>7"]),
        ("d66", "3,5", 35, ["1d6", "1d6"]),
        ("d66", "35", 35, ["1d6", "1d6"]),
        ("d66 + 1d4", "35,2", 37, ["1d6", "1d6", "1d4"]),
        ("1d6 x 10 + 1d6", "61", 61, ["1d6", "1d6"]),
        ("1d66", "7", 7, ["1d66"]),
        ("d% % 10", "47", 7, ["1d100"]),
        ("abs(1d4 - 3)", "1", 2, ["1d4"]),
        ("roll('2d6+1') + roll(3)", "7", 11, ["2d6"]),
    ],
)
def test_dice_as_people_write_them(game, notation, typed, total, thrown):
    reply = game(["roll", notation, "--dice", typed])
    assert (reply["total"], [roll["dice"] for roll in reply["rolls"]]) == (total, thrown)
    assert len(game(["roll", notation])["rolls"]) == len(thrown)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("/r 1d20+5 fire", "1d20+5 (fire) = 12"),
        ("!roll 1d20 to hit the goblin's wolf", "1d20 (to hit the goblin's wolf) = 7"),
        ("/gmroll 1d20[fire] + 1", "1d20 + 1 (fire) = 8"),
        ("[[1d20]]", "1d20 = 7"),
        ("1d20 # +2 if blessed", "1d20 (+2 if blessed) = 7"),
        ("d20 adv stealth", "d20 adv (stealth) = 7"),
        ("1d20x kobolds", "1d20x (kobolds) = 7"),
    ],
)
def test_a_line_of_chat_keeps_its_flavour_in_sight(game, line, told):
    assert game(["roll", line, "--dice", "7"])["text"][0] == told


@pytest.mark.parametrize(
    "line",
    [
        "2d6 fire + 1d4 cold",
        "1d20 5",
        "1d20 fire 1d6",
        "1d20 plus five",
        "8d6 half damage",
        "4d6 drop lowest",
        "1d20 attack adv",
        "d20 advantge",
        "1d20 + strength",
        "1d6[+2]",
        "3 # 1d20",
    ],
)
def test_what_may_be_dice_or_maths_is_never_taken_for_flavour(game, line):
    assert "ruleset" not in game.refused(["roll", line])


@pytest.mark.parametrize("source", ["/r 1d20", "1d20 fire", "1d20 # fire", "1d6[fire]"])
def test_an_expression_takes_no_chat(source):
    with pytest.raises(Refused):
        parse(source)


def test_a_comparison_says_what_it_compared(game):
    reply = game(["roll", "(6d10)>=8", "--dice", "33"])
    assert (reply["total"], type(reply["total"])) == (1, int)
    assert reply["text"][2:] == ["This compares the total: 33 is 8 or more."]
    assert game(["roll", "2d20kh1>=15", "--dice", "14"])["total"] == 0
    assert game(["roll", "1d20+5 > 15", "--dice", "3"])["text"][2:] == [
        "This compares the total: 8 is not more than 15."
    ]


def test_the_reply_shows_dropped_dice(game):
    assert "4d6kh3: 6+5+4 (dropped 1)" in game.text("roll 4d6kh3 --dice 6+1+5+4")


@pytest.mark.parametrize(
    ("source", "one_way", "the_other"),
    [
        ("6d10>=8", "6d10cs>=8", "(6d10)>=8"),
        ("1 + (4d6 < 3)", "4d6cs<3", "(4d6)<3"),
        ("5d6kh3==6", "5d6kh3cs==6", "(5d6kh3)==6"),
        ("1d8x+2", "1d8!+2", "1d8 x 2"),
        ("2d6x-1", "2d6!-1", "2d6 x -1"),
    ],
)
def test_typed_dice_with_two_readings_are_refused_with_a_way_to_write_each(game, source, one_way, the_other):
    game("add Ila --ruleset spelljammer")
    for command in (["roll"], ["learn", "Ila", "Bolt", "--harms"]):
        message = game.refused([*command, source])
        assert f"Write {one_way} " in message
        assert f" or {the_other} " in message
        game([*command, one_way], [*command, the_other])


@pytest.mark.parametrize(
    ("notation", "message"),
    [
        ("savge", 'neither dice, such as 2d6+3, nor a ruleset. Did you mean "savage"?'),
        ("5e", "neither dice"),
        ("4d6kh0", "at least one die"),
        ("4d6dl4", "at least one die"),
        ("4d6dl(-1)", "fewer than no dice"),
        ("4d6kq3", "a modifier such as"),
        ("4d6kh3r1", "in the order"),
        ("2d6r", "r1 or r<3"),
        ("6d10cs", "cs>=8"),
        ("6d10!cs>=8", "both ace and count"),
        ("4dF!", "cannot ace"),
        ("d66r1", "1d66"),
        ("2d6 adv", "one die"),
        ("d8 + d6 adv", "one die"),
        ("3 + d20 adv x 2", "brackets"),
        ("max(1d6, 1d0)", "sides"),
        ("1d6 % 0", "zero"),
        ("abs(1d6, 2)", "takes 1"),
        ("roll('1d6 + level')", '"level" is not dice'),
        ("99999999d6kh3", "1 to 10,000 dice"),
        ("1d6 " + "fire " * 200, "500 characters"),
    ],
)
def test_bad_dice_are_refused_with_the_cause(game, notation, message):
    assert message in game.refused(["roll", notation])


@pytest.mark.parametrize(
    ("notation", "typed"),
    [
        ("4d6kh3", "19"),
        ("4d6kh3", "6+6"),
        ("2d20kl1", "21"),
        ("4dF", "-5"),
        ("4dF", "2+0+0+0"),
        ("6d10cs>=8", "7"),
        ("2d6!kh1", "6"),
        ("d66", "37"),
        ("d66", "3,35"),
        ("1d6 + 1d6", "35"),
    ],
)
def test_what_the_dice_cannot_show(game, notation, typed):
    assert "Give " in game.refused(["roll", notation, "--dice", typed])


@given(
    st.integers(2, 5),
    st.sampled_from(["d4", "d10", "d100", "dF"]),
    st.sampled_from(["", "r1", "r<3"]),
    st.sampled_from(["", "kh1", "kl2", "dl1", "dh1"]),
    st.integers(),
)
def test_whatever_the_app_rolls_can_be_played_again(count, die, reroll, keep, seed):
    for modifiers in (keep, f"{keep}cs>=1", f"{keep}cs<3", keep if die == "dF" else f"!{keep}"):
        dice = dice_of(f"{count}{die}{reroll}{modifiers}")
        roll = dice.throw(Random(seed))
        assert dice.typed(roll.called(), needs_faces=True).faces == roll.faces
        assert dice.typed(str(roll.total)).total == roll.total
        assert dice_of(str(dice)) == dice


def test_the_app_rerolls_once():
    rng, dice = Random(1), dice_of("1d4r1")
    ones = sum(dice.throw(rng).total == 1 for _ in range(3200))
    assert 140 < ones < 260  # 1 in 16 is 200, give or take 14


# Parsing


@pytest.mark.parametrize("name", ["df", "w6", "adv", "dis", "kh", "xp", "r1", "cs", "k", "d"])
def test_a_name_is_still_a_name(name):
    assert parse(name) == Node("name", value=name)
    assert parse(f"1d8x {name}") == parse(f"1d8 * ({name})")
    assert parse(f"1d20 + {name}").parts[1] == Node("name", value=name)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("level = 3", 'write "=="'),
        ("(level = 3)", 'write "=="'),
        ("level => 3", 'Write ">="'),
        ("a && b", 'Write "and"'),
        ("a || b", 'Write "or"'),
        ("!asleep", 'write "not"'),
        ("1 + d20_mod", '"d20_mod" reads as dice.*rename it.*mod_d20'),
        ("d6roll", "roll_d6"),
        ("x + 1", "rename it"),
        ("1d100 < 50%", "remainder"),
    ],
)
def test_a_slip_is_told_with_its_fix(source, message):
    with pytest.raises(Refused, match=message):
        parse(source)


@pytest.mark.parametrize(
    ("source", "lowest", "highest"),
    [("3d6", 3, 18), ("4d6dl1", 3, 18), ("4dF", -4, 4), ("2d6r1", 2, 12), ("6d10cs>=8", 0, 6), ("2d8!", 2, 16)],
)
def test_the_ends_of_fixed_dice(source, lowest, highest):
    assert (dice_of(source).lowest, dice_of(source).highest) == (lowest, highest)


@pytest.mark.parametrize("source", ["(n)d6", "4d6kh(n)", "d66", "1d6 + 1", "3"])
def test_what_is_not_fixed_dice(source):
    assert dice_of(source) is None


def test_what_rolls_dice():
    assert [parse(source).rolls_dice() for source in ("d66", "roll(damage)", "abs(df)")] == [True, True, False]


# Chances

HANDS = [
    ("4d6kh3", [D6] * 4, lambda hand: hand[1:]),
    ("5d4kl2", [D4] * 5, lambda hand: hand[:2]),
    ("4d4dh1", [D4] * 4, lambda hand: hand[:3]),
    ("d20 dis", [range(1, 21)] * 2, lambda hand: hand[:1]),
    ("4dF", [FATE] * 4, lambda hand: hand),
    ("4dFdl", [FATE] * 4, lambda hand: hand[1:]),
    ("2d6r1", [rerolled(D6, lambda face: face == 1)] * 2, lambda hand: hand),
    ("3d4r<3kh2", [rerolled(D4, lambda face: face < 3)] * 3, lambda hand: hand[1:]),
]


@pytest.mark.parametrize(("source", "dice", "kept"), HANDS, ids=[source for source, _, _ in HANDS])
def test_totals_successes_and_faces_agree_with_counting(source, dice, kept):
    hands = [tuple(kept(sorted(throw))) for throw in product(*dice)]
    assert chances(source) == shares(map(sum, hands))
    thrown = dice_of(source)
    assert chances(f"{thrown}cs<=1") == shares(sum(face <= 1 for face in hand) for hand in hands)
    explorer = Explorer()
    found = explorer.chances(
        lambda: explorer.roll(thrown, needs_faces=True).read(lambda faces: 10 * min(faces) + max(faces))
    )
    assert found == shares(10 * hand[0] + hand[-1] for hand in hands)


@pytest.mark.parametrize(
    ("source", "formula"),
    [
        ("(1d4 x 1d6 - 9) % 1d3", lambda a, b, c: (a * b - 9) % c),
        ("(1d4 + 1d6 + 1d3) % -4", lambda a, b, c: (a + b + c) % -4),
        ("1d4 + 1d6 % 4 x 1d3 > 5", lambda a, b, c: a + b % 4 * c > 5),
        ("abs(1d4 - 1d6) - abs(-1d3)", lambda a, b, c: abs(a - b) - c),
        ("abs(1d4 - 1d6 - 1d3) >= 3", lambda a, b, c: abs(a - b - c) >= 3),
        ("roll('1d4 x 1d6') + roll(1d3)", lambda a, b, c: a * b + c),
    ],
)
def test_remainders_and_functions_agree_with_counting(source, formula):
    assert chances(source) == shares(formula(*throw) for throw in product(D4, D6, D3))


@pytest.mark.parametrize(
    ("source", "first_throws", "total"),
    [
        ("3d4!kh2", D4, lambda hand: hand[1] + hand[2]),
        ("3d4!kl1", D4, lambda hand: hand[0]),
        ("3d4r1!", rerolled(D4, lambda face: face == 1), sum),
    ],
)
def test_acing_dice_with_modifiers(source, first_throws, total):
    first = shares(first_throws)
    die = {face: first[face] for face in (1, 2, 3)}
    die |= {result: first[4] / 4 ** (result // 4) for result in range(5, 14) if result % 4}
    die[14] = 1 - sum(die.values())  # a kept die of 14 or more reaches the target by itself
    expected = sum(die[a] * die[b] * die[c] for a, b, c in product(die, repeat=3) if total(sorted((a, b, c))) >= 14)
    assert chances(f"{source} >= 14", truth)[True] == expected


def test_big_pools_are_counted_and_not_listed():
    hit = Fraction(3, 10)
    assert chances("40d10cs>=8") == {n: comb(40, n) * hit**n * (1 - hit) ** (40 - n) for n in range(41)}
    fewer_than_three_sixes = sum(comb(50, n) * Fraction(5 ** (50 - n), 6**50) for n in range(3))
    assert chances("50d6kh3")[18] == 1 - fewer_than_three_sixes


@pytest.mark.parametrize("source", ["10000d10000kh1", "500d100kh250", "10000d10cs>5", "2d10000r1", "200d100!kh99"])
def test_chances_past_the_limit_are_refused(source):
    with pytest.raises(TooIntricate):
        chances(f"{source} > 400", truth)


def test_a_ruleset_counts_successes_and_reads_the_kept_faces(game):
    steps = """
        { roll = "(pool)d10cs>=(needed)", as = "hits" },
        { if = "hits == 0", end = "failure" },
        { roll = "3d6kh2", as = "pair", faces = true },
        { if = "lowest('pair') == 1", end = "failure" },
        { end = "success" },
    """
    caster(game, ruleset(steps, "stats.pool.default = 3\nstats.needed.default = 8"))
    no_one_is_kept = shares(sorted(throw)[1] > 1 for throw in product(D6, repeat=3))[True]
    assert Fraction(game("odds Ila Bolt")["success"]) == (1 - Fraction(7, 10) ** 3) * no_one_is_kept
    assert game("cast Ila Bolt --dice 2,1+2+3")["outcome"] == "success"
    assert game("cast Ila Bolt --dice 2,1+1+3")["outcome"] == "failure"


# d66


def test_d66_is_tens_and_units():
    assert chances("d66") == shares(10 * tens + units for tens, units in product(D6, D6))


@pytest.mark.parametrize(("version", "thrown"), [(1, ["1d66"]), (2, ["1d6", "1d6"])])
def test_d66_stays_flat_in_format_1(game, version, thrown):
    caster(game, ruleset('{ roll = "d66" }, { end = "success" }', version=version))
    assert [roll["dice"] for roll in game("cast Ila Bolt --dice 35")["rolls"]] == thrown


def test_an_imported_d66_table_takes_both_dice_as_one_number(game, tmp_path):
    (tmp_path / "hats.md").write_text(
        "| d66 | Fizzle |\n|---|---|\n| 11-36 | Your hat sulks. |\n| 41-66 | You croak. |\n"
    )
    game("ruleset import hats.md --id hats")
    assert [game(f"roll hats --dice {typed}")["rows"] for typed in ("35", "4,1")] == [["11-36"], ["41-66"]]


def test_a_question_after_a_d66_keeps_the_dice_that_follow(game):
    steps = '{ roll = "d66" }, { ask = "sure" }, { roll = "1d4" }, { end = "success" }'
    caster(game, ruleset(steps, 'questions.sure = { ask = "Sure?", choices = ["yes", "no"] }'))
    assert "again with: --dice 35,2 " in game.raw("cast Ila Bolt --dice 35,2")[1]
    assert "Take out 1" in game.refused("cast Ila Bolt --dice 35,2,1 --answer sure=yes")


def rolled_with(inputs, source):
    return evaluate(parse(source), DiceOnly(lambda dice: inputs.roll(RollRequest(dice, "")).total))


def test_the_prompt_for_the_tens_die_takes_both():
    with pytest.raises(InputNeeded) as needed:
        rolled_with(ScriptedInput(Given(ask_for_dice=True), Random(0)), "d66")
    prompt = NeedsRoll(needed.value.request, (), ())
    assert (bool(prompt.check("35")), "35" in prompt.hint) == (True, True)
    assert rolled_with(ScriptedInput(Given(("35",), ask_for_dice=True), Random(0)), "d66") == 35


def test_a_record_of_such_dice_plays_again():
    source = "d66 + 4dF + 4d6kh3 + 1d10cs>=8"
    first = ScriptedInput(Given(("35", "-2", "1+6+5+4", "3")), Random(0))
    assert rolled_with(first, source) == 48
    again = RecordedInput(first.rolls, (), Random(1))
    assert rolled_with(again, source) == 48
    again.check_all_used()


def test_a_field_with_two_readings_is_refused(game):
    game("add Grom --ruleset companion")
    assert "1d8!+2" in game.refused("do Grom hurt amount=1d8x+2")
