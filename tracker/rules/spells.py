"""What a spell does, whether a mage has learnt it or a ruleset lists it."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct

from tracker.base.errors import Refused
from tracker.dice.syntax import parse
from tracker.rules.lengths import Until, parse_length

OnSave = Literal["", "half", "none"]

# An amount that ends in one of these was meant as arithmetic, so it must not pass as only shown.
_ARITHMETIC = re.compile("plus|minus|times|per|each|twice|doubled?|half|halved|and|not|else|min|max")


class SpellDetails(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What a spell does. The amounts, the length, `targets`, `parts` and the changes in `gives` are expressions.

    `save_with` is the stat that resists it, and `on_save` what is left of it after a save. `inflicts` has the ids
    of effects. A learnt spell is never `sustained`: its ruleset decides that for each cast.
    """

    text: str = ""
    harms: str = ""
    heals: str = ""
    cures: str = ""
    lasts: str = ""
    gives: dict[str, str] = {}
    save: bool = False
    upkeep: int | None = None
    sustained: bool = False
    targets: str = ""
    parts: str = ""
    attack: bool = False
    save_with: str = ""
    on_save: OnSave = ""
    save_ends: bool = False
    inflicts: tuple[str, ...] = ()
    wards: str = ""
    lingers: bool = False

    @property
    def has_amount(self) -> bool:
        return bool(self.harms or self.heals or self.wards)

    @property
    def heals_all(self) -> bool:
        """Whether it heals whatever is lacking, and so has a word in place of that amount."""
        return self.heals.lower() == "all"

    @property
    def acts(self) -> bool:
        """Whether there is anything to do or to ask when it lands."""
        return bool(self.has_amount or self.cures or self.lasts or self.inflicts or self.attack or self.names_its_save)

    @property
    def until(self) -> Until | None:
        """What it lasts until, if its length is no amount of time."""
        return parse_length(self.lasts).until if self.lasts else None

    @property
    def names_its_save(self) -> bool:
        """Whether the spell says what a save does, so that nobody need be asked that."""
        return bool(self.save_with or self.on_save)

    @property
    def can_be_resisted(self) -> bool:
        return self.save or self.names_its_save

    @property
    def save_halves(self) -> bool:
        """Whether a target who saves still gets half. A spell that names only the stat halves, if it has an amount."""
        return self.has_amount and self.names_its_save and self.on_save != "none"


NO_DETAILS = SpellDetails()


class WordedAmount(NamedTuple):
    """An amount's expression, and the words after it, which are only shown."""

    expression: str
    words: str = ""


@lru_cache(maxsize=1024)
def worded(amount: str) -> WordedAmount:
    """Takes "8d6 fire" or "8d6 fire damage" apart. Whatever else cannot be read is left whole, to be refused."""
    if _is_expression(amount):
        return WordedAmount(amount)
    terms = amount.split()
    for count in (1, 2):
        expression, words = " ".join(terms[:-count]), terms[-count:]
        if all(map(_is_plain_word, words)) and _is_expression(expression):
            return WordedAmount(expression, " ".join(words))
    return WordedAmount(amount)


def _is_plain_word(word: str) -> bool:
    return bool(re.fullmatch(r"[^\W\d_]{3,}", word)) and not _ARITHMETIC.fullmatch(word.lower())


def _is_expression(source: str) -> bool:
    try:
        parse(source)
    except Refused:
        return False
    return True
