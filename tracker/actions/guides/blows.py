"""What to ask about damage, apart from its amount."""

from collections.abc import Sequence

from tracker.rules.vocabulary import CRITICAL, HURT
from tracker.views.forms import field_views
from tracker.views.guard import offered_to_seats
from tracker.views.reader import CampaignReader, Ref
from tracker.views.records import FieldView


@offered_to_seats
def further_fields(reader: CampaignReader, mages: Sequence[Ref]) -> list[FieldView]:
    """Whether it is a critical hit, if that counts by the rules of all who take it."""
    scopes = [reader.scope(reader.mage(ref)) for ref in mages]
    actions = [scope.rules.actions.get(HURT) for scope in scopes]
    fields = [action.fields[CRITICAL] for action in actions if action and CRITICAL in action.fields]
    if len(fields) < len(mages):
        return []
    return list(field_views({CRITICAL: fields[0]}, scopes[0], {}))
