"""One campaign on two computers, kept in step by export and import."""

import shutil
import threading
from random import Random

import pytest

from tests.exchange.test_own_rules import THEIRS, YOURS, cost
from tests.safety.test_saves import OLD_SAVES
from tests.support.app import on_the_loop, opened
from tests.support.game import Game, install
from tracker.actions.campaigns.viewer import Home
from tracker.cli.invocation import Invocation
from tracker.cli.main import execute
from tracker.exchange import same_campaign


def carry(source, target, flags=""):
    source("export campaign all.json --force")
    return target(f"import campaign all.json {flags}")


def whole(game):
    """All that the campaign shows, whatever it is called."""
    return [game(line) | {"campaign": "", "text": []} for line in ("show --all", "log", "notes")]


def files_of(game):
    return {path: path.read_bytes() for path in game.saves.rglob("*.json")}


@pytest.fixture
def desk(game):
    game("wizard on", "add Ila --ruleset spelljammer sp=30", "learn Ila Bolt rank=3 cost=2")
    return game


@pytest.fixture
def laptop(desk, tmp_path):
    laptop = Game(tmp_path / "laptop")
    assert carry(desk, laptop)["result"] == "made"
    return laptop


def test_the_newer_steps_are_taken_and_can_be_undone_redone_and_retracted(desk, laptop):
    before = whole(desk)
    laptop("set Ila sp-=4", "set Ila sp-=5", "advance 1h", "undo")
    reply = carry(laptop, desk)
    assert (reply["result"], reply["campaign"], desk.stats("sp")) == ("updated", "test", 21)
    assert "has taken 4 newer steps" in reply["text"][0]
    assert whole(desk) == whole(laptop)
    assert desk("redo", "show")["clock"]["time"] == "09:00"
    desk("retract 4")
    assert desk.stats("sp") == 25
    backup = reply["text"][0].split()[-1].rstrip(".")
    desk(f"restore {backup}")
    assert whole(desk)[1:] == before[1:]


def test_a_file_with_nothing_new_says_so_and_writes_nothing(desk, laptop):
    for words in ("is in step with it", "has gone on since"):
        before = files_of(desk)
        reply = carry(laptop, desk)
        assert (reply["result"], files_of(desk)) == ("unchanged", before)
        assert "nothing new" in reply["text"][0]
        assert words in reply["text"][0]
        desk("advance 1d")


@pytest.mark.parametrize("there", [["note Theirs"], ["note More", "note Again", "note Theirs"]])
def test_two_that_have_both_gone_on_say_where_they_part(desk, laptop, there):
    desk("note First", "note Ours")
    laptop(*there, "export campaign all.json --force")
    error = desk.refused("import campaign all.json")
    for words in ('after step 3, "Ila learns Bolt', 'here is "Note: Ours"', 'file it is "Note: Theirs"', "--as"):
        assert words in error
    assert desk("import campaign all.json --as Other")["result"] == "made"
    assert whole(desk) == whole(laptop)
    desk("--campaign test campaign put-away")
    assert desk("import campaign all.json")["result"] == "made"


def test_the_parting_tells_a_solo_player_no_secret(game, tmp_path):
    game("add Ila --ruleset spelljammer", "afflict Ila senility", "solo on", "--gm-view note Shared")
    far = Game(tmp_path / "far")
    carry(game, far)
    game("--gm-view note Ours")
    far("--gm-view note Theirs", "export campaign all.json --force")
    error = game.refused("import campaign all.json")
    assert "Solo play is on" in error
    assert not any(word in error for word in ("Shared", "Ours", "Theirs", "step 4"))


