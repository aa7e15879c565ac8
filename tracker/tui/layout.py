"""Laying text out in cells. Everything here is rich `Text`, so that no name is ever read as markup."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from rich.text import Text

from tracker.base.spans import MINUTE, minutes_in, rounds_in, span_short
from tracker.tui.themes import NIGHT, painter

SECRET = "◆"
CLICK = "click."  # begins the name of a style that draws nothing, and says what a click does
# Each tone has a mark of its own, so that colour is never the only signal.
MARKS = {"harm": "▼ ", "help": "▲ ", "plain": "· "}


def _as_text(text: Text | str, style: str = "") -> Text:
    """`style` is for a plain string. A `Text` keeps its own."""
    if isinstance(text, str):
        return Text(text, style)
    return text


def fitted(text: Text | str, width: int, style: str = "") -> Text:
    """The text in exactly `width` cells: padded, or cut with an ellipsis."""
    line = _as_text(text, style).copy()
    line.truncate(max(width, 1), overflow="ellipsis", pad=True)
    return line


def shortened(text: str, most: int, style: str = "") -> Text:
    if not text:
        return Text()
    return fitted(text, min(Text(text).cell_len, most), style)


def spread(left: Text, right: Text, width: int) -> Text:
    return Text.assemble(fitted(left, width - right.cell_len), right)


def wrapped(text: Text | str, width: int, lead: Text | str = "", style: str = "") -> list[Text]:
    """The text in lines that hang under the end of `lead`."""
    lead, body = _as_text(lead), _as_text(text, style)
    room = max(width - lead.cell_len, 8)
    if body.cell_len <= room and "\n" not in body.plain:
        return [Text.assemble(lead, body)]
    first, *rest = body.wrap(painter(NIGHT), room)
    return [Text.assemble(lead, first), *(Text.assemble(" " * lead.cell_len, line) for line in rest)]


def cut_short(line: Text, width: int) -> Text:
    """The line, with a sign that the text goes on."""
    text = line.copy()
    text.rstrip()
    text.append(" …", "muted").truncate(width, overflow="ellipsis")
    return text


def clipped(lines: Sequence[Text], most: int, width: int) -> list[Text]:
    if len(lines) <= most:
        return list(lines)
    return [*lines[: most - 1], cut_short(lines[most - 1], width)]


def flowed(chips: Iterable[Text], width: int, lead: Text | str = "", gap: str = "  ") -> list[Text]:
    """Short pieces side by side, on as many lines as they need, and each kept whole."""
    lines = [Text.assemble(lead)]
    margin = used = lines[0].cell_len
    for chip in chips:
        size = chip.cell_len
        if used > margin and used + len(gap) + size > width:
            lines.append(Text(" " * margin))
            used = margin
        if used > margin:
            lines[-1].append(gap)
            used += len(gap)
        lines[-1].append(chip)
        used += size
    return lines


def columns(labels: Sequence[str], rows: Sequence[Sequence[Text]], width: int) -> list[Text]:
    """A table under its labels. The last column takes what is left, and any other that does not fit is left out."""
    table = [[Text(label, "muted underline") for label in labels], *rows]
    lines, used = [Text() for _ in table], 0
    for index in range(len(labels) - 1):
        size = min(max(row[index].cell_len for row in table), width * 2 // 5)
        if used + size <= width:
            for line, row in zip(lines, table, strict=True):
                line.append(fitted(Text.assemble(row[index]), size)).append(" " if width < 50 else "  ")
            used = lines[0].cell_len
    if width - used >= 8:
        for line, row in zip(lines, table, strict=True):
            line.append(row[-1])
    for line in lines:
        line.rstrip()
    return lines


def side_by_side(left: Sequence[Text], right: Sequence[Text], left_width: int) -> list[Text]:
    pairs = zip_longest(left, right, fillvalue=Text())
    return [Text.assemble(fitted(one, left_width), other) for one, other in pairs]


def one_line(text: str) -> str:
    return text.replace("\n", " ")


def time_left(seconds: int, parts: int = 2) -> str:
    """Such as "18d 19h". A minute or two is counted in rounds, as a fight would."""
    if 0 < seconds <= 2 * MINUTE:
        return f"{rounds_in(seconds)}r"
    return span_short(minutes_in(seconds) * MINUTE, parts)


def clickable(text: Text, target: str) -> Text:
    """The text, marked so that a click on it sends the target."""
    marked_text = text.copy()
    marked_text.stylize(CLICK + target)
    return marked_text


def bar(value: float, whole: float, width: int, style: str, perhaps: float = 0) -> Text:
    """A gauge. It goes on in dashes as far as `perhaps`, for a value that is known only as a range."""
    solid = _cells_filled(value, whole, width)
    dashed = max(0, _cells_filled(perhaps, whole, width) - solid)
    return Text.assemble(("━" * solid + "╍" * dashed, style), ("┄" * (width - solid - dashed), "rule"))


def _cells_filled(value: float, whole: float, width: int) -> int:
    """A gauge is empty only at nothing, and full only at the whole."""
    if value <= 0:
        return 0
    if value >= whole:
        return width
    return min(width - 1, max(1, round(width * value / whole)))


def marked(text: Text | str, secret: bool, word: str = "") -> Text:
    """The text, followed by the mark and the `word` if it is a secret."""
    line = Text.assemble(text)
    if secret:
        line.append(f" {SECRET}{word}", "secret")
    return line


def paragraphs(texts: Iterable[Text | str], width: int, lead: Text | str = "") -> list[Text]:
    """Each of the texts, `wrapped`."""
    return [line for text in texts for line in wrapped(text, width, lead)]
