"""Everything that a campaign knows at one moment. It is saved exactly as these types say."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from tracker.base.spans import HOUR, ROUND
from tracker.dice.unknown import Amount
from tracker.rules.schema import EffectRule
from tracker.rules.spells import NO_DETAILS, SpellDetails

Values = dict[str, int | str]
Mentions = dict[str, int]  # names that a user typed, each with the uid of the mage that it meant
Side = Literal["party", "npc", "foe", "away"]
Period = Literal["week", "month", "year"]
Resumed = Literal["", "unrolled", "rolled"]  # whether a step has waited, and if so, whether with dice
NoticeAbout = Literal["refill", "asked", "granted", "corrected", "declined"]
NEEDS_DICE, NEEDS_THE_GM = "dice", "gm"
NOBODY = "nobody"  # the stranger on whom a sustained spell runs if it has reached no one
START = 8 * HOUR  # times are seconds since 00:00 on day 1
ENCOUNTER_LENGTH = HOUR


class Record(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """Anything that is saved. A field at its default is left out, so a new field needs no migration."""


class Guise(Record):
    """How something that was worked out from a secret seems to the players, while any of these `keys` is secret.

    With no `value`, it is withheld from them.
    """

    keys: list[str]
    value: Any = None


Guises = dict[str, Guise]


class Entity(Record):
    """Something that a step can name. Its `uid` is unique in the campaign, rises with age, and is never shown."""

    uid: int

    @property
    def key(self) -> str:
        """What this is called in `Campaign.secrets`."""
        return str(self.uid)


class Note(Entity):
    """An edit gives a note a new `version`, and so a new key: making it public must not unveil what it said before.

    A page of a player's diary is `by` their mage.
    """

    text: str
    written: int | None = None
    version: int = 0
    by: int = 0

    @property
    def key(self) -> str:
        key = str(self.uid)
        if self.version:
            key += f".{self.version}"
        if self.by:
            key += own_key_ending(self.by)
        return key


def own_key_ending(seat: int) -> str:
    """How the key of a secret ends if this seat shares it with the GM."""
    return f".by-{seat}"


class Spell(Entity):
    """A spell that a mage has learnt. `fields` holds only what was given, so that the rest follow their defaults.

    One from its ruleset's list has its name there as its `source`. Read it through `ready_spells.corrected`, which
    takes from the list all but the parts that are `changed`.
    """

    name: str
    fields: Values = {}
    forgotten: bool = False
    last_cast: int = 0
    does: SpellDetails = NO_DETAILS
    source: str = ""
    changed: list[str] = []


class DelayedSpell(Record):
    """A spell that is to land later, with the cast's `values` and the caster's `stats` as they were at the cast.

    `targets` gives each name with the uid that it meant, or 0. `guises` are those of the values and the stats.
    One that lingers keeps the `scale` of its amounts, and stays `reversed`, if a miscast has made it so.
    """

    name: str
    does: SpellDetails
    ruleset: str
    targets: list[tuple[str, int]] = []
    values: Values = {}
    stats: Values = {}
    guises: Guises = {}
    scale: Literal["double", "half"] | None = None
    reversed: bool = False


class RunningSpell(Record):
    """What makes an effect a spell. `caster` is a uid, or 0 if unknown, and `length` what a renewal adds.

    One that lies on a `stranger` is kept among its caster's effects. Only the GM can end one that is `locked`.
    It holds the effects that it `inflicts` on its bearer, who may `retry` a save on those terms. One that lingers
    lies on nobody, and can land `again`. One that `needs_a_bearer` is not kept up on nobody. One that `counts_once`
    does not add up with the same spell from another caster.
    """

    caster: int = 0
    length: int = 0
    upkeep: int | None = None
    locked: bool = False
    stranger: str = ""
    sustained: bool = False
    inflicts: list[str] = []
    retry: str = ""
    again: DelayedSpell | None = None
    needs_a_bearer: bool = False
    counts_once: bool = False


class Effect(Entity):
    """Something that stays on a mage, with its own copy of its rule.

    `stats` and `casting` are the rule's amounts as they stand now. `spell` is the spell that it bars, or that an
    effect which it starts may bar. It lasts `until` its bearer sleeps, or until the dawn at which it `ends`.
    `guises` are those of its parts: `length`, `renewal`, `retry`, `ticks`, `text`, `casting`, `stats.KEY`,
    `values.KEY` and `cast.KEY`. One that is `held` lasts while a spell that inflicts it runs on its bearer.
    `cast_fields` has the name of the spell that began it and, if it has steps to read them, the fields of that cast.
    `untold` has the parts that the player of a wizard was not told (`stats/untold.py`). Each is missing from its field.
    """

    id: str
    rule: EffectRule
    started: int
    ends: int | None = None
    for_encounter: bool = False
    values: Values = {}
    text: str = ""
    stats: dict[str, int] = {}
    casting: int = 0
    spell: str = ""
    ticks: int = 0
    next_tick: int | None = None
    period: int = 0
    aligned: bool = False
    mentions: Mentions = {}
    running: RunningSpell | None = None
    until: Literal["", "sleep", "dawn"] = ""
    guises: Guises = {}
    cast_fields: Values = {}
    untold: dict[str, Amount] = {}
    held: bool = False
    obscured: bool = False  # only in the players' copy: its size and length are withheld
    withheld: list[str] = []  # only in the players' copy: these parts are

    def __post_init__(self) -> None:
        if self.next_tick is not None and (self.period < 1 or self.rule.periodic is None):
            raise ValueError("an effect ticks, but has no period")

    @property
    def size_key(self) -> str:
        return f"{self.uid}.size"

    @property
    def amount_guises(self) -> Guises:
        """The guises of what it adds to stats and to casting."""
        return {part: guise for part, guise in self.guises.items() if part.startswith(("stats.", "casting"))}

    @property
    def unknown_stats(self) -> list[str]:
        """In the players' copy, the stats that it changes by an amount which they do not know."""
        if self.obscured:
            return [*self.rule.stats, *self.rule.halves]
        return [key for key in self.rule.stats if f"stats.{key}" in self.withheld]

    @property
    def stranger(self) -> str:
        return self.running.stranger if self.running else ""

    @property
    def own_spell(self) -> str:
        """The spell that it bars, or else the one whose cast began it, if any."""
        return self.spell or str(self.cast_fields.get("spell", ""))

    @property
    def barred_spell(self) -> str:
        return self.spell if self.rule.bars == "spell" else ""


