"""The actions of a ruleset, the companion, and a clock that rolls and asks."""

import pytest

from tests.fights.looks import hp, rolled, said
from tests.support.game import install

PLAGUE = """
format = 2
name = "Plague"

[stats]
hp = { pool = true, default = 50 }
mana = { pool = true, default = 20 }

[spell]
cost = { default = 1 }

[questions]
nursed = { ask = "Was the patient nursed?", choices = ["yes", "no"], default = "no" }
calm = { ask = "Is all calm?", choices = ["yes", "no"] }

[casting]
steps = [{ change = "mana", by = "-cost" }]

[effects.fever.periodic]
every = "1 day"
text = "The fever burns"
steps = [{ roll = "1d6", as = "lost" }, { change = "hp", by = "-lost" }]

[effects.ague]
on_sleep = [{ ask = "nursed" }, { if = "nursed == 'no'", change = "hp", by = -5 }]

[effects.bleeding.periodic]
every = "1 round"
text = "The wound bleeds"
steps = [{ roll = "1d4", as = "lost" }, { change = "hp", by = "-lost" }]

[actions.bleed]
label = "Bleed for mana"
about = "Turns blood into mana."
fields = { blood = { default = 2, max = 60 } }
needs = { hp = "blood" }
steps = [
  { change = "hp", by = "-blood" },
  { roll = "1d6", as = "gain" },
  { ask = "calm" },
  { if = "calm == 'yes'", change = "mana", by = "gain + blood" },
]
"""


@pytest.fixture
def plague(game):
    install(game, PLAGUE, "plague")
    game("add Wren --ruleset plague mana=0/20", "add Abe --ruleset plague")
    return game


@pytest.mark.parametrize(
    ("ruleset", "stat", "start", "action", "value"),
    [
        ("spelljammer", "hp", "20", "hurt amount=7", 13),
        ("spelljammer", "hp", "20", "hurt amount=23", -3),
        ("spelljammer", "hp", "5/20", "heal amount=7", 12),
        ("spelljammer", "sp", "20", "pay amount=7", 13),
        ("savage", "wounds", "3", "heal amount=2", 1),
        ("savage", "wounds", "1", "heal amount=2", 0),
        ("savage", "pp", "10", "pay amount=10", 0),
        ("puissance", "hp", "20", "hurt amount=7", 13),
        ("puissance", "hp", "20", "hurt amount=23", 0),
        ("puissance", "hp", "15/20", "heal amount=7", 20),
        ("puissance", "mp", "10", "pay amount=7", 3),
        ("companion", "hp", "10", "hurt amount=7", 3),
        ("companion", "hp", "10", "hurt amount=13", 0),
        ("companion", "hp", "1/10", "heal amount=7", 8),
    ],
)
def test_hurt_heal_and_pay(game, ruleset, stat, start, action, value):
    reply = game(f"add Ann --ruleset {ruleset} {stat}={start}", f"do Ann {action}")
    assert (game.stats(stat), reply["rolls"]) == (value, [])


@pytest.mark.parametrize(
    ("amounts", "wounds", "effects"),
    [([4], 0, []), ([5], 0, ["shaken"]), ([9], 1, ["shaken"]), ([13], 2, ["shaken"]), ([5, 8], 1, ["shaken"])],
)
def test_hurting_a_savage_mage_follows_the_damage_rule(game, amounts, wounds, effects):
    game("add Tam --ruleset savage toughness=5", *[f"do Tam hurt amount={amount}" for amount in amounts])
    assert (game.stats("wounds"), list(dict(game.effects()))) == (wounds, effects)


@pytest.mark.parametrize(("ruleset", "pool"), [("spelljammer", "sp"), ("savage", "pp"), ("puissance", "mp")])
def test_paying_is_refused_if_the_pool_is_short(game, ruleset, pool):
    game(f"add Ann --ruleset {ruleset} {pool}=4/10")
    game.refused("do Ann pay amount=5")


@pytest.mark.parametrize(
    "line", ["Nobody hurt amount=1", "Ila juggle", "Ila hurt amount=lots", "Ila hurt amount=-1", "Ila hurt size=1"]
)
def test_a_bad_action_is_refused(game, line):
    game("add Ila --ruleset spelljammer")
    game.refused(f"do {line}")


