"""Marking the stats that a step would have changed, had the player been told its number."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from tracker.base.errors import Refused
from tracker.dice.syntax import parse
from tracker.dice.unknown import ANY, UNTOLD
from tracker.engine.expressions.scope import Scope
from tracker.engine.journal.events import AnyEvent, Rolled
from tracker.engine.play import survey
from tracker.engine.play.interpreter import Interpreter
from tracker.engine.play.ledger import Ledger
from tracker.engine.state import Mage
from tracker.rules.outline import Changes, Reads, Starts, Upsets, Use, Writes
from tracker.rules.schema import Ruleset, StepData, Steps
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


def mark_shared(ledger: Ledger, mage: Mage, programs: Sequence[Steps]) -> None:
    """For steps of which one list was left out, though it is unknown which. Marks what all of them change."""
    rules = ledger.scopes.rulebook(mage.ruleset)
    first, *others = (_changed_by(survey.all_uses(rules, program)) for program in programs)
    for key in first:
        if all(key in changed for changed in others):
            ledger.stats.mark_unentered(mage, key, "")


def mark_action(ledger: Ledger, mage: Mage, action: str, dice: str) -> None:
    """For one of the common actions, whose amount is these signed dice if they are given."""
    rules = ledger.scopes.rulebook(mage.ruleset)
    if action not in rules.actions:
        return
    size = dice.removeprefix("+") if dice.startswith("+") else UNTOLD
    scope = ledger.scopes.of(mage).without_asking().with_values({AMOUNT: ANY})
    program = list(_as_it_would_go(scope, rules.actions[action].steps, set()))
    signs = {}
    for step in program:
        if "change" in step and "if" not in step:
            signs[step["change"]] = {AMOUNT: f"+{size}", f"-{AMOUNT}": f"-{size}"}.get(step.get("by", ""), "")
    for key in _changed_by(survey.all_uses(rules, tuple(program), into_tables=False)):
        ledger.stats.mark_unentered(mage, key, signs.get(key, ""))


def _as_it_would_go(scope: Scope, program: Steps, moved: set[str]) -> Iterator[StepData]:
    """The steps, with each condition that the sheet settles put as its branch. `moved` are the words that it cannot."""
    for step in program:
        holds = _settled(scope, step.get("if"), moved)
        if holds is False:
            yield from _as_it_would_go(scope, step.get("else", ()), moved)
            continue
        if holds:
            step = {key: value for key, value in step.items() if key not in ("if", "else")}
        for use in survey.all_uses(scope.rules, (step,), into_tables=False):
            match use:
                case Changes(stat=word) | Writes(name=word) | Starts(id=word) | Upsets(ends=word):
                    moved.add(word)
        yield step


def _settled(scope: Scope, condition: str | None, moved: set[str]) -> bool | None:
    if condition is None or not moved.isdisjoint(survey.words_read(scope.rules, [Reads("if", condition)])):
        return None
    with suppress(Refused):
        return scope.holds(condition)
    return None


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
