"""Temporary hit points, conditions, dying and death in `fifth`."""

import shutil

import pytest

from tests.fights.looks import hp, keeping, rolled, said
from tests.safety.test_saves import OLD_SAVES
from tests.support.game import HOUR, Game
from tests.support.short_cuts import played_once

INCAPACITATING = ["incapacitated", "paralyzed", "petrified", "stunned", "unconscious"]
OTHERS = ["blinded", "charmed", "deafened", "frightened", "grappled", "invisible", "poisoned", "prone", "restrained"]


@pytest.fixture
@played_once
def party(game):
    game(
        "add Mira --ruleset fifth level=5 hp=12",
        "add Odo --ruleset fifth level=9 hp=50",
        "add Goblin --ruleset fifth hp=7 --side foe",
        "learn Mira Hum concentration=yes",
        "learn Odo Mend --heals 4",
        "learn Odo Steady spell_level=0 --cures stabilise",
        "learn Odo Raise --cures revive --heals 1",
        "learn Odo Bolster --gives hp=5 --for 1h",
    )
    return game


@pytest.fixture
def down(party):
    party("encounter start", "do Mira hurt amount=12")
    return party


def state(game, name="Mira"):
    return [key for key, _ in game.effects(name)]


def tally(game):
    return game.stats("saves_made", "saves_failed", name="Mira")


@pytest.mark.parametrize("before", ["round --dice 5", "cure Mira stabilise --dice 3"])
def test_whoever_is_healed_from_0_has_yet_to_stand(down, before):
    assert "wakes," not in said(down(before))
    assert said(down("do Mira heal amount=3")).count("Mira wakes, and has yet to stand") == 1


def test_temporary_hit_points_go_first_and_the_higher_are_kept(party):
    party("do Mira ward amount=5", "do Mira ward amount=3", "do Mira hurt amount=7")
    assert party.stats("temp_hp", "hp") == (0, 10)
    party("do Mira ward amount=10", "do Mira ward amount=12", "do Mira hurt amount=4")
    assert party.stats("temp_hp", "hp") == (8, 10)


def test_the_concentration_save_is_for_the_whole_damage(party):
    party("cast Mira Hum", "do Mira ward amount=30")
    assert "DC 15" in said(party("do Mira hurt amount=30 --dice 14"))
    assert (hp(party, "Mira"), keeping(party, "Mira")) == (12, [])


@pytest.mark.parametrize("condition", INCAPACITATING)
def test_a_condition_that_incapacitates_bars_casting_and_ends_concentration(party, condition):
    party("cast Mira Hum", f"afflict Mira {condition}")
    assert keeping(party, "Mira") == []
    assert condition in party.refused("cast Mira Hum").lower()
    party(f"end Mira {condition}", "cast Mira Hum")


def test_the_other_conditions_do_neither(party):
    party("cast Mira Hum", *(f"afflict Mira {condition}" for condition in OTHERS))
    assert state(party) == ["spell", *OTHERS]
    party("cast Mira Hum")


def test_lesser_restoration_ends_one_condition_and_heal_ends_all(party):
    party(*(f"afflict Mira {key}" for key in ("blinded", "poisoned", "poisoned", "deafened", "prone")))
    party.fails("cure Mira lesser-restoration", code=3)
    party("cure Mira lesser-restoration --answer cured=poisoned")
    assert state(party) == ["blinded", "deafened", "prone"]
    party("cure Mira heal")
    assert state(party) == ["prone"]


def test_players_are_not_offered_a_secret_condition_to_cure(party):
    party("afflict Mira poisoned --secret", "afflict Mira blinded")
    assert "oison" not in party.text("cure Mira lesser-restoration --player-view")
    assert state(party) == ["poisoned"]


@pytest.mark.parametrize(
    ("dice", "counts", "after", "points"),
    [
        ([10, 9], (1, 1), ["dying"], 0),
        ([1], (0, 2), ["dying"], 0),
        ([2, 1], (0, 0), ["dead"], 0),
        ([9, 19, 5, 12, 3], (0, 0), ["dead"], 0),
        ([10, 1, 15, "19,2"], (0, 0), ["stable"], 0),
        ([1, 20], (0, 0), [], 1),
    ],
)
def test_each_new_round_has_a_death_save(down, dice, counts, after, points):
    for die in dice:
        down(f"round --dice {die}")
    assert (tally(down), state(down), hp(down, "Mira")) == (counts, after, points)


def test_exhaustion_counts_on_the_save_but_a_20_is_a_20(down):
    down("set Mira exhaustion=5", "round --dice 19")
    assert tally(down) == (0, 1)
    down("set Mira exhaustion=2", "round --dice 13", "round --dice 14")
    assert tally(down) == (1, 2)
    down("set Mira exhaustion=5", "round --dice 20")
    assert hp(down, "Mira") == 1


