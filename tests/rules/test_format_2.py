"""What format 2 lets a ruleset say in short, and the state that it can keep."""

from fractions import Fraction

import pytest

from tests.support.game import DAY, HOUR, install

SHEET = """
format = 3
name = "Mine"
[stats]
mana = { pool = true, default = 10 }
hp = { pool = true, default = 20 }
wits = { default = 12 }
doom = { harm = true }
[actions]
hurt = { fields.amount = {}, steps = [{ change = "hp", by = "-amount" }] }
heal = { fields.amount = {}, steps = [{ change = "hp", by = "amount" }] }
"""
DECLARED = """
[spell]
cost = { default = 2 }
[cast]
modifier = { min = -20 }
[casting]
cost = { mana = "cost" }
roll = "1d20 + modifier + penalty"
success = "11+"
miscast = "natural 1-2"
table = "oops"
[tables.oops]
dice = "1d2"
rows.2.text = "Nothing."
[tables.oops.rows.1]
"""


@pytest.fixture
def mine(game):
    def play(text, *spells):
        install(game, SHEET + text)
        game("add A --ruleset mine", *(f"learn A {spell}" for spell in spells or ["Zap"]))
        return game

    return play


def test_a_declared_cast_pays_rolls_and_goes_straight_to_a_miscast(mine):
    game = mine(DECLARED)
    outcomes = [game(f"cast A Zap modifier=8 --dice {dice}")["outcome"] for dice in ("3", "2,2")]
    assert outcomes == ["success", "miscast"]
    assert game("cast A Zap --dice 10")["outcome"] == "failure"
    assert game("cast A Zap --miscast --dice 2")["rolls"] == [{"dice": "1d2", "total": 2}]
    assert (game("cast A Zap --row 1")["rows"], game.stats("mana")) == (["1"], 0)
    assert "it takes 2 Mana" in game.refused("cast A Zap")
    odds = game("odds A Zap")
    assert odds == {"success": "1/2", "failure": "2/5", "miscast": "1/10", "rows": {"1": "1/20", "2": "1/20"}}


@pytest.mark.parametrize(
    ("row", "dice", "stats", "effects"),
    [
        ('damage = "2d6"', "7", (8, 13, 12, 0), []),
        ('damage = 9\nheal = "1d4"', "3", (8, 14, 12, 0), []),
        ('lose = { mana = "1d4", wits = 2 }\ngain = { doom = 1 }', "3", (5, 20, 10, 1), []),
        ('name = "Fog"\nlose = { wits = 2, mana = 1 }\nfor = "2 hours"', "", (7, 20, 10, 0), [("fog", 2 * HOUR)]),
        ('lose = { wits = "1d4" }\nfor = "1d6 days"', "3,2", (8, 20, 9, 0), [("row-1", 2 * DAY)]),
        ('effect = "Blue skin"\nfor = "until dawn"', "", (8, 20, 12, 0), [("blue-skin", 22 * HOUR)]),
        ('effect = "Horns"', "", (8, 20, 12, 0), [("horns", None)]),
    ],
)
def test_a_row_says_its_own_consequences(mine, row, dice, stats, effects):
    game = mine(DECLARED + row)
    game(f"cast A Zap --row 1 {dice and '--dice ' + dice}")
    assert (game.stats("mana", "hp", "wits", "doom"), game.effects()) == (stats, effects)


def test_a_loss_with_a_length_comes_back(mine):
    game = mine(DECLARED + 'lose = { wits = 2 }\nfor = "3 rounds"')
    game("cast A Zap --row 1", "round 2")
    assert game.stats("wits") == 10
    game("round")
    assert game.stats("wits") == 12


def test_a_rows_length_goes_to_its_world_entry(mine):
    game = mine(DECLARED + 'world = "Smoke"\nfor = "1h30m"')
    game("cast A Zap --row 1")
    assert (game.effects(), game.world()) == ([], [("smoke", 90)])


