"""Who may read a campaign's files, and saving on drives that lack modes, owners or locks."""

import errno
import os
import shutil
import stat
from pathlib import Path

import pytest

from tests.safety.test_saves import OLD_SAVES
from tests.support.game import Game
from tests.support.systems import posix_only

pytestmark = posix_only("file modes")


@pytest.fixture(autouse=True)
def _usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def modes(game):
    """The modes of the campaign's files and folders, and of the settings."""
    folder = game.live_file.parent
    return {stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.rglob("*"), game.saves / ".settings.json")}


def old_campaign(saves, folders, files):
    shutil.copytree(OLD_SAVES / "2", saves)
    (saves / ".settings.json").write_text("{}")
    shutil.copytree(saves / "demo/journal", saves / "demo/backups/journal")
    for path in (saves, *saves.rglob("*")):
        path.chmod(folders if path.is_dir() else files)
    return Game(saves)


def test_a_new_campaign_is_its_owners_alone(game):
    game("add Ila --ruleset savage", *["advance 1m"] * 100, "restore latest")
    assert modes(game) == {0o700, 0o600}


@pytest.mark.parametrize("line", ["advance", "undo", "dice typed"])
@pytest.mark.parametrize(("folders", "files"), [(0o755, 0o644), (0o775, 0o664)])
def test_an_existing_campaign_is_closed_by_its_next_save(tmp_path, line, folders, files):
    game = old_campaign(tmp_path / "saves", folders, files)
    game(line)
    assert modes(game) == {0o700, 0o600}


def test_a_folder_with_g_plus_s_still_shares_with_its_group(tmp_path):
    game = old_campaign(tmp_path / "saves", 0o2775, 0o664)
    game("advance")
    assert modes(game) == {0o2770, 0o660}
    shutil.rmtree(game.saves / "demo")
    game("new other", "add Ila --ruleset savage")
    assert modes(game) == {0o2770, 0o660}


def test_a_live_file_that_git_has_put_back_is_closed_again(game):
    game.live_file.chmod(0o644)
    game("advance")
    assert modes(game) == {0o700, 0o600}


@pytest.mark.parametrize("what", ["campaign", "journal", "mage Ila"])
def test_only_the_players_export_is_left_open(demo, what):
    demo(f"export {what} whole", f"export {what} players --player-view")
    assert [stat.S_IMODE(Path(name).stat().st_mode) for name in ("whole", "players")] == [0o600, 0o644]


def test_a_link_does_not_close_what_lies_outside(game, tmp_path):
    outside = tmp_path / "outside.txt"
    outside.write_text("")
    (game.saves / "test/backups/link").symlink_to(outside)
    game.live_file.chmod(0o644)
    game("advance")
    assert stat.S_IMODE(outside.stat().st_mode) == 0o644


def failing(number):
    def fail(*arguments, **options):
        raise OSError(number, os.strerror(number))

    return fail


@pytest.mark.parametrize("number", [errno.EINVAL, errno.EOPNOTSUPP])
@pytest.mark.parametrize("call", ["chown", "chmod"])
def test_a_drive_without_owners_or_modes_can_be_saved_on(tmp_path, monkeypatch, number, call):
    game = old_campaign(tmp_path / "saves", 0o755, 0o644)
    for name in (call, f"f{call}"):
        monkeypatch.setattr(os, name, failing(number))
    game("advance", "new other", "ruleset new mine", "add Ila --ruleset mine", "restore latest")
    game("export campaign all.json", "export campaign all.json --force")
    assert game.mage()["name"] == "Ila"


@pytest.mark.parametrize("number", [errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP])
@pytest.mark.parametrize("was_locked_before", [True, False])
def test_a_drive_without_locks_is_named_as_the_cause(game, monkeypatch, number, was_locked_before):
    if was_locked_before:
        game("advance")
    monkeypatch.setattr("fcntl.flock", failing(number))
    assert "its file system cannot lock files" in game.refused("advance")
    game("show")
