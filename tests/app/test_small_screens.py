"""The screens outside a fight: nothing that matters is cut off, and a key is offered only where it does something."""

from tests.support.app import on_the_loop, opened
from tests.support.seats import Seat, table
from tracker.tui.drawings import links

NARROW = (45, 30)


@on_the_loop
async def test_a_warning_beneath_a_notice_still_says_how_to_read_it(game):
    Seat(table(game), "Ila")("do Ila hurt amount=5", "do Ila heal amount=5")
    [save] = game.saves.glob("*/campaign.json")
    save.with_name("campaign (conflicted copy).json").write_bytes(save.read_bytes())
    async with opened(game, NARROW) as user:
        await user.keys("escape", "Press i", "Press ! to read")


@on_the_loop
async def test_scrolling_is_offered_only_for_a_page_that_does_not_fit(game):
    game("note Short", f"note '{'Long and winding. ' * 150}'")
    async with opened(game) as user:
        await user.keys("n down enter", "Long and winding", "Scroll")
        assert "Scroll" not in await user.keys("left", "Short")
        await user.keys("escape")
        assert "Scroll" not in await user.command("coming", "Coming up")
        await user.keys("escape")
        await user.command("read_the_rules")
        await user.keys("enter", "Scroll")


@on_the_loop
async def test_a_form_names_its_mage_and_offers_tab_only_for_several_fields(game):
    game("add Ila --ruleset spelljammer")
    async with opened(game) as user:
        assert "Tab" not in await user.command("rename_this_mage", "Rename Ila")
        await user.keys("escape")
        await user.command("level", "Tab Next")


@on_the_loop
async def test_a_long_date_cuts_neither_itself_nor_a_world_entry_short(game):
    game("add Ila --ruleset spelljammer", "calendar --ordinary --today '30 September 1925'")
    game("world add 'The drowned bell of Saint Orrin'")
    async with opened(game, NARROW) as user:
        await user.keys("escape", "30 September, 08:00", "● The drowned bell of Saint Orrin")


@on_the_loop
async def test_the_recap_that_scrolls_leaves_out_no_miscast(demo):
    demo("advance 2d", f"note '{'Long and winding. ' * 30}'")
    async with opened(demo, NARROW) as user:
        await user.command("recap", "Where things stand", "Ila miscasts Void Gate")


def test_every_seat_is_in_sight_beneath_a_code():
    names = ["Ila", "Juno", "Tam", "Oren", "Grom", "Sable", "Burdock", "Players' window"]
    seats = [links.seat(name, is_shown=False, is_here=False) for name in names]
    lines = links.invitation("http://127.0.0.1:8642/" + "k" * 22, [], seats, width=45, height=24)
    assert "Players' window" in "".join(line.plain for line in lines[:24])
