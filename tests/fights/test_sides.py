"""Sides, copies, and what the players may know of those who are not in the party."""

import pytest

from tests.fights.looks import hp, names, running, seen_by_players
from tests.support.game import Game
from tests.support.short_cuts import played_once

LOOKS = [
    "show",
    "show --all",
    "log",
    "log --mage Vex",
    "recap",
    "upcoming",
    "advance 2d --preview",
    "export mage Vex",
    "export journal",
    "export campaign",
]


@pytest.fixture
@played_once
def fight(game):
    game(
        "add Ila --ruleset spelljammer",
        "add Vex --ruleset spelljammer --side foe",
        "learn Ila Bolt --harms 4",
        "learn Vex Hex --for 5r --gives dex=-2",
    )
    return game


def sides(game):
    return {mage["name"]: mage["side"] for mage in game("show")["mages"]}


def twins(tmp_path, first, second):
    """Two campaigns with the same party, which then go their own ways."""
    start = ("new twin", "add Ila --ruleset spelljammer", "learn Ila Bolt --harms 6")
    return Game(tmp_path / "a", *start, *first), Game(tmp_path / "b", *start, *second)


def assert_alike(games, *lines):
    for line in lines:
        first, second = (seen_by_players(game, line) for game in games)
        assert first == second, line


def test_everyone_starts_in_the_party_and_can_change_sides(fight):
    assert sides(fight) == {"Ila": "party", "Vex": "foe"}
    for side in ("npc", "foe", "away", "party"):
        fight(f"side {side.upper()} ila vex")
        assert sides(fight) == {"Ila": side, "Vex": side}


@pytest.mark.parametrize("line", ["side rival Ila", "side npc Ila Nobody", "add Grom --ruleset companion --side rival"])
def test_a_bad_side_or_name_is_refused(fight, line):
    fight.refused(line)


def test_the_roster_groups_by_side(fight):
    fight("add Grom --ruleset companion")
    shown = fight.text("show")
    assert shown.index("Ila") < shown.index("Grom") < shown.index("Vex")


def test_the_clock_still_runs_for_those_who_are_away(fight):
    fight("set Ila sp=0", "afflict Ila blindness --for 2d", "side away Ila", "advance 1d")
    assert (fight.stats("sp", name="Ila"), fight.effects("Ila")) == (20, [("blindness", 1440)])


@pytest.mark.parametrize(("side", "first"), [("party", "Ila"), ("foe", "Vex")])
def test_a_list_of_allies_starts_with_the_casters_side_and_leaves_out_who_is_away(fight, side, first):
    fight("add Mule --ruleset companion --side away", f"add Tam --ruleset savage --side {side}")
    offers = fight.fails("cast Tam Bolt cost=1 --miscast --answer defile=yes", 3)["offers"]
    assert next(name for name in offers if name != "none") == first
    assert "Mule" not in offers


def test_those_who_are_away_are_not_offered_as_nearby(fight):
    fight("add Mule --ruleset companion --side away")
    offers = fight.fails("cast Ila Bolt --row 46", 3)["offers"]
    assert ("Vex" in offers, "Mule" in offers) == (True, False)


def test_the_end_of_an_encounter_can_retire_the_foes(fight):
    fight("add Sage --ruleset companion --side npc", "encounter start", "encounter end")
    assert sorted(names(fight)) == ["Ila", "Sage", "Vex"]
    fight("encounter start", "encounter end --retire-foes")
    assert (names(fight), fight.mage("Vex", "--all")["retired"]) == (["Ila", "Sage"], True)


# Copies


def test_copies_are_numbered_on(fight):
    fight("copy Vex", "copy Vex 2")
    assert names(fight) == ["Ila", "Vex", "Vex 2", "Vex 3", "Vex 4"]


def test_a_copy_has_the_stats_spells_side_and_hiddenness_but_no_effects_or_notes(fight):
    fight("set Vex sp=12/30 ma=18", "hide Vex")
    original = fight.mage("Vex")
    fight("cast Vex Hex cost=0 --dice 10", "afflict Vex migraines", "note Sly --mage Vex", "copy Vex")
    assert fight.mage("Vex 2") == original | {"name": "Vex 2"}
    assert names(fight, "--player-view") == ["Ila"]


def test_a_copy_goes_its_own_way(fight):
    fight("copy Vex", "cast Ila Bolt 'target=Vex 2' --dice 10", "learn Vex Hex --for 1r")
    fight("cast 'Vex 2' Hex target=Ila --dice 10")
    assert (hp(fight, "Vex", "Vex 2"), running(fight, "Ila")) == ((20, 16), [("Hex", 5)])


def test_a_hundred_copies_can_be_made_at_a_time(fight):
    for count in (0, 101):
        fight.refused(f"copy Vex {count}")
    fight("copy Vex 100")
    assert names(fight)[-1] == "Vex 101"


# What players see of an npc or a foe


