"""An import is right, flagged or refused, and never silently wrong."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.game import DAY, HOUR, install
from tracker.base import progress

FILES = Path(__file__).with_name("tables")


def importing(path, *flags, into="fifth"):
    return ["ruleset", "import", path, "--id", "mine", "--into", into, *flags]


def written(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name


def table_of(*rows):
    return written("t.tsv", "\n".join(f"{number}\t{row}" for number, row in enumerate([*rows, "Nothing."], 1)))


@pytest.fixture
def review(game):
    """The reviewed rows of a file, in the table's order."""
    return lambda path: sorted(game(importing(path, "--preview"))["review"], key=lambda row: row["row"])


@pytest.fixture
def play(game):
    """Imports a file, for a mage whose first die, a 1, makes the cast surge."""
    return lambda path: game(importing(path), "add A --ruleset mine level=9 hp=30 wild=yes", "learn A S")


def test_lengths_in_words(game, play):
    play(FILES / "lengths-in-words.md")
    game("cast A S --dice 1,1", "cast A S --dice 1,2", "cast A S --dice 1,3")
    effects = {effect["name"]: effect["minutes_left"] for effect in game.mage()["effects"]}
    assert effects == {"Deaf": 90, "Mute": 25 * DAY, "Take 1.5 times damage": HOUR}


@pytest.mark.parametrize(
    ("spoken", "minutes"),
    [
        ("half an hour", 30),
        ("half a day", 12 * HOUR),
        ("a quarter of an hour", 15),
        ("three quarters of an hour", 45),
        ("two and a half hours", 150),
        ("2 hours and a half", 150),
        ("1.5 hours", 90),
        ("1½ hours", 90),
        ("1/2 hour", 30),
        ("1 hour and 30 minutes", 90),
        ("1 hour, 30 minutes", 90),
        ("a year and a day", 366 * DAY),
        ("a couple of days", 2 * DAY),
        ("half a dozen hours", 6 * HOUR),
        ("one hundred and twenty days", 120 * DAY),
        ("forty-eight hours", 2 * DAY),
        ("a single hour", HOUR),
    ],
)
def test_a_row_and_a_command_read_a_length_alike(game, play, spoken, minutes):
    play(table_of(f"You are deaf for {spoken}."))
    game("cast A S --dice 1,1", ["invent", "A", "Typed", "--for", spoken])
    assert {effect["name"]: effect["minutes_left"] for effect in game.mage()["effects"]} == {
        "Deaf": minutes,
        "Typed": minutes,
    }


@pytest.mark.parametrize(
    ("text", "applies"),
    [
        ("You take twenty-five damage.", "25 damage"),
        ("You take one hundred damage.", "100 damage"),
        ("Your Strength falls by 2 and a toad appears.", "STR -2"),
        ("You are deaf for 1 hour and a half-orc appears.", '"Deaf and a half-orc appears" for 1 hour'),
        ("Wings: You gain 1d4 Dexterity, ripping what you are wearing.", "DEX +1d4"),
        ("You are deaf for the next hour and a half.", '"Deaf" for 90 minutes'),
        ("Blinded for 1 minute.", '"Blinded" for 1 minute'),
        ("The river runs backwards for 1 week.", 'in the world, "River runs backwards" for 1 week'),
        ("Your hat turns into a cat.", ""),
    ],
)
def test_a_plain_row_is_not_flagged(review, text, applies):
    row = review(table_of(text))[0]
    assert (row["applies"], row["flags"]) == (applies, [])


@pytest.mark.parametrize(
    "text",
    [
        "You take two times damage.",
        "You take one thousand damage.",
        "You are deaf for 1d6h.",
        "You are deaf for 1d4 hours and 30 minutes.",
        "You are deaf for a few hours.",
        "You are deaf for one or two hours.",
        "You are deaf for 5-2 days.",
        "You are deaf for 900 years.",
        "You are deaf for 30 seconds.",
        "You are deaf overnight.",
        "You are deaf for an hour or two.",
        "You are deaf for a day and a night.",
        "You are deaf for 2h 30m.",
        "You take 1.5 damage.",
        "The target takes 2d6 damage.",
        "Whenever you sneeze, you take 1d4 damage.",
        "You are incapable of speech or spellcasting.",
        "If it rains, you cannot cast spells.",
    ],
)
def test_what_is_not_applied_is_flagged(review, text):
    row = review(table_of(text))[0]
    assert (row["applies"], bool(row["flags"])) == ("", True)


def test_what_is_left_beside_an_applied_part_is_named(review):
    row = review(table_of("You take 3 damage. When you next sneeze, 1d4 moths circle you for a day."))[0]
    assert (row["applies"], row["flags"]) == ("3 damage", ['Left as text: "1d4", "for a day".'])


@pytest.mark.parametrize("name", ["missed-rows.md", "terse-rows-go-to-world.md"])
def test_missed_and_terse_rows_are_flagged(review, name):
    assert all(row["flags"] for row in review(FILES / name))


