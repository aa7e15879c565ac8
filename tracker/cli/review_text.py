"""The rows of an imported table beside what they apply, as plain text."""

from collections.abc import Iterator, Sequence
from textwrap import shorten
from typing import TYPE_CHECKING

from tracker.base.text import counted

if TYPE_CHECKING:
    from tracker.exchange.tables.review import RowReview

_MOST_LISTED = 200


def listing(rows: Sequence["RowReview"], whole: bool) -> Iterator[str]:
    """Unless it is wanted `whole`, a long table is cut short."""
    flagged = sum(bool(row.doubts) for row in rows)
    applied = sum(bool(row.applies) for row in rows)
    listed = rows if whole else rows[:_MOST_LISTED]
    yield ""
    yield f"Of {counted(len(rows), 'result')}, {applied:,} will apply something and {flagged:,} need a look."
    for row in listed:
        if row.doubts:
            yield f"!{row.row:>7}  {row.text}"
        else:
            yield f" {row.row:>7}  {shorten(row.text, 100, placeholder='…')}"
        yield f"{'':>10}→ {row.applies or 'text only'}"
        yield from (f"{'':>10}! {doubt}" for doubt in row.doubts)
    if len(rows) > len(listed):
        yield f"And {len(rows) - _MOST_LISTED:,} more. To list them all, import it with --preview."
    yield ""
