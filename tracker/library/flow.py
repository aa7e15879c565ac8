"""What is known at one point in a ruleset's steps: which conditions hold, and which names have a value."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from tracker.dice.syntax import Node

Fact = tuple[Node, bool]  # a condition, and whether it holds
Facts = frozenset[Fact]
_OPPOSITES = {"!=": "==", ">=": "<", "<=": ">"}
_ALWAYS: frozenset[Facts] = frozenset({frozenset()})
_MOST_WAYS = 16


def facts_of(condition: Node, holds: bool) -> Facts:
    """What follows from the condition's holding, or failing. Nothing follows from dice, which may fall otherwise."""
    if condition.kind == "not":
        return facts_of(condition.parts[0], not holds)
    if (condition.kind == "and" and holds) or (condition.kind == "or" and not holds):
        return facts_of(condition.parts[0], holds) | facts_of(condition.parts[1], holds)
    if condition.rolls_dice():
        return frozenset({(Node("unknowable"), holds)})
    if condition.kind in _OPPOSITES:
        return frozenset({(Node(_OPPOSITES[condition.kind], condition.parts), not holds)})
    return frozenset({(condition, holds)})


class Flow(Struct, frozen=True):
    """`ways` gives, for each name, the sets of facts under any of which it has a value."""

    facts: Facts = frozenset()
    ways: Mapping[str, frozenset[Facts]] = {}

    def knowing(self, facts: Facts) -> "Flow":
        return Flow(self.facts | {fact for fact in facts if fact[0].kind != "unknowable"}, self.ways)

    def given(self, *names: str) -> "Flow":
        return Flow(self.facts, {**self.ways, **dict.fromkeys(names, _ALWAYS)})

    def changed(self, name: str) -> "Flow":
        """Forgets whatever rested on the name's old value."""

        def is_stale(fact: Fact) -> bool:
            return any(node.kind == "name" and node.value == name for node in fact[0].walk())

        ways = {
            key: frozenset(way - self.facts for way in known if not any(map(is_stale, way - self.facts)))
            for key, known in self.ways.items()
        }
        return Flow(frozenset(fact for fact in self.facts if not is_stale(fact)), ways)

    def has(self, name: str, choices: Mapping[str, Sequence[str | int]]) -> bool:
        """Whether the name surely has a value. It does, too, if it has one for every choice of some field."""
        open_ways = [way - self.facts for way in self.ways.get(name, ())]
        if not all(open_ways):
            return True
        tested = {str(part.value) for way in open_ways for fact, _ in way for part in fact.parts if part.kind == "name"}
        return any(
            all(any(_follows(way, field, choice) for way in open_ways) for choice in choices[field])
            for field in tested & choices.keys()
        )


def _follows(way: Facts, field: str, choice: str | int) -> bool:
    """Whether all the facts hold once the field has this choice."""
    return all(
        fact.kind == "=="
        and fact.parts[0] == Node("name", value=field)
        and fact.parts[1].kind == "value"
        and (fact.parts[1].value == choice) == holds
        for fact, holds in way
    )


def either(branches: Sequence[tuple[Flow | None, Facts]]) -> Flow | None:
    """What is known after any one of the branches, each with the facts that led into it. None is a dead end."""
    live = [(flow, entry) for flow, entry in branches if flow is not None]
    if not live:
        return None
    if len(live) == 1:
        return live[0][0]
    ways = {}
    for name in {name for flow, _ in live for name in flow.ways}:
        each_branch = [{way - flow.facts for way in flow.ways.get(name, ())} for flow, _ in live]
        found = set.intersection(*each_branch)
        for (_, entry), own in zip(live, each_branch, strict=True):
            if entry and frozenset() not in found:
                found |= {way | entry for way in own}
        ways[name] = frozenset(sorted(found, key=len)[:_MOST_WAYS])
    return Flow(frozenset.intersection(*(flow.facts for flow, _ in live)), ways)
