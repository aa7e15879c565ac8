"""Roll20's tables, as the TableExport script writes them: one chat command for each row."""

import re
import sys

from tracker.base.errors import Refused
from tracker.base.text import fold
from tracker.exchange.tables.model import FoundRow, FoundTable
from tracker.exchange.tables.readers.numbering import share_out

_COMMAND = re.compile(r"\s*!import-table(?P<item>-item)?\s+--(?P<fields>.*)")
_REROLL = re.compile(r"(d\d+!{0,2})r(?P<once>o?)(?P<sign>[<>=]?)(?P<face>\d+)")


def is_export(lines: list[str]) -> bool:
    return any(_COMMAND.match(line) for line in lines)


def tables_in(lines: list[str]) -> list[FoundTable]:
    tables: dict[str, FoundTable] = {}
    weights: dict[str, list[str]] = {}
    for number, line in enumerate(lines, 1):
        command = _COMMAND.match(line)
        if not command:
            continue
        name, *fields = (_unescaped(field.strip()) for field in re.split(r"\s--", command["fields"]))
        key = fold(name)
        table = tables.setdefault(key, FoundTable(name, [], ids={key}))
        table.lines.add(number)
        if command["item"]:
            if not fields:
                raise Refused(f"Line {number} has no row after the table's name. Export the table again.")
            # Whatever is more than its text, weight and picture is text with a dash in it.
            if len(fields) > 3:
                fields = [" -- ".join(fields[:-2]), fields[-2]]
            text, weight, *_ = [*fields, ""]
            table.rows.append(FoundRow((), in_our_words(text), place=f"Line {number}"))
            weights.setdefault(key, []).append(weight)
    for key, cells in weights.items():
        share_out(tables[key], cells)
    return [table for table in tables.values() if table.rows]


def in_our_words(text: str) -> str:
    """Roll20's `<` includes its number, its `r` rerolls without end, and its `cs` and `cf` only colour a die."""
    return _REROLL.sub(_reroll, re.sub(r"(?<=\d)(?:c[sf][<>=]?\d+)+", "", text))


def _reroll(dice: re.Match[str]) -> str:
    sign, words = {"<": ("<=", " or less"), ">": (">=", " or more")}.get(dice["sign"], ("", ""))
    if dice["once"]:
        return f"{dice[1]}r{sign}{dice['face']}"
    return f"{dice[1]} (rerolling {dice['face']}{words}, again and again)"


def _unescaped(text: str) -> str:
    text = text.replace("[TABLEEXPORT:ESCAPE]", "--").replace("<%%-%%>", "--")
    return re.sub(r"<%%(\d{1,7})%%>", lambda code: chr(min(int(code[1]), sys.maxunicode)), text)
