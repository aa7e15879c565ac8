"""Filling in what the player of a wizard has since been told about an effect."""

from collections.abc import Mapping

from msgspec.structs import replace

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
    if untold.FIRST_TICK in parts and untold.WHICH not in parts:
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


def move_ticks_with_end(ledger: Ledger, mage: Mage, effect: Effect, before: Effect) -> None:
    """For an effect whose length has changed since `before`. Any ticks that lead up to its end move with it."""
    periodic, old, new = effect.rule.periodic, length_of(before), length_of(effect)
    if periodic and periodic.after and old is not None and new is not None:
        _move_ticks(effect, new - old)
        if effect.untold:
            effects.recompute_modifiers(ledger, mage, effect)


def learn_from_length(ledger: Ledger, mage: Mage, effect: Effect, before: Effect) -> None:
    """The effect had its new length all along, so an unknown value that follows from that is known."""
    if before.untold and effect.ends is not None:
        learn(ledger, mage, effect, untold.values_for_length(before, effect.ends - effect.started))


def learn_length(ledger: Ledger, mage: Mage, effect: Effect, seconds: int) -> None:
    """The player was told the effect's whole length."""
    before = replace(effect)
    effects.last_until(ledger.campaign, effect, "ended", effect.started)
    sizing.set_length(effect, seconds)
    move_ticks_with_end(ledger, mage, effect, before)
    learn_from_length(ledger, mage, effect, before)


def take_told_length(ledger: Ledger, mage: Mage, effect: Effect) -> None:
    """For a new effect, whose length the player may have given with their word for the row."""
    if effect.id in ledger.told_lengths:
        learn_length(ledger, mage, effect, ledger.told_lengths.pop(effect.id))


def _move_ticks(effect: Effect, by: Amount) -> None:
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
        for key in [*mage.unsure, *mage.unentered]:
            if key in mage.maxima or key in mage.unentered:
                raise Refused(
                    f"Only a wizard's campaign can hold what you were not told, such as {mage.name}'s {key}. "
                    "First set it."
                )
