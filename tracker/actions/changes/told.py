"""Filling in what the player of a wizard has since been told."""

from typing import Annotated

from msgspec.structs import replace

from tracker.actions.action import Action
from tracker.actions.changes.cures import effect_headline
from tracker.actions.parameters import Known, Pairs, Parameter
from tracker.actions.targets import EffectRef, MageRef
from tracker.actions.transaction import Transaction
from tracker.actions.typed.time_left import learn_time_left, time_left, time_left_in_words
from tracker.base import limits
from tracker.base.errors import Refused
from tracker.dice.unknown import UNTOLD
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal.events import Headline, Said
from tracker.engine.play import effects, learning, untold_rows
from tracker.engine.state import Effect, Values
from tracker.engine.stats import fields, untold
from tracker.rules.lengths import is_vague
from tracker.rules.schema import Field, Ruleset
from tracker.views.reader import CampaignReader
from tracker.views.records import FieldView


def _fields_of(rules: Ruleset, effect: Effect) -> dict[str, Field]:
    """The effect's values, and the fields of its cast that its steps read and that are unknown."""
    of_a_cast = {**rules.spell, **rules.cast}
    unknown = {key: of_a_cast.get(key, Field()) for key in untold.parts_under(untold.FIELD, effect)}
    return unknown | effect.rule.values


def _as_checked(rules: Ruleset, effect: Effect, field: Field) -> Field:
    """An effect from other rules may have bounds that read what these lack, so only its fixed ones hold."""
    if rules.effects.get(effect.id) == effect.rule:
        return field
    least = field.min if isinstance(field.min, int) else -limits.NUMBER
    return replace(field, min=least, max=field.max if isinstance(field.max, int) else None)


def _unknown_fields(reader: CampaignReader, known: Known, typed: Pairs) -> list[FieldView]:
    mage = reader.mage(known["mage"])
    effect = reader.effect(mage, known["effect"])
    specs = _fields_of(reader.rules(mage.ruleset), effect)
    views = []
    for key, bounds in untold.value_ranges(effect, reader.state.now).items():
        advice = f"So far: {bounds}. Leave it empty if you still do not know."
        views.append(FieldView(key, fields.label(key, specs[key]), help=advice))
    return views


class Told(Action, frozen=True, kw_only=True):
    """Fill in what you have since been told about an effect, in a wizard's campaign. The effect keeps its start."""

    command = "told"
    example = "told Oren weakened size=9 --for 12d"
    title = "Fill in what I have been told"
    rolls = True

    mage: MageRef
    effect: EffectRef
    values: Annotated[Pairs, Parameter("Values", metavar="VALUE=V", fields=_unknown_fields)] = {}
    left: Annotated[str, time_left("Time left", option="for", metavar="LENGTH", hint="still not told")] = ""

    def apply(self, tx: Transaction) -> Headline:
        if not tx.is_wizard:
            raise Refused("Only a wizard's campaign has anything that you were not told. To change a time, use retime.")
        mage, ledger = tx.mage(self.mage), tx.ledger
        effect = tx.effect(mage, self.effect)
        name = effects.name_of(effect)
        values = self._news(ledger.scopes.of(mage).without_asking(), effect)
        has_a_time = bool(self.left.strip()) and not is_vague(self.left)
        if not (values or has_a_time):
            if not effect.untold:
                raise Refused(f"Nothing about {name} is unknown.")
            raise Refused(f"Give what you now know of {name}: its {' or '.join(untold.unknown_in_words(effect))}.")
        with ledger.journal.caused_by(effect), ledger.stats.watching(mage):
            learning.learn(ledger, mage, effect, values)
            if has_a_time:
                learn_time_left(tx, mage, effect, self.left)
            ends = untold.last_moment(effect)
            if ends is not None and ends <= tx.state.now:
                raise Refused(f"By that, {name} would be over by now. End it, or give its time left as well.")
            effects.count_ticks(ledger, mage, effect)
            ledger.stats.fit_pools(mage)
            ledger.journal.record(Said(text=_standing(effect, values, tx.state.now)), mage)
        return effect_headline(tx, mage, effect, "More is known of {mage}'s {effect}")

    def _news(self, scope: Scope, effect: Effect) -> Values:
        """The values that were unknown until now. A ? leaves one as it is."""
        name, specs = effects.name_of(effect), _fields_of(scope.rules, effect)
        typed = {word: text for word, text in self.values.items() if text.strip() not in ("", UNTOLD)}
        given = fields.parse_values(specs, typed, f"{name} has no value")
        untold_rows.forget_the_cast(scope)
        own = scope.with_values({**untold.parts_under(untold.VALUE, effect), **effect.values, **given})
        for key, value in given.items():
            if effect.values.get(key, value) != value:
                raise Refused(
                    f"The {key} of {name} is known: {effect.values[key]}. If that is wrong, end it and give it anew."
                )
            fields.check_value(key, _as_checked(scope.rules, effect, specs[key]), value, own)
        return {key: value for key, value in given.items() if key not in effect.values}


def _standing(effect: Effect, values: Values, now: int) -> str:
    """Such as "Weakened: puissance lost 9; it has 12 days left"."""
    told = [f"{label} {value}" for label, value in fields.in_words(effect.rule.values, values).items()]
    return f"{effects.name_of(effect)}: {'; '.join([*told, f'it {time_left_in_words(effect, now)}'])}"
