"""The pieces of which the patterns for English rows are made."""

import re

from tracker.base.spoken import SPOKEN, in_figures
from tracker.exchange.tables import written_dice

AMOUNT = rf"(?:{written_dice.DICE.pattern}|(?<![\w.,/])(?>{SPOKEN})(?![\d%/]|[.,]\d))"
CASTER = (
    r"(?:(?:the )?(?:spell ?)?caster"
    r"|the (?:character|pc|player|mage|magician|wizard|sorcerer|warlock|witch|psyker|user|wielder|drinker))"
)
YOU = rf"(?:you|{CASTER})"
YOUR = rf"(?:your|{CASTER}'?s)"
HIS = rf"(?:{YOUR}|his or her|his/her|his|her|their)"
ADVERBS = r"(?:(?:\w+ly|also|now|then|both|each|all|must|will|do|does) )*"
# The words that lead to what happens when a save fails, and when it does not.
WHO = rf"(?:{YOU}|he|she|they)"
FAILS = (
    r"(?:on|upon|with) (?:a )?fail(?:ure|ed \w+(?: throw)?|ing)?"
    rf"|(?:if|should) (?:{WHO} )?fail(?:s|ed)?|fail(?:ure)?(?=:)"
)
SUCCEEDS = (
    rf"(?:on|upon|with) (?:a )?(?:success\w*(?: \w+(?: throw)?)?|pass)|if {WHO} (?:succeed|pass|save)\w*|success(?=:)"
)


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


def blanked(match: re.Match[str]) -> str:
    """Spaces in place of the match, so that all else keeps its position."""
    return " " * len(match[0])


def amount_of(text: str) -> str | None:
    """Dice or a whole number, from what `AMOUNT` has matched. None for a fraction, or dice that cannot be rolled."""
    if written_dice.DICE.search(text):
        return written_dice.notation(text)
    # A noun goes after it, since "a" is a number only before one.
    figure = in_figures(f"{text.lower()} points").removesuffix(" points")
    return str(int(figure)) if figure.isdecimal() else None
