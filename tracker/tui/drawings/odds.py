"""The chances of a cast."""

from rich.cells import cell_len
from rich.text import Text

from tracker.tui.layout import bar, fitted, wrapped
from tracker.views.records import OddsView, percent

_MOST_ROWS = 300
_STYLES = {"success": "help", "failure": "muted", "miscast": "harm"}


def chances(cases: dict[str, OddsView] | str, width: int, show_rows: bool) -> list[Text]:
    """A bar for each outcome of a cast, and with `show_rows` one for each row of its table.

    `cases` has the plain odds first and then each "what if", or else says why there are none.
    """
    if isinstance(cases, str):
        return wrapped(cases, width, style="muted")
    plain, *_ = cases.values()
    lines = []
    if plain.at_the_table:
        lines += wrapped("The casting roll is made at the table. If it goes wrong:", width, style="muted")
    labels = {outcome: plain.words.get(outcome, outcome.capitalize()) for outcome in _STYLES}
    label_width = min(width // 2, max(map(cell_len, labels.values())))
    for outcome, style in () if plain.at_the_table else _STYLES.items():
        chance, label = getattr(plain, outcome), fitted(labels[outcome], label_width, "bold")
        others = [f"{percent(getattr(view, outcome))} {case}" for case, view in cases.items() if case]
        gauge = bar(float(chance), 1, width // 3 if width > 50 or not others else 4, style)
        lines.append(Text.assemble(label, f"{percent(chance):>7} ", gauge, (f"  {'  '.join(others)}", "muted")))
    if (show_rows or plain.at_the_table) and plain.rows:
        rows = plain.rows[:_MOST_ROWS]
        most = max(chance for _, _, chance in rows)
        id_width = max(len(row) for row, _, _ in rows)
        for row, name, chance in rows:
            figures = Text.assemble(fitted(row, max(id_width, 7), "title"), f"{percent(chance):>7} ")
            lines.append(Text.assemble(figures, bar(float(chance), float(most), width // 3, "harm"), f"  {name}"))
        lines += (
            [Text(f"And {len(plain.rows) - len(rows):,} more rows.", "muted")] if len(plain.rows) > len(rows) else []
        )
    return lines
