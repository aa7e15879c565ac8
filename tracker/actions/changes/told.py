"""Filling in what the player of a wizard has since been told."""

from typing import Annotated

from msgspec.structs import replace

from tracker.actions.action import Action
from tracker.actions.changes.cures import effect_headline
from tracker.actions.parameters import Known, Pairs, Parameter, never
from tracker.actions.targets import EffectRef, MageRef
from tracker.actions.transaction import Transaction
from tracker.actions.typed.time_left import learn_time_left, time_left, time_left_in_words
from tracker.base import limits
from tracker.base.errors import Refused, quoted
from tracker.base.spans import roughly, span_words
from tracker.base.text import find_id, fold, match_id, whole_number
from tracker.dice.unknown import UNTOLD
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal.events import Headline, Said
from tracker.engine.play import effects, learning, untold_rows
from tracker.engine.play.inputs import QuestionRequest
from tracker.engine.play.ledger import Ledger
from tracker.engine.state import Effect, Mage, Values
from tracker.engine.stats import fields, solving, untold
from tracker.rules.lengths import is_vague
from tracker.rules.schema import Field, Ruleset
from tracker.views.reader import CampaignReader
from tracker.views.records import FieldView

_NOW = "/now"  # after a stat's key, the word for that stat as it stands
_SURE = "sure"  # the key of the question about news that is outside the rules
_WAS_HELP = "Which effect it is, if it could have been one of several."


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
    scope = reader.scope(mage)
    specs = _fields_of(scope.rules, effect)
    views = []
    for key in solving.stats_in_doubt(scope, effect):
        advice = f"So far: {scope.sheet.reading(key).range}. Give it as it stands, if you were told that."
        views.append(FieldView(key + _NOW, f"{fields.label(key, scope.sheet.rule(key))} now", help=advice))
    for key, bounds in untold.value_ranges(effect, reader.state.now).items():
        advice = f"So far: {bounds}. Leave it empty if you still do not know."
        views.append(FieldView(key, fields.label(key, specs[key]), help=advice))
    return views


class Told(Action, frozen=True, kw_only=True):
    """Fill in what you have since been told about an effect, in a wizard's campaign. The effect keeps its start.

    puissance/now=17 gives a stat as it stands, and the effect's size is worked out from that.
    """

    command = "told"
    example = "told Oren weakened size=9 --for 12d"
    title = "Fill in what I have been told"
    rolls = True

    mage: MageRef
    effect: EffectRef
    values: Annotated[Pairs, Parameter("Values", metavar="VALUE=V", fields=_unknown_fields)] = {}
    left: Annotated[str, time_left("Time left", option="for", metavar="LENGTH", hint="still not told")] = ""
    was: Annotated[str, Parameter("It was", _WAS_HELP, option="as", metavar="EFFECT", shown=never)] = ""

    def check_question(self, reader: CampaignReader, word: str) -> None:
        if word != _SURE:
            super().check_question(reader, word)

    def apply(self, tx: Transaction) -> Headline:
        if not tx.is_wizard:
            raise Refused("Only a wizard's campaign has anything that you were not told. To change a time, use retime.")
        mage, ledger = tx.mage(self.mage), tx.ledger
        effect = tx.effect(mage, self.effect)
        has_a_time = bool(self.left.strip()) and not is_vague(self.left)
        with ledger.journal.caused_by(effect), ledger.stats.watching(mage), ledger.stats.narrowing(mage):
            if self.was:
                untold_rows.settle(ledger, mage, effect, self._which(tx.rules(mage.ruleset), effect))
            name = effects.name_of(effect)
            shown = replace(effect)
            values = self._news(ledger.scopes.of(mage).without_asking(), effect)
            if not (values or has_a_time or self.was or self._stats_now):
                raise _nothing_told(effect)
            learning.learn(ledger, mage, effect, values)
            for word, text in self._stats_now.items():
                values |= _learn_from_stat(ledger, mage, effect, word, text)
            if has_a_time:
                learn_time_left(tx, mage, effect, self.left)
            ends = untold.last_moment(effect)
            if ends is not None and ends <= tx.state.now:
                raise Refused(f"By that, {name} would be over by now. End it, or give its time left as well.")
            effects.count_ticks(ledger, mage, effect)
            _point_out(ledger, mage, _surprises(tx.rules(mage.ruleset), shown, effect, values, tx.state.now))
            ledger.journal.record(Said(text=_standing(effect, values, tx.state.now)), mage)
        return effect_headline(tx, mage, effect, "More is known of {mage}'s {effect}")

    @property
    def _given(self) -> Pairs:
        """A ? leaves a value as it is."""
        return {word: text for word, text in self.values.items() if text.strip() not in ("", UNTOLD)}

    @property
    def _stats_now(self) -> Pairs:
        return {fold(word).removesuffix(_NOW): text for word, text in self._given.items() if fold(word).endswith(_NOW)}

    def _which(self, rules: Ruleset, effect: Effect) -> str:
        name, candidates = effects.name_of(effect), untold.candidates(rules, effect)
        if not candidates:
            raise Refused(f"{name} is not one of several effects of {rules.name}. End it, and give it anew.")
        return match_id(self.was, candidates, f"{name} cannot be")

    def _news(self, scope: Scope, effect: Effect) -> Values:
        """The values that were unknown until now."""
        name, specs = effects.name_of(effect), _fields_of(scope.rules, effect)
        typed = {word: text for word, text in self._given.items() if not fold(word).endswith(_NOW)}
        for word in typed:
            if find_id(word, solving.stats_in_doubt(scope, effect)) and not find_id(word, specs):
                raise Refused(f"{name} has no value {quoted(word)}. For that stat as it stands, give {word}{_NOW}.")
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


