"""Translates the dice of Foundry and Roll20 into Miscast's notation."""

import re

from tracker.exchange.tables import prose

MODIFIER = "modifier"
VARIABLE = re.compile(r"@\{[^{}]*\}|\?\{[^{}]*\}|@[a-z_][\w.]*", re.IGNORECASE)
_EXPLODING = re.compile(
    r"(?P<die>d(?P<sides>\d{1,5})(?:r[<>=]*\d+)?)(?P<mark>xo?|!!?)(?P<sign>[<>]?=?)(?P<face>\d{0,5})(?![\d(])",
    re.IGNORECASE,
)
_POOL = re.compile(r"\{([^{}]*,[^{}]*)\}k([hl]?)1?(?!\d)")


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
    text = _POOL.sub(lambda pool: f"{'min' if pool[2] == 'l' else 'max'}({pool[1]})", text)
    # Miscast's division rounds down by itself.
    return with_modifier(text.replace("floor(", "("))


def with_modifier(dice: str) -> str | None:
    """As `prose.notation`, for dice that may name the cast's modifier."""
    text = prose.respelled(dice)
    return text if prose.notation(unmodified(text)) else None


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
    once = " once" if exploding["mark"].lower() == "xo" else ""
    faces = f" on {exploding['sign']}{exploding['face']}" if exploding["face"] else ""
    return f"{exploding['die']} (exploding{once}{faces})"
