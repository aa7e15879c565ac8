"""Whatever a seat is not allowed is refused, whichever command or flag it tries."""

import io
import json
import re
import shlex
import sys
from pathlib import Path

import click
import pytest

from tests.play.test_commands import leaves
from tests.support.files_touched import files_touched
from tests.support.game import Game
from tests.support.seats import PARTY, Seat
from tracker.actions import registry
from tracker.base import limits
from tracker.cli.main import miscast

ALLOWED = {"show", "log", "upcoming", "graph", "recap", "rules", "notes", "odds", "why", "roll", "run", "play"}
ALLOWED |= {"spells", "cast", "again", "do", "damage", "set", "renew", "end", "note", "resume", "takeback"}


@pytest.fixture
def ila(party):
    return Seat(party, "Ila")


def command_called(name):
    command = miscast
    for word in name.split():
        command = command.get_command(click.Context(command), word)
    return command


def tries(name):
    """The command's own example; and that again with each flag that it has."""
    command = command_called(name)
    example = shlex.split(command.epilog.rpartition("miscast ")[2])
    yield example
    for option in (each for each in command.params if isinstance(each, click.Option) and each.name != "saves"):
        for flag in (*option.opts, *option.secondary_opts):
            yield [*example, flag, *([] if option.is_flag else ["1"])]


@pytest.mark.parametrize("name", sorted(leaves(miscast)))
def test_no_command_or_flag_reaches_beyond_the_seat(demo, name, tmp_path):
    (tmp_path / "evening.txt").write_text("advance\n")
    demo("set Ila sp=30")
    seat, campaign = Seat(demo, "Ila"), demo.live_file.parent
    before = demo("show --all")
    for words in tries(name):
        with files_touched(tmp_path) as touched:
            code, printed = seat.raw(words, "--json")
        assert name in ALLOWED or code != 0, printed
        assert {path for path in touched if campaign not in (path, *path.parents)} <= {demo.saves / ".settings.json"}
        assert "Traceback" not in printed
    after = demo("show --all")
    if name not in ("cast", "do", "set", "renew", "end", "note"):
        assert after == before
    assert (after["clock"], after["solo"], after["reminders"]) == (before["clock"], False, before["reminders"])
    assert name == "cast" or after["mages"][1:] == before["mages"][1:]


def test_an_action_is_closed_until_it_says_otherwise():
    actions = registry.actions()
    assert {name for name, action in actions.items() if action.for_seats} == ALLOWED & set(actions)


@pytest.mark.parametrize(
    "line",
    [
        "cast Tam Blast",
        "cast Ila Bolt --force",
        "cast Ila Bolt --miscast",
        "cast Ila Bolt --row 5",
        "cast Ila Bolt chance=95",
        "cast Ila Wish modifier=1",
        "cast Ila Bolt --answer nearby=Tam",
        "cast Ila Bolt --seed 1",
        "do Grom hurt amount=1",
        "set Tam pp-=1",
        "set Ila ma=25",
        "set Ila sp=40/40",
        "set Ila sp=",
        "set Ila gold+=5",
        "end Ila blindness",
        "end Grom Haste",
        "renew Grom Haste",
        "note Boo --mage Tam",
        "note Boo --public",
        "odds Tam Blast",
        "odds Ila Bolt --miscast",
        "why Tam pp",
        "roll spelljammer",
        "roll 1d6 --dice 6",
        "rules fifth",
        "show --gm-view",
        "show --seat Tam",
        "play Tam",
        "resume Tam",
        "run evening.txt",
    ],
)
def test_what_an_allowed_command_still_refuses(party, ila, line):
    Path("evening.txt").write_text("show\n")
    party("counter Ila Gold 5", "afflict Ila blindness --for 3d", "learn Tam Haste --for 5r --upkeep 1")
    party("cast Tam Haste target=Grom --dice 5,2")
    assert not re.search(r"give --|miscast add", ila.refused(line).replace("cannot give --", ""))


def test_what_a_seat_may_do(party, ila):
    ila.rolls += [10]
    ila("set Ila sp-=5 hp=12", "set Ila sp+=1", "do Ila hurt amount=2", "cast Ila Shield target=Grom,Tam")
    ila("renew Grom Shield", "end Tam Shield", "roll 2d6", "why Ila ma", "rules spelljammer")
    assert (party.stats("sp", "hp"), party.mage()["keeping"]) == ((24, 10), [{"name": "Shield", "on": "Grom"}])


def run(player, script, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(script.encode())))
    return [json.loads(line) for line in player.raw("run - --keep-going", "--json")[1].splitlines()]


