from tests.support.app import on_the_loop, opened
from tests.support.game import DAY, Game


@on_the_loop
async def test_from_a_first_start_to_three_miscasts(tmp_path):
    game = Game(tmp_path / "saves")
    async with opened(game) as user:
        user.sees("The sample", "I run the game")
        await user.keys("=run enter =test enter", "No mages yet. Press a")
        await user.keys("a =spel enter =Ila down =30 down down down down down down down =18 enter", "30/30", "MA 18")
        await user.keys("s =Bolt enter down 3 down 2 enter escape c = tab f", "Miscast     7%")
        await user.keys("enter", "1d100: the casting roll")
        await user.keys("=97 enter =93 enter =61 enter", "1d10: weeks of blindness")
        await user.keys("4 enter", "M I S C A S T", "BLINDNESS for 28 days", "30 → 28", "MA 18 → 16 ◆secret")
    async with opened(game) as user:
        user.sees("Where things stood", "Ila miscasts Bolt", "Blindness")
        await user.keys("a ctrl+r =pui enter =Oren down =20 enter s =Ward enter 4 enter escape")
        await user.keys("c ! =18 enter 9 enter 4 enter 5 enter 7 enter")
        await user.keys("enter", "Puissance 7 of 20", "Subdual 7")
        await user.keys("t =4w", "If 28 days pass", "Senility deepens")
        await user.keys("enter", "MA 10 → 8", "Blindness ends")
        await user.keys("escape t =5d enter escape", "Puissance 12 of 20")
        await user.keys("a ctrl+r =sav enter =Tam enter c =Bolt down tab 2 enter 1 enter 1 enter", "Defile the land")
        await user.keys("y enter", "Which ally", "Oren")
        await user.keys(
            "=oren enter 2 enter 3 enter 7 enter", "Rattled for the encounter: -2 to casting", "Defiled land"
        )
    assert (game.stats("ma", name="Ila"), game.world()) == (8, [("defiled-land", None), ("dead-magic", 60)])


@on_the_loop
async def test_casting_the_same_spell_again_takes_two_keys(demo):
    async with opened(demo) as user:
        await user.keys("c enter", "Ila casts Void Gate")
        await user.keys("c enter", "Ila casts Void Gate")
    assert [entry["text"] for entry in demo("log --last 2")["entries"]] == ["Ila casts Void Gate"] * 2


@on_the_loop
async def test_a_wrong_entry_is_stepped_back_and_escape_changes_nothing(demo):
    before = demo("dice typed", "log")
    async with opened(demo) as user:
        await user.keys("down c enter =101 enter", "cannot show")
        await user.keys("=99 enter =61 enter", "weeks of blindness")
        await user.keys("backspace =48 enter", "Who is within range?")
        await user.keys("=ila, =tam, =goat down enter", "1d3: whom it lands on", "Ila, Tam, goat")
        await user.keys("backspace backspace backspace backspace", "Juno casts", "Success")
        await user.keys("enter =99 enter escape", "Juno · Spelljammer")
    assert demo("log") == before


@on_the_loop
async def test_enter_leaves_a_roll_to_the_app_and_the_cast_can_be_taken_back(demo):
    demo("dice typed")
    async with opened(demo) as user:
        await user.keys("down c enter =99 enter =61 enter enter", "BLINDNESS for")
        await user.keys("r 5 enter", "SUCCESS")
    assert (demo.effects("Juno"), demo.stats("sp", name="Juno")) == ([("migraines", None)], 19)


@on_the_loop
async def test_the_odds_follow_the_fields(demo):
    async with opened(demo) as user:
        await user.keys("down c", "Success    70%", "Miscast     7%")
        await user.keys("tab s", "Miscast     4%")
        await user.keys("down =-15", "Success    55%")
        await user.keys("=x", "must be a whole number")
        await user.keys("escape down c ?", "48.9% with defiling", "Short circuit")


@on_the_loop
async def test_a_barred_cast_says_why_and_can_be_forced_onto_a_row(demo):
    demo("afflict Ila amnesia")
    async with opened(demo) as user:
        await user.keys("escape", "Cannot cast: Amnesia")
        await user.keys("c enter", "Cannot cast: Amnesia.", "* Force")
        await user.keys("* # =spasms enter", "M I S C A S T", "SPASMS", "DEX 15 → 10")


@on_the_loop
async def test_a_cast_is_checked_again_after_another_logins_change(demo):
    demo("dice typed")
    async with opened(demo) as user:
        await user.keys("down c enter =99 enter")
        demo("set Juno sp=0")
        await user.keys("=61 enter", "cannot cast Mend Hull: it takes 1 SP")
        demo("set Juno sp=9")
        await user.keys("enter 1 enter", "9 → 8")
    assert demo.effects("Juno")[-1] == ("blindness", 7 * DAY)


@on_the_loop
async def test_in_solo_play_the_app_rolls_secret_tables_and_dice_may_decide(demo):
    demo("dice typed", "solo on")
    async with opened(demo) as user:
        user.sees("SOLO")
        await user.keys("/ =oren enter c enter", "How did the casting roll go?", "Let the dice decide")
        await user.keys("=crit enter", "MISCAST")
        await user.keys("c enter =let enter enter Y", "Cast again")
        await user.keys("escape v", "Look behind the veil?")
        assert "Senility" not in await user.keys("enter", "SOLO")
        await user.keys("v y enter", "SECRETS", "Senility")


@on_the_loop
async def test_by_mouse_alone(demo):
    async with opened(demo, (200, 40)) as user:
        await user.click("20/22", "Juno · Spelljammer")
        await user.click("Damage", "Damage to whom?")
        await user.click("Cancel")
        await user.click("More")
        await user.click("Spend points", "19/22")
        await user.click("Cast", "Juno casts")
        await user.click("slow", "Miscast     4%")
        await user.click("Ward", "Juno casts Ward", which=0)
