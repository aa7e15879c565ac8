"""A link's QR code, with the list of seats beside it or beneath it."""

from collections.abc import Sequence

from rich.text import Text

from tracker.base.qr_code import INK, qr_lines, runs
from tracker.tui.layout import flowed, paragraphs, shortened, side_by_side, wrapped

_GUTTER = 2
_LEAST_WORDS = 24  # columns beside the code


def seat(name: str, is_shown: bool, is_here: bool) -> Text:
    line = Text.assemble(("▸ " if is_shown else "  ", "key"), shortened(name, 18, "bold" if is_shown else ""))
    if is_here:
        line.append(" ● here", "help")
    return line


def invitation(link: str, words: Sequence[Text], seats: Sequence[Text], width: int, height: int) -> list[Text]:
    """Nothing stands above the code, since a long address needs every line of an 80x24 terminal."""
    code = [_inked(line) for line in qr_lines(link)]
    size = code[0].cell_len
    if size > width or len(code) > height:
        advice = f"Make the terminal {size} by {len(code) + 2} or larger to see this link's code."
        return [*wrapped(advice, width, style="bold"), *_told(link, words, seats, width)]
    left = size + _GUTTER
    if width - left < _LEAST_WORDS:
        return [*code, *_told(link, words, seats, width)]
    if len(link) > width or len(code) == height:
        return side_by_side(code, _told(link, words, seats, width - left), left)
    # On a line of its own, the link can be selected or clicked in one piece.
    beside = [Text(), *paragraphs(words, width - left), Text(), *seats][: len(code)]
    return [*side_by_side(code, beside, left), Text(link, "bold")]


def _inked(line: str) -> Text:
    return Text.assemble(*((text, f"color({INK}) on color({background})") for text, background in runs(line)))


def _told(link: str, words: Sequence[Text], seats: Sequence[Text], width: int) -> list[Text]:
    pieces = [Text(link[start : start + width], "bold") for start in range(0, len(link), width)]
    return [*paragraphs(words, width), *pieces, *flowed(seats, width, gap=" ")]
