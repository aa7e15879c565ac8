"""Taking one old step out of the past, and playing every later step again."""

from typing import Annotated

from msgspec.structs import replace

from tracker.actions.action import Action
from tracker.actions.history import aims
from tracker.actions.history.kept_input import UngivenAnswer, UnmadeRoll
from tracker.actions.history.later_steps import Hindered
from tracker.actions.history.rewinding import (
    as_it_stands,
    conclude,
    entry_number,
    played_on,
    require_the_gms_view,
    rewound,
)
from tracker.actions.parameters import Parameter
from tracker.actions.transaction import Transaction
from tracker.base.errors import Refused
from tracker.engine.journal.events import Headline
from tracker.views.guard import offered
from tracker.views.reader import CampaignReader
from tracker.views.records import StepKey

_OR_CORRECT = (
    "If the old step only had a wrong target or amount, correct it instead: that keeps the order, and rolls or asks "
    "for what is missing. If not, the later step is in the way."
)


class Retract(Action, frozen=True, kw_only=True):
    """Take back one old step, and keep all that came after it.

    N is the number of its entry in the GM's log. Nothing is rolled: each later step keeps the dice that it needs.
    """

    command = "retract"
    example = "retract 32 --preview"
    title = "Take back one old step"

    number: Annotated[str, Parameter("Entry", "Its number in the journal.", metavar="N")]

    def apply(self, tx: Transaction) -> Headline:
        require_the_gms_view(tx)
        number, old = entry_number(tx, self.number), tx.state
        entry = as_it_stands(tx, number)
        title = entry.title
        steps = rewound(tx, number, take_out=True)
        played_on(tx, [step for step in steps if step.number < number], "as it did")
        try:
            of_rolls = played_on(tx, [step for step in steps if step.number > number], "without it")
        except Hindered as hindered:
            lacks_input = isinstance(hindered.cause, UnmadeRoll | UngivenAnswer)
            if lacks_input and entry.played and aims.aimed_action(entry.played):
                raise Refused(f"{hindered} {_OR_CORRECT}", hindered.fix, hindered.subject) from hindered
            raise
        tx.retracts = number
        conclude(tx, old, number, of_rolls)
        headline = replace(title, text=f"Taken back: {title.text}", time=tx.state.now)
        if headline.cover:
            headline.cover = f"Taken back: {headline.cover}"
        return headline


@offered
def of_step(reader: CampaignReader, step: StepKey) -> Retract:
    """The action that takes back this step. It holds the step's number in the GM's log."""
    require_the_gms_view(reader)
    return Retract(number=str(step._place))
