"""Checks that each table's rows fit its dice, that rerolls can end, and works out each row's chance."""

import itertools
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction

from tracker.base import limits
from tracker.base.errors import Refused
from tracker.dice.chances import Explorer
from tracker.dice.evaluate import OWN_FUNCTIONS, DiceOnly, evaluate, number
from tracker.dice.ranges import OPEN, Range, cuts_of, parse_ranges, stretch_of
from tracker.dice.syntax import parse
from tracker.engine.play.steps import step_of
from tracker.rules.outline import Calls, RollsOn, Stops, Use, runs_in
from tracker.rules.schema import Ruleset, Steps, Table
from tracker.rules.shape import Problems
from tracker.rules.table_chances import chances_by, one_throw
from tracker.rules.tables import ranges_of


def stretch_chances(dice: str | int, cuts: list[int], explorer: Explorer) -> dict[Range, Fraction] | None:
    """The chance of each stretch between the cuts; None if the dice depend on the cast or cannot be read."""
    try:
        tree = parse(dice)
    except Refused:
        return None
    for node in tree.walk():
        if node.kind == "name" or (node.kind == "call" and node.value not in OWN_FUNCTIONS):
            return None
    thrown = one_throw(dice)
    if thrown:
        return chances_by(thrown, lambda total: stretch_of(total, cuts), explorer)
    context = DiceOnly(lambda each: explorer.roll(each).total)
    size = len(list(tree.walk()))

    def stretch() -> Range:
        explorer.spend(size)
        return stretch_of(number(evaluate(tree, context)), cuts)

    return explorer.chances(stretch)


def misfits(ranges: list[Range], rolled: Iterable[Range]) -> tuple[list[Range], list[Range]]:
    """The stretches that are rolled and lie in none of the ranges, and the ranges in which none of them lies."""
    stretches = sorted(rolled)
    lows = [stretch.low for stretch in stretches]
    inside = {each: range(bisect_left(lows, each.low), bisect_right(lows, each.high)) for each in ranges}
    has_row = {index for indexes in inside.values() for index in indexes}
    gaps = [stretch for index, stretch in enumerate(stretches) if index not in has_row]
    return gaps, [each for each in ranges if not inside[each]]


