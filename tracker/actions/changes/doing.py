"""The actions that a ruleset names."""

import re
from typing import Annotated

from tracker.actions import targets
from tracker.actions.action import Action
from tracker.actions.parameters import Known, Pairs, Parameter
from tracker.actions.targets import MageRef
from tracker.actions.transaction import Transaction
from tracker.actions.typed import unclear
from tracker.base.errors import Refused
from tracker.base.text import find_id, label_of, match_id
from tracker.dice.evaluate import DiceOnly, evaluate
from tracker.dice.syntax import parse
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal.events import Blow, Headline
from tracker.engine.play import blows, doing, unentered
from tracker.engine.play.narrator import Narrator
from tracker.engine.state import Mage, Values
from tracker.engine.stats import fields
from tracker.engine.stats.shown import is_shown
from tracker.rules.schema import ActionRule, Field
from tracker.rules.vocabulary import AMOUNT, COMMON_ACTIONS, HEAL, HURT, PAY, SPELL, WARD
from tracker.views.forms import AMOUNT_HELP, field_views, readable
from tracker.views.reader import CampaignReader, Ref
from tracker.views.records import Choice, FieldView

_BY_HAND = ActionRule(steps=(), about="This ruleset leaves it to the table.", fields={AMOUNT: Field()})
_HEADLINES = {HURT: "{mage} takes {amount} damage", HEAL: "{mage} is healed by {amount}", PAY: "{mage} pays {amount}"}


def _rules(reader: CampaignReader, mage: Mage) -> dict[str, ActionRule]:
    own = reader.rules(mage.ruleset).actions
    return own | {key: _BY_HAND for key in (*COMMON_ACTIONS, WARD) if key not in own}


def _rule(reader: CampaignReader, mage: Mage, word: str) -> tuple[str, ActionRule]:
    rules = _rules(reader, mage)
    key = match_id(word, rules, f"{reader.rules(mage.ruleset).name} has no action")
    return key, rules[key]


def _choices(reader: CampaignReader, known: Known) -> list[Choice]:
    scope = reader.scope(reader.mage(known["mage"]))
    rules = {key: rule for key, rule in scope.rules.actions.items() if is_shown(scope, rule.shown)}
    return [Choice(key, rule.label or label_of(key), rule.about) for key, rule in rules.items()]


def _is_required(field: Field) -> bool:
    return field.default is None and (field.dice or not (field.text or field.choices))


def _fields(reader: CampaignReader, known: Known, typed: Pairs) -> list[FieldView]:
    mage = reader.mage(known["mage"])
    specs = {key: field for key, field in _rule(reader, mage, known["action"])[1].fields.items() if key != SPELL}
    views = []
    for view in field_views(specs, reader.scope(mage).with_values(readable(specs, typed)), {}):
        if _is_required(specs[view.key]):
            views.append(FieldView(view.key, view.label, help=view.help or AMOUNT_HELP))
        else:
            views.append(view)
    return views


def _takes_a_spell(reader: CampaignReader, known: Known) -> bool:
    return SPELL in _rule(reader, reader.mage(known["mage"]), known["action"])[1].fields


_SPELL_IN_A_FORM = Parameter("Spell", target=targets.SPELL, shown=_takes_a_spell, in_command=False)


class Do(Action, frozen=True, kw_only=True):
    """Run an action of the mage's ruleset, such as hurt, heal or pay. A number may be given as dice."""

    command = "do"
    example = "do Ila hurt amount=7"
    title = "Do an action of this mage's ruleset"
    rolls = True
    for_seats = True

    mage: MageRef
    action: Annotated[str, Parameter("Action", choices=_choices)]
    spell: Annotated[Ref | None, _SPELL_IN_A_FORM] = None
    fields: Annotated[
        Pairs, Parameter("Fields", metavar="FIELD=V", fields=_fields, check=unclear.check_action_fields)
    ] = {}

    def is_damage(self, seat: CampaignReader) -> bool:
        return bool(find_id(self.action, [HURT]))

    def check_seat(self, seat: CampaignReader) -> None:
        seat.require_own(self.mage)

    def subject(self, reader: CampaignReader) -> str:
        key, rule = _rule(reader, reader.mage(self.mage), self.action)
        return rule.label or label_of(key)

    def heading(self, reader: CampaignReader) -> str:
        return f"{reader.mage(self.mage).name}: {self.subject(reader)}"

    def apply(self, tx: Transaction) -> Headline:
        mage = tx.mage(self.mage)
        key, rule = _rule(tx, mage, self.action)
        is_open = key in (HURT, HEAL) and not rule.needs
        if not is_open:
            tx.sheet_of(mage.uid)
        with tx.ledger.rolled_by("player"):
            values = self._values(tx, mage, key, rule)
            tx.ledger.people.note_names_in(*values.values())
            if mage.unentered and key in (HURT, HEAL):
                for stat in unentered.changed_by_action(tx.rules(mage.ruleset), key):
                    mage.unentered.pop(stat, None)
            doing.do(tx.ledger, mage, key, values)
        if is_open and AMOUNT in values:
            blows.record(tx.ledger, mage, Blow(action=key, amount=int(values[AMOUNT])))
        text = f"{mage.name}: {rule.label or label_of(key)}"
        if key in _HEADLINES and AMOUNT in values:
            text = _HEADLINES[key].format(mage=mage.name, amount=values[AMOUNT])
        elif values:
            told = fields.in_words(rule.fields, values)
            terms = [str(value) if name == SPELL else f"{name}: {value}" for name, value in told.items()]
            text += f" ({', '.join(terms)})"
        if is_open:
            return tx.headline(text, mage)
        return tx.sheet_headline(text, mage)

    def _values(self, tx: Transaction, mage: Mage, key: str, rule: ActionRule) -> Values:
        missing = f"The action {key} has no field"
        typed = {match_id(word, rule.fields, missing): text for word, text in self.fields.items()}
        scope, values = tx.ledger.scopes.of(mage), Values()
        for name, field in rule.fields.items():
            text = typed.get(name, "").strip()
            if name == SPELL:
                values[name] = _spell_name(tx, mage, key, self.spell or text)
            elif text and not (field.text or field.choices) and has_dice(text):
                total = rolled(tx, mage, text, f"the {fields.label(name, field).lower()}")
                values[name] = max(total, fields.bounds(field, scope.with_values(values))[0])
            elif text:
                values[name] = fields.parse_value(name, field, text if field.text else added_up(text))
            elif _is_required(field):
                raise Refused(f"The action {key} needs its {name}, as in {name}=3.")
        for name, value in values.items():
            if name != SPELL:
                fields.check_value(name, rule.fields[name], value, scope.with_values(values))
        return values


def _spell_name(tx: Transaction, mage: Mage, action: str, ref: Ref) -> str:
    if not ref:
        raise Refused(f"The action {action} needs its spell, as in spell=NAME.")
    return tx.spell(mage, ref).name


def rolled(tx: Transaction, mage: Mage, dice: str, why: str) -> int:
    def work(scope: Scope) -> int:
        return scope.as_whole(evaluate(parse(dice), DiceOnly(scope.roll)))

    return Narrator(tx.ledger, tx.ledger.scopes.of(mage)).amount(dice, work, why).value


def added_up(text: str) -> str:
    """The total of "14+15", and any other text as it is."""
    if re.fullmatch(r"[0-9]{1,7}( *\+ *[0-9]{1,7})+", text.strip()):
        return str(sum(map(int, text.split("+"))))
    return text


def has_dice(text: str) -> bool:
    try:
        return parse(text).rolls_dice()
    except Refused:
        return False
