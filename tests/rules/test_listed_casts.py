"""Every listed spell is learnt and cast, and the best known of them do what their rules say."""

import re

import pytest

from tests.fights.looks import hp, keeping, rolled, running, said
from tests.support.short_cuts import played_once

MANY_SLOTS = " ".join(f"slots{level}=200" for level in range(1, 10))


def lands_soundly(game, command, spell, *words):
    """It lands on the ogre, who neither dodges nor resists, and no rule fails."""
    line = [command, "Ila", spell["name"], "target=Ogre", *words]
    if spell["does"].get("save"):
        line += ["--answer", "resisted=no"]
    if spell["does"].get("attack"):
        line += ["--answer", "hit=yes"]
    reply = game(line)
    assert "Ogre" in said(reply), line
    assert "could not run" not in said(reply), line


@pytest.mark.parametrize("level", range(10))
def test_every_spell_of_the_fifth_edition_is_cast_at_its_level_and_at_its_highest(game, level):
    game(f"add Ila --ruleset fifth level=20 int=18 {MANY_SLOTS}", "add Ogre --ruleset fifth --side foe hp=9000")
    spells = [spell for spell in game("spells fifth")["spells"] if spell["fields"]["spell_level"] == level]
    assert spells
    for spell in spells:
        game(["learn", "Ila", spell["name"]])
        lands_soundly(game, "cast", spell)
        if 0 < level < 9:
            lands_soundly(game, "cast", spell, "slot=9")
        if spell["does"].get("lingers"):
            lands_soundly(game, "again", spell)


@pytest.mark.parametrize(
    ("ruleset", "casts"),
    [("mausritter", ["--dice 2", "power=3 --dice 1+2+3"]), ("dungeon-world", ["modifier=20 --force"])],
)
def test_every_spell_of_the_other_games_is_cast(game, ruleset, casts):
    game(f"add Ila --ruleset {ruleset}", f"add Ogre --ruleset {ruleset} hp=900")
    for spell in game(f"spells {ruleset}")["spells"]:
        game(["learn", "Ila", spell["name"]])
        for words in casts:
            lands_soundly(game, "cast", spell, *words.split())


@pytest.fixture
@played_once
def party(game):
    game(
        "add Ila --ruleset fifth level=11 int=18 dex=14 hp=60",
        "add Bo --ruleset fifth hp=10/50",
        "add Ogre --ruleset fifth --side foe hp=100",
        "add Orc --ruleset fifth --side foe hp=100",
    )
    return game


def conditions(game, name):
    return sorted(effect for effect, _ in game.effects(name) if effect != "spell")


def test_fireball_is_rolled_once_and_a_save_halves_it(party):
    reply = party("cast Ila Fireball slot=4 target=Ogre,Orc --dice 31 --answer resisted=no --answer resisted=saved")
    assert (rolled(reply), hp(party, "Ogre", "Orc")) == ([("9d6", 31)], (69, 85))


def test_magic_missile_shares_out_its_darts(party):
    party("cast Ila 'Magic Missile' slot=2 target=Ogre,Ogre,Ogre,Orc --dice 1,2,3,4")
    assert hp(party, "Ogre", "Orc") == (91, 95)


def test_cantrips_grow_by_dice_or_by_beams(party):
    assert rolled(party("cast Ila 'Fire Bolt' target=Ogre --answer hit=yes --dice 20")) == [("3d10", 20)]
    hits = "--answer hit=yes --answer hit=no --answer hit=critical"
    assert rolled(party(f"cast Ila 'Eldritch Blast' target=Orc {hits} --dice 4,15")) == [("1d10", 4), ("2d10", 15)]
    assert hp(party, "Ogre", "Orc") == (80, 81)


def test_a_save_against_sacred_flame_leaves_no_damage(party):
    party("cast Ila 'Sacred Flame' target=Ogre --answer resisted=saved")
    assert hp(party, "Ogre") == 100


@pytest.mark.parametrize(
    ("spell", "dice", "healed"),
    [("Cure Wounds", "6d8", 14), ("Healing Word", "6d4", 14), ("Mass Healing Word", "2d4", 12)],
)
def test_healing_from_a_third_level_slot_adds_the_modifier(party, spell, dice, healed):
    reply = party(f"cast Ila '{spell}' slot=3 target=Bo --dice {healed - 4}")
    assert ([each for each, _ in rolled(reply)], hp(party, "Bo")) == ([dice], 10 + healed)


@pytest.mark.parametrize("spell", ["Bless", "Hex", "Hunter's Mark", "Heroism", "Dragon's Breath", "Spike Growth"])
def test_dice_that_come_later_are_not_rolled_at_the_cast(party, spell):
    assert rolled(party(["cast", "Ila", spell, "target=Bo"])) == []
    assert party.stats("hp", "temp_hp", name="Bo") == (10, 0)


def test_a_higher_slot_holds_more_people_until_concentration_ends(party):
    party.fails("cast Ila 'Hold Person' slot=2 target=Ogre,Orc --answer resisted=no")
    party("cast Ila 'Hold Person' slot=3 target=Ogre,Orc --answer resisted=no --answer resisted=saved")
    assert (conditions(party, "Ogre"), conditions(party, "Orc")) == (["paralyzed"], [])
    party("cast Ila Bless")
    assert conditions(party, "Ogre") == []