def test_the_saves_are_made_outside_a_fight_however_long_passes(party):
    party("do Mira hurt amount=12")
    reply = party("advance 1y --dice 10,11,12,3")
    assert rolled(reply) == [("1d20", 10), ("1d20", 11), ("1d20", 12), ("1d4", 3)]
    assert (state(party), hp(party, "Mira")) == ([], 12)


@pytest.mark.parametrize(
    ("blows", "after"),
    [
        (["amount=6", "amount=17"], ["dying"]),
        (["amount=6", "amount=18"], ["dead"]),
        (["amount=12", "amount=11"], ["dying"]),
        (["amount=12", "amount=12"], ["dead"]),
        (["amount=12", "amount=1", "amount=1", "amount=0"], ["dying"]),
        (["amount=12", "amount=1", "amount=1", "amount=1"], ["dead"]),
        (["amount=12 critical=yes", "amount=1 critical=yes"], ["dying"]),
        (["amount=12", "amount=1", "amount=1 critical=yes"], ["dead"]),
        (["amount=99", "amount=1"], ["dead"]),
    ],
)
def test_further_and_massive_damage(party, blows, after):
    party(*(f"do Mira hurt {blow}" for blow in blows))
    assert state(party) == after


def test_temporary_hit_points_soften_massive_damage_and_wake_nobody(party):
    party("do Mira ward amount=1", "do Mira hurt amount=24", "do Mira ward amount=5")
    assert (state(party), tally(party)) == (["dying"], (0, 0))


@pytest.mark.parametrize(
    "line", ["do Mira heal amount=1", "cast Odo Mend target=Mira", "set Mira hp=3", "cast Odo Bolster target=Mira"]
)
@pytest.mark.parametrize("before", ["round --dice 1", "cure Mira stabilise --dice 4"])
def test_any_healing_ends_it(down, before, line):
    down(before, line)
    assert ({*state(down)} - {"spell"}, tally(down)) == (set(), (0, 0))
    assert hp(down, "Mira") > 0


def test_a_stable_one_wakes_after_the_hours_rolled(down):
    down("round --dice 2", "cast Odo Steady target=Mira --dice 3")
    assert (down.effects("Mira"), tally(down)) == ([("stable", 3 * HOUR)], (0, 0))
    down.lasts_exactly("stable", 3 * HOUR, "Mira")
    assert hp(down, "Mira") == 1


def test_damage_sets_a_stable_one_dying_with_a_failure(down):
    down("afflict Mira stable --dice 1", "do Mira hurt amount=2")
    assert (state(down), tally(down)) == (["dying"], (0, 1))


def test_anyone_else_is_simply_down_unless_the_gm_says_so(party):
    party("do Goblin hurt amount=70")
    assert state(party, "Goblin") == []
    party("afflict Goblin dying", "do Goblin hurt amount=1 critical=yes", "round --dice 9")
    assert state(party, "Goblin") == ["dead"]


@pytest.mark.parametrize(
    "line",
    [
        "do Mira heal amount=5",
        "cast Odo Mend target=Mira",
        "cast Odo Bolster target=Mira",
        "set Mira hp=5",
        "sleep",
        "advance 3d",
        "afflict Mira dying",
        "afflict Mira stable",
    ],
)
def test_nothing_heals_the_dead(party, line):
    party("do Mira hurt amount=99", line)
    assert ({*state(party)} - {"spell"}, hp(party, "Mira")) == ({"dead"}, 0)
    assert "Dead" in party.refused("cast Mira Hum")


@pytest.mark.parametrize("line", ["set Mira exhaustion=6", "afflict Mira sewer-plague", "cast Mira Hum --row 13"])
def test_six_levels_of_exhaustion_kill_and_revival_takes_one_away(party, line):
    party("set Mira exhaustion=5", line)
    assert ("dead" in state(party), hp(party, "Mira"), keeping(party, "Mira")) == (True, 0, [])
    party("cast Odo Raise target=Mira")
    assert ("dead" in state(party), party.stats("hp", "exhaustion")) == (False, (1, 5))


def test_a_maximum_that_falls_to_0_kills(party):
    party("invent Mira Drain hp=-11")
    assert state(party) == ["drain"]
    party("invent Mira Drain hp=-1")
    assert state(party)[-1] == "dead"


def test_a_surge_can_start_the_dying(party):
    party("cast Mira Hum --row 1 --dice 12")
    assert (state(party), keeping(party, "Mira")) == (["dying"], [])


