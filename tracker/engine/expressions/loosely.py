"""Working out what may stay unknown: an effect's values and times. Each is the scope's method of the same name,
except that it gives an `Unknown` where that raises `NotTold`.
"""

from tracker.base import limits
from tracker.base.bounds import Bounds
from tracker.base.spans import MINUTE
from tracker.dice import unknown
from tracker.dice.evaluate import Value, amount
from tracker.dice.unknown import ANY, UNTOLD, Amount, NotTold, Unknown
from tracker.engine.expressions import functions
from tracker.engine.expressions.scope import Scope
from tracker.rules.lengths import parse_length
from tracker.rules.schema import Field

Loose = int | str | Unknown
SOME_TIME = unknown.within(Bounds(least=0))


def value(source: str | int, scope: Scope) -> Value:
    try:
        return scope.value(source)
    except NotTold:
        return ANY


def plain(source: str | int, scope: Scope) -> Loose:
    found = value(source, scope)
    if isinstance(found, Unknown):
        return found
    return functions.plain(found)


def text(source: str, scope: Scope) -> str:
    """An unknown is written as its range. The player is not asked for a stat only to have it said back."""
    found = plain(source, scope.without_asking())
    if isinstance(found, Unknown) and None in (found.bounds.least, found.bounds.greatest):
        return UNTOLD  # "16 or more" would not fit a sentence that was written for a number
    return str(found)


def shown(source: str, scope: Scope) -> int | str:
    """As `plain`, with an unknown in words."""
    found = plain(source, scope)
    return str(found) if isinstance(found, Unknown) else found


def named(name: str, value: Loose) -> Loose:
    """An unknown is marked as the value of this name, so that whatever is made from it follows once that is told."""
    if isinstance(value, Unknown):
        return unknown.combined("value", value, name=name)
    return value


def whole(source: str | int, scope: Scope) -> Amount:
    return amount(value(source, scope))


def default(field: Field, scope: Scope) -> Loose:
    if field.text or field.default is None or field.default in field.choices:
        return scope.default(field)
    with scope.budget:
        if field.choices:
            return plain(field.default, scope)
        return whole(field.default, scope)


def seconds(duration: str, scope: Scope) -> Amount:
    try:
        return scope.loose_seconds(duration)
    except NotTold:
        return SOME_TIME


def length(duration: str, scope: Scope) -> Amount:
    least, found = min(parse_length(duration).unit, MINUTE), seconds(duration, scope)
    if isinstance(found, Unknown):
        return unknown.at_least(least, found)
    return found or least


def bounded(field: Field, scope: Scope, value: Loose) -> Loose:
    """The value, kept within the field's ends."""
    if isinstance(value, str) or field.choices:
        return value
    if field.max is not None:
        value = unknown.at_most(whole(field.max, scope), value)
    elif isinstance(value, int):
        value = min(value, limits.NUMBER)
    if isinstance(value, Unknown) and field.min == -limits.NUMBER:
        return value  # which is no end at all
    return unknown.at_least(whole(field.min, scope), value)


def anything(field: Field, scope: Scope) -> Loose:
    """Whatever the field can hold. A text is left at its default, since it is no number to make up."""
    numbers = [choice for choice in field.choices if isinstance(choice, int)]
    if field.dice or len(numbers) < len(field.choices):
        return ANY
    if field.text:
        return scope.default(field)
    if numbers:
        return unknown.within(Bounds(min(numbers), max(numbers)))
    return bounded(field, scope, ANY)
