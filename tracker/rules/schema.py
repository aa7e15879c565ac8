"""The ruleset format. These definitions load the files and make the JSON Schema."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field, structs
from msgspec.structs import replace

from tracker.base.text import label_of
from tracker.rules.vocabulary import HEAL, HURT

FORMAT = 3
_GRADES = ("level", "circle", "tier", "rank", "cost")

Expression = Annotated[str | int, Meta(description='A number or an expression, such as "2d6 + cost".')]
Condition = Annotated[str, Meta(description="An expression, such as \"kind == 'arcane' and rank > 3\".")]
Template = Annotated[str, Meta(description="Text, in which {expressions} are filled in.")]
Duration = Annotated[str, Meta(description='A length, such as "1d10 x 7 days", "encounter" or "until dawn".')]
Totals = Annotated[str | int, Meta(description='A range such as "10+" or "natural 1", or a condition on `roll`.')]
Ruling = Annotated[str, Meta(description="What was decided here where the original rules are open.")]

# A step is kept as its file has it. `engine/play/steps` has a type for each kind.
StepData = Annotated[dict[str, Any], Meta(extra={"step": True}, extra_json_schema={"$ref": "#/$defs/Step"})]
Steps = tuple[StepData, ...]


class RuleStruct(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Any part of a ruleset. An unknown key in one is an error."""


class Field(RuleStruct, frozen=True):
    """A value that a user can give: a whole number, unless it has `choices`, or is `text` or `dice`.

    `words` spells out choices that are short for something. `about` tells the rules page what its default is.
    Unless it is `shown`, sheets and forms leave it out for as long as it has its default.
    """

    label: str = ""
    help: str = ""
    default: Expression | None = None
    min: Expression = 0
    max: Expression | None = None
    choices: tuple[str | int, ...] = ()
    words: dict[str, str] = {}
    text: bool = False
    ruling: Ruling = ""
    dice: bool = False
    about: str = ""
    shown: Condition | None = None

    def __post_init__(self) -> None:
        if self.dice:
            structs.force_setattr(self, "text", True)  # dice are kept as they were typed

    @property
    def has_formula(self) -> bool:
        """Whether its default is worked out, and so may follow other values."""
        return isinstance(self.default, str) and not (self.text or self.default in self.choices)


class Rest(RuleStruct, frozen=True):
    """Recovery for each full period since the stat last moved the other way.

    With `unless_keeping`, the count begins only once the mage keeps no spell running.
    """

    every: Duration
    by: Expression
    unless_keeping: bool = False


class Stat(Field, frozen=True):
    """A value on a mage's sheet. A `pool` has a current value and a maximum; for `harm`, more is worse.

    The pools of one `group` are shown together, under that name. One for `bookkeeping` is the rules' own business.
    A `defence` is what attacks are measured against, so a sheet keeps it in a fight. The form for a new foe starts on
    the value `for_foes`.
    A step raises the stat no further than `rises_to`, though it can be set higher by hand.
    `on_change` runs after any action or event of the clock that has moved it, or its maximum.
    """

    pool: bool = False
    harm: bool = False
    featured: bool = False
    defence: bool = False
    for_foes: str = ""
    rest: Rest | None = None
    rises_to: Expression | None = None
    group: str = ""
    bookkeeping: bool = False
    on_change: Steps = ()


class HouseRule(Field, frozen=True):
    """A switch for one campaign. One that is made for solo play starts with the value `solo`."""

    solo: str | int | None = None


class Question(Field, frozen=True):
    """Asked during a cast. `people` takes names, `or_caster` offers the caster's too, and `spell` takes a spell's.

    Odds use `assume`; with `what_if` the app shows each answer's odds. With `remember`, it starts on the mage's last
    answer. `by_dice` is a further answer, which the app gives for "Let the dice decide". At a seat, it is the GM's
    unless it is the `player`'s. With `allies`, nobody on the other side is offered.
    """

    ask: Template = ""
    people: Literal["one", "many"] | None = None
    or_caster: bool = False
    allies: bool = False
    offers: tuple[str, ...] = ()
    assume: str | int | None = None
    what_if: bool = False
    remember: bool = False
    by_dice: str = ""
    spell: bool = False
    player: bool = False


