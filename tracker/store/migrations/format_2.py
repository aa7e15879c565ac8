"""From save format 2 to 3. Each meaning that has changed has a module of its own, which is called from here.

The campaign's copies of its rulesets are not rewritten, so they keep the digests by which old steps name them.
"""

from collections.abc import Mapping
from typing import Any

from tracker.engine.time import old_lengths
from tracker.library.migrations import upgraded_effect

Document = dict[str, Any]


def upgrade_state(state: Document, roster: Mapping[str, int]) -> Document:
    """`state` may be any part of a state, so any key may be absent."""
    for mage in state.get("mages", {}).values():
        for effect in mage.get("effects", {}).values():
            if "rule" in effect:
                effect["rule"] = upgraded_effect(effect["rule"], 2)
    return old_lengths.upgrade_state(state)


def upgrade_entry(entry: Document) -> Document:
    """This may change the entry's `played` record, if it has one. Its `changes` go through `upgrade_state`."""
    return old_lengths.upgrade_entry(entry)
