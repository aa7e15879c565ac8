import os

import pytest
from markdown_it import MarkdownIt

from tests.support.game import Game
from tests.support.systems import posix_only

ODD_NAMES = ["a|b", "<i>", "[b]x[/]", "1. *x* `y` &amp; \\", 'O\'Hara "Q" #1', "魔法使い Éowyn"]


@pytest.fixture
def elsewhere(tmp_path):
    return Game(tmp_path / "elsewhere", "new far", "date day 15 23:10")


@pytest.mark.parametrize("name", ["Ila", "Tam", "Oren"])
def test_a_mage_travels_with_the_same_time_left(demo, elsewhere, tmp_path, name):
    demo(
        "afflict Ila arthritis",
        "forget Ila Starlight",
        "note Spy --mage Ila",
        "invent Tam Luck bonus=1 --for 2d",
        "afflict Oren weakened",
        "advance 20m",
    )
    demo(["export", "mage", name, tmp_path / "sheet.toml"])
    elsewhere(["import", "mage", tmp_path / "sheet.toml"])
    for flags in ("", "--player-view"):
        assert elsewhere.mage(name, flags) == demo.mage(name, flags)
    for game in (demo, elsewhere):
        game("advance 45m", "advance 5w")
        if name == "Ila":
            game("end Ila arthritis")
    assert elsewhere.mage(name) == demo.mage(name)
    assert "--as NAME" in elsewhere.refused(["import", "mage", tmp_path / "sheet.toml"])


def test_a_sheet_carries_a_users_ruleset(game, elsewhere, tmp_path):
    game("ruleset new hedge", "add Wren --ruleset hedge", ["export", "mage", "Wren", tmp_path / "w.toml"])
    elsewhere(["import", "mage", tmp_path / "w.toml", "--as", "Robin"])
    assert (elsewhere("cast Robin Charm cost=1 --row 6")["rows"], elsewhere("show")["warnings"]) == (["6"], [])


def test_the_players_sheet_of_a_weakened_mage_imports_without_its_size(demo, elsewhere, tmp_path):
    demo("afflict Oren weakened size=9 length=33", ["export", "mage", "Oren", tmp_path / "o.toml", "--player-view"])
    assert "does not say how large" in " ".join(elsewhere(["import", "mage", tmp_path / "o.toml"])["text"])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('sp = "21/30"', 'sp = "41/30"', "its maximum is 30"),
        ("ma = 18", "mx = 18", 'no stat "mx"'),
        ("rank = 8", "rank = 88", "from 0 to 22"),
        ('left = "18d 19h"', 'left = "soon"', "not a span"),
        ("[effects.blindness]", "[effects.blindnes]", "no effect"),
        ('name = "Ila"', "name = Ila", "not valid TOML"),
        ("ticks = 1", "tiks = 1", 'Did you mean "ticks"'),
    ],
)
def test_a_failed_import_changes_nothing_and_names_the_line(demo, elsewhere, tmp_path, old, new, message):
    sheet = demo.text("export mage Ila")
    (tmp_path / "bad.toml").write_text(sheet.replace(old, new), encoding="utf-8")
    error = elsewhere.refused(["import", "mage", tmp_path / "bad.toml"])
    assert message in error
    assert f"line {sheet[: sheet.index(old)].count(chr(10)) + 1}," in error


@pytest.mark.parametrize("name", ODD_NAMES)
def test_odd_names_stay_text_and_come_back_the_same(game, elsewhere, tmp_path, name):
    game(
        ["add", name, "--ruleset", "savage"],
        ["learn", name, name],
        ["invent", name, name],
        ["note", name, "--mage", name],
    )
    game(["export", "mage", name, tmp_path / "m.toml"])
    elsewhere(["import", "mage", tmp_path / "m.toml"])
    assert elsewhere.mage(name) == game.mage(name)
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(game.text("export journal"))
    inline = [token.children for token in tokens if token.type == "inline"]
    assert [
        [(child.type, child.content) for child in children] for children in inline if "learns" in children[0].content
    ] == [[("text", f"08:00 {name} learns {name}")]]
    assert [("text", name)] in [[(child.type, child.content) for child in children] for children in inline]


