"""Where harm stops, what it ends, and what rest gives back, in each game."""

from itertools import permutations

import pytest


def effect_ids(game, name=None):
    return [effect for effect, _ in game.effects(name)]


def kept(game, name):
    return [(each["name"], each["on"]) for each in game.mage(name)["keeping"]]


@pytest.fixture
def tam(game):
    game("add Tam --ruleset savage", "add Uri --ruleset savage wild_card=no", "add Grom --ruleset companion")
    game("learn Tam Armor cost=6 --for held --upkeep 1", "learn Uri Armor --for held")
    return game


@pytest.mark.parametrize(("name", "most"), [("Tam", 4), ("Uri", 1)])
def test_damage_raises_wounds_no_further_than_incapacitated(tam, name, most):
    tam(f"do {name} hurt amount=40", f"do {name} hurt amount=40")
    assert tam.stats("wounds", name=name) == most


@pytest.mark.parametrize(("ally", "before", "after"), [("Uri", 0, 1), ("Uri", 1, 1), ("Uri", 3, 3), ("Grom", 4, 5)])
def test_defiling_wounds_an_ally_within_their_own_limit(tam, ally, before, after):
    tam(f"set {ally} wounds={before}", f"cast Tam Armor --miscast --answer defile=yes --answer ally={ally} --dice 5,5")
    assert tam.stats("wounds", name=ally) == after


@pytest.mark.parametrize(("wounds", "healed", "left"), [(3, 1, 2), (4, 1, 2), (4, 2, 1), (8, 1, 2), (4, 5, 0)])
def test_four_wounds_or_more_stand_for_three(tam, wounds, healed, left):
    tam(f"set Tam wounds={wounds}", f"do Tam heal amount={healed}")
    assert tam.stats("wounds", name="Tam") == left


@pytest.mark.parametrize("line", ["do Tam hurt amount=40", "set Tam fatigue=3", "set Tam wounds+=4"])
def test_being_incapacitated_ends_running_powers(tam, line):
    tam("cast Tam Armor target=Grom --dice 5,2", "do Tam hurt amount=17")
    assert kept(tam, "Tam") == [("Armor", "Grom")]
    tam(line)
    assert (kept(tam, "Tam"), tam.effects("Grom")) == ([], [])


def test_a_defiled_extra_loses_their_power(tam):
    tam("cast Uri Armor --dice 5", "cast Tam Armor --miscast --answer defile=yes --answer ally=Uri --dice 5,5")
    assert kept(tam, "Uri") == []


def test_a_backfired_power_outlasts_its_caster_who_cannot_renew_it(tam):
    tam("cast Tam Armor --row 3 --answer defile=no --answer likely_target=yes --answer worst=Grom")
    tam("do Tam hurt amount=40")
    assert kept(tam, "Tam") == [("Armor", "Grom")]
    assert "Incapacitated" in tam.refused("renew Tam Armor")


def test_power_points_return_only_from_the_end_of_the_last_power(tam):
    tam("set Tam fatigue=1", "cast Tam Armor target=Grom --dice 5,2", "advance 150m")
    assert tam.stats("pp", "fatigue", name="Tam") == (4, 0)
    tam("end Tam Armor", "advance 59m")
    assert tam.stats("pp", name="Tam") == 4
    tam("advance 1m")
    assert tam.stats("pp", name="Tam") == 9


@pytest.mark.parametrize("spans", [["149m"], ["20m", "129m"], ["90m", "59m"]])
def test_rest_begins_when_a_power_runs_out(tam, spans):
    tam('learn Tam Armor --for "90 minutes"', "cast Tam Armor target=Grom --dice 5,2")
    tam(*(f"advance {span}" for span in spans))
    assert tam.stats("pp", name="Tam") == 4
    tam("advance 1m")
    assert tam.stats("pp", name="Tam") == 9


@pytest.mark.parametrize("order", list(permutations([1, 2, 3])))
def test_arthritises_give_back_all_that_they_took_in_any_order(game, order):
    game("add Ila --ruleset spelljammer hp=17/20", *["afflict Ila arthritis"] * 3)
    assert game.mage()["stats"]["hp"] == {"value": 2, "max": 2, "base": 20}
    borne = [1, 2, 3]
    for which in order:
        game(f"end Ila arthritis:{borne.index(which) + 1}")
        borne.remove(which)
    assert game.mage()["stats"]["hp"] == {"value": 17, "max": 20}


def test_points_that_are_owed_travel_with_a_sheet(game):
    game("add Ila --ruleset spelljammer", *["afflict Ila arthritis"] * 2, "end Ila arthritis")
    game("export mage Ila ila.toml", "import mage ila.toml --as Wren", "cure Wren heal")
    assert game.stats("hp", name="Wren") == 20


