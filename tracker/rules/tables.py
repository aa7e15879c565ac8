"""Finding rows in a table, and what a table holds."""

from collections.abc import Collection
from functools import lru_cache

from tracker.base.errors import Refused, quoted, suggestion
from tracker.base.text import find_id, fold, id_form, label_of
from tracker.dice.evaluate import Value, number
from tracker.dice.ranges import OPEN, Range, cuts_of, parse_ranges, stretch_of
from tracker.dice.syntax import as_written
from tracker.dice.uncertain import Number, segment
from tracker.rules.schema import Ruleset, Table


def table_name(key: str, table: Table) -> str:
    return table.name or label_of(key)


def row_id(ruleset: Ruleset, table: str, row: str) -> str:
    """What a cast calls the row. Those of the only miscast table need no table's id in front."""
    return row if list(miscast_tables(ruleset)) == [table] else f"{table}:{row}"


def miscast_tables(ruleset: Ruleset) -> dict[str, Table]:
    return {key: table for key, table in ruleset.tables.items() if table.miscast}


def row_names(ruleset: Ruleset) -> dict[str, str]:
    """The id of every row that is a miscast, with its name or else its text."""
    names = {}
    for key, table in miscast_tables(ruleset).items():
        prefix = row_id(ruleset, key, row="")
        for row_key, row in table.rows.items():
            names[prefix + row_key] = row.name or as_written(row.text, row.rolls)
    return names


def ranges_of(table: Table) -> list[tuple[Range, str]]:
    return [(each, row) for row in table.rows for each in parse_ranges(row)]


def row_for(table: Table, total: Number) -> str:
    """The row that a total hits. One beyond the table's ends hits the first or the last row."""
    cuts, rows = _in_order(tuple(table.rows))
    return rows[segment(total, cuts)]


@lru_cache(maxsize=32)
def _in_order(keys: tuple[str, ...]) -> tuple[list[int], list[str]]:
    """The total at which each range after the first starts, and the row of each range."""
    ranges = sorted((each.low, each.high, key) for key in keys for each in parse_ranges(key))
    return [low for low, _, _ in ranges[1:]], [key for _, _, key in ranges]


def find_row(ruleset: Ruleset, text: str, in_any_table: bool = False) -> dict[str, str]:
    """For each miscast table that has it, the row that `61`, `1-10`, `mild`, `Delay` or `TABLE:ROW` names."""
    tables = ruleset.tables if in_any_table else miscast_tables(ruleset)
    table_word, _, word = text.rpartition(":")
    wanted = parse_ranges(word)
    found = {}
    for key, table in tables.items():
        if table_word and not find_id(table_word, [key]):
            continue
        row = find_id(word, table.rows) or _row_around(table, wanted) or row_called(table, word)
        if row:
            found[key] = row
    if not found:
        rows = [name for table in tables.values() for name in ways_to_name(table)]
        if not rows:
            raise Refused(f"{ruleset.name} has no table of miscasts, so there is no row to pick.")
        raise Refused(f"{ruleset.name} has no row {quoted(text)}.{suggestion(word, rows)}")
    return found


def row_called(table: Table, word: str) -> str | None:
    """The row that has this name. It is refused if several have."""
    keys = [key for key, row in table.rows.items() if row.name and find_id(word, [row.name])]
    if len(keys) > 1:
        raise Refused(f"Several rows are called {quoted(word)}.{suggestion('', keys)}")
    return keys[0] if keys else None


def ways_to_name(table: Table) -> list[str]:
    """Each row's key, and then the names that can be typed in their place."""
    return [*table.rows, *(id_form(row.name) for row in table.rows.values() if row.name)]


def _row_around(table: Table, wanted: tuple[Range, ...]) -> str | None:
    if not wanted:
        return None
    row = row_for(table, wanted[0].low)
    for outer in parse_ranges(row):
        if all(outer.low <= inner.low <= inner.high <= outer.high for inner in wanted):
            return row
    return None


def case_for(keys: Collection[str], value: Value) -> str | None:
    """The key that is the value's own word, or a range that holds it."""
    if isinstance(value, str | tuple):
        return next((key for key in keys if fold(key) == fold(str(value))), None)
    ranges = [(covered, key) for key in keys for covered in parse_ranges(key)]
    stretch = stretch_of(number(value), cuts_of(covered for covered, _ in ranges))
    return next((key for covered, key in ranges if stretch.low in covered), None)


def condition_for(source: str, key: str) -> str:
    """A condition that holds where the expression's value is the key's word, or lies in its ranges."""
    subject = f"({source})"
    tests = []
    for covered in parse_ranges(key):
        if covered.low == covered.high:
            tests.append(f"{subject} == {covered.low}")
            continue
        ends = []
        if covered.low > -OPEN:
            ends.append(f"{subject} >= {covered.low}")
        if covered.high < OPEN:
            ends.append(f"{subject} <= {covered.high}")
        tests.append(" and ".join(ends))
    return " or ".join(tests) or f"{subject} == {key!r}"
