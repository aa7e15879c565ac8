"""The functions that a ruleset's expressions can call, apart from those of plain arithmetic and dice."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from tracker.base.errors import Refused
from tracker.base.text import find_named, fold
from tracker.dice.evaluate import Value, number, told
from tracker.dice.ranges import parse_ranges
from tracker.dice.rolls import Dice, Faces
from tracker.dice.uncertain import exact
from tracker.engine import secrecy
from tracker.rules.vocabulary import FACE_FUNCTIONS

if TYPE_CHECKING:
    from tracker.engine.expressions.scope import Scope

_FACE_FACTS: dict[str, Callable[[Faces], int]] = {
    "highest": max,
    "lowest": min,
    "matches": lambda faces: max(Counter(faces).values()),
}


def plain(value: Value) -> int | str:
    """A value as it is saved or shown."""
    if isinstance(value, str):
        return value
    if isinstance(value, tuple):
        return ", ".join(value)
    return int(exact(number(value)))


def split_names(text: str) -> list[str]:
    """The names in a list that has commas between them."""
    return [name.strip() for name in text.split(",") if name.strip()]


def call(scope: "Scope", function: str, arguments: Sequence[Value]) -> Value:
    arguments = [told(argument) for argument in arguments]
    subject = str(arguments[0])
    match function, arguments:
        case "has", _:
            return _count(scope, subject) > 0
        case "count", _:
            return _count(scope, subject)
        case "in_world", _:
            return _is_in_world(scope, subject)
        case "base", _ if subject in scope.rules.stats:
            return scope.sheet.base(subject)
        case "maximum", _ if subject in scope.rules.stats:
            return scope.sheet.loose_maximum(subject)
        case "listed_as", _:
            spell = find_named(subject, scope.mage.spells.values())
            return spell.source if spell and spell.source else subject
        case "pick", [tuple() as names] if names:
            return _picked(scope, names)
        case "pick", [str() as text] if text:
            if any(fold(mage.name) == fold(text) for mage in scope.campaign.mages.values()):
                return text  # one name, even if it has a comma
            return call(scope, "pick", [tuple(split_names(text))])
        case "chart", [_, row, wanted] if subject in scope.rules.charts:
            chart = scope.rules.charts[subject]
            column_value = scope.as_whole(wanted)
            for column, cell in zip(chart.columns, chart.rows.get(str(row), ()), strict=False):
                if any(column_value in covered for covered in parse_ranges(column)):
                    return cell
        case "natural", _ if subject in scope.rolls:
            return scope.rolls[subject].total
        case "showing", [_, wanted] if subject in scope.rolls:
            face = scope.as_whole(wanted)
            return scope.rolls[subject].read(lambda faces: faces.count(face))
        case "reaching", [_, wanted] if subject in scope.rolls:
            least = scope.as_whole(wanted)
            return scope.rolls[subject].read(lambda faces: sum(face >= least for face in faces))
        case _ if function in _FACE_FACTS and subject in scope.rolls:
            return scope.rolls[subject].read(_FACE_FACTS[function])
        case _ if function in ("natural", *FACE_FUNCTIONS) and scope.variables.get("miscast"):
            raise Refused(
                f"{scope.rules.name} reads the dice of a roll that going straight to a miscast skips. "
                "Cast it plainly, and say always_rolls = true under the ruleset's [casting]."
            )
    asked = f"{function}({', '.join(str(plain(argument)) for argument in arguments)})"
    raise Refused(f"{scope.rules.name} has no value for {asked}. Fix the ruleset.")


def _count(scope: "Scope", key: str) -> int:
    borne, rule = scope.modifiers.effect_ids, scope.rules.effects.get(key)
    if rule and rule.condition:
        return borne[key, True]
    return borne[key, True] + borne[key, False]


def _picked(scope: "Scope", names: Sequence[str]) -> str:
    if len(names) == 1:
        return names[0]
    return names[scope.as_whole(scope.roll(Dice(1, len(names)))) - 1]


def _is_in_world(scope: "Scope", entry_id: str) -> bool:
    entries = [entry for entry in scope.campaign.world.values() if entry.id == entry_id and not entry.resolved]
    if scope.open_world_only:
        return any(not secrecy.is_secret_entry(scope.campaign, entry) for entry in entries)
    return bool(entries)
