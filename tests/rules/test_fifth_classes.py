"""Classes, which slot a cast spends, and the ways in which slots come back. The numbers are the game's own."""

import pytest

from tests.support.game import install

CLASSES = {  # at level 5: the hit die, the ability, the caster level, and whether CON saves are proficient
    "mage": (6, "int", 5, False),
    "barbarian": (12, "int", 0, True),
    "bard": (8, "cha", 5, False),
    "cleric": (8, "wis", 5, False),
    "druid": (8, "wis", 5, False),
    "fighter": (10, "int", 0, True),
    "monk": (8, "int", 0, False),
    "paladin": (10, "cha", 3, False),
    "ranger": (10, "wis", 3, False),
    "rogue": (8, "int", 0, False),
    "sorcerer": (6, "cha", 5, True),
    "warlock": (8, "cha", 0, False),
    "wizard": (6, "int", 5, False),
}
SLOTS = ("slots1", "slots2", "slots3")


def add(game, stats):
    game(f"add Mira --ruleset fifth hp=30 {stats}", "learn Mira Zap spell_level=1")
    return game


def pool(game, key):
    stat = game.mage()["stats"][key]
    return stat["value"], stat["max"]


@pytest.mark.parametrize("name", CLASSES)
def test_what_follows_the_class(game, name):
    die, ability, caster_level, is_proficient = CLASSES[name]
    modifier = {"int": 1, "wis": 2, "cha": 4}[ability]
    expected = (die, ability, caster_level, 8 + 3 + modifier, 3 + modifier, -1 + 3 * is_proficient, 13, 0)
    keys = ("hit_die", "ability", "caster_level", "spell_dc", "spell_attack", "con_save", "ac", "temp_hp")
    add(game, f"class={name} level=5 int=12 wis=15 cha=18 con=9 dex=16")
    assert game.stats(*keys) == expected
    game("set Mira class=cleric", f"set Mira class={name}")
    assert game.stats(*keys) == expected


def test_each_stat_follows_until_it_is_set(game):
    add(game, "class=wizard level=5 int=16 cha=12")
    game("set Mira ability=cha hit_die=8 ac=15", "set Mira class=cleric dex=20 level=9")
    assert game.stats("ability", "hit_die", "ac", "spell_dc") == ("cha", 8, 15, 8 + 4 + 1)
    game("set Mira ability= ac=")
    assert game.stats("ability", "ac", "spell_dc") == ("wis", 15, 8 + 4)


@pytest.mark.parametrize(
    ("level", "slots"), [(1, (2, 0, 0)), (2, (2, 0, 0)), (3, (3, 0, 0)), (5, (4, 2, 0)), (9, (4, 3, 2))]
)
def test_a_half_casters_slots(game, level, slots):
    assert add(game, f"class=paladin level={level}").stats(*SLOTS) == slots


@pytest.mark.parametrize(
    ("level", "slots", "slot"),
    [(1, 1, 1), (2, 2, 1), (3, 2, 2), (8, 2, 4), (10, 2, 5), (11, 3, 5), (16, 3, 5), (17, 4, 5)],
)
def test_a_warlocks_slots_and_their_level(game, level, slots, slot):
    add(game, f"class=warlock level={level}")("learn Mira Zap --harms slot")
    assert f"Apply {slot} damage" in game.text("cast Mira Zap target=Rat")
    assert pool(game, "pact_slots") == (slots - 1, slots)
    assert game.stats(*SLOTS) == (0, 0, 0)


@pytest.mark.parametrize(("level", "dice"), [(1, 1), (4, 1), (5, 2), (10, 2), (11, 3), (16, 3), (17, 4)])
def test_a_cantrips_dice(game, level, dice):
    add(game, f"level={level}")("learn Mira Zap spell_level=0 --harms (cantrip_dice)d10")
    assert [roll["dice"] for roll in game("cast Mira Zap target=Rat")["rolls"]] == [f"{dice}d10"]


def test_a_new_level_brings_what_the_class_gives(game):
    add(game, "class=sorcerer")("cast Mira Zap")
    assert pool(game, "sorcery_points") == (0, 0)
    game("level Mira hp+=4")
    assert [pool(game, key) for key in ("sorcery_points", "slots1", "hit_dice", "hp")] == [
        (2, 2),
        (2, 3),
        (2, 2),
        (34, 34),
    ]


