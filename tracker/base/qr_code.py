"""A link as a QR code in text, for a phone to read from a terminal."""

import re

import segno

# Places in the 256-colour cube. A terminal's theme may tint its own black and white, but leaves these alone.
INK = 16
PAPER = 231

_HALVES = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


def qr_lines(link: str) -> list[str]:
    """The smallest code that holds the link, with its quiet zone. Each line is to be shown by its `runs`."""
    rows = [list(row) for row in segno.make_qr(link, error="L").matrix_iter()]
    rows.append([0] * len(rows[0]))  # a code's height is odd, and each line holds two rows
    pairs = zip(rows[0::2], rows[1::2], strict=True)
    return ["".join(_HALVES[halves] for halves in zip(upper, lower, strict=True)) for upper, lower in pairs]


def runs(line: str) -> list[tuple[str, int]]:
    """The line's pieces, each to be written in `INK` on its own background.

    Many terminals leave a seam around a block, which spoils the code unless the background is dark there too.
    """
    return [(piece, INK if "█" in piece else PAPER) for piece in re.findall("█+|[^█]+", line)]
