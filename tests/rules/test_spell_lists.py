"""The bundled lists of spells. Each expected figure is worked out from the game's rules."""

import tomllib
from pathlib import Path

import pytest

from tests.fights.looks import hp, rolled, running
from tests.support.short_cuts import played_once

ROOT = Path(__file__).parents[2]
APPLIED = {"harms", "heals", "wards", "cures", "gives", "inflicts"}


def listed(ruleset):
    files = (ROOT / "rulesets" / ruleset).rglob("*.toml")
    parts = [tomllib.loads(path.read_text(encoding="utf-8")) for path in files]
    return [spell for part in parts for spell in part.get("spells", {}).values()]


@pytest.mark.parametrize(("ruleset", "count"), [("fifth", 339), ("mausritter", 15), ("dungeon-world", 61)])
def test_the_manual_counts_each_list(game, ruleset, count):
    assert len(game(f"spells {ruleset}")["spells"]) == count
    kinds = [(bool(APPLIED & spell.keys()), "left" in spell) for spell in listed(ruleset)]
    whole, part = kinds.count((True, False)), kinds.count((True, True))
    row = f"| `{ruleset}` | {count} | {whole} | {part} | {count - whole - part} | {kinds.count((False, True))} |"
    assert row in (ROOT / "docs/spells.md").read_text(encoding="utf-8")


@pytest.fixture
@played_once
def ila(game):
    game("add Ila --ruleset fifth level=20 int=18", "add Ogre --ruleset fifth --side foe hp=500")
    return game


@pytest.mark.parametrize(
    ("spell", "slot", "dice"),
    [
        ("Blight", 4, ["8d8"]),
        ("Ice Storm", 6, ["4d10", "4d6"]),
        ("Vitriolic Sphere", 5, ["12d4"]),
        ("Flame Strike", 6, ["12d6"]),
        ("Circle of Death", 7, ["10d8"]),
        ("Disintegrate", 8, ["16d6"]),
        ("Wall of Ice", 6, ["10d6"]),
        ("Spike Growth", 2, []),
        ("Guardian of Faith", 4, []),
        ("Delayed Blast Fireball", 7, []),
    ],
)
def test_the_dice_of_a_cast(ila, spell, slot, dice):
    answer = "--answer resisted=no" if dice else ""
    reply = ila(f"cast Ila '{spell}' slot={slot} target=Ogre {answer}")
    assert [each for each, _ in rolled(reply)] == dice


@pytest.mark.parametrize(
    ("spell", "slot", "minutes"),
    [("Dominate Person", 5, 1), ("Dominate Person", 7, 60), ("Dominate Person", 9, 480), ("Geas", 7, 365 * 1440)],
)
def test_a_higher_slot_lasts_longer(ila, spell, slot, minutes):
    ila(f"cast Ila '{spell}' slot={slot} target=Ogre --answer resisted=no")
    assert running(ila, "Ogre") == [(spell, minutes * 10)]
    assert "charmed" in dict(ila.effects("Ogre"))


def test_heal_restores_seventy_and_clears_its_conditions(ila):
    ila("do Ogre hurt amount=100", "afflict Ogre blinded", "afflict Ogre poisoned", "afflict Ogre prone")
    ila("cast Ila Heal target=Ogre")
    assert (hp(ila, "Ogre"), list(dict(ila.effects("Ogre")))) == (470, ["prone"])


def test_a_mouse_frightens_one_creature_for_each_die_and_restore_makes_no_choice(game):
    game("add Pip --ruleset mausritter", "add Rat --ruleset mausritter")
    game.fails("cast Pip Fear target=Rat,Pip --dice 1")
    game("cast Pip Fear target=Rat --dice 1")
    assert game.effects("Rat") == [("frightened", None)]
    game("cast Rat Restore --dice 1")
    assert game.effects("Rat") == [("frightened", None)]


def test_a_cleric_heals_as_much_as_their_own_maximum(game):
    game("add Wes --ruleset dungeon-world hp=18", "add Bo --ruleset companion hp=40", "do Bo hurt amount=30")
    game("cast Wes Heal target=Bo --dice 12")
    assert hp(game, "Bo") == 28