def test_a_sheet_has_only_what_means_something(game):
    game("add Bram --ruleset fifth class=fighter level=5", "add Vex --ruleset fifth class=warlock level=5")
    game("add Goblin --ruleset fifth hp=7 --side foe")
    fighter, warlock, goblin = (game.text(f"show {name}") for name in ("Bram", "Vex", "Goblin"))
    for word in ("lots", "Spell", "Ability", "Wild", "Sorcery", "Arcane", "Temp", "Caster", "Pact"):
        assert word not in fighter
    assert "Pact slots 2/2" in warlock
    assert "Spell DC 11" in warlock
    assert "  HP 7/7, AC 10\n" in goblin
    assert game.mage("Goblin")["stats"].keys() == game.mage("Vex")["stats"].keys()


def test_a_stat_that_is_set_or_moved_comes_into_sight(game):
    game("add Goblin --ruleset fifth hp=7 dex=14 --side foe", "set Goblin temp_hp=3 slots1-=1")
    sheet = game.text("show Goblin")
    assert "DEX 14, Temp HP 3" in sheet
    assert "STR" not in sheet
    assert "1/2" in sheet
    game("learn Goblin Zap")
    assert "Spell DC 10" in game.text("show Goblin")


def test_a_cast_takes_the_lowest_slot_that_is_left_and_says_if_it_is_higher(game):
    add(game, "level=5 slots1=1/4 slots2=0/3")
    assert "higher" not in game.text("cast Mira Zap")
    assert "higher slot, of level 3" in game.text("cast Mira Zap")
    assert game.stats(*SLOTS) == (0, 0, 1)
    assert "no level 2 slots are left" in game.refused("cast Mira Zap slot=2")
    game("cast Mira Zap")
    assert "no level 1 slots are left" in game.refused("cast Mira Zap")


def test_a_pact_slot_goes_first_among_equals_only(game):
    add(game, "class=sorcerer level=6 caster_level=3 pact_level=3 slots1=1/4")
    left = [(game("cast Mira Zap"), game.stats("slots1", "pact_slots", "slots2"))[1] for _ in range(5)]
    assert left == [(0, 2, 2), (0, 1, 2), (0, 0, 2), (0, 0, 1), (0, 0, 0)]


def test_a_warlock_with_no_slots_is_told_so(game):
    add(game, "class=warlock")("cast Mira Zap")
    assert "no pact slots are left" in game.refused("cast Mira Zap")


@pytest.mark.parametrize(("how", "left"), [("", (1, 2)), ("slot=2", (1, 2)), ("as_ritual=yes", (1, 2))])
def test_a_surge_gives_back_only_the_slot_that_was_spent(game, how, left):
    add(game, "level=6 caster_level=1 pact_level=3 slots1=1/2")(f"cast Mira Zap ritual=yes {how} --row 69")
    assert game.stats("slots1", "pact_slots") == left


def test_a_ritual_spends_no_slot_and_never_surges(game):
    add(game, "level=3 wild=yes slots1=0/4")("learn Mira Zap ritual=yes")
    reply = game("cast Mira Zap as_ritual=yes")
    assert (reply["outcome"], reply["rolls"], game.stats("slots2", "calm_casts")) == ("success", [], (2, 0))
    assert "its own level" in game.refused("cast Mira Zap as_ritual=yes slot=2")
    game("learn Mira Zap ritual=no")
    assert "no ritual" in game.refused("cast Mira Zap as_ritual=yes")


def test_an_unprepared_spell_is_only_a_wizards_ritual(game):
    add(game, "class=wizard")("learn Mira Zap ritual=yes prepared=no")
    assert "not prepared" in game.refused("cast Mira Zap")
    game("cast Mira Zap as_ritual=yes", "set Mira class=cleric")
    assert "not prepared" in game.refused("cast Mira Zap as_ritual=yes")


def test_a_short_rest_fills_pact_slots_and_needs_a_hit_point(game):
    add(game, "class=warlock level=5 pact_slots=0/2")("set Mira hp=0")
    assert "1 HP" in game.refused("do Mira short-rest dice=0")
    game("set Mira hp=1", "do Mira short-rest dice=0")
    assert game.stats("pact_slots", "hp", "hit_dice") == (2, 1, 5)


