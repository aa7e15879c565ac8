"""Attacks, parts, named saves, conditions, wards and areas, and what miscasts do to them."""

import pytest

from tests.fights.looks import hp, keeping, rolled, running, said, seen_by_players
from tests.support.game import install
from tests.support.seats import Seat
from tests.support.short_cuts import played_once

HOLD = "spell_level=2 concentration=yes --for '1 minute' --save-with wis --on-save none --inflicts paralyzed"
OWN_NAMES = """
format = 3
name = "Mine"
stats.runes = { default = 0 }
questions.hit = { choices = ["yes", "no"] }
casting.steps = [{ ask = "hit" }]
actions.ward.steps = [{ change = "runes", by = 1 }]
"""


@pytest.fixture
@played_once
def party(game):
    game(
        "add Ila --ruleset spelljammer sp=90",
        "add Tam --ruleset savage pp=20",
        "add Oren --ruleset puissance mp=30",
        "add Grom --ruleset companion hp=30/50",
        "add Mule --ruleset companion hp=30/50",
        "learn Ila Darts --harms '1d4 + 1 force' --parts 3",
        "learn Ila Ray --harms '2d6 + 1' --attack",
        "learn Ila Blast --harms '8d6 fire' --save-with dex --on-save half",
        "learn Ila Glare --inflicts migraines --for 5r --save-ends",
        "learn Ila Cloud rank=3 --harms '1d6 + rank' --for 5r --lingers",
    )
    return game


@pytest.fixture
@played_once
def fifth(game):
    """Maud's proficiency is 3 and her modifier 4, so her bonus is +7 and her DC 15."""
    game(
        "add Maud --ruleset fifth class=wizard level=5 int=18 hp=30",
        "add Bede --ruleset fifth class=cleric level=5 hp=30",
        "add Orc --ruleset fifth hp=40 --side foe",
        "add Wolf --ruleset companion hp=40 --side foe",
        f"learn Maud Grip {HOLD} --save-ends --targets 'slot - 1'",
        "learn Maud Spark spell_level=0 --harms 2d10 --attack",
    )
    return game


def ids(game, name, flags=""):
    return [effect["id"] for effect in game.mage(name, flags)["effects"]]


def answers(key, *words):
    return " ".join(f"--answer {key}={word}" for word in words)


# Learning


def test_a_spell_keeps_all_that_it_is_told(party):
    party("learn Ila Odd --wards 5 --targets 2 --save-with Dexterity --inflicts Blindness,deafness --attack")
    [spell] = [spell for spell in party.mage("Ila")["spells"] if spell["name"] == "Odd"]
    assert spell["does"] == {
        "wards": "5",
        "targets": "2",
        "save": True,
        "save_with": "dex",
        "inflicts": ["blindness", "deafness"],
        "attack": True,
    }


def test_no_save_takes_the_named_save_away(party):
    party("learn Ila Blast --no-save", "cast Ila Blast target=Grom --dice 10,20")
    assert hp(party, "Grom") == 10


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--lingers", "must keep running"),
        ("--save-ends", "must keep running"),
        ("--parts 0", "from 1 to 100"),
        ("--targets 1d4", "cannot roll dice"),
        ("--targets many", 'no value "many"'),
        ("--on-save most", "half"),
        ("--inflicts blindnes", "blindness"),
        ("--harms '2d6 rank'", "2d6 + rank"),
        ("--harms '1d8 per rank'", "Cannot read"),
    ],
)
def test_nonsense_is_refused(party, flags, message):
    assert message in party.fails(f"learn Ila Odd {flags}")["error"]


def test_the_word_of_an_amount_is_only_shown(party):
    reply = party("cast Ila Blast target=Grom --dice 10,20 --answer resisted=no")
    assert (rolled(reply)[-1], hp(party, "Grom")) == (("8d6", 20), 10)
    assert "(fire)" in said(reply)


# Targets and parts


def test_more_targets_than_the_slot_allows_are_refused_before_any_cost(fifth):
    assert "1 target at most" in fifth.fails("cast Maud Grip target=Orc,Wolf")["error"]
    assert fifth("cast Maud Grip slot=3 target=Orc,Wolf,orc --answer resisted=no")["landed"] == ["Orc", "Wolf"]


