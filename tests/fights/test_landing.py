"""Where a spell lands, what it does there, and how it keeps running."""

import pytest

from tests.fights.looks import hp, keeping, rolled, running, said
from tests.support.short_cuts import played_once

BACKLASH = "--answer defile=no --row"


@pytest.fixture
@played_once
def party(game):
    game(
        "add Ila --ruleset spelljammer",
        "add Tam --ruleset savage pp=20",
        "add Oren --ruleset puissance",
        "add Grom --ruleset companion hp=30/50",
        "add Mule --ruleset companion hp=30/50",
        "learn Ila Bolt --harms 2d6",
        "learn Ila Ward --for 5r --gives dex=2 --upkeep 2",
    )
    return game


def test_the_length_and_then_the_amount_are_rolled_last_and_once_for_all_targets(party):
    party("learn Ila Bolt --for '1d4 rounds'")
    reply = party("cast Ila Bolt target=Mule,Grom --dice 10,3,7")
    assert rolled(reply) == [("1d100", 10), ("1d4", 3), ("2d6", 7)]
    assert (reply["worked"], reply["landed"], hp(party, "Grom", "Mule")) == (True, ["Mule", "Grom"], (23, 23))
    assert running(party, "Grom") == running(party, "Mule") == [("Bolt", 3)]


def test_harm_follows_the_targets_own_ruleset(party):
    party("cast Ila Bolt target=Tam,Oren --dice 10,9")
    assert (party.stats("wounds", name="Tam"), party.effects("Tam"), hp(party, "Oren")) == (1, [("shaken", 60)], 11)


def test_healing_follows_the_targets_own_ruleset(party):
    party("set Tam wounds=3", "learn Ila Mend --heals 2", "cast Ila Mend target=Tam,Grom --dice 10")
    assert (party.stats("wounds", name="Tam"), hp(party, "Grom")) == (1, 32)


def test_a_spell_applies_its_remedy(party):
    party("afflict Ila blindness --for 3d", "afflict Ila migraines", "learn Ila Cleanse --cures remove-curse")
    party("cast Ila Cleanse --dice 10")
    assert party.effects("Ila") == [("migraines", None)]


def test_harm_comes_before_healing(party):
    party("set Grom hp=2", "learn Ila Purge --harms 5 --heals 5", "cast Ila Purge target=Grom --dice 10")
    assert hp(party, "Grom") == 5


def test_a_cure_comes_before_healing(party):
    party("set Ila hp=16", "afflict Ila arthritis", "learn Ila Mend --cures heal --heals 4", "cast Ila Mend --dice 10")
    assert hp(party, "Ila") == 20  # healing first would stop at the halved maximum, and end at 18


def test_a_failed_spell_rolls_nothing_more_and_lands_nowhere(party):
    reply = party("cast Ila Bolt target=Grom --dice 80")
    assert (reply["worked"], reply["landed"], len(reply["rolls"]), hp(party, "Grom")) == (False, [], 1, 30)


# Saves


def test_a_save_is_asked_after_the_dice(party):
    party("learn Ila Bolt --save")
    need = party.fails("cast Ila Bolt target=Grom --dice 10,7", 3)
    assert (need["needs"], need["choices"], need["dice"]) == ("resisted", ["no", "half", "yes"], [10, 7])


@pytest.mark.parametrize(
    ("flag", "resisted", "left", "spells"),
    [
        ("--harms", "no", 23, [("Hex", 5)]),
        ("--harms", "half", 27, []),
        ("--harms", "yes", 30, []),
        ("--heals", "half", 33, []),
    ],
)
def test_half_a_save_halves_the_amount_and_lets_nothing_else_land(party, flag, resisted, left, spells):
    party(f"learn Ila Hex {flag} 7 --for 5r --save", f"cast Ila Hex target=Grom --dice 10 --answer resisted={resisted}")
    assert (hp(party, "Grom"), running(party, "Grom")) == (left, spells)


def test_half_a_save_cures_nothing(party):
    party("afflict Ila migraines", "learn Ila Mend --cures heal --save")
    party("cast Ila Mend target=Ila --dice 10 --answer resisted=half")
    assert party.effects("Ila") == [("migraines", None)]


