"""What the app and the commands are given to show. A player's views are built without the secrets."""

from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace

from tracker.base.errors import Refused
from tracker.engine.journal.events import Reading
from tracker.engine.sides import SIDES as SIDES
from tracker.engine.state import Side, SpellDetails

if TYPE_CHECKING:
    from fractions import Fraction


class View(Struct, frozen=True):
    """Something to show. A `uid` in one lets a face name that very thing in an action, and is never shown."""


class Moment(View, frozen=True):
    day: int
    time: str
    date: str

    def __str__(self) -> str:
        return f"{self.date}, {self.time}"


class StatView(View, frozen=True):
    """`value` is None where players may not know it. For a pool, `base` is the maximum before effects.

    A `spent` one is what casting costs, and a `counter` is the player's own. The pools of a `group` are drawn as one.
    """

    key: str
    label: str
    value: int | str | None
    base: int | str
    maximum: int | None = None
    pool: bool = False
    harm: bool = False
    featured: bool = False
    spent: bool = False
    counter: bool = False
    group: str = ""
    bookkeeping: bool = False

    @property
    def changed(self) -> bool:
        return (self.maximum if self.pool else self.value) != self.base

    @property
    def reading(self) -> str:
        """Such as "12/30", "7 of 20", "9 (+4)" or "15"."""
        if self.value is None:
            return "?"
        now, figure = (self.maximum, f"{self.value}/{self.maximum}") if self.pool else (self.value, str(self.value))
        if isinstance(now, int) and isinstance(self.base, int) and now > self.base:
            return f"{figure} (+{now - self.base})"
        return f"{figure} of {self.base}" if self.changed else figure


class NoteView(View, frozen=True):
    """`about` names the mage or the world entry that it is kept on. A page of the diary is about nothing."""

    uid: int
    text: str
    secret: bool
    when: Moment | None = None
    about: str = ""
    by: int = 0  # the mage whose player wrote it


class EffectView(View, frozen=True):
    """`ref` is what names this very instance in a command, such as "blindness:2".

    A running spell `is_spell`, and has a `caster` if the viewer knows them.
    """

    uid: int
    ref: str
    id: str
    name: str
    text: str
    seconds_left: int | None
    seconds_in_all: int | None
    values: dict[str, int | str]
    figures: tuple[str, ...]
    consequences: tuple[str, ...]
    cures: tuple[str, ...]
    secret: bool
    helpful: bool
    obscured: bool
    for_encounter: bool = False
    is_spell: bool = False
    caster: str = ""
    upkeep: int | None = None
    until: str = ""
    harmless: bool = False


class KeptView(View, frozen=True):
    """A spell that its caster keeps running `on` someone. `effect` is its uid."""

    effect: int
    name: str
    on: str
    seconds_left: int | None
    on_nobody: bool


class CueView(View, frozen=True):
    """Something to act on in this round: an effect in its "last round", or a "recovery" to roll for."""

    about: str
    mage: int
    who: str
    effect: int
    name: str
    upkeep: int | None
    caster: int


class SpellView(View, frozen=True):
    """`columns` gives each field in words, by its label. It is empty for a plain "no".

    If it `lands`, casting it does something to its targets. `changed` tells the fields that are not at their default.
    """

    uid: int
    name: str
    forgotten: bool
    barred: str | None
    fields: dict[str, int | str]
    summary: str
    does: SpellDetails
    does_in_words: str
    columns: dict[str, str]
    lands: bool
    changed: str


class MageView(View, frozen=True):
    uid: int
    name: str
    ruleset: str
    ruleset_name: str
    barred: str | None
    stats: tuple[StatView, ...]
    effects: tuple[EffectView, ...]
    spells: tuple[SpellView, ...]
    last_spell: str
    notes: tuple[NoteView, ...]
    hidden: bool
    retired: bool
    side: Side
    keeping: tuple[KeptView, ...]
    casts: bool
    reroll: str
    always_rolls: bool
    has_rows: bool
    closed: bool

    @property
    def drawn_stats(self) -> tuple[StatView, ...]:
        """Without the pools that have no size, and the stats that are only bookkeeping."""
        kept = (stat for stat in self.stats if not stat.bookkeeping)
        return tuple(stat for stat in kept if not (stat.pool and stat.maximum == stat.base == 0))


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
    """`seconds_in_all` is the whole length of what ends, or the period of what repeats."""

    when: Moment
    seconds: int
    seconds_in_all: int | None
    mage: int
    who: str
    text: str
    secret: bool
    alarm: bool

    @property
    def sentence(self) -> str:
        return f"{self.who}: {self.text}" if self.who else self.text


class ReminderView(View, frozen=True):
    uid: int
    ref: str
    text: str
    when: Moment
    every: int
    secret: bool
    period: str = ""  # the week, month or year of the calendar that it follows


