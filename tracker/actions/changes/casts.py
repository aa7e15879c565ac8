"""Casting a spell, and making its casting roll again."""

from collections.abc import Iterable
from random import Random
from typing import Annotated, Self

import msgspec
from msgspec.structs import replace

from tracker.actions.action import Action
from tracker.actions.changes import cast_odds
from tracker.actions.changes.secrets import warn_of_what_has_landed
from tracker.actions.history.past import PastStep, standing_steps
from tracker.actions.parameters import Pairs, Parameter, Unasked
from tracker.actions.targets import ANY_SPELL, MageRef, spell_to_cast
from tracker.actions.transaction import Transaction
from tracker.actions.typed import unclear
from tracker.base import limits
from tracker.base.errors import Fix, Refused
from tracker.base.grammar import with_article
from tracker.base.text import capitalised, clean_name, match_id
from tracker.engine.journal.events import CastEnded, CastTerms, Headline, Notice, Rerolled, Rolled, Said
from tracker.engine.play import casting, spell_questions, survey
from tracker.engine.play.inputs import RecordedInput
from tracker.engine.play.signals import NoBetter
from tracker.engine.state import Mage, Spell, Values
from tracker.engine.stats import fields, misfits
from tracker.rules.outline import Writes
from tracker.rules.tables import find_row
from tracker.store.records import NOTICE_KINDS
from tracker.views.reader import CampaignReader, Ref


def check_cast_question(reader: CampaignReader, caster: Ref, word: str) -> None:
    """A cast can ask what its own ruleset asks, and what the actions of its targets' rulesets do."""
    rules = reader.rules(reader.caster(caster).ruleset)
    known = [*rules.questions, *spell_questions.question_keys(rules), *rules.casting.offers]
    for other in map(reader.rules, reader.rulesets_in_play()):
        for action in other.actions.values():
            uses = survey.all_uses(other, action.steps)
            known += [use.name for use in uses if isinstance(use, Writes) and use.is_answer]
    match_id(word, known, f"{rules.name} has no question")


def check_names(target: str, reader: CampaignReader) -> None:
    """Refuses a list of targets before any die is rolled."""
    if reader.find_mage(target):
        return
    names = [name for name in target.split(",") if name.strip()]
    if len(names) > limits.TARGETS:
        raise Refused(f"A spell can have {limits.TARGETS} targets at most. Name fewer.")
    for name in names:
        if not reader.find_mage(name):
            clean_name(name, "A target's name")


