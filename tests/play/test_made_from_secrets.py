"""Whatever is made from a secret is secret."""

import json
import re

import pytest

from tests.properties.plays import reader_of
from tests.support.game import Game, install
from tracker.views import journal

LOOKS = ["show --all", "log", "upcoming", "recap", "export journal", "export campaign"]


def all_that_players_read(game):
    looks = [
        *LOOKS,
        *(f"export mage '{mage['name']}'" for mage in game("show --player-view")["mages"] if mage["stats"]),
    ]
    texts = [game.text(f"{look} --player-view {flag}") for look in looks for flag in ("", "--json")]
    return re.sub(r"\d{4}-\d\d-\d\dT[\d:]+Z", "", "\n".join(texts))


def twins(tmp_path, lines, *ways):
    """Campaigns that differ only in what stands for `{}` in the lines."""
    folders = (tmp_path / str(number) for number in range(len(ways)))
    return [
        Game(folder, "new test", *(line.format(way) for line in lines))
        for folder, way in zip(folders, ways, strict=True)
    ]


WEAKENED = [
    "add Oren --ruleset puissance",
    "add Tam --ruleset savage toughness=40",
    "afflict Oren weakened length=30 size={}",
]


@pytest.mark.parametrize(
    "lines",
    [
        ['learn Oren Ward --for "puissance rounds"', "cast Oren Ward --answer result=success", "round 2"],
        [
            'learn Oren Ward --for "puissance rounds" --upkeep 1',
            "cast Oren Ward --answer result=success",
            "renew Oren Ward",
        ],
        [
            "learn Oren Ward --for held --gives toughness=+puissance",
            "cast Oren Ward target=Tam --answer result=success",
        ],
        ['learn Oren Dart --harms "1d4 + puissance"', "cast Oren Dart target=Tam,Rat --answer result=success"],
        ['learn Oren Dart --harms "(puissance)d2"', "cast Oren Dart target=Rat --answer result=success"],
        [
            "learn Oren Dart --harms puissance",
            "cast Oren Dart target=Tam --row 11 --dice 1",
            "end Oren weakened",
            "advance 1h",
        ],
    ],
)
def test_a_spell_tells_nothing_of_a_withheld_stat(tmp_path, lines):
    slight, grave = twins(tmp_path, WEAKENED + lines, 2, 6)
    assert slight("log") != grave("log")
    assert all_that_players_read(slight) == all_that_players_read(grave)


def test_only_what_reads_the_withheld_stat_is_withheld_until_it_is_revealed(game):
    game(*(line.format(3) for line in WEAKENED))
    game('learn Oren Ward --for "(1d4 + puissance) rounds" --heals 1d6 --gives mp_per_night=+2')
    assert game("cast Oren Ward --answer result=success --dice 4,5 --player-view")["rolls"] == [
        {"dice": "1d6", "total": 5}
    ]
    oren = game.mage("Oren", "--player-view")
    assert (oren["effects"][1]["rounds_left"], oren["stats"]["mp_per_night"]["value"]) == (None, 12)
    assert "Ward for a time" in game.text("log --player-view")
    game("reveal Oren weakened")
    assert game.mage("Oren", "--player-view")["effects"][1]["rounds_left"] == 11
    assert "Ward for 11 rounds" in game.text("log --player-view")


def test_a_pools_change_still_shows(game):
    game(*(line.format(3) for line in WEAKENED), "add Grom --ruleset companion hp=30")
    game('learn Oren Dart --harms "1d4 + puissance"')
    reply = game("cast Oren Dart target=Grom --answer result=success --dice 4 --player-view")
    assert (reply["rolls"], game.mage("Grom", "--player-view")["stats"]["hp"]["value"]) == ([], 19)


def test_a_senile_mages_spell_seems_what_it_would_have_been(game):
    game("add Ila --ruleset spelljammer", "afflict Ila senility", 'learn Ila Ward --for "ma rounds" --gives str=+ma')
    game("cast Ila Ward --dice 1")
    seen, true = game.mage("Ila", "--player-view"), game.mage("Ila")
    assert (seen["effects"][0]["rounds_left"], seen["stats"]["str"]["value"]) == (15, 30)
    assert (true["effects"][1]["rounds_left"], true["stats"]["str"]["value"]) == (13, 28)
    game("cure Ila heal")
    assert game.mage("Ila", "--player-view")["effects"][0]["rounds_left"] == 13


def test_a_foes_spell_tells_nothing_of_their_sheet(tmp_path):
    lines = ["add Ila --ruleset spelljammer", "add Hag --ruleset spelljammer --side foe ma={}"]
    lines += ['learn Hag Hex --for "ma days" --gives dex=-ma/4', "cast Hag Hex target=Ila --dice 1"]
    weak, strong = twins(tmp_path, lines, 9, 18)
    assert all_that_players_read(weak) == all_that_players_read(strong)