def test_a_separate_campaign_and_its_original_never_update_each_other(desk, laptop):
    carry(desk, desk, "--as Copy")
    desk("advance 1w")
    assert carry(desk, laptop) | {"text": ""} == carry(desk, Game(laptop.saves / "third")) | {"text": ""}
    assert laptop("--campaign test show")["clock"]["day"] == 1
    laptop("--campaign test advance 1d", "--campaign test export campaign all.json --force")
    assert desk("import campaign all.json")["campaign"] == "test"
    assert [desk(f"--campaign {name} show")["clock"]["day"] for name in ("test", "Copy")] == [2, 8]


def test_a_campaign_is_known_under_another_name_and_another_is_not_by_the_same(desk, laptop, tmp_path):
    desk("campaign rename Renamed")
    laptop("advance 1d")
    assert carry(laptop, desk)["campaign"] == "Renamed"
    assert "exists already" in Game(tmp_path / "stranger", "new test").refused("import campaign all.json")


def test_of_two_copied_folders_only_the_one_of_its_name_is_updated(desk, laptop):
    shutil.copytree(desk.saves / "test", desk.saves / "spare")
    laptop("advance 1d")
    assert carry(laptop, desk)["campaign"] == "test"
    desk("campaign rename main")
    assert "any of main, spare" in desk.refused("import campaign all.json")


def test_a_campaign_with_no_step_yet_is_updated(game, tmp_path):
    far = Game(tmp_path / "far")
    carry(game, far)
    far("add Ila --ruleset spelljammer")
    assert (carry(far, game)["result"], game.mage()["name"]) == ("updated", "Ila")


def test_a_players_export_never_updates_a_campaign(demo, tmp_path):
    far = Game(tmp_path / "far")
    demo("export campaign seen.json --player-view")
    far("import campaign seen.json")
    demo("advance 1d", "export campaign seen.json --player-view --force")
    for game in (demo, far):
        assert "a players' export never updates one" in game.refused("import campaign seen.json")
    far("advance 1w", "export campaign back.json")
    assert "exists already" in demo.refused("import campaign back.json")


def test_a_damaged_file_changes_nothing(desk, laptop, tmp_path):
    laptop("note One", "note Two", "export campaign all.json --force")
    path = tmp_path / "all.json"
    head, _, tail = path.read_text(encoding="utf-8").rpartition('"kind":"note"')
    path.write_text(f'{head}"kind":7{tail}', encoding="utf-8")
    assert "not a whole Miscast export" in desk.refused("import campaign all.json")


def test_a_step_that_is_made_during_the_import_waits_for_it(desk, laptop, monkeypatch):
    laptop("note Theirs", "export campaign all.json --force")
    ruleset_ids = same_campaign.ruleset_ids
    writer = threading.Thread(target=execute, args=(["--saves", str(desk.saves), "note", "Ours"], Invocation(None)))

    def with_a_writer(*saves):
        writer.start()
        writer.join(0.3)
        return ruleset_ids(*saves)

    monkeypatch.setattr(same_campaign, "ruleset_ids", with_a_writer)
    desk.raw("import campaign all.json")
    writer.join()
    assert [note["text"] for note in desk("notes")["notes"]] == ["Theirs", "Ours"]


def test_each_computer_keeps_its_own_dice(desk, laptop):
    desk("dice typed")
    laptop("advance 1d")
    carry(laptop, desk)
    assert [Home.at(each.saves).open(None).reader().typed_dice for each in (desk, laptop)] == [True, False]


def test_a_ruleset_that_has_another_id_there_comes_home_under_its_own(game, tmp_path):
    install(game, THEIRS)
    game("note First", "add Ila --ruleset mine", "learn Ila Bolt")
    far = Game(tmp_path / "far")
    install(far, YOURS)
    carry(game, far)
    for turn in range(2):
        far(f"add Twin{turn} --ruleset mine-2", "rule mine-2 toll=1", f"add Own{turn} --ruleset mine")
        far(f"learn Own{turn} Bolt")
        carry(far, game)
        assert (cost(game), cost(game, f"Own{turn}")) == (3, 7)
        assert "differs" not in carry(game, far)["text"][0]
    assert [mage["ruleset"] for mage in far("show")["mages"]] == ["mine-2", "mine-2", "mine", "mine-2", "mine"]
    assert [mage["ruleset"] for mage in game("show")["mages"]] == ["mine", "mine", "mine-2", "mine", "mine-2"]
    for computer in (game, far):
        computer("retract 1")
        assert computer("undo 16", "show")["mages"] == []


