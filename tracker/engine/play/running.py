"""Spells that keep running: how they start, are renewed and are let go."""

from msgspec.structs import replace

from tracker.base import limits
from tracker.base.errors import Refused
from tracker.base.spans import within_limit
from tracker.base.text import fold
from tracker.dice.unknown import Amount, Unknown, combined
from tracker.engine import secrecy
from tracker.engine.expressions import templates
from tracker.engine.journal.recorder import mentions_in
from tracker.engine.play import doing, effects
from tracker.engine.play.figures import Figure, guises_of, true_values
from tracker.engine.play.ledger import Ledger
from tracker.engine.state import NOBODY, Effect, Guise, Mage, RunningSpell
from tracker.engine.stats import blockers, ready_spells, untold
from tracker.rules.schema import EffectRule, Field
from tracker.rules.vocabulary import PAY

SPELL = "spell"  # the id of every running spell


def spell_effect(
    ledger: Ledger,
    name: str,
    text: str,
    changes: dict[str, Figure[Amount]],
    length: Figure[Amount],
    running: RunningSpell,
) -> Effect:
    """A running spell that lies on nobody yet. It ends after its length, unless that is 0.

    A change that the player was not told is a value of the effect, which is named after its stat.
    """
    effect = Effect(0, SPELL, EffectRule(), ledger.campaign.now, text=text, running=running)
    sources: dict[str, int | str] = {}
    for key, amount in true_values(changes).items():
        if isinstance(amount, Unknown):
            sources[key], value = key, combined("value", amount, name=key)
            effect.untold |= {untold.VALUE + key: value, untold.STAT + key: value}
        else:
            sources[key] = effect.stats[key] = amount
    values = {key: Field(min=-limits.NUMBER) for key in untold.parts_under(untold.VALUE, effect)}
    effect.rule = EffectRule(name=name, text=templates.literal(text), values=values, stats=sources, helpful=True)
    effect.guises = guises_of(changes, "stats.") | guises_of({"length": length, "renewal": length})
    if isinstance(length.value, Unknown):
        effect.untold[untold.LENGTH] = length.value
    elif length.value:
        effect.ends, running.length = effect.started + length.value, length.value
    return effect


def start(ledger: Ledger, bearer: Mage, pattern: Effect, stranger: str = "", unnoticed: bool = False) -> Effect:
    """Puts a copy of the spell on the bearer, in place of the same caster's same spell.

    One that is `unnoticed` is secret, unless players know of the one that it replaces.
    """
    assert pattern.running
    sheet = ledger.scopes.of(bearer).sheet
    stats = {} if stranger else sheet.rules
    changes = {key: amount for key, amount in pattern.rule.stats.items() if key in stats and not stats[key].text}
    lacking = [
        prefix + key for key in pattern.rule.stats if key not in changes for prefix in (untold.VALUE, untold.STAT)
    ]
    values = {key: field for key, field in pattern.rule.values.items() if key in changes}
    people = [bearer, ledger.campaign.mages.get(pattern.running.caster, bearer)]
    counts_once = not all(ledger.scopes.rulebook(mage.ruleset).casting.same_spell_adds for mage in people)
    effect = replace(
        pattern,
        uid=ledger.uids.new(f"spell on {bearer.uid}"),
        rule=replace(pattern.rule, stats=changes, values=values),
        stats={key: amount for key, amount in pattern.stats.items() if key in changes},
        values={},
        untold={part: amount for part, amount in pattern.untold.items() if part not in lacking},
        running=replace(pattern.running, stranger=stranger, counts_once=bool(changes) and counts_once),
        mentions=mentions_in([stranger], ledger.journal.mentions),
    )
    replaced = [old for old in bearer.effects.values() if _identity(old) == _identity(effect)]
    if unnoticed and all(secrecy.is_secret(ledger.campaign, old.key) for old in replaced):
        secrecy.keep(ledger.campaign, effect.key)
    maxima = {key: sheet.maximum(key) for key in effect.stats if stats[key].pool}
    with ledger.stats.watching(bearer):
        for old in replaced:
            effects.shed(ledger, bearer, old)
        effects.land(ledger, bearer, effect)
        # A pool's points rise with its maximum.
        for key, old_maximum in maxima.items():
            ledger.stats.shift(bearer, key, max(0, sheet.maximum(key) - old_maximum))
    return effect


def _identity(effect: Effect) -> tuple[int, str, str] | None:
    if effect.running is None:
        return None
    return effect.running.caster, fold(effect.rule.name), fold(effect.stranger)


