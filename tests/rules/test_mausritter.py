"""Spells that wear out. Each expected chance is worked out here from the rules, by plain counting."""

import re
from fractions import Fraction as F
from itertools import product
from pathlib import Path

import pytest

from tests.fights.looks import hp, rolled, running, seen_by_players
from tests.support.game import Game
from tests.support.short_cuts import played_once

README = Path(__file__).parents[2] / "README.md"


@pytest.fixture
@played_once
def pip(game):
    game("add Pip --ruleset mausritter", "add Grom --ruleset companion hp=30", "learn Pip Fireball", "learn Pip Light")
    return game


def dots(game, name=None):
    return tuple(spell["fields"]["dots"] for spell in game.mage(name)["spells"])


def conditions(game):
    return sorted(dict(game.effects()))


def test_defaults(pip):
    stats = pip.mage()["stats"]
    assert stats["hp"] == {"value": 4, "max": 4}
    assert [stats[key] for key in ("str", "dex", "wil")] == [{"value": 10, "max": 10}] * 3
    assert (dots(pip), pip.mage()["barred"]) == ((3, 3), None)
    assert rolled(pip("cast Pip Fireball --dice 1")) == [("1d6", 1)]


@pytest.mark.parametrize(
    "line",
    [
        "learn Pip Light dots=4",
        "learn Pip Light dots=-1",
        "cast Pip Fireball power=0",
        "cast Pip Fireball power=4",
        "cast Pip Light power=3",
        "cast Pip Fireball --miscast",
        "do Pip recharge spell=Darkness",
    ],
)
def test_what_the_rules_do_not_allow_is_refused(pip, line):
    pip("learn Pip Light dots=2")
    assert pip.refused(line)


@pytest.mark.parametrize("dice", ["7", "3,4", "3+4+1", "7+1", "0+3"])
def test_real_dice_must_be_given_by_their_faces(pip, dice):
    assert pip.refused(f"cast Pip Fireball power=2 --dice {dice}")


@pytest.mark.parametrize(
    ("faces", "left"),
    [("3", 3), ("4", 2), ("5", 2), ("3+3", 3), ("1+5", 2), ("4+4", 1), ("1+2+3", 3), ("5+3+4", 1), ("4+5+5", 0)],
)
def test_each_face_of_four_or_more_takes_a_dot(pip, faces, left):
    shown = [int(face) for face in faces.split("+")]
    reply = pip(f"cast Pip Fireball power={len(shown)} target=Grom --dice {faces}")
    assert rolled(reply) == [(f"{len(shown)}d6", sum(shown))]
    assert (reply["outcome"], reply["rows"], reply["worked"], reply["landed"]) == ("success", [], True, ["Grom"])
    assert (dots(pip), pip.stats("wil")) == ((left, 3), 10)


def test_the_apps_own_dice_are_read_by_their_faces_too(pip):
    outcomes = set()
    for _ in range(25):
        reply = pip("cast Pip Fireball power=3")
        total, worn = reply["rolls"][0]["total"], 3 - dots(pip)[0]
        sixes = int(reply["rolls"][1]["dice"][0]) if reply["outcome"] == "miscast" else 0
        assert any(
            (sum(faces), sum(face >= 4 for face in faces), faces.count(6)) == (total, worn, sixes)
            for faces in product(range(1, 7), repeat=3)
        )
        outcomes.add(reply["outcome"])
        pip("undo")
    assert outcomes == {"success", "miscast"}


def test_wear_adds_up_and_belongs_to_one_mages_spell(pip):
    pip(
        "add Nib --ruleset mausritter", "learn Nib Fireball", "cast Pip Fireball --dice 4", "cast Pip Fireball --dice 5"
    )
    assert (dots(pip), dots(pip, "Nib")) == ((1, 3), (3,))
    assert pip.refused("cast Pip Fireball power=2")


def test_a_spell_with_no_dots_is_barred_until_it_is_recharged(pip):
    pip("cast Pip Fireball power=3 --dice 4+4+4", "cast Pip Light --dice 4", "do Pip full-rest", "advance 1w")
    assert (dots(pip), pip.mage()["barred"]) == ((0, 2), None)
    assert pip.refused("cast Pip Fireball")
    pip("do Pip recharge spell=fireball")
    assert dots(pip) == (3, 2)
    assert pip("cast Pip Fireball power=3 --dice 1+1+1")["worked"]
    pip("do Pip recharge spell=Light")
    assert dots(pip) == (3, 3)


def test_a_spent_spell_can_be_forced(pip):
    assert pip("learn Pip Fireball dots=0", "cast Pip Fireball --force --dice 5")["worked"]
    assert dots(pip) == (0, 3)