class Cast(Action, frozen=True, kw_only=True):
    """Cast a spell, and apply whatever comes of it."""

    command = "cast"
    example = "cast Ila Bolt speed=fast --dice 97,61,4"
    title = "Cast a spell"
    rolls = True
    for_seats = True

    mage: MageRef
    spell: Annotated[Ref, Parameter("Spell", target=ANY_SPELL)]
    fields: Annotated[Pairs, Parameter("Fields", metavar="FIELD=V", check=unclear.check_cast_targets)] = {}
    success: Annotated[bool, Parameter("Success", "Skip the casting roll: it has worked.", option="success")] = False
    failure: Annotated[bool, Parameter("Failure", "Skip the casting roll: it has failed.", option="failure")] = False
    miscast: Annotated[
        bool, Parameter("Miscast", "Skip the casting roll: it has gone critically wrong.", option="miscast")
    ] = False
    row: Annotated[str | None, Parameter("Row", "A miscast whose first row you pick.", option="row")] = None
    force: Annotated[bool, Parameter("Force", "Cast even if the rules bar it.", option="force")] = False
    unlisted: Unasked[bool] = False  # the spell is meant, though the mage has not learnt it and no field is given
    amounts: Unasked[tuple[int, ...]] = ()  # its damage or healing in place of the dice, once that has been put right

    def apply(self, tx: Transaction) -> Headline:
        caster = tx.caster(self.mage)
        changed = self._changed_fields(tx, caster) if tx.seat and self.fields else ""
        if tx.records_odds and not caster.retired:
            before = cast_odds.surroundings(tx.state, caster)
            attempt, attempt_seen = self.attempt(tx), self._attempt_seen(tx, caster)
            mage, spell = self.play(tx)
            cast_odds.record(tx, before, mage, attempt, attempt_seen)
        else:
            mage, spell = self.play(tx)
        return tx.headline(f"{mage.name} casts {spell}{changed}", mage)

    def _changed_fields(self, tx: Transaction, mage: Mage) -> str:
        """Such as " (modifier 40)": each that differs from its default as the player knows it, but for the targets."""
        rules, attempt = tx.rules(mage.ruleset), self.attempt(tx)
        scope = casting.cast_scope(tx.scope_for_checks(mage), attempt)
        changed = fields.off_their_defaults(rules.cast, self._given(tx, mage), scope)
        changed.pop(fields.target_key(rules), None)
        terms = ", ".join(f"{name} {value}" for name, value in fields.in_words(rules.cast, changed).items())
        return terms and f" ({terms})"

    def play(self, tx: Transaction, reroll: casting.Reroll | None = None) -> tuple[Mage, str]:
        """Makes the cast, and returns the caster and the spell's name."""
        mage = tx.caster(self.mage)
        if mage.retired:
            raise Refused(f"{mage.name} is retired.", Fix.UNRETIRE)
        attempt = self.attempt(tx)
        tx.ledger.people.note_names_in(*attempt.values.values(), attempt.target)
        self._record_terms(tx, mage)
        tx.ledger.amounts_given = self.amounts
        tx.outcome = casting.cast(tx.ledger, mage, attempt, reroll)
        warn_of_what_has_landed(tx)
        return mage, attempt.spell

    def check_question(self, reader: CampaignReader, word: str) -> None:
        check_cast_question(reader, self.mage, word)

    def check_seat(self, seat: CampaignReader) -> None:
        seat.require_own(self.mage)
        if self.force or self.miscast or self.row is not None:
            raise Refused("Only the GM can force a cast or a miscast, or pick a row.")
        if self.success or self.failure or self.amounts:
            raise Refused("Only the GM can say how a cast went without its roll.")
        mage = seat.caster(self.mage)
        try:
            seat.spell(mage, self.spell)
        except Refused as refusal:
            raise Refused(f"{refusal} Only the GM can add a spell.") from None
        for key in self._given(seat, mage):
            if key in seat.rules(mage.ruleset).spell:
                raise Refused(f"{key} belongs to the spell, so only the GM can change it.")

    def subject(self, reader: CampaignReader) -> str:
        return self.attempt(reader).spell

    def attempt(self, reader: CampaignReader) -> casting.Attempt:
        """The cast in the engine's terms."""
        mage = reader.caster(self.mage)
        rules, given = reader.rules(mage.ruleset), self._given(reader, mage)
        spell = self._spell(reader, mage, may_be_new=bool(given) or self.unlisted)
        picked = None if self.row is None else find_row(rules, self.row)
        values = misfits.fitting(rules.spell, spell.fields) | given
        target = str(values.get(fields.target_key(rules), ""))
        if spell.does.acts or rules.casting.sustained:
            check_names(target, reader)
        values = {key: value for key, value in values.items() if key in rules.spell or key in rules.cast}
        is_miscast = self.miscast or picked is not None
        if self.success + self.failure + is_miscast > 1:
            raise Refused("A cast goes one way. Give only one of a success, a failure and a miscast or its row.")
        return casting.Attempt(spell.name, values, is_miscast, self.force, picked, spell.does, target, self._went())

    def _went(self) -> str:
        if self.success:
            return "success"
        return "failure" if self.failure else ""

    def _attempt_seen(self, tx: Transaction, mage: Mage) -> casting.Attempt | None:
        """The cast as the players know it: without the spell's fields, if the GM typed those. None if that is all."""
        own = tx.rules(mage.ruleset).spell
        if tx.for_players:
            return self.attempt(tx)
        if not isinstance(self.spell, int):
            return None
        told = {key: str(value) for key, value in self._given(tx, mage).items() if key not in own}
        return replace(self, fields=told).attempt(tx)

    def _spell(self, reader: CampaignReader, mage: Mage, may_be_new: bool) -> Spell:
        """The mage's spell or the listed one; or, if it `may_be_new`, a blank one for this cast alone."""
        spell = spell_to_cast(reader, {"mage": mage.uid, "spell": self.spell, "fields": self.fields})
        if spell:
            return spell
        if may_be_new and isinstance(self.spell, str):
            return Spell(0, clean_name(self.spell, "A spell's name"))
        try:
            return reader.spell(mage, self.spell)
        except Refused as refusal:
            rules = reader.rules(mage.ruleset)
            keys = [*rules.spell, *rules.cast]
            if keys:
                raise Refused(str(refusal), Fix.GIVE_A_FIELD, keys[0]) from None
            raise Refused(f"{refusal} A new spell must be learnt first.") from None

    def _given(self, reader: CampaignReader, mage: Mage) -> Values:
        rules = reader.rules(mage.ruleset)
        specs = {**rules.spell, **fields.cast_fields(rules)}
        return fields.parse_values(specs, self.fields, f"A cast in {rules.name} has no field")

    def _record_terms(self, tx: Transaction, mage: Mage) -> None:
        """Tells what no longer fits the ruleset, and what was typed for this cast."""
        rules, journal = tx.rules(mage.ruleset), tx.ledger.journal
        warnings = [*misfits.in_house_rules(tx.state, mage.ruleset, rules), *misfits.in_stats(mage, rules)]
        if isinstance(self.spell, int):
            warnings += misfits.in_spell(mage, mage.spells[self.spell], rules)
        for warning in warnings:
            journal.record(Notice(about="misfit", subject=warning), mage)
        given = {key: value for key, value in self._given(tx, mage).items() if value != ""}
        if given or self.force:
            of_spell = fields.in_words(rules.spell, {key: given[key] for key in given if key in rules.spell})
            of_cast = fields.in_words(rules.cast, {key: given[key] for key in given if key not in rules.spell})
            journal.record(CastTerms(spell_fields=of_spell, cast_fields=of_cast, forced=self.force), mage)


