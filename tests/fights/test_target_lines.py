"""One line for each target, and which casts stop the table."""

import pytest

from tests.properties.plays import install
from tests.support.short_cuts import played_once
from tracker.actions.campaigns.viewer import Home
from tracker.views import journal, upshot


@pytest.fixture
@played_once
def fight(game):
    game(
        "add Maud --ruleset fifth class=wizard level=5 int=18 hp=30",
        "add Aldric --ruleset fifth class=fighter level=5 hp=40",
        "add Goblin --ruleset fifth hp=7 --side foe",
        "add Ogre --ruleset fifth hp=59 --side foe",
        "add Tam --ruleset savage",
        "add Brute --ruleset savage wild_card=no --side foe",
        "learn Maud Darts spell_level=1 --harms '1d4 + 1' --parts 3",
        "learn Maud Spark spell_level=0 --harms '2d10 + int' --attack",
        "learn Maud Blast spell_level=3 --harms 8d6 --save-with dex --on-save half",
        "learn Maud Grip spell_level=2 --for 1m --save-with wis --on-save none --inflicts paralyzed",
        "learn Tam Bolt",
    )
    return game


def newest(game, player_view=False):
    return journal.recent(Home.at(game.saves).open(None, player_view=player_view).reader(), 1)[0]


def told(game, player_view=False):
    return [line.sentence for line in upshot.consequences(newest(game, player_view)).targets]


def test_an_area_gives_each_target_the_whole_amount_or_half(fight):
    fight("cast Maud Blast target=Goblin,Ogre --dice 21 --answer resisted=no --answer resisted=half")
    assert told(fight) == ["Goblin: 21 damage, down", "Ogre: saves, 10 damage"]
    assert told(fight, player_view=True) == ["Goblin: 21 damage, down", "Ogre: saves, 10 damage"]
    assert not upshot.needs_card(newest(fight))


def test_darts_add_up(fight):
    fight("cast Maud Darts target=Ogre,Aldric,Ogre --dice 1,2,3")
    assert told(fight) == ["Ogre: 6 damage (2 + 4)", "Aldric: 3 damage"]


def test_a_miss_and_a_save(fight):
    fight("cast Maud Spark target=Ogre --answer hit=no")
    assert told(fight) == ["Ogre: missed"]
    fight("cast Maud Grip target=Ogre,Goblin --answer resisted=yes --answer resisted=no")
    saved, held = told(fight)
    assert saved == "Ogre: saves"
    assert held.startswith("Goblin: Grip for 1 minute (Paralyzed)")


def test_players_get_no_amount_of_a_foes_that_a_secret_could_have_moved(fight):
    fight("cast Maud Spark target=Ogre --answer hit=yes --dice 2")
    assert (told(fight), told(fight, player_view=True)) == (["Ogre: 20 damage"], ["Ogre: damaged"])


def test_players_get_no_line_for_someone_hidden(fight):
    fight("hide Ogre", "cast Maud Blast target=Goblin,Ogre --dice 8 --answer resisted=no --answer resisted=no")
    assert told(fight, player_view=True) == ["Goblin: 8 damage, down"]
    assert [line.parts[0].secret for line in upshot.consequences(newest(fight)).targets] == [False, True]


def test_damage_and_healing_by_hand(fight):
    fight("do Aldric hurt amount=12")
    assert told(fight) == ["Aldric: 12 damage"]
    fight("do Aldric heal amount=5")
    assert told(fight) == ["Aldric: 5 healing"]
    fight("do Brute hurt amount=9")
    assert told(fight) == ["Brute: 9 damage against Toughness 5, Wounds 0 → 1, down"]
    assert told(fight, player_view=True) == ["Brute: 9 damage, down"]


@pytest.mark.parametrize(
    ("how", "stops"),
    [
        ("--dice 5,2", False),
        ("--dice 2,3", False),
        ("--dice 1,1,7 --answer defile=no", True),
        ("--dice 1,1,5,2 --answer defile=yes --answer ally=Aldric", True),
    ],
)
def test_only_a_miscast_or_a_defiling_needs_its_card(fight, how, stops):
    fight(f"cast Tam Bolt {how}")
    assert upshot.needs_card(newest(fight)) is stops


def test_healing_is_not_counted_for_someone_who_is_unhurt(fight):
    fight("learn Maud Mend spell_level=1 --heals 1d6", "cast Maud Mend target=Aldric --dice 4")
    assert told(fight) == told(fight, player_view=True) == ["Aldric: There is nothing to heal."]


def test_players_see_whom_a_closed_caster_fells_and_no_figure(fight):
    fight("side npc Maud", "cast Maud Blast target=Goblin,Ogre --dice 21 --answer resisted=half --answer resisted=no")
    assert told(fight) == ["Goblin: saves, 10 damage, down", "Ogre: 21 damage"]
    assert told(fight, player_view=True) == ["Goblin: damaged, down", "Ogre: the spell lands"]


def test_where_no_rule_says_who_is_down_the_line_goes_by_all_of_the_health(game):
    stats = {"grit": {"pool": True, "default": 2}}
    install(game, {"format": 3, "extends": "companion", "name": "Gritty", "health": ["hp", "grit"], "stats": stats})
    game("add Ila --ruleset generated hp=4", "damage 4 Ila")
    assert told(game) == ["Ila: 4 damage"]
    game("set Ila grit=0", "damage 1 Ila")
    assert told(game)[0].startswith("Ila: 1 damage, down")


def test_a_second_ray_does_not_tell_the_players_that_someone_hidden_is_down(fight):
    fight("learn Maud Rays --harms 30 --attack --parts 2", "hide Goblin")
    fight("cast Maud Rays target=Goblin --answer hit=yes --answer hit=yes")
    assert "down" not in fight.text("log --player-view")
