"""What to ask about damage."""

from collections.abc import Sequence

from tracker.rules.vocabulary import AMOUNT, CRITICAL, HURT
from tracker.views.forms import AMOUNT_HELP, field_views
from tracker.views.guard import offered_to_seats
from tracker.views.reader import CampaignReader, Ref
from tracker.views.records import FieldView


@offered_to_seats
def damage_fields(reader: CampaignReader, mages: Sequence[Ref]) -> list[FieldView]:
    """The amount; and whether it is a critical hit, if that can count by the rules of all who take it."""
    asked = [_fields_of_hurt(reader, ref) for ref in mages]
    advice = next((each[AMOUNT].help for each in asked if AMOUNT in each), "") or AMOUNT_HELP
    if len(mages) > 1:
        advice += " Dice are rolled once for all. Next you can halve it for some."
    fields = [FieldView(AMOUNT, "Amount", help=advice)]
    if all(CRITICAL in each for each in asked):
        fields += [each[CRITICAL] for each in asked if not each[CRITICAL].folded][:1]
    return fields


def _fields_of_hurt(reader: CampaignReader, ref: Ref) -> dict[str, FieldView]:
    scope = reader.scope(reader.mage(ref))
    action = scope.rules.actions.get(HURT)
    return {view.key: view for view in field_views(action.fields if action else {}, scope, {})}
