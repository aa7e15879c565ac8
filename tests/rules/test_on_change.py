"""The keys `on_change`, `status` and `remedies_for_one`, in a ruleset of one's own."""

import pytest

from tests.support.game import install

RULES = """
format = 3
name = "Embers"
remedies_for_one = ["water"]
remedies.water = "Water"

[stats]
heat = { rest = { every = "1 hour", by = 1 }, max = 9, on_change = [{ if = "heat == 3", effect = "alight" }] }

[effects.alight]
lasts = "1d4 hours"
status = "heat {heat}"
cured_by = ["water"]

[actions.stoke]
steps = [{ change = "heat", by = 3 }]
"""


@pytest.mark.parametrize("line", ["do Ash stoke", "set Ash heat=3", "invent Ash Fever heat=3", "advance 210m"])
def test_the_steps_run_whatever_moved_the_stat(game, line):
    install(game, RULES)
    game("add Ash --ruleset mine", f"{line} --dice 4")
    assert "alight" in dict(game.effects())
    assert "Alight: " in game.text("show")
    assert "heat 3" in game.text("show")


def test_steps_that_never_settle_are_refused(game):
    install(game, RULES.replace('if = "heat == 3", effect = "alight"', 'change = "heat", to = "5 - heat"'))
    game("add Ash --ruleset mine")
    assert "keep changing heat" in game.refused("do Ash stoke")


@pytest.mark.parametrize(
    ("right", "wrong", "place"),
    [
        ('effect = "alight"', 'effect = "lit"', "stats.heat.on_change"),
        ("heat {heat}", "heat {warmth}", "effects.alight.status"),
        ("heat {heat}", "heat {1d6}", "effects.alight.status"),
        ('one = ["water"]', 'one = ["sand"]', "remedies_for_one"),
    ],
)
def test_the_check_finds_slips_in_them(game, right, wrong, place):
    install(game, RULES.replace(right, wrong))
    code, printed = game.raw("ruleset check mine")
    assert code == 1
    assert place in printed
