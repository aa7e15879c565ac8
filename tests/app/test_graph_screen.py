"""The graph in the app."""

from tests.support.app import on_the_loop, opened, seated


@on_the_loop
async def test_one_key_opens_the_selected_mage_and_others_lead_to_the_rest(demo):
    async with opened(demo) as user:
        await user.keys("escape G", "Ila, Day 1 to Day 38", "MA  14 today", "Senility", "until Day 29")
        await user.keys("tab tab tab", "Oren, Day 1 to Day 42", "Puissance  7 today")
        await user.keys("e", "Everyone", "Migraines")
        await user.keys("end", "The world", "Docking fees")
        await user.keys("e shift+tab", "Tam, Day 1")
        assert "Zoom" not in await user.keys("escape")


@on_the_loop
async def test_zooming_closes_in_on_today_and_the_arrows_move_through_time(game):
    game("add Ila --ruleset spelljammer", "advance 62d")
    async with opened(game) as user:
        await user.keys("escape G", "Day 1 to Day 91")
        await user.keys("plus", "Day 48 to Day 78", "today")
        assert "today" not in await user.keys("left left", "Day 28 to Day 58")
        await user.keys("minus minus", "Day 1 to Day 91")


@on_the_loop
async def test_a_seat_has_the_graph_without_the_secrets(demo):
    async with seated(demo, "Ila", (45, 30)) as user:
        screen = await user.keys("escape G", "Blindness") + await user.keys("e", "Everyone")
        assert "Senility" not in screen


@on_the_loop
async def test_an_empty_campaign_has_a_graph_too(game):
    async with opened(game) as user:
        await user.keys("escape escape G", "Everyone", "No effect, timer, reminder or cast")
