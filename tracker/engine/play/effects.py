"""The life of an effect: how it is sized, lands, repeats and ends."""

from contextlib import suppress
from functools import partial
from operator import methodcaller

from msgspec.structs import replace

from tracker.base import limits
from tracker.base.errors import Refused
from tracker.base.spans import DAY
from tracker.base.text import fold
from tracker.engine import secrecy
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal import wording
from tracker.engine.journal.events import GM_ONLY, EffectStarted, EffectTicked, NothingCured, Notice
from tracker.engine.journal.recorder import mentions_in
from tracker.engine.play import interpreter, sentences, spell_state
from tracker.engine.play.figures import Figure, Figures, guises_of, guises_under, true_values, with_figures
from tracker.engine.play.ledger import Ledger
from tracker.engine.play.narrator import Narrator
from tracker.engine.state import ENCOUNTER_LENGTH, Campaign, Effect, Guise, Guises, Mage
from tracker.engine.stats import fields
from tracker.engine.time.agenda import effect_ending, next_morning
from tracker.rules.lengths import Until, parse_length
from tracker.rules.schema import EffectRule, Field, Periodic, TimedRule
from tracker.rules.vocabulary import SPELL


def name_of(effect: Effect) -> str:
    return wording.name_of(effect.id, effect.rule)


def new_effect(ledger: Ledger, maker: Mage, key: str, rule: EffectRule, secret: bool = False) -> Effect:
    """An effect that is not yet sized or on a mage, but whose secrecy already holds."""
    effect = Effect(ledger.uids.new(f"effect {key} of {maker.uid}"), key, rule, ledger.campaign.now)
    if secret or rule.secret == "whole":
        secrecy.keep(ledger.campaign, effect.key)
    if rule.secret == "size":
        secrecy.keep(ledger.campaign, effect.size_key)
    return effect


def roll_values(narrator: Narrator, name: str, rule: TimedRule, given: Figures, why: str | None) -> Figures:
    """The values of the effect or world entry that is called `name`: those given, and the rest rolled in order."""
    values: dict[str, Figure[int | str]] = {}
    for key, field in rule.values.items():
        scope = with_figures(narrator.scope, values)
        reason = why or f"{fields.label(key, field).lower()}, for {name}"
        value = given.get(key) or narrator.figure(methodcaller("default", field), reason, scope)
        values[key] = value.changed(partial(_within_bounds, field, scope))
    return values


def _within_bounds(field: Field, scope: Scope, value: int | str) -> int | str:
    if isinstance(value, str) or field.choices:
        return value
    low, high = fields.bounds(field, scope)
    return max(low, min(value, high))


def roll_size(narrator: Narrator, effect: Effect, given: Figures, lasts: str | None, why: str | None = None) -> None:
    """Rolls what is not given of the effect's values and length, and starts its timers."""
    name = name_of(effect)
    values = roll_values(narrator, name, effect.rule, given, why)
    why = why or f"how long {name} lasts"
    scope = narrator.scope.with_values({**true_values(values), "ticks": 0, "age": 0}, guises_of(values))
    text = sentences.filled_in(narrator, effect.rule.text, why, scope)
    effect.values, effect.text = true_values(values), text.value
    effect.guises = guises_of(values, "values.") | guises_of({"text": text})
    _remember_the_cast(effect, narrator.scope)
    effect.mentions = mentions_in([effect.text, effect.values, effect.cast_fields], narrator.ledger.journal.mentions)
    if may_bar_a_spell(scope, effect.rule):
        effect.spell = str(scope.lookup("spell"))
    _start_timers(narrator, effect, scope, lasts, why)
    effect.stats, effect.casting = _amounts(narrator, effect, scope, why)


def _remember_the_cast(effect: Effect, scope: Scope) -> None:
    has_steps = bool(effect.rule.periodic) or any(effect.rule.hooks.values())
    for name, value in spell_state.in_hand(scope).items():
        if has_steps or name == SPELL:
            effect.cast_fields[name] = value
            if name in scope.guises:
                effect.guises[f"cast.{name}"] = scope.guises[name]


def take_default_fields(narrator: Narrator, effect: Effect, read: set[str]) -> None:
    """For an effect that is given by hand and has been sized: each field that it lacks, of those that its steps
    `read`, is at its default.
    """
    scope = narrator.scope
    for name in {**scope.rules.spell, **scope.rules.cast}:
        if name in read and name not in effect.cast_fields and name not in effect.values:
            effect.cast_fields[name] = scope.plain(name)
    spell_state.tell_of_defaults(narrator)


def copy_of(ledger: Ledger, maker: Mage, effect: Effect) -> Effect:
    """Another of an effect that is sized but has not landed. It is just as secret."""
    copy = replace(effect, uid=ledger.uids.new(f"effect {effect.id} of {maker.uid}"))
    secrets = ledger.campaign.secrets
    for key, copys_key in ((effect.key, copy.key), (effect.size_key, copy.size_key)):
        if key in secrets:
            secrets[copys_key] = secrets[key]
    return copy


