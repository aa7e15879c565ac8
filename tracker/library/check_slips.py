"""Warns of what can be played as it is written, but is most likely not what its author meant."""

from collections.abc import Iterable

from tracker.dice.syntax import Node, parse_template
from tracker.engine.play import survey
from tracker.rules.outline import Reads, RollsOn, Starts, Use, nodes_in
from tracker.rules.schema import Row, Ruleset
from tracker.rules.shape import Problems


def warn_of_slips(ruleset: Ruleset, uses: list[Use], problems: Problems) -> None:
    rolled_on = {use.table for use in uses if isinstance(use, RollsOn)}
    for key, table in ruleset.tables.items():
        if table.miscast and key not in rolled_on:
            problems.warn(f"tables.{key}", f'Nothing rolls on this table. Name it in the cast, as in table = "{key}".')
        for row_key, row in table.rows.items():
            dice = _rolled_twice(row)
            if dice:
                problems.warn(
                    f"tables.{key}.rows.{row_key}.text",
                    f"{dice} is rolled twice: once for this text, and again for what the row does. To roll it once, "
                    f'write rolls = {{ amount = "{dice}" }}, and use amount in both places.',
                )
    hindering = [f"effects.{key}" for key, effect in ruleset.effects.items() if effect.casting]
    hindering += [f"spells.{name}" for name, spell in ruleset.spells.items() if spell.casting]
    if hindering and ruleset.casts and "penalty" not in survey.names_read(ruleset, ruleset.casting.steps):
        problems.warn(hindering[0], 'Its "casting" changes nothing, until the casting roll adds "penalty".')


def _rolled_twice(row: Row) -> str | None:
    """The dice in the row's text, if its steps roll the same."""
    if "{" not in row.text:
        return None
    told = [piece for piece in parse_template(row.text) if not isinstance(piece, str) and piece[1].rolls_dice()]
    if not told:
        return None
    applied: set[Node] = set()
    for use in survey.own_uses(row.steps):
        if isinstance(use, Starts):
            applied |= _dice_among(nodes_in(use.lasts, "duration"))
        elif isinstance(use, Reads) and use.form == "expression":
            applied |= _dice_among(nodes_in(use.source))
    return next((source for source, tree in told if _dice_among(tree.walk()) & applied), None)


def _dice_among(nodes: Iterable[Node]) -> set[Node]:
    return {node for node in nodes if node.kind in ("dice", "d66")}
