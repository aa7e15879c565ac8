"""Marking the stats that a step would have changed, had the player been told its number."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from tracker.base.errors import Refused
from tracker.dice.syntax import parse
from tracker.dice.unknown import UNTOLD
from tracker.engine.journal.events import AnyEvent, Rolled
from tracker.engine.play import survey
from tracker.engine.play.interpreter import Interpreter
from tracker.engine.play.ledger import Ledger
from tracker.engine.state import Mage
from tracker.rules.outline import Changes, Use
from tracker.rules.schema import Ruleset, StepData
from tracker.rules.vocabulary import AMOUNT, COMMON_ACTIONS


def mark_step(interpreter: Interpreter, data: StepData, uses: Iterable[Use], told: Sequence[AnyEvent]) -> None:
    """`told` is what the step had told before it was left out."""
    ledger = interpreter.ledger
    is_plain = not data.get("else") and ("if" not in data or _surely_held(interpreter, data["if"]))
    for mage in _mages_of(interpreter, data):
        if is_plain and "change" in data and "by" in data:
            ledger.stats.mark_unentered(mage, data["change"], signed_dice(data["by"], told))
        elif is_plain and data.get("do") in COMMON_ACTIONS:
            mark_action(ledger, mage, data["do"], signed_dice(data["with"][AMOUNT], told))
        else:
            for key in _changed_by(uses):
                ledger.stats.mark_unentered(mage, key, "")


def mark_action(ledger: Ledger, mage: Mage, action: str, dice: str) -> None:
    """For one of the common actions, whose amount is these signed dice if they are given."""
    rules = ledger.scopes.rulebook(mage.ruleset)
    if action not in rules.actions:
        return
    size = dice.removeprefix("+") if dice.startswith("+") else UNTOLD
    signs = {}
    for step in rules.actions[action].steps:
        if "change" in step and "if" not in step:
            signs[step["change"]] = {AMOUNT: f"+{size}", f"-{AMOUNT}": f"-{size}"}.get(step.get("by", ""), "")
    for key in changed_by_action(rules, action):
        ledger.stats.mark_unentered(mage, key, signs.get(key, ""))


def changed_by_action(rules: Ruleset, action: str) -> list[str]:
    if action not in rules.actions:
        return []
    return _changed_by(survey.all_uses(rules, rules.actions[action].steps, into_tables=False))


def signed_dice(source: str | int, told: Sequence[AnyEvent]) -> str:
    """Such as "+2d6" or "-5d4", if the amount is nothing but the one roll that was not told."""
    rolls = [event.dice for event in told if isinstance(event, Rolled) and event.total is None]
    if len(rolls) != 1:
        return ""
    text = str(source).strip()
    if parse(text.removeprefix("-")).kind != "dice":
        return ""
    sign = "-" if text.startswith("-") else "+"
    return sign + rolls[0]


def _changed_by(uses: Iterable[Use]) -> list[str]:
    return list(dict.fromkeys(use.stat for use in uses if isinstance(use, Changes)))


def _surely_held(interpreter: Interpreter, condition: str) -> bool:
    with suppress(Refused):
        return not parse(condition).rolls_dice() and interpreter.scope.without_asking().holds(condition)
    return False


def _mages_of(interpreter: Interpreter, data: StepData) -> list[Mage]:
    """Those whom the step is for. There are none if that too is unknown."""
    if not data.get("on"):
        return [interpreter.mage]
    with suppress(Refused):
        names = interpreter.names_in(interpreter.scope.without_asking().value(data["on"]))
        return list(filter(None, map(interpreter.mage_called, names)))
    return []
