"""A mage as a readable TOML sheet. Times in it count from the moment of export, so it fits any campaign."""

import zlib
from typing import Annotated, Literal

from msgspec import Meta, field, json

from tracker.engine.state import Side, Unentered, Values
from tracker.rules.schema import EffectRule, RuleStruct
from tracker.rules.spells import NO_DETAILS, SpellDetails

FORMAT = 3


class SheetSpell(RuleStruct, frozen=True):
    """`cast_order` is 1 for the spell that was cast longest ago, and absent for one that never was.

    One that is `from` the ruleset's list follows that, except in the parts that its owner has `changed`. If its
    `checksum` shows that it was edited in the sheet, those are all the parts that differ from the list.
    """

    fields: Values = {}
    forgotten: bool = False
    cast_order: int = 0
    does: SpellDetails = NO_DETAILS
    source: str = field(default="", name="from")
    changed: tuple[str, ...] = ()
    checksum: str = ""


def checksum_of(fields: Values, does: SpellDetails) -> str:
    return format(zlib.crc32(json.encode([fields, does], order="sorted")), "08x")


class SheetLingering(RuleStruct, frozen=True):
    """What a lingering spell does when it lands again, with the cast's `values` and the caster's `stats`."""

    does: SpellDetails
    values: Values = {}
    stats: Values = {}
    scale: Literal["double", "half"] | None = None
    reversed: bool = False


class SheetRunning(RuleStruct, frozen=True):
    """What makes an effect a running spell. Its `caster` is found by name; `own` says that it is this mage."""

    caster: str = ""
    own: bool = False
    length: str = ""
    upkeep: int | None = None
    locked: bool = False
    stranger: str = ""
    sustained: bool = False
    inflicts: tuple[str, ...] = ()
    retry: str = ""
    again: SheetLingering | None = None
    needs_a_bearer: bool = False
    counts_once: bool = False


class SheetEffect(RuleStruct, frozen=True):
    """`rule` is there only if the ruleset lacks the effect, or has it otherwise.

    `secret` is "both" for a secret effect of secret size, and "withheld" in a sheet that lacks the size.
    `untold` has what the player of a wizard was not told: each part as a save keeps it, in JSON.
    """

    left: str = ""
    age: str = ""
    for_encounter: bool = False
    until: Literal["", "sleep", "dawn"] = ""
    ticks: int = 0
    next_tick: str = ""
    every: str = ""
    aligned: bool = False
    spell: str = ""
    secret: Literal["whole", "size", "both", "withheld"] | None = None
    values: Values = {}
    cast_fields: Values = {}
    untold: dict[str, str] = {}
    rule: EffectRule | None = None
    running: SheetRunning | None = None
    held: bool = False


class SheetNote(RuleStruct, frozen=True):
    text: Annotated[str, Meta(extra={"lines": True})]
    secret: bool = False


class Sheet(RuleStruct, frozen=True):
    """`following` names the pools whose maximum follows its default, and `unsure` those whose points are a range."""

    format: int
    name: str
    ruleset: str
    hidden: bool = False
    side: Side = "party"
    following: tuple[str, ...] = ()
    stats: Values = {}
    counters: dict[str, int] = {}
    rested: dict[str, str] = {}
    owed: dict[str, int] = {}
    unsure: dict[str, Annotated[tuple[int, ...], Meta(min_length=2, max_length=2)]] = {}
    unentered: dict[str, Unentered] = {}
    spells: dict[str, SheetSpell] = {}
    effects: dict[str, SheetEffect] = {}
    notes: tuple[SheetNote, ...] = ()
