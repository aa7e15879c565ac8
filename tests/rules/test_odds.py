"""Each expected chance is worked out here from the rules, by plain counting."""

from fractions import Fraction as F
from itertools import product

import pytest


def odds(game, cast):
    reply = game(f"odds {cast}")
    rows = {row: F(chance) for row, chance in reply["rows"].items()}
    success, failure, miscast = (F(reply[key]) for key in ("success", "failure", "miscast"))
    assert (success + failure + miscast, sum(rows.values())) == (1, miscast)
    return success, failure, miscast, rows


def at_least(sides, target):
    """The chance that an acing die reaches the target."""
    aces, rest = divmod(max(target, 1) - 1, sides)
    return F(1, sides**aces) * F(sides - rest, sides)


def test_spelljammer(game):
    game("add Ila --ruleset spelljammer sp=0", "learn Ila Bolt chance=60")
    before = game.live_file.read_bytes()
    reply = game("odds Ila Bolt")
    assert (reply["success"], reply["failure"], reply["miscast"]) == ("3/5", "9/25", "1/25")
    assert (reply["rows"]["1-10"], reply["rows"]["11-17"], reply["rows"]["91-95"], len(reply["rows"])) == (
        "1/250",
        "7/2500",
        "1/500",
        28,
    )
    assert odds(game, "Ila Bolt speed=fast chance=99")[:3] == (F(93, 100), 0, F(7, 100))
    assert odds(game, "Ila Bolt rank=11")[3] == {"mild": F(2, 100)}
    assert odds(game, "Ila Bolt rank=16 chance=99") == (F(95, 100), F(5, 100), 0, {})
    assert odds(game, "Ila Bolt --miscast")[3]["25"] == F(1, 100)
    assert game.live_file.read_bytes() == before


@pytest.mark.parametrize("skill", [4, 8, 12])
@pytest.mark.parametrize("modifier", [5, 2, 0, -2, -3, -9, -100])
def test_savage_with_aces_and_defiling(game, skill, modifier):
    game(f"add Tam --ruleset savage skill={skill}")
    cast, critical = f"Tam Bolt modifier={modifier}", F(1, skill * 6)
    success = min(1 - critical, 1 - (1 - at_least(skill, 4 - modifier)) * (1 - at_least(6, 4 - modifier)))
    assert odds(game, cast)[:3] == (success, 1 - success - critical, critical)
    assert odds(game, cast)[3]["6-8"] == critical * F(16, 36)
    assert odds(game, f"{cast} --answer defile=yes")[::2] == (success * (1 + critical), critical * (1 - success))
    game("set Tam wild_card=no")
    assert odds(game, cast)[::2] == (at_least(skill, max(2, 4 - modifier)), critical)


def test_puissance(game):
    game("add Oren --ruleset puissance")
    assert odds(game, "Oren Ward spent=1") == (0, 0, 1, dict.fromkeys(["9", "10", "11", "12"], F(1, 4)))
    totals = [sum(throw) for throw in product(range(1, 7), repeat=3)]
    rows = {"3-4": F(4, 216)} | {str(total): F(totals.count(total), 216) for total in range(5, 19)}
    assert odds(game, "Oren Ward spent=4")[3] == rows
    game("rule puissance check=d20", "afflict Oren unsteady")
    assert odds(game, "Oren Ward spent=2 difficulty=12")[:3] == (F(7, 20), F(12, 20), F(1, 20))