class Benny(Action, frozen=True, kw_only=True):
    """Make the last cast's casting roll again, and keep the better one."""

    command = "benny"
    example = "benny Tam --dice 7,3"
    title = "Spend a Benny on the last cast"
    kind = "cast"
    rolls = True

    mage: MageRef
    cast: Unasked[int] = 0  # the number of the cast's journal entry, so that a retraction cannot make it mean another

    def completed(self, reader: CampaignReader) -> Self:
        first, _ = reroll_of(reader, reader.caster(self.mage), standing_steps(reader.save))
        return replace(self, cast=first.number)

    def check_question(self, reader: CampaignReader, word: str) -> None:
        check_cast_question(reader, self.mage, word)

    def apply(self, tx: Transaction) -> Headline:
        mage, standing = tx.caster(self.mage), tx.state
        first, best = reroll_of(tx, mage, tx.past)
        played = first.entry.played
        if first.number != self.cast or played is None:
            raise Refused("The cast that it rolled again is no longer the step before it.")
        name = tx.rules(mage.ruleset).casting.reroll
        tx.continue_from(replace(first.before, notices=standing.notices))
        tx.ledger.people.earlier = played.people | tx.ledger.people.earlier
        tx.take_up(played.resumed, mage.uid)
        opening = RecordedInput(played.rolls, played.answers, Random())
        try:
            msgspec.convert(played.parameters, Cast).play(tx, casting.Reroll(opening, _ending(best).grade or 0))
        except NoBetter:
            rolls = [event for event in tx.ledger.journal.events if isinstance(event, Rolled | Said)]
            tx.continue_from(standing)
            tx.ledger.journal.events += rolls
            tx.ledger.journal.record(Rerolled(is_better=False), mage)
            tx.ledger.journal.events.append(_ending(best))
            tx.outcome = best.entry.outcome
        else:
            tx.ledger.journal.record(Rerolled(is_better=True), mage)
            tx.ledger.resumed = ""
            tx.victims = _allowed_victims(tx)
        return tx.headline(f"{mage.name} spends {with_article(name)} to roll again", mage)


def _allowed_victims(tx: Transaction) -> list[int]:
    """Those of the party whom the GM let a seat's cast harm, if it has now landed on them."""
    waited = tx.ledger.waited
    if waited is None:
        return []
    landed = [name for event in tx.ledger.journal.events if isinstance(event, CastEnded) for name in event.landed]
    allowed = [*waited.allowed, *waited.proposed]
    return [mage.uid for mage in tx.state.mages.values() if mage.key in allowed and mage.name in landed]


def reroll_of(reader: CampaignReader, mage: Mage, past: Iterable[PastStep]) -> tuple[PastStep, PastStep]:
    """The cast that the mage can roll again, and the step that holds its best roll so far. Refuses if there is none."""
    rules = reader.rules(mage.ruleset)
    if not rules.casting.reroll:
        raise Refused(f"{rules.name} has no roll to make again. To take the cast back, use undo.")
    a_reroll = with_article(rules.casting.reroll)
    steps: list[PastStep] = []
    for step in past:
        if step.entry.kind in NOTICE_KINDS:
            continue
        steps.append(step)
        played = step.entry.played
        if played is None or step.entry.title.mage != mage.uid or played.action not in (Cast.command, Benny.command):
            break
        if played.parameters.get("success") or played.parameters.get("failure"):
            raise Refused(f"That cast was given with its outcome, so {a_reroll} has no roll to better.")
        if _ending(steps[0]).grade is None:
            raise Refused(f"{capitalised(a_reroll)} cannot undo a critical failure. That roll stands.")
        if played.action == Cast.command:
            return step, steps[0]
    raise Refused(
        f"{capitalised(a_reroll)} must come right after a cast, and the last step is no cast of {mage.name}'s."
    )


def _ending(step: PastStep) -> CastEnded:
    return next((event for event in step.entry.events if isinstance(event, CastEnded)), CastEnded())
