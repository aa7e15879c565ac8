"""Finds an order to roll on the same table again, such as "Roll twice, ignoring this result"."""

from tracker.exchange.tables.meaning.findings import Findings
from tracker.exchange.tables.meaning.words import AMOUNT, amount_of, pattern
from tracker.exchange.tables.plan import MOST_AGAIN

_IN_A_WORD = {"again": "1", "once more": "1", "twice": "2", "thrice": "3"}
_TIMES = rf"(?P<word>{'|'.join(_IN_A_WORD)})|(?P<count>{AMOUNT}) (?:more |additional )?times"
_THIS_TABLE = r"(?:on )?(?:this|the(?: same)?) (?:table|chart|list)"
_AGAIN = pattern(
    rf"^\W*(?:you (?:must )?)?(?:immediately )?(?:re-?)?roll (?:{_THIS_TABLE} )?(?:{_TIMES})(?: more| again)?"
    rf"(?: {_THIS_TABLE})?(?= *(?:[.,!;]|$| and\b| ignoring\b| re-?rolling\b))"
)
_REROLL = pattern(rf"\W*re-?roll(?: {_THIS_TABLE})?\W*")
_NOT_ITSELF = pattern(r"\b(?:ignor|disregard|re-?roll(?:ing)? (?:any|this|further|if|dupl))")
_A_CHOICE = pattern(r"\b(?:choose|choice|pick|either)\b")


def find_further_rolls(row: Findings) -> None:
    reading = row.reading
    for sentence in reading.sentences:
        words = reading.bare[sentence.start : sentence.end]
        found = _AGAIN.match("Roll again" if _REROLL.fullmatch(words) else words)
        if not found or sentence.trigger is not None or row.save.name:
            continue
        if sentence.branch is not None and not _A_CHOICE.search(words):
            continue
        count = _IN_A_WORD[found["word"].lower()] if found["word"] else amount_of(found["count"]) or ""
        if _A_CHOICE.search(reading.text) or not (count.isdigit() and int(count) <= MOST_AGAIN):
            row.doubt("It rolls on the table again in a way that is left to you.")
        else:
            row.plan.again, row.plan.not_itself = int(count), bool(_NOT_ITSELF.search(reading.text))
