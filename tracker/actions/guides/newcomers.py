"""The game that someone new is likely to play by."""

import re
from collections import Counter

from tracker.base.errors import Refused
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


def name_and_count(name: str, count: str) -> tuple[str, str]:
    """A foe's name may say how many there are, as "Ghoul x3" and "3x Ghoul" do."""
    after = re.fullmatch(r"(?P<name>.*\S) +[x\u00d7*] ?(?P<count>[0-9]+)", name.strip())
    before = re.fullmatch(r"(?P<count>[0-9]+) ?[x\u00d7*] +(?P<name>.+)", name.strip())
    found = after or before
    if not found:
        return name, count
    if count.strip() not in ("", found["count"]):
        raise Refused(f"The name says {found['count']}, but How many says {count.strip()}. Give the number once.")
    return found["name"], found["count"]
