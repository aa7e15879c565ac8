"""Checks the expressions of a ruleset: their syntax, and every name in them."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import partial
from itertools import pairwise

from msgspec import Struct

from tracker.base.errors import Refused, nearest, quoted, suggestion
from tracker.dice.evaluate import fixed_dice
from tracker.dice.ranges import Range, parse_ranges
from tracker.dice.syntax import Node
from tracker.rules import vocabulary
from tracker.rules.lengths import UNTIL_WORDS, parse_length
from tracker.rules.outline import Reads, Use, Writes
from tracker.rules.schema import Field, Question, Ruleset
from tracker.rules.shape import Problems
from tracker.rules.tables import case_for

_BRACES = "A formula cannot hold an id with a value in braces. Give each value its stat in a look-up, and read that."
_MOST_COMPARISONS = 100_000  # finding the nearest of thousands of ids is slow
_ROLLED_KEYS = (".roll", ".dice", ".by", ".to", ".amount")


class ExpressionScope(Struct, frozen=True):
    """What may be used in one part of a ruleset. `no_dice` is the reason why dice may not."""

    names: frozenset[str]
    no_dice: str = ""
    on_clock: bool = False


def answers_to(field: Field) -> tuple[str | int, ...]:
    """A field's choices, with the further one that a question may have for leaving it to the dice."""
    if isinstance(field, Question) and field.by_dice:
        return (*field.choices, field.by_dice)
    return field.choices


def _is_plain_words(source: Reads, scope: ExpressionScope) -> bool:
    """Whether what is given as a value is words, none of which means anything in a formula."""
    text = str(source.source)
    if not re.fullmatch(r"[^\W\d_]+(?:[ ,'-]+[^\W\d_]+)*[.!]?", text) or (" " in text and source.trees()):
        return False
    words = re.findall(r"\w+", text.lower())
    if " " not in text:
        return source.key.startswith("with.") and not any(nearest(word, scope.names) for word in words)
    return not any(word in scope.names for word in words) or source.key.startswith("with.")


