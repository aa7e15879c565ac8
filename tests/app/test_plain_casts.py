"""A plain cast is a line for each target, and only a miscast or a defiling gets a card."""

import pytest

from tests.fights.looks import hp
from tests.support.app import on_the_loop, opened, seated
from tests.support.short_cuts import played_once

FIREBALL = (
    "cast Maud Blast 'target=Goblin,Goblin 2,Goblin 3,Goblin 4,Goblin 5' --dice 11"
    " --answer resisted=no --answer resisted=no --answer resisted=half --answer resisted=no --answer resisted=half"
)


@pytest.fixture
@played_once
def fight(game):
    game(
        "add Maud --ruleset fifth class=wizard level=5 int=18 hp=30",
        "add Tam --ruleset savage",
        "add Oren --ruleset savage",
        "add Goblin --ruleset fifth hp=7 --side foe",
        "copy Goblin 4",
        "learn Maud Blast spell_level=3 --harms 8d6 --save-with dex --on-save half",
        "learn Tam Bolt",
        "dice typed",
        "encounter start",
    )
    return game


@pytest.mark.parametrize("size", [(45, 30), (80, 24), (140, 40)])
@pytest.mark.parametrize("allies", [0, 12])
@on_the_loop
async def test_a_fireball_on_five_is_read_with_no_card(fight, size, allies):
    if allies:
        fight(f"copy Oren {allies}")
    async with opened(fight, size) as user:
        await user.keys("c enter enter =11 enter 3 5 enter", "Maud casts Blast", "Y to see dice or roll again")
        user.sees("Goblin: 11 damage, down", "Goblin 2: 11 damage, down", "Goblin 3: saves, 5 damage")
        user.sees("Goblin 4: 11 damage, down", "Goblin 5: saves, 5 damage")
        assert len(user.app.screen_stack) == 1
        await user.keys("down", "Tam · Savage")


@on_the_loop
async def test_the_players_window_and_a_seat_get_the_lines_and_no_card(fight):
    for window in (lambda: opened(fight, watching=True), lambda: seated(fight, "Maud")):
        async with window() as user:
            fight(FIREBALL)
            await user.until("Goblin: 11 damage", "Goblin 3: saves, 5 damage", "Goblin 5: saves, 5 damage")
            assert len(user.app.screen_stack) == 1


@on_the_loop
async def test_the_card_is_a_key_away_with_its_dice_and_a_second_try(fight):
    async with opened(fight) as user:
        await user.keys("c enter enter =11 enter enter Y tab", "8d6 11")
        await user.keys("r =8 enter 1 enter", "Goblin: saves, 4 damage")
    assert hp(fight, "Goblin", "Goblin 2") == (3, 0)


@on_the_loop
async def test_a_plain_failure_offers_its_benny(fight):
    async with opened(fight) as user:
        await user.keys("down c enter 2 enter 3 enter", "FAILURE", "b Benny")
        assert len(user.app.screen_stack) == 1
        await user.keys("b 5 enter 1 enter", "SUCCESS")


@pytest.mark.parametrize(
    ("dice", "ending"), [("5 enter 2 enter", "The spell works."), ("2 enter 3 enter 7 enter", "Rattled")]
)
@on_the_loop
async def test_a_defiling_is_told_whole(fight, dice, ending):
    async with opened(fight) as user:
        screen = await user.keys(f"down c enter 1 enter 1 enter y enter =oren enter {dice}", "PP ━")
    card = screen[screen.index("Rolled 1 and 1.") :]
    story = ["Critical failure!", "yes", "Oren takes one wound", "Wounds 0 → 1", "Defiled land", ending]
    places = [card.index(words) for words in story]
    assert places == sorted(places)


@on_the_loop
async def test_a_failed_save_is_told_before_the_spell_that_it_ends(game):
    game("add Odo --ruleset fifth class=cleric level=3 hp=30", "cast Odo Bless target=Odo")
    game("encounter start", "do Odo hurt amount=12 --dice 1")
    async with opened(game) as user:
        screen = await user.keys("escape", "Odo: 12 damage. A save of", "ends.")
    assert screen.index("breaks.") < screen.index("ends.")
