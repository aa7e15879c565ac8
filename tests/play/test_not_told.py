"""What the player of a wizard was not told is a range, and is never rolled."""

import pytest

from tests.support.game import DAY, HOUR, Game, install

WIZARDS = (
    "new Mine",
    "wizard on",
    "add Ila --ruleset spelljammer",
    "learn Ila Bolt rank=3",
    "add Oren --ruleset puissance puissance=30 mp=100",
    "learn Oren Ward",
)
BLINDED = "cast Ila Bolt --dice 98,61,?"
WEAKENED = "cast Oren Ward spent=4 --miscast --dice 16,?"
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
    assert "the healing of Mend" in said(mine("cast Ila Mend --dice 5"))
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
