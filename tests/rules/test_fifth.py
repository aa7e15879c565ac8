"""Spell slots, concentration, rests and sewer plague. The wild surges are in test_fifth_surges.py."""

import re
from pathlib import Path

import pytest

from tests.fights.looks import hp, keeping, rolled, running, seen_by_players
from tests.support.game import DAY, HOUR, Game
from tests.support.short_cuts import played_once

README = Path(__file__).parents[2] / "README.md"
ABILITIES = ["str", "dex", "con", "int", "wis", "cha"]
SLOTS = {  # at each level, the number of slots of level 1, 2, 3...
    1: "2",
    2: "3",
    3: "42",
    4: "43",
    5: "432",
    6: "433",
    7: "4331",
    8: "4332",
    9: "43331",
    10: "43332",
    11: "433321",
    12: "433321",
    13: "4333211",
    14: "4333211",
    15: "43332111",
    16: "43332111",
    17: "433321111",
    18: "433331111",
    19: "433332111",
    20: "433332211",
}
BLESSED = [("Bless", "Mira")]


@pytest.fixture
@played_once
def mira(game):
    game(
        "add Mira --ruleset fifth level=5 hp=100",
        "add Grom --ruleset companion hp=30",
        "learn Mira Bolt",
        "learn Mira Spark spell_level=0",
        "learn Mira Bless spell_level=1 concentration=yes",
        "learn Mira Web spell_level=2 concentration=yes --for 1m",
    )
    return game


def pools(game, *keys):
    stats = game.mage()["stats"]
    return [(stats[key]["value"], stats[key]["max"]) for key in keys]


def slots(game):
    return game.stats("slots1", "slots2", "slots3")


def plague(game, name=None):
    """The level of exhaustion, and the ids of the effects."""
    return game.stats("exhaustion", name=name), [effect for effect, _ in game.effects(name)]


def test_defaults(game):
    game("add Mira --ruleset fifth", "learn Mira Bolt")
    assert game.stats("level", "hit_die", "con_save", "exhaustion", "wild") == (1, 6, 0, 0, "no")
    assert game.stats(*ABILITIES) == (10,) * 6
    assert pools(game, "hp", "hit_dice", "slots1", "slots2") == [(8, 8), (1, 1), (2, 2), (0, 0)]
    assert game.mage()["spells"][0]["fields"] == {
        "spell_level": 1,
        "concentration": "no",
        "ritual": "no",
        "prepared": "yes",
    }
    assert game.mage()["barred"] is None


@pytest.mark.parametrize(
    "line",
    [
        "set Mira level=0",
        "set Mira level=21",
        "set Mira exhaustion=-1",
        "set Mira exhaustion=7",
        "set Mira wild=maybe",
        "learn Mira Wish spell_level=-1",
        "learn Mira Wish spell_level=10",
        "learn Mira Wish concentration=maybe",
        "cast Mira Bolt slot=0",
        "cast Mira Bolt slot=10 --force",
        "cast Mira Web slot=1",
        "cast Mira Web slot=1 --force",
    ],
)
def test_a_value_out_of_range_is_refused(mira, line):
    assert mira.refused(line)


@pytest.mark.parametrize("level", SLOTS)
def test_the_slots_and_hit_dice_of_each_level(game, level):
    expected = [(level, level), *((int(count), int(count)) for count in SLOTS[level].ljust(9, "0"))]
    keys = ["hit_dice", *(f"slots{n}" for n in range(1, 10))]
    game(f"add Mira --ruleset fifth level={level}")
    assert pools(game, *keys) == expected
    for start in (1, 20):
        game("remove Mira", f"add Mira --ruleset fifth level={start}", f"set Mira level={level}")
        assert pools(game, *keys) == expected


def test_new_points_come_full_and_spent_ones_stay_spent(game):
    game("add Mira --ruleset fifth", "cast Mira Bolt spell_level=1", "set Mira hit_dice=0", "set Mira level=5")
    assert pools(game, "slots1", "slots2", "slots3", "hit_dice", "hp") == [(3, 4), (3, 3), (2, 2), (4, 5), (8, 8)]


