"""The manual's table of JSON keys says what the replies hold, no more and no less."""

import re
from pathlib import Path

import pytest

from tests.support.seats import Seat, table
from tests.support.systems import posix_only

MANUAL = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
SECTION = MANUAL.partition("\n## JSON\n")[2].partition("\n## ")[0]
ROWS = dict(re.findall(r"^\| (.+?) \| (.+) \|$", SECTION, re.MULTILINE)[1:])
OF_EVERY_ACTION = {"text", "clock", "date"}
# The rows whose keys a row includes, as "as an event" does.
INCLUDES = {
    "a running spell": ["an effect"],
    "a reminder": ["an event"],
    "`upcoming`": ["an event"],
    "`log`": ["an event", "`cast`, `benny`, `resume`", "`do`", "`advance`, `round`, `rest`"],
    "`ruleset try`": ["`cast`, `benny`, `resume`"],
}
# The words in a row's sentences that are values or commands, and not keys.
NOT_KEYS = {
    "a running spell": {"spell"},
    "a waiting cast": {"dice", "gm"},
    "a notice": {"refill", "asked", "granted", "corrected", "declined"},
    "`log`": {"cast", "do", "advance", "lost", "wait"},
    "`ruleset try`": {"cast"},
}
KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
IDLE_TABLE = '[tables.idle]\ndice = "1d2"\nrows.1-2.text = "Nothing rolls on this, which is worth a warning."\n'


def documented(row):
    """Brackets hold values, unless they list the keys of each item, or another key."""
    text = re.sub(r"\((?!each |or for )[^()]*\)", "", ROWS[row])
    return set(re.findall(r"`([a-z_]+)`", text)) - NOT_KEYS.get(row, set())


def inside(replies, *keys):
    """The replies, and the objects that they hold under these keys."""
    held = [reply[key] for reply in replies for key in keys if key in reply]
    return [*replies, *(item for each in held for item in (each if isinstance(each, list) else [each]))]


def casts(game):
    game("add Zed --ruleset savage", "learn Zed Zap")
    replies = [game("cast Zed Zap --dice 2,2"), game("benny Zed --dice 5,2")]
    waits(game)
    return inside([*replies, game("resume Ila --answer nearby=Oren,Grom --dice 2,5")], "rolls")


def waits(game):
    ila = Seat(game, "Ila")
    ila.rolls += [97, 48]
    ila.waits("cast Ila Bolt")
    return game("show")["waiting"]


def halved(game):
    game("afflict Ila arthritis", "counter Ila Gold 3")
    return game.mage("Ila")["stats"].values()


def effects(game):
    game("invent Grom Dizzy --for 1h", "invent Grom Sleepy --for 'until dawn'")
    return game.mage("Grom")["effects"]


def running(game):
    game("cast Ila Shield target=Grom --dice 10")
    return game.mage("Grom")["effects"]


def spells(game):
    game("learn Ila Mend --heals 2 --cures heal --text Mends --save")
    return inside(game.mage("Ila")["spells"], "does")


def rounds(game):
    game("encounter start", "afflict Tam shaken", "invent Grom Dizzy --for 2r")
    return inside([game("round"), game("advance 1h")], "last_round", "must_recover")


def log(game):
    game("cast Ila Bolt target=Grom --dice 10,4", "do Grom hurt amount=1", "advance 1h")
    return inside([game("log")], "entries")


def imported(game):
    Path("t.txt").write_text("1 Hiss.\n2 Pop.\n", encoding="utf-8")
    return inside([game("ruleset import t.txt --id mine")], "review")


def checked(game):
    path = Path(game("ruleset fork savage mine")["path"])
    path.write_text(path.read_text(encoding="utf-8") + IDLE_TABLE, encoding="utf-8")
    return [game("ruleset check mine")]


def seat(game):
    Path("key.pub").write_text(KEY, encoding="utf-8")
    return [game("seat Ila --key key.pub")]


# For each row of the manual, a way to get replies that have all of its keys between them.
SAMPLES = {
    "`show`": lambda game: [game("show")],
    "a mage": lambda game: inside([game("cast Ila Shield --dice 10") and game.mage("Ila")], "keeping"),
    "a stat or a counter": halved,
    "an effect": effects,
    "a running spell": running,
    "a spell": spells,
    "a world entry": lambda game: game("cast Oren Spark spent=4 --row 8", "show")["world"],
    "a waiting cast": waits,
    "a notice": lambda game: Seat(game, "Ila")("set Ila sp-=1", "takeback Ila", "show")["notices"],
    "a reminder": lambda game: game("remind Rent --in 2d --every 1w", "show")["reminders"],
    "`cast`, `benny`, `resume`": casts,
    "`do`": lambda game: [game("do Grom hurt amount=1d6")],
    "`again`": lambda game: [game("learn Ila Fog --for 1h --lingers", "cast Ila Fog --dice 10", "again Ila Fog")],
    "`odds`": lambda game: [game("odds Ila Bolt")],
    "`advance`, `round`, `rest`": rounds,
    "`upcoming`": lambda game: inside([game("invent Grom Dizzy --for 1h", "upcoming")], "events"),
    "an event": lambda game: game("invent Grom Dizzy --for 1h", "advance 2h")["events"],
    "`log`": log,
    "`notes`": lambda game: inside([game("note Hello", "notes")], "notes"),
    "`recap`": lambda game: [game("recap")],
    "when it was last played": lambda game: [game("cast Ila Shield --dice 10", "recap")["last_played"]],
    "the last evening": lambda game: inside([game("cast Ila Shield --dice 10", "recap")["evening"]], "happenings"),
    "`graph`": lambda game: [{key: game("graph Ila")[key] for key in ("stats", "effects", "casts")}],
    "`import mage`": lambda game: [game("export mage Ila ila.toml", "import mage ila.toml --as Twin")],
    "`import campaign`": lambda game: [game("export campaign all.json", "import campaign all.json")],
    "`campaigns`": lambda game: [game("campaigns")],
    "`seat`": seat,
    "`link`": lambda game: [game("link Ila"), game("link Ila --revoke")],
    "`roll`": lambda game: [game("roll 2d6")],
    "`ruleset import`": imported,
    "`ruleset try`": lambda game: [game("ruleset try spelljammer 61")],
    "`ruleset check`": checked,
    "`export`": lambda game: [game("export mage Ila"), game("export mage Ila ila.toml"), game("export journal")],
    "`restore`": lambda game: inside([game("restore")], "backups"),
}


@pytest.mark.parametrize(
    "row", [pytest.param(row, marks=posix_only("line for authorized_keys")) if row == "`seat`" else row for row in ROWS]
)
def test_a_row_lists_the_keys_of_its_replies(game, row):
    real = {key for reply in SAMPLES[row](table(game)) for key in reply}
    assert documented(row) - real == set()
    included = {key for other in INCLUDES.get(row, []) for key in documented(other)}
    assert real - documented(row) - included - OF_EVERY_ACTION == set()


def test_every_sample_has_its_row():
    assert SAMPLES.keys() == ROWS.keys()