class Unentered(Record):
    """A change to a stat that was left out, since the player of a wizard was not told its size.

    `dice` are such as "+2d6" or "-?", or empty if it may go either way.
    With it, the stat would be from `least` to `most`.
    """

    dice: str
    least: int
    most: int


class Mage(Entity):
    """Someone on the roster.

    `stats` holds base values and pools' current values. `following` names the pools whose maximum nobody has set,
    so that it follows its default. `rested_since` starts each count of rest. `counters` gives the label of
    each stat that is the player's own. `owed` are points that an effect gave back to a pool which another still halves.
    `unsure` has the least and the most that can be in a pool, once it has met a maximum that the player was not told.
    `unentered` has, by stat, what the player has still to enter.
    """

    name: str
    ruleset: str
    stats: Values = {}
    maxima: dict[str, int] = {}
    following: list[str] = []
    rested_since: dict[str, int] = {}
    spells: dict[int, Spell] = {}
    effects: dict[int, Effect] = {}
    notes: dict[int, Note] = {}
    retired: bool = False
    last_hint: str = ""
    side: Side = "party"
    last_answers: dict[str, str] = {}
    counters: dict[str, str] = {}
    owed: dict[str, int] = {}
    unsure: dict[str, tuple[int, int]] = {}
    unentered: dict[str, Unentered] = {}

    def __post_init__(self) -> None:
        _oldest_first(self, "spells", "effects", "notes")

    def own_effects(self) -> list[Effect]:
        """Without the spells that are only kept here for strangers."""
        return [effect for effect in self.effects.values() if not effect.stranger]


