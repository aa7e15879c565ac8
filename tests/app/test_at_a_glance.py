"""What a GM must see of a party without looking for it."""

import re

import pytest

from tests.support.app import on_the_loop, opened


@pytest.fixture
def party(game):
    game(
        "add Nim --ruleset fifth class=rogue level=5 hp=33",
        "add Ila --ruleset fifth class=wizard level=5 hp=32 int=18",
        "add Ogre --ruleset fifth hp=59 --side foe",
        "learn Ila 'Magic Missile'",
    )
    return game


def row(screen, name):
    return re.search(rf"{name} .*[ ━┄]\d+/\d+.*", screen)[0]


@on_the_loop
async def test_dying_comes_before_all_else(party):
    party("cast Ila Aid target=Nim", "encounter start", "do Nim hurt amount=38")
    async with opened(party, (80, 24)) as user:
        await user.keys("down up")
        assert re.search(r"HP ┄+ +0/38 ✗ ▼Dying 0 saved, 0 failed", row(user.screen, "Nim")), user.screen
        assert "Dying: 0 saved, 0 failed" in user.screen
        assert "Cannot cast" not in user.screen


@on_the_loop
async def test_the_roster_has_concentration_and_in_a_fight_no_hit_dice(party):
    party("cast Ila Bless target=Nim,Ogre", "set Nim hit_dice-=1")
    async with opened(party, (140, 40)) as user:
        assert row(user.screen, "Ila").count("Conc. Bless") == 1
        assert "Conc." not in row(user.screen, "Nim")
        assert "Hit dice 4/5" in row(user.screen, "Nim")
        assert "Hit dice" not in row(user.screen, "Ila")
        assert "Hit dice" not in row(await user.keys("f"), "Nim")


@on_the_loop
async def test_the_cast_dialog_follows_the_slot(party):
    async with opened(party) as user:
        await user.keys("down c", "3 darts")
        await user.keys("tab 3", "5 darts")


@on_the_loop
async def test_a_rest_that_heals_is_marked_as_help(party):
    party("set Nim hp=8/33", "rest Nim=2 --dice 3,4")
    async with opened(party, (140, 40)) as user:
        await user.keys("down up")
        assert "▲ Nim: Hit dice 5 → 3; HP 8 → 15" in user.screen


@on_the_loop
async def test_someone_new_plays_the_partys_game_unless_another_is_chosen(party):
    async with opened(party) as user:
        await user.keys("a", "Someone new (Fifth edition)", "Ruleset")
        await user.keys("=Oda enter", "Oda joins")
        await user.keys("F ctrl+r", "by which ruleset?")
        await user.keys("=comp enter =Mule enter", "Mule joins")
    assert party.mage("Oda")["ruleset"] == "fifth"
    assert (party.mage("Mule")["ruleset"], party.mage("Mule")["side"]) == ("companion", "foe")


@pytest.fixture
def round_four(party):
    party(
        "add Imp --ruleset fifth hp=10 --side foe",
        "add Vex --ruleset fifth class=cleric level=4 hp=40 --side foe",
        "do Ila hurt amount=23",
        "encounter start",
        "cast Ila Bless target=Nim,Ila",
        "round",
        "cast Vex 'Hold Person' target=Nim --answer resisted=no",
        "round",
        "do Imp hurt amount=10",
        "do Ogre hurt amount=30",
        "round",
    )
    return party


@pytest.mark.parametrize("size", [(45, 30), (80, 24), (140, 40)])
@on_the_loop
async def test_round_four_says_who_is_down_hurt_and_concentrating_and_what_ends_next(round_four, size):
    async with opened(round_four, size) as user:
        screen = await user.keys("down", "Roster", "In 7 rounds  Bless ends: Nim, Ila")
        assert "0/10 ✗ down" in row(screen, "Imp")
        assert "9/32!! Conc. Bless" in row(screen, "Ila")
        assert "29/59! " in row(screen, "Ogre") + " "
        assert "Conc. Hold Person" in row(screen, "Vex")
        assert re.search("▼ ?Paralyzed", row(screen, "Nim"))
        assert "Magic Missile" in screen[screen.index("Ila · Fifth") :]
        for needless in ("INT 18", "Hit dice", "Exhaustion", "✦ Blessed", "▲Blessed", "World"):
            assert needless not in screen


