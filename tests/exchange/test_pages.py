"""The sheet and the story as pages."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from tests.support.game import Game

HOSTILE = "<img src=x onerror=y></style></title><script>z</script>&amp;\"'"
PAGES = ["mage Ila", "journal"]


def page(game, what, flags=""):
    game(f"export {what} page.html --force {flags}")
    return BeautifulSoup(Path("page.html").read_text(encoding="utf-8"), "html.parser")


def words(element):
    return " ".join(element.get_text(" ").split())


@pytest.fixture
def ila(game):
    game("add Ila --ruleset spelljammer sp=30 hp=24 ma=18", "learn Ila Ward rank=9 chance=80", "learn Ila Zap rank=2")
    game("evening Landfall", "cast Ila Zap speed=fast --dice 97,93,61,4", "advance 2d", "do Ila hurt amount=5")
    game("note 'Owes *two* favours' --mage Ila --public", "note Traitor --mage Ila", "note 'We **sail**' --public")
    return game


def test_the_sheet_has_stats_effects_spells_and_notes(ila):
    sheet = page(ila, "mage Ila").body
    assert all(fact in words(sheet) for fact in ("HP 19/24", "MA 18", "since Day 1; ends Day 29", "Cured by"))
    spells = [words(row) for row in sheet.select("tbody tr")]
    assert [(row.split()[0], row.split()[-2:]) for row in spells] == [("Zap", ["50%", "4%"]), ("Ward", ["80%", "3%"])]
    assert sheet.select_one(".note em").text == "two"


def test_the_story_has_dates_the_diary_and_how_things_stand(ila):
    story = page(ila, "journal").body
    assert [heading.text for heading in story.select("h2, h3")] == ["Landfall", "Day 1", "Day 3", "Where things stand"]
    assert "Blindness for 28 days" in words(story.select_one(".miscast"))
    assert (story.select(".note strong")[0].text, "HP 19/24" in words(story.select_one("#standing"))) == ("sail", True)


@pytest.mark.parametrize("what", PAGES)
def test_a_page_is_the_players_version_unless_the_gms_is_asked_for(ila, what):
    assert not re.search("enility|Traitor", str(page(ila, what)))
    assert "players' version" in ila.text(f"export {what} other.html")
    assert all(secret in words(page(ila, what, "--gm-view").body) for secret in ("Senility", "Traitor", "GM's version"))


@pytest.mark.parametrize("what", PAGES)
def test_a_wizards_page_has_everything(ila, what):
    ila("wizard on")
    text = words(page(ila, what).body)
    assert ("Senility" in text, "Traitor" in text, "secret" in text, "GM's version" in text) == (
        True,
        True,
        False,
        False,
    )
    assert "players" not in ila.text(f"export {what} other.html")


@pytest.mark.parametrize("flags", ["--side npc", "--hidden"])
def test_a_sheet_that_players_do_not_see_needs_the_gms_view(game, flags):
    game(f"add Vex --ruleset spelljammer {flags}")
    assert "--gm-view" in game.refused("export mage Vex vex.html")
    assert (Path("vex.html").exists(), "SP" in words(page(game, "mage Vex", "--gm-view").body)) == (False, True)


@pytest.mark.parametrize("what", PAGES)
def test_users_text_stays_text_and_nothing_is_loaded(game, what):
    name = HOSTILE[:40]
    game(["add", name, "--ruleset", "spelljammer"], ["evening", HOSTILE], ["learn", name, name, "--text", HOSTILE])
    game(["cast", name, name, "--row", "83"], ["invent", name, name], ["counter", name, "<b>", "1"])
    game(
        ["note", f"{HOSTILE} [a](http://a) ![b](b.png) <http://c>", "--mage", name, "--public"], ["world", "add", name]
    )
    shown = page(game, what.replace("Ila", shlex.quote(name)))
    assert not shown.select("script, img, a, link, iframe, object, [src], [href], [onerror]")
    assert not re.search(r"url\(|@import", "".join(style.text for style in shown.select("style")))
    assert f"{HOSTILE} [a](http://a) ![b](b.png) <http://c>" in shown.body.text


@pytest.mark.parametrize("what", PAGES)
@pytest.mark.parametrize(
    ("name", "is_a_page"), [("A.HTM", True), ("a.b.Html", True), (".html", True), ("html", False), ("a.html.md", False)]
)
def test_the_ending_decides_in_any_case(ila, what, name, is_a_page):
    ila(f"export {what} {name}")
    assert Path(name).read_text(encoding="utf-8").startswith("<!DOCTYPE html>") == is_a_page


@pytest.mark.parametrize(
    ("line", "advice"),
    [("mage Ila a.PDF", ".html"), ("journal a.pdf", ".html"), ("campaign a.html", "export the journal")],
)
def test_a_file_that_would_not_open_is_not_written(ila, line, advice):
    assert (advice in ila.refused(f"export {line}"), list(Path().glob("a.*"))) == (True, [])


def test_every_sample_mage_has_a_sheet(demo):
    for mage in demo("show")["mages"]:
        text = words(page(demo, f"mage {mage['name']}").body)
        assert all(spell["name"] in text for spell in mage["spells"])


@pytest.mark.parametrize(
    "secret",
    [
        ["note Plot", "note Traitor --mage Ila"],
        ["afflict Ila senility"],
        ["add Spy --ruleset spelljammer --side foe --hidden", "cast Spy Bolt cost=1 --row 63 --dice 2"],
        ["world add Ogre --secret --for 9w", "remind Ambush --in 2d --secret"],
        ["invent Ila Doom --secret --for 40w"],
    ],
    ids=" / ".join,
)
def test_twins_that_differ_in_a_secret_give_the_same_pages(tmp_path, secret):
    def pages(name, lines):
        game = Game(tmp_path / name, "new test")
        game("add Ila --ruleset spelljammer", "learn Ila Bolt", "evening One", "encounter start", *lines)
        game("cast Ila Bolt --row 61 --dice 3", "encounter end", "advance 2w", "cast Ila Bolt --dice 5")
        return [str(page(game, what)) for what in PAGES]

    assert pages("plain", []) == pages("secret", secret)


def test_the_app_starts_without_jinja():
    code = "import sys, tracker.tui.app, tracker.tui.main_screen; sys.exit('jinja2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("what", ["mage Oren", "journal"])
def test_what_a_wizard_was_not_told_is_a_range(game, what):
    game("wizard on", "add Oren --ruleset puissance puissance=30", "cast Oren Ward spent=4 --miscast --dice 16,?")
    text = words(page(game, what).body)
    assert ("Puissance 16 to 26" in text, "ends in 4 to 40 days" in text) == (True, True)
