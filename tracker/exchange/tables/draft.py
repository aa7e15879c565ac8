"""An import that is not yet saved: its tables, and for each row what will be applied, which the GM can correct."""

from collections.abc import Iterable
from itertools import chain, islice, pairwise

from msgspec import Struct

from tracker.base import limits, progress
from tracker.base.errors import quoted
from tracker.base.text import fold
from tracker.dice.ranges import OPEN, Range
from tracker.dice.syntax import parse
from tracker.exchange.tables.host import Data, Host
from tracker.exchange.tables.meaning.findings import TableContext
from tracker.exchange.tables.meaning.understanding import plan_for
from tracker.exchange.tables.model import FoundRow, FoundTable, Ranges
from tracker.exchange.tables.overlaps import by_ranges
from tracker.exchange.tables.plan import Result
from tracker.exchange.tables.row_writer import RowWriter
from tracker.exchange.tables.strip_markup import strip_markup
from tracker.exchange.tables.table_dice import fit_dice
from tracker.exchange.tables.written_dice import MODIFIER


class DraftTable(Struct):
    """`gaps` are the totals for which the file has no row."""

    title: str
    dice: str
    rows: dict[Ranges, list[Result]]
    gaps: list[Range]
    needs_modifier: bool


def row_key(ranges: Ranges) -> str:
    return ",".join(map(str, ranges))


class Draft:
    """The `main` table, and those of its file's `siblings` that it links to. `included` has them as they were found."""

    def __init__(self, host: Host, table: FoundTable, siblings: list[FoundTable], dice: str | None) -> None:
        self.host = host
        self.siblings = siblings
        self.notes: list[str] = []
        self.included = [table]
        self.main = self._read(table, dice)
        self.tables = {host.table: self.main}
        # Reading one table may include more.
        for linked in islice(self.included, 1, None):
            self.tables[self._key(linked)] = self._read(linked, given_dice=None)

    def ruleset(self, name: str) -> Data:
        """The whole ruleset, as the data of its file."""
        host, writer = self.host, RowWriter(self.host)
        tables = {key: self._written(key, table, name, writer) for key, table in self.tables.items()}
        tables[host.table]["rows"] = host.named_rows() | tables[host.table]["rows"]
        if not host.rules.tables[host.table].miscast:
            for table in tables.values():
                table["miscast"] = False
        additions: Data = {"tables": tables, **writer.sections}
        if any(MODIFIER in table["dice"] for table in tables.values()) and MODIFIER not in host.rules.cast:
            additions["cast"] = {MODIFIER: {"help": "Added to the roll on the table", "min": -1000, "max": 1000}}
        data = host.with_additions(additions, self.notes)
        data["name"] = name
        if host.is_plain and MODIFIER not in tables[host.table]["dice"]:
            reason = "dice that are read digit by digit take no modifier"
            data["casting"]["bars"] = [{"if": f"{MODIFIER} != 0", "reason": reason}]
        return data

    def _written(self, key: str, table: DraftTable, name: str, writer: RowWriter) -> Data:
        # A d66 skips numbers, so a modifier could lead to one that has no row.
        is_read_by_digits = any(node.kind in ("d66", "*") for node in parse(table.dice).walk())
        is_offered = self.host.is_plain and table is self.main and not is_read_by_digits
        takes_modifier = table.needs_modifier or is_offered or MODIFIER in table.dice
        gaps = _holes(table.rows) if takes_modifier else table.gaps
        rows: dict[Ranges, Data] = {(gap,): {"text": "Nothing happens."} for gap in gaps}
        for ranges, results in progress.through(table.rows.items(), "Writing the rows"):
            elsewhere = {"table": key, "only": _all_but(ranges)}
            rows[ranges] = writer.row(row_key(ranges), results, {"table": key}, elsewhere)
        if not self.host.is_plain:
            name = self.host.rules.tables[self.host.table].name
        title = table.title or name
        dice = table.dice
        if takes_modifier and MODIFIER not in dice:
            dice += f" + {MODIFIER}"
        return {"name": title, "dice": dice, "rows": {row_key(ranges): rows[ranges] for ranges in sorted(rows)}}

    def _key(self, table: FoundTable) -> str:
        """The id that an included table has in the ruleset."""
        if table is self.included[0]:
            return self.host.table
        key = f"linked-{self.included.index(table)}"
        while key in self.host.data["tables"]:
            key += "b"
        return key

    def _read(self, table: FoundTable, given_dice: str | None) -> DraftTable:
        groups = by_ranges(table)
        table.dice = [strip_markup(text, "The header") for text in table.dice]
        fit = fit_dice(table, given_dice, self.notes)
        self.notes += table.notes
        rows = {}
        for ranges, found in progress.through(groups.items(), "Taking the markup from the rows"):
            rows[ranges] = [self._result(row_key(ranges), table, row) for row in found]
            if len(found) > 1:
                self.notes.append(f"Row {row_key(ranges)} has {len(found)} results, and all of them apply.")
        results = [result for stacked in rows.values() for result in stacked]
        context = TableContext(self.host, [strip_markup(text, "The header") for text in table.about], results)
        self.notes += context.notes
        for result in progress.through(results, "Reading what the rows do"):
            result.shared_names = context.shared_names
            result.plan = plan_for(result, context)
        has_open_end = any(ranges[0].low == -OPEN or ranges[-1].high == OPEN for ranges in groups)
        title = strip_markup(table.title, "The title")[: limits.NAME_LENGTH]
        return DraftTable(title, fit.dice, rows, fit.gaps, bool(fit.unreachable) or has_open_end)

    def _result(self, key: str, table: FoundTable, row: FoundRow) -> Result:
        return Result(
            name=strip_markup(row.name, row.place),
            text=strip_markup(row.text, row.place),
            has_links=bool(row.links),
            secret=strip_markup(row.secret, row.place),
            tags=[strip_markup(tag, row.place) for tag in row.tags],
            calls=self._calls(key, table, row),
        )

    def _calls(self, key: str, table: FoundTable, row: FoundRow) -> list[Data]:
        steps = []
        for target_id, label in row.links:
            name = quoted(strip_markup(label, row.place))
            candidates = [table, *self.siblings]
            by_id = (each for each in candidates if target_id in each.ids)
            by_title = (each for each in candidates if fold(each.title) == fold(label))
            target = next(chain(by_id, by_title), None)
            if target is None:
                self.notes.append(f"Row {key} links to {name}, which is not in the file. Only its name is shown.")
                continue
            if target not in self.included:
                self.included.append(target)
            if target is table:
                self.notes.append(f"Row {key} rolls again on this table.")
            else:
                self.notes.append(f"Row {key} rolls on {name} too.")
            steps.append({"table": self._key(target)})
        return steps


def _all_but(ranges: Ranges) -> str:
    """Every total that the ranges leave out."""
    ends = (Range(-OPEN - 1, -OPEN - 1), Range(OPEN + 1, OPEN + 1))
    return row_key(tuple(_holes([ranges, ends])))


def _holes(groups: Iterable[Ranges]) -> list[Range]:
    """The totals between the lowest and the highest row that have none."""
    spans = sorted(chain.from_iterable(groups))
    return [Range(one.high + 1, other.low - 1) for one, other in pairwise(spans) if one.high + 1 < other.low]
