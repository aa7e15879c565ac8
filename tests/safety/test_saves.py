import json
import shutil
import stat
import time
from pathlib import Path

import pytest
from tinydb import TinyDB

from tests.support.game import DAY, Game
from tests.support.systems import posix_only
from tracker.store.records import FORMAT

OLD_SAVES = Path(__file__).with_name("formats")
REWORDED = {
    "It lands on nobody.": "It reaches nobody.",
    "level 3, concentration yes; runs for 1 minute": "level 3, concentration; runs for 1 minute",
    "ritual yes, rank 4, chance 60": "ritual, rank 4, chance 60",
    "Innkeeper is a stranger, not on the roster.": "Innkeeper is not on the roster.",
    "Target: Grom,Innkeeper": "Target: Grom, Innkeeper",
    "It lands on Grom, Innkeeper.": "The spell lands on Grom and Innkeeper.",
}
DAMAGE = {
    "empty": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "zeroed": lambda data: bytes(len(data)),
    "an empty database": lambda data: b"{}",
    "a list": lambda data: b"[]",
    "a bad byte": lambda data: data.replace(b"Ila", b"\xff\xfe"),
    "a wrong type": lambda data: data.replace(b'"now":', b'"now":"x","then":'),
    "a merge conflict": lambda data: b"<<<<<<< HEAD\n" + data,
    "no journal": lambda data: data.replace(b'"journal":', b'"other":'),
}


def test_a_save_is_an_ordinary_tinydb_file(demo):
    with TinyDB(demo.live_file, access_mode="r", encoding="utf-8") as db:
        assert db.table("meta").all()[0]["format"] == FORMAT
        assert len(db.table("journal")) == len(demo("log")["entries"])


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_save_of_each_released_format_opens_whole(tmp_path, version):
    """Each folder is a real save, with what `show --all` and `log` said of it then. Never change one."""
    game = Game(shutil.copytree(OLD_SAVES / str(version), tmp_path / "saves"))
    for command, then in json.loads((game.saves / "replies.json").read_text(encoding="utf-8")).items():
        assert_contains(game(command), then)
    standing = [entry["kind"] for entry in game("log")["entries"] if not entry["undone"]]
    # A retracted step is marked as undone, but undo passes through it once it has passed the retraction.
    # It passes over a seat's roll or request, which changes nothing.
    steps = sum(kind not in ("undo", "redo", "roll", "takeback") for kind in standing) + standing.count("retract")
    shown = game("show --all")
    assert game(f"undo {steps}", "show --all")["mages"] == []
    assert game(f"redo {steps}", "show --all") == shown
    game("advance 1y")
    assert game.effects("Oren") == []


def assert_contains(now, then):
    """Later releases may add keys, and word a line better."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert_contains(now[key], value)
    elif isinstance(then, list):
        for pair in zip(now, then, strict=True):
            assert_contains(*pair)
    elif isinstance(then, str):
        assert now in (then, REWORDED.get(then, then).replace("It lands on", "The spell lands on"))
    else:
        assert now == then


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_save_is_never_overwritten_and_can_be_restored(demo, damage):
    shown, last = demo("advance 2d", "show"), demo("log")["entries"][-1]
    broken = DAMAGE[damage](demo.live_file.read_bytes())
    demo.live_file.write_bytes(broken)
    for line in ("show", "advance", "demo", "undo"):
        assert "miscast restore latest" in demo.refused(line)
    assert "exists already" in demo.refused("new demo")
    assert demo("restore")["backups"][0] == {
        "name": "latest",
        "text": f"Day 12, 13:00, 8 mages, {last['n']} steps; the last: 2 days pass",
        "steps": last["n"],
        "last_step": "2 days pass",
    }
    assert demo("restore latest", "show") == shown
    assert [path.read_bytes() for path in demo.saves.glob("demo/backups/replaced-*")] == [broken]


def test_a_missing_live_file_is_not_an_empty_campaign(demo):
    demo.live_file.unlink()
    assert "is missing" in demo.refused("show")
    assert len(demo("restore latest", "show")["mages"]) == 8


def test_a_newer_format_is_left_alone(demo):
    demo.live_file.write_bytes(demo.live_file.read_bytes().replace(b'{"format":3', b'{"new":0,"format":99', 1))
    assert "Upgrade Miscast" in demo.refused("advance")


def test_backups_are_few_and_a_restore_can_itself_be_taken_back(game, monkeypatch):
    real = time.strftime
    for day in range(1, 10):
        monkeypatch.setattr(
            time, "strftime", lambda form, *now, day=day: real(form.replace("%Y-%m-%d", f"2999-01-0{day}"), *now)
        )
        game(*["advance 1d"] * 20)
    names = sorted(backup["name"] for backup in game("restore")["backups"])
    assert names == [*(f"2999-01-0{day}" for day in range(5, 10)), "latest"]
    assert game("restore 2999-01-05", "show")["clock"]["day"] == 81
    game(*["advance 1m"] * 80)
    replaced = next(backup["name"] for backup in game("restore")["backups"] if "replaced" in backup["name"])
    assert [entry["text"] for entry in game(f"restore {replaced}", "log")["entries"]] == ["1 day passes"] * 180


def test_a_copy_that_takes_the_files_at_different_moments_is_whole(game, tmp_path):
    game(*["advance 1h"] * 99)
    copy = Game(shutil.copytree(game.saves, tmp_path / "copy"))
    game(*["advance 1h"] * 40)
    shutil.copy(game.live_file, copy.live_file)
    assert copy("log") == game("log")
    assert len(copy(*["advance 1h"] * 20, "log")["entries"]) == 159


@posix_only("file modes")
def test_the_files_mode_survives_a_commit(demo):
    demo.live_file.chmod(0o640)
    demo("advance")
    assert {
        stat.S_IMODE(path.stat().st_mode) for path in (demo.live_file, demo.saves / "demo/backups/latest.json")
    } == {0o640}


def test_reading_writes_nothing(demo):
    def files():
        return {path: path.stat().st_mtime_ns for path in demo.saves.rglob("*")}

    before = files()
    demo("show", "log", "upcoming", "recap", "odds Ila Bolt", "rules", "roll savage", "export campaign", "restore")
    assert files() == before


@pytest.mark.parametrize("change", ["removed", "broken", "gutted"])
def test_effects_run_on_after_their_ruleset_file_is(game, change):
    path = Path(game("ruleset fork puissance mine")["path"])
    game("add Oren --ruleset mine puissance=20", "cast Oren Ward spent=4 --miscast --dice 18,9,4,5,7")
    if change == "removed":
        path.unlink()
    else:
        path.write_text("[oops" if change == "broken" else 'format = 1\nname = "Bare"\n[casting]\nsteps = []')
    assert bool(game("show")["warnings"]) == (change != "gutted")
    game("advance 33d")
    assert (game.stats("puissance"), game.effects()) == (12, [("drained", 8 * DAY)])
    game("advance 8d")
    assert game.stats("puissance") == 20


def test_an_edited_ruleset_holds_for_later_casts(game):
    path = Path(game("ruleset new mine")["path"])
    game("add Wren --ruleset mine", "cast Wren Charm cost=1 --row 6 --dice 2")
    path.write_text(
        path.read_text().replace("wits = -2", "wits = -5").replace("[spell]", "luck = { default = 3 }\n[spell]")
    )
    game("cast Wren Charm cost=1 --row 6 --dice 2")
    assert game.stats("wits", "luck") == (5, 3)
