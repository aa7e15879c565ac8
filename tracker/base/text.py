"""Names, notes and numbers as users type them."""

import re
import unicodedata
from collections.abc import Iterable

from tracker.base import limits
from tracker.base.errors import CONTROL, Refused, quoted, suggestion


def clean_text(text: str, what: str = "The text", longest: int = limits.TEXT_LENGTH) -> str:
    """One line of text with even spacing. Control characters are refused."""
    if len(text) > longest:
        raise Refused(f"{what} has {len(text):,} characters; the limit is {longest:,}. Shorten it.")
    spaced = re.sub(r"[\t\r\n]", " ", text)
    if found := re.search(CONTROL, spaced):
        raise Refused(f"{what} holds the control character U+{ord(found[0]):04X}. Take it out.")
    return " ".join(unicodedata.normalize("NFC", spaced).split())


def clean_lines(text: str, what: str) -> str:
    """As `clean_text`, but lines and indents are kept. A tab becomes spaces."""
    clean_text(text, what)
    lines = unicodedata.normalize("NFC", text).splitlines()
    return "\n".join(line.expandtabs(4).rstrip() for line in lines).strip()


def clean_name(name: str, what: str = "A name") -> str:
    if re.search(r"[\t\r\n]", name.strip()):
        raise Refused(f"{what} cannot hold a tab or a line break. Take it out.")
    return required(clean_text(name, what, limits.NAME_LENGTH), what)


def required(text: str, what: str) -> str:
    if not text:
        raise Refused(f"{what} cannot be empty.")
    return text


def fold(name: str) -> str:
    """The form in which two names are compared."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def find_id(word: str, options: Iterable[str]) -> str | None:
    """The option that the word means, whatever its case and whether it uses spaces, `-` or `_`."""
    known = list(options)
    if word in known:
        return word
    form = id_form(word)
    return next((option for option in reversed(known) if id_form(option) == form), None)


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
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def label_of(key: str) -> str:
    """A readable label for an id that has none."""
    words = key.replace("-", " ").replace("_", " ")
    return words[:1].upper() + words[1:]
