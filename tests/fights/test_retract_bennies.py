"""A cast and its Bennies are played again as if the retracted step had never been made."""

import cProfile
import shutil

import pytest

from tests.support.game import Game
from tracker.engine.state import Mage

START = (
    "add Tam --ruleset savage pp=30",
    "add Ally --ruleset savage",
    "add Grom --ruleset companion hp=50",
    "add Idle --ruleset companion",
    "learn Tam Blast --harms 6",
    "learn Tam Quicken --for 5r --gives hp=2",
    "note Diary",
)
BETTER = ("cast Tam Blast target=Grom --dice 2,3", "benny Tam --dice 1,2", "benny Tam --dice 5,1")
NO_BETTER = ("cast Tam Blast target=Grom --dice 5,3", "benny Tam --dice 2,1")
# A backlash ends the power that Tam keeps on Grom, whom these steps do not name.
BACKLASH = ("cast Tam Quicken target=Grom --dice 5,1", "cast Tam Blast --dice 2,3")
DEFILING = "benny Tam --dice 1,1,2,2,11 --answer defile=yes --answer ally=Ally"


@pytest.mark.parametrize("mistake", ["set Tam pp-=3", "rename Grom Other"])
@pytest.mark.parametrize("later", [BETTER, NO_BETTER, (*BACKLASH, DEFILING)], ids=["better", "no better", "backlash"])
def test_the_state_is_as_if_the_step_had_never_been_made(game, tmp_path, mistake, later):
    game(*START)
    twin = Game(shutil.copytree(game.saves, tmp_path / "twin"), *later)
    game(mistake, *later, f"retract {len(START) + 1}")
    assert (game("show"), game("notes")) == (twin("show"), twin("notes"))


def test_a_benny_copies_no_bystander(game):
    def mages_made(bennies):
        number = game("note Here", "log")["entries"][-1]["n"]
        game(*["cast Tam Blast --dice 2,3", "benny Tam --dice 5,1"] * bennies)
        profile = cProfile.Profile()
        profile.runcall(game, f"retract {number} --preview")
        code = Mage.__post_init__.__code__
        return sum(function.callcount for function in profile.getstats() if function.code is code)

    game(*START, *(f"add Bystander{number} --ruleset companion" for number in range(12)))
    assert mages_made(3) - mages_made(2) < 12
