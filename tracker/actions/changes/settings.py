"""A campaign's own rules of play."""

from contextlib import ExitStack
from typing import Annotated, Literal

from tracker.actions.action import Action
from tracker.actions.parameters import Known, Pairs, Parameter
from tracker.actions.rulesets import ruleset_files
from tracker.actions.transaction import Transaction
from tracker.base.errors import Refused
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal.events import Headline
from tracker.engine.state import Mage
from tracker.engine.stats import fields, misfits
from tracker.views.forms import field_views
from tracker.views.reader import CampaignReader
from tracker.views.records import FieldView


def _house_rule_fields(reader: CampaignReader, known: Known, typed: Pairs) -> list[FieldView]:
    ruleset = reader.ruleset_id(known["ruleset"])
    rules = reader.rules(ruleset)
    if not rules.house_rules:
        raise Refused(f"{rules.name} has no house rules.")
    chosen = misfits.fitting(rules.house_rules, reader.visible.house_rules.get(ruleset, {}))
    return field_views(rules.house_rules, Scope(reader.visible, rules, Mage(0, "", ruleset)), chosen)


class SetHouseRules(Action, frozen=True, kw_only=True):
    """Set house rules for this campaign. They hold for later casts."""

    command = "rule"
    example = "rule puissance check=d20"
    title = "Set house rules"

    ruleset: Annotated[str, Parameter("Ruleset", choices=ruleset_files.choices)]
    values: Annotated[Pairs, Parameter("House rules", metavar="KEY=V", fields=_house_rule_fields)]

    def apply(self, tx: Transaction) -> Headline:
        ruleset = tx.ruleset_id(self.ruleset)
        rules = tx.rules(ruleset)
        chosen = fields.parse_values(rules.house_rules, self.values, f"{rules.name} has no house rule")
        for key, value in chosen.items():
            fields.check_value(key, rules.house_rules[key], value, Scope(tx.state, rules, Mage(0, "", ruleset)))
        # A pool's maximum may follow a house rule.
        followers = [mage for mage in tx.state.mages.values() if mage.ruleset == ruleset and mage.following]
        with ExitStack() as stack:
            for mage in followers:
                stack.enter_context(tx.ledger.stats.watching(mage))
            tx.state.house_rules.setdefault(ruleset, {}).update(chosen)
            for mage in followers:
                tx.ledger.stats.fit_pools(mage)
        listed = ", ".join(f"{key} = {value}" for key, value in chosen.items())
        return tx.headline(f"House rules for {rules.name}: {listed or 'no change'}")


class SetSolo(Action, frozen=True, kw_only=True):
    """Switch solo play, in which the campaign keeps secrets from you."""

    command = "solo"
    example = "solo on"
    title = "Solo play: keep secrets from me"

    switch: Annotated[Literal["on", "off"], Parameter("Solo play")]

    def apply(self, tx: Transaction) -> Headline:
        tx.state.solo = self.switch == "on"
        if tx.state.solo:
            return tx.headline("Solo play is on: secrets are kept from you")
        return tx.headline("Solo play is off")
