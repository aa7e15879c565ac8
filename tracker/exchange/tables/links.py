"""Finds the rolls on other tables that Foundry, Obsidian, Roll20 and 5etools write into a row's text."""

import re

from tracker.base.text import fold
from tracker.views.records import joined

FOUNDRY_LINK = re.compile(r"[@&](\w+)\[((?:[^\[\]]|\[[^\[\]]*\])*+)\](?:\{([^{}]*)\})?")
OBSIDIAN_ROLL = re.compile(
    r"`?dice(?:[+-]|-mod)?: ?(?P<times>\d?)d?"
    r"(?:\[\[|\[[^\[\]]*\]\()(?P<page>[^\[\]#^]*)#?\^(?P<block>[\w-]+)(?:\]\]|\))"
    r"(?:\\?\|(?P<column>[^`]*)(?=`))?`?"
)
ROLL20_ROLL = re.compile(r"(?:\[\[ ?|(?<!\w))(?P<times>\d)t\[(?P<table>[^\[\]]+)\](?: ?\]\])?")
_FIVETOOLS_LINK = re.compile(r"\{@table ([^{}|]+)")


def links_in(text: str) -> list[tuple[str, str]]:
    """The id and the name of each table, once for each time that it is rolled on."""
    links = []
    for kind, target, label in FOUNDRY_LINK.findall(text):
        if kind == "RollTable" or (kind in ("UUID", "Compendium", "Embed") and "table" in target.lower()):
            links.append((target.split(" ")[0].rpartition(".")[2], label or target))
    for roll in OBSIDIAN_ROLL.finditer(text):
        links += [(block_id(roll["block"], roll["column"] or ""), roll["block"])] * int(roll["times"] or 1)
    for roll in ROLL20_ROLL.finditer(text):
        links += [(fold(roll["table"]), roll["table"])] * int(roll["times"])
    return links + [(fold(name), name) for name in _FIVETOOLS_LINK.findall(text)]


def block_id(block: str, column: str = "") -> str:
    """The id of a table in an Obsidian page, or of one of its columns."""
    return fold(joined("|", f"^{block}", column))
