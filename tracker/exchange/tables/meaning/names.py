"""Gives the effect of a row a short name, out of the row's own words."""

import re
from textwrap import shorten

from tracker.base.text import capitalised
from tracker.exchange.tables import written_dice
from tracker.exchange.tables.meaning.sentences import lead_of
from tracker.exchange.tables.meaning.stated_lengths import without_lengths
from tracker.exchange.tables.meaning.words import ADVERBS, YOU, YOUR, pattern
from tracker.exchange.tables.plan import Plan, Result

_LONGEST = 36
_TITLE = re.compile(r"((?:[^\W\d][\w'’-]* ){0,2}[^\W\d][\w'’-]*)\. (?=\S)")
_OPENING = pattern(
    rf"^[^\w+-]*(?:from now on,? ?|(?:and|but|then|or|suddenly),? )*"
    rf"(?:{YOUR} |(?:{YOU}|he|she|they)(?:'re)? {ADVERBS}(?:and )?)?"
    r"(?:(?:are|is|be|becomes?|gains?|gets?|ha(?:ve|s)|feels?|(?:turns?|transforms?) (?:in)?to|grows?|sprouts?) )?"
    r"(?:(?:turned|transformed) into )?(?:(?:an?|the) )?"
)
_BEFORE_THE_POINT = pattern(r"^.*\b(?:if you fail|on a fail\w*(?: save)?|(?:save|throw|check|test)\b.{0,30}? or),? ")
_POINTS_BACK = pattern(r"\W*(?:this|it|they|these|the effect|an? remove curse)\b|\W*an? \0")
_AFTER_THE_DAMAGE = pattern(r"\b(?:takes?|suffers?) [^,.]{0,24}?damage,? and ")
_BOON = pattern(r"\b(?:advantage|resistan\w+|immun\w+|temporary hit points|flying speed|truesight|darkvision)\b|\+\d")
_BANE = pattern(r"\b(?:disadvantage|vulnerab\w+|but|cannot|can't|los\w+|against you|enem\w+|penalty|takes?)\b|-\d")
_DISTANCE = pattern(r" (?:within|in an?) \S+[ -]\S+(?: radius)?(?: of| around)? (?:you|the caster)\b")
_STOP = pattern(
    r"[,.](?!\d)|[;:(]| (?:and|but|per|that|which|as|while|when\w*|if|within|with|until|for|(?:in|to) (?:an?|the))\b"
)
_LOOSE_END = pattern(r"(?: (?:an?|the|of|to|on|in|at|from|by|your|you|with|into|is|are|all|up|any|or|have|has))+$")


def title_of(text: str) -> re.Match[str] | None:
    """The name with which a row's text begins, as the first group."""
    plain = text.replace("’", "'")
    title = lead_of(plain) or _TITLE.match(plain)
    if title and pattern(YOU).match(title[1]):
        return None
    return title


def name_for(result: Result, plan: Plan, text: str) -> str:
    """`text` is the result's, with "you" for the caster. A name that several rows share is the last resort."""
    title = title_of(text)
    names = [result.name]
    if title:
        names.append(title[1])
        text = text[title.end() :]
    gist = {"casting": "Cannot cast", "spell": "Spell lost"}.get(plan.bars) or _gist(text.replace("’", "'"))
    own = [name for name in names if name not in result.shared_names]
    name = next(filter(None, [*own, capitalised(gist), *names]), "Strange effect")
    return name[:_LONGEST].strip()


def is_a_boon(text: str) -> bool:
    return bool(_BOON.search(text)) and not _BANE.search(text)


def _gist(text: str) -> str:
    """The first few words of the clause that has the length, without its subject."""
    text = without_lengths(text, mark="\0")
    sentences = [each for each in re.split(r"(?<=[.!?]) ", text) if re.search(r"\w", each)]
    sentence = next(iter(sentences), "")
    timed = next((each for each in sentences if "\0" in each), "")
    if timed and not text.startswith("\0") and not _POINTS_BACK.match(timed):
        sentence = timed
    sentence = _AFTER_THE_DAMAGE.sub("", sentence)
    sentence = _BEFORE_THE_POINT.sub("", written_dice.DICE.sub("", _DISTANCE.sub("", sentence.replace("\0", " "))))
    sentence = " ".join(re.sub(r"\([^()]*\)", "", sentence).split()).lstrip(", ")
    phrase = _OPENING.sub("", sentence)
    for stop in _STOP.finditer(phrase):
        # One word alone is too little where more of the phrase follows, as in "Eyes and veins glow".
        if " " in phrase[: stop.start()] or stop[0] != " and":
            phrase = phrase[: stop.start()]
            break
    return shorten(_LOOSE_END.sub("", phrase), _LONGEST, placeholder="…").removeprefix("…")
