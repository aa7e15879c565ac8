"""Goes through a ruleset while it is still plain data, whatever its shape."""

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


def tables_within(section: object) -> dict[str, Data]:
    """The tables of keys in a section, by their ids. What is of another shape is left for the check to refuse."""
    if not isinstance(section, dict):
        return {}
    return {key: table for key, table in section.items() if isinstance(table, dict)}


def with_lengths_rewritten(data: Data, rewrite: Callable[[str], str]) -> Data:
    def rewritten(keys: Keys, table: Data) -> Data:
        for key in _keys_of_lengths(keys):
            if isinstance(table.get(key), str):
                table[key] = rewrite(table[key])
        return table

    return dict(with_tables_changed(data, rewritten))


def _keys_of_lengths(keys: Keys) -> Keys:
    """Which keys hold a length in the table to which these keys lead."""
    match keys:
        case ("stats", _, "rest"):
            return ("every",)
        case ("actions", _):
            return ("rest",)
        case ("effects" | "world", _):
            return ("lasts",)
        case ("effects", _, "periodic"):
            return ("every", "after")
        case ("tables", _, "rows", _) | (*_, "[]"):
            return ("for",)
    return ()
