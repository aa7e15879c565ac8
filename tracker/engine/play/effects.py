"""The life of an effect: how it is sized, lands, repeats and ends."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from tracker.base import limits
from tracker.base.errors import Refused
from tracker.base.text import fold
from tracker.dice.unknown import TICKS, Amount
from tracker.engine import secrecy
from tracker.engine.expressions import loosely
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal import wording
from tracker.engine.journal.events import GM_ONLY, EffectStarted, EffectTicked, NothingCured, Notice
from tracker.engine.play import held, interpreter
from tracker.engine.play.figures import Figure, guises_of, guises_under, true_values
from tracker.engine.play.ledger import Ledger
from tracker.engine.play.narrator import Narrator
from tracker.engine.state import ENCOUNTER_LENGTH, Campaign, Effect, Guise, Guises, Mage, RunningSpell
from tracker.engine.stats import untold
from tracker.engine.time.agenda import effect_ending, next_morning
from tracker.rules.lengths import Until
from tracker.rules.schema import EffectRule


def name_of(effect: Effect) -> str:
    return wording.name_of(effect.id, effect.rule)


def is_one_of(effect: Effect, key: str, rule: EffectRule | None) -> bool:
    """Whether it is what the rules mean by that id and rule. One that only shares its id with a condition is not."""
    if rule and rule.condition and not effect.rule.condition:
        return False
    return effect.id == key and not effect.running


def new_effect(ledger: Ledger, maker: Mage, key: str, rule: EffectRule, secret: bool = False) -> Effect:
    """An effect that is not yet sized or on a mage, but whose secrecy already holds."""
    effect = Effect(ledger.uids.new(f"effect {key} of {maker.uid}"), key, rule, ledger.campaign.now)
    if secret or rule.secret == "whole":
        secrecy.keep(ledger.campaign, effect.key)
    if rule.secret == "size":
        secrecy.keep(ledger.campaign, effect.size_key)
    return effect


def copy_of(ledger: Ledger, maker: Mage, effect: Effect) -> Effect:
    """Another of an effect that is sized but has not landed. It is just as secret."""
    copy = replace(effect, uid=ledger.uids.new(f"effect {effect.id} of {maker.uid}"))
    secrets = ledger.campaign.secrets
    for key, copys_key in ((effect.key, copy.key), (effect.size_key, copy.size_key)):
        if key in secrets:
            secrets[copys_key] = secrets[key]
    return copy


def last_until(campaign: Campaign, effect: Effect, until: Until, start: int) -> None:
    """Gives the effect an end that is no amount of time."""
    effect.guises = {part: guise for part, guise in effect.guises.items() if part != "length"}
    effect.untold = {part: amount for part, amount in effect.untold.items() if part != untold.LENGTH}
    effect.for_encounter = until == "encounter"
    effect.until = until if until == "sleep" or until == "dawn" else ""
    if until == "encounter":
        effect.ends = encounter_end(campaign, start)
    elif until == "dawn":
        effect.ends = next_morning(start)
    else:
        effect.ends = None


def encounter_end(campaign: Campaign, landed: int) -> int:
    """When an effect for the encounter runs out. An encounter that opens later cannot time out sooner."""
    latest = landed + ENCOUNTER_LENGTH
    open_until = campaign.encounter_ends
    if open_until is not None and campaign.now < open_until < latest:
        return open_until
    return latest


def tick_after(effect: Effect, time: int) -> int:
    if effect.aligned:
        time -= time % effect.period
    return time + effect.period


def count_ticks(ledger: Ledger, mage: Mage, effect: Effect) -> None:
    """Counts every tick up to now, without running their steps."""
    now = ledger.campaign.now
    if effect.next_tick is not None and effect.next_tick <= now:
        passed = (now - effect.next_tick) // effect.period + 1
        effect.ticks += passed
        effect.next_tick += passed * effect.period
        recompute_modifiers(ledger, mage, effect)


def recompute_modifiers(ledger: Ledger, mage: Mage, effect: Effect) -> None:
    scope = ledger.scopes.of(mage)
    is_plain = not (effect.guises or effect.untold)
    stats, casting = amounts(Narrator(ledger, scope), effect, scope, why=None)
    ledger.scopes.resize(mage, effect, stats, casting)
    if effect.guises or not is_plain:
        ledger.scopes.recount(mage)


def amounts(narrator: Narrator, effect: Effect, scope: Scope, why: str | None) -> tuple[dict[str, int], int]:
    """What the effect now adds to each stat, and to casting. It takes on their guises, and any that are unknown."""
    if untold.WHICH in effect.untold:
        return {}, 0  # its amounts came from the rules of the effects that it may be
    ticks = TICKS if untold.FIRST_TICK in effect.untold else effect.ticks
    values = {**effect.values, **untold.parts_under(untold.VALUE, effect)}
    own = scope.with_values({**values, "ticks": ticks}, guises_under("values.", effect.guises))

    def added(source: str | int) -> Figure[Amount]:
        if isinstance(source, int):
            return Figure(source)
        return narrator.figure(partial(loosely.whole, source), why, own)

    parts = {untold.STAT + key: added(source) for key, source in effect.rule.stats.items()}
    parts[untold.CASTING] = added(effect.rule.casting)
    others = {part: guise for part, guise in effect.guises.items() if part not in effect.amount_guises}
    effect.guises = others | guises_of(parts)
    known = untold.sort_out(effect, true_values(parts))
    casting = known.pop(untold.CASTING, 0)
    return {part.removeprefix(untold.STAT): amount for part, amount in known.items()}, casting


def start_event(ledger: Ledger, effect: Effect, stranger: str = "") -> EffectStarted:
    return EffectStarted(
        name=name_of(effect),
        details=wording.effect_details(effect),
        seconds=None if effect.ends is None else effect.ends - ledger.campaign.now,
        ends=untold.ending(effect, ledger.campaign.now),
        age=ledger.campaign.now - effect.started,
        for_encounter=effect.for_encounter,
        casting=effect.casting,
        helpful=effect.rule.helpful,
        stranger=stranger or effect.stranger,
        is_spell=effect.running is not None,
        lingers=bool(effect.running and effect.running.again),
        until=effect.until,
        harmless=effect.rule.harmless,
        held=effect.held,
        recovers=effect.rule.recovers,
        clouded_by=_size_secret(ledger, effect),
        guises=_start_guises(ledger, effect) | _detail_guises(effect),
    )


def _start_guises(ledger: Ledger, effect: Effect) -> Guises:
    guises: Guises = {}
    if _size_secret(ledger, effect):
        return guises
    casting, length = effect.guises.get("casting"), effect.guises.get("length")
    if casting:
        guises["casting"] = Guise(casting.keys, casting.value or 0)
    if length:
        left = None
        if length.value is not None and effect.started + length.value > ledger.campaign.now:
            left = effect.started + length.value - ledger.campaign.now
        guises["seconds"] = Guise(length.keys, left)
        guises["length_is_withheld"] = Guise(length.keys, left is None)
    return guises


def _detail_guises(effect: Effect) -> Guises:
    """The guise of the words that an event tells beside the effect's name."""
    values = secrecy.guise_of_values(effect).get("values")
    if values is None or effect.rule.secret == "size":
        return {}
    return {"details": Guise(values.keys, wording.effect_details(replace(effect, values=values.value)))}


