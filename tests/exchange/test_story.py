"""What the story tells, and under which date."""

import re

import pytest

ILA = "add Ila --ruleset spelljammer sp=200 hp=24 ma=18"


def story(game, flags="--gm-view"):
    return game(f"export journal --brief {flags}")["document"]


def items_by_date(game, flags="--gm-view"):
    """The items of the lists, without their emphasis, under the heading that dates them."""
    found = {}
    for line in story(game, flags).partition("## Where things stand")[0].splitlines():
        if line.startswith("##"):
            date = re.search(r"Day \d+", line)[0]
        elif line.startswith("- "):
            found.setdefault(date, []).append(line[2:].replace("*", ""))
    return found


def standing(game):
    return story(game).partition("## Where things stand")[2]


def test_each_thing_stands_under_its_own_day(game):
    game(ILA, "evening One", "advance 2d", "cast Ila Bolt cost=1 --row 61 --dice 1", "advance 3d", "note Dark")
    game("advance 2w", "world add Well")
    told = items_by_date(game)
    assert list(told) == ["Day 3", "Day 10", "Day 20"]
    assert ("Blindness for 7 days" in told["Day 3"][0], told["Day 10"]) == (True, ["Ila recovers from Blindness."])
    assert "### Day 6\n\n*(secret)*\n\n> Dark\n" in story(game)


def test_a_span_of_days_has_what_fell_on_them_while_time_passed(game):
    game(ILA, "cast Ila Bolt cost=1 --row 61 --dice 1", "advance 4w")
    assert items_by_date(game, "--from 7 --to 9") == {"Day 8": ["Ila recovers from Blindness."]}
    assert items_by_date(game, "--from 9") == {}


def test_a_fight_is_one_line(game):
    game(ILA, "add Ogre --ruleset companion hp=40 --side foe", "learn Ila Bolt chance=60 --harms 5", "learn Ila Ward")
    game("encounter start", "cast Ila Bolt target=Ogre --dice 10", "round", "cast Ila Bolt target=Ogre --dice 20")
    game("do Ila hurt amount=4", "round", "cast Ila Ward --dice 80", "do Ila hurt amount=3", "encounter end")
    fight = "A fight of 3 rounds with Ogre. Ila casts Bolt twice, and fails at Ward."
    assert items_by_date(game, "") == {"Day 1": [f"{fight} Ila is hurt: HP 24 → 17."]}
    assert "Ogre is hurt: HP 40 → 30. (secret)" in items_by_date(game)["Day 1"][0]


def test_a_fight_that_is_left_to_run_out_takes_in_nothing_later(game):
    game(ILA, "learn Ila Bolt", "encounter start", "advance 1d", "cast Ila Bolt --dice 10", "encounter start")
    assert items_by_date(game) == {"Day 1": ["A fight."], "Day 2": ["Ila casts Bolt.", "A fight begins."]}


def test_a_foe_who_is_renamed_stays_in_their_earlier_fights(game):
    game(ILA, "add Ogre --ruleset companion hp=40 --side foe", "learn Ila Bolt chance=60 --harms 5")
    game("encounter start", "cast Ila Bolt target=Ogre --dice 10", "encounter end", "rename Ogre Grusk")
    assert "A fight with Ogre." in story(game, "")
    assert "A fight with Ogre." in game("recap")["evening"]["happenings"][0]["text"]


def test_a_hidden_foe_is_not_named(game):
    game(ILA, "add Ogre --ruleset companion --side foe --hidden", "encounter start", "do Ogre hurt amount=3")
    assert "Ogre" not in story(game, "")


@pytest.mark.parametrize("second_roll", ["2,3,7", "5,2"], ids=["backlash", "success"])
def test_a_defiling_is_told_with_its_wound_however_the_cast_ends(game, second_roll):
    game("add Tam --ruleset savage", "add Juno --ruleset savage")
    game(f"cast Tam Blast cost=2 place=mill --dice 1,1,{second_roll} --answer defile=yes --answer ally=Juno")
    (told,) = items_by_date(game)["Day 1"]
    assert all(words in told for words in ("Juno takes one wound", "Defiled land (mill)"))
    game("advance 1d")
    assert len(items_by_date(game)["Day 1"]) == 1  # the hour of dead magic ends untold
    assert "Wounds 1" in standing(game).partition("Juno")[2]


