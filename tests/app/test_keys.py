"""One key for each thing: the help, the footer, the palette, the list of effects, and letters that are no keys."""

import re

import pytest

from tests.support.app import on_the_loop, opened, seated
from tracker.tui.commands import COMMANDS, HELP, STRAY_LETTERS
from tracker.tui.widgets.keybar import key_name

ILA = "add Ila --ruleset spelljammer"
IN_THE_HELP = [COMMANDS[name] for column in HELP for task in column.values() for name in task]


@pytest.mark.parametrize("size", [(45, 30), (80, 24)])
@on_the_loop
async def test_the_help_is_one_screen_with_the_rest_a_key_away(demo, size):
    async with opened(demo, size) as user:
        screen = await user.keys("question_mark", "Tab a")
        assert all(f" {key_name(command.first_key)} " in screen for command in IN_THE_HELP)
        assert not user.app.screen.text.lines_below
        await user.keys("colon =calendar", "Set the calendar")


def test_the_help_leaves_out_only_keys_that_are_named_where_they_matter():
    left_out = {each.first_key for each in COMMANDS.values() if each.keys and each not in IN_THE_HELP}
    assert set(map(key_name, left_out)) == {"i", ">", "!", "?", ":", "Del"}


@on_the_loop
async def test_the_footer_has_the_keys_that_matter_now(game):
    def words(screen):
        return re.findall(r"[A-Z][a-z]+", screen.splitlines()[-1])

    async with opened(game, (140, 40)) as user:
        assert "Cast" not in words(user.screen)
        assert "Damage" not in words(await user.keys("a =spel enter =Ila enter", "c Cast", "f Fight"))
        assert "Time" not in words(await user.keys("f", "Space Round", "d Damage", "h Heal", "e Effects"))
    async with opened(game, (45, 30)) as user:
        assert words(await user.keys("escape")) == ["Space", "Round", "Cast", "Damage", "Help"]


@on_the_loop
async def test_each_word_that_people_try_finds_its_command_first(demo):
    found = {
        "copy": "mages.copy",
        "condition": "effects.manage",
        "cure": "effects.manage",
        "print": "files.sheet_page",
        "sheet": "files.sheet_page",
        "graph": "graph.show",
        "invite": "serving.invite",
        "ssh": "inviting.invite",
        "monster": "mages.add_foe",
        "rest": "time.rest",
        "sleep": "time.sleep",
        "undo": "history.undo",
        "edit": "mages.edit",
        "day": "time.advance",
        "hide": "secrets.hide_mage",
        "rules": "looking.rules",
        "import": "files.import_mage",
    }
    async with opened(demo) as user:
        await user.keys("colon")
        for word, name in found.items():
            await user.keys(f"ctrl+u ={word}")
            assert user.app.screen.finder.chosen.value.name == name, word
        assert re.search(r"▸ C +Add copies", await user.keys("ctrl+u =copy"))


@on_the_loop
async def test_one_list_gives_cures_and_ends(game):
    game(ILA, "invent Ila Gout --for 3d")
    async with opened(game) as user:
        await user.keys("e =blind", "▸ Give Blindness")
        await user.keys("enter =9d enter e", "Gout", "Give an effect…", "ends Blindness")
        await user.keys("=remove enter")
        assert [name for name, _ in game.effects()] == ["gout"]
        await user.keys("e down ctrl+x", "▸ Give an effect…")
        await user.keys("up ctrl+x")
    assert game.effects() == []


@on_the_loop
async def test_the_word_curse_does_not_remove_one(game):
    game(ILA, "afflict Ila blindness")
    async with opened(game) as user:
        assert "▸ Remove curse" not in await user.keys("e =curse", "Remove curse")


@on_the_loop
async def test_what_is_typed_after_a_letter_that_is_no_key_runs_no_command(demo):
    assert set("DPxgNJzL") <= set(STRAY_LETTERS)
    before = demo("show")
    async with opened(demo) as user:
        for letter in "DxzL":
            await user.keys(f"{letter} =fu_f", f"{letter} is not a key")
            await user.keys("enter escape")
        await user.keys("N enter", "Tab a panel")
    assert demo("show") == before


@pytest.mark.parametrize("habit", ["d", "3 d", "d d d", "n n", "h enter", "e tab =+6 enter", "right 5 minus"])
@on_the_loop
async def test_a_key_with_a_new_meaning_changes_nothing_by_habit(game, habit):
    before = game(ILA, "afflict Ila blindness", "set Ila hp=3", "show")
    async with opened(game) as user:
        await user.keys(habit)
    assert game("show") == before


@on_the_loop
async def test_a_seat_has_the_same_keys(game):
    game("add Ila --ruleset spelljammer hp=20", "afflict Ila blindness")
    async with seated(game, "Ila") as user:
        await user.keys("d 7 enter h 2 enter", "15/20")
        await user.keys("e", "Ila's effects")
        await user.keys("escape n", "Write a page…")
