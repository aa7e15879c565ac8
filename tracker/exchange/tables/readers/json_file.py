"""The tables in JSON: those of Foundry and 5etools, or else rows keyed by number, or a list of texts or records."""

import json
import re
from typing import Any

from tracker.base.errors import Refused, quoted
from tracker.base.text import fold
from tracker.exchange.tables.model import FoundTable
from tracker.exchange.tables.readers import fivetools, foundry, grid
from tracker.exchange.tables.readers.cells import GridRow, check_size
from tracker.exchange.tables.readers.columns import Role, role_of
from tracker.exchange.tables.readers.numbering import TWO_ROLLS, cell_ranges
from tracker.exchange.tables.readers.roll20 import in_our_words

_OPENING = re.compile(r'\s*+(?:```\w*\s*+)?(?:(?:\[\s*+)*+\{\s*+["}]|(?:\[\s*+)++"|\[\s*+\[\s*+[\d\[]\d*+\s*+,)')
_VALUE = re.compile(r"\S")
_KEYS_OF_ROWS = {"data", "effects", "entries", "items", "options", "outcomes", "results", "rows", "table", "values"}
_KEYS_OF_DICE = ("dice", "die", "formula", "roll", "diceExpression")
_BOUNDS = (("min", "max"), ("low", "high"), ("from", "to"), ("start", "end"))


def is_json(text: str, suffix: str) -> bool:
    if suffix == ".json" and text.lstrip().startswith(("[", "{", "/")):
        return True
    return bool(_OPENING.match(text) or re.search(r'(?i)"results"\s*:\s*\[', text))


def tables_in(text: str) -> list[FoundTable]:
    """The tables in one document, or in a compendium that has a document on each line."""
    try:
        documents = _documents(re.sub(r"(?m)^```.*", "", text))
        whole = documents[0] if len(documents) == 1 else documents
        tables = _known_tables(whole, owner="") or _plain_tables(whole)
    except RecursionError as error:
        raise Refused("The JSON is nested too deeply. Export the table by itself.") from error
    if not tables:
        raise Refused(
            "It is JSON, but holds no table of Foundry or 5etools, no list of texts, and no rows keyed by number. "
            "Export the table by itself, or save it as CSV."
        )
    return tables


def _documents(text: str) -> list[Any]:
    documents, position = [], 0
    decoder = json.JSONDecoder(strict=False, object_pairs_hook=_object)
    try:
        while start := _VALUE.search(text, position):
            document, position = decoder.raw_decode(text, start.start())
            documents.append(document)
    except json.JSONDecodeError as error:
        raise Refused(f"Line {error.lineno} is not valid JSON: {error.msg}. Export the table again.") from error
    except ValueError as error:
        raise Refused("The JSON holds a number that is too long. Export the table again.") from error
    return documents


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """An object, in which a row may not silently replace another."""
    record: dict[str, Any] = {}
    for key, value in pairs:
        if key in record and cell_ranges(key):
            raise Refused(f"Two rows have the key {quoted(key)}. Correct one of them.")
        record[key] = value
    return record


def _known_tables(value: Any, owner: str) -> list[FoundTable]:
    """The tables of Foundry and 5etools, however deep they lie. `owner` is the nearest name above the value."""
    if isinstance(value, list):
        return [table for item in value for table in _known_tables(item, owner)]
    if not isinstance(value, dict):
        return []
    if foundry.is_table(value):
        return [foundry.table_of(value)]
    tables = []
    if fivetools.is_table(value):
        tables = fivetools.tables_of(value, owner)
    if isinstance(value.get("name"), str):
        owner = value["name"]
    return tables + _known_tables(list(value.values()), owner)


def _plain_tables(value: Any, key: str = "", parent: dict[str, Any] | None = None) -> list[FoundTable]:
    """The tables of no one program in a value, however deep. `key` is what the value is called in its `parent`."""
    records = _records(value, is_expected=_is_expected(key, parent))
    if records:
        return _tables(records, key, parent or {})
    if isinstance(value, list):
        return [table for item in value if isinstance(item, dict) for table in _plain_tables(item)]
    # Foundry's actors and items, and 5etools' books, are full of lists that nobody rolls on.
    if isinstance(value, dict) and not value.keys() & {"system", "prototypeToken", "_meta"}:
        return [table for name, item in value.items() for table in _plain_tables(item, name, value)]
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
        return _with_text([{key: in_our_words(_cell(item[key])) for key in item} for item in value.values()])
    if not all(isinstance(item, str | list | dict) for item in value):
        return []
    records = _with_text([_record(item) for item in value])
    if not records:
        return []
    roles = {role_of(key) for key in records[0]}
    if Role.ROLL in roles or (is_expected and roles & {Role.RESULT, Role.WEIGHT}):
        return records
    return []


def _record(item: Any) -> dict[str, Any]:
    if isinstance(item, list) and len(item) == 2 and cell_ranges(_cell(item[0])):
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
    has_words = any(any(map(str.isalpha, _cell(value))) for record in records[:5] for value in record.values())
    if holds_rows or not has_words:
        return []
    return records


def _cell(value: Any) -> str:
    """A value as a cell's text. It is empty if the value is too intricate to be one."""
    if value is None or _is_intricate(value):
        return ""
    if isinstance(value, dict):
        return f"{value['min']} - {value['max']}"
    if not isinstance(value, list):
        return str(value)
    if all(isinstance(item, int) for item in value):
        glue = " - " if len(value) == 2 else ","
    elif any(" " in item for item in value):
        glue = " "
    else:
        glue = ", "
    return glue.join(map(str, value))


def _is_intricate(value: Any) -> bool:
    if isinstance(value, list):
        return not (all(isinstance(item, int) for item in value) or all(isinstance(item, str) for item in value))
    return isinstance(value, dict) and value.keys() != {"min", "max"}


def _tables(records: list[dict[str, Any]], key: str, parent: dict[str, Any]) -> list[FoundTable]:
    fields = list(dict.fromkeys(field for record in records for field in record))
    check_size(len(records), len(fields))
    unused = [field for field in fields if any(_is_intricate(record.get(field)) for record in records)]
    fields = [field for field in fields if field.lower() not in ("avatar", "img", "image", "icon", "_id")]
    rows = [GridRow("The header", fields)]
    for number, record in enumerate(records, 1):
        rows.append(GridRow(f"Entry {number}", [_cell(record.get(field)) for field in fields]))
    title = key
    if key.lower() in _KEYS_OF_ROWS:
        title = _cell(parent.get("name") or parent.get("title"))
    tables = grid.tables_in(rows, headed=True)
    for table in tables:
        table.title = title
        table.ids = {fold(title)} - {""}
        table.dice = [*(_dice(parent[name]) for name in _KEYS_OF_DICE if name in parent), title]
        table.about.append(_cell(parent.get("description")))
        if unused:
            table.notes.append(f"Fields that hold further data are left out: {', '.join(unused)}.")
    return tables


def _dice(value: Any) -> str:
    return f"1d{value}" if isinstance(value, int) else _cell(value)