@pytest.mark.parametrize(
    "text", ["Itchy for 1 hour", "A smoky halo of light for 1 hour", "Invisible to enemies for 1 hour"]
)
def test_a_guessed_owner_is_flagged(review, text):
    assert review(table_of(text))[0]["flags"]


def test_a_length_for_every_row_is_a_guess_for_the_targets(review):
    page = "| d2 | Effect (lasts 1 hour) |\n|-|-|\n| 1 | The target is mute. |\n| 2 | You are mute. |\n"
    assert [bool(row["flags"]) for row in review(written("t.md", page))] == [True, False]


def test_a_passing_loss_is_text_and_a_lasting_one_is_its_whole_amount(game, review, play):
    rows = review(FILES / "temporary-made-permanent.md")
    assert [(row["applies"], bool(row["flags"])) for row in rows[:2]] == [("", True)] * 2
    assert "maximum HP -(1d6-1)" in rows[2]["applies"]
    play(FILES / "temporary-made-permanent.md")
    game("cast A S --dice 1,3,4")
    assert game.mage()["stats"]["hp"]["max"] == 27


@pytest.mark.parametrize(
    "text",
    [
        "You lose 2 Strength. It comes back as you rest.",
        "You lose 2 Strength, and regain 1 each day.",
        "You lose 2 Strength, and the target is mute for 1 hour.",
        "Your maximum hit points drop by 5 for a while.",
        "You gain one level of exhaustion for 1 hour.",
        "You gain one level of exhaustion, which goes away at dawn.",
        "You lose 2 Strength, regaining it at dawn.",
        "You lose 2 Strength this combat.",
        "You temporarily lose 5 hit points.",
        "You lose 5 hit points. They return after 1 hour.",
    ],
)
def test_no_passing_loss_is_taken_for_good(game, review, play, text):
    assert review(table_of(text))[0]["flags"]
    play("t.tsv")
    game("cast A S --dice 1,1")
    assert (game.stats("str", "hp", "exhaustion"), game.mage()["stats"]["hp"]["max"]) == ((10, 30, 0), 30)


def test_a_name_that_rows_share_names_no_effect(review):
    names = ['"Heron" for 1 hour', '"Deaf" for 1 day', '"Float" for 1 minute']
    assert [row["applies"] for row in review(FILES / "shared-prefix.md")] == names
    results = [{"name": "Severe", "description": f"You are {state} for 1 day."} for state in ("deaf", "mute")]
    rows = review(written("t.json", json.dumps({"results": results})))
    assert [row["applies"] for row in rows] == ['"Deaf" for 1 day', '"Mute" for 1 day']


@pytest.mark.parametrize(("name", "is_told"), [("german.md", True), ("shared-prefix.md", False)])
def test_another_language_is_noted(game, name, is_told):
    assert any("Only English is applied" in note for note in game(importing(FILES / name))["notes"]) is is_told


def test_folded_rows_are_read(review):
    assert [(row["text"], row["applies"]) for row in review(FILES / "details-list.md")] == [
        ("Wet boots: Your boots squelch for 1 day.", '"Wet boots" for 1 day'),
        ("Leeches: You take 1d4 damage.", "1d4 damage"),
        ("Croak: You cannot cast spells for 1 hour.", 'cannot cast; "Croak" for 1 hour'),
    ]


@pytest.mark.parametrize("flags", [(), ("--dice", "1d3")])
@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("glued-cells.csv", "", "Line 1: its number cannot be read"),
        ("digit-dice.md", "", "on one die and then on another"),
        ("two-level.json", "", "on one die and then on another"),
        ("t.json", '{"1": {"1": "Hiss", "2": "Pop"}, "2": {"1": "Boom", "2": "Doom"}}', "on one die and then"),
        ("t.txt", "1 Hiss\n2 Pop 3 Boom 4 Doom\n5 Bang\n", "Line 2 seems to hold row 3"),
        ("t.txt", "1 Hiss.\n2-S Pop.\n6 Boom.\n", "Line 1 seems to hold row 2"),
        ("t.txt", "1 Hiss.\n\x1b[31m2 Pop.\n3 Boom.\n", "Line 2 holds the control character"),
        ("t.txt", "1 Hiss.\n2 Pop. 3 Boom.\n", "Line 2 seems to hold row 3"),
    ],
)
def test_rows_that_would_be_wrong_are_refused_by_name(game, name, text, message, flags):
    refusal = game.refused(importing(written(name, text) if text else FILES / name, *flags))
    assert message in refusal
    assert "--dice" not in refusal


def test_no_dice_are_advised_for_unnumbered_rows_that_do_not_fit(game):
    refusal = game.refused(importing(written("t.md", "# Curses (d2)\nHiss.\nIt is loud.\nPop.\nIt is wet.\n")))
    assert "4 unnumbered rows do not fit 1d2" in refusal
    assert "--dice" not in refusal