@pytest.mark.parametrize(("names", "left"), [("Grom", (21, 30)), ("Grom,Mule", (24, 27)), ("Mule,Mule,Grom", (26, 25))])
def test_parts_are_dealt_in_turn_and_each_is_rolled(party, names, left):
    party(f"cast Ila Darts target={names} --dice 10,1,2,3")
    assert hp(party, "Grom", "Mule") == left


def test_more_names_than_parts_are_refused(party):
    assert "3 parts at most" in party.fails("cast Ila Darts target=Grom,Grom,Mule,Mule")["error"]


# Attacks


def test_the_hit_is_asked_before_its_dice_with_the_casters_bonus(fifth):
    need = fifth.fails("cast Maud Spark target=Orc", 3)
    assert (need["needs"], need["choices"], need["dice"]) == ("hit", ["yes", "no", "critical"], [])
    assert "At +7, does Spark hit Orc?" in need["error"]


def test_a_miss_rolls_nothing_and_a_critical_hit_twice_the_dice(party):
    reply = party(f"cast Ila Ray target=Oren,Grom,Mule --dice 10,20,7 {answers('hit', 'no', 'critical', 'yes')}")
    assert rolled(reply)[1:] == [("4d6", 20), ("2d6", 7)]
    assert (reply["landed"], hp(party, "Oren", "Grom", "Mule")) == (["Grom", "Mule"], (20, 9, 22))


def test_each_ray_must_hit_by_itself(party):
    party("learn Ila Ray --parts 3", f"cast Ila Ray target=Grom --dice 10,4,5 {answers('hit', 'yes', 'no', 'yes')}")
    assert hp(party, "Grom") == 19


# Saves


@pytest.mark.parametrize(("on_save", "left"), [("half", 20), ("none", 30)])
def test_saved_does_as_the_spell_says(party, on_save, left):
    party(f"learn Ila Blast --on-save {on_save}")
    party(f"cast Ila Blast target=Grom,Mule --dice 10,21 {answers('resisted', 'saved', 'no')}")
    assert hp(party, "Grom", "Mule") == (left, 9)


def test_the_save_names_its_stat_and_difficulty(fifth):
    need = fifth.fails("cast Maud Grip target=Orc", 3)
    assert (need["needs"], need["choices"]) == ("resisted", ["no", "half", "yes", "saved"])
    assert "(WIS, DC 15)" in need["error"]


def test_players_read_the_difficulty_that_they_know_of(fifth):
    fifth("invent Maud Dulled int=-4 --secret")
    assert "DC 13" in said(fifth("cast Maud Grip target=Orc --answer resisted=no"))
    for _, printed in seen_by_players(fifth, "log"):
        assert "DC 15" in printed
        assert "DC 13" not in printed


def test_a_spell_with_targets_ends_when_it_lies_on_nobody_and_any_other_stays(fifth):
    fifth("cast Maud Grip target=Orc --answer resisted=saved")
    assert keeping(fifth, "Maud") == []
    fifth("cast Maud Grip target=Orc --answer resisted=no", "end Orc Grip")
    assert keeping(fifth, "Maud") == []
    fifth("learn Maud Grip --targets ''", "cast Maud Grip target=Orc --answer resisted=no", "end Orc Grip")
    assert (keeping(fifth, "Maud"), ids(fifth, "Orc")) == ([("Grip", None)], [])
    assert fifth("encounter start", "round")["must_recover"] == []


# Conditions


def test_a_condition_lasts_while_its_spell_runs_there_and_its_bearer_tries_again(party):
    party("encounter start", "cast Ila Glare target=Ila --dice 10")
    assert (ids(party, "Ila"), party.stats("ma", name="Ila")) == (["spell", "migraines"], 12)
    assert party("round")["must_recover"] == [{"mage": "Ila", "name": "Glare"}]
    party("end Ila Glare")
    assert (ids(party, "Ila"), party.stats("ma", name="Ila")) == ([], 15)


def test_a_condition_keeps_its_spells_time(party):
    party("learn Ila Glare --upkeep 1", "cast Ila Glare target=Ila --dice 10", "renew Ila Glare", "advance 9r")
    assert [effect["rounds_left"] for effect in party.mage("Ila")["effects"]] == [1, 1]
    party("advance 1r")
    assert ids(party, "Ila") == []