class WorldEntry(Entity):
    """Something that is loose in the world. `by` is the uid of the mage who made it, and `origin` says so in words.

    `guises` are those of its parts, as an effect's. Players get `id_seen`, if its id is a name that they never knew.
    """

    id: str
    name: str
    started: int
    text: str = ""
    ends: int | None = None
    values: Values = {}
    announce: str = ""
    warning: str = ""
    mentions: Mentions = {}
    by: int = 0
    origin: str = ""
    open_in_solo: bool = False
    notes: dict[int, Note] = {}
    resolved: bool = False
    spell: DelayedSpell | None = None
    guises: Guises = {}
    id_seen: str = ""

    def __post_init__(self) -> None:
        _oldest_first(self, "notes")

    @property
    def key(self) -> str:
        if self.open_in_solo:
            return f"{self.uid}.solo"
        return str(self.uid)


class Cycle(Record):
    """Every `count` weeks, months or years of the calendar. Each turn is counted from `start`, so none drifts."""

    period: Period
    start: int
    count: Annotated[int, Meta(ge=1)] = 1


class Reminder(Entity):
    """`every` is the time from `due` to the turn after it. With a `cycle`, that differs from turn to turn."""

    text: str
    due: int
    every: Annotated[int, Meta(ge=0)] = 0
    cycle: Cycle | None = None


class Calendar(Record):
    """A campaign's own names for its days.

    `offset` is how many days of `year` come before day 1; `weekday` is day 1's place in `weekdays`.
    `leap_lengths` has the months that differ in a leap year. Those years are `gregorian`, or come `leap_every` so
    many years; either rule counts from the year `leap_from`. `festivals` stand among the months but are none, and
    those that are `outside_week` take no weekday.
    """

    months: list[tuple[str, Annotated[int, Meta(ge=0)]]] = []
    weekdays: list[str] = []
    year: int = 1
    offset: int = 0
    weekday: int = 0
    leap_lengths: dict[str, Annotated[int, Meta(ge=0)]] = {}
    gregorian: bool = False
    leap_every: Annotated[int, Meta(ge=0)] = 0
    leap_from: int = 0
    festivals: list[str] = []
    outside_week: list[str] = []
    era: str = ""
    era_before: str = ""

    def __post_init__(self) -> None:
        if self.months and not self.has_a_month_each_year:
            raise ValueError("its calendar has a year without a month")
        if not set(self.outside_week) <= set(self.festivals) <= {name for name, _ in self.months}:
            raise ValueError("its calendar has a festival that is not among its months")

    @property
    def has_a_month_each_year(self) -> bool:
        months = [(name, days) for name, days in self.months if name not in self.festivals]
        return any(days for _, days in months) and any(self.leap_lengths.get(name, days) for name, days in months)


class Waiting(Record):
    """A seat's step that has begun and cannot end yet. Nothing of it has been applied.

    It keeps the `rolls` and `answers` that the rules have received, and the player's `spare_answers` for later
    questions. `own_rolls` are the places of those rolls that the app made. `people` are its targets and those whom
    the GM has named, who may be hidden or renamed. It `needs` a question's answer, dice or the GM, and `text` says so
    in words. Players get `needs_seen`, and its seat `dice_seen`. `stage` changes whenever it comes further.

    The GM has still to allow what is `proposed`, and has `allowed` the rest: each is a victim's uid, or a question
    with its answer. Meanwhile it keeps the `spare_dice` that the player has typed, and whether it `asks_for_dice`.

    Damage must not change a cast's course, so it notes that it `is_past_opening`, and the `harm` that its caster had
    at the roll, by stat. Damage that has to wait as well holds the step that it has `set_aside`.
    """

    subject: str
    action: str
    parameters: dict[str, Any] = {}
    rolls: list[tuple[str, str]] = []
    answers: list[tuple[str, str]] = []
    spare_answers: list[tuple[str, str]] = []
    people: Mentions = {}
    needs: str = NEEDS_THE_GM
    text: str = ""
    for_player: bool = False
    dice_seen: list[str] = []
    reasons_seen: list[str] = []  # what each of those dice was for
    needs_seen: str = NEEDS_THE_GM
    stage: int = 0
    own_rolls: list[int] = []
    proposed: list[str] = []
    allowed: list[str] = []
    spare_dice: list[str] = []
    asks_for_dice: bool = False
    is_past_opening: bool = False
    harm: dict[str, int] = {}
    set_aside: "Waiting | None" = None


