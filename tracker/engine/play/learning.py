"""Filling in what the player of a wizard has since been told about an effect."""

from collections.abc import Mapping

from tracker.base.errors import Refused
from tracker.dice import unknown
from tracker.dice.possibilities import settled
from tracker.dice.unknown import Amount
from tracker.engine.expressions import templates
from tracker.engine.play import effects, sizing
from tracker.engine.play.ledger import Ledger
from tracker.engine.state import Effect, Mage
from tracker.engine.stats import untold


def learn(ledger: Ledger, mage: Mage, effect: Effect, values: Mapping[str, int | str]) -> None:
    """The effect takes these values, and fields of the cast that began it. All that was made from them follows."""
    numbers = {key: value for key, value in values.items() if isinstance(value, int)}
    parts = {part: settled(unknown.given(amount, numbers)) for part, amount in effect.untold.items()}
    effect.untold = parts
    for prefix, known in ((untold.VALUE, effect.values), (untold.FIELD, effect.cast_fields)):
        group = {key: values.get(key, amount) for key, amount in untold.parts_under(prefix, effect).items()}
        known.update(sizing.keep_unknown(effect, prefix, group))
    effect.values = {key: effect.values[key] for key in [*effect.rule.values, *effect.values] if key in effect.values}
    if untold.LENGTH in parts:
        sizing.set_length(effect, parts[untold.LENGTH])
    if untold.FIRST_TICK in parts:
        sizing.set_ticks(effect, parts[untold.FIRST_TICK], parts[untold.PERIOD])
    _reword(ledger, mage, effect)
    effects.recompute_modifiers(ledger, mage, effect)


def _reword(ledger: Ledger, mage: Mage, effect: Effect) -> None:
    """The text had a range for each unknown. One that reads anything but the effect's own values stays as it was."""
    scope = ledger.scopes.of(mage)
    own = {**effect.values, **untold.parts_under(untold.VALUE, effect), "ticks": 0, "age": 0}
    if templates.reads_only(effect.rule.text, own):
        effect.text = templates.render(scope.with_values(own), effect.rule.text)


def length_of(effect: Effect) -> Amount | None:
    """The whole length, from the effect's start, if it has an end."""
    if effect.ends is None:
        return effect.untold.get(untold.LENGTH)
    return effect.ends - effect.started


def move_ticks(effect: Effect, by: Amount) -> None:
    """For an effect whose ticks lead up to its end, when that has moved."""
    if untold.FIRST_TICK in effect.untold:
        sizing.set_ticks(effect, settled(effect.untold[untold.FIRST_TICK] + by), effect.untold[untold.PERIOD])
    elif effect.next_tick is not None and isinstance(by, int):
        effect.next_tick += by
    elif effect.next_tick is not None:
        first = effect.next_tick - effect.ticks * effect.period - effect.started
        sizing.set_ticks(effect, first + by, effect.period)


def refuse_if_anything_is_unknown(mages: list[Mage]) -> None:
    """Only a wizard's campaign can hold an unknown."""
    for mage in mages:
        for effect in mage.effects.values():
            if effect.untold:
                missing = " and ".join(untold.unknown_in_words(effect))
                raise Refused(
                    f"Only a wizard's campaign can hold what you were not told, such as the {missing} of "
                    f"{mage.name}'s {effects.name_of(effect)}. First fill that in with told, or end the effect."
                )