def test_curing_the_condition_ends_a_spell_that_did_nothing_else(party):
    party("cast Ila Glare target=Ila --dice 10", "cure Ila potion-of-healing")
    assert ids(party, "Ila") == []


def test_a_condition_from_elsewhere_outlasts_the_spell(party):
    party("afflict Ila migraines", "cast Ila Glare target=Ila --dice 10", "advance 1m")
    assert ids(party, "Ila") == ["migraines"]


def test_with_no_length_the_effect_simply_starts(party):
    party("learn Ila Daze --inflicts stunned", "cast Ila Daze target=Tam --dice 10")
    assert (party.effects("Tam"), keeping(party, "Ila")) == ([("stunned", 60)], [])


def test_a_ruleset_that_lacks_the_effect_gets_its_name_and_no_rules(party):
    party("learn Ila Daze --inflicts migraines", "cast Ila Daze target=Grom --dice 10")
    [effect] = party.mage("Grom")["effects"]
    assert (effect["id"], effect["name"]) == ("migraines", "Migraines")


def test_a_condition_that_is_aimed_at_nobody_spares_its_caster(party):
    assert (party("cast Ila Glare --dice 10")["landed"], ids(party, "Ila")) == ([], [])


def test_lost_concentration_frees_the_target(fifth):
    fifth("cast Maud Grip target=Orc --answer resisted=no")
    assert ids(fifth, "Orc") == ["spell", "paralyzed"]
    fifth("do Maud hurt amount=4 --dice 1")
    assert ids(fifth, "Orc") == []


def test_a_condition_from_two_spells_lasts_until_both_have_ended(fifth):
    fifth(f"learn Bede Bind {HOLD}", "cast Maud Grip target=Orc --answer resisted=no", "advance 5r")
    fifth("cast Bede Bind target=Orc --answer resisted=no", "end Bede Bind")
    assert [(each["id"], each["rounds_left"]) for each in fifth.mage("Orc")["effects"]] == [
        ("spell", 5),
        ("paralyzed", 5),
    ]
    fifth("end Maud Grip")
    assert ids(fifth, "Orc") == []


def test_a_hidden_mages_unnoticed_spell_hides_its_condition(party):
    party("hide Ila", "cast Ila Glare target=Grom --dice 10")
    assert (ids(party, "Grom"), ids(party, "Grom", "--player-view")) == (["spell", "migraines"], [])


# Wards


def test_a_ward_runs_the_targets_action_or_is_left_to_the_table(fifth):
    fifth("learn Maud Vigour spell_level=1 --wards '1d4 + 4'")
    reply = fifth("cast Maud Vigour target=Bede,Wolf --dice 3")
    assert fifth.stats("temp_hp", name="Bede") == 7
    assert "ward of 7 by hand" in said(reply)


def test_a_rulesets_own_ward_and_hit_keep_their_names(game):
    install(game, OWN_NAMES)
    game("add Ana --ruleset mine", "learn Ana Shell --wards 4 --attack")
    assert game.fails("cast Ana Shell target=Ana --answer hit=yes", 3)["needs"] == "spell_hit"
    assert "ward of 4 by hand" in said(game("cast Ana Shell target=Ana --answer hit=yes --answer spell_hit=yes"))
    assert game.stats("runes") == 0


def test_a_critical_hit_on_the_dying_counts_twice(fifth):
    fifth("do Bede hurt amount=30")
    for _ in range(2):
        fifth("cast Maud Spark target=Bede --answer hit=critical --dice 4")
    assert "dead" in ids(fifth, "Bede")


# Areas


def test_a_lingering_spell_lands_again_as_it_was_cast_at_no_cost(party):
    party("cast Ila Cloud target=Grom --dice 10,2", "learn Ila Cloud rank=9", "advance 2r")
    points = party.stats("sp", name="Ila")
    reply = party("again Ila cloud target=Grom,Mule --dice 4")
    assert (rolled(reply), reply["landed"], hp(party, "Grom", "Mule")) == ([("1d6", 4)], ["Grom", "Mule"], (18, 23))
    assert (party.stats("sp", name="Ila"), keeping(party, "Ila"), ids(party, "Grom")) == (points, [("Cloud", None)], [])
    party("advance 3r")
    assert "no lingering spell" in party.fails("again Ila Cloud target=Grom")["error"]


