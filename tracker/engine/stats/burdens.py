"""What the spells that a mage keeps running do to that mage's own casting."""

from typing import TYPE_CHECKING, NamedTuple

from tracker.engine import secrecy
from tracker.engine.state import Effect
from tracker.engine.stats import ready_spells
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
def _has_burdens(rules: Ruleset) -> bool:
    return any(spell.casting or spell.bars for spell in rules.spells.values())


def borne(scope: "Scope") -> list[Burden]:
    """A spell with one target counts for each that it lies on, since each took a cast. Any other counts once."""
    if not _has_burdens(scope.rules):
        return []
    found: dict[int | str, Burden] = {}
    for bearer, effect in scope.campaign.kept_by(scope.mage.uid):
        if bearer.retired or (scope.open_world_only and secrecy.is_secret(scope.campaign, effect.key)):
            continue
        listed = ready_spells.behind(effect, scope.mage, scope.rules)
        if listed and (listed.casting or listed.bars):
            cast = effect.uid if str(listed.targets) == "1" else effect.rule.name
            found.setdefault(cast, Burden(effect, listed))
    return list(found.values())


def penalty(scope: "Scope") -> int:
    return sum(burden.listed.casting for burden in borne(scope))
