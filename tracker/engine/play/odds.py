"""The exact chances of a cast, from the same steps that cast it."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from tracker.base import limits
from tracker.base.bounds import Bounds
from tracker.dice.chances import Explorer
from tracker.dice.rolls import Dice
from tracker.engine import secrecy
from tracker.engine.expressions.scope import Throw
from tracker.engine.play import casting
from tracker.engine.play.deciding import deciding_steps
from tracker.engine.play.inputs import BadInput, QuestionRequest, RollRequest
from tracker.engine.play.interpreter import Interpreter
from tracker.engine.play.ledger import Ledger
from tracker.engine.play.player import STEP_PLAYER
from tracker.engine.play.signals import FirstRow, FirstTable
from tracker.engine.state import Campaign, Mage
from tracker.rules.schema import Rulebook, Ruleset
from tracker.rules.table_chances import chances_by
from tracker.rules.tables import row_for, row_id

_Ending = tuple[str, str | Dice]  # an outcome and its first row; or a table and the dice that will find that row
_SHORT_RANGE = 30
_FAR_OFF = 200


class _ReadsAnUnknown(BadInput):
    """The odds turn on a stat that the player was not told."""

    def __init__(self, key: str, bounds: Bounds) -> None:
        super().__init__(f"The odds turn on {key}, which you were not told.")
        self.key = key
        self.bounds = bounds


class _OpenInput:
    """Gives rolls that stand for many results, and assumes each answer that it was not given."""

    def __init__(self, explorer: Explorer, answers: Mapping[str, str]) -> None:
        self.explorer = explorer
        self.answers = answers

    def roll(self, request: RollRequest) -> Throw:
        return self.explorer.roll(request.dice, request.needs_faces)

    def answer(self, request: QuestionRequest) -> str:
        if request.range and request.key not in self.answers:
            raise _ReadsAnUnknown(request.key, request.range)
        return self.answers.get(request.key, request.assumed)


def odds(
    campaign: Campaign, rulebook: Rulebook, mage: Mage, attempt: casting.Attempt, answers: Mapping[str, str]
) -> dict[tuple[str, str], Fraction]:
    """The chance of each outcome with its first row (empty unless it is a miscast with a table), as if forced."""
    explorer, rules = Explorer(), rulebook(mage.ruleset)
    chances = _by_row(rules, _endings(explorer, campaign, rulebook, mage, attempt, answers), explorer)
    if attempt.miscast and any(outcome != "miscast" for outcome, _ in chances):
        casting.require_miscast_to_count(rules)
    return chances


def possible_odds(
    campaign: Campaign, rulebook: Rulebook, mage: Mage, attempt: casting.Attempt, answers: Mapping[str, str]
) -> list[dict[tuple[str, str], Fraction]]:
    """As `odds`, once for each value of the stats that the cast reads and that the player was not told."""
    found = []
    pending = [dict(answers)]
    while pending:
        supposed = pending.pop()
        try:
            found.append(odds(campaign, rulebook, mage, attempt, supposed))
        except _ReadsAnUnknown as unknown:
            pending += [supposed | {unknown.key: str(value)} for value in _values_within(unknown.bounds)]
            if len(found) + len(pending) > limits.ODDS_OF_AN_UNKNOWN:
                raise
    return found


def _values_within(bounds: Bounds) -> list[int]:
    """Each value of a short range; and of any other, both ends. An open end is taken to be far off."""
    least = min(bounds.greatest or 0, 0) - _FAR_OFF if bounds.least is None else bounds.least
    greatest = max(least, 0) + _FAR_OFF if bounds.greatest is None else bounds.greatest
    if greatest - least > _SHORT_RANGE:
        return [least, greatest]
    return list(range(least, greatest + 1))


def miscast_chance(
    campaign: Campaign, rulebook: Rulebook, mage: Mage, attempt: casting.Attempt, answers: Mapping[str, str]
) -> Fraction:
    """As the sum of the miscasts in `odds`, but it reads no row of a table."""
    endings = _endings(Explorer(), campaign, rulebook, mage, attempt, answers)
    return Fraction(1) - endings.get(("success", ""), 0) - endings.get(("failure", ""), 0)


def _endings(
    explorer: Explorer,
    campaign: Campaign,
    rulebook: Rulebook,
    mage: Mage,
    attempt: casting.Attempt,
    answers: Mapping[str, str],
) -> dict[_Ending, Fraction]:
    inputs = _OpenInput(explorer, answers)
    setup = Ledger(campaign, rulebook, inputs, STEP_PLAYER, quiet=True)
    start = casting.cast_scope(setup.scopes.of(mage), attempt)
    casting.skip_opening(setup, start)
    program = deciding_steps(start.rules, mage.effects.values())
    # Only the caster and their running spells can change the outcome, so nobody else is copied.
    people = {mage.uid: mage} | {bearer.uid: bearer for bearer, _ in campaign.kept_by(mage.uid)}
    scratch = replace(campaign, mages={}, reminders={}, secrets={}, last_answers={})
    # A row that a secret effect rolls as it ends is no miscast, so that much secrecy must be kept.
    ending = [effect.key for effect in mage.effects.values() if effect.rule.on_end]
    secrets = dict.fromkeys(secrecy.still_secret(campaign, ending), True)

    def run() -> _Ending:
        scratch.mages = {uid: _scratch_copy(each) for uid, each in people.items()}
        scratch.world = dict(campaign.world)
        scratch.secrets = dict(secrets)
        ledger = Ledger(scratch, rulebook, inputs, STEP_PLAYER, quiet=True)
        scope = ledger.scopes.of(scratch.mages[mage.uid]).with_values(start.variables)
        allowed = scope.budget.left
        interpreter = Interpreter(ledger, scope)
        interpreter.rows.stops_at_the_first = True
        try:
            return casting.outcome_of(interpreter, program), ""
        except FirstRow as first:
            return "miscast", first.row
        except FirstTable as first:
            return first.table, first.dice
        finally:
            explorer.spend(allowed - scope.budget.left)

    return explorer.chances(run)


def _by_row(rules: Ruleset, endings: dict[_Ending, Fraction], explorer: Explorer) -> dict[tuple[str, str], Fraction]:
    chances: dict[tuple[str, str], Fraction] = defaultdict(Fraction)
    for (word, detail), chance in endings.items():
        if isinstance(detail, str):
            chances[word, detail] += chance
            continue
        prefix = row_id(rules, word, "")
        for row, share in chances_by(detail, partial(row_for, rules.tables[word]), explorer).items():
            chances["miscast", prefix + row] += chance * share
    return dict(chances)


def _scratch_copy(mage: Mage) -> Mage:
    copy = replace(mage, spells={}, effects={}, notes={})  # so that nothing is sorted again
    copy.stats, copy.maxima, copy.following = dict(mage.stats), dict(mage.maxima), list(mage.following)
    copy.rested_since, copy.spells, copy.effects = dict(mage.rested_since), dict(mage.spells), dict(mage.effects)
    return copy
