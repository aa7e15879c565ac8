"""What a step does, said as data, so that a ruleset can be studied without being played."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from tracker.base.errors import Refused
from tracker.dice.syntax import Node, parse, parse_template
from tracker.rules.lengths import parse_length
from tracker.rules.schema import Ruleset, Steps

Form = Literal["expression", "text", "duration"]


class Reads(Struct, frozen=True):
    """The step works out `source`, which stands under `key` in the file. Any dice in it are rolled."""

    key: str
    source: str | int | None
    form: Form = "expression"

    def parsed(self) -> list[Node]:
        """Each expression in the source. One that cannot be read is refused."""
        if self.source is None:
            return []
        if self.form == "text":
            return [piece[1] for piece in parse_template(str(self.source)) if not isinstance(piece, str)]
        if self.form == "duration":
            return parse_length(str(self.source)).trees
        return [parse(self.source)]

    def trees(self) -> list[Node]:
        """As `parsed`, but a source with no expression that can be read gives none."""
        try:
            return self.parsed()
        except Refused:
            return []


def nodes_in(source: str | int | None, form: Form = "expression") -> list[Node]:
    """Every node of the expressions in a source. One that cannot be read has none."""
    return [node for tree in Reads("", source, form).trees() for node in tree.walk()]


class Writes(Struct, frozen=True):
    """The step gives this name a value: with `is_answer` a question's, and with `is_roll` that of a roll.

    A roll that `keeps_faces` can be asked what each of its dice showed.
    """

    name: str
    is_answer: bool = False
    is_roll: bool = False
    keeps_faces: bool = False


class Changes(Struct, frozen=True):
    """The step moves this stat, or this field of a spell."""

    stat: str


class Upsets(Struct, frozen=True):
    """The step ends effects or changes spells, so that anything on the sheet may be otherwise after it.

    `ends` is the id of the effects that it ends, which then run their `on_end`.
    """

    ends: str = ""


class Runs(Struct, frozen=True):
    """The step runs steps of its own, which stand under `key`."""

    key: str
    steps: Steps


class Branches(Struct, frozen=True):
    """The step runs one of several lists of steps. Each comes with the condition under which it does, if known."""

    options: tuple[tuple[str | None, Runs], ...]


class Calls(Struct, frozen=True):
    """The step runs a routine; or an action, whose names and whose end are its own."""

    routine: str
    is_action: bool = False

    def steps_in(self, rules: Ruleset) -> Steps:
        if not self.is_action:
            return rules.routines.get(self.routine, ())
        action = rules.actions.get(self.routine)
        return action.steps if action else ()


class RollsOn(Struct, frozen=True):
    table: str
    dice: str | int | None
    row: str | None
    only: str | None


class Starts(Struct, frozen=True):
    """The step starts an effect or a world entry. It gives the values in `given`, and perhaps the length."""

    section: Literal["effects", "world"]
    id: str
    given: tuple[str, ...]
    lasts: str | None
    has_own_spell: bool = False
    amounts: tuple[str | int, ...] = ()  # what it gives, place for place


class Stops(Struct, frozen=True):
    """The step ends the cast, or only the row. With `fails`, the cast is a failure."""

    only_the_row: bool = False
    fails: bool = False


Use = Reads | Writes | Changes | Upsets | Runs | Branches | Calls | RollsOn | Starts | Stops


def runs_in(use: Use) -> list[Runs]:
    """The lists of steps that are written inside a step."""
    if isinstance(use, Branches):
        return [runs for _, runs in use.options]
    return [use] if isinstance(use, Runs) else []


def nodes_within(tree: Node, rules: Ruleset) -> Iterator[Node]:
    """Every node of an expression, and of each formula and look-up that it reads."""
    pending = [tree]
    met = set()
    while pending:
        for node in pending.pop().walk():
            yield node
            if node.kind == "name" and node.value not in met:
                met.add(node.value)
                for source in rules.sources_of(str(node.value)):
                    pending += Reads("", source).trees()


def names_within(tree: Node, rules: Ruleset) -> set[str]:
    return {str(node.value) for node in nodes_within(tree, rules) if node.kind == "name"}


def words_within(trees: Iterable[Node], rules: Ruleset) -> set[str]:
    """The names in the expressions; and their texts, since `has` and `maximum` take a name in quotes."""
    nodes = (node for tree in trees for node in nodes_within(tree, rules))
    return {node.value for node in nodes if node.kind in ("name", "value") and isinstance(node.value, str)}


def words_behind(words: Iterable[str], rules: Ruleset) -> set[str]:
    """The words, and all that the defaults and the bounds of the fields among them follow."""
    fields = {**rules.cast, **rules.spell, **rules.house_rules, **rules.stats}
    found: set[str] = set()
    pending = set(words)
    while pending:
        word = pending.pop()
        found.add(word)
        field = fields.get(word)
        if field is None or field.text:
            continue
        followed = [field.min, field.max]
        if field.default not in field.choices:
            followed.append(field.default)
        for source in followed:
            pending |= words_within(Reads("", source).trees(), rules) - found
    return found
