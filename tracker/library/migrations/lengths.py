"""The lengths in a ruleset, while it is still plain data."""

from collections.abc import Callable

from tracker.library.migrations.walk import Data, Keys, with_tables_changed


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
        case ("effects" | "world", _):
            return ("lasts",)
        case ("effects", _, "periodic"):
            return ("every", "after")
        case ("tables", _, "rows", _) | (*_, "[]"):
            return ("for",)
    return ()
