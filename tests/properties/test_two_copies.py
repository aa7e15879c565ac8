"""Two copies of a campaign are played apart, and their files shuffled. That gives one of them, and loses neither."""

import json
import shutil
from random import Random

import pytest

from tests.properties.plays import seeds
from tests.safety.test_saves import OLD_SAVES
from tests.support.game import Game
from tracker.store import pages

LIVE = "test/campaign.json"


@pytest.fixture(autouse=True)
def _small_indexes(monkeypatch):
    monkeypatch.setattr(pages, "INDEX", 2)


def start(rng, folder, kind):
    """Two copies that are the same, or that Miscast 2.0 has played apart already."""
    if kind == "new":
        Game(folder / "a", "new test", "add Ila --ruleset companion hp=600", *["advance 1m"] * rng.randint(60, 99))
        return [Game(folder / "a"), Game(shutil.copytree(folder / "a", folder / "b"))]
    sources = {"format 2": "aa", "apart in format 2": "ab"}[kind]
    return [
        Game(shutil.copytree(OLD_SAVES / "apart-2" / source, folder / name))
        for source, name in zip(sources, "ab", strict=True)
    ]


def history(game):
    """Each entry by its number, as far as its page is there, and the state that they led to."""
    entries = {entry["n"]: (entry["text"], entry["at"]) for entry in game("log")["entries"] if entry["kind"] != "lost"}
    shown = game("show")
    return entries, (shown["clock"], shown["mages"])


def play(rng, game, mark):
    """No step of one copy reads like a step of the other, since each has its own `mark`."""
    for _ in range(rng.randint(60, 130)):
        luck = rng.random()
        if luck < 0.01:
            names = [backup["name"] for backup in game("restore")["backups"]]
            game.raw(["restore", rng.choice(["latest", "latest", *names])])
        elif luck < 0.1:
            game.raw(rng.choice(["undo", "undo 3", "redo"]))
        else:
            game.raw(rng.choice([f"set Ila hp-={mark}", f"advance {mark}m"]))  # a restore may have taken Ila away
    game(f"advance {mark}m")


def shuffle(rng, copies, target, is_a_sync):
    """Takes each file from one copy or the other.

    A sync brings every file and keeps both live files. Anything else takes one of the two, and may leave files behind.
    """
    paths = {path.relative_to(game.saves) for game in copies for path in game.saves.rglob("*") if path.is_file()}
    # By their first letters alone, since the rest is random.
    for path in sorted(paths, key=lambda path: (str(path.parent), path.name[:6], (copies[0].saves / path).exists())):
        sources = [game.saves / path for game in rng.sample(copies, 2)]
        if is_a_sync or path.as_posix() == LIVE:
            sources = [source for source in sources if source.exists()]
        if sources[0].exists():
            (target / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(sources[0], target / path)
        if is_a_sync and path.as_posix() == LIVE:
            shutil.copy(sources[1], target / "test/campaign.sync-conflict.json")
    return Game(target)


def assert_is(game, truth, may_have_gaps):
    (entries, state), (true_entries, true_state) = history(game), truth
    assert (state, entries.items() - true_entries.items()) == (true_state, set())
    missing_pages = {(number - 1) // 100 for number in true_entries.keys() - entries.keys()}
    gaps = [entry for entry in game("log")["entries"] if entry["kind"] == "lost"]
    assert len(gaps) == len(missing_pages)
    assert may_have_gaps or not gaps


def restored(game, truth, scratch):
    """A copy of the folder in which that history has been restored, from whichever backup has its last step."""
    steps = max(truth[0])
    for backup in game("restore")["backups"]:
        if (backup["steps"], backup["last_step"]) == (steps, truth[0][steps][0]):
            shutil.rmtree(scratch, ignore_errors=True)
            copy = Game(shutil.copytree(game.saves, scratch), ["restore", backup["name"]])
            if history(copy)[1] == truth[1]:
                return copy
    pytest.fail(f"no backup has the {steps} steps")


@pytest.mark.parametrize("kind", ["new", "format 2", "apart in format 2"])
@pytest.mark.parametrize("seed", seeds(2))
def test_shuffled_copies_give_one_true_history_and_keep_the_other(tmp_path, seed, kind):
    rng = Random(f"{seed} {kind}")
    copies = start(rng, tmp_path, kind)
    for game, mark in zip(copies, (4, 7), strict=True):
        play(rng, game, mark)
    truths = [history(game) for game in copies]
    lives = [game.live_file.read_bytes() for game in copies]
    for turn in range(6):
        is_a_sync = turn % 3 == 0
        game = shuffle(rng, copies, tmp_path / f"shuffled-{turn}", is_a_sync)
        live = lives.index(game.live_file.read_bytes())
        has_the_other = any(path.read_bytes() == lives[1 - live] for path in game.saves.rglob("*.json"))
        assert_is(game, truths[live], may_have_gaps=not is_a_sync)
        assert bool(game("show")["warnings"]) >= (is_a_sync or is_latest(game, lives[1 - live]))

        # An undo as far as the fork either takes back its own steps, or says why it cannot.
        code, printed = game.raw("undo 60", "--json")
        if code:
            assert any(cause in json.loads(printed)["error"] for cause in ("are lost", "Ask for fewer"))
        else:
            own = Game(shutil.copytree(copies[live].saves, tmp_path / f"own-{turn}"), "undo 60")
            assert history(game)[1] == history(own)[1]

        game("advance 9m", "advance 9m")
        if has_the_other:
            other = restored(game, truths[1 - live], tmp_path / "scratch")
            assert_is(other, truths[1 - live], may_have_gaps=not is_a_sync)


def is_latest(game, data):
    latest = game.saves / "test/backups/latest.json"
    return latest.exists() and latest.read_bytes() == data