class Row(RuleStruct, frozen=True):
    """A result. `rolls` are made first, for its text and steps. `words` are what else a GM might say for it.

    Players read a `secret` row's `cover` instead; with no cover, they see no trace of the row.
    The keys from `lose` on are short for steps, which `library/shorthand` writes out as the file is loaded.
    """

    name: str = ""
    rolls: dict[str, Expression] = {}
    text: Template = ""
    steps: Steps = ()
    secret: bool = False
    cover: str = ""
    ruling: Ruling = ""
    about: str = ""
    words: str = ""
    lose: dict[str, Expression] = {}
    gain: dict[str, Expression] = {}
    damage: Expression | None = None
    heal: Expression | None = None
    effect: str = ""
    for_: Duration | None = field(default=None, name="for")
    casting: int = 0
    bars: Literal["casting", "spell"] | None = None
    cured_by: str | tuple[str, ...] = ()
    helpful: bool = False
    harmless: bool = False
    world: str = ""
    table: str = ""
    why: str = ""


class Table(RuleStruct, frozen=True):
    """Rows are keyed by their range, or by a word if only a step can reach them.

    Unless `miscast` is false, a cast that reaches one of them is a miscast.
    """

    dice: Expression
    rows: dict[str, Row]
    name: str = ""
    about: str = ""
    ruling: Ruling = ""
    miscast: bool = True


class Lookup(RuleStruct, frozen=True):
    """A value that depends on another. `values` has one for each choice or range; with `dice`, each is dice."""

    by: str
    values: dict[str, Expression]
    dice: bool = False
    name: str = ""
    about: str = ""
    ruling: Ruling = ""


class Chart(RuleStruct, frozen=True):
    """Values to look up with chart(id, row, number); each column is a range of that number."""

    columns: tuple[str, ...]
    rows: dict[str, tuple[str | int, ...]]
    name: str = ""
    about: str = ""
    ruling: Ruling = ""


class TimedRule(RuleStruct, frozen=True):
    """What effects and world entries have in common. `about` takes the place of its formulas on the rules page."""

    name: str = ""
    text: Template = ""
    lasts: Duration | None = None
    values: dict[str, Field] = {}
    ruling: Ruling = ""
    about: str = ""
    harmless: bool = False


class Periodic(RuleStruct, frozen=True):
    """A change that repeats while an effect lasts. `ticks` counts how often it has happened.

    `text_if_no_change` is told in place of `text` when no stat moves, because another effect holds it at its end.
    Unless its `if` holds, a period passes with no text and no steps. With `player`, its dice are the bearer's own.
    """

    every: Duration
    text: str
    after: Duration | None = None
    aligned: Condition | None = None
    text_if_no_change: str = ""
    steps: Steps = ()
    if_: Condition | None = field(default=None, name="if")
    player: bool = False


class EffectRule(TimedRule, frozen=True):
    """Something that stays on a mage. A running effect keeps its own copy of this.

    With `recovers`, its bearer rolls each round to shake it off. It `bars` no cast for which `unless` holds.
    Its `status` is filled in from the bearer's sheet whenever it is shown. The rules take no other effect of the same
    id for a `condition`, and to invent one is to give it.
    """

    stats: dict[str, Expression] = {}
    halves: tuple[str, ...] = ()
    casting: Expression = 0
    bars: Literal["casting", "spell"] | None = None
    warning: str = ""
    single: bool = False
    helpful: bool = False
    recovers: bool = False
    secret: Literal["whole", "size"] | None = None
    cured_by: tuple[str, ...] = ()
    cured_by_ruling: tuple[str, ...] = ()
    periodic: Periodic | None = None
    on_start: Steps = ()
    on_sleep: Steps = ()
    on_end: Steps = ()
    on_expiry: Steps = ()
    unless: Condition | None = None
    status: Template = ""
    condition: bool = False

    @property
    def remedies(self) -> tuple[str, ...]:
        return self.cured_by + self.cured_by_ruling

    @property
    def hooks(self) -> dict[str, Steps]:
        """Each list of steps that the effect runs by itself, under its key in the file."""
        return {
            "on_start": self.on_start,
            "on_sleep": self.on_sleep,
            "on_end": self.on_end,
            "on_expiry": self.on_expiry,
            "periodic.steps": self.periodic.steps if self.periodic else (),
        }


class WorldRule(TimedRule, frozen=True):
    """Something that a cast leaves in the world. With `announce`, its end is worth stopping the clock for.

    While it lasts, its `warning` is given to casters whose own ruleset does not know it.
    """

    secret: bool = False
    announce: str = ""
    warning: str = ""


class Bar(RuleStruct, frozen=True):
    """A state in which a mage cannot cast; or, if it reads a spell's fields, cannot cast that spell.

    If it `releases`, the spells that the mage keeps running end when it comes to hold; or only the "sustained" ones.
    """

    if_: Condition = field(name="if")
    reason: str
    releases: bool | Literal["sustained"] = False


