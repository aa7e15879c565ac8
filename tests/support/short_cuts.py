"""Work that the tests would otherwise repeat thousands of times, to the same end."""

import itertools
import shutil
from functools import lru_cache, wraps

from tracker.library import load, stored

_check_afresh = load.from_text
_checked = {}

# Every command reads its campaign's copies of rulesets. The same bytes give the same frozen rules.
decode_once = lru_cache(maxsize=32)(stored.decoded)


def check_once(text, source):
    """Stands in for `load.from_text`. A faulty text is always checked again, since its message names the source."""
    if text not in _checked:
        _checked[text] = _check_afresh(text, source)
    return _checked[text]


def played_once(fixture):
    """For a fixture that takes only `game`, plays commands and returns it. Each later test gets a copy of the saves."""
    kept = {}

    @wraps(fixture)
    def copied(game):
        if kept:
            shutil.rmtree(game.saves)
            shutil.copytree(kept["saves"], game.saves)
        else:
            fixture(game)
            beside_the_tests = game.saves.parents[1] / f"{fixture.__module__}.{fixture.__name__}"
            kept["saves"] = shutil.copytree(game.saves, beside_the_tests)
            kept["seed"] = next(game.seeds)
        game.seeds = itertools.count(kept["seed"])
        return game

    return copied