class WaitingView(View, frozen=True):
    """A seat's cast or action that waits. It `needs` a question's answer, "dice" or the "gm".

    `text` is the question or the trouble, if this viewer may read it.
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

    @property
    def sentence(self) -> str:
        return f"{self.who}'s {self.subject} waits for {self.who if self.for_player else 'the GM'}"


class CampaignView(View, frozen=True):
    name: str
    now: Moment
    encounter_left: int | None
    round: int | None
    player_view: bool
    solo: bool
    typed_dice: bool
    mages: tuple[MageView, ...]
    world: tuple[WorldView, ...]
    reminders: tuple[ReminderView, ...]
    last_diary_page: NoteView | None
    upcoming: tuple[DueView, ...]
    warnings: tuple[Refused, ...]
    waiting: tuple[WaitingView, ...] = ()

    def of_one_mage(self, uid: int) -> "CampaignView":
        """Without the other mages, and without what is coming to them."""
        mages = tuple(mage for mage in self.mages if mage.uid == uid)
        return replace(self, mages=mages, upcoming=tuple(due for due in self.upcoming if due.mage in (0, uid)))


class ChangeView(View, frozen=True):
    """A stat's `readings`, from the first to the last."""

    stat: str
    label: str
    readings: tuple[Reading, ...]


class OnsetView(View, frozen=True):
    """An effect as it lands. `length` is in words, such as "for 3 days", and `until` is set for a day or more."""

    name: str
    length: str
    until: Moment | None
    is_lasting: bool
    cures: tuple[str, ...]


class LineView(View, frozen=True):
    """One event of the journal, in words. `name` is a row's name, with which its text begins, or a cue's effect.

    A line `is_story` if it ends a curse, is a hint, loses a spell, or is news of the world. It `is_mild` if it
    ends something good, which is no harm, whatever falls with it.
    """

    kind: str
    text: str
    tone: str
    who: str
    when: Moment
    secret: bool = False
    dice: str = ""
    total: int = 0
    row: str = ""
    name: str = ""
    change: ChangeView | None = None
    cue: str = ""
    onset: OnsetView | None = None
    is_story: bool = False
    is_landing: bool = False
    is_mild: bool = False
    is_naming: bool = False

    def sentence(self, subject: str = "") -> str:
        """The line in plain words. It names its mage unless that is the `subject` of the whole report."""
        text = self.text
        if self.kind == "roll":
            text = f"{self.dice} = {self.total}, {text}"
        elif self.kind == "row" and self.row:
            text = f"Row {self.row}. {text}"
        return text if self.who in ("", subject) else f"{self.who}: {text}"


class EventView(View, frozen=True):
    """One thing that the clock did: a headline, and what followed from it."""

    when: Moment
    who: str
    headline: str
    details: tuple[LineView, ...]
    tone: str
    secret: bool

    @property
    def parts(self) -> list[str]:
        """The headline and each detail, ready to be joined with semicolons."""
        texts = [self.headline, *(detail.sentence(self.who) for detail in self.details)]
        return [*(text.removesuffix(".") for text in texts[:-1]), texts[-1]]

    @property
    def sentence(self) -> str:
        text = "; ".join(self.parts)
        return f"{self.who}: {text}" if self.who else text


class Report(View, frozen=True):
    """What one action did: its reply, and later its entry in the journal.

    `number` is the entry's place in the GM's journal, and `round` the round that it began. `subject` is an
    evening's title, and `note` the uid of the note that the entry is about. `own_words` are the ruleset's for
    the outcome. `seat` names the mage whose player made it.
    """

    kind: str
    title: str
    when: Moment
    who: str = ""
    lines: tuple[LineView, ...] = ()
    outcome: str = ""
    at: str = ""
    secret: bool = False
    undone: bool = False
    mage: int = 0
    number: int = 0
    subject: str = ""
    note: int = 0
    worked: bool = False
    landed: tuple[str, ...] = ()
    extras: tuple[str, ...] = ()
    round: int | None = None
    own_words: str = ""
    seat: str = ""

    @property
    def outcome_in_words(self) -> str:
        return self.own_words or self.outcome.upper()


class FieldView(View, frozen=True):
    """One line of a form. Left empty, it takes its `default`. `words` spells out some of its `choices`."""

    key: str
    label: str
    value: str = ""
    default: str = ""
    help: str = ""
    choices: tuple[str, ...] = ()
    words: dict[str, str] = {}
    kind: Literal["value", "text", "lines", "path"] = "value"


class Choice(View, frozen=True):
    """One item of a list to pick from. Its `value` is what an action takes."""

    value: int | str
    label: str
    detail: str = ""
    secret: bool = False


class OddsView(View, frozen=True):
    """If `at_the_table`, the casting roll is not Miscast's, so only the rows' chances mean anything."""

    success: "Fraction"
    failure: "Fraction"
    miscast: "Fraction"
    rows: "tuple[tuple[str, str, Fraction], ...]"  # id, name and chance
    at_the_table: bool = False
    words: dict[str, str] = {}  # the ruleset's own for some outcomes


def percent(chance: "Fraction") -> str:
    """Rounded for the eye, but never to a certainty that it is not."""
    if 0 < chance * 10_000 < 1:
        return "<0.01%"
    if 0 < (1 - chance) * 1_000 < 1:
        return ">99.9%"
    return f"{float(chance * 100):.{2 if chance * 100 < 1 else 1}f}".rstrip("0").rstrip(".") + "%"
