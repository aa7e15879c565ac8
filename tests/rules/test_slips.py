"""A ruleset plays as a GM would expect, or the check names the line. The files are ones that once did neither."""

from pathlib import Path

import pytest

from tests.support.game import install

FILES = Path(__file__).with_name("slips")


def text_of(name, version=3):
    return (FILES / f"{name}.toml").read_text().replace("format = 2", f"format = {version}")


def start(game, text, *lines):
    install(game, text)
    game("add A --ruleset mine", "add B --ruleset companion hp=20", "add C --ruleset companion hp=20", *lines)


def problems(game, text):
    return game.refused(["ruleset", "check", install(game, text)])


def warnings(game, text):
    return " ".join(game(["ruleset", "check", install(game, text)]).get("warnings", []))


def barred(game):
    return [spell["name"] for spell in game.mage("A")["spells"] if spell["barred"]]


def hit_points(game):
    return game.stats("hp", name="B"), game.stats("hp", name="C")


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("spell-field", 'line 16, actions.hurt.steps[1].say: "tier" is a field of a spell, and the action hurt has no'),
        ("bar-without-spell", "line 13, actions.hurt.steps[1]: This starts an effect that bars a spell"),
        ("wrong-advice", 'line 25, tables.disapproval.dice: The dice of "roll" may not have been rolled'),
    ],
)
def test_a_new_problem_is_only_a_warning_in_a_file_that_passed_its_own_releases_check(game, name, told):
    assert told in problems(game, text_of(name))
    assert told in warnings(game, text_of(name, version=2))
    game("add A --ruleset mine", "export mage A a.toml", "export campaign all.json")
    (game.saves / "_rulesets" / "mine.toml").unlink()
    game("import campaign all.json --as other", "new third", "import mage a.toml")


# The spell in hand

FOCUS = text_of("spell-field").partition("[actions.hurt]")[0]


def test_an_effect_remembers_the_fields_of_its_cast(game):
    start(game, FOCUS, "learn A Web tier=5", "cast A Web --dice 20", "learn A Web tier=2")
    assert "DC 15" in game.text("round --dice 15")
    game("round --dice 14")
    assert game.effects("A") == []


def test_what_an_effect_starts_or_does_has_the_same_spell_in_hand(game):
    rules = """
        format = 3
        name = "Mine"
        spell.tier = { default = 1 }
        cast.boost = {}
        casting.steps = [{ effect = "fuse" }]
        effects.fuse = { lasts = "1 round", on_end = [{ effect = "smoke" }, { do = "tell" }] }
        effects.smoke = { lasts = "1 round", on_end = [{ say = "{spell} clears: {tier} and {boost}." }] }
        actions.tell = { fields.spell = {}, steps = [{ say = "It was of tier {tier}." }] }
    """
    start(game, rules, "learn A Web tier=5", "cast A Web boost=3")
    assert "It was of tier 5." in game.text("round")
    assert "Web clears: 5 and 3." in game.text("round")


def test_afflict_takes_a_fields_default_and_says_so(game):
    start(game, FOCUS, "learn A Web tier=5")
    assert "this assumes tier 1" in game.text("afflict A focusing")
    told = game.text("round --dice 1")
    assert ("DC 11" in told, "default" in told) == (True, False)
    assert "default" not in game.text("afflict A focusing --spell Web")
    assert "DC 15" in game.text("round --dice 1")


def test_an_old_file_never_takes_a_default_in_silence(game):
    start(game, text_of("spell-field", version=2) + '[sleep]\nsteps = [{ let = { n = "tier" } }]')
    assert "this assumes tier 1" in game.text("do A hurt amount=1")
    assert game.text("advance 30d").count("this assumes") == 1


@pytest.mark.parametrize(
    ("more", "told"),
    [
        ('[sleep]\nsteps = [{ effect = "focusing" }]', "focusing, when sleep.steps[1] starts it, has no spell"),
        ('[actions.a]\nsteps = [{ change = "tier", by = 1 }]', "This changes a field of a spell"),
        ('[formulas]\ndc = "10 + tier"\n[stats]\nward.default = "dc"', "a mage's sheet has no spell"),
        ('[actions]\na.steps = [{ do = "b" }]\nb = { fields.spell = {}, steps = [] }', "is done on a spell"),
        ('[cast]\nboost = {}\n[actions.a]\nfields.spell = {}\nsteps = [{ say = "{boost}" }]', "a field of a cast"),
    ],
)
def test_each_way_to_need_a_spell_where_there_is_none_is_a_problem(game, more, told):
    assert told in problems(game, FOCUS + more)


def test_a_step_that_names_its_spell_has_one_in_hand(game):
    sleep = '{ effect = "focusing", spell = "all" }, { change = "tier", by = "tier", spell = "all" }'
    start(game, f"{FOCUS}[sleep]\nsteps = [{sleep}]", "learn A Web tier=2", "sleep A")
    assert "DC 12" in game.text("round --dice 1")


