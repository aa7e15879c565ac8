"""Marks that move, foes who cast, and other corners of a fight in `fifth`."""

import pytest

from tests.fights.looks import keeping, running


@pytest.fixture
def party(game):
    game(
        "add Ila --ruleset fifth class=wizard level=9 hp=30 int=18",
        "add Ogre --ruleset fifth hp=59 --side foe",
        "add Wolf --ruleset fifth hp=11 --side foe",
    )
    return game


@pytest.mark.parametrize("spell", ["Hex", "Hunter's Mark"])
def test_a_mark_passes_on_with_its_time_left_and_costs_no_slot(party, spell):
    assert "1 target at most" in party.refused(f'cast Ila "{spell}" target=Ogre,Wolf')
    party(f'cast Ila "{spell}" target=Wolf', "advance 10m", "do Wolf hurt amount=11")
    party(f'again Ila "{spell}" target=Ogre', f'end Wolf "{spell}"')
    assert (running(party, "Ogre"), party.effects("Wolf")) == ([(spell, 500)], [])
    assert party.stats("slots1", name="Ila") == 3
    party(f'end Ila "{spell}"')
    assert party.effects("Ogre") == []


@pytest.mark.parametrize(
    ("given", "dc", "bonus"),
    [("level=3", "", ""), ("level=3 int=16", "13", "+5"), ("level=3 spell_dc=14", "14", "")],
)
def test_a_foe_is_shown_only_the_figures_that_were_given(party, given, dc, bonus):
    party(f"set Ogre {given}")
    save = party.refused("cast Ogre 'Hold Person' target=Ila", 3)
    assert f"(WIS, DC {dc})" in save if dc else "(WIS)" in save
    hit = party.refused("cast Ogre 'Fire Bolt' target=Ila", 3)
    assert bonus in hit if bonus else "+" not in hit


@pytest.mark.parametrize("given", ["slots1=1/1", "slots2=1/1", "slots9=1/1", "pact_level=1"])
def test_a_foe_with_no_level_runs_out_of_the_slots_that_they_were_given(party, given):
    party(f"set Ogre {given}", *["cast Ogre Shield --force"] * 3)
    assert "cannot cast Shield" in party.refused("cast Ogre Shield")


def test_a_foe_needs_a_slot_only_once_they_have_a_level(party):
    party("cast Ogre 'Hold Person' target=Ila --answer resisted=no")
    assert running(party, "Ila") == [("Hold Person", 10)]
    party(*["cast Ogre 'Magic Missile' target=Wolf"] * 3, "set Ogre level=2")
    assert "set their level or slots" in party.refused("cast Ogre 'Hold Person' target=Ila")


def test_what_a_foe_casts_openly_is_not_marked_as_secret(party):
    party("set Ogre level=3 int=16", "cast Ogre 'Hold Person' target=Ila --answer resisted=no")
    assert [effect["secret"] for effect in party.mage("Ila")["effects"]] == [False, False]
    assert "DC 13" not in party.text("show --player-view")


def test_a_ward_gives_the_dead_nothing(party):
    party("afflict Ila dead", "do Ila ward amount=5")
    assert party.stats("temp_hp", name="Ila") == 0


@pytest.mark.parametrize(("slot", "kept"), [(3, ["Mirage"]), (4, ["Web", "Mirage"])])
def test_a_renamed_major_image_needs_no_concentration_from_level_4(party, slot, kept):
    party("learn Ila Mirage --from 'Major Image'", "cast Ila Web", f"cast Ila Mirage slot={slot}")
    assert [name for name, _ in keeping(party, "Ila")] == kept


@pytest.mark.parametrize("spell", ["Sleep", "Hypnotic Pattern"])
def test_damage_wakes_only_the_one_who_takes_it(party, spell):
    party(f"cast Ila '{spell}' target=Ogre,Wolf --answer resisted=no --answer resisted=no")
    party("do Wolf hurt amount=0", "do Ogre hurt amount=1")
    assert (party.effects("Ogre"), running(party, "Wolf")) == ([], [(spell, 10)])


@pytest.mark.parametrize(("dice", "line"), [("3", "no difference"), ("19", "no difference"), ("8,2", "Bless added 2.")])
def test_a_save_says_what_bless_did(party, dice, line):
    party("cast Ila Bless target=Ila")
    assert line in party.text(f"do Ila hurt amount=1 --dice {dice}")


@pytest.mark.parametrize(
    ("luck", "die", "d4", "result"),
    [
        ("blessed", 8, ",2", "holds"),
        ("blessed", 3, "", "breaks"),
        ("baned", 11, ",3", "breaks"),
        ("baned", 19, "", "holds"),
    ],
)
def test_players_learn_how_a_save_went_and_nothing_of_secret_luck(party, luck, die, d4, result):
    party(f"afflict Ila {luck} --secret", "cast Ila Blur", f"do Ila hurt amount=1 --dice {die}{d4}")
    seen = party.text("log --player-view")
    assert f"A save of {die} ({die} on the die)" in seen
    assert f"Concentration {result}" in seen
    assert not any(word in seen for word in ("Bless", "Bane"))


def test_exhaustion_comes_off_a_spell_attack(party):
    party("set Ila exhaustion=1")
    assert f"At +{4 + 4 - 2}, does" in party.refused("cast Ila 'Fire Bolt' target=Ogre", 3)
