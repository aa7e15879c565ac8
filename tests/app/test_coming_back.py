"""The recap on screens of every size, and a writer's long page."""

import io

import pytest
from textual import events

from tests.support.app import on_the_loop, opened, seated
from tests.support.seats import Seat

PAGE = "It was *dry*, <b>truly</b>.\n\n> Run.\n\n- ink\n\n"
FULL = (PAGE + "A long walk in the dark.\n\n" * 2000)[:49_992] + "The end."


@pytest.fixture
def ila(game):
    game("add Ila --ruleset spelljammer sp=30", "learn Ila Bolt cost=2", "evening The cistern")
    game("cast Ila Bolt --dice 98,61,4", "advance 3d")
    return game


@pytest.mark.parametrize("size", [(45, 30), (80, 24), (140, 40)])
@on_the_loop
async def test_the_recap_has_every_part_and_fills_its_screen(ila, size):
    ila(["note", FULL])
    async with opened(ila, size) as user:
        user.sees("You last played today.", "The cistern", "Ila miscasts Bolt", "ends Day 29, in 25 days", "Due")
        user.sees("It was dry, <b>truly</b>.", "│ Run.")
        panel = user.app.screen.recap
        assert panel.room - 1 <= len(panel.body()) <= panel.room


@on_the_loop
async def test_the_recap_follows_the_height_of_the_screen(demo):
    async with opened(demo, (80, 24)) as user:
        assert "Juno miscasts Mend Hull" not in user.sees("Ambush at the cistern", "Tam miscasts Blast")
        await user.pilot.resize_terminal(80, 50)
        await user.until("Juno miscasts Mend Hull")


@on_the_loop
async def test_what_a_wizard_was_not_told_is_due_within_a_range(game):
    game("wizard on", "add Ila --ruleset spelljammer", "learn Ila Bolt", "cast Ila Bolt --dice 98,61,?", "advance 10d")
    async with opened(game) as user:
        assert "in 60d" not in user.sees("ends in 4 to 60 days", "Due        in 4-60d")


@on_the_loop
async def test_the_recap_follows_another_login(ila):
    async with opened(ila) as user:
        ila("evening The tower", "cast Ila Bolt --dice 5")
        await user.until("Where things stood", "The tower")


@on_the_loop
async def test_a_seats_recap_has_its_own_page_and_no_secret(demo):
    Seat(demo, "Ila")("note 'I trust nobody'")
    demo("note 'The butler did it'")
    async with seated(demo, "Ila", (140, 50)) as user:
        screen = user.sees("Ambush at the cistern", "I trust nobody")
        assert not any(secret in screen for secret in ("Senility", "butler", "Monster"))


@on_the_loop
async def test_a_pasted_page_that_is_too_long_is_counted_and_kept_until_it_fits(ila):
    async with opened(ila) as user:
        assert "50,000" not in await user.keys("n enter")
        user.app.post_message(events.Paste(FULL + "!!"))
        await user.until("50,002 of 50,000: 2 too many")
        await user.keys("ctrl+s", "the limit is 50,000")
        await user.keys("escape", "Discard what you typed?")
        await user.keys("enter backspace backspace", "50,000 of 50,000 characters")
        await user.keys("ctrl+s", "… ◆secret")
        await user.keys("n down enter", "It was dry, <b>truly</b>.", "│ Run.", "• ink")
        await user.keys("end", "The end.")
    assert ila("notes")["notes"][0]["text"] == FULL


@on_the_loop
async def test_a_piped_page_that_is_refused_waits_in_the_app(ila, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(f"{FULL}!".encode())))
        assert "What you wrote is kept" in ila.raw("note -")[1]
    async with opened(ila) as user:
        await user.until("50,001 of 50,000")
        await user.keys("backspace ctrl+s")
    assert ila("notes")["notes"][0]["text"] == FULL
