"""Trying a row of a ruleset's table, to see what it would do to a mage."""

from contextlib import suppress
from typing import Self

from msgspec.structs import replace

from tracker.actions.campaigns.session import Session
from tracker.actions.changes.casts import Cast
from tracker.actions.parameters import Pairs
from tracker.actions.rulesets import ruleset_files
from tracker.actions.rulesets.rulebook_text import row_in_full
from tracker.actions.transaction import Transaction
from tracker.actions.typed import stats
from tracker.base.errors import Refused
from tracker.base.text import match_id
from tracker.engine.expressions.scope import NoValueYet, Scope, Throw
from tracker.engine.journal.events import Headline, RowHit
from tracker.engine.play import casting, spell_questions, survey
from tracker.engine.play.inputs import QuestionRequest, RollRequest
from tracker.engine.play.interpreter import Interpreter
from tracker.engine.play.signals import Barred, Ended
from tracker.engine.state import Mage
from tracker.engine.stats import fields
from tracker.rules.schema import Ruleset
from tracker.rules.tables import find_row, row_id
from tracker.views.forms import field_views, readable
from tracker.views.guard import offered
from tracker.views.reader import CampaignReader, Ref
from tracker.views.records import Choice, FieldView

NEW_MAGE = "Test mage"
_SPELL = "Test spell"


class TryRow(Cast, frozen=True, kw_only=True):
    """A forced miscast, to be performed in a `ScratchSession`. It is no step of any campaign, so it is not registered.

    With no `mage`, a new one casts. With no `row`, the dice find one. A question that has no given answer takes its
    assumed one, but with `asks`, those that come up from the row on are put to the user.
    """

    title = "Try a row"

    ruleset: str
    mage: Ref = ""
    spell: Ref = _SPELL
    asks: bool = False

    def resolved(self, reader: CampaignReader) -> Self:
        return replace(self, ruleset=_usable(reader, self.ruleset))

    def check_question(self, reader: CampaignReader, word: str) -> None:
        rules = reader.rules(self.ruleset)
        match_id(word, [*rules.questions, *spell_questions.question_keys(rules)], f"{rules.name} has no question")

    def apply(self, tx: Transaction) -> Headline:
        uid = self._caster(tx).uid
        attempt = self._attempt(tx.rules(self.ruleset))
        untouched = tx.state.clone()
        try:
            if not self._cast_reaches_a_row(tx, tx.state.mages[uid], attempt):
                tx.continue_from(untouched)
                self._roll_the_table_alone(tx, tx.state.mages[uid], attempt)
        except Barred as barred:
            raise Refused(str(barred)) from None  # without the advice to force it
        tx.outcome = "miscast"
        mage = tx.state.mages[uid]
        row = next(event.row for event in tx.ledger.journal.events if isinstance(event, RowHit))
        return tx.headline(f"{mage.name} tries row {row} (nothing is saved)", mage)

    def _caster(self, tx: Transaction) -> Mage:
        rules = tx.rules(self.ruleset)
        if self.mage:
            mage = tx.mage(self.mage)
            if mage.ruleset != self.ruleset:
                raise Refused(f"{mage.name} does not play by {rules.name}. Choose a mage who does, or name none.")
            return mage
        mage = Mage(tx.ledger.uids.new("mage"), NEW_MAGE, self.ruleset)
        stats.fill_sheet(tx, mage, {}, rules.stats)
        tx.state.mages[mage.uid] = mage
        return mage

    def _attempt(self, rules: Ruleset) -> casting.Attempt:
        specs = {**rules.spell, **fields.cast_fields(rules)}
        given = fields.parse_values(specs, self.fields, f"A cast in {rules.name} has no field")
        return casting.Attempt(
            spell=_SPELL,
            values={key: value for key, value in given.items() if key in rules.spell or key in rules.cast},
            miscast=True,
            forced=True,
            picked=None if self.row is None else find_row(rules, self.row, in_any_table=True),
            target=str(given.get(fields.target_key(rules), "")),
        )

    def _cast_reaches_a_row(self, tx: Transaction, mage: Mage, attempt: casting.Attempt) -> bool:
        """Makes the whole cast where the ruleset allows that, since a row may read what the casting steps set."""
        rules = tx.rules(self.ruleset)
        if rules.casting.always_rolls or not any(rules.tables[key].miscast for key in attempt.picked or rules.tables):
            return False
        if "miscast" not in survey.names_read(rules, rules.casting.opening + rules.casting.steps):
            return False
        with tx.ledger.taking_from(_Assuming(tx, self.asks)):
            casting.cast(tx.ledger, mage, attempt)
        return _has_hit_a_row(tx)

    def _roll_the_table_alone(self, tx: Transaction, mage: Mage, attempt: casting.Attempt) -> None:
        scope = casting.cast_scope(tx.ledger.scopes.of(mage), replace(attempt, miscast=False))
        step = {"table": next(iter(attempt.picked or scope.rules.tables))}
        try:
            with tx.ledger.taking_from(_Assuming(tx, self.asks)), suppress(Ended):
                Interpreter(tx.ledger, scope, attempt.picked).run((step,))
        except NoValueYet:
            raise Refused(
                "That cannot be tried by itself: it reads a value that only earlier steps set. Try it in a real cast."
            ) from None


class _Assuming:
    """The transaction's dice and answers, with the assumed answer where none is given and none is to be asked for."""

    def __init__(self, tx: Transaction, asks: bool) -> None:
        self._tx = tx
        self._asks = asks

    def roll(self, request: RollRequest) -> Throw:
        return self._tx.inputs.roll(request)

    def answer(self, request: QuestionRequest) -> str:
        is_asked = self._asks and _has_hit_a_row(self._tx)
        if not is_asked:
            request = replace(request, optional=True)
        return self._tx.inputs.answer(request)


def _has_hit_a_row(tx: Transaction) -> bool:
    return any(isinstance(event, RowHit) for event in tx.ledger.journal.events)


def _usable(reader: CampaignReader, word: str) -> str:
    """The ruleset's id. A broken file is refused: trying the campaign's last good copy would mislead its author."""
    ruleset = reader.ruleset_id(word)
    if ruleset in reader.library.paths():
        reader.library.snapshot(ruleset)
    rules = reader.rules(ruleset)
    if not rules.tables:
        raise Refused(f"{rules.name} has no table, so there is no row to try.")
    return ruleset


@offered
def rows(session: Session, ruleset: str, table: str) -> list[Choice]:
    _, rules = ruleset_files.load(session, ruleset)
    table = match_id(table, rules.tables, f"{rules.name} has no table")
    return [Choice(row_id(rules, table, key), key, row_in_full(row)) for key, row in rules.tables[table].rows.items()]


@offered
def form(session: Session, trial: TryRow, typed: Pairs) -> list[FieldView]:
    """The fields of the spell and of the cast, with defaults that follow what is typed."""
    reader = session.reader()
    rules = reader.rules(trial.ruleset)
    mage = reader.mage(trial.mage) if trial.mage else Mage(0, NEW_MAGE, trial.ruleset)
    specs = {**rules.spell, **rules.cast}
    scope = Scope(reader.state, rules, mage).with_values(readable(specs, typed))
    return field_views(specs, scope, dict(trial.fields))
