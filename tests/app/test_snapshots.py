"""Pictures of the main screens. After a deliberate change: scripts/test tests/app --snapshot-update"""

from random import Random

import pytest

from tests.support.app import press
from tests.support.cursed_wizard import EVENINGS
from tracker.actions.campaigns.viewer import Home
from tracker.tui.app import Miscast

SCREENS = {
    "recap": "",
    "roster": "right",
    "cast": "down down c question_mark",
    "prompt": "down c equals_sign =mend enter =99 enter =62 enter",
    "miscast": "down c equals_sign =mend enter =99 enter =66 enter 9 enter",
    "round": "4 space y enter",
    "advance": "t =3w",
    "graph": "escape G",
}
CROWD = [
    "Éowyn-Æthelflæd de la Fontaine-Montmorency",
    "魔法使いのマージョリー",
    "[b]x[/]",
    *(f"Apprentice {n}" for n in range(37)),
]
CURSES = "blindness deafness muteness insomnia arthritis senility spasms amnesia"
LOOKS = pytest.mark.parametrize(
    ("size", "theme"), [((45, 30), "night"), ((80, 24), "night"), ((140, 40), "day")], ids=["45x30", "80x24", "140x40"]
)


def matches(snap_compare, game, size, theme, keys):
    home = Home.at(game.saves)
    home.remember(theme=f"miscast-{theme}")
    return snap_compare(Miscast(home, rng=Random(1)), terminal_size=size, run_before=lambda pilot: press(pilot, keys))


@LOOKS
@pytest.mark.parametrize("screen", SCREENS)
def test_screen(snap_compare, demo, size, theme, screen):
    assert matches(snap_compare, demo, size, theme, SCREENS[screen])


@LOOKS
def test_a_wizards_sheet(snap_compare, game, size, theme):
    game(*EVENINGS)
    assert matches(snap_compare, game, size, theme, "escape")


@LOOKS
def test_forty_mages_and_eight_effects(snap_compare, game, size, theme):
    game(*(["add", name, "--ruleset", ["spelljammer", "savage", "puissance"][n % 3]] for n, name in enumerate(CROWD)))
    for days, curse in enumerate(CURSES.split(), 1):
        game(["afflict", CROWD[0], curse, "--for", f"{days * 5}d"])
    assert matches(snap_compare, game, size, theme, "right")
