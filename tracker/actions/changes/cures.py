"""Ending an effect early, or changing its time left."""

from typing import Annotated, Self

from msgspec.structs import replace

from tracker.actions.action import Action
from tracker.actions.parameters import Known, Parameter, Unasked
from tracker.actions.targets import EFFECT_OR_KEPT, RUNNING_SPELL, EffectRef, MageRef, OptionalEffectRef
from tracker.actions.transaction import Transaction
from tracker.actions.typed.time_left import set_time_left, time_left
from tracker.base.errors import Refused
from tracker.base.grammar import agreeing
from tracker.base.spans import span_short
from tracker.base.text import label_of, match_id
from tracker.engine import secrecy
from tracker.engine.journal import wording
from tracker.engine.journal.events import Headline, LeftOut, Said
from tracker.engine.play import curing, effects, held, running
from tracker.engine.state import Effect, Mage
from tracker.engine.stats import untold
from tracker.rules.lengths import UNTIL_WORDS
from tracker.views.reader import CampaignReader, Ref
from tracker.views.records import Choice


def _remedies(reader: CampaignReader, mage: Mage) -> dict[str, str]:
    """Each remedy's id and name: the ruleset's, and any that a running effect remembers."""
    remedies = dict(reader.rules(mage.ruleset).remedies)
    for effect in reader.visible_mage(mage.uid).effects.values():
        for remedy in effect.rule.remedies:
            remedies.setdefault(remedy, label_of(remedy))
    return remedies


def _remedy_choices(reader: CampaignReader, known: Known) -> list[Choice]:
    """Those that this viewer knows would cure something come first. For one effect, only those that cure it."""
    mage, only = reader.visible_mage(known["mage"]), known.get("effect")
    choices = []
    for remedy, name in _remedies(reader, mage).items():
        cured = effects.curable(mage, remedy)
        if only is None and cured:
            joint = " or " if remedy in reader.rules(mage.ruleset).remedies_for_one else ", "
            choices.append(Choice(remedy, name, f"ends {joint.join(map(wording.effect_name, cured))}"))
        elif only is None or any(effect.uid == only for effect in cured):
            choices.append(Choice(remedy, name))
    return sorted(choices, key=lambda choice: not choice.detail)


class Cure(Action, frozen=True, kw_only=True):
    """Apply a remedy, to all that it cures or to one effect."""

    command = "cure"
    example = "cure Ila remove-curse"
    title = "Apply a remedy"
    rolls = True

    mage: MageRef
    remedy: Annotated[str, Parameter("Remedy", choices=_remedy_choices)]
    effect: OptionalEffectRef = None

    def apply(self, tx: Transaction) -> Headline:
        mage = tx.mage(self.mage)
        known = _remedies(tx, mage)
        remedy = match_id(self.remedy, known, f"{tx.rules(mage.ruleset).name} has no remedy")
        if self.effect is None:
            curing.apply_remedy(tx.ledger, mage, remedy)
        else:
            effect = tx.effect(mage, self.effect)
            if remedy not in effect.rule.remedies:
                cures = [key for key in known if key in effect.rule.remedies]
                advice = f"What does: {', '.join(cures)}." if cures else "No remedy does, but it can be ended by hand."
                name = wording.effect_name(tx.visible_mage(mage.uid).effects[effect.uid])
                raise Refused(f"{known[remedy]} does not cure {name}. {advice}")
            effects.cure(tx.ledger, mage, [effect])
        running.lift_the_spent(tx.ledger, mage)
        return tx.headline(f"{known[remedy]} for {mage.name}", mage)


class End(Action, frozen=True, kw_only=True):
    """End the oldest effect with that id; ID:2 is the second oldest.

    A running spell is ended by its name. If NAME is its caster, it ends on everyone.
    """

    command = "end"
    example = "end Ila blindness"
    title = "End an effect"
    rolls = True
    for_seats = True

    mage: MageRef
    effect: Annotated[Ref, Parameter("Effect", target=EFFECT_OR_KEPT)]
    on_one: Unasked[bool] = False  # a sustained spell is ended on one of its bearers, and its caster may keep it
    by_a_roll: Unasked[bool] = False  # its bearer has made the roll to recover

    def completed(self, reader: CampaignReader) -> Self:
        if isinstance(self.effect, str):
            return self
        spell = reader.effect(reader.mage(self.mage), self.effect).running
        return replace(self, on_one=bool(spell and spell.sustained))

    def check_seat(self, seat: CampaignReader) -> None:
        _require_kept(seat, self.mage, self.effect)

    def apply(self, tx: Transaction) -> Headline:
        mage = tx.mage(self.mage)
        instances = _instances(tx, mage, self.effect)
        has_a_gm_over_them = tx.for_players and (tx.seat or not tx.is_solo)
        for bearer, effect in instances:
            if effect.running and effect.running.locked and has_a_gm_over_them:
                raise Refused(f"{effect.rule.name} has slipped its caster's hold. Only the GM can end it.")
            if self.on_one:
                running.lift(tx.ledger, bearer, effect)
            else:
                effects.end(tx.ledger, bearer, effect)
            running.lift_the_spent(tx.ledger, bearer)
            if effect.rule.on_expiry and untold.may_have_run_out(effect, tx.state.now):
                left_out = LeftOut(text=f"what {effects.name_of(effect)} does if its time has run out")
                tx.ledger.journal.record(left_out, bearer)
        pattern = "An effect is lifted from {mage}: {effect}"
        if self.by_a_roll:
            pattern = "{mage} saves against {effect}" if instances[0][1].running else "{mage} recovers"
        return _headline(tx, mage, self.effect, instances[0], "ends", pattern)