def test_a_change_to_a_ruleset_comes_along_and_no_file_is_written_over(game, tmp_path):
    own_file = install(game, THEIRS)
    game("add Ila --ruleset mine mana=100", "learn Ila Bolt")
    far = Game(tmp_path / "far")
    carry(game, far)
    install(game, YOURS)
    game("advance 1h")
    assert "mine has been changed" in carry(game, far)["text"][0]
    assert cost(far) == 7
    install(game, THEIRS)  # an edit that no step has used yet is not undone by an import
    assert "changed" not in carry(far, game)["text"][0]
    assert (cost(game), own_file.read_text(encoding="utf-8")) == (2, THEIRS)


@pytest.mark.parametrize("version", [1, 2])
def test_an_old_save_is_updated_from_its_copy(tmp_path, version):
    old = Game(shutil.copytree(OLD_SAVES / str(version), tmp_path / "old"))
    far = Game(tmp_path / "far")
    carry(old, far)
    assert carry(far, old)["result"] == "unchanged"
    far("advance 1w", "note Later")
    assert carry(far, old)["result"] == "updated"
    assert whole(old)[1:] == whole(far)[1:]
    assert (old.saves / f"demo/backups/format-{version}.json").exists()
    old("undo 5")
    assert carry(old, far)["result"] == "updated"


@pytest.mark.parametrize("version", [1, 2])
def test_an_old_export_is_known_again_and_an_old_players_export_is_not(tmp_path, version):
    exports = OLD_SAVES / f"exports-{version}"
    line = ["import", "campaign", exports / "campaign.json"]
    one, other = Game(tmp_path / "one", line), Game(tmp_path / "other", line)
    assert one(line)["result"] == "unchanged"
    assert "players' export" in one.refused(["import", "campaign", exports / "players.json"])
    one("advance 1d")
    assert (carry(one, other)["result"], other(line)["result"]) == ("updated", "unchanged")


@pytest.mark.parametrize("seed", [1, 2])
def test_going_to_and_fro_is_like_staying_at_one_computer(desk, laptop, tmp_path, seed):
    """It goes past a sealed page. The third computer never imports anything after the start."""
    rng = Random(seed)
    stay = Game(tmp_path / "stay")
    carry(desk, stay)
    here, there = desk, laptop
    for _ in range(8):
        for _ in range(rng.randint(15, 30)):
            lines = ["cast Ila Bolt --force", "advance 3d", "note Page", "undo", "redo", "set Ila sp=30"]
            line = f"--seed {rng.randrange(1000)} " + rng.choice([*lines, f"retract {rng.randint(4, 99)}"])
            assert here.raw(line)[0] == stay.raw(line)[0]
        assert carry(here, there)["result"] == "updated"
        assert whole(there) == whole(here)
        assert there("show --all") == stay("show --all")
        here, there = there, here
    assert list(desk.saves.glob("test/journal/*.json"))


@on_the_loop
async def test_the_app_catches_up_and_keeps_the_form_open_where_the_two_part(desk, laptop):
    laptop("advance 3d", "export campaign all.json --force")
    async with opened(desk) as user:
        await user.command("import_a_campaign")
        await user.keys("=all.json enter", "has taken 1 newer step", "Day 4")
        laptop("note Theirs", "export campaign all.json --force")
        await user.keys("t 1 enter")
        await user.command("import_a_campaign")
        await user.keys("=all.json enter", "have both gone on")
        await user.keys("down =Other enter", "Imported the campaign Other")