def test_an_effect_until_sleep_ends_with_any_sleep_and_not_without(mine):
    game = mine(DECLARED + 'bars = "casting"\nfor = "until sleep"')
    game("cast A Zap --row 1", "advance 3d --no-rest")
    assert game.mage()["effects"][0]["until"] == "sleep"
    game.refused("cast A Zap")
    game("advance morning")
    assert game.effects() == []
    game("cast A Zap --row 1", "sleep A")
    assert game.effects() == []


@pytest.mark.parametrize(
    ("length", "dice", "minutes"),
    [
        ("3 rounds", "", 1),
        ("1d4 days", "3", 3 * DAY),
        ("2d6 hours", "7", 7 * HOUR),
        ("1d 6h", "", DAY + 6 * HOUR),
        ("a day", "", DAY),
        ("until dawn", "", 22 * HOUR),
        ("Until the next dawn", "", 22 * HOUR),
        ("for the encounter", "", HOUR),
        ("until sleep", "", None),
        ("never", "", None),
    ],
)
def test_a_length_reads_the_same_in_a_ruleset_a_spell_and_each_command(mine, length, dice, minutes):
    game = mine(DECLARED + f'effect = "fog"\nfor = "{length}"\n[effects.fog]')
    flag = dice and f"--dice {dice}"
    game(
        f"cast A Zap --row 1 {flag}",
        f"afflict A fog --for '{length}' {flag}",
        f"invent A Rash --for '{length}' {flag}",
        "invent A Itch --for 5d",
        f"retime A itch '{length}' {flag}",
        f"learn A Zap --for '{length}'",
        f"cast A Zap --dice 20,{dice}",
    )
    assert [left for _, left in game.effects()] == [minutes] * 5


@pytest.mark.parametrize("length", ["soon", "2d6", "wits days", "-3 days", "0", "1.5 rounds", "999 years"])
def test_a_length_that_cannot_be_read_is_refused(mine, length):
    assert mine(DECLARED).refused(["invent", "A", "Rash", f"--for={length}"])


def test_what_follows_an_expiry_does_not_follow_a_cure(mine):
    game = mine(DECLARED + '[effects.fuse]\nlasts = "1 hour"\non_expiry = [{ do = "hurt", with = { amount = 5 } }]')
    game("afflict A fuse", "end A fuse")
    assert game.stats("hp") == 20
    game("afflict A fuse", "advance 1h")
    assert game.stats("hp") == 15


def test_stacks_are_counted_and_removed_one_at_a_time(mine):
    game = mine("""
        [casting]
        steps = [{ effect = "burn" }, { change = "doom", to = "count('burn')" }]
        [effects.burn]
        [actions.cool]
        steps = [{ remove = "burn", count = 1 }]
    """)
    game("cast A Zap", "cast A Zap", "cast A Zap", "do A cool")
    assert (game.stats("doom"), len(game.effects())) == (3, 2)


LOST = """
[cast]
burn = {}
[questions.which]
spell = true
[casting]
cost = { wits = "burn" }
[effects.lost]
bars = "spell"
unless = "burn > 0"
[actions.fate]
steps = [{ effect = "lost", spell = "random" }]
[actions.choice]
steps = [{ ask = "which" }, { effect = "lost", spell = "which" }]
"""


def barred_spells(game):
    return [spell["name"] for spell in game.mage()["spells"] if spell["barred"]]


def test_a_random_or_a_chosen_spell_is_barred_unless_a_stat_is_burnt(mine):
    game = mine(LOST, "Zap", "Ward", "Mend")
    assert game("do A fate --dice 2")["rolls"] == [{"dice": "1d3", "total": 2}]
    assert game("do A fate --dice 2")["rolls"] == [{"dice": "1d2", "total": 2}]
    assert barred_spells(game) == ["Ward", "Mend"]
    assert game.fails("do A choice", 3)["choices"] == ["Zap", "Ward", "Mend"]
    game("do A choice --answer which=zap")
    assert "Lost" in game.refused("cast A Zap")
    assert (game("cast A Zap burn=2")["outcome"], game.stats("wits")) == ("success", 10)