class StepNotice(Record):
    """A seat's step that the GM may take back: it was a `refill`, or its player has `asked`.

    The GM's answer to a request stays until the seat's next step.
    """

    mage: int
    about: NoticeAbout

    @property
    def is_open(self) -> bool:
        return self.about in ("refill", "asked")


class Campaign(Record):
    """The whole state. `notes` are the diary. `secrets` says of each key whether it is kept or has been revealed.

    `secret_names` gives, for the uid of what was renamed in secret, each old name with the one that players read.
    A `wizard`'s campaign is one player's own record of someone else's game.
    """

    now: Annotated[int, Meta(ge=0)] = START
    encounter_ends: int | None = None
    mages: dict[int, Mage] = {}
    world: dict[int, WorldEntry] = {}
    reminders: dict[int, Reminder] = {}
    notes: dict[int, Note] = {}
    waiting: dict[int, Waiting] = {}  # by the uid of its mage
    notices: dict[int, StepNotice] = {}  # by the number of its step in the journal
    house_rules: dict[str, Values] = {}
    last_answers: dict[str, str] = {}
    secrets: dict[str, bool] = {}
    secret_names: dict[int, dict[str, str]] = {}
    calendar: Calendar | None = None
    solo: bool = False
    wizard: bool = False
    serial: int = 0  # undo leaves this alone, so that no uid in the journal ever gets a second meaning

    def __post_init__(self) -> None:
        _oldest_first(self, "mages", "world", "reminders", "notes")

    def new_uid(self) -> int:
        self.serial += 1
        return self.serial

    def roster(self) -> list[Mage]:
        return [mage for mage in self.mages.values() if not mage.retired]

    @property
    def round(self) -> int | None:
        """The round of the encounter, if one is on."""
        if self.encounter_ends is None:
            return None
        return (self.now - self.encounter_ends + ENCOUNTER_LENGTH) // ROUND + 1

    def end_wait(self, mage: int) -> Waiting | None:
        """Takes out the mage's waiting step. One that it had set aside waits again."""
        waiting = self.waiting.get(mage)
        if waiting and waiting.set_aside:
            self.waiting[mage] = waiting.set_aside
        elif waiting:
            del self.waiting[mage]
        return waiting

    def kept_by(self, caster: int) -> list[tuple[Mage, Effect]]:
        """Each spell that this caster keeps running, with its bearer, oldest first."""
        borne = ((mage, effect) for mage in self.mages.values() for effect in mage.effects.values())
        kept = [(mage, effect) for mage, effect in borne if effect.running and effect.running.caster == caster]
        return sorted(kept, key=lambda pair: pair[1].uid)

    def keepers(self) -> set[int]:
        """The uid of each caster who keeps a spell running on anyone who has not retired."""
        return {effect.running.caster for mage in self.roster() for effect in mage.effects.values() if effect.running}

    def entities(self) -> Iterator[Entity]:
        for mage in self.mages.values():
            yield from (mage, *mage.spells.values(), *mage.effects.values(), *mage.notes.values())
        for entry in self.world.values():
            yield from (entry, *entry.notes.values())
        yield from (*self.reminders.values(), *self.notes.values())

    def with_only(self, mages: Iterable[Mage]) -> "Campaign":
        """A shallow copy with these mages and the world, and without what no rule reads, such as notes."""
        bare = {mage.uid: replace(mage, notes={}) for mage in mages}
        return replace(self, mages=bare, reminders={}, notes={}, waiting={})

    def clone(self) -> "Campaign":
        return msgspec.msgpack.decode(msgspec.msgpack.encode(self), type=Campaign)


def _oldest_first(record: Record, *names: str) -> None:
    """Undo puts a removed thing back at the end of its collection; loading restores its place."""
    for name in names:
        things: dict[int, Any] = getattr(record, name)
        if things and any(uid != thing.uid for uid, thing in things.items()):
            raise ValueError(f"one of its {name} is filed under another's uid")
        if len(things) > 1:
            setattr(record, name, dict(sorted(things.items())))
