"""Rolling dice, or a ruleset's table, with no caster."""

from collections.abc import Callable
from random import Random

from tracker.actions.campaigns.session import Place, Session, home_of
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
from tracker.views.guard import offered_to_seats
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


class _Throws:
    """Throws dice, with the `typed` results first, and keeps what each throw showed."""

    def __init__(self, typed: tuple[str, ...], rng: Random) -> None:
        self.inputs = ScriptedInput(Given(typed), rng)
        self.shown: list[tuple[str, int, str]] = []
        self._budget = Budget()

    def throw(self, dice: Dice) -> Roll:
        self._budget.spend(dice.count)
        rolled = self.inputs.known_roll(RollRequest(dice, str(dice)))
        faces = rolled.called()
        if rolled.dropped:
            faces += f" (dropped {', '.join(map(str, rolled.dropped))})"
        self.shown.append((str(dice), rolled.total, faces))
        return rolled


@offered_to_seats
def roll_at(place: Place, what: str, dice: tuple[str, ...] = (), rng: Random | None = None) -> RollView:
    """Rolls dice such as `2d6+3`, or a table named `RULESET` or `RULESET:TABLE`.

    `dice` are rolls that were made at the table. `rng` makes the rest, unless a campaign is open and has its own.
    """
    word, _, table_word = what.partition(":")
    ruleset_ids = list(home_of(place).library.paths())
    if isinstance(place, Session):
        rng = place.rng
        reader = place.reader()
        ruleset_ids += reader.save.rulesets.ids()
        if reader.seat:
            allowance.check_loose_roll(reader, word, dice)
            ruleset_ids = []
    throws = _Throws(dice, rng or Random())
    if find_id(word, ruleset_ids) is not None:
        view = _roll_a_table(place, word, table_word, throws)
    elif chat.is_meant_as_dice(word):
        view = _roll_dice(what, throws)
    else:
        raise Refused(f"{quoted(word)} is neither dice, such as 2d6+3, nor a ruleset.{suggestion(word, ruleset_ids)}")
    throws.inputs.check_all_used()
    return view


def _roll_a_table(place: Place, ruleset_word: str, table_word: str, throws: _Throws) -> RollView:
    """With no `table_word`, it is the ruleset's first table."""
    key, rules = ruleset_files.load(place, ruleset_word)
    table_key = match_id(table_word or next(iter(rules.tables), ""), rules.tables, f"{rules.name} has no table")
    table = rules.tables[table_key]
    scope = Scope(Campaign(), rules, Mage(0, "the caster", key)).with_thrower(throws.throw)
    scope.variables["spell"] = "the spell"
    total = scope.whole(table.dice)
    row = row_for(table, total)
    text = _row_text(scope, table.rows[row])
    return RollView(f"{rules.name}: {table_name(table_key, table)}", total, tuple(throws.shown), row, text)


def _roll_dice(typed: str, throws: _Throws) -> RollView:
    source, flavour = chat.dice_and_flavour(typed)
    total, notes = _total_and_notes(source, throws.throw)
    what = f"{source} ({flavour})" if flavour else source
    return RollView(what, total, tuple(throws.shown), notes=notes)


def _total_and_notes(source: str, throw: Callable[[Dice], Roll]) -> tuple[int, tuple[str, ...]]:
    refuse_two_readings(source)
    refuse_a_range(source)
    tree = parse(source)
    context = DiceOnly(lambda thrown: throw(thrown).total)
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
