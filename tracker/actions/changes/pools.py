"""Which of a mage's pools go by the rules of damage and healing."""

from tracker.engine.play.steps import step_of
from tracker.rules.outline import Calls, Changes, runs_in
from tracker.rules.schema import Ruleset, Steps
from tracker.rules.vocabulary import HEAL, HURT
from tracker.views.guard import offered_to_seats
from tracker.views.reader import CampaignReader, Ref


@offered_to_seats
def ruled_by(reader: CampaignReader, mage: Ref, stat: str, sign: str) -> str:
    """The action, "hurt" or "heal", that moves this stat in that direction. It is empty if neither does."""
    reader.require_own(mage)
    rules = reader.rules(reader.mage(mage).ruleset)
    if stat in _pools_changed_by(rules, HURT):
        if sign == "-" and _takes_damage_first(rules, stat):
            return HURT
        if sign == "+" and stat in _pools_changed_by(rules, HEAL):
            return HEAL
    return ""


def _takes_damage_first(rules: Ruleset, pool: str) -> bool:
    """False for one that takes only what gets past another, such as a mouse's STR."""
    uses = [use for step in rules.actions[HURT].steps for use in step_of(step).outline()]
    return Changes(pool) in uses or pool == _pools_changed_by(rules, HURT)[0]


def _pools_changed_by(rules: Ruleset, action: str) -> list[str]:
    """In the order in which the action's steps name them."""
    if action not in rules.actions:
        return []
    changed = _stats_changed(rules, rules.actions[action].steps, set())
    return [key for key in changed if key in rules.stats and rules.stats[key].pool]


def _stats_changed(rules: Ruleset, steps: Steps, called: set[Calls]) -> list[str]:
    changed = []
    for step in steps:
        for use in step_of(step).outline():
            if isinstance(use, Changes):
                changed.append(use.stat)
            elif isinstance(use, Calls) and use not in called:
                called.add(use)
                changed += _stats_changed(rules, use.steps_in(rules), called)
            for runs in runs_in(use):
                changed += _stats_changed(rules, runs.steps, called)
    return changed
