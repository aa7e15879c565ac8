"""Finds the lengths that a text states, such as "for 1d4 days" and "until you finish a long rest"."""

import re

from msgspec import Struct

from tracker.base import spans
from tracker.base.errors import Refused
from tracker.base.spoken import SPOKEN
from tracker.exchange.tables import written_dice
from tracker.exchange.tables.meaning.words import AMOUNT, HIS, YOU, pattern
from tracker.exchange.tables.plan import NO_END

UNIT = r"(?:(?:round|rnd|rd|turn|minute|min|hour|hr|day|week|wk|month|year)s?|(?<=\d)h)\b"
_MORE = rf"(?:(?:,(?= \S+ min))? (?:and )?{SPOKEN} {UNIT}(?! later))*(?: and a half(?![\w-]| of))?"
_UNIT = rf"(?P<unit>{UNIT})(?P<more>{_MORE})"
_COUNT = rf"(?:(?P<low>\d{{1,3}}) ?(?:[-–]|to) ?(?P<high>\d{{1,3}})|(?P<count>{AMOUNT}))"
_SPAN = rf"{_COUNT}(?:[ -]?|(?: full| more| whole| entire| combat| in-game) ){_UNIT}"
_ENDS = (
    r"(?:vanish|disappear|reappear|falls? off|grows? back|end|fade|wear|expire|revert|return|dissipate|leave|crumble"
    r"|melt|die)\w*(?: off| away| to normal)?"
)
_HIS = rf"(?:(?:{HIS}|its|the(?: \w+'s)?) )?"

_SPANS = [
    pattern(
        rf"\b(?:for|(?<!the )lasts?|lasting|duration(?: of)?:?)"
        rf"(?: for)?(?: up to| an?(?= \d)| about| at least| only| a period of)? {_SPAN}"
    ),
    pattern(
        rf"\b(?:for|during|over|within|(?<=cast )in|(?<=make )in|(?<=take )in|^in|lasts?) "
        rf"(?:the )?(?P<next>next|following|coming) (?:{_COUNT}(?: full)? ?)?{_UNIT}"
    ),
    pattern(rf"\bfor (?:an? |the )(?:whole|entire|full) {_UNIT}"),
    pattern(rf"\b{_ENDS}(?:(?: of old age)? in|(?: [a-z]+){{0,7}} after) {_SPAN}"),
    pattern(rf"\b{_ENDS} {_SPAN} later"),
    pattern(rf"\buntil {_SPAN} (?:has |have )?pass"),
    pattern(rf"(?:(?<=\()|(?<=[.;] )){_SPAN}(?=\.?\)|\.?$)"),
]
# "After 1 hour, it vanishes"
_AFTER = pattern(
    rf"(?<![^.] )\bafter {_SPAN}(?=,? [^.]{{0,50}}?\b(?:vanish|disappear|fade|revert|dissipate|wears? off))"
)
_WINDOW = pattern(rf"\b(?P<next>within) {_SPAN}")
_REST = r"(?:(?:finish|complete|take|have|get|ha)\w* )?(?:an? |the |\w+ next |next )?"
_ENDINGS = {
    "until sleep": pattern(
        rf"\b(?:until|till) (?:(?:after |the end of )?(?:(?:{YOU}|he|she|they)(?:'ve)? )?(?:next |have |has )?{_REST}"
        r"(?:(?:(?:short|long) or )?(?:short|long) rest|(?:full |good )?(?:night's )?(?:rest|sleep|slept)s?))\b(?! of)"
        r"|\b(?:ends?|fades?|wears? off) (?:after|on|with) (?:a|your next) long rest"
    ),
    "until dawn": pattern(
        r"\b(?:until|till) (?:the )?(?:next |following |tomorrow )?(?:dawn|sunrise|daybreak|morning|sun rises)"
    ),
    "encounter": pattern(
        r"\b(?:(?:until|till) the end of|for the (?:rest|remainder|duration) of) (?:the |this )?(?:current )?"
        r"(?:combat|encounter|fight|battle)|\buntil (?:the )?(?:combat|encounter|fight|battle) (?:ends|is over)"
    ),
    "2 rounds": pattern(rf"\b(?:until|till|before) (?:the )?end of {_HIS}next (?:combat )?(?:turn|round)"),
    "1 round": pattern(rf"\b(?:until|till) (?:(?:the )?(?:start|beginning) of )?{_HIS}next (?:combat )?(?:turn|round)"),
    NO_END: pattern(
        r"\bperman[ae]ntly\b|(?:(?<=\bis )|(?<=\bare )|(?<=\ba )|(?<=\()|(?<=\. ))permanent\b"
        r"|\bfrom (?:now|this \w+) (?:on|forward)\b|\bhenceforth\b|\bfor the rest of \w+ (?:life|days)|\bforever\b"
        r"|\buntil (?:\w+ ){0,3}(?:cured|dispelled)\b"
        r"|\buntil (?:(?:it|the curse|this) is )?removed\b"
        r"|\buntil\b[^.]{0,40}\b(?:remove curse|restoration|dispel magic)"
        r"|\bremove curse\b[^.]{0,60}\b(?:end|remove|restore|reverse|undo|cure|lift|return)"
        r"|\b(?:ended|removed|cured|reversed|lifted) (?:only )?(?:by|with)\b"
        r"[^.]{0,30}\b(?:remove curse|restoration|wish)"
    ),
}
# Whatever sounds like a length, be it understood or not.
ANY_LENGTH = pattern(
    rf"(?:{AMOUNT}|\b\d\S*|\b(?:next|following|few|several|some|many|per|the|all|for))(?: \w+)??[ -]?(?<![a-z]){UNIT}"
    r"|\b(?:\w+ ){0,3}(?:(?:round|minute|hour|day|week|month|year)s|(?:of|in) turns)\b"
    r"|\b(?:seconds|tendays?|fortnights?|decades?|centur\w+|perman[ae]nt\w*|temporar\w+(?! h)|overnight|a while)\b"
    r"|\b(?:today|tonight|(?:this|for the) (?:night|scene|session|encounter|fight|combat|battle))\b"
    r"|\b(?:until|till|for the (?:rest|remainder|duration))\b[^.,;()·]{0,30}"
)
_SCALES = pattern(
    r" ?(?:(?:per|for each|for every|times|plus|equal|\d+m)\b|/|[x×*+] ?\w"
    r"|or (?:\d|(?:so|two|three|more|longer)\b)|and a (?:night|quarter|third|bit)\b)"
)