def test_an_unlisted_spell_is_cast_and_not_learnt(pip):
    assert pip("cast Pip Tablet dots=2 power=2 --dice 4+5")["worked"]
    assert dots(pip) == (3, 3)


@pytest.mark.parametrize(("stat", "barred"), [("wil", True), ("str", True), ("dex", False), ("hp", False)])
def test_a_mage_with_no_wil_or_no_str_is_barred(pip, stat, barred):
    pip("set Pip wil=1 str=1")
    assert pip.mage()["barred"] is None
    pip(f"set Pip {stat}=0")
    assert (bool(pip.mage()["barred"]), pip.raw("cast Pip Light --dice 1")[0]) == (barred, int(barred))
    assert pip("cast Pip Light --force --dice 1")["worked"]


@pytest.mark.parametrize(
    ("faces", "sixes", "loss", "save", "left", "effects"),
    [
        ("6", 1, 3, 7, 2, []),
        ("6", 1, 3, 8, 2, ["drained"]),
        ("1+6", 1, 6, 4, 2, []),
        ("6+4", 1, 1, 10, 1, ["drained"]),
        ("6+2+6", 2, 9, 1, 1, []),
        ("6+6+6", 3, 9, 2, 0, ["drained"]),
    ],
)
def test_sixes_cost_wil_and_the_spell_still_works(pip, faces, sixes, loss, save, left, effects):
    reply = pip(f"cast Pip Fireball power={faces.count('+') + 1} target=Grom --dice {faces},{loss},{save}")
    assert rolled(reply)[1:] == [(f"{sixes}d6", loss), ("1d20", save)]
    assert (reply["outcome"], reply["rows"], reply["worked"], reply["landed"]) == ("miscast", [], True, ["Grom"])
    assert (dots(pip), pip.stats("wil"), conditions(pip)) == ((left, 3), 10 - loss, effects)


def test_wil_stops_at_zero(pip):
    assert pip("cast Pip Fireball power=2 --dice 6+6,12")["worked"]
    assert (pip.stats("wil", "str", "hp"), conditions(pip)) == ((0, 10, 4), ["drained"])


@pytest.mark.parametrize(
    ("amount", "dice", "harm"),
    [
        ("sum", "2+5", 7),
        ("power", "2+5", 2),
        ("sum + power", "3+3", 8),
        ("(power)d4", "1+1,8", 8),
        ("sum", "6+3,4,20", 9),
        ("1d12 + sum", "6+6,2,1,11", 23),
    ],
)
def test_an_amount_may_use_power_and_sum(pip, amount, dice, harm):
    pip(f"learn Pip Fireball --harms '{amount}'", f"cast Pip Fireball power=2 target=Grom --dice {dice}")
    assert hp(pip, "Grom") == 30 - harm


def test_healing_and_a_length_may_use_them_too(pip):
    pip(
        "set Pip str=1", "learn Pip Light --heals sum --for '(power + sum) rounds'", "cast Pip Light power=2 --dice 1+4"
    )
    assert (pip.stats("str"), running(pip, "Pip")) == (6, [("Light", 7)])


@pytest.mark.parametrize("power", [1, 2, 3])
@pytest.mark.parametrize("wil", [10, 0])
def test_odds(pip, power, wil):
    throws = list(product(range(1, 7), repeat=power))
    miscast = F(sum(6 in faces for faces in throws), len(throws))
    before = pip(f"set Pip wil={wil}", "show")
    reply = pip(f"odds Pip Fireball power={power}")
    assert [F(reply[key]) for key in ("success", "failure", "miscast")] == [1 - miscast, 0, miscast]
    assert (reply["rows"], pip("show")) == ({}, before)


@pytest.mark.parametrize(
    ("start", "amount", "save", "left", "effects"),
    [
        (4, 3, None, (1, 10), []),
        (4, 4, None, (0, 10), []),
        (4, 7, 7, (0, 7), []),
        (4, 7, 8, (0, 7), ["incapacitated", "injured"]),
        (4, 13, 2, (0, 1), ["incapacitated", "injured"]),
        (4, 14, None, (0, 0), []),
        (4, 30, None, (0, 0), []),
        (0, 0, None, (0, 10), []),
        (0, 1, 10, (0, 9), ["incapacitated", "injured"]),
    ],
)
def test_damage_takes_hp_and_then_str(pip, start, amount, save, left, effects):
    reply = pip(f"set Pip hp={start}", f"do Pip hurt amount={amount} {f'--dice {save}' if save else ''}")
    assert rolled(reply) == ([("1d20", save)] if save else [])
    assert (pip.stats("hp", "str"), conditions(pip)) == (left, effects)