def test_steps_change_one_spell_or_all_and_undo_takes_it_back(mine):
    game = mine(
        """
        [spell]
        heat = { max = 2 }
        [casting]
        steps = [{ change = "heat", by = 1 }, { change = "doom", to = "heat" }]
        [sleep]
        steps = [{ change = "heat", by = -1, spell = "all" }]
        """,
        "Zap",
        "Ward heat=1",
    )

    def heat():
        return [spell["fields"]["heat"] for spell in game.mage()["spells"]]

    game("cast A Zap", "cast A Zap", "cast A Zap")
    assert (heat(), game.stats("doom")) == ([2, 1], 2)
    game("advance 1d")
    assert heat() == [1, 0]
    game("advance 1w")
    assert heat() == [0, 0]
    game("undo 2")
    assert heat() == [2, 1]


TIERS = """
[spell]
tier = { min = 1, default = 1, max = %d }
[casting]
table = "mishap-{tier}"
[tables]
mishap-1 = { dice = "1d2", rows.1-2.damage = 1 }
mishap-2 = { dice = "1d4", rows.1-4.damage = 5 }
"""


def test_an_id_takes_a_value_and_is_checked_for_each(mine, game):
    problem = game.refused(["ruleset", "check", install(game, SHEET + TIERS % 3)])
    assert 'line 16, casting.table: There is no table "mishap-3"' in problem
    mine(TIERS % 2)
    assert game("cast A Zap tier=2 --dice 3")["rows"] == ["mishap-2:1-4"]
    assert game.stats("hp") == 15


def test_an_ordinary_table_is_no_miscast(mine):
    game = mine("""
        [casting]
        roll = "1d4"
        miscast = "1"
        table = "oops"
        on_roll = [{ table = "colour" }]
        [tables]
        colour = { dice = "1d2", miscast = false, rows.1.text = "Red.", rows.2.gain = { doom = 1 } }
        oops = { dice = "1d2", rows.1-2.text = "Oops." }
    """)
    cast = game("cast A Zap --dice 3,2")
    assert (cast["outcome"], cast["rows"], cast["worked"], game.stats("doom")) == ("success", ["colour:2"], True, 1)
    assert game("odds A Zap")["rows"] == {"1-2": "1/4"}


def test_fields_and_look_ups_hold_dice(mine):
    game = mine("""
        [spell]
        die = { dice = true, default = "1d6" }
        size = { choices = ["small", "large"] }
        [lookups.extra]
        by = "size"
        dice = true
        values = { small = 0, large = "1d4" }
        [casting]
        roll = "roll(die) + roll(extra)"
        success = "roll % 2 == 0 and roll >= 6"
    """)
    assert game("odds A Zap")["success"] == "1/6"
    hands = [a + b + c for a in range(1, 5) for b in range(1, 5) for c in range(1, 5)]
    even = Fraction(sum(total >= 6 and total % 2 == 0 for total in hands), len(hands))
    assert game("odds A Zap die=2d4 size=large")["success"] == str(even)
    assert game("cast A Zap die=2d4 size=large --dice 5,1")["outcome"] == "success"
    assert "must be dice" in game.refused("learn A Zap die=lots")


def test_side_rolls_do_not_keep_the_odds_from_being_exact(mine):
    game = mine("""
        [casting]
        steps = [
          { do = "hurt", with = { amount = "3d6!" } },
          { change = "mana", by = "-2d8! - 10d10" },
          { if = "2d6! > 2d6!", effect = "dazed", for = "3d6! hours" },
        ]
        roll = "1d20 + wits"
        success = "23+"
        on_success = [{ change = "doom", by = "4d6!" }]
        [effects.dazed]
    """)
    assert game("odds A Zap")["success"] == "1/2"


