"""The short lines of a fight say whose each change is, and leave no number unexplained."""

import pytest

from tests.fights.test_target_lines import newest
from tests.support.app import on_the_loop, opened
from tracker.tui.drawings import reports
from tracker.views.upshot import upshot_of


def lately(game):
    return [line.plain[2:] for line in reports.brief(newest(game), 200)]


@pytest.fixture
def mice(game):
    game("add Pip --ruleset mausritter", "add Burr --ruleset mausritter hp=5 str=11")
    game("learn Pip Fireball", "learn Pip Heal")
    return game


@pytest.fixture
def table(game):
    game("add Ila --ruleset fifth class=wizard level=5 hp=32", "add Wren --ruleset fifth hp=12")
    return game


def test_the_casters_line_is_named_after_a_targets(mice):
    mice("cast Pip Fireball target=Burr --dice 6,3,19,2")
    assert {"Pip: Drained", "Pip's WIL save fails, with 19."} <= set(lately(mice))
    assert not any("lands on" in line.text for line in upshot_of(newest(mice)).others)


def test_the_log_names_the_subject_once_it_has_named_another(table):
    table("cast Ila Bless target=Wren,Ila")
    assert {"Wren: Bless for 1 minute", "Ila: Bless for 1 minute"} <= set(table("log")["entries"][-1]["lines"])


def test_what_gets_past_the_hit_points_is_told_with_its_save(mice):
    mice("damage 8 Burr --dice 15")
    assert lately(mice) == ["Burr: 8 damage, STR 11 → 8, down, injured and incapacitated. The STR save fails, with 15."]
    mice("cast Pip Heal target=Burr --dice 1", "cast Pip Heal target=Burr --dice 1")
    assert lately(mice)[1:] == ["Burr: 1 healing, STR 9 → 10"]


def test_a_targets_injury_does_not_head_the_card(mice):
    mice("damage 5 Burr", "cast Pip Fireball target=Burr --dice 2,20")
    assert "Injured" in mice.text("show Burr")
    assert upshot_of(newest(mice)).curse is None


def test_down_and_dying(table):
    table("damage 15 Wren")
    assert lately(table) == ["Wren: 15 damage, down and dying"]
    table("do Wren heal amount=3")
    assert lately(table)[0].startswith("Wren: 3 healing, no longer dying")


def test_a_lost_spell_is_no_wound_and_nobody_is_named_twice(table):
    table("encounter start", "cast Ila Haste target=Wren", "damage 3 Wren", "damage 4 Ila --dice 2")
    assert "Wren: Wren" not in table.text("log")
    assert "AC" not in table.text("recap")


def test_a_casting_rolls_sum_can_be_checked(game):
    game("add Avon --ruleset dungeon-world bonus=2", "add Tam --ruleset savage wounds=2")
    assert "the casting roll: 6 + 2 = 8" in game.text("cast Avon Light --dice 6 --answer price=strain")
    assert "A total of 5 (7 - 2)." in game.text("cast Tam Bolt cost=1 --dice 1,7")


def test_a_boon_is_not_inflicted(table):
    assert "grants Blessed" in table.text("learn Ila Bless")


def test_a_word_to_the_gm_has_no_mark_of_a_secret(table):
    table("add Ogre --ruleset fifth --side foe", "encounter start", "encounter end")
    assert lately(table)[-1] == "These foes stay on the roster until they are retired: Ogre"
    table("cast Ila Bless target=Ila")
    number = table("log")["entries"][-1]["n"]
    table("damage 4 Ila --dice 20", f"retract {number}")
    dropped = [line for line in lately(table) if "that roll is dropped" in line]
    assert [line.endswith("dropped.") for line in dropped] == [True]
    assert "dropped" not in table.text("log --player-view")


def test_the_foes_retire_in_one_line(table):
    table("add Rat --ruleset fifth --side foe --count 3", "encounter start", "encounter end --retire-foes")
    assert lately(table)[1:] == ["Retired: Rat 1, Rat 2 and Rat 3"]


def test_being_stunned_has_one_length(game):
    game("add Tam --ruleset savage", "afflict Tam stunned")
    assert "until they recover" in game.text("recap")


@on_the_loop
async def test_the_cast_dialog_says_how_far_real_dice_reach(table):
    table("learn Ila Bless")
    async with opened(table) as user:
        await user.keys("c", "costs a level 1 slot")
        await user.keys("equals_sign", "in the whole campaign, saves included")


@on_the_loop
async def test_a_request_for_anothers_real_dice_names_them(table):
    table("cast Wren Bless target=Wren", "learn Ila Zap --harms 3", "dice typed")
    async with opened(table) as user:
        await user.keys("c enter =wren enter", "Wren, 1d20: the save to keep concentrating")
