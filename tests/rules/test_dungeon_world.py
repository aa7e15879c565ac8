"""Success at a price. Each expected chance is worked out here from the rules, by plain counting."""

import re
from fractions import Fraction as F
from itertools import product
from pathlib import Path

import pytest

from tests.fights.looks import hp, rolled, seen_by_players
from tests.support.game import Game

README = Path(__file__).parents[2] / "README.md"


@pytest.fixture
def avon(game):
    game("add Avon --ruleset dungeon-world", "add Grom --ruleset companion hp=30")
    game("learn Avon Missile --harms 5", "learn Avon Light")
    return game


def pay(game, price, spell="Light"):
    return game(f"cast Avon {spell} --miscast --answer price={price}")


def barred(game, name=None):
    return [spell["name"] for spell in game.mage(name)["spells"] if spell["barred"] is not None]


def test_defaults(avon):
    assert avon.mage()["stats"]["hp"] == {"value": 10, "max": 10}
    assert (avon.stats("bonus", "xp"), avon.mage()["barred"], barred(avon)) == ((1, 0), None, [])


@pytest.mark.parametrize(
    ("bonus", "fields", "roll", "outcome"),
    [
        (1, "", 5, "failure"),
        (1, "", 6, "miscast"),
        (1, "", 8, "miscast"),
        (1, "", 9, "success"),
        (3, "", 4, "miscast"),
        (3, "", 7, "success"),
        (-1, "", 7, "failure"),
        (-1, "", 10, "miscast"),
        (1, "modifier=2", 7, "success"),
        (1, "modifier=-2", 7, "failure"),
        (1, "modifier=7", 2, "success"),
        (1, "modifier=-7", 12, "failure"),
    ],
)
def test_the_casting_roll(avon, bonus, fields, roll, outcome):
    avon(f"set Avon bonus={bonus} xp=3")
    reply = avon(f"cast Avon Missile target=Grom {fields} --dice {roll} --answer price=attention")
    assert (reply["outcome"], reply["rows"], rolled(reply)) == (outcome, [], [("2d6", roll)])
    found = (reply["worked"], reply["landed"], hp(avon, "Grom"), avon.stats("xp"))
    assert found == ((False, [], 30, 4) if outcome == "failure" else (True, ["Grom"], 25, 3))


@pytest.mark.parametrize(("dice", "outcome"), [("4+5", "success"), ("2+3", "failure")])
def test_only_seven_to_nine_has_a_price(avon, dice, outcome):
    assert avon(f"cast Avon Light --dice {dice}")["outcome"] == outcome
    avon(f"cast Avon Light --dice {dice} --answer price=strain", f"cast Avon Light --dice {dice} --answer price=forget")
    assert (avon.effects(), barred(avon)) == ([], [])


@pytest.mark.parametrize(("flags", "dice"), [("--dice 7", [7]), ("--miscast", [])])
def test_the_price_is_asked(avon, flags, dice):
    need = avon.fails(f"cast Avon Light {flags}", 3)
    assert (need["needs"], need["choices"], need["dice"]) == ("price", ["attention", "strain", "forget"], dice)
    assert avon.refused(f"cast Avon Light {flags} --answer price=gold")


def test_it_is_shown_as_working_at_a_price(avon):
    assert "Works, at a price" in avon.text("cast Avon Light --dice 7 --answer price=attention")


@pytest.mark.parametrize(("flags", "rolls"), [("--dice 7", [("2d6", 7)]), ("--miscast", [])])
@pytest.mark.parametrize(
    ("price", "effects", "lost"),
    [("attention", [], []), ("strain", [("strained", None)], []), ("forget", [], ["Missile"])],
)
def test_the_spell_works_at_every_price(avon, price, effects, lost, flags, rolls):
    reply = avon(f"cast Avon Missile target=Grom {flags} --answer price={price}")
    assert (reply["outcome"], reply["rows"], rolled(reply)) == ("miscast", [], rolls)
    assert (reply["worked"], reply["landed"], hp(avon, "Grom")) == (True, ["Grom"], 25)
    assert ([each for each in avon.effects() if each[0] == "strained"], barred(avon)) == (effects, lost)
    assert avon.stats("hp", "xp") == (10, 0)


@pytest.mark.parametrize("strains", [1, 2, 3])
def test_strains_add_up(avon, strains):
    for _ in range(strains):
        pay(avon, "strain")
    assert avon.effects() == [("strained", None)] * strains
    casts = [f"cast Avon Missile --dice {roll + strains} --answer price=attention" for roll in (5, 6, 8, 9)]
    assert [avon(cast)["outcome"] for cast in casts] == ["failure", "miscast", "miscast", "success"]


