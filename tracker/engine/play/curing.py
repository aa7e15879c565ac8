"""Applying a remedy."""

from tracker.engine import secrecy
from tracker.engine.expressions import templates
from tracker.engine.play import effects, questions
from tracker.engine.play.interpreter import faults_noted
from tracker.engine.play.ledger import Ledger
from tracker.engine.play.narrator import Narrator
from tracker.engine.play.spell_questions import question_keys
from tracker.engine.state import Effect, Mage
from tracker.rules.schema import Question


def apply_remedy(ledger: Ledger, mage: Mage, remedy: str, tells_of_nothing: bool = True) -> None:
    """Ends all that the remedy cures; or, if it is for one, every effect of one kind."""
    cured = effects.curable(mage, remedy)
    if cured and remedy in ledger.scopes.rulebook(mage.ruleset).remedies_for_one:
        chosen = _kind_to_cure(ledger, mage, remedy, cured)
        cured = [effect for effect in cured if effect.id == chosen]
    effects.cure(ledger, mage, cured, tells_of_nothing)


def lets_heal(ledger: Ledger, mage: Mage, remedy: str) -> bool:
    """Whether a spell with this remedy can heal the mage as they are now."""
    condition = ledger.scopes.rulebook(mage.ruleset).heals_only_if.get(remedy)
    with faults_noted(ledger, mage):
        return ledger.scopes.of(mage).holds(condition)
    return False


def _kind_to_cure(ledger: Ledger, mage: Mage, remedy: str, curable: list[Effect]) -> str:
    """Players choose among the effects that they know of. The question is not kept, as it may tell of a secret."""
    offered = curable
    if ledger.for_players:
        offered = [effect for effect in curable if not secrecy.is_secret(ledger.campaign, effect.key)]
    names = {effect.id: effects.name_of(effect) for effect in offered or curable[:1]}
    if len(names) == 1 or (ledger.for_players and ledger.journal.is_unseen(mage)):
        return next(iter(names))
    scope = ledger.scopes.of(mage)
    ask = templates.literal(f"{scope.rules.remedy_name(remedy)} ends one thing on {mage.name}. Which?")
    key = question_keys(scope.rules).cured
    first_event = len(ledger.journal.events)
    with ledger.rolled_by("player"):
        answer = questions.ask(Narrator(ledger, scope), key, Question(ask=ask, choices=tuple(names), words=names))
    del ledger.journal.events[first_event:]
    return str(answer)
