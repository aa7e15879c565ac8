"""Notes: written on many lines, read by themselves, edited, and made public later."""

import shlex

import pytest

from tests.fights.looks import seen_by_players
from tests.support.game import Game
from tests.support.short_cuts import played_once

PAGE = "We reach the moon.\n\n  It is made of salt.\nNobody is home."
WRITERS = {"diary": "note {}", "mage": "note {} --mage Ila", "world": "world note Well {}"}
LOOKS = [
    "show",
    "show Ila",
    "log",
    "log --search traitor",
    "notes",
    "recap",
    "export journal",
    "export journal --brief",
    "export mage Ila",
    "export campaign",
]


@pytest.fixture
@played_once
def ila(game):
    game("add Ila --ruleset spelljammer", "world add Well")
    return game


@pytest.fixture(params=WRITERS)
def write(request, ila):
    """Writes a note in each of the places that can hold one."""
    return lambda text, flags="": ila(f"{WRITERS[request.param].format(shlex.quote(text))} {flags}")


def texts(game, flags=""):
    return [note["text"] for note in game(f"notes {flags}")["notes"]]


def looks_that_show(game, word):
    return [line for line in LOOKS if any(word in printed for _, printed in seen_by_players(game, line))]


def test_notes_are_listed_oldest_first_with_their_date_and_subject(ila):
    assert "no notes" in ila.text("notes")
    ila("world note Well Dry", "advance 2d", "note Rain --public", "advance 1h", "note Limps --mage Ila")
    keys = ("n", "day", "time", "text", "about", "secret")
    assert [tuple(note[key] for key in keys) for note in ila("notes")["notes"]] == [
        (1, 1, "08:00", "Dry", "Well", True),
        (2, 3, "08:00", "Rain", None, False),
        (3, 3, "09:00", "Limps", "Ila", True),
    ]


def test_a_note_keeps_its_lines_and_indents(ila, write):
    write(PAGE.replace("\n", " \r\n") + "\n\n")
    assert texts(ila) == [PAGE]


@pytest.mark.parametrize("look", ["notes", "log", "recap", "show"])
def test_a_later_line_cannot_pass_for_one_of_miscasts(ila, write, look):
    write("Quiet.\n#9 Ila dies")
    assert not any(line.startswith(("#9", "  #9")) for line in ila.text(look).splitlines())


def test_an_edit_keeps_the_notes_place_date_and_secrecy_and_can_be_undone(ila, write):
    write("First")
    before = ila("advance 1d", "note Second", "notes")["notes"]
    assert ila(["renote", 1, PAGE], "notes")["notes"] == [before[0] | {"text": PAGE}, before[1]]
    assert ila("undo", "notes")["notes"] == before


def test_a_note_can_be_made_public_and_secret_again(ila, write):
    write("A traitor")
    assert looks_that_show(ila, "A traitor") == []
    ila("renote 1 --public")
    assert texts(ila, "--player-view") == ["A traitor"]
    ila("renote 1 --no-public")
    assert looks_that_show(ila, "A traitor") == []


@pytest.mark.parametrize(
    "edits",
    [
        ["renote 1 Harmless --public"],
        ["renote 1 Harmless", "renote 1 --public"],
        ["renote 1 'Grom the traitor'", "renote 1 Harmless --public"],
        ["renote 1 Harmless --public", "undo", "redo"],
        ["renote 1 'Grom the traitor'", "undo", "renote 1 Harmless --public"],
        ["renote 1 --drop", "undo", "renote 1 Harmless --public"],
        ["renote 1 --public", "undo", "renote 1 Harmless --public"],
        ["renote 1 'Grom the traitor'", "renote 1 Harmless --public", "retract 4"],
    ],
    ids=" / ".join,
)
def test_making_an_edited_note_public_never_unveils_what_it_said_before(ila, write, edits):
    write("Juno the traitor")
    ila(*edits)
    assert (texts(ila, "--player-view"), looks_that_show(ila, "the traitor")) == (["Harmless"], [])
    assert "the traitor" in ila.text("log")