def test_a_bar_with_no_spell_does_not_claim_to_bar_and_bookkeeping_is_not_told(game):
    start(game, text_of("bar-without-spell", version=2), "do A hurt amount=1")
    assert "cannot cast" not in game.text("show A")
    assert "Tally" not in game.text("advance 1d")
    assert game.stats("tally", name="A") == 0


@pytest.mark.parametrize("version", [2, 3])
def test_remove_in_an_action_on_one_spell_means_that_spell(game, version):
    start(game, text_of("remove-one", version), "learn A One", "learn A Two")
    game("cast A One --dice 1", "cast A Two --dice 1", "do A penance spell=One")
    assert barred(game) == ["Two"]


@pytest.mark.parametrize(("which", "left"), [("'Two'", ["One"]), ("all", []), ("random", ["One", "Two"])])
def test_remove_takes_a_spell(game, which, left):
    rules = text_of("remove-one").replace('remove = "revoked"', f'remove = "revoked", spell = "{which}"')
    start(game, rules, "learn A One", "learn A Two", "learn A Three")
    game("cast A One --dice 1", "cast A Two --dice 1", "do A penance spell=One")
    assert barred(game) == left


@pytest.mark.parametrize(("version", "left"), [(2, 0), (3, 1)])
def test_an_old_removal_of_what_bars_no_spell_still_ends_them_all(game, version, left):
    rules = text_of("remove-one", version).replace('bars = "spell"\nsingle = true', "")
    start(game, rules, "learn A One", "learn A Two", "cast A One --dice 1", "cast A Two --dice 1", "afflict A revoked")
    game("do A penance spell=One")
    assert len(game.effects("A")) == left


def test_the_sheet_shows_a_spells_changed_fields(game):
    game("add Pip --ruleset mausritter", "learn Pip Zap", "learn Pip Ward", "cast Pip Zap --dice 4")
    sheet = game.text("show Pip")
    assert ("Zap: 2 dots" in sheet, "Ward:" in sheet) == (True, False)


# Outcomes


@pytest.mark.parametrize("ending", ['{ table = "backlash" }', '{ end = "miscast" }'])
@pytest.mark.parametrize("version", [2, 3])
def test_still_works_holds_for_every_miscast(game, version, ending):
    start(game, text_of("still-works", version).replace('{ table = "backlash" }', ending), "learn A Zap --harms 3")
    cast = game("cast A Zap target=B --dice 90,90")
    assert (cast["outcome"], cast["worked"], hit_points(game)) == ("miscast", True, (17, 20))


def test_still_works_needs_no_casting_roll(game):
    rules = 'format = 3\nname = "M"\ncasting = { table = "t", still_works = true }\ntables.t.dice = "1d2"\n'
    start(game, rules + 'tables.t.rows.1-2.text = "Hm."', "learn A Zap --harms 3", "cast A Zap target=C")
    assert hit_points(game) == (20, 17)


WAYS = ['{ run = "madness" }', '{ do = "go-mad" }', '{ effect = "mad" }']


def side_table(way):
    rules = text_of("side-table").replace('{ do = "go-mad" }', way)
    return rules + '[effects.mad]\non_start = [{ table = "bout" }]\n'


@pytest.mark.parametrize("way", WAYS)
def test_a_table_makes_a_miscast_however_it_is_reached(game, way):
    start(game, side_table(way), "learn A Zap --harms 3")
    cast = game("cast A Zap how=do target=B --dice 1,10")
    assert (cast["outcome"], cast["rows"], hit_points(game)) == ("miscast", ["1-2"], (20, 20))
    assert game("odds A Zap how=do")["rows"] == {"1-2": "1"}


@pytest.mark.parametrize("way", WAYS[:2])
def test_a_row_ends_the_cast_and_aims_the_spell_from_a_routine_or_an_action(game, way):
    row = 'steps = [{ lands = "named", on = "\'C\'" }, { end = "failure" }] }\nmiscast = false'
    start(game, side_table(way).replace('text = "{mage} raves." }', row), "learn A Zap --harms 3")
    assert (game("cast A Zap how=do target=B --dice 1")["outcome"], hit_points(game)) == ("failure", (20, 17))
    assert game("odds A Zap how=do")["failure"] == "1"


def test_a_table_that_a_target_or_a_secret_effect_rolls_on_leaves_the_outcome_alone(game):
    rules = side_table('{ effect = "mad" }, { do = "hurt", on = "\'D\'", with = { amount = 1 } }')
    rules += 'secret = "whole"\n[actions.hurt]\nfields.amount = {}\nsteps = [{ table = "bout" }]'
    start(game, rules, "add D --ruleset mine")
    assert game("learn A Zap", "cast A Zap how=do --dice 1,1,10")["outcome"] == "success"


