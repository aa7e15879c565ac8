"""A character that was read from another tool's file, in the terms of one of our rulesets."""

from msgspec import Struct

QUESTIONS = ("hp", "pp", "skill")  # all that a reader may put in `unknown`


class Pool(Struct, frozen=True, omit_defaults=True):
    """Files tell what is `left` or what is `spent`. With no `maximum`, the pool has its ruleset's."""

    maximum: int | None = None
    left: int | None = None
    spent: int = 0


class FileSpell(Struct, frozen=True, omit_defaults=True):
    """`fields` and `lasts` count only if the ruleset does not list the spell. `lasts` is None if it is unclear.

    A list may have it under its `other_name`.
    """

    name: str
    fields: dict[str, str] = {}
    lasts: str | None = ""
    prepared: bool | None = None
    other_name: str = ""


class Character(Struct, omit_defaults=True):
    """It holds names and numbers, and no other text of the file's.

    `stats` are in an order in which each default reads only earlier ones. `unknown` has a question for each stat or
    maximum that cannot be done without, and that the file does not tell.
    """

    tool: str
    ruleset: str
    name: str
    is_npc: bool = False
    stats: dict[str, int | str] = {}
    pools: dict[str, Pool] = {}
    unknown: dict[str, str] = {}
    spells: list[FileSpell] = []
    notes: list[str] = []
