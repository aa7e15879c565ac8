"""What the views say of how hurt someone is, in each game."""

import pytest

from tracker.actions.campaigns.viewer import Home
from tracker.views.overview import one_mage


def health(game, name="Ila", player_view=False):
    return one_mage(Home.at(game.saves).open(None, player_view).reader(), name).health


@pytest.mark.parametrize("ruleset", ["fifth", "spelljammer", "puissance", "dungeon-world", "companion"])
def test_hit_points_are_hurt_at_half_badly_at_a_third_and_down_at_none(game, ruleset):
    game(f"add Ila --ruleset {ruleset} hp=30 --side foe")
    for damage, level in [(14, "well"), (1, "hurt"), (4, "hurt"), (1, "badly hurt"), (9, "badly hurt"), (1, "down")]:
        game(f"do Ila hurt amount={damage}")
        assert health(game).level == level


def test_a_wild_card_is_down_at_four_wounds_and_an_extra_at_one(game):
    game("add Ila --ruleset savage", "add Orc --ruleset savage wild_card=no wounds=1")
    for wounds, level in enumerate(["well", "hurt", "hurt", "badly hurt", "down"]):
        game(f"set Ila wounds={wounds}")
        assert health(game).level == level
    assert health(game, "Orc").in_words == "Wounds 1, down"
    game("set Ila wounds=0 fatigue=3")
    assert health(game).is_down


def test_a_mouse_at_no_hp_fights_on(game):
    game("add Ila --ruleset mausritter hp=4 str=8", "do Ila hurt amount=4")
    assert (health(game).level, health(game).figures) == ("well", "HP 0/4, STR 8/8")
    game("do Ila hurt amount=8")
    assert health(game).is_down


def test_a_closed_sheet_tells_nothing(game):
    game("add Ila --ruleset fifth --side foe", "do Ila hurt amount=8")
    seen = health(game, player_view=True)
    assert (seen.level, seen.in_words) == ("unknown", "")