def test_mage_armor_and_shield_add_up_for_a_round(party):
    party("encounter start", "cast Ila 'Mage Armor'", "cast Ila Shield")
    assert party.stats("ac", name="Ila") == 20
    party("round")
    assert party.stats("ac", name="Ila") == 15


def test_aid_raises_the_points_and_their_maximum(party):
    party("cast Ila Aid slot=3 target=Bo")
    assert hp(party, "Bo") == 20
    party("do Bo heal amount=99")
    assert hp(party, "Bo") == 60


def test_false_life_gives_temporary_points(party):
    party("cast Ila 'False Life' slot=2 --dice 5")
    assert party.stats("temp_hp", name="Ila") == 14


def test_spirit_guardians_strike_again_with_the_slot_of_their_cast(party):
    party("cast Ila 'Spirit Guardians' slot=4")
    reply = party("again Ila 'Spirit Guardians' target=Ogre --answer resisted=saved --dice 19")
    assert (rolled(reply), hp(party, "Ila", "Ogre")) == ([("4d8", 19)], (60, 91))


@pytest.mark.parametrize("spell", ["Revivify", "Raise Dead", "Resurrection", "True Resurrection"])
def test_a_revival_does_nothing_for_the_living(party, spell):
    party("add Saint --ruleset fifth level=17 hp=5/90", "add Mule --ruleset companion hp=3/9", "do Ila hurt amount=60")
    for target in ("", "target=Bo", "target=Ila", "target=Mule"):
        party(f"cast Saint '{spell}' {target} --force")
    assert (hp(party, "Saint", "Bo", "Ila", "Mule"), conditions(party, "Ila")) == ((5, 10, 0, 3), ["dying"])


@pytest.mark.parametrize("ruleset", ["fifth", "companion", "spelljammer", "savage", "puissance", "mausritter"])
def test_full_healing_is_told_without_a_number(party, ruleset):
    party("add Saint --ruleset fifth level=17", f"add Pip --ruleset {ruleset}", "learn Saint 'Power Word Heal'")
    party("set Bo hp=1/20000")
    lines = [f"cast Saint 'Power Word Heal' target={name} --force" for name in ("Pip", "Stranger")]
    told = "".join(party.text(line) for line in [*lines, "spells fifth power word heal"])
    assert "heals all" in told
    assert "Stranger: Apply full healing by hand." in told
    assert not re.search("999|000", told)
    party("cast Saint 'Power Word Heal' target=Bo --force", "export mage Saint saint.toml")
    assert hp(party, "Bo") == 20000
    party("import mage saint.toml --as Twin")


def test_full_healing_that_is_reversed_is_left_to_the_table(party):
    party("add Ann --ruleset puissance", "learn Ann Mend --heals All")
    assert "reverse of full healing" in said(party("cast Ann Mend target=Bo --row 12"))
    assert hp(party, "Bo") == 10


@pytest.mark.parametrize(("spell", "slot"), [("Major Image", 4), ("Bestow Curse", 9), ("Geas", 9)])
def test_the_highest_slots_make_a_spell_endless(party, spell, slot):
    party("set Ila level=20", f"learn Ila '{spell}'", "export mage Ila ila.toml", "import mage ila.toml --as Twin")
    party(f"cast Twin '{spell}' slot={slot} target=Ogre --answer resisted=no", "sleep Twin")
    assert running(party, "Ogre") == [(spell, None)]


def test_a_length_that_may_be_held_rolls_no_dice(party):
    assert "cannot roll dice" in party.refused(["learn", "Ila", "Glow", "--for", "(1d4 if slot < 4 else 'held') days"])


def test_a_revival_raises_a_foe_who_is_simply_down(party):
    party("do Orc hurt amount=100", "cast Ila Revivify target=Orc")
    assert hp(party, "Orc") == 1


def test_greater_restoration_leaves_its_choice_to_the_caster(party):
    party("afflict Ila charmed", "afflict Bo charmed", "cast Ila 'Greater Restoration'")
    assert "Choose one" in party.text("spells fifth greater restoration")
    party("cast Ila 'Greater Restoration' target=Bo")
    assert conditions(party, "Ila") == conditions(party, "Bo") == ["charmed"]


def test_the_dying_are_steadied_and_the_dead_revived(party):
    party("do Bo hurt amount=10", "cast Ila 'Spare the Dying' target=Bo")
    assert "stable" in conditions(party, "Bo")
    party("do Bo hurt amount=50")
    assert "dead" in conditions(party, "Bo")
    party("cast Ila Revivify target=Bo")
    assert hp(party, "Bo") == 1
    assert "dead" not in conditions(party, "Bo")


@pytest.mark.parametrize(("spell", "points"), [("Raise Dead", 1), ("Resurrection", 50), ("True Resurrection", 50)])
def test_the_greater_revivals_restore_every_point(party, spell, points):
    party("add Saint --ruleset fifth level=17", "do Bo hurt amount=60", f"cast Saint '{spell}' target=Bo")
    assert hp(party, "Bo") == points


@pytest.mark.parametrize(("slot", "minutes", "blessing_ends"), [(3, 1, True), (4, 10, True), (5, 480, False)])
def test_a_greater_curse_lasts_longer_and_needs_no_concentration(party, slot, minutes, blessing_ends):
    party("cast Ila Bless", f"cast Ila 'Bestow Curse' slot={slot} target=Ogre --answer resisted=no")
    assert running(party, "Ogre") == [("Bestow Curse", minutes * 10)]
    assert (("Bless", "Ila") not in keeping(party, "Ila")) == blessing_ends
