"""What a miscast has let loose joins the roster as foes."""

import pytest

from tests.support.app import on_the_loop, opened
from tests.support.game import Game
from tracker.actions.campaigns.viewer import Home
from tracker.actions.changes.creatures import BringToFight
from tracker.actions.forms import ActionForm
from tracker.actions.perform import perform


@pytest.fixture
def game(tmp_path):
    return Game(tmp_path, "new c", "add Oren --ruleset puissance", "add Guard --ruleset companion")


def foes(game, *flags):
    mages = game(" ".join(["show", *flags]))["mages"]
    return [(mage["name"], mage["ruleset"]) for mage in mages if mage["side"] == "foe"]


def test_the_undead_come_by_their_count_in_the_partys_game_and_one_undo_takes_them_back(game):
    game("world add undead count=3", "world fight undead hp=13")
    assert foes(game, "--player-view") == [(name, "puissance") for name in ("Undead 1", "Undead 2", "Undead 3")]
    assert game.stats("hp", name="Undead 3") == 13
    assert game.world() == []
    game("undo")
    assert (foes(game), game.world()) == ([], [("undead", None)])


def test_a_second_creature_of_a_name_gets_a_number(game):
    game(*["world add chaos-creature", "world fight chaos-creature"] * 2)
    assert [name for name, _ in foes(game)] == ["Chaos creature", "Chaos creature 2"]


def test_a_second_band_is_numbered_on_from_the_first(game):
    game(*["add Rat --ruleset companion --side foe --count 2"] * 2, "copy 'Rat 1'")
    assert [name for name, _ in foes(game)] == ["Rat 1", "Rat 2", "Rat 3", "Rat 4", "Rat 5"]


def test_a_secret_monster_stays_secret_unless_the_gm_says_otherwise(game):
    before = game.text("show --player-view"), game.text("log --player-view")
    game("world add monster class=4", "world fight monster --name Crab --count 2")
    assert (game.text("show --player-view"), game.text("log --player-view")) == before
    game("undo", "world fight monster --name Crab --no-hidden")
    assert foes(game, "--player-view") == [("Crab", "puissance")]
    assert "onster" not in game.text("log --player-view")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["world add undead count=101"], "from 1 to 100 at once"),
        (["world add undead", "add Tam --ruleset savage"], "name the foes' ruleset"),
    ],
)
def test_what_cannot_be_guessed_is_refused(game, lines, cause):
    game(*lines)
    assert cause in game.fails("world fight undead")["error"]


@on_the_loop
async def test_in_the_app_the_form_starts_with_what_the_entry_says(game):
    game("world add undead count=2")
    async with opened(game) as user:
        await user.keys("escape w enter =fight enter", "Into the fight (Puissance)")
        await user.keys("enter", "Undead 1 and Undead 2 join")
    assert foes(game, "--player-view") == [("Undead 1", "puissance"), ("Undead 2", "puissance")]


def test_a_form_that_is_told_no_ruleset_starts_on_the_partys(game):
    game("world add undead")
    session = Home.at(game.saves).open(None, False)
    form = ActionForm(session.reader(), BringToFight, {"entry": "undead"})
    action = BringToFight(**form.values({field.key: field.value for field in form.fields}))
    perform(session, action)
    assert foes(game) == [("Undead", "puissance")]
