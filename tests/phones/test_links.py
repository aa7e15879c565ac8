"""How long a link lasts, whom it opens, and where its secret is kept."""

import re
import shutil
import stat

import pytest

from tests.support.game import Game, install
from tests.support.seats import PARTY, Seat
from tests.support.systems import posix_only
from tracker.actions.campaigns.viewer import Home
from tracker.actions.changes.rolling import RollDice
from tracker.actions.perform import perform
from tracker.actions.seats.door import door_to
from tracker.base.errors import Refused
from tracker.library.ruleset_files import BUNDLED
from tracker.web import parts


@pytest.fixture
def party(game):
    game(*PARTY)
    return game


def secret_of(game, whose):
    return game(f"link {whose}")["url"].rpartition("/")[2]


def door_of(game, campaign=None):
    return door_to(Home.at(game.saves).open(campaign))


def opens(game, secret, campaign=None):
    """The name of the mage whose seat it opens; empty for the window or an empty seat, and None for nothing."""
    guest = door_of(game, campaign).admit(secret)
    return guest and guest.name


def conflict_copy(game):
    """Keeps the campaign as it is now, and returns a function that goes back to that."""
    copy = game.live_file.with_name("campaign (other).json")
    content = game.live_file.read_bytes()

    def restore():
        copy.write_bytes(content)
        game(["restore", copy.stem])

    return restore


def test_each_seat_has_one_link_of_128_random_bits(party):
    secrets = [secret_of(party, whose) for whose in ("Ila", "Tam", "--window")]
    assert all(re.fullmatch(r"[\w-]{22}", secret) for secret in secrets)
    assert len(set(secrets)) == 3
    assert secret_of(party, "ila") == secrets[0]
    assert [opens(party, secret) for secret in secrets] == ["Ila", "Tam", ""]
    assert "█" in party.text("link Ila")


def test_a_link_begins_with_the_address_that_is_given(party):
    secret = secret_of(party, "Ila")
    for typed in ("https://table.example/game", " https://table.example/game/ "):
        assert party(["link", "Ila", "--url", typed])["url"] == f"https://table.example/game/{secret}"
    assert party("link Ila")["url"] == f"http://127.0.0.1:8642/{secret}"
    assert "Put http:// or https://" in party.refused("link Ila --url table.example:8000")
    for typed in ("", "ftp://a", "http://a b", "http://a?b", "http://a:99999", "http://a/\x1b[2J", "http://u:p@a"):
        assert "is no address" in party.refused(["link", "Ila", "--url", typed])
    assert "200 characters" in party.refused(["link", "Ila", "--url", "http://" + "a" * 200])


def test_a_link_is_for_one_mage_who_is_in_play_and_only_the_gm_gives_it(party):
    party("add Villain --ruleset companion hp=9 --hidden")
    assert "hidden or retired" in party.refused("link Villain")
    assert "There is no mage" in party.refused("link Villain --player-view")
    for line in ("link", "link Ila --window", "link Ila --revoke --url http://a"):
        party.refused(line, code=2)
    assert party("link Ila --revoke")["revoked"] is False
    for line in ("link Ila", "link Tam --revoke", "serve"):
        assert "seat cannot do that" in Seat(party, "Ila").refused(line)


def test_the_windows_viewer_can_change_nothing(party):
    secret = secret_of(party, "--window")
    with pytest.raises(Refused, match="can change nothing"):
        perform(door_of(party).admit(secret).viewer, RollDice(dice="1d6"))


def test_a_link_follows_its_mage_and_its_campaign_through_renames(party):
    secret = secret_of(party, "Ila")
    door = door_of(party)
    party("rename Ila Isolde", "rename Tam Ila", "campaign rename harbour", "new test", *PARTY)
    assert door.admit(secret).name == opens(party, secret, "harbour") == "Isolde"
    assert opens(party, secret, "test") is None


def test_a_link_opens_nobody_who_comes_in_its_mages_place(party):
    party("add Pip --ruleset companion hp=4")
    pip, tam = secret_of(party, "Pip"), secret_of(party, "Tam")
    party("undo", "add Pip --ruleset companion hp=5", "remove Tam", "add Tam --ruleset savage")
    assert [opens(party, pip), opens(party, tam)] == ["", ""]
    party("undo", "undo")
    assert opens(party, tam) == "Tam"


def test_a_restore_keeps_a_link_only_for_the_same_mage(party, tmp_path):
    elsewhere = Game(shutil.copytree(party.saves, tmp_path / "elsewhere"), "add Stranger --ruleset companion hp=9")
    party("add Pip --ruleset companion hp=4")  # both computers have given the same uid
    secrets = [secret_of(party, whose) for whose in ("Ila", "--window", "Pip")]
    shutil.copy(elsewhere.live_file, party.live_file.with_name("campaign (other).json"))
    party(["restore", "campaign (other)"])
    assert [opens(party, secret) for secret in secrets] == ["Ila", "", None]