def test_an_earlier_wording_stays_secret_in_a_copy_of_the_campaign(ila, write):
    write("Juno the traitor")
    ila("renote 1 Harmless --public", "export campaign all.json", "import campaign all.json --as Copy")
    assert (ila.text("show").startswith("[Copy]"), looks_that_show(ila, "the traitor")) == (True, [])


def test_a_public_note_can_be_rewritten_in_secret(ila, write):
    write("Harmless", "--public")
    ila("renote 1 'Juno the traitor' --no-public")
    assert (texts(ila, "--player-view"), looks_that_show(ila, "the traitor")) == ([], [])


@pytest.mark.parametrize("hide", ["hide Ila", "world hide Well"])
def test_a_public_note_on_something_hidden_is_hidden_with_it(ila, hide):
    ila(hide, WRITERS["mage" if "Ila" in hide else "world"].format("One"), "renote 1 'the traitor' --public")
    assert looks_that_show(ila, "the traitor") == []


def test_a_dropped_note_is_gone_until_undo(ila, write):
    write("First")
    assert ila("renote 1 --drop", "notes")["notes"] == []
    ila("undo")
    assert texts(ila) == ["First"]


def test_an_edit_that_changes_nothing_is_no_step(ila):
    before = ila("note Same", "log")
    assert ila("renote 1 Same", "renote 1 --no-public", "renote 1", "log") == before


def test_players_number_and_edit_only_the_notes_that_they_see(ila):
    ila("note Hidden", "--player-view note Ours")
    assert [(note["n"], note["text"]) for note in ila("notes --player-view")["notes"]] == [(1, "Ours")]
    assert "has 1 note" in ila.refused("--player-view renote 2 --public")
    ila("--player-view renote 1 Mended")
    assert (texts(ila), texts(ila, "--player-view")) == (["Hidden", "Mended"], ["Mended"])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("renote 2 x", "no note"),
        ("renote 0 x", "no note"),
        ("renote first x", "no note"),
        ("renote 1 ' \n '", "cannot be empty"),
        ("note '\n\n'", "cannot be empty"),
        ("renote 1 'a\n\x1b[2J'", "U+001B"),
        pytest.param(f"renote 1 {'x' * 50_001}", "50,000", id="too long"),
    ],
)
def test_a_bad_note_is_refused(ila, line, message):
    ila("note First")
    assert message in ila.refused(line)


def test_the_recap_has_the_world_and_the_last_page_of_the_diary(ila):
    assert ila("recap")["diary"] is None
    ila("note Old --public", ["note", PAGE, "--public"], "note Plot", "note Limps --mage Ila --public")
    ila("world add Ogre", "world hide Ogre")
    seen = [ila(f"recap {view}") for view in ("--gm-view", "--player-view")]
    assert [(each["diary"]["text"], [entry["name"] for entry in each["world"]]) for each in seen] == [
        ("Plot", ["Well", "Ogre"]),
        (PAGE, ["Well"]),
    ]
    assert "Nobody is home." in ila.text("recap --player-view").partition("From the diary")[2]


@pytest.mark.parametrize("view", ["--gm-view", "--player-view"])
def test_many_lines_survive_a_campaigns_export(ila, write, view, tmp_path):
    write("Draft")
    ila(["renote", 1, PAGE, "--public"], f"export campaign all.json {view}")
    copy = Game(tmp_path / "elsewhere", "import campaign all.json")
    assert (copy("notes"), texts(copy)) == (ila("notes"), [PAGE])
    assert copy.text("export journal --brief").count("Nobody is home.") == 1


def test_many_lines_survive_a_sheet(ila, tmp_path):
    page = f'{PAGE}\n"""\n[stats]\\'
    ila(["note", page, "--mage", "Ila"], ["note", PAGE, "--mage", "Ila", "--public"], "export mage Ila ila.toml")
    far = Game(tmp_path / "elsewhere", "new far", "import mage ila.toml")
    assert (texts(far), texts(far, "--player-view")) == ([page, PAGE], [PAGE])
    assert far("renote 1 Mended", "notes")["notes"][0]["text"] == "Mended"
