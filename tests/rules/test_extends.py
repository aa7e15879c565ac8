"""A ruleset that extends another, or includes files."""

import shutil
import tomllib
from pathlib import Path

import jsonschema
import pytest
from msgspec.structs import replace

from tests.support.game import Game, install
from tracker.library import checked_files, merging, ruleset_files
from tracker.library.ruleset_files import Library

FORMATS = Path(__file__).with_name("formats")
BASE = """\
format = 3
name = "Base"
credit = "By someone."
rulings = ["One.", "Two."]

[stats]
mana = { label = "Mana", pool = true, default = 10 }

[casting]
cost = { mana = 1 }
roll = "1d20"
success = "8+"
miscast = "natural 1"
table = "fumbles"

[tables.fumbles]
name = "Fumbles"
dice = "1d6"
rows.1-4 = { text = "Mana drains away.", lose = { mana = 3 } }
rows.5-6 = { text = "Stars.", effect = "dazed" }

[effects.dazed]
text = "Seeing stars."
lasts = "1 hour"
"""
EXTENDS = 'extends = "base"\n'
TABLE = "| d4 | Surge |\n|-|-|\n| 1-2 | You are blinded for 1 hour. |\n| 3-4 | Frogs rain. |\n"


@pytest.fixture
def base(game):
    return install(game, BASE, "base")


def rules_of(game, ruleset_id="mine"):
    return Library(game.saves / "_rulesets").snapshot(ruleset_id).rules


def data_of(game, ruleset_id="mine"):
    return tomllib.loads((game.saves / "_rulesets" / f"{ruleset_id}.toml").read_text(encoding="utf-8"))


def problems(game, text):
    install(game, text)
    return game.refused("ruleset check mine")


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


# Merging


def test_keys_merge_and_a_list_replaces_the_list(game, base):
    install(game, EXTENDS + 'rulings = ["Mine."]\nstats.mana.default = 4\nstats.luck = { default = 2 }')
    rules = rules_of(game)
    assert (rules.name, rules.credit, rules.rulings) == ("Base", "By someone.", ("Mine.",))
    game("add A --ruleset mine", "learn A Zap", "cast A Zap --dice 12")
    assert (game.stats("mana", "luck"), rules.stats["mana"].label) == ((3, 2), "Mana")


def test_a_row_replaces_the_whole_row(game, base):
    install(game, EXTENDS + 'tables.fumbles.rows.1-4 = { text = "Only smoke." }')
    game("add A --ruleset mine", "learn A Zap", "cast A Zap --dice 1,2", "cast A Zap --dice 1,6")
    assert (game.stats("mana"), game.effects()) == (8, [("dazed", 60)])


def test_a_table_with_its_own_dice_replaces_the_whole_table(game, base):
    install(game, EXTENDS + '[tables.fumbles]\ndice = "1d2"\nrows.1.text = "A."\nrows.2.text = "B."')
    assert game("ruleset check mine")["tables"] == {"fumbles": {"1": "1/2", "2": "1/2"}}
    assert rules_of(game).tables["fumbles"].name == ""


def test_a_row_can_be_left_out_and_split(game, base):
    rows = '[tables.fumbles.rows]\n1.text = "A."\n2-4.text = "B."'
    install(game, EXTENDS + 'without = ["tables.fumbles.rows.1-4", "effects.dased"]\n' + rows)
    checked = game("ruleset check mine")
    assert checked["tables"]["fumbles"] == {"1": "1/6", "2-4": "1/2", "5-6": "1/3"}
    [warning] = checked["warnings"]
    assert warning.startswith("line 2, without[2]")
    assert '"effects.dazed"' in warning


def test_a_base_may_extend_another_and_the_nearest_file_wins(game, base):
    install(game, EXTENDS + "stats.mana.default = 5\nstats.luck.default = 1", "middle")
    install(game, 'extends = "Middle"\nstats.luck.default = 7')
    game("add A --ruleset mine")
    assert game.stats("mana", "luck") == (5, 7)


def test_the_including_file_wins_over_its_parts(game):
    install(game, "[stats.mana]\ndefault = 3\n[stats.luck]\ndefault = 1", "mine/one")
    install(game, "[stats.luck]\ndefault = 2", "mine/two")
    install(game, 'include = ["mine/one.toml", "mine/two.toml"]\n' + BASE)
    game("add A --ruleset mine")
    assert game.stats("mana", "luck") == (10, 2)
    assert [each["id"] for each in game("ruleset list")["rulesets"] if not each["bundled"]] == ["mine"]


@pytest.mark.parametrize(
    "head",
    [
        b"\xef\xbb\xbf# Mine\r\n'extends' = 'base' # the base\r\n",
        b'about = """\n[not a heading]\nextends = "nothing"\n"""\nextends = """base"""\n',
        'about = "Café"\nextends = "base"\n'.encode("cp1252"),
        'extends = "base"\r\n'.encode("utf-16"),
    ],
)
def test_a_file_as_editors_save_it(game, base, head):
    base.with_name("mine.toml").write_bytes(head)
    assert rules_of(game).tables == rules_of(game, "base").tables


