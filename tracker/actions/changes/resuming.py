"""A seat's cast or action that waits in the save. `actions/seats/waiting.py` plays it on."""

from typing import Annotated, Self

from msgspec.structs import replace

from tracker.actions.action import Action
from tracker.actions.parameters import Parameter, Unasked
from tracker.actions.targets import MageRef
from tracker.actions.transaction import Transaction
from tracker.base.errors import NOT_FOR_A_SEAT, Refused
from tracker.engine.journal.events import GM_ONLY, Headline
from tracker.engine.state import Waiting
from tracker.views.reader import CampaignReader
from tracker.views.records import WaitingView


class GoneOn(Refused):
    """The cast no longer waits where the user saw it."""


class Resume(Action, frozen=True, kw_only=True):
    """Allow or go on with a player's cast that is waiting, or drop it. --dice gives the further rolls."""

    command = "resume"
    example = "resume Ila --answer nearby=Juno,Grom"
    title = "Answer a waiting cast"
    rolls = True
    for_seats = True
    while_waiting = True

    mage: MageRef
    drop: Annotated[bool, Parameter("Drop it", "The cast never happened. Only the GM can.", "drop")] = False
    stage: Unasked[int] = 0  # the one that the user saw, so that an answer cannot go to a later question
    waits: Unasked[Waiting | None] = None  # in the journal: the step came this far, and waits there
    interrupts: Unasked[bool] = False  # and it sets aside the one that was waiting

    @classmethod
    def of(cls, seen: WaitingView) -> Self:
        return cls(mage=seen.mage, stage=seen.stage)

    @property
    def journal_kind(self) -> str:
        return "drop" if self.drop else "wait"

    def check_seat(self, seat: CampaignReader) -> None:
        seat.require_own(self.mage)
        if self.drop or self.waits or self.interrupts:
            raise Refused(NOT_FOR_A_SEAT)

    def waiting_in(self, reader: CampaignReader) -> Waiting:
        mage = reader.mage(self.mage)
        waiting = reader.state.waiting.get(mage.uid)
        if self.stage and (waiting is None or waiting.stage != self.stage):
            raise GoneOn(f"Someone else has gone on with {mage.name}'s cast meanwhile, so nothing was done.")
        if waiting is None:
            raise Refused(f"Nothing of {mage.name}'s is waiting.")
        return waiting

    def as_played(self, tx: Transaction) -> Self:
        return replace(self, stage=0)

    def apply(self, tx: Transaction) -> Headline:
        mage = tx.mage(self.mage)
        if self.waits is None:
            subject = self.waiting_in(tx).subject
            tx.state.end_wait(mage.uid)
            return tx.headline(f"The GM drops {mage.name}'s {subject}", mage)
        earlier = tx.state.waiting.get(mage.uid)
        set_aside = earlier
        if earlier and not self.interrupts:
            set_aside = earlier.set_aside
        tx.state.waiting[mage.uid] = replace(self.waits, set_aside=set_aside)
        if earlier is None or self.interrupts:
            return tx.headline(f"{mage.name} begins {self.waits.subject}", mage)
        # How many questions a cast brings can tell of a secret row.
        return tx.stamped(Headline(text=f"{mage.name}'s {self.waits.subject} goes on", causes=[GM_ONLY]), mage)
