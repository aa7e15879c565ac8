"""The error that users see."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from enum import Enum, auto

# C0 and C1 controls, line separators, bidirectional overrides, and the surrogates left by undecodable bytes.
CONTROL_CHARACTERS = "\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff"
CONTROL = re.compile(f"[{CONTROL_CHARACTERS}]")
_LISTED = 12
NOT_FOR_A_SEAT = "A player's seat cannot do that. Ask the GM."
NO_SEATS = "This campaign is one player's own record of their wizard, so nobody else can sit at it or watch it."


class Fix(Enum):
    """A way out of a refusal that is a flag or a command in one face, and a key or a form in the other."""

    ADD_MAGE = auto()
    ANOTHER_TODAY = auto()  # the subject is a date
    CHECK_RULESET = auto()  # the subject is the ruleset's id
    CHOOSE_CAMPAIGN = auto()
    CHOOSE_TABLE = auto()
    FIRST_CAMPAIGN = auto()
    FORCE_CAST = auto()
    FORK_COPY = auto()  # the subject is the ruleset's id
    GIVE_A_FIELD = auto()  # the subject is a field of the cast
    GIVE_DICE = auto()  # the subject is dice that might do
    GM_VIEW = auto()
    IMPORT_AS = auto()
    KEEP_DICE = auto()  # the subject is the dice that leave gaps
    LIST_BACKUPS = auto()
    NAME_A_SPELL = auto()
    NEW_CAMPAIGN = auto()
    OVERWRITE = auto()
    RESTORE_LATEST = auto()
    SLEEP = auto()
    SUGGESTED_DICE = auto()  # the subject is the dice that the rows fit
    TAKE_BACK = auto()  # the subject is the number of a journal entry
    UNRETIRE = auto()
    UPDATE_MAGE = auto()
    WITH_SECRETS = auto()


class Refused(Exception):
    """Something that cannot be done. The message names the cause, and is safe to print.

    It names the way out as well, unless that is a `fix`, which each face puts into its own words.
    """

    def __init__(self, message: str, fix: Fix | None = None, subject: str = "") -> None:
        super().__init__(printable(message))
        self.fix = fix
        self.subject = printable(subject)

    def within(self, context: object) -> "Refused":
        """The same refusal, with the place where it arose in front."""
        return Refused(f"{context}: {self}", self.fix, self.subject)

    def worded(self, advice: Mapping[Fix, str]) -> str:
        """The message, and a face's sentence for its fix."""
        if self.fix is None:
            return str(self)
        gap = "\n" if "\n" in str(self) else " "
        return f"{self}{gap}{advice[self.fix].format(self.subject)}"


class Unrecognised(Refused):
    """Text that is not at all what a reader reads, so another reader may try it."""


class SeatIsEmpty(Refused):
    """The seat's mage has been removed, retired or hidden, or its campaign is gone."""

    def __init__(self, words: str = "This seat's mage is no longer in play. Ask the GM.") -> None:
        super().__init__(words)


def printable(text: str) -> str:
    """The text with every control character but the line break spelt out."""
    lines = [CONTROL.sub(lambda found: ascii(found[0])[1:-1], line) for line in text.split("\n")]
    return "\n".join(lines)


def quoted(text: object) -> str:
    """A user's value for a message, cut short if it is long."""
    shown = str(text)
    if len(shown) > 70:
        shown = f"{shown[:60]}…"
    return f'"{shown}"'


def nearest(word: str, options: Iterable[str]) -> str:
    """The option that is close to the word, or begins with it; empty if there is none."""
    by_fold = {option.casefold(): option for option in options}
    typed = word[:100].casefold()
    near = get_close_matches(typed, by_fold, n=1)
    if typed and not near:
        near = [key for key in by_fold if key.startswith(typed)]
    return by_fold[near[0]] if near else ""


def suggestion(word: str, options: Iterable[str]) -> str:
    """A sentence, with a leading space, that names the nearest option or else lists them."""
    names = list({option.casefold(): option for option in options}.values())
    if not names:
        return ""
    near = nearest(word, names)
    if near:
        return f' Did you mean "{near}"?'
    more = ", …" if len(names) > _LISTED else "."
    return f" Choose from: {', '.join(names[:_LISTED])}{more}"
