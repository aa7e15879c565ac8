"""Whom of the party a seat's spell would harm or hinder. The GM decides whether it may.

All of it is read from what the players know, so that a wait tells nothing of a secret.
"""

from collections.abc import Callable, Iterable, Sequence
from math import inf

from tracker.actions.action import Action
from tracker.actions.changes import lingering
from tracker.actions.changes.casts import Cast
from tracker.actions.changes.cures import Renew
from tracker.base.errors import Refused
from tracker.base.text import find_id, fold
from tracker.dice.evaluate import number
from tracker.dice.rolls import Dice, Faces
from tracker.dice.uncertain import Between, Undecided
from tracker.dice.unknown import ends_of
from tracker.engine import secrecy
from tracker.engine.expressions.scope import Scope
from tracker.engine.play import survey
from tracker.engine.play.ledger import People
from tracker.engine.state import Effect, Mage
from tracker.engine.stats import blockers, fields, spell_details
from tracker.rules.outline import Reads, names_within
from tracker.rules.schema import Ruleset
from tracker.rules.spells import SpellDetails
from tracker.views import running_spells
from tracker.views.reader import CampaignReader


def companions(seat: CampaignReader) -> list[Mage]:
    """The rest of the party, with those of it who are away."""
    found = []
    for mage in seat.visible.roster():
        is_one = mage.side == "party" or (mage.side == "away" and not secrecy.is_closed(seat.state, mage.uid))
        if is_one and mage.uid != seat.seat:
            found.append(mage)
    return found


def named(seat: CampaignReader, people: People, texts: Iterable[str]) -> list[Mage]:
    """The companions whom these texts name. `people` reads them as the step itself will."""
    meant = [people.find(name) for text in texts for name in people.names_in(text)]
    uids = {mage.uid for mage in meant if mage}
    return [mage for mage in companions(seat) if mage.uid in uids]


def aims(seat: CampaignReader, action: Action, answers: Sequence[tuple[str, str]]) -> list[str]:
    """All that the player has typed to say where the spell is to land."""
    if isinstance(action, lingering.Again):
        return list(action.fields.values())
    if not isinstance(action, Cast):
        return []
    attempt, keys = action.attempt(seat), _aiming_keys(seat.rules(seat.seated.ruleset))
    typed = [*attempt.values.items(), *answers]
    return [attempt.target, *(str(value) for word, value in typed if find_id(word, keys))]


def _aiming_keys(rules: Ruleset) -> set[str]:
    """The fields and questions by which the casting steps choose someone. An ally is chosen to pay a price."""
    keys: set[str] = set()
    for use in survey.all_uses(rules, rules.casting.opening + rules.casting.steps, into_tables=False):
        if isinstance(use, Reads) and use.key == "on":
            for tree in use.parsed():
                keys |= names_within(tree, rules)
    return keys - {key for key, question in rules.questions.items() if question.allies}


def victims(seat: CampaignReader, action: Action, targets: list[Mage]) -> list[Mage]:
    """Those of the targets to whom the spell is unwelcome. A renewal has targets of its own."""
    if isinstance(action, Renew):
        return _victims_of_a_renewal(seat, action)
    if not targets:
        return []
    scope = seat.scope(seat.seated)
    if isinstance(action, Cast):
        attempt = action.attempt(seat)
        scope = scope.with_values(attempt.values)
        return [mage for mage in targets if _is_unwelcome(seat, attempt.does, scope, mage)]
    if isinstance(action, lingering.Again):
        spell = action.as_it_was_cast(seat)
        scope = scope.with_values(spell.values | spell.stats)
        scope.variables |= {name: guise.value for name, guise in spell.guises.items() if guise.value is not None}
        return [mage for mage in targets if spell.reversed or _is_unwelcome(seat, spell.does, scope, mage)]
    return []


def _victims_of_a_renewal(seat: CampaignReader, renewal: Renew) -> list[Mage]:
    """Of a lingering spell, they are all those on whom it runs."""
    instances = renewal.instances(seat)
    uids = {effect.uid for _, effect in instances}
    areas = {fold(effect.rule.name) for _, effect in instances if effect.running and effect.running.again}
    found = {}
    for mage in companions(seat):
        for effect in mage.own_effects():
            is_kept = effect.running is not None and effect.running.caster == seat.seat
            is_renewed = effect.uid in uids or (is_kept and fold(effect.rule.name) in areas)
            if is_renewed and _hinders(seat, effect, mage):
                found[mage.uid] = mage
    return list(found.values())


def _hinders(seat: CampaignReader, running: Effect, bearer: Mage) -> bool:
    """A running spell does not say whether it could be resisted, but the caster's spellbook does."""
    spell = blockers.find_spell(seat.seated, running.rule.name)
    if spell and _is_hostile(seat, seat.spell(seat.seated, spell.uid).does, bearer):
        return True
    return running_spells.does_harm(seat.scope(bearer), running)


def _is_hostile(seat: CampaignReader, does: SpellDetails, target: Mage) -> bool:
    rulesets = map(seat.rules, [target.ruleset, seat.seated.ruleset, *seat.rulesets_in_play()])
    return does.save_ends or spell_details.is_hostile(does, rulesets)


def _is_unwelcome(seat: CampaignReader, does: SpellDetails, scope: Scope, target: Mage) -> bool:
    if _is_hostile(seat, does, target):
        return True
    stats = seat.rules(target.ruleset).stats
    return any(_may_worsen(scope, by, stats[key].harm) for key, by in does.gives.items() if key in stats)


def _may_worsen(scope: Scope, change: str, more_is_worse: bool) -> bool:
    """Whether the change is for the worse with any dice, after the poorest or the best casting roll."""
    offers = {key: offer for key, offer in scope.rules.casting.offers.items() if key not in scope.variables}
    for end in (0, 1):
        try:
            offered = scope.with_values({key: fields.bounds(offer, scope)[end] for key, offer in offers.items()})
            least, most = ends_of(number(offered.with_thrower(_AnyThrow).value(change)))
        except (Refused, Undecided):
            return True
        if (more_is_worse and most > 0) or (not more_is_worse and least < 0):
            return True
    return False


class _AnyThrow:
    """Stands for every result of the dice."""

    def __init__(self, dice: Dice) -> None:
        self.total = Between(dice.lowest, inf if dice.aces else dice.highest)

    def read(self, fact: Callable[[Faces], int]) -> int:
        raise Undecided(frozenset())
