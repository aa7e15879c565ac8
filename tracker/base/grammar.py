"""English for sentences that hold a user's or a ruleset's words: articles, number, and amounts with labels."""

import re
from collections.abc import Sequence

from tracker.base.text import listed

_AFTER_THE_HEAD = re.compile(r" (?:\(|(?:of|on|in|from|with|to|at|for) )")
_PLURAL = re.compile(r"[^\W\d_]{2,}(?<![siuo])(?<![^e]a)s|feet|teeth|geese|mice|lice|men|children|undead")
_SINGULAR_ALL_THE_SAME = {"lens", "news", "rabies", "series", "species"}
_PAST_PARTICIPLE = re.compile(r"\S+ (?:.* )?(?:lost|taken|spent|left|paid|dealt|\w{2,}[^e]ed)")
_STATE = re.compile(r"\w{2,}[^e]ed|dead|dying|shaken|broken|frozen|unconscious")
_VOWEL_SOUND = re.compile(r"8|1[18](?:,?\d{3})*(?!,?\d)|(?!uni[^nm]|us[eu]|eu|one\b)[aeiou]|hour|hono|heir")


def article(words: str) -> str:
    """The "a" or "an" that goes before these words, as they are spoken: "an 8", "a 1d8"."""
    if _VOWEL_SOUND.match(words.lower()):
        return "an"
    return "a"


def with_article(words: str) -> str:
    return f"{article(words)} {words}"


def is_plural(name: str) -> bool:
    """Whether a thing's name is plainly of several, as "Migraines" and "Swarms of bees" are.

    A title, such as "Detect Thoughts", is one thing. It is not for people, whose names tell nothing: "Jules".
    """
    *earlier, noun = _AFTER_THE_HEAD.split(name)[0].split(" ")
    if (earlier and not noun.islower()) or noun.isupper() or noun.lower() in _SINGULAR_ALL_THE_SAME:
        return False
    return bool(_PLURAL.fullmatch(noun.lower()))


def agreeing(name: str, for_one: str, for_several: str) -> str:
    """A thing's name, and the verb that agrees with it: "Blindness ends", "Migraines end"."""
    if is_plural(name):
        return f"{name} {for_several}"
    return f"{name} {for_one}"


def is_a_state(name: str) -> bool:
    """Whether an effect's name is what someone is, as "Stunned", and not what they have, as "Blindness"."""
    return bool(_STATE.fullmatch(name.lower()))


def how_long(name: str) -> str:
    return f"how long {agreeing(name, 'lasts', 'last')}"


def amount_of(label: str, value: int | str) -> str:
    """A value with its label, in the order in which it is said: "26 days", "10 puissance lost", "class 3"."""
    if value == "yes":
        return label
    if value == "no":
        return f"no {label}"
    if not isinstance(value, int):
        return f"{label} {value}"
    if label == "count":
        return "just one" if value == 1 else f"{value} of them"
    if _counts_things(label) and value == 1:
        return f"1 {_singular(label)}"
    if _counts_things(label) or _PAST_PARTICIPLE.fullmatch(label):
        return f"{value} {label}"
    return f"{label} {value}"


def number_of(things: str, count: int) -> str:
    """Such as "a level 1 slot", or "2 level 1 slots"."""
    if count == 1 and _counts_things(things):
        return with_article(_singular(things))
    return f"{count} {things}"


def measure_of(label: str, owner: str) -> str:
    """What a roll decides: "days of Weakened", "puissance lost to Weakened", "the class of Monster"."""
    if _counts_things(label):
        return f"{label} of {owner}"
    if _PAST_PARTICIPLE.fullmatch(label):
        return f"{label} to {owner}"
    return f"the {label} of {owner}"


def cured_by(remedies: Sequence[str]) -> str:
    """Such as "cured by Heal or Remove curse"."""
    return f"cured by {listed(remedies, 'or')}"


def _counts_things(label: str) -> bool:
    return label.endswith("s") and is_plural(label) and not _AFTER_THE_HEAD.search(label)


def _singular(plural: str) -> str:
    if plural.endswith(("sses", "xes", "ches", "shes")):
        return plural.removesuffix("es")
    return re.sub("ies$", "y", plural).removesuffix("s")
