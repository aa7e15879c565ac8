"""A spell puts an effect of its target's own ruleset on them."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine import secrecy
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal import wording
from tracker.engine.play import effects, held, sizing, spell_state
from tracker.engine.play.narrator import Narrator
from tracker.engine.state import Effect, Guise, Mage
from tracker.rules.schema import EffectRule, Ruleset
from tracker.rules.vocabulary import SPELL


def rulesets_at_hand(cast: Narrator) -> Iterator[Ruleset]:
    """The caster's ruleset, and then everyone else's."""
    for mage in (cast.scope.mage, *cast.ledger.campaign.mages.values()):
        yield cast.ledger.scopes.rulebook(mage.ruleset)


def rule_for(cast: Narrator, key: str, bearer: Mage | None) -> EffectRule:
    """The effect in the bearer's ruleset. Failing that it has only the name and the text that another gives it.

    One that no ruleset has is a condition, so that the roster shows it by its own name.
    """
    ledger = cast.ledger
    if bearer and key in ledger.scopes.rulebook(bearer.ruleset).effects:
        return ledger.scopes.rulebook(bearer.ruleset).effects[key]
    for rules in rulesets_at_hand(cast):
        rule = rules.effects.get(key)
        if rule:
            reads_its_values = "{" in rule.text.replace("{mage}", "")
            text = "" if reads_its_values else rule.text
            return EffectRule(name=rule.name, text=text, helpful=rule.helpful, harmless=rule.harmless)
    return EffectRule(condition=True)


def name_of(cast: Narrator, key: str) -> str:
    return wording.name_of(key, rule_for(cast, key, None))


def start(cast: Narrator, spell: str, bearer: Mage, key: str, *, recovers: bool, secret: bool) -> None:
    """The effect has its own length. If it `recovers`, its bearer rolls each round to shake it off."""
    rule = rule_for(cast, key, bearer)
    if recovers:
        rule = replace(rule, recovers=True)
    effects.land(cast.ledger, bearer, _sized(cast, spell, bearer, key, rule, rule.lasts, secret))


def hold(cast: Narrator, spell: Effect, bearer: Mage, key: str) -> None:
    """The effect lasts while the spell runs on its bearer. It does not replace a single one that would outlast it."""
    rule, campaign = rule_for(cast, key, bearer), cast.ledger.campaign
    for old in bearer.own_effects():
        is_as_long = held.last_moment(old) >= held.last_moment(spell) and not secrecy.is_secret(campaign, old.key)
        if rule.single and effects.is_one_of(old, key, rule) and is_as_long:
            held.follow_spells(bearer)
            return
    effect = _sized(cast, spell.rule.name, bearer, key, rule, None, secrecy.is_secret(campaign, spell.key))
    effect.held = True
    held.keep_time_with(effect, spell)
    effects.land(cast.ledger, bearer, effect)


def lift(cast: Narrator, bearer: Mage, key: str) -> None:
    """What a reversed spell does in place of inflicting the effect."""
    for effect in bearer.own_effects():
        if effects.is_one_of(effect, key, rule_for(cast, key, bearer)):
            effects.end(cast.ledger, bearer, effect)


def _sized(
    cast: Narrator, spell: str, bearer: Mage, key: str, rule: EffectRule, lasts: str | None, secret: bool
) -> Effect:
    ledger = cast.ledger
    effect = effects.new_effect(ledger, bearer, key, rule, secret)
    narrator = Narrator(ledger, _scope_of(cast, spell, bearer))
    with ledger.journal.caused_by(effect), narrator.concealing(secrecy.effect_secrets(ledger.campaign, effect)):
        sizing.roll_size(narrator, effect, {}, lasts)
    return effect


def _scope_of(cast: Narrator, spell: str, bearer: Mage) -> Scope:
    """An effect of the caster's own ruleset may read the fields of the cast, which are as secret as the caster."""
    caster, scope = cast.scope.mage, cast.ledger.scopes.of(bearer)
    if bearer.ruleset != caster.ruleset:
        return scope.with_values({SPELL: spell})
    values = spell_state.in_hand(cast.scope) | {SPELL: spell}
    guises = {name: guise for name, guise in cast.scope.guises.items() if name in values}
    closed_by = secrecy.still_secret(scope.campaign, [caster.key, secrecy.sheet_key(caster.uid)])
    if closed_by:
        guises = {name: Guise(closed_by) for name in values}
    return scope.with_values(values, guises)
