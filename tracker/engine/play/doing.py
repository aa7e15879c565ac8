"""Running one of a ruleset's actions."""

from tracker.base.errors import Refused
from tracker.engine.journal.events import Answered, AnyEvent, ByHand, Rolled, Said, StatChanged
from tracker.engine.journal.veil import event_seen
from tracker.engine.play import interpreter, spell_state
from tracker.engine.play.figures import Figure, give_name, guises_of
from tracker.engine.play.ledger import Ledger
from tracker.engine.play.narrator import Narrator
from tracker.engine.play.signals import NO_REASON, Barred, Ended
from tracker.engine.play.stat_keeper import Readings
from tracker.engine.state import Guises, Mage, Values
from tracker.engine.stats import blockers, fields
from tracker.rules.vocabulary import AMOUNT, COMMON_ACTIONS, HEAL, HURT, SPELL


def do(
    ledger: Ledger,
    mage: Mage,
    key: str,
    values: Values,
    caller: "interpreter.Interpreter | None" = None,
    guises: Guises | None = None,
) -> None:
    """Runs the action. For a common one that the ruleset lacks, it says what to apply by hand.

    `caller` is the run whose step this is, if any. The action then needs nothing, and is as secret as that step.
    `guises` are those of the values.
    """
    scope = ledger.scopes.of(mage).with_values(values, guises)
    own_caller = caller if caller and caller.mage.uid == mage.uid else None
    run = interpreter.Interpreter(ledger, scope, effect=caller.effect if caller else None)
    run.narrator.concealed_by = caller.narrator.concealed_by if caller else []
    rule = scope.rules.actions.get(key)
    if rule is None:
        if key in COMMON_ACTIONS:
            leave_to_the_table(run.narrator, key, Figure(int(values[AMOUNT]), scope.guises.get(AMOUNT)))
        return
    run.fate = own_caller.fate if own_caller else None
    if SPELL in values:
        spell = blockers.find_spell(mage, str(values[SPELL]))
        scope.variables |= spell_state.values_of(scope, spell) if spell else {}
    elif own_caller:
        for name, value in spell_state.in_hand(own_caller.scope).items():
            if name == SPELL or name not in rule.fields:
                give_name(scope, name, Figure(value, own_caller.scope.guises.get(name)))
    if SPELL in rule.fields:
        run.subject = str(scope.lookup(SPELL))
    fields.complete({name: field for name, field in rule.fields.items() if name != SPELL}, scope)
    # On the clock, and in an effect's own steps, nobody has just been told of an amount.
    is_announced = key in (HURT, HEAL) and not ledger.quiet and (caller is None or caller.fate is not None)
    before, first_event = ledger.stats.readings(mage) if is_announced else None, len(ledger.journal.events)
    try:
        if lack := not (caller or ledger.resumed) and blockers.shortfall(scope, rule.needs):
            seems = blockers.shortfall(ledger.scopes.as_seen(scope), rule.needs) or NO_REASON
            raise Barred(seems if ledger.for_players else lack)
        run.run(rule.steps)
    except Ended as ended:
        # An action's own `end` stops only the action. A row's means the same however the cast has reached it.
        if ended.in_a_row and own_caller and run.deciding_run is not run:
            raise
    except Barred as barred:
        raise Refused(f"{mage.name} cannot {(rule.label or key).lower()}: {barred}.") from None
    spell_state.tell_of_defaults(run.narrator)
    if before:
        text = f"Nothing changes. The rule: {rule.about}" if key == HEAL and rule.about else "Nothing changes."
        _tell_if_idle(run.narrator, text, before, ledger.journal.events[first_event:])


def leave_to_the_table(narrator: Narrator, action: str, amount: Figure[int], stranger: str = "") -> None:
    """Says what to apply by hand. A solo player has no GM to do it, and so is told the true amount."""
    event = ByHand(action=action, amount=amount.value, stranger=stranger)
    if amount.guise and not narrator.ledger.campaign.solo:
        event.guises = {"amount": amount.guise}
    narrator.tell(event)


def _tell_if_idle(narrator: Narrator, text: str, before: tuple[Readings, Readings], events: list[AnyEvent]) -> None:
    """Says so if the action changed nothing; and to the players, if it seemed not to."""
    ledger, mage = narrator.ledger, narrator.scope.mage
    news = [event for event in events if not isinstance(event, Rolled | Said | Answered | StatChanged)]
    after = ledger.stats.readings(mage)
    is_idle = before[0] == after[0] and not news
    seems_idle = before[1] == after[1] and not any(event_seen(ledger.campaign, event) for event in news)
    if is_idle == seems_idle or narrator.is_unseen:
        if is_idle:
            narrator.tell(Said(text=text))
    elif secrets := ledger.scopes.secrets_of(mage):
        narrator.tell(Said(text=text if is_idle else "", cover=text if seems_idle else "", clouded_by=secrets))


def apply_amount(
    ledger: Ledger, mage: Mage, key: str, amount: Figure[int], caller: "interpreter.Interpreter | None" = None
) -> None:
    """Runs a common action for a spell or a step. An amount past the action's own bounds stops at them."""
    scope = ledger.scopes.of(mage)
    if rule := scope.rules.actions.get(key):
        low, high = fields.bounds(rule.fields[AMOUNT], scope)
        amount = amount.changed(lambda figure: max(low, min(figure, high)))
    do(ledger, mage, key, {AMOUNT: amount.value}, caller, guises_of({AMOUNT: amount}))