@pytest.mark.parametrize("side", ["npc", "foe"])
def test_players_see_the_name_the_open_effects_and_the_casts(fight, side):
    fight(f"side {side} Vex", "afflict Vex migraines", "afflict Vex senility", "cast Vex Hex target=Ila --dice 10")
    vex = fight.mage("Vex", "--player-view")
    assert (vex["side"], vex["stats"], vex["spells"]) == (side, {}, [])
    assert [effect["id"] for effect in vex["effects"]] == ["migraines"]
    cast = fight("log --player-view")["entries"][-1]
    assert (cast["kind"], cast["mage"], "Hex" in cast["text"]) == ("cast", "Vex", True)
    assert fight.mage("Ila", "--player-view")["effects"][0]["caster"] == "Vex"


@pytest.mark.parametrize(("name", "side"), [("Vex", "party"), ("Ila", "away")])
def test_players_see_the_stats_of_whoever_joins_the_party_or_is_away_from_it(fight, name, side):
    fight(f"side {side} {name}")
    assert fight.mage(name, "--player-view") == fight.mage(name)


def spelljammer_foe(side, sp, hp, ma, cost, chance, other_spell):
    return [
        f"add Vex --ruleset spelljammer --side {side} sp={sp} hp={hp}",
        f"set Vex ma={ma}",
        f"learn Vex Hex cost={cost} chance={chance} --harms 2 --for 5r --upkeep {cost}",
        f"learn Vex {other_spell}",
    ]


@pytest.fixture(params=["npc", "foe"])
def rivals(request, tmp_path):
    """Twins that differ in Vex's stats, spell list, costs and odds."""
    return twins(
        tmp_path,
        spelljammer_foe(request.param, sp=31, hp=40, ma=18, cost=2, chance=60, other_spell="Darkness"),
        spelljammer_foe(request.param, sp=47, hp=55, ma=11, cost=5, chance=75, other_spell="Wither"),
    )


def test_no_look_gives_away_a_stat_a_spell_or_a_cost(rivals):
    for game in rivals:
        game("cast Vex Hex target=Ila --dice 10", "renew Ila Hex", "cast Vex Hex --row 11", "cast Vex Hex --row 81")
        game("cast Ila Bolt target=Vex --dice 10", "do Vex heal amount=1", "advance 1d")
    assert_alike(rivals, *LOOKS)


def test_no_reply_gives_away_a_stat_or_a_cost(rivals):
    assert_alike(
        rivals, "cast Ila Bolt target=Vex --dice 10", "cast Vex Hex target=Ila --dice 10", "advance 1d", "undo", "redo"
    )


def test_no_question_or_error_gives_away_a_stat_a_spell_or_the_odds(rivals):
    assert_alike(
        rivals,
        "why Vex ma",
        "why Vex sp",
        "odds Vex Hex",
        "odds Vex Darknes",
        "cast Vex Darknes",
        "forget Vex Withe",
        "cast Vex Hex cost=99",
        "do Vex pay amount=99",
        "set Vex sp=99",
    )


def test_a_savage_foes_casts_and_wounds_give_no_stat_away(tmp_path):
    games = twins(
        tmp_path,
        ["add Vex --ruleset savage --side foe skill=8 bonus=0 toughness=4 pp=10"],
        ["add Vex --ruleset savage --side foe skill=10 bonus=1 toughness=5 pp=15"],
    )
    for game in games:
        game("cast Vex Blast cost=2 --dice 5,2", "cast Ila Bolt target=Vex --dice 10")
    assert_alike(games, *LOOKS)


def test_barred_gives_no_stat_of_a_foe_away(tmp_path):
    games = twins(tmp_path, *([f"add Vex --ruleset savage --side foe {stat}"] for stat in ("fatigue=3", "wounds=4")))
    assert_alike(games, "show")


# Hidden mages


@pytest.mark.parametrize("target", ["Vexa", "Vexaa"])
def test_to_players_a_hidden_mage_is_a_stranger_and_never_the_nearest_name(tmp_path, target):
    games = twins(tmp_path, ["add Vexa --ruleset companion", "hide Vexa"], [])
    assert_alike(games, f"cast Ila Bolt target={target} --dice 10", "show")
    assert hp(games[0], "Vexa") == 10


def test_the_gm_can_land_a_spell_on_a_hidden_mage_without_naming_them_to_players(fight):
    fight("hide Vex", "learn Ila Bolt --for 5r", "cast Ila Bolt target=Vex --dice 10")
    assert (hp(fight, "Vex"), running(fight, "Vex")) == (16, [("Bolt", 5)])
    for look in ("show", "log", "upcoming", "export mage Ila", "export campaign"):
        assert "Vex" not in str(seen_by_players(fight, look)), look


def test_a_hidden_casters_spell_has_no_caster(fight):
    fight("hide Vex", "cast Vex Hex target=Ila --dice 10 --answer noticed=yes")
    assert fight.mage("Ila")["effects"][0]["caster"] == "Vex"
    (effect,) = fight.mage("Ila", "--player-view")["effects"]
    assert (effect["name"], effect.get("caster")) == ("Hex", None)
    for look in ("show", "log", "why Ila dex", "upcoming", "export mage Ila", "export campaign", "round 5"):
        assert "Vex" not in str(seen_by_players(fight, look)), look