def _size_secret(ledger: Ledger, effect: Effect) -> list[str]:
    return secrecy.still_secret(ledger.campaign, [effect.size_key])


def bear(ledger: Ledger, mage: Mage, effect: Effect) -> None:
    """Puts the effect on the mage, and does nothing else."""
    if len(mage.effects) >= limits.EFFECTS_PER_MAGE:
        raise Refused(f"A mage can bear {limits.EFFECTS_PER_MAGE} effects at most. End one of {mage.name}'s first.")
    mage.effects[effect.uid] = effect
    ledger.scopes.recount(mage)
    ledger.arrivals.append((mage, effect))


def land(ledger: Ledger, mage: Mage, effect: Effect) -> None:
    """Puts a sized effect on the mage, tells of it, and runs its opening steps."""
    journal = ledger.journal
    # What an old one's end starts again would be replaced at once, and its own end could start yet another.
    if _place_of(mage, effect) in ledger.being_replaced:
        return
    with journal.caused_by(effect), ledger.stats.watching(mage):
        if effect.rule.single:
            _make_room(ledger, mage, effect)
        bear(ledger, mage, effect)
        rules = ledger.scopes.rulebook(mage.ruleset)
        started = journal.record(start_event(ledger, effect), mage)
        started.cures = [rules.remedy_name(remedy) for remedy in effect.rule.remedies]
        if effect.rule.bars == "spell" and not effect.spell:
            reason = f"{name_of(effect)} bars a spell, but it came from no cast. End it, and give it with its spell."
            journal.record(Notice(about="rule failed", subject=reason, causes=[GM_ONLY]), mage)
        interpreter.run_hook(ledger, mage, effect.rule.on_start, effect)
        ledger.stats.fit_pools(mage)


def _place_of(mage: Mage, effect: Effect) -> tuple[int, str, str]:
    """What a single effect shares with those that it replaces."""
    return mage.uid, effect.id, fold(effect.barred_spell)


def _make_room(ledger: Ledger, mage: Mage, effect: Effect) -> None:
    place = _place_of(mage, effect)
    ledger.being_replaced.add(place)
    try:
        for old in list(mage.effects.values()):
            if is_one_of(old, effect.id, effect.rule) and _place_of(mage, old) == place:
                shed(ledger, mage, old)
    finally:
        ledger.being_replaced.remove(place)


