"""Typing finds what it names, loses no text and does no harm, and the screens say what happened."""

import asyncio
import os
import re

import pytest
from rich.cells import cell_len
from textual import events

from tests.support.app import on_the_loop, opened
from tests.support.game import DAY, Game
from tests.support.short_cuts import played_once
from tracker.tui.commands import COMMANDS

LONG_NOTE = "We_crossed_the_salt_flats_by_night"
SPELLS = ["Alarm", "Wall of Fire", "Blink", "Charm", "Daze", "Fireball", "Gust", "Haste", "Jump", "Knock", "Summon"]
COMMAND_KEYS = [each.keys.split(",")[0] for each in COMMANDS.values() if each.keys and each.name != "looking.leave"]


@pytest.fixture
@played_once
def wizard(game):
    """Ila is alone, and Web is her twelfth spell."""
    game("add Ila --ruleset spelljammer", *(["learn", "Ila", spell] for spell in [*SPELLS, "Web"]))
    return game


@pytest.fixture
def defiler(game):
    game("add Tam --ruleset savage", "learn Tam Blast cost=3", "add 'Brother Odo' --ruleset savage", "dice typed")
    return game


async def paste(user, text):
    user.app.post_message(events.Paste(text))
    await user.pilot.pause()
    await user.app.keys.join()


def last_entry(game):
    return game("log --last 1")["entries"][0]["text"]


def notes(game, flags=""):
    return [note["text"] for note in game(f"notes {flags}")["notes"]]


# Typing finds


@pytest.mark.parametrize(("typed", "spell"), [("fireball", "Fireball"), ("fire", "Fireball"), ("we", "Web")])
@on_the_loop
async def test_any_spell_is_its_first_letters_and_two_keys(wizard, typed, spell):
    async with opened(wizard) as user:
        await user.keys(f"c ={typed} enter")
    assert last_entry(wizard) == f"Ila casts {spell}"


@on_the_loop
async def test_letters_in_the_cast_dialog_only_filter(wizard):
    before = wizard("log")
    async with opened(wizard) as user:
        await user.keys("c =sum", "▸ Summon")
        assert [option.label for option in user.app.screen.finder.rows] == ["Summon", "sum"]
        await user.keys("=x enter", "no such spell")
    assert wizard("log") == before


@on_the_loop
async def test_a_number_with_a_sign_changes_a_stat(wizard):
    wizard("set Ila hp=10")
    async with opened(wizard) as user:
        await user.keys("colon =edit enter down down down =+3 down down down down down down down =+1 enter")
    assert wizard.stats("hp", "ma") == (13, 16)


@on_the_loop
async def test_a_chance_may_be_typed_with_its_percent_sign(wizard):
    async with opened(wizard) as user:
        await user.keys("s enter =Zap enter down down down =65% enter escape c =zap", "Success    65%")


@on_the_loop
async def test_part_of_a_name_finds_the_ally(defiler):
    async with opened(defiler) as user:
        await user.keys("c enter 1 enter 1 enter y enter", "Which ally")
        await user.keys("=odo enter 5 enter 2 enter", "SUCCESS")
    assert defiler.stats("wounds", name="Brother Odo") == 1


@on_the_loop
async def test_a_stranger_is_the_ally_only_by_choice(defiler):
    async with opened(defiler) as user:
        await user.keys("c enter 1 enter 1 enter y enter =odd enter", "Which ally", "Nobody is called")
        await user.keys("down enter 5 enter 2 enter", "SUCCESS")
        await user.keys("tab", "odd takes one wound")
    assert defiler.stats("wounds", name="Brother Odo") == 0


@on_the_loop
async def test_the_card_of_a_defiled_success_shows_the_roll_that_succeeded(defiler):
    async with opened(defiler) as user:
        await user.keys("c enter 1 enter 1 enter y enter =odo enter 5 enter 2 enter", "SUCCESS", "die: 5, Wild Die: 2")


@pytest.mark.parametrize("die", "126")
@on_the_loop
async def test_a_die_is_no_answer_to_a_yes_or_no_question(defiler, die):
    async with opened(defiler) as user:
        await user.keys(f"c enter 1 enter 1 enter {die} enter", "Defile the land", "is no answer")
        await user.keys("n enter =11 enter")
    assert (defiler.stats("fatigue"), defiler.world()) == (1, [])


