"""What the player of a wizard was not told is a range, and is never rolled."""

import pytest

from tests.support.game import DAY, HOUR, Game, install
from tests.support.wizards import WEAKENED, WIZARDS

BLINDED = "cast Ila Bolt --dice 98,61,?"
DRAINED = "cast Oren Ward spent=4 --miscast --dice 18,?"
HEXES = """
format = 3
name = "Hexes"
stats.wit = { default = 12 }
stats.hp = { pool = true, default = 20 }
spell.chance = { default = "wit * 5" }
casting = { roll = "1d100", success = "roll <= chance", miscast = "roll == 100" }
sleep.steps = [{ change = "hp", by = "1d4", why = "the night's healing" }]

[effects.addled]
values.size.default = "1d4"
stats.wit = "-size"
lasts = "1d6 days"
on_expiry = [{ change = "hp", by = -1 }]

[effects.rot]
periodic = { every = "1 day", text = "It spreads", steps = [{ change = "hp", by = "-1d6", why = "the rot" }] }
"""


@pytest.fixture
def mine(tmp_path):
    return Game(tmp_path / "mine", *WIZARDS)


@pytest.fixture
def hexes(tmp_path):
    game = Game(tmp_path / "hexes", "new Hexed", "wizard on")
    install(game, HEXES)
    game("add Una --ruleset mine", "learn Una Hex")
    return game


def effect(game, name, key):
    return next(each for each in game.mage(name)["effects"] if each["id"] == key)


def days(game, name, key):
    ends = effect(game, name, key)["ends"]
    return ends["earliest"] / DAY, ends["latest"] / DAY


def stat(game, name, key):
    found = game.mage(name)["stats"][key]
    return found.get("range", found["value"])


def said(reply):
    return "\n".join(reply["text"])


def test_an_unknown_length_narrows_and_ends_at_its_last_moment(mine):
    assert mine(BLINDED)["rows"] == ["61"]
    assert effect(mine, "Ila", "blindness")["minutes_left"] is None
    assert days(mine, "Ila", "blindness") == (7, 70)
    mine("advance 10d")
    assert days(mine, "Ila", "blindness") == (4, 60)
    assert "ends in 4 to 60 days, even odds within 32" in mine.text("show Ila")
    mine(f"advance {60 * DAY - 1}m")
    assert effect(mine, "Ila", "blindness")["ends"]["latest"] == 1
    mine("advance 1m")
    assert mine.effects("Ila") == []


def test_an_unknown_value_makes_a_range_and_other_steps_are_left_out(mine):
    reply = mine(WEAKENED)
    assert mine.mage("Oren")["stats"]["puissance"] == {"value": None, "base": 30, "range": [16, 26]}
    assert days(mine, "Oren", "weakened") == (4, 40)
    assert mine.stats("subdual", name="Oren") == 0
    assert "Left out, since you were not told: subdual damage." in reply["text"]
    assert "Puissance 16 to 26" in mine.text("show Oren")


def test_an_unknown_row_is_a_miscast_that_is_paid_for(mine):
    reply = mine("cast Ila Bolt --dice 98,?")
    assert (reply["outcome"], reply["rows"]) == ("miscast", [])
    assert [roll["total"] for roll in reply["rolls"]] == [98, None]
    assert mine.stats("sp", name="Ila") == 19


@pytest.mark.parametrize(
    "line",
    [
        "cast Ila Bolt --dice 98",
        "cast Ila Bolt --dice 98,61",
        "cast Ila Bolt --dice 98,93",
        "cast Ila Bolt --miscast",
        "cast Oren Ward spent=4 --row 18",
        "cast Oren Ward spent=4 --row 11",
        "cast Oren Ward --answer result=critical",
    ],
)
def test_a_die_that_is_not_given_is_not_rolled(mine, line):
    typed = line.partition("--dice ")[2]
    totals = [roll["total"] for roll in mine(line)["rolls"]]
    assert None in totals
    assert ",".join(str(total) for total in totals if total is not None) == typed


