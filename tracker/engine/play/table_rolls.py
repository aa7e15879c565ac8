"""Rolling on a table, and applying the row that comes up."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from tracker.dice.evaluate import number
from tracker.dice.ranges import cuts_of, parse_ranges, stretch_of
from tracker.dice.unknown import Unknown, UntoldRoll
from tracker.engine.expressions import loosely
from tracker.engine.journal.events import GM_ONLY, Rolled, RowHit
from tracker.engine.play import sentences, untold_rows
from tracker.engine.play.interpreter import Interpreter
from tracker.engine.play.narrator import Asking
from tracker.engine.play.signals import Ended, FirstRow, FirstTable
from tracker.rules import tables
from tracker.rules.outline import RollsOn
from tracker.rules.schema import Row
from tracker.rules.table_chances import one_throw


def roll_on(interpreter: Interpreter, call: RollsOn) -> None:
    ledger, narrator, rules = interpreter.ledger, interpreter.narrator, interpreter.rules
    rows = interpreter.deciding_rows
    picked = _take_the_pick(interpreter, call)
    call = picked or call
    table = interpreter.find(rules.tables, call.table)
    dice = table.dice if call.dice is None else call.dice
    ends_the_odds = rows.stops_at_the_first and table.miscast
    if ends_the_odds and call.row is None and not call.only and (throw := one_throw(dice)):
        raise FirstTable(call.table, throw)
    was_in_secret_table, was_in_picked_secret = narrator.in_secret_table, interpreter.in_picked_secret
    if not ledger.quiet and ledger.steps.holds_secret(rules, table):
        narrator.in_secret_table = True
    row_key, rolls = _find_row(interpreter, call, dice)
    if row_key is None:
        if table.miscast:
            rows.miscasts += 1
        if table.miscast and interpreter.fate:
            interpreter.fate.row_is_untold = True
        narrator.in_secret_table = was_in_secret_table
        return
    row_id = tables.row_id(rules, call.table, row_key)
    row = interpreter.find(table.rows, row_key)
    if ends_the_odds:
        raise FirstRow(row_id)
    for roll in rolls:
        roll.row = row_id
        # A table that a secret row calls is its cover, and looks as if it had been the first. If the GM picked the
        # secret row, a picked cover is what it must look like, so then its roll stays hidden.
        if not was_in_picked_secret:
            ledger.journal.set_causes(roll, [key for key in roll.causes if key not in narrator.concealed_by])
    if table.miscast:
        rows.miscasts += 1
    interpreter.in_picked_secret = bool(picked and row.secret and not row.cover)
    with _inside_row(interpreter, row, rolls):
        _apply(interpreter, row_id, row)
    narrator.in_secret_table, interpreter.in_picked_secret = was_in_secret_table, was_in_picked_secret


def _take_the_pick(interpreter: Interpreter, call: RollsOn) -> RollsOn | None:
    """The row that the GM picked, if it takes the place of this roll. It does so only once."""
    rows = interpreter.deciding_rows
    is_miscast = interpreter.find(interpreter.rules.tables, call.table).miscast
    if not rows.picked or not (is_miscast or call.table in rows.picked):
        return None
    picked, rows.picked = rows.picked, None
    table = call.table if call.table in picked else next(iter(picked))
    return RollsOn(table, dice=None, row=picked[table], only=None)


def _find_row(interpreter: Interpreter, call: RollsOn, dice: str | int) -> tuple[str | None, list[Rolled]]:
    """The row's key, or None if the player was not told it; and the rolls that found it."""
    if call.row is not None:
        return call.row, []
    table = interpreter.rules.tables[call.table]
    allowed = parse_ranges(call.only or "")
    picks = partial(untold_rows.picks, interpreter.rules, call.table) if interpreter.ledger.campaign.wizard else None
    asking = Asking(f"the {tables.table_name(call.table, table).lower()} table", picks=picks)
    events = interpreter.ledger.journal.events
    while True:
        start = len(events)
        figure, throws = interpreter.narrator.thrown(partial(loosely.value, dice), asking, interpreter.scope)
        if isinstance(figure.value, Unknown):
            word = next((throw.word for throw in throws if isinstance(throw, UntoldRoll)), "")
            return untold_rows.find_row(interpreter, call.table, figure.value, word), []
        total = number(figure.value)
        stretch = stretch_of(total, cuts_of(allowed))
        if not allowed or any(stretch.low in wanted for wanted in allowed):
            return tables.row_for(table, total), [event for event in events[start:] if isinstance(event, Rolled)]
        interpreter.scope.budget.spend(10)


def _apply(interpreter: Interpreter, row_id: str, row: Row) -> None:
    narrator = interpreter.narrator
    narrator.name_values(row.rolls, "for the result")
    hit = narrator.tell(sentences.worded(narrator, RowHit(row=row_id, name=row.name), row.text, "for the result"))
    try:
        interpreter.run(row.steps)
    except Ended as ended:
        if ended.how not in ("row", "void"):
            ended.in_a_row = True
            raise
        hit.void = ended.how == "void"


@contextmanager
def _inside_row(interpreter: Interpreter, row: Row, rolls: list[Rolled]) -> Iterator[None]:
    """A secret row, and the rolls that found it, are hidden by the secret things that it will make.

    Those are not known until it is over, so a placeholder stands for them meanwhile.
    """
    narrator, journal = interpreter.narrator, interpreter.ledger.journal
    if not row.secret:
        with narrator.concealed_only_by([]):
            yield
        return
    start = len(journal.events)
    placeholder = f"the row at event {start}"
    outer, interpreter.secrets_made = interpreter.secrets_made, []
    try:
        with narrator.concealed_only_by([placeholder]):
            yield
    finally:
        keys = interpreter.secrets_made or [GM_ONLY]
        interpreter.secrets_made = outer
        for roll in rolls:
            journal.set_causes(roll, [*roll.causes, *keys])
        for event in journal.events[start:]:
            if placeholder not in event.causes:
                continue
            causes = [key for key in event.causes if key != placeholder]
            if isinstance(event, RowHit) and row.cover:
                event.disguise, event.disguised_by = row.cover, keys
            else:
                causes += keys
            journal.set_causes(event, causes)