def test_an_edit_is_no_damage(party):
    party("set Mira hp=0")
    assert state(party) == []


def test_the_sheet_has_the_tally_and_a_closed_one_does_not(down):
    down("afflict Goblin dying", "round --dice 12,1")
    assert "0 saved, 2 failed" in down.text("show Goblin")
    assert "1 saved, 0 failed" in down.text("show Mira --player-view")
    assert "saved," not in down.text("show Goblin --player-view")


def test_undo_and_retraction_take_a_death_back(down):
    down("round --dice 1", "do Mira hurt amount=1", "undo")
    assert (state(down), tally(down)) == (["dying"], (0, 2))
    down("do Mira hurt amount=1", "do Odo hurt amount=1")
    down(f"retract {len(down('log')['entries']) - 1}")
    assert (state(down), tally(down)) == (["dying"], (0, 2))


def test_a_wizards_player_rolls_their_own_death_saves(down):
    down("wizard on")
    assert all(total for dice, total in rolled(down("advance 1m")) if dice == "1d20")
    assert "dying" not in state(down)


def test_a_mage_from_the_last_release_is_dying_only_after_new_damage(tmp_path):
    game = Game(shutil.copytree(OLD_SAVES / "2-down", tmp_path / "saves"))
    game("advance 1h", "do Odo heal amount=1")
    assert (state(game), hp(game, "Mira")) == ([], 0)
    assert (state(game, "Odo"), game.stats("hp", "exhaustion", name="Odo")) == ([], (11, 6))
    game("do Mira hurt amount=1")
    assert (state(game), tally(game)) == (["dying"], (0, 1))


def test_a_spells_critical_hit_counts_twice(down):
    down("learn Odo Zap --harms 1 --attack", "cast Odo Zap target=Mira --answer hit=critical")
    assert tally(down) == (0, 2)


def test_a_listed_spell_ends_the_one_condition_that_is_chosen(party):
    party("afflict Mira blinded", "afflict Mira poisoned")
    party("cast Odo 'Lesser Restoration' target=Mira --answer cured=blinded")
    assert state(party) == ["poisoned"]


def test_a_spell_that_holds_its_own_caster_cannot_be_kept_up(party):
    party("cast Odo 'Hold Person' target=Odo,Mira slot=3 --answer resisted=no --answer resisted=no")
    assert (keeping(party, "Odo"), state(party, "Odo"), state(party)) == ([], [], [])


@pytest.mark.parametrize("before", ["do Mira hurt amount=12", "do Mira hurt amount=99"])
def test_one_who_is_down_can_move_to_another_ruleset(party, before):
    party("set Mira exhaustion=1", before, "convert Mira --ruleset companion", "advance 1h")
    assert party.mage("Mira")["ruleset"] == "companion"


def test_dying_twice_is_one_death(party):
    party("set Mira exhaustion=3", "afflict Mira dead", "afflict Mira dead")
    assert (state(party), party.stats("exhaustion")) == (["dead"], 3)


@pytest.mark.parametrize(
    ("spells", "dice", "tally"),
    [
        (["Bless"], "9,1", "1 saved, 0 failed"),
        (["Bless"], "6,3", "0 saved, 1 failed"),
        (["Bless"], "5", "0 saved, 1 failed"),
        (["Bless"], "10", "1 saved, 0 failed"),
        (["Bane"], "13,4", "0 saved, 1 failed"),
        (["Bane"], "14", "1 saved, 0 failed"),
        (["Bless", "Bane"], "10,2,3", "0 saved, 1 failed"),
        (["Bless", "Bane"], "9,4,3", "1 saved, 0 failed"),
    ],
)
def test_bless_and_bane_move_a_death_save_by_a_d4_where_that_could_decide_it(party, spells, dice, tally):
    party("add Hag --ruleset fifth level=3", "encounter start")
    casts = {"Bless": "cast Odo Bless target=Mira", "Bane": "cast Hag Bane target=Mira --answer resisted=no"}
    party(*(casts[spell] for spell in spells), "do Mira hurt amount=12")
    assert tally in party.text(f"round --dice {dice}")


@pytest.mark.parametrize(("dice", "holds"), [("7,3", True), ("7,2", False)])
def test_bless_adds_to_the_save_to_keep_concentrating(party, dice, holds):
    party("cast Odo Bless target=Odo", f"do Odo hurt amount=4 --dice {dice}")
    assert bool(keeping(party, "Odo")) == holds


def test_a_short_rest_through_six_in_the_morning_is_no_long_one(party):
    party("advance 21h30m", "do Odo hurt amount=20")
    assert "06:00" in party.text("rest")
    assert hp(party, "Odo") == 30
