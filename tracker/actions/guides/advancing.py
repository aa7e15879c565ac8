"""What a user should know before time passes, and where the clock had better stop."""

from collections.abc import Iterable

from tracker.actions.previews import clock
from tracker.base.spans import ROUND, roughly, span_short, span_words
from tracker.views.guard import offered
from tracker.views.reader import CampaignReader
from tracker.views.records import CampaignView, MageView, Moment, View


class Stop(View, frozen=True):
    """An alarm that an advance would run past. `span` goes just that far, and `news` says what falls due."""

    span: str
    when: Moment
    news: str


class Route(View, frozen=True):
    """Where a span leads. One with dice has no `seconds` or `goal` yet, and so nowhere to `stop` short."""

    seconds: int | None = None
    goal: Moment | None = None
    stop: Stop | None = None


class Unfinished(View, frozen=True):
    """An advance that stopped early, and where it was heading."""

    stopped: Moment
    goal: Moment
    with_rest: bool

    @property
    def span(self) -> str:
        """What to advance by, to go the rest of the way."""
        return f"to day {self.goal.day} {self.goal.time}"


@offered
def route(reader: CampaignReader, span: str) -> Route:
    """Refuses whatever is no span."""
    if clock.has_dice(reader, span):
        return Route()
    stop = None
    alarm = clock.first_alarm(reader, span)
    if alarm:
        stop = Stop(span_short(alarm.seconds), alarm.when, f"In {span_words(roughly(alarm.seconds))}: {alarm.sentence}")
    return Route(clock.seconds_in(reader, span), clock.moment_after(reader, span), stop)


def tally_warning(mages: Iterable[MageView], seconds: int | None) -> str:
    """Names each effect with a running tally, such as death saves, which more than a round would play out."""
    if seconds is not None and seconds <= ROUND:
        return ""
    running = [f"{effect.name} for {mage.name}" for mage in mages for effect in mage.effects if effect.status]
    if not running:
        return ""
    return f"This plays out as the time passes: {', '.join(running)}."


def encounter_warning(campaign: CampaignView, seconds: int | None) -> str:
    """Empty unless an encounter would lose more than a round. None stands for a span with dice."""
    if campaign.round is None:
        return ""
    if seconds is None:
        span = "more than a round"
    elif seconds > ROUND:
        span = span_words(roughly(seconds))
    else:
        return ""
    return f"An encounter is on, in round {campaign.round}, and this passes {span}."
