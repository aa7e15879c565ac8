"""A rest that the whole party takes together."""

from typing import Annotated, Self

from msgspec.structs import replace

from tracker.actions.action import Action
from tracker.actions.changes.time import pass_time
from tracker.actions.parameters import Known, Pairs, Parameter, Unasked
from tracker.actions.transaction import Transaction
from tracker.base.errors import Refused
from tracker.base.text import label_of, whole_number
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal.events import Headline, Said
from tracker.engine.play import doing
from tracker.engine.state import Mage, Values
from tracker.engine.stats import blockers, fields
from tracker.rules.schema import ActionRule
from tracker.views.guard import offered
from tracker.views.reader import CampaignReader
from tracker.views.records import FieldView, View
from tracker.views.sheets import stat_view


class RestView(View, frozen=True):
    """The rest that the party can take. `spends` is the label of what each one may spend on it, if anything."""

    title: str
    seconds: int
    spends: str


def _rest_of(reader: CampaignReader, mage: Mage) -> tuple[str, ActionRule]:
    rules = reader.rules(mage.ruleset)
    key = rules.party_rest
    if key is None:
        raise Refused(f"{mage.name} plays by {rules.name}, which has no such rest.")
    return key, rules.actions[key]


def _resting(reader: CampaignReader, mages: list[Mage]) -> list[Mage]:
    """Those of the party whose ruleset has a rest."""
    party = [mage for mage in mages if mage.side == "party" and not mage.retired]
    return [mage for mage in party if reader.rules(mage.ruleset).party_rest]


def _described(reader: CampaignReader, mages: list[Mage]) -> RestView:
    """Where their rulesets differ, the rest is the longest of theirs."""
    rests = []
    for mage in mages:
        key, rule = _rest_of(reader, mage)
        spends = "".join(fields.label(name, field) for name, field in rule.fields.items())
        title = f"{rule.label or label_of(key)} for the party"
        rests.append(RestView(title, reader.scope(mage).seconds(str(rule.rest)), spends))
    if not rests:
        raise Refused("Nobody in the party plays by a ruleset that has such a rest. To let time pass, advance it.")
    return max(rests, key=lambda rest: rest.seconds)


@offered
def party_rest(reader: CampaignReader) -> RestView:
    return _described(reader, _resting(reader, reader.mages()))


def _lack(scope: Scope, rule: ActionRule, amount: int) -> str | None:
    return blockers.shortfall(scope.with_values(dict.fromkeys(rule.fields, amount)), rule.needs)


def _amount_fields(reader: CampaignReader, known: Known, typed: Pairs) -> list[FieldView]:
    """A line for each who has something to spend, with how they stand in what the rest needs."""
    views = []
    for mage in _resting(reader, reader.mages()):
        scope, (_, rule) = reader.scope(mage), _rest_of(reader, mage)
        if rule.fields and not _lack(scope, rule, 0):
            stats = [stat_view(scope, key) for key in rule.needs]
            standing = ", ".join(f"{stat.label} {stat.figure}" for stat in stats)
            views.append(FieldView(mage.name, mage.name, default=f"0   {standing}", help=standing))
    return views


class Rest(Action, frozen=True, kw_only=True):
    """Rest the whole party as its ruleset says, and let that time pass.

    N is what that mage spends on it, such as hit dice. The others spend nothing. Anyone else who is named rests too.
    """

    command = "rest"
    example = "rest Sable=1"
    title = "Take a short rest, all together"
    kind = "advance"
    rolls = True

    amounts: Annotated[Pairs, Parameter("Amounts", metavar="NAME=N", fields=_amount_fields)] = {}
    spent: Unasked[tuple[tuple[int, int], ...]] = ()  # each uid with its amount, so that a new name changes nothing

    def completed(self, reader: CampaignReader) -> Self:
        spent = dict(self.spent)
        for name, text in self.amounts.items():
            mage = reader.sheet_of(name)
            if mage.uid in spent:
                raise Refused(f"{mage.name} is named twice. Give one number for each.")
            spent[mage.uid] = whole_number(text.strip() or "0", f"The number for {mage.name}")
        return replace(self, amounts={}, spent=tuple(spent.items()))

    def heading(self, reader: CampaignReader) -> str:
        return party_rest(reader).title

    def apply(self, tx: Transaction) -> Headline:
        spent = dict(self.spent)
        named = [tx.mage(uid) for uid in spent]
        for mage in named:
            _check(tx, mage, spent[mage.uid])
        party = _resting(tx, tx.state.roster())
        mages = [mage for mage in tx.state.roster() if mage in party or mage in named]
        in_sight = [mage for mage in mages if tx.find_mage(mage.name)]  # a hidden one must not shape the headline
        rest = _described(tx, in_sight)
        able = [mage for mage in mages if _can_rest(tx, mage, spent.get(mage.uid, 0))]
        # A night's sleep at 06:00, even in its last second, would make this rest a long one.
        after_the_rest = tx.state.now + rest.seconds + 1
        # What a rest gives comes at its end, when the spells of the last fight have run out.
        pass_time(tx, rest.seconds, with_rest=True, awake_until=after_the_rest)
        for mage in able:
            amount = spent.get(mage.uid, 0)
            if _can_rest(tx, mage, amount):
                key, rule = _rest_of(tx, mage)
                values: Values = dict.fromkeys(rule.fields, amount)
                with tx.ledger.rolled_by("player"):
                    doing.do(tx.ledger, mage, key, values)
        return tx.headline(rest.title)


def _check(tx: Transaction, mage: Mage, amount: int) -> None:
    """Refuses what the mage cannot spend, before any time has passed."""
    if mage.retired:
        raise Refused(f"{mage.name} is retired.")
    scope, (_, rule) = tx.scope_for_checks(mage), _rest_of(tx, mage)
    if amount and not rule.fields:
        raise Refused(f"{mage.name} spends nothing on a rest. Give 0, or leave them out.")
    for name, field in rule.fields.items():
        label = f"{mage.name}'s {fields.label(name, field).lower()}"
        fields.check_value(name, replace(field, label=label), amount, scope)
    lack = _lack(scope, rule, amount)
    if amount and lack:
        raise Refused(f"{mage.name} cannot rest so: {lack}.")


def _can_rest(tx: Transaction, mage: Mage, amount: int) -> bool:
    """If not, the report says so."""
    if _lack(tx.ledger.scopes.of(mage), _rest_of(tx, mage)[1], amount) is None:
        return True
    tx.ledger.journal.record(Said(text="In no state to gain from the rest."), mage)
    return False
