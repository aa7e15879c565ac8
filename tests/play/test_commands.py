import json
import os
import subprocess
import sys

import click
import pytest

from tests.support.terminal import MISCAST, Terminal
from tracker.cli.main import miscast


def real(game, *words, text="", **options):
    return subprocess.run(
        [*MISCAST, "--saves", str(game.saves), *words], input=text, capture_output=True, encoding="utf-8", **options
    )


def test_an_evening_with_a_restart_between_any_two_steps(game):
    game("add Ila --ruleset spelljammer sp=30 ma=18")
    reply = game("cast Ila Bolt rank=3 cost=2 speed=fast --dice 97,93,61,4")
    assert (reply["outcome"], reply["rows"]) == ("miscast", ["91-95", "61"])
    assert reply["rolls"] == [
        {"dice": dice, "total": total} for dice, total in [("1d100", 97), ("1d100", 93), ("1d100", 61), ("1d10", 4)]
    ]
    game("add Oren --ruleset puissance puissance=20", "cast Oren Ward spent=4 --miscast --dice 18,9,4,5,7")
    assert game.stats("puissance", "subdual", name="Oren") == (7, 7)
    digest = game.text("advance 4w")
    assert all(text in digest for text in ("[test]", "MA 16 → 14", "MA 10 → 8", "Blindness ends"))
    assert game.mage("Ila")["stats"]["ma"] == {"value": 8, "base": 18}
    game(
        "advance 5d",
        "add Tam --ruleset savage",
        "cast Tam Bolt cost=2 --dice 1,1,2,3,7 --answer defile=yes --answer ally=none",
    )
    assert game.stats("puissance", name="Oren") == 12
    assert (game.effects("Tam"), game.world()) == (
        [("stunned", 60), ("rattled", 60)],
        [("defiled-land", None), ("dead-magic", 60)],
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("cast Ilaa Bolt", 'Did you mean "Ila"?'),
        ("cast Ila Blot", 'Did you mean "Bolt"?'),
        ("cast Ila Bolt sped=fast", 'Did you mean "speed"?'),
        ("cast Ila Bolt speed=fats", 'Did you mean "fast"?'),
        ("cast Ila Bolt --dice 101", "from 1 to 100"),
        ("cast Ila Bolt --dice 5,5", "Take out 5"),
        ("cast Ila Bolt --dice 99,,5", "empty place"),
        ("cast Ila Bolt --answer neraby=x", 'Did you mean "nearby"?'),
        ("cast Ila Bolt --row 200", "has no row"),
        ("cast Ila Magic Missile", "KEY=VALUE"),
        ("set Ila spp=3", 'Did you mean "sp"?'),
        ("set Ila sp=31", "its maximum is 30"),
        ("set Ila sp=-1", "0 or more"),
        ("set Ila ma=1 sp=many", "whole number"),
        ("set Ila ma=1 MA=2", "given twice"),
        ("set Ila ma=99999999999999999999", "limit"),
        ("set Tam skill=7", "Choose from: 4, 6, 8, 10, 12"),
        ("set Tam skill+=2", "not a plain number"),
        ("add ILA --ruleset savage", "already a mage called Ila"),
        ("add ' ' --ruleset savage", "cannot be empty"),
        ("add X --ruleset savag", 'Did you mean "savage"?'),
        ("add X --ruleset savage pp=12/10", "its maximum is 10"),
        (f"add {'x' * 61} --ruleset savage", "limit is 60"),
        ("add 'a\x1b[2J' --ruleset savage", "U+001B"),
        ("add 'a\x9b' --ruleset savage", "U+009B"),
        ("rename Ila tam", "already a mage"),
        ("learn Ila Bolt rank=23", "from 0 to 22"),
        ("learn Ila Starlight kind=arcane rank=11", "from 0 to 10"),
        ("cure Ila heel", 'Did you mean "heal"?'),
        ("end Ila blindnes", 'Did you mean "blindness"?'),
        ("rule savage x=1", "no house rule"),
        ("rule puissance check=d6", "cannot be"),
        ("new DEMO", "exists already"),
        ("show --campaign demi", 'Did you mean "demo"?'),
        ("undo 9999", "Ask for fewer"),
        ("undo -1", "1 or more"),
        ("undo x", "not a valid integer"),
        ("redo", "nothing to redo"),
        ("log --mage Nobody", "no mage"),
        ("run missing.txt", "Cannot read"),
        ("watch", "needs a terminal"),
    ],
)
def test_bad_input_gets_one_message_and_changes_nothing(demo, line, message):
    assert message in demo.refused(line)


