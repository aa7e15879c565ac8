"""Plays a seat's step as far as it can go. If it cannot end, it waits in the save with its dice."""

import re

import msgspec
from msgspec.structs import replace

from tracker.actions.action import Action
from tracker.actions.campaigns.session import Session
from tracker.actions.changes.resuming import Resume
from tracker.actions.prompts import Given, Needs, NeedsAnswer, NeedsRoll, Waits
from tracker.actions.recording import applied, write_step
from tracker.actions.registry import recorded_action
from tracker.actions.seats import consent, notices
from tracker.actions.transaction import Transaction
from tracker.base.errors import Refused
from tracker.base.text import fold, listed
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal.events import CastEnded, Headline
from tracker.engine.play import casting, survey
from tracker.engine.play.inputs import ScriptedInput
from tracker.engine.play.seat_input import DiceDoNotFit, NeedsConsent, SeatInput
from tracker.engine.state import NEEDS_DICE, NEEDS_THE_GM, Campaign, Mage, Mentions, Waiting
from tracker.store import changes
from tracker.store.records import Entry
from tracker.views import waiting as views
from tracker.views.reader import CampaignReader


def begin(session: Session, seat: CampaignReader, action: Action, given: Given) -> Entry | Waits:
    unplayed = Waiting(action.subject(seat), action.command, msgspec.to_builtins(action))
    return _Attempt(session, seat, seat.seat, unplayed, given).play(action)


def resume(session: Session, viewer: CampaignReader, order: Resume, given: Given) -> Entry | Waits:
    earlier = order.waiting_in(viewer)
    if earlier.proposed and viewer.seat:
        raise Waits(views.waiting_view(viewer, viewer.seat), None, "", at_a_seat=True)  # so that nothing is written
    action = recorded_action(earlier.action, earlier.parameters)
    for word, _ in given.answers:
        action.check_question(viewer, word)
    return _Attempt(session, viewer, viewer.mage(order.mage).uid, earlier, given).play(action)