@pytest.mark.parametrize(("benny", "told"), [("5,2", "Tam casts Blast."), ("2,2", "Tam fails at Blast.")])
def test_a_cast_that_was_rolled_again_is_told_as_it_came_out(game, benny, told):
    game("add Tam --ruleset savage", "cast Tam Blast cost=2 --dice 2,3", f"benny Tam --dice {benny}")
    assert items_by_date(game) == {"Day 1": [told]}


def test_like_miscasts_are_told_together_with_their_dates(game):
    game(ILA, "learn Ila Bolt", "learn Ila Ward", "cast Ila Bolt --row 14", "cast Ila Bolt --row 14", "advance 2d")
    game("cast Ila Ward --row 14", "cast Ila Bolt --row 83")
    told = items_by_date(game)
    assert [item.partition(".")[0] for item in told["Day 1"]] == [
        "Ila miscasts Bolt twice and Ward once, the last time on Day 3"
    ]
    assert ["Migraines" in item for item in told["Day 3"]] == [True]


def test_miscasts_that_leave_something_behind_keep_their_own_days(game):
    game(ILA, "cast Ila Bolt cost=1 --row 61 --dice 2", "advance 1d", "cast Ila Bolt cost=1 --row 61 --dice 3")
    told = items_by_date(game)
    assert ("for 14 days" in told["Day 1"][0], "for 21 days" in told["Day 2"][0]) == (True, True)


def test_everyone_stands_with_their_harms_and_lowered_scores(game):
    game(ILA, "afflict Ila senility", "set Ila nl=5", "add Juno --ruleset spelljammer")
    ila, _, juno = standing(game).partition("Juno")
    assert all(fact in ila for fact in ("HP 24/24", "Non-lethal 5", "MA 16 of 18", "Senility"))
    assert not any(fact in juno for fact in ("Non-lethal", "MA"))
    assert "MA" not in story(game, "")


def test_a_wizards_story_has_the_whole_diary_and_speaks_of_no_players(game):
    game(ILA, "note 'Before *the* change'", "wizard on", "note After", "afflict Ila senility")
    told = game.text("export journal --brief")
    assert all(words in told for words in ("> Before *the* change", "> After", "Senility"))
    assert not any(word in told for word in ("secret", "players", "GM"))


def test_tries_at_one_spell_and_copies_of_one_foe_are_counted(game):
    game(ILA, "learn Ila Bolt chance=60", "add Rat --ruleset companion --side foe", "copy Rat 1", "encounter start")
    game("do Rat hurt amount=1", "do 'Rat 2' hurt amount=1", "cast Ila Bolt --dice 80", "cast Ila Bolt --dice 10")
    game("encounter end", "retire Rat")
    (told,) = items_by_date(game)["Day 1"]
    assert "with Rat ×2. Ila casts Bolt once in 2 tries." in told


def test_afflictions_recoveries_and_levels_are_told_once_each(game):
    game(ILA, "invent Ila Cough --for 10d", "afflict Ila blindness --for 2w", "advance 1d", "end Ila cough")
    game("cure Ila remove-curse", "level Ila hp+=4")
    assert items_by_date(game) == {
        "Day 1": ["Ila is afflicted: Cough for 10 days.", "Ila is afflicted: Blindness for 14 days."],
        "Day 2": [
            "Ila recovers from Cough.",
            "Ila recovers from Blindness, thanks to Remove curse.",
            "Ila gains a level: HP max set to 28.",
        ],
    }


def test_a_secret_that_is_cured_with_an_open_effect_stays_secret(game):
    game(ILA, "afflict Ila blindness --for 2w", "afflict Ila deafness --for 2w --secret", "cure Ila remove-curse")
    assert "Deafness" not in story(game, "")
    assert "Ila recovers from Deafness, thanks to Remove curse. (secret)" in items_by_date(game)["Day 1"]


def test_an_evenings_dates_name_their_year_once(game):
    game("calendar --months Thaw:30,Sowing:30 --start '29 Sowing 1492'", "evening One", "advance 1d")
    game("evening Two", "advance 1d")
    assert "One (29 Sowing to 30 Sowing 1492)" in story(game)
    assert "Two (30 Sowing 1492 to 1 Thaw 1493)" in story(game)


def test_a_miscast_is_told_with_the_ranges_of_what_the_wizard_was_not_told(game):
    game("wizard on", "add Oren --ruleset puissance puissance=30", "cast Oren Ward spent=4 --miscast --dice 16,?")
    assert items_by_date(game, "")["Day 1"][0].endswith("Weakened for 4 to 40 days. Puissance is now 16 to 26.")