def test_a_spells_own_dice_are_rolled_only_with_its_casting_roll(mine):
    mine("learn Ila Mend chance=95 --heals 2d6", "set Ila hp=1")
    assert "the healing from Mend" in said(mine("cast Ila Mend --dice 5"))
    mine("cast Ila Mend --success")
    assert mine.stats("hp", name="Ila") == 1
    reply = mine("--seed 1 cast Ila Mend")
    assert reply["outcome"] == "success"
    assert mine.stats("hp", name="Ila") == 1 + reply["rolls"][1]["total"]


def test_the_clock_rolls_nothing(hexes):
    hexes("set Una hp=10", "afflict Una rot")
    reply = hexes("advance 3d")
    assert hexes.stats("hp") == 10
    assert {roll["total"] for roll in reply["rolls"]} == {None}
    assert "the rot" in said(reply)
    assert "the night's healing" in said(hexes("sleep"))
    hexes("sleep --dice 3")
    assert hexes.stats("hp") == 13


def test_naming_an_effect_allows_for_every_row_that_gives_it(mine):
    assert mine("cast Ila Bolt --dice 98,blind")["rows"] == []
    mine("afflict Ila deafness")
    assert days(mine, "Ila", "blindness") == days(mine, "Ila", "deafness") == (7, 210)
    assert mine("cast Ila Bolt --dice 98,amnesia")["rows"] == ["96-100"]
    assert days(mine, "Ila", "amnesia") == (1, 10)


def test_afflict_leaves_the_spells_fields_unknown_too(mine):
    mine("afflict Oren weakened", "afflict Ila senility")
    assert stat(mine, "Oren", "puissance") == [0, 28]
    senility = effect(mine, "Ila", "senility")
    assert (senility["level"], senility["ranges"]) == (None, {"level": [0, 22]})


def test_afflict_takes_the_dice_that_are_given(mine):
    mine("afflict Oren unsteady --dice 9")
    assert mine.effects("Oren") == [("unsteady", 9 * DAY)]


def test_told_keeps_the_start_and_frees_the_campaign(mine):
    mine(WEAKENED, "advance 5d")
    assert "Oren's Weakened" in mine.refused("wizard off")
    mine("told Oren weakened size=9")
    assert stat(mine, "Oren", "puissance") == 21
    assert "over by now" in mine.refused("told Oren weakened length=4")
    assert "is known: 9" in mine.refused("told Oren weakened size=8")
    mine("told Oren weakened --for 12d")
    assert effect(mine, "Oren", "weakened")["length"] == 17
    assert "ends" not in effect(mine, "Oren", "weakened")
    mine("wizard off")
    mine.lasts_exactly("weakened", 12 * DAY, "Oren")


@pytest.mark.parametrize("news", ["size=10 weeks=4", "size=10 --for 8d"])
def test_told_catches_up_with_the_points_that_have_returned(mine, news):
    mine(DRAINED, "advance 30d", f"told Oren drained {news}")
    assert stat(mine, "Oren", "puissance") == 22
    mine("advance 1d")
    assert stat(mine, "Oren", "puissance") == 23
    mine.lasts_exactly("drained", 7 * DAY, "Oren")


def test_an_invented_effect_may_be_unknown_throughout(mine):
    mine("invent Ila Cursed dex=-? --for ?", "advance 1y")
    assert effect(mine, "Ila", "cursed")["ends"] == {"earliest": 0, "latest": None, "even": None}
    assert stat(mine, "Ila", "dex") == [0, 14]
    mine("told Ila cursed dex=-4", 'retime Ila cursed "1d4 days"')
    assert (stat(mine, "Ila", "dex"), days(mine, "Ila", "cursed")) == (11, (1, 4))


def test_a_running_spell_may_have_an_unknown_size_and_length(mine):
    mine('learn Ila Haste --for "1d4 hours" --gives dex=1d4', "cast Ila Haste --dice 5")
    assert stat(mine, "Ila", "dex") == [16, 19]
    assert effect(mine, "Ila", "spell")["ends"] == {"earliest": HOUR, "latest": 4 * HOUR, "even": 2 * HOUR}
    mine("advance 4h")
    assert stat(mine, "Ila", "dex") == 15


def test_a_chance_that_reads_an_unknown_is_a_range(hexes):
    hexes("afflict Una addled")
    odds = hexes("odds Una Hex")
    assert (odds["success"], odds["greatest"]["success"]) == ("2/5", "11/20")
    assert "40% to 55%" in hexes.text("odds Una Hex")
    assert hexes.mage()["spells"][0]["barred"] is None


