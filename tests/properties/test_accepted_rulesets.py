"""What the checker accepts without a warning can be played."""

from random import Random

import pytest

from tests.properties.plays import ANSWERS, ROWS, accepted_ruleset, attempt, is_accepted, new_game, rules_command, seeds
from tests.properties.rulesets import EFFECTS, ENTRIES, RulesetMaker


def picks_an_inner_row(line):
    """The checker does not follow a pick that skips the rows which lead to its table. test_found.py has the case."""
    return "--row" in line and "--row main:" not in line


@pytest.mark.parametrize("seed", seeds(12))
def test_an_accepted_ruleset_never_fails_in_play(tmp_path, seed):
    rng = Random(seed)
    game = new_game(tmp_path / "saves", accepted_ruleset(rng, careless=True))
    lines = [
        *(f"afflict Oren {effect} {ANSWERS}" for effect in EFFECTS),
        *(f"world add {entry}" for entry in ENTRIES),
        *(f"cast Ila {rng.choice(['Bolt', 'Sting', 'Aura'])} --force --row {row} {ANSWERS}" for row in ROWS),
        *(rules_command(rng, "Ila", ["Oren", "Stranger"]) for _ in range(6)),
        "odds Ila Bolt",
        "odds Oren Bolt --miscast",
        f"sleep {ANSWERS}",
        f"advance 6d {ANSWERS}",
    ]
    rng.shuffle(lines)
    for line in lines:
        printed = attempt(game, line)
        assert "Fix the ruleset" not in printed
        assert "cannot come first" not in printed or picks_an_inner_row(line)
        assert "A rule could not run" not in printed
    assert len(game("log")["entries"]) > 15


@pytest.mark.parametrize("version", [1, 3])
def test_the_checker_accepts_careful_rulesets_and_only_some_careless_ones(version):
    def accepted(careless):
        return sum(is_accepted(RulesetMaker(Random(seed), version, careless).ruleset()) for seed in range(12))

    assert accepted(careless=False) == 12
    assert 1 < accepted(careless=True) < 11
