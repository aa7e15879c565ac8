"""The ladder of migrations. Each rung takes saved JSON from one format to the next, as it is read."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from tracker.library.plain_data import Data
from tracker.store.migrations import format_1, format_2

Roster = Mapping[str, int]  # each mage's uid, by name


class Rung(NamedTuple):
    """`state` must upgrade any part of a state by itself, because an entry's changes hold only parts."""

    state: Callable[[Data, Roster], Data]
    entry: Callable[[Data], Data]


# Each format that has been released, with the way up from it.
LADDER = {
    1: Rung(format_1.upgrade_state, format_1.upgrade_entry),
    2: Rung(format_2.upgrade_state, format_2.upgrade_entry),
}


def upgraded_state(state: Data, version: int) -> Data:
    roster = {mage["name"]: mage["uid"] for mage in state.get("mages", {}).values()}
    while version in LADDER:
        state = LADDER[version].state(state, roster)
        version += 1
    return state


def upgraded_entry(entry: Data, roster: Roster) -> Data:
    """The entry in today's format. Its changes are upgraded too, so that undo and redo can cross formats."""
    version = entry.get("format", 1)
    while version in LADDER:
        rung = LADDER[version]
        changes = [_upgraded_change(change, rung, roster) for change in entry.get("changes", ())]
        version += 1
        entry = rung.entry(entry) | {"format": version, "changes": changes}
    return entry


def _upgraded_change(change: Data, rung: Rung, roster: Roster) -> Data:
    """Each value is put at its path in an otherwise empty state, upgraded there, and taken out again."""
    upgraded = {"path": change["path"]}
    for side in change.keys() & {"old", "new"}:
        value = change[side]
        for key in reversed(change["path"]):
            value = {key: value}
        value = rung.state(value, roster)
        for key in change["path"]:
            value = value[key]
        upgraded[side] = value
    return upgraded
