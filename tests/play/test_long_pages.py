"""Long pages of the diary: from a file or standard input, and their Markdown."""

import io

import pytest

from tracker.base import prose

FULL = ("A *long* walk in the dark.\n\n" * 2000)[:49_992] + "The end."


def pipe(monkeypatch, text):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))


def texts(game):
    return [note["text"] for note in game("notes")["notes"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_full_page_comes_from_a_file_and_goes_back_as_it_was_written(game, tmp_path, encoding):
    path = tmp_path / "page.md"
    path.write_text(FULL + "\n", encoding=encoding, newline="\r\n")
    game(["note", "--file", path])
    assert len(FULL) == 50_000
    assert game.text("notes 1").rstrip("\n") == FULL
    assert len(game.text("log")) < 1_000


def test_a_page_comes_from_standard_input(game, monkeypatch):
    pipe(monkeypatch, FULL)
    game("note -")
    pipe(monkeypatch, "Shorter.")
    assert texts(game) == [FULL]
    game("renote 1 --file -")
    assert texts(game) == ["Shorter."]


def test_one_character_more_is_refused(game):
    assert "50,001 characters; the limit is 50,000" in game.refused(["note", FULL + "!"])


def test_a_page_may_begin_with_a_list(game):
    game(["note", "- ink\n- rope", "--public"])
    assert texts(game) == ["- ink\n- rope"]


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("*soft* and **loud**", "<p><em>soft</em> and <strong>loud</strong></p>"),
        ("- ink\n- rope", "<ul><li>ink</li><li>rope</li></ul>"),
        ("> Run.", "<blockquote><p>Run.</p></blockquote>"),
        ("<b>x</b> [a](b) ![c](d)", "<p>&lt;b&gt;x&lt;/b&gt; [a](b) ![c](d)</p>"),
        ("2d6*10 or (1d4+1)*100, on *day 5*", "<p>2d6*10 or (1d4+1)*100, on <em>day 5</em></p>"),
    ],
)
def test_only_emphasis_lists_and_quotes_are_markdown(typed, html):
    assert prose.as_html(typed).replace("\n", "") == html