@pytest.mark.parametrize(
    ("word", "command"),
    [
        ("heal", "fights.heal"),
        ("damage", "fights.hurt"),
        ("rest", "time.sleep"),
        ("diary", "notes.diary"),
        ("learn", "spells.book"),
        ("level", "mages.level"),
        ("delete", "mages.remove"),
        ("save", "campaigns.say_where_saved"),
    ],
)
@on_the_loop
async def test_the_palette_knows_peoples_words(wizard, word, command):
    async with opened(wizard) as user:
        await user.keys(f"colon ={word}")
        assert user.app.screen.finder.chosen.value.name == command


@on_the_loop
async def test_a_result_does_not_swallow_the_next_key(wizard):
    wizard("dice typed")
    async with opened(wizard) as user:
        await user.keys("c enter =10 enter", "SUCCESS")
        await user.keys("5 minus", "14/20")
        await user.keys("c enter =10 enter t", "Let time pass")


@on_the_loop
async def test_a_path_completes_as_it_is_typed(demo, tmp_path):
    (tmp_path / "sheets").mkdir()
    demo("export mage Ila sheets/wizard.toml")
    async with opened(demo) as user:
        await user.command("import_a_mage")
        await user.keys("=sh", f"sheets{os.sep}")
        await user.keys("tab =w tab", f"sheets{os.sep}wizard.toml")
        await user.keys("tab =Twin enter", "Twin · Spelljammer")


# No text is lost


@on_the_loop
async def test_a_paste_into_a_note_keeps_its_lines_and_its_tabs(wizard):
    async with opened(wizard) as user:
        await user.keys("n enter")
        await paste(user, "Rope\t2 gp\r\nOil\rA map")
        await user.keys("ctrl+s")
    assert [line.split() for line in notes(wizard)[0].splitlines()] == [["Rope", "2", "gp"], ["Oil"], ["A", "map"]]


@on_the_loop
async def test_a_paste_into_one_line_keeps_all_its_words(wizard):
    async with opened(wizard) as user:
        await user.keys("colon =edit enter")
        await paste(user, "Ila\tthe\nRed\n")
        await user.keys("enter")
    assert wizard.mage()["name"] == "Ila the Red"


@on_the_loop
async def test_escape_asks_before_it_discards_a_long_note(wizard):
    async with opened(wizard) as user:
        await user.keys(f"n enter ={LONG_NOTE} escape", "Discard what you typed?")
        await user.keys("enter", "salt flats")
        await user.keys("escape escape", "salt flats")
        assert "salt flats" not in await user.keys("escape y enter")
    assert notes(wizard) == []


# Enter alone does no harm


@pytest.mark.parametrize("key", ["e", "e enter", "v", "delete"])
@on_the_loop
async def test_enter_alone_does_no_harm(wizard, key):
    before = wizard("afflict Ila blindness", "afflict Ila senility", "solo on", "show --gm-view")
    async with opened(wizard) as user:
        assert "Senility" not in await user.keys(f"{key} enter escape", "SOLO")
    assert wizard("show --gm-view") == before


# The screen says what is so


@on_the_loop
async def test_a_casting_roll_that_is_made_at_the_table_shows_only_the_rows_chances(game):
    game("add Oren --ruleset puissance", "learn Oren Spark")
    async with opened(game) as user:
        screen = await user.keys("c", "If it goes wrong")
    assert (screen.count("25%"), "100%" in screen, "Success" in screen) == (4, False, False)


@on_the_loop
async def test_every_option_of_a_field_is_in_sight_and_can_be_clicked(wizard):
    async with opened(wizard) as user:
        await user.keys("c", "fast", "[slow]", "Miscast     4%")
        await user.click("fast", "[fast]", "slow", "Miscast     7%")


@on_the_loop
async def test_a_raise_is_told_and_heads_the_card(defiler):
    async with opened(defiler) as user:
        await user.keys("c enter 8 enter 2 enter", "With a raise!")
        await user.keys("Y", "The spell works, with a raise")


