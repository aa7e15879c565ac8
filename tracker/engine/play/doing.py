"""Running one of a ruleset's actions."""

from tracker.base.errors import Refused
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal.events import Answered, AnyEvent, ByHand, Rolled, Said, StatChanged
from tracker.engine.journal.veil import event_seen
from tracker.engine.journal.wording import NOTHING_TO_HEAL
from tracker.engine.play import running, spell_state, unentered
from tracker.engine.play.figures import Figure, give_name, guises_of
from tracker.engine.play.interpreter import Interpreter
from tracker.engine.play.ledger import Ledger
from tracker.engine.play.narrator import Narrator
from tracker.engine.play.scopes import Readings
from tracker.engine.play.signals import NO_REASON, Barred, Ended
from tracker.engine.state import Guises, Mage, Values
from tracker.engine.stats import blockers, fields
from tracker.rules.schema import ActionRule
from tracker.rules.vocabulary import AMOUNT, COMMON_ACTIONS, CRITICAL, HEAL, HURT, SPELL, SPELL_WARD, WARD


def do(
    ledger: Ledger,
    mage: Mage,
    key: str,
    values: Values,
    caller: Interpreter | None = None,
    guises: Guises | None = None,
) -> None:
    """Runs the action. For a common one that the ruleset lacks, it says what to apply by hand.

    `caller` is the run whose step this is, if any. The action then needs nothing, and is as secret as that step.
    `guises` are those of the values.
    """
    scope = ledger.scopes.of(mage).with_values(values, guises)
    run = Interpreter(ledger, scope)
    own_caller = None
    if caller:
        run.effect = caller.effect
        run.narrator.concealed_by = caller.narrator.concealed_by
        if caller.mage.uid == mage.uid:
            own_caller = caller
            run.fate = caller.fate
    rule = scope.rules.actions.get(key)
    if rule is None:
        if key in (*COMMON_ACTIONS, WARD):
            leave_to_the_table(run.narrator, key, Figure(int(values[AMOUNT]), scope.guises.get(AMOUNT)))
        return
    _fill_fields(run, rule, own_caller)
    before = None
    # On the clock, and in an effect's own steps, nobody has just been told of an amount.
    if key in (HURT, HEAL) and not ledger.quiet and (caller is None or caller.fate is not None):
        before = ledger.scopes.readings(mage)
    first_event = len(ledger.journal.events)
    try:
        if not (caller or ledger.resumed):
            _check_needs(run, rule)
        run.run(rule.steps)
    except Ended as ended:
        # An action's own `end` stops only the action. A row's means the same however the cast has reached it.
        if ended.in_a_row and own_caller and run.deciding_rows is not run.rows:
            raise
    except Barred as barred:
        raise Refused(f"{mage.name} cannot {(rule.label or key).lower()}: {barred}.") from None
    spell_state.tell_of_defaults(run.narrator)
    if before:
        text = f"The {'damage' if key == HURT else 'healing'} has no effect."
        if key == HEAL and _is_unhurt(scope, before):
            text = NOTHING_TO_HEAL
        elif key == HEAL and rule.about:
            text += f" The rule: {rule.about}"
        _tell_if_idle(run.narrator, text, before, ledger.journal.events[first_event:])
    if key == HURT and values.get(AMOUNT):
        running.lift_what_damage_ends(ledger, mage)


def _is_unhurt(scope: Scope, readings: Readings) -> bool:
    """Whether all that damage and healing move seems whole: each such pool full, and each count of harm at 0."""
    moved = [key for action in (HURT, HEAL) for key in unentered.changed_by_action(scope.rules, action)]
    health = [readings.seen[key] for key in moved if key in readings.seen]
    return bool(health) and all(reading.value == (reading.maximum or 0) for reading in health)


def _fill_fields(run: Interpreter, rule: ActionRule, own_caller: Interpreter | None) -> None:
    """The action gets the spell that it names, or else the one that its mage's calling step has in hand."""
    scope = run.scope
    if SPELL in scope.variables:
        spell = blockers.find_spell(run.mage, str(scope.variables[SPELL]))
        if spell:
            scope.variables |= spell_state.values_of(scope, spell)
    elif own_caller:
        for name, value in spell_state.in_hand(own_caller.scope).items():
            if name == SPELL or name not in rule.fields:
                give_name(scope, name, Figure(value, own_caller.scope.guises.get(name)))
    if SPELL in rule.fields:
        run.subject = str(scope.lookup(SPELL))
    fields.complete({name: field for name, field in rule.fields.items() if name != SPELL}, scope)


def _check_needs(run: Interpreter, rule: ActionRule) -> None:
    lack = blockers.shortfall(run.scope, rule.needs)
    if lack and run.ledger.for_players:
        lack = blockers.shortfall(run.ledger.scopes.as_seen(run.scope), rule.needs) or NO_REASON
    if lack:
        raise Barred(lack)


def leave_to_the_table(narrator: Narrator, action: str, amount: Figure[int], stranger: str = "") -> None:
    """Says what to apply by hand. A solo player has no GM to do it, and so is told the true amount."""
    event = ByHand(action=action, amount=amount.value, stranger=stranger)
    if amount.guise and not narrator.ledger.campaign.solo:
        event.guises = {"amount": amount.guise}
    narrator.tell(event)


def _tell_if_idle(narrator: Narrator, text: str, before: Readings, events: list[AnyEvent]) -> None:
    """Says so if the action changed nothing; and to the players, if it seemed not to."""
    ledger, mage = narrator.ledger, narrator.scope.mage
    news = [event for event in events if not isinstance(event, Rolled | Said | Answered | StatChanged)]
    after = ledger.scopes.readings(mage)
    is_idle = before.true == after.true and not news
    seems_idle = before.seen == after.seen and not any(event_seen(ledger.campaign, event) for event in news)
    secrets = ledger.scopes.secrets_of(mage)
    if is_idle and (seems_idle or narrator.is_unseen):
        narrator.tell(Said(text=text))
    elif is_idle and secrets:
        narrator.tell(Said(text=text, clouded_by=secrets))
    elif seems_idle and secrets and not narrator.is_unseen:
        narrator.tell(Said(cover=text, clouded_by=secrets))


def apply_amount(
    ledger: Ledger,
    mage: Mage,
    key: str,
    amount: Figure[int],
    caller: Interpreter | None = None,
    is_critical: bool = False,
) -> None:
    """Runs a common action for a spell or a step. An amount past the action's own bounds stops at them.

    An action that has the field `critical` is told of a critical hit.
    """
    scope = ledger.scopes.of(mage)
    if key == WARD and SPELL_WARD in scope.rules.actions:
        key = SPELL_WARD
    rule = scope.rules.actions.get(key)
    if key in (WARD, SPELL_WARD) and not (rule and _takes_an_amount(rule)):
        leave_to_the_table(Narrator(ledger, scope), WARD, amount)
        return
    values: Values = {}
    if rule:
        low, high = fields.bounds(rule.fields[AMOUNT], scope)
        amount = amount.changed(lambda figure: max(low, min(figure, high)))
        if is_critical and CRITICAL in rule.fields and "yes" in rule.fields[CRITICAL].choices:
            values[CRITICAL] = "yes"
    do(ledger, mage, key, values | {AMOUNT: amount.value}, caller, guises_of({AMOUNT: amount}))


def _takes_an_amount(rule: ActionRule) -> bool:
    return AMOUNT in rule.fields and not (rule.fields[AMOUNT].text or rule.fields[AMOUNT].choices)