class Stated(Struct, frozen=True):
    """`length` is in Miscast's own grammar, and `dice_at` is where its dice stand.

    One that `counts_from_now` says so, as "the next hour" does. One that `scales` depends on a level or the like.
    One that `is_an_ending` begins a sentence which tells how the row's result ends.
    Where the text counts in turns, `length` takes them for rounds, and `turns` is how many they are.
    """

    start: int
    end: int
    length: str
    dice_at: int | None = None
    counts_from_now: bool = False
    scales: bool = False
    turns: str = ""
    is_an_ending: bool = False


def lengths_in(text: str) -> list[Stated]:
    """In the text's order, and none inside another."""
    forms = [*_SPANS, _AFTER]
    if re.search(r"(?i)\bnext\b", text):
        forms.append(_WINDOW)
    found: list[Stated] = []
    for form in forms:
        found += filter(None, map(_span, form.finditer(text)))
    for length, ending in _ENDINGS.items():
        for match in ending.finditer(text):
            found.append(Stated(match.start(), match.end(), length, counts_from_now=length != NO_END))
    kept: list[Stated] = []
    for stated in sorted(found, key=lambda each: (each.start, -each.end)):
        if not kept or stated.start >= kept[-1].end:
            kept.append(stated)
    return kept


def without_lengths(text: str, mark: str = "") -> str:
    """The text with the `mark` in place of each length."""
    for stated in reversed(lengths_in(text)):
        text = text[: stated.start] + mark + text[stated.end :]
    return text


def _span(match: re.Match[str]) -> Stated | None:
    parts = match.groupdict()
    word = match["unit"].lower()
    count = parts.get("count") or ""
    dice_at = None
    if parts.get("low"):
        count = _dice_for(int(match["low"]), int(match["high"]))
    elif written_dice.DICE.search(count):
        dice_at = match.start("count")
    elif not count and not word.endswith("s"):
        count = "1"
    length = _length(count, re.sub("^(?:turn|rnd)", "round", word), match["more"])
    if not length:
        return None
    return Stated(
        start=match.start(),
        end=match.end(),
        length=length,
        dice_at=dice_at,
        counts_from_now=bool(parts.get("next")),
        scales=bool(_SCALES.match(match.string, match.end())),
        turns=length.rpartition(" ")[0] if word.startswith("turn") else "",
        is_an_ending=match.re is _AFTER,
    )


def _length(count: str, unit: str, more: str) -> str:
    """The length as commands read it, in the row's own unit or the largest that fits. Empty if they refuse it.

    `more` is what follows the unit, such as " and a half".
    """
    size = spans.UNITS[unit]
    dice = written_dice.DICE.search(count) and written_dice.notation(count)
    if dice and more:
        return ""
    if dice:
        return f"{dice} {spans.unit_words(size)}"
    try:
        seconds = spans.parse_span(f"{count} {unit}{more}")
    except Refused:
        return ""
    if not seconds:
        return ""
    if seconds % size:
        size = spans.largest_unit(seconds)
    if seconds == size:
        return f"1 {spans.unit_words(size).removesuffix('s')}"
    return f"{seconds // size} {spans.unit_words(size)}"


def _dice_for(low: int, high: int) -> str:
    """The dice that old tables mean by a range: 1-4 is 1d4, 2-12 is 2d6, and 2-5 is 1d4+1."""
    if not 0 < low < high:
        return "0"
    if high % low == 0 and (low == 1 or high // low in (4, 6, 8, 10, 12, 20)):
        return f"{low}d{high // low}"
    return f"1d{high - low + 1}+{low - 1}"