def test_a_maximum_that_is_set_no_longer_follows_the_level(game):
    game("add Mira --ruleset fifth slots1=6", "set Mira hit_dice=2/3 slots9=1/1", "set Mira level=7")
    assert pools(game, "slots1", "hit_dice", "slots9", "slots2") == [(6, 6), (2, 3), (1, 1), (3, 3)]


@pytest.mark.parametrize(("con", "modifier"), [(1, -5), (7, -2), (8, -1), (9, -1), (11, 0), (12, 1), (15, 2), (20, 5)])
def test_the_save_follows_the_con_modifier_until_it_is_set(mira, con, modifier):
    mira(f"set Mira con={con}")
    assert mira.stats("con_save") == modifier
    mira("set Mira con_save=7", "set Mira con=14")
    assert mira.stats("con_save") == 7


@pytest.mark.parametrize(
    ("cast", "left"),
    [
        ("Bolt", (3, 3, 2)),
        ("Web", (4, 2, 2)),
        ("Bolt slot=3", (4, 3, 1)),
        ("Bolt spell_level=2", (4, 2, 2)),
        ("Spark", (4, 3, 2)),
        ("Spark slot=2", (4, 3, 2)),
        ("Bolt --force", (3, 3, 2)),
    ],
)
def test_a_cast_spends_one_slot_and_rolls_nothing(mira, cast, left):
    reply = mira(f"cast Mira {cast} target=Grom")
    assert (reply["outcome"], reply["rows"], reply["rolls"]) == ("success", [], [])
    assert (reply["worked"], reply["landed"], slots(mira)) == (True, ["Grom"], left)


@pytest.mark.parametrize("slot", range(1, 10))
def test_each_slot_comes_from_its_own_pool(game, slot):
    game("add Mira --ruleset fifth level=20", f"cast Mira Bolt spell_level=1 slot={slot}")
    left = tuple(int(count) - (n == slot) for n, count in enumerate(SLOTS[20], 1))
    assert game.stats(*(f"slots{n}" for n in range(1, 10))) == left


@pytest.mark.parametrize(("fields", "dice"), [("", "3d6"), ("slot=3", "5d6")])
def test_an_amount_can_grow_with_the_slot(mira, fields, dice):
    reply = mira("learn Mira Bolt --harms '(slot + 2)d6'", f"cast Mira Bolt target=Grom {fields} --dice 12")
    assert (rolled(reply), hp(mira, "Grom")) == ([(dice, 12)], 18)


@pytest.mark.parametrize("cast", ["Bolt slot=1", "Bolt slot=4"])
def test_without_that_very_slot_a_cast_is_barred_until_it_is_forced(mira, cast):
    mira("set Mira slots1=0")
    assert mira.refused(f"cast Mira {cast}")
    assert mira(f"cast Mira {cast} --force")["worked"]
    assert mira.stats("slots1", "slots2", "slots3", "slots4") == (0, 3, 2, 0)


def test_a_cantrip_needs_no_slot(game):
    assert game("add Mira --ruleset fifth slots1=0/2", "cast Mira Spark spell_level=0")["outcome"] == "success"


@pytest.mark.parametrize("stats", ["hp=0", "exhaustion=6"])
def test_a_mage_who_is_down_or_spent_is_barred(mira, stats):
    mira("set Mira hp=1 exhaustion=5")
    assert mira.mage()["barred"] is None
    mira("cast Mira Bolt", f"set Mira {stats}")
    assert mira.mage()["barred"]
    assert mira.refused("cast Mira Bolt")
    assert mira.refused("cast Mira Spark")
    assert (mira("cast Mira Bolt --force")["outcome"], slots(mira)) == ("success", (2, 3, 2))


@pytest.mark.parametrize(("fields", "on"), [("", ["Mira"]), ("target=Grom,Mira", ["Grom", "Mira"])])
def test_concentration_with_no_length_is_held(mira, fields, on):
    mira(f"cast Mira Bless {fields}", "advance 12h")
    assert sorted(keeping(mira, "Mira")) == [("Bless", name) for name in on]
    assert [running(mira, name) for name in on] == [[("Bless", None)]] * len(on)
    mira("end Mira Bless")
    assert keeping(mira, "Mira") == []