PASSED_ON = """
format = 3
name = "Passed on"
[stats]
wits = { default = 10 }
grit = { default = 10 }
[cast]
depth = { default = "wits" }
[casting]
steps = [
  { let = { copy = "wits + 0" } },
  { roll = "1d6 + copy", as = "total" },
  { say = "{copy}, {total}, {depth} and {1d4 + wits}" },
  { effect = "echo", with = { size = "total" }, for = "copy days" },
  { world = "crack", with = { width = "depth" } },
  { do = "hurt", on = "'Rat'", with = { amount = "copy" } },
  { table = "t" },
]
[tables.t]
dice = "1d1"
[tables.t.rows.1]
rolls = { loss = "1d2 + wits" }
text = "{loss} is lost."
lose = { grit = "loss" }
for = "wits days"
[effects.dull]
secret = "size"
values.size = {}
stats = { wits = "-size" }
[effects.echo]
text = "It rings {size} times."
values.size = {}
casting = "-size"
periodic = { every = "1 hour", text = "It rings", steps = [{ say = "{size} again" }] }
[world.crack]
text = "It is {width} wide."
values.width = {}
lasts = "width days"
"""


def test_a_withheld_value_stays_so_through_a_rulesets_steps(tmp_path):
    games = []
    for size in (2, 5):
        game = Game(tmp_path / str(size), "new test")
        install(game, PASSED_ON)
        game("add Ila --ruleset mine", "learn Ila Zap", f"afflict Ila dull size={size}", "cast Ila Zap", "advance 1h")
        game("world resolve crack")
        games.append(game)
    assert "?, ?, ? and ?" in games[0].text("log --player-view")
    assert all_that_players_read(games[0]) == all_that_players_read(games[1])


GLOWING = """
format = 3
name = "Glowing"
[casting]
roll = "1d20 + penalty"
on_roll = [{ effect = "glow", with = { size = "roll" } }]
[effects]
curse = { secret = "whole", casting = -5 }
glow = { text = "It glows by {size}.", values.size = {} }
"""
SECRET_ROWS = """
format = 2
name = "Secret rows"
[stats]
wits = { default = 10 }
[casting]
table = "t"
[tables.t]
dice = "1d3"
rows.2 = { text = "A ghost hunts {mage}.", secret = true, cover = "Nothing.", world = "The duke's ghost" }
rows.3 = { name = "Hollowed", text = "It is gone.", secret = true, cover = "Nothing.", lose = { wits = 1 } }
[tables.t.rows.1]
name = "Possessed"
text = "A demon rides {mage}."
secret = true
cover = "Nothing."
lose = { wits = 2 }
for = "3 days"
"""


def test_whatever_a_secret_row_makes_is_secret_until_it_is_revealed(tmp_path):
    games = [Game(tmp_path / str(row), "new test") for row in (1, 2, 3)]
    for row, game in enumerate(games, 1):
        install(game, SECRET_ROWS)
        game("add Ila --ruleset mine", "learn Ila Zap", f"cast Ila Zap --dice {row}")
    assert [game.stats("wits") for game in games] == [8, 10, 9]
    assert len({game.text("show --player-view") + game.text("log --player-view") for game in games}) == 1
    games[0]("reveal Ila possessed")
    assert "A demon rides Ila." in games[0].text("log --player-view")


@pytest.fixture
def ila(game):
    game("add Ila --ruleset spelljammer sp=100", "learn Ila Bolt chance=70 ritual=safe cost=1")
    return game


def test_players_are_never_told_the_number_of_a_casting_roll_that_the_app_made(ila):
    replies = [ila("cast Ila Bolt --player-view") for _ in range(8)]
    assert {reply["outcome"] for reply in replies} == {"success", "failure"}
    assert [reply["rolls"] for reply in replies] == [[]] * 8
    assert "1d100" not in ila.text("log --player-view")
    assert len(ila("log")["entries"][-1]["rolls"]) == 1


def test_a_retraction_keeps_what_was_made_from_a_withheld_casting_roll_withheld(game):
    install(game, GLOWING)
    game("add Ila --ruleset mine", "note Hello", "learn Ila Zap", "cast Ila Zap", "retract 2")
    assert game.mage("Ila", "--player-view")["effects"][0]["text"] == "It glows by ?."


