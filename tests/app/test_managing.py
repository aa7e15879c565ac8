import pytest

from tests.support.app import on_the_loop, opened
from tests.support.game import DAY, Game
from tracker.tui.flows.palette import all_commands
from tracker.tui.main_screen import MainScreen

ODD = "[b]x[/]"


@on_the_loop
async def test_points_are_spent_and_restored_without_a_form(demo):
    async with opened(demo) as user:
        await user.keys("minus", "20/30")
        await user.keys("=12", "12 then - or + for SP")
        await user.keys("minus plus", "9/30")
        await user.keys("u", "Undid", "8/30")
        await user.keys("U 5 escape right left plus", "10/30")


@on_the_loop
async def test_a_form_keeps_its_values_when_it_is_refused(demo):
    async with opened(demo) as user:
        await user.keys("colon =edit enter =Tam down =9/40 enter", "already a mage called Tam", "9/40")
        await user.keys("up =Ilara enter", "Ilara · Spelljammer", "9/40")
        await user.keys("s =bolt enter =forget enter", "✗ Bolt")
        await user.keys("s =bolt enter =edit enter =Zap enter s =starl enter =remove enter", "Zap")
        assert [spell["name"] for spell in demo.mage("Ilara")["spells"]] == ["Zap", "Void Gate", "Starfall"]
        await user.keys("delete y enter", "Juno · Spelljammer")
    left = [mage["name"] for mage in demo("show")["mages"]]
    assert left == ["Juno", "Tam", "Oren", "Grom", "Sable", "Burdock", "Hesper"]


@on_the_loop
async def test_an_advance_offers_to_stop_at_a_delayed_spell(demo):
    demo("encounter end")
    async with opened(demo) as user:
        await user.keys("t 1 enter", "In 7 hours: The delayed spell goes off")
        await user.keys("=stop enter", "Day 10, 20:00", "Oren's Spark")
        await user.keys("escape t 1 enter", "Day 11, 20:00")
        await user.keys("t =next enter", "Day 13, 08:00", "Unsteady ends")
        await user.keys("t", "Ten minutes", "An hour", "Until morning", "A week")
        await user.keys("down tab enter", "1 hour passes, without rest")
        await user.keys("t =soon enter", "is not a span")


@on_the_loop
async def test_entering_a_campaign_that_is_under_way(game):
    async with opened(game) as user:
        await user.command("set_the_date")
        await user.keys("=40 enter a =spel enter =Ila enter e =sen enter down =15d enter", "Day 40", "MA 9 of 15")
        await user.keys(
            "e =bli enter =12d enter e =inv enter =Gout down "
            "=3d down down down down down down down down down =-2 enter",
            "DEX 13 of 15",
        )
        await user.keys("colon =why enter", "Base: 15. Senility: -6")
        await user.keys("escape e down enter", "Cured by Remove curse")
        await user.keys("=time enter =2d enter e =gout enter =hide enter")
        await user.keys("colon =remind enter enter =Rent down down down =1w enter")
        await user.keys("colon =notes_on enter =Spy ctrl+s colon =evening enter enter f colon =sleep enter")
        assert game.effects() == [("senility", None), ("blindness", 2 * DAY), ("gout", 3 * DAY)]
        assert "Gout" not in await user.keys("v", "PLAYER VIEW", "ROUND 1")
        await user.keys("v e =cure_crit enter", "Senility ends")
        await user.keys("w =add enter =Fog enter w enter =note enter =Thick ctrl+s")
        await user.keys("w enter =resolve enter w =resolved enter", "Fog", "resolved", "Thick")
    assert game("upcoming")["events"][-1]["text"] == "Rent"


@on_the_loop
async def test_the_journal_is_searched_filtered_and_read_to_its_start(demo):
    demo(*["advance 1m"] * 130)
    async with opened(demo) as user:
        await user.keys("l =blindness")
        await user.pilot.pause(0.3)
        assert "passes" not in user.sees("Ila casts Bolt", "Blindness for 28 days")
        await user.keys("tab j")
        await user.pilot.pause(0.3)
        user.sees("No entry matches")


@on_the_loop
async def test_campaigns_house_rules_and_the_theme_are_remembered(demo):
    async with opened(demo) as user:
        await user.keys("o =new enter =Second enter", "Second", "No mages yet")
        await user.command("house")
        await user.keys("=pui enter d enter", "check = d20")
        await user.command("theme")
        await user.keys("down enter")
    async with opened(demo) as user:
        assert ("Second" in user.screen, user.app.theme) == (True, "miscast-day")
        await user.keys("o enter", "Tam miscasts Blast")


@on_the_loop
async def test_files_go_out_and_come_in(demo, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with opened(demo) as user:
        for what in ("this_mage", "the_journal", "the_campaign"):
            await user.command(f"export_{what}")
            await user.keys("enter", "Wrote")
        await user.command("export_this")
        await user.keys("enter", "exists already")
        await user.keys("escape colon =import_a_mage enter =Ila.toml down =Twin enter", "Twin · Spelljammer")
        await user.keys("colon =import_a_camp enter =demo.json down =Copy enter", "Copy")
    assert "Ila miscasts Bolt" in (tmp_path / "demo.md").read_text(encoding="utf-8")


@on_the_loop
async def test_a_damaged_campaign_offers_its_backups(demo):
    demo.live_file.write_text("")
    async with opened(demo) as user:
        user.sees("is damaged", "latest")
        await user.keys("enter y enter", "Blindness")


NOT_IN_THE_PALETTE = ("palette.palette", "serving.stop")  # the second is there only while phones are served


@pytest.mark.parametrize(
    "command", [each for each in all_commands() if each.name not in NOT_IN_THE_PALETTE], ids=lambda each: each.name
)
@on_the_loop
async def test_every_command_is_in_the_palette_and_takes_markup_as_text(tmp_path, monkeypatch, command):
    performed, perform = [], MainScreen.perform

    async def noting(screen, name):
        performed.append(name)
        if name != "looking.leave":
            await perform(screen, name)

    monkeypatch.setattr(MainScreen, "perform", noting)
    game = Game(
        tmp_path / "saves",
        ["new", ODD],
        ["add", ODD, "--ruleset", "spelljammer"],
        ["learn", ODD, ODD],
        ["invent", ODD, ODD, "--for", "9d", "--text", "[/]"],
        ["world", "add", "[/]"],
        ["remind", "[/]", "--in", "2d"],
        ["note", "[/]", "--mage", ODD],
    )
    if command.name == "time.rest":
        game("add Bram --ruleset fifth")
    async with opened(game) as user:
        await user.keys("colon")
        user.app.screen.query_one("Entry").value = command.title
        await user.keys("", "▸ ", command.title[:40])
        await user.keys("enter")
        assert performed == ["palette.palette", command.name]
        await user.keys("enter enter escape escape escape", ODD)
        assert user.app.screen is user.app.main_screen