def test_each_target_saves_in_order_and_the_last_answer_stands_for_the_rest(party):
    party("learn Ila Bolt --save")
    party("cast Ila Bolt target=Mule,Grom,Oren --dice 10,8 --answer resisted=yes --answer resisted=half")
    assert hp(party, "Mule", "Grom", "Oren") == (30, 26, 16)


# Targets


def test_a_target_that_wholly_matches_a_name_is_not_split(party):
    party("add 'Grom, Mule' --ruleset companion")
    assert party("cast Ila Bolt 'target=grom, mule' --dice 10,7")["landed"] == ["Grom, Mule"]
    assert hp(party, "Grom, Mule", "Grom", "Mule") == (3, 30, 30)


def test_repeated_targets_are_dropped(party):
    assert party("cast Ila Bolt 'target=Grom, mule, GROM' --dice 10,7")["landed"] == ["Grom", "Mule"]
    assert hp(party, "Grom") == 23


@pytest.mark.parametrize("flags", ["--harms 2d6", "--heals 2d6 --save"])
def test_with_no_target_harm_or_a_save_rolls_and_lands_on_nobody(party, flags):
    reply = party("set Ila hp=10", f"learn Ila Hex {flags}", "cast Ila Hex --dice 10,7")
    assert (reply["worked"], reply["landed"], rolled(reply)[-1], hp(party, "Ila")) == (True, [], ("2d6", 7), 10)


def test_with_no_target_any_other_spell_lands_on_its_caster(party):
    reply = party("set Ila hp=10", "learn Ila Mend --heals 2d6", "cast Ila Mend --dice 10,7")
    assert (reply["worked"], reply["landed"], hp(party, "Ila")) == (True, ["Ila"], 17)


def test_a_stranger_gets_the_dice_written_down_and_the_nearest_name(party):
    reply = party("cast Ila Bolt target=Gromm --dice 10,7")
    assert "Grom" in said(reply).replace("Gromm", "")
    assert (reply["worked"], hp(party, "Grom")) == (True, 30)
    assert rolled(party("log")["entries"][-1])[-1] == ("2d6", 7)


def test_a_spell_on_a_stranger_is_kept_by_its_caster_and_changes_no_stat(party):
    party("cast Ila Ward target=Innkeeper --dice 10", "round 4")
    assert (keeping(party, "Ila"), party.stats("dex")) == ([("Ward", "Innkeeper")], 15)
    party("round")
    assert keeping(party, "Ila") == []


# Running spells


def test_a_running_spell_is_an_effect_of_its_target_and_kept_by_its_caster(party):
    party("cast Ila Ward target=Grom,Mule --dice 10")
    (effect,) = party.mage("Grom")["effects"]
    assert (effect["id"], effect["name"], effect["caster"], effect["minutes_left"]) == ("spell", "Ward", "Ila", 1)
    assert (keeping(party, "Ila"), party.effects("Ila")) == ([("Ward", "Grom"), ("Ward", "Mule")], [])


def test_a_spell_changes_the_stats_that_its_target_has_while_it_runs(party):
    party(
        "learn Ila Hex rank=3 --for 2r --gives dex=-rank --gives toughness=2", "cast Ila Hex target=Ila,Tam --dice 10"
    )
    assert (party.stats("dex"), party.stats("toughness", name="Tam")) == (12, 7)
    party("round 2")
    assert (party.stats("dex"), party.stats("toughness", name="Tam")) == (15, 5)


def test_a_spell_for_the_encounter_ends_with_it(party):
    party("learn Ila Ward --for encounter", "encounter start", "cast Ila Ward --dice 10", "round 50")
    assert party.stats("dex") == 17
    party("encounter end")
    assert (party.effects("Ila"), keeping(party, "Ila")) == ([], [])


def test_a_held_spell_runs_until_it_is_ended(party):
    party("learn Ila Ward --for held", "cast Ila Ward --dice 10", "encounter end", "advance 9w")
    assert (running(party, "Ila"), party.effects("Ila")) == ([("Ward", None)], [("spell", None)])
    party("end Ila Ward")
    assert party.effects("Ila") == []


def test_the_same_casters_same_spell_replaces_itself(party):
    party("cast Ila Ward --dice 10", "round 2", "cast Ila Ward --dice 10")
    assert (running(party, "Ila"), party.stats("dex")) == ([("Ward", 5)], 17)


