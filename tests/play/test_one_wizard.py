"""A campaign that is one player's own record: it has no secrets, no views and no seats."""

import re

import pytest

from tests.support.game import Game

GMS_WORDS = re.compile(r"(?i)players|player view|gm view|gm's|\[secret\]|\(secret\)|\[hidden\]")
KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAABAgMEBQYHCAkKCwwNDg8QERITFBUWFxgZGhscHR4f"


@pytest.fixture
def with_secrets(game):
    """It has four: senility, a note, a hidden foe and the foe's sheet."""
    game("add Ila --ruleset spelljammer sp=30 ma=18", "afflict Ila senility", "note Private")
    game("add Grub --ruleset companion --side foe --hidden")
    return game


@pytest.fixture
def wizard(with_secrets):
    with_secrets("wizard on")
    return with_secrets


def test_it_says_how_many_secrets_it_shows_and_keeps_them_again_when_it_is_turned_off(with_secrets):
    game = with_secrets
    veiled = game("show --player-view")
    assert veiled["wizard"] is False
    assert "4 secrets" in game.text("wizard on")
    assert game("show")["wizard"] is True
    game("wizard off")
    assert game("show --player-view") == veiled


@pytest.mark.parametrize("line", ["show --all", "show Ila", "log", "notes", "upcoming", "recap", "graph"])
def test_there_is_one_view_and_nothing_in_it_is_marked_secret(wizard, line):
    wizard("learn Ila Bolt rank=3 cost=2", "cast Ila Bolt --dice 99,93,61,4", "note Later", "advance 8d")
    shown = wizard.text(line)
    assert wizard.text(f"{line} --player-view") == wizard.text(f"{line} --gm-view") == shown
    assert not GMS_WORDS.search(shown)
    assert '"secret":true' not in wizard.raw(line, "--json")[1]


@pytest.mark.parametrize("what", ["journal out.md", "journal out.md --brief", "journal out.html", "mage Ila out.html"])
@pytest.mark.parametrize("view", ["", "--player-view"])
def test_an_export_is_whole_and_speaks_of_no_players(wizard, tmp_path, what, view):
    wizard("note Later", "note Mine --mage Ila")
    reply = wizard.text(f"export {what} {view}")
    document = next(tmp_path.glob("out.*")).read_text(encoding="utf-8")
    assert not GMS_WORDS.search(reply + document)
    notes = ["Mine"] if what.startswith("mage") else ["Private", "Later", "Mine"]
    assert all(words in document for words in [*notes, "Senility"])


def test_the_whole_campaign_is_exported_whatever_view_is_asked_for(wizard, tmp_path):
    wizard("export campaign all.json --player-view")
    far = Game(tmp_path / "far", "import campaign all.json")
    assert (far("show --all"), far("notes")) == (wizard("show --all"), wizard("notes"))


@pytest.mark.parametrize(
    "line",
    [
        "hide Ila",
        "reveal Grub",
        "add Tam --ruleset companion --hidden",
        "invent Ila Cursed --for 1d --secret",
        "world add Rift --secret",
        "renote 1 --no-public",
        "solo on",
    ],
)
def test_nothing_can_be_made_a_secret(wizard, line):
    assert "has no secrets" in wizard.refused(line)


@pytest.mark.parametrize("line", ["watch", "--seat Ila show", "seat Ila --key ila.pub"])
def test_nobody_can_sit_at_it_or_watch_it(wizard, tmp_path, line):
    wizard.flags = list  # a seat gives no seed
    (tmp_path / "ila.pub").write_text(KEY, encoding="ascii")
    assert "nobody else can sit at it or watch it" in wizard.refused(line)


def test_the_app_cannot_be_told_to_roll_every_die(wizard):
    assert "asks for every roll" in wizard.refused("dice app")


def test_it_is_not_turned_on_by_anyone_who_may_not_see_the_secrets(with_secrets):
    game = with_secrets
    assert "player view" in game.refused("wizard on --player-view")
    game("wizard on", "undo")
    assert "shows every secret" in game.refused("redo --player-view")
    game("redo", "wizard off")
    assert "shows every secret" in game.refused("undo --player-view")
    game("solo on")
    assert "solo" in game.refused("wizard on --gm-view")
    assert "shows every secret" in game.refused("undo 2")


def wizards_backup(game):
    """Leaves a campaign with secrets, and returns a backup from when it was a wizard's. Its last step is secret."""
    game("wizard on", "set Grub hp=3")
    game("restore latest")
    names = {each["name"] for each in game("restore")["backups"]}
    game("restore latest")
    [name] = {each["name"] for each in game("restore")["backups"]} - names
    game("wizard off")
    return name


@pytest.mark.parametrize(("setup", "view"), [("note Later", "--player-view"), ("solo on", "")])
def test_no_backup_of_a_wizards_campaign_lifts_the_veil(with_secrets, setup, view):
    game = with_secrets
    name = wizards_backup(game)
    game(setup)
    assert "Grub" not in game.text(f"restore {view}")
    assert "shows every secret" in game.refused(f"restore {name} {view}")
    assert game("show")["wizard"] is False
    game(f"restore {name} --gm-view")
    assert game("show")["wizard"] is True


def test_no_export_of_a_wizards_campaign_lifts_the_veil(with_secrets, tmp_path):
    here, there = with_secrets, Game(tmp_path / "laptop")
    here("export campaign first.json")
    there("import campaign first.json", "wizard on", "set Grub hp=3", "export campaign second.json")
    backups = here("restore")
    assert "shows every secret" in here.refused("import campaign second.json --player-view")
    assert (here("show")["wizard"], here("restore")) == (False, backups)
    here("advance 1d")
    assert "Grub" not in here.refused("import campaign second.json --player-view")


def test_its_days_as_a_wizards_campaign_stay_veiled_afterwards(wizard):
    wizard("advance 20d", "set Grub hp=3", "wizard off")
    assert "may be secret" in wizard.refused(f"retract {len(wizard('log')['entries'])} --player-view")
    for line in ("graph", "graph Ila ma", "log", "recap", "export journal"):
        assert not re.search("(?i)senil|Grub|Private", wizard.text(f"{line} --player-view"))
    assert {point["value"] for point in wizard("graph Ila ma --player-view")["stats"]["ma"]} == {18}