def test_concentration_with_a_length_runs_out(mira):
    mira("cast Mira Web target=Grom", "round 9")
    assert running(mira, "Grom") == [("Web", 1)]
    assert mira("round", "do Mira hurt amount=5")["rolls"] == []
    assert keeping(mira, "Mira") == []


def test_a_spell_without_concentration_or_a_length_does_not_run(mira):
    mira("cast Mira Bolt target=Grom")
    assert (keeping(mira, "Mira"), mira.effects("Grom")) == ([], [])


@pytest.mark.parametrize(
    ("cast", "kept"),
    [
        ("Web target=Grom", [("Web", "Grom")]),
        ("Bless", BLESSED),
        ("Bless target=Grom", [("Bless", "Grom")]),
        ("Guidance spell_level=0 concentration=yes", [("Guidance", "Mira")]),
        ("Bolt", [("Bless", "Grom"), ("Bless", "Innkeeper")]),
    ],
)
def test_new_concentration_ends_the_old_on_everyone(mira, cast, kept):
    mira("cast Mira Bless target=Grom,Innkeeper", f"cast Mira {cast}")
    assert sorted(keeping(mira, "Mira")) == kept
    assert [spell for spell, _ in running(mira, "Grom")] == [spell for spell, on in kept if on == "Grom"]


def test_a_barred_cast_leaves_concentration_alone(mira):
    mira("cast Mira Bless", "set Mira slots2=0 slots3=0")
    assert mira.refused("cast Mira Web")
    assert keeping(mira, "Mira") == BLESSED


@pytest.mark.parametrize("line", ["cast Mira Web target=Innkeeper", "do Mira hurt amount=1 --dice 1"])
def test_only_the_casters_own_concentration_ends(mira, line):
    mira("add Odo --ruleset fifth", "learn Mira Armor --for 8h", "learn Mira Bless --gives wis=2", "cast Mira Armor")
    mira("cast Mira Bless", "cast Odo Haste concentration=yes target=Mira")
    assert mira.stats("wis") == 12
    mira(line)
    assert (sorted(dict(running(mira, "Mira"))), mira.stats("wis")) == (["Armor", "Haste"], 10)


@pytest.mark.parametrize(
    ("stats", "damage", "lowest"),
    [
        ("con=10", 1, 10),
        ("con=10", 21, 10),
        ("con=10", 22, 11),
        ("con=10", 39, 19),
        ("con_save=15", 59, 14),
        ("con_save=15", 60, 15),
        ("con_save=15", 99, 15),
        ("con=16", 5, 7),
        ("con=7", 5, 12),
        ("con=20 con_save=1", 5, 9),
        ("exhaustion=1", 5, 12),
        ("con=14 exhaustion=3", 24, 16),
    ],
)
def test_the_lowest_roll_that_keeps_concentration(mira, stats, damage, lowest):
    mira(f"set Mira {stats}", "cast Mira Bless target=Grom,Innkeeper")
    assert rolled(mira(f"do Mira hurt amount={damage} --dice {lowest}")) == [("1d20", lowest)]
    assert (hp(mira, "Mira"), len(keeping(mira, "Mira"))) == (100 - damage, 2)
    mira("undo", f"do Mira hurt amount={damage} --dice {lowest - 1}")
    assert (hp(mira, "Mira"), keeping(mira, "Mira"), running(mira, "Grom")) == (100 - damage, [], [])


@pytest.mark.parametrize(("con_save", "damage", "roll", "kept"), [(9, 1, 1, BLESSED), (0, 42, 20, [])])
def test_a_one_or_a_twenty_is_only_a_number(mira, con_save, damage, roll, kept):
    mira(f"set Mira con_save={con_save}", "cast Mira Bless", f"do Mira hurt amount={damage} --dice {roll}")
    assert keeping(mira, "Mira") == kept


@pytest.mark.parametrize(("damage", "left", "kept"), [(0, 100, BLESSED), (100, 0, []), (130, 0, [])])
def test_no_damage_and_a_fall_to_zero_need_no_save(mira, damage, left, kept):
    reply = mira("cast Mira Bless", f"do Mira hurt amount={damage}")
    assert (reply["rolls"], hp(mira, "Mira"), keeping(mira, "Mira")) == ([], left, kept)