class Renew(Action, frozen=True, kw_only=True):
    """Renew the spell that runs on a mage, at its caster's cost.

    If NAME only keeps it running on others, it is renewed on each of them, and paid for each.
    """

    command = "renew"
    example = "renew Grom Quicken"
    title = "Renew a running spell"
    rolls = True
    for_seats = True

    mage: MageRef
    spell: Annotated[Ref, Parameter("Spell", target=RUNNING_SPELL)]

    def check_seat(self, seat: CampaignReader) -> None:
        _require_kept(seat, self.mage, self.spell)

    def instances(self, reader: CampaignReader) -> list[tuple[Mage, Effect]]:
        return _instances(reader, reader.mage(self.mage), self.spell)

    def subject(self, reader: CampaignReader) -> str:
        _, effect = self.instances(reader)[0]
        return f"renewal of {effect.rule.name}"

    def apply(self, tx: Transaction) -> Headline:
        mage = tx.mage(self.mage)
        instances = self.instances(tx)
        for bearer, effect in instances:
            running.renew(tx.ledger, effect)
            held.follow_spells(bearer)
            with tx.ledger.journal.caused_by(effect):
                tx.ledger.journal.record(effects.start_event(tx.ledger, effect), bearer)
                if effect.ends is not None and not effect.for_encounter:
                    tx.ledger.journal.record(Said(text="That includes what was left."), bearer)
        return _headline(tx, mage, self.spell, instances[0], "renews", "{effect} is renewed on {mage}")


def _headline(tx: Transaction, mage: Mage, ref: Ref, first: tuple[Mage, Effect], verb: str, pattern: str) -> Headline:
    """A spell that the mage keeps running is told as their own deed, and any other effect by the pattern."""
    bearer, effect = first
    if isinstance(ref, str) or effect.stranger or bearer is not mage:
        return tx.headline(f"{mage.name} {verb} {effect.rule.name}", mage, about=effect)
    return effect_headline(tx, mage, effect, pattern)


def _require_kept(seat: CampaignReader, mage: Ref, ref: Ref) -> None:
    instances = _instances(seat, seat.mage(mage), ref)
    if not all(effect.running and effect.running.caster == seat.seat for _, effect in instances):
        raise Refused(f"You can renew or end only the spells that {seat.seated.name} keeps running.")


def _instances(tx: CampaignReader, mage: Mage, ref: Ref) -> list[tuple[Mage, Effect]]:
    """One effect by its uid; or by its name, a spell that the mage keeps running. Each comes with its bearer."""
    if isinstance(ref, str) and tx.kept(mage, ref):
        return tx.kept(mage, ref)
    effect = tx.effect(mage, ref)
    return [(bearer, effect) for bearer in tx.state.mages.values() if effect.uid in bearer.effects]


def effect_headline(tx: Transaction, mage: Mage, effect: Effect, pattern: str) -> Headline:
    """A headline about an effect. While its size is secret, players read its name without its details."""
    headline = Headline(text=pattern.format(effect=wording.effect_name(effect), mage=mage.name))
    if secrecy.is_secret(tx.state, effect.size_key):
        headline.cover = pattern.format(effect=effects.name_of(effect), mage=mage.name)
        headline.clouded_by = [effect.size_key]
    return tx.stamped(headline, mage, about=effect)


def _time_left(reader: CampaignReader, known: Known) -> str:
    uid = reader.effect(reader.mage(known["mage"]), known["effect"]).uid
    effect = reader.visible_mage(known["mage"]).effects[uid]
    if effect.until:
        return UNTIL_WORDS[effect.until]
    if effect.ends is None:
        return ""
    return span_short(effect.ends - reader.visible.now)


class Retime(Action, frozen=True, kw_only=True):
    """Change an effect's time left: a span, encounter, until sleep, until dawn or never."""

    command = "retime"
    example = "retime Ila blindness 3d"
    title = "Change an effect's time left"
    rolls = True

    mage: MageRef
    effect: EffectRef
    span: Annotated[str, time_left("Time left", current=_time_left)]

    def apply(self, tx: Transaction) -> Headline:
        mage, ledger = tx.mage(self.mage), tx.ledger
        effect = tx.effect(mage, self.effect)
        with ledger.journal.caused_by(effect), ledger.stats.watching(mage):
            set_time_left(tx, mage, effect, self.span)
            effect.held = False
            held.follow_spells(mage)
            effects.count_ticks(ledger, mage, effect)
            ledger.stats.fit_pools(mage)
        name = wording.effect_name(effect)
        told = f"{agreeing(name, 'now has', 'now have')} {wording.time_left(effect, tx.state.now) or 'no end'}"
        if effect.until:
            told = f"{agreeing(name, 'now lasts', 'now last')} {UNTIL_WORDS[effect.until]}"
        headline = Headline(text=f"{mage.name}'s {told}")
        if secrecy.is_secret(tx.state, effect.size_key):
            headline.causes = [effect.size_key]
        return tx.stamped(headline, mage, about=effect)
