"""Until the commands import `tracker.views.payloads`."""

from tracker.cli.advice import ADVICE
from tracker.views import payloads
from tracker.views.payloads import Payload
from tracker.views.payloads import clock as clock
from tracker.views.payloads import due as due
from tracker.views.payloads import entry as entry
from tracker.views.payloads import note_in_full as note_in_full
from tracker.views.payloads import waiting as waiting
from tracker.views.payloads import world_entry as world_entry
from tracker.views.records import CampaignView


def campaign(view: CampaignView) -> Payload:
    return payloads.campaign(view, ADVICE)
