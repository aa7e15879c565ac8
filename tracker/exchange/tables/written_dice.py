"""Dice as people write them, in a row's text and in the formulas of Foundry and Roll20, put into Miscast's notation."""

import re

from tracker.base.errors import Refused
from tracker.dice.evaluate import DiceOnly, evaluate
from tracker.dice.syntax import parse

# Where a sentence may end, as in "You take 2d6!", the mark is an exclamation and the dice do not ace.
AFTER_ACES = r"(?=[.,;:)]|[kd]| ?[-+−×*]| (?-i:[a-z]))"
_MODIFIERS = rf"(?:r[<>]?=?\d+)?(?:!{AFTER_ACES})?(?:(?:kh|kl|k|dh|dl)\d{{0,3}})?(?:cs[<>]?=?\d+)?"
_DIE = rf"\d{{0,3}}d(?:\d{{1,5}}|%|\(\d{{0,3}}d\d{{1,3}}\)){_MODIFIERS}"
# A dash with spaces round it is mostly punctuation, as in "takes 1d6 - 15 AC".
_OPERATOR = r"(?: ?[+x×*] ?|[-−]| [-−] (?=\d+d|\d\b(?! [A-Z])))"
_SUM = rf"(?:\d+ ?[+x×] ?)?{_DIE}(?:{_OPERATOR}(?:{_DIE}|\d{{1,6}}(?:,000)?(?![\d%]|\.\d)))*"
DICE = re.compile(rf"(?<![\w.])(?:\({_SUM}\) ?[x×*] ?\d+|{_SUM})(?!\w)", re.IGNORECASE)
MODIFIER = "modifier"
VARIABLE = re.compile(r"@\{[^{}]*\}|\?\{[^{}]*\}|@[a-z_][\w.]*", re.IGNORECASE)
_EXPLODING = re.compile(
    r"(?P<die>d(?P<sides>\d{1,5})(?:r[<>=]*\d+)?)(?P<mark>xo?|!!?)(?P<sign>[<>]?=?)(?P<face>\d{0,5})(?![\d(])",
    re.IGNORECASE,
)
_POOL = re.compile(r"\{([^{}]*,[^{}]*)\}k([hl]?)1?(?!\d)")


def respelled(dice: str) -> str:
    """Dice in the usual spelling, whether or not they can be rolled."""
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", dice.lower().replace("−", "-"))
    text = re.sub(r"(?<![a-z])w(?=\d)", "d", text)
    text = re.sub(r"d(?:%|00\b)", "d100", text)
    text = re.sub(r"(?<![a-wyz\d)!])d(?=[\d(]|f\b)", "1d", text)
    return re.sub(r" ?(?:[×*]|(?<![a-z])x(?= ?[\d(])) ?", " x ", text).strip()


def notation(dice: str) -> str | None:
    """Dice in the usual spelling, or None if they cannot be rolled."""
    text = respelled(dice)
    try:
        evaluate(parse(text), DiceOnly(lambda roll: roll.count))
        evaluate(parse(text), DiceOnly(lambda roll: roll.count * roll.sides))
    except Refused:
        return None
    return text


def _without_remarks(formula: str) -> str:
    """The formula of a chat line such as `/r 2d6[fire] # ouch`."""
    return re.sub(r"^\s*/\w+\s+|\s*#.*|\[[\w ]+\]", "", formula).strip()


def table_formula(formula: str) -> str | None:
    """A table's whole formula, with its one variable as the cast's modifier. None if it cannot be rolled as it is."""
    text = _without_remarks(formula).lower()
    if len(set(VARIABLE.findall(text))) > 1:
        return None
    if not all(_aces(exploding) for exploding in _EXPLODING.finditer(text)):
        return None
    text = _EXPLODING.sub(r"\g<die>!", VARIABLE.sub(MODIFIER, text))
    text = _POOL.sub(lambda pool: f"min({pool[1]})" if pool[2] == "l" else f"max({pool[1]})", text)
    # Miscast's division rounds down by itself.
    return with_modifier(text.replace("floor(", "("))


def with_modifier(dice: str) -> str | None:
    """As `notation`, for dice that may name the cast's modifier."""
    text = respelled(dice)
    return text if notation(unmodified(text)) else None


def unmodified(dice: str) -> str:
    return re.sub(rf"\b{MODIFIER}\b", "(0)", dice)


def inline_formula(formula: str) -> str:
    """A roll in a row's text. What Miscast cannot roll is put into words, so that its `x` does not multiply."""
    return _EXPLODING.sub(_inline_exploding, _without_remarks(formula))


def _aces(exploding: re.Match[str]) -> bool:
    """Whether the die explodes on its top face alone, and again each time."""
    if exploding["mark"].lower() == "xo":
        return False
    if not exploding["face"]:
        return True
    sides, face, sign = int(exploding["sides"]), int(exploding["face"]), exploding["sign"]
    # Foundry's > means "more than", and Roll20's means "at least".
    if sign == ">" and exploding["mark"].lower() == "x":
        return face == sides - 1
    return face == sides and "<" not in sign


def _inline_exploding(exploding: re.Match[str]) -> str:
    if _aces(exploding):
        return f"{exploding['die']}!"
    # No d4 shows 10, so whoever wrote 1d4x10 meant to multiply.
    if exploding["mark"].lower() == "x" and not exploding["sign"] and int(exploding["face"]) > int(exploding["sides"]):
        return exploding[0]
    words = "exploding"
    if exploding["mark"].lower() == "xo":
        words += " once"
    if exploding["face"]:
        words += f" on {exploding['sign']}{exploding['face']}"
    return f"{exploding['die']} ({words})"
