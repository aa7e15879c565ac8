"""The players' log is numbered without gaps, and its end is found without reading the sealed pages."""

import json
import shutil
from random import Random

import pytest

from tests.safety.test_saves import OLD_SAVES
from tests.support.files_touched import files_touched
from tests.support.game import Game
from tests.support.seats import Seat

PARTY = ["add Ila --ruleset spelljammer", "add Tam --ruleset savage", "add Lich --ruleset savage --hidden"]
DEEDS = [
    ["advance 1m"],
    ["set Lich pp=3", "set Lich pp=4"],
    ["note Butler --mage Tam"],
    ["note Plot --mage Ila", "unnote Ila 1"],
    ["afflict Ila senility", "end Ila senility"],
    ["afflict Ila blindness --secret --for 1m", "advance 2m"],
    ["afflict Tam rattled", "end Tam rattled"],
    ["add Orc --ruleset companion --side foe", "set Orc hp-=1", "remove Orc"],
    ["add Spy --ruleset companion --hidden", "set Spy hp-=1", "remove Spy"],
    ["world add Trap --secret", "world reveal Trap", "world resolve Trap"],
    ["reveal Lich", "hide Lich"],
    ["advance 1m", "undo", "redo"],
]


def pages_read(game, line):
    with files_touched(game.live_file.parent / "journal") as touched:
        game(line)
    return touched


def assert_numbered(game, may_read_pages=False):
    for viewer in ("--player-view", "--seat Ila", "--seat Tam"):
        whole = game(f"log {viewer}")["entries"]
        assert [entry["n"] for entry in whole] == list(range(1, len(whole) + 1))
        assert game(f"log --last 2 {viewer}")["entries"] == whole[-2:]
        assert may_read_pages or not pages_read(game, f"log --last 1 {viewer}")


class Unseeded(Game):
    def flags(self):
        return []


@pytest.fixture(scope="module")
def long_saves(tmp_path_factory):
    game, rng = Game(tmp_path_factory.mktemp("long"), "new test", *PARTY), Random(1)
    game("add Ogre --ruleset companion --side foe", "set Ogre hp-=1", "afflict Ila deafness --for 1y")
    Seat(game, "Ila")("note Mine", "note Gone --mage Ila")
    game("unnote Ila 1")
    while game("log --last 1")["entries"][0]["n"] < 260:
        for deed in rng.sample(DEEDS, len(DEEDS)):
            game(*deed)
    game("advance 1m", "advance 1m")
    return game.saves


@pytest.fixture
def long(long_saves, tmp_path):
    return Unseeded(shutil.copytree(long_saves, tmp_path / "saves"))


@pytest.mark.parametrize(
    "line", ["reveal Lich", "hide Ila deafness", "side party Ogre", "solo on", "remove Lich", "remove Ogre"]
)
def test_a_change_of_secrets_renumbers_the_log_without_reading_a_page(long, line):
    assert not pages_read(long, line)
    assert_numbered(long)
    assert not pages_read(long, "undo")
    assert_numbered(long)


def test_a_long_undo_that_brings_back_old_secrets_is_counted_too(long):
    for _ in range(3):
        long("undo 70")
        assert_numbered(long, may_read_pages=True)
    long("redo 200", "advance 1m", "advance 1m")
    assert_numbered(long)


def test_a_search_keeps_the_numbers_of_the_whole_log(long):
    whole = long("log --player-view")["entries"]
    found = long("log --search rattled --last 3 --player-view")["entries"]
    assert [whole[entry["n"] - 1] for entry in found] == found != []


def test_a_lost_page_counts_as_one_entry(long):
    for page in long.saves.rglob("000001-*"):
        page.unlink()
    numbers = [entry["n"] for entry in long("log --player-view")["entries"]]
    assert numbers == list(range(1, len(numbers) + 1))


def test_the_tally_does_not_grow_with_things_that_are_gone(game):
    game(PARTY[0], *["afflict Ila blindness", "end Ila blindness", "note Plot --mage Ila", "unnote Ila 1"] * 65)
    tally = json.loads(game.live_file.read_bytes())["tally"]["1"]
    assert (tally["entries"], len(tally["kinds"]) <= 3) == (200, True)


@pytest.mark.parametrize("version", ["1", "2"])
def test_an_old_save_is_numbered_before_and_after_its_upgrade(tmp_path, version):
    game = Game(shutil.copytree(OLD_SAVES / version, tmp_path / "saves"))
    for _ in range(2):
        assert game("log --last 1 --player-view")["entries"][0]["n"] == len(game("log --player-view")["entries"])
        game("advance 1m", "advance 1m")
    assert not pages_read(game, "log --last 1 --player-view")