@pytest.mark.parametrize("path", sorted(FORMATS.glob("[12]/*.toml")), ids=lambda path: path.parent.name + path.stem)
def test_a_base_of_an_older_format_keeps_its_meaning(game, path):
    install(game, path.read_text(encoding="utf-8"), "old")
    game("ruleset fork old mine")
    assert rules_of(game) == replace(rules_of(game, "old"), name="Mine", bundled_as="")


def test_each_file_is_read_in_its_own_format(game):
    install(game, BASE.replace("format = 3", "format = 1").replace('"1d20"', '"d66"'), "base")
    install(game, "format = 3\n" + EXTENDS + 'effects.dazed.lasts = "d66 hours"')
    game("add A --ruleset mine", "learn A Zap", "cast A Zap --dice 9", "cast A Zap --dice 1,5,11")
    assert game.effects() == [("dazed", 11 * 60)]
    assert "the tens die" in game.refused("cast A Zap --dice 1,5,9")


# Problems


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        ('\n[casting]\nsuccess = "8+"\nroll = "1d20 + luk"', "line 5, casting.roll"),
        ('\n[tables.fumbles.rows.5-6]\ntext = "A."\neffect = "dased"', "line 5, tables.fumbles.rows.5-6"),
        ('[tables.fumbles.rows]\n5-6.text = "A."\n1.text = "B."', "line 4, tables.fumbles.rows.1-4: This overlaps"),
        ('name = "M"\nwithout = [\n"casting.cost",\n"stats.mana"]', "line 5, tables.fumbles.rows.1-4"),
        ('name = "M"\nwithout = "effects"', "line 3, without"),
        ("format = 9", "line 2, format"),
    ],
)
def test_a_problem_names_the_line_in_the_users_file(game, base, lines, told):
    message = problems(game, EXTENDS + lines)
    assert "mine.toml has 1 problem" in message
    assert told in message


def test_a_problem_in_the_base_names_both_lines(game, base):
    edit(base, '"1d20"', '"1d20 + luk"')
    message = problems(game, "\n" + EXTENDS)
    assert "line 2, casting.roll" in message
    assert f"line 11 of {base}" in message


def test_a_problem_in_a_part_names_that_file(game, base):
    part = install(game, '\n[effects.numb]\nlasts = "a while"', "mine/more")
    text = EXTENDS + 'include = ["mine/more.toml"]'
    assert "mine/more.toml, line 3, effects.numb.lasts" in problems(game, text)
    part.write_text("format = 3", encoding="utf-8")
    assert "more.toml has 1 problem:\n  line 1, format" in problems(game, text)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ('extends = "bsae"', 'There is no ruleset "bsae". Did you mean "base"?'),
        ('extends = "mine"', "circle: mine → mine"),
        ('extends = "loop"', "circle: mine → loop → mine"),
        ('extends = "orphan"', 'orphan.toml: There is no ruleset "gone"'),
        ('extends = "torn"', "torn.toml has 1 problem"),
        ('extends = ["base"]', "the id of one ruleset"),
        ("extends = base", "in quotes"),
        ('include = "mine/a.toml"', "a list of files"),
        ('include = ["mine/a.toml"]', "There is no file"),
        ('include = ["base.toml"]', "would be taken for a ruleset"),
        ('include = ["../_rulesets/base.toml"]', "no path within"),
        ('include = ["/base.toml"]', "no path within"),
    ],
)
def test_a_file_that_cannot_be_reached(game, base, line, told):
    install(game, 'extends = "mine"', "loop")
    install(game, 'extends = "gone"', "orphan")
    install(game, "name = [", "torn")
    message = problems(game, f"format = 3\n{line}")
    assert f"line 2, {line.split()[0]}: " in message
    assert told in message
    game("add A --ruleset base")


def test_extends_below_a_heading(game, base):
    assert "above the first [heading]" in problems(game, BASE + EXTENDS)


def test_too_many_files(game):
    install(game, "", "mine/a")
    assert "limit of 100 files" in problems(game, f"include = {['mine/a.toml'] * 100}\n{BASE}")


def test_the_schema_asks_less_of_a_file_that_extends(game):
    validator = jsonschema.Draft202012Validator(game("ruleset schema"))
    rows = {"tables": {"surge": {"rows": {"1-2": {"text": "A."}}}}}
    assert validator.is_valid({"extends": "fifth", **rows})
    assert not validator.is_valid({"format": 3, "name": "M", **rows})
    assert not validator.is_valid({"extends": "fifth", "casting": {"bars": [{"if": "hp == 0"}]}})


# Following the base


def test_a_campaign_follows_a_fix_to_a_part_of_its_base(game):
    part = install(game, "[stats.luck]\ndefault = 1", "base/luck")
    install(game, 'include = ["base/luck.toml"]\n' + BASE, "base")
    game("ruleset fork base mine", "add A --ruleset mine")
    library = Library(game.saves / "_rulesets")
    before = library.stamp()
    edit(part, "1", "20")
    assert library.stamp() != before
    game("add B --ruleset mine")
    assert game.stats("luck", name="B") == 20


