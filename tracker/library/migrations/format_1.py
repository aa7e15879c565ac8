"""From ruleset format 1 to 2: `d66` stops being one die of 66 sides, and only a roll takes `faces`."""

import re

from tracker.dice.tokens import Tokens
from tracker.library.plain_data import Data, Keys, with_tables_changed

_EXPRESSIONS = ("default", "min", "max", "if", "by", "to", "on", "roll", "dice", "casting", "aligned")
_LENGTHS = ("lasts", "for", "every", "after")
_TEMPLATES = ("text", "say", "refuse", "ask")
_ENDS_A_COUNT = ("number", "name", "text", ")")


def upgrade(data: Data) -> Data:
    return dict(with_tables_changed(data, _upgraded_table))


def _upgraded_table(keys: Keys, table: Data) -> Data:
    is_step = keys[-1:] == ("[]",)
    if is_step and "roll" not in table and table.get("faces") is False:
        del table["faces"]
    for key, text in table.items():
        if not isinstance(text, str) or "66" not in text:
            continue
        if _holds_expression(keys, table, key):
            table[key] = _with_flat_d66(text)
        elif key in _TEMPLATES:
            table[key] = re.sub(r"\{\{|\{[^{}]*\}", lambda braces: _with_flat_d66(braces[0]), text)
    return table


def _holds_expression(keys: Keys, table: Data, key: str) -> bool:
    if _is_table_of_expressions(keys):
        return True
    if key == "default":
        choices = table.get("choices")
        is_a_choice = isinstance(choices, list) and table[key] in choices
        return not is_a_choice and table.get("text") is not True
    return key in _EXPRESSIONS or key in _LENGTHS


def _is_table_of_expressions(keys: Keys) -> bool:
    match keys:
        case ("formulas",) | ("casting", "needs") | ("effects", _, "stats") | ("tables", _, "rows", _, "rolls"):
            return True
        case (*_, "[]", "let" | "with"):
            return True
    return False


def _with_flat_d66(expression: str) -> str:
    """The expression with a count of 1 before each d66 that has none."""
    tokens = Tokens(expression)
    starts = []
    previous_kind = ""
    while tokens.kind != "end":
        if tokens.kind == "d" and tokens.peek(r"d66(?!\d)") and previous_kind not in _ENDS_A_COUNT:
            starts.append(tokens.start)
        previous_kind = tokens.kind
        tokens.take()
    for start in reversed(starts):
        follows_a_word = expression[:start][-1:].isalpha()
        count = " 1" if follows_a_word else "1"
        expression = expression[:start] + count + expression[start:]
    return expression
