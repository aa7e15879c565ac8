"""No key, timer or watcher ends the app, whatever has become of the save."""

import asyncio
import errno
import shutil

import pytest
from textual.events import Key

from tests.support.app import keys_handled, on_the_loop, opened, seated
from tests.support.game import Game
from tests.support.seats import Seat, table
from tracker.base.errors import Refused
from tracker.tui.commands import COMMANDS
from tracker.tui.flows.palette import all_commands

KEYS = [key for command in COMMANDS.values() for key in command.keys.split(",") if key not in ("", "q")]


def damage(game):
    game.live_file.write_text('{"campaign": ')


def delete(game):
    shutil.rmtree(game.saves)


def rename(game):
    game("campaign rename Elsewhere")


async def strike(user, *keys):
    """Much quicker than the pilot, which waits for the screen after each key."""
    for key in keys:
        user.app.keys.put_nowait(Key(key, None))
    await keys_handled(user.app)


async def back_to_the_roster(user):
    for _ in range(6):
        if user.app.screen is user.app.main_screen:
            break
        await strike(user, "escape")
    assert user.app.screen is user.app.main_screen, user.screen
    assert user.app.return_code is None


@pytest.fixture
def quiet(monkeypatch):
    """The watcher tells of nothing, as for a key that comes before its next look."""
    monkeypatch.setattr("tracker.tui.main_screen.MainScreen._stamp", lambda screen: None)


@pytest.mark.parametrize("mishap", [damage, delete, rename])
@pytest.mark.usefixtures("quiet")
@on_the_loop
async def test_every_key_and_command_leaves_the_app_open(demo, mishap):
    async with opened(demo) as user:
        mishap(demo)
        for key in [*KEYS, "left", "right", "up", "down", "tab", "5"]:
            await strike(user, key, "enter")
            await back_to_the_roster(user)
        for command in all_commands():
            if not command.keys and user.app.window.available(command):
                user.app.main_screen.start(command.name)
                await strike(user, "enter")
                await back_to_the_roster(user)
        await user.keys("question_mark", "Magic")


@pytest.mark.parametrize("mishap", [damage, delete, rename])
@on_the_loop
async def test_every_key_leaves_a_seat_open(game, mishap):
    async with seated(table(game), "Ila") as user:
        mishap(game)
        for key in KEYS:
            await strike(user, key, "enter")
            await back_to_the_roster(user)
        user.app.main_screen.redraw()  # as a resize does


@pytest.mark.parametrize(
    ("opening", "keys"),
    [
        ("t", "tab 3 down enter"),
        ("c", "down equals_sign question_mark tab 1 enter"),
        ("c number_sign", "enter"),
        ("l", "=blind tab right enter"),
        ("colon =edit enter", "tab 1 enter"),
        ("n enter", "=hi ctrl+s"),
        ("d", "enter 3 enter"),
        ("e =give", "enter 1 enter"),
    ],
)
@on_the_loop
async def test_an_open_dialog_outlives_damage_and_works_again_once_it_is_mended(demo, opening, keys):
    live, sound = demo.live_file, demo.live_file.read_bytes()
    async with opened(demo) as user:
        await user.keys(opening)
        damage(demo)
        await user.keys(keys, "is damaged")
        await back_to_the_roster(user)
        live.write_bytes(sound)
        assert "is damaged" not in await user.keys("5 minus", "SP -5")


@pytest.mark.parametrize("error", [Refused("It broke."), OSError(errno.EIO, "It broke", "disk")])
@on_the_loop
async def test_what_a_timer_a_callback_or_a_worker_raises_is_a_message(demo, error):
    def fail():
        raise error

    async def fail_later():
        fail()

    async with opened(demo) as user:
        await user.keys("t")
        dialog = user.app.screen
        for start in (
            lambda: dialog.set_timer(0.001, fail),
            lambda: dialog.call_later(fail),
            lambda: dialog.call_after_refresh(fail),
            lambda: dialog.run_worker(fail_later()),
            lambda: user.app.call_later(fail),
        ):
            start()
            await user.until("It broke.")
            assert "It broke." not in await user.keys("tab", "Let time pass")


@on_the_loop
async def test_damage_stays_on_the_screen_and_the_palette_leads_to_a_backup(demo):
    async with opened(demo) as user:
        damage(demo)
        await user.until("is damaged")
        await user.keys("down", "is damaged")
        await user.command("restore_a_backup", "latest")
        assert "is damaged" not in await user.keys("=latest enter y enter", "Restored")


@on_the_loop
async def test_an_open_app_follows_a_rename_and_leaves_the_next_bearer_of_the_name_alone(game):
    game("add Ila --ruleset spelljammer")
    async with opened(game) as user:
        rename(game)
        await user.until("Elsewhere")
        await user.keys("t")
        game("campaign rename Third", "new Elsewhere")
        await user.keys("=2d enter", "Third", "Day 3")
    assert game("--campaign Third show")["clock"]["day"] == 3
    assert game("--campaign Elsewhere show")["clock"]["day"] == 1


@on_the_loop
async def test_a_copy_is_not_taken_for_the_renamed_campaign(game, tmp_path):
    game("add Ila --ruleset spelljammer")
    shutil.copytree(game.saves / "test", game.saves / "copy")
    async with opened(game, campaign="test") as user:
        Game(game.saves, "--campaign test campaign rename renamed")
        await user.keys("t 1 enter", "renamed", "Day 2")
    assert game("--campaign copy show")["clock"]["day"] == 1


@on_the_loop
async def test_cards_that_come_faster_than_they_can_be_drawn_end_nothing(game):
    seat = Seat(table(game), "Ila")
    game("set Ila sp=200/200")
    async with opened(game) as user:
        for turns in range(25):
            seat.rolls[:] = [100, 5]
            seat("cast Ila Shield target=Ila")
            user.app.main_screen.follow_changes()
            for _ in range(turns):
                await asyncio.sleep(0)
        await user.keys("", "MISCAST", "Tab: the dice")
        assert len(user.app.screen_stack) == 2