@pytest.mark.parametrize(
    "line",
    ["cats", "show --bogus", "add Ila", "cast Ila", "encounter", "encounter pause", "show --gm-view --player-view"],
)
def test_usage_errors_exit_with_2(demo, line):
    assert "--help" in demo.refused(line, 2)


def test_an_error_never_echoes_an_escape(demo):
    assert "\x1b" not in demo.raw(["cast", "\x1b[2J", "Bolt"])[1] + demo.raw(["--\x1b[2J"])[1]


def test_names_ids_and_answers_match_in_any_case(demo):
    reply = demo(
        "CAST tam bLAST EXTRA=1 --Miscast --answer ON_DEFILED_LAND=No "
        "--answer Recovered=Y --answer DEFILE=NO --answer days=3 --dice 11"
    )
    assert (reply["text"][0], reply["rows"]) == ("Tam casts Blast", ["11"])


def test_an_unanswered_question_can_be_finished_with_the_dice_so_far(game):
    game("add Ila --ruleset spelljammer")
    need = game.fails("cast Ila Bolt ritual=yes --dice 99,47", 3)
    assert (need["needs"], need["choices"], need["dice"]) == ("makes_sense", ["yes", "no"], [99, 47])
    assert "--dice 99,47 --answer makes_sense=" in game.raw("cast Ila Bolt ritual=yes --dice 99,47")[1]
    assert game("cast Ila Bolt ritual=yes --dice 99,47 --answer makes_sense=no")["rows"] == ["46-50"]


def test_on_a_terminal_a_question_is_asked(game):
    game("add Tam --ruleset savage")
    with Terminal([*MISCAST, "cast", "Tam", "Bolt", "cost=1", "--dice", "1,1,11"]) as terminal:
        terminal.wait_for("Defile the land")
        terminal.send("maybe\n")
        terminal.wait_for("Choose from: yes, no")
        terminal.send("no\n")
        assert terminal.wait_for_exit() == 0
    assert game.stats("fatigue") == 1


def test_an_unlisted_spell_is_not_learnt_and_given_fields_hold_for_one_cast(demo):
    demo("cast Juno Other cost=2 --dice 1", "cast Juno Ward cost=3 --dice 1")
    assert {each["name"]: each["fields"]["cost"] for each in demo.mage("Juno")["spells"]} == {
        "Mend Hull": 1,
        "Ward": 10,
        "Quicken": 1,
    }
    assert demo.stats("sp", name="Juno") == 20 - 2 - 3


def test_the_gm_picks_the_row(demo):
    reply = demo("cast Juno Ward rank=11 speed=slow --row 63 --dice 2")
    assert (reply["rows"], reply["rolls"]) == (["63"], [{"dice": "1d10", "total": 2}])
    assert [demo(f"cast Oren Spark --row {row}")["rows"] for row in ("3-4", "4", "17")] == [["3-4"], ["3-4"], ["17"]]


def test_pools_stop_at_their_ends_and_undo_gives_back_what_was_taken(game):
    game("add Ila --ruleset spelljammer sp=5/30", "set Ila sp-=12")
    assert game.stats("sp") == 0
    game("undo")
    assert game.stats("sp") == 5
    game("set Ila sp+=99 hp-=25 nl-=1")
    assert game.stats("sp", "hp", "nl") == (30, -5, 0)


def test_a_seed_repeats_the_rolls(demo):
    first = demo("--seed 7 cast Juno Ward --miscast --answer makes_sense=no")
    assert demo("undo", "cast Juno Ward --miscast --answer makes_sense=no --seed 7") == first