def test_sleep_ends_concentration_and_temporary_hit_points_and_fills_the_pools(game):
    add(game, "class=sorcerer level=5 pact_level=2")("learn Mira Zap concentration=yes", "cast Mira Zap")
    game("set Mira temp_hp=5 sorcery_points=0", "sleep")
    assert (game.effects(), game.stats("temp_hp", "sorcery_points", "pact_slots")) == ([], (0, 5, 2))


def test_arcane_recovery_is_half_the_level_once_a_day(game):
    add(game, "class=wizard level=5")("set Mira slots1=0 slots2=2 slots3=0")
    assert "4 levels" in game.refused("do Mira arcane-recovery level1=1 level3=1")
    assert "from 0 to 1" in game.refused("do Mira arcane-recovery level2=2")
    assert "no slot was chosen" in game.refused("do Mira arcane-recovery")
    game("do Mira arcane-recovery level2=1")
    assert game.stats(*SLOTS) == (0, 3, 0)
    assert "used up" in game.refused("do Mira arcane-recovery level1=1")
    game("sleep", "set Mira slots1=0 slots2=0", "do Mira arcane-recovery level1=1 level2=1")
    assert game.stats(*SLOTS) == (1, 1, 2)
    game("set Mira class=cleric")
    assert "only a wizard" in game.refused("do Mira arcane-recovery level1=1")


@pytest.mark.parametrize(("slot", "price", "level"), [(1, 2, 2), (2, 3, 3), (3, 5, 5), (4, 6, 7), (5, 7, 9)])
def test_sorcery_points_make_a_slot(game, slot, price, level):
    add(game, f"class=sorcerer level={level - 1}")
    assert f"sorcerer of level {level}" in game.refused(f"do Mira points-to-slot slot_level={slot}")
    game(f"set Mira level={level} slots{slot}=0", f"do Mira points-to-slot slot_level={slot}")
    assert (game.stats("sorcery_points", f"slots{slot}"), game.effects()) == ((level - price, 1), [])
    assert f"takes {price} sorcery points" in game.refused(f"do Mira points-to-slot slot_level={slot}")


def test_slots_beyond_the_usual_number_last_until_sleep(game):
    add(game, "class=sorcerer level=5")("do Mira points-to-slot", "do Mira points-to-slot")
    assert pool(game, "slots1") == (6, 6)
    assert "+0" not in game.text("show Mira") + game.text("why Mira slots2")
    assert "hurt" not in game.text("recap")
    game("sleep")
    assert (pool(game, "slots1"), game.effects()) == ((4, 4), [])


def test_a_slot_makes_sorcery_points_up_to_the_maximum(game):
    add(game, "class=sorcerer level=5")
    assert "full" in game.refused("do Mira slot-to-points")
    game("set Mira sorcery_points=0", "do Mira slot-to-points slot_level=3")
    assert game.stats("sorcery_points", "slots3") == (3, 1)
    game("do Mira slot-to-points slot_level=3")
    assert game.stats("sorcery_points", "slots3") == (5, 0)
    game("set Mira sorcery_points=0")
    assert "no level 3 slots" in game.refused("do Mira slot-to-points slot_level=3")


def test_a_converted_mage_goes_on_following_and_hears_only_of_what_they_had(game):
    add(game, "class=warlock")("ruleset fork fifth mine", "convert Mira --ruleset mine", "set Mira class=cleric")
    assert game.stats("ability", "slots1", "pact_slots") == ("wis", 2, 0)
    told = game.text("convert Mira --ruleset puissance")
    assert "Level 1 slots" in told
    assert "Pact" not in told


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('[stats]\nhp = { shown = "hq > 0" }\n[actions.nap]\nsteps = []', '"hq"'),
        ('[actions.nap]\nshown = "1d6 > 3"\nsteps = []', "Dice cannot"),
        ('[actions.nap]\nrest = "1d4 hours"\nsteps = []', "Dice cannot"),
        ('[actions.nap]\nrest = "until dawn"\nsteps = []', "Give a length"),
        ('[actions.nap]\nrest = "1h"\nfields.n = { min = 1 }\nsteps = []', "may be 0"),
        ('[actions.nap]\nrest = "1h"\nsteps = []\n[actions.doze]\nrest = "2h"\nsteps = []', "Only one action"),
    ],
)
def test_the_check_of_shown_and_rest(game, text, problem):
    path = install(game, f'format = 3\nname = "Mine"\n{text}\n')
    code, printed = game.raw(["ruleset", "check", path])
    assert code == 1
    assert problem in printed
