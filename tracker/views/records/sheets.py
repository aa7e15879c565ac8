"""A mage, with their stats, effects and spells."""

from typing import Literal

from tracker.base.bounds import Bounds, Ending
from tracker.base.spans import roughly, span_words
from tracker.engine.journal.events import Tone
from tracker.engine.state import Side
from tracker.rules.lengths import for_the_encounter
from tracker.rules.spells import SpellDetails
from tracker.views.records.common import NoteView, View, joined
from tracker.views.records.forms import OddsView

HealthLevel = Literal["unknown", "well", "hurt", "badly hurt", "down"]

_VAGUE_CHANGES = {"": "a change", "-?": "a fall", "+?": "a rise"}


class StatView(View, frozen=True):
    """`value` is None where players may not know it. For a pool, `base` is the maximum before effects.

    A `spent` one is what casting costs, and a `counter` is the player's own. The pools of a `group` are drawn as one.
    An `idle` one means nothing for this mage. One that `awaits_a_rest` is spent on resting, and a fight is on.
    One that the player was not told has a `range` in place of its value; a pool may have a `maximum_range` too.
    """

    key: str
    label: str
    value: int | str | None
    base: int | str
    maximum: int | None = None
    pool: bool = False
    harm: bool = False
    featured: bool = False
    defence: bool = False
    healed: bool = False
    spent: bool = False
    counter: bool = False
    group: str = ""
    bookkeeping: bool = False
    idle: bool = False
    awaits_a_rest: bool = False
    range: Bounds | None = None
    maximum_range: Bounds | None = None
    unentered: str | None = None  # the dice of a change that is still to be entered, or empty if they are not known

    @property
    def is_drawn(self) -> bool:
        """A pool that has no size is not, nor is a stat that is idle or only bookkeeping."""
        return not (self.bookkeeping or self.idle or (self.pool and self.maximum == self.base == 0))

    @property
    def affected(self) -> int | str | None:
        """What effects have made of the base."""
        if self.pool:
            return self.maximum
        return self.value

    @property
    def changed(self) -> bool:
        return self.affected != self.base

    @property
    def gain(self) -> int:
        """How far effects have raised it, which is 0 for a stat that is no number."""
        if isinstance(self.affected, int) and isinstance(self.base, int):
            return self.affected - self.base
        return 0

    @property
    def tone(self) -> Tone:
        if self.value is None or self.still_to_enter or (self.harm and self.value) or self.gain < 0:
            return "harm"
        if self.gain > 0:
            return "help"
        return "plain"

    @property
    def figure(self) -> str:
        """Such as "12/30", "15" or "16 to 26"."""
        if self.maximum_range:
            return f"{self.range}/({self.maximum_range})"
        if self.range and self.pool:
            return f"{self.range}/{self.maximum}"
        if self.range:
            return str(self.range)
        if self.value is None:
            return "?"
        if self.pool:
            return f"{self.value}/{self.maximum}"
        return str(self.value)

    @property
    def marked_figure(self) -> str:
        """For a narrow column. It ends in a ? if something is still to be entered."""
        if self.still_to_enter:
            return f"{self.figure}?"
        return self.figure

    @property
    def still_to_enter(self) -> str:
        """Such as "+2d6 not told". It is empty if no change was left out."""
        if self.unentered is None:
            return ""
        return f"{_VAGUE_CHANGES.get(self.unentered, self.unentered)} not told"

    @property
    def reading(self) -> str:
        """With what is still to be entered, such as "0 (+2d6 not told)"."""
        if self.still_to_enter:
            return f"{self._as_entered} ({self.still_to_enter})"
        return self._as_entered

    @property
    def _as_entered(self) -> str:
        """Such as "12/30", "7 of 20", "9 (+4)", "37/37 (max +5)", "16 to 26 (usually 30)" or "15"."""
        if self.range and self.changed and not (self.pool or self.harm) and isinstance(self.base, int):
            return f"{self.figure} (usually {self.base})"
        if self.value is None or not self.changed:
            return self.figure
        if self.gain > 0 and self.pool:
            return f"{self.figure} (max +{self.gain})"
        if self.gain > 0:
            return f"{self.figure} (+{self.gain})"
        return f"{self.figure} of {self.base}"


class HealthView(View, frozen=True):
    """How hurt someone is, by these `stats`."""

    level: HealthLevel = "unknown"
    stats: tuple[StatView, ...] = ()

    @property
    def is_down(self) -> bool:
        return self.level == "down"

    @property
    def figures(self) -> str:
        """Such as "HP 9/32" or "Wounds 2". It is empty for a closed sheet."""
        return ", ".join(f"{stat.label} {stat.marked_figure}" for stat in self.stats)

    @property
    def in_words(self) -> str:
        """Such as "HP 30/32", "HP 9/32, badly hurt" or "Wounds 4, down"."""
        if self.level in ("unknown", "well"):
            return self.figures
        return joined(", ", self.figures, self.level)


