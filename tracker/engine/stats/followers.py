"""Which stats are worked out from which."""

from collections.abc import Iterable

from tracker.rules.outline import Reads, nodes_within, words_behind, words_within
from tracker.rules.remembered import per_ruleset
from tracker.rules.schema import Ruleset


@per_ruleset
def followed_by(rules: Ruleset) -> dict[str, set[str]]:
    """For each pool, the names whose change can move its minimum or its maximum."""
    behind = {key: words_behind([key], rules) for key, stat in rules.stats.items() if stat.pool}
    for key, words in behind.items():
        if _picks_a_stat(words, rules):
            behind[key] = set(rules.stats)
    return behind


@per_ruleset
def followers_of_costs(rules: Ruleset) -> dict[str, list[str]]:
    """For each stat that a cast or an action spends, the other stats whose default may read it."""
    spent = {*rules.casting.needs, *(key for action in rules.actions.values() for key in action.needs)}
    following = [key for key, stat in rules.stats.items() if isinstance(stat.default, str) and not stat.text]
    behind = {key: words_behind([key], rules) - {key} for key in following}
    return {cost: [key for key in following if cost in behind[key]] for cost in spent}


@per_ruleset
def with_moving_bounds(rules: Ruleset) -> set[str]:
    """The stats whose min or max is worked out from others. Bounds that lead back to their own stat are left out."""
    moving = set()
    for key, stat in rules.stats.items():
        bounds = [tree for source in (stat.min, stat.max) for tree in Reads("", source).trees()]
        behind = words_behind(words_within(bounds, rules), rules)
        if behind and key not in behind and not (stat.text or stat.choices or _picks_a_stat(behind | {key}, rules)):
            moving.add(key)
    return moving


def _picks_a_stat(words: Iterable[str], rules: Ruleset) -> bool:
    """Whether one of these fields reads a stat whose name is itself worked out, as in `base(casting_stat)`."""
    fields = {**rules.cast, **rules.spell, **rules.house_rules, **rules.stats}
    read = [fields[word] for word in words if word in fields]
    sources = [source for field in read for source in (field.min, field.max, field.default)]
    return any(
        node.kind == "call" and node.value in ("base", "maximum") and node.parts[0].kind != "value"
        for source in sources
        for tree in Reads("", source).trees()
        for node in nodes_within(tree, rules)
    )