@on_the_loop
async def test_a_rituals_row_that_makes_no_sense_is_headed_by_the_headache(wizard):
    wizard("learn Ila Ward ritual=yes", "dice typed")
    async with opened(wizard) as user:
        await user.keys("c =ward enter =99 enter =30 enter n enter")
        card = [line.plain for line in user.app.screen.text.body() if line.plain.strip()]
    assert "headache" in card[1].lower(), card


@on_the_loop
async def test_a_length_that_has_been_rolled_is_told_in_place_of_its_formula(wizard):
    wizard("dice typed")
    async with opened(wizard) as user:
        assert "1d10" not in await user.keys("c enter =99 enter =66 enter 9 enter", "DEAFNESS for 189 days")


@on_the_loop
async def test_no_row_is_told_as_a_face_that_its_die_lacks(game):
    game("add Oren --ruleset puissance", "learn Oren Spark", "dice typed")
    async with opened(game) as user:
        seen = await user.keys("c ! 4 enter", "MISCAST") + await user.keys("tab", "1d4")
    assert not re.search(r"12,? on 1d4|12 +MISCAST", seen), seen


@on_the_loop
async def test_senility_is_not_offered_as_no_secret(wizard):
    async with opened(wizard) as user:
        assert not re.search(r"Secret +\[no\]", await user.keys("e =sen enter", "Ila: Senility"))
        await user.keys("enter", "◆secret")


@on_the_loop
async def test_fields_go_by_their_labels(demo):
    async with opened(demo, (140, 40)) as user:
        seen = user.screen + await user.keys("c =bolt", "Special") + await user.keys("escape s")
        seen += await user.keys("escape / =tam enter c", "48.9%")
    assert not re.search(r"\b(sk|gk)\b|defile yes", seen), seen


@on_the_loop
async def test_an_empty_answer_is_refused_without_the_questions_id(defiler):
    async with opened(defiler) as user:
        await user.keys("c enter 1 enter 1 enter n enter 2 enter =hind enter")
        assert "detail cannot" not in (await user.keys("enter", "! ")).lower()


@on_the_loop
async def test_a_delayed_spell_with_no_name_is_told_in_good_words(game):
    game("add Oru --ruleset puissance", "dice typed")
    async with opened(game) as user:
        seen = await user.keys("c ! 3 enter 1 enter") + await user.keys("t =next enter", "goes off")
    assert "Oru's a spell" not in seen


@on_the_loop
async def test_a_refusal_names_a_key_and_no_flag(wizard):
    wizard("set Ila sp=0")
    async with opened(wizard) as user:
        assert "--" not in await user.keys("c enter", "Cannot cast", "* Force")


@on_the_loop
async def test_twelve_people_with_effects_take_a_line_each(game):
    names = [f"Wizard {letter}" for letter in "ABCDEFGHIJKL"]
    for name in names:
        game(["add", name, "--ruleset", "spelljammer"])
        game(*(["afflict", name, effect] for effect in ("blindness", "migraines", "insomnia", "arthritis")))
    async with opened(game) as user:
        lines = (await user.keys("escape")).splitlines()
    first = next(index for index, line in enumerate(lines) if "▸ Wizard A" in line)
    for name, line in zip(names, lines[first : first + 12], strict=True):
        assert re.search(f"{name} .*20/20.*Blindness", line)


@on_the_loop
async def test_one_mage_needs_no_roster(wizard):
    async with opened(wizard) as user:
        assert "Party" not in await user.keys("escape", "Ila · Spelljammer")
        await user.keys("a ctrl+r =comp enter =Grom enter", "Party")


@on_the_loop
async def test_the_players_window_shows_the_card_without_its_secret(wizard):
    async with opened(wizard, watching=True) as user:
        wizard("cast Ila Web --dice 97,93,66,9")
        async with asyncio.timeout(60):
            while user.app.screen is user.app.main_screen:
                await user.pilot.pause(0.05)
        screen = await user.keys("", "Ila casts Web", "M I S C A S T", "DEAFNESS for 189 days", "Remove curse")
        screen += await user.keys("tab", "66")
    assert not any(word in screen for word in ("Senility", "93", "Undo", "Cast again"))


