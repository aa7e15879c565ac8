"""Moving the clock: advancing, rounds, sleeping and encounters."""

from collections.abc import Sequence
from typing import Annotated, Self

from msgspec.structs import replace

from tracker.actions.action import Action, NothingToDo
from tracker.actions.parameters import Parameter, Unasked
from tracker.actions.previews import clock
from tracker.actions.targets import MAGE
from tracker.actions.transaction import Transaction
from tracker.actions.typed import typed_spans, unclear
from tracker.base.errors import Refused
from tracker.base.spans import MINUTE, ROUND, span_short, unit_words
from tracker.base.text import fold, whole_number
from tracker.engine.journal.events import GM_ONLY, AnyEvent, Cue, Headline, Notice, Retired, RoundBegan, SpellForgotten
from tracker.engine.play import effects
from tracker.engine.state import ENCOUNTER_LENGTH
from tracker.engine.time import rest, rounds, timeline
from tracker.engine.time.agenda import agenda, next_morning
from tracker.views.reader import CampaignReader, Ref


def _loses_a_spell(events: Sequence[AnyEvent]) -> bool:
    return any(isinstance(event, SpellForgotten) for event in events)


def pass_time(
    tx: Transaction, seconds: int, with_rest: bool, stop_when: timeline.StopWhen | None = None, awake_until: int = 0
) -> str:
    """Returns what the step is called."""
    timeline.advance(tx.ledger, seconds, with_rest, stop_when, awake_until)
    morning = next_morning(tx.began)
    if morning <= tx.state.now and morning < awake_until:
        tx.ledger.journal.record(Notice(about="no sleep", subject=""))
    passed, number = tx.state.now - tx.began, tx.state.round
    if number:
        tx.ledger.journal.record(RoundBegan(number=number))
    if number or passed % MINUTE:
        _give_cues(tx)
    title = clock.passing(passed, with_rest).capitalize()
    if number and passed == ROUND:
        return f"Round {number} begins"
    if number:
        return f"{title}, to round {number}"
    return title


def _give_cues(tx: Transaction) -> None:
    """Reminds the table of each effect that needs something of it in this round."""
    for about, mage, effect in rounds.pending(tx.state, tx.rules, tx.state):
        cue = Cue(about=about, name=effects.name_of(effect), stranger=effect.stranger, is_spell=bool(effect.running))
        if about == "last round":  # which tells of its length
            cue.causes = [effect.size_key]
            if "length" in effect.guises:
                cue.causes += effect.guises["length"].keys
        with tx.ledger.journal.caused_by(effect):
            tx.ledger.journal.record(cue, mage)


class NextRound(Action, frozen=True, kw_only=True):
    """Start the next round, or advance N rounds of 6 seconds. In an encounter, 06:00 brings no sleep."""

    command = "round"
    example = "round"
    title = "Start the next round"
    kind = "advance"
    rolls = True

    count: Annotated[str, Parameter("Rounds", metavar="N", hint="1")] = "1"
    in_a_fight: Unasked[bool] = False  # recorded, so that a step which is played again sleeps as it did

    def completed(self, reader: CampaignReader) -> Self:
        return replace(self, in_a_fight=reader.visible.encounter_ends is not None)

    def apply(self, tx: Transaction) -> Headline:
        count = whole_number(self.count.strip() or "1", "The number of rounds")
        if count < 1:
            raise Refused("The number of rounds must be 1 or more. To go back in time, use undo.")
        awake_until = 0
        if self.in_a_fight and tx.state.encounter_ends:
            awake_until = tx.state.encounter_ends
        return tx.headline(pass_time(tx, count * ROUND, with_rest=True, awake_until=awake_until))


