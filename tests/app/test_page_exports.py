"""Writing the sheet and the story as pages, from the app."""

from pathlib import Path

import pytest

from tests.support.app import on_the_loop, opened


@pytest.fixture
def ila(game):
    game("add Ila --ruleset spelljammer", "learn Ila Bolt", "cast Ila Bolt --dice 97,93,61,4")
    return game


@pytest.mark.parametrize(
    ("words", "file", "to_secrets"), [("print_this", "Ila.html", "down"), ("story_as_a_page", "test.html", "down down")]
)
@on_the_loop
async def test_a_page_is_the_players_version_until_its_secrets_are_asked_for(ila, words, file, to_secrets):
    async with opened(ila) as user:
        await user.command(words, "With secrets")
        await user.keys("enter", "players' version")
        await user.command(words)
        await user.keys(f"=mine {to_secrets} =y enter", "Wrote")
    players, gms = (Path(name).read_text(encoding="utf-8") for name in (file, "mine.html"))
    assert ("Blindness" in players, "Senility" in players, "Senility" in gms) == (True, False, True)


@on_the_loop
async def test_a_wizard_is_not_asked_about_secrets(ila):
    ila("wizard on")
    async with opened(ila) as user:
        await user.command("print_this", "as a page")
        assert "secrets" not in user.screen.partition("as a page")[2].partition("Overwrite")[0]
        await user.keys("enter", "Wrote")
    assert "Senility" in Path("Ila.html").read_text(encoding="utf-8")
