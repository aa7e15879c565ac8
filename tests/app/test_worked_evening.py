"""The manual's worked evening, played from its own tables."""

import re
from pathlib import Path

from tests.support.app import on_the_loop, opened
from tests.support.game import Game

PAGE = Path(__file__).parents[2] / "docs" / "one-wizard.md"
KEY_NAMES = {"Enter": "enter", "Tab": "tab", "Esc": "escape", "Ctrl+S": "ctrl+s"}


def rows():
    """The keys of each row, and the words that it says in quotes are then on the screen."""
    tables = re.findall(
        r"press and type \| you see \|\n\|[-|]+\n(.*?)\n\n", PAGE.read_text(encoding="utf-8"), re.DOTALL
    )
    for row in "\n".join(tables).splitlines():
        _, _, typed, seen, _ = row.split("|")
        keys = []
        for key, words in re.findall(r"`(.+?)`|\*\*(.+?)\*\*", typed):
            keys.append(KEY_NAMES.get(key, key) or "=" + words.replace(" ", "_"))
        yield " ".join(keys), re.findall(r'"(.+?)"', seen)


@on_the_loop
async def test_each_row_shows_what_the_manual_says(tmp_path):
    assert len(list(rows())) > 25
    async with opened(Game(tmp_path / "saves")) as user:
        for keys, seen in rows():
            assert seen
            await user.keys(keys, *seen)
