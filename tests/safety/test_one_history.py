"""A live file reads only its own pages, and no step is lost to a checkout, a sync or a torn file."""

import json
import shutil
import subprocess
import time

import pytest

from tests.safety.test_saves import OLD_SAVES
from tests.support.files_touched import files_touched
from tests.support.game import Game
from tests.support.terminal import MISCAST, Terminal
from tracker.store import pages

GAP = "a gap"


def told(game):
    return [GAP if entry["kind"] == "lost" else entry["text"] for entry in game("log")["entries"]]


def minutes(length, steps):
    return [f"{length} minutes pass"] * steps


def warnings(game):
    return game("show")["warnings"]


def backups(game):
    return {backup["name"]: backup for backup in game("restore")["backups"]}


def named(game, start):
    (name,) = [name for name in backups(game) if name.startswith(start)]
    return name


@pytest.fixture(scope="module")
def played_apart(tmp_path_factory):
    folder = tmp_path_factory.mktemp("apart")
    ours = Game(folder / "ours", "new test", *["advance 5m"] * 95)
    theirs = Game(shutil.copytree(ours.saves, folder / "theirs"))
    ours(*["advance 2m"] * 60)
    theirs(*["advance 3m"] * 65)
    return folder


@pytest.fixture
def ours(played_apart, tmp_path):
    return Game(shutil.copytree(played_apart / "ours", tmp_path / "saves"))


@pytest.fixture
def theirs(played_apart, tmp_path):
    return Game(shutil.copytree(played_apart / "theirs", tmp_path / "theirs"))


OURS, THEIRS = minutes(5, 95) + minutes(2, 60), minutes(5, 95) + minutes(3, 65)


def bring_pages(source, target):
    shutil.copytree(source.saves / "test/journal", target.saves / "test/journal", dirs_exist_ok=True)


def test_another_copys_live_file_finds_a_gap_until_its_own_page_arrives(ours, theirs):
    shutil.copy(theirs.live_file, ours.live_file)
    assert told(ours) == [GAP, *minutes(3, 60)]
    assert "are lost" in ours.refused("retract 97")
    assert "are lost" in ours.refused("undo 61")
    bring_pages(theirs, ours)
    assert told(ours) == THEIRS
    ours("advance 9m")
    assert told(Game(ours.saves, f"restore {named(ours, 'kept')}")) == OURS


def test_a_page_under_anothers_name_is_not_read(ours, theirs):
    shutil.rmtree(ours.saves / "test/backups")
    shutil.copy(next(theirs.saves.glob("test/journal/*")), next(ours.saves.glob("test/journal/*")))
    assert told(ours) == [GAP, *minutes(2, 55)]


@pytest.mark.parametrize("line_end", [b"\r\n", b"\n    ", b""])
def test_a_tool_that_changes_white_space_loses_nothing(ours, line_end):
    shutil.rmtree(ours.saves / "test/backups")
    for path in ours.saves.rglob("*.json"):
        path.write_bytes(path.read_bytes().replace(b"\n", line_end))
    assert told(ours) == OURS


@pytest.mark.parametrize("advice", ["restore it", "move it"])
def test_either_advice_for_a_sync_conflict_keeps_both_versions(ours, theirs, advice):
    bring_pages(theirs, ours)
    copy = shutil.copy(theirs.live_file, ours.live_file.with_name("campaign (conflicted copy).json"))
    assert advice in warnings(ours)[0]
    if advice == "restore it":
        ours(["restore", copy.name])
    else:
        shutil.move(copy, ours.saves / "test/backups")
    ours("advance 9m")
    assert warnings(ours) == []
    by_steps = {backup["steps"]: name for name, backup in backups(ours).items()}
    if advice == "restore it":
        assert (told(ours)[:-1], told(Game(ours.saves, ["restore", by_steps[155]]))) == (THEIRS, OURS)
    else:
        assert (told(ours)[:-1], told(Game(ours.saves, ["restore", by_steps[160]]))) == (OURS, THEIRS)


