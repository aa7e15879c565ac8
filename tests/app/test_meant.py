"""A key does what its user means: as one step, by the rules, and never by surprise."""

import re
import threading
from pathlib import Path

import pytest

from tests.support.app import on_the_loop, opened, seated
from tests.support.seats import Seat, table
from tracker.base import progress

TWO = ("add Ann --ruleset companion hp=10", "add Bob --ruleset companion hp=10")
A_CAST_THAT_WAITS = "cast Oren Spark"  # the GM says how it went


def hit_points(game):
    return [mage["stats"]["hp"]["value"] for mage in game("show")["mages"]]


def players_log(game):
    return game.text("log --player-view")


@on_the_loop
async def test_damage_to_two_people_is_one_step_to_undo_and_to_play_again(game):
    game(*TWO, "note Mistake")
    async with opened(game) as user:
        await user.keys("3 d =ann,bob enter enter", "Ann: 3 damage", "Bob: 3 damage")
        assert hit_points(game) == [7, 7]
        await user.keys("u")
        assert hit_points(game) == [10, 10]
        await user.keys("U")
    game("retract 3")
    assert hit_points(game) == [7, 7]


@on_the_loop
async def test_damage_that_is_abandoned_halfway_reaches_nobody(game):
    game(*TWO, "dice typed")
    async with opened(game) as user:
        await user.keys("d =ann,bob enter =1d6 enter enter", "1d6")
        await user.keys("escape")
        assert hit_points(game) == [10, 10]
        await user.keys("d =ann,bob enter =1d6 enter 2 enter 5 enter")
    assert hit_points(game) == [5, 8]


@on_the_loop
async def test_players_read_a_step_on_several_as_if_the_hidden_mage_were_not_in_it(game):
    game(*TWO, "hide Bob")
    async with opened(game) as user:
        await user.keys("3 d =ann,bob enter enter")
    assert "Ann takes 3 damage" in players_log(game)
    assert players_log(game).count("damage") == 1
    assert "Bob" not in players_log(game)


@pytest.mark.parametrize("is_secret", [False, True])
@on_the_loop
async def test_an_effect_from_a_card_reaches_all_its_targets_in_one_step(game, is_secret):
    game("add Ila --ruleset spelljammer", "learn Ila Hex chance=95", *TWO, "dice typed")
    async with opened(game) as user:
        await user.keys("c at =ann,bob enter enter 5 enter Y e =Slowed")
        await user.keys("tab tab tab tab tab y enter" if is_secret else "enter")
    assert game.effects("Ann") == game.effects("Bob") == [("slowed", None)]
    assert ("Slowed" in players_log(game)) != is_secret
    game("undo")
    assert game.effects("Ann") == game.effects("Bob") == []


@on_the_loop
async def test_moving_everyone_to_a_fork_is_one_step(game):
    game(*TWO)
    async with opened(game) as user:
        await user.command("rulesets")
        await user.keys("enter =fork_it enter enter", "Move mages to")
        await user.keys("enter")
    assert {mage["ruleset"] for mage in game("show")["mages"]} == {"my-companion"}
    assert {mage["ruleset"] for mage in game("undo", "show")["mages"]} == {"companion"}


async def select_stat(user, key):
    while user.app.window.selected_stat.key != key:
        await user.keys("right")


@on_the_loop
async def test_minus_and_plus_leave_hit_points_to_damage_and_healing(game):
    game("add Ila --ruleset fifth hp=30", "learn Ila Ward --for 10m concentration=yes")
    game("cast Ila Ward target=Ila")
    assert game.mage()["keeping"]
    async with opened(game) as user:
        await select_stat(user, "hp")
        await user.keys("4 0 minus", "Press d for damage.")
        await user.keys("plus", "Press h to heal.")
        assert game.stats("hp") == 30
        await user.keys("d 4 0 enter", "Ila: 40 damage, down")
        assert (game.stats("hp"), game.mage()["keeping"]) == (0, [])
        await user.keys("h 5 enter", "Ila: 5 healing")


