"""A player asks the GM to take a step back, and the GM lets one stand. To take it back is to retract it."""

from typing import Annotated, Self

from msgspec.structs import replace

from tracker.actions.action import Action, NothingToDo
from tracker.actions.parameters import Parameter, Unasked
from tracker.actions.targets import MageRef
from tracker.actions.transaction import Transaction
from tracker.base import limits
from tracker.base.errors import Fix, Refused
from tracker.base.text import counted, fold, whole_number
from tracker.engine.journal.events import GM_ONLY, Headline
from tracker.engine.state import StepNotice
from tracker.views.own_steps import own_steps
from tracker.views.reader import CampaignReader
from tracker.views.records import NoticeView, Report


class AskToTakeBack(Action, frozen=True, kw_only=True):
    """At a seat, ask the GM to take back one of your steps.

    N is its number in your log. Without one, it is your last step. Nothing changes until the GM agrees.
    """

    command = "takeback"
    example = "takeback Ila"
    title = "Ask the GM to take it back"
    for_seats = True

    mage: MageRef
    number: Annotated[str, Parameter("Entry", "Its number in your log.", metavar="N")] = ""
    step: Unasked[int] = 0  # its number in the GM's journal, which a seat is never told

    def completed(self, reader: CampaignReader) -> Self:
        if not reader.seat:
            raise Refused("Only a player's seat asks for that. To take a step back yourself, use undo or retract.")
        reader.require_own(self.mage)
        return replace(self, number="", step=self._meant(reader).step._place)

    def _meant(self, seat: CampaignReader) -> Report:
        typed = self.number.strip().removeprefix("#")
        number = whole_number(typed, "The entry's number") if typed else None
        for report in own_steps(seat):
            if number in (None, report.number):
                return report
        if number is None:
            raise Refused("You have made no step lately that could be taken back.")
        raise Refused(f"Entry {number} is no recent step of yours that still stands. Look for its number in the log.")

    def check_seat(self, seat: CampaignReader) -> None:
        asked = [step for step, each in seat.state.notices.items() if each.mage == seat.seat and each.about == "asked"]
        if self.step in asked:
            raise NothingToDo("You have asked for that already, and the GM has not answered yet")
        if len(asked) >= limits.SEAT_NOTICES:
            raise Refused(f"The GM has {len(asked)} of your requests to answer. Wait for that before you ask again.")

    def apply(self, tx: Transaction) -> Headline:
        mage = tx.mage(self.mage)
        tx.state.notices[self.step] = StepNotice(mage.uid, "asked")
        return _quoting(tx, f"{mage.name} asks the GM to take back", self.step)


class LetStand(Action, frozen=True, kw_only=True):
    """Let a seat's step stand: decline its player's request, or put away the notice of a refill.

    N is the number that show gives for it. "all" puts away every notice of a refill.
    """

    command = "keep"
    example = "keep 32"
    title = "Let a seat's step stand"

    number: Annotated[str, Parameter("Entry", "Its number in the journal, or all.", metavar="N")]
    steps: Unasked[tuple[int, ...]] = ()

    @classmethod
    def of(cls, *seen: NoticeView) -> Self:
        return cls(number="", steps=tuple(notice.number for notice in seen))

    def completed(self, reader: CampaignReader) -> Self:
        open_ones = {step: each.about for step, each in reader.state.notices.items() if each.is_open}
        if reader.for_players:
            raise Refused("The notices are in the GM's view.", Fix.GM_VIEW)
        steps = self.steps
        if fold(self.number.strip()) == "all":
            steps = tuple(step for step, about in open_ones.items() if about == "refill")
            if not steps:
                raise NothingToDo("There is no notice of a refill")
        elif not steps:
            steps = (whole_number(self.number.strip().removeprefix("#"), "The entry's number"),)
        for step in steps:
            if step not in open_ones:
                raise Refused(f"There is no notice or request for entry {step}. It may have been answered already.")
        return replace(self, number="", steps=steps)

    def apply(self, tx: Transaction) -> Headline:
        was_asked = False
        for step in self.steps:
            notice = tx.state.notices.pop(step, None)
            if notice and notice.about == "asked":
                tx.state.notices[step] = StepNotice(notice.mage, "declined")
                was_asked = True
        if len(self.steps) > 1:
            return tx.stamped(Headline(text=f"The GM lets {counted(len(self.steps), 'step')} stand", causes=[GM_ONLY]))
        headline = _quoting(tx, "The GM lets it stand", self.steps[0])
        if not was_asked:
            headline.causes = [GM_ONLY]
        return headline


def _quoting(tx: Transaction, lead: str, step: int) -> Headline:
    """A headline that repeats the step's own, and is as secret as that."""
    title = tx.save.journal.entry(step).title
    cover = title.cover and f"{lead}: {title.cover}"
    return replace(title, text=f"{lead}: {title.text}", cover=cover, time=tx.state.now)
