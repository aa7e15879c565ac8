"""Which of a mage's pools go by the rules of damage and healing."""

from tracker.actions.reader import CampaignReader, Ref
from tracker.engine.play.steps import step_of
from tracker.rules.outline import Calls, Changes, runs_in
from tracker.rules.schema import Ruleset, Steps
from tracker.rules.vocabulary import HEAL, HURT


def is_lowered_by_hurt(reader: CampaignReader, mage: Ref, stat: str) -> bool:
    """Whether damage comes off this pool. One that takes only what gets past another, such as STR, does not count."""
    rules = reader.rules(reader.mage(mage).ruleset)
    changed = _pools_changed_by(rules, HURT)
    if stat not in changed:
        return False
    always = [
        use.stat for step in rules.actions[HURT].steps for use in step_of(step).outline() if isinstance(use, Changes)
    ]
    return stat == changed[0] or stat in always


def is_raised_by_heal(reader: CampaignReader, mage: Ref, stat: str) -> bool:
    rules = reader.rules(reader.mage(mage).ruleset)
    return stat in _pools_changed_by(rules, HURT) and stat in _pools_changed_by(rules, HEAL)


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
