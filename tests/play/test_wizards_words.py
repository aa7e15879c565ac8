"""A wizard's player names rows as the app does, and reads lines that a person would say."""

import pytest

from tests.support.game import Game


@pytest.fixture
def mine(tmp_path):
    return Game(
        tmp_path / "mine",
        "new Mine",
        "wizard on",
        "add Ila --ruleset spelljammer hp=16",
        "learn Ila Bolt rank=4",
        "add Oren --ruleset puissance puissance=30 mp=100",
        "learn Oren Ward cost=4",
    )


def story(game, tmp_path):
    game(f"export journal {tmp_path / 'story.md'} --brief".replace("\\", "/"))
    return (tmp_path / "story.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("typed", "row"),
    [("--miscast --dice delay,4", "11"), ("--miscast --dice Backlash", "10"), ("--row wrong-target", "9")],
)
def test_a_command_takes_the_name_of_a_row(mine, typed, row):
    assert mine(f"cast Oren Ward {typed}")["rows"] == [row]


@pytest.mark.parametrize("typed", ["--row blinded", "--miscast --dice blinded"])
def test_a_name_that_several_rows_have_is_refused(mine, typed):
    assert "61, 62, 63" in mine.refused(f"cast Ila Bolt {typed}")


def test_only_a_row_that_does_more_leaves_something_out(mine):
    assert "Left out" not in mine.text("cast Ila Bolt --miscast --dice blind")
    assert "Left out" in mine.text("cast Oren Ward --miscast --dice weakened/drained")


def test_a_vague_wait_asks_for_a_guess(mine):
    assert "your best guess" in mine.refused("advance a few days")


def test_an_effect_says_each_fact_once(mine):
    mine("cast Oren Ward --row weakened")
    sheet = mine.text("show Oren")
    assert "Puissance 16 to 26 (usually 30)" in sheet
    assert ": Puissance -4 to -14. " in sheet
    mine("told Oren weakened size=9 --for 12d")
    assert "Weakened: 12 days left, Puissance -9. " in mine.text("show Oren")
    mine("invent Ila Lame dex=-? --for ?")
    assert ": DEX down by 1 or more." in mine.text("show Ila")
    mine("cast Ila Bolt --row arthritis")
    assert "curse level 4, 8 HP taken" in mine.text("show Ila")


def test_the_graph_has_the_sheets_words_and_no_stat_that_only_follows_another(mine):
    mine("afflict Ila migraines")
    mine("advance 1d")
    mine("level Ila sp+=4")
    assert "until cured" in mine.text("graph Ila")
    assert "SP/night" not in mine.text("graph Ila")
    assert "SP/night" in mine.text("graph Ila sp_per_night")
    assert "sp_per_night" in mine("graph Ila")["stats"]


def test_the_story_names_the_caster_and_says_what_was_learnt_or_not(mine, tmp_path):
    mine("cast Ila Bolt --miscast --dice ?")
    mine("cast Oren Ward --row weakened")
    mine("told Oren weakened size=9")
    told = story(mine, tmp_path)
    assert "**Ila miscasts Bolt.** *The GM did not say what came of it.*" in told
    assert "*The magic slams into Oren.*" in told
    assert "Oren finds out more. Weakened: " in told
    assert "→ 21" in told
    assert "the caster" not in told
