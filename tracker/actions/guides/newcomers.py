"""The game that someone new is likely to play by."""

from collections import Counter

from tracker.views.guard import offered
from tracker.views.reader import CampaignReader


@offered
def party_ruleset(reader: CampaignReader) -> str | None:
    """The ruleset of most of the party's casters, or of its companions if nobody casts. None if there is a tie."""
    played = [mage.ruleset for mage in reader.mages() if mage.side == "party" and not mage.retired]
    casters = [ruleset for ruleset in played if reader.rules(ruleset).casts]
    tally = Counter(casters or played)
    leaders = [ruleset for ruleset, count in tally.items() if count == max(tally.values())]
    if len(leaders) == 1:
        return leaders[0]
    return None
