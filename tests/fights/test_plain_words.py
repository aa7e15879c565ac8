"""Spells, rolls and rests are told in the numbers and words of the table."""

import pytest


@pytest.fixture
def party(game):
    game(
        "add Ila --ruleset fifth class=wizard level=5 hp=32 int=18",
        "add Vex --ruleset fifth class=warlock level=5 hp=38 cha=18",
        "add Nim --ruleset fifth class=rogue level=5 hp=38 con=14",
        "add Ogre --ruleset fifth hp=59 --side foe",
    )
    return game


def flat(text):
    return " ".join(text.split())


@pytest.mark.parametrize(
    ("who", "spell", "words"),
    [
        ("Ila", "'Magic Missile'", "3 darts, deals 1d4 + 1 force"),
        ("Vex", "'Magic Missile'", "5 darts, deals 1d4 + 1 force"),  # a pact slot of level 3
        ("Ila", "'Ray of Frost'", "deals 2d8 cold"),
        ("Ila", "'Cure Wounds'", "heals 2d8 + 4"),
        ("Ila", "Bless", "3 targets"),
        ("Ila", "Aid", "HP +5 for 8 hours"),
        ("Vex", "'False Life'", "wards 2d4 + 14"),
        ("Vex", "Hex", "for 8 hours"),
        ("Vex", "'Eldritch Blast'", "2 rays"),
        ("Ila", "Own --harms '2 * (slot)d6 - int_mod + (slot - 1)d4'", "deals 2 x 1d6 - 4"),
        ("Ila", "Own --harms 'max((level)d6kh2, slot)'", "deals max(5d6kh2, 1)"),
        ("Ila", "Own --for '(1d4 + level) rounds'", "for (1d4 + 5) rounds"),
        ("Ila", "Own --harms '(1d4)d(level)'", "deals (1d4)d(level)"),
    ],
)
def test_a_sheet_has_a_spells_numbers_for_its_caster(party, who, spell, words):
    assert words in flat(party.text(f"learn {who} {spell}"))
    assert words in flat(party.text(f"show {who}"))


def test_json_keeps_the_expression(party):
    party("learn Ila 'Magic Missile'")
    assert party.mage("Ila")["spells"][0]["does"]["parts"] == "2 + slot"


def test_the_list_has_each_spell_at_its_own_level(game):
    assert "Deals 8d6 fire" in game.text("spells fifth fireball")
    assert "heals 2d8 + spell mod" in game.text("spells fifth cure wounds")
    assert "for 1 hour" in game.text("spells fifth hex")


def test_a_miss_is_told_and_the_bonus_is_the_casters(party):
    told = party.text("cast Vex 'Eldritch Blast' target=Ogre --answer hit=no --answer hit=yes --dice 6")
    assert "At +7, does Eldritch Blast (1 of 2) hit Ogre? no" in told
    assert "1d10 = 6, the damage from Eldritch Blast (force)" in told


def test_a_raised_maximum_does_not_look_like_extra_points(party):
    party("cast Ila Aid target=Ila")
    assert "37/37 (max +5)" in party.text("show Ila")


def test_a_rest_tells_each_ones_dice_once(party):
    party("set Nim hp=8/38")
    assert "Nim: Hit dice 5 → 1; HP 8 → 26; rolled 1, 4, 3, 2\n" in party.text("rest Nim=4 --dice 1,4,3,2") + "\n"


def test_a_death_save_is_named_once_and_a_rogue_is_not_told_that_he_cannot_cast(party):
    party("encounter start", "do Nim hurt amount=38")
    told = party.text("round --dice 1")
    assert "Nim: A death save of 1 (needing 10 or more); it fails: 0 saved, 2 failed so far." in told
    assert "cannot cast" not in party.text("show Nim")


def test_a_spell_and_its_condition_begin_and_end_in_one_line(party):
    told = party.text("cast Ila Bless target=Nim") + party.text("end Ila Bless")
    assert ("Nim: Bless for 1 minute" in told, "Nim: Bless ends" in told, "Blessed" in told) == (True, True, False)
    told = party.text("cast Ila 'Hold Person' target=Ogre --answer resisted=no") + party.text("advance 1m")
    assert "Ogre: Hold Person for 1 minute (Paralyzed)" in told
    assert "Ogre: Hold Person ends (no longer Paralyzed)" in told
    assert told.count("Paralyzed") == 2