def test_another_casters_spell_of_the_same_name_runs_beside_it(party):
    party("learn Tam Ward --for 3r --gives dex=1", "cast Ila Ward --dice 10", "cast Tam Ward target=Ila --dice 4,1")
    assert (running(party, "Ila"), party.stats("dex")) == ([("Ward", 5), ("Ward", 3)], 18)


def test_ending_a_spell_at_its_caster_ends_it_on_everyone(party):
    party("cast Ila Ward target=Grom,Ila,Innkeeper --dice 10", "end Ila ward")
    assert (running(party, "Grom"), running(party, "Ila"), keeping(party, "Ila")) == ([], [], [])


def test_ending_a_spell_at_one_target_leaves_the_others(party):
    party("cast Ila Ward target=Grom,Mule --dice 10", "end Grom Ward")
    assert (running(party, "Grom"), keeping(party, "Ila")) == ([], [("Ward", "Mule")])


def test_a_running_spell_follows_a_rename(party):
    party("cast Ila Ward target=Grom --dice 10", "rename Ila Wren", "rename Grom Bruno")
    assert (keeping(party, "Wren"), party.mage("Bruno")["effects"][0]["caster"]) == ([("Ward", "Bruno")], "Wren")


def test_renewing_costs_the_caster_and_adds_the_first_length(party):
    party("learn Ila Ward --for '1d6 rounds'", "cast Ila Ward target=Grom --dice 10,4", "round", "renew Grom Ward")
    assert (running(party, "Grom"), party.stats("sp")) == ([("Ward", 7)], 17)
    party("renew Grom Ward")
    assert (running(party, "Grom"), party.stats("sp")) == ([("Ward", 11)], 15)


@pytest.mark.parametrize("line", ["set Ila sp=1", "round 5"])
def test_renewing_is_refused_if_the_caster_is_short_or_the_spell_is_over(party, line):
    party("cast Ila Ward target=Grom --dice 10", line)
    party.refused("renew Grom Ward")


@pytest.mark.parametrize(("length", "minutes"), [("held", None), ("encounter", 60)])
@pytest.mark.parametrize(
    "lines",
    [
        ["cast Ila Ward target=Grom --row 51 --answer nearby=Grom --answer aspect=duration"],
        ["cast Ila Ward target=Grom --row 56 --answer aspect=duration"],
        ["cast Ila Ward target=Grom --dice 10", "renew Grom Ward"],
    ],
)
def test_doubling_halving_and_renewing_leave_held_and_encounter_alone(party, length, minutes, lines):
    party(f"learn Ila Ward --for {length}", "encounter start", *lines)
    assert party.effects("Grom") == [("spell", minutes)]


# The rows of spelljammer


@pytest.mark.parametrize("row", [26, 36])
def test_a_rebound_lands_on_the_caster_with_no_save(party, row):
    reply = party("learn Ila Bolt --save", f"cast Ila Bolt target=Grom --row {row} --dice 7")
    assert (reply["worked"], reply["landed"], hp(party, "Ila", "Grom")) == (False, ["Ila"], (13, 30))


def test_a_spell_lands_after_the_rows_last_roll(party):
    reply = party("set Ila sp=1", "cast Ila Bolt target=Grom --row 36 --dice 3,7")
    assert (rolled(reply), hp(party, "Ila")) == ([("2d4", 3), ("2d6", 7)], 10)


def test_a_stray_spell_lands_on_the_one_who_is_picked_and_who_keeps_a_save(party):
    party("learn Ila Bolt --save")
    reply = party("cast Ila Bolt target=Grom --row 46 --answer nearby=Oren,Mule --answer resisted=half --dice 2,8")
    assert (reply["worked"], reply["landed"], hp(party, "Grom", "Oren", "Mule")) == (False, ["Mule"], (30, 20, 26))


@pytest.mark.parametrize("row", [51, 56])
def test_the_aspect_is_asked(party, row):
    need = party.fails(f"cast Ila Bolt target=Grom --row {row} --answer nearby=Mule", 3)
    assert (need["needs"], need["choices"]) == ("aspect", ["amount", "duration", "other"])


def test_no_aspect_is_asked_of_a_spell_with_neither_amount_nor_length(party):
    party(
        "afflict Ila migraines", "learn Ila Mend --cures heal", "cast Ila Mend target=Grom --row 51 --answer nearby=Ila"
    )
    assert party.effects("Ila") == []


