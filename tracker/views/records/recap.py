"""What someone who comes back to a campaign needs to know."""

from datetime import datetime
from typing import ClassVar

from tracker.base.text import counted
from tracker.views.records.campaign import CampaignView
from tracker.views.records.common import Moment, View
from tracker.views.records.standing import Standing
from tracker.views.records.story import Happening


class LastPlayed(View, frozen=True):
    """A real time, in this computer's zone, and how many midnights have passed since."""

    at: datetime
    days_ago: int

    @property
    def sentence(self) -> str:
        at, days = self.at, self.days_ago
        if days == 0:
            return "You last played today."
        if days == 1:
            return "You last played yesterday."
        if days < 14:
            ago = counted(days, "day")
        elif days < 70:
            ago = counted(round(days / 7), "week")
        else:
            return f"You last played {counted(round(days / 30.44), 'month')} ago, on {at.day} {at:%B %Y}."
        return f"You last played {ago} ago, on {at:%A} {at.day} {at:%B}."


class EveningView(View, frozen=True):
    """`first` and `last` are the game's times, and `happenings` the few that matter most, in their order."""

    QUIET: ClassVar[str] = "Nothing of note happened."

    title: str
    first: Moment
    last: Moment
    happenings: tuple[Happening, ...]

    @property
    def dates(self) -> str:
        return " to ".join(dict.fromkeys([self.first.date, self.last.date]))


class Recap(View, frozen=True):
    """`mages` are the party, and whoever else bears an effect.

    `next_evening` is the title of one that has been marked, in which nothing has happened yet.
    """

    campaign: CampaignView
    mages: tuple[Standing, ...]
    last_played: LastPlayed | None = None
    evening: EveningView | None = None
    next_evening: str = ""

    @property
    def left_open(self) -> list[str]:
        """A sentence for each thing that was begun and not finished."""
        sentences = [f"{each.sentence}." for each in self.campaign.waiting]
        if self.campaign.round:
            sentences.append(f"A fight is on, in round {self.campaign.round}.")
        if self.next_evening:
            sentences.append(f"The next evening is marked: {self.next_evening}")
        return sentences
