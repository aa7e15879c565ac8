"""Dice as people type them into a chat, such as `/r 1d20+5 fire`. A ruleset's expressions never come through here."""

import re

from tracker.base.errors import Refused, quoted
from tracker.dice.notation import ADVANTAGE, MODIFIER_WORD
from tracker.dice.syntax import Node, check_length, parse

_PREFIX = re.compile(r"\A[/!](?:(?:gm|blind|self|public|[gbsp])?r(?:oll)?)(?:\s+|(?=[\d(]|d\d))", re.IGNORECASE)
_DICE = re.compile(r"(?<![a-z])(?:[dw][\d%(]|df\b)|[\d)]d|\dxd\d", re.IGNORECASE)
# With no names to be confused with, these need no count.
_UNCOUNTED = re.compile(r"(\A|[-+*/(,]\s*)(df\b|w\d)", re.IGNORECASE)
_LABEL = re.compile(r"\[([^][]*)\]")
_PLAIN_WORD = re.compile(r"\(?[^\W\d_]+(?:['’-][^\W\d_]+)*\)?[,.:;!?]*")
# Words that may be meant to change the roll, and so are never taken for flavour.
_MEANINGFUL_WORD = re.compile(
    rf"""{ADVANTAGE} | (?:dis)?adva\w* | {MODIFIER_WORD} | [b-hj-z] | df | cf | ro | rr
       | plus | minus | times | add | subtract | multipl\w+ | divide\w* | half | halved? | doubled? | tripled?
       | twice | thrice | one | two | three | four | five | six | seven | eight | nine | ten
       | keep | drop | highest | lowest | best | worst | min | max | re-?roll\w* | explod\w+ | aces? | acing
       | successes""",
    re.VERBOSE | re.IGNORECASE,
)


def is_meant_as_dice(text: str) -> bool:
    """Whether the text is dice or arithmetic, even if it is wrongly written."""
    return bool(_PREFIX.match(text) or _DICE.search(text) or re.match(r"\W*(?:\d+(?!\w)|\d+x|\w+\()", text))


def dice_and_flavour(text: str) -> tuple[str, str]:
    """The expression in a line of chat, and the words that only say what the roll is for."""
    check_length(text)
    line = _PREFIX.sub("", text.strip().removeprefix("[[").removesuffix("]]").strip())
    line, *comment = re.split(r"\s#", line, maxsplit=1)
    labels = [label for label in _LABEL.findall(line) if all(map(_is_flavour, label.split()))]
    for label in labels:
        line = line.replace(f"[{label}]", " ")
    line = _UNCOUNTED.sub(r"\g<1>1\2", line).strip()
    source, trailing = _without_trailing_words(line)
    flavour = ", ".join(filter(None, (part.strip() for part in (*labels, trailing, *comment))))
    if not _parsed(source).rolls_dice() and flavour:
        raise Refused(f"{quoted(text)} does not begin with dice. Put them first, as in 1d20+5 fire.")
    return " ".join(source.split()), flavour


def _is_flavour(word: str) -> bool:
    return bool(_PLAIN_WORD.fullmatch(word)) and not _MEANINGFUL_WORD.fullmatch(word.strip("(),.:;!?"))


def _without_trailing_words(line: str) -> tuple[str, str]:
    words = line.split()
    trailing: list[str] = []
    while words and _is_flavour(words[-1]):
        trailing.insert(0, words.pop())
    source = " ".join(words)
    try:
        parse(source)
    except Refused:
        return line, ""  # the words may be a part of the sum, as in `1d20 + strength`
    return source, " ".join(trailing)


def _parsed(source: str) -> Node:
    """As `parse`, but a refusal of something with words in it also says where words can go."""
    try:
        return parse(source)
    except Refused as refusal:
        if re.search(r"\s[^\W\d]{3}", source):
            raise Refused(f"{refusal} Words that are only a remark can go last, after a #.") from None
        raise