class ExpressionChecker:
    def __init__(self, ruleset: Ruleset, uses: Iterable[Use], problems: Problems) -> None:
        self.ruleset = ruleset
        self.problems = problems
        self.report = problems.add
        self.warn = problems.warn
        self.doubt = partial(problems.doubt, first_refused_in=2)
        self.compared = 0
        rolls = [use for use in uses if isinstance(use, Writes) and use.is_roll]
        self.fields = ruleset.fields
        with_faces = ("roll with faces = true named", {roll.name for roll in rolls if roll.keeps_faces})
        self.subjects: dict[str, tuple[str, Collection[str]]] = {
            "has": ("effect", ruleset.effects),
            "count": ("effect", ruleset.effects),
            "base": ("stat", ruleset.stats),
            "maximum": ("pool", [key for key, stat in ruleset.stats.items() if stat.pool]),
            "in_world": ("world entry", ruleset.world),
            "chart": ("chart", ruleset.charts),
            "natural": ("roll named", {roll.name for roll in rolls}),
            **dict.fromkeys(vocabulary.FACE_FUNCTIONS, with_faces),
        }

    def known(self, place: str, word: str, what: str, options: Collection[str]) -> bool:
        if word not in options:
            self.compared += len(options)
            advice = suggestion(word, sorted(options)) if self.compared <= _MOST_COMPARISONS else ""
            self.report(place, f"There is no {what} {quoted(word)}.{advice}")
        return word in options

    def reads(self, place: str, source: Reads, scope: ExpressionScope) -> None:
        text = str(source.source)
        if source.form == "expression" and _is_plain_words(source, scope):
            self.report(place, f"This is read as a formula. If it is plain text, write \"'{text}'\", in both quotes.")
            return
        try:
            for tree in source.parsed():
                self.tree(place, tree, scope)
        except Refused as refusal:
            has_braces = source.form == "expression" and "{" in text
            self.report(place, _BRACES if has_braces else str(refusal))

    def expression(self, place: str, source: str | int | None, scope: ExpressionScope) -> None:
        self.reads(place, Reads("", source), scope)

    def template(self, place: str, source: str | None, scope: ExpressionScope) -> None:
        self.reads(place, Reads("", source, "text"), scope)

    def duration(self, place: str, source: str | None, scope: ExpressionScope, ends: Collection[str] = ()) -> None:
        """`ends` are those that will do here, other than an amount of time."""
        if source is None:
            return
        self.reads(place, Reads("", source, "duration"), scope)
        with suppress(Refused):
            until = parse_length(source).until
            if until and until not in ends:
                what = "Only an effect can last" if "ended" in ends else "This cannot be"
                self.report(place, f"{what} {UNTIL_WORDS[until]}. Give a length, such as 1 hour.")

    def cases(self, place: str, source: str, keys: Collection[str], wholly: bool) -> None:
        """Checks the words or ranges under which each value of the expression is looked up."""
        field = self.fields.get(source.strip())
        ranges = sorted((covered, key) for key in keys for covered in parse_ranges(key))
        if not keys:
            self.report(place, "This needs an entry for each value.")
        elif field and field.choices:
            choices = answers_to(field)
            hit = {choice: case_for(keys, choice) for choice in choices}
            for key in keys:
                if key not in hit.values():
                    self.known(f"{place}.{key}", key, f"choice of {source}", [*map(str, choices)])
            missing = [str(choice) for choice in choices if hit[choice] is None]
            if wholly and missing:
                self.report(place, f"This has nothing for {', '.join(missing)}. Add an entry for each.")
        for (lower, other), (higher, key) in pairwise(ranges):
            if higher.low <= lower.high:
                self.report(f"{place}.{key}", f"This overlaps {other}. Narrow one of them.")
            elif wholly and higher.low > lower.high + 1 and not (field and field.choices):
                self.warn(place, f"This has nothing for {Range(lower.high + 1, higher.low - 1)}.")

    def tree(self, place: str, tree: Node, scope: ExpressionScope) -> None:
        if scope.no_dice and tree.rolls_dice():
            self.report(place, f"Dice cannot be rolled here: {scope.no_dice}.")
        if tree.kind == "name" and self.is_dice(str(tree.value)) and place.endswith(_ROLLED_KEYS):
            self.report(place, f"{tree.value} holds dice. To roll them, write roll({tree.value}).")
        for node in tree.walk():
            if node.kind == "name":
                self.known(place, str(node.value), "value here named", scope.names)
            elif node.kind == "call":
                self.call(place, node)
            elif node.kind in ("==", "!="):
                self.comparison(place, *node.parts)
            elif node.kind == "dice":
                fixed_dice(node)
                if [part.value for part in node.parts[:2]] == [1, 66]:
                    self.warn(place, "This is one die of 66 sides. For tens and units, write 1d6 x 10 + 1d6.")
            elif node.kind in ("+", "-", "*", "/", "%", "<", ">", "<=", ">="):
                for part in node.parts:
                    if part.kind == "value" and isinstance(part.value, str):
                        self.report(place, f"{quoted(part.value)} is text, and a number is needed.")
                    elif part.kind == "name" and self.is_dice(str(part.value)):
                        self.report(place, f"{part.value} holds dice. To roll them, write roll({part.value}).")
                    elif part.kind == "name" and self.is_text(str(part.value)):
                        self.doubt(place, f"{part.value} holds text, and a number is needed.")

    def is_dice(self, name: str) -> bool:
        holder = self.fields.get(name) or self.ruleset.lookups.get(name)
        return bool(holder and holder.dice)

    def is_text(self, name: str) -> bool:
        field = self.fields.get(name)
        return bool(field and (field.text or (field.choices and all(isinstance(c, str) for c in field.choices))))

    def call(self, place: str, node: Node) -> None:
        function = str(node.value)
        first = node.parts[0]
        if not self.known(place, function, "function", vocabulary.FUNCTIONS):
            return
        if vocabulary.FUNCTIONS[function] not in (0, len(node.parts)):
            self.report(place, f"{function}() takes {vocabulary.FUNCTIONS[function]} in its brackets.")
        elif function in self.subjects and first.kind == "value":
            self.known(place, str(first.value), *self.subjects[function])
        elif function in self.subjects and first.kind == "name" and first.value in self.subjects[function][1]:
            self.report(place, f"Put the name in quotes: {function}('{first.value}').")

    def comparison(self, place: str, left: Node, right: Node) -> None:
        field = self.fields.get(str(left.value))
        if left.kind == "name" and right.kind == "value" and field and field.choices:
            self.known(place, str(right.value), f"choice of {left.value}", [*map(str, answers_to(field))])
