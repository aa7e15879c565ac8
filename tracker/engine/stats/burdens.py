"""What the spells that a mage keeps running do to that mage's own casting."""

from typing import TYPE_CHECKING, NamedTuple

from tracker.base.text import find_named
from tracker.engine import secrecy
from tracker.engine.state import Effect
from tracker.rules.remembered import per_ruleset
from tracker.rules.schema import ReadySpell, Ruleset

if TYPE_CHECKING:
    from tracker.engine.expressions.scope import Scope


class Burden(NamedTuple):
    """A running spell, and the listed one that says what it costs its caster."""

    effect: Effect
    listed: ReadySpell

    @property
    def name(self) -> str:
        return self.effect.rule.name


@per_ruleset
def _burdensome(rules: Ruleset) -> dict[str, ReadySpell]:
    return {name: spell for name, spell in rules.spells.items() if spell.casting or spell.bars}


def borne(scope: "Scope") -> list[Burden]:
    """A spell with one target counts for each that it lies on, since each took a cast. Any other counts once."""
    burdensome = _burdensome(scope.rules)
    if not burdensome:
        return []
    found: dict[int | str, Burden] = {}
    for bearer, effect in scope.campaign.kept_by(scope.mage.uid):
        if bearer.retired or (scope.open_world_only and secrecy.is_secret(scope.campaign, effect.key)):
            continue
        learnt = find_named(effect.rule.name, scope.mage.spells.values())
        listed = burdensome.get(learnt.source if learnt else effect.rule.name)
        if listed:
            cast = effect.uid if str(listed.targets) == "1" else effect.rule.name
            found.setdefault(cast, Burden(effect, listed))
    return list(found.values())


def penalty(scope: "Scope") -> int:
    return sum(burden.listed.casting for burden in borne(scope))