def test_an_unknown_stat_is_asked_for_that_once(hexes):
    hexes("afflict Una addled")
    assert hexes.fails("cast Una Hex --dice 50", 3)["needs"] == "wit"
    assert "it is 8 to 11" in hexes.refused("cast Una Hex --dice 50 --answer wit=12")
    assert hexes("cast Una Hex --dice 50 --answer wit=10")["outcome"] == "success"
    assert hexes("cast Una Hex --dice 50 --answer wit=9")["outcome"] == "failure"
    assert stat(hexes, "Una", "wit") == [8, 11]


def test_a_stat_is_not_asked_for_only_to_be_said(mine):
    mine(WEAKENED)
    assert "Puissance 16 to 26" in said(mine("cast Oren Ward --answer result=success"))


def test_ending_an_effect_that_may_have_run_out_says_what_that_would_do(hexes):
    hexes("afflict Una addled", "advance 2d --no-rest")
    assert "what Addled does if its time has run out" in said(hexes("end Una addled"))


def test_a_question_of_the_gms_may_go_unanswered(mine):
    reply = mine("cast Oren Ward spent=4 --miscast --dice 15,3 --answer miles=?")
    assert "Left out, since you were not told: Undead." in reply["text"]
    assert mine.world() == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("cast Ila Bolt --dice ?", "How the cast went cannot be unknown"),
        ("cast Oren Ward --answer result=?", "How the cast went cannot be unknown"),
        ("cast Ila Bolt rank=? --dice 5", "rank cannot be unknown"),
        ("cast Ila Bolt --dice 98,sneezing", "has no row or effect"),
        ("do Ila hurt amount=?", "amount cannot be unknown"),
        ('advance "1d4 days" --dice ?', "cannot be left unknown"),
        ('world add Fog --for "1d4 hours"', "makes up no number"),
        ("roll 2d6 --dice ?", "cannot be unknown"),
    ],
)
def test_an_unknown_is_refused_where_it_cannot_stand(mine, line, cause):
    assert cause in mine.refused(line)


@pytest.mark.parametrize(
    "line",
    [
        BLINDED,
        "cast Ila Bolt --dice 5,?",
        "afflict Ila blindness level=?",
        "afflict Ila blindness --for ?",
        "invent Ila Cursed --for ?",
        "invent Ila Cursed dex=?",
    ],
)
def test_any_other_campaign_refuses_an_unknown(mine, line):
    mine("wizard off")
    assert "only a wizard's campaign" in mine.refused(line)


def test_undo_and_retraction_keep_what_is_unknown(mine):
    mine("set Oren puissance=20", WEAKENED, "cast Ila Bolt --dice 98,blind", "afflict Ila amnesia", "advance 12h")
    before = mine("show")
    mine("told Oren weakened size=9 --for 3d", "undo")
    assert mine("show") == before
    slip = next(entry["n"] for entry in mine("log")["entries"] if "Puissance 30 → 20" in str(entry))
    mine(f"retract {slip}")
    assert stat(mine, "Oren", "puissance") == [16, 26]
    assert mine.mage("Ila") == before["mages"][0]


def test_a_campaign_and_a_sheet_carry_their_unknowns(mine, tmp_path):
    mine(DRAINED, "invent Oren Frail hp=-? --for ?", "advance 40d")
    mine(f"export campaign '{tmp_path}/all.json'", f"export mage Oren '{tmp_path}/oren.toml'")
    other = Game(tmp_path / "other", f"import campaign '{tmp_path}/all.json'")
    assert other.mage("Oren") == mine.mage("Oren")
    other("new Second")
    assert "only a wizard's campaign" in other.refused(f"import mage '{tmp_path}/oren.toml'")
    other("wizard on", f"import mage '{tmp_path}/oren.toml'")
    for game in (mine, other):
        game("told Oren drained size=20 weeks=5", "advance 1d")
    assert other.mage("Oren") == mine.mage("Oren")


