"""Amounts as people say them, put into figures."""

import re

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: number for number, word in enumerate(_SMALL.split())}
_NUMBERS |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
_OF_A = r"(?: of)?(?: an?\b)?"
_NUMBER = rf"(?:{'|'.join(_NUMBERS)})\b"
_WHOLE = rf"(?:{_NUMBER}|an?\b|\d{{1,6}}(?:\.\d\d?)?(?!/))"
_GOES_ON = rf"[ -](?:{_NUMBER}|hundred(?: and(?= {_NUMBER}))?|dozen|single|couple(?: of)?)"
_FRACTION = rf"(?:half\b|quarters?\b|[13]/[24]|[½¼¾]){_OF_A}(?: dozen)?"

# The pattern that finds, within a sentence, an amount for `in_figures`.
SPOKEN = rf"(?:{_WHOLE}(?:{_GOES_ON}){{0,4}}(?:(?: and a)?[ -]?{_FRACTION})?|{_FRACTION})"

# Each phrase with its figures. They are tried in order, so a phrase stands before any that is part of it.
_PHRASES = (
    (r"\bhalf a dozen\b", "6"),
    (r"\ba dozen\b", "12"),
    (r"\b(?:a )?couple(?: of)?\b", "2"),
    (r"^an? ([a-z]+) and (?:a )?half$", r"1.5 \1"),
    (r"\b(\d+) ?([a-z]+) and (?:a )?half$", r"\1.5 \2"),
    (r"\b(\d+)(?: and a half\b| 1/2\b| ?½)", r"\1.5"),
    (r"\b(\d+)(?: and a quarter\b| 1/4\b| ?¼)", r"\1.25"),
    (rf"(?:\b3 quarters\b|\b3/4\b|(?<!\d)¾){_OF_A}", "0.75"),
    (rf"(?:\b(?:a |1 )?quarter\b|\b1/4\b|¼){_OF_A}", "0.25"),
    (rf"(?:\b(?:a |1 )?half\b|\b1/2\b|½){_OF_A}", "0.5"),
    (r"\b(?:a single|an?|another) (?=[a-z])", "1 "),
)


def in_figures(text: str) -> str:
    """Folded text with "1.5 hour" for "an hour and a half", and "24 days" for "twenty-four days"."""
    text = re.sub(r"(?<=[a-z\d])-(?=[a-z])", " ", text)
    text = re.sub(rf"\b({_TENS.replace(' ', '|')}) ({'|'.join(_SMALL.split()[1:10])})\b", _tens_and_units, text)
    text = re.sub(r"\b[a-z]+\b", lambda word: str(_NUMBERS.get(word[0], word[0])), text)
    text = re.sub(r"\b(a|\d) hundred(?: (?:and )?(\d\d?)\b)?", _hundreds, text)
    for phrase, figures in _PHRASES:
        text = re.sub(phrase, figures, text)
    return text


def _tens_and_units(words: re.Match[str]) -> str:
    return str(_NUMBERS[words[1]] + _NUMBERS[words[2]])


def _hundreds(words: re.Match[str]) -> str:
    hundreds = 1 if words[1] == "a" else int(words[1])
    return str(100 * hundreds + int(words[2] or 0))
