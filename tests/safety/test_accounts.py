"""Several accounts on one saves folder. They are only numbers, which root may become without creating them."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.support.systems import IS_POSIX

pytestmark = pytest.mark.skipif(not IS_POSIX or os.geteuid() != 0, reason="only root can act as other accounts")

PROJECT = Path(__file__).parents[2]
ROOT, ANN, BOB, GROUP = 0, 61001, 61002, 61000
# Python and the checkout may lie where only root can read, so all is loaded before the account changes.
AS_ACCOUNT = """
import importlib, os, pathlib, pkgutil, sys
import bs4, click._textwrap, encodings.utf_8_sig, filelock, tracker
from tracker.library import ruleset_files
account, group, umask = map(int, sys.argv[1:4])
ruleset_files.BUNDLED = pathlib.Path("bundled").absolute()
ruleset_files._EXAMPLES = ruleset_files.BUNDLED / "examples"
for module in pkgutil.walk_packages(tracker.__path__, "tracker."):
    if not module.name.startswith("tracker.tui."):
        importlib.import_module(module.name)
with filelock.FileLock("warm.lock"):
    pass
os.setgroups([group] if account else [])
os.setgid(account)
os.setuid(account)
os.umask(umask)
sys.exit(tracker.cli.main.run_command_line(["--saves", os.path.abspath("saves"), "run", "-"], None))
"""


@pytest.fixture
def saves():
    """Ann's saves folder. Only root may enter pytest's own folders."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copytree(PROJECT / "rulesets", folder / "bundled")
        (folder / "saves").mkdir()
        subprocess.run(["chmod", "-R", "a+rX", folder], check=True)
        os.chown(folder / "saves", ANN, ANN)
        yield folder / "saves"


def attempt(saves, account, *lines, umask=0o022):
    command = [sys.executable, "-Bc", AS_ACCOUNT, *map(str, (account, GROUP, umask))]
    return subprocess.run(command, input="\n".join(lines), cwd=saves.parent, capture_output=True, text=True)


def play(saves, account, *lines, umask=0o022):
    done = attempt(saves, account, *lines, umask=umask)
    assert done.returncode == 0, done.stderr


def share_as_the_manual_says(saves):
    lines = re.search(r"(?s)```text\n(chgrp .*?)```", (PROJECT / "docs/ssh.md").read_text(encoding="utf-8"))[1]
    subprocess.run(["sh", "-ec", lines.replace("/srv/miscast", str(saves)).replace("gamers", str(GROUP))], check=True)


@pytest.mark.parametrize("umask", [0o022, 0o077], ids=oct)
@pytest.mark.parametrize("maker", [ANN, ROOT], ids=["a member", "root"])
def test_what_one_account_makes_the_rest_of_its_group_can_change(saves, maker, umask):
    share_as_the_manual_says(saves)
    made = ("new old", "campaign put-away", "new one", "ruleset new mine", "add Ila --ruleset mine")
    play(saves, maker, *made, umask=umask)
    assert [path for path in saves.rglob("*") if path.stat().st_mode & 0o060 != 0o060] == []
    changes = ("add Tam --ruleset mine", "ruleset new his", "add Wren --ruleset his", "restore latest")
    play(saves, BOB, *changes, "campaign bring-back old", "campaign put-away --campaign one", umask=umask)
    play(saves, ANN, "campaign bring-back one", "add Oren --ruleset his --campaign one", umask=umask)


def test_root_leaves_everything_to_the_folders_owner(saves):
    play(saves, ANN, "new one")
    made = ("advance", "ruleset new mine", "new two", "add Ila --ruleset mine", "campaign put-away")
    play(saves, ROOT, *made, umask=0o077)
    assert [path for path in saves.rglob("*") if path.stat().st_uid != ANN] == []
    play(saves, ANN, "advance --campaign one", "ruleset new hers", "campaign bring-back two", "advance --campaign two")


def test_a_folder_that_is_not_shared_leaves_the_umask_in_force(saves):
    play(saves, ANN, "new one", "ruleset new mine", "add Ila --ruleset mine", umask=0o077)
    assert [path for path in saves.rglob("*") if path.stat().st_mode & 0o077] == []


def test_another_account_reads_no_secret_under_the_usual_umask(saves):
    play(saves, ANN, "new one", "note Butler")
    refused = attempt(saves, BOB, "notes --campaign one")
    assert (refused.returncode, "Butler" in refused.stdout, "Traceback" in refused.stderr) == (1, False, False)


@pytest.mark.parametrize("name", [".lock", "rulesets"])
def test_a_refusal_names_what_is_in_the_way(saves, name):
    play(saves, ANN, "new one", "add Ila --ruleset savage")
    os.chown(saves / "one" / name, ROOT, ROOT)
    refusal = attempt(saves, ANN, "add Tam --ruleset puissance").stderr
    assert f"Check that {saves / 'one' / name} can be written to" in refusal
