"""Rolling on a table, and applying the row that comes up."""

from typing import TYPE_CHECKING

from tracker.dice.evaluate import number
from tracker.dice.ranges import cuts_of, parse_ranges, stretch_of
from tracker.engine.journal.events import Rolled, RowHit
from tracker.engine.play import survey
from tracker.engine.play.signals import Ended, FirstRow, FirstTable
from tracker.rules import tables
from tracker.rules.outline import RollsOn
from tracker.rules.schema import Row
from tracker.rules.table_chances import one_throw

if TYPE_CHECKING:
    from tracker.engine.play.interpreter import Interpreter


def roll_on(interpreter: "Interpreter", call: RollsOn) -> None:
    ledger, narrator, rules = interpreter.ledger, interpreter.narrator, interpreter.rules
    key, row_key = call.table, call.row
    cast, picked = interpreter.deciding_run, None
    if interpreter.find(rules.tables, key).miscast or key in (cast.picked or ()):
        picked, cast.picked = cast.picked, None
    if picked:
        key = key if key in picked else next(iter(picked))
        row_key = picked[key]
    table = interpreter.find(rules.tables, key)
    is_last_roll = cast.stops_at_a_row and table.miscast and row_key is None and not call.only
    if is_last_roll and (dice := one_throw(table.dice if call.dice is None else call.dice)):
        raise FirstTable(key, dice)
    with narrator.on_table(not ledger.quiet and survey.holds_secret(rules, table)):
        rolls: list[Rolled] = []
        if row_key is None:
            row_key, rolls = _find_row(interpreter, call)
        row_id, row = tables.row_id(rules, key, row_key), interpreter.find(table.rows, row_key)
        if cast.stops_at_a_row and table.miscast:
            raise FirstRow(row_id)
        # A table that a secret row calls is its cover, and looks as if it had been the first. If the GM picked the
        # secret row, a picked cover is what it must look like, so then its roll stays hidden.
        if not interpreter.in_picked_secret:
            narrator.unconceal(rolls)
        for roll in rolls:
            roll.row = row_id
        if table.miscast:
            cast.rows_hit += 1
        outer = interpreter.in_picked_secret
        interpreter.in_picked_secret = bool(picked and row.secret and not row.cover)
        with narrator.inside_row(row, rolls):
            _apply(interpreter, row_id, row)
        interpreter.in_picked_secret = outer


def _find_row(interpreter: "Interpreter", call: RollsOn) -> tuple[str, list[Rolled]]:
    """The row, and the rolls that found it."""
    table, allowed = interpreter.rules.tables[call.table], parse_ranges(call.only or "")
    dice = table.dice if call.dice is None else call.dice
    why = f"the {tables.table_name(call.table, table).lower()} table"
    events = interpreter.ledger.journal.events
    while True:
        start = len(events)
        total = number(interpreter.narrator.figure(lambda scope: scope.value(dice), why).value)
        stretch = stretch_of(total, cuts_of(allowed))
        if not allowed or any(stretch.low in wanted for wanted in allowed):
            return tables.row_for(table, total), [event for event in events[start:] if isinstance(event, Rolled)]
        interpreter.scope.budget.spend(10)


def _apply(interpreter: "Interpreter", row_id: str, row: Row) -> None:
    narrator = interpreter.narrator
    narrator.name_values(row.rolls, "for the result")
    hit = narrator.tell(narrator.worded(RowHit(row=row_id, name=row.name), row.text, "for the result"))
    try:
        interpreter.run(row.steps)
    except Ended as ended:
        if ended.how not in ("row", "void"):
            ended.in_a_row = True
            raise
        hit.void = ended.how == "void"
