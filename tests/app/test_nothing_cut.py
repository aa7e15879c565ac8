"""On a small screen, what matters is whole, and whatever is cut says so."""

import re
from types import SimpleNamespace

import pytest

from tests.support.app import on_the_loop, opened

PHONE = (45, 30)


@pytest.fixture
def fight(game):
    game(
        "add Ila --ruleset fifth class=wizard level=5 hp=32 int=18",
        "add Odo --ruleset fifth class=cleric level=5 hp=38 wis=18",
        "add 'Giant Spider' --ruleset fifth hp=26 --side foe --count 2",
        "learn Ila 'Protection from Evil and Good'",
        "learn Ila 'Hold Person'",
        "learn Odo Bless",
        "encounter start",
        "cast Odo Bless target=Odo,Ila",
        "cast Ila 'Hold Person' 'target=Giant Spider 2' --answer resisted=no",
    )
    return game


def prose(screen):
    return " ".join(screen.replace("│", " ").split())


@on_the_loop
async def test_a_phones_roster_names_the_side_the_copy_and_the_spell(fight):
    async with opened(fight, PHONE) as user:
        screen = await user.keys("escape", "foe ┄┄", "Conc. Hold Person")
        assert re.search(r"Roster ━* ?HP ━* ?Effects", screen), screen
        assert re.search(r"Giant\W+2 +26/26 +▼Paralyzed", screen), screen
        await user.keys("down down down", "Giant Spider 2 · Fifth")


@on_the_loop
async def test_a_spells_name_comes_before_its_columns(fight):
    async with opened(fight, (140, 40)) as user:
        assert re.search(r"Protection from Evil and Good +1", await user.keys("escape"))


@on_the_loop
async def test_a_caster_is_among_those_on_whom_they_keep_a_spell(fight):
    async with opened(fight) as user:
        assert re.search(r"Running Bless on (Odo, Ila|Ila, Odo)", await user.keys("escape down"))


@on_the_loop
async def test_after_the_fight_too_a_spell_is_not_repeated_by_its_effect(fight):
    fight("encounter end")
    async with opened(fight, (140, 40)) as user:
        assert "▲ Blessed" not in await user.keys("escape", "Bless from Odo")


@on_the_loop
async def test_the_sheet_tells_death_saves_once(fight):
    fight("damage 32 Ila")
    async with opened(fight, (140, 40)) as user:
        _, sheet = (await user.keys("escape")).split("Ila · Fifth edition")
        own_lines = "".join(line[:46] for line in sheet.splitlines())
        assert own_lines.count("0 saved, 0 failed") == 1
        assert "Cannot cast" not in own_lines


@on_the_loop
async def test_a_foe_with_no_spell_shows_no_points(game):
    game("add Tam --ruleset savage pp=15", "add Ghoul --ruleset savage pp=10 --side foe", "encounter start")
    async with opened(game) as user:
        assert "10/10" not in await user.keys("escape", "15/15")


@on_the_loop
async def test_the_option_under_the_cursor_is_whole(fight):
    async with opened(fight, PHONE) as user:
        assert "a guard, a wolf." not in prose(await user.keys("escape a ctrl+r", "Mausritter"))
        assert "a guard, a wolf." in prose(await user.keys("down down down down"))
        assert user.screen.index("Mausritter") < user.screen.index("Dice pool")
        assert "a cast, a request, a refill" in prose(await user.keys("escape colon =answer"))


@on_the_loop
async def test_a_phones_welcome_has_every_choice(tmp_path):
    async with opened(SimpleNamespace(saves=tmp_path), PHONE) as user:
        await user.until("I run the game", "The sample")


@on_the_loop
async def test_the_cast_dialog_has_a_spells_whole_text(fight):
    async with opened(fight) as user:
        await user.keys("escape down c", "Good luck for friends", "other saves too.")


@on_the_loop
async def test_an_effects_name_is_not_cut_to_make_room_for_a_count(game):
    game("demo", "encounter end")
    async with opened(game, PHONE) as user:
        assert "… …" not in await user.keys("escape", "▼Senility…")


@on_the_loop
async def test_panels_say_that_they_hold_more(game):
    game("demo")
    async with opened(game) as user:
        screen = await user.keys("escape")
        assert re.search(r"Lately ─+ ↑\d+ ↓\d+ more", screen), screen
        assert re.search(r"…\n.*World ─+ ↓1 more", screen), screen


@on_the_loop
async def test_what_is_behind_a_dialog_has_one_ink(fight):
    async with opened(fight) as user:
        await user.keys("escape f", "End the encounter")
        frame = user.app.screen._compositor.render_update(full=True, screen_stack=user.app._background_screens)
        assert len({segment.style for strip in frame.strips[0] for segment in strip if segment.text.strip()}) == 1
