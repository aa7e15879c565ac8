"""The ladder of migrations for rulesets. Every ruleset comes in by it, so that behind it there is only one format.

A rung takes a ruleset's data from one format to the next. The data may be a file's, whose shape nobody has checked
yet, or a copy's, whose shorthand is written out. A rung leaves each key in its place, so that a problem which is found
afterwards can be told by its line in the file.
"""

from collections.abc import Callable

from tracker.library.migrations import format_1, format_2
from tracker.library.plain_data import Data

# Each format that has been released, with the way up from it.
LADDER: dict[int, Callable[[Data], Data]] = {1: format_1.upgrade, 2: format_2.upgrade}


def upgraded(data: Data) -> Data:
    """The ruleset in today's format. One that names no earlier format is left as it is."""
    for version, upgrade in LADDER.items():
        if type(data.get("format")) is int and data["format"] == version:
            data = upgrade(data) | {"format": version + 1}
    return data


def upgraded_copy(data: Data) -> Data:
    """As `upgraded`, for a copy, whose shorthand an earlier release has written out."""
    if data.get("format") == 2:
        data = format_2.with_still_works_restored(data)
    return upgraded(data)


def upgraded_effect(rule: Data, version: int) -> Data:
    """The copy of its rule that a running effect carries, which was made when rulesets were of that format."""
    effects: dict[str, Data] = upgraded({"format": version, "effects": {"running": rule}})["effects"]
    return effects["running"]