class Caution(RuleStruct, frozen=True):
    """A state in which a mage is warned before a cast."""

    if_: Condition = field(name="if")
    text: str


class Examples(RuleStruct, frozen=True):
    """What the form for a spell suggests: an `amount` with a sentence `about` it, and a change that it `gives`.

    `healing` is for a game that does not count it as it does harm.
    """

    amount: str = ""
    healing: str = ""
    about: str = ""
    gives: dict[str, Expression] = {}


class Casting(RuleStruct, frozen=True):
    """`needs`, `bars` and `opening` can stop a cast, and a forced cast skips them. Then `steps` run.

    `offers` are further names for a spell's amounts and length. `reroll` names what buys a second casting roll.
    `words` are the ruleset's own for the outcomes. With `always_rolls`, nobody can go straight to a miscast. A spell
    for which `sustained` holds keeps running even if it has no length. With `still_works`, a miscast spell lands too.
    The questions about a save and a hit show `save_dc` and `attack_bonus`. Unless the `same_spell_adds`, only the
    stronger counts where it runs from two casters.
    The keys from `cost` on are short for steps, which `library/shorthand` writes out as the file is loaded.
    """

    steps: Steps = ()
    about: str = ""
    needs: dict[str, Expression] = {}
    bars: tuple[Bar, ...] = ()
    warnings: tuple[Caution, ...] = ()
    opening: Steps = ()
    offers: dict[str, Field] = {}
    examples: Examples = Examples()
    reroll: str = ""
    words: dict[str, str] = {}
    always_rolls: bool = False
    sustained: Condition | None = None
    still_works: bool = False
    save_dc: Expression | None = None
    attack_bonus: Expression | None = None
    same_spell_adds: bool = True
    cost: dict[str, Expression] = {}
    roll: Expression | None = None
    why: str = ""
    success: Totals | None = None
    miscast: Totals | None = None
    table: str = ""
    on_roll: Steps = ()
    on_success: Steps = ()
    on_failure: Steps = ()
    on_miscast: Steps = ()


class _NoCasting(Casting, frozen=True):
    """Stands in a ruleset with no spells. It equals no `[casting]` in a file, not even an empty one."""

    def __reduce__(self) -> str:
        """As with None, a copy is the thing itself, so that it is left out when the ruleset is saved."""
        return "NO_CASTING"

    def __deepcopy__(self, memo: object) -> "_NoCasting":
        return self


NO_CASTING = _NoCasting()


class ActionRule(RuleStruct, frozen=True):
    """Something to do, other than casting. It is refused to a mage who lacks what it `needs`.

    A field that is called `spell` names one of the mage's spells. The app offers it to those for whom `shown` holds.
    One that is a `rest` can be taken by the whole party at once, while that much time passes.
    """

    steps: Steps
    label: str = ""
    about: str = ""
    fields: dict[str, Field] = {}
    needs: dict[str, Expression] = {}
    ruling: Ruling = ""
    shown: Condition | None = None
    rest: Duration | None = None


class Sleep(RuleStruct, frozen=True):
    """What a night's sleep does."""

    about: str = ""
    steps: Steps = ()


class ReadySpell(RuleStruct, frozen=True):
    """A spell that can be learnt by its name alone. From `harms` on, its keys are the flags of `learn`.

    `text` says what it is for, and `left` what is left to the table. It is offered first to mages of its `classes`.
    While it runs, `casting` is added to its caster's penalty, and it `bars` their casting. If `damage_ends` it,
    it is lifted from whoever takes any.
    """

    text: str = ""
    left: str = ""
    classes: tuple[str, ...] = ()
    casting: int = 0
    bars: Literal["casting"] | None = None
    damage_ends: bool = False
    fields: dict[str, str | int] = {}
    harms: Expression = ""
    heals: Expression = ""
    wards: Expression = ""
    cures: str = ""
    for_: Duration = field(default="", name="for")
    gives: dict[str, Expression] = {}
    inflicts: str | tuple[str, ...] = ()
    upkeep: int | None = None
    targets: Expression = ""
    parts: Expression = ""
    attack: bool = False
    save: bool = False
    save_with: str = ""
    on_save: Literal["half", "none"] | None = None
    save_ends: bool = False
    lingers: bool = False

    @property
    def effects(self) -> tuple[str, ...]:
        """What it `inflicts`, which a file may give as one word."""
        return (self.inflicts,) if isinstance(self.inflicts, str) else self.inflicts