@on_the_loop
async def test_an_advance_that_stopped_early_goes_on_to_where_it_was_heading(game):
    game("add Oren --ruleset puissance", "cast Oren Spark cost=1 --miscast --dice 3,7")
    async with opened(game) as user:
        await user.keys("t =3d enter =stop enter", "Day 1, 15:00", "Press > to go on")
        await user.keys(">", "Day 4, 08:00")
        await user.keys(">", "No advance has stopped early")
    assert game("show")["clock"] == {"day": 4, "time": "08:00"}


@pytest.mark.parametrize("key", COMMAND_KEYS)
@on_the_loop
async def test_every_screen_fits_a_phone(demo, key):
    async with opened(demo, (45, 30)) as user:
        for keys in (key, "enter"):
            screen = await user.keys(keys)
            assert all(cell_len(line) <= 45 for line in screen.splitlines()), screen
            for box in user.app.screen.query(".box"):
                assert user.app.screen.region.contains_region(box.region), screen
                assert "Esc" in screen, screen
            if (focused := user.app.focused) is not None:
                assert focused.region.area, screen
                assert user.app.screen.region.contains_region(focused.region), screen
        await user.keys("escape escape escape")
        assert user.app.screen is user.app.main_screen


# One player's wizard


@pytest.mark.parametrize(
    ("way", "wizard_keys", "view", "dice"),
    [
        ("run", "a =spel enter =Ila enter", "GM VIEW", "The app rolls"),
        ("one", "=spel enter =Ila enter =yes enter", "Ila · Spelljammer", "how it went"),
        ("alone", "=spel enter =Ila enter", "SOLO", "The app rolls"),
    ],
)
@on_the_loop
async def test_the_welcome_leads_to_a_first_cast(tmp_path, way, wizard_keys, view, dice):
    async with opened(Game(tmp_path / "saves")) as user:
        user.sees("I run the game", "I play one wizard", "I play alone", "Import a campaign", "The sample")
        await user.keys(f"={way} enter =Saltmoon enter {wizard_keys}", "Saltmoon", view)
        await user.keys("c", "Ila casts", dice)


@on_the_loop
async def test_the_welcome_imports_a_campaign(wizard, tmp_path):
    wizard("export campaign old.json")
    async with opened(Game(tmp_path / "elsewhere")) as user:
        await user.keys("=import enter =old.json enter", "Ila")


@on_the_loop
async def test_the_welcome_opens_the_sample(tmp_path):
    async with opened(Game(tmp_path / "saves")) as user:
        await user.keys("=sample enter", "Ila", "Juno", "Tam", "Oren", "Grom")


@on_the_loop
async def test_playing_alone_starts_with_a_casting_roll_that_the_app_can_make(tmp_path):
    async with opened(Game(tmp_path / "saves")) as user:
        await user.keys("=alone enter =Mine enter =pui enter =Oren enter c", "Success    55%", "Miscast     5%")


@on_the_loop
async def test_solo_screens_never_speak_of_a_gm(demo):
    demo("solo on")
    async with opened(demo, (140, 40)) as user:
        seen = user.screen
        for key in COMMAND_KEYS:
            seen += await user.keys(key) + await user.keys("escape escape")
    assert [line for line in seen.splitlines() if "GM" in line] == []


@pytest.mark.parametrize(
    ("ruleset", "rows"),
    [
        ("spelljammer", ["26-35", "46-50", "51-55", "56-60", "76-80"]),
        ("savage", ["2", "3", "6-8"]),
        ("puissance", ["3-4", "5", "9", "12", "13"]),
    ],
)
@on_the_loop
async def test_solo_miscasts_never_speak_of_a_gm(game, ruleset, rows):
    game("solo on", f"add Ila --ruleset {ruleset}", "add Grom --ruleset companion", "learn Ila Zap")
    async with opened(game, (140, 40)) as user:
        seen = ""
        for row in rows:
            seen += await user.keys(f"c # ={row} enter")
            for _ in range(3):
                if "Cast again" not in user.screen:
                    seen += await user.keys("enter")
            seen += await user.keys("escape")
    assert [line for line in seen.splitlines() if "GM" in line] == []


