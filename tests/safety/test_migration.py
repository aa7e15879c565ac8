"""A campaign of save format 1 or 2 goes on in today's format. The files under formats/ are real, and never change."""

import itertools
import json
import os
import shutil
import signal
import sys

import pytest

from tests.safety.test_saves import OLD_SAVES, assert_contains
from tests.support.game import Game
from tests.support.systems import posix_only
from tracker.store.records import FORMAT

EXPORTS = OLD_SAVES / "exports-1"
EXPORTS_2 = OLD_SAVES / "exports-2"


@pytest.fixture
def old(tmp_path):
    return Game(shutil.copytree(OLD_SAVES / "1", tmp_path / "saves"))


def files_of(game):
    return {path: path.read_bytes() for path in game.saves.rglob("*") if path.is_file()}


def format_of(path):
    return json.loads(path.read_bytes())["meta"]["1"]["format"]


def standing(game):
    return sum(not entry["undone"] and entry["kind"] not in ("undo", "redo") for entry in game("log")["entries"])


def test_reading_an_old_save_writes_nothing(old):
    before = files_of(old)
    old("show", "log", "upcoming", "advance 1y --preview", "export campaign", "export mage Ila", "odds Ila Bolt")
    assert files_of(old) == before


def test_the_first_write_keeps_the_old_file_and_leaves_the_pages_alone(old):
    live, page = old.live_file.read_bytes(), old.saves / "demo/journal/000001.json"
    sealed = page.read_bytes()
    old(*["advance 1m"] * 120)
    assert (old.saves / "demo/backups/format-1.json").read_bytes() == live
    assert (format_of(old.live_file), page.read_bytes()) == (FORMAT, sealed)
    assert b"Creeping senility" not in old.live_file.read_bytes().partition(b'"rulesets"')[2].partition(b"\n}")[0]
    then = json.loads((old.saves / "replies.json").read_text(encoding="utf-8"))
    assert_contains(old("restore format-1", "show --all"), then["show --all"])


def test_undo_and_redo_cross_the_boundary_at_every_step(old):
    old("advance 9d", "cast Ila Bolt --row 88 --force", "set Oren hp-=4", "advance 3w")
    states = [old("show --all")]
    for _ in range(standing(old)):
        states.append(old("undo", "show --all"))
    assert (states[-1]["mages"], states[-1]["clock"]) == ([], {"day": 1, "time": "08:00"})
    for expected in states[-2::-1]:
        assert old("redo", "show --all") == expected


def test_old_secrets_are_kept_and_a_cure_unveils_them(old):
    seen = old.text("log --player-view")
    assert not any(secret in seen for secret in ("enility", "Row 91-95", "onster", "Row 8.", "1d6 = 1"))
    assert "Magic has spilt into the land." in seen
    old("cure Ila heal", "world reveal monster")
    assert all(truth in old.text("log --player-view") for truth in ("Row 91-95", "Senility deepens", "Row 8."))


def killed_at(game, line, events, moment):
    """Runs the command in a process that gets SIGKILL just before the nth of these events. Returns whether it did."""
    moments = itertools.count()

    def kill(event, arguments):
        if event in events and next(moments) == moment:
            os.kill(os.getpid(), signal.SIGKILL)

    child = os.fork()
    if not child:
        try:
            sys.addaudithook(kill)
            game.raw(line)
        finally:
            os._exit(0)
    return os.WIFSIGNALED(os.waitpid(child, 0)[1])


