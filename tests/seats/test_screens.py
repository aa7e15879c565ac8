"""The app at a seat, and the GM's app beside it."""

import re
import string

import pytest

from tests.support.app import on_the_loop, opened, seated
from tests.support.files_touched import files_touched
from tests.support.game import Game
from tests.support.seats import PARTY, Loaded, Seat
from tests.support.systems import posix_only
from tests.support.terminal import MISCAST, Terminal

KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"


@pytest.mark.parametrize("size", [(45, 30), (80, 24), (140, 40)])
@on_the_loop
async def test_a_seat_shows_its_sheet_with_odds_and_the_party(party, size):
    async with seated(party, "Ila", size) as user:
        await user.keys("escape", "Ila · Spelljammer", "Success", "65%", "Grom", "Lately")
        await user.keys("s", "success 65%, miscast 4%")


@on_the_loop
async def test_a_cast_waits_for_the_gm_and_goes_on_by_itself(party):
    party("side npc Grom")
    async with seated(party, "Ila", rng=Loaded([97, 48], 1)) as user:
        assert "97" not in await user.keys("down c =bolt enter =grom enter", "Ila's Bolt waits for the GM.", "WAITING")
        await user.keys("c", "still waiting")
        await user.keys("n enter =Oh_dear ctrl+s")
        party("resume Ila --answer nearby=Grom --dice 1,5")
        assert "WAITING" not in await user.until("46-50", "Tab: the dice")


@on_the_loop
async def test_the_gm_types_on_while_a_cast_comes_and_one_key_answers_it(party):
    ila = Seat(party, "Ila")
    async with opened(party) as user:
        await user.keys("n enter =The_duke")
        ila.rolls += [97, 48]
        ila.waits("cast Ila Bolt")
        await user.until("WAITING")
        await user.keys("=_lies ctrl+s", "Press i to answer. Who is within range?")
        await user.keys("i =grom enter", "46-50", "Tab: the dice")
    assert party("notes")["notes"][0]["text"] == "The duke lies"
    assert party.stats("hp", name="Grom") < 30


@on_the_loop
async def test_the_gm_can_drop_a_cast_or_stand_in_for_its_player(party):
    tam = Seat(party, "Tam")
    tam.rolls += [1, 1, 1, 1]
    tam.waits("cast Tam Blast")
    async with opened(party) as user:
        await user.keys("escape", "Tam's Blast waits for Tam")
        await user.keys("i ctrl+x =drop enter", "The GM drops Tam's Blast")
        tam.waits("cast Tam Blast")
        await user.until("WAITING")
        await user.keys("i =yes enter", "Which ally")


@pytest.mark.parametrize("key", ["enter", "escape"])
@on_the_loop
async def test_a_question_that_the_player_has_answered_meanwhile_is_no_dead_end(party, key):
    tam = Seat(party, "Tam")
    tam.rolls += [1, 1]
    tam.waits("cast Tam Blast")
    async with opened(party) as user:
        await user.keys("i", "Defile the land")
        tam.waits("resume Tam --answer defile=yes")
        assert "Drop" not in await user.keys("=no enter", "Someone else has gone on")
        await user.keys(key)
        assert user.app.screen is user.app.main_screen
    assert tam.waits("resume Tam")["needs"] == "ally"


@on_the_loop
async def test_the_gm_is_told_of_a_waiting_cast_before_the_game_moves_on(party):
    party("encounter start")
    tam = Seat(party, "Tam")
    tam.rolls += [1, 1]
    tam.waits("cast Tam Blast")
    async with opened(party) as user:
        await user.keys("f", "End the encounter", "whenever it is answered")
        await user.keys("escape t 1 enter", "Let time pass?", "whenever it is answered")
        await user.keys("enter", "Day 1, 08:00")
        await user.keys("t 1 enter =yes enter", "Day 2, 08:00")


@on_the_loop
async def test_the_party_is_offered_as_allies_and_none_goes_to_the_gm(party):
    party("add Cultist --ruleset companion --side foe")
    async with seated(party, "Tam", rng=Loaded([1, 1], 1)) as user:
        assert not re.search(r"Cultist +foe", await user.keys("c enter enter =yes enter", "Which ally", "Grom"))
        assert re.search(r"none +waits for the GM", await user.keys("=none"))
        await user.keys("enter", "Tam's Blast waits for the GM.")
    assert party("show")["waiting"][0]["needs"] == "gm"


@on_the_loop
async def test_a_player_hears_what_they_deal_to_a_foe_and_not_what_is_left(party):
    party("add Cultist --ruleset companion --side foe hp=37")
    async with seated(party, "Ila", rng=Loaded([10, 4], 1)) as user:
        screen = await user.keys("c =bolt enter =cult enter", "Cultist: 4 damage")
        assert not re.search("37|33", screen)


def test_an_amount_that_a_secret_could_move_is_not_told(party):
    party("add Cultist --ruleset companion --side foe hp=37", "learn Ila Mind chance=90 --harms ma")
    party("afflict Ila senility level=3", "cast Ila Mind target=Cultist --dice 10")
    assert party.stats("hp", name="Cultist") < 37
    assert "It deals" not in party.raw("log --player-view")[1]


@pytest.mark.parametrize("options", [{}, {"watching": True}], ids=["GM", "window"])
@on_the_loop
async def test_a_seats_cast_shows_its_miscast_elsewhere_and_swallows_no_key(party, options):
    ila = Seat(party, "Ila")
    async with opened(party, **options) as user:
        ila.rolls += [100, 5]
        ila("cast Ila Shield")
        await user.until("Ila casts Shield", "Tab: the dice")
        await user.keys("l", "Journal, newest first")