def test_only_a_mage_who_concentrates_saves(mira):
    mira("add Odo --ruleset fifth", "learn Odo Armor --for held", "cast Odo Armor", "cast Mira Bless target=Odo")
    assert mira("do Odo hurt amount=3")["rolls"] == []
    assert mira("do Odo hurt amount=9")["rolls"] == []
    assert sorted(dict(running(mira, "Odo"))) == ["Armor", "Bless"]


@pytest.mark.parametrize(("cast", "saves"), [("Bolt concentration=yes", 1), ("Web concentration=no", 0)])
def test_concentration_that_is_given_with_a_cast_holds_for_it(mira, cast, saves):
    assert len(mira(f"cast Mira {cast}", "do Mira hurt amount=1")["rolls"]) == saves


def test_a_harmful_spell_makes_each_target_save_in_turn(mira):
    mira("add Odo --ruleset fifth hp=40", "add Ila --ruleset spelljammer", "learn Ila Blast --harms 4d6")
    mira("cast Mira Bless", "cast Odo Haste concentration=yes")
    reply = mira("cast Ila Blast target=Odo,Mira --dice 10,24,11,12")
    assert rolled(reply)[1:] == [("4d6", 24), ("1d20", 11), ("1d20", 12)]
    assert (hp(mira, "Odo", "Mira"), keeping(mira, "Odo"), keeping(mira, "Mira")) == ((16, 76), [], BLESSED)


@pytest.mark.parametrize(("start", "end"), [(0, 7), (50, 57), (98, 100)])
def test_healing(mira, start, end):
    mira(f"set Mira hp={start}", "do Mira heal amount=7")
    assert hp(mira, "Mira") == end


@pytest.mark.parametrize(
    ("stats", "fields", "die", "faces", "healed"),
    [
        ("con=10", "", "1d6", [4], 4),
        ("con=14", "dice=2", "1d6", [1, 6], 11),
        ("con=14 con_save=9", "", "1d6", [3], 5),
        ("con=6", "dice=3", "1d6", [1, 2, 6], 6),
        ("hit_die=10 exhaustion=2", "", "1d10", [9], 9),
        ("con=30", "dice=5", "1d6", [6] * 5, 50),
    ],
)
def test_a_short_rest_spends_hit_dice_one_by_one(mira, stats, fields, die, faces, healed):
    mira(f"set Mira hp=50 slots1=0 {stats}")
    reply = mira(f"do Mira short-rest {fields} --dice {','.join(map(str, faces))}")
    assert rolled(reply) == [(die, face) for face in faces]
    assert mira.stats("hp", "hit_dice", "slots1") == (50 + healed, 5 - len(faces), 0)


def test_a_short_rest_heals_nothing_without_a_hit_die(mira):
    mira("set Mira hp=50 hit_dice=0")
    code, _ = mira.raw("do Mira short-rest")
    assert (code in (0, 1), mira.stats("hp", "hit_dice")) == (True, (50, 0))


@pytest.mark.parametrize(
    ("start", "line", "after"),
    [
        (1, "sleep Mira", (100, 5, 4, 2, 2)),
        (1, "advance morning", (100, 5, 4, 2, 2)),
        (1, "advance 2d", (100, 5, 4, 2, 1)),
        (1, "advance 1w", (100, 5, 4, 2, 0)),
        (1, "advance 21h59m", (1, 0, 0, 1, 3)),
        (1, "advance 2d --no-rest", (1, 0, 0, 1, 3)),
        (0, "sleep Mira", (0, 0, 0, 1, 3)),
        (0, "advance 2d", (0, 0, 0, 1, 3)),
    ],
)
def test_sleep_is_a_long_rest(mira, start, line, after):
    mira(f"set Mira hp={start} hit_dice=0 slots1=0 slots3=1 exhaustion=3", line)
    assert mira.stats("hp", "hit_dice", "slots1", "slots3", "exhaustion") == after