@pytest.mark.parametrize(
    ("row", "aspect", "stats", "rounds"),
    [
        (51, "amount", (6, 5, 21), 5),
        (51, "duration", (13, 10, 18), 10),
        (51, "other", (13, 10, 18), 5),
        (56, "amount", (17, 13, 16), 5),
        (56, "duration", (13, 10, 18), 2),
        (56, "other", (13, 10, 18), 5),
    ],
)
def test_one_aspect_is_doubled_or_halved_towards_zero(party, row, aspect, stats, rounds):
    party("add Juno --ruleset spelljammer", "learn Ila Hex --harms 7 --for 5r --gives dex=-5 --gives str=3")
    party(f"cast Ila Hex target=Juno --row {row} --answer nearby=Juno --answer aspect={aspect}")
    assert (party.stats("hp", "dex", "str", name="Juno"), running(party, "Juno")) == (stats, [("Hex", rounds)])


@pytest.mark.parametrize(("row", "worked", "healed"), [(51, False, (30, 44)), (56, True, (33, 30))])
def test_doubled_healing_strays_and_halved_healing_reaches_its_target(party, row, worked, healed):
    party("learn Ila Mend --heals 7")
    reply = party(f"cast Ila Mend target=Grom --row {row} --answer nearby=Mule --answer aspect=amount")
    assert (reply["outcome"], reply["worked"], hp(party, "Grom", "Mule")) == ("miscast", worked, healed)


def test_a_halved_length_keeps_one_round(party):
    party("learn Ila Ward --for 1r", "cast Ila Ward target=Grom --row 56 --answer aspect=duration")
    assert running(party, "Grom") == [("Ward", 1)]


@pytest.mark.parametrize(
    ("caster", "rest"),
    [
        ("Ila", "--row 5"),
        ("Ila", "--row 81"),
        ("Ila", "ritual=yes --row 26 --answer makes_sense=no"),
        ("Ila", "ritual=yes --row 56 --answer makes_sense=no"),
        ("Tam", f"{BACKLASH} 3 --answer likely_target=no"),
        ("Tam", f"{BACKLASH} 11"),
        ("Oren", "--row 13"),
    ],
)
def test_any_other_row_lands_nowhere(party, caster, rest):
    reply = party(f"learn {caster} Bolt --harms 2d6", f"cast {caster} Bolt target=Grom {rest}")
    assert (reply["worked"], reply["landed"], reply["rolls"]) == (False, [], [])
    assert hp(party, "Ila", "Oren", "Grom") == (20, 20, 30)


# The rows of savage


def test_a_backfire_lands_on_the_worst_target_with_a_raise(party):
    party("learn Tam Bolt --harms '4 + 3 * raise'")
    line = f"cast Tam Bolt target=Grom {BACKLASH} 3 --answer likely_target=yes"
    assert party.fails(line, 3)["needs"] == "worst"
    reply = party(f"{line} --answer worst=mule")
    assert (reply["worked"], reply["landed"], hp(party, "Grom", "Mule")) == (False, ["Mule"], (30, 23))


def test_an_overcharge_lands_on_its_targets_with_a_raise(party):
    reply = party("learn Tam Bolt --harms '4 + 3 * raise'", f"cast Tam Bolt target=Grom,Mule {BACKLASH} 12")
    assert (reply["worked"], hp(party, "Grom", "Mule")) == (True, (23, 23))


def test_a_success_after_defiling_lands(party):
    party("learn Tam Bolt --harms 4")
    reply = party("cast Tam Bolt target=Grom --dice 1,1,5,2 --answer defile=yes --answer ally=none")
    assert (reply["worked"], hp(party, "Grom")) == (True, 26)


def test_a_backlash_first_ends_the_casters_running_spells_on_everyone(party):
    party("learn Tam Armor --for 3r", "learn Tam Speed --for 4r", "cast Ila Ward target=Tam --dice 10")
    party("cast Tam Armor target=Tam,Grom,Innkeeper --dice 4,1", f"cast Tam Speed target=Mule {BACKLASH} 12")
    assert (running(party, "Tam"), running(party, "Grom")) == ([("Ward", 5)], [])
    assert keeping(party, "Tam") == [("Speed", "Mule")]


