"""The line on which a long command says how far it has come."""

import sys

from tracker.base.files import is_terminal


class ProgressLine:
    """It is drawn on standard error, and only on a terminal. Blanks wipe it, since not every terminal has escapes."""

    def __init__(self) -> None:
        self._width = 0

    def show(self, text: str) -> None:
        if is_terminal(sys.stderr):
            print(text.ljust(self._width), end="\r", file=sys.stderr, flush=True)
            self._width = len(text)