def test_a_lingering_spell_ends_under_its_own_name(party):
    party("cast Ila Cloud --dice 10")
    assert "Cloud ends" in party.text("advance 5r")


def test_again_takes_only_targets(party):
    assert rolled(party("cast Ila Cloud --dice 10")) == [("1d100", 10)]
    assert "values that it was cast with" in party.fails("again Ila Cloud rank=9")["error"]


def test_what_an_area_inflicts_ends_with_it(party):
    party(
        "learn Ila Cloud --inflicts blindness", "cast Ila Cloud --dice 10", "advance 2r", "again Ila Cloud target=Grom"
    )
    assert (running(party, "Grom"), ids(party, "Grom")) == ([("Cloud", 3)], ["spell", "blindness"])
    party("end Grom Cloud")
    assert (ids(party, "Grom"), keeping(party, "Ila")) == ([], [("Cloud", None)])
    party("again Ila Cloud target=Mule", "cast Ila Cloud --dice 10")
    assert ids(party, "Mule") == []


def test_again_is_undone_and_played_again_like_any_step(party):
    party("set Mule hp=1")
    slip = len(party("log")["entries"])
    party("cast Ila Cloud --dice 10", "again Ila Cloud target=Mule --dice 4", f"retract {slip}")
    assert hp(party, "Mule") == 23
    assert "no lingering spell" in party.fails("again Oren Cloud")["error"]


def test_a_sheet_carries_an_area_and_a_held_condition(party, tmp_path):
    party("cast Ila Cloud --dice 10", "cast Ila Glare target=Ila --dice 10", f"export mage Ila {tmp_path}/ila.toml")
    party("remove Ila", f"import mage {tmp_path}/ila.toml", "again Ila Cloud target=Grom --dice 4", "end Ila Glare")
    assert (hp(party, "Grom"), ids(party, "Ila")) == (23, [])


# The same spell from two casters


def test_in_fifth_only_the_stronger_of_the_same_spell_counts(fifth):
    for name, bonus in (("Maud", 2), ("Bede", 3)):
        fifth(f"learn {name} Aegis spell_level=1 --for 1h --gives ac={bonus}", f"cast {name} Aegis target=Orc")
    assert fifth.stats("ac", name="Orc") == 13
    assert "does not count" in said(fifth("why Orc ac"))
    fifth("end Bede Aegis")
    assert fifth.stats("ac", name="Orc") == 12


def test_elsewhere_they_add_up(party):
    party("add Juno --ruleset spelljammer")
    for name in ("Ila", "Juno"):
        party(f"learn {name} Quicken --for 1h --gives dex=2", f"cast {name} Quicken target=Ila --dice 10")
    assert party.stats("dex", name="Ila") == 19


# Miscasts


@pytest.mark.parametrize(("spell", "dice", "left"), [("Darts", "1,2,3", 11), ("Ray", "7", 12), ("Blast", "15", 5)])
def test_a_rebound_lands_whole_on_the_caster_with_no_question(party, spell, dice, left):
    party(f"cast Ila {spell} target=Grom,Mule --row 26-35 --dice {dice}")
    assert hp(party, "Ila", "Grom") == (left, 30)


def test_a_rebound_inflicts_its_condition_on_the_caster(party):
    party("cast Ila Glare target=Grom --row 26-35")
    assert (ids(party, "Ila"), ids(party, "Grom")) == (["spell", "migraines"], [])


def test_a_doubled_amount_doubles_each_part_and_a_stray_must_still_hit(party):
    stray = "--row 51-55 --answer nearby=Mule --answer aspect=amount"
    party(f"cast Ila Darts target=Grom {stray} --dice 1,2,3")
    assert hp(party, "Grom", "Mule") == (30, 12)
    assert party.fails(f"cast Ila Ray target=Grom {stray}", 3)["needs"] == "hit"


def test_a_halved_area_stays_halved_and_a_halved_length_shortens_a_condition(party):
    party("cast Ila Cloud --row 56-60 --answer aspect=amount", "again Ila Cloud target=Grom --dice 6")
    party("cast Ila Glare target=Mule --row 56-60 --answer aspect=duration")
    assert (hp(party, "Grom"), [each["rounds_left"] for each in party.mage("Mule")["effects"]]) == (26, [2, 2])