@on_the_loop
async def test_minus_and_plus_move_only_the_selected_pool_where_the_rules_would_move_another(game):
    game("add Pip --ruleset mausritter hp=4 str=6/9")
    async with opened(game) as user:
        await select_stat(user, "hp")
        await user.keys("d 2 enter", "Pip: 2 damage")
        await user.keys("plus")
        await select_stat(user, "str")
        await user.keys("minus")
    assert game.stats("hp", "str") == (3, 5)


@pytest.mark.parametrize(
    ("before", "keys", "after"),
    [
        ("20/20", "tab tab =+6", (26, 26)),
        ("12/20", "tab tab =26", (18, 26)),
        ("20/20", "tab tab =-5", (15, 15)),
        ("12/20", "tab =25 tab =26", (25, 26)),
        ("12/20", "tab =+3", (15, 20)),
    ],
)
@on_the_loop
async def test_a_pools_maximum_has_its_own_field_and_a_rise_comes_full(game, before, keys, after):
    game(f"add Ann --ruleset companion hp={before}")
    async with opened(game) as user:
        await user.keys("colon =edit enter", "HP max")
        await user.keys(f"{keys} enter")
    hp = game.mage()["stats"]["hp"]
    assert (hp["value"], hp["max"]) == after


@pytest.mark.parametrize("keys", ["t =next enter", "3 space", "t =10m enter", "t =1d4_rounds enter"])
@on_the_loop
async def test_a_key_that_would_pass_more_than_a_round_of_an_encounter_asks_first(game, keys):
    game(*TWO, "invent Ann Haste --for 10r", "encounter start")
    before = game("show")
    async with opened(game) as user:
        await user.keys(keys, "Let time pass?", "An encounter is on")
        await user.keys("enter")
        assert game("show") == before
        await user.keys(f"{keys} y enter")
    assert game("show") != before


@on_the_loop
async def test_space_passes_a_round_at_once_unless_a_cast_waits(game):
    table(game)("encounter start")
    async with opened(game) as user:
        await user.keys("space", "Round 2 begins")
        Seat(game, "Oren").waits(A_CAST_THAT_WAITS)
        await user.keys("space", "Let time pass?", "It will land whenever")
        assert "Round 3" not in await user.keys("enter")


@on_the_loop
async def test_a_notice_goes_when_the_campaign_has_moved_on(game):
    async with opened(table(game)) as user:
        await user.keys("i", "No cast is waiting")
        Seat(game, "Oren").waits(A_CAST_THAT_WAITS)
        assert "No cast is waiting" not in await user.until("WAITING")


@on_the_loop
async def test_a_seats_odds_follow_a_fight(game):
    # At rank 3 a slow cast backfires from 97, and a fast one from 94.
    game("add Ila --ruleset spelljammer", "learn Ila Bolt rank=3 chance=65")
    async with seated(game, "Ila") as user:
        await user.keys("escape", "4%")
        game("encounter start")
        await user.until("7%")
        game("encounter end")
        await user.until("4%")


@on_the_loop
async def test_each_cure_on_a_card_stands_with_its_effect(game):
    game("add Ila --ruleset spelljammer", "learn Ila Bolt", "dice typed")
    async with opened(game, (100, 40)) as user:
        card = await user.keys("c enter =97 enter =93 enter =61 enter 4 enter")
    card = card[card.index("BLINDNESS") :]
    assert card.index("Cured by Remove curse") < card.index("Senility") < card.index("Cured by Cure critical wounds")


