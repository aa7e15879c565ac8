import json
import tomllib
from pathlib import Path

import pytest

from tests.support.game import DAY, HOUR
from tracker.actions.campaigns.viewer import Home
from tracker.base.errors import Refused
from tracker.cli import advice
from tracker.exchange.tables.importer import Import, Source

ROWS = {"1-2": "Sparks fly, then smoke.", "3": "Your hat is on fire.", "4-6": "A goose appears."}
A, B, C = ROWS.values()
SAME_TABLE = {
    "markdown.md": f"| d6 | Effect |\n|---|---|\n| 1-2 | {A} |\n| 3 | {B} |\n| 4-6 | {C} |\n",
    "bare pipes.md": f"d6 | Effect\n--- | ---\n01 – 02 | {A}\n**3** | {B}\n\n4—6 | {C}\n^block\n",
    "no header.md": f"| 1-2 | {A} |\n|:-:|--|\n| 3 | {B} |\n| 4 to 6 | {C} |\n",
    "obsidian.md": (
        "---\ntags:\n- a\n---\n# Oops\n> [!note]\n> | dice: 1d6 | Result |\n> |-|-|\n"
        "> | 1,2 | [[Fire|Sparks]] fly, then *smoke*. |\n> | 3 | Your [hat](h.md) is<br>on fire. |\n"
        "> | 4-6 | A <b>goose</b> appears. |\n"
    ),
    "spilt cells.md": f"| d6 | Effect |\n|-|-|\n| 1-2 | {A} |\n| 3 | Your hat | is on fire. |\n| 4-6 | {C} |\n",
    "list.md": f"# Oops\n\nSome words.\n\n1-2. {A}\n3. Your hat\n   is on fire.\n4-6. {C}\n\nMore words.\n",
    "header.csv": f'Roll,Effect\n1-2,"{A}"\n3,{B}\n4-6,{C}\n',
    "unquoted.csv": f"1-2,{A}\n3,{B}\n4-6,{C}\n",
    "excel.csv": (
        f'\ufeffsep=;\r\nMy fumbles;;\r\n;;\r\n;Roll;Effect\r\n;="1-2";{A}\r\n;3.0;"Your hat\nis on fire."\r\n'
        f";;\r\n;'4-6;{C}\r\n"
    ),
    "from and to.csv": f'Min,Max,Result\n1,2,"{A}"\n3,3,{B}\n4,6,{C}\n',
    "range last.tsv": f"Effect\td6\n{A}\t1-2\n{B}\t3\n{C}\t4-6\n",
    "side by side.tsv": f"d6\tEffect\td6\tEffect\n1-2\t{A}\t4-6\t{C}\n3\t{B}\t\t\n",
    "same line.txt": f"Fumbles\nd6 Effect\n1–2 {A}\n3 {B}\n4–6 {C}\n",
    "line above.txt": f"1-2\n{A}\n\n3\nYour hat is\non fire.\n\n4-6\n{C}\n\n17\n",
    "page break.txt": f"1-2: Sparks fly,\nthen smoke.\n41\n\fd6 Effect\n3) Your hat is on ﬁ\u00adre.\n4-6 - {C}\n",
    "web.html": (
        f"<h1>Oops</h1><table>\n<tr><th>d6</th><th>Effect</th></tr>\n<tr><td>1&ndash;2</td><td>{A}</td></tr>\n"
        f"<tr><td><b>3</b></td><td>{B}</td></tr><tr><td>4-6</td><td><p>{C}</p></td></tr></table>"
    ),
    "old foundry.json": json.dumps(
        {
            "formula": "d6",
            "results": [
                {"type": 0, "range": [1, 2], "text": f"<p>{A}</p>"},
                {"range": [3, 3], "text": "Your @Compendium[a.b.c]{hat} is on &Reference[fire]."},
                {"range": [4, 6], "text": "A @UUID[Actor.x]{goose} appears."},
            ],
        }
    ),
    "fenced.md": "```json\n"
    + json.dumps({"results": [{"range": key, "text": text} for key, text in ROWS.items()]})
    + "\n```",
    "weights.json": json.dumps([{"results": [{"weight": 2, "description": A}, {"name": B}, {"weight": 3, "text": C}]}]),
}