@pytest.mark.parametrize(
    ("cast", "chip"),
    [
        ("Ila Aid target=Nim", "✦ Aid"),
        ("Ila Bless target=Ogre", "✦ Bless"),
        ("Ila 'Hold Person' target=Nim --answer resisted=no", "▼ Hold Person"),
        ("Ila Hex target=Ogre", "▼ Hex"),
        ("Ila Glare target=Ogre", "▼ Glare"),
        ("Ila Glare target=Nim", "✦ Glare"),
    ],
)
@on_the_loop
async def test_a_spell_looks_like_harm_by_what_it_does_or_else_by_the_sides(party, cast, chip):
    party("learn Ila Glare spell_level=1 --for 1h", f"cast {cast}")
    async with opened(party, (140, 40)) as user:
        bearer = row(user.screen, re.search(r"target=(\w+)", cast)[1])
        assert chip in bearer
        assert not re.search("Blessed|Hexed", bearer)


@on_the_loop
async def test_the_end_of_the_encounter_is_no_news(party):
    party("encounter start")
    async with opened(party, (140, 40)) as user:
        assert "The encounter ends" not in user.sees("Nothing is about to run out.")


@on_the_loop
async def test_a_phone_has_the_whole_tally_of_the_dying(party):
    party("cast Ila Aid target=Nim", "encounter start", "do Nim hurt amount=38")
    async with opened(party, (45, 30)) as user:
        assert "0/38 ✗ ▼Dying 0 saved, 0 failed" in row(user.screen, "Nim")
    party("rename Ila Ilariandra", "set Ogre hp=159/159")
    async with opened(party, (45, 30)) as user:
        assert "0/38 ✗ 0 saved, 0 failed" in row(user.screen, "Nim")


@on_the_loop
async def test_only_a_real_secret_is_marked_and_a_script_still_learns_of_the_rest(party):
    party("do Ogre hurt amount=9", "set Ogre ac=11", "learn Ogre Shield")
    assert "HP 59 → 50 [secret]" in party.text("log")
    async with opened(party, (140, 40)) as user:
        assert "◆" not in await user.keys("escape", "Ogre learns Shield")
        assert "◆" not in await user.keys("l", "HP 59 → 50")
    party("hide Ogre")
    async with opened(party, (140, 40)) as user:
        await user.keys("escape l", "HP 59 → 50 ◆secret")


@on_the_loop
async def test_a_running_spells_description_is_on_the_sheet_and_not_in_lately(party):
    party("cast Ila Bless target=Ogre")
    async with opened(party, (140, 40)) as user:
        assert "Good luck" not in await user.keys("escape", "Ila casts Bless")
        await user.keys("down down", "Good luck")


@on_the_loop
async def test_lately_tells_a_new_effect_once(party):
    party("invent Ogre Dazed --for 2r")
    async with opened(party, (140, 40)) as user:
        assert "A new effect" not in await user.keys("escape", "Ogre: Dazed for 2 rounds")


@on_the_loop
async def test_the_recap_does_not_mark_a_foes_lost_hit_points(round_four):
    assert "[secret]" in round_four.text("recap")
    async with opened(round_four, (140, 40)) as user:
        assert "◆" not in await user.until("Ogre is hurt: HP 59 → 29")


@pytest.mark.parametrize(("stats", "shown"), [("fifth ac=17", "AC 17"), ("savage toughness=8", "Toughness 8")])
@on_the_loop
async def test_a_fight_keeps_the_defence_on_the_sheet(game, stats, shown):
    game(f"add Bram --ruleset {stats}", "encounter start")
    async with opened(game) as user:
        await user.keys("escape", shown)


@on_the_loop
async def test_the_cursor_of_the_pools_is_never_on_hit_points(party):
    party("add Tam --ruleset spelljammer")
    async with opened(party) as user:
        assert "▸HP" not in await user.keys("down", "Ila · Fifth")
        await user.keys("slash =tam enter", "▸SP")
        await user.keys("right", "▸Non-lethal")