@pytest.mark.parametrize(
    "keys",
    [
        "t 1 enter",
        "l =Mistake enter y enter",
        "colon =export_the_journal enter enter",
        "colon =import_a_table enter enter =t.csv enter enter",
    ],
)
@on_the_loop
async def test_long_work_shows_its_progress_while_it_runs(game, tmp_path, monkeypatch, keys):
    game("note Mistake", "add Ila --ruleset spelljammer", "afflict Ila senility", "set Ila sp=1")
    (tmp_path / "t.csv").write_text("d2,Result\n1,You glow.\n2,You hum.\n")
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_LINES", 0)
    drawn, seen, reach = threading.Event(), [], progress.Task.reach

    def reach_and_wait(task, done):
        """The work goes no further until its progress has been drawn."""
        reach(task, done)
        if task._is_shown:
            drawn.wait(20)

    monkeypatch.setattr(progress.Task, "reach", reach_and_wait)
    async with opened(game) as user:

        def look():
            if re.search(r": \d+%", user.screen):
                seen.append(user.screen)
                drawn.set()

        user.app.set_interval(0.05, lambda: None if seen else look())
        assert not re.search(r": \d+%", await user.keys(keys))
    assert seen


@pytest.mark.parametrize(("answer", "is_seen"), [("y", True), ("n", False)])
@on_the_loop
async def test_the_app_asks_whether_a_hidden_mages_spell_is_noticed(game, answer, is_seen):
    game("add Lich --ruleset fifth --hidden", "learn Lich Hex --for 1h", TWO[0])
    async with opened(game) as user:
        await user.keys("c enter =ann enter", "notice")
        await user.keys(f"{answer} enter")
    assert ("Hex" in game.text("show --player-view")) == is_seen


@on_the_loop
async def test_the_workshop_gets_a_deleted_ruleset_back_from_the_campaign(game):
    path = Path(game("ruleset new mine")["path"])
    game("add Wren --ruleset mine")
    path.unlink()
    async with opened(game) as user:
        await user.command("rulesets", "only in this campaign")
        await user.keys("enter enter", "Edit it")
    assert game("ruleset check mine")
    assert path.exists()


@on_the_loop
async def test_a_spell_that_was_kept_on_nobody_is_cast_again_on_nobody(game):
    game("add Ila --ruleset fifth", "learn Ila Fog spell_level=0 concentration=yes --for 2r --harms 1")
    game("encounter start", "cast Ila Fog")
    async with opened(game) as user:
        assert "nobody:" not in await user.keys("space", "Fog is in its last round")
        await user.keys("1")
    assert game.mage()["keeping"] == [{"name": "Fog", "on": None}]
    assert [entry["kind"] for entry in game("log")["entries"]].count("cast") == 2


def test_a_command_changes_a_maximum_too_and_refuses_what_could_mean_something_else(game):
    game("add Ann --ruleset companion hp=12/20")
    assert "hp/max+=6" in game.refused("set Ann hp/max=+6")
    assert "takes points" in game.refused("set Ann hp/max+=50%")
    assert "A seat can only" in Seat(game, "Ann").refused("set Ann hp/max+=6")
    game("set Ann HP/Max+=6")
    assert (game.stats("hp"), game.mage()["stats"]["hp"]["max"]) == (18, 26)


@on_the_loop
async def test_declining_a_retraction_goes_back_to_the_journal(game):
    game(*TWO)
    async with opened(game) as user:
        await user.keys("l enter", "Take back only this?")
        await user.keys("escape", "Journal, newest first")


@on_the_loop
async def test_a_backup_is_listed_and_confirmed_with_its_last_step(game):
    game(*TWO, "note Unmistakable")
    async with opened(game) as user:
        await user.command("restore_a_backup")
        await user.keys("=latest enter", "Go back to this backup?", "Unmistakable")


@on_the_loop
async def test_each_conflict_copy_is_named_but_not_to_the_players(game):
    for name in ("campaign-desk.json", "campaign-lap.json"):
        game.live_file.with_name(name).write_bytes(game.live_file.read_bytes())
    async with opened(game) as user:
        user.sees("campaign-desk.json", "campaign-lap.json")
        await user.keys("exclamation_mark", "both versions are kept")
        assert "campaign-" not in await user.keys("escape v", "The GM's view has 2 warnings.")
        assert "campaign-" not in await user.keys("exclamation_mark", "Press v")


@on_the_loop
async def test_the_story_is_at_its_newest_line_after_a_look_at_the_player_view(demo):
    demo("note Last")
    async with opened(demo) as user:
        before = await user.keys("escape", "Note: Last")
        assert await user.keys("v v") == before