def test_no_restore_brings_a_revoked_link_back(party):
    secret = secret_of(party, "Ila")
    restore = conflict_copy(party)
    party("link Ila --revoke")
    restore()
    assert opens(party, secret) is None
    assert secret_of(party, "Ila") != secret


def test_a_link_opens_no_copy_and_no_import_of_its_campaign(party, tmp_path):
    secret = secret_of(party, "Ila")
    shutil.copytree(party.saves / "test", party.saves / "copy")
    elsewhere = Game(shutil.copytree(party.saves, tmp_path / "elsewhere"))
    party("export campaign all.json", "import campaign all.json --as imported")
    assert [opens(party, secret, name) for name in ("test", "copy", "imported")] == ["Ila", None, None]
    assert opens(elsewhere, secret, "test") is None
    assert opens(party, secret_of(party, "Ila --campaign copy"), "test") is None

    door = door_of(party, "test")
    party("--campaign test campaign put-away", "--campaign copy campaign rename test")
    assert door.admit(secret) is opens(party, secret, "test") is None
    party("campaign rename copy", "campaign bring-back test")
    assert door.admit(secret).name == "Ila"


def test_a_link_outlasts_a_folder_that_a_sync_tool_has_replaced(party, tmp_path):
    secret = secret_of(party, "Ila")
    (party.saves / "test").rename(tmp_path / "old")
    shutil.copytree(tmp_path / "old", party.saves / "test")
    assert opens(party, secret) == "Ila"


@pytest.mark.parametrize("way", ["step", "redo", "restore", "import"])
def test_becoming_a_wizards_campaign_ends_every_link_for_good_from_any_account(game, monkeypatch, tmp_path, way):
    game("add Ila --ruleset spelljammer sp=30 ma=18 hp=20", "wizard on")
    as_a_wizards = conflict_copy(game)
    game("undo")
    secrets = [secret_of(game, "Ila"), secret_of(game, "--window")]
    with_the_links = conflict_copy(game)
    with monkeypatch.context() as another_account:
        another_account.setenv("XDG_STATE_HOME", str(tmp_path / "another"))
        if way == "restore":
            as_a_wizards()
        elif way == "import":
            Game(shutil.copytree(game.saves, tmp_path / "laptop"), "wizard on", "export campaign all.json")
            game("import campaign all.json")
        else:
            game("redo" if way == "redo" else "wizard on")
    assert game("show")["wizard"] is True
    assert [opens(game, secret) for secret in secrets] == [None, None]
    game("wizard off")
    with_the_links()
    assert [opens(game, secret) for secret in secrets] == [None, None]


def test_a_linked_seat_takes_in_an_edited_ruleset_at_the_gms_next_step_and_not_from_the_window(game):
    rules = (BUNDLED / "companion.toml").read_text(encoding="utf-8")
    install(game, rules)
    game("add Pip --ruleset mine hp=4")
    pip, window = secret_of(game, "Pip"), secret_of(game, "--window")
    door = door_of(game)
    install(game, rules.replace('"HP/night"', '"Scars"'))

    def sheet_for(secret):
        return parts.on_demand(door.admit(secret).viewer, "member", "Pip")

    assert "Scars" in sheet_for(window)
    assert "Scars" not in sheet_for(pip)
    game("note Hm")
    assert "Scars" in sheet_for(pip)


def test_the_secret_is_in_no_file_but_its_own(party, tmp_path):
    secret = secret_of(party, "Ila")
    perform(door_of(party).admit(secret).viewer, RollDice(dice="1d6"), key="first")
    party("export campaign all.json", "export journal story.html", "export mage Ila ila.toml")
    conflict_copy(party)()
    holders = [path for path in tmp_path.rglob("*") if path.is_file() and secret.encode() in path.read_bytes()]
    assert not [path for path in holders if tmp_path / "state" not in path.parents]
    assert secret not in party.text("log")


@posix_only("modes of files")
def test_only_its_owner_can_read_the_file_of_links(party, tmp_path):
    secret = secret_of(party, "Ila")
    (file,) = (tmp_path / "state/miscast/links").iterdir()
    assert secret in file.read_text(encoding="utf-8")
    assert (stat.S_IMODE(file.stat().st_mode), stat.S_IMODE(file.parent.stat().st_mode)) == (0o600, 0o700)
    file.write_text("{", encoding="utf-8")
    assert opens(party, secret) is None
    assert opens(party, secret_of(party, "Ila")) == "Ila"