@pytest.mark.parametrize(
    ("ruleset", "stats", "after"),
    [
        ("companion", "hp=1/30", 30),
        ("companion", "hp=1/30 hp_per_night=4", 5),
        ("companion", "hp=0/30", 0),
        ("dungeon-world", "hp=1/19", 10),
        ("dungeon-world", "hp=15/19", 19),
        ("dungeon-world", "hp=0/19", 0),
    ],
)
def test_sleep_heals_those_who_are_not_down(game, ruleset, stats, after):
    game(f"add Grom --ruleset {ruleset} {stats}", "advance 1d")
    assert game.stats("hp") == after


def test_a_dungeon_world_caster_who_is_down_cannot_cast(game):
    game("add Hesper --ruleset dungeon-world hp=0/10", "learn Hesper Light")
    assert "down" in game.refused("cast Hesper Light")


@pytest.fixture
def pip(game):
    game("add Pip --ruleset mausritter", "learn Pip Mend --cures injured")
    return game


def test_a_failed_save_bars_a_mouse_until_a_short_rest_and_a_remedy_ends_injured(pip):
    pip("do Pip hurt amount=6 --dice 20")
    assert "Incapacitated" in pip.refused("cast Pip Mend")
    pip("do Pip short-rest")
    assert effect_ids(pip) == ["injured"]
    pip("cast Pip Mend --dice 1")
    assert effect_ids(pip) == []


def test_a_dead_mouse_stays_dead_until_its_str_is_set(pip):
    pip("do Pip hurt amount=14", "advance 3d", "do Pip short-rest", "do Pip full-rest", "do Pip heal amount=3")
    assert (pip.stats("hp", "str"), pip.mage()["barred"]) == ((0, 0), "dead")
    pip("set Pip str=1", "sleep Pip")
    assert pip.stats("hp", "str") == (4, 1)


@pytest.mark.parametrize(
    ("stats", "dice", "after"),
    [
        ("wil=2 dex=5", "--dice 3", (4, 10, 5, 5)),
        ("str=9 dex=5", "--dice 6", (4, 9, 10, 10)),
        ("str=5 wil=5", "--dice 2", (4, 7, 10, 5)),
        ("hp=3 wil=2", "", (4, 10, 10, 2)),
    ],
)
def test_a_sleep_with_full_hp_restores_the_score_that_lacks_most(pip, stats, dice, after):
    reply = pip(f"set Pip {stats}", f"advance 1d {dice}")
    assert (pip.stats("hp", "str", "dex", "wil"), len(reply["rolls"])) == (after, bool(dice))


def test_a_mouse_counts_in_turns_and_watches(pip):
    pip('learn Pip Light --for "2 turns"', "cast Pip Light --dice 1", 'invent Pip Wet --for "1 watch"')
    assert pip.effects() == [("spell", 20), ("wet", 360)]


@pytest.fixture
def sable(game):
    game("add Sable --ruleset fifth level=5", "add Grom --ruleset companion hp=30")
    return game


@pytest.mark.parametrize("how", ["", "target=Grom --answer resisted=yes", "target=Grom,Rat --answer resisted=half"])
def test_a_sustained_spell_that_reaches_nobody_is_kept(sable, how):
    sable('learn Sable Web concentration=yes --save --for "1 minute" --gives hp=-2', f"cast Sable Web {how}")
    mage = sable.mage("Sable")
    assert (mage["keeping"], mage["effects"]) == ([{"name": "Web", "on": None}], [])
    assert "base" not in mage["stats"]["hp"]
    assert sable("do Sable hurt amount=1 --dice 1")["rolls"] == [{"dice": "1d20", "total": 1}]
    assert kept(sable, "Sable") == []


def test_a_sustained_spell_that_reaches_one_target_is_kept_on_that_one_alone(sable):
    sable("learn Sable Web concentration=yes --save")
    sable("cast Sable Web target=Rat,Grom --answer resisted=yes --answer resisted=no")
    assert kept(sable, "Sable") == [("Web", "Grom")]


@pytest.mark.parametrize(("damage", "after"), [(0, 30), (3, 30), (12, 23)])
def test_points_rise_with_a_maximum_and_then_only_fall_to_it(sable, damage, after):
    sable('learn Sable Aid --for "8 hours" --gives hp=+5', "cast Sable Aid target=Grom")
    assert sable.mage("Grom")["stats"]["hp"] == {"value": 35, "max": 35, "base": 30}
    sable(f"do Grom hurt amount={damage}", "cast Sable Aid target=Grom", "end Grom Aid")
    assert sable.mage("Grom")["stats"]["hp"] == {"value": after, "max": 30}