def test_a_retraction_names_a_spell_and_not_its_condition_too(party):
    party("cast Ila Bless target=Nim", "note Dark")
    told = party.text("retract 5")
    assert "Nim: No longer under Bless" in told
    assert "Blessed" not in told


@pytest.mark.parametrize(
    ("spell", "answer", "words"),
    [("Fireball", "saved", "yes, for half"), ("Fireball", "no", "no"), ("'Hold Person'", "saved", "yes")],
)
def test_whether_someone_resists_is_answered_with_yes_or_no(party, spell, answer, words):
    assert f"DC 15)? {words}\n" in party.text(f"cast Ila {spell} target=Ogre --answer resisted={answer}") + "\n"


def test_one_hit_die_is_told_like_several(party):
    party("set Nim hp=8/38")
    assert "Nim: Hit dice 5 → 4; HP 8 → 14; rolled 4" in party.text("rest Nim=1 --dice 4")


def test_a_field_that_is_yes_is_only_named(party):
    told = party.text("learn Ila Bless") + party.text("show Ila")
    assert "concentration" in told
    assert "concentration yes" not in told


def test_a_defiling_shows_in_the_heading(game):
    game("add Tam --ruleset savage", "add Kesh --ruleset savage", "learn Tam Bolt cost=1")
    game("cast Tam Bolt --dice 1,1,3,5 --answer defile=yes --answer ally=Kesh")
    assert "Tam casts Bolt: SUCCESS at a price" in game.text("log")
    assert "at a price" not in game.text("cast Tam Bolt --dice 3,5 --answer on_defiled_land=no")


def test_the_graph_has_a_bar_for_a_spell_and_none_that_repeats_it(party):
    party("cast Ila Bless target=Nim", "advance 5r")
    drawn = party.text("graph Nim")
    assert ("Bless" in drawn, "Blessed" in drawn) == (True, False)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("cast Ila 'Cure Wounds' target=Nim --dice 9", "2d8 = 9, the healing from Cure Wounds: 9 + 4 = 13"),
        ("damage 2d6+3 Nim --dice 7", "2d6 = 7, the damage: 7 + 3 = 10"),
        ("damage 1d8+1d6-1 Nim --dice 5,2", "1d6 = 2, the damage: 5 + 2 - 1 = 6"),
        ("damage 1d4x3 Nim --dice 2", "1d4 = 2, the damage: 6 in all"),
        ("damage 9+1d4-1d6 Nim --dice 1,4", "1d6 = 4, the damage: 6 in all"),
        ("damage 2d6 Nim --dice 7", "2d6 = 7, the damage"),
    ],
)
def test_the_sum_of_an_amounts_dice_can_be_checked(party, line, told):
    assert told in [each.strip() for each in party.text(line).splitlines()]


@pytest.mark.parametrize(("harms", "dice", "told"), [("2d4 - 4", "2", "2 - 4 = -2"), ("1d4 - 1d6", "1,4", "-3 in all")])
def test_a_sum_below_zero_keeps_its_sign(party, harms, dice, told):
    party(f"learn Ila Fizzle --harms '{harms}'")
    assert f"the damage from Fizzle: {told}" in party.text(f"cast Ila Fizzle target=Nim --dice {dice}")


def test_only_a_cast_that_could_fail_is_headed_as_a_success(party):
    party("add Pip --ruleset mausritter", "add Zed --ruleset spelljammer")
    sure = {"Ila casts Light": "cast Ila Light", "Pip casts Darkness": "cast Pip Darkness --dice 2"}
    for title, line in sure.items():
        assert party.text(line).splitlines()[0].endswith(title)
    assert party("cast Ila Light")["outcome"] == "success"
    for how in ("--dice 3", "--success"):
        assert party.text(f"cast Zed Glow cost=1 {how}").splitlines()[0].endswith("Zed casts Glow: SUCCESS")


def test_a_foes_rolled_cast_is_headed_as_a_success_too(party):
    party("add Hag --ruleset dungeon-world --side foe")
    assert "Hag casts Light: SUCCESS" in party.text("cast Hag Light --dice 12")


def test_a_correction_says_what_it_changed_in_a_cast(party):
    party("cast Ila Fireball target=Nim --dice 20 --answer resisted=no")
    number = party("log")["entries"][-1]["n"]
    assert "Changed: Nim saved." in party.text(f"correct {number} --went saved")
    assert "Changed: the spell's amount is 30." in party.text(f"correct {number} --amount 30")
    assert "Does Nim save against Fireball (DEX, DC 15)? yes, for half" in party.text("log")
