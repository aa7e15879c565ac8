"""A part of the journal, as a user asks for it."""

from typing import NamedTuple

from tracker.base import limits
from tracker.base.errors import Refused
from tracker.base.text import fold, match_id
from tracker.engine.time import dates, moments
from tracker.views import journal
from tracker.views.reader import CampaignReader

LAST = "last"


class Part(NamedTuple):
    """Which part of the journal is wanted: between two dates, or one evening by its number or its title."""

    first: str = ""
    last: str = ""
    evening: str = ""

    def days(self, reader: CampaignReader) -> range:
        def day(text: str, if_empty: int) -> int:
            if not text.strip():
                return if_empty
            return dates.day_of(moments.parse_moment(text, reader.visible.now, reader.visible.calendar))

        first = day(self.first, if_empty=0)
        last = day(self.last, if_empty=limits.LAST_DAY)
        if first > last:
            raise Refused("The first day comes after the last. Swap them.")
        return range(first, last + 1)

    def among(self, evenings: list[journal.Evening]) -> list[journal.Evening]:
        if not self.evening:
            return evenings
        if fold(self.evening) in ("", LAST):
            return evenings[-1:]
        marked = [evening for evening in evenings if evening.number]
        options = {str(each.number): each for each in marked} | {each.title: each for each in marked if each.title}
        return [options[match_id(self.evening, options, "The journal has no evening")]]
