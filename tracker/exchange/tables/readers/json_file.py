"""Parses JSON, and hands each table in it to the reader of the program that wrote it."""

import json
import re
from typing import Any

from tracker.base.errors import Refused, quoted
from tracker.exchange.tables.model import FoundTable
from tracker.exchange.tables.readers import fivetools, foundry, plain_json
from tracker.exchange.tables.readers.numbering import cell_ranges

_OPENING = re.compile(r'\s*+(?:```\w*\s*+)?(?:(?:\[\s*+)*+\{\s*+["}]|(?:\[\s*+)++"|\[\s*+\[\s*+[\d\[]\d*+\s*+,)')
_VALUE = re.compile(r"\S")


def is_json(text: str, suffix: str) -> bool:
    if suffix == ".json" and text.lstrip().startswith(("[", "{", "/")):
        return True
    return bool(_OPENING.match(text) or re.search(r'(?i)"results"\s*:\s*\[', text))


def tables_in(text: str) -> list[FoundTable]:
    """The tables in one document, or in a compendium that has a document on each line."""
    try:
        documents = _documents(re.sub(r"(?m)^```.*", "", text))
        tables = _known_tables(documents, "")
        tables = tables or plain_json.tables_in(documents[0] if len(documents) == 1 else documents)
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
    own = fivetools.tables_of(value, owner) if fivetools.is_table(value) else []
    name = value.get("name")
    return own + _known_tables(list(value.values()), name if isinstance(name, str) else owner)
