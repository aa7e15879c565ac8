"""What can be known of any action before it is performed."""

from tracker.actions.action import Action
from tracker.actions.seats import allowance
from tracker.views.guard import offered_to_seats
from tracker.views.reader import CampaignReader


@offered_to_seats
def check_targets(reader: CampaignReader, action: Action) -> None:
    """Refuses an action that names something which is not there, or which is not this seat's."""
    if reader.seat:
        allowance.allowed(reader, action)
    else:
        action.resolved(reader)


@offered_to_seats
def heading_of(reader: CampaignReader, action: Action) -> str:
    """What the action is called while it asks for rolls and answers."""
    if reader.seat:
        allowance.allowed(reader, action)
    return action.heading(reader)