@pytest.mark.parametrize(
    ("line", "after", "effects"),
    [
        ("do Pip heal amount=3", (1, 5, 3, 4), ["drained", "injured"]),
        ("do Pip heal amount=30", (1, 10, 3, 4), ["drained", "injured"]),
        ("do Pip short-rest --dice 1", (3, 2, 3, 4), ["drained", "injured"]),
        ("do Pip short-rest --dice 5", (7, 2, 3, 4), ["drained", "injured"]),
        ("do Pip short-rest --dice 6", (7, 2, 3, 4), ["drained", "injured"]),
        ("sleep Pip", (7, 2, 3, 4), ["drained", "injured"]),
        ("advance 4w", (7, 10, 10, 10), ["drained", "injured"]),
        ("advance 1d --no-rest", (1, 2, 3, 4), ["drained", "injured"]),
        ("do Pip full-rest", (7, 10, 10, 10), []),
    ],
)
def test_recovery(pip, line, after, effects):
    pip("set Pip hp=1/7 str=2 dex=3 wil=4", *["afflict Pip injured", "afflict Pip drained"] * 2, line)
    assert (pip.stats("hp", "str", "dex", "wil"), conditions(pip)) == (after, effects)


def test_the_whole_party_takes_a_short_rest_in_one_turn(game):
    game("add Pip --ruleset mausritter hp=0/7", "add Fern --ruleset mausritter hp=1/7", "afflict Pip incapacitated")
    game("add Moss --ruleset mausritter hp=0/7 str=0/9", "add Rat --ruleset mausritter hp=0/3 --side foe")
    game("rest --dice 2,4")
    assert [game.mage(name)["stats"]["hp"]["value"] for name in ("Pip", "Fern", "Moss", "Rat")] == [3, 6, 0, 0]
    assert game.mage("Pip")["effects"] == []
    assert "08:10" in game.text("show")


@pytest.mark.parametrize(
    "line",
    [
        "cast Pip Fireball power=2 --dice 6+5,4,20",
        "do Pip recharge spell=Fireball",
        "do Pip hurt amount=6 --dice 20",
        "do Pip full-rest",
    ],
)
def test_undo_and_redo(pip, line):
    before = pip("cast Pip Fireball --dice 6,2,20", "show")
    after = pip(line, "show")
    assert after != before
    assert (pip("undo", "show"), pip("redo", "show")) == (before, after)


def test_players_cannot_tell_a_strong_foe_from_a_weak_one(tmp_path):
    seen = []
    for folder, stats, uses in (("weak", "wil=8 str=7", 2), ("strong", "wil=12 str=11", 3)):
        game = Game(tmp_path / folder, "new test", f"add Owl --ruleset mausritter --side foe {stats}")
        game(f"learn Owl Fear dots={uses}", "cast Owl Fear --dice 6,3,20", "do Owl hurt amount=6 --dice 1")
        game("do Owl recharge spell=Fear")
        owl = game.mage("Owl", "--player-view")
        assert (owl["stats"], owl["spells"], [effect["id"] for effect in owl["effects"]]) == ({}, [], ["drained"])
        seen.append([seen_by_players(game, line) for line in ("show", "log", "odds Owl Fear")])
    assert seen[0] == seen[1]


def test_a_sheet_carries_worn_and_spent_spells(pip, tmp_path):
    pip("cast Pip Fireball power=3 --dice 4+5+6,2,20", "cast Pip Light --dice 4", "do Pip hurt amount=5 --dice 20")
    pip("export mage Pip pip.toml")
    far = Game(tmp_path / "far", "new far", "import mage pip.toml")
    assert far.mage() == pip.mage()
    assert (dots(far), conditions(far)) == ((0, 2), ["drained", "incapacitated", "injured"])
    far("do Pip short-rest")
    assert far.refused("cast Pip Fireball")
    assert far("do Pip recharge spell=Fireball", "cast Pip Fireball --dice 1")["worked"]


@pytest.mark.parametrize(
    "credit", ["Mausritter SRD", "Isaac Williams", "Losing Games", r"CC.BY.4\.0", "https?://", "[Rr]estated"]
)
def test_the_top_of_the_rules_and_the_readme_give_credit(game, credit):
    blocks = game("rules mausritter")["blocks"]
    top = blocks[: [block["kind"] for block in blocks].index("heading")]
    for text in (" ".join(block["text"] for block in top), README.read_text(encoding="utf-8")):
        assert re.search(credit, " ".join(text.split()))


def test_a_mouse_at_0_str_is_said_to_be_dead(game):
    game("add Pip --ruleset mausritter hp=2 str=8")
    assert "dead" not in game.text("do Pip hurt amount=9 --dice 1")
    assert "Pip is dead" in game.text("do Pip hurt amount=1")
