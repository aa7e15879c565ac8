"""The campaign as it stands: its world, what is coming, and what waits."""

from msgspec.structs import replace

from tracker.base.bounds import Ending
from tracker.base.errors import Refused
from tracker.views.records.common import Moment, NoteView, View, joined
from tracker.views.records.sheets import MageView

_NOTICE_LEADS = {
    "refill": "From {who}'s player",
    "asked": "{who} asks the GM to take back",
    "granted": "The GM took it back",
    "corrected": "The GM put it right",
    "declined": "The GM lets it stand",
}


class WorldView(View, frozen=True):
    uid: int
    ref: str
    id: str
    name: str
    text: str
    origin: str
    seconds_left: int | None
    values: dict[str, int | str]
    notes: tuple[NoteView, ...]
    secret: bool
    resolved: bool
    since: Moment


class DueView(View, frozen=True):
    """`seconds_in_all` is the whole length of what ends, or the period of what repeats.

    If the player was not told when it `ends`, `when` and `seconds` are its last possible moment.
    One that `follows` is no news of its own: it is the encounter's end, or comes with that, or with a spell's end.
    One that `repeats` is what an effect does in each of its periods.
    """

    when: Moment
    seconds: int
    seconds_in_all: int | None
    mage: int
    who: str
    text: str
    secret: bool
    alarm: bool
    ends: Ending | None = None
    follows: bool = False
    repeats: bool = False

    @property
    def sentence(self) -> str:
        return joined(": ", self.who, self.text)


class ReminderView(View, frozen=True):
    uid: int
    ref: str
    text: str
    when: Moment
    every: int
    secret: bool
    period: str = ""  # the week, month or year of the calendar that it follows


class CueView(View, frozen=True):
    """Something to act on in this round: an effect in its "last round", or a "recovery" to roll on `terms`."""

    about: str
    mage: int
    who: str
    effect: int
    name: str
    upkeep: int | None = None
    caster: int = 0
    terms: str = ""


class WaitingView(View, frozen=True):
    """A seat's cast or action that waits. It `needs` a question's answer, "dice" or the "gm".

    `text` is the question or the trouble, if this viewer may read it. One that waits `for_consent` needs no answer:
    the GM allows or drops it.
    """

    mage: int
    who: str
    subject: str
    is_cast: bool
    needs: str
    text: str
    for_player: bool
    dice: tuple[str, ...]
    stage: int
    for_consent: bool = False
    rolled: tuple[str, ...] = ()  # the dice that its player knows of, each with its reason

    @property
    def sentence(self) -> str:
        awaited = self.who if self.for_player else "the GM"
        return f"{self.who}'s {self.subject} waits for {awaited}"


class NoticeView(View, frozen=True):
    """A seat's step that was a "refill", or was "asked" back; or for that seat, the GM's answer.

    `changes` are those to the mage's own stats. `number` is the step's in the journal, or 0 for any but the GM.
    """

    mage: int
    who: str
    about: str
    title: str
    changes: tuple[str, ...]
    number: int

    @property
    def lead(self) -> str:
        return _NOTICE_LEADS[self.about].format(who=self.who)

    @property
    def step_in_words(self) -> str:
        if self.about == "refill" and self.changes:
            return f"{self.title} ({', '.join(self.changes)})"
        return self.title

    @property
    def sentence(self) -> str:
        return f"{self.lead}: {self.step_in_words}"


class CampaignView(View, frozen=True):
    name: str
    now: Moment
    short_date: str  # today, without its weekday and year
    encounter_left: int | None
    round: int | None
    player_view: bool
    solo: bool
    wizard: bool
    typed_dice: bool
    other_dice: tuple[int, ...]
    mages: tuple[MageView, ...]
    world: tuple[WorldView, ...]
    reminders: tuple[ReminderView, ...]
    last_diary_page: NoteView | None
    upcoming: tuple[DueView, ...]
    warnings: tuple[Refused, ...]
    waiting: tuple[WaitingView, ...] = ()
    notices: tuple[NoticeView, ...] = ()

    @property
    def is_gm(self) -> bool:
        """Whether this viewer sees the secrets, and has players to keep them from."""
        return not (self.player_view or self.wizard)

    @property
    def worth_watching(self) -> list[DueView]:
        return [due for due in self.upcoming if not due.follows]

    @property
    def next_due(self) -> list[DueView]:
        """All that comes at the next moment. In a fight, an ending goes before what an effect does again and again."""
        dues = self.worth_watching
        if self.round:
            dues = [due for due in dues if not due.repeats] or dues
        return [due for due in dues if due.seconds == dues[0].seconds]

    def has_real_dice(self, mage: int) -> bool:
        return self.typed_dice != (mage in self.other_dice)

    def of_one_mage(self, uid: int) -> "CampaignView":
        """Without the other mages, and without what is coming to them."""
        mages = tuple(mage for mage in self.mages if mage.uid == uid)
        return replace(self, mages=mages, upcoming=tuple(due for due in self.upcoming if due.mage in (0, uid)))