@pytest.mark.parametrize("damage", ['length = "[1"', 'period = "5"', "length = '[\"roll\",[1]]'"])
def test_a_sheet_with_a_damaged_unknown_is_refused(mine, tmp_path, damage):
    path = tmp_path / "ila.toml"
    mine(BLINDED, f"export mage Ila '{path}'")
    lines = path.read_text(encoding="utf-8").splitlines()
    path.write_text("\n".join(damage if line.startswith("length = ") else line for line in lines), encoding="utf-8")
    assert "cannot be read" in mine.refused(f"import mage '{path}' --as Twin")


def test_an_unknown_survives_a_move_to_another_ruleset(mine):
    mine(WEAKENED, "convert Oren --ruleset spelljammer", "advance 1d")
    assert days(mine, "Oren", "weakened") == (3, 39)
    mine("told Oren weakened size=9 --for 2d", "wizard off")


EITHER = "cast Oren Ward spent=4 --miscast --dice weakened/drained"


def test_one_of_two_effects_allows_for_both(mine):
    """Weakened takes 2d6 + 2 for 4d10 days. Drained takes 3d6 + 4 for 4d10 weeks, and then a day for each point."""
    mine(EITHER)
    assert (stat(mine, "Oren", "puissance"), days(mine, "Oren", "weakened/drained")) == ([8, 26], (4, 302))
    mine("advance 40d")
    assert (stat(mine, "Oren", "puissance"), days(mine, "Oren", "weakened/drained")) == ([8, 29], (1, 262))
    assert "kind" in mine.refused("wizard off")
    mine("advance 262d", "wizard off")
    assert mine.stats("puissance", name="Oren") == 30


@pytest.mark.parametrize(
    ("news", "puissance", "length"),
    [
        (["--as weakened"], [16, 26], (1, 37)),
        (["--as drained"], [8, 23], (32, 299)),
        (["size=9", "--as drained"], 21, (34, 286)),
        (["--as drained size=9"], 21, (34, 286)),
    ],
)
def test_told_settles_which_effect_it_was(mine, news, puissance, length):
    mine(EITHER, "advance 3d", *(f"told Oren weakened/drained {each}" for each in news))
    [settled] = mine.mage("Oren")["effects"]
    assert (stat(mine, "Oren", "puissance"), days(mine, "Oren", settled["id"])) == (puissance, length)


def test_a_time_that_was_told_outlasts_the_news_of_which_effect_it_was(mine):
    mine(EITHER, "told Oren weakened/drained size=9 --for 37d", "advance 30d")
    assert "drained" in mine.refused("told Oren weakened/drained --as unsteady")
    mine("told Oren weakened/drained --as drained", "wizard off")
    assert (stat(mine, "Oren", "puissance"), effect(mine, "Oren", "drained")["minutes_left"]) == (23, 7 * DAY)


def test_one_of_two_effects_is_given_carried_retracted_and_ended_like_any(mine):
    mine("advance 1d", "afflict Oren weakened/drained", "export mage Oren oren.toml", "import mage oren.toml --as Twin")
    mine(f"retract {len(WIZARDS)}", "graph Oren")
    assert stat(mine, "Twin", "puissance") == stat(mine, "Oren", "puissance") == [0, 28]
    mine("end Oren weakened/drained", "told Twin weakened/drained --as weakened")
    assert (stat(mine, "Oren", "puissance"), days(mine, "Twin", "weakened")) == (30, (4, 40))


@pytest.mark.parametrize(
    ("cast", "word", "key"),
    [
        ("Ila Bolt", "blind", "blindness"),
        ("Oren Ward spent=4", "weakened", "weakened"),
        ("Oren Ward spent=4", "weakened/drained", "weakened/drained"),
    ],
)
def test_a_word_for_a_row_may_end_in_a_length(mine, cast, word, key):
    assert "not a span" in mine.refused(f"cast {cast} --miscast --dice '{word} for luck'")
    assert "21 days" in mine.text(f"cast {cast} --miscast --dice '{word} for 3 weeks'").replace("3 weeks", "21 days")
    assert effect(mine, cast.split()[0], key)["minutes_left"] == 21 * DAY


