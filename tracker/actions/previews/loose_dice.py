"""Rolling dice, or a ruleset's table, with no caster. A seat's roll is saved, so it is in `changes/rolling.py`."""

from random import Random

from tracker.actions.campaigns.session import Place, Session, home_of
from tracker.actions.rulesets import ruleset_files
from tracker.actions.typed.dice_line import RollView, Throws, roll_dice
from tracker.base.errors import Refused, quoted, suggestion
from tracker.base.text import find_id, match_id
from tracker.dice import chat
from tracker.dice.syntax import as_written
from tracker.engine.expressions import templates
from tracker.engine.expressions.scope import Scope
from tracker.engine.play.inputs import Given, ScriptedInput
from tracker.engine.state import Campaign, Mage
from tracker.rules.schema import Row
from tracker.rules.tables import row_for, table_name
from tracker.views.guard import offered


@offered
def roll_at(place: Place, what: str, dice: tuple[str, ...] = (), rng: Random | None = None) -> RollView:
    """Rolls dice such as `2d6+3`, or a table named `RULESET` or `RULESET:TABLE`.

    `dice` are rolls that were made at the table. `rng` makes the rest, unless a campaign is open and has its own.
    """
    word, _, table_word = what.partition(":")
    ruleset_ids = list(home_of(place).library.paths())
    if isinstance(place, Session):
        rng = place.rng
        ruleset_ids += place.reader().save.rulesets.ids()
    throws = Throws(ScriptedInput(Given(dice), rng or Random()))
    if find_id(word, ruleset_ids) is not None:
        view = _roll_a_table(place, word, table_word, throws)
    elif chat.is_meant_as_dice(word):
        view = roll_dice(what, throws)
    else:
        raise Refused(f"{quoted(word)} is neither dice, such as 2d6+3, nor a ruleset.{suggestion(word, ruleset_ids)}")
    throws.inputs.check_all_used()
    return view


def _roll_a_table(place: Place, ruleset_word: str, table_word: str, throws: Throws) -> RollView:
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


def _row_text(scope: Scope, row: Row) -> str:
    for name, dice in row.rolls.items():
        scope.variables[name] = scope.value(dice)
    template = templates.rolled_in(scope, row.text)
    try:
        text = templates.render(scope, template)
    except Refused:
        text = as_written(template)  # it reads something that only a cast has
    return ": ".join(part for part in (row.name, text) if part)
