"""An id with a range in it, such as `slots{1-9}`, stands for one of each number. In its texts, `{n}` is that number."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from tracker.base.text import label_of
from tracker.library.shorthand.origins import Origins
from tracker.rules.schema import Stat
from tracker.rules.shape import Problems

MOST = 100
_RANGE = re.compile(r"\{(\d{1,6}) *- *(\d{1,6})\}")


def is_family(pattern: str) -> bool:
    return bool(_RANGE.search(pattern))


def members(place: str, pattern: str, problems: Problems) -> Iterator[tuple[str, int]]:
    """Each id that the pattern stands for, with its number."""
    found = _RANGE.search(pattern)
    assert found
    numbers = range(int(found[1]), int(found[2]) + 1)
    if not 0 < len(numbers) <= MOST:
        problems.add(place, f"A range in an id runs upwards, over {MOST} numbers at most, as in {{1-9}}.")
        return
    for number in numbers:
        yield pattern.replace(found[0], str(number)), number


def numbered(data: Any, number: int) -> Any:
    """The data with the number in place of each `{n}`."""
    if isinstance(data, dict):
        return {key: numbered(item, number) for key, item in data.items()}
    if isinstance(data, list | tuple):
        return [numbered(item, number) for item in data]
    return data.replace("{n}", str(number)) if isinstance(data, str) else data


def stats(declared: dict[str, Stat], origins: Origins, problems: Problems) -> dict[str, Stat]:
    """The pools of a family are a group, which is shown as one."""
    written: dict[str, Stat] = {}
    for pattern, stat in declared.items():
        if not is_family(pattern):
            written[pattern] = stat
            continue
        place = f"stats.{pattern}"
        group = stat.group
        if stat.pool and not group:
            group = label_of(_RANGE.sub("", pattern).strip("_"))
        for key, number in members(place, pattern, problems):
            if key in declared or key in written:
                problems.add(place, f"This makes the stat {key}, which is there already. Take one of them out.")
            written[key] = replace(msgspec.convert(numbered(msgspec.to_builtins(stat), number), Stat), group=group)
            origins.note(f"stats.{key}", place, is_made=False)
    return written
