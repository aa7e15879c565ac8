"""Goes through a ruleset's data, whatever its shape."""

from collections.abc import Callable
from typing import Any

from tracker.base.limits import NESTING

Data = dict[str, Any]
Keys = tuple[str, ...]


def with_tables_changed(data: Any, change: Callable[[Keys, Data], Data], keys: Keys = ()) -> Any:
    """A copy of the data, with each table of keys in it changed. `change` also gets the keys that lead to the table.

    An item of a list has the key "[]". What is nested too deeply is left for the check to refuse.
    """
    if len(keys) > NESTING:
        return data
    if isinstance(data, list | tuple):
        return [with_tables_changed(item, change, (*keys, "[]")) for item in data]
    if isinstance(data, dict):
        return change(keys, {key: with_tables_changed(item, change, (*keys, key)) for key, item in data.items()})
    return data
