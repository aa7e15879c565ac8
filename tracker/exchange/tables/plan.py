"""What a row of an imported table will apply, as it was read from its text or corrected by the GM."""

import re
from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import Struct, field

from tracker.base.grammar import with_article
from tracker.base.text import capitalised
from tracker.rules.lengths import UNTIL_WORDS, parse_length
from tracker.views.records import joined

NO_END = "never"
HALVED = "half"
SLOTS = "slots"  # stands for a ruleset's group of pools, in a plan's changes
SLOT_CHANGES = {
    "+all": "all slots return",
    "-all": "all slots are lost",
    "+spent": "the slot that was spent returns",
    "+lowest": "the lowest spent slot returns",
    "+highest": "the highest spent slot returns",
    "-lowest": "the lowest slot is lost",
    "-highest": "the highest slot is lost",
}
MOST_AGAIN = 10
FULL = "full"  # as healing, all that is missing

Hangs = Literal["all", "half", "effect", "damage"]
HANGS_WORDS: dict[Hangs, str] = {
    "all": "it",
    "half": "all but half the damage",
    "effect": "the effect",
    "damage": "the damage",
}


class Plan(Struct, kw_only=True):
    """Amounts are dice or numbers. A change is "+2", "-1d4", "=3" or "half"; one to a pool happens at once, unless
    its stat is among the `maxima`.

    With `lasts`, the row starts an effect of this `name`, or `in_world` an entry. `save` names the save on whose
    failure something `hangs`. `again` counts further rolls on the table, which with `not_itself` cannot hit this row.
    `doubts` say why the GM should look at the row. `dice_at` gives, for "damage", "heal", "lasts" and each stat,
    where its dice stand in the text; the dice at the places in `unrolled` stay text.
    """

    name: str = ""
    damage: str = ""
    heal: str = ""
    changes: dict[str, str] = {}
    maxima: set[str] = set()
    bars: Literal["", "casting", "spell"] = ""
    lasts: str = ""
    in_world: bool = False
    save: str = ""
    hangs: Hangs = "all"
    again: int = 0
    not_itself: bool = False
    doubts: list[str] = []
    dice_at: dict[str, int] = {}
    unrolled: set[int] = set()

    def in_words(self, labels: Mapping[str, str]) -> str:
        """Such as "2d6 damage; STR -2; Weakness for 1 day". `labels` name the stats."""
        text = "; ".join(self._parts(labels))
        if self.save and text:
            text += (
                f". {capitalised(with_article(self.save))} avoids {HANGS_WORDS[self.hangs]}, and the cast asks about it"
            )
        if self.again == 1:
            return joined("; ", text, "rolls again")
        if self.again:
            return joined("; ", text, f"rolls {self.again} more times")
        return text

    def _parts(self, labels: Mapping[str, str]) -> Iterator[str]:
        if self.damage:
            yield f"{self.damage} damage"
        if self.heal:
            yield f"{self.heal} healing"
        for stat, change in self.changes.items():
            words = "halved" if change == HALVED else self.shown(stat).replace("=", "becomes ")
            if stat in self.maxima:
                yield f"maximum {labels[stat]} {words}"
            elif stat in labels:
                yield f"{labels[stat]} {words}"
            else:
                yield SLOT_CHANGES[change]
        if self.bars == "spell":
            yield "cannot cast this spell"
        elif self.bars:
            yield "cannot cast"
        if self.lasts:
            until = parse_length(self.lasts).until
            length = UNTIL_WORDS[until] if until else f"for {self.lasts}"
            if self.in_world:
                yield f'in the world, "{self.name}" {length}'
            else:
                yield f'"{self.name}" {length}'

    def shown(self, stat: str) -> str:
        """The stat's change. Its minus is that of the whole amount, so "-1d6-1" is shown as "-(1d6-1)"."""
        return re.sub(r"^-(.+[-+].+)", r"-(\1)", self.changes[stat])


class Result(Struct):
    """One result of a row, in plain text. `calls` are the steps that roll on the tables that it links to.
    `shared_names` are those that several rows of its table bear, as they may "Severe".
    """

    name: str
    text: str
    secret: str
    tags: list[str]
    calls: list[dict[str, str]]
    has_links: bool
    plan: Plan = field(default_factory=Plan)
    shared_names: frozenset[str] = frozenset()