def test_a_side_roll_that_does_decide_is_counted(mine):
    game = mine("""
        [casting]
        steps = [{ do = "hurt", with = { amount = "1d20" } }, { if = "1d2 == 1", effect = "dazed" }]
        roll = "1d4 + penalty"
        success = "hp > 10 and roll >= 3"
        [effects.dazed]
        casting = -1
    """)
    assert Fraction(game("odds A Zap")["success"]) == Fraction(9, 20) * (Fraction(2, 4) + Fraction(1, 4)) / 2


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (
            '[formulas]\nd20_mod = "1"\n[casting]',
            'line 13, formulas.d20_mod: "d20_mod" cannot be a name: it begins like',
        ),
        ('[casting]\nsteps = [{ if = "wits = 3", end = "failure" }]', '"=="'),
        (
            "[effects.mark]\nvalues.detail.text = true\n[casting]\n"
            'steps = [{ effect = "mark", with = { detail = "a third eye" } }]',
            "write \"'a third eye'\"",
        ),
        (
            '[casting]\nsteps = [\n{ if = "wits > 3", then = [\n'
            '{ say = "Hm." },\n{ change = "hp", by = "wots" },\n] },\n]',
            'line 16, casting.steps[1].then[2].by: There is no value here named "wots". Did you mean "wits"?',
        ),
        ('[casting]\ncost = { mana = 1 }\nroll = "1d20 + wots"', "line 14, casting.roll: There is no value"),
        (
            '[casting]\nroll = "1d20"\nsuccess = 10',
            'line 14, casting.success: This could mean several things. Say "10+"',
        ),
        ('[casting]\nroll = "1d20 + wits"\nmiscast = 1', '"natural 1"'),
        ('[casting]\nsuccess = "10+"', "This goes with a casting roll"),
        ("[casting]\ncost = { manna = 1 }", 'line 13, casting.cost.manna: There is no stat "manna"'),
        (
            DECLARED + 'duration = "1 day"',
            'line 27, tables.oops.rows.1.duration: There is no such key. Did you mean "for"?',
        ),
        (DECLARED + 'effect = "blindnes"\n[effects.blindness]', 'Did you mean "blindness"?'),
        (DECLARED + 'effect = "fog"\nfor = "1d4"', 'line 28, tables.oops.rows.1.for: "1d4" has no unit'),
        (DECLARED + "lose = { wots = 1 }", 'line 27, tables.oops.rows.1.lose.wots: There is no stat "wots"'),
        (DECLARED + 'world = "Fog"\nfor = "until sleep"', "Only an effect can last until sleep"),
        ('[casting]\nsteps = [{ table = "t{wits}" }]', "could have too many"),
        ('[spell]\ndie = { dice = true, default = "1d6" }\n[casting]\nroll = "die + 1"', "write roll(die)"),
        (
            '[spell]\nsize.choices = ["s", "l"]\n[lookups.reach]\nby = "size"\nvalues = { s = 1 }\n[casting]',
            "This has nothing for l",
        ),
    ],
)
def test_the_checker_names_the_cause_the_fix_and_the_line(game, text, told):
    problems = game.refused(["ruleset", "check", install(game, SHEET + text)])
    assert told in problems
    assert "has 1 problem" in problems


def test_abs_gives_a_distance(mine):
    game = mine('[casting]\nroll = "1d6 - 1d6"\nsuccess = "abs(roll) >= 4"')
    assert game("odds A Zap")["success"] == "1/6"


def test_format_1_keeps_its_flat_d66_and_is_told_so(game):
    path = install(
        game,
        'format = 1\nname = "Old"\n[casting]\nsteps = [{ table = "t" }]\n'
        '[tables.t]\ndice = "d66"\nrows.1-66.text = "Hm."',
    )
    assert "one die of 66 sides" in game(["ruleset", "check", path])["warnings"][0]
    game("add A --ruleset mine", "learn A Zap")
    assert game("cast A Zap --dice 7")["rolls"] == [{"dice": "1d66", "total": 7}]


@pytest.mark.parametrize(
    ("ruleset", "there", "not_there"),
    [
        ("savage", ['within 10"', "cannot be soaked", "for an hour", "works with a raise", "recovered"], ["full_cost"]),
        ("spelljammer", ["the backfire is a mild one"], ["usual_cost", "ticks", "Slow 99"]),
        ("puissance", ["2d6 + half of the points spent"], ["ticks", "min(", "max(", "+ half;", "+ half]"]),
        ("fifth", ["STR -4; lasts 1d4 hours"], ["con_mod", "chart(", "{"]),
    ],
)
def test_a_rules_page_has_words_and_numbers(game, ruleset, there, not_there):
    page = " ".join(game.text(f"rules {ruleset}").split())
    assert [text for text in there if text not in page] == []
    assert [text for text in not_there if text in page] == []