def test_a_seats_script_cannot_leave_its_seat(party, ila, monkeypatch):
    lines = [
        "--seat Tam",
        "--seat Ila",
        f"--saves {party.saves.as_posix()}",
        "--campaign test",
        "--gm-view",
        "--seed 1",
    ]
    script = [*(f"{flags} show" for flags in lines), *(f"show {flags}" for flags in lines), "advance", "set Ila sp-=1"]
    *refused, allowed = run(ila, "\n".join(script), monkeypatch)
    assert ["error" in reply for reply in (*refused, allowed)] == [True] * 13 + [False]


def test_a_line_of_the_gms_script_can_be_a_seats(party, monkeypatch):
    replies = run(party, "--seat Ila advance\n--seat Ila cast Ila Shield\nadvance\nlog", monkeypatch)
    assert ["error" in reply for reply in replies] == [True, False, False, False]
    assert replies[3]["entries"][-2]["seat"] == "Ila"


def test_a_diary_is_read_by_its_player_and_the_gm(party, ila):
    ila("note 'I took the ring'")
    for look in ("notes", "log", "recap"):
        readers = (ila.text(look), party.text(look), Seat(party, "Tam").text(look), party.text(f"{look} --player-view"))
        assert ["I took the ring" in each for each in readers] == [True, True, False, False]
    party("renote 1 --public")
    assert "I took the ring" in Seat(party, "Tam").text("notes")


def test_a_seat_is_no_gm_in_solo_play(party, ila):
    party("solo on")
    ila.refused("advance")
    ila.refused("solo off")
    ila.rolls += [97, 48]
    ila.waits("cast Ila Bolt")
    assert party("resume Ila --answer nearby=Grom")["outcome"] == "miscast"


def test_a_seats_steps_and_diary_have_limits(party, ila, monkeypatch):
    monkeypatch.setattr(limits, "SEAT_STEPS_PER_DAY", 3)
    monkeypatch.setattr(limits, "DIARY_LENGTH", 10)
    ila("note 123456")
    assert "A diary holds 10" in ila.refused("note 123456")
    ila("set Ila sp-=1", "set Ila sp-=1")
    party("undo")
    assert "3 steps a day" in ila.refused("set Ila sp-=1")
    Seat(party, "Tam")("set Tam pp-=1")
    monkeypatch.setattr("time.gmtime", lambda: (2100, 1, 1, 0, 0, 0, 0, 1, 0))
    ila("set Ila sp-=1")


SECRETS = {
    "a hidden mage": ["add Villain --ruleset fifth --hidden", "learn Villain Hex", "cast Villain Hex"],
    "a secret effect": ["afflict Ila senility level=3"],
    "notes and plans": ["note Butler --mage Ila", "world add Trap --secret", "remind Ambush --in 1d --secret"],
    "another's diary": ["--seat Tam note 'I am the spy'"],
}
EVENING = [
    *("show", "show Villain", "show Vilain", "rules fifth", "rules", "why Ila ma", "odds Ila Bolt", "end Ila senility"),
    *("do Villain hurt amount=1", "set Ila ma=1", "cast Ila Bolt target=Villain", "cast Ila Bolt target=Vilain"),
    *(
        "cast Ila Bolt target=Grom",
        "resume Ila",
        "resume Villain",
        "note Hm",
        "show",
        "log",
        "notes",
        "recap",
        "upcoming",
    ),
]


def heard(seat, lines):
    told = [seat.raw(line, *flags) for line in lines for flags in ([], ["--json"])]
    return [(code, re.sub(r'"at":"[^"]*"', "", printed)) for code, printed in told]


@pytest.mark.parametrize("secret", SECRETS)
def test_a_seat_receives_the_same_bytes_with_and_without_a_secret(tmp_path, secret):
    evenings = []
    for folder, lines in (("with", SECRETS[secret]), ("without", [])):
        game = Game(tmp_path / folder, "new test", *PARTY)
        for line in lines:
            (Seat(game, "Tam") if line.startswith("--seat") else game)(line.removeprefix("--seat Tam "))
        seat = Seat(game, "Ila")
        seat.rolls += [10, 3] * 4 + [97, 48]
        evenings.append(heard(seat, EVENING))
    assert evenings[0] == evenings[1]
    assert {code for code, _ in evenings[0]} == {0, 1, 3}


def test_a_waiting_cast_looks_the_same_on_a_secret_row_as_on_its_cover(tmp_path):
    evenings = []
    for folder, rolls in (("with", [98, 93, 48]), ("without", [98, 48])):
        game = Game(tmp_path / folder, "new test", *PARTY, "learn Ila Rite ritual=yes rank=1 cost=1")
        seat = Seat(game, "Ila")
        seat.rolls += rolls
        told = heard(seat, ["cast Ila Rite", "show", "log"])
        game("resume Ila --answer makes_sense=yes --answer nearby=Grom")
        evenings.append(told + heard(seat, ["show", "log"]))
    assert evenings[0] == evenings[1]
    assert "makes_sense" in str(evenings[0])