class EffectView(View, frozen=True):
    """`ref` is what names this very instance in a command, such as "blindness:2".

    A running spell `is_spell`, and has a `caster` if the viewer knows them. If the player was not told its
    length, it `ends` within a range. `ranges` are the values that they were not told.
    `began_on` and `ends_on` are brief dates, such as "3 Thaw", or times of day if they are today's.
    If they were not told which of several effects it is, `may_be` has the id and the name of each.
    `status` is how it stands now, such as a tally. It is also the first of its `figures`.
    One that is `held_by` a spell, which is named, ends with that spell. A hostile spell has the `tone` of harm.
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
    tone: Tone
    obscured: bool
    ends: Ending | None = None
    ranges: dict[str, Bounds] = {}
    may_be: dict[str, str] = {}
    for_encounter: bool = False
    is_spell: bool = False
    caster: str = ""
    upkeep: int | None = None
    until: str = ""
    began_on: str = ""
    ends_on: str = ""
    status: str = ""
    is_condition: bool = False
    held_by: str = ""
    recovers: bool = False

    @property
    def repeats_its_spell(self) -> bool:
        """Whether its spell's name says as much, as "Bless" does for "Blessed"."""
        return bool(self.held_by) and not (self.is_condition or self.facts)

    @property
    def has_unknowns(self) -> bool:
        return bool(self.ends or self.ranges or self.may_be)

    @property
    def ending(self) -> str:
        """When or how it ends, such as "ends 9 Thaw, in 6 days" or "until cured". It is empty if nothing is known."""
        if self.for_encounter:
            return for_the_encounter(self.recovers)
        if self.until:
            return f"until {self.until}"
        if self.seconds_left is not None:
            return f"ends {self.ends_on}, in {span_words(roughly(self.seconds_left), parts=2)}"
        if self.ends:
            return str(self.ends)
        if self.obscured:
            return "for a time"
        if self.cures:
            return "until cured"
        return ""

    @property
    def dates(self) -> str:
        """Such as "since 3 Thaw; ends 9 Thaw, in 6 days"."""
        return joined("; ", f"since {self.began_on}", self.ending)

    @property
    def facts(self) -> str:
        """What it does, in figures, such as "MA -2, casting -10, level 3"."""
        upkeep = "" if self.upkeep is None else f"upkeep {self.upkeep}"
        return joined(", ", *self.consequences, *self.figures, upkeep)


class KeptView(View, frozen=True):
    """A spell that its caster keeps running `on` someone. `effect` is its uid. One that `lingers` can land again."""

    effect: int
    name: str
    on: str
    seconds_left: int | None
    on_nobody: bool
    lingers: bool = False
    has_upkeep: bool = False
    sustained: bool = False
    secret: bool = False

    @property
    def in_words(self) -> str:
        return f"{self.name} (lingers)" if self.lingers else f"{self.name} on {self.on}"


class SpellView(View, frozen=True):
    """`columns` gives each field in words, by its label. It is empty for the usual "yes" or "no".

    If it `lands`, casting it does something to its targets. `changed` tells the fields that are not at their default.
    It has `odds` only on a sheet that `sheet_with_odds` has made.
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
    odds: OddsView | None = None

    @property
    def chances(self) -> dict[str, str]:
        """Its odds as columns, by their labels. There are none if it cannot fail, or is rolled at the table."""
        if self.odds is None or self.odds.at_the_table or self.odds.is_sure:
            return {}
        words = {"success": "Success", "miscast": "Miscast"} | self.odds.words
        return {words["success"]: self.odds.figure("success"), words["miscast"]: self.odds.figure("miscast")}


class MageView(View, frozen=True):
    """One mage's sheet. `barred` says why they cannot cast, and a `closed` sheet has no stats or spells.

    The `spells` are in their ruleset's order.
    `reroll` is what their ruleset calls a reroll, if it has one, and `has_rows` says that it has a miscast table.
    """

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
    health: HealthView
    in_a_fight: bool

    @property
    def drawn_stats(self) -> tuple[StatView, ...]:
        return tuple(stat for stat in self.stats if stat.is_drawn)

    @property
    def distinct_effects(self) -> tuple[EffectView, ...]:
        return tuple(effect for effect in self.effects if not effect.repeats_its_spell)

    def counts_in_a_fight(self, stat: StatView) -> bool:
        """The health, the pools that need no rest to be spent, a defence, and whatever is featured or unusual."""
        if stat.awaits_a_rest:
            return False
        return stat.pool or stat.defence or stat.featured or stat.tone != "plain" or stat in self.health.stats

    @property
    def has_magic(self) -> bool:
        """Whether they have a spell, or anything to cast one with."""
        return bool(self.spells or self.points)

    @property
    def gauges(self) -> list[StatView]:
        """The stats that go up and down in play."""
        return [stat for stat in self.drawn_stats if stat.pool or stat.harm or stat.counter]

    def is_hit_points(self, stat: StatView) -> bool:
        """Whether it is the one pool of their health, which damage and healing move."""
        return stat.pool and stat.healed and self.health.stats == (stat,)

    @property
    def points(self) -> StatView | None:
        """The first pool that casting spends."""
        return next((stat for stat in self.drawn_stats if stat.pool and stat.spent), None)

    @property
    def concentrating_on(self) -> tuple[KeptView, ...]:
        """Each spell that they sustain, once, however many it lies on."""
        return tuple({(kept.name, kept.secret): kept for kept in self.keeping if kept.sustained}.values())

    def pools_of(self, group: str) -> list[StatView]:
        return [stat for stat in self.drawn_stats if stat.group == group]