@on_the_loop
async def test_solo_play_says_why_the_app_rolls_a_table_itself(wizard):
    wizard("solo on", "dice typed")
    async with opened(wizard) as user:
        await user.keys("c", "The app rolls the table itself", "secret")


@on_the_loop
async def test_a_page_of_the_diary_is_written_read_edited_and_made_public(wizard):
    async with opened(wizard) as user:
        await user.keys("n enter =Rain. enter =No_inn. ctrl+s n enter =Sun. ctrl+s")
        await user.keys("n", "The diary and the notes", "Rain.", "No inn.", "Sun.")
        await user.keys("=rain enter e =_Cold. ctrl+s")
        assert (notes(wizard), notes(wizard, "--player-view")) == (["Rain.\nNo inn. Cold.", "Sun."], [])
        await user.keys("n =rain enter enter =public enter")
    assert notes(wizard, "--player-view") == ["Rain.\nNo inn. Cold."]


@on_the_loop
async def test_a_counter_is_added_spent_and_dropped(wizard):
    async with opened(wizard) as user:
        await user.keys("colon =counters enter =Gold down =120 enter", "Gold 120")
        await user.keys("left =45 minus", "Gold 75")
        await user.keys("colon =counters enter enter escape t 1 enter")
        assert (wizard.stats("gold"), wizard("show")["clock"]["day"]) == (75, 2)
        await user.keys("colon =counters enter =drop enter")
    assert "gold" not in wizard.mage()["stats"]


@on_the_loop
async def test_a_campaign_is_renamed_put_away_and_brought_back(wizard):
    wizard("afflict Ila blindness --for 3d")
    async with opened(wizard) as user:
        await user.command("rename_the_camp")
        await user.keys("=Saltmoon enter minus", "Miscast  Saltmoon", "19/20")
        await user.command("put_the_camp", "Put Saltmoon away?")
        await user.keys("enter", "19/20")
        await user.command("put_the_camp")
        assert "Saltmoon" not in await user.keys("y enter", "Welcome")
        await user.keys("=bring enter enter escape", "Miscast  Saltmoon", "19/20")
    assert wizard.effects() == [("blindness", 3 * DAY)]


@on_the_loop
async def test_a_refused_form_puts_the_cursor_on_the_value_at_fault(game):
    game("add Tam --ruleset savage")
    async with opened(game) as user:
        await user.keys("s =Armor enter tab tab tab 5 tab =+2_toughness enter", '"5" has no unit', "▸ Runs for")
        await user.keys("=5_rounds enter", "Tam learns Armor")
    assert game.mage("Tam")["spells"][0]["does"] == {"for": "5 rounds", "gives": {"toughness": "+2"}}


@on_the_loop
async def test_a_page_of_the_journal_moves_past_all_that_was_in_sight(demo):
    async with opened(demo) as user:
        await user.keys("l", "Tam casts Blast")
        assert "Tam casts Blast" not in await user.keys("pagedown pagedown")


@on_the_loop
async def test_a_solo_player_cannot_hide_their_own_wizard_by_a_slip(game):
    game("solo on", "add Ila --ruleset spelljammer")
    async with opened(game) as user:
        await user.keys("colon =hide enter", "out of your own sight", "Ila")
    assert game.mage("Ila", "--gm-view")["hidden"] is False


@on_the_loop
async def test_a_short_result_opens_no_dialog_when_its_key_comes_before_the_screen_is_laid_out(demo):
    async with opened(demo) as user:
        user.sees("Where things stood")
        screen = user.app.main_screen
        screen.dismiss_overlays()
        screen.start("mages.spend")
        assert "Esc Close" not in await user.keys("", "20/30")


@on_the_loop
async def test_someone_new_keeps_their_name_under_another_ruleset(game):
    game("add Ila --ruleset spelljammer")
    async with opened(game) as user:
        await user.keys("escape a =Grom ctrl+r =comp enter", "Someone new (Companion)", "Grom")
        await user.keys("enter", "For Grom")
