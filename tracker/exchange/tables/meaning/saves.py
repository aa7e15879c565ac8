"""Finds the save that a row asks of the caster, and the part of the row that hangs on it."""

import re

from msgspec import Struct

from tracker.exchange.tables.meaning.sentences import Reading
from tracker.exchange.tables.meaning.subjects import Subject
from tracker.exchange.tables.meaning.words import FAILS, SUCCEEDS, WHO, blanked, pattern

_NAME = r"(?P<name>(?:dc ?\d+ )?(?:[\w()+-]+ ){0,4}?(?:saving throw|save|check|test))\b"
_ASKED = pattern(
    rf"\b(?:(?:makes?|rolls?|attempts?|succeeds?(?: on| at| in)?|pass(?:es)?) (?:an? |one )?{_NAME}"
    r"|(?:must|should) save\b)|^\W*save(?= (?:vs|or|against)\b)"
    r"|^\W*(?P<bare>(?:dc ?\d+ )?\w+ (?:saving throw|save)|dc ?\d+ [\w/]+(?: mod)?(?= or\b))\b"
)
_NAMED = pattern(r"\b(?:dc ?\d+ )?(?:str|dex|con|int|wis|cha|wil|fort|ref)\w* (?:save|saving throw)")
_ANY = pattern(r"\b(?:sav(?:e|es|ing throws?)|dc ?\d+)\b")
_NOT_ASKED = pattern(r"(?:advantage|bonus|penalty|[+-]\d+) (?:\w+ ){0,8}?sav\w+|\bsav\w+ dc\b")
_OR = pattern(r",? or (?:else )?(?!(?:a |an )?\w+ (?:sav|check))|\bto (?:avoid|resist) ")
_HALF = pattern(r"\b(?:half|halves|halved)\b")


class Save(Struct):
    """What stands at the positions in `failed` happens if the save fails, and at those in `passed` if it does not.

    With `halves`, half the damage comes anyway. If it `is_unclear`, a save is mentioned, and not understood.
    """

    name: str = ""
    failed: set[int] = set()
    passed: set[int] = set()
    halves: bool = False
    is_unclear: bool = False


def save_in(reading: Reading) -> Save:
    for sentence in reading.sentences:
        text = reading.text[sentence.start : sentence.end]
        asked = _ASKED.search(text)
        if asked and sentence.is_now and not pattern(r"\b(?:until|can|may)\b").search(text[: asked.start()]):
            is_the_casters = sentence.clause_at(sentence.start + asked.start()).subject is Subject.CASTER
            if is_the_casters or asked["bare"]:
                return _asked_at(reading, reading.sentences.index(sentence), asked)
            return Save()
    return _aside(reading)


def save_named_in(text: str) -> str:
    """For a save that the GM says is there."""
    named = _NAMED.search(text)
    return named[0] if named else "save"


def _asked_at(reading: Reading, index: int, asked: re.Match[str]) -> Save:
    sentence = reading.sentences[index]
    name = asked["name"] or asked["bare"] or "save"
    after = sentence.start + asked.end()
    save = Save(" ".join(name.split()), halves=bool(_HALF.search(reading.text, after)))
    otherwise = _OR.search(reading.text, after, sentence.end)
    if pattern(rf"\bunless {WHO} $").search(reading.text[sentence.start : sentence.start + asked.start()]):
        save.failed.update(range(sentence.start, after))
    elif pattern(FAILS).search(reading.text, after, sentence.end):
        save.failed.update(range(after, sentence.end))
    elif otherwise:
        save.failed.update(range(otherwise.start(), sentence.end))
    # A sentence that names no outcome goes on with the one before it, if there is one.
    outcome = save.failed or set()
    for later in reading.sentences[index + 1 :]:
        words = reading.text[later.start : later.end]
        if pattern(FAILS).search(words):
            outcome = save.failed
        elif pattern(SUCCEEDS).search(words):
            outcome = save.passed
        outcome.update(range(later.start, later.end))
    if save.halves and not save.failed:
        save.failed.update(range(after))
    save.is_unclear = not save.failed
    return save


def _aside(reading: Reading) -> Save:
    """A save that is only mentioned, as in "You take 2d6 damage (DC 12 Constitution save for half)"."""
    text = _NOT_ASKED.sub(blanked, reading.text)
    mention = _ANY.search(text)
    if mention is None or pattern(r"\bno $").search(text[: mention.start()]):
        return Save()
    sentence = reading.sentence_at(mention.start())
    if not sentence.is_now or pattern(r"\b(?:until|repeat|end)\b").search(text, sentence.start, sentence.end):
        return Save()
    outcome = pattern(FAILS).match(text, sentence.start)
    if outcome:
        return Save("save", failed=set(range(outcome.end(), len(text))))
    if sentence.clause_at(mention.start()).subject is Subject.OTHER and sentence is not reading.sentences[0]:
        return Save()
    if pattern(r"\b(?:for half|halves|negates|to avoid|to resist)\b").search(text, mention.start(), sentence.end):
        return Save("save", failed=set(range(sentence.end)), halves=bool(_HALF.search(text, mention.start())))
    return Save(is_unclear=True)
