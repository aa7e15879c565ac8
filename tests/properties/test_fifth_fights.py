"""Random fifth-edition fights keep their secrets, can be played again, and make up no number for a wizard."""

import json
from random import Random

import pytest
from msgspec.structs import replace

from tests.properties.plays import attempt, copy_of, reader_of, seeds
from tests.properties.test_replay import replayed
from tests.properties.test_twins import _steady_dice, assert_alike  # noqa: F401
from tests.support.game import Game

SLOTS = " ".join(f"slots{level}=30" for level in range(1, 6))
SPELLS = ["Fire Bolt", "Scorching Ray", "Magic Missile", "Burning Hands", "Hold Person", "Web", "False Life"]
SPELLS += ["Spirit Guardians", "Spiritual Weapon", "Cure Wounds", "Revivify", "Lesser Restoration"]
LINGERING = ["Web", "Spirit Guardians", "Spiritual Weapon"]
ANSWERS = {"hit": ["yes", "no", "critical"], "resisted": ["no", "saved"]}
LOOKS = ["show --all", "show --all --json", "log", "log --json", "upcoming", "recap", "graph Ila --json"]
LOOKS += ["why Ila spell_dc", "export mage Ila", "export mage Bo", "export journal", "export campaign"]


def party(saves, *first):
    game = Game(saves, "new test", *first)
    game(f"add Ila --ruleset fifth class=wizard level=9 hp=40 int=16 {SLOTS}", "add Bo --ruleset fifth hp=20")
    game(*(f"learn Ila '{spell}'" for spell in SPELLS), "encounter start")
    return game


def hag(game, scores="int=16", flag="--side foe"):
    game(f"add Hag --ruleset fifth class=wizard level=9 hp=900 {scores} {SLOTS} {flag}")


def answers(rng):
    return " ".join(f"--answer {key}={rng.choice(choices)}" for key, choices in ANSWERS.items() for _ in range(3))


def fight(rng, caster, targets, spells=SPELLS):
    """Commands in a random order, in which each area lands again after its cast."""
    turns = [[f"cast {caster} '{spell}' target={rng.choice(targets)} --force"] for spell in spells]
    for turn, spell in zip(turns, spells, strict=True):
        if spell in LINGERING:
            turn += ["round", f"again {caster} '{spell}' target={rng.choice(targets)}"]
    turns += [["do Bo hurt amount=20", "round"], ["round"], ["do Ila ward amount=5"]]
    rng.shuffle(turns)
    lines = [line for turn in turns for line in turn]
    return [f"{line} {answers(rng)}" if line.startswith(("cast", "again")) else line for line in lines]


def look_alike(twins):
    assert reader_of(twins[0]).state != reader_of(twins[1]).state
    for line in LOOKS:
        assert_alike(twins, line)


@pytest.mark.parametrize("seed", seeds(2))
def test_a_secret_change_to_a_casters_bonus_and_difficulty(tmp_path, seed):
    game = party(tmp_path / "first")
    hag(game)
    twins = [game, copy_of(game, tmp_path / "second")]
    game("invent Ila Muddled int=-6 --secret")
    for line in ("cast Ila 'Fire Bolt' target=Hag", "cast Ila 'Hold Person' target=Hag"):
        assert_alike(twins, line)
    for line in fight(Random(seed), "Ila", ["Hag", "Stranger"]):
        assert_alike(twins, line)
    look_alike(twins)


@pytest.mark.parametrize("flag", ["--side foe", "--side foe --hidden"])
@pytest.mark.parametrize("seed", seeds(2))
def test_the_bonus_and_difficulty_of_a_closed_sheet(tmp_path, seed, flag):
    game = party(tmp_path / "first")
    twins = [game, copy_of(game, tmp_path / "second")]
    spells = [spell for spell in SPELLS if spell not in ("Cure Wounds", "Spiritual Weapon")]  # whose amounts show INT
    for twin, scores in zip(twins, ["int=12", "int=20"], strict=True):
        hag(twin, scores, flag)
        for line in fight(Random(seed), "Hag", ["Ila", "Bo"], spells):
            attempt(twin, f"{line} {'--answer noticed=yes' * ('target' in line)} --seed 1")
        twin(
            "do Bo heal amount=5", "cast Hag 'Hold Person' target=Bo --force --answer resisted=no --answer noticed=yes"
        )
    assert_alike(twins, "round")
    look_alike(twins)


@pytest.mark.parametrize("seed", seeds(2))
def test_a_hidden_mage_who_is_dying(tmp_path, seed):
    game = party(tmp_path / "first")
    twins = [game, copy_of(game, tmp_path / "second")]
    game("add Spy --ruleset fifth --hidden", "do Spy hurt amount=8")
    assert game.effects("Spy") == [("dying", None)]
    for line in ["round", *fight(Random(seed), "Ila", ["Bo", "Stranger"]), "advance 5h"]:
        assert_alike(twins, line)
    look_alike(twins)


@pytest.mark.parametrize("seed", seeds(3))
def test_a_fight_is_played_again_and_survives_a_retraction(tmp_path, seed):
    rng, game = Random(seed), party(tmp_path / "saves")
    hag(game)
    before = game("show")["mages"]
    mistake = game("note Mistake --mage Ila", "log")["entries"][-1]["n"]
    for line in [*fight(rng, "Ila", ["Hag", "Bo"]), *fight(rng, "Hag", ["Ila", "Bo"]), "advance 5h"]:
        attempt(game, line)
    reader, after = reader_of(game), game("show")["mages"]
    assert after != before
    assert replace(replayed(reader), serial=0) == replace(reader.state, serial=0)
    game(f"retract {mistake}")
    assert game("show")["mages"] == [mage | {"notes": []} for mage in after]


@pytest.mark.parametrize("seed", seeds(3))
def test_a_wizards_campaign_rolls_only_the_players_own_dice(tmp_path, seed):
    rng, game = Random(seed), party(tmp_path / "saves", "wizard on")
    death_saves = 0
    for line in [*fight(rng, "Ila", ["Bo", "Stranger"]), "advance 5h"]:
        if rng.random() < 0.5:
            line = line.partition(" --answer")[0]
        if line.startswith("again"):
            line += " --dice ?"  # without which its dice are the player's own
        code, printed = game.raw(line, "--json")
        while code == 3:
            line += f" --answer {json.loads(printed)['needs']}=?"
            code, printed = game.raw(line, "--json")
        rolls = [roll for roll in json.loads(printed).get("rolls", []) if roll["total"] is not None]
        if line.startswith(("cast", "again")):
            assert rolls == []
        else:
            assert {roll["dice"] for roll in rolls} <= {"1d20"}
            death_saves += len(rolls)
        for fault in ("Fix the ruleset", "A rule could not run", "cannot be left unknown"):
            assert fault not in printed
    assert death_saves
    game("show", "graph Ila", "upcoming")