def may_bar_a_spell(scope: Scope, rule: EffectRule) -> bool:
    """Whether the effect bars a spell, or could start one that does."""
    if rule.bars == "spell":
        return True
    has_steps = any(rule.hooks.values())
    return has_steps and any(other.bars == "spell" for other in scope.rules.effects.values())


def _start_timers(narrator: Narrator, effect: Effect, scope: Scope, lasts: str | None, why: str) -> None:
    """Sets the effect's end and its first tick, counted from its start."""
    if lasts:
        until = parse_length(lasts).until
        if until:
            last_until(scope.campaign, effect, until, effect.started)
        else:
            length = narrator.figure(lambda scope: scope.length(lasts), why, scope)
            effect.ends = effect.started + length.value
            effect.guises |= guises_of({"length": length})
    periodic = effect.rule.periodic
    if periodic:
        rhythm = narrator.figure(partial(_rhythm, periodic), why, scope)
        effect.period, effect.aligned, wait = rhythm.value
        if parse_length(periodic.every).until == "dawn":
            effect.next_tick = next_morning(effect.started + wait)
        else:
            effect.next_tick = tick_after(effect, effect.started + wait)
        if rhythm.guise:
            effect.guises["ticks"] = Guise(rhythm.guise.keys)


def _rhythm(periodic: Periodic, scope: Scope) -> tuple[int, bool, int]:
    """The period, whether it is counted from day 1, and the wait before the first one."""
    period = DAY
    if parse_length(periodic.every).until != "dawn":
        period = scope.length(periodic.every)
    is_aligned = periodic.aligned is not None and scope.holds(periodic.aligned)
    wait = scope.seconds(periodic.after) if periodic.after else 0
    return period, is_aligned, wait


def last_until(campaign: Campaign, effect: Effect, until: Until, start: int) -> None:
    """Gives the effect an end that is no amount of time."""
    effect.guises = {part: guise for part, guise in effect.guises.items() if part != "length"}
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
    had_guises = bool(effect.guises)
    stats, casting = _amounts(Narrator(ledger, scope), effect, scope, why=None)
    ledger.scopes.resize(mage, effect, stats, casting)
    if had_guises or effect.guises:
        ledger.scopes.recount(mage)


def _amounts(narrator: Narrator, effect: Effect, scope: Scope, why: str | None) -> tuple[dict[str, int], int]:
    """What the effect now adds to each stat, and to casting. The effect takes on their guises."""
    own = scope.with_values({**effect.values, "ticks": effect.ticks}, guises_under("values.", effect.guises))
    stats = {key: narrator.whole(amount, why, own) for key, amount in effect.rule.stats.items()}
    casting = narrator.whole(effect.rule.casting, why, own)
    others = {part: guise for part, guise in effect.guises.items() if part not in effect.amount_guises}
    effect.guises = others | guises_of(stats, "stats.") | guises_of({"casting": casting})
    return true_values(stats), casting.value


def start_event(ledger: Ledger, effect: Effect, stranger: str = "") -> EffectStarted:
    return EffectStarted(
        name=name_of(effect),
        details=wording.effect_details(effect),
        seconds=None if effect.ends is None else effect.ends - ledger.campaign.now,
        for_encounter=effect.for_encounter,
        casting=effect.casting,
        helpful=effect.rule.helpful,
        stranger=stranger or effect.stranger,
        is_spell=effect.running is not None,
        until=effect.until,
        harmless=effect.rule.harmless,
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
            if not old.running and _place_of(mage, old) == place:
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
            interpreter.run_hook(ledger, mage, periodic.steps, effect)
    if before:
        after = ledger.scopes.readings(mage)
        event.text = periodic.text_if_no_change if before.true == after.true else periodic.text
        cover = periodic.text_if_no_change if before.seen == after.seen else periodic.text
        if cover != event.text:
            event.cover, event.clouded_by = cover, ledger.scopes.secrets_of(mage)
            journal.set_causes(event, event.causes)


def end(ledger: Ledger, mage: Mage, effect: Effect) -> None:
    if effect.uid not in mage.effects:
        return
    with ledger.journal.caused_by(effect), ledger.stats.watching(mage):
        ended = effect_ending(effect)
        ended.helpful = effect.rule.helpful or effect.rule.harmless
        ended.was_brief = ledger.campaign.now - effect.started <= ENCOUNTER_LENGTH
        ended.clouded_by = _size_secret(ledger, effect)
        ended.guises = _detail_guises(effect)
        ledger.journal.record(ended, mage)
        shed(ledger, mage, effect)
        ledger.stats.fit_pools(mage)
    if effect.rule.secret == "whole":
        ledger.campaign.secrets[effect.key] = False


def expire(ledger: Ledger, mage: Mage, effect: Effect) -> None:
    """Ends an effect whose time is up."""
    if effect.uid in mage.effects:
        end(ledger, mage, effect)
        interpreter.run_hook(ledger, mage, effect.rule.on_expiry, effect)


def cure(ledger: Ledger, mage: Mage, cured: list[Effect]) -> None:
    """Ends what a remedy cures. If all of that is secret, it seems to have found nothing."""
    for effect in cured:
        end(ledger, mage, effect)
    if all(secrecy.is_secret(ledger.campaign, effect.key) for effect in cured):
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