@pytest.mark.parametrize("line", ["do Wren hurt amount=17", "cast Ila Bolt target=Wren --dice 10"])
def test_a_ruleset_that_lacks_an_action_gets_a_line_to_apply_by_hand(plague, line):
    reply = plague("add Ila --ruleset spelljammer", "learn Ila Bolt --harms 17", line)
    assert "by hand" in said(reply)
    assert "17" in said(reply)
    assert hp(plague, "Wren") == 50


@pytest.mark.parametrize(("fields", "stats"), [("", (48, 6)), ("blood=5", (45, 9))])
def test_an_action_of_a_users_ruleset_has_fields_and_rolls(plague, fields, stats):
    reply = plague(f"do Wren bleed {fields} --dice 4 --answer calm=yes")
    assert (plague.stats("hp", "mana"), rolled(reply)) == (stats, [("1d6", 4)])


def test_an_action_asks_as_a_cast_does(plague):
    need = plague.fails("do Wren bleed --dice 4", 3)
    assert (need["needs"], need["choices"], need["dice"]) == ("calm", ["yes", "no"], [4])


@pytest.mark.parametrize("rest", ["blood=51", "--dice 7", "--dice 4,4"])
def test_an_action_checks_its_needs_and_its_dice(plague, rest):
    plague.refused(f"do Wren bleed {rest} --answer calm=yes")


def test_a_companion_has_hit_points_and_wounds_and_casts_nothing(game):
    game("add Grom --ruleset companion")
    assert game.mage()["stats"] == {
        "hp": {"value": 10, "max": 10},
        "wounds": {"value": 0, "base": 0},
        "hp_per_night": {"value": 10, "base": 10},
    }
    game.refused("cast Grom Bolt target=Grom")


def test_defiling_wounds_a_companion(game):
    game("add Tam --ruleset savage", "add Grom --ruleset companion")
    game("cast Tam Bolt cost=1 --dice 1,1,5,2 --answer defile=yes --answer ally=Grom")
    assert game.stats("wounds", name="Grom") == 1


def test_a_pool_whose_maximum_is_zero_is_not_drawn(game):
    game("add Grom --ruleset companion hp=0", "add Mule --ruleset companion hp=0/7")
    shown = game.text("show")
    assert ("0/0" in shown, "0/7" in shown) == (False, True)


def test_the_clock_takes_dice_in_time_order_and_then_in_the_order_of_the_mages(plague):
    plague("afflict Abe fever", "afflict Wren fever", "advance 2d --dice 1,2,3,6")
    assert hp(plague, "Wren", "Abe") == (46, 42)


def test_a_round_takes_the_clocks_dice(plague):
    plague("afflict Wren bleeding", "round 2 --dice 4,3")
    assert hp(plague, "Wren") == 43


@pytest.mark.parametrize("line", ["advance 1d", "sleep Wren"])
def test_the_clock_asks_as_a_cast_does(plague, line):
    plague("afflict Wren ague")
    assert plague.fails(line, 3)["needs"] == "nursed"
    plague(f"{line} --answer nursed=no")
    assert hp(plague, "Wren") == 45


def test_answers_are_taken_in_order_and_the_last_stands_for_the_rest(plague):
    plague("afflict Wren ague", "advance 4d --answer nursed=yes --answer nursed=no")
    assert hp(plague, "Wren") == 35


def test_with_the_same_dice_an_advance_can_be_split(plague):
    whole = plague("afflict Wren bleeding", "advance 3r --dice 1,4,2", "show")
    assert plague("undo", "round --dice 1", "round 2 --dice 4,2", "show") == whole


def test_a_preview_rolls_nothing(plague):
    before = plague("afflict Wren fever", "show")
    assert "roll" in said(plague("advance 3d --preview")).lower()
    assert plague("show") == before


def test_for_players_a_secret_effect_rolls_unseen_and_takes_its_defaults(plague):
    plague("afflict Wren ague --secret", "afflict Abe fever --secret")
    assert "1d6" not in plague.text("advance 1d --player-view") + plague.text("log --player-view")
    assert hp(plague, "Wren") == 45
    assert 44 <= hp(plague, "Abe") <= 49