def test_the_journal_for_a_range_of_days_or_the_last_evening(demo):
    days = demo.text("export journal --from 8 --to 9")
    assert [line for line in days.splitlines() if line.startswith("#")] == ["# demo", "## Day 8", "## Day 9"]
    assert "Senility deepens" in days
    demo("advance", "undo")
    evening = demo.text("export journal --evening")
    assert ("Ambush at the cistern" in evening, "Far Sight" in evening, "passes" in evening) == (True, False, False)


def test_a_campaign_moves_to_another_machine_with_its_journal_and_its_undo(demo, tmp_path):
    demo(
        "ruleset new hedge",
        "add Wren --ruleset hedge",
        *["advance 1h"] * 140,
        "undo",
        ["export", "campaign", tmp_path / "all.json"],
    )
    far = Game(tmp_path / "far", ["import", "campaign", tmp_path / "all.json"])
    for line in ("show", "log", "log --player-view", "redo", "undo 150", "show"):
        assert far(line) | {"entries": 0} == demo(line) | {"entries": 0}
        assert [each["text"] for each in far("log")["entries"]] == [each["text"] for each in demo("log")["entries"]]
    assert far(["import", "campaign", tmp_path / "all.json"])["result"] == "unchanged"


def test_the_players_export_of_a_campaign_opens_as_they_knew_it(demo, tmp_path):
    demo(["export", "campaign", tmp_path / "all.json", "--player-view"])
    far = Game(tmp_path / "far", ["import", "campaign", tmp_path / "all.json"])
    assert (far("show --player-view"), far("log")) == (demo("show --player-view"), demo("log --player-view"))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"name":"Ila"', '"name":Ila', "on line 8"),
        ('"name":"Ila"', '"name":"\\u001b"', "control character"),
        ('"entries":', '"entries":1', "missing"),
    ],
)
def test_a_damaged_export_makes_no_campaign(demo, tmp_path, old, new, message):
    (tmp_path / "bad.json").write_text(demo.text("export campaign").replace(old, new, 1), encoding="utf-8")
    assert message in demo.refused(["import", "campaign", tmp_path / "bad.json", "--as", "copy"])


@pytest.mark.parametrize("what", ["mage Ila", "journal", "campaign"])
def test_no_export_overwrites_a_file_unless_told_to(demo, tmp_path, what):
    (target := tmp_path / "precious").write_text("mine")
    assert "--force" in demo.refused(["export", *what.split(), target])
    assert target.read_text() == "mine"
    demo(["export", *what.split(), target, "--force"])
    assert "Ila" in target.read_text(encoding="utf-8")


def test_a_solo_campaign_takes_its_secrets_to_another_machine(demo, tmp_path):
    demo("solo on", ["export", "campaign", tmp_path / "all.json"])
    far = Game(tmp_path / "far", ["import", "campaign", tmp_path / "all.json"])
    assert (far("show"), far("show --gm-view")) == (demo("show"), demo("show --gm-view"))


@posix_only("named pipes among its files")
def test_an_export_never_replaces_what_is_not_a_file(demo, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert "not an ordinary file" in demo.refused(["export", "journal", tmp_path / "pipe", "--force"])


@pytest.mark.parametrize(
    ("secret", "view", "hp"), [("", "", 25), ("--secret", "", 25), ("--secret", "--player-view", 20)]
)
def test_a_pool_that_an_effect_has_raised_travels(game, elsewhere, secret, view, hp):
    game("add Ila --ruleset spelljammer", f"invent Ila Aid hp=+5 --for 8h {secret}", "set Ila hp+=5")
    game(f"export mage Ila ila.toml {view}")
    elsewhere("import mage ila.toml")
    assert elsewhere.mage() == game.mage(flags=view)
    assert elsewhere.stats("hp") == hp


def test_an_effect_older_than_the_longest_span_travels(game, elsewhere):
    game("add Tam --ruleset savage", "afflict Tam hindrance", "advance 200y", "advance 1y", "export mage Tam tam.toml")
    elsewhere("import mage tam.toml")
    assert elsewhere.mage() == game.mage()


def test_importing_a_bare_file_names_the_commands_that_read_one(game):
    assert "miscast ruleset import FILE" in game.refused("import table.csv", code=2)
    assert "No such command" in game.refused("import mgae ila.toml", code=2)
