"""The chances of a cast."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from tracker.tui.layout import bar, fitted, wrapped
from tracker.views.records import OddsView

_MOST_ROWS = 300
_STYLES = {"success": "help", "failure": "muted", "miscast": "harm"}


def are_sure(cases: dict[str, OddsView] | str) -> bool:
    return not isinstance(cases, str) and all(case.is_sure for case in cases.values())


def chances(cases: dict[str, OddsView] | str, width: int, show_rows: bool) -> list[Text]:
    """A bar for each outcome of a cast, and with `show_rows` one for each row of its table.

    `cases` has the plain odds first and then each "what if", or else says why there are none.
    """
    if isinstance(cases, str):
        return wrapped(cases, width, style="muted")
    if are_sure(cases):
        return []
    plain, *_ = cases.values()
    if plain.at_the_table:
        lines = wrapped("The casting roll is made at the table. If it goes wrong:", width, style="muted")
        return lines + _rows(plain, width)
    lines = []
    labels = {outcome: plain.words.get(outcome, outcome.capitalize()) for outcome in _STYLES}
    label_width = min(width // 2, max(map(cell_len, labels.values())))
    figure_width = _widest([plain.figure(outcome) for outcome in _STYLES])
    for outcome, style in _STYLES.items():
        label = fitted(labels[outcome], label_width, "bold")
        others = [f"{view.figure(outcome)} {case}" for case, view in cases.items() if case]
        gauge = bar(float(getattr(plain, outcome)), 1, _bar_width(width), style, float(plain.greatest.get(outcome, 0)))
        figure = plain.figure(outcome).rjust(figure_width)
        lines.append(Text.assemble(label, f"{figure} ", gauge, (f"  {'  '.join(others)}", "muted")))
    if show_rows:
        lines += _rows(plain, width)
    return lines


def _bar_width(width: int) -> int:
    """On a phone the words beside a bar need the room."""
    return width // 3 if width > 50 else 4


def _widest(figures: Sequence[str]) -> int:
    """The width of a column of chances, with a space before them."""
    return max(map(len, ["<0.01%", *figures])) + 1


def _rows(odds: OddsView, width: int) -> list[Text]:
    rows = odds.rows[:_MOST_ROWS]
    most = max((odds.greatest.get(row, chance) for row, _, chance in rows), default=0)
    id_width = max((len(row) for row, _, _ in rows), default=0)
    figures = [odds.figure(row) for row, _, _ in rows]
    figure_width = _widest(figures)
    lines = []
    for (row, name, chance), figure in zip(rows, figures, strict=True):
        lead = Text.assemble(fitted(row, max(id_width, 7), "title"), f"{figure:>{figure_width}} ")
        gauge = bar(float(chance), float(most), _bar_width(width), "harm", float(odds.greatest.get(row, 0)))
        lines.append(Text.assemble(lead, gauge, f"  {name}"))
    if len(odds.rows) > len(rows):
        lines.append(Text(f"And {len(odds.rows) - len(rows):,} more rows.", "muted"))
    return lines