def lift(ledger: Ledger, bearer: Mage, effect: Effect) -> None:
    """Ends a spell on one of its targets. A sustained one stays with its caster, unless it needs a bearer."""
    running = effect.running
    assert running
    is_secret = secrecy.is_secret(ledger.campaign, effect.key)
    effects.end(ledger, bearer, effect)
    caster = ledger.campaign.mages.get(running.caster)
    if caster is None or caster.retired or running.needs_a_bearer or not running.sustained:
        return
    is_let_go = bearer is caster and effect.stranger in ("", NOBODY)
    kept = [fold(each.rule.name) for _, each in ledger.campaign.kept_by(caster.uid)]
    if not is_let_go and fold(effect.rule.name) not in kept:
        idle = replace(effect, rule=replace(effect.rule, recovers=False))
        idle.running = replace(running, inflicts=[], retry="")
        start(ledger, caster, idle, stranger=NOBODY, unnoticed=is_secret)


def lift_the_spent(ledger: Ledger, bearer: Mage) -> None:
    """Lifts each spell that did nothing there but hold effects which have now been ended."""
    for spell in bearer.own_effects():
        borne = {effect.id for effect in bearer.own_effects() if effect.held or effect.rule.single}
        inflicted = spell.running.inflicts if spell.running else []
        if inflicted and borne.isdisjoint(inflicted) and not spell.rule.stats and spell.uid in bearer.effects:
            lift(ledger, bearer, spell)


def lift_what_damage_ends(ledger: Ledger, bearer: Mage) -> None:
    for spell in bearer.own_effects():
        caster = ledger.campaign.mages.get(spell.running.caster) if spell.running else None
        listed = caster and ready_spells.behind(spell, caster, ledger.scopes.rulebook(caster.ruleset))
        if listed and listed.damage_ends and spell.uid in bearer.effects:
            lift(ledger, bearer, spell)


def release(ledger: Ledger, caster: Mage, only_sustained: bool) -> None:
    for bearer, effect in ledger.campaign.kept_by(caster.uid):
        if effect.running and not effect.running.locked and (effect.running.sustained or not only_sustained):
            effects.end(ledger, bearer, effect)


def release_the_barred(ledger: Ledger) -> None:
    """Ends the spells of each mage who has just changed, if a bar that releases now holds for them."""
    for uid in sorted(ledger.stats.moved):
        mage = ledger.campaign.mages.get(uid)
        if mage and blockers.releasing_bar(ledger.scopes.of(mage)):
            release(ledger, mage, only_sustained=False)
        elif mage and blockers.releasing_bar(ledger.scopes.of(mage), sustained=True):
            release(ledger, mage, only_sustained=True)


def renew(ledger: Ledger, effect: Effect) -> None:
    """Its caster pays, and it runs for its first length again, on top of what is left."""
    running, campaign, name = effect.running, ledger.campaign, effects.name_of(effect)
    if running is None:
        raise Refused(f"{name} is no spell, so it cannot be renewed. Change its time left instead.")
    caster = campaign.mages.get(running.caster)
    is_unknown = secrecy.is_secret(campaign, str(running.caster)) or secrecy.is_closed(campaign, running.caster)
    if ledger.for_players and (caster is None or is_unknown):
        raise Refused(f"Only the GM can renew {name}.")
    if running.upkeep is None:
        raise Refused(f"{name} was cast with no upkeep, so it cannot be renewed. Cast it again.")
    is_timed = untold.last_moment(effect) is not None and not (effect.for_encounter or effect.until)
    if untold.LENGTH in effect.untold or (campaign.wizard and is_timed and not running.length):
        raise Refused(f"You were not told how long {name} runs, so it cannot be renewed. Change its time left instead.")
    if caster is None:
        raise Refused(f"The caster of {name} is no longer in the campaign. Change its time left instead.")
    reason = blockers.releasing_bar(ledger.scopes.of(caster), running.sustained)
    if reason:
        raise Refused(f"{caster.name} cannot renew {name}: {reason}.")
    doing.apply_amount(ledger, caster, PAY, Figure(running.upkeep))
    if effect.ends is not None and not effect.for_encounter:
        effect.ends = campaign.now + within_limit(effect.ends - campaign.now + running.length)
        if "renewal" in effect.guises:
            length = effect.guises.get("length") or Guise([], effect.ends - running.length - effect.started)
            effect.guises = effect.guises | {"length": _renewed(length, effect.guises["renewal"])}


def _renewed(length: Guise, renewal: Guise) -> Guise:
    if length.value is None or renewal.value is None:
        return Guise(renewal.keys)
    return Guise(renewal.keys, length.value + renewal.value)
