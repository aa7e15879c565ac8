"""Foundry VTT's RollTable JSON, from version 9 and before to 13."""

import json
import re
from typing import Any

from tracker.base.errors import Refused, quoted
from tracker.dice.ranges import Range
from tracker.exchange.tables.model import FoundRow, FoundTable
from tracker.exchange.tables.readers.foreign import FOUNDRY_EXPORT
from tracker.exchange.tables.readers.numbering import cell_ranges

_ID = re.compile(r"(?:RollTable\.|!tables(?:\.results)?!)(\w+)")
_BARE_ID = re.compile(r"[A-Za-z0-9]{16}")
_OWN_FIELDS = {"range", "rangel", "text", "description", "name", "weight"}
_FIELDS_OF_OTHER_FORMATS = {"roll", "min", "effect", "result", "url"}


def is_table(value: dict[str, Any]) -> bool:
    document = _record(value)
    results = document.get("results")
    if not isinstance(results, list) or not results:
        return False
    fields = _record(results[0]).keys()
    return isinstance(results[0], dict | str) and bool(fields & _OWN_FIELDS) and not fields & _FIELDS_OF_OTHER_FORMATS


def table_of(value: dict[str, Any]) -> FoundTable:
    document = _record(value)
    if all(isinstance(result, str) and _BARE_ID.fullmatch(result) for result in document["results"]):
        raise Refused(f"It is Foundry's source, which has only the ids of the rows. {FOUNDRY_EXPORT}")
    results = [_record(result) for result in document["results"]]
    own = [results[0].get("_key"), *(document.get(key) for key in ("_key", "_stats", "flags", "uuid"))]
    name, formula = _text(document, "name"), _text(document, "formula").strip()
    table = FoundTable(name, [], dice=[formula], about=[_text(document, "description"), name], stacks=True)
    table.formula = formula
    table.ids = {_text(document, "_id"), *_ID.findall(json.dumps(own))} - {""}
    if document.get("replacement") is False:
        table.notes.append("Foundry draws each of these rows only once. Here a row can come up again.")
    highest = 0
    for number, result in enumerate(results, 1):
        row = _row(result, f"Result {number}", highest)
        table.rows.append(row)
        highest = max(highest, row.ranges[-1].high)
    return table


def _record(value: Any) -> dict[str, Any]:
    """A record with its keys in lower case. A bare result is a record with only a text."""
    if not isinstance(value, dict):
        return {"text": value}
    return {key.strip().lower(): item for key, item in value.items()}


def _text(record: dict[str, Any], *keys: str) -> str:
    values = (record.get(key) for key in keys)
    return next((str(value) for value in values if isinstance(value, str | int | float) and value != ""), "")


def _row(result: dict[str, Any], place: str, highest: int) -> FoundRow:
    ends = result.get("range") or [result.get("rangel"), result.get("rangeh")]
    weight = _text(result, "weight") or "1"
    if ends == [None, None] and weight.isdecimal() and len(weight) < 5:
        ranges: tuple[Range, ...] = (Range(highest + 1, highest + int(weight)),)
    elif isinstance(ends, list):
        ranges = cell_ranges(" - ".join(map(str, ends)))
    else:
        ranges = cell_ranges(str(ends))
    if not ranges:
        raise Refused(f"{place} has the range {quoted(ends)}. Give it two whole numbers.")
    name, text = _text(result, "name"), _text(result, "description", "text")
    row = FoundRow(ranges, text=text or name, place=place)
    if row.text != name:
        row.name = name
    collection, uuid = _text(result, "documentcollection", "collection"), _text(result, "documentuuid")
    is_link = _text(result, "type").lower() not in ("", "0", "text")
    if is_link and "table" in f"{collection} {uuid}".lower():
        row.links.append((uuid.rpartition(".")[2] or _text(result, "documentid", "resultid"), name or text))
    return row