def _learn_from_stat(ledger: Ledger, mage: Mage, effect: Effect, word: str, text: str) -> Values:
    """Learns the value of the effect that the stat, as it stands, gives away."""
    scope, name = ledger.scopes.of(mage).without_asking(), effects.name_of(effect)
    key = match_id(word, scope.sheet.rules, f"{mage.name} has no stat")
    label = fields.label(key, scope.sheet.rule(key))
    number = whole_number(text, label)
    if scope.sheet.reading(key).value == number:
        return {}
    if key not in solving.stats_in_doubt(scope, effect):
        raise Refused(f"By the rest of what you know, {name} cannot make {label} {number}. Check it, or leave it out.")
    values = solving.value_behind(scope, effect, key, number)
    if not values:
        raise Refused(
            f"{label} {number} does not settle the size of {name}, since more than that is unknown. "
            f"Fill in the rest first; or end it, and invent an effect that makes {label} {number}."
        )
    for value_key, value in values.items():
        least = effect.rule.values[value_key].min
        if isinstance(least, int) and int(value) < least:
            raise Refused(f"{name} cannot make {label} {number}: it is {scope.sheet.reading(key).range}. Check it.")
    learning.learn(ledger, mage, effect, values)
    return values


def _surprises(rules: Ruleset, shown: Effect, effect: Effect, values: Values, now: int) -> list[str]:
    """In words, each piece of news that lies outside the range that was `shown`."""
    specs, found = _fields_of(rules, shown), []
    for key, bounds in untold.value_ranges(shown, now).items():
        value = values.get(key)
        if isinstance(value, int) and value not in bounds:
            found.append(f"{fields.label(key, specs[key]).lower()} {value}, where they allow {bounds}")
    ending = untold.ending(shown, now)
    if ending and effect.ends is not None and not found:
        left = effect.ends - now
        if left < ending.earliest or (ending.latest is not None and left > ending.latest):
            found.append(f"{span_words(roughly(left))} left, where they allow {ending.span}")
    return found


def _point_out(ledger: Ledger, mage: Mage, surprises: list[str]) -> None:
    """The GM's word counts for more than the rules, but it may be a slip of the player's. The app asks first."""
    if not surprises:
        return
    text = f"That is outside the rules: {'; '.join(surprises)}."
    request = QuestionRequest(
        key=_SURE, text=f"{text} Did the GM say so?", choices=("no", "yes"), default="no", assumed="yes", minor=True
    )
    if ledger.inputs.answer(request) != "yes":
        raise Refused("Nothing was recorded. Check what you were told, and fill it in again.")
    ledger.journal.record(Said(text=f"{text} The GM's word stands."), mage)


def _nothing_told(effect: Effect) -> Refused:
    name = effects.name_of(effect)
    if not effect.untold:
        return Refused(f"Nothing about {name} is unknown.")
    return Refused(f"Give what you now know of {name}: its {' or '.join(untold.unknown_in_words(effect))}.")


def _standing(effect: Effect, values: Values, now: int) -> str:
    """Such as "Weakened: puissance lost 9; it has 12 days left"."""
    told = fields.amounts(effect.rule.values, values)
    return f"{effects.name_of(effect)}: {'; '.join([*told, f'it {time_left_in_words(effect, now)}'])}"
