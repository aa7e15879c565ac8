"""The recap says who went down and who got up, with figures that count every change."""

import pytest


@pytest.fixture
def fight(game):
    game(
        "add Odo --ruleset fifth class=cleric level=5 hp=38 wis=18",
        "add Wren --ruleset fifth class=rogue level=5 hp=28",
        "add Priest --ruleset fifth hp=45 --side foe",
        "encounter start",
    )
    return game


def test_a_spell_that_lands_again_counts(fight):
    fight("cast Odo 'Spirit Guardians' target=Priest --answer resisted=no --dice 14")
    fight("again Odo 'Spirit Guardians' target=Priest --answer resisted=no --dice 12")
    assert "Priest is hurt: HP 45 → 19." in fight.text("recap")
    fight("do Priest hurt amount=30")
    assert "Priest goes down: HP 45 → 0." in fight.text("recap")
    assert "Priest goes down" not in fight.text("recap --player-view")


def test_whoever_is_healed_gets_up_and_may_fall_again(fight):
    fight("do Wren hurt amount=12", "do Wren hurt amount=19", "do Wren heal amount=9")
    assert "Wren goes down, and gets up again: HP 28 → 0 → 9." in fight.text("recap")
    fight("do Wren hurt amount=10")
    assert "Wren goes down: HP 28 → 0." in fight.text("recap")


def test_a_count_of_wounds_is_worst_at_its_highest(game):
    game("add Tam --ruleset savage toughness=5", "encounter start", "do Tam hurt amount=13", "do Tam heal amount=1")
    assert "Tam is hurt: Wounds 0 → 2 → 1." in game.text("recap")


def test_a_surge_is_named(game):
    game("add Mira --ruleset fifth class=sorcerer level=5 hp=32", "cast Mira Shield --row 33")
    assert "wild surge. Paid in years." in game.text("recap")