@pytest.fixture
def checked_out(game):
    """Thirty steps have been made, and then the live file from before them has been put back."""
    older = game("advance 5m") and game.live_file.read_bytes()
    game(*["advance 2m"] * 29, "advance 7m")
    game.live_file.write_bytes(older)
    return game


def test_a_backup_that_is_ahead_of_the_live_file_is_kept_and_told_of(checked_out):
    game = checked_out
    assert "The backup latest holds steps" in warnings(game)[0]
    game("advance 3m", "advance 3m")
    kept = named(game, "kept")
    assert f"Warning: The backup {kept} holds steps" in game.text("show")
    assert [(each["steps"], each["last_step"]) for each in map(backups(game).get, ("latest", kept))] == [
        (3, "3 minutes pass"),
        (31, "7 minutes pass"),
    ]
    assert "31 steps; the last: 7 minutes pass" in game.text("restore")
    game(f"restore {kept}")
    assert (told(game), warnings(game)) == (minutes(5, 1) + minutes(2, 29) + minutes(7, 1), [])


def test_the_app_tells_of_a_backup_that_is_ahead(checked_out):
    with Terminal(MISCAST) as app:
        app.wait_for("The backup latest holds steps")
        checked_out("advance 3m")
        app.wait_for("3 minutes pass")
        app.send("j")
        app.wait_for("The backup kept-")


def test_a_restore_over_a_damaged_file_keeps_the_latest_backup(game):
    game("advance 5m", "advance 2m")
    day = named(game, "2")
    game.live_file.write_text("")
    game(f"restore {day}")
    assert backups(game)[named(game, "kept")]["last_step"] == "2 minutes pass"


def test_a_twin_that_is_only_behind_or_torn_is_no_cause_for_a_warning(game):
    latest = game.saves / "test/backups/latest.json"
    for data in (latest.read_bytes(), b"{"):
        game("advance 5m")
        latest.write_bytes(data)
        assert warnings(game) == []
        game("advance 5m")
        assert not any(name.startswith("kept") for name in backups(game))


def test_an_old_days_backup_is_not_deleted_while_it_alone_holds_a_step(ours, theirs, monkeypatch):
    bring_pages(theirs, ours)
    shutil.copy(theirs.live_file, ours.saves / "test/backups/2001-01-01.json")
    real = time.strftime
    for day in range(1, 8):
        monkeypatch.setattr(
            time, "strftime", lambda form, *now, day=day: real(form.replace("%Y-%m-%d", f"2999-01-0{day}"), *now)
        )
        ours("advance 9m")
    assert told(Game(ours.saves, f"restore {named(ours, 'kept')}")) == THEIRS


def test_the_list_of_backups_tells_players_nothing_that_is_secret_now(game):
    game("add Ila --ruleset savage", "note Butler", "add Lich --ruleset savage", "restore latest", "hide Lich")
    listed = game("restore --player-view")["backups"]
    assert "Lich" not in str(listed)
    assert [each["steps"] for each in listed if each["name"].startswith("replaced")] == [1]


TEARS = {
    "cut short": lambda page: page.write_bytes(page.read_bytes()[:999]),
    "one word changed": lambda page: page.write_bytes(page.read_bytes().replace(b"5 minutes", b"6 minutes")),
    "gone": lambda page: page.unlink(),
}


@pytest.mark.parametrize("tear", TEARS)
@pytest.mark.parametrize("folder", ["journal", "backups/journal"])
def test_a_torn_page_or_twin_is_passed_over_and_mended_at_the_next_save(ours, tear, folder):
    page = next(ours.saves.glob(f"test/{folder}/*.json"))
    whole = page.read_bytes()
    TEARS[tear](page)
    assert told(ours) == OURS
    ours("export journal", "export campaign", "advance 9m")
    if (folder, tear) == ("backups/journal", "one word changed"):
        ours("retract 5", "restore latest")  # only a restore reads a twin that looks right
    else:
        ours("retract 5")
    assert page.read_bytes() == whole


