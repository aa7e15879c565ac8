"""The scopes of a campaign that is being changed, which keep up with each mage's effects."""

from collections.abc import Iterable
from typing import NamedTuple

from tracker.dice.syntax import Node
from tracker.engine import secrecy
from tracker.engine.expressions.budget import Budget
from tracker.engine.expressions.scope import Asker, Scope
from tracker.engine.journal.events import GM_ONLY, Reading
from tracker.engine.state import Campaign, Effect, Mage
from tracker.engine.stats import burdens
from tracker.engine.stats.modifiers import Modifiers
from tracker.rules.outline import nodes_within, words_behind, words_within
from tracker.rules.schema import Rulebook

_MOST_CLOUDS = 12
Clouds = dict[str, list[str]]  # for each word of an expression, the keys of the secrets that can move it


class Readings(NamedTuple):
    """Each of a mage's stats at one moment, as it is and as it seems to the players."""

    true: dict[str, Reading]
    seen: dict[str, Reading]


class _Totals:
    """A mage's modifiers as they are, and as the players know them."""

    def __init__(self) -> None:
        self.true = Modifiers()
        self.seen = Modifiers()
        self.secrets: list[str] = []
        self.clouds: Clouds = {}


class Scopes:
    def __init__(self, campaign: Campaign, rulebook: Rulebook) -> None:
        self.campaign = campaign
        self.rulebook = rulebook
        self.budget = Budget()
        self.asker: Asker | None = None
        self._totals: dict[int, _Totals] = {}

    def of(self, mage: Mage) -> Scope:
        scope = Scope(self.campaign, self.rulebook(mage.ruleset), mage, self._totals_of(mage).true, self.budget)
        scope.asker = self.asker
        return scope

    def as_seen(self, scope: Scope) -> Scope:
        """The scope without what is secret, and with each variable as it seems."""
        totals = self._totals_of(scope.mage)
        seen = scope.with_modifiers(totals.seen if totals.secrets else totals.true)
        seen.open_world_only = True
        if scope.guises:
            seen.guises = secrecy.worn(self.campaign, scope.guises)
            seeming = {name: guise.value for name, guise in seen.guises.items() if guise.value is not None}
            seen.variables = scope.variables | seeming
        return seen

    def readings(self, mage: Mage) -> Readings:
        scope = self.of(mage)
        true = scope.sheet.readings()
        if not self.secrets_of(mage):
            return Readings(true, seen=true)
        return Readings(true, self.as_seen(scope).sheet.readings())

    def secrets_of(self, mage: Mage) -> list[str]:
        """The keys of the secrets that make this mage seem otherwise than they are."""
        return self._totals_of(mage).secrets + self._secret_burdens(mage)

    def clouds_of(self, mage: Mage) -> Clouds:
        """The mage's secrets as they are now. Later changes leave what is returned alone."""
        clouds, burdened_by = self._totals_of(mage).clouds, self._secret_burdens(mage)
        if burdened_by:
            return clouds | {"penalty": clouds.get("penalty", []) + burdened_by}
        return clouds

    def _secret_burdens(self, mage: Mage) -> list[str]:
        return secrecy.still_secret(self.campaign, [burden.effect.key for burden in burdens.borne(self.of(mage))])

    def secrets_behind(self, mage: Mage, words: Iterable[str], *clouds: Clouds) -> list[str]:
        """The keys of those of these secrets that can make the named values seem otherwise.

        An event that lists no others shows the truth as soon as these are out. If it stayed clouded, it would tell
        the players that there is a further secret.
        """
        sources = words_behind(words, self.rulebook(mage.ruleset))
        secrets = {key for each in clouds for word in sources for key in each.get(word, [])[: _MOST_CLOUDS + 1]}
        return _capped(sorted(secrets))

    def secrets_read(self, mage: Mage, trees: Iterable[Node]) -> list[str]:
        """As `secrets_behind`, for what these expressions read of the mage as they are now."""
        if not self.secrets_of(mage):
            return []
        return self.secrets_behind(mage, words_within(trees, self.rulebook(mage.ruleset)), self.clouds_of(mage))

    def secrets_asked_after(self, scope: Scope, trees: Iterable[Node]) -> list[str]:
        """The keys of the secret effects and world entries whose presence these expressions test."""
        keys = []
        for tree in trees:
            for node in nodes_within(tree, scope.rules):
                if node.kind == "call" and node.value in ("has", "count"):
                    keys += [each.key for each in scope.mage.effects.values() if each.id == node.parts[0].value]
                elif node.kind == "call" and node.value == "in_world":
                    keys += secrecy.entry_secrets(self.campaign, str(node.parts[0].value))
        return secrecy.still_secret(self.campaign, keys)

    def recount(self, mage: Mage) -> None:
        """Must follow every change to which effects a mage bears, or to which of them are secret."""
        totals = self._totals.setdefault(mage.uid, _Totals())
        totals.true.recount(mage.effects.values())
        secrets: list[str] = []
        totals.clouds = {}
        for effect in mage.effects.values():
            keys = self._secrets_in(effect)
            if keys:
                secrets += keys
                for word in _moved_by(effect):
                    totals.clouds.setdefault(word, []).extend(keys)
        totals.secrets = _capped(secrets)
        if secrets:
            totals.seen.recount(secrecy.effects_seen(self.campaign, mage))

    def resize(self, mage: Mage, effect: Effect, stats: dict[str, int], casting: int) -> None:
        """Gives an effect new amounts, without going through the mage's other effects."""
        if effect.uid in mage.effects:
            totals = self._totals_of(mage)
            difference = {key: stats.get(key, 0) - effect.stats.get(key, 0) for key in stats | effect.stats}
            totals.true.add(difference, casting - effect.casting)
            if not self._secrets_in(effect):
                totals.seen.add(difference, casting - effect.casting)
        effect.stats, effect.casting = stats, casting

    def _secrets_in(self, effect: Effect) -> list[str]:
        """The keys of the secrets that make what the effect does to its mage seem otherwise."""
        return secrecy.effect_secrets(self.campaign, effect) + secrecy.keys_behind(self.campaign, effect.amount_guises)

    def _totals_of(self, mage: Mage) -> _Totals:
        if mage.uid not in self._totals:
            self.recount(mage)
        return self._totals[mage.uid]


def _moved_by(effect: Effect) -> set[str]:
    """The words by which an expression can notice the effect."""
    words = {effect.id, *effect.stats, *effect.rule.stats, *effect.rule.halves}
    if effect.casting or effect.rule.casting:
        words.add("penalty")
    return words


def _capped(secrets: list[str]) -> list[str]:
    """Each clouded event lists its mage's secrets. With too many, it stays clouded for good and lists none."""
    if len(secrets) > _MOST_CLOUDS:
        return [GM_ONLY]
    return secrets
