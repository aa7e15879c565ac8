"""A page that is being written outlasts the app, and the app opens in the view in which it was left."""

import stat
from pathlib import Path

import pytest

from tests.support.app import keys_handled, on_the_loop, opened, seated
from tests.support.seats import table
from tests.support.systems import posix_only


def notes(game):
    return [note["text"] for note in game("notes")["notes"]]


def drafts():
    return list(Path("state").rglob("*.json"))


@pytest.mark.parametrize("key", ["ctrl+c", "ctrl+q"])
@on_the_loop
async def test_leaving_asks_first_and_the_page_is_there_at_the_next_start(game, key):
    async with opened(game) as user:
        await user.keys(f"n enter =Dear {key}", "Leave Miscast?")
        await user.keys("enter =_diary", "Dear diary")
        await user.keys(f"{key} y enter")
        await user.pilot.press("enter")
        await keys_handled(user.app)
        assert user.app.return_code == 0
    assert notes(game) == []
    async with opened(game) as user:
        await user.keys("=_again ctrl+s")
    assert (notes(game), drafts()) == (["Dear diary again"], [])


@on_the_loop
async def test_ctrl_c_copies_a_selection(game):
    async with opened(game) as user:
        assert "Leave" not in await user.keys("n enter =Dear shift+left shift+left ctrl+c", "Dear")
        assert user.app.clipboard == "ar"


@on_the_loop
async def test_a_discarded_page_does_not_come_back(game):
    async with opened(game) as user:
        await user.keys("n enter =A_page_of_some_length escape y enter")
    assert drafts() == []


@posix_only("file modes")
@on_the_loop
async def test_a_draft_is_shown_only_to_its_own_view_and_seat(game):
    table(game)
    async with opened(game) as user:
        await user.keys("n enter =Traitor")
    async with seated(game, "Ila") as user:
        assert "Traitor" not in user.screen
        await user.keys("n enter =Longing")
    for others in (seated(game, "Tam"), opened(game, watching=True)):
        async with others as user:
            assert user.app.screen is user.app.main_screen
    async with opened(game, player_view=True) as user:
        assert user.app.screen is user.app.main_screen
        await user.keys("v", "Traitor")
    async with seated(game, "Ila") as user:
        user.sees("Longing")
    assert [stat.S_IMODE(path.stat().st_mode) for path in drafts()] == [0o600, 0o600]
    assert not any(b"Traitor" in path.read_bytes() for path in game.saves.rglob("*") if path.is_file())


@on_the_loop
async def test_a_draft_goes_to_its_own_mage_or_else_to_the_diary(game):
    table(game)
    async with opened(game) as user:
        await user.keys("colon =notes_on enter =Spy")
    game("campaign rename Elsewhere")
    async with opened(game) as user:
        await user.keys("ctrl+s")
        await user.keys("down colon =notes_on enter =Thief")
    assert [note["text"] for note in game.mage("Ila")["notes"]] == ["Spy"]
    game("remove Tam")
    async with opened(game) as user:
        await user.keys("ctrl+s", "Note: Thief")


@on_the_loop
async def test_each_campaign_opens_in_the_view_in_which_it_was_left(game):
    game("add Lich --ruleset companion --hidden", "new other", "add Ghoul --ruleset companion --hidden")
    async with opened(game, campaign="test") as user:
        await user.keys("v")
    async with opened(game, campaign="test") as user:
        assert "Lich" not in user.screen
    async with opened(game, campaign="other") as user:
        user.sees("Ghoul")
        assert "Lich" not in await user.keys("o =test enter", "test")
        await user.keys("v", "Lich")
    async with opened(game, campaign="test") as user:
        user.sees("Lich")


@on_the_loop
async def test_a_solo_player_who_left_behind_the_veil_is_asked_again(game):
    game("add Ila --ruleset spelljammer", "afflict Ila senility", "solo on")
    async with opened(game) as user:
        await user.keys("v y enter", "Senility")
    async with opened(game) as user:
        assert "Senility" not in user.sees("Look behind the veil?")
        await user.keys("enter")
    async with opened(game) as user:
        await user.command("export_this_mage", "secrets included")