def test_the_advice_for_a_miscast_that_reads_the_roll_names_always_rolls(game):
    with_let = text_of("wrong-advice")
    plain = with_let.replace("steps = [{ let = { roll = 1 } }]\n", "")
    for text in (with_let, plain):
        told = problems(game, text)
        assert ("always_rolls = true" in told, "with a let step" in told) == (True, False)
    start(game, plain.replace("[casting]", "[casting]\nalways_rolls = true"), "learn A Bless")
    assert game("cast A Bless --dice 1,2")["rows"] == ["2 or less"]
    install(game, text_of("wrong-advice", version=2))
    assert "always_rolls" in game.refused("cast A Bless --miscast --force")


# Several targets


def test_damage_reaches_each_target(game):
    start(game, text_of("two-targets"))
    told = game.text("cast A Zap 'target=B, C,b,Rat' --dice 1")
    assert (hit_points(game), "Rat: Apply 3 damage by hand" in told) == ((17, 17), True)


@pytest.mark.parametrize(
    ("step", "dice", "points", "effects"),
    [
        ('change = "hp", by = "-1d4", on = "target"', "1,3", (17, 17), []),
        ('effect = "stung", for = "1d4 minutes", on = "target"', "1,3", (20, 20), [("stung", 3)]),
        ('lands = "named", on = "target"', "1", (18, 18), []),
        ('lands = "named", on = "pick(target)"', "1,2", (20, 18), []),
    ],
)
def test_every_step_with_on_reaches_each_target(game, step, dice, points, effects):
    rules = text_of("two-targets").replace('do = "hurt", on = "target", with = { amount = 3 }', step)
    start(game, rules + "[stats.hp]\npool = true\n[effects.stung]", "learn A Zap" + " --harms 2" * ("lands" in step))
    game(f"cast A Zap target=B,C --dice {dice}")
    assert (hit_points(game), game.effects("B"), game.effects("C")) == (points, effects, effects)


def test_a_secret_effect_is_secret_on_each_target(game):
    step = 'effect = "marked", on = "target"'
    rules = text_of("two-targets").replace('do = "hurt", on = "target", with = { amount = 3 }', step)
    start(game, rules + '[effects.marked]\nsecret = "whole"', "cast A Zap target=B,C")
    assert game.effects("C") == [("marked", None)]
    assert "Marked" not in game.text("show --player-view") + game.text("log --player-view")


# Stats


@pytest.mark.parametrize("kind", ["", ", pool = true"])
def test_a_stat_obeys_a_lowered_maximum_at_once(game, kind):
    start(game, text_of("moving-maximum").replace('"99 - mythos"', f'"99 - mythos"{kind}'), "set A mythos=50")
    assert game.stats("san", name="A") == 49
    game("do A shock")
    assert game.stats("san", name="A") == 48
    game("set A mythos=60")
    assert game.stats("san", name="A") == 39


def test_stats_that_bound_each_other_can_be_read(game):
    stats = 'stats = { body = { default = 8, max = "20 - mind" }, mind = { default = 9, max = "20 - body" } }'
    start(game, f'format = 3\nname = "M"\ncasting.steps = [{{ change = "body", by = 9 }}]\n{stats}', "learn A Zap")
    game("cast A Zap")
    assert game.stats("body", "mind", name="A") == (11, 9)


def test_a_secret_that_lowers_a_maximum_does_not_show(game):
    start(game, text_of("moving-maximum"))
    game("invent A Whispers mythos=50 --secret")
    assert (game.stats("san", name="A"), game.mage("A", "--player-view")["stats"]["san"]["value"]) == (49, 60)
    assert "49" not in game.text("log --player-view")


@pytest.mark.parametrize("kind", ["", ", pool = true"])
def test_spending_a_stat_does_not_drag_along_one_whose_default_read_it(game, kind):
    start(game, text_of("moving-maximum").replace('"99 - mythos"', f'"99 - mythos"{kind}'), "set A pow=70")
    game("learn A Zap", "cast A Zap", "cast A Zap")
    assert game.stats("pow", "san", name="A") == (50, 70)


@pytest.mark.parametrize(
    ("amounts", "dice", "now", "rested"),
    [
        ("lose = { sta = 2 }", "1", 4, 8),
        ('lose = { sta = "1d4" }', "1,3", 3, 7),
        ('gain = { sta = "2d4" }', "1,7", 13, 17),
    ],
)
def test_a_lasting_change_to_a_pool_moves_its_maximum(game, amounts, dice, now, rested):
    start(game, text_of("permanent-loss").replace("lose = { sta = 2 }", amounts), "set A sta=6", "learn A Zap")
    assert len(game(f"cast A Zap --dice {dice}")["rolls"]) == len(dice.split(","))
    assert game.stats("sta", name="A") == now
    game("advance 20d")
    assert game.stats("sta", name="A") == rested