def test_a_torn_page_of_format_2_gives_way_to_its_twin(tmp_path):
    game = Game(shutil.copytree(OLD_SAVES / "apart-2/a", tmp_path / "saves"))
    before = told(game)
    shutil.copytree(game.saves / "test/journal", game.saves / "test/backups/journal")
    TEARS["cut short"](next(game.saves.glob("test/journal/*")))
    assert told(game) == before
    assert told(Game(game.saves, "advance 9m")) == [*before, "9 minutes pass"]


def test_copies_that_parted_in_format_2_and_were_upgraded_apart_do_not_mix(tmp_path):
    a, b = (Game(shutil.copytree(OLD_SAVES / "apart-2" / name, tmp_path / name)) for name in "ab")
    old_log = told(a)
    for game in (a, b):
        game("advance 9m")
    bring_pages(b, a)  # which overwrites the page that both had under one name
    assert told(a) == [*old_log, "9 minutes pass"]
    assert told(Game(a.saves, "restore format-2")) == old_log
    shutil.copy(a.live_file, b.live_file)
    assert told(b) == [GAP, *minutes(2, 52)]


def test_a_page_that_was_gone_at_the_upgrade_is_not_filled_by_anothers(tmp_path):
    a, b = (Game(shutil.copytree(OLD_SAVES / "apart-2" / name, tmp_path / name)) for name in "ab")
    shutil.rmtree(a.saves / "test/journal")
    a("advance 9m")
    bring_pages(b, a)
    assert told(a) == [GAP, *minutes(2, 52), "9 minutes pass"]


def test_old_pages_are_named_through_indexes_which_have_twins_too(ours, monkeypatch):
    monkeypatch.setattr(pages, "INDEX", 2)
    ours(*["advance 4m"] * 85)
    early_copy = Game(shutil.copytree(ours.saves, ours.saves.with_name("copy")))
    ours(*["advance 4m"] * 20)
    shutil.copy(ours.live_file, early_copy.live_file)
    assert told(early_copy) == OURS + minutes(4, 105)
    ours(*["advance 4m"] * 100)
    saved = json.loads(ours.live_file.read_bytes())
    assert (list(saved["indexes"]), list(saved["pages"])) == (["1"], ["3"])
    with files_touched(ours.saves / "test/journal") as touched:
        ours("show", "undo", "redo")
    assert [path.name[:5] for path in touched if not path.name.startswith("index")] == []
    (index,) = ours.saves.glob("test/journal/index-*")
    index.write_text("{")
    assert told(ours)[:-2] == OURS + minutes(4, 205)
    ours("undo", "redo")
    assert list(json.loads(index.read_bytes())["pages"]) == ["1", "2"]
    for path in ours.saves.rglob("index-*.json"):
        path.unlink()
    assert told(ours)[:-4] == [GAP, GAP, *minutes(4, 160)]
    ours("advance")


def test_a_step_changes_only_the_line_of_its_own_mage(demo):
    before = demo.live_file.read_text(encoding="utf-8").splitlines()
    demo("set Tam pp-=1")
    changed = set(demo.live_file.read_text(encoding="utf-8").splitlines()) - set(before)
    assert [line.partition('"name":"')[2][:3] for line in changed if '"ruleset":' in line] == ["Tam"]


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_git_takes_one_version_whole(demo):
    def git(*words):
        who = ["-c", "user.name=GM", "-c", "user.email=gm@example.org", "-c", "commit.gpgsign=false"]
        subprocess.run(["git", *who, *words], cwd=demo.saves, check=True, capture_output=True)

    before = demo.stats("pp", name="Tam")
    git("init", "--initial-branch", "ours")
    git("add", "demo")
    git("commit", "-m", "start")
    git("switch", "-c", "theirs")
    demo("set Tam pp-=1")
    git("commit", "-am", "theirs")
    git("switch", "ours")
    demo("set Ila sp=1")
    git("commit", "-am", "ours")
    git("merge", "-X", "ours", "theirs", "-m", "merged")
    assert (demo.stats("sp", name="Ila"), demo.stats("pp", name="Tam")) == (1, before)
