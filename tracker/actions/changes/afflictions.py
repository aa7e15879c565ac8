"""Putting an effect on a mage by hand: one of the ruleset's, or one of the GM's own."""

from typing import Annotated

from msgspec.structs import replace

from tracker.actions.action import Action
from tracker.actions.changes.cures import effect_headline
from tracker.actions.changes.secrets import warn_of_what_shows
from tracker.actions.parameters import Known, Pairs, Parameter, secret_flag
from tracker.actions.targets import SPELL, Description, MageRef, Secret
from tracker.actions.transaction import Transaction
from tracker.actions.typed import typed_spans, unclear
from tracker.actions.typed.time_left import is_untold, learn_time_left, time_left
from tracker.base import limits
from tracker.base.bounds import Bounds
from tracker.base.errors import Fix, Refused, quoted
from tracker.base.text import clean_name, clean_text, fold, id_for, match_id, whole_number
from tracker.dice.syntax import as_written
from tracker.dice.unknown import ANY, ONLY_FOR_A_WIZARD, UNTOLD, Amount, within
from tracker.engine.expressions import templates
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal import wording
from tracker.engine.journal.events import Headline
from tracker.engine.play import effects, either, sizing, spell_state, survey, untold_rows
from tracker.engine.play.figures import openly
from tracker.engine.play.narrator import Narrator
from tracker.engine.secrecy import effect_secrets
from tracker.engine.state import Effect, Mage, Values
from tracker.engine.stats import fields, untold
from tracker.engine.time import waits
from tracker.rules.lengths import typed_length, units_of
from tracker.rules.schema import EffectRule, Field, Stat
from tracker.views.forms import field_views
from tracker.views.reader import CampaignReader, Ref
from tracker.views.records import Choice, FieldView

_AGE_HELP = "How long it has run already, such as 15d for its third week."
_HALF = ("half", "halved", "/2")
_CASTING = "casting"
_UNTOLD_CHANGES = {UNTOLD: ANY, "-?": within(Bounds(greatest=-1)), "+?": within(Bounds(least=1))}


def _effect_choices(reader: CampaignReader, known: Known) -> list[Choice]:
    rules = reader.rules(reader.mage(known["mage"]).ruleset)
    return [Choice(key, wording.name_of(key, rule), as_written(rule.text)) for key, rule in rules.effects.items()]


def _chosen(reader: CampaignReader, known: Known) -> tuple[Scope, EffectRule]:
    scope = reader.scope(reader.mage(known["mage"]))
    return scope, either.rule_for(scope.rules, _effect_id(scope, known["effect"]))


def _effect_id(scope: Scope, word: str) -> str:
    several = either.id_named(scope.rules, word)
    if several and scope.campaign.wizard:
        return several
    return match_id(word, scope.rules.effects, f"{scope.rules.name} has no effect")


def _value_fields(reader: CampaignReader, known: Known, typed: Pairs) -> list[FieldView]:
    scope, rule = _chosen(reader, known)
    views = field_views(rule.values, scope, {})
    if reader.is_wizard:
        return [replace(view, default="" if view.choices else "not told") for view in views]
    return views


def _untold_at_first(reader: CampaignReader, known: Known) -> str:
    return UNTOLD if reader.is_wizard else ""


def _length_advice(reader: CampaignReader, known: Known) -> str:
    return "Such as 3d, until sleep or never. A ? means that you were not told." if reader.is_wizard else ""


def _may_bar_a_spell(reader: CampaignReader, known: Known) -> bool:
    return sizing.may_bar_a_spell(*_chosen(reader, known))


def _is_open_by_rule(reader: CampaignReader, known: Known) -> bool:
    _, rule = _chosen(reader, known)
    return not reader.is_wizard and rule.secret != "whole"