def test_a_large_ruleset_is_checked_again_when_its_base_changes(game, base):
    install(game, EXTENDS + "".join(f'effects.e{number}.text = "A."\n' for number in range(600)))
    assert rules_of(game).stats["mana"].default == 10
    assert (base.parent / checked_files.FOLDER / "mine").is_file()
    edit(base, "default = 10", "default = 11")
    assert rules_of(game).stats["mana"].default == 11


def test_a_fork_and_an_import_get_an_upgrade_of_fifth(game, tmp_path, monkeypatch):
    Path("table.md").write_text(TABLE, encoding="utf-8")
    game("ruleset fork fifth house", "ruleset import table.md --id surges --into fifth")
    game("add A --ruleset house", "add B --ruleset surges")
    bundled = shutil.copytree(ruleset_files.BUNDLED, tmp_path / "bundled")
    with (bundled / "fifth" / "harm.toml").open("a", encoding="utf-8") as part:
        part.write('\n[actions.nap]\nsteps = [{ say = "A short nap." }]\n')
    monkeypatch.setattr(ruleset_files, "BUNDLED", bundled)
    assert "A short nap." in game.text("do A nap")
    assert "A short nap." in game.text("do B nap")


def test_copies_sheets_and_exports_need_no_base(game, base, tmp_path):
    install(game, EXTENDS + "stats.mana.default = 4")
    game("add A --ruleset mine", "learn A Zap", "export mage A a.toml", "export campaign all.json")
    base.unlink()
    assert "last good copy" in game.text("show")
    with_sheet = Game(tmp_path / "one", "new far", "import mage a.toml")
    with_export = Game(tmp_path / "two", "import campaign all.json")
    for each in (game, with_sheet, with_export):
        each("cast A Zap --dice 1,6")
        assert (each.stats("mana"), each.effects()) == (3, [("dazed", 60)])


def test_a_file_may_take_the_place_of_the_bundled_ruleset_that_it_extends(game):
    game("add A --ruleset fifth", "ruleset fork fifth mine")
    path = install(game, 'extends = "fifth"\nactions.nap.steps = [{ say = "A short nap." }]', "fifth")
    assert "A short nap." in game.text("do A nap")
    assert "nap" in rules_of(game).actions
    path.unlink()
    assert "nap" in game.refused("do A nap")


# Writing such files


@pytest.mark.parametrize("ruleset_id", Library(ruleset_files.BUNDLED).paths())
def test_both_kinds_of_fork_play_as_the_original(game, ruleset_id):
    game(f"ruleset fork {ruleset_id} mine", f"ruleset fork {ruleset_id} whole --whole")
    assert data_of(game) == {"format": 3, "extends": ruleset_id, "name": "Mine"}
    assert not data_of(game, "whole").keys() & {"extends", "include", "bundled_as"}
    original = replace(rules_of(game, ruleset_id), bundled_as="")
    assert rules_of(game) == replace(original, name="Mine")
    assert rules_of(game, "whole") == replace(original, name="Whole")


def test_a_whole_fork_of_fifth_keeps_the_comments_of_its_parts(game):
    path = Path(game("ruleset fork fifth mine --whole")["path"])
    assert "# ---- The surge table" in path.read_text(encoding="utf-8")


def test_a_whole_fork_of_a_fork_stands_alone(game, base):
    path = install(game, EXTENDS + "stats.mana.default = 4")
    expected = replace(rules_of(game), name="Whole")
    game("ruleset fork mine whole --whole")
    base.unlink()
    path.unlink()
    assert rules_of(game, "whole") == expected


def test_an_import_holds_only_the_table(game):
    Path("table.md").write_text(TABLE, encoding="utf-8")
    game("ruleset import table.md --id mine --into fifth")
    data = data_of(game)
    assert data.keys() == {"format", "extends", "name", "tables", "effects"}
    assert (data["extends"], [*data["tables"]["surge"]["rows"]]) == ("fifth", ["1-2", "3-4"])


@pytest.mark.parametrize("into", ["mine", "above"])
def test_an_import_over_its_own_host_keeps_the_house_rules_and_makes_no_circle(game, base, into):
    Path("table.md").write_text(TABLE, encoding="utf-8")
    install(game, EXTENDS + "stats.mana.default = 4")
    game("ruleset fork mine above", f"ruleset import table.md --id mine --into {into} --force")
    assert (data_of(game)["extends"], data_of(game)["stats"]) == ("base", {"mana": {"default": 4}})
    assert [*rules_of(game, "above").tables["fumbles"].rows] == ["1-2", "3-4"]


def test_differences_say_what_is_changed_and_what_is_gone():
    before = {"stats": {"a": {"min": 1, "max": 2}, "b": {}}, "routines": {"r": []}, "rulings": ["x"]}
    after = {"stats": {"a": {"min": 0}, "b": {}}, "rulings": ["x", "y"]}
    expected = {"without": ["stats.a.max", "routines.r"], "stats": {"a": {"min": 0}}, "rulings": ["x", "y"]}
    assert merging.differences(before, after) == expected