def test_a_backfired_spell_outlasts_a_backlash_until_the_gm_ends_it(party):
    party("learn Tam Armor --for 3r", f"cast Tam Armor {BACKLASH} 3 --answer likely_target=yes --answer worst=Mule")
    party(f"cast Tam Armor {BACKLASH} 11")
    assert running(party, "Mule") == [("Armor", 3)]
    party("end Mule Armor")
    assert running(party, "Mule") == []


# The rows of puissance


@pytest.mark.parametrize(
    ("nearby", "dice", "rolls"), [("Oren,Mule,Ila", "2,7", [("1d3", 2), ("2d6", 7)]), ("Mule", "7", [("2d6", 7)])]
)
def test_a_misdirected_spell_lands_on_someone_nearby(party, nearby, dice, rolls):
    party("learn Oren Bolt --harms 2d6")
    assert party.fails("cast Oren Bolt target=Grom --row 9", 3)["needs"] == "nearby"
    reply = party(f"cast Oren Bolt target=Grom --row 9 --answer nearby={nearby} --dice {dice}")
    assert (rolled(reply), reply["worked"], hp(party, "Grom", "Mule")) == (rolls, False, (30, 23))


def test_a_delayed_spell_rolls_and_lands_when_the_delay_is_over(party):
    reply = party("learn Oren Bolt --harms 2d6 --for 1h", "cast Oren Bolt target=Grom --row 11 --dice 3")
    assert (rolled(reply), reply["worked"], reply["landed"]) == ([("1d12", 3)], False, [])
    party("advance 179m")
    assert hp(party, "Grom") == 30
    party("advance 21m --dice 7")
    assert (hp(party, "Grom"), party.effects("Grom")) == (23, [("spell", 40)])


def test_a_delayed_spell_keeps_the_values_that_it_was_cast_with(party):
    party("learn Oren Bolt --harms 'spent + puissance'", "cast Oren Bolt target=Grom spent=3 --row 11 --dice 1")
    party("set Oren puissance=1", "learn Oren Bolt --harms 1", "advance 1h")
    assert hp(party, "Grom") == 17


def test_a_delayed_spell_asks_for_its_save_when_it_lands(party):
    party("learn Oren Bolt --harms 8 --save", "cast Oren Bolt target=Grom --row 11 --dice 1")
    assert party.fails("advance 1h", 3)["needs"] == "resisted"
    party("advance 1h --answer resisted=half")
    assert hp(party, "Grom") == 26


@pytest.mark.parametrize(("flag", "left"), [("--harms", 37), ("--heals", 23)])
def test_a_reversed_spell_swaps_harm_and_healing(party, flag, left):
    reply = party(f"learn Oren Hex {flag} 7", "cast Oren Hex target=Grom --row 12")
    assert (reply["worked"], reply["landed"], hp(party, "Grom")) == (False, ["Grom"], left)


def test_a_reversed_spell_swaps_the_sign_of_its_changes_and_cures_nothing(party):
    party("afflict Ila migraines", "learn Oren Boon --cures heal --for 5r --gives dex=2 --gives str=-3")
    party("cast Oren Boon target=Ila --row 12")
    assert (party.stats("dex", "str"), party.effects("Ila")) == ((13, 18), [("migraines", None), ("spell", 1)])


def test_a_spell_is_not_said_to_land_on_whoever_resists_it(party):
    party("learn Ila Bolt --save")
    reply = party("cast Ila Bolt target=Grom,Mule --dice 10,7 --answer resisted=yes --answer resisted=half")
    assert (reply["landed"], hp(party, "Grom", "Mule")) == (["Mule"], (30, 27))
    assert "The spell lands on Mule." in reply["text"]


@pytest.mark.parametrize(("ally", "is_by_hand"), [("Ila", True), ("Grom", False)])
def test_a_change_that_cannot_reach_a_mage_of_another_ruleset_is_left_to_the_table(party, ally, is_by_hand):
    reply = party(f"cast Tam Blast cost=1 --dice 1,1,5,2 --answer defile=yes --answer ally={ally}")
    remark = f"{ally} plays by other rules, so the change to Wounds needs a ruling, and is not on the sheet"
    assert (f"{remark}." in reply["text"]) == is_by_hand
    for recap in ("recap", "--player-view recap"):
        assert (remark in " ".join(party.text(recap).split())) == is_by_hand
