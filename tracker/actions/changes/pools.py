"""Which of a mage's pools go by the rules of damage and healing."""

from tracker.actions.changes.doing import Do
from tracker.actions.changes.mages import SetStats
from tracker.engine.play.steps import step_of
from tracker.rules.outline import Calls, Changes, runs_in
from tracker.rules.schema import Ruleset, Steps
from tracker.rules.vocabulary import AMOUNT, HEAL, HURT
from tracker.views.guard import offered_to_seats
from tracker.views.reader import CampaignReader, Ref


@offered_to_seats
def action_to_move(reader: CampaignReader, mage: Ref, stat: str, sign: str, amount: str) -> Do | SetStats:
    """Damage or healing, where that is what moves this stat in that direction; and otherwise a plain edit."""
    reader.require_own(mage)
    rules = reader.rules(reader.mage(mage).ruleset)
    if stat in _pools_changed_by(rules, HURT):
        if sign == "-" and _takes_damage_first(rules, stat):
            return Do(mage=mage, action=HURT, fields={AMOUNT: amount})
        if sign == "+" and stat in _pools_changed_by(rules, HEAL):
            return Do(mage=mage, action=HEAL, fields={AMOUNT: amount})
    return SetStats(mage=mage, stats={stat + sign: amount})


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
