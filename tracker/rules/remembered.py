"""Keeps what has been worked out from a ruleset, which never changes but cannot be hashed."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from tracker.rules.schema import Ruleset

Fact = TypeVar("Fact")
_MOST = 16


def per_ruleset(work_out: Callable[[Ruleset], Fact]) -> Callable[[Ruleset], Fact]:
    known: dict[int, tuple[Ruleset, Fact]] = {}

    @wraps(work_out)
    def remembered(rules: Ruleset) -> Fact:
        found = known.get(id(rules))
        if found is None:
            if len(known) >= _MOST:
                known.clear()
            # The ruleset is kept with its fact, so that no other can come to have its id.
            found = (rules, work_out(rules))
            known[id(rules)] = found
        return found[1]

    return remembered