def test_roll20s_endless_reroll_is_flagged_and_not_rolled(game, review, play):
    hat, fire = review(FILES / "roll20-rerolls.txt")
    assert (hat["text"], fire["applies"], bool(fire["flags"])) == ("Your hat--the good one--melts.", "", True)
    play(FILES / "roll20-rerolls.txt")
    assert "2d6 (rerolling 2 or less, again and again)" in " ".join(game("cast A S --dice 1,2")["text"])


@pytest.mark.parametrize(("dice", "applies"), [("2d6ro<2", "2d6r<=2 damage"), ("2d6cs>5", "2d6 damage"), ("2d6r1", "")])
def test_roll20s_dice_keep_their_meaning(review, dice, applies):
    text = f"You take [[{dice}]] damage."
    items = {"items": {"-Ma": {"name": text, "weight": 1}, "-Mb": {"name": "Pop.", "weight": 1}}}
    commands = f"!import-table-item --T --{text} --1 --\n!import-table-item --T --Pop. --1 --\n"
    for path in (written("t.json", json.dumps(items)), written("t.txt", commands)):
        assert review(path)[0]["applies"] == applies


def test_foundrys_enrichers_are_words(review):
    rows = review(FILES / "foundry-enrichers.json")
    assert [row["text"] for row in rows] == [
        "You take 5 fire damage.",
        "Make a DC 15 Constitution save. If you fail, you are sick for 1 hour.",
        "You take 2d6 fire damage.",
    ]
    assert (rows[0]["applies"], rows[2]["applies"]) == ("5 damage", "2d6 damage")


@pytest.mark.parametrize(
    ("markup", "words"),
    [
        ("[[/save ability=dex dc=12]] saving throw", "DC 12 Dexterity saving throw"),
        ("[[/check wis 10]]", "DC 10 Wisdom check"),
        ("[[/damage 2d6 fire average]]", "2d6 fire"),
        ("@Check[fortitude|dc:20|traits:poison] save", "DC 20 fortitude save"),
        ("@Damage[2d6[fire]]{a burn}", "a burn"),
    ],
)
def test_other_enrichers(review, markup, words):
    assert review(written("t.json", json.dumps({"results": [markup, "Pop."]})))[0]["text"] == words


def test_a_page_is_read_in_its_declared_charset(review):
    assert review(FILES / "declared-charset.html")[0]["text"] == "Błyskawica uderza, śnieg"


@pytest.mark.parametrize("old", ["1", "2"])
def test_a_host_of_an_old_format_gives_a_ruleset_of_todays(game, old):
    shutil.copytree(Path(__file__).parents[1] / "safety/formats" / old / "_rulesets", game.saves / "_rulesets")
    made = game(importing(table_of("You hum for 1 hour."), into="hedge"))
    assert "format = 3" in Path(made["path"]).read_text(encoding="utf-8")
    game("add A --ruleset mine", "learn A S", "cast A S --row 1")
    assert game.effects() == [("row-1", HOUR)]


def test_a_host_of_format_1_keeps_its_one_die_of_66_sides(game):
    host = 'format = 1\nname = "Old"\n[stats]\nluck = {}\n[casting]\n'
    host += 'steps = [{ roll = "d66", as = "die" }, { change = "luck", to = "die" }, { table = "bad" }]\n'
    install(game, host + '[tables.bad]\ndice = "1d1"\nrows.1.text = "Oops."\n', "old")
    game(importing(table_of("Hiss."), into="old"), "add A --ruleset mine", "learn A S", "cast A S --dice 60,1")
    assert game.stats("luck") == 60


def test_a_long_import_tells_of_each_part(game, monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_LINES", 0)
    monkeypatch.setattr("tracker.cli.progress_line.is_terminal", lambda stream: True)
    _, printed = game.raw(importing(table_of("You hum for 1 hour.")))
    assert "Reading what the rows do: 50%" in printed
    assert "Writing the rows: 50%" in printed


def test_a_turn_is_the_hosts_own_if_it_has_one(game):
    host = 'format = 3\nname = "Slow"\nunits.turn = "10 minutes"\n[casting]\nsteps = [{ table = "bad" }]\n'
    install(game, host + '[tables.bad]\ndice = "1d1"\nrows.1.text = "Oops."\n', "slow")
    game(importing(table_of("You hum for 1d4 turns.", "You sing for a turn."), into="slow"))
    game("add A --ruleset mine", "learn A S", "cast A S --dice 1,3", "cast A S --dice 2")
    assert game.effects() == [("row-1", 30), ("row-2", 10)]


def test_weights_that_a_spreadsheet_wrote_with_exponents(review):
    rows = review(written("t.csv", "Result,Weight\nHiss,3.00E+00\nPop,1.00E+00\n"))
    assert [row["row"] for row in rows] == ["1-3", "4"]


def test_a_list_of_lengths_is_not_added_up(review):
    row = review(table_of("You are deaf for 2d6 rounds, 1 hour, or until fed."))[0]
    assert (row["applies"].endswith("for 2d6 rounds"), row["flags"]) == (True, ['Left as text: "1 hour", "until fed".'])