@pytest.mark.parametrize(("before", "after"), [(0, 1), (2, 3), (4, 5)])
def test_sewer_plague_starts_with_a_level_of_exhaustion(mira, before, after):
    mira(f"set Mira exhaustion={before}", "afflict Mira sewer-plague")
    assert (mira.stats("exhaustion"), mira.effects()) == (after, [("sewer-plague", None)])


@pytest.mark.parametrize("rest", ["", "--no-rest"])
@pytest.mark.parametrize(
    ("stats", "days", "dice", "exhaustion"),
    [
        ("con=10", 1, "12", 2),
        ("con=10", 1, "13", 0),
        ("con=14", 1, "10", 2),
        ("con=14", 1, "11", 0),
        ("exhaustion=2", 1, "16", 4),
        ("exhaustion=2", 1, "17", 2),
        ("con=10", 3, "12,15,12", 2),
        ("con=10", 9, "12,15,13", 0),
        ("con=10", 4, "1,1,1,1", 5),
    ],
)
def test_the_plague_is_saved_against_each_morning(mira, stats, days, dice, exhaustion, rest):
    mira(f"set Mira {stats}", "afflict Mira sewer-plague", f"advance {days}d --dice {dice} {rest}")
    assert plague(mira) == (exhaustion, ["sewer-plague"] if exhaustion else [])


@pytest.mark.parametrize(("start", "minutes"), [("1h", 21 * HOUR), ("21h30m", 30), ("22h", DAY)])
def test_the_save_falls_at_six_whenever_the_plague_began(mira, start, minutes):
    mira(f"advance {start}", "afflict Mira sewer-plague", f"advance {minutes - 1}m")
    assert mira.stats("exhaustion") == 1
    mira("advance 1m --dice 1")
    assert mira.stats("exhaustion") == 2


def test_the_saves_stop_at_six_levels(mira):
    mira("set Mira exhaustion=4", "afflict Mira sewer-plague", "advance 1d --dice 1", "set Mira con_save=30")
    assert mira.refused("advance 1d --dice 20")
    mira("advance 1w")
    assert plague(mira) == (6, ["sewer-plague", "dead"])


@pytest.mark.parametrize(("line", "exhaustion"), [("sleep Mira", 2), ("advance 1d --dice 1", 3)])
def test_with_the_plague_sleep_restores_all_but_hp_and_exhaustion(mira, line, exhaustion):
    mira("set Mira hp=5 hit_dice=0 slots1=0 exhaustion=1", "afflict Mira sewer-plague", line)
    assert mira.stats("hp", "hit_dice", "slots1", "exhaustion") == (5, 5, 4, exhaustion)


def test_the_sleep_comes_before_the_save_that_ends_the_plague(mira):
    mira("set Mira hp=5", "afflict Mira sewer-plague", "advance 1d --dice 20")
    assert (hp(mira, "Mira"), plague(mira)) == (5, (0, []))
    mira("advance 1d")
    assert hp(mira, "Mira") == 100


def test_with_the_plague_each_hit_die_heals_half_and_other_healing_all(mira):
    mira("set Mira hp=50 con=14", "afflict Mira sewer-plague", "do Mira short-rest dice=2 --dice 3,5")
    assert mira.stats("hp", "hit_dice") == (50 + 2 + 3, 3)
    mira("do Mira heal amount=10")
    assert hp(mira, "Mira") == 65


@pytest.mark.parametrize("days", [1, 4])
def test_exposure_lasts_1d4_days_and_then_starts_the_plague(mira, days):
    assert mira.refused("afflict Mira exposed --dice 5")
    mira(f"afflict Mira exposed --dice {days}")
    assert (mira.stats("exhaustion"), mira.effects()) == (0, [("exposed", days * DAY)])
    mira.lasts_exactly("exposed", days * DAY)
    assert plague(mira) == (1, ["sewer-plague"])


def test_exposure_that_ends_at_six_is_too_late_for_that_mornings_save(mira):
    mira("advance morning", "afflict Mira exposed --dice 1")
    assert mira.refused("advance 1d --dice 20")
    mira("advance 2d --dice 1")
    assert plague(mira) == (2, ["sewer-plague"])