def test_a_length_that_would_seem_to_hold_a_pools_loss_is_warned_of(game):
    told = warnings(game, text_of("permanent-loss").replace('"permanent"', '"3 days"'))
    assert "line 9, tables.t.rows.1-2.lose.sta: This moves the pool's points once" in told


def test_dice_in_a_rows_text_and_in_its_consequences_are_warned_of(game):
    twice = text_of("dice-twice")
    assert "line 12, tables.t.rows.1.text: 1d6 is rolled twice" in warnings(game, twice)
    once = twice.replace("{1d6}", "{amount}").replace('damage = "1d6"', 'rolls = { amount = "1d6" }, damage = "amount"')
    assert warnings(game, once) == ""


SHAPES = """
format = 3
name = "Shapes"
stats.form = { choices = ["human", "wolf"] }
spell.state = { choices = ["ready", "spent"] }
casting.bars = [{ if = "state == 'spent'", reason = "spent" }]
casting.steps = [{ change = "form", to = "%s" }, { change = "state", to = "spent" }]
sleep.steps = [{ change = "form", to = "'human'" }, { change = "state", to = "ready", spell = "all" }]
"""


@pytest.mark.parametrize("to", ["wolf", "'wolf'", "'wolf' if form == 'human' else 'human'"])
def test_change_sets_a_choice(game, to):
    start(game, SHAPES % to, "learn A Howl")
    assert "Form human → wolf" in game.text("cast A Howl")
    assert (game.stats("form", name="A"), barred(game)) == ("wolf", ["Howl"])
    game("advance 1d")
    assert (game.stats("form", name="A"), barred(game)) == ("human", [])


def test_change_refuses_what_is_no_choice(game):
    assert 'There is no choice of form "wlof". Did you mean "wolf"?' in problems(game, SHAPES % "'wlof'")
    start(game, SHAPES % "mage", "learn A Howl")
    assert 'no choice "A" of form' in game.refused("cast A Howl")


def test_a_declared_casting_roll_is_told_with_its_total_as_each_viewer_knows_it(game):
    game("add Wren --ruleset dungeon-world bonus=2", "learn Wren Zap", "invent Wren Hexed bonus=-1 --secret")
    assert "10 + 2 = 12" in game.text("cast Wren Zap modifier=1 --dice 10")
    assert "10 + 3 = 13" in game.text("log --last 1 --player-view")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('```toml\nformat = 3\nname = "M"\n```', "Take out the lines of backticks"),
        ('format = 3\nname =\N{NO-BREAK SPACE}"M"', "That is a no-break space"),
        ('format = "3"\nname = "M"', "line 1, format: This must be a number with no quotes"),
        ('format = 3\nname = ""\ncasting = {}', "line 2, name: This is empty"),
    ],
)
def test_what_pasting_and_typing_leave_in_a_file_is_named(game, text, told):
    assert told in problems(game, text)


@pytest.mark.parametrize(("flag", "miscast"), [("", "1/2"), ("--secret", "0")])
def test_the_odds_count_a_table_that_an_open_effect_rolls_on_as_it_ends(game, flag, miscast):
    rules = side_table('{ if = "1d2 == 1", remove = "mad" }').replace("on_start", "on_end")
    start(game, rules, f"afflict A mad {flag}")
    assert game("odds A Zap how=do")["miscast"] == miscast
    assert (game("cast A Zap how=do --dice 1,1,10")["outcome"] == "miscast") == (miscast != "0")


def test_the_odds_count_an_effects_table_that_no_later_step_reads(game):
    rules = 'format = 3\nname = "M"\ncasting.steps = [{ if = "1d4 == 1", effect = "mad" }]\n'
    rules += 'effects.mad.on_start = [{ table = "t" }]\ntables.t = { dice = "1d2", rows.1-2.text = "Hm." }'
    start(game, rules, "learn A Zap")
    assert game("odds A Zap")["rows"] == {"1-2": "1/4"}


def test_a_world_entry_that_is_added_by_hand_says_which_default_it_took(game):
    start(game, FOCUS + '[world.rift]\nvalues.size.default = "2 x tier"')
    assert "this assumes tier 1" in game.text("world add rift")


def test_in_solo_play_a_secret_penalty_does_not_take_away_a_rolls_sum(game):
    hexed = 'effects.hexed = { secret = "whole", casting = -1 }'
    install(game, f'format = 3\nextends = "dungeon-world"\nname = "Mine"\n{hexed}')
    game("add A --ruleset mine bonus=9", "afflict A hexed", "solo on")
    assert " + 9 = " in game.text("cast A Light")
