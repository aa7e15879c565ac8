import shutil
import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.game import Game
from tracker.store.saves_directory import SavesDirectory

ANSWERS = {
    "Ila": "--answer makes_sense=no --answer nearby=Tam,Oren",
    "Tam": "--answer defile=yes --answer ally=Ila --answer catastrophe=explosion --answer likely_target=no",
    "Oren": "--answer miles=1",
}
ACTIONS = [
    *(f"cast {name} Zap cost=4 --miscast --force {answers}" for name, answers in ANSWERS.items() for _ in range(3)),
    *(f"{verb} {name}" for verb in ("remove", "retire", "hide", "sleep") for name in ANSWERS),
    *("advance 30d", "advance 70m", "advance next", "encounter start", "encounter end", "date 400", "solo on"),
    *(
        "cure Ila heal",
        "end Ila blindness",
        "reveal Ila senility",
        "set Ila sp-=12",
        "rename Juno June",
        "forget Ila Bolt",
    ),
    *(
        "unlearn Tam Blast",
        "add Wren --ruleset wild-surge",
        "rule puissance halves=up",
        "note x --mage Oren",
        "world resolve monster",
    ),
    *("invent Tam Luck bonus=1 --for 1d", "remind Rent --every 1w", "calendar --months A:9", "retime Oren drained 2d"),
]


def state(game):
    """Everything that is saved of the campaign, but the counter that undo leaves alone."""
    campaign = SavesDirectory(game.saves).campaign(None).read().campaign
    campaign.serial = 0
    return campaign, game("show --all --gm-view")


@settings(max_examples=12)
@given(st.lists(st.sampled_from(ACTIONS), min_size=3, max_size=10), st.integers(0, 999))
def test_random_actions_can_all_be_undone_and_redone(demo_saves, actions, seed):
    with tempfile.TemporaryDirectory() as scratch:
        game = Game(shutil.copytree(demo_saves, Path(scratch) / "saves"))
        states = [state(game)]
        for number, action in enumerate(actions):
            entries = SavesDirectory(game.saves).campaign(None).read().meta.entries
            game.raw(f"--seed {seed + number} {action}")
            states += [state(game)] * (SavesDirectory(game.saves).campaign(None).read().meta.entries - entries)
        for command, expected in [
            *(("undo", each) for each in states[-2::-1]),
            *(("redo", each) for each in states[1:]),
        ]:
            game(command)
            assert state(game) == expected


def test_undo_says_what_it_took_back_and_a_new_step_clears_redo(demo):
    assert demo("remove Juno", "undo")["text"] == ["Undid: Juno is removed from the campaign"]
    roster = [mage["name"] for mage in demo("show")["mages"]]
    assert roster == ["Ila", "Juno", "Tam", "Oren", "Grom", "Sable", "Burdock", "Hesper"]
    assert demo("undo 2")["text"] == ["Undid 2 steps", "Undid: Tam casts Blast", "Undid: Oren casts Spark"]
    assert demo("redo")["text"] == ["Redid: Oren casts Spark"]
    demo("advance")
    assert "nothing to redo" in demo.refused("redo")
    assert demo("undo", "undo")["text"] == ["Undid: Oren casts Spark"]


def test_undo_reaches_through_sealed_pages_and_the_journal_only_grows(game):
    game(*["advance 1h"] * 260)
    assert game("undo 260")["clock"] == {"day": 1, "time": "08:00"}
    assert "nothing to undo" in game.refused("undo")
    assert game("redo 250")["clock"] == {"day": 11, "time": "18:00"}
    entries = game("log")["entries"]
    assert (len(entries), sum(entry["undone"] for entry in entries)) == (770, 10)


def test_the_journal_is_searched_and_filtered(demo):
    def titles(flags):
        return [entry["text"] for entry in demo(f"log {flags}")["entries"]]

    assert titles("--search 'BLINDNESS days'") == ["Ila casts Bolt"]
    assert titles("--last 1") == ["Tam casts Blast"]
    demo("rename Juno June", "advance 1d", "evening Into the vault")
    assert titles("--mage june")[-3:] == ["Juno casts Mend Hull", "Juno is now called June", "1 day passes"]
    assert demo("log --mage june")["entries"][-1]["lines"] == ["June: SP +2"]
    assert titles("--last 1") == ["A new evening of play: Into the vault"]