def test_points_that_an_unknown_maximum_may_have_taken_stay_a_range(mine):
    """Ila has 20 HP, and a night restores 1."""
    mine("invent Ila Frail hp=-?", "end Ila frail")
    assert (stat(mine, "Ila", "hp"), mine.mage("Ila")["stats"]["hp"]["max"]) == ([0, 19], 20)
    mine("do Ila hurt amount=4", "advance 6d", "export mage Ila ila.toml", "import mage ila.toml --as Twin")
    assert stat(mine, "Ila", "hp") == stat(mine, "Twin", "hp") == [2, 20]
    assert "2 to 20/20" in mine.text("show Ila")
    assert "Ila's hp" in mine.refused("wizard off")
    mine("set Ila hp=7", "advance 1d")
    assert stat(mine, "Ila", "hp") == 8
    mine("advance 17d", "wizard off")
    assert stat(mine, "Twin", "hp") == 20


@pytest.mark.parametrize(
    ("change", "damage", "news", "points"), [("-?", 0, -3, 17), ("-?", 5, -3, [12, 14]), ("+?", 5, 3, 15)]
)
def test_news_of_a_maximum_narrows_the_points(mine, change, damage, news, points):
    """Which came first, the damage or the lower maximum, is not kept."""
    mine(f"invent Ila Odd hp={change}", f"set Ila hp-={damage}", f"told Ila odd hp={news}")
    assert stat(mine, "Ila", "hp") == points


def test_a_recovery_that_needs_an_unknown_is_named_as_left_out(mine):
    mine("add Tam --ruleset savage pp=2/10", "invent Tam Slow pp_per_hour=-?")
    assert "Left out, since you were not told: the recovery of PP" in mine.text("advance 2h --answer pp_per_hour=?")
    assert stat(mine, "Tam", "pp") == 2


@pytest.mark.parametrize(
    ("cause", "name", "key", "stat_key", "now"),
    [
        (WEAKENED, "Oren", "weakened", "puissance", 17),
        (DRAINED, "Oren", "drained", "puissance", 17),
        (EITHER, "Oren", "weakened/drained", "puissance", 17),
        ("invent Ila Lame dex=-?", "Ila", "lame", "dex", 11),
    ],
)
def test_a_stat_as_it_stands_settles_the_size(mine, cause, name, key, stat_key, now):
    mine(cause)
    assert "outside" not in mine.text(f"told {name} {key} {stat_key}/now={now}")
    assert stat(mine, name, stat_key) == now


def test_a_stat_that_settles_nothing_is_refused(mine):
    mine(WEAKENED)
    assert "puissance/now" in mine.refused("told Oren weakened puissance=17")
    assert "16 to 26" in mine.refused("told Oren weakened puissance/now=33")
    assert "cannot make" in mine.refused("told Oren weakened size=9 puissance/now=17")
    mine(DRAINED)
    assert "does not settle" in mine.refused("told Oren weakened puissance/now=10")


@pytest.mark.parametrize(
    ("news", "allowed"), [("size=1", "4 to 14"), ("puissance/now=5", "4 to 14"), ("--for 100d", "4 to 40 days")]
)
def test_news_outside_the_range_is_taken_and_pointed_out(mine, news, allowed):
    mine(WEAKENED)
    assert f"where they allow {allowed}" in " ".join(mine.text(f"told Oren weakened {news}").split())


@pytest.mark.parametrize("dice", ["16,4,2,2", "16,40,12,2", "16,17,7,2", "18,3,4,2,2", "18,18,40,2,2", "18,9,5,2,2"])
def test_whichever_of_the_two_it_was_lies_within_the_range(mine, dice):
    mine("add Twin --ruleset puissance puissance=30 mp=100", "learn Twin Ward")
    mine(EITHER, f"cast Twin Ward spent=4 --miscast --dice {dice}")
    for _ in range(24):
        real = [each for each in mine.mage("Twin")["effects"] if each["id"] != "unsteady"]
        if not real:
            break
        (least, greatest), (earliest, latest) = stat(mine, "Oren", "puissance"), days(mine, "Oren", "weakened/drained")
        assert least <= stat(mine, "Twin", "puissance") <= greatest
        assert earliest <= real[0]["minutes_left"] / DAY <= latest
        mine("advance 13d")


def test_the_graph_allows_for_one_of_two_effects_to_be_over(mine):
    mine(EITHER)
    ranges = [point.get("range") for point in mine("graph Oren puissance --ahead 10d")["stats"]["puissance"]]
    assert ranges[-2:] == [[8, 26], [8, 30]]
