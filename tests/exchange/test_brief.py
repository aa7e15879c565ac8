"""The brief journal, the choice of an evening, and notes of many lines as Markdown."""

import re

import pytest
from markdown_it import MarkdownIt

from tests.support.game import Game

MARKUP = [
    "# Heading",
    "===",
    "```",
    "    code",
    "<script>x</script>",
    "[link](page) `tick`",
    "| a | b |",
    "|---|---|",
    "[ref]: page",
    "ends in \\",
]


def brief(game, flags="--gm-view"):
    return game(f"export journal --brief {flags}")["document"]


def headings(document):
    return re.findall(r"^## (.*)", document, re.MULTILINE)


def test_the_brief_tells_the_story_without_the_bookkeeping(demo):
    demo("cure Ila remove-curse", "note 'We sail at dawn'", "counter Ila Gold 120")
    story = brief(demo)
    assert headings(story) == [
        "Evening 1: The wreck on the salt moon (Day 1 to Day 10)",
        "Evening 2: Ambush at the cistern (Day 10)",
        "Where things stand",
    ]
    told, _, standing = story.partition("## Where things stand")
    assert (told.count(" miscasts "), "We sail at dawn" in told, "Remove curse" in told) == (7, True, True)
    assert not any(word in told for word in ("learns", "joins", "1d100", "Round"))
    assert all(word in standing for word in ("Gold 120", "Migraines", "Defiled land"))
    assert "Blindness" not in standing


def test_an_undone_or_retracted_miscast_is_left_out(game):
    game("add Ila --ruleset spelljammer", *(f"cast Ila {name} cost=1 --row 83" for name in ("One", "Two", "Six")))
    game("undo", "retract 2")
    assert re.findall(r"casts (\w+)", brief(game)) == ["Two"]


@pytest.mark.parametrize("view", ["--gm-view", "--player-view"])
def test_each_note_stands_once_as_it_reads_now(game, view):
    game("add Ila --ruleset spelljammer", "world add Well", "evening One")
    game("note Draft --public", "note Sketch --mage Ila", "world note Well Dry --public", "note Gone --public")
    game("evening Two", "renote 1 Fair", "renote 1 Final", "renote 2 Limps --public", "renote 4 --drop")
    game("renote 3 Wet", "undo")
    quoted = re.findall(r"^> (.*)", brief(game, view), re.MULTILINE)
    assert sorted(quoted) == ["Dry", "Final", "Limps"]
    assert all(passage in brief(game, view) for passage in ("*On Ila*\n\n> Limps", "*On Well*\n\n> Dry"))
    assert "Final" in brief(game, f"{view} --of One")


def test_a_note_that_was_written_in_an_undone_evening_is_not_told(game):
    game("evening One", "note Mistake", "undo 2", "note Kept")
    assert (headings(brief(game))[0], "Mistake" in brief(game)) == ("The story so far (Day 1)", False)


@pytest.mark.parametrize(
    "secret",
    [
        ["note Plot"],
        ["note Plot --mage Ila", "renote 2 Twist", "renote 2 --drop"],
        ["afflict Ila senility"],
        ["add Spy --ruleset spelljammer --hidden", "cast Spy Bolt cost=1 --row 63 --dice 2"],
        ["add Spy --ruleset spelljammer --hidden", "note Lurks --mage Spy --public"],
        ["world add Ogre --secret", "world note Ogre Hungry --public", "world resolve Ogre"],
        ["remind Ambush --in 2d --secret"],
    ],
    ids=" / ".join,
)
def test_twins_that_differ_in_a_secret_give_the_players_the_same_brief(tmp_path, secret):
    twins = [Game(tmp_path / name, "new test") for name in "ab"]
    for game, lines in zip(twins, ([], secret), strict=True):
        game("add Ila --ruleset spelljammer", "evening One", "note Open --public", "evening Two", *lines)
        game("evening Three", "cast Ila Bolt cost=1 --row 61 --dice 1", "advance 2w")
    assert brief(twins[0], "--player-view") == brief(twins[1], "--player-view")
    assert twins[0]("log") != twins[1]("log")


@pytest.mark.parametrize("style", ["", "--brief"])
@pytest.mark.parametrize("which", ["1", "'the wreck on the SALT moon'"])
def test_an_evening_is_chosen_by_its_number_or_its_title(demo, style, which):
    document = demo(f"export journal {style} --of {which}")["document"]
    assert ("casts Far Sight" in document, "casts Blast" in document, "learns" in document) == (True, False, False)


def test_the_last_evening_and_a_span_of_days_can_be_told_briefly(demo):
    assert brief(demo, "--evening") == brief(demo, "--of 2") == brief(demo, "--of last")
    ninth_day = brief(demo, "--from 'day 9' --to 'day 9'")
    assert re.findall(r"casts ([\w ]+)", ninth_day) == ["Far Sight", "Thunderwave", "Ember", "Light"]


@pytest.mark.parametrize("which", ["0", "3", "Nowhere"])
def test_an_unknown_evening_is_refused_and_no_file_is_written(demo, which, tmp_path):
    assert "no evening" in demo.refused(f"export journal out.md --brief --of {which}")
    assert not (tmp_path / "out.md").exists()


@pytest.mark.parametrize("style", ["", "--brief"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"], ids=["lines", "paragraphs"])
def test_a_note_of_many_lines_stays_text(game, style, gap):
    def rendered():
        return MarkdownIt("commonmark").enable("table").parse(game(f"export journal {style}")["document"])

    def structure(tokens):
        return [token.type for token in tokens if not token.type.startswith(("paragraph", "inline"))]

    game("note Plain --public")
    plain = structure(rendered())
    game("undo", ["note", gap.join(["Plain", *MARKUP]), "--public"])
    tokens = rendered()
    spans = [span for token in tokens for span in token.children or ()]
    assert (structure(tokens), {span.type for span in spans} - {"hardbreak"}) == (plain, {"text"})
    assert {line.strip() for line in MARKUP} <= {span.content for span in spans}


@pytest.mark.parametrize("style", ["", "--brief"])
def test_a_notes_emphasis_lists_and_quotes_are_kept(game, style):
    game(["note", "A *loud* **day**\n\n- rope\n\n1. oil\n\n> Run", "--public"])
    shown = MarkdownIt("commonmark").render(game(f"export journal {style}")["document"]).replace("\n", "")
    kept = "<em>loud</em> <strong>day</strong></p><ul><li>rope</li></ul><ol><li>oil</li></ol><blockquote><p>Run</p>"
    assert kept in shown
