"""What an unfinished action has come to so far."""

from collections.abc import Sequence

from tracker.base.text import capitalised
from tracker.views.records.lines import Line, RollLine, RowLine


def row_heading(lines: Sequence[Line]) -> str:
    """The latest row that is no secret, as in "The wild surge table: Paid in years"."""
    rows = [line for line in lines if isinstance(line, RowLine) and line.row and not line.secret]
    if not rows:
        return ""
    row = rows[-1]
    name = row.name or f"Row {row.row}"
    for line in lines:
        if isinstance(line, RollLine) and line.row == row.row:
            return f"{capitalised(line.text)}: {name}"
    return name