@pytest.mark.parametrize("name", ["../up", "a/b", ".hidden", "_rulesets", "CON", "50%", "Épée 魔法", "-x"])
def test_a_campaigns_name_stays_text_in_its_path(game, name):
    game(["new", "--", name])
    assert name in game("campaigns")["campaigns"]
    assert game.text("show").startswith(f"[{name}]")
    assert [path.name for path in game.saves.parent.iterdir()] == ["saves"]
    assert len(list(game.saves.glob("*/campaign.json"))) == 2


def test_the_default_campaign(game, monkeypatch):
    game("new other")
    assert game.text("show").startswith("[other]")
    monkeypatch.setenv("MISCAST_CAMPAIGN", "TEST")
    assert game.text("show").startswith("[test]")
    assert game.text("show --campaign other").startswith("[other]")


def test_run_takes_a_script_as_people_save_it(game, tmp_path):
    script = (
        "\ufeff# a comment\r\nadd 'Ila #1' --ruleset spelljammer  # another\r\n\r\nnote a#b\r\n"
        "--player-view log\r\nbogus\r\nadd 'open\r\nundo\r\n"
    )
    done = real(game, "--json", "run", "-", "--keep-going", text=script)
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, ["error" in reply for reply in replies]) == (2, [False, False, False, True, True, False])
    assert (len(replies[2]["entries"]), replies[5]["text"]) == (1, ["Undid: Note: a#b"])
    (tmp_path / "script").write_text("advance\nadvance x\nadvance\n", encoding="utf-16")
    code, printed = game.raw(["run", tmp_path / "script"])
    assert (code, "line 2" in printed, game("show")["clock"]["day"]) == (1, True, 2)


def test_commands_do_not_import_textual(demo):
    code = (
        "import sys; from tracker.cli.main import *; run_command_line(['--help'], "
        "None); run_command_line(['advance'], None); sys.exit('textual' in sys.modules or 'rich' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0
    assert demo("show")["clock"]["day"] == 11


_OF_SEATS = ("resume", "takeback", "keep")  # these need a seat, and are run in tests/seats


def leaves(group, path=()):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield from leaves(command, (*path, name)) if isinstance(command, click.Group) else [" ".join((*path, name))]


@pytest.mark.parametrize("name", sorted(set(leaves(miscast)) - {"watch", "play", "seat", "serve", *_OF_SEATS}))
def test_each_commands_example_runs(demo, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "evening.txt").write_text("advance\n")
    (tmp_path / "surges.md").write_text("1. Sparks\n2. Smoke\n")
    before = {
        "unretire": ["retire Juno"],
        "redo": ["undo"],
        "unnote": ["note x --mage Ila"],
        "renote": ["note x"],
        "relearn": ["forget Ila Bolt"],
        "benny": ["cast Tam Bolt --force --dice 2,3"],
        "campaign bring-back": ["campaign put-away"],
        "encounter start": ["encounter end"],
        "import mage": ["export mage Ila ila.toml"],
        "import campaign": ["export campaign salt-moon.json"],
        "told": ["wizard on", "afflict Oren weakened"],
        "again": ["learn Ila Cloud --for 1h --lingers", "cast Ila Cloud --force --success"],
    }
    demo(*before.get(name, []))
    example = demo.text(f"{name} --help").partition("Example:")[2].strip().removeprefix("miscast ")
    assert example.startswith(name)
    assert demo.text(example).strip()


def test_version_and_completion(game):
    assert real(game, "--version").stdout.startswith("miscast 3.")
    completing = {"_MISCAST_COMPLETE": "bash_complete", "COMP_WORDS": "miscast adv", "COMP_CWORD": "1"}
    assert real(game, env={**os.environ, **completing}).stdout.strip() == "plain,advance"


def test_a_script_keeps_to_its_campaign_until_it_makes_another(game):
    command = [*MISCAST, "run", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as script:
        print("date", file=script.stdin, flush=True)
        assert script.stdout.readline().startswith("[test]")
        game("new elsewhere")
        replies = script.communicate("date\nnew own\ndate\n")[0].splitlines()
    assert [reply.split()[0] for reply in replies] == ["[test]", "Made", "[own]"]
