"""Work that the tests would otherwise repeat thousands of times, to the same end."""

import itertools
import shutil
from functools import lru_cache, wraps

from tracker.library import load, stored

_check_afresh = load.from_layers
_checked = {}

# Every command reads its campaign's copies of rulesets. The same bytes give the same frozen rules.
decode_once = lru_cache(maxsize=32)(stored.decoded)


def check_once(layers, source=""):
    """Stands in for `load.from_layers`. Faulty files are always checked again, since the message names them."""
    key = tuple((layer.path.name, layer.data, layer.parts) for layer in layers)
    if key not in _checked or (len(layers) > 1 and _checked[key].warnings):  # a base's warning names its path
        _checked[key] = _check_afresh(layers, source)
    return _checked[key]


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
