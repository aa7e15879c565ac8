"""The pieces of which the patterns for English rows are made."""

import re
from functools import cache

from tracker.base.spoken import SPOKEN, in_figures
from tracker.exchange.tables import prose

AMOUNT = rf"(?:{prose.DICE.pattern}|(?<![\w.,/])(?>{SPOKEN})(?![\d%/]|[.,]\d))"
CASTER = (
    r"(?:(?:the )?(?:spell ?)?caster"
    r"|the (?:character|pc|player|mage|magician|wizard|sorcerer|warlock|witch|psyker|user|wielder|drinker))"
)
YOU = rf"(?:you|{CASTER})"
YOUR = rf"(?:your|{CASTER}'?s)"
HIS = rf"(?:{YOUR}|his or her|his/her|his|her|their)"
ADVERBS = r"(?:(?:\w+ly|also|now|then|both|each|all|must|will|do|does) )*"


@cache
def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


def amount_of(text: str) -> str | None:
    """Dice or a whole number, from what `AMOUNT` has matched. None for a fraction, or dice that cannot be rolled."""
    if prose.DICE.search(text):
        return prose.notation(text)
    # A noun goes after it, since "a" is a number only before one.
    figure = in_figures(f"{text.lower()} points").removesuffix(" points")
    return str(int(figure)) if figure.isdecimal() else None
