"""Leaving out a step that needs a number which the player was not told."""

from tracker.dice.unknown import ANY, UntoldRoll
from tracker.engine.journal import wording
from tracker.engine.journal.events import LeftOut
from tracker.engine.play import survey, unentered
from tracker.engine.play.consequences import consequences
from tracker.engine.play.inputs import BadInput
from tracker.engine.play.interpreter import Interpreter
from tracker.engine.play.signals import Ended
from tracker.rules.outline import Changes, RollsOn, Starts, Stops, Writes
from tracker.rules.schema import StepData

OUTCOME_UNKNOWN = (
    "How the cast went cannot be unknown. Give all the dice of the casting roll, and any stat that it needs; "
    "or say only that it was a success, a failure or a miscast."
)


def leave_out(data: StepData, interpreter: Interpreter, first_event: int) -> None:
    """Names what the step might have done. Whatever it might have set is unknown to the steps after it.

    If it might have stopped them, they are left out too. A cast's outcome cannot be left open.
    `first_event` is the place in the journal at which the step began.
    """
    rules, scope = interpreter.rules, interpreter.scope
    uses = list(survey.all_uses(rules, (data,), into_tables=False))
    stops = any(isinstance(use, Stops) for use in uses)
    miscasts = any(isinstance(use, RollsOn) and interpreter.find(rules.tables, use.table).miscast for use in uses)
    rows = interpreter.deciding_rows
    if rows is interpreter.ledger.cast_rows and not rows.miscasts and (stops or miscasts):
        if scope.variables.get("miscast"):
            rows.miscasts += 1
        elif not (interpreter.fate and interpreter.fate.is_retold):
            raise BadInput(OUTCOME_UNKNOWN)
    unentered.mark_step(interpreter, data, uses, interpreter.ledger.journal.events[first_event:])
    for use in uses:
        if isinstance(use, Writes):
            scope.variables[use.name] = ANY
            scope.rolls[use.name] = UntoldRoll()
        elif isinstance(use, Changes) and use.stat in rules.stats:
            scope.variables[use.stat] = ANY
    if interpreter.fate and "lands" in data:
        interpreter.fate.course_is_untold = True
    if interpreter.fate and miscasts:
        interpreter.fate.row_is_untold = True
    placed = dict.fromkeys(use.id for use in uses if isinstance(use, Starts) and use.section == "world")
    entries = [wording.name_of(key, rules.world[key]) for key in placed if key in rules.world]
    what = list(dict.fromkeys(consequences(rules, data, uses)))
    if stops:
        what.append("whatever follows from that")
    if what:
        interpreter.narrator.tell(LeftOut(text=", ".join(what), entries=entries))
    if stops:
        raise Ended("row")
