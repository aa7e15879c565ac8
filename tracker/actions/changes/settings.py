"""A campaign's own rules of play."""

from contextlib import ExitStack
from typing import Annotated, Literal

from tracker.actions.action import Action, NothingToDo
from tracker.actions.parameters import Known, Pairs, Parameter
from tracker.actions.rulesets import ruleset_files
from tracker.actions.transaction import Transaction
from tracker.base.errors import Refused
from tracker.base.text import counted
from tracker.engine import secrecy, sides
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal.events import GM_ONLY, Headline
from tracker.engine.play import learning
from tracker.engine.state import Mage
from tracker.engine.stats import fields, misfits
from tracker.views.forms import field_views
from tracker.views.guard import offered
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
        if self.switch == "on" and tx.is_wizard:
            raise Refused("A wizard's campaign has no secrets to keep from you. For solo play, turn wizard off first.")
        tx.state.solo = self.switch == "on"
        if tx.state.solo:
            return tx.headline("Solo play is on: secrets are kept from you")
        return tx.headline("Solo play is off")


class SetWizard(Action, frozen=True, kw_only=True):
    """Mark the campaign as your own record of someone else's game.

    It then has no secrets and no seats, the app asks for real dice, and ? stands for what you were not told.
    """

    command = "wizard"
    example = "wizard on"
    title = "One wizard: make this campaign my own record"

    switch: Annotated[Literal["on", "off"], Parameter("One wizard")]

    def apply(self, tx: Transaction) -> Headline:
        if tx.is_wizard == (self.switch == "on") and not tx.ledger.people.is_played_again:
            raise NothingToDo(f"Wizard is {self.switch} already")
        if self.switch == "on":
            return self._turn_on(tx)
        return self._turn_off(tx)

    def _turn_on(self, tx: Transaction) -> Headline:
        """The secrets are only set aside, so that a GM who turns it off again has given none of them away."""
        _refuse_wizard_on(tx)
        tx.state.wizard = True
        text = "This is now your own wizard's campaign"
        shown = secrecy.count_secrets(tx.state)
        if shown:
            return _about_secrets(tx, text, f"it shows {counted(shown, 'secret')}")
        return tx.headline(text)

    def _turn_off(self, tx: Transaction) -> Headline:
        learning.refuse_if_anything_is_unknown(list(tx.state.mages.values()))
        tx.state.wizard = False
        for mage in tx.state.mages.values():
            sides.put_on_side(tx.state, mage, mage.side)  # which closes the sheet of a foe who came meanwhile
        text = "This is no longer a wizard's campaign"
        kept = secrecy.count_secrets(tx.state)
        if kept:
            return _about_secrets(tx, text, f"it keeps {counted(kept, 'secret')} again")
        return tx.headline(text)


@offered
def secrets_that_wizard_shows(reader: CampaignReader) -> int:
    """How many secrets `wizard on` would show. It refuses as that would."""
    _refuse_wizard_on(reader)
    return secrecy.count_secrets(reader.state)


def _refuse_wizard_on(reader: CampaignReader) -> None:
    """Refuses a campaign that cannot become a wizard's, or a viewer who may not make it one."""
    if reader.is_solo:
        raise Refused("A campaign cannot be both solo and a wizard's. Turn solo play off first.")
    if reader.for_players:
        raise Refused("A wizard's campaign shows every secret, so this cannot be done in the player view.")
    if reader.state.waiting:
        raise Refused("A wizard's campaign has no seats. First resume or drop what waits at one.")


def _about_secrets(tx: Transaction, text: str, count: str) -> Headline:
    """Players do not read how many secrets there are."""
    return tx.stamped(Headline(text=f"{text}: {count}", cover=text, clouded_by=[GM_ONLY]))