def tick(ledger: Ledger, mage: Mage, effect: Effect) -> None:
    """One period of the effect has passed. It is counted in any case, but acts only if its condition holds."""
    periodic, journal = effect.rule.periodic, ledger.journal
    assert periodic
    is_active = periodic.if_ is None or interpreter.holds_for(ledger, mage, periodic.if_, effect)
    event = EffectTicked(text=periodic.text, causes=_size_secret(ledger, effect))
    before = None
    with journal.caused_by(effect):
        if is_active:
            journal.record(event, mage)
            if periodic.text_if_no_change:
                before = ledger.scopes.readings(mage)
        with ledger.stats.watching(mage):
            # Amounts that can no longer be worked out stay as they were, so that the clock is not held up.
            with suppress(Refused):
                count_ticks(ledger, mage, effect)
            ledger.stats.fit_pools(mage)
        if is_active:
            interpreter.run_hook(ledger, mage, periodic.steps, effect, "player" if periodic.player else "gm")
    if before:
        after = ledger.scopes.readings(mage)
        event.text = periodic.text_if_no_change if before.true == after.true else periodic.text
        cover = periodic.text_if_no_change if before.seen == after.seen else periodic.text
        if cover != event.text:
            event.cover, event.clouded_by = cover, ledger.scopes.secrets_of(mage)
            journal.set_causes(event, event.causes)


def end(ledger: Ledger, mage: Mage, effect: Effect, at_the_latest: bool = False, by: Effect | None = None) -> None:
    """`by` is an effect whose start ends this one."""
    if effect.uid not in mage.effects:
        return
    with ledger.journal.caused_by(effect), ledger.stats.watching(mage):
        ended = effect_ending(effect)
        ended.helpful = effect.rule.helpful or effect.rule.harmless
        ended.was_brief = ledger.campaign.now - effect.started <= ENCOUNTER_LENGTH
        ended.at_the_latest = at_the_latest
        ended.held = effect.held
        ended.clouded_by = _size_secret(ledger, effect)
        ended.guises = _detail_guises(effect)
        if by and _takes_the_place(ledger, by, effect):
            ended.successor, ended.causes = name_of(by), [by.key]
        ledger.journal.record(ended, mage)
        shed(ledger, mage, effect)
        ledger.stats.fit_pools(mage)
    if effect.rule.secret == "whole":
        ledger.campaign.secrets[effect.key] = False


def _takes_the_place(ledger: Ledger, new: Effect, old: Effect) -> bool:
    """Whether one harm openly gives way to another, which is no recovery."""
    are_harms = wording.effect_tone(new.rule) == wording.effect_tone(old.rule) == "harm"
    return are_harms and new.id != old.id and not secrecy.is_secret(ledger.campaign, new.key)


def expire(ledger: Ledger, mage: Mage, effect: Effect) -> None:
    """Ends an effect whose time is up."""
    if effect.uid in mage.effects:
        end(ledger, mage, effect, at_the_latest=untold.LENGTH in effect.untold)
        interpreter.run_hook(ledger, mage, effect.rule.on_expiry, effect)


def cure(ledger: Ledger, mage: Mage, cured: list[Effect], tells_of_nothing: bool = True) -> None:
    """Ends what a remedy cures. If all of that is secret, it seems to have found nothing."""
    for effect in cured:
        end(ledger, mage, effect)
    if tells_of_nothing and all(secrecy.is_secret(ledger.campaign, effect.key) for effect in cured):
        ledger.journal.record(NothingCured(clouded_by=[effect.key for effect in cured]), mage)


def curable(mage: Mage, remedy: str) -> list[Effect]:
    return [effect for effect in mage.effects.values() if remedy in effect.rule.remedies]


def shed(ledger: Ledger, mage: Mage, effect: Effect) -> None:
    """Takes the effect off without a word."""
    if mage.effects.pop(effect.uid, None):
        ledger.scopes.recount(mage)
        if effect.running and effect.running.caster in ledger.campaign.mages and not mage.retired:
            ledger.stats.restart_rest_after_keeping(ledger.campaign.mages[effect.running.caster])
        with ledger.stats.giving_back(mage, effect.rule.halves):
            interpreter.run_hook(ledger, mage, effect.rule.on_end, effect)
        if effect.running:
            _end_what_it_held(ledger, mage, effect, effect.running)


def _end_what_it_held(ledger: Ledger, mage: Mage, spell: Effect, running: RunningSpell) -> None:
    """A spell takes along the effects that it inflicted, and one that lingers all that it has left on its targets."""
    if running.inflicts:
        for effect in held.follow_spells(mage):
            end(ledger, mage, effect)
    if running.again:
        for bearer, effect in ledger.campaign.kept_by(running.caster):
            if fold(effect.rule.name) == fold(spell.rule.name):
                end(ledger, bearer, effect)
