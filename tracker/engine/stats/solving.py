"""Working back from a stat as it stands to the value of an effect that the player was not told."""

from msgspec.structs import replace

from tracker.dice import unknown
from tracker.dice.unknown import Unknown
from tracker.engine.expressions.scope import Scope
from tracker.engine.state import Effect, Values
from tracker.engine.stats import untold

_MOST_TRIED = 60  # numbers of one value's range


def stats_in_doubt(scope: Scope, effect: Effect) -> list[str]:
    """Each stat that the effect leaves as a range. What is in a pool does not tell its maximum."""
    sheet = scope.sheet
    moved = [key for key in untold.parts_under(untold.STAT, effect) if key in sheet.rules]
    return [key for key in moved if not sheet.rule(key).pool and sheet.reading(key).range]


def value_behind(scope: Scope, effect: Effect, stat: str, number: int) -> Values:
    """The one unknown value of the effect by which the stat is surely this number now. It is empty if there is none."""
    amount, base = effect.untold[untold.STAT + stat], scope.sheet.loose_base(stat)
    if not (isinstance(amount, Unknown) and isinstance(base, int)):
        return {}
    change = number - base - scope.modifiers.shifts.get(stat, 0)
    read = {inner.name for inner in amount.walk() if inner.op == "value"}
    ranges = untold.value_ranges(effect, scope.campaign.now)
    for key in read & untold.parts_under(untold.VALUE, effect).keys():
        least, greatest = ranges[key].least, ranges[key].greatest
        tried = {change, -change}
        if least is not None:
            last = least + _MOST_TRIED if greatest is None else min(greatest, least + _MOST_TRIED)
            tried.update(range(least, last + 1))
        fitting = [value for value in tried if _stat_if(scope, effect, {key: value}, stat) == number]
        if len(fitting) == 1:
            return {key: fitting[0]}
    return {}


def _stat_if(scope: Scope, effect: Effect, values: dict[str, int], stat: str) -> int | str | None:
    parts = {part: unknown.given(amount, values) for part, amount in effect.untold.items()}
    mage = replace(scope.mage, effects=scope.mage.effects | {effect.uid: replace(effect, untold=parts)})
    return Scope(scope.campaign, scope.rules, mage).sheet.reading(stat).value