def test_forgetting_bars_only_that_spell_of_that_mage(avon):
    avon("add Xeno --ruleset dungeon-world", "learn Xeno Light")
    pay(avon, "forget")
    assert avon.refused("cast Avon light --dice 12")
    assert avon.refused("cast Avon Light --miscast --answer price=attention")
    for cast in ("Avon Missile", "Xeno Light", "Avon Light --force"):
        assert avon(f"cast {cast} --dice 12")["outcome"] == "success"
    assert (barred(avon), barred(avon, "Xeno"), avon.mage()["barred"]) == (["Light"], [], None)


def test_only_preparing_ends_the_strains_and_frees_the_spells(avon):
    for price, spell in (("strain", "Light"), ("strain", "Light"), ("forget", "Light"), ("forget", "Missile")):
        pay(avon, price, spell)
    avon("add Xeno --ruleset dungeon-world", "do Xeno prepare", "sleep Avon", "advance 1w", "set Avon hp=4 xp=2")
    assert (avon.effects().count(("strained", None)), barred(avon)) == (2, ["Missile", "Light"])
    avon("do Avon prepare")
    assert (avon.effects(), barred(avon), avon.stats("hp", "xp")) == ([], [], (4, 2))
    assert avon("cast Avon Light --dice 9")["outcome"] == "success"


@pytest.mark.parametrize(
    ("start", "action", "end"),
    [(10, "hurt amount=7", 3), (10, "hurt amount=13", 0), (0, "heal amount=7", 7), (5, "heal amount=7", 10)],
)
def test_hurt_and_heal(avon, start, action, end):
    reply = avon(f"set Avon hp={start}", f"do Avon {action}")
    assert (hp(avon, "Avon"), reply["rolls"]) == (end, [])


@pytest.mark.parametrize(
    ("bonus", "modifier", "strains"), [(1, 0, 0), (3, 1, 0), (-1, 0, 0), (2, -1, 2), (1, 7, 0), (0, -6, 0)]
)
def test_odds(avon, bonus, modifier, strains):
    avon(f"set Avon bonus={bonus}", *["afflict Avon strained"] * strains)
    totals = [a + b + bonus + modifier - strains for a, b in product(range(1, 7), repeat=2)]
    counts = [sum(t >= 10 for t in totals), sum(7 <= t <= 9 for t in totals), sum(t <= 6 for t in totals)]
    reply = avon(f"odds Avon Light modifier={modifier}")
    assert [F(reply[key]) for key in ("success", "miscast", "failure")] == [F(count, 36) for count in counts]
    assert (reply["rows"], avon.stats("xp")) == ({}, 0)


def test_the_odds_of_a_barred_spell_and_of_a_forced_price(avon):
    pay(avon, "forget")
    assert avon("odds Avon Light") == avon("odds Avon Missile")
    reply = avon("odds Avon Missile --miscast")
    assert [reply[key] for key in ("success", "failure", "miscast", "rows")] == ["0", "0", "1", {}]


@pytest.mark.parametrize(
    "line",
    [
        "cast Avon Missile --dice 2",
        "cast Avon Missile target=Grom --dice 7 --answer price=strain",
        "cast Avon Missile --dice 7 --answer price=forget",
        "do Avon prepare",
    ],
)
def test_undo_and_redo(avon, line):
    pay(avon, "strain")
    pay(avon, "forget")
    before, after = avon("show"), avon(line, "show")
    assert after != before
    assert (avon("undo", "show"), avon("redo", "show")) == (before, after)


def test_players_cannot_tell_a_strong_foe_from_a_weak_one(tmp_path):
    seen = []
    for folder, stats in (("weak", "bonus=0 hp=6"), ("strong", "bonus=2 hp=20 xp=5")):
        game = Game(tmp_path / folder, "new test", f"add Hag --ruleset dungeon-world --side foe {stats}")
        game("learn Hag Hex", "cast Hag Hex --dice 2", "cast Hag Hex --dice 7 --answer price=strain")
        game("do Hag hurt amount=3")
        hag = game.mage("Hag", "--player-view")
        assert (hag["stats"], hag["spells"], [effect["id"] for effect in hag["effects"]]) == ({}, [], ["strained"])
        seen.append([seen_by_players(game, line) for line in ("show", "log", "odds Hag Hex")])
    assert seen[0] == seen[1]


def test_a_sheet_carries_the_strains_and_a_barred_spell(avon, tmp_path):
    for price in ("strain", "strain", "forget"):
        pay(avon, price)
    avon("cast Avon Missile --dice 2", "export mage Avon avon.toml")
    far = Game(tmp_path / "far", "new far", "import mage avon.toml")
    assert (far.mage(), far("odds Avon Missile")) == (avon.mage(), avon("odds Avon Missile"))
    assert far.refused("cast Avon Light --dice 12")
    assert far("do Avon prepare", "cast Avon Light --dice 9")["outcome"] == "success"


