"""Another tool's character, in the app."""

from tests.support.app import on_the_loop, opened
from tests.support.characters import beyond_cleric, savage_priest, written


@on_the_loop
async def test_a_character_takes_its_path_and_three_keys_and_its_notes_come_first(game):
    written(beyond_cleric(), "odo")
    async with opened(game) as user:
        await user.keys(
            "colon =import enter =odo enter", "Add Odo, from D&D Beyond?", "38 HP: 28 from the hit dice", "Enter Save"
        )
        assert game("show")["mages"] == []
        await user.keys("enter", "34/38")
        game("set Odo hp=1")
        await user.keys("colon =import enter =odo enter", "Update Odo")
        await user.keys("escape")
        assert game.stats("hp") == 1
        await user.keys("colon =import enter =odo enter enter")
    assert game.stats("hp") == 34


@on_the_loop
async def test_a_wrong_path_stays_in_the_form_and_a_missing_number_is_asked_for(game):
    written(savage_priest(), "tove")
    async with opened(game) as user:
        await user.keys("colon =import enter =tov enter", "Cannot read tov")
        await user.keys("=e enter enter", "maximum of Power Points")
        await user.keys("=15 enter", "15/15")


@on_the_loop
async def test_a_sheet_of_our_own_is_added_at_once(game):
    game("add Ash --ruleset savage", "export mage Ash ash")
    async with opened(game) as user:
        await user.keys("colon =import enter =ash enter", "already a mage called Ash")
        await user.keys("tab =Elm enter")
    assert game.mage("Elm")["ruleset"] == "savage"
