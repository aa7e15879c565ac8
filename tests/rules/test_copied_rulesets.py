"""A copy of a ruleset is the same ruleset."""

import copy
import pickle

import msgspec
import pytest

from tracker.rules.schema import Ruleset


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda rules: pickle.loads(pickle.dumps(rules))])
@pytest.mark.parametrize(("keys", "casts"), [({}, False), ({"casting": {}}, True)])
def test_a_copy_casts_only_if_the_original_does(copied, keys, casts):
    written = {"format": 3, "name": "Mine", **keys}
    rules = copied(msgspec.convert(written, Ruleset))
    assert (rules.casts, "casting" in msgspec.to_builtins(rules)) == (casts, casts)