@pytest.mark.parametrize(
    "credit", ["Dungeon World", "Sage LaTorra", "Adam Koebel", r"CC.BY.3\.0", "https?://", "[Rr]estated"]
)
def test_the_rules_and_the_readme_give_credit(game, credit):
    for text in (game.text("rules dungeon-world"), README.read_text(encoding="utf-8")):
        assert re.search(credit, " ".join(text.split()))


HINDER = [
    *("Animate Dead", "Antipathy", "Bless", "Cause Fear", "Contagion", "Darkness", "Divine Presence"),
    *("Magic Weapon", "Plague", "Sever", "Summon Monster", "True Seeing"),
]


def success(game, *flags):
    return F(game(["odds", "Avon", "Light", *flags])["success"])


@pytest.mark.parametrize("spell", HINDER)
def test_an_ongoing_spell_takes_one_from_its_casters_roll(avon, spell):
    avon(f"cast Avon '{spell}' target=Grom --dice 12")
    assert success(avon) == F(6, 36)
    assert avon("cast Avon Light --dice 9 --answer price=attention")["outcome"] == "miscast"
    avon(f"end Grom '{spell}'")
    assert success(avon) == F(10, 36)


def test_each_cast_that_runs_counts_once_and_only_for_its_caster(avon):
    avon("add Xeno --ruleset dungeon-world", "cast Xeno Bless target=Avon --dice 12")
    assert success(avon) == F(10, 36)
    avon("cast Avon Darkness target=Grom,Xeno --dice 12")
    assert success(avon) == F(6, 36)
    avon("cast Avon Bless target=Grom --dice 12", "cast Avon Bless target=Xeno --dice 12")
    assert success(avon) == F(1, 36)
    avon("retire Xeno")
    assert success(avon) == F(3, 36)


def test_a_spell_of_ones_own_does_not_take_a_listed_ones_rule(avon):
    avon("learn Avon Bless --for held", "learn Avon Favour --from Bless", "cast Avon Bless --dice 12")
    assert success(avon) == F(10, 36)
    avon("cast Avon Favour --dice 12")
    assert success(avon) == F(6, 36)


@pytest.mark.parametrize("spell", ["Invisibility", "Dominate", "Mimic"])
def test_some_ongoing_spells_bar_their_caster(avon, spell):
    avon(f"cast Avon {spell} target=Grom --dice 12")
    assert avon.mage("Avon")["barred"] == f"{spell} is running"
    assert avon.refused("cast Avon Light --dice 12")
    assert avon(f"end Grom {spell}", "cast Avon Light --dice 12")["outcome"] == "success"


@pytest.mark.parametrize("spell", ["Cage", "Hold Person", "Polymorph"])
def test_some_ongoing_spells_end_at_the_next_cast(avon, spell):
    avon("cast Avon Alarm --dice 12", f"cast Avon '{spell}' target=Grom --dice 12", "do Avon hurt amount=3")
    assert [kept["name"] for kept in avon.mage("Avon")["keeping"]] == ["Alarm", spell]
    avon("cast Avon Light --dice 12")
    assert [kept["name"] for kept in avon.mage("Avon")["keeping"]] == ["Alarm"]


def test_a_secret_spell_counts_but_players_see_no_sign_of_it(avon):
    avon("cast Avon Bless target=Grom --dice 12", "hide Grom Bless", "cast Avon Light --dice 12")
    assert (success(avon), success(avon, "--player-view")) == (F(6, 36), F(10, 36))
    last_cast = avon.text("log --player-view").partition("casts Light")[2]
    assert "12 + 1 = 13" in last_cast


@pytest.mark.parametrize(("fields", "left"), [("", 25), ("armor=2", 27), ("armor=6", 30)])
def test_armor_comes_off_a_magic_missile(avon, fields, left):
    avon(f"cast Avon 'Magic Missile' target=Grom {fields} --dice 12,5")
    assert hp(avon, "Grom") == left


@pytest.mark.parametrize(
    ("side", "start", "damage", "is_told"),
    [
        ("party", 5, 5, True),
        ("party", 5, 9, True),
        ("party", 5, 4, False),
        ("party", 0, 3, False),
        ("foe", 5, 5, False),
    ],
)
def test_one_of_the_party_who_falls_is_told_of_the_last_breath(game, side, start, damage, is_told):
    game(f"add Bo --ruleset dungeon-world --side {side}", f"set Bo hp={start}")
    assert ("Last Breath" in game.text(f"do Bo hurt amount={damage}")) == is_told
