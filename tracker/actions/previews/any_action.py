"""What can be known of any action before it is performed."""

from tracker.actions.action import Action
from tracker.base.errors import NOT_FOR_A_SEAT, Refused
from tracker.views.guard import offered_to_seats
from tracker.views.reader import CampaignReader


@offered_to_seats
def check_targets(reader: CampaignReader, action: Action) -> None:
    """Refuses an action that names something which is not there."""
    _check_that_it_is_offered(reader, action)
    action.resolved(reader)


@offered_to_seats
def heading_of(reader: CampaignReader, action: Action) -> str:
    """What the action is called while it asks for rolls and answers."""
    _check_that_it_is_offered(reader, action)
    return action.heading(reader)


def _check_that_it_is_offered(reader: CampaignReader, action: Action) -> None:
    if reader.seat and not action.for_seats:
        raise Refused(NOT_FOR_A_SEAT)