class Afflict(Action, frozen=True, kw_only=True):
    """Put one of the ruleset's effects on a mage. The rest is rolled; in a wizard's campaign it is unknown."""

    command = "afflict"
    example = "afflict Juno senility level=3 --age 15d"
    title = "Give an effect"
    rolls = True

    mage: MageRef
    effect: Annotated[str, Parameter("Effect", choices=_effect_choices)]
    left: Annotated[str, time_left("Time left", option="for", metavar="SPAN", hint="as the rules say")] = ""
    age: Annotated[str, Parameter("Age", _AGE_HELP, "age", "SPAN", hint="new", check=unclear.check_span)] = ""
    values: Annotated[Pairs, Parameter("Values", metavar="VALUE=V", fields=_value_fields)] = {}
    spell: Annotated[
        Ref | None,
        Parameter("Spell", "The spell that it bars, if it bars one.", "spell", target=SPELL, shown=_may_bar_a_spell),
    ] = None
    secret: Annotated[bool, secret_flag(shown=_is_open_by_rule)] = False

    def apply(self, tx: Transaction) -> Headline:
        mage, ledger = tx.mage(self.mage), tx.ledger
        scope = ledger.scopes.of(mage)
        key = _effect_id(scope, self.effect)
        rule = either.rule_for(scope.rules, key)
        given = _given_values(tx, wording.name_of(key, rule), rule, self.values)
        if self.spell is not None:
            scope.variables |= spell_state.values_of(scope, tx.spell(mage, self.spell))
        elif rule.bars == "spell":
            raise Refused(f"{wording.name_of(key, rule)} bars one spell.", Fix.NAME_A_SPELL)
        if tx.is_wizard:
            untold_rows.forget_the_cast(scope)
        for value_key, value in given.items():
            fields.check_value(value_key, rule.values[value_key], value, scope.with_values(given))
        ledger.people.note_names_in(*given.values())
        effect = effects.new_effect(ledger, mage, key, rule, self.secret)
        narrator = Narrator(ledger, scope)
        with ledger.journal.caused_by(effect), narrator.concealing(effect_secrets(tx.state, effect)):
            if self.age.strip():
                effect.started -= _age(narrator, effect, self.age)
            if key not in scope.rules.effects or (tx.is_wizard and not tx.inputs.has_typed_numbers):
                untold_rows.size_by_name(narrator, effect, given)
            else:
                length_to_roll = None if self.left and not rule.periodic else rule.lasts
                sizing.roll_size(narrator, effect, openly(given), length_to_roll)
            sizing.take_default_fields(narrator, effect, survey.names_read_by_effect(scope.rules, rule))
        if is_untold(tx, self.left) and untold.LENGTH in effect.untold:
            return _land(tx, mage, effect, "")  # the rule's own range says more
        return _land(tx, mage, effect, self.left)


def _given_values(tx: Transaction, name: str, rule: EffectRule, typed: Pairs) -> Values:
    """A ? is as good as no value, which a wizard's campaign leaves unknown."""
    missing = f"{name} has no value"
    told = {}
    for word, text in typed.items():
        if text.strip() != UNTOLD or rule.values[match_id(word, rule.values, missing)].text:
            told[word] = text
        elif not tx.is_wizard:
            raise Refused(ONLY_FOR_A_WIZARD)
    return fields.parse_values(rule.values, told, missing)


def _age(narrator: Narrator, effect: Effect, typed: str) -> int:
    length = typed_length(typed, units_of(narrator.scope.rules.units))
    if length.until:
        raise Refused(f'{quoted(typed)} is not an age. Give a span of time, such as 15d or "1d4 weeks".')
    span = typed_spans.rolled(narrator.rolling(f"how long {effects.name_of(effect)} has run"), length)
    return waits.seconds_back(span, narrator.ledger.campaign)


def _number_stats(scope: Scope) -> dict[str, Stat]:
    return {key: rule for key, rule in scope.sheet.rules.items() if not (rule.text or rule.choices)}


def _change_fields(reader: CampaignReader, known: Known, typed: Pairs) -> list[FieldView]:
    stats = _number_stats(reader.scope(reader.mage(known["mage"])))
    advice = "A change such as -2 or +1; or half."
    if reader.is_wizard:
        advice += " Type -? if you were not told by how much."
    return [FieldView(key, fields.label(key, rule), help=advice) for key, rule in stats.items()]


_LASTS = time_left(
    "Lasts", option="for", metavar="SPAN", hint="never ends", current=_untold_at_first, advice=_length_advice
)
_CHANGES = Parameter("Changes", metavar="STAT=CHANGE", fields=_change_fields, check=unclear.check_changes)