@on_the_loop
async def test_leaving_after_a_roll_gets_no_second_one(party):
    async with seated(party, "Tam", rng=Loaded([1, 1], 1)) as user:
        await user.keys("c enter enter", "Critical failure!")
        await user.keys("backspace shift+tab", "Critical failure!")
        await user.keys("escape c", "still waiting")
    async with seated(party, "Tam", rng=Loaded([6, 1, 5], 1)) as user:
        await user.until("Critical failure! Defile", "Esc Later")
    assert Seat(party, "Tam").waits("resume Tam")["dice"] == [1, 1]


@on_the_loop
async def test_a_seat_follows_renames_and_is_told_when_its_mage_is_gone(party):
    async with seated(party, "Ila") as user:
        party("rename Ila Ilara", "campaign rename Saga")
        await user.until("Saga", "Ilara")
        await user.keys("minus", "29/30")
        await user.keys("t", "That key is the GM's")
        await user.keys("c", "Ilara casts")
        party("remove Ilara")
        assert not re.search("Grom|Ilara casts", await user.until("no longer in play", "opens again by itself"))
        party("undo")
        await user.until("29/30")


@posix_only("line for authorized_keys")
@on_the_loop
async def test_the_gm_invites_a_player(party):
    async with opened(party, (140, 40)) as user:
        await user.command("ssh", "Invite Ila's player")
        await user.keys("=nonsense enter", "nonsense")
        await user.keys(f"ctrl+u ={KEY.replace(' ', '_')} enter", "authorized_keys", "restrict,pty,command=")
        assert user.app.clipboard.endswith(f'play" {KEY} miscast-Ila')


@pytest.mark.parametrize("leaving", ["\r", "\x03\r", "\x04"], ids=["Enter", "Ctrl+C as if to copy", "Ctrl+D"])
def test_the_invitation_can_be_printed_with_no_box_around_it(party, tmp_path, leaving):
    (tmp_path / "ila.pub").write_text(KEY)
    with Terminal([*MISCAST, "--saves", party.saves]) as gm:
        gm.wait_for("Where things stood")
        gm.send(":ssh\rila.pub\rp")
        gm.wait_for("press Enter to go back")
        line = party("seat Ila --key ila.pub")["line"]
        assert f"\n{line}\r\n".encode() in gm.received
        gm.screen.reset()  # the emulator has no second screen, so the dialog is still on it
        gm.send(leaving)
        gm.wait_for("Print it unbroken")
        gm.send("\rq")
        assert gm.wait_for_exit() == 0


@on_the_loop
async def test_a_time_left_is_never_cut_in_half(party):
    party("afflict Ila blindness --for 21d", "add Bandit --ruleset spelljammer", "side foe Bandit")
    for width in range(45, 70, 2):
        async with seated(party, "Ila", (width, 30)) as user:
            screen = await user.keys("escape", "Blindn")
            assert not re.search(r"Blindness \d*…", screen), screen


KEYS = [
    *(string.ascii_letters + string.digits + string.punctuation).replace("q", ""),
    *("enter", "delete", "space", "tab", "f1", "f12"),
    *(f"ctrl+{letter}" for letter in "abdefgklnoprstuvwxyz"),
]


@on_the_loop
async def test_no_key_or_click_reaches_beyond_the_seat(demo, tmp_path):
    demo("add Villain --ruleset savage --hidden", "note Butler --mage Ila")
    before, campaign = demo("show --all"), demo.live_file.parent
    async with seated(demo, "Grom", (140, 40)) as user:
        with files_touched(tmp_path) as touched:
            seen = await user.keys("up")
            for key in KEYS:
                seen += await user.keys(key)
                if user.app.screen is not user.app.main_screen:
                    seen += await user.keys("enter")
                    await user.keys("escape escape escape")
            for word in ("demo", "ROUND", "Day 10", "Delayed spell", "Quicken", "Ila"):
                seen += await user.click(word, which=0) + await user.keys("escape escape")
    after = demo("show --all")
    for view in (before, after):
        view["mages"] = [mage for mage in view["mages"] if mage["name"] != "Grom"]
    assert after == before
    drafts = tmp_path / "state"
    assert all({campaign, drafts} & {path, *path.parents} for path in touched)
    assert "Journal, newest first" in seen
    assert not any(word in seen for word in ("Villain", "Butler", "◆", "Senility", "MA 14"))


@on_the_loop
async def test_twins_show_a_seat_the_same_screens(tmp_path):
    tours = []
    for name, secrets, rolls in (("a", ["add Villain --ruleset fifth --hidden"], [97, 93, 48]), ("b", [], [97, 48])):
        game = Game(tmp_path / name, "new test", *PARTY, *secrets)
        async with seated(game, "Ila", rng=Loaded(rolls, 1)) as user:
            tour = [
                await user.keys(keys)
                for keys in ("c", "enter", "=grom enter", "i", "l", "escape colon =rules enter", "escape")
            ]
            game("resume Ila --answer nearby=Grom --dice 1,5")
            tour.append(await user.until("46-50", "Tab: the dice"))
            tours.append(
                [*tour, *[await user.keys(keys) for keys in ("tab", "escape", "colon =why enter", "escape l")]]
            )
    assert tours[0] == tours[1]