class Ruleset(RuleStruct, frozen=True):
    """A Miscast ruleset. Its id is the name of its file.

    With `open_stats`, another ruleset's change to a stat of the same name reaches its mages.
    `bundled_as` is the id under which Miscast bundles it. It never changes, and a fork does not have it.
    A file that Miscast has `made_from_format` 1 or 2 is let off what that format's check let pass.
    A file that `extends` another ruleset holds only its differences, and is `without` the keys of it that it lists.
    `include` names further files that hold parts of this one.
    `heals_only_if` says, by remedy, whom a spell with that remedy can heal.
    `units` names lengths of its own, such as a turn. `spell_order` names the fields by which a sheet lists spells.
    `health` names the stats that say how hurt someone is, and `down` holds for one who is out of the fight.
    """

    format: int
    name: str
    casting: Casting = NO_CASTING
    about: str = ""
    credit: str = ""
    rulings: tuple[str, ...] = ()
    stats: dict[str, Stat] = {}
    spell: dict[str, Field] = {}
    cast: dict[str, Field] = {}
    house_rules: dict[str, HouseRule] = {}
    questions: dict[str, Question] = {}
    formulas: dict[str, Expression] = {}
    charts: dict[str, Chart] = {}
    routines: dict[str, Steps] = {}
    tables: dict[str, Table] = {}
    effects: dict[str, EffectRule] = {}
    world: dict[str, WorldRule] = {}
    remedies: dict[str, str] = {}
    remedies_for_one: tuple[str, ...] = ()
    heals_only_if: dict[str, Condition] = {}
    sleep: Sleep = Sleep()
    actions: dict[str, ActionRule] = {}
    open_stats: bool = False
    lookups: dict[str, Lookup] = {}
    bundled_as: str = ""
    made_from_format: int | None = None
    units: dict[str, str] = {}
    spell_order: tuple[str, ...] | None = None
    extends: str = ""
    include: tuple[str, ...] = ()
    without: tuple[str, ...] = ()
    spells: dict[str, ReadySpell] = {}
    health: tuple[str, ...] = ()
    down: Condition | None = None

    @property
    def casts(self) -> bool:
        return self.casting is not NO_CASTING

    @property
    def fields(self) -> dict[str, Field]:
        """Every value that a user can give, by the name that expressions know it by."""
        return {**self.stats, **self.spell, **self.cast, **self.house_rules, **self.questions}

    @property
    def assumes_an_answer(self) -> bool:
        """Whether the odds take an answer for granted, as they do where the table makes the casting roll."""
        return any(question.assume is not None for question in self.questions.values())

    @property
    def party_rest(self) -> str | None:
        """The id of the action that the whole party can take as a rest."""
        return next((key for key, action in self.actions.items() if action.rest is not None), None)

    @property
    def spent_on_a_rest(self) -> list[str]:
        """The stats of which the party's rest takes as much as each one chooses."""
        if self.party_rest is None:
            return []
        rest = self.actions[self.party_rest]
        return [key for key, need in rest.needs.items() if need in rest.fields]

    @property
    def healed_stats(self) -> list[str]:
        """Those that healing itself changes, in a ruleset that has both damage and healing."""
        if HURT not in self.actions or HEAL not in self.actions:
            return []
        return [step["change"] for step in self.actions[HEAL].steps if "change" in step]

    @property
    def ordering_fields(self) -> tuple[str, ...]:
        """The `spell_order`, or without one, the fields whose names tell of a spell's grade."""
        if self.spell_order is not None:
            return self.spell_order
        return tuple(key for word in _GRADES for key in self.spell if word in key.lower().split("_"))

    def sources_of(self, name: str) -> tuple[str | int, ...]:
        """The expressions from which a formula or a look-up is worked out. Any other name has none."""
        lookup = self.lookups.get(name)
        if lookup and lookup.dice:
            return (lookup.by,)
        if lookup:
            return (lookup.by, *lookup.values.values())
        return (self.formulas[name],) if name in self.formulas else ()

    def remedy_name(self, remedy: str) -> str:
        """A running effect or a spell may name a remedy that this ruleset lacks."""
        return self.remedies.get(remedy, label_of(remedy))

    def has_rules_of(self, other: "Ruleset") -> bool:
        """Whether the two play exactly alike, whether or not either is a bundled one."""
        return replace(self, bundled_as="") == replace(other, bundled_as="")

    def is_same_game(self, other: "Ruleset") -> bool:
        """Whether the two are versions of one ruleset, and do not merely share an id."""
        if self.bundled_as or other.bundled_as:
            return self.bundled_as == other.bundled_as
        return (self.name, self.credit) == (other.name, other.credit)


Rulebook = Callable[[str], Ruleset]  # gives the ruleset of an id