def test_exposure_that_is_ended_by_hand_starts_nothing(mira):
    mira("afflict Mira exposed --dice 1", "end Mira exposed")
    assert plague(mira) == (0, [])
    mira("advance 2d")
    assert plague(mira) == (0, [])


@pytest.mark.parametrize("rest", ["", "--no-rest"])
@pytest.mark.parametrize(
    "parts", [["1d --dice 1", "2d --dice 12,15,14,13"], ["46h --dice 1,12,15", "1m", "25h59m --dice 14,13"]]
)
def test_saves_go_by_time_and_then_by_roster_however_an_advance_is_split(mira, parts, rest):
    mira("add Abe --ruleset fifth hp=3/8", "afflict Abe sewer-plague", "afflict Mira exposed --dice 1")
    whole = mira(f"advance 3d --dice 1,12,15,14,13 {rest}", "show")
    assert (plague(mira, "Mira"), plague(mira, "Abe")) == ((3, ["sewer-plague"]), (0, []))
    assert mira("undo", *[f"advance {part} {rest}" for part in parts], "show") == whole


@pytest.mark.parametrize(
    "line",
    [
        "cast Mira Web slot=3",
        "do Mira hurt amount=9 --dice 1",
        "do Mira short-rest",
        "set Mira level=9",
        "sleep Mira",
        "advance 3d --dice 1,1",
    ],
)
def test_undo_and_redo(mira, line):
    before = mira("set Mira hp=50", "cast Mira Bless target=Grom", "afflict Mira exposed --dice 1", "show")
    after = mira(line, "show")
    assert after != before
    assert (mira("undo", "show"), mira("redo", "show")) == (before, after)


def test_players_cannot_tell_a_strong_foe_from_a_weak_one(tmp_path):
    seen = []
    for folder, stats in (("weak", "level=3 hp=30"), ("strong", "level=17 hp=90 con=16 exhaustion=1")):
        game = Game(tmp_path / folder, "new test", f"add Lich --ruleset fifth --side foe {stats}")
        game("learn Lich Fog concentration=yes", "cast Lich Fog", "do Lich hurt amount=4 --dice 18")
        game("do Lich short-rest --dice 6", "sleep Lich", "cast Lich Fog")
        lich = game.mage("Lich", "--player-view")
        assert (lich["stats"], lich["spells"], running(game, "Lich", "--player-view")) == ({}, [], [("Fog", None)])
        seen.append([seen_by_players(game, line) for line in ("show", "log", "odds Lich Fog")])
    assert seen[0] == seen[1]


def test_a_sheet_carries_concentration_the_plague_and_what_follows(mira, tmp_path):
    mira("set Mira slots2=1/7", "cast Mira Bless target=Mira,Innkeeper", "afflict Mira sewer-plague")
    mira("export mage Mira mira.toml")
    far = Game(tmp_path / "far", "new far", "date day 15 23:10", "import mage mira.toml")
    for key in ("stats", "spells", "keeping"):
        assert far.mage()[key] == mira.mage()[key]
    assert far.effects() == mira.effects()
    far("set Mira level=6 con=12", "do Mira hurt amount=1 --dice 10")
    assert pools(far, "slots1", "slots2", "slots3", "hit_dice") == [(3, 4), (1, 7), (3, 3), (6, 6)]
    assert (far.stats("con_save"), keeping(far, "Mira")) == (1, [])
    far("advance morning --dice 11")
    assert (hp(far, "Mira"), plague(far)) == (99, (2, ["sewer-plague"]))


def test_a_sheet_carries_an_exposure(mira, tmp_path):
    mira("afflict Mira exposed --dice 2", "advance 1d", "export mage Mira mira.toml")
    far = Game(tmp_path / "far", "new far", "import mage mira.toml")
    far.lasts_exactly("exposed", DAY)
    assert plague(far) == (1, ["sewer-plague"])


@pytest.mark.parametrize(
    "credit",
    [r"System Reference Document 5\.2\.1", "Wizards of the Coast LLC", r"CC.BY.4\.0", "https?://", "[Rr]estated"],
)
def test_the_rules_and_the_readme_give_credit(game, credit):
    for text in (game.text("rules fifth"), README.read_text(encoding="utf-8")):
        assert re.search(credit, " ".join(text.split()))