@pytest.fixture
def bring(game, tmp_path):
    def run(name, text, flags="", refused=False, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        words = ["ruleset", "import", tmp_path / name, "--id", "mine", *flags.split()]
        if refused:
            message = game.refused(words)
            assert not list(game.saves.rglob("mine.toml"))
            return message
        reply = game(words)
        table = tomllib.loads(Path(reply["path"]).read_text(encoding="utf-8"))["tables"]["miscasts"]
        game("add A --ruleset mine", "learn A S")
        return reply | {"texts": {key: row["text"] for key, row in table["rows"].items()}}

    return run


@pytest.mark.parametrize("name", SAME_TABLE)
def test_one_table_however_it_was_kept(bring, game, name):
    made = bring(name, SAME_TABLE[name])
    assert (made["id"], made["dice"], made["rows"], made["texts"]) == ("mine", "1d6", 3, ROWS)
    assert game("cast A S --dice 3")["rows"] == ["3"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(bring, encoding):
    text = "1–3\tA café appears, with a menu and a waiter.\r\n4–6\tThe caster’s crème brûlée is spoilt.\r\n"
    assert list(bring("t.tsv", text, encoding=encoding)["texts"].values()) == [
        line.partition("\t")[2] for line in text.splitlines()
    ]


@pytest.mark.parametrize(
    ("text", "dice", "rows"),
    [
        ("01-95 Calm.\n96-00 Storm.\n", "1d100", ["1-95", "96-100"]),
        ("1-8 Calm.\n9 Wind.\n0 Storm.\n", "1d10", ["1-8", "9", "10"]),
        ("1,2 Calm.\n3,4 Wind.\n5-11 Gale.\n12+ Storm.\n", "1d12", ["1-2", "3-4", "5-11", "12+"]),
        ("Weather (2d6)\n2-6 Calm.\n7-12 Storm.\n", "2d6", ["2-6", "7-12"]),
        ("1d6-4 Result\n-3 - -1 Calm.\n0 Wind.\n1–2 Storm.\n", "1d6-4", ["-3 - -1", "0", "1-2"]),
        ("11-36 Calm.\n41-66 Storm.\n", "1d6 x 10 + 1d6", ["11-36", "41-66"]),
        ("1. Calm.\n1. Wind.\n1. Storm.\n# End\n", "1d3", ["1", "2", "3"]),
    ],
)
def test_ranges_as_people_write_them(bring, text, dice, rows):
    made = bring("t.txt", text)
    assert (made["dice"], list(made["texts"])) == (dice, rows)


def test_a_line_that_begins_with_a_number_need_not_be_a_row(bring):
    lines = [
        "Bees.",
        "10,000 golf balls fall.",
        "7 frogs sing {loudly}.",
        "1 item turns blue.",
        "2 doors open.",
        "Rain of [fish].",
    ]
    made = bring("t.txt", "\n".join([*lines[:3], "", *lines[3:]]))
    assert list(made["texts"].values()) == [line.replace("{", "{{").replace("}", "}}") for line in lines]


def test_a_wrapped_line_that_begins_with_a_number_stays_in_its_row(bring):
    made = bring(
        "t.txt",
        "1 All within\n2 paces fall asleep.\n2 You drop\n10,000 golf balls and\n50 Gold Crowns.\n"
        "3 You shrink by\n4 inches.\n4 Nothing.\n",
    )
    assert list(made["texts"].values()) == [
        "All within 2 paces fall asleep.",
        "You drop 10,000 golf balls and 50 Gold Crowns.",
        "You shrink by 4 inches.",
        "Nothing.",
    ]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("t.txt", "2-6 Calm.\n7-12 Storm.\n", "could be 2d6 or 1d11+1"),
        ("t.csv", "d4,Effect\n1-4,Calm\n5-6,Storm\n", "5-6 cannot come up"),
        ("t.csv", "d8,Effect\n1-4,Calm\n5-6,Storm\n", "no row covers 7+"),
        ("t.json", '{"formula": "1d3", "results": ["A\traw tab", "b"]}', "The rows suggest --dice 1d2"),
        ("t.csv", "1-2,Calm\n5-6,Storm\n", "no row covers 3-4"),
        ("t.csv", "1-3,Calm\n3-6,Storm\n", "Line 1 and line 2 both cover 3"),
        ("t.csv", "1-2,Calm\n6-3,Storm\n", "Line 2: the range 6-3 runs backwards"),
        (
            "t.csv",
            "Roll,Effect\n1,Calm\n2-Mar,Wind\n4,Storm\n",
            "Line 3: a spreadsheet has turned a range into the date",
        ),
        ("t.txt", "1 Calm.\n2 \x1b[31mStorm.\n", "Line 2 holds the control character U+001B"),
        ("t.json", '{"results": [\n{"range": [1, 2]},,', "Line 2 is not valid JSON"),
        ("t.json", '{"results": [{"range": ["a", 2]}]}', "Result 1 has the range"),
        ("t.json", '{"name": "An actor"}', "holds no table"),
        ("t.txt", "", "holds no table"),
        ("t.tsv", "1-3\t\n4-6\t\n", "no words"),
        ("t.json", '// mine\n{"results": ["a", "b"]}', "Line 1 is not valid JSON"),
        ("t.txt", "a\n" * 20_001, "It can have 1 to 20,000"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_said_and_nothing_is_written(bring, name, text, message):
    assert message in bring(name, text, refused=True)


@pytest.mark.parametrize(
    ("text", "options", "ending"),
    [
        ("2-6,Calm\n7-12,Storm\n", {}, "or others. Say which dice to roll, as in: --dice 2d6"),
        ("1-2,Calm\n5-6,Storm\n", {}, "To take the table as it is, give --dice 1d6."),
        (
            "d4,Effect\n1-4,Calm\n5-6,Storm\n",
            {},
            "The rows suggest 1d6. Correct the file, or give other dice. To take the table as it is, give --dice 1d4.",
        ),
        ("d8,Effect\n1-4,Calm\n5-6,Storm\n", {}, "The rows suggest --dice 1d6."),
        ("d8,Effect\n2-4,Calm\n5-6,Storm\n", {}, "Correct the file, or give other dice."),
        ("1,Calm\n2,Storm\n", {"dice": "7"}, 'The dice cannot be "7". Give dice such as 1d20 or 2d6.'),
        ("1,Calm\n2,Storm\n", {"number": 2}, "(2 rows, from line 1)\nChoose one with --table N."),
    ],
)
def test_only_the_command_line_names_a_flag(tmp_path, text, options, ending):
    path = tmp_path / "t.csv"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(Refused) as caught:
        Import(Home.at(tmp_path / "saves"), Source(path), **options)
    assert "--" not in str(caught.value).removeprefix(f"{path}: ")
    assert advice.worded(caught.value).endswith(ending)


def test_dice_settle_a_gap_or_a_row_out_of_reach(bring, game):
    made = bring("t.csv", "1,Calm\n2-3,Wind\n6-12,Storm\n", "--dice 2d6")
    assert (made["rows"], made["texts"]["4-5"]) == (3, "Nothing happens.")
    assert all(any(text in note for note in made["notes"]) for text in ("no row for 4-5", "1 cannot come up on 2d6"))
    assert game("cast A S modifier=-1 --dice 2")["rows"] == ["1"]


def test_several_tables_are_listed_and_every_unused_line_is_named(bring):
    page = (
        "# Minor\n| d2 | x |\n|-|-|\n| 1 | Hiss |\n| 2 | Pop |\n\nA remark.\n\n# Major\n| d4 | x |\n|-|-|\n"
        "| 1-3 | Bang |\n| GM | Choose |\n| 4 | Doom |\n"
    )
    assert "1: Minor (2 rows, from line 4)\n  2: Major (2 rows, from line 12)" in bring("t.md", page, refused=True)
    assert "no table 3" in bring("t.md", page, "--table 3", refused=True)
    made = bring("t.md", page, "--table 2")
    assert made["texts"] == {"1-3": "Bang", "4": "Doom"}
    assert [int(note.split()[1]) for note in made["notes"] if note.startswith("Line")] == [1, 2, 4, 5, 7, 13]


@pytest.mark.parametrize(
    ("text", "dice", "told", "left"),
    [
        ("You are blind for 1d10 x 7 days.", "4", "blind for 28 days", [28 * DAY]),
        ("You are blind for 1D10*7 days and lose 2d4*3*2 coins.", "4,5", "for 28 days and lose 30 coins", [28 * DAY]),
        (
            "Take [[/r 1d6+1 # fire]] damage, and glow for [[1d4]] × 10 minutes.",
            "2,3",
            "Take 3 damage, and glow for 30 minutes",
            [30],
        ),
        ("You hiccup for the next hour.", "", "next hour", [HOUR]),
        ("You have a stench that lasts two weeks.", "", "two weeks", [14 * DAY]),
        ("You dance for 1+1d2 rounds.", "2", "for 3 rounds", [1]),
        ("1d(1d6) newts appear in 3 days.", "5,4", "4 newts", []),
        ("Blue for 1 day, then green for 2 days.", "", "Blue", []),
    ],
)
def test_dice_in_a_row_are_rolled_and_a_plain_duration_is_an_effect(bring, game, text, dice, told, left):
    bring("t.md", f"| d2 | Effect |\n|-|-|\n| 1 | {text} |\n| 2 | Nothing. |\n")
    assert told in " ".join(game(f"cast A S --dice 1,{dice}")["text"])
    assert [minutes for _, minutes in game.effects()] == left


def test_rounds_are_counted(bring, game):
    bring("t.txt", "1 You dance for 1d4 rounds.\n2 Nothing.\n")
    game("cast A S --dice 1,3")
    assert game.mage()["effects"][0]["rounds_left"] == 3


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.md", "| d2 | Effect (lasts 1d10 × 10 hours) |\n|-|-|\n| 1 | Fear |\n| 2 | Rage |\n"),
        ("t.csv", "Roll,Effect,Duration\n1,Fear,1d10 x 10 hours\n2,Rage,\n"),
        ("t.json", json.dumps({"description": "<p>Mad for [[1d10*10]] hours.</p>", "results": ["Fear", "Rage"]})),
    ],
)
def test_a_duration_given_apart_from_the_text(bring, game, name, text):
    assert bring(name, text)["dice"] == "1d2"
    game("cast A S --dice 1,3")
    assert game.effects() == [("row-1", 30 * HOUR)]


def test_foundry_rows_that_share_a_range_all_apply_and_links_are_followed(bring, game):
    results = [
        {"range": [1, 2], "text": "Sparks."},
        {"range": [1, 2], "text": "Mute for 1 day."},
        {"range": [3, 3], "type": 1, "collection": "RollTable", "resultId": "gone", "text": "Worse things"},
        {"range": [4, 4], "type": "document", "documentUuid": "RollTable.me", "name": "Again"},
        {"range": [4, 4], "type": "text", "text": "And @UUID[RollTable.other]{the other}."},
    ]
    tables = [
        {"_id": "me", "name": "Surge", "formula": "1d4", "results": results},
        {"_id": "other", "name": "Other", "results": ["Hiss", "Pop"]},
    ]
    made = bring("t.db", "\n".join(map(json.dumps, tables)), "--table 1")
    assert made["rows"] == 3
    assert any('"Worse things", which is not in the file' in note for note in made["notes"])
    reply = game("cast A S --dice 4,1,2")
    assert (reply["rows"], game.effects()) == (["miscasts:4", "miscasts:1-2", "linked-1:2"], [("row-1-2", DAY)])
    assert "Sparks. Also: Mute for 1 day." in " ".join(reply["text"])
