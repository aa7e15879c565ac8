"""Puts the pieces of a row together into its plan."""

from tracker.exchange.tables.meaning import leftovers
from tracker.exchange.tables.meaning.findings import Findings
from tracker.exchange.tables.meaning.names import name_for
from tracker.exchange.tables.meaning.numbers import find_amounts
from tracker.exchange.tables.meaning.rolling_again import find_further_rolls
from tracker.exchange.tables.meaning.table_context import TableContext
from tracker.exchange.tables.meaning.timing import find_length
from tracker.exchange.tables.plan import Plan, Result


def plan_for(result: Result, context: TableContext) -> Plan:
    if not result.text:
        return Plan()
    row = Findings(result.text, context)
    find_length(row, result.has_links)
    find_amounts(row)
    _hang_on_the_save(row)
    if not result.has_links:
        find_further_rolls(row)
    leftovers.flag_the_unread(row)
    leftovers.keep_dice_for_later(row)
    leftovers.flag_the_unapplied(row)
    if row.plan.lasts:
        row.plan.name = name_for(result, row.plan, " ".join(context.with_you(result.text).split()))
    return row.plan


def _hang_on_the_save(row: Findings) -> None:
    plan = row.plan
    if not row.hanging:
        return
    if row.hanging & row.certain:
        row.plan = Plan(doubts=plan.doubts)
        row.doubt("Part of it hangs on a save and part does not, so nothing is applied.")
        return
    plan.save = row.save.name
    if row.certain:
        plan.hangs = "damage" if "damage" in row.hanging else "effect"
    elif row.save.halves and plan.damage:
        plan.hangs = "half"
    # These dice are rolled only once the save has failed.
    plan.dice_at = {what: at for what, at in plan.dice_at.items() if not row.is_after_failure(at)}
