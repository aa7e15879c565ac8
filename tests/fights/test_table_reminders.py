"""What a fight tells the table, and what it does not do unasked."""

import pytest

from tests.fights.looks import hp, keeping, running, said


@pytest.fixture
def party(game):
    game("add Ila --ruleset fifth class=wizard level=5 hp=30 int=18", "add Ogre --ruleset fifth hp=59 --side foe")
    return game


def test_rounds_through_the_morning_give_no_sleep_until_it_is_asked_for(party):
    party("do Ila hurt amount=10", "do Ogre hurt amount=9", "date 'day 2 05:59'", "encounter start", "cast Ila Web")
    assert "sleep" not in said(party("round 9"))
    assert "nobody sleeps. To give the sleep afterwards, use sleep" in said(party("round"))
    assert "sleep" not in said(party("round"))
    assert (hp(party, "Ila", "Ogre"), len(keeping(party, "Ila"))) == ((20, 50), 1)
    party("encounter end", "sleep Ila")
    assert hp(party, "Ila") == 30


@pytest.mark.parametrize(
    "lines",
    [
        ["date 'day 2 05:59'", "round 10"],
        ["date 'day 2 05:59'", "encounter start", "advance 10r"],
        ["date 'day 2 04:30'", "encounter start", "round 900"],
    ],
    ids=["no fight", "advance", "a fight that has timed out"],
)
def test_any_other_morning_gives_its_sleep(party, lines):
    assert "nobody sleeps" not in said(party("do Ila hurt amount=10", *lines))
    assert hp(party, "Ila") == 30


def test_a_round_that_is_played_again_stays_sleepless(party):
    party("do Ila hurt amount=10", "date 'day 2 05:59'", "encounter start")
    mistake = party("do Ogre hurt amount=9", "log")["entries"][-1]["n"]
    party("round 10", f"retract {mistake}")
    assert hp(party, "Ila", "Ogre") == (20, 59)


def test_a_running_spell_tells_its_line_at_the_cast_and_on_its_bearer(party):
    assert "Afterwards they are incapacitated" in said(party("cast Ila Haste target=Ogre"))
    assert "Afterwards they are incapacitated" in party.text("show Ogre")
    assert running(party, "Ogre") == [("Haste", 10)]


def test_a_spell_that_is_not_on_the_list_is_learnt_with_a_warning(party):
    told = said(party("learn Ila 'Healing Wrod'"))
    assert "Healing Wrod is not on the list, so it does nothing yet. Did you mean Healing Word?" in told
    assert [spell["name"] for spell in party.mage("Ila")["spells"]] == ["Healing Wrod"]
    for spell in ("Passwall", "Zap --harms 1d6", "Fireball spell_level=2", "'Healing Wrod' spell_level=2"):
        assert "not on the list" not in said(party(f"learn Ila {spell}"))
    assert "not on the list" not in said(party("add Tam --ruleset savage", "learn Tam Glow"))


def test_a_retraction_names_the_roll_that_stands_in_its_way(party):
    party("encounter start")
    party("do Ila hurt amount=30", "round --dice 12")
    healing = party("do Ila heal amount=3", "log")["entries"][-1]["n"]
    party("round")
    assert "death save" in party.refused(f"retract {healing}")


@pytest.mark.parametrize("ending", ["round 10", "do Ila hurt amount=4 --dice 1"])
def test_the_end_of_haste_says_that_its_bearer_loses_a_turn(party, ending):
    assert "loses a turn" not in said(party("encounter start", "cast Ila Haste target=Ogre"))
    assert "Ogre loses a turn" in said(party(ending))


def test_a_lingering_spell_is_named_first(party):
    told = said(party("cast Ila 'Spirit Guardians'"))
    assert "Spirit Guardians for 10 minutes (it can be used again while it lasts)" in told
