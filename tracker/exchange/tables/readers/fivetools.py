"""The tables of 5etools, in its own data and in homebrew. Their tags are left for `strip_markup`."""

from typing import Any

from tracker.base.text import fold
from tracker.exchange.tables.model import FoundTable
from tracker.exchange.tables.readers import grid
from tracker.exchange.tables.readers.cells import GridRow
from tracker.exchange.tables.strip_markup import strip_markup


def is_table(value: dict[str, Any]) -> bool:
    has_labels = "colLabels" in value or "colLabelRows" in value
    return isinstance(value.get("rows"), list) and (has_labels or value.get("type") == "table")


def tables_of(value: dict[str, Any], owner: str) -> list[FoundTable]:
    """The tables in one of 5etools' tables. `owner` is the name of the entry that holds it."""
    labels = value.get("colLabels") or _cells(value.get("colLabelRows"))[-1]
    rows = [GridRow("The header", [strip_markup(_text(label), "The header") for label in _cells(labels)])]
    for number, row in enumerate(value["rows"], 1):
        rows.append(GridRow(f"Row {number}", [_text(cell) for cell in _cells(row)]))
    name, caption = _text(value.get("name")), _text(value.get("caption"))
    tables = grid.tables_in(rows, headed=True)
    for table in tables:
        table.title = name or caption or owner
        table.about.append(_text(value.get("intro")))
        table.ids = {fold(text) for text in (name, caption) if text}
        if caption:
            table.ids.add(fold(f"{owner}; {caption}"))
        if value.get("footnotes"):
            table.notes.append("The table's footnotes are left out.")
    return tables


def _cells(row: Any) -> list[Any]:
    if isinstance(row, dict) and "row" in row:
        row = row["row"]
    return row if isinstance(row, list) and row else [row]


def _text(entry: Any) -> str:
    """The text of an entry, which may be a roll, a list, or a named group of further entries."""
    if entry is None:
        return ""
    if isinstance(entry, list):
        return " ".join(map(_text, entry))
    if not isinstance(entry, dict):
        return str(entry)
    roll = entry.get("roll")
    if isinstance(roll, dict):
        ends = [roll["exact"]] if "exact" in roll else [roll.get("min"), roll.get("max")]
        # A padded 0 is the 00 of percentile dice.
        if ends[-1] == 0 and (roll.get("pad") or len(ends) > 1):
            ends[-1] = "00"
        return "-".join(map(str, ends))
    text = _text([entry[key] for key in ("entry", "entries", "items", "rows", "row", "text") if key in entry])
    return f"{entry['name']}: {text}" if entry.get("name") else text