def test_a_ward_can_be_halved(fifth):
    fifth("add Ila --ruleset spelljammer", "learn Ila Shell --wards 9")
    fifth("cast Ila Shell target=Bede --row 56-60 --answer aspect=amount")
    assert fifth.stats("temp_hp", name="Bede") == 4


@pytest.mark.parametrize(("roll", "left"), [("5,1", (28, 30)), ("8,1", (28, 28))])
def test_a_raise_can_add_a_target(party, roll, left):
    party("learn Tam Bolt --harms 2 --targets '1 + raise'")
    party(f"cast Tam Bolt target=Grom,Mule --dice {roll}")
    assert hp(party, "Grom", "Mule") == left


def test_an_area_keeps_its_raise(party):
    party("learn Tam Fire --harms '2 + 3 x raise' --for 5r --lingers", "cast Tam Fire --dice 8,1")
    party("again Tam Fire target=Grom")
    assert hp(party, "Grom") == 25


def test_a_delayed_spell_asks_and_lingers_when_it_goes_off(party):
    party("learn Oren Blade --harms 1d8 --attack --for 1h --lingers")
    party("cast Oren Blade target=Grom spent=4 --row 11 --dice 1")
    assert party.fails("advance 1h", 3)["needs"] == "hit"
    party("advance 1h --answer hit=critical --dice 12", "again Oren Blade target=Mule --answer hit=yes --dice 3")
    assert hp(party, "Grom", "Mule") == (18, 27)


def test_a_reversal_heals_with_each_part_harms_with_a_ward_and_lifts_a_condition(party):
    party("learn Oren Darts --harms 2 --parts 3", "learn Oren Shell --wards 5", "learn Oren Daze --inflicts stunned")
    party("afflict Tam stunned")
    for spell, target in (("Darts", "Grom"), ("Shell", "Mule"), ("Daze", "Tam,Grom")):
        party(f"cast Oren {spell} target={target} spent=4 --row 12")
    assert (hp(party, "Grom", "Mule"), ids(party, "Tam"), ids(party, "Grom")) == ((36, 25), [], [])


def test_a_caster_who_paralyses_themself_loses_the_spell_on_everyone(fifth):
    fifth("cast Maud Grip slot=3 target=Maud,Orc --answer resisted=no")
    assert (ids(fifth, "Maud"), ids(fifth, "Orc")) == ([], [])


# Seats and one wizard


def test_a_seat_lands_its_own_area_again_and_the_gm_says_who_is_hit(party):
    party("learn Ila Cloud --attack", "cast Ila Cloud --dice 10")
    assert Seat(party, "Tam").fails("again Ila Cloud target=Grom")
    assert Seat(party, "Ila").waits("again Ila Cloud target=Grom")["needs"] == "gm"
    assert '"needs":"hit"' in party.raw("resume Ila", "--json")[1]
    party("resume Ila --answer hit=yes --dice 2")
    assert hp(party, "Grom") == 25


def test_a_hit_that_was_not_told_makes_nothing_up(party):
    party("wizard on")
    reply = party("cast Ila Ray target=Grom --success --answer hit=?")
    assert (rolled(reply), reply["landed"]) == ([], [])


def test_a_save_against_nothing_is_pointed_out(party):
    assert "Nobody is asked to save against Lure" in party.text("learn Tam Lure --save")
    assert "Nobody is asked" not in party.text("learn Tam Lure --inflicts shaken")


def test_a_spell_can_inflict_an_effect_that_no_game_has(party):
    party("learn Tam Vines --inflicts Entangled --for 5r", "cast Tam Vines target=Grom --dice 5,2")
    assert "entangled" in dict(party.effects("Grom"))
    party("advance 5r")
    assert party.effects("Grom") == []


def test_half_is_not_offered_against_a_spell_with_no_amount(party):
    party("learn Ila Sleep --for 3r --save")
    assert party.fails("cast Ila Sleep target=Grom --dice 10", 3)["choices"] == ["no", "yes"]
    party("cast Ila Sleep target=Grom --dice 10 --answer resisted=half")
    assert party.effects("Grom") == []
