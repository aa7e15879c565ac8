"""What the table must see to as a round begins."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from tracker.base.spans import ROUND
from tracker.engine.expressions.scope import Scope
from tracker.engine.state import Campaign, Effect, Mage
from tracker.engine.stats import health
from tracker.rules.schema import Rulebook


class Pending(NamedTuple):
    about: Literal["last round", "recovery"]
    mage: Mage
    effect: Effect


def pending(campaign: Campaign, rulebook: Rulebook, true_state: Campaign) -> Iterator[Pending]:
    """What is in its last round, and then who must roll to recover.

    Those who are down roll nothing. Only the `true_state` says that of a closed sheet.
    """
    borne = [(mage, effect) for mage in campaign.roster() for effect in mage.effects.values()]
    for mage, effect in borne:
        if effect.ends is not None and effect.ends - campaign.now <= ROUND and not effect.held:
            yield Pending("last round", mage, effect)
    for mage, effect in borne:
        # The effect's own copy of its rule may be older than the key.
        usual = None if effect.running else rulebook(mage.ruleset).effects.get(effect.id)
        recovers = effect.rule.recovers or (usual and usual.recovers)
        if not recovers or mage.side == "away":
            continue
        if not health.seems_down(Scope(true_state, rulebook(mage.ruleset), true_state.mages[mage.uid])):
            yield Pending("recovery", mage, effect)