class _Attempt:
    """Whoever goes on with it, the step is played as the seat's, so that it takes the same course each time."""

    def __init__(self, session: Session, viewer: CampaignReader, mage: int, earlier: Waiting, given: Given) -> None:
        self.session = session
        self.viewer = viewer
        self.mage = mage
        self.earlier = earlier
        self.given = given
        self.before = changes.plain(viewer.state)
        self.people = earlier.people | _named_in(viewer, given)
        self.inputs = SeatInput(earlier, given, session.rng, mage, by_player=bool(viewer.seat))
        self.seat = CampaignReader(session.name, viewer.save, viewer.library, True, mage)
        self.tx = Transaction(session.name, viewer.save, viewer.library, True, self.inputs, mage)
        self.tx.ledger.people.earlier = self.people
        if earlier.stage:
            self.tx.take_up("rolled" if earlier.rolls else "unrolled", mage)

    def play(self, action: Action) -> Entry | Waits:
        try:
            title = self._applied_with_consent(action)
        except (Needs, Refused) as stop:
            self.viewer.save.campaign = msgspec.convert(self.before, Campaign, str_keys=True)
            return self._wait(stop)
        notices.after_a_step(self.tx, action.command, self.before)
        return write_step(self.tx, action, title, self.before, self.session.author)

    def _applied_with_consent(self, action: Action) -> Headline:
        """A spell is judged by whom it is aimed at before its dice, and again by whom it has reached."""
        seat, inputs, people = self.seat, self.inputs, self.tx.ledger.people
        party = consent.companions(seat)
        inputs.allies = tuple(mage.name for mage in party if mage.side == "party")
        answers = [*self.earlier.spare_answers, *self.given.answers]
        if not self.viewer.seat:
            chosen = consent.named(seat, people, [text for _, text in self.given.answers])
            inputs.allowed += [mage.key for mage in chosen if mage.key not in inputs.allowed]
        aimed_at = consent.victims(seat, action, consent.named(seat, people, consent.aims(seat, action, answers)))
        self.people = self.tx.ledger.journal.mentions | self.people  # so far, only names that were typed
        inputs.objection = self._objection(aimed_at)
        at_risk = consent.victims(seat, action, party)
        title = applied(self.tx, action)
        ended = next((event for event in self.tx.ledger.journal.events if isinstance(event, CastEnded)), None)
        reached = [mage for mage in at_risk if ended is None or mage.name in ended.landed]
        if self.tx.outcome != "miscast":
            inputs.objection = inputs.objection or self._objection(reached)
        if inputs.objection:
            raise inputs.objection
        self.tx.victims = [mage.uid for mage in reached]
        return title

    def _objection(self, victims: list[Mage]) -> NeedsConsent | None:
        unallowed = [mage for mage in victims if mage.key not in self.inputs.allowed]
        if not unallowed:
            return None
        names = listed([mage.name for mage in unallowed])
        return NeedsConsent(f"It would harm or hinder {names}, of the party.", [mage.key for mage in unallowed])

    def _raise_if_nothing_is_at_stake(self, stop: Needs | Refused) -> None:
        """A step that has shown no die can be refused, or asked about, like anyone's."""
        inputs = self.inputs
        if isinstance(stop, NeedsConsent):
            return
        if self.viewer.seat:
            is_untouched = not (inputs.has_rolled or self.earlier.stage)
            if is_untouched and (isinstance(stop, Refused) or self._is_the_players(stop)):
                raise stop
        elif len(inputs.rolls) <= len(self.earlier.rolls):
            if inputs.complaint:
                raise Refused(inputs.complaint)
            if isinstance(stop, DiceDoNotFit):
                raise Refused(f"{stop} You can drop the cast.")
            if isinstance(stop, Refused):
                raise Refused(str(stop))  # without its way out, which is for a new cast

    def _is_the_players(self, stop: Needs | Refused) -> bool:
        return isinstance(stop, NeedsRoll) or (isinstance(stop, NeedsAnswer) and stop.player == self.mage)

    def _wait(self, stop: Needs | Refused) -> Waits:
        waiting = self._come_so_far(stop)
        if isinstance(stop, NeedsAnswer):
            stop.forget_secrets()
        self._raise_if_nothing_is_at_stake(stop)
        if waiting == self.earlier:
            raise self._told(stop, waiting)  # so that nothing is written
        self._save(waiting)
        return self._told(stop, waiting)

    def _come_so_far(self, stop: Needs | Refused) -> Waiting:
        """The record of the step as it waits now."""
        waiting = replace(self.earlier, people=self.people, for_player=self._is_the_players(stop), spare_answers=[])
        waiting = replace(waiting, allowed=self.inputs.allowed, proposed=[], spare_dice=[], asks_for_dice=False)
        if isinstance(stop, NeedsConsent):
            waiting.proposed = stop.proposed
            waiting.spare_dice = self.inputs.unused_dice
            waiting.asks_for_dice = self.inputs.asks_for_dice
        if self.tx.ledger.is_past_opening:
            waiting.is_past_opening = True
            if self.inputs.has_rolled and not waiting.harm:
                waiting.harm = casting.harm_of(self._scope_as_it_was())
        if self.inputs.has_caught_up:
            waiting.rolls = self.inputs.rolls
            waiting.answers = self.inputs.answers
            waiting.dice_seen = self.inputs.rolls_seen
            waiting.reasons_seen = self.inputs.reasons_seen
            waiting.own_rolls = self.inputs.own_rolls
        if not self.inputs.complaint:
            waiting.spare_answers = self.inputs.unused_answers
        if isinstance(stop, NeedsAnswer):
            is_for_the_gm = not (waiting.for_player or self.viewer.is_solo)
            waiting = replace(waiting, needs=stop.key, text=stop.gm_text if is_for_the_gm else stop.text)
        elif isinstance(stop, Needs):
            waiting = replace(waiting, needs=NEEDS_DICE, text=stop.text)
        else:
            waiting = replace(waiting, needs=NEEDS_THE_GM, text=str(stop))
        waiting.needs_seen = NEEDS_THE_GM if self._gives_a_secret_away(stop) else waiting.needs
        return waiting

    def _scope_as_it_was(self) -> Scope:
        mage = self.viewer.state.mages[self.mage]
        return Scope(self.viewer.state, self.tx.rules(mage.ruleset), mage)

    def _gives_a_secret_away(self, stop: Needs | Refused) -> bool:
        if not (isinstance(stop, NeedsAnswer) and stop.secret):
            return False
        return not survey.is_asked_openly(self.tx.rules(self.tx.state.mages[self.mage].ruleset), stop.key)

    def _save(self, waiting: Waiting) -> None:
        viewer = self.viewer
        inputs = ScriptedInput(Given(), self.session.rng)
        tx = Transaction(viewer.name, viewer.save, viewer.library, viewer.for_players, inputs, viewer.seat)
        interrupts = not self.earlier.stage and self.mage in tx.state.waiting
        waiting = replace(waiting, stage=tx.ledger.uids.new("stage"), set_aside=None)
        step = Resume(mage=self.mage, waits=waiting, interrupts=interrupts)
        write_step(tx, step, step.apply(tx), self.before, self.session.author)

    def _told(self, stop: Needs | Refused, waiting: Waiting) -> Waits:
        viewer = self.session.reader_of(self.viewer.save)
        view = views.waiting_view(viewer, self.mage)
        is_hidden = viewer.seat and view.needs == NEEDS_THE_GM
        if isinstance(stop, Refused) or is_hidden:
            return Waits(view, None, self.inputs.complaint, at_a_seat=bool(viewer.seat))
        stop.dice = ()  # they are in the save now
        if not viewer.seat:
            stop.text = waiting.text
            stop.lines = viewer.lines(self.tx.ledger.journal.events)
            if isinstance(stop, NeedsAnswer) and stop.people:
                stop.offers += tuple(mage.name for mage in _hidden_mages(viewer))
        return Waits(view, stop, self.inputs.complaint, at_a_seat=bool(viewer.seat))


def _named_in(viewer: CampaignReader, given: Given) -> Mentions:
    """The hidden mages whom the GM's answers name. To the seat they would be strangers."""
    words = set()
    for _, text in given.answers:
        words |= {fold(word) for word in (text, *re.split("[,;]", text))}
    return {mage.name: mage.uid for mage in _hidden_mages(viewer) if fold(mage.name) in words}


def _hidden_mages(viewer: CampaignReader) -> list[Mage]:
    """None but the GM knows of any."""
    return [mage for mage in viewer.visible.roster() if viewer.marked_secret(mage.key)]
