"""The error that users see."""

import re
from collections.abc import Iterable

# C0 and C1 controls, line separators, bidirectional overrides, and the surrogates left by undecodable bytes.
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LISTED = 12


class Refused(Exception):
    """Something that cannot be done. The message names the cause and the fix, and is safe to print."""

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


def printable(text: str) -> str:
    """The text with every control character but the line break spelt out."""
    return CONTROL.sub(lambda found: found[0] if found[0] == "\n" else ascii(found[0])[1:-1], text)


def quoted(text: object) -> str:
    """A user's value for a message, cut short if it is long."""
    shown = str(text)
    return f'"{shown}"' if len(shown) <= 70 else f'"{shown[:60]}…"'


def suggestion(word: str, options: Iterable[str]) -> str:
    """A sentence, with a leading space, that names the nearest option or else lists them."""
    from difflib import get_close_matches  # only a failing command pays for this import

    by_fold = {option.casefold(): option for option in options}
    typed = word[:100].casefold()
    near = get_close_matches(typed, by_fold, 1) or [key for key in by_fold if typed and key.startswith(typed)]
    if near:
        return f' Did you mean "{by_fold[near[0]]}"?'
    names = list(by_fold.values())
    more = ", …" if len(names) > _LISTED else "."
    return f" Choose from: {', '.join(names[:_LISTED])}{more}" if names else ""