class Advance(Action, frozen=True, kw_only=True):
    """Move the clock, and run everything that falls due.

    SPAN is such as 3r, 90m, "1d 6h", "2 weeks", "1 month", "half an hour" or "1d4 days"; or where it ends, such as
    morning, 6pm, "5 Thaw", "the 15th", "next week", "to day 40" or next. A bare number is days, and the default is
    one day.
    """

    command = "advance"
    example = "advance 2w"
    title = "Advance by any span"
    rolls = True

    span: Annotated[str, Parameter("Span", words=True, check=unclear.check_wait)] = "1d"
    no_rest: Annotated[bool, Parameter("Without rest", "Nobody sleeps or rests meanwhile.", option="no-rest")] = False
    stop_at_a_loss: Unasked[bool] = False  # the clock stops where a mage loses a spell, unless the span has dice

    def completed(self, reader: CampaignReader) -> Self:
        if fold(self.span) == "next" and not agenda(reader.visible):
            raise NothingToDo(clock.NOTHING_DUE)
        if clock.has_dice(reader, self.span):
            return replace(self, stop_at_a_loss=False)
        return self

    def apply(self, tx: Transaction) -> Headline:
        length = clock.length_to_advance(tx, self.span)
        why = f"for the {unit_words(length.span.seconds)} that pass"
        with tx.ledger.rolled_by("player"):
            seconds = typed_spans.seconds_from_now(typed_spans.narrator_for_all(tx), length, why)
        stop_when = _loses_a_spell if self.stop_at_a_loss else None
        return tx.headline(pass_time(tx, seconds, with_rest=not self.no_rest, stop_when=stop_when))

    def as_played(self, tx: Transaction) -> Self:
        """The time that passed, since "morning" could come to mean another. Dice stay, as their rolls are recorded."""
        if clock.has_dice(tx, self.span):
            return self
        return replace(self, span=span_short(tx.state.now - tx.began), stop_at_a_loss=False)


class Sleep(Action, frozen=True, kw_only=True):
    """Give a night's sleep now, without moving the clock."""

    command = "sleep"
    example = "sleep Ila"
    title = "Give a night's sleep now"
    rolls = True

    mages: Annotated[tuple[Ref, ...], Parameter("Who", metavar="NAME", target=MAGE)] = ()

    def apply(self, tx: Transaction) -> Headline:
        sleepers = [tx.mage(ref) for ref in dict.fromkeys(self.mages)] or tx.state.roster()
        for mage in sleepers:
            rest.sleep(tx.ledger, mage)
        if not self.mages:
            return tx.headline("Everyone has a night's sleep")
        if len(sleepers) == 1:
            return tx.headline(f"{sleepers[0].name} has a night's sleep", sleepers[0])
        return tx.group_headline("A night's sleep for {}", sleepers)


class StartEncounter(Action, frozen=True, kw_only=True):
    """Start an encounter. It times out after an hour."""

    command = "encounter start"
    example = "encounter start"
    title = "Start an encounter"

    def apply(self, tx: Transaction) -> Headline:
        if tx.state.encounter_ends is not None:
            raise Refused("An encounter is already on. End it before you start the next.")
        tx.state.encounter_ends = tx.state.now + ENCOUNTER_LENGTH
        return tx.headline("An encounter begins")


class EndEncounter(Action, frozen=True, kw_only=True):
    """End the encounter, and every effect that lasts for it."""

    command = "encounter end"
    example = "encounter end"
    title = "End the encounter"
    rolls = True

    retire_foes: Annotated[bool, Parameter("Retire the foes", "Retire its foes too.", option="retire-foes")] = False

    def apply(self, tx: Transaction) -> Headline:
        tx.state.encounter_ends = None
        for mage in tx.state.mages.values():
            for effect in [effect for effect in mage.effects.values() if effect.for_encounter]:
                effects.expire(tx.ledger, mage, effect)
        foes = [mage for mage in tx.mages() if mage.side == "foe" and not mage.retired]
        if self.retire_foes:
            for mage in foes:
                mage.retired = True
                tx.ledger.journal.record(Retired(), mage)
        elif foes:
            names = ", ".join(mage.name for mage in foes)
            tx.ledger.journal.record(Notice(about="foes left", subject=names, causes=[GM_ONLY]))
        return tx.headline("The encounter ends")
