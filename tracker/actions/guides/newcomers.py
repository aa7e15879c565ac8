"""The game that someone new is likely to play by, and their name."""

import itertools
import re
from collections import Counter

from tracker.base import limits
from tracker.base.errors import Refused
from tracker.base.text import fold
from tracker.views.copies import stem_of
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


@offered
def unused_name(reader: CampaignReader, name: str) -> str:
    """The name itself if nobody has it, and otherwise that of its next copy."""
    if reader.find_mage(name):
        return next_names(reader, name, 1)[0]
    return name


def first_of_several(reader: CampaignReader, name: str) -> str:
    """Such as "Ghoul 1", or "Ghoul 4" if three have come before."""
    if name == stem_of(name) and not reader.find_mage(name):
        name = _numbered(name, 1)
    return unused_name(reader, name)


def next_names(reader: CampaignReader, name: str, wanted: int) -> list[str]:
    """Such as "Cultist 2" and "Cultist 3", from "Cultist" or any of its copies."""
    taken = {fold(mage.name) for mage in reader.mages()}
    names = (_numbered(stem_of(name), number) for number in itertools.count(2))
    return list(itertools.islice((name for name in names if fold(name) not in taken), wanted))


def _numbered(stem: str, number: int) -> str:
    ending = f" {number}"
    return stem[: limits.NAME_LENGTH - len(ending)].strip() + ending
