"""A running spell and the effects that it holds begin and end in one line."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.base.text import listed
from tracker.engine.journal.events import AnyEvent, EffectEnded, EffectStarted
from tracker.views.records.lines import Line

Turn = EffectStarted | EffectEnded


def folded(told: Iterable[tuple[AnyEvent, Line]]) -> tuple[Line, ...]:
    groups: list[tuple[AnyEvent, Line, list[tuple[Turn, Line]]]] = []
    latest_spells = {}
    for event, line in told:
        held: list[tuple[Turn, Line]] = []
        if isinstance(event, Turn) and not event.stranger:
            occasion = type(event), event.mage, event.time, line.secret
            if event.is_spell:
                latest_spells[occasion] = held
            elif occasion in latest_spells and _goes_with_its_spell(event):
                latest_spells[occasion].append((event, line))
                continue
        groups.append((event, line, held))
    return tuple(_as_one(*group) for group in groups)


def _goes_with_its_spell(event: Turn) -> bool:
    """A change to casting needs a line of its own."""
    return event.held and not (isinstance(event, EffectStarted) and event.casting)


def _as_one(spell: AnyEvent, line: Line, held: list[tuple[Turn, Line]]) -> Line:
    """Such as "Hold Person for 1 minute (Paralyzed)". An effect that is named after its spell goes without saying."""
    if not held:
        return line
    text = line.text
    names = [event.name for event, _ in held if not event.name.startswith(text.split()[0])]
    if names and isinstance(spell, EffectEnded):
        text += f" (no longer {listed(names, 'or')})"
    elif names:
        text += f" ({listed(names)})"
    weightiest = next((each for _, each in held if each.tone != "plain"), line)
    return replace(weightiest, text=text)