class Invent(Action, frozen=True, kw_only=True):
    """Put an effect of your own on a mage."""

    command = "invent"
    example = 'invent Ila "Broken arm" dex=-4 str=half --for 3w'
    title = "Invent an effect"
    kind = "afflict"
    rolls = True

    mage: MageRef
    name: Annotated[str, Parameter("Name", metavar="TITLE")]
    left: Annotated[str, _LASTS] = ""
    text: Description = ""
    casting: Annotated[str, Parameter("Casting", "Added to casting rolls, such as -2.", "casting", metavar="N")] = ""
    bars: Annotated[bool, Parameter("Bars casting", "The mage cannot cast meanwhile.", option="bars")] = False
    secret: Secret = False
    changes: Annotated[Pairs, _CHANGES] = {}

    def apply(self, tx: Transaction) -> Headline:
        mage = tx.mage(self.mage)
        scope = tx.ledger.scopes.of(mage)
        rule, unknowns = self._rule(mage, _number_stats(scope))
        if unknowns and not tx.is_wizard:
            raise Refused(ONLY_FOR_A_WIZARD)
        key = id_for(rule.name)
        rule = _with_condition(rule, scope.rules.effects.get(key))
        effect = effects.new_effect(tx.ledger, mage, key, rule, self.secret)
        sizing.roll_size(Narrator(tx.ledger, scope), effect, openly(unknowns), None if self.left else rule.lasts)
        return _land(tx, mage, effect, self.left)

    def _rule(self, mage: Mage, stats: dict[str, Stat]) -> tuple[EffectRule, dict[str, Amount]]:
        """Each change that the player was not told becomes a value of the effect, named after its stat."""
        amounts, halves, unknowns = {}, [], {}
        for word, text in self.changes.items():
            stem = word.rstrip("+-")  # `wp+=1` arrives as the word `wp+`
            key = match_id(stem, stats, f"{mage.name} has no numeric stat")
            change = word.removeprefix(stem) + text
            if fold(change) in _HALF:
                halves.append(key)
            elif change.strip() in _UNTOLD_CHANGES:
                unknowns[key] = _UNTOLD_CHANGES[change.strip()]
            else:
                amounts[key] = whole_number(change, key)
        penalty = 0
        if self.casting.strip() in _UNTOLD_CHANGES:
            unknowns[_CASTING] = _UNTOLD_CHANGES[self.casting.strip()]
        else:
            penalty = whole_number(self.casting.strip() or "0", "The change to casting")
        gains = [(amount > 0) != stats[key].harm for key, amount in amounts.items()]
        if penalty:
            gains.append(penalty > 0)
        rule = EffectRule(
            name=clean_name(self.name, "An effect's name"),
            text=clean_text(templates.literal(self.text)),
            values={key: Field(label=_change_label(key, stats), min=-limits.NUMBER) for key in unknowns},
            stats={**amounts, **{key: key for key in unknowns if key in stats}},
            halves=tuple(halves),
            casting=_CASTING if _CASTING in unknowns and _CASTING not in stats else penalty,
            bars="casting" if self.bars else None,
            helpful=bool(gains) and all(gains) and not (halves or self.bars or unknowns),
        )
        return rule, unknowns


def _with_condition(own: EffectRule, usual: EffectRule | None) -> EffectRule:
    """An effect that is named after a condition is that condition, with whatever else it was given.

    But "Stable, with 1 more DEX" must not set off a condition's opening steps, so that one stays the GM's own.
    """
    has_changes = bool(own.stats or own.halves or own.casting)
    if usual is None or not usual.condition or (has_changes and usual.on_start):
        return own
    return replace(
        usual,
        text=own.text or usual.text,
        values=usual.values | own.values,
        stats=usual.stats | own.stats,
        halves=usual.halves + own.halves,
        casting=own.casting or usual.casting,
        bars=own.bars or usual.bars,
    )


def _change_label(key: str, stats: dict[str, Stat]) -> str:
    return f"Change to {fields.label(key, stats[key]) if key in stats else key}"


def _land(tx: Transaction, mage: Mage, effect: Effect, left: str) -> Headline:
    if left.strip():
        learn_time_left(tx, mage, effect, left)
    ends = untold.last_moment(effect)
    if ends is not None and ends <= tx.state.now:
        raise Refused(f"At that age {effects.name_of(effect)} would be over. Give a lesser age, or its time left.")
    effects.count_ticks(tx.ledger, mage, effect)
    effects.land(tx.ledger, mage, effect)
    warn_of_what_shows(tx, mage, effect)
    return effect_headline(tx, mage, effect, "A new effect on {mage}: {effect}")
