"""Names, notes and numbers as users type them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Protocol, TypeVar

from tracker.base import limits
from tracker.base.errors import CONTROL, Refused, quoted, suggestion

# Unicode's default ignorable and format characters, which draw nothing, and the blank of Braille.
_INVISIBLE = (
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u2800\u3164"
    "\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb\U00013430-\U0001343f\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    "\U000e0000-\U000e0fff]"
)
# A few change what is drawn: a joiner within emoji or a script from Arabic to Sinhala, and the tags of a flag.
_JOINABLE = "[\u0620-\u0dff\u2190-\u27ff\u2b00-\u2bff\ufe0f\U0001f000-\U0001faff]"
_SHAPING = f"(?<={_JOINABLE})[\u200c\u200d](?={_JOINABLE})|\U0001f3f4[\U000e0020-\U000e007e]+\U000e007f"
_SHAPING_OR_INVISIBLE = re.compile(f"({_SHAPING})|{_INVISIBLE}")
_OPENING_LENGTH = 240
_OPENING_LINES = 5


class HasName(Protocol):
    @property
    def name(self) -> str: ...


Named = TypeVar("Named", bound=HasName)


def clean_text(text: str, what: str = "The text", longest: int = limits.TEXT_LENGTH) -> str:
    """One line of text with even spacing. Control characters are refused."""
    if len(text) > longest:
        raise Refused(f"{what} has {len(text):,} characters; the limit is {longest:,}. Shorten it.")
    spaced = re.sub(r"[\t\r\n]", " ", text)
    found = CONTROL.search(spaced)
    if found:
        raise Refused(f"{what} holds the control character U+{ord(found[0]):04X}. Take it out.")
    return " ".join(unicodedata.normalize("NFC", spaced).split())


def as_a_page(text: str) -> str:
    """A note's text as it is kept and counted: with its lines and indents, and with spaces for each tab."""
    lines = unicodedata.normalize("NFC", text).splitlines()
    return "\n".join(line.expandtabs(4).rstrip() for line in lines).strip()


def clean_lines(text: str, what: str) -> str:
    """As `as_a_page`. Control characters are refused."""
    page = as_a_page(text)
    if len(page) > limits.PAGE_LENGTH:
        advice = "Shorten it, or move its end to another page."
        raise Refused(f"{what} has {len(page):,} characters; the limit is {limits.PAGE_LENGTH:,}. {advice}")
    for number, line in enumerate(page.split("\n"), 1):
        found = CONTROL.search(line)
        if found:
            raise Refused(f"{what} holds the control character U+{ord(found[0]):04X}, in line {number}. Take it out.")
    return page


def opening(text: str, length: int = _OPENING_LENGTH, lines: int = _OPENING_LINES) -> str:
    """A short text whole; and of a long one its first few lines, up to the end of a word, and an ellipsis."""
    start = "\n".join(text[:length].split("\n")[:lines])
    if start == text:
        return text
    if len(start) == length:
        start = re.sub(r"\s\S{1,30}$", "", start)
    return f"{start.rstrip()}…"


def clean_name(name: str, what: str = "A name") -> str:
    if re.search(r"[\t\r\n]", name.strip()):
        raise Refused(f"{what} cannot hold a tab or a line break. Take it out.")
    return required(clean_text(name, what, limits.NAME_LENGTH), what)


def required(text: str, what: str) -> str:
    if not text:
        raise Refused(f"{what} cannot be empty.")
    if text.strip() and not re.sub(_INVISIBLE, "", text).strip():
        raise Refused(f"{what} holds only invisible characters, such as U+{ord(text.strip()[0]):04X}. Type it again.")
    return text


@lru_cache(maxsize=limits.MAGES)  # a retraction looks through the same names for thousands of steps
def fold(name: str) -> str:
    """The form in which two names are compared: their case, their spacing and what cannot be seen do not count."""
    visible = _SHAPING_OR_INVISIBLE.sub(lambda found: found[1] or "", name)
    # An older campaign may hold a name with nothing visible in it, which an empty text must not mean.
    return _without_case(visible) or _without_case(name)


def unaccented(text: str) -> str:
    """The form in which text is searched: folded, and without accents, which not every keyboard has."""
    return "".join(each for each in unicodedata.normalize("NFD", fold(text)) if not unicodedata.combining(each))


def _without_case(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def is_spelt_alike(name: str, other: str) -> bool:
    """Whether two names are the same even in what cannot be seen."""
    return _without_case(name) == _without_case(other)


def find_named(name: str, things: Iterable[Named]) -> Named | None:
    """The thing of this name. In an older campaign two may look alike; then the one that is spelt the same is meant."""
    form = fold(name)
    alike = [thing for thing in things if fold(thing.name) == form]
    for thing in alike:
        if is_spelt_alike(thing.name, name):
            return thing
    return alike[0] if alike else None


def find_id(word: str, options: Iterable[str]) -> str | None:
    """The option that the word means, whatever its case and whether it uses spaces, `-` or `_`."""
    known = list(options)
    if word in known:
        return word
    form = id_form(word)
    return next((option for option in reversed(known) if id_form(option) == form), None)


def id_for(title: str) -> str:
    """The id of something that the GM named. A colon is kept for references such as `curse:2`."""
    return re.sub("[ :]", "-", fold(title))


def id_form(word: str) -> str:
    """The form in which two ids are compared."""
    return fold(word).replace(" ", "-").replace("_", "-")


def match_id(word: str, options: Iterable[str], missing: str) -> str:
    """As `find_id`, but refuses with `missing` (such as "Ila has no stat") and the nearest option."""
    known = list(options)
    found = find_id(word, known)
    if found is None:
        raise Refused(f"{missing} {quoted(word)}.{suggestion(word, known)}")
    return found


def whole_number(text: str, what: str) -> int:
    typed = text.strip().replace("−", "-").removesuffix("%").rstrip()
    if not re.fullmatch(r"[+-]?\d+", typed):
        raise Refused(f"{what} must be a whole number, not {quoted(text)}.")
    if len(typed) > 12 or abs(int(typed)) > limits.NUMBER:
        raise Refused(f"{what} is past the limit of {limits.NUMBER:,}.")
    return int(typed)


def counted(count: int, noun: str) -> str:
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {noun}s"


def label_of(key: str) -> str:
    """A readable label for an id that has none."""
    return capitalised(key.replace("-", " ").replace("_", " "))


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the later letters as they are."""
    return text[:1].upper() + text[1:]


def listed(words: Sequence[str], last_joint: str = "and") -> str:
    """Such as "Bolt, Ward and Light"."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last_joint} {words[-1]}"