@posix_only("fork or SIGKILL")
@pytest.mark.parametrize(
    ("start", "events"),
    # Each file is made empty, given its mode, filled, and renamed.
    [("1", ["os.rename"]), ("apart-2/a", ["os.mkdir", "os.chmod", "os.rename"])],
)
def test_a_kill_at_any_point_of_the_migration_leaves_a_campaign_that_opens_whole(tmp_path, start, events):
    untouched = Game(shutil.copytree(OLD_SAVES / start, tmp_path / "untouched"))
    log, day, days = untouched("log")["entries"], untouched("show")["clock"]["day"], []
    for moment in itertools.count():
        game = Game(shutil.copytree(OLD_SAVES / start, tmp_path / str(moment)))
        if not killed_at(game, "advance 1d", events, moment):
            break
        shown = game("show")
        days.append(shown["clock"]["day"] - day)
        assert shown["warnings"] == []
        entries = game("advance 1d", "log")["entries"]
        assert (entries[: len(log)], len(entries)) == (log, len(log) + days[-1] + 1)
        kept = game.live_file.parent / f"backups/format-{format_of(untouched.live_file)}.json"
        assert kept.read_bytes() == untouched.live_file.read_bytes()
    assert days == sorted(days)
    assert (days.count(0) > 4, days.count(1) > 4) == (True, True)


def test_a_save_of_format_2_keeps_its_retraction_across_a_page(tmp_path):
    game = Game(shutil.copytree(OLD_SAVES / "apart-2/a", tmp_path / "saves"))
    assert game("show")["clock"]["time"] == "11:28"  # 94 steps of a minute, and 57 of two
    assert game("retract 50", "show")["clock"]["time"] == "11:27"
    assert game("undo 153", "show")["mages"] == []


def test_an_export_of_format_2_opens_whole_with_its_undo_its_retraction_and_its_lengths(tmp_path):
    game = Game(tmp_path / "saves", ["import", "campaign", EXPORTS_2 / "campaign.json"])
    for command, then in json.loads((EXPORTS_2 / "replies.json").read_text(encoding="utf-8")).items():
        assert_contains(game(command), then)
    assert "Zed" not in game.text("show --player-view") + game.text("log --player-view")
    assert game("redo")["text"] == ["Redid: 30 minutes pass"]
    game("undo", "retract 52")  # Kit's loss of 3 HP. After it, Glow was learnt --for 1d6h, cast, and ran for 2 hours
    assert (game.stats("hp", name="Kit"), dict(game.effects("Ila"))["spell"]) == (10, 28 * 60)
    assert game("undo 56", "show")["mages"] == []


def test_a_players_export_and_a_sheet_of_format_2_open(tmp_path):
    game = Game(tmp_path / "saves", ["import", "campaign", EXPORTS_2 / "players.json"])
    assert [effect for effect, _ in game.effects("Ila")] == ["blindness", "spell"]
    game("new other", ["import", "mage", EXPORTS_2 / "ila.toml"])
    assert game.effects() == [("senility", None), ("blindness", (18 * 24 + 17) * 60), ("spell", 28 * 60)]
    game("end Ila Glow", "cast Ila Glow target=Ila --force --dice 5")
    assert dict(game.effects())["spell"] == 30 * 60


def test_an_old_export_opens_whole_with_its_undo_and_its_hidden_name(tmp_path):
    game = Game(tmp_path / "saves", ["import", "campaign", EXPORTS / "campaign.json"])
    for command, then in json.loads((EXPORTS / "replies.json").read_text(encoding="utf-8")).items():
        assert_contains(game(command), then)
    assert game("redo")["text"] == ["Redid: 30 minutes pass"]
    game("rename Zed Yan")
    assert "Zed" not in "".join(game.text(f"{look} --player-view") for look in ("show", "log", "advance 1d"))
    assert game(f"undo {standing(game)}", "show")["mages"] == []


def test_an_old_players_export_and_an_old_sheet_open(tmp_path):
    then = json.loads((EXPORTS / "replies.json").read_text(encoding="utf-8"))["show --all"]["mages"][0]
    game = Game(tmp_path / "saves", ["import", "campaign", EXPORTS / "players.json"])
    assert [effect for effect, _ in game.effects("Ila")] == ["blindness", "arthritis"]
    game("new other", ["import", "mage", EXPORTS / "ila.toml"])
    for effect in then["effects"]:
        del effect["text"]  # a sheet names a bundled effect, and the present ruleset words it
    assert_contains(game.mage(), then)