def test_a_typed_casting_roll_and_any_in_solo_play_are_told(ila):
    assert ila("cast Ila Bolt --dice 65 --player-view")["rolls"] == [{"dice": "1d100", "total": 65}]
    assert len(ila("solo on", "cast Ila Bolt")["rolls"]) == 1


@pytest.mark.parametrize("add", ["savage", "puissance"])
def test_a_game_with_no_secret_penalty_tells_its_casting_roll(game, add):
    game(f"add Tam --ruleset {add}", "learn Tam Bolt", "rule puissance check=d20")
    assert game("cast Tam Bolt --player-view --seed 5")["rolls"]


@pytest.fixture
def lich(ila):
    ila("add Lich --ruleset spelljammer --hidden", "learn Lich Hex --for '3 days' --gives dex=-2")
    return ila


def test_a_hidden_mages_spell_is_secret_until_it_is_revealed(lich):
    before = all_that_players_read(lich)
    lich("cast Lich Hex target=Ila --dice 1")
    assert (lich.stats("dex", name="Ila"), all_that_players_read(lich)) == (13, before)
    lich("reveal Ila Hex", "cast Lich Hex target=Ila --dice 1")
    seen = lich.mage("Ila", "--player-view")
    assert (seen["stats"]["dex"]["value"], seen["effects"][0]["caster"]) == (13, None)


def test_the_gm_can_say_that_it_is_noticed(lich):
    lich("cast Lich Hex target=Ila --dice 1 --answer noticed=yes")
    assert lich.mage("Ila", "--player-view")["effects"][0]["name"] == "Hex"
    assert "Lich" not in all_that_players_read(lich)


def test_a_mage_who_was_renamed_in_secret_is_known_only_by_the_last_name(lich):
    lich("cast Ila Bolt target=lich --dice 1", "cast Lich Hex target=Ila --dice 1 --answer noticed=yes")
    lich("copy Lich", "rename Lich Ghoul", "rename Ghoul Merchant", "reveal Merchant")
    read = all_that_players_read(lich)
    assert ("Merchant casts Hex" in read, re.findall("(?i)lich|ghoul|now called", read)) == (True, [])
    lich("rename Merchant Lich")
    assert "Merchant is now called Lich" in lich.text("log --player-view")
    assert "Ghoul is now called Merchant" in lich.text("log")


def test_an_entry_that_was_renamed_in_secret_is_known_only_by_the_last_name(game):
    game("world add Mimic --secret --for '1d4 days'", "world edit mimic --name Chest", "world reveal mimic")
    read = all_that_players_read(game)
    assert ("Chest enters the world" in read, re.findall("(?i)mimic", read)) == (True, [])
    assert json.loads(game.text("show --json"))["world"][0]["id"] == "mimic"
    game("world resolve chest --player-view")


def test_a_sheet_is_open_only_once_its_owner_has_been_in_the_party(game):
    game("add Lich --ruleset spelljammer --side away", "add Ila --ruleset spelljammer", "side away Ila")
    game("copy Lich", "copy Ila")
    is_open = {mage["name"]: bool(mage["stats"]) for mage in game("show --player-view")["mages"]}
    assert is_open == {"Lich": False, "Ila": True, "Lich 2": False, "Ila 2": True}
    game("side party Lich", "side away Lich")
    assert game.mage("Lich", "--player-view")["stats"]


@pytest.mark.parametrize("taking_back", ["undo", "retract 3"])
@pytest.mark.parametrize(
    "slip",
    [
        "note Werewolf --public",
        "invent Ila Werewolf dex=+2",
        "add Werewolf --ruleset companion --side foe",
        "remind Werewolf --in 2d",
        "world add Werewolf",
    ],
)
def test_what_the_gm_takes_back_leaves_no_words_for_the_players(ila, slip, taking_back):
    ila(slip, taking_back)
    assert "Werewolf" not in all_that_players_read(ila)
    assert [entry["n"] for entry in ila("log --player-view")["entries"]] == [1, 2, 3, 4]
    assert "Werewolf" in ila("undo" if taking_back != "undo" else "redo", "log --player-view")["entries"][2]["text"]


@pytest.mark.parametrize("drop", ["renote 1 --drop", "unnote Ila 1"])
def test_a_note_that_the_gm_drops_leaves_the_players_journal(ila, drop):
    ila("note Werewolf --public --mage Ila", drop)
    assert "Werewolf" not in all_that_players_read(ila)


def test_each_line_of_a_secret_step_is_marked_for_the_gm(lich):
    lich("learn Lich Dart --harms 2", "cast Lich Dart target=Ila --dice 1")
    (report,) = journal.recent(reader_of(lich), 1)
    assert (report.lines[-1].text, {line.secret for line in report.lines}) == ("HP 20 → 18", {True})
