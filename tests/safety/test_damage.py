"""What a lost file, a bad merge or a hostile input leads to: one message that names the cause."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.game import Game
from tests.support.systems import posix_only
from tests.support.terminal import MISCAST


def test_a_lost_page_with_no_twin_is_named_and_the_journal_goes_on(game, tmp_path):
    game(*["advance 1h"] * 260)
    shutil.rmtree(game.saves / "test/backups")
    next(game.saves.glob("test/journal/000001-*")).unlink()
    assert "no backups" in game.refused("restore latest")
    assert "entries 1 to 100 are lost" in game("advance 1h", "restore latest")["text"][0]
    entries = game("log")["entries"]
    assert [entry["kind"] for entry in entries] == ["lost"] + ["advance"] * 161
    assert "entries 1 to 100 are lost" in game.text("export journal")
    assert "no undo can reach them" in game.refused("undo 162")
    for view in ("--gm-view", "--player-view"):
        game(f"export campaign all.json --force {view}")
        imported = Game(tmp_path / view, "import campaign all.json")("log")["entries"]
        assert [entry | {"n": None} for entry in imported] == [entry | {"n": None} for entry in entries]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (rb'"uid":1,', rb'"uid":2,', "another's uid"),
        (rb'"serial":\d+', rb'"serial":3', "uid"),
        (rb'"entries":\d+', rb'"entries":3', "count of journal entries"),
        (rb'"entries":\d+', rb'"entries":-1', "entries"),
        (rb'"head":\d+', rb'"head":999', "count of journal entries"),
        (rb'"format":3', rb'"format":0', "never been a format 0"),
        (rb'\n"1":\{"now"', rb'\n<<<<<<< HEAD\n"1":{"now"', "git's conflict marks"),
    ],
)
def test_a_save_that_contradicts_itself_is_named_as_damaged(demo, old, new, message):
    demo.live_file.write_bytes(re.sub(old, new, demo.live_file.read_bytes(), count=1))
    for command in ("show", "advance", "undo", "log"):
        assert message in demo.refused(command)
    demo("restore latest", "advance")


def test_a_conflict_copy_is_named_for_what_it_is(demo):
    shutil.copy(demo.live_file, demo.live_file.with_name("campaign (conflicted copy 2031-02-03).json"))
    assert "conflict copy" in demo("show")["warnings"][0]
    demo.live_file.unlink()
    assert "a conflict copy, campaign (conflicted copy 2031-02-03).json" in demo.refused("show")


def test_a_lost_copy_of_a_ruleset_comes_back_from_its_twin_or_its_file(game):
    path = Path(game("ruleset new mine")["path"])
    text = path.read_text()
    game("add Wren --ruleset mine")
    shutil.rmtree(game.saves / "test/rulesets")
    path.unlink()
    assert game.stats("wits") == 12
    shutil.rmtree(game.saves / "test/backups")
    assert "mine.toml is gone" in game.refused("show")
    path.write_text(text)
    game("advance")
    path.unlink()
    assert game.stats("wits") == 12


@posix_only("resource limits")
def test_a_small_campaign_imports_with_little_memory(demo):
    demo("export campaign all.json")
    limit = (
        "import os,resource,sys;resource.setrlimit(resource.RLIMIT_AS,(450<<20,)*2);os.execv(sys.argv[1],sys.argv[1:])"
    )
    done = subprocess.run([sys.executable, "-c", limit, *MISCAST, "import", "campaign", "all.json", "--as", "copy"])
    assert done.returncode == 0


@posix_only("preexec_fn")
def test_a_script_with_no_input_gets_a_message(game):
    closed = subprocess.run([*MISCAST, "run", "-"], preexec_fn=lambda: os.close(0), capture_output=True, text=True)
    assert (closed.returncode, "no standard input" in closed.stderr) == (1, True)


def test_a_script_with_an_endless_line_gets_a_message(game):
    script = f"note {'x' * 1_000_000}\nadvance\n"
    done = subprocess.run(
        [*MISCAST, "--json", "run", "-", "--keep-going"], input=script, capture_output=True, text=True
    )
    first, second = map(json.loads, done.stdout.splitlines())
    assert ("50,000 characters" in first["error"], second["clock"]["day"]) == (True, 2)


@posix_only("paths of bytes")
@pytest.mark.parametrize("command", ["export journal", "ruleset check", "import mage", "run", "campaigns --saves"])
def test_json_with_a_path_that_is_not_utf_8(game, command):
    done = subprocess.run([*MISCAST, "--json", *command.split(), b"caf\xe9"], capture_output=True)
    assert (done.stderr, bool(json.loads(done.stdout))) == (b"", True)


@posix_only("names that differ only in case")
def test_of_two_campaigns_that_differ_in_case_the_exact_name_wins(demo):
    shutil.copytree(demo.saves / "demo", demo.saves / "Demo")
    demo("advance 1d --campaign demo", "advance 2d --campaign Demo")
    assert [demo(f"show --campaign {name}")["clock"]["day"] for name in ("demo", "Demo")] == [11, 12]
    assert "could mean" in demo.refused("show --campaign DEMO")


@pytest.mark.parametrize("name", ["sam's", "my (copy)", "Épée+1"])
def test_a_ruleset_is_used_whatever_its_file_is_called(game, name):
    path = Path(game("ruleset new mine")["path"])
    path.rename(path.with_stem(name))
    assert game(["add", "Wren", "--ruleset", name], "show")["mages"][0]["ruleset"] == name.lower()


@pytest.mark.parametrize("words", ["-- -1.toml", "-1.toml"])
def test_a_file_whose_name_looks_like_a_number_keeps_it(demo, words):
    assert demo(f"export mage Ila {words}")["path"] == "-1.toml"
    assert Path("-1.toml").is_file()
    demo(f"import mage --as Wren {words}")
