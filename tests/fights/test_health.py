"""What the views say of how hurt someone is, in each game."""

import pytest

from tests.fights.looks import seen_by_players
from tracker.actions.campaigns.viewer import Home
from tracker.views import journal, upshot
from tracker.views.overview import cues, one_mage
from tracker.views.records import HealthView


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


@pytest.mark.parametrize("side", ["foe", "npc"])
@pytest.mark.parametrize("ruleset", ["fifth", "spelljammer", "puissance", "dungeon-world", "companion"])
def test_a_closed_sheet_tells_only_who_is_down(game, ruleset, side):
    game(f"add Ila --ruleset {ruleset} hp=30 --side {side}", "damage 29 Ila")
    assert health(game, player_view=True) == HealthView("unknown")
    game("damage 1 Ila")
    assert health(game, player_view=True) == HealthView("down")
    assert f"[{side}] [down]" in game.text("show --player-view")
    game("undo")
    assert health(game, player_view=True) == HealthView("unknown")
    assert "[down]" not in game.text("show --player-view")


@pytest.mark.parametrize("side", ["foe", "party"])
def test_one_whom_only_a_secret_effect_has_downed_seems_to_stand_until_it_is_revealed(game, side):
    def lines():
        reports = journal.log(Home.at(game.saves).open(None, True).reader())
        return [line.sentence for report in reports if report.blows for line in upshot.consequences(report).targets]

    game(f"add Ila --ruleset mausritter hp=4 --side {side}", "afflict Ila incapacitated --secret", "damage 1 Ila")
    assert health(game).is_down
    assert not health(game, player_view=True).is_down
    assert lines() == ["Ila: 1 damage"]
    game("reveal Ila incapacitated")
    assert health(game, player_view=True).is_down
    assert lines() == ["Ila: 1 damage, down"]


def test_a_foe_is_seen_to_fall_though_the_size_of_its_spell_is_withheld(game):
    game("add Ila --ruleset fifth hp=10 int=14 --side foe", "learn Ila Bulk --for 1h --gives hp=+int", "cast Ila Bulk")
    game("damage 23 Ila")
    assert not health(game, player_view=True).is_down
    game("damage 1 Ila")
    assert health(game, player_view=True).is_down


def test_the_fall_of_someone_hidden_is_not_seen(game):
    game("add Ila --ruleset fifth", "add Spy --ruleset companion hp=3 --side foe --hidden")
    looks = ["show --all", "log", "recap", "export campaign"]
    before = [seen_by_players(game, look) for look in looks]
    game("damage 3 Spy")
    assert [seen_by_players(game, look) for look in looks] == before


def test_the_players_round_asks_no_fallen_foe_to_recover(game):
    game("add Rat --ruleset savage wild_card=no --side foe --count 2", "encounter start")
    game("damage 9 'Rat 1'", "damage 5 'Rat 2'")
    assert [cue.who for cue in cues(Home.at(game.saves).open(None, True).reader())] == ["Rat 2"]