class TableChecker:
    def __init__(self, ruleset: Ruleset, uses: list[Use], problems: Problems) -> None:
        self.ruleset = ruleset
        self.report = problems.add
        self.explorer = Explorer()
        self.callers: dict[str, list[RollsOn]] = defaultdict(list)
        for use in uses:
            if isinstance(use, RollsOn):
                self.callers[use.table].append(use)
        self.reachable: dict[str, list[tuple[Range, str]]] = {}

    def check(self) -> None:
        for key, table in self.ruleset.tables.items():
            place = f"tables.{key}"
            self.reachable[key] = ranges_of(table)
            if not 0 < len(self.reachable[key]) <= limits.ROWS_PER_TABLE:
                self.report(place, f"A table needs 1 to {limits.ROWS_PER_TABLE:,} rows with a range, such as 1-10.")
                self.reachable[key] = []
                continue
            self.overlaps(place, table)
            try:
                self.fit(key, table)
            except Refused as refusal:
                self.report(f"{place}.dice", str(refusal))
        try:
            self.endless()
        except Refused as refusal:
            self.report("tables", str(refusal))

    def overlaps(self, place: str, table: Table) -> None:
        highest = -OPEN - 1
        owner = ""
        for each, row in sorted(ranges_of(table)):
            if each.low > each.high:
                self.report(f"{place}.rows.{row}", "This range runs backwards. Put the lower number first.")
            elif each.low <= highest:
                shared = Range(each.low, min(each.high, highest))
                self.report(f"{place}.rows.{row}", f"This overlaps row {owner} on {shared}. Narrow one of them.")
            if each.high > highest:
                highest = each.high
                owner = row

    def fit(self, key: str, table: Table) -> None:
        ranges = [(each, row) for each, row in ranges_of(table) if each.low <= each.high]
        cuts = cuts_of(each for each, _ in ranges)
        inner = {Range(low, high - 1) for low, high in itertools.pairwise(cuts)}
        rolled: set[Range] = set()
        for dice in {table.dice, *(call.dice for call in self.callers[key] if call.dice is not None)}:
            self.explorer.spend(len(ranges) // 10)
            chances = stretch_chances(dice, cuts, self.explorer)
            if chances is None:
                rolled |= inner | {each for each, _ in ranges}
            else:
                rolled.update(chances)
        gaps, missed = misfits([each for each, _ in ranges], rolled)
        for gap in gaps:
            self.report(f"tables.{key}", f"No row covers {gap}, which can be rolled. Add one, or widen one.")
        never_rolled = set(missed)
        self.reachable[key] = [(each, row) for each, row in ranges if each not in never_rolled]
        reached = {row for _, row in self.reachable[key]} | {call.row for call in self.callers[key]}
        backwards = {row for each, row in ranges_of(table) if each.low > each.high}
        unreachable = [row for row in table.rows if row not in reached and row not in backwards]
        if unreachable:
            noun = "Rows" if len(unreachable) > 1 else "Row"
            text = f"{noun} {', '.join(unreachable)}: unreachable on {table.dice}. Change the dice or the ranges."
            self.report(f"tables.{key}.rows.{unreachable[0]}", text)

    def endless(self) -> None:
        """Finds which rows and routines can finish, starting from those that call nothing."""
        programs: dict[tuple[str, str], Steps] = {("", key): steps for key, steps in self.ruleset.routines.items()}
        for key, table in self.ruleset.tables.items():
            programs |= {(key, row_key): row.steps for row_key, row in table.rows.items()}
        stuck = set(programs)
        # A longer chain than this would be refused when it ran.
        for _ in range(limits.NESTING):
            verdicts: dict[RollsOn, bool] = {}
            freed = {each for each in stuck if self.finishes(programs[each], stuck, verdicts)}
            if not freed:
                break
            stuck -= freed
        for table_key, key in sorted(stuck):
            place = f"tables.{table_key}.rows.{key}" if table_key else f"routines.{key}"
            self.report(place, "This rolls or runs again in a way that can never end. Give it a way out.")

    def finishes(self, program: Steps, stuck: set[tuple[str, str]], verdicts: dict[RollsOn, bool]) -> bool:
        for step in map(step_of, program):
            uses = list(step.outline())
            if any(isinstance(use, Stops) for use in uses):
                return True
            if step.if_ is not None:
                branches = [*step.else_, *(inner for use in uses for runs in runs_in(use) for inner in runs.steps)]
                if any(isinstance(use, Stops) for inner in branches for use in step_of(inner).outline()):
                    return True
            elif not all(self.returns(use, stuck, verdicts) for use in uses):
                return False
        return True

    def returns(self, use: Use, stuck: set[tuple[str, str]], verdicts: dict[RollsOn, bool]) -> bool:
        if isinstance(use, Calls):
            return use.is_action or ("", use.routine) not in stuck
        if runs_in(use):
            return any(self.finishes(runs.steps, stuck, verdicts) for runs in runs_in(use))
        if isinstance(use, RollsOn) and self.reachable.get(use.table):
            if use not in verdicts:
                verdicts[use] = any((use.table, row) not in stuck for row in self.rows_of(use))
            return verdicts[use]
        return True

    def rows_of(self, call: RollsOn) -> list[str]:
        if call.row:
            return [call.row]
        self.explorer.spend(len(self.reachable[call.table]) // 10)
        allowed = parse_ranges(call.only or "") or (Range(-OPEN, OPEN),)
        return [
            row
            for covered, row in self.reachable[call.table]
            if any(covered.low <= wanted.high and wanted.low <= covered.high for wanted in allowed)
        ]
