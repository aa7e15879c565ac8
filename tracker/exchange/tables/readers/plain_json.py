"""Tables in JSON of no one program: keyed by row, a list of texts, or a list of records."""

from typing import Any

from tracker.base.errors import Refused
from tracker.base.text import fold
from tracker.exchange.tables.model import FoundTable
from tracker.exchange.tables.readers import grid
from tracker.exchange.tables.readers.cells import GridRow, check_size
from tracker.exchange.tables.readers.headers import Role, role_of
from tracker.exchange.tables.readers.numbering import TWO_ROLLS, cell_ranges
from tracker.exchange.tables.readers.roll20 import in_our_words

_KEYS_OF_ROWS = {"data", "effects", "entries", "items", "options", "outcomes", "results", "rows", "table", "values"}
_KEYS_OF_DICE = ("dice", "die", "formula", "roll", "diceExpression")
_BOUNDS = (("min", "max"), ("low", "high"), ("from", "to"), ("start", "end"))


def tables_in(value: Any, key: str = "", parent: dict[str, Any] | None = None) -> list[FoundTable]:
    """The tables in a value, however deep. `key` is what the value is called in its `parent`."""
    if records := _records(value, is_expected=_is_expected(key, parent)):
        return _tables(records, key, parent or {})
    if isinstance(value, list):
        return [table for item in value if isinstance(item, dict) for table in tables_in(item)]
    # Foundry's actors and items, and 5etools' books, are full of lists that nobody rolls on.
    if isinstance(value, dict) and not value.keys() & {"system", "prototypeToken", "_meta"}:
        return [table for name, item in value.items() for table in tables_in(item, name, value)]
    return []


def _is_expected(key: str, parent: dict[str, Any] | None) -> bool:
    """Whether a list in this place is meant as a table, even if its items have no numbers."""
    if parent is None or key.lower() in _KEYS_OF_ROWS or role_of(key) in (Role.RESULT, Role.GRADE):
        return True
    return len(parent) < 100 and all(isinstance(sibling, list) for sibling in parent.values())


def _records(value: Any, *, is_expected: bool) -> list[dict[str, Any]]:
    """The value as one record for each row, or nothing if it is no table."""
    if not isinstance(value, list | dict) or len(value) < 2:
        return []
    if isinstance(value, dict):
        if sum(1 for key in value if cell_ranges(key)) > max(1, len(value) // 2):
            if any(_records(item, is_expected=False) for item in value.values()):
                raise Refused(f"Its numbered rows hold numbered rows of their own, so the table {TWO_ROLLS}")
            return _with_text([{"roll": key} | _record(item) for key, item in value.items()])
        # Roll20 keeps a table's items under their ids.
        is_weighted = all(isinstance(item, dict) and "weight" in item for item in value.values())
        if not (is_weighted and is_expected):
            return []
        return _with_text([{key: in_our_words(_cell(item[key]) or "") for key in item} for item in value.values()])
    if not all(isinstance(item, str | list | dict) for item in value):
        return []
    records = _with_text([_record(item) for item in value])
    roles = {role_of(key) for key in records[0]} if records else set()
    if Role.ROLL in roles or (is_expected and roles & {Role.RESULT, Role.WEIGHT}):
        return records
    return []


def _record(item: Any) -> dict[str, Any]:
    if isinstance(item, list) and len(item) == 2 and cell_ranges(_cell(item[0]) or ""):
        return {"roll": item[0], "text": item[1]}
    if not isinstance(item, dict):
        return {"text": item}
    for low, high in _BOUNDS:
        if low in item and high in item:
            others = {key: value for key, value in item.items() if key not in (low, high)}
            return {"roll": f"{item[low]} - {item[high] or '00'}"} | others
    return item


def _with_text(records: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The records, if they hold words, and are not tables themselves."""
    first = records[0]
    holds_rows = any(key.lower() in _KEYS_OF_ROWS and isinstance(first[key], list | dict) for key in first)
    has_words = any(any(map(str.isalpha, _cell(value) or "")) for record in records[:5] for value in record.values())
    return records if has_words and not holds_rows else []


def _cell(value: Any) -> str | None:
    """A value as a cell's text, or None if it is too intricate to be one."""
    if value is None:
        return ""
    if isinstance(value, dict):
        return f"{value['min']} - {value['max']}" if value.keys() == {"min", "max"} else None
    if not isinstance(value, list):
        return str(value)
    if all(isinstance(item, int) for item in value):
        return (" - " if len(value) == 2 else ",").join(map(str, value))
    if all(isinstance(item, str) for item in value):
        return (" " if any(" " in item for item in value) else ", ").join(value)
    return None


def _tables(records: list[dict[str, Any]], key: str, parent: dict[str, Any]) -> list[FoundTable]:
    fields = list(dict.fromkeys(field for record in records for field in record))
    check_size(len(records), len(fields))
    unused = [field for field in fields if any(_cell(record.get(field)) is None for record in records)]
    fields = [field for field in fields if field.lower() not in ("avatar", "img", "image", "icon", "_id")]
    rows = [GridRow("The header", fields)]
    for number, record in enumerate(records, 1):
        rows.append(GridRow(f"Entry {number}", [_cell(record.get(field)) or "" for field in fields]))
    own_name = _cell(parent.get("name") or parent.get("title")) or ""
    title = own_name if key.lower() in _KEYS_OF_ROWS else key
    tables = grid.tables_in(rows, headed=True)
    for table in tables:
        table.title = title
        table.ids = {fold(title)} - {""}
        table.dice = [*(_dice(parent[name]) for name in _KEYS_OF_DICE if name in parent), title]
        table.about.append(_cell(parent.get("description")) or "")
        if unused:
            table.notes.append(f"Fields that hold further data are left out: {', '.join(unused)}.")
    return tables


def _dice(value: Any) -> str:
    return f"1d{value}" if isinstance(value, int) else _cell(value) or ""
