"""Rolling dice, or a ruleset's table, with no caster."""

from collections.abc import Callable, Sequence
from random import Random

from tracker.actions.campaigns.session import Place, Session
from tracker.actions.rulesets import ruleset_files
from tracker.actions.seats import allowance
from tracker.base.errors import Refused, quoted, suggestion
from tracker.base.text import find_id, match_id
from tracker.dice import chat
from tracker.dice.evaluate import DiceOnly, evaluate
from tracker.dice.rolls import Dice, Roll
from tracker.dice.syntax import COMPARISONS, Node, as_written, parse
from tracker.dice.tree import constant
from tracker.dice.two_readings import refuse_a_range, refuse_two_readings
from tracker.engine.expressions import templates
from tracker.engine.expressions.budget import Budget
from tracker.engine.expressions.scope import Scope
from tracker.engine.play.inputs import Given, RollRequest, ScriptedInput
from tracker.engine.state import Campaign, Mage
from tracker.rules.schema import Row
from tracker.rules.tables import row_for, table_name
from tracker.store.saves_directory import SavesDirectory
from tracker.views.guard import offered_to_seats
from tracker.views.reader import CampaignReader
from tracker.views.records import View

_COMPARISON_WORDS = {
    "==": "exactly {}",
    "!=": "other than {}",
    ">=": "{} or more",
    "<=": "{} or less",
    ">": "more than {}",
    "<": "less than {}",
}


class RollView(View, frozen=True):
    what: str
    total: int
    rolls: tuple[tuple[str, int, str], ...]  # dice, total and faces
    row: str = ""
    text: str = ""
    notes: tuple[str, ...] = ()  # what a comparison compared


@offered_to_seats
def roll_at(place: Place, what: str, dice: Sequence[str] = (), rng: Random | None = None) -> RollView:
    if not isinstance(place, Session):
        return roll(place, what, rng or Random(), dice)
    reader = place.reader()
    if reader.seat:
        allowance.require_not_waiting(reader)
        allowance.check_dice(reader, tuple(dice))
    return roll(place.home, what, place.rng, dice, reader)


def roll(
    home: SavesDirectory, what: str, rng: Random, dice: Sequence[str] = (), reader: CampaignReader | None = None
) -> RollView:
    """Rolls dice such as `2d6+3`, or a table named `RULESET` or `RULESET:TABLE`."""
    inputs, budget, rolls = ScriptedInput(Given(tuple(dice)), rng), Budget(), []

    def throw(thrown: Dice) -> Roll:
        budget.spend(thrown.count)
        rolled = inputs.roll(RollRequest(thrown, str(thrown)))
        rolls.append((str(thrown), rolled.total, _faces_told(rolled)))
        return rolled

    word, _, table_word = what.partition(":")
    if reader and reader.seat and not chat.is_meant_as_dice(word):
        raise Refused(f"{quoted(word)} is not dice, such as 2d6+3. Only the GM rolls on a table.")
    ruleset_ids = (
        [] if reader and reader.seat else [*home.library.paths(), *(reader.save.rulesets.ids() if reader else ())]
    )
    row = text = ""
    notes: tuple[str, ...] = ()
    if find_id(word, ruleset_ids) is not None:
        key, rules = ruleset_files.load(home, word, reader)
        table_key = match_id(table_word or next(iter(rules.tables), ""), rules.tables, f"{rules.name} has no table")
        table = rules.tables[table_key]
        scope = Scope(Campaign(), rules, Mage(0, "the caster", key)).with_thrower(throw)
        scope.variables["spell"] = "the spell"
        what, total = f"{rules.name}: {table_name(table_key, table)}", scope.whole(table.dice)
        row = row_for(table, total)
        text = _row_text(scope, table.rows[row])
    elif chat.is_meant_as_dice(word):
        source, flavour = chat.dice_and_flavour(what)
        what = f"{source} ({flavour})" if flavour else source
        total, notes = _total_and_notes(source, throw)
    else:
        raise Refused(f"{quoted(word)} is neither dice, such as 2d6+3, nor a ruleset.{suggestion(word, ruleset_ids)}")
    inputs.check_all_used()
    return RollView(what, total, tuple(rolls), row, text, notes)


def _faces_told(rolled: Roll) -> str:
    dropped = ", ".join(map(str, rolled.dropped))
    return f"{rolled.called()} (dropped {dropped})" if dropped else rolled.called()


def _total_and_notes(source: str, throw: Callable[[Dice], Roll]) -> tuple[int, tuple[str, ...]]:
    refuse_two_readings(source)
    refuse_a_range(source)
    tree, context = parse(source), DiceOnly(lambda thrown: throw(thrown).total)
    if tree.kind not in COMPARISONS:
        return Scope.as_whole(evaluate(tree, context)), ()
    total, target = (Scope.as_whole(evaluate(side, context)) for side in tree.parts)
    holds = Scope.as_whole(evaluate(Node(tree.kind, (constant(total), constant(target))), context))
    wanted = _COMPARISON_WORDS[tree.kind].format(target)
    return holds, (f"This compares the total: {total} {'is' if holds else 'is not'} {wanted}.",)


def _row_text(scope: Scope, row: Row) -> str:
    for name, dice in row.rolls.items():
        scope.variables[name] = scope.value(dice)
    template = templates.rolled_in(scope, row.text)
    try:
        text = templates.render(scope, template)
    except Refused:
        text = as_written(template)  # it reads something that only a cast has
    return ": ".join(part for part in (row.name, text) if part)
